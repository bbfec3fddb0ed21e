"""The calls that Gymnasium's own tools make on an environment. tests/trainers has those that need PyTorch."""

import copy
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.error import DependencyNotInstalled
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector

from tests.gym.helpers import ALL_IDS, IDS, make
from wordboard import Dictionary, Malformed
from wordboard.gym import ExcelsiorBatch, make_vec

each_id = pytest.mark.parametrize("id", ALL_IDS)


@each_id
@pytest.mark.filterwarnings("error")
def test_gymnasium_has_no_complaint(id):
    check_env(gymnasium.make(id))  # which makes one in each render mode too


@each_id
@pytest.mark.parametrize("kind", [None, "sync"])
def test_one_spelling_of_autoreset(id, kind):
    envs = make_vec(f"wordboard.gym:{id}", 2, kind, autoreset_mode=AutoresetMode.SAME_STEP, max_turns=1)
    assert isinstance(envs, ExcelsiorBatch) == (id == IDS["excelsior"] and kind is None)
    envs.reset(seed=0)
    assert envs.step([0, 0])[-1]["_final_obs"].all()


@each_id
@pytest.mark.parametrize("kind", [None, "sync"])
def test_a_vectors_spec_is_saved_as_json_and_makes_the_same_vector(id, kind):
    envs = make_vec(id, 3, kind, autoreset_mode=AutoresetMode.SAME_STEP, max_turns=7)
    saved = EnvSpec.from_json(envs.spec.to_json())
    for again in (make_vec(saved), gymnasium.make_vec(saved)):
        assert (type(again), again.get_attr("max_turns")) == (type(envs), (7, 7, 7))
        assert again.metadata["autoreset_mode"] is AutoresetMode.SAME_STEP
    changed = make_vec(saved, 2, "sync", autoreset_mode=AutoresetMode.DISABLED)
    assert (changed.get_attr("max_turns"), changed.metadata["autoreset_mode"]) == (
        (7, 7),
        AutoresetMode.DISABLED,
    )


def test_a_vector_of_an_id_without_a_version_or_of_one_environments_spec(name):
    assert make_vec(IDS[name].removesuffix("-v1"), 2).spec.id == IDS[name]
    wrapped = gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.make(IDS[name], max_turns=1))
    envs = make_vec(wrapped.spec, 2)
    envs.reset()
    assert envs.step([0, 0])[-1]["episode"]["l"].tolist() == [1, 1]


def test_gymnasiums_own_spellings(name):
    rule = {"autoreset_mode": AutoresetMode.DISABLED}
    options = rule if name == "excelsior" else {"vector_kwargs": rule}
    assert gymnasium.make_vec(IDS[name], 2, **options).metadata["autoreset_mode"] is AutoresetMode.DISABLED
    with pytest.raises(Malformed, match=r"give it to wordboard\.gym\.make_vec"):
        gymnasium.make_vec(IDS[name], 2, "sync", **rule)


def test_wrappers_for_each_environment(name):
    envs = make_vec(IDS[name], 2, wrappers=[gymnasium.wrappers.RecordEpisodeStatistics], max_turns=1)
    envs.reset()
    assert envs.step([0, 0])[-1]["episode"]["l"].tolist() == [1, 1]


@each_id
def test_the_stock_vector_wrappers(id):
    envs = gymnasium.make_vec(id, 2, max_episode_steps=2, render_mode="rgb_array", disable_env_checker=True)
    envs = gymnasium.make_vec(envs.spec)
    for wrapper in (
        vector.RecordEpisodeStatistics,
        vector.FlattenObservation,
        vector.NormalizeObservation,
        vector.NormalizeReward,
        lambda envs: vector.ClipReward(envs, -1, 1),
        lambda envs: vector.DtypeObservation(envs, np.float64),
        lambda envs: vector.TransformAction(envs, np.asarray),
        vector.DictInfoToList,
    ):
        envs = wrapper(envs)
    _, infos = envs.reset(seed=0)
    for _ in range(2):
        seen, _, _, truncated, infos = envs.step([info["action_mask"].argmax() for info in infos])
    assert seen in envs.observation_space
    assert truncated.all()
    assert [info["episode"]["l"] for info in infos] == [2, 2]
    assert [frame.shape for frame in envs.render()] == [(448, 416, 3)] * 2


@pytest.mark.filterwarnings("ignore:.*ERROR")  # Gymnasium logs the worker's traceback
def test_a_bad_action_in_an_async_vector_is_named():
    envs = make_vec(IDS["excelsior"], 2, "async", vector_kwargs={"context": "spawn"})
    try:
        envs.reset()
        with pytest.raises(Malformed, match="from 0 to 24; got") as raised:
            envs.step([0, 25])
    finally:
        envs.close(terminate=True)
    assert raised.value.code == "invalid_request"


@each_id
def test_a_copy_shares_the_game_and_plays_on_alone(id):
    words = Dictionary("mine", ["sell", "eel"])
    env = gymnasium.make(id, dictionary=words, max_episode_steps=9)
    assert copy.deepcopy(env).unwrapped.game is env.unwrapped.game  # before any reset, too
    _, info = env.reset(seed=0)
    env.action_space.seed(0)
    env.unwrapped.notes = []
    twin = copy.deepcopy(env)
    twin.unwrapped.notes.append("its own")
    step = twin.step(twin.action_space.sample(info["action_mask"]))
    assert (env.unwrapped.record()["moves"], env.unwrapped.notes) == ([], [])
    assert data_equivalence(env.step(env.action_space.sample(info["action_mask"])), step, exact=True)
    assert data_equivalence(twin.reset(), env.reset(), exact=True)


def test_a_picture_shows_the_words(name):
    def gold_pixels():
        return (env.render() == (255, 215, 0)).all(axis=2).sum()

    env = make(name, render_mode="rgb_array")
    _, info = env.reset(options={"seed": "demo"})
    assert gold_pixels() == 0
    env.action_space.seed(0)
    while not env.position.words:
        *_, info = env.step(env.action_space.sample(info["action_mask"]))
    assert gold_pixels() > 400 * len(env.position.highlighted)


def test_only_drawing_needs_pygame(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygame", None)
    env = make("excelsior", render_mode="rgb_array")
    env.reset()
    with pytest.raises(DependencyNotInstalled, match="pip install pygame-ce"):
        env.render()
