"""Playing a list of moves."""

from collections.abc import Iterable

from wordboard.core.errors import Refused
from wordboard.core.game import Game, M, P


def follow(game: Game[P, M], position: P, moves: Iterable[M]) -> P:
    """The position after `moves`. The first illegal one is refused with its index."""
    for index, move in enumerate(moves):
        try:
            position, _ = game.play(position, move)
        except Refused as refusal:
            raise Refused(refusal.code, f"Move {index}: {refusal.detail}", index) from None
    return position


def replay(game: Game[P, M], seed: str, moves: Iterable[M]) -> P:
    """Deal from `seed` and play `moves`."""
    return follow(game, game.new(seed), moves)
