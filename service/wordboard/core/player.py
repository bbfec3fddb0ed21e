"""What a built-in player is."""

from collections.abc import Sequence
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeVar, get_args

from wordboard.core.chance import rand
from wordboard.core.errors import invalid_state
from wordboard.core.game import Game, M, P, Position

T = TypeVar("T")
P_contra = TypeVar("P_contra", bound=Position, contravariant=True)

Effort = Literal["low", "normal", "high"]
EFFORTS: tuple[Effort, ...] = get_args(Effort)

LONGEST_LINE = 500
NO_LIMIT = 10**9  # the turns left, when there is no limit


class Plan(NamedTuple, Generic[M]):
    line: list[M]
    boards: int  # how many it looked at on the way


class Player(Protocol[P_contra, M]):
    """A pure function from a position to the moves that it would play next.

    It is asked only while a move is legal and a turn is left, and never sees the seed. Its line is legal, is
    not empty, fits `turns_left`, and ends no later than the first move that involves chance.
    """

    def __call__(self, game: Any, position: P_contra, turns_left: int, /) -> Plan[M]: ...


def pick(position: Position, choices: Sequence[T]) -> T:
    """An arbitrary choice that is the same whenever the position is."""
    if not choices:
        raise invalid_state("No move is legal on this board.")
    return choices[rand("".join(position.state.board), "pick", position.state.turn, len(choices))]


def random(game: Game[P, M], position: P, turns_left: int) -> Plan[M]:
    """Any legal move, each as likely as the next."""
    return Plan([pick(position, game.legal_moves(position))], 0)
