"""The commands of docs/models.md, against a chat API on loopback."""

import re
from itertools import count

import pytest
from inspect_ai.log import read_eval_log

from ops.processes import ROOT
from tests.bots.stand_in import fails, says, stand_in
from tests.test_docs import blocks
from tests.test_docs import shell as run

_, COMMANDS, _ = blocks(ROOT / "docs/models.md", "sh")
TURNS = count()


def answer(request):
    model, question = request.body["model"], request.body["messages"][-1]["content"]
    steps = re.findall(r"[A-Z] from \[\d, \d\]", question)
    if model == "first":
        return says(f"ANSWER: {steps[0]}")
    if model == "lucky":
        return says(f"ANSWER: {steps[next(TURNS) % len(steps)]}")
    return {"down": fails(200, "Nobody is upstream."), "failing": says("", "error")}.get(model, says(""))


@pytest.fixture
def shell(tmp_path):
    (tmp_path / "ops").symlink_to(ROOT / "ops")
    with stand_in(answer) as (url, _):
        env = {"MINE_BASE_URL": url, "MINE_API_KEY": "none", "XDG_DATA_HOME": str(tmp_path)}
        yield lambda commands, **more: run(commands, tmp_path, **env, **more)


@pytest.mark.slow
def test_two_models_are_compared_and_those_that_are_down_are_left_out(shell):
    commands = COMMANDS.replace("--log-dir", "--limit 6 --max-retries 0 --display none --log-dir")
    others = ",".join(f"openai-api/mine/{each}" for each in ("silent", "down", "failing"))
    printed = shell(commands, A="openai-api/mine/first", B=others)
    assert "|  | openai-api/mine/first | openai-api/mine/silent | random |" in printed
    assert "| solved, 1-step | 0.000 | 0.000 | 0.200 |" in printed
    assert "| refused | 0.000 | 1.000 |  |" in printed
    assert "| tokens a sample | 385 | 330 |  |" in printed
    assert "| openai-api/mine/first minus openai-api/mine/silent | +0.000 (-0.447 to +0.447) |" in printed


@pytest.mark.slow
def test_each_run_has_a_column_and_only_runs_on_the_same_samples_meet(shell):
    runs = [
        "'first', limit=1",
        "'first', limit=1, max_transient_retries=2",
        "'first', limit=1, token_limit=999",
        "'lucky', limit=1, epochs=Epochs(5, 'pass_at_5'), max_connections=1",
        "'first', limit=(6, 7)",
    ]
    program = [
        "from inspect_ai import Epochs, eval",
        "def play(model, **more): eval('wordboard/excelsior_puzzles', 'openai-api/mine/' + model, **more)",
        *(f"play({each}, display='none')" for each in runs),
        # Inspect notes only the second in which a run began, and quick runs share one.
        "from inspect_ai.log import list_eval_logs, read_eval_log, write_eval_log",
        "logs = [read_eval_log(file) for file in list_eval_logs('logs', descending=False)]",
        "for log in logs: log.eval.created = logs[0].eval.created; write_eval_log(log)",
    ]
    printed = shell('python3 -c "$PROGRAM"; python3 ops/starters/compare.py', PROGRAM="\n".join(program))
    _, same, other = printed.replace("openai-api/mine/", "").split("wordboard/excelsior_puzzles")
    labels = [
        "first, epochs=1, run 1",
        "first, epochs=1, run 2",
        "first, epochs=1, token_limit=999",
        "lucky, epochs=5",
    ]
    assert set(same.split("\n")[2].strip("| ").split(" | ")) == {*labels, "random"}
    assert "| solved | 0.000 | 0.000 | 0.000 | 0.200 | 0.200 |" in same
    assert "| solved, pass_at_5 |  |  |  | 1.000 |  |" in same
    assert (same.count(" minus "), other.count(" minus ")) == (6, 0)
    assert "|  | first | random |" in other


@pytest.mark.slow
def test_a_tool_call_that_bedrock_cannot_read_is_a_refused_reply(tmp_path):
    malformed = {
        "output": {"message": {"role": "assistant", "content": []}},
        "stopReason": "malformed_tool_use",
        "usage": {"inputTokens": 9, "outputTokens": 1, "totalTokens": 10},
        "metrics": {"latencyMs": 1},
    }
    keys = dict.fromkeys(["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_DEFAULT_REGION"], "none")
    with stand_in((200, {"Content-Type": "application/json"}, malformed)) as (url, _):
        run(
            "inspect eval wordboard/excelsior_puzzles -T tool=true --limit 1 --display none --max-retries 0 "
            f"--model bedrock/any --model-base-url {url}",
            tmp_path,
            XDG_DATA_HOME=str(tmp_path),
            AWS_EC2_METADATA_DISABLED="true",
            **keys,
        )
    (log,) = map(read_eval_log, (tmp_path / "logs").glob("*.eval"))
    meta = log.samples[0].store["record"]["meta"]
    assert (log.status, meta["outcome"], meta["refusals"]) == ("success", "illegal_move", 3)
