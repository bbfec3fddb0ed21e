"""The manual's Dask commands, as they are written but for the port."""

import os
import shlex
import shutil
import signal
import sys
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

from ops.processes import WORDBOARD, free_port, running, wait_for
from tests.command import complaint, wordboard
from tests.tournament.helpers import (
    PAIR,
    PLAIN_BOT,
    PYTHON,
    assert_no_process_is_left,
    contents,
    documented,
    flags,
    held_at_the_gate,
    host,
    read,
    unruly,
    write,
)


@pytest.fixture
def cluster(tmp_path):
    """Starts the manual's `dask scheduler` or `dask worker`."""
    (block,), port = documented("sh", "On a cluster"), str(free_port())
    commands = {line.split()[1]: shlex.split(line.replace("8786", port)) for line in block.splitlines()}
    with ExitStack() as stack:

        def start(part, **options):
            command = [Path(sys.executable).with_name("dask"), *commands[part][1:]]
            process = stack.enter_context(running(command, tmp_path / part, cwd=tmp_path, **options))
            sign, times = ("Scheduler at", 1) if part == "scheduler" else ("Registered to", 2)
            wait_for(lambda: (tmp_path / part).read_text().count(sign) >= times, f"the {part}", 90)
            return psutil.Process(process.pid)

        start.address = commands["tournament"][-1]
        yield start


def test_it_listens_only_on_loopback_and_gives_the_same_results_though_a_worker_dies(
    tmp_path, cluster, monkeypatch
):
    started = [cluster("scheduler"), cluster("worker")]
    family = [each for process in started for each in (process, *process.children(recursive=True))]
    sockets = [socket for process in family for socket in process.net_connections()]
    assert {socket.laddr.ip for socket in sockets if socket.status == psutil.CONN_LISTEN} == {"127.0.0.1"}

    bots = {"greedy": "builtin:greedy", "gate": unruly("gate", tmp_path)}
    (tmp_path / "gate").touch()
    command = [*WORDBOARD, *flags(bots, games=3, scheduler=cluster.address)]
    with running(command, tmp_path / "log", cwd=tmp_path) as referee:
        bot = held_at_the_gate(tmp_path)
        (tmp_path / "gate").unlink()
        worker = bot.parent().parent()  # past its guard
        assert worker in family
        worker.kill()
        assert referee.wait(90) == 0, (tmp_path / "log").read_text()
        assert_no_process_is_left(tmp_path)
    monkeypatch.chdir(tmp_path)
    host("local", bots, games=3)
    for pattern in ("standings.*", "games/*/*"):
        assert contents(tmp_path / "out", pattern) == contents(tmp_path / "local", pattern)


def test_a_worker_that_joins_late_plays_the_copy_that_it_is_sent(tmp_path, cluster):
    cluster("scheduler")
    noting = PLAIN_BOT.replace("[0]}", "[0], 'note': open('weights').read()}")
    write(tmp_path, "class/ada/bot.py", text=noting)
    write(tmp_path, "class/ada/weights", text="first")
    settings = {"entries": f"class=exec:{PYTHON} bot.py", "game": "excelsior", "scheduler": cluster.address}
    first = cluster("worker")
    command = [*WORDBOARD, *flags({}, games=40, **settings), "--close"]
    state = {"XDG_STATE_HOME": str(tmp_path / "state")}
    with running(command, tmp_path / "log", cwd=tmp_path, env=os.environ | state) as referee:
        wait_for(lambda: list(tmp_path.glob("out/games/ada/*")), "a game", 90)
        os.killpg(first.pid, signal.SIGKILL)
        for unshared in ("class", "state/wordboard/entries"):  # as on another machine
            shutil.rmtree(tmp_path / unshared)
        (tmp_path / "worker").unlink()
        cluster("worker")
        assert referee.wait(90) == 0, (tmp_path / "log").read_text()
    notes = [read(path)["meta"].get("notes") for path in tmp_path.glob("out/games/ada/*")]
    assert notes == [["first"] * 5] * 40


@pytest.mark.parametrize(
    ("package", "status", "said"),
    [
        ("wordboard", 2, "here, but the scheduler answers 0.9 (code "),
        ("dask", 0, "here, but 0.9 on the scheduler"),
    ],
)
def test_another_version_gets_one_line(tmp_path, cluster, package, status, said):
    (tmp_path / f"old/{package}-0.9.dist-info").mkdir(parents=True)
    (tmp_path / f"old/{package}-0.9.dist-info/METADATA").write_text(f"Name: {package}\nVersion: 0.9\n")
    path = os.pathsep.join([str(tmp_path / "old"), *sys.path])
    cluster("scheduler", env=os.environ | {"PYTHONPATH": path})
    if not status:
        cluster("worker")
    run = wordboard(*flags(PAIR, games=1, scheduler=cluster.address), cwd=tmp_path)
    (line,) = run.stderr.splitlines()
    assert (run.returncode, said in line) == (status, True)


def test_a_worker_without_wordboard_is_named(tmp_path, cluster):
    (tmp_path / "bare").mkdir()
    (tmp_path / "bare/wordboard.py").write_text("raise ImportError('No module named wordboard')")
    cluster("scheduler")
    cluster("worker", env=os.environ | {"PYTHONPATH": str(tmp_path / "bare")})
    said = complaint(*flags(PAIR, games=1, scheduler=cluster.address), cwd=tmp_path)
    assert "but the worker tcp://127.0.0.1" in said
    assert "No module named" in said
