"""WordMove's definition."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from wordboard.core.advice import Missed, PlainPlayer, Players, Reviewer, Suggester
from wordboard.core.errors import count
from wordboard.core.game import AnyEvent
from wordboard.core.grid import EMPTY, name
from wordboard.core.outcomes import Tabulator
from wordboard.games import Definition, MoveField, Progress, Wording
from wordboard.games.wordmove.board import GRID
from wordboard.games.wordmove.letters import letter_weights
from wordboard.games.wordmove.notation import NOTATION
from wordboard.games.wordmove.rules import WordMove
from wordboard.games.wordmove.state import Action, Mark, Move, Position, Submit, Submitted

if TYPE_CHECKING:
    from wordboard.games.encoding import Encoding


def _describe_move(move: Action) -> str:
    match move:
        case Move():
            return f"from {name(move.source)} to {name(move.target)}"
        case Mark():
            return f"mark at {name(move.at)}"
    return type(move).__name__.lower()


def _describe_position(game: WordMove, position: Position, wants_move: bool) -> Iterator[str]:
    yield (
        f"Multiplier: {position.multiplier} (words {len(position.words)} + crossings {position.crossings}). "
        f"A submit would score {position.word_points} x {position.multiplier} = {position.points}."
    )
    yield f"A move that makes no new word brings {position.next_letter_count} letters."
    yield f"Scramble: {'allowed' if position.state.can_scramble else 'not until you submit'}"


def _describe_change(game: WordMove, before: Position, move: Action, after: Position) -> Iterator[str]:
    """Say what a move scored and which letters arrived. This compares boards, since an episode may have no events."""
    acted = game.position(game.act(before.state, move).state)
    was_automatic = after.score > acted.score
    if after.score > before.score:
        why = "The board was full, so your words were submitted: they" if was_automatic else "The submit"
        yield f"{why} scored {after.score - before.score}."
    cleared = acted.highlighted if was_automatic else ()
    arrived = [
        f"{new} at {name(cell)}"
        for cell, old, new in zip(GRID.cells, acted.state.cells, after.state.cells, strict=True)
        if new != EMPTY and (old == EMPTY or cell in cleared)
    ]
    yield f"Letters that arrived: {', '.join(arrived) or 'none'}."


def _describe_event(event: AnyEvent) -> str:
    if not isinstance(event, Submitted):
        return ""
    return f"{', then an automatic submit' if event.automatic else ''} for {event.points:,} points"


def _describe_miss(missed: Missed[Action]) -> str:
    did = {
        "unsubmitted": "left words unsubmitted",
        "early_submit": "submitted too early",
        "wiped_points": "wiped points off the board",
        "passed_word": f"passed by {' and '.join(word.word for word in missed.suggestion.words)}",
    }[missed.kind]
    return f"It {did}. That cost about {count(missed.cost, 'point')}."


def _suggest() -> Suggester[Position, Action]:
    from wordboard.games.wordmove.advice.suggestions import suggest

    return suggest


def _plain_player() -> PlainPlayer[Position, Action]:
    from wordboard.games.wordmove.advice.plain import next_move

    return next_move


def _review() -> Reviewer[Position, Action]:
    from wordboard.games.wordmove.advice.review import review

    return review


def _players() -> Players[Position, Action]:
    from wordboard.games.wordmove.advice import players

    return players


def _outcomes() -> Tabulator[Position, Action]:
    from wordboard.games.wordmove.outcomes import outcomes

    return outcomes


def _encoding(game: WordMove) -> "Encoding[Position, Action]":
    from wordboard.games.wordmove.encoding import WordMoveEncoding

    return WordMoveEncoding(game)


WORDMOVE: Definition[Position, Action] = Definition(
    kind=WordMove,
    notation=NOTATION,
    wording=Wording(
        move_forms='{"type": "move", "from": [row, col], "to": [row, col]}, '
        '{"type": "mark", "at": [row, col]}, {"type": "submit"} or {"type": "scramble"}',
        move_fields={
            "from": MoveField("The cell of the letter that moves"),
            "type": MoveField("In wordmove, the kind of move", ("move", "mark", "submit", "scramble")),
            "to": MoveField("In wordmove, the cell that the letter goes to"),
            "at": MoveField("In wordmove, the cell of the letter to mark"),
        },
        move_example='{"type": "move", "from": [0, 5], "to": [1, 5]}',
        describe_move=_describe_move,
        move_pattern="from (?P<from>CELL)(?: to (?P<to>CELL))?|(?P<type>mark|submit|scramble)(?: at (?P<at>CELL))?",
        describe_miss=_describe_miss,
        describe_position=_describe_position,
        describe_change=_describe_change,
        describe_event=_describe_event,
    ),
    progress=Progress(
        lambda position, _: position.score + position.points, "the score plus the points left on the board"
    ),
    suggest=_suggest,
    plain_player=_plain_player,
    review=_review,
    players=_players,
    outcomes=_outcomes,
    encoding=_encoding,
    submit=Submit(),
    letter_weights=letter_weights,
)
