"""WordMove as numbers. Actions are in the order of `legal_moves`: moves, marks, submit, scramble."""

from collections.abc import Iterable

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray

from wordboard.core.grid import EMPTY, flags
from wordboard.games.wordmove.board import AREA, GRID, NEIGHBOURS, empty_cells, shore_destinations
from wordboard.games.wordmove.marking import markable
from wordboard.games.wordmove.rules import WordMove
from wordboard.games.wordmove.state import Action, Mark, Move, Position, Scramble, Submit
from wordboard.gym.encoding import Encoding, Mask, Observation, observation_space, scaled

_FIRST_MARK = AREA * AREA
_SUBMIT = _FIRST_MARK + AREA
_SCRAMBLE = _SUBMIT + 1

_MARK_PLANES = 4  # the cells of across marks, those of down marks, and the first cells of each
_NUMBERS = 7
_INDEXES = np.arange(AREA)
# The mask of a board on which every letter is hemmed in, and nothing is marked or can be.
_ONLY_SWAPS = b"".join(flags(targets).ljust(AREA, b"\0") for targets in NEIGHBOURS) + bytes(AREA + 2)


def _as_rows(masks: Iterable[int], width: int) -> NDArray[np.uint8]:
    """A row of `width` bits for each mask."""
    size = width // 8 + 1
    packed = np.frombuffer(b"".join([mask.to_bytes(size, "little") for mask in masks]), np.uint8)
    return np.unpackbits(packed, bitorder="little").reshape(-1, 8 * size)[:, :width]


class WordMoveEncoding(Encoding[Position, Action]):
    actions = _SCRAMBLE + 1
    game: WordMove

    def __init__(self, game: WordMove) -> None:
        self.game = game
        contents = EMPTY + game.dictionary.alphabet
        self._codes = np.array(list(map(ord, contents)), np.uint32)
        self._marks_at = len(contents) * AREA
        self._numbers_at = self._marks_at + _MARK_PLANES * AREA

    def observation_space(self) -> Box[np.float32]:
        return observation_space(self._numbers_at, _NUMBERS)

    def observe(self, position: Position, turns_left: int) -> Observation:
        cells, marks, score, turn, drawn, can_scramble, _ = position.state
        seen = np.zeros(self._numbers_at + _NUMBERS, np.float32)
        planes = self._codes.searchsorted(np.frombuffer(cells.encode("utf-32-le"), "<u4"))
        seen[planes * AREA + _INDEXES] = 1
        covered = starts = 0
        for mark in marks:
            covered |= mark.mask
            starts |= mark.mask & -mark.mask
        seen[self._marks_at : self._numbers_at] = _as_rows(
            [covered | starts << 2 * AREA], _MARK_PLANES * AREA
        )
        counts = (turns_left, turn, position.points, score, drawn, position.next_letter_count)
        seen[self._numbers_at :] = [*map(scaled, counts), can_scramble]
        return seen

    def mask(self, position: Position) -> Mask:
        if position.over:
            return np.zeros(self.actions, np.int8)
        state = position.state
        mask = np.frombuffer(_ONLY_SWAPS, np.int8).copy()
        rows = mask[:_SUBMIT].reshape(-1, AREA)  # one for each source, and the last for marks
        if empty := empty_cells(state.cells):
            rows[np.frombuffer(flags(empty), np.bool_).nonzero()] = 0
        changed = shore_destinations(empty) | {AREA: markable(self.game.lexicon, state.cells, state.marked)}
        rows[list(changed)] = _as_rows(changed.values(), AREA)
        mask[_SUBMIT], mask[_SCRAMBLE] = bool(state.marked), state.can_scramble
        return mask

    def action_of(self, move: Action) -> int:
        match move:
            case Move():
                return GRID.index(move.source) * AREA + GRID.index(move.target)
            case Mark():
                return _FIRST_MARK + GRID.index(move.at)
            case Submit():
                return _SUBMIT
            case Scramble():
                return _SCRAMBLE

    def move_of(self, action: int) -> Action:
        if action < _FIRST_MARK:
            return Move(GRID.cells[action // AREA], GRID.cells[action % AREA])
        if action < _SUBMIT:
            return Mark(GRID.cells[action - _FIRST_MARK])
        return Submit() if action == _SUBMIT else Scramble()

    def progress(self, position: Position) -> int:
        return position.points
