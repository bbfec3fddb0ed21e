"""Playing a list of moves."""

from collections.abc import Iterable, Iterator, Sequence

from wordboard.core.errors import Refused
from wordboard.core.events import AnyEvent
from wordboard.core.game import Game, M, P


def steps(game: Game[P, M], position: P, moves: Iterable[M]) -> Iterator[tuple[M, P, Sequence[AnyEvent]]]:
    """Each move, with the position after it and its events. The first illegal one is refused with its index."""
    for index, move in enumerate(moves):
        try:
            position, events = game.play(position, move)
        except Refused as refusal:
            raise Refused(refusal.code, f"Move {index}: {refusal.detail}", index) from None
        yield move, position, events


def follow(game: Game[P, M], position: P, moves: Iterable[M]) -> P:
    """The position after `moves`."""
    end = position
    for _, after, _ in steps(game, position, moves):
        end = after
    return end


def replay(game: Game[P, M], seed: str | int, moves: Iterable[M]) -> P:
    """Deal from `seed` and play `moves`."""
    return follow(game, game.new(seed), moves)
