"""The command starts where people work: without POSIX, in a pipeline, and under an impatient hand."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from ops.processes import ROOT, WORDBOARD
from tests.boards import GOLDEN
from tests.command import complaint
from wordboard import load_game
from wordboard.cli.commands import COMMANDS

RECORD = GOLDEN / "tournament-1/games/greedy/0.json"


def as_on_windows(*arguments, **options):
    command = [sys.executable, Path(__file__).with_name("without_posix.py"), *arguments]
    variables = os.environ | {"PYTHONIOENCODING": "cp1252"}
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=variables, **options)


def output(*arguments, **options):
    run = as_on_windows(*arguments, **options)
    assert (run.returncode, run.stderr) == (0, "")
    return run.stdout


@pytest.mark.parametrize(("name", "summary"), COMMANDS.items())
def test_every_command_has_help_that_starts_with_its_summary(name, summary):
    assert summary in " ".join(output(name, "--help").split())


def test_the_list_of_commands_imports_none_of_them():
    run = subprocess.run([sys.executable, "-v", "-m", "wordboard", "--help"], capture_output=True, text=True)
    assert all(summary in run.stdout for summary in COMMANDS.values())
    assert "import 'wordboard.cli.commands'" in run.stderr
    assert not [name for name in COMMANDS if f"import 'wordboard.cli.{name}'" in run.stderr]


def test_a_mistyped_command_gets_a_suggestion():
    assert "Did you mean 'verify'?" in complaint("verfy")


def test_solve_and_verify_need_no_posix(tmp_path):
    output("solve", "--seed", "demo", "--effort", "low", "--out", tmp_path / "żółw.json")
    assert "żółw.json: ok" in output("verify", tmp_path / "żółw.json")


def test_an_audit_needs_no_posix():
    assert ": ok: wordmove, 2 bots" in output("verify", GOLDEN / "tournament-1")


def test_dictionary_needs_no_posix_and_keeps_letters_outside_the_code_page(tmp_path):
    (tmp_path / "polish.txt").write_text("żółw\nłąka\n", "utf-8")
    assert "Ł" in output("dictionary", "check", tmp_path / "polish.txt")


def test_bot_needs_no_posix():
    state = {"board": ["RXS##", "OXEI#", "SL.LC", "#EREC", "##EOI"]}
    message = {"protocol": 1, "game": "excelsior", "game_id": "a", "turns_left": 9, "time_ms": 1000}
    message["dictionary_sha256"] = load_game("excelsior").dictionary.sha256
    assert "move" in json.loads(output("bot", input=json.dumps(message | {"position": {"state": state}})))


@pytest.mark.parametrize("arguments", [["serve"], ["tournament"], ["check-bot", "exec:true"]])
def test_the_rest_point_to_wsl(arguments):
    run = as_on_windows(*arguments)
    assert run.returncode == 2
    assert run.stderr == f"wordboard: {arguments[0]} needs Linux or macOS. On Windows, run it in WSL.\n"


@pytest.mark.parametrize("arguments", [["verify", RECORD], ["--help"]])
def test_a_reader_that_leaves_is_no_failed_check(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run([*WORDBOARD, *arguments], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (run.returncode, run.stderr) == (128 + signal.SIGPIPE, b"")


@pytest.mark.parametrize("module", ["click", "wordboard.cli.verify"])
def test_ctrl_c_during_an_import_is_quiet(module):
    program = f"""if True:
        import signal, sys
        sys.addaudithook(lambda event, args: event == "exec" and {module.replace(".", "/")!r} in str(args[0])
            and signal.raise_signal(signal.SIGINT))
        from wordboard.cli import main
        main()"""
    run = subprocess.run([sys.executable, "-c", program, "verify", RECORD], capture_output=True)
    assert (run.returncode, run.stdout, run.stderr) == (130, b"", b"")


def test_make_names_the_python_that_it_needs(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 9, 0)")
    command = ["make", "run", f"PYTHON={sys.executable}", f"VENV={tmp_path / 'venv'}"]
    variables = os.environ | {"PYTHONPATH": str(tmp_path)}
    run = subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)
    assert "needs Python 3.11 or later, and " in run.stderr
    assert " is 3.9. " in run.stderr
    assert (run.returncode, (tmp_path / "venv").exists()) == (2, False)
