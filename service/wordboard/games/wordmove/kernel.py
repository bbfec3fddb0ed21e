"""What every move of WordMove would do, worked out exactly and all at once, without playing any.

A move changes two cells, its *ends*. The rules then mark afresh the *stretch* of each end, across and down: that cell
and the unbroken letters on both sides of it. A *variant* is a stretch as some move would leave it. Thousands of moves
share a few hundred variants that may hold a word, so only those are marked, and each move adds up its four.

Take the row `CA.S..T`. The stretch of its third cell is `CA.S`. Every move that brings a T to that cell, from anywhere
else on the board, shares the variant `CATS`. A move that brings a Q needs no variant, since no word would hold it.

A *place* is a cell of one lane, so each cell has two. The cells and places of several boards are numbered straight on.
A comment such as [direction, end] names an array's axes; in the arrays about moves, the move is one more, the last.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import cycle
from typing import NamedTuple

import numpy as np

from wordboard.core.dictionary import Dictionary
from wordboard.core.grid import EMPTY
from wordboard.core.indexes import built_once
from wordboard.games.wordmove.arrays import (
    MOST_CODES,
    OFFSETS,
    PACKED,
    Array,
    CodedWords,
    Fillers,
    Found,
    Marked,
)
from wordboard.games.wordmove.board import AREA, LANES, SIZE, packed_destinations
from wordboard.games.wordmove.lexicon import MIN_LENGTH, playable_words
from wordboard.games.wordmove.marking import PLACES
from wordboard.games.wordmove.rules import WordMove
from wordboard.games.wordmove.state import State

MOST_BOARDS = 32  # at once, so that the arrays stay in the processor's cache

_PLACES_A_BOARD = len(LANES) * SIZE
_BOARDS = np.arange(MOST_BOARDS)[:, None]
_CELL_AT = (np.ravel([range(AREA)[lane] for lane in LANES]) + AREA * _BOARDS).ravel()  # [place]
_PLACE_OF = _CELL_AT.argsort(kind="stable").reshape(-1, 2).T.copy()  # [direction, cell]
_LANE_AT, _OFFSET_AT = np.divmod(np.arange(len(_CELL_AT)), SIZE)
_CROSSING = _PLACE_OF.sum(axis=0)[_CELL_AT] - np.arange(len(_CELL_AT))  # [place]: its cell's other place
_BEFORE = np.arange(SIZE + 1)[:, None] > OFFSETS  # [n, offset]: whether the offset is less than n
_FORWARDS = np.triu(np.ones((AREA, AREA), bool))
# For a mark's mask, the place where it starts and its length, as one number.
_SPAN_OF = {
    mask: (lane * SIZE + offset) * (SIZE + 1) + length
    for lane, offsets in enumerate(PLACES)
    for offset, lengths in enumerate(offsets)
    for length, (_, mask, _) in enumerate(lengths)
    if length >= MIN_LENGTH
}


class Index:
    """A dictionary's words in codes. In a large alphabet letters share codes, so what is found must be checked."""

    def __init__(self, dictionary: Dictionary) -> None:
        codes = dict(zip(map(ord, dictionary.alphabet), cycle(range(1, MOST_CODES + 1))))
        self.is_exact = len(codes) <= MOST_CODES
        words = self.words = CodedWords(playable_words(dictionary), codes | {ord(EMPTY): 0})
        openings = words.rows[words.rows[:, MIN_LENGTH] != 0, : MIN_LENGTH + 1]
        self._fillers = Fillers(words.size, words.words_of(MIN_LENGTH), openings)

    def fitting(self, lanes: Array) -> Array:
        """For each place, a set of codes that holds all those that would be in a word there."""
        return (self._fillers.fitting(lanes) | self.words.continuations(lanes)).T.ravel()


_index = built_once(Index)


@built_once
def _known_nodes(dictionary: Dictionary, known: Dictionary) -> Array:
    """For each node of the dictionary's trie, whether it ends a known word."""
    return _index(dictionary).words.nodes_of([word in known.words for word in playable_words(dictionary)])


class Changes(NamedTuple):
    """The stretches that some moves change. Each array is [direction, end]."""

    place: Array
    variant: Array
    apart: Array  # false for a source in its target's stretch, since the target's variant has both changes


class Variants:
    """The moves of some boards, and those of their variants that may hold a word. Variant 0 is blank.

    The boards must have the same letters. The cells of each before `first` are left as they are.
    """

    def __init__(self, game: WordMove, states: Sequence[State], first: int = 0) -> None:
        self.states, self._game, self._index = states, game, _index(game.dictionary)
        self._made: dict[int, list[str]] = {}
        # Cells hold numbers of the boards' own *contents*, since two letters may share a code.
        self.contents = EMPTY + "".join(sorted(set(states[0].cells) - {EMPTY}))
        numbers = {ord(content): number for number, content in enumerate(self.contents)}
        boards = "".join([state.cells for state in states])
        self.cells = np.frombuffer(boards.translate(numbers).encode("latin-1"), np.uint8)
        self._lanes = self.cells.take(_CELL_AT[: 2 * len(boards)]).reshape(-1, SIZE)
        self._start, self._stop = _stretches(self._lanes)

        self.ways = ways(states)
        self.ends = _listed_once(self.ways, self.cells, first)  # [end]: the source and the target
        self._arrivals = self.ends * len(self.contents) + self.cells.take(self.ends[::-1])

        codes = self._index.words.encode(self.contents)
        parts = [_BLANK, self._with_one_change(codes, first)]
        parts.append(self._with_two_changes(1 + len(parts[1].place)))
        self.place, self.texts, self.changed = map(np.concatenate, zip(*parts, strict=True))
        self.found = self._index.words.find_words(codes.take(self.texts))
        if not self._index.is_exact:
            real = self.found_in(game.dictionary)
            self.found = Found(*(column[real] for column in self.found))

    def found_in(self, words: Dictionary) -> Array:
        """For each word that was found, whether this list has it."""
        if self._index.is_exact:
            return _known_nodes(self._game.dictionary, words).take(self.found.node)
        text, starts = self._spell(self.texts), self.found.lane * SIZE + self.found.start
        spans = zip(starts.tolist(), (starts + self.found.length).tolist(), strict=True)
        return np.array([text[start:stop] in words.words for start, stop in spans], bool)

    def made(self, variant: int) -> list[str]:
        """The words of a variant that its board has not marked there."""
        if variant not in self._made:
            board, lane = divmod(int(self.place[variant]) // SIZE, len(LANES))
            text, marked = self._spell(self.texts[variant]), self.states[board].marked
            words = {
                PLACES[lane][at][length][1]: text[at : at + length]
                for at, length in self._game.lexicon.best_spans(text)
            }
            old = [mark.mask for mark in marked if words.get(mark.mask) == mark.word]
            self._made[variant] = [word for mask, word in words.items() if mask not in old]
        return self._made[variant]

    def _spell(self, texts: Array) -> str:
        return texts.tobytes().decode("latin-1").translate(self.contents)

    def moves_to(self, wanted: Array) -> Array:
        """Return the numbers of all the moves that lead to a wanted variant, and of a few more."""
        (singles,) = wanted[: len(self._content)].nonzero()
        cell, content = _CELL_AT.take(self.place.take(singles)), self._content.take(singles)
        leads = np.zeros((len(self.cells), len(self.contents)), bool)
        leads[cell, content] = True
        leads[cell[content == 0]] = True  # a letter that fits no word leaves the marks that a gap does
        source, target = leads.take(self._arrivals)
        chosen = source | target
        chosen[self._double_move[wanted[len(self._content) :]]] = True
        return np.flatnonzero(chosen)

    def changes(self, moves: Array) -> Changes:
        """Return the stretches that the moves with these numbers change, and their variants."""
        ends = self.ends.take(moves, axis=1)
        place = _PLACE_OF.take(ends, axis=1)
        variant = self._single.take(place * len(self.contents) + self.cells.take(ends[::-1]))
        variant = np.where(variant, variant, self.emptied(place))
        double, apart = self._double.take(moves, axis=1), np.ones(place.shape, bool)
        apart[:, 0] = (double == 0) & (ends[0] != ends[1])
        np.copyto(variant[:, 1], double, where=double != 0)
        return Changes(place, variant * apart, apart)

    def emptied(self, place: Array) -> Array:
        """Return the variants in which these places are empty."""
        return self._single[:, 0].take(place)

    def over_stretches(self, values: Array) -> Array:
        """For each place, the sum of the values of the places in its stretch."""
        running = np.concatenate([[0], values.cumsum()])  # it may overflow, but a difference is still right
        sums: Array = running.take(self._stop) - running.take(self._start)
        return sums

    def _with_one_change(self, codes: Array, first: int) -> "_Part":
        """Make a variant for each content that can come to a place and may be in a word there, and one for a gap."""
        fits = self._index.fitting(codes.take(self._lanes))
        in_word = fits >> codes.take(self._lanes.ravel()) & 1
        fits |= self.over_stretches(in_word) != 0  # bit 0 is the gap's
        comes = np.zeros((len(self.states), AREA, len(self.contents)), bool)
        comes.put(self._arrivals, True)
        comes[:, first:, 0] = True
        cell, content = np.divmod(np.flatnonzero(comes), len(self.contents))
        places = _PLACE_OF.take(cell, axis=1)
        needed = np.flatnonzero(fits.take(places) >> codes.take(content) & 1 != 0)
        place, content = places.take(needed), content.take(needed, mode="wrap")

        self._content = np.concatenate([[0], content])
        self._single = np.zeros((len(fits), len(self.contents)), np.int32)  # [place, content]: its variant
        self._single[place, content] = np.arange(1, 1 + len(place))
        return self._part(place, (place, content))

    def _with_two_changes(self, first_number: int) -> "_Part":
        """Make a variant for each move whose source is in its target's stretch."""
        aligned = np.flatnonzero(_ALIGNED.take(self.ends[0] - self.ends[1]))
        source, target = _PLACE_OF.take(self.ends.take(aligned, axis=1), axis=1).swapaxes(0, 1)
        within = (self._start.take(target) <= source) & (source < self._stop.take(target))
        direction, which = within.nonzero()
        source, target = source[within], target[within]

        self._double_move = aligned.take(which)
        self._double = np.zeros(self.ends.shape, np.int32)  # [direction]: its variant, if it has one
        self._double[direction, self._double_move] = np.arange(first_number, first_number + len(which))
        return self._part(target, (target, self._lanes.take(source)), (source, self._lanes.take(target)))

    def _part(self, place: Array, *arrivals: tuple[Array, Array]) -> "_Part":
        """Make the variants of these places' stretches. Each of `arrivals` is some places, with their new contents."""
        lane = _LANE_AT.take(place)
        start, stop = self._start.take(place) - lane * SIZE, self._stop.take(place) - lane * SIZE
        texts = self._lanes.take(lane, axis=0) * (_BEFORE.take(stop, axis=0) ^ _BEFORE.take(start, axis=0))
        changed = np.zeros(len(place), np.int64)
        for at, content in arrivals:
            offset = _OFFSET_AT.take(at)
            texts.put(np.arange(0, texts.size, SIZE) + offset, content)
            changed |= (self._lanes.take(at) != content) << offset
        return _Part(place, texts, changed)


class _Part(NamedTuple):
    """A batch of variants, with an entry in each array for each."""

    place: Array  # the place whose stretch each is
    texts: Array  # [variant, offset]: the whole lane's contents, with gaps outside the stretch
    changed: Array  # the mask of the offsets whose content is new


_BLANK = _Part(np.zeros(1, int), np.zeros((1, SIZE), np.uint8), np.zeros(1, np.int64))
# For the difference of two cells, whether they may be two cells of one lane.
_ALIGNED = np.array(
    [step != 0 and (abs(step) < SIZE or step % SIZE == 0) for step in (*range(AREA), *range(-AREA, 0))]
)


class Worth:
    """What the boards' marks and each variant's are worth, if only the `known` words count.

    The game's dictionary still decides what is marked.
    """

    def __init__(self, variants: Variants, known: Dictionary | None = None) -> None:
        self._variants = variants
        starting = _marks_by_start(variants.states, known)
        lanes = Marked(starting.reshape(-1, SIZE).sum(axis=1))
        covered = (lanes.cover[:, None] >> OFFSETS & 1).ravel()
        # For each lane, the mask of its offsets that words of the other direction cover.
        self._crossed = covered.take(_CROSSING[: len(covered)]).reshape(-1, SIZE) @ (1 << OFFSETS)
        self._old = variants.over_stretches(starting)
        self.new = variants.found.best(
            len(variants.texts), 1 if known is None else variants.found_in(known).astype(int)
        )

        by_lane = [
            lanes.points,
            lanes.words,
            np.bitwise_count(lanes.cover),
            np.bitwise_count(lanes.cover & self._crossed),
        ]
        word_points, words, letters, crossings = np.reshape(by_lane, (len(by_lane), -1, len(LANES))).sum(
            axis=2
        )
        self.now = Totals(word_points, words, letters, crossings // 2)

    @cached_property
    def makes_word(self) -> Array:
        """For each variant, whether it has a word that its stretch did not have there."""
        links, old = self.new.links, Marked(self._old.take(self._variants.place))
        respanned = (links ^ old.links) & (links | links << 1 | links >> 1)
        makes: Array = (respanned | self.new.cover & self._variants.changed) != 0
        return makes

    @property
    def changes_marks(self) -> Array:
        """For each variant, whether its marks are other than those of its stretch."""
        old = Marked(self._old.take(self._variants.place))
        differs: Array = self.makes_word | (self.new.counted != old.counted)
        return differs

    def is_free(self, changes: Changes) -> Array:
        """For each move, whether it makes a word."""
        return np.asarray(self.makes_word.take(changes.variant).any(axis=(0, 1)))

    def after(self, changes: Changes) -> "Totals":
        """Return the totals of the board after each move."""
        place = changes.place
        old, new = (
            Marked(self._old.take(place) * changes.apart),
            Marked(self.new.packed.take(changes.variant)),
        )
        was, now, crossed = old.cover, new.cover, self._crossed.take(_LANE_AT.take(place))
        # Each lane's crossings with the old board, corrected where two changed lanes meet.
        alone = _count(now & crossed) - _count(was & crossed)
        offset = _OFFSET_AT.take(place)
        col, row = offset[0][None], offset[1][:, None]  # [the row's end, the column's end]
        across = (now[0][:, None] >> col & 1) - (was[0][:, None] >> col & 1)
        down = (now[1][None] >> row & 1) - (was[1][None] >> row & 1)
        gains = (
            new.points - old.points,
            new.words - old.words,
            _count(now) - _count(was),
            alone + across * down,
        )
        board = place[0, 0] // _PLACES_A_BOARD
        return Totals(
            *(total.take(board) + gain.sum(axis=(0, 1)) for total, gain in zip(self.now, gains, strict=True))
        )


class Totals(NamedTuple):
    """The sums over the marks of each of many boards."""

    word_points: Array
    words: Array
    letters: Array
    crossings: Array

    @property
    def points(self) -> Array:
        points: Array = self.word_points * (self.words + self.crossings)
        return points

    @property
    def covered(self) -> Array:
        """The number of cells in words."""
        covered: Array = self.letters - self.crossings
        return covered


def _count(masks: Array) -> Array:
    return np.bitwise_count(masks).view(np.int8)


def _stretches(lanes: Array) -> tuple[Array, Array]:
    """For each place, the first place of its stretch, and the one after its last."""
    places = np.arange(lanes.size)
    gaps = np.ones((len(lanes), SIZE + 2), bool)  # with one past each end
    gaps[:, 1:-1] = lanes == 0
    starts, stops = places * gaps[:, :-2].ravel(), np.where(gaps[:, 2:].ravel(), places + 1, lanes.size)
    return np.maximum.accumulate(starts), np.minimum.accumulate(stops[::-1])[::-1]


def ways(states: Sequence[State]) -> Array:
    """Tabulate, by [board, source, target], whether the letter at the source has a way to the target."""
    rows = [row for state in states for row in packed_destinations(state.cells)]
    packed = np.frombuffer(b"".join(rows), np.uint8).reshape(len(states), AREA, -1)
    return np.unpackbits(packed, axis=-1, count=AREA, bitorder="little").view(bool)


def _listed_once(ways: Array, cells: Array, first: int) -> Array:
    """List the source and the target of each legal move, and of each swap only from the earlier of its two cells.

    Each letter also has a mark, which goes from its cell to itself. It is legal only if it makes a word.
    """
    is_letter = cells.reshape(-1, AREA)[:, first:] != 0
    listed = ways[:, first:, first:] & (_FORWARDS[first:, first:] | ~is_letter[:, None])
    along = np.arange(AREA - first)
    listed[:, along, along] = is_letter
    row, target = np.divmod(np.flatnonzero(listed), len(along) or 1)
    board, source = np.divmod(row, len(along) or 1)
    ends: Array = np.array([source, target]) + (board * AREA + first)
    return ends


def _marks_by_start(states: Sequence[State], known: Dictionary | None) -> Array:
    """For each place, the known mark that starts there, packed."""
    spans = [
        _SPAN_OF[mark.mask] + board * _PLACES_A_BOARD * (SIZE + 1)
        for board, state in enumerate(states)
        for mark in state.marked
        if known is None or mark.word in known.words
    ]
    place, length = np.divmod(np.array(spans, int), SIZE + 1)
    starting = np.zeros(len(states) * _PLACES_A_BOARD, np.int64)
    starting[place] = PACKED[1, _OFFSET_AT.take(place), length]
    return starting
