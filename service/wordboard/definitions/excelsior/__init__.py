"""Excelsior's definition."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from wordboard.core.grid import EMPTY, name
from wordboard.core.player import Finisher, Players, PuzzleSetter
from wordboard.definitions import Definition, Progress, Wording
from wordboard.definitions.excelsior.notation import NOTATION
from wordboard.games.excelsior.board import BEADS, GRID
from wordboard.games.excelsior.rules import Excelsior, Position, Step
from wordboard.games.excelsior.suggestions import passed_by, suggest

if TYPE_CHECKING:
    from wordboard.core.encoding import Encoding


def _describe_position(game: Excelsior, position: Position, wants_move: bool) -> Iterator[str]:
    yield f"Lit beads: {len(position.highlighted)} of {len(BEADS)}"
    if wants_move:
        board, steps = position.state.board, game.legal_moves(position)
        beads = (f"{board[each.source[0]][each.source[1]]} from {name(each.source)}" for each in steps)
        vacancy = GRID.cells[position.state.cells.index(EMPTY)]
        yield f"Legal steps into the vacancy at {name(vacancy)}: {', '.join(beads)}"


def _players() -> Players[Position, Step]:
    from wordboard.games.excelsior import players

    return players


def _finish() -> Finisher[Position, Step]:
    from wordboard.games.excelsior.players.finishes import finish

    return finish


def _puzzle() -> PuzzleSetter[Step]:
    from wordboard.games.excelsior.players.finishes import puzzle

    return puzzle


def _encoding(game: Excelsior) -> "Encoding[Position, Step]":
    from wordboard.games.excelsior.encoding import ExcelsiorEncoding

    return ExcelsiorEncoding(game)


EXCELSIOR: Definition[Position, Step] = Definition(
    kind=Excelsior,
    notation=NOTATION,
    wording=Wording(
        how_to_answer='Write {"from": [row, col]}, with the cell of the bead that steps.',
        move_keys=("from", "to"),
        describe_move=lambda step: f"from {name(step.source)}",
        describe_position=_describe_position,
    ),
    progress=Progress(
        lambda position, before: max(before, len(position.highlighted)), "the most beads lit at any turn"
    ),
    suggest=suggest,
    passed_by=passed_by,
    players=_players,
    finish=_finish,
    puzzle=_puzzle,
    encoding=_encoding,
)
