"""The batch is held to Gymnasium's own vector of single environments, which play by the engine."""

from itertools import product

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from hypothesis import given
from hypothesis import strategies as st

from tests.boards import golden
from tests.gym.helpers import IDS
from tests.strategies import call
from wordboard import Dictionary, Malformed, Refused, load_game, read_move
from wordboard.gym import ExcelsiorBatch, action_of

ID = IDS["excelsior"]
GOLDEN = golden("excelsior")
GAME = load_game("excelsior")
SOLUTION = [action_of(GAME, read_move(GAME, move)) for move in GOLDEN["moves"]]


def assert_same(ours, theirs, given=None):
    """Info counts only where its `_key` says that it is given."""
    if isinstance(theirs, tuple):
        for pair in zip(ours, theirs, strict=True):
            assert_same(*pair)
    elif isinstance(theirs, dict):
        assert ours.keys() == theirs.keys()
        for key in theirs:
            assert_same(ours[key], theirs[key], theirs.get(f"_{key}"))
    else:
        assert (ours.dtype, ours.shape) == (theirs.dtype, theirs.shape)
        chosen = slice(None) if given is None else given
        assert np.array_equal(list(ours[chosen]), list(theirs[chosen]))


class Both:
    def __init__(self, count, mode, **options):
        self.ours = gymnasium.make_vec(ID, count, autoreset_mode=mode, **options)
        self.theirs = gymnasium.make_vec(ID, count, "sync", {"autoreset_mode": mode}, **options)
        self.mode = mode

    def reset(self, seed=None, **options):
        ours = self.ours.reset(seed=seed, options=options)
        assert_same(ours, self.theirs.reset(seed=seed, options=options))

    def step(self, actions):
        step = self.ours.step(actions)
        assert_same(step, self.theirs.step(actions))
        assert tuple(map(self.ours.position, range(len(actions)))) == self.theirs.call("position")
        assert np.array_equal(self.ours.action_masks(), self.theirs.call("action_masks"))
        if self.mode is AutoresetMode.DISABLED and (ended := step[2] | step[3]).any():
            self.reset(reset_mask=ended)
        return step


@given(
    count=st.integers(1, 4),
    mode=st.sampled_from(AutoresetMode),
    max_turns=st.integers(1, 12),
    limit=st.sampled_from([None, -1, 1, 5]),
    reward=st.sampled_from(["score", "dense"]),
    seed=st.integers(0, 2**40),
)
def test_it_agrees_with_single_environments(count, mode, max_turns, limit, reward, seed):
    both = Both(count, mode, max_turns=max_turns, max_episode_steps=limit, reward=reward)
    rng = np.random.default_rng(seed)
    both.reset(seed)
    for _ in range(12):
        mostly_legal = both.ours.action_masks() * 0.8 + rng.random((count, 25))
        both.step(np.where(rng.random(count) < 0.2, rng.integers(25, size=count), mostly_legal.argmax(1)))
    assert tuple(map(both.ours.record, range(count))) == both.theirs.call("record")


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("reward", ["score", "dense"])
def test_games_that_finish_at_different_times(mode, reward):
    """The second board starts with a forbidden action, so it finishes a step later, on its last allowed one."""
    both = Both(3, mode, max_turns=len(SOLUTION) + 1, reward=reward)
    both.ours.reset(seed=[9, 1, 5], options={"seed": GOLDEN["seed"]})
    both.theirs.reset(seed=[9, 1, 5], options={"seed": GOLDEN["seed"]})
    columns = zip([*SOLUTION, 11, 12, 13], [3, *SOLUTION, 11, 12], [3, 3, *SOLUTION, 11], strict=True)
    steps = [both.step(np.array(actions)) for actions in columns]
    assert sum(step[2] for step in steps).tolist() == [1, 1, 0]
    assert sum(step[3] for step in steps).tolist() == [0, 0, 1]
    assert max(step[1][0] for step in steps) >= GOLDEN["score"]


def test_a_time_limit_truncates_a_game_that_ends_on_it():
    both = Both(1, AutoresetMode.NEXT_STEP, max_episode_steps=len(SOLUTION))
    both.ours.reset(options={"seed": GOLDEN["seed"]})
    both.theirs.reset(options={"seed": GOLDEN["seed"]})
    *_, (_, _, terminated, truncated, _) = [both.step(np.array([action])) for action in SOLUTION]
    assert terminated.tolist() == truncated.tolist() == [True]


def test_call_get_attr_and_set_attr():
    both = Both(2, AutoresetMode.NEXT_STEP, max_turns=3)
    both.reset(0)
    for action in (11, 12):
        both.step(np.array([action, action]))
    for envs in (both.ours, both.theirs):
        envs.set_attr("max_turns", [1, 6])  # the first board is past its limit
        envs.set_attr("render_mode", "ansi")
        envs.set_attr("level", ["easy", "hard"])
        envs.set_attr("double", lambda number: 2 * number)
    truncated = [both.step(np.array([action, action]))[3].tolist() for action in (11, 12, 11, 12)]
    assert truncated == [[True, False], [False, False], [True, False], [False, True]]
    names = "position record render max_turns level game render_mode action_space observation_space np_random_seed"
    for name in names.split():
        assert both.ours.get_attr(name) == both.theirs.get_attr(name), name
    assert np.array_equal(both.ours.call("action_masks"), both.theirs.call("action_masks"))
    assert both.ours.call("double", 4) == (8, 8)
    with pytest.raises(AttributeError, match="'levle'"):
        both.ours.get_attr("levle")


def test_make_vec_gives_it_and_stock_wrappers_take_it():
    native = gymnasium.make_vec(ID, 2, max_turns=3, reward="dense", render_mode="ansi", dictionary="enable1")
    assert isinstance(native, ExcelsiorBatch)
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(native)
    seen, _ = envs.reset(options={"seed": "demo"})
    assert seen in envs.observation_space
    *_, info = [envs.step([action, 3]) for action in (11, 12, 11)][-1]
    assert info["episode"]["l"].tolist() == [3, 3]
    assert info["episode"]["r"].tolist() == [len(native.position(0).highlighted), 0]
    assert envs.render() == (str(native.position(0)), str(native.position(1)))
    assert call("excelsior", "replay", **native.record(0))["score"] == native.position(0).score > 0


def test_what_it_gives_is_the_callers_to_keep():
    envs = gymnasium.make_vec(ID, 2, max_turns=2, reward="dense")
    envs.reset(options={"seed": "demo"})
    *arrays, info = envs.step([11, 3])
    arrays += info.values()
    kept = [array.copy() for array in arrays]
    envs.step([12, 11])
    envs.step([12, 11])
    assert all(map(np.array_equal, arrays, kept))


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        (lambda envs: envs.step([11]), r"of shape \(2,\)"),
        (lambda envs: envs.step([11.0, 11.0]), "must be integers"),
        (lambda envs: envs.step([11, 25]), "from 0 to 24; got 25"),
        (lambda envs: envs.step([11, -1]), "from 0 to 24; got -1"),
        (lambda envs: envs.reset(seed=[1]), "a list of 2"),
        (lambda envs: envs.reset(seed="ab"), "seed must be an integer"),
        (lambda envs: envs.reset(seed=[1, -1]), "seed must be"),
        (lambda envs: envs.reset(options={"reset_mask": [1, 0]}), "must be 2 booleans"),
        (lambda envs: envs.record(2), "index must be from 0 to 1"),
        (lambda envs: envs.set_attr("max_turns", [1, 2, 3]), "a list of 2"),
        (lambda envs: envs.set_attr("max_turns", [5, 0]), "max_turns must be from 1"),
        (lambda envs: envs.set_attr("position", None), "'position' cannot be set"),
        (lambda envs: envs.set_attr("render_mode", ["ansi", None]), "'render_mode' cannot be set"),
        (lambda _: gymnasium.make_vec(ID, 2, max_episode_steps=0), "max_episode_steps must be at least 1"),
        (lambda _: gymnasium.make_vec(ID, 0), "num_envs must be at least 1"),
        (lambda _: gymnasium.make_vec(ID, 2, autoreset_mode="next"), "autoreset_mode must be"),
    ],
)
def test_a_wrong_argument_is_named_and_changes_nothing(wrong, message):
    envs = gymnasium.make_vec(ID, 2)
    envs.reset(seed=0)
    with pytest.raises(Malformed, match=message):
        wrong(envs)
    assert [envs.position(0), envs.position(1)] == [GAME.new(0), GAME.new(1)]


def test_a_reset_in_mid_play_keeps_to_each_boards_seeds():
    both = Both(3, AutoresetMode.NEXT_STEP, max_turns=1)
    both.reset(0)
    for seed in (None, [None, 8, None], None):
        for _ in range(2):
            both.step(np.array([11, 12, 13]))
        both.reset(seed, reset_mask=np.array([True, True, False]))
        both.reset(seed)


def test_a_list_that_allows_no_deal_is_refused():
    words = Dictionary("all", map("".join, product("EXCLSIOR", repeat=4)))
    with pytest.raises(Refused, match="deals spelled a word"):
        gymnasium.make_vec(ID, 2, dictionary=words).reset()


def test_when_a_reset_is_needed():
    envs = gymnasium.make_vec(ID, 2, max_turns=1, autoreset_mode=AutoresetMode.DISABLED)
    with pytest.raises(ResetNeeded, match="call reset first"):
        envs.step([0, 0])
    envs.reset()
    envs.step([0, 0])
    with pytest.raises(ResetNeeded, match="reset_mask"):
        envs.step([0, 0])
