"""Excelsior's definition."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from wordboard.core.advice import Finisher, Missed, Players, PuzzleSetter, Reviewer, Suggester
from wordboard.core.errors import count
from wordboard.core.grid import EMPTY, name
from wordboard.games import Definition, MoveField, Progress, Wording
from wordboard.games.excelsior.board import BEADS, GRID
from wordboard.games.excelsior.notation import NOTATION
from wordboard.games.excelsior.rules import Excelsior, Position, Step

if TYPE_CHECKING:
    from wordboard.games.encoding import Encoding


def _describe_position(game: Excelsior, position: Position, wants_move: bool) -> Iterator[str]:
    yield f"Lit beads: {len(position.highlighted)} of {len(BEADS)}"
    if wants_move:
        board, steps = position.state.board, game.legal_moves(position)
        beads = (f"{board[each.source[0]][each.source[1]]} from {name(each.source)}" for each in steps)
        vacancy = GRID.cells[position.state.cells.index(EMPTY)]
        yield f"Legal steps into the vacancy at {name(vacancy)}: {', '.join(beads)}"


def _describe_miss(missed: Missed[Step]) -> str:
    did = {"detour": "began a detour", "missed_finish": "came no nearer to a finish"}[missed.kind]
    return f"It {did}. A better line from here saves {count(missed.cost, 'step')}."


def _suggest() -> Suggester[Position, Step]:
    from wordboard.games.excelsior.advice.suggestions import suggest

    return suggest


def _review() -> Reviewer[Position, Step]:
    from wordboard.games.excelsior.advice.review import review

    return review


def _players() -> Players[Position, Step]:
    from wordboard.games.excelsior.advice import players

    return players


def _finish() -> Finisher[Position, Step]:
    from wordboard.games.excelsior.advice.finishes import finish

    return finish


def _puzzle() -> PuzzleSetter[Step]:
    from wordboard.games.excelsior.advice.finishes import puzzle

    return puzzle


def _encoding(game: Excelsior) -> "Encoding[Position, Step]":
    from wordboard.games.excelsior.encoding import ExcelsiorEncoding

    return ExcelsiorEncoding(game)


EXCELSIOR: Definition[Position, Step] = Definition(
    kind=Excelsior,
    notation=NOTATION,
    wording=Wording(
        move_forms='{"from": [row, col]}, with the cell of the bead that steps',
        move_fields={"from": MoveField("The cell of the letter that moves")},
        move_example='{"from": [2, 1]}',
        describe_move=lambda step: f"from {name(step.source)}",
        move_pattern="from (?P<from>CELL)(?: to (?P<to>CELL))?",
        describe_miss=_describe_miss,
        describe_position=_describe_position,
    ),
    progress=Progress(
        lambda position, before: max(before, len(position.highlighted)), "the most beads lit at any turn"
    ),
    suggest=_suggest,
    review=_review,
    players=_players,
    rare_score=16_000,  # the mean of `search`
    finish=_finish,
    puzzle=_puzzle,
    encoding=_encoding,
)
