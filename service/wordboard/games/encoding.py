"""A game as numbers, for reinforcement learning. Importing this brings NumPy.

An observation is one vector: *planes*, each with a 0 or 1 for every cell in reading order, and then a few numbers.
"""

from abc import ABC, abstractmethod
from math import log2
from typing import Generic

import numpy as np
from numpy.typing import NDArray

from wordboard.core.game import Game, M, P

Observation = NDArray[np.float32]
Mask = NDArray[np.int8]  # the type that Gymnasium's `Discrete.sample` takes


def scaled(count: int) -> float:
    """Scale a count to a range that suits a neural network: 0 stays 0, and 1,023 becomes 1."""
    return log2(1 + count) / 10


class Encoding(ABC, Generic[P, M]):
    """A game's observations and actions. `mask` and `after` ask the rules, and a subclass may speed up rules 1."""

    game: Game[P, M]
    actions: int
    numbers_at: int  # where an observation's planes end
    numbers: int  # how many follow them, each `scaled`

    @abstractmethod
    def observe(self, position: P, turns_left: int) -> Observation: ...

    @abstractmethod
    def action_of(self, move: M) -> int: ...

    @abstractmethod
    def move_of(self, action: int) -> M: ...

    @abstractmethod
    def dense_bonus(self, position: P) -> int:
        """Return what the dense reward counts on top of the score. It is 0 for a deal."""

    def mask(self, position: P) -> Mask:
        mask = np.zeros(self.actions, np.int8)
        mask[[self.action_of(move) for move in self.game.legal_moves(position)]] = 1
        return mask

    def after(self, position: P, action: int) -> P:
        """Return the position after an action that the mask allows."""
        return self.game.play(position, self.move_of(action))[0]
