import csv
import hashlib
import hmac
import json
import shutil
import signal
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from ops.processes import WORDBOARD, free_port, running, wait_for
from tests.boards import GOLDEN
from tests.command import complaint, wordboard
from tests.tournament.helpers import assert_no_process_is_left, flags, play, read, unruly
from wordboard.tournament.results.statistics import interval, t_quantile

PAIR = {"greedy": "builtin:greedy", "random": "builtin:random"}


def contents(out):
    return {
        path.relative_to(out): path.read_bytes() for path in [out / "standings.json", *out.glob("games/*/*")]
    }


def test_results_can_be_checked_by_anyone(api, tmp_path):
    run = play(tmp_path, PAIR, games=4, max_turns=20)
    manifest, standings = read(tmp_path / "out/tournament.json"), read(tmp_path / "out/standings.json")
    assert hashlib.sha256(f"{manifest['salt']}:s".encode()).hexdigest() in run.stdout.splitlines()[0]
    assert (manifest["format"], manifest["master_seed"]) == (1, "s")
    for bot, name in zip(standings["bots"], PAIR, strict=True):
        records = [read(tmp_path / f"out/games/{name}/{n}.json") for n in range(4)]
        assert [record["seed"] for record in records] == [
            hmac.new(b"s", b"wordmove:%d" % n, "sha256").hexdigest()[:32] for n in range(4)
        ]
        assert bot["mean"] == sum(api.call("wordmove", "replay", **record)["score"] for record in records) / 4
    assert wordboard("verify", *tmp_path.glob("out/games/*/*")).returncode == 0
    assert standings["differences"][0]["real"]
    assert "greedy over random" in run.stdout


@pytest.mark.parametrize(("freedom", "t"), [(1, 12.706), (2, 4.303), (5, 2.571), (30, 2.042), (1000, 1.962)])
def test_t_quantiles(freedom, t):
    assert t_quantile(freedom) == pytest.approx(t, abs=0.001)


def test_intervals():
    assert interval([1, 2, 3]) == pytest.approx((-0.484, 4.484), abs=0.001)
    assert (interval([5]), interval([5, 5])) == (None, (5, 5))


@pytest.mark.parametrize(("games", "ci95"), [(1, None), (3, [0, 0])])
def test_one_game_or_equal_scores(tmp_path, games, ci95):
    run = play(tmp_path, {"a": "builtin:random", "b": "builtin:random"}, game="excelsior", games=games)
    (gap,) = read(tmp_path / "out/standings.json")["differences"]
    assert (gap["ci95"], gap["real"]) == (ci95, False)
    assert "nan" not in (run.stdout + (tmp_path / "out/standings.csv").read_text()).lower().replace(
        "tournament", ""
    )


@pytest.mark.parametrize("seed", ["a-very-secret-seed", None])
def test_no_seed_reaches_a_bot(tmp_path, seed):
    env = {"XDG_STATE_HOME": str(tmp_path / "state"), "LEAK": f"--seed {seed}"}
    play(tmp_path, {"first": unruly("spy"), "second": unruly("spy")}, env, seed=seed, max_turns=2)
    master = read(tmp_path / "out/tournament.json")["master_seed"]
    for number in range(2):
        seen = "".join((tmp_path / f"seen-{name}-{number}").read_text() for name in ("first", "second"))
        assert master not in seen
        assert read(tmp_path / f"out/games/first/{number}.json")["seed"] not in seen
    assert not [path for path in tmp_path.glob("state/**/*") if path.is_file()]


def test_names_stay_text(tmp_path):
    names = ["../up", "@SUM(A1)", "<img src>", ".", "żółw"]
    play(tmp_path, dict.fromkeys(names, "builtin:random") | {"noise": unruly("garbage")}, games=1)
    folders = {path.name for path in (tmp_path / "out/games").iterdir()}
    assert folders == {"%2E.%2Fup", "%40SUM%28A1%29", "%3Cimg%20src%3E", "%2E", "żółw", "noise"}
    with (tmp_path / "out/standings.csv").open(encoding="utf-8") as file:
        assert "'@SUM(A1)" in [row["name"] for row in csv.DictReader(file)]
    assert "<img" not in (tmp_path / "out/report.html").read_text("utf-8")


@pytest.mark.parametrize(("stop", "jobs"), [(signal.SIGINT, 1), (signal.SIGINT, 2), (signal.SIGKILL, 2)])
def test_a_stopped_run_resumes_to_the_same_results(tmp_path, monkeypatch, stop, jobs):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    bots, settings = (
        {"random": "builtin:random", "gate": unruly("gate")},
        {"games": 4, "seed": None, "jobs": jobs},
    )
    (tmp_path / "gate").touch()
    with running([*WORDBOARD, *flags(bots, **settings)], tmp_path / "log", cwd=tmp_path) as referee:
        wait_for((tmp_path / "pids").read_text, "the gate to hold game 2")
        for record in ("0.json", "2.sealed"):  # two jobs may finish them in either order
            wait_for((tmp_path / "out/games/random" / record).exists, record)
        referee.send_signal(stop)
        assert referee.wait(30) == {signal.SIGINT: 130, signal.SIGKILL: -9}[stop]
        assert_no_process_is_left(tmp_path)
    assert "Traceback" not in (tmp_path / "log").read_text()
    kept = (tmp_path / "out/games/random/0.json").stat()
    (tmp_path / "gate").unlink()
    play(tmp_path, bots, **settings)
    play(tmp_path, bots, games=4, out="unbroken", seed=read(tmp_path / "out/tournament.json")["master_seed"])
    assert contents(tmp_path / "out") == contents(tmp_path / "unbroken")
    assert (tmp_path / "out/games/random/0.json").stat().st_mtime_ns == kept.st_mtime_ns


@pytest.fixture
def stored(tmp_path):
    """A folder written by the first release, in format 1."""
    return shutil.copytree(GOLDEN / "tournament-1", tmp_path / "out")


def test_a_stored_folder_opens_and_a_deleted_bot_plays_again(tmp_path, stored):
    before = contents(stored)
    shutil.rmtree(stored / "games/random")
    (stored / "standings.json").unlink()
    play(tmp_path, PAIR)
    after = {path: data.replace(b',"retries":0', b"") for path, data in contents(stored).items()}
    assert after == before


@pytest.mark.parametrize(
    ("bots", "settings", "cause"),
    [
        (PAIR, {"max_turns": 6}, "max_turns was 5, and is now 6"),
        (PAIR, {"seed": "t"}, "master seed differs"),
        (PAIR | {"random": "builtin:search"}, {}, "bot 'random' has another setting for player"),
        ({"greedy": "builtin:greedy"}, {}, "bot 'random' is missing"),
    ],
)
def test_other_settings_are_refused_by_name(tmp_path, stored, bots, settings, cause):
    assert cause in complaint(*flags(bots, **settings), cwd=tmp_path)
    assert read(stored / "tournament.json") == read(GOLDEN / "tournament-1/tournament.json")


def test_damage_and_later_formats_are_refused(tmp_path, stored):
    (stored / "games/greedy/1.json").write_text("{")
    assert "1.json is damaged" in complaint(*flags(PAIR), cwd=tmp_path)
    (stored / "tournament.json").write_text('{"format": 2}')
    assert "format '2'" in complaint(*flags(PAIR), cwd=tmp_path)


@pytest.mark.parametrize(
    ("bots", "cause"),
    [
        ({"a": "builtin:gredy"}, "no built-in player"),
        ({"a": "exec:pythn bot.py"}, "not on the PATH"),
        ({"a": "exec:sh bto.sh"}, "no file"),
        ({"a": "python bot.py"}, "must start with"),
        ({"a": "http://127.0.0.1:port/"}, "Port"),
        ({"a": "builtin:random", "A": "builtin:random"}, "Two bots"),
        ({"\x1b[2J": "builtin:random"}, "printable"),
    ],
)
def test_a_mistake_is_refused_before_the_first_game(tmp_path, bots, cause):
    assert cause in complaint(*flags(bots), cwd=tmp_path)
    assert not (tmp_path / "out").exists()


def test_a_toml_file_holds_the_whole_tournament(tmp_path):
    (tmp_path / "home/out").mkdir(parents=True)
    (tmp_path / "seed.txt").write_text("from a file\r\n", "utf-8-sig")
    toml = f"""game = "excelsior"\ngames = 9\nmax-turns = 2\ntime_ms = 20000\nout = "out"\nseed_file = "seed.txt"
        [bots.spy]\nplayer = {json.dumps(unruly("spy"))}\ncwd = "home"\nenv = {{ TOKEN = "hush" }}"""
    (tmp_path / "t.toml").write_text(toml, "utf-8-sig")
    assert wordboard("tournament", "--config", tmp_path / "t.toml", "--games", 1).returncode == 0
    assert '"TOKEN": "hush"' in (tmp_path / "home/seen-spy-0").read_text()
    manifest = (tmp_path / "out/tournament.json").read_text()
    assert (json.loads(manifest)["master_seed"], "hush" in manifest) == ("from a file", False)
    (tmp_path / "t.toml").write_text(toml + "\nmvoes = false")
    assert "/bots/spy/mvoes is not a known field" in complaint("tournament", "--config", tmp_path / "t.toml")


def test_a_dask_cluster_gives_the_same_results_though_a_worker_dies(tmp_path):
    dask, port = Path(sys.executable).with_name("dask"), str(free_port())
    address, local = (
        f"tcp://127.0.0.1:{port}",
        ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"],
    )
    bots = {"greedy": "builtin:greedy", "gate": unruly("gate")}
    (tmp_path / "gate").touch()
    with ExitStack() as stack:

        def start(*command):
            return stack.enter_context(running(command, tmp_path / "log", cwd=tmp_path))

        start(dask, "scheduler", "--port", port, *local)
        doomed = start(dask, "worker", address, "--nthreads", "1", "--no-nanny", *local)
        wait_for(lambda: "Registered to" in (tmp_path / "log").read_text(), "the first worker")
        referee = start(*WORDBOARD, *flags(bots, games=4, scheduler=address))
        wait_for((tmp_path / "pids").read_text, "a game to be under way")
        start(dask, "worker", address, "--nthreads", "1", "--no-nanny", *local)
        (tmp_path / "gate").unlink()
        doomed.kill()
        assert referee.wait(90) == 0, (tmp_path / "log").read_text()
        assert_no_process_is_left(tmp_path)
    play(tmp_path, bots, games=4, out="local")
    assert contents(tmp_path / "out") == contents(tmp_path / "local")
