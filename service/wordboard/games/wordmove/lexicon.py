"""Finding the words in a lane of the board, and whether a full board can still make one."""

from functools import lru_cache

from wordboard.core.dictionary import Dictionary
from wordboard.core.grid import exchange
from wordboard.games.wordmove.board import LANES, SIZE

MIN_LENGTH = 3
POINTS = dict(zip(range(MIN_LENGTH, SIZE + 1), (2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233), strict=True))

Span = tuple[int, int]  # a word's offset in its lane, and its length


def playable_words(dictionary: Dictionary) -> list[str]:
    """The words that fit the board, sorted."""
    return [word for word in dictionary.ordered if MIN_LENGTH <= len(word) <= SIZE]


class Lexicon:
    """A dictionary, arranged for reading lanes."""

    def __init__(self, dictionary: Dictionary) -> None:
        self._words = dictionary.words
        # The first three and four letters of every word. Most offsets of a lane start with neither.
        playable = playable_words(dictionary)
        self._openings = frozenset({word[:3] for word in playable} | {word[:4] for word in playable})

    def spans(self, text: str, start: int = 0, stop: int = SIZE) -> list[Span]:
        """Every word in text[start:stop], sorted."""
        words, openings = self._words, self._openings
        found = []
        for offset in range(start, stop - 2):
            if (three := text[offset : offset + 3]) in openings:
                if three in words:
                    found.append((offset, 3))
                if text[offset : offset + 4] in openings:
                    for end in range(offset + 4, stop + 1):
                        if text[offset:end] in words:
                            found.append((offset, end - offset))
        return found

    def best_spans(self, text: str, start: int = 0, stop: int = SIZE) -> list[Span]:
        """Choose the words to mark: the most points, then the most words, then the smallest list of spans."""
        found = self.spans(text, start, stop)
        if len(found) < 2:
            return found
        # best[n] is the best choice from offset n on, as (-points, -words, spans), so that less is better.
        best: list[tuple[int, int, list[Span]]] = [(0, 0, [])] * (stop + 1)
        for offset, length in reversed(found):
            points, count, rest = best[offset + length]
            choice = (points - POINTS[length], count - 1, [(offset, length), *rest])
            if choice < best[offset]:
                best[: offset + 1] = [choice] * (offset + 1)
        return best[0][2]


def is_dead(lexicon: Lexicon, board: str) -> bool:
    """Whether a full board has no word, and no swap that makes one."""
    return first_live_lane(lexicon, board) is None


def first_live_lane(lexicon: Lexicon, board: str) -> int | None:
    """The first lane of a full board that has a word, or is one swap from having one."""
    for first in (0, SIZE):  # the rows, then the columns
        texts = ["", *(board[lane] for lane in LANES[first : first + SIZE]), ""]
        for number in range(SIZE):
            if _can_hold_word(lexicon, *texts[number : number + 3]):
                return first + number
    return None


# A record can idle on a full board for thousands of moves, each of which changes only a few lanes.
@lru_cache(maxsize=1024)
def _can_hold_word(lexicon: Lexicon, before: str, text: str, after: str) -> bool:
    """Whether a lane has a word now, after a swap within it, or after a swap with a lane beside it."""
    variants = {text, *(exchange(text, offset, offset + 1) for offset in range(SIZE - 1))}
    for side in (before, after):
        variants.update(text[:offset] + letter + text[offset + 1 :] for offset, letter in enumerate(side))
    return any(map(lexicon.spans, variants))
