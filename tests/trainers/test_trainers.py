"""The environments under Stable-Baselines3 and sb3-contrib themselves. Run by `make test-trainers`."""

import json
import re
import shlex
import subprocess
import sys

import gymnasium
import pytest
import torch
from gymnasium.wrappers.vector import NumpyToTorch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from sb3_contrib.common.maskable.utils import get_action_masks
from sb3_contrib.common.wrappers import ActionMasker
from stable_baselines3 import DQN
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import SubprocVecEnv, VecCheckNan, VecFrameStack, VecNormalize

from ops.processes import ROOT
from tests.command import wordboard
from tests.gym.helpers import ALL_IDS, CHOICES
from tests.test_docs import blocks

each_id = pytest.mark.parametrize("id", ALL_IDS)
torch.set_num_threads(1)


@each_id
@pytest.mark.filterwarnings("error")
def test_the_checker_has_no_complaint(id):
    check_env(gymnasium.make(id, render_mode="rgb_array"), skip_render_check=False)


@each_id
@pytest.mark.filterwarnings("error")
def test_maskable_ppo_on_make_vec_env(id):
    plain = make_vec_env(id, n_envs=2, seed=0, env_kwargs={"max_episode_steps": 5})
    envs = VecCheckNan(VecNormalize(VecFrameStack(plain, 2)), raise_exception=True)
    model = MaskablePPO("MlpPolicy", envs, n_steps=8, batch_size=16, n_epochs=1).learn(16)
    assert [len(record["moves"]) for record in envs.env_method("record")] == [3, 3]  # none was forbidden
    assert evaluate_policy(model, envs, 2, return_episode_rewards=True)[1] == [5, 5]
    assert envs.render().shape == (2 * 448, 416, 3)


def test_a_trainer_that_knows_no_masks():
    model = DQN("MlpPolicy", CHOICES, buffer_size=20, learning_starts=4).learn(12)
    assert model.replay_buffer.size() == 12


def test_worker_processes():
    envs = make_vec_env(f"wordboard.gym:{CHOICES}", n_envs=2, seed=0, vec_env_cls=SubprocVecEnv)
    try:
        envs.reset()
        envs.step(get_action_masks(envs).argmax(1))
        assert [position.state.turn for position in envs.get_attr("position")] == [1, 1]
    finally:
        envs.close()


@each_id
def test_action_masker(id):
    env = ActionMasker(gymnasium.make(id), lambda env: env.unwrapped.action_masks())
    _, info = env.reset(seed=0)
    assert get_action_masks(env).tolist() == info["action_mask"].tolist()


@each_id
def test_tensors_in_and_out(id):
    envs = NumpyToTorch(gymnasium.make_vec(id, 2))
    _, info = envs.reset(seed=0)
    seen, *_, info = envs.step(info["action_mask"].argmax(1))
    assert (seen.dtype, info["forbidden"].tolist()) == (torch.float32, [False, False])


def test_the_pages_policy_enters_a_tournament(tmp_path):
    """As docs/training.md has it, but with a short training and short games."""
    page = ROOT / "docs" / "training.md"
    train, bot, *_ = blocks(page, "python")
    short = re.sub(r"verbose=1\)\.learn\(\w+\)", "n_steps=64).learn(64)", train)
    subprocess.run([sys.executable, "-c", short], cwd=tmp_path, check=True)
    (tmp_path / "chooser.py").write_text(bot)
    command = blocks(page, "sh")[-1].replace("\\\n", "").replace("python3", sys.executable)
    run = wordboard(*shlex.split(command)[1:], "--games", "1", "--max-turns", "10", cwd=tmp_path)
    assert run.returncode == 0, run.stdout + run.stderr
    (record,) = (json.loads(path.read_text()) for path in tmp_path.glob("results/games/chooser/*.json"))
    assert (len(record["moves"]), record["meta"]["outcome"]) == (10, "turn_limit")
    assert wordboard("verify", "results", cwd=tmp_path).returncode == 0
