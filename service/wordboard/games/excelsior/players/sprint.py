"""The search that needs no preparation: follow the words. It finds quick finishes, and works with any dictionary."""

import numpy as np

from wordboard.games.excelsior.players.beam import Beam, Search, lowest
from wordboard.games.excelsior.players.packed import LETTERS, slots_holding

# A board's promise is its points, and these for each bead that is...
_LIT = 6
_IN_AN_OPENING = 3  # in the first three letters of some word
_LIT_X = 15  # an X in a word: they are the hardest to place
# Once there is a finish, go on only while a board this rich, or half as rich again as any so far, would beat it.
_RICH = 250


def sprint(search: Search, width: int, depth: int, most_work: int) -> bool:
    """Search until the depth or the work runs out. True if the beam had room for every board."""
    beam, exhaustive, rich = Beam(search), True, _RICH
    for _ in range(depth):
        if search.work > most_work:
            return False
        if search.best.over and 1000 * rich <= search.best.score * (beam.turn + 1):
            break
        children = beam.expand(np.zeros_like(beam.boards))
        scores = beam.score(children)
        xs = slots_holding(children.boards, np.array(LETTERS.index("X")))
        lit, opening, lit_xs = np.bitwise_count(
            [scores.lit, scores.lit | scores.opening, scores.lit & xs]
        ).astype(int)
        promise = scores.points + _LIT * lit + _IN_AN_OPENING * opening + _LIT_X * lit_xs
        going = np.flatnonzero(~scores.finished)  # finishing ends the game
        exhaustive &= len(going) <= width
        rich = max(rich, int(scores.points.max(initial=0)) * 3 // 2)
        beam.advance(children.only(going[lowest(-promise[going], width)]))
    return exhaustive
