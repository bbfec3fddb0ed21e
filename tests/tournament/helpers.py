import json
import re
import shlex
import sys
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from unittest.mock import patch

import psutil
from click.testing import CliRunner

from ops.processes import ROOT, wait_for
from tests.command import wordboard
from wordboard import load_game
from wordboard.cli.settings import engine_with
from wordboard.cli.tournament import tournament
from wordboard.cli.verify import verify
from wordboard.dictionaries.packing import pack_words
from wordboard.tournament.play.entering import temporary_copies
from wordboard.tournament.play.referee import Match, play_match
from wordboard.tournament.play.venues import this_machine
from wordboard.tournament.settings import Bot, Terms
from wordboard.tournament.settings.places import Site
from wordboard.tournament.settings.plan import Setup

PYTHON = shlex.quote(sys.executable)
UNRULY = str(Path(__file__).with_name("unruly_bot.py"))


_engine_with = cache(engine_with)  # a game's tables take longer to build than a short tournament to play


def script(path, *arguments, runner=PYTHON):
    return f"exec:{runner} {shlex.join(map(str, [path, *arguments]))}"


def unruly(behaviour, *folder):
    """Given a folder, it works there. That is also how the tests find its processes."""
    return script(UNRULY, behaviour, *folder)


def wordy(*extras):
    """In pieces, since a long argument would be hidden as a key."""
    return script(Path(__file__).with_name("wordy_bot.py"), *re.findall(".{1,8}", json.dumps(extras)))


PAIR = {"greedy": "builtin:greedy", "random": "builtin:random"}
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


def play(folder, bots, *more, env=None, **settings):
    run = wordboard(*flags(bots, **settings), *more, cwd=folder, env=env)
    assert run.returncode == 0, run.stderr
    return run


def host(out, bots, *more, **settings):
    """As `play`, but in this process, which saves starting one. A refusal is raised."""
    arguments = [*flags(bots, out=out, **settings)[1:], *more]
    with patch("wordboard.cli.tournament.engine_with", _engine_with):
        return CliRunner().invoke(tournament, arguments, catch_exceptions=False, standalone_mode=False).stdout


def audit(out, *more):
    """The lines of `verify`, with paths from the folder on. Its status must agree with them."""
    run = CliRunner().invoke(verify, [str(out), *more], catch_exceptions=False, standalone_mode=False)
    assert run.return_value == int("FAILED" in run.stdout)
    return run.stdout.replace(f"{out}/", "").replace(str(out), ".").splitlines()


def marks(out):
    """Those of a folder that passes the audit."""
    assert audit(out)[0].startswith(".: ok")
    return {bot["name"]: bot["marks"] for bot in read(out / "standings.json")["bots"] if bot["marks"]}


def at_fault(out):
    return [line.split(": ")[0] for line in audit(out)[:-1] if "FAILED" in line]


def edit(path, pointer, value):
    """Set one field of a JSON file, such as /meta/outcome."""
    document = holder = read(path)
    *keys, last = (int(key) if key.isdigit() else key for key in pointer.split("/")[1:])
    for key in keys:
        holder = holder[key]
    holder[last] = value(holder[last]) if callable(value) else value
    path.write_text(json.dumps(document))


def contents(out, pattern="**/*"):
    return {path.relative_to(out): path.read_bytes() for path in out.glob(pattern) if path.is_file()}


def documented(language, heading):
    """The blocks in that language under one heading of the organiser's manual."""
    manual = "".join(
        (ROOT / folder / "tournaments.md").read_text("utf-8") for folder in ("docs", "docs/reference")
    )
    section = manual.split(f"# {heading}\n")[1].split("\n## ")[0]
    return re.findall(rf"^```{language}\n(.*?)^```", section, re.DOTALL | re.MULTILINE)


@contextmanager
def match_of(player, folder=".", game="wordmove", bot=None, **terms):
    words = load_game(game).dictionary
    terms = Terms(game, words.id, words.sha256, 1, **{"max_turns": 4, "time_ms": 20_000} | terms)
    bots, setup = [Bot("bot", player, cwd=str(folder), **bot or {})], Setup(Site(), None, True, False, True)
    with (
        this_machine(1) as venue,
        temporary_copies(bots, [], setup, venue, print) as ((ready,), environment, _),
    ):
        yield Match(terms, ready, 0, "seed", pack_words(words), environment)


def record_of(*arguments, **options):
    """One game, refereed in this process."""
    with match_of(*arguments, **options) as match:
        return play_match(match)


def meta_of(*arguments, **options):
    record = record_of(*arguments, **options)
    return record["meta"] | {"turns": len(record["moves"]), "score": record["score"]}


def write(folder, *names, text="text"):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def read(path):
    return json.loads(path.read_text("utf-8"))


def started_in(folder, word):
    """The processes there that have this as an argument."""
    processes = psutil.process_iter(["cwd", "cmdline"])
    return [
        each for each in processes if each.info["cwd"] == str(folder) and word in (each.info["cmdline"] or ())
    ]


def held_at_the_gate(folder):
    """The process of the unruly bot `gate`, once its game 2 is under way."""
    (child,) = wait_for(lambda: started_in(folder, "300"), "the gate to hold game 2", 90)
    return child.parent()


def assert_no_process_is_left(folder):
    wait_for(
        lambda: not started_in(folder, "300") + started_in(folder, str(folder)),
        "the bots and their children to end",
        10,
    )


PLAIN_BOT = """\
import json, sys
for line in sys.stdin:
    print(json.dumps({"move": json.loads(line)["moves"][0]}), flush=True)
"""


CLASS_SETTINGS = f"""
game = "excelsior"
out = "out"
max_turns = 5
time_ms = 20000
[entries.class]
player = "exec:{PYTHON} bot.py"
"""


def outcomes(out):
    return {path.parent.name: read(path)["meta"]["outcome"] for path in out.glob("games/*/0.json")}
