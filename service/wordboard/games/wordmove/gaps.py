"""Which letters would make a word through a gap in a line."""

from collections import defaultdict
from collections.abc import Set

from wordboard.core.dictionary import Dictionary
from wordboard.core.pace import Pace
from wordboard.games.wordmove.lexicon import MIN_LENGTH, Span

_GAP = "_"
_OPENING = MIN_LENGTH + 1  # only so much of each word is indexed: whole words would take 30 times the memory


class Gaps:
    def __init__(self, dictionary: Dictionary, pace: Pace) -> None:
        self._words = dictionary.words
        self._openings = {word[:_OPENING] for word in pace(dictionary.ordered) if len(word) >= MIN_LENGTH}
        # "C_T" gives "AOU", which make words, and "C_TL" gives "AU", which make the openings of words.
        self._fillers: dict[str, str] = defaultdict(str)
        for opening in pace(self._openings):
            for offset, letter in enumerate(opening):
                self._fillers[opening[:offset] + _GAP + opening[offset + 1 :]] += letter

    def words_through(self, text: str, gap: int, letters: Set[str]) -> dict[str, list[Span]]:
        """Each of `letters` that would be part of a word at that offset, with those words, sorted."""
        before, after = text[:gap], text[gap + 1 :]
        text = before + _GAP + after
        words, openings, fillers = self._words, self._openings, self._fillers.get
        found: dict[str, list[Span]] = defaultdict(list)
        for start in range(min(gap, len(text) - MIN_LENGTH) + 1):
            for letter in fillers(text[start : start + MIN_LENGTH], ""):
                if letter in letters:
                    found[letter].append((start, MIN_LENGTH))
            opening = text[start : start + _OPENING]
            if len(opening) < _OPENING:
                break
            for letter in letters if opening in openings else fillers(opening, ""):
                if letter in letters:
                    rest = before[start:] + letter + after
                    for length in range(max(_OPENING, gap - start + 1), len(rest) + 1):
                        if rest[:length] in words:
                            found[letter].append((start, length))
        return found
