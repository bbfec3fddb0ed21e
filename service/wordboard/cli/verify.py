"""wordboard verify"""

from pathlib import Path

import click

from wordboard.cli.settings import dictionaries_option, engine_with
from wordboard.core.errors import WordboardError
from wordboard.engine.records import read_record, replay_record


@click.command()
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False)
)
@dictionaries_option
def verify(files: tuple[Path, ...], dictionaries: Path | None) -> int:
    """Check that records are legal and score what they claim.

    Prints a line for each file. The status is 1 if any fails.
    """
    engine = engine_with(dictionaries)
    failed = False
    for path in files:
        try:
            record = read_record(path)
            game, position = replay_record(engine, record["game"], record)
            ending = "over" if position.over else "not over"
            verdict = f"ok: {game.name}, {len(record['moves'])} moves, score {position.score}, {ending}"
        except WordboardError as error:
            failed, verdict = True, f"FAILED: {error.code}: {error.detail}"
        except OSError as error:
            failed, verdict = True, f"FAILED: {error.strerror}"
        click.echo(f"{click.format_filename(path)}: {verdict}")
    return int(failed)
