"""Finding the words in one line's text, and the combination of them that is marked."""

from wordboard.core.dictionary import Dictionary
from wordboard.games.wordmove.board import SIZE

MIN_LENGTH = 3
POINTS = dict(zip(range(MIN_LENGTH, SIZE + 1), (2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233), strict=True))

Span = tuple[int, int]  # a word's offset in its line, and its length


def playable_words(dictionary: Dictionary) -> list[str]:
    """The words that fit the board, sorted."""
    return [word for word in dictionary.ordered if MIN_LENGTH <= len(word) <= SIZE]


class Lexicon:
    def __init__(self, dictionary: Dictionary) -> None:
        self._words = dictionary.words
        # Two lookups dismiss most offsets: are the three letters there a word's first, and are the four?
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
        """The words to mark: the most points, then the most words, then the smallest list of spans."""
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
