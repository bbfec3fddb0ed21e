"""Excelsior's deals for many boards at once. One by one, they would take as long as all the moves between them."""

from hashlib import sha256

import numpy as np
from gymnasium.utils import seeding

from wordboard.games.excelsior.board import BEADS, CENTRE, ON_BOARD
from wordboard.games.excelsior.rules import DEAL_ATTEMPTS, Excelsior
from wordboard.gym.batch.words import Array, WordFinder
from wordboard.gym.excelsior import AREA, CONTENTS
from wordboard.gym.options import drawn_seed

_BEADS = np.array([CONTENTS.index(bead) for bead in BEADS], np.uint8)
_AROUND_CENTRE = np.array([index for index in ON_BOARD if index != CENTRE])


class Dealer:
    """Each board has a generator for its games' seeds, as a single environment does."""

    def __init__(self, game: Excelsior, finder: WordFinder, count: int) -> None:
        self._game, self._finder = game, finder
        self._generators = [np.random.default_rng() for _ in range(count)]
        # Each board's next game is dealt ahead, so that games which end at different times still share the work.
        self._ready = np.zeros(count, np.bool_)
        self._seeds = np.full(count, "", object)
        self._boards = np.zeros((AREA, count), np.uint8)

    def reseed(self, index: int, seed: int) -> None:
        self._generators[index], _ = seeding.np_random(seed)
        self._ready[index] = False

    def next(self, indexes: Array) -> tuple[Array, Array]:
        """The seeds and the boards of these boards' next games."""
        if not self._ready[indexes].all():
            due = np.flatnonzero(~self._ready)
            self._seeds[due] = seeds = [drawn_seed(self._generators[index]) for index in due]
            self._boards[:, due] = self.deal(seeds)
            self._ready[due] = True
        self._ready[indexes] = False
        return self._seeds[indexes], self._boards[:, indexes]

    def deal(self, seeds: list[str]) -> Array:
        """The board that `game.new` gives for each seed."""
        boards = np.zeros((AREA, len(seeds)), np.uint8)
        pending = np.arange(len(seeds))
        for attempt in range(DEAL_ATTEMPTS):
            if not len(pending):
                break
            shuffled = _shuffled([seeds[index].encode() for index in pending.tolist()], attempt)
            boards[np.ix_(_AROUND_CENTRE, pending)] = shuffled
            points, _ = self._finder.find(boards.take(pending, axis=1))
            pending = pending[points > 0]
        for index in pending:
            self._game.new(seeds[index])  # which refuses the dictionary
        return boards


def _shuffled(seeds: list[bytes], attempt: int) -> Array:
    """The beads after `chance.shuffle`, with a column for each seed."""
    beads, columns = np.repeat(_BEADS[:, None], len(seeds), axis=1), np.arange(len(seeds))
    for i in range(len(BEADS) - 1, 0, -1):
        label = b"deal:%d:" % (len(BEADS) * attempt + i)
        digests = b"".join([sha256(label + seed).digest() for seed in seeds])
        j = (np.frombuffer(digests, ">u8")[::4] >> 16) % (i + 1)  # the first 6 of each 32 bytes
        beads[i], beads[j, columns] = beads[j, columns], beads[i].copy()
    return beads
