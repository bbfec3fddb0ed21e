"""Bots in the usual languages, installed in the usual ways, run when they are confined."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from ops.processes import ROOT
from tests.tournament.helpers import PYTHON, play, read

pytestmark = pytest.mark.slow

STARTER = (ROOT / "ops/starters/bot.py").read_text()
ANSWER = r"{\"move\": {\"from\": [2, 1]}}"
C = f"""#include <stdio.h>
int main(void) {{ for (int c; (c = getchar()) != EOF;) if (c == 10) puts("{ANSWER}"), fflush(stdout); }}"""
RUST = f"""fn main() {{ for _ in std::io::stdin().lines() {{ println!("{{}}", "{ANSWER}"); }} }}"""
JAVA = f"""public class Bot {{ public static void main(String[] arguments) throws Exception {{
    java.nio.file.Files.createTempFile("needs", "random");
    var lines = new java.util.Scanner(System.in);
    for (; lines.hasNextLine(); lines.nextLine()) System.out.println("{ANSWER}");
}} }}"""


@pytest.fixture
def ada(tmp_path):
    (tmp_path / "contest/class/ada").mkdir(parents=True)
    return tmp_path / "contest/class/ada"


def assert_it_plays(ada, command, *flags, **env):
    contest = ada.parents[1]
    play(
        contest,
        {},
        "--close",
        *flags,
        entries=f"class=exec:{command}",
        env=env,
        game="excelsior",
        games=1,
        max_turns=1,
    )
    meta = read(contest / "out/games/ada/0.json")["meta"]
    assert (meta["outcome"], meta["stderr"], "files" in meta["enforced"]) == ("turn_limit", "", True), meta


def program(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)


def first_on_path(folder):
    return f"{folder}{os.pathsep}{os.environ['PATH']}"


def site_packages(prefix):
    folder = Path(sysconfig.get_path("purelib", "venv", {"base": prefix}))
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def test_python_with_numpy_the_library_and_a_second_file(ada):
    (ada / "helper.py").write_text("import numpy, mimetypes, ssl, wordboard\nmimetypes.init()")
    (ada / "bot.py").write_text(
        "import helper, wordboard\nwordboard.run_bot(lambda *_: wordboard.Step((2, 1)))"
    )
    assert_it_plays(ada, f"{PYTHON} bot.py")


def test_an_entrys_own_virtual_environment(ada):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", ada / ".venv"], check=True)
    (site_packages(ada / ".venv") / "own.py").touch()
    (ada / "bot.py").write_text("import own\n" + STARTER)
    assert_it_plays(ada, ".venv/bin/python bot.py")


def test_a_python_behind_a_shim_with_an_editable_package(ada, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "version"], check=True)
    program(tmp_path / "shims/python3", '#!/bin/sh\nexec "$HOME/version/bin/python3" "$@"')
    program(tmp_path / "source/edited.py", "")
    (site_packages(tmp_path / "version") / "edited.pth").write_text(str(tmp_path / "source"))
    program(ada / "bot", "#!/usr/bin/env python3\nimport edited\n" + STARTER)
    assert_it_plays(ada, "./bot", PATH=first_on_path(tmp_path / "shims"), HOME=str(tmp_path))


def test_packages_installed_for_the_user(ada, tmp_path):
    (site_packages(tmp_path / ".local") / "mine.py").touch()
    (ada / "bot.py").write_text("import mine\n" + STARTER)
    assert_it_plays(ada, f"{Path(sys.executable).resolve()} bot.py", HOME=str(tmp_path))


def test_node_installed_outside_the_system(ada, tmp_path):
    (tmp_path / "node/bin").mkdir(parents=True)
    shutil.copy(shutil.which("node"), tmp_path / "node/bin")
    (ada / "bot.mjs").write_text("process.memoryUsage();\n" + (ROOT / "ops/starters/bot.mjs").read_text())
    assert_it_plays(ada, "node bot.mjs", PATH=first_on_path(tmp_path / "node/bin"))


@pytest.mark.parametrize("command", ["java Bot.java", "sh run.sh"])
def test_java(ada, command):
    (ada / "Bot.java").write_text(JAVA)
    (ada / "run.sh").write_text("exec java Bot.java")
    assert_it_plays(ada, command, "--startup-ms=60000")


@pytest.mark.parametrize("command", ["./bot", "sh -c 'cc bot.c -o $TMPDIR/bot && exec $TMPDIR/bot'"])
def test_a_compiled_program(ada, command):
    (ada / "bot.c").write_text(C)
    subprocess.run(["cc", "bot.c", "-o", "bot"], cwd=ada, check=True)
    assert_it_plays(ada, command)
