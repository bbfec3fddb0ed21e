"""Tasks for Inspect, which finds them by our entry point: `inspect eval wordboard/excelsior_puzzles`."""

import json
import random
from collections.abc import Callable
from importlib.resources import files
from typing import Any

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageUser, ModelOutput, get_model
from inspect_ai.scorer import Score, Scorer, Target, grouped, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.util import LimitExceededError

import wordboard

# Scores are comparable within a version. Any change to the prompt, the deals or the scoring needs a new one.
VERSION = 1
PUZZLES = files("wordboard.models") / "puzzles-1.jsonl"


@task
def excelsior_puzzles(tries: int = 3) -> Task:
    """Finish a board in the fewest steps possible, from 1 to 6."""
    game = wordboard.load_game("excelsior")

    def start(row: dict[str, Any]) -> wordboard.Episode[Any, Any]:
        return wordboard.Episode(game, read_puzzle(game, row), max_turns=row["steps"], tries=tries)

    rows = map(json.loads, PUZZLES.read_text("utf-8").splitlines())
    samples = [Sample(str(start(row)), id=row["seed"], metadata=row) for row in rows]
    return Task(
        samples, solver=play(start), scorer=[solved(), solved_at_random(), refused()], version=VERSION
    )


@task
def excelsior(
    games: int = 10, max_turns: int = 40, tries: int = 3, seed: str = "eval", rules: int = 1
) -> Task:
    """Whole games of Excelsior."""
    return _whole_games(wordboard.load_game("excelsior", rules=rules), games, max_turns, tries, seed)


@task
def wordmove(
    games: int = 10, max_turns: int = 40, tries: int = 3, seed: str = "eval", rules: int = 1
) -> Task:
    """Whole games of WordMove."""
    return _whole_games(wordboard.load_game("wordmove", rules=rules), games, max_turns, tries, seed)


def _whole_games(game: wordboard.Game[Any, Any], games: int, max_turns: int, tries: int, seed: str) -> Task:
    def start(row: dict[str, Any]) -> wordboard.Episode[Any, Any]:
        return wordboard.Episode(game, row["seed"], max_turns=max_turns, tries=tries)

    rows = [{"seed": f"{seed}-{number}"} for number in range(games)]
    samples = [
        Sample(str(start(row)), id=row["seed"], metadata=row | {"random": _at_random(start(row))})
        for row in rows
    ]
    scorers = [score(), progress(), progress_at_random(), refused()]
    return Task(samples, solver=play(start), scorer=scorers, version=VERSION)


def read_puzzle(game: wordboard.Excelsior, row: dict[str, Any]) -> wordboard.Puzzle[Any, Any]:
    """The file writes a step as its row and column: "21 32" is from [2, 1], then from [3, 2]."""
    moves, solution = (
        [wordboard.Step((int(cell[0]), int(cell[1]))) for cell in row[key].split()]
        for key in ("moves", "solution")
    )
    return wordboard.Puzzle(wordboard.replay(game, row["seed"], moves), moves, solution)


def _at_random(episode: wordboard.Episode[Any, Any]) -> int:
    """The progress of one game of random legal moves, which is the same in every run."""
    chance = random.Random(str(episode))
    while not episode.over:
        move = chance.choice(episode.game.legal_moves(episode.position))
        episode.play(json.dumps(wordboard.write_move(episode.game, move)))
    return episode.progress


@solver
def play(start: Callable[[dict[str, Any]], wordboard.Episode[Any, Any]]) -> Solver:
    """Each request is a new chat, so a long game needs no long context."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        episode = start(state.metadata)
        state.messages.clear()
        try:
            while not episode.over:
                question = ChatMessageUser(content=f"{episode.instructions}\n\n{episode}")
                state.output = reply = await get_model().generate([question])
                episode.play(reply.completion, cut_off=_was_cut_off(reply))
                state.messages.extend([question, reply.message])
        except LimitExceededError:  # the model spent its tokens, so the game counts as it stands
            episode.resign()
            raise
        finally:
            state.store.set("record", episode.record())
        return state

    return solve


def _was_cut_off(reply: ModelOutput) -> bool:
    if reply.stop_reason != "unknown" or not reply.usage:
        return reply.stop_reason in ("max_tokens", "model_length")
    # Some providers, such as hf, never say why a reply stopped.
    limit = get_model().config.max_tokens or get_model().api.max_tokens()
    return limit is not None and reply.usage.output_tokens >= limit


_MEAN = [mean(), stderr()]
_BY_STEPS = grouped(mean(), "steps", name_template="{group_name}-step")


@scorer(metrics=[_BY_STEPS, stderr()])
def solved() -> Scorer:
    return _scoring(lambda figures: int(figures["outcome"] == "finished"))


@scorer(metrics=[_BY_STEPS])
def solved_at_random() -> Scorer:
    return _scoring(lambda figures: figures["random"])


@scorer(metrics=_MEAN)
def score() -> Scorer:
    return _scoring(lambda figures: figures["counted_score"])


@scorer(metrics=_MEAN)
def progress() -> Scorer:
    return _scoring(lambda figures: figures["progress"])


@scorer(metrics=_MEAN)
def progress_at_random() -> Scorer:
    return _scoring(lambda figures: figures["random"])


@scorer(metrics=[mean()])
def refused() -> Scorer:
    """The share of the replies that held no legal move."""
    return _scoring(lambda figures: figures["refusals"] / max(figures["refusals"] + figures["turns"], 1))


def _scoring(pick: Callable[[dict[str, Any]], float]) -> Scorer:
    async def judge(state: TaskState, target: Target) -> Score:
        record = state.store.get("record")
        meta = record["meta"]
        if meta["outcome"] is None:  # a time limit cannot tell a slow model from an outage
            raise RuntimeError("The game was stopped while it waited for the model, so it has no score.")
        start = record["start"] if "start" in record else meta["given_moves"]  # in a log of release 1.2
        figures = state.metadata | meta | {"turns": len(record["moves"]) - start}
        return Score(value=pick(figures), explanation=meta["outcome"])

    return judge
