"""WordMove as numbers. Actions are in the order of `legal_moves`: moves, marks, submit, scramble."""

import numpy as np

from wordboard.core.game import FIRST_RULES
from wordboard.core.grid import EMPTY, flags
from wordboard.games.encoding import Encoding, Mask, Observation, scaled
from wordboard.games.wordmove.board import AREA, GRID, MASK_BYTES, packed_destinations
from wordboard.games.wordmove.marking import markable
from wordboard.games.wordmove.rules import WordMove
from wordboard.games.wordmove.state import Action, Mark, Move, Position, Scramble, Submit

_FIRST_MARK = AREA * AREA
_SUBMIT = _FIRST_MARK + AREA
_SCRAMBLE = _SUBMIT + 1

_MARK_PLANES = 4  # the cells of across marks, those of down marks, and the first cells of each
_INDEXES = np.arange(AREA)


class WordMoveEncoding(Encoding[Position, Action]):
    actions, numbers = _SCRAMBLE + 1, 7
    game: WordMove

    def __init__(self, game: WordMove) -> None:
        self.game = game
        contents = EMPTY + game.dictionary.alphabet
        self._codes = np.array(list(map(ord, contents)), np.uint32)
        self._marks_at = len(contents) * AREA
        self.numbers_at = self._marks_at + _MARK_PLANES * AREA

    def observe(self, position: Position, turns_left: int) -> Observation:
        cells, marks, score, turn, drawn, can_scramble, _ = position.state
        seen = np.zeros(self.numbers_at + self.numbers, np.float32)
        planes = self._codes.searchsorted(np.frombuffer(cells.encode("utf-32-le"), "<u4"))
        seen.put(planes * AREA + _INDEXES, 1)
        if marks:
            covered = starts = 0
            for mark in marks:
                covered |= mark.mask
                starts |= mark.mask & -mark.mask
            bits = flags(covered | starts << 2 * AREA)
            seen[self._marks_at : self._marks_at + len(bits)] = np.frombuffer(bits, np.uint8)
        counts = (turns_left, turn, position.points, score, drawn, position.next_letter_count)
        seen[self.numbers_at :] = [*map(scaled, counts), can_scramble]
        return seen

    def mask(self, position: Position) -> Mask:
        if position.over or self.game.rules != FIRST_RULES:
            return super().mask(position)
        # The actions as rows of bits: one for each source, one for marks, and one for submit and scramble.
        cells, marks, _, _, _, can_scramble, _ = position.state
        rows = packed_destinations(cells)
        rows.append(markable(self.game.lexicon, cells, marks).to_bytes(MASK_BYTES, "little"))
        rows.append((bool(marks) | can_scramble << 1).to_bytes(MASK_BYTES, "little"))
        packed = np.ndarray((len(rows), MASK_BYTES), np.uint8, b"".join(rows))
        return np.ndarray(self.actions, np.int8, np.unpackbits(packed, 1, AREA, "little"))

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

    def dense_bonus(self, position: Position) -> int:
        return position.points
