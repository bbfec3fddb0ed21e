"""What sb3-contrib's MaskablePPO learns with its default settings, beside a random legal policy.

It needs sb3-contrib, which no make target installs. Run: python -m ops.bench.ppo [excelsior] [wordmove]
"""

import statistics
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import torch
from sb3_contrib import MaskablePPO

import wordboard.gym  # noqa: F401
from ops.bench.report import run_sections

FIRST_TEST_SEED = 10**6  # training starts from seed 0, and draws the rest


def judge(label: str, id: str, games: int, choose: Callable[[Any, Any], Any]) -> None:
    env: Any = gymnasium.make(id)
    scores, points, lit, finished = [], [], [], 0
    for seed in range(FIRST_TEST_SEED, FIRST_TEST_SEED + games):
        observation, info = env.reset(seed=seed)
        score, terminated, truncated = 0, False, False
        while not (terminated or truncated):
            observation, reward, terminated, truncated, info = env.step(
                choose(observation, info["action_mask"])
            )
            if info["forbidden"]:
                raise RuntimeError("The policy left its mask.")
            score += reward
        scores.append(score)
        points.append(env.position.points)
        lit.append(len(env.position.highlighted))
        finished += terminated
    print(
        f"  {label}: counted score {_mean(scores)}, {finished} of {games} games over; "
        f"at the end {_mean(lit)} cells highlighted and {_mean(points)} points",
        flush=True,
    )


def _mean(values: list[int]) -> str:
    """With its 95% margin."""
    return f"{statistics.mean(values):,.1f} ± {1.96 * statistics.stdev(values) / len(values) ** 0.5:,.1f}"


def train(id: str, steps: int, games: int) -> None:
    torch.set_num_threads(1)
    env = gymnasium.make(id, reward="dense")
    started = time.process_time()
    model = MaskablePPO("MlpPolicy", env, seed=0).learn(steps)
    print(f"  {model.num_timesteps:,} steps took {time.process_time() - started:.0f} s of the processor")
    env.action_space.seed(0)
    judge("random", id, games, lambda _, mask: env.action_space.sample(mask))
    judge("trained", id, games, lambda observation, mask: model.predict(observation, action_masks=mask)[0])


def excelsior() -> None:
    """Trained on the dense reward, and judged on deals that it has not seen."""
    train("wordboard/Excelsior-v1", 49_152, 100)


def wordmove() -> None:
    """Trained on the dense reward, and judged on deals that it has not seen."""
    train("wordboard/WordMove-v1", 4_096, 20)


if __name__ == "__main__":
    run_sections(excelsior, wordmove)
