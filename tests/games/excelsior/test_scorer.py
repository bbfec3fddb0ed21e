"""Excelsior's boards in NumPy: scoring many at once, and stepping packed ones."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tests.games import plain
from tests.strategies import STATES
from wordboard import load_game
from wordboard.games.excelsior.advice.beam import children_of, pack, unpack
from wordboard.games.excelsior.board import BEADS, SHAPE
from wordboard.games.excelsior.scorer import CONTENTS, Geometry, Scorer
from wordboard.games.excelsior.words import build_trie, paths_on

SHAPES = [SHAPE, ("....",) * 4, ("...###", "....##", "..#..#", "#.....", "##....", "###...")]
GEOMETRIES = {shape: Geometry(paths_on(shape)) for shape in SHAPES}


def as_columns(boards):
    return np.array([[max(CONTENTS.find(cell), 0) for cell in "".join(rows)] for rows in boards], np.uint8).T


def spelled_along_a_path(rows, rng):
    cells, word = plain.as_cells(rows), ""
    row, col = rng.randrange(3), rng.randrange(3)
    while cells.get((row, col), "#").isalpha() and rng.random() < 0.93:
        word += cells[row, col]
        row, col = rng.choice([(row + 1, col), (row, col + 1)])
    return word


@given(st.sampled_from(SHAPES), st.randoms(use_true_random=True))
def test_boards_of_any_shape_score_as_the_plain_rules_say(shape, rng):
    """Random boards seldom spell long words, so the list is made of their own paths."""
    boards = [
        ["".join(rng.choice(BEADS + ".") if cell == "." else cell for cell in row) for row in shape]
        for _ in range(3)
    ]
    words = {spelled_along_a_path(rows, rng) for rows in boards * 20}
    points, lit, _ = Scorer(build_trie(words), GEOMETRIES[shape]).score(as_columns(boards))
    for number, rows in enumerate(boards):
        found = plain.excelsior_words(rows, words)
        assert points[number] == sum(len(word) for _, word in found)
        assert lit[number] == sum({1 << len(shape) * row + col for path, _ in found for row, col in path})


@given(STATES["excelsior"])
def test_packed_boards_step_as_the_plain_rules_say(state):
    game = load_game("excelsior")
    position = game.evaluate(state["board"])
    moves = game.legal_moves(position._replace(over=False))
    boards = [plain.excelsior_move(state | {"turn": 0}, {"from": move.source}, ())["board"] for move in moves]
    children = children_of(np.array([pack(position.state.cells)]))
    assert unpack(children.boards).tolist() == as_columns(boards).tolist()
