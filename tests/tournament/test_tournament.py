import hashlib
import hmac
import json
import os
import signal
from pathlib import Path

import pytest

from ops.processes import WORDBOARD, running, wait_for
from tests.command import complaint, wordboard
from tests.tournament.helpers import (
    PAIR,
    assert_no_process_is_left,
    audit,
    contents,
    flags,
    held_at_the_gate,
    host,
    play,
    read,
    unruly,
)


def results(out):
    return contents(out, "standings.*") | contents(out, "games/*/*")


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


@pytest.mark.parametrize("seed", ["a-very-secret-seed", None])
@pytest.mark.slow
def test_no_seed_reaches_a_bot(tmp_path, seed):
    env = {"XDG_STATE_HOME": str(tmp_path / "state"), "LEAK": f"--seed {seed}"}
    play(
        tmp_path,
        {"first": unruly("spy", tmp_path), "second": unruly("spy", tmp_path)},
        "--trust-bots",
        "--no-clean-env",
        env=env,
        seed=seed,
        max_turns=2,
    )
    master = read(tmp_path / "out/tournament.json")["master_seed"]
    for number in range(2):
        seen = "".join((tmp_path / f"seen-{name}-{number}").read_text() for name in ("first", "second"))
        assert master not in seen
        assert read(tmp_path / f"out/games/first/{number}.json")["seed"] not in seen
    assert [*tmp_path.glob("state/wordboard/seeds/*"), *tmp_path.glob("state/wordboard/entries/*/*/")] == []


@pytest.mark.parametrize(
    ("stop", "jobs"),
    [(signal.SIGINT, 1), (signal.SIGINT, 2), (signal.SIGTERM, 1), (signal.SIGHUP, 2), (signal.SIGKILL, 2)],
)
@pytest.mark.slow
def test_a_stopped_run_resumes_to_the_same_results(tmp_path, monkeypatch, stop, jobs):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    bots, settings = (
        {"random": "builtin:random", "gate": unruly("gate", tmp_path)},
        {"games": 4, "seed": None, "jobs": jobs},
    )
    (tmp_path / "gate").touch()
    with running([*WORDBOARD, *flags(bots, **settings)], tmp_path / "log", cwd=tmp_path) as referee:
        scratch = Path(held_at_the_gate(tmp_path).environ()["TMPDIR"])
        assert scratch.is_dir()
        for record in ("0.json", "2.sealed"):  # two jobs may finish them in either order
            wait_for((tmp_path / "out/games/random" / record).exists, record)
        # A terminal that closes signals the jobs too.
        (os.killpg if stop == signal.SIGHUP else os.kill)(referee.pid, stop)
        assert referee.wait(30) == (-9 if stop == signal.SIGKILL else 128 + stop)
        assert_no_process_is_left(tmp_path)
        wait_for(lambda: not scratch.exists(), "the scratch folder to go")
    assert "Traceback" not in (tmp_path / "log").read_text()
    assert read(tmp_path / "out/live/provisional.json")["state"] == (
        "running" if stop == signal.SIGKILL else "stopped"
    )
    assert not (tmp_path / "out/standings.json").exists()
    kept = (tmp_path / "out/games/random/0.json").stat()
    (tmp_path / "gate").unlink()
    play(tmp_path, bots, **settings)
    assert audit(tmp_path / "out")[0].startswith(".: ok")
    play(tmp_path, bots, games=4, out="unbroken", seed=read(tmp_path / "out/tournament.json")["master_seed"])
    assert results(tmp_path / "out") == results(tmp_path / "unbroken")
    assert (tmp_path / "out/games/random/0.json").stat().st_mtime_ns == kept.st_mtime_ns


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
        trust_bots = true
        [bots.spy]\nplayer = {json.dumps(unruly("spy", tmp_path / "home"))}\ncwd = "home"\nenv = {{ TOKEN = "hush" }}"""
    (tmp_path / "t.toml").write_text(toml, "utf-8-sig")
    assert wordboard("tournament", "--config", tmp_path / "t.toml", "--games", 1).returncode == 0
    assert '"TOKEN": "hush"' in (tmp_path / "home/seen-spy-0").read_text()
    manifest = (tmp_path / "out/tournament.json").read_text()
    assert (json.loads(manifest)["master_seed"], "hush" in manifest) == ("from a file", False)
    (tmp_path / "t.toml").write_text(toml + "\nmvoes = false")
    assert "/bots/spy/mvoes is not a known field" in complaint("tournament", "--config", tmp_path / "t.toml")


def test_a_full_disk_names_the_file_and_the_run_resumes(tmp_path):
    draft = tmp_path / "games/random/.1.json.part"
    host(tmp_path, PAIR)
    (tmp_path / "games/random/1.json").unlink()
    draft.symlink_to("/dev/full")
    assert complaint(*flags(PAIR, out=tmp_path)).endswith("games/random/1.json: No space left on device.")
    host(tmp_path, PAIR)
    assert audit(tmp_path)[0].startswith(".: ok")


def test_a_record_that_a_killed_run_was_writing_is_not_published(tmp_path):
    host(tmp_path, PAIR, "--keep-open")
    sealed = tmp_path / "games/random/1.sealed"
    draft = sealed.rename(sealed.with_name(".1.sealed.part"))
    host(tmp_path, PAIR, "--close")
    assert not draft.exists()


@pytest.mark.slow
def test_the_live_page_is_written_during_a_long_game_before_it_would_call_itself_stale(tmp_path):
    page = tmp_path / "live/index.html"
    wait = f"cd {page.parent}; rm {page.name}; until test -f {page.name}; do sleep 0.05; done"
    host(tmp_path, {"slow": f"exec:sh -c '{wait}'"}, "--trust-bots", games=1, time_ms=120_000)
    assert read(tmp_path / "games/slow/0.json")["meta"]["outcome"] == "crash"  # and not a timeout
