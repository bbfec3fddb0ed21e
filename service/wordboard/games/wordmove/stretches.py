"""What marking a stretch afresh would change, worked out without playing a move.

A cell's *stretch* is as much of its row or column as a move to or from it marks afresh. What becomes of a stretch
depends only on what the cell comes to hold, so thousands of moves share a few hundred changes.
"""

from collections.abc import Set
from typing import NamedTuple

from wordboard.core.grid import EMPTY
from wordboard.games.wordmove.board import AREA, LINES
from wordboard.games.wordmove.gaps import Gaps
from wordboard.games.wordmove.lexicon import POINTS, Lexicon, Span
from wordboard.games.wordmove.marking import PLACES, Marks


class Change(NamedTuple):
    """To the marks of one stretch. The changes to different stretches add up."""

    word_points: int
    marks: int  # to their number
    layers: int  # to the sum of their masks
    made: tuple[str, ...]
    gains: bool  # more word points, more marks or a cell newly covered: without one, `points` cannot rise


NO_CHANGE = Change(0, 0, 0, (), False)


class Stretch:
    def __init__(self, lexicon: Lexicon, board: str, marks: Marks, line: int, start: int, stop: int) -> None:
        self.indexes = range(AREA)[LINES[line]][start:stop]
        text = self.text = board[LINES[line]][start:stop]
        self._lexicon = lexicon
        self._places = PLACES[line][start:]
        whole = self._places[0][len(text)][1]
        self._marked = {mark.mask: mark.word for mark in marks if mark.mask & whole}
        self._layers = sum(self._marked)
        self._word_points = sum([POINTS[len(word)] for word in self._marked.values()])
        self._spans = lexicon.spans(text, 0, len(text))
        self._best: dict[tuple[Span, ...], tuple[list[Span], Change]] = {}

    def reading(self, text: str) -> Change:
        """The change if it came to read so."""
        return self._change(text, self._lexicon.best_spans(text, 0, len(text)))

    def changes(self, offset: int, contents: Set[str], gaps: Gaps) -> dict[str, Change]:
        """The change for each thing that one of its cells could come to hold."""
        before, after = self.text[:offset], self.text[offset + 1 :]
        # The words that do not need this cell. Many cells leave the same ones.
        left = tuple(
            [(start, length) for start, length in self._spans if not start <= offset < start + length]
        )
        if left not in self._best:
            best = self._lexicon.best_spans(before + EMPTY + after, 0, len(self.text)) if left else []
            self._best[left] = best, self._change(self.text, best)
        best, wordless = self._best[left]
        found = dict.fromkeys(contents, wordless)
        for letter, spans in gaps.words_through(self.text, offset, contents).items():
            start, length = spans[0]
            if len(spans) == 1 and not any(at < start + length and start < at + n for at, n in best):
                found[letter] = self._change(before + letter + after, best + spans)
            else:
                found[letter] = self.reading(before + letter + after)
        return found

    def _change(self, text: str, spans: list[Span]) -> Change:
        if not (spans or self._marked):
            return NO_CHANGE
        word_points, layers, made = -self._word_points, 0, []
        for offset, length in spans:
            mask, word = self._places[offset][length][1], text[offset : offset + length]
            word_points += POINTS[length]
            layers += mask
            if self._marked.get(mask) != word:
                made.append(word)
        marks = len(spans) - len(self._marked)
        gains = word_points > 0 or marks > 0 or layers & ~self._layers > 0
        return Change(word_points, marks, layers - self._layers, tuple(made), gains)
