"""An organiser can follow the manual."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from ops.processes import ROOT
from tests.tournament.helpers import documented, outcomes, play, read, write
from tests.tournament.test_runtimes import JAVA, RUST, C


def test_a_competition_step_by_step(tmp_path):
    section = "A competition, step by step"
    (settings,) = documented("toml", section)
    (tmp_path / "contest.toml").write_text("time_ms = 20000\n" + settings.replace("games = 10", "games = 2"))
    (tmp_path / "class/ada").mkdir(parents=True)
    shutil.copy(ROOT / "ops/starters/bot.py", tmp_path / "class/ada")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    variables = os.environ | {"PATH": path, "XDG_STATE_HOME": str(tmp_path / "state")}
    steps = "".join(documented("sh", section))
    printed = subprocess.check_output(["sh", "-ec", steps], cwd=tmp_path, env=variables, text=True)
    assert "contest: ok: wordmove, 1 bot, 2 games each" in printed
    assert "base was withdrawn while the deals were secret." in printed
    assert "ada was re-run (2 games) while the deals were secret." in printed
    assert read(tmp_path / "contest/standings.json")["bots"][0]["outcomes"]["turn_limit"] == 2


def test_a_contest_in_several_languages(tmp_path):
    (settings,) = documented("toml", "Several languages")
    rows = re.findall(
        r"^\| (\w+) \| ?`?(.*?)`? \| `(exec .*)` \|$", (ROOT / "docs/tournaments.md").read_text(), re.M
    )
    starters = {name: (ROOT / "ops/starters" / name).read_text() for name in ("bot.py", "bot.mjs")}
    sources = starters | {"Bot.java": JAVA, "bot.c": C, "bot.rs": RUST}
    for (language, build, run), source in zip(rows, sources, strict=True):
        scripts = {"run.sh": f"{run}\r\n"} | ({"build.sh": f"{build}\r\n"} if build else {})
        for name, text in (scripts | {source: sources[source]}).items():
            write(tmp_path / "class" / language, name, text=text)
    (tmp_path / "contest.toml").write_text(settings)
    play(tmp_path, {}, "--close", config="contest.toml", game="excelsior", games=1, max_turns=1)
    assert outcomes(tmp_path / "out") == {language: "turn_limit" for language, *_ in rows}
