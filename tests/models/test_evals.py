"""The Inspect tasks, played by its mock model."""

import asyncio
import json
import random
import re
from hashlib import sha256
from typing import get_args

import inspect_ai
import pytest
from inspect_ai.model import GenerateConfig, ModelOutput, ModelUsage, StopReason, get_model

import wordboard
from tests import second_rules
from wordboard.engine import Engine
from wordboard.engine.records import as_record, replay_record
from wordboard.models.evals import VERSION, excelsior_puzzles
from wordboard.models.puzzle_sets import STORED, random_share, read_puzzle

GAME = wordboard.load_game("excelsior")
ROWS = [json.loads(line) for line in STORED.read_text("utf-8").splitlines()]


@pytest.fixture
def evaluate(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))  # where Inspect keeps its traces

    def run(task, player, stop_reason="stop", max_tokens=None, **options):
        async def answer(messages, *_):
            output = await player(messages[-1].text)
            if isinstance(output, str):
                output = ModelOutput.from_content("mock", output, stop_reason)
            # Without a usage, the mock would download a tokenizer in order to count.
            output.usage = ModelUsage(input_tokens=9, output_tokens=1, total_tokens=10)
            return output

        config = GenerateConfig(max_tokens=max_tokens)
        model = get_model("mockllm/model", config=config, custom_outputs=answer, memoize=False)
        (log,) = inspect_ai.eval(f"wordboard/{task}", model, log_dir=str(tmp_path), display="none", **options)
        return log

    return run


def figures(log, name):
    (score,) = (each for each in log.results.scores if each.name == name)
    return {key: metric.value for key, metric in score.metrics.items()}


def perfect(rows):
    """It knows the answer to each question that a solution meets."""
    answers = {}
    for row in rows:
        puzzle = read_puzzle(GAME, row)
        episode = wordboard.Episode(GAME, puzzle, max_turns=row["steps"])
        for move in puzzle.solution:
            question = f"{episode.instructions}\n\n{episode}"
            answers[question] = f"Not from [0, 0].\nANSWER: from {list(move.source)}"
            episode.play(answers[question])

    async def player(question):
        return answers[question]

    return player


async def at_random(question):
    steps = re.findall(r"[A-Z] from \[\d, \d\]", question)
    return f"ANSWER: {random.Random(question).choice(steps)}"


async def silent(question):
    return ""


def test_the_first_set_never_changes():
    assert (
        sha256(json.dumps(ROWS).encode()).hexdigest()
        == "6279078acfb50767018385de2f70ff6017efcef6b7da16fc8cbfde6840701e70"
    )


def test_a_change_to_the_questions_is_a_new_version():
    episodes = [
        wordboard.Episode(GAME, read_puzzle(GAME, ROWS[0])),
        wordboard.Episode(wordboard.load_game("wordmove"), "a"),
    ]
    for episode in episodes:
        episode.play(episode.game.legal_moves(episode.position)[0])
        episode.play("")
    questions = "".join(f"{episode.instructions}{episode}" for episode in episodes)
    assert (VERSION, sha256(questions.encode()).hexdigest()[:16]) == (2, "a5ea25e98f892dfa")


def test_each_puzzle_is_its_own_and_is_finished_in_everyday_words():
    everyday, boards = wordboard.load_game("excelsior", "common"), set()
    assert [row["steps"] for row in ROWS] == [1, 2, 3, 4, 5, 6] * 25
    for row in ROWS:
        puzzle = read_puzzle(GAME, row)
        end = wordboard.replay(GAME, row["seed"], [*puzzle.moves, *puzzle.solution])
        assert (len(puzzle.solution), end.over, everyday.evaluate(end.state.board).over) == (
            row["steps"],
            True,
            True,
        )
        boards.add(puzzle.position.state.board)
    assert len(boards) == len(ROWS)


@pytest.mark.slow
def test_no_puzzle_has_a_shorter_finish():
    assert not any(random_share(GAME, read_puzzle(GAME, row).position, row["steps"] - 1) for row in ROWS)


def test_the_baseline_is_what_random_play_gets():
    def chance(position, steps):
        if position.over or not steps:
            return position.over
        moves = GAME.legal_moves(position)
        return sum(chance(GAME.play(position, move)[0], steps - 1) for move in moves) / len(moves)

    for row in [row for row in ROWS if row["steps"] <= 3][:15]:
        assert row["random"] == pytest.approx(chance(read_puzzle(GAME, row).position, row["steps"]), rel=0.01)


@pytest.mark.slow
def test_a_perfect_a_random_and_a_silent_player_score_differently(evaluate):
    options = {"limit": 24, "task_args": {"steps": [1, 2]}}
    logs = [evaluate("excelsior_puzzles", player, **options) for player in (perfect(ROWS), at_random, silent)]
    best, lucky, worst = (figures(log, "solved")["all"] for log in logs)
    assert 1 == best > 0.25 > lucky > worst == 0
    assert [figures(log, "refused")["mean"] for log in logs] == [0, 0, 1]


def test_each_depth_stands_beside_random_play_and_each_sample_keeps_its_record(evaluate):
    log = evaluate("excelsior_puzzles", perfect(ROWS[:2]), limit=2)
    assert figures(log, "solved") == {"all": 1, "1-step": 1, "2-step": 1, "stderr": 0}
    assert figures(log, "solved_at_random")["2-step"] == ROWS[1]["random"]
    for sample in log.samples:
        assert replay_record(Engine(), "excelsior", as_record(sample.store["record"]))[1].over
        assert sample.metadata["seed"] not in "".join(message.text for message in sample.messages)


def test_a_set_can_be_chosen_from_the_stored_puzzles_or_made_from_a_seed():
    def rows(**options):
        return [sample.metadata for sample in excelsior_puzzles(**options).dataset]

    assert (rows(), rows(size=8), rows(steps=3)) == (ROWS, ROWS[:8], ROWS[2::6])
    new = rows(seed=7, size=3, steps=["2", "1"])
    assert ([row["steps"] for row in new], new[:1]) == ([1, 2, 1], rows(seed="7", size=1))
    for row in new:
        puzzle = read_puzzle(GAME, row)
        assert wordboard.replay(GAME, row["seed"], [*puzzle.moves, *puzzle.solution]).over
        assert row["random"] > 0 == random_share(GAME, puzzle.position, row["steps"] - 1)
    # The stored set came from this seed.
    assert rows(seed="puzzles-1", size=1)[0]["moves"] not in [row["moves"] for row in ROWS]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"size": 26, "steps": 1}, "has 25 such puzzles. For 26, give a seed too"),
        ({"size": 0}, "size must be from 1"),
        ({"steps": [1, 7]}, "steps must be from 1 to 6"),
        ({"steps": []}, "steps must be"),
        ({"tool": "nope"}, "tool must be true or false"),
    ],
)
def test_a_wrong_option_is_named(options, cause):
    with pytest.raises(wordboard.Malformed, match=cause):
        excelsior_puzzles(**options)


@pytest.mark.slow
def test_a_model_can_move_by_a_tool_call(evaluate):
    (step,) = read_puzzle(GAME, ROWS[0]).solution
    right = {"move": {"from": list(step.source), "reason": "<think>"}}
    twice = ModelOutput.for_tool_call("mock", "move", right)
    twice.message.tool_calls *= 2
    calls = iter([twice, *(ModelOutput.for_tool_call("mock", "move", each) for each in ({}, right))])

    async def player(_):
        return next(calls)

    log = evaluate("excelsior_puzzles", player, limit=1, task_args={"tool": True})
    assert (figures(log, "solved")["all"], figures(log, "refused")["mean"]) == (1, pytest.approx(2 / 3))
    (sample,) = log.samples
    assert "Refused: Make one call a turn" in sample.messages[2].text
    assert "ANSWER" not in sample.messages[4].text
    (tool,) = next(event for event in sample.events if event.event == "model").tools
    assert list(tool.parameters.properties["move"].properties) == ["from"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stop_reason", "max_tokens", "refused"), [("max_tokens", None, 1), ("unknown", 1, 1), ("unknown", 2, 0)]
)
def test_a_reply_at_its_length_limit_is_no_answer(evaluate, stop_reason, max_tokens, refused):
    options = {"limit": 1, "task_args": {"silent_stops": True}}
    log = evaluate("excelsior_puzzles", at_random, stop_reason, max_tokens, **options)
    assert figures(log, "refused")["mean"] == refused


@pytest.mark.slow
@pytest.mark.parametrize("stop_reason", get_args(StopReason))
def test_each_stop_reason_is_the_models_doing_or_an_error(evaluate, stop_reason):
    async def knowing(_):
        return f"ANSWER: from {list(read_puzzle(GAME, ROWS[0]).solution[0].source)}"

    (sample,) = evaluate("excelsior_puzzles", knowing, stop_reason, limit=1).samples
    if stop_reason in ("stop", "tool_calls"):
        assert sample.scores["solved"].value == 1
    elif stop_reason == "max_tokens":
        assert sample.scores["solved"].explanation == "illegal_move"
    else:
        cause = {"content_filter": "filtered", "model_length": "context window", "unknown": "provider failed"}
        assert (bool(sample.scores), sample.store["record"]["meta"]["refusals"]) == (False, 0)
        assert cause[stop_reason] in sample.error.message


@pytest.mark.slow
def test_progress_tells_apart_those_who_score_nothing(evaluate):
    moving, still = (evaluate("excelsior", each, task_args={"games": 3}) for each in (at_random, silent))
    assert figures(moving, "score")["mean"] == figures(still, "score")["mean"] == 0
    assert figures(moving, "progress")["mean"] > figures(still, "progress")["mean"] == 0
    assert figures(moving, "progress_at_random") == figures(still, "progress_at_random")


@pytest.mark.slow
def test_wordmove_counts_what_was_submitted(evaluate):
    with second_rules.registered():
        game = wordboard.load_game("wordmove", rules=2)
        (best,) = wordboard.suggest(game, game.new("s-0"), limit=1)
        moves = iter([*best.line, wordboard.Submit()])

        async def player(_):
            return next((json.dumps(wordboard.write_move(game, move)) for move in moves), "")

        log = evaluate("wordmove", player, task_args={"games": 1, "seed": "s", "rules": 2})
    assert figures(log, "score")["mean"] == best.points > 0
    assert log.samples[0].store["record"]["rules"] == 2


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "limit"), [("token", 30), ("turn", 3), ("message", 6)])
def test_a_game_that_spends_its_budget_counts_as_it_stands(evaluate, kind, limit):
    (sample,) = evaluate("excelsior", at_random, limit=1, **{f"{kind}_limit": limit}).samples
    assert (sample.limit.type, len(sample.store["record"]["moves"])) == (kind, 3)
    assert sample.scores["progress"].explanation == "resigned"


async def down(question):
    if "last moves" in question:
        raise ConnectionError("The provider is down.")
    return await at_random(question)


async def hanging(question):
    return await (asyncio.Event().wait() if "last moves" in question else at_random(question))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("player", "options", "cause"),
    [
        (down, {}, "provider is down"),
        *((hanging, {each: 2}, "has no score") for each in ("time_limit", "working_limit")),
    ],
)
def test_an_outage_is_an_error_and_never_a_score(evaluate, player, options, cause):
    log = evaluate("excelsior", player, limit=1, **options)
    (sample,) = log.samples
    assert (log.status, bool(sample.scores), len(sample.store["record"]["moves"])) == ("error", False, 1)
    assert cause in sample.error.message
