"""Where new letters come from, and how many."""

from bisect import bisect_right
from collections import Counter
from itertools import accumulate
from math import isqrt

from wordboard.core.chance import rand
from wordboard.core.dictionary import Dictionary, letter_counts
from wordboard.core.errors import Refused, quote
from wordboard.core.grid import EMPTY
from wordboard.games.wordmove.board import AREA, SIZE
from wordboard.games.wordmove.lexicon import MIN_LENGTH, playable_words

OPENING_LETTERS = 20
SMALLEST_BATCH = 3
# The scores at which a batch gains a letter: 50, 150, 300 and so on, until one batch could fill the board.
_BATCH_GROWS_AT = [25 * k * (k + 1) for k in range(1, AREA - SMALLEST_BATCH + 1)]


def batch_size(score: int) -> int:
    """How many letters arrive after a move that makes no word."""
    return SMALLEST_BATCH + bisect_right(_BATCH_GROWS_AT, score)


def letter_weights(dictionary: Dictionary) -> Counter[str]:
    """Weigh each letter by the square root of how often it occurs in the words that fit the board."""
    counts = letter_counts(playable_words(dictionary), dictionary.alphabet)
    return Counter({letter: isqrt(count) for letter, count in counts.items()})


class Bag:
    """A dictionary's letters, to draw by their weights."""

    def __init__(self, dictionary: Dictionary) -> None:
        weights = letter_weights(dictionary)
        if not weights.total():
            detail = (
                f"{quote(dictionary.id)} has no word of {MIN_LENGTH} to {SIZE} letters, which WordMove needs."
            )
            raise Refused("unsuitable_dictionary", detail)
        self._alphabet = dictionary.alphabet
        self._running_totals = list(accumulate(weights[letter] for letter in self._alphabet))

    def draw(self, seed: str, drawn: int, board: str, room: int) -> tuple[str, int]:
        """Return the next letter after `drawn` others, and the index where it lands. `room` counts the empty cells."""
        ticket = rand(seed, "letter", drawn, self._running_totals[-1])
        skipped = rand(seed, "cell", drawn, room)
        letter = self._alphabet[bisect_right(self._running_totals, ticket)]
        return letter, board.replace(EMPTY, " ", skipped).index(EMPTY)
