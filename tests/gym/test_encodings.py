"""Actions, masks and observations, read as docs/reference/environments.md describes them."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.gym.helpers import make
from tests.strategies import STATES
from wordboard import Malformed, Mark, Move, Scramble, Step, Submit, load_game, read_position, write_position
from wordboard.gym import action_mask, action_of, move_of, observe


@pytest.mark.parametrize(
    ("name", "move", "action"),
    [
        ("excelsior", Step((0, 0)), 0),
        ("excelsior", Step((2, 1)), 11),
        ("excelsior", Step((4, 4)), 24),
        ("wordmove", Move((0, 0), (0, 1)), 1),
        ("wordmove", Move((1, 2), (3, 4)), 15 * 169 + 43),
        ("wordmove", Mark((0, 0)), 28561),
        ("wordmove", Mark((12, 12)), 28729),
        ("wordmove", Submit(), 28730),
        ("wordmove", Scramble(), 28731),
    ],
)
def test_the_documented_numbers(name, move, action):
    game = load_game(name)
    assert (action_of(game, move), repr(move_of(game, action))) == (action, repr(move))


def test_each_action_is_a_move_of_its_own(name):
    env = make(name)
    actions = range({"excelsior": 25, "wordmove": 28732}[name])
    assert env.action_space.n == len(actions)
    assert all(action_of(env.game, move_of(env.game, action)) == action for action in actions[::-7])


@given(data=st.data())
def test_the_mask_is_the_legal_moves_in_their_order(name, data):
    state = data.draw(STATES[name])
    game = load_game(name, state["dictionary"])
    position = read_position(game, state)
    legal = [action_of(game, move) for move in game.legal_moves(position)]
    assert np.flatnonzero(action_mask(game, position)).tolist() == legal


def cells(plane):
    return np.argwhere(plane).tolist()


def as_scaled(*counts):
    return pytest.approx(np.log2(1 + np.array(counts)) / 10)


@given(STATES["excelsior"])
def test_excelsiors_observation(state):
    game = load_game("excelsior", state["dictionary"])
    position = read_position(game, state)
    seen = observe(game, position, 7)
    planes = seen[:-3].reshape(10, 5, 5)
    for content, plane in zip(".CEILORSX", planes[:9], strict=True):
        assert plane.tolist() == [[each == content for each in row] for row in state["board"]]
    assert cells(seen[225:250].reshape(5, 5)) == list(map(list, position.highlighted))
    assert seen[-3:] == as_scaled(7, state["turn"], position.points)


@given(STATES["wordmove"])
def test_wordmoves_observation(state):
    game = load_game("wordmove")
    position = read_position(game, state)
    seen, shown = observe(game, position, 7), write_position(game, position)
    *letters, across, down, across_starts, down_starts = seen[:-7].reshape(-1, 13, 13)
    for content, plane in zip("." + game.dictionary.alphabet, letters, strict=True):
        assert plane.tolist() == [[each == content for each in row] for row in state["board"]]
    for direction, covered, starts in (("across", across, across_starts), ("down", down, down_starts)):
        marks = zip(shown["state"]["marked"], shown["words"], strict=True)
        words = [word["cells"] for mark, word in marks if mark["direction"] == direction]
        assert cells(covered) == sorted(cell for word in words for cell in word)
        assert cells(starts) == sorted(word[0] for word in words)
    counts = state["turn"], shown["points"], state["score"], state["drawn"], shown["next_letter_count"]
    assert seen[-7:-1] == as_scaled(7, *counts)
    assert seen[-1] == state["can_scramble"]
    assert seen in make("wordmove").observation_space


def test_the_seed_does_not_show(name):
    game = load_game(name)
    position = game.new("secret")
    assert np.array_equal(observe(game, position, 9), observe(game, game.without_seed(position), 9))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda game: action_of(game, Submit()), "must be a Step"),
        (lambda game: action_of(game, Step((5, 0))), r"from \[0, 0\] to \[4, 4\]"),
        (lambda game: action_of(game.name, Step((0, 0))), "game must be a game from load_game"),
        (lambda game: move_of(game, -1), "from 0 to 24; got -1"),
        (lambda game: observe(game, load_game("wordmove").new(0), 1), "one of Excelsior"),
        (lambda game: observe(game, game.new(0), 0.5), "turns_left must be an integer"),
        (lambda game: action_mask(game, game.new(0).state), "one of Excelsior"),
    ],
)
def test_a_wrong_argument_is_named(call, message):
    with pytest.raises(Malformed, match=message):
        call(load_game("excelsior"))
