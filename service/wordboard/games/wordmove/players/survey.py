"""What every move of several boards would do, all at once.

The survey takes every run as marked, which a real board need not be, so the search checks its picks with the rules.
A move has two *ends*, and changes the row and the column of each. Arrays have the move as their last axis.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordboard.games.wordmove.board import (
    AREA,
    LINES,
    LINES_THROUGH,
    NEIGHBOURS,
    SIZE,
    empty_cells,
    shore_destinations,
)
from wordboard.games.wordmove.players.lines import Array, Marked, Marker

_LINE_CELLS = np.array([range(AREA)[line] for line in LINES])
# [direction, cell]: the line through it, and its offset there.
_LINE_OF, _OFFSET_OF = np.array(LINES_THROUGH).T
_OFFSETS = np.arange(SIZE)
_MASK_BYTES = (AREA + 7) // 8
_FORWARDS = np.triu(np.ones((AREA, AREA), bool))
_SHORT_LENGTHS = (3, 4)
_MOVES_AT_ONCE = 4096  # so that the arrays stay in the processor's cache


class Moves(NamedTuple):
    """A swap is listed once."""

    board: Array  # which of the boards
    ends: Array  # [end]: the source and the target
    arriving: Array  # [end]: the code that it gets

    def only(self, indexes: Array) -> "Moves":
        return Moves(*(column.take(indexes, axis=-1) for column in self))


class Effects(NamedTuple):
    free: Array
    word_points: Array  # the change in them
    multiplier: Array  # the change in it
    ferry: Array  # [end]: whether the letter that arrives could leave again for free


class _Lines(NamedTuple):
    """The lines of all the boards, one board after another."""

    codes: Array
    marked: Marked
    crossed: Array  # the mask of its offsets that words of the other direction cover


class Surveyor:
    def __init__(self, marker: Marker) -> None:
        self.marker = marker
        # For each gap in a short word: the other letters give the set of codes that fill it.
        self._fillers: dict[tuple[int, int], Array] = {}
        for length in _SHORT_LENGTHS:
            words = marker.words_of(length).T.astype(np.int64)
            for gap in range(length):
                table = self._fillers[length, gap] = np.zeros([len(marker.letters)] * (length - 1), np.int64)
                np.bitwise_or.at(table, (*words[:gap], *words[gap + 1 :]), 1 << words[gap])

    def survey(self, boards: Sequence[str], first: int, carried: Array) -> tuple[Moves, Effects]:
        """The moves among the cells from `first` on. `ferry` is found only for the codes that `carried` flags."""
        cells = self.marker.encode("".join(boards))
        moves = _all_moves(boards, cells, first)
        codes = cells.reshape(-1, AREA)[:, _LINE_CELLS].reshape(-1, SIZE)
        marked = self.marker.mark(codes)
        lines = _Lines(codes, marked, _crossed(marked.cover))

        changing = self._may_change(moves, lines)
        changing[0] |= carried[moves.arriving] & (moves.ends < first + SIZE)  # it may finish the long word
        notable = np.flatnonzero(changing.any(axis=(0, 1)))
        count = len(moves.board)
        effects = Effects(
            np.zeros(count, bool), np.zeros(count, int), np.zeros(count, int), np.zeros((2, count), bool)
        )
        for start in range(0, len(notable), _MOVES_AT_ONCE):
            part = notable[start : start + _MOVES_AT_ONCE]
            found = self._effects(moves.only(part), changing[..., part], lines, carried)
            for column, values in zip(effects, found, strict=True):
                column[..., part] = values
        return moves, effects

    def _may_change(self, moves: Moves, lines: _Lines) -> Array:
        """[direction, end]: most lines keep their words. This misses only a new long word with no short one."""
        cover, codes = lines.marked.cover, lines.codes.T
        fits = -((cover | cover << 1 | cover >> 1) >> _OFFSETS[:, None] & 1)  # in or beside a word, any code
        for (length, gap), table in self._fillers.items():
            places = SIZE - length + 1
            fits[gap : gap + places] |= table[*(codes[n : n + places] for n in range(length) if n != gap)]
        by_cell = (
            fits.reshape(SIZE, -1, len(LINES))[_OFFSET_OF, :, _LINE_OF].transpose(0, 2, 1).reshape(2, -1)
        )
        changing: Array = by_cell.take(moves.board * AREA + moves.ends, axis=1) >> moves.arriving & 1 != 0
        apart = abs(moves.ends[0] - moves.ends[1])
        changing[0] |= apart == 1  # neighbours can make a word together
        changing[1] |= apart == SIZE
        return changing

    def _effects(self, moves: Moves, changing: Array, lines: _Lines, carried: Array) -> Effects:
        line = moves.board * len(LINES) + _LINE_OF.take(moves.ends, axis=1)
        offset = _OFFSET_OF.take(moves.ends, axis=1)
        shared = line[:, 0] == line[:, 1]
        changing |= changing[:, ::-1] & shared[:, None]

        direction, end, move = np.nonzero(changing)
        texts, own = lines.codes.take(line[changing], axis=0), offset[changing]
        rows = np.arange(len(texts))
        texts[rows, own] = arriving = moves.arriving[end, move]
        both = np.flatnonzero(shared[direction, move])
        texts[both, offset[:, ::-1][changing][both]] = moves.arriving[1 - end[both], move[both]]
        old = Marked(lines.marked.packed.take(line))
        new = Marked(old.packed.copy())
        new.packed[changing] = after = self.marker.mark(texts).packed
        free = (new.bounds & ~old.bounds | new.cover >> offset & 1).any(axis=(0, 1))

        ferry = np.zeros(moves.ends.shape, bool)
        held = np.flatnonzero(carried[arriving] & (Marked(after).cover >> own & 1 != 0))
        texts[rows, own] = 0
        held = held[self.marker.mark(texts[held]).bounds & ~Marked(after[held]).bounds != 0]
        ferry[end[held], move[held]] = True

        new.packed[:, 1][shared] = old.packed[:, 1][shared]  # a shared line counts once
        crossings = _new_crossings(old.cover, new.cover, offset, lines.crossed.take(line))
        words = (new.words - old.words).sum(axis=(0, 1))
        return Effects(free, (new.points - old.points).sum(axis=(0, 1)), words + crossings, ferry)


def _all_moves(boards: Sequence[str], cells: Array, first: int) -> Moves:
    board, pair = np.divmod(np.flatnonzero([_ways(each, first) for each in boards]), (AREA - first) ** 2 or 1)
    ends = np.array(np.divmod(pair, AREA - first or 1)) + first
    moves = Moves(board, ends, cells.take(board * AREA + ends[::-1]))
    return moves.only(np.flatnonzero(moves.arriving[0] != moves.arriving[1]))


def _ways(board: str, first: int) -> Array:
    """[source, target], from cell `first` on: whether a letter has a way there. Swaps go forwards only."""
    empty = empty_cells(board)
    shore = shore_destinations(empty)
    masks = [empty, *map(shore.get, range(first, AREA), NEIGHBOURS[first:])]
    packed = np.frombuffer(b"".join([mask.to_bytes(_MASK_BYTES, "little") for mask in masks]), np.uint8)
    bits = np.unpackbits(packed, bitorder="little").reshape(len(masks), -1)[:, first:AREA].view(bool)
    ways: Array = bits[1:] & ~bits[0, :, None] & (_FORWARDS[first:, first:] | bits[0])
    return ways


def _crossed(cover: Array) -> Array:
    covered = (cover[:, None] >> _OFFSETS & 1).reshape(-1, 2, SIZE, SIZE)  # [board, direction, line, offset]
    masks: Array = covered[:, ::-1].transpose(0, 1, 3, 2) @ (1 << _OFFSETS)
    return masks.ravel()


def _new_crossings(old: Array, new: Array, offset: Array, crossed: Array) -> Array:
    """Each line's change against the old board, and a correction where a changed row meets a changed column."""
    alone = np.bitwise_count(new & crossed).astype(int) - np.bitwise_count(old & crossed)
    col, row = offset[0][None], offset[1][:, None]  # [the row's end, the column's end]
    across = (new[0][:, None] >> col & 1) - (old[0][:, None] >> col & 1)
    down = (new[1][None] >> row & 1) - (old[1][None] >> row & 1)
    change: Array = (alone + across * down).sum(axis=(0, 1))
    return change
