"""An estimate of every move on a board at once.

A move changes two cells. The survey knows what each cell would do to its row and its column if it held any other
letter, and adds the two ends up. That is exact unless they interact, so the search checks its picks with the rules.
"""

from collections import Counter, defaultdict
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordboard.core.grid import EMPTY, exchange
from wordboard.games.wordmove.board import AREA, LINES, SIZE, destinations
from wordboard.games.wordmove.lexicon import MIN_LENGTH, POINTS, playable_words
from wordboard.games.wordmove.marking import stretch_around
from wordboard.games.wordmove.rules import WordMove

Array = NDArray[Any]

# Letters are numbered from 1, the commonest first. Code 0 is an empty cell, or a letter too rare to plan with.
CODES = 40
_LONGEST_FORESEEN = 6  # an index of longer words would cost far more memory than it gains
_LINE_CELLS = [range(AREA)[line] for line in LINES]
_MASK_BYTES = (AREA + 7) // 8
_POINTS, _WORDS, _COVER, _FREE, _FERRY = range(5)


class Survey(NamedTuple):
    codes: Array  # of the board's cells
    reach: Array  # [source, target]: whether the letter has a way there
    swaps: list[tuple[int, int]]  # neighbours that make a word in their own line by swapping, at no loss
    # The rest are [cell, code]: what would follow if that cell held that letter.
    word_points: Array  # the change in them
    multiplier: Array  # the change in it
    free: Array  # whether a new word is marked
    ferry: Array  # whether it displaces a word too, so that the letter could later leave for free

    def of_moves(self, effect: Array) -> Array:
        """[source, target]: an effect summed over both ends of each move."""
        at_target = effect.T[self.codes]
        total: Array = at_target + at_target.T
        return total

    def free_moves(self) -> Array:
        free = self.of_moves(self.free)
        for swap in self.swaps:
            free[swap] = True
        return free


class Surveyor:
    def __init__(self, game: WordMove) -> None:
        self._lexicon = game.lexicon
        words = playable_words(game.dictionary)
        counts = Counter("".join(words))
        self.code_of = {letter: code for code, (letter, _) in enumerate(counts.most_common(CODES - 1), 1)}
        self.letter_counts = np.array([0, *(counts[letter] for letter in self.code_of)] + [0] * CODES)[:CODES]
        # "C.T" gives "AOU".
        self.fillers: dict[str, str] = defaultdict(str)
        for word in words:
            if len(word) <= _LONGEST_FORESEEN:
                for n, letter in enumerate(word):
                    if letter in self.code_of:
                        self.fillers[word[:n] + EMPTY + word[n + 1 :]] += letter
        self._line = lru_cache(maxsize=2048)(self._survey_line)
        self._stretch = lru_cache(maxsize=32768)(self._survey_stretch)

    def encode(self, text: str) -> Array:
        return np.array([self.code_of.get(content, 0) for content in text], np.intp)

    def survey(self, board: str) -> Survey:
        tables, covers, swaps = zip(*(self._line(board[line]) for line in LINES), strict=True)
        lines = np.array(tables)
        # For each line, its cells that words of the other direction cover.
        covered = (np.array(covers)[:, None] >> np.arange(SIZE) & 1).reshape(2, SIZE, SIZE)
        crossed = (
            (covered[::-1].transpose(0, 2, 1) @ (1 << np.arange(SIZE))).reshape(-1, 1, 1).astype(np.int16)
        )
        toggled = lines[:, _COVER] & crossed
        lost = toggled & np.array(covers, np.int16)[:, None, None]
        crossings = np.bitwise_count(toggled).astype(np.int16) - 2 * np.bitwise_count(lost)
        # Where both of a cell's lines gain a word, or both lose one, the cell's own crossing is off by one.
        own = lines[:, _COVER] >> np.arange(SIZE, dtype=np.int16)[:, None] & 1
        alike = np.where(covered[0] == covered[1].T, 1, -1).reshape(AREA, 1)
        return Survey(
            self.encode(board),
            reach(board),
            [
                (cells[n], cells[n + 1])
                for cells, offsets in zip(_LINE_CELLS, swaps, strict=True)
                for n in offsets
            ],
            _by_cell(lines[:, _POINTS]),
            _by_cell(lines[:, _WORDS] + crossings) + alike * (_by_cell(own) == 2),
            _by_cell(lines[:, _FREE]) > 0,
            _by_cell(lines[:, _FERRY]) > 0,
        )

    def _survey_line(self, text: str) -> tuple[Array, int, list[int]]:
        """[effect, offset, code] for one line; the offsets that its words cover; where a swap makes a word."""
        table = np.zeros((5, SIZE, CODES), np.int16)
        for offset in range(SIZE):
            start, stop = stretch_around(text, offset)
            if stop - start >= MIN_LENGTH:
                for code, effects in self._stretch(text[start:stop], offset - start):
                    table[:, offset, code or slice(None)] = effects if code else effects[:, None]
                table[_COVER, offset] <<= start
        words, points, cover = self._marked(text)
        swapped = {
            n: self._marked(exchange(text, n, n + 1)) for n in range(SIZE - 1) if EMPTY not in text[n : n + 2]
        }
        return (
            table,
            cover,
            [n for n, (new, worth, _) in swapped.items() if worth >= points and not new <= words],
        )

    def _survey_stretch(self, text: str, offset: int) -> list[tuple[int, Array]]:
        """The effects of code 0, which most letters share, and then of each letter that makes a word."""
        before, after = text[:offset], text[offset + 1 :]
        letters = {text[offset]} & self.code_of.keys()
        for start in range(max(0, offset + 1 - _LONGEST_FORESEEN), offset + 1):
            for stop in range(
                max(offset + 1, start + MIN_LENGTH), min(len(text), start + _LONGEST_FORESEEN) + 1
            ):
                letters.update(self.fillers.get(before[start:] + EMPTY + after[: stop - offset - 1], ""))
        old, old_points, old_cover = self._marked(text)
        found = []
        for letter in (EMPTY, *letters):
            new, points, cover = self._marked(before + letter + after)
            free = not new <= old
            effects = (
                points - old_points,
                len(new) - len(old),
                cover ^ old_cover,
                free,
                free and not old <= new,
            )
            found.append((self.code_of.get(letter, 0), np.array(effects, np.int16)))
        return found

    def _marked(self, text: str) -> tuple[set[tuple[int, str]], int, int]:
        words, points, cover = set(), 0, 0
        for offset, length in self._lexicon.best_spans(text, 0, len(text)):
            words.add((offset, text[offset : offset + length]))
            points += POINTS[length]
            cover |= ((1 << length) - 1) << offset
        return words, points, cover


def reach(board: str) -> Array:
    masks = destinations(board)
    packed = b"".join(masks.get(index, 0).to_bytes(_MASK_BYTES, "little") for index in range(AREA))
    bits = np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little")
    return bits.reshape(AREA, -1)[:, :AREA].astype(bool)


def _by_cell(by_line: Array) -> Array:
    """[line, offset, code] to [cell, code]: each cell's row plus its column."""
    both: Array = by_line[:SIZE] + by_line[SIZE:].transpose(1, 0, 2)
    return both.reshape(AREA, CODES)
