"""Targets, the richest completed boards known, and the search that steers for them.

A few dozen boards are worth 400 to 485 points, and any deal is about 30 steps from one of them. So this is a
sliding puzzle with several goals: each node has a target, and is ranked by the score that it would finish with.

A board's distance is a sum over the eight letters. If a target has its Xs at [0, 0] and [4, 4], and the board has them
at [0, 1] and [2, 2], they are one and two steps from their places, which costs 10 + 24. A table holds that cost for
every pair of cells. A step moves one letter, so only that letter's cost is looked up again.
"""

from itertools import combinations, permutations
from pathlib import Path

import numpy as np

from wordboard.games.excelsior.advice.beam import LETTERS, SLOTS, Beam, Search, lowest, slots_holding
from wordboard.games.excelsior.board import BEAD_COUNTS, GRID, ON_BOARD
from wordboard.games.excelsior.rules import SCORE_SCALE, Excelsior
from wordboard.games.excelsior.scorer import Array

_MOST_TARGETS = 64
_LONGEST = 60
# What a bead adds to a board's distance when it is 0 to 4 king's steps from its place. Far beads cost extra.
_COSTS = np.array([0, 10, 24, 40, 58])
_DISTANCE_A_TURN = 6  # about how much one turn takes off it
_MOST_A_TURN = 18
_NEAR = 60  # boards this close to a target may be completed already, so they are scored
_LATEST_TURN = 10_000  # past this, more turns no longer change the ranking
_FRACTION_BITS = 20  # ranks are integers, so that every machine rounds them alike

_PLACES = np.array([GRID.cells[index] for index in ON_BOARD])
_COST = _COSTS[np.abs(_PLACES[:, None] - _PLACES).max(axis=2)].astype(np.int16)


class Targets:
    """The known rich boards that are completed in this game's dictionary, with tables of distances to them."""

    def __init__(self, game: Excelsior) -> None:
        known = (
            game.evaluate(line.split())
            for line in Path(__file__).with_name("targets.txt").read_text().splitlines()
        )
        chosen = sorted((each for each in known if each.over), key=lambda each: -each.points)[:_MOST_TARGETS]
        self.points = np.array([each.points for each in chosen], np.int64)
        # A *spread* is a set of slots that one letter's beads could be in. Each is numbered, by its mask.
        spreads = {count: np.array(list(combinations(range(SLOTS), count))) for count in BEAD_COUNTS.values()}
        self._numbers = np.zeros(1 << SLOTS, np.int16)
        for slots in spreads.values():
            self._numbers[(1 << slots).sum(axis=1)] = np.arange(len(slots))
        self._table = np.zeros((len(chosen), len(LETTERS), max(map(len, spreads.values()))), np.int16)
        for target, position in enumerate(chosen):
            for letter, (bead, count) in enumerate(BEAD_COUNTS.items()):
                places = [position.state.cells[index] == bead for index in ON_BOARD]
                costs = _COST[places][:, spreads[count].T]  # [place, bead, spread]
                matchings = (costs[range(count), order].sum(axis=0) for order in permutations(range(count)))
                self._table[target, letter, : len(spreads[count])] = np.min(list(matchings), axis=0)

    def distance(self, targets: Array, boards: Array, letters: Array) -> Array:
        """For each board, the cost of the cheapest way to match one letter's beads with their places in its target."""
        spread = self._numbers.take(slots_holding(boards, letters))
        costs: Array = self._table.take((targets * len(LETTERS) + letters) * self._table.shape[2] + spread)
        return costs


def steer(search: Search, known: Targets, width: int, depth: int) -> None:
    """Run a beam towards all the targets at once, and leave the best line in `search`."""
    targets = np.arange(len(known.points))
    beam = Beam(search, len(targets))
    distances = np.zeros_like(targets)
    for letter in range(len(LETTERS)):
        distances += known.distance(targets, beam.boards, np.array(letter))
    for turns_left in reversed(range(min(depth, _LONGEST))):
        children = beam.expand(targets)
        targets = targets[children.parents]
        distances = (
            distances[children.parents]
            - known.distance(targets, beam.boards[children.parents], children.letters)
            + known.distance(targets, children.boards, children.letters)
        )
        points, fewest_turns = known.points[targets], -(-distances // _MOST_A_TURN)
        to_beat = search.best.score if search.best.over else -1
        hopeful = np.flatnonzero(
            (fewest_turns <= turns_left) & (SCORE_SCALE * points > to_beat * (beam.turn + fewest_turns))
        )
        whole_distance = _DISTANCE_A_TURN * min(beam.turn, _LATEST_TURN) + distances
        turns_a_point = (whole_distance << _FRACTION_BITS) // points
        kept = hopeful[lowest(turns_a_point[hopeful], width)]
        kept = kept[search.allows(children.boards[kept])]
        near = np.flatnonzero(distances[kept] <= _NEAR)
        finished = beam.score(children.only(kept[near])).finished
        kept = np.delete(kept, near[finished])  # finishing ends the game
        if not len(kept):
            return
        beam.advance(children.only(kept))
        targets, distances = targets[kept], distances[kept]
