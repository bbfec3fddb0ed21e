"""wordboard serve"""

import click

from wordboard.cli.settings import Number, cores, setting
from wordboard.engine import Engine


@click.command()
@setting("--host", default="127.0.0.1", help="The address to listen on; 0.0.0.0 for all.")
@setting("--port", type=Number(0, 65535), default=8000, help="The port; 0 picks a free one.")
@setting(
    "--workers",
    type=Number(1, 256),
    default=lambda: min(cores(), 8),
    show_default="one a core, up to 8",
    help="Worker processes.",
)
def serve(host: str, port: int, workers: int) -> None:
    """Serve the HTTP API."""
    from wordboard.api import serving

    serving.serve(Engine(), serving.listen(host, port), workers)
