"""wordboard review"""

from pathlib import Path
from typing import Any

import click

from wordboard.cli.settings import Number, dictionaries_option, engine_with, offensive_words_option
from wordboard.core.advice import DEFAULT_SUGGESTIONS, MOST_SUGGESTIONS, Missed
from wordboard.core.drawing import draw
from wordboard.core.errors import WordboardError, count
from wordboard.core.game import Position, follow, replay
from wordboard.engine.advice import give_review
from wordboard.engine.records import RecordTerms, read_record, replay_record
from wordboard.games import AnyBound
from wordboard.wire.parsing import Json

_MOVES_SHOWN = 6  # of a line


@click.command()
@click.argument("file", metavar="RECORD", type=click.Path(path_type=Path))
@click.option(
    "--limit",
    type=Number(1, MOST_SUGGESTIONS),
    default=DEFAULT_SUGGESTIONS,
    show_default=True,
    help="Misses to show.",
)
@click.option("--vocabulary", help="Aim only at the words of this list, such as common.")
@dictionaries_option
@offensive_words_option
def review(
    file: Path, limit: int, vocabulary: str | None, dictionaries: Path | None, offensive_words: Path | None
) -> None:
    """Show the mistakes of a game, each with a better line. The worst come first, and moves count from 0."""
    engine = engine_with(dictionaries, offensive_words)
    try:
        record = read_record(file)
        bound, end, _ = replay_record(engine, record["game"], record)
    except WordboardError as error:
        raise click.UsageError(f"{file}: {error.detail}") from None
    terms = RecordTerms.of(record)
    found = give_review(
        bound, record["seed"], record["moves"], terms, limit, engine.vocabulary(bound.game, vocabulary)
    )
    click.echo(f"The game has {_ending(end, len(record['moves']) - terms.start)}.")
    for missed in found:
        click.echo(f"\n{_explain(bound, record, terms.start, missed)}")
    if not found:
        click.echo("No mistake could be proved.")


def _explain(bound: AnyBound, record: Json, start: int, missed: Missed[Any]) -> str:
    game, wording = bound.game, bound.definition.wording
    index, line = missed.index, missed.line
    position = replay(game, record["seed"], record["moves"][:index])
    better = (
        "; ".join(map(wording.describe_move, line[:_MOVES_SHOWN]))
        or "no move, since the game ended on this board"
    )
    more = f"; and {len(line) - _MOVES_SHOWN} more" if len(line) > _MOVES_SHOWN else ""
    return "\n".join(
        [
            f"Move {index}: {missed.kind}",
            wording.describe_miss(missed),
            draw(position),
            f"Played: {wording.describe_move(record['moves'][index])}",
            f"Better: {better}{more}",
            f"The game would then have {_ending(follow(game, position, line), index - start + len(line))}.",
        ]
    )


def _ending(end: Position, moves: int) -> str:
    state = "over" if end.over else f"{end.points:,} points on the board"
    return f"{count(moves, 'move')}, score {end.score:,}, {state}"
