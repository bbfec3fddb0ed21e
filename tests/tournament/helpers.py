import json
import shlex
import sys
from pathlib import Path

from ops.processes import ROOT, is_gone, wait_for
from tests.command import wordboard

PYTHON = shlex.quote(sys.executable)


def script(path, *arguments, runner=PYTHON):
    return f"exec:{runner} {shlex.join(map(str, [path, *arguments]))}"


def unruly(behaviour):
    return script(Path(__file__).with_name("unruly_bot.py"), behaviour)


STARTERS = {
    "python": script(ROOT / "ops/starters/bot.py"),
    "node": script(ROOT / "ops/starters/bot.mjs", runner="node"),
}


def flags(bots, **settings):
    settings = {
        "game": "wordmove",
        "games": 2,
        "max_turns": 5,
        "time_ms": 20_000,
        "seed": "s",
        "out": "out",
    } | settings
    named = [f"--{key.replace('_', '-')}={value}" for key, value in settings.items() if value is not None]
    return ["tournament", *named, *(f"--bot={name}={player}" for name, player in bots.items())]


def play(folder, bots, env=None, **settings):
    run = wordboard(*flags(bots, **settings), cwd=folder, env=env)
    assert run.returncode == 0, run.stderr
    return run


def read(path):
    return json.loads(path.read_text("utf-8"))


def assert_no_process_is_left(folder):
    pids = list(map(int, (folder / "pids").read_text().split()))
    assert pids
    wait_for(lambda: all(map(is_gone, pids)), "the bots and their children to end", 10)
