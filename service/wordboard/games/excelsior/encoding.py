"""Excelsior as numbers. An action is the index of the bead that steps."""

import numpy as np

from wordboard.core.game import FIRST_RULES
from wordboard.core.grid import EMPTY, exchange
from wordboard.games.encoding import Encoding, Mask, Observation, scaled
from wordboard.games.excelsior.board import GRID, NEIGHBOURS
from wordboard.games.excelsior.rules import Excelsior, Position, State, Step
from wordboard.games.excelsior.scorer import CONTENTS

AREA = len(GRID.cells)
LIT_AT = len(CONTENTS) * AREA  # each of CONTENTS has a plane, and then the highlighted beads have one
NUMBERS_AT = LIT_AT + AREA
OBSERVATION_SIZE = NUMBERS_AT + 3

_STEPS = [Step(cell) for cell in GRID.cells]
MASKS = np.array(
    [[bead in NEIGHBOURS.get(vacancy, ()) for bead in range(AREA)] for vacancy in range(AREA)], np.int8
)

_ONE_IF = [bytes(byte == ord(content) for byte in range(256)) for content in CONTENTS]
_LIT = {cell: LIT_AT + index for index, cell in enumerate(GRID.cells)}


class ExcelsiorEncoding(Encoding[Position, Step]):
    actions, numbers_at, numbers = AREA, NUMBERS_AT, OBSERVATION_SIZE - NUMBERS_AT
    game: Excelsior

    def __init__(self, game: Excelsior) -> None:
        self.game = game

    def observe(self, position: Position, turns_left: int) -> Observation:
        cells, turn, _ = position.state
        # Built as bytes, because on so small a board each NumPy call costs more than it saves.
        planes = bytearray().join(map(cells.encode().translate, _ONE_IF)).ljust(OBSERVATION_SIZE, b"\0")
        for cell in position.highlighted:
            planes[_LIT[cell]] = 1
        seen = np.array(planes, np.float32)
        seen[-3], seen[-2], seen[-1] = scaled(turns_left), scaled(turn), scaled(position.points)
        return seen

    def mask(self, position: Position) -> Mask:
        if self.game.rules != FIRST_RULES:
            return super().mask(position)
        return np.zeros(AREA, np.int8) if position.over else MASKS[position.state.cells.index(EMPTY)].copy()

    def action_of(self, move: Step) -> int:
        return GRID.index(move.source)

    def move_of(self, action: int) -> Step:
        return _STEPS[action]

    def after(self, position: Position, action: int) -> Position:
        """Play an action without the checks and the events of `play`, which take a third of its time."""
        if self.game.rules != FIRST_RULES:
            return super().after(position, action)
        cells, turn, seed = position.state
        return self.game.position(State(exchange(cells, action, cells.index(EMPTY)), turn + 1, seed))

    def dense_bonus(self, position: Position) -> int:
        return len(position.highlighted)
