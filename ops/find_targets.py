"""Finds the richest completed Excelsior boards, which the search steers for.

    python -m ops.find_targets > service/wordboard/games/excelsior/advice/targets.txt

Many random boards climb by exchanging two cells at a time. Then the best ones' neighbours are explored.
"""

from itertools import combinations

import numpy as np

from wordboard.core.grid import EMPTY
from wordboard.dictionaries.bundled import bundled
from wordboard.games.excelsior.advice.beam import SLOTS
from wordboard.games.excelsior.board import BEADS, BLANK, GRID, ON_BOARD
from wordboard.games.excelsior.rules import Excelsior
from wordboard.games.excelsior.scorer import CONTENTS, Array, Scorer, Scores

TARGETS = 200
CLIMBERS, CLIMB_STEPS = 4000, 4000
EXPLORED_AT_ONCE, EXPLORATIONS = 2000, 30
UNLIT_PENALTY = 30
EXCHANGES = np.array(
    [[{a: b, b: a}.get(slot, slot) for slot in range(SLOTS)] for a, b in combinations(range(SLOTS), 2)]
)


def score(scorer: Scorer, boards: Array) -> Scores:
    """Here a board is a row, with a column for each slot."""
    cells = np.zeros((len(BLANK), len(boards)), np.uint8)
    cells[list(ON_BOARD)] = boards.T
    return scorer.score(cells)


def as_cells(board: Array) -> str:
    return BLANK.replace(EMPTY, "{}").format(*(CONTENTS[content] for content in board))


def worth(scorer: Scorer, boards: Array) -> Array:
    scores = score(scorer, boards)
    value: Array = scores.points - UNLIT_PENALTY * (len(BEADS) - np.bitwise_count(scores.lit).astype(int))
    return value


def climb(scorer: Scorer) -> Array:
    """Simulated annealing, of all the climbers at once."""
    rng = np.random.default_rng(0)
    beads = np.array([*map(CONTENTS.index, BEADS + EMPTY)], np.uint8)
    boards = rng.permuted(np.tile(beads, (CLIMBERS, 1)), axis=1)
    values = worth(scorer, boards)
    for temperature in np.linspace(50, 10, CLIMB_STEPS):
        tried = np.take_along_axis(boards, rng.choice(EXCHANGES, CLIMBERS), axis=1)
        gained = worth(scorer, tried) - values
        taken = gained > -rng.exponential(temperature, CLIMBERS)
        boards[taken] = tried[taken]
        values[taken] += gained[taken]
    return boards


def explore(scorer: Scorer, boards: Array) -> dict[bytes, int]:
    known = dict(zip(map(bytes, boards), worth(scorer, boards).tolist(), strict=True))
    explored: set[bytes] = set()
    for _ in range(EXPLORATIONS):
        best = sorted(known.keys() - explored, key=lambda board: (-known[board], board))[:EXPLORED_AT_ONCE]
        explored.update(best)
        near = as_array(best)[:, EXCHANGES].reshape(-1, SLOTS)
        values = worth(scorer, near)
        promising = values > known[best[-1]] - 2 * UNLIT_PENALTY
        known.update(zip(map(bytes, near[promising]), values[promising].tolist(), strict=True))
    return known


def as_array(boards: list[bytes]) -> Array:
    return np.frombuffer(b"".join(boards), np.uint8).reshape(-1, SLOTS)


def main() -> None:
    game = Excelsior(bundled("excelsior"))
    scorer = Scorer(game.trie)
    boards = as_array(list(explore(scorer, climb(scorer))))
    scores = score(scorer, boards)
    finished = np.bitwise_count(scores.lit) == len(BEADS)
    found = zip(-scores.points[finished], map(as_cells, boards[finished]), strict=True)
    for _, cells in sorted(found)[:TARGETS]:
        print(*GRID.rows(cells))


if __name__ == "__main__":
    main()
