"""Tasks for Inspect, which finds them by our entry point: `inspect eval wordboard/excelsior_puzzles`."""

import random
from collections.abc import Callable
from typing import Any

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageUser, ModelName, ModelOutput, get_model
from inspect_ai.scorer import Score, Scorer, Target, grouped, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import ToolInfo, ToolParams
from inspect_ai.util import LimitExceededError

import wordboard
from wordboard.core.advice import MOST_PUZZLE_STEPS
from wordboard.core.arguments import as_within, require
from wordboard.engine.library import with_definition
from wordboard.engine.records import RecordTerms, as_record
from wordboard.games import AnyDefinition
from wordboard.models import move_tool
from wordboard.models.puzzle_sets import Row, puzzle_set, read_puzzle

# Scores are comparable within a version. Any change to the prompt, the deals or the scoring needs a new one.
VERSION = 2
_MOST_SAMPLES = 10_000
_MESSAGES_A_TURN = 2  # a question and its reply
_BUDGETS = ("token", "cost", "turn", "message")  # the limits that a model uses up by itself
_SILENT_PROVIDERS = ("hf", "nnterp", "transformer_lens")  # they run here, and never say why a reply stopped
# These raise an error when they fail. Their `unknown` is Inspect's word for a tool call that they could not read.
_PARSING_PROVIDERS = ("google", "bedrock")
_FAILURES = {
    "content_filter": "The provider filtered the reply.",
    "model_length": "The prompt and the reply do not fit in the model's context window.",
    "unknown": "The provider failed, or did not say why the reply stopped. "
    "If it never says, give -T silent_stops=true.",
}

Episode = wordboard.Episode[Any, Any]


@task
def excelsior_puzzles(
    tries: int = 3,
    seed: str | None = None,
    size: int | None = None,
    steps: int | list[int] | None = None,
    tool: bool = False,
    silent_stops: bool = False,
) -> Task:
    """Finish a board in the fewest steps possible, from 1 to 6."""
    game, options = wordboard.load_game("excelsior"), _episode_options(tries, tool)

    def start(row: Row) -> Episode:
        return wordboard.Episode(game, read_puzzle(game, row), max_turns=row["steps"], **options)

    rows = puzzle_set(
        game,
        None if seed is None else str(seed),  # Inspect reads -T as YAML, so it may be a number or a date
        None if size is None else as_within(size, "size", 1, _MOST_SAMPLES),
        _depths(steps),
    )
    return _task(rows, start, tool, silent_stops, [solved(), solved_at_random(), refused()])


def _depths(steps: object) -> list[int]:
    if steps is None:
        return list(range(1, MOST_PUZZLE_STEPS + 1))
    given = steps if steps and isinstance(steps, list) else [steps]
    # -T steps=1,2 comes as text.
    numbers = (int(str(each)) if str(each).isdecimal() else each for each in given)
    return sorted({as_within(each, "steps", 1, MOST_PUZZLE_STEPS) for each in numbers})


def _whole_games(name: str) -> Callable[..., Task]:
    def make(
        games: int = 10,
        max_turns: int = 40,
        tries: int = 3,
        seed: str = "eval",
        rules: int = 1,
        tool: bool = False,
        silent_stops: bool = False,
    ) -> Task:
        """Whole games, on the same deals for every model."""
        game, options = wordboard.load_game(name, rules=rules), _episode_options(tries, tool)

        def start(row: Row) -> Episode:
            return wordboard.Episode(game, row["seed"], max_turns=max_turns, **options)

        seeds = (f"{seed}-{number}" for number in range(as_within(games, "games", 1, _MOST_SAMPLES)))
        rows = [{"seed": each, "random": _at_random(game, each, max_turns)} for each in seeds]
        return _task(rows, start, tool, silent_stops, [score(), progress(), progress_at_random(), refused()])

    return task(name=name)(make)


excelsior, wordmove = _whole_games("excelsior"), _whole_games("wordmove")


def _episode_options(tries: int, tool: bool) -> dict[str, Any]:
    return {"tries": tries, "tool": move_tool.NAME if require(tool, bool, "tool", "true or false") else None}


def _task(
    rows: list[Row], start: Callable[[Row], Episode], tool: bool, silent_stops: bool, scorers: list[Scorer]
) -> Task:
    # A retry keeps finished samples by their ids, and must keep none of another version.
    samples = [Sample(str(start(row)), id=f"{row['seed']}.v{VERSION}", metadata=row) for row in rows]
    silent = require(silent_stops, bool, "silent_stops", "true or false")
    return Task(samples, solver=play(start, tool, silent), scorer=scorers, version=VERSION)


def _at_random(game: wordboard.Game[Any, Any], seed: str, max_turns: int) -> int:
    """Return the progress of one game of random legal moves, which is the same in every run."""
    episode, chance = wordboard.Episode(game, seed, max_turns=max_turns), random.Random(seed)
    while not episode.over:
        episode.play(chance.choice(game.legal_moves(episode.position)))
    return episode.progress


@solver
def play(start: Callable[[Row], Episode], tool: bool, silent_stops: bool) -> Solver:
    """Have the model play an episode. Each request is a new chat, so a long game needs no long context."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        episode = start(state.metadata)
        tools = [_move_tool(with_definition(episode.game).definition)] if tool else []
        state.messages.clear()
        try:
            while not episode.over:
                # Inspect counts the messages of one chat, and ours are in many.
                if (limit := state.message_limit) and len(state.messages) + _MESSAGES_A_TURN > limit:
                    raise LimitExceededError("message", value=len(state.messages), limit=limit)
                question = ChatMessageUser(content=f"{episode.instructions}\n\n{episode}")
                state.output = reply = await get_model().generate([question], tools)
                malformed = tool and _is_malformed_call(reply)
                cut_off = not malformed and _was_cut_off(reply, silent_stops)
                state.messages.extend([question, reply.message])
                if malformed:
                    episode.refuse(
                        f"Your call of `{move_tool.NAME}` could not be read. Give its arguments as JSON."
                    )
                else:
                    _play_reply(episode, reply, cut_off)
        except LimitExceededError as error:
            if error.type in _BUDGETS:  # so the game counts as it stands
                episode.resign()
            raise
        finally:
            state.store.set("record", episode.record())
        return state

    return solve


def _move_tool(game: AnyDefinition) -> ToolInfo:
    """Describe the move tool. Inspect may send it as a strict tool, so each field is required and may be null."""
    move = move_tool.schema(game)
    fields = {key: {"anyOf": [each, {"type": "null"}]} for key, each in move["properties"].items()}
    move |= {"properties": fields, "required": list(fields), "additionalProperties": False}
    parameters = ToolParams.model_validate({"properties": {"move": move}, "required": ["move"]})
    return ToolInfo(name=move_tool.NAME, description=move_tool.description(game), parameters=parameters)


def _is_malformed_call(reply: ModelOutput) -> bool:
    answered = not (reply.empty or reply.error)
    return answered and reply.stop_reason == "unknown" and ModelName(get_model()).api in _PARSING_PROVIDERS


def _was_cut_off(reply: ModelOutput, silent_stops: bool) -> bool:
    """Whether a reply stopped at its length limit. A provider's failure says nothing of the model, so it raises."""
    if reply.empty or reply.error:
        raise RuntimeError(f"The provider gave no reply, so the game has no score. {reply.error or ''}")
    model = get_model()
    if reply.stop_reason == "unknown" and (silent_stops or ModelName(model).api in _SILENT_PROVIDERS):
        limit = model.config.max_tokens or model.api.max_tokens()
        return bool(limit and reply.usage and reply.usage.output_tokens >= limit)
    if reply.stop_reason in _FAILURES:
        raise RuntimeError(f"The game has no score. {_FAILURES[reply.stop_reason]}")
    return reply.stop_reason == "max_tokens"


def _play_reply(episode: Episode, reply: ModelOutput, cut_off: bool) -> None:
    match reply.message.tool_calls or []:
        case []:
            episode.play(reply.completion, cut_off=cut_off)
        case [call] if call.function == move_tool.NAME:  # arguments that are no JSON come as none
            episode.play(call.arguments, cut_off=cut_off)
        case _:
            episode.refuse(f"Make one call a turn, and only to the tool `{move_tool.NAME}`.")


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
        if meta["outcome"] is None:  # a clock cannot tell a slow model from an outage
            raise RuntimeError("The game was stopped before its end, so it has no score.")
        start = RecordTerms.of(as_record(record)).start
        figures = state.metadata | meta | {"turns": len(record["moves"]) - start}
        return Score(value=pick(figures), explanation=meta["outcome"])

    return judge
