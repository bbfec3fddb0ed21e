"""wordboard serve"""

import os
from pathlib import Path

import click

from wordboard.cli.interrupts import exit_on_ctrl_c
from wordboard.cli.settings import (
    Number,
    cores,
    dictionaries_option,
    engine_with,
    offensive_words_option,
    setting,
)
from wordboard.core.advice import EFFORTS
from wordboard.wire import limits

_MOST_DEFAULT_WORKERS = 8
# Gunicorn obeys these, some as it is imported. They may have been set for another program.
_NOT_OURS = ("FORWARDED_ALLOW_IPS", "GUNICORN_", "LISTEN_", "SCRIPT_NAME", "WEB_CONCURRENCY")  # as prefixes


@click.command()
@setting("--host", default="127.0.0.1", help="The address to listen on; 0.0.0.0 for all.")
@setting("--port", type=Number(0, 65535), default=8000, help="The port; 0 picks a free one.")
@setting(
    "--workers",
    type=Number(1, 256),
    default=lambda: min(cores(), _MOST_DEFAULT_WORKERS),
    show_default=f"one a core, up to {_MOST_DEFAULT_WORKERS}",
    help="Worker processes.",
)
@setting(
    "--searches",
    type=Number(1, limits.SEARCHES),
    default=2,
    help="Hints, puzzles and reviews that each worker runs at once.",
)
@setting(
    "--max-effort",
    type=click.Choice(["off", *EFFORTS]),
    default="high",
    help="The highest effort of a hint; off refuses them all. A puzzle needs normal.",
)
@dictionaries_option
@setting("--public-dictionaries", is_flag=True, help="Let anyone download your own word lists whole.")
@offensive_words_option
def serve(
    host: str,
    port: int,
    workers: int,
    searches: int,
    max_effort: str,
    dictionaries: Path | None,
    public_dictionaries: bool,
    offensive_words: Path | None,
) -> None:
    """Serve the HTTP API."""
    _set_up_environment()
    with exit_on_ctrl_c():
        from wordboard.api.server import serving  # here, so that --help works where gunicorn does not

    engine = engine_with(dictionaries, offensive_words)
    serving.serve(engine, serving.listen(host, port), workers, searches, max_effort, public_dictionaries)


def _set_up_environment() -> None:
    for name in [name for name in os.environ if name.startswith(_NOT_OURS)]:
        del os.environ[name]
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or NumPy would start a thread for each core, in every process
