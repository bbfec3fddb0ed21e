"""make bench-ppo: what sb3-contrib's MaskablePPO learns with its default settings, on one thread.

Each policy is judged on deals that it has not seen, and a range is a 95% interval over those games.
"""

import time
from collections.abc import Callable
from statistics import mean
from typing import Any

import gymnasium
import torch
from sb3_contrib import MaskablePPO

import wordboard.gym
from ops.bench.report import run_sections
from wordboard.core.game import counted_score
from wordboard.engine.library import with_definition
from wordboard.engine.players import Follower
from wordboard.tournament.results.statistics import interval

FIRST_TEST_SEED = 10**6  # training starts from seed 0, and draws the rest
Policy = Callable[[Any, Any], Any]  # from an observation and a mask to an action


def train(env: Any, steps: int) -> Any:
    torch.set_num_threads(1)
    started = time.process_time()
    model = MaskablePPO("MlpPolicy", env, seed=0).learn(steps)
    print(f"  {model.num_timesteps:,} steps in {time.process_time() - started:.0f} s", flush=True)
    return model


def judge(label: str, env: Any, games: int, policy: Policy) -> None:
    ends = []
    for seed in range(FIRST_TEST_SEED, FIRST_TEST_SEED + games):
        observation, info = env.reset(seed=seed)
        terminated = truncated = False
        while not (terminated or truncated):
            observation, _, terminated, truncated, info = env.step(policy(observation, info["action_mask"]))
            if info["forbidden"]:
                raise RuntimeError("The policy left its mask.")
        ends.append(env.position)
    scores = [counted_score(env.game, end) for end in ends]
    print(
        f"  {label}: counted score {_with_interval(scores)}, {sum(end.over for end in ends)} of {games} over, "
        f"{_with_interval([len(end.highlighted) for end in ends])} cells highlighted at the end",
        flush=True,
    )


def _with_interval(values: list[int]) -> str:
    low, high = interval(values) or (0, 0)
    return f"{mean(values):,.1f} ({low:,.1f} to {high:,.1f})"


def compare(env: Any, steps: int, games: int) -> None:
    model = train(env, steps)
    env.action_space.seed(0)
    judge("random", env, games, lambda _, mask: env.action_space.sample(mask))
    judge("trained", env, games, lambda seen, mask: model.predict(seen, action_masks=mask)[0])


def choices() -> None:
    """The guide's training on WordMoveChoices-v1, beside random choice among its candidates and beside greedy."""
    games = 20
    compare(gymnasium.make("wordboard/WordMoveChoices-v1"), 120_000, games)
    env: Any = gymnasium.make("wordboard/WordMove-v1")
    greedy = Follower(with_definition(env.game), "greedy")

    def greedy_action(*_: Any) -> int:
        move = greedy.move(env.position, env.max_turns - env.position.state.turn)
        return wordboard.gym.action_of(env.game, move)

    judge("greedy", env, games, greedy_action)


def excelsior() -> None:
    """As many steps on Excelsior-v1's dense reward, beside random legal moves."""
    compare(gymnasium.make("wordboard/Excelsior-v1", reward="dense"), 120_000, 100)


if __name__ == "__main__":
    run_sections(choices, excelsior)
