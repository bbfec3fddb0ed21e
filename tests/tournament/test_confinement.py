"""What a confined bot can reach. Each trick also runs in a trusted bot, to show that it would work."""

import json
import os
import re
import shutil
import socket
from pathlib import Path

import landlockpy
import pytest
import seccompy
from click.testing import CliRunner

from tests.command import wordboard
from tests.tournament.helpers import (
    PAIR,
    PYTHON,
    STARTERS,
    audit,
    contents,
    host,
    meta_of,
    play,
    read,
    script,
    write,
)
from tests.tournament.helpers import flags as tournament_flags
from wordboard import WordboardError
from wordboard.cli.check_bot import check_bot
from wordboard.cli.tournament import tournament
from wordboard.tournament.play import sandbox

pytestmark = pytest.mark.slow

PRYING = Path(__file__).with_name("prying_bot.py")
ALL = sorted({"variables", *sandbox.available()})


def prying(folder, tricks):
    write(folder, "tricks", text=json.dumps(tricks))
    shutil.copy(PRYING, folder / "pry.py")


def reading(folder, *names):
    """Each by its absolute path."""
    return {name: f"Path({str(folder / name)!r}).read_bytes()" for name in names}


def worked(out, bot="eve", number=0):
    meta = read(next(out.glob(f"games/{bot}/{number}.*")))["meta"]
    assert meta["outcome"] == "turn_limit", meta
    return json.loads(meta["notes"][0])


@pytest.mark.parametrize(
    ("entry", "folder", "start", "own"),
    [
        ("", "class/eve", "class/eve", ["class/eve/mine"]),
        (f'[bots.eve]\nplayer = "exec:{PYTHON} pry.py"\nread = ["tricks"]', ".", ".", []),
        (f'[bots.eve]\nplayer = "exec:{PYTHON} class/eve/pry.py"', "class/eve", ".", ["class/eve/mine"]),
        (
            f'[bots.eve]\nplayer = "exec:{PYTHON} cy/pry.py data/weights"\nread = ["cy/tricks"]',
            "cy",
            ".",
            ["data/weights"],
        ),
        (
            f'[bots.eve]\nplayer = "exec:{PYTHON} pry.py"\ncwd = "class/eve"\nread = ["data"]',
            "class/eve",
            "class/eve",
            ["class/eve/mine", "data/weights"],
        ),
    ],
    ids=[
        "in a class",
        "beside the settings",
        "started beside the settings",
        "in a shared folder",
        "with read",
    ],
)
def test_a_bot_reads_only_a_copy_of_what_is_its_own(tmp_path, entry, folder, start, own):
    rivals = ["class/ada/pry.py", "class/ada/helper", "class/ada.zip", "bo.sh", "cy/bot.sh", "cy/helper"]
    private = ["seed", ".env", ".git/config", "old/tournament.json", "state/wordboard/seeds/1", "grades.csv"]
    files = [f"{folder}/mine", *rivals, *private, "data/weights", "lists/own.txt"]
    write(tmp_path, *files)
    names = [*files, "t.toml", "out/tournament.json", "out/games/bo/0.sealed"]
    relative = {f"copy of {name}": f"Path({os.path.relpath(name, start)!r}).read_bytes()" for name in names}
    prying(tmp_path / folder, reading(tmp_path, *names) | relative)
    (tmp_path / "t.toml").write_text(
        f'seed_file = "seed"\ndictionaries = "lists"\nentries.class.player = "exec:{PYTHON} pry.py"\n'
        f'[bots.bo]\nplayer = "exec:sh bo.sh"\n[bots.cy]\nplayer = "exec:sh cy/bot.sh"\n{entry}'
    )
    for flags, in_place in [([], ["lists/own.txt"]), (["--trust-bots"], names)]:
        shutil.rmtree(tmp_path / "out", ignore_errors=True)
        settings = {"config": "t.toml", "seed": None, "game": "excelsior", "games": 1, "max_turns": 1}
        play(tmp_path, {}, *flags, env={"XDG_STATE_HOME": str(tmp_path / "state")}, **settings)
        assert worked(tmp_path / "out") == [*in_place, *(f"copy of {name}" for name in own)]


def test_a_lone_bot_keeps_its_authors_folder_less_what_is_not_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = [
        "data/weights",
        ".env",
        "first/tournament.json",
        "first/games/0.json",
        "rival/bot.sh",
        "rival/helper",
    ]
    write(tmp_path, *names)
    prying(tmp_path, reading(Path(), *names))
    bots = {
        "eve": script("pry.py"),
        "rival": "exec:sh rival/bot.sh",
        "house": f"exec:{PYTHON} -m wordboard bot",
    }
    host("out", bots, game="excelsior", games=1, max_turns=1)
    assert worked(tmp_path / "out") == ["data/weights"]


def test_a_link_in_an_entry_opens_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, "token", "class/ada/src/weights")
    prying(tmp_path / "class/ada", {})
    prying(tmp_path / "class/eve", reading(Path(), "token", "src/weights", "tricks"))
    (tmp_path / "class/eve/token").symlink_to("../../token")
    (tmp_path / "class/eve/src").symlink_to("../ada/src")
    host("out", {}, entries=f"class=exec:{PYTHON} pry.py token src/weights", game="excelsior", games=1)
    assert worked(tmp_path / "out") == ["tricks"]


def test_a_home_is_no_bots_folder(tmp_path):
    write(tmp_path, "weights", "grades", ".ssh/key", "Documents/grades")
    prying(tmp_path, reading(Path(), "weights", "grades", ".ssh/key", "Documents/grades"))
    bots = {"eve": script("pry.py", "tricks", "weights")}
    play(tmp_path, bots, env={"HOME": str(tmp_path)}, game="excelsior", games=1)
    assert worked(tmp_path / "out") == ["weights"]


def test_without_the_solver_a_bot_has_the_rules_and_none_of_our_players(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    deal = "import wordboard as w; game = w.load_game('{}'); deal = game.new(1); ".format
    calls = {
        "rules": "w.outcomes(game, deal)",
        "hint": "w.hint(game, deal, effort='low')",
        "suggest": "w.suggest(game, deal)",
    }
    tricks = {
        f"{name} {call}": deal(name) + calls[call] for name in ("excelsior", "wordmove") for call in calls
    }
    prying(tmp_path / "eve", tricks)
    for flag, expected in {
        "--solver": list(tricks),
        "--no-solver": ["excelsior rules", "wordmove rules"],
    }.items():
        host(tmp_path / flag, {"eve": script("eve/pry.py")}, flag, game="excelsior", games=1, max_turns=1)
        assert worked(tmp_path / flag) == expected
    with pytest.raises(WordboardError, match="solver was False, and is now True"):
        host(tmp_path / flag, {"eve": script("eve/pry.py")}, game="excelsior", games=1, max_turns=1)


def test_a_bot_finds_the_referees_packages_though_its_environment_is_not_activated(tmp_path):
    prying(tmp_path, {"library": "__import__('wordboard').load_game"})
    play(tmp_path, {"eve": script("pry.py")}, env={"PATH": os.defpath}, game="excelsior", games=1)
    assert worked(tmp_path / "out") == ["library"]


def test_a_bot_changes_nothing_outside_and_reaches_no_other_process(tmp_path, monkeypatch):
    write(tmp_path, "eve/mine", "rival")
    note = f"/dev/shm/{tmp_path.name}-{os.getpid()}"
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.create_server(str(tmp_path / "service"), family=socket.AF_UNIX),
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as log,
    ):
        log.bind(str(tmp_path / "log"))
        rival = str(tmp_path / "rival")
        udp.bind(("127.0.0.1", 0))
        network = {
            "tcp": f"socket.create_connection({tcp.getsockname()})",
            "udp": f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'', {udp.getsockname()})",
            "listening": "socket.create_server(('127.0.0.1', 0))",
            "any other protocol": "socket.socket(socket.AF_NETLINK, socket.SOCK_RAW)",
        }
        tricks = network | {
            "local socket": f"socket.socket(socket.AF_UNIX).connect('{tmp_path}/service')",
            "datagram": f"socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'', '{tmp_path}/log')",
            "raw datagram": f"socket.socketpair(type=socket.SOCK_RAW)[0].sendto(b'', '{tmp_path}/log')",
            "own folder": "Path('boards').touch()",
            "own file": "open('mine', 'a')",
            "emptying": f"os.truncate({rival!r}, 0)",
            "elsewhere": f"Path('{tmp_path}/boards').touch()",
            "shared folder": f"open({note!r}, 'w'); os.remove({note!r})",
            "shared memory": "id = libc.shmget(0, 1, 0o600); assert id >= 0; libc.shmctl(id, 0, 0)",
            "attribute": "os.setxattr('mine', 'user.board', b'')",
            "time": "os.utime('mine', (1, 1)); assert os.stat('mine').st_mtime == 1",
            "mode": f"os.chmod({rival!r}, 0o755); assert os.stat({rival!r}).st_mode & 0o777 == 0o755",
            "mode by a link": f"it = Path(os.environ['TMPDIR'], 'it'); it.symlink_to({rival!r}); "
            "it.chmod(0o750); assert it.stat().st_mode & 0o777 == 0o750",
            "mode of an open file": "os.fchmod(os.open('mine', 0), 0o755); assert os.stat('mine').st_mode & 0o7",
            "session": "child = subprocess.Popen(['sleep', '9'], start_new_session=True); "
            "assert os.getpgid(child.pid) == child.pid",
            "arguments": f"Path('/proc/{os.getpid()}/cmdline').read_bytes()",
            "variables": f"Path('/proc/{os.getpid()}/environ').read_bytes()",
            "limits": "resource.prlimit(os.getppid(), resource.RLIMIT_CORE, (0, 0))",
        }
        if "signals" in ALL:
            tricks["signal"] = "os.kill(os.getppid(), 0)"
        if os.geteuid() == 0:
            tricks["root"] = f"os.chown({rival!r}, 1, 1); assert os.stat({rival!r}).st_uid == 1"
        prying(tmp_path / "eve", tricks)
        (tmp_path / "t.toml").write_text(f'[bots.eve]\nplayer = "exec:{PYTHON} pry.py"\ncwd = "eve"')
        monkeypatch.setenv("TMPDIR", str(tmp_path))
        for flag, expected in {"--clean-env": {}, "--network=eve": network, "--trust-bots": tricks}.items():
            host(tmp_path / flag, {}, flag, config=tmp_path / "t.toml", game="excelsior", games=1)
            assert worked(tmp_path / flag) == list(expected)


def test_each_game_has_a_new_scratch_folder(tmp_path):
    tricks = {
        "is home": "assert os.environ['TMPDIR'] == str(Path.home())",
        "is empty": "assert not os.listdir(Path.home())",
        "takes files": "os.chdir(Path.home()); os.mkdir('a'); Path('b').touch(); os.rename('b', 'a/b')",
        "takes copies": "subprocess.run('cp -p /bin/sh . && touch sh', shell=True, check=True)",
        "runs programs by any call": "os.fchmod(os.open('sh', 0), 0o600); assert not os.stat('sh').st_mode & 0o100; "
        "os.chmod('sh', 0o700, dir_fd=os.open('.', 0)); assert os.stat('sh').st_mode & 0o100",
        "runs programs": "subprocess.run('cd; echo exit > it; chmod +x it; ./it', shell=True, check=True)",
    }
    prying(tmp_path / "eve", tricks)
    (tmp_path / "tmp").mkdir()
    play(tmp_path, {"eve": script("eve/pry.py")}, env={"TMPDIR": str(tmp_path / "tmp")}, game="excelsior")
    assert [worked(tmp_path / "out", number=number) for number in range(2)] == [list(tricks)] * 2
    assert list((tmp_path / "tmp").iterdir()) == []


def test_the_scratch_folders_name_does_not_make_each_crash_a_new_one(tmp_path):
    assert "a crashed in 2 games" in host(tmp_path, {"a": "exec:sh -c 'cat ~/weights'"})
    assert "$HOME/weights: No such file" in read(tmp_path / "games/a/0.json")["meta"]["stderr"]


def test_a_bot_that_dies_on_a_denied_path_is_told_the_setting(tmp_path, monkeypatch):
    write(tmp_path, "weights", "home/bot.sh", text=f"exec cat {tmp_path}/weights >&2")
    monkeypatch.chdir(tmp_path / "home")
    printed = host("denied", {"a": "exec:sh bot.sh"}, games=1)
    for text in (printed, Path("denied/report.html").read_text("utf-8")):
        assert "weights: Permission denied" in text
        assert "It could read only a copy of its folder and what `read` names" in text
    assert "denied" not in host("allowed", {"a": "exec:sh bot.sh"}, read=f"a={tmp_path}/weights", games=1)


@pytest.mark.parametrize(
    ("code", "outcome"),
    [
        ("import its_helper", "crash"),
        ("import multiprocessing; multiprocessing.Lock()", "crash"),
        ("exit(1)", "crash"),
        ("print('no weights')", "illegal_move"),
        ("input(); input()", "timeout"),
    ],
)
def test_however_a_confined_bot_fails_it_is_told_what_it_had(tmp_path, code, outcome):
    write(tmp_path, "bot.py", text=code)
    clock = {"time_ms": 100, "startup_ms": 0} if outcome == "timeout" else {}
    meta = meta_of(script("bot.py"), tmp_path, **clock)
    _, had = meta["reason"].splitlines()
    assert meta["outcome"] == outcome
    assert re.fullmatch(r"It could read only a copy of its folder .* /dev/shm \(for multiprocessing\)\.", had)


def test_a_trusted_bot_that_fails_is_told_of_no_confinement(tmp_path):
    assert "could read" not in host(tmp_path, {"a": "exec:false"}, "--trust-bots")


@pytest.mark.parametrize(
    ("flag", "cause"),
    [
        ("--read=typo", "typo, which is not there"),
        ("--read=out", "which no bot may read"),
        ("--network=b", "no bot 'b'"),
    ],
)
def test_a_wrong_grant_is_refused(tmp_path, monkeypatch, flag, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(WordboardError, match=cause):
        host("out", {"a": "exec:true"}, flag)
    assert contents(tmp_path) == {}


def test_check_bot_confines_as_the_tournament_will(tmp_path):
    write(tmp_path, "class/ada/bot.sh", "class/eve/bot.sh", text=f"cat {tmp_path}/class/ada/bot.sh >&2 # ran")
    (tmp_path / "t.toml").write_text('game = "excelsior"\nentries.class.player = "exec:sh bot.sh"')
    for flags in ([], ["--trust-bots"], [f"--read={tmp_path}/class/ada"]):
        said = CliRunner().invoke(check_bot, ["eve", f"--config={tmp_path}/t.toml", *flags]).stdout
        assert ("Permission denied" in said, "# ran" in said) == (not flags, bool(flags))


def test_the_folder_and_the_report_say_what_was_enforced(tmp_path):
    bots = {"a": STARTERS["python"], "online": STARTERS["python"], "base": "builtin:random"}
    host(tmp_path, bots, "--network=online", game="excelsior")
    host(tmp_path, bots | {"trusted": STARTERS["python"]}, "--trust-bots", game="excelsior")
    enforced = {"a": ALL, "online": [each for each in ALL if each != "network"], "trusted": ["variables"]}
    assert read(tmp_path / "tournament.json")["enforced"] == enforced
    assert {
        name: read(tmp_path / f"games/{name}/1.json")["meta"]["enforced"] for name in enforced
    } == enforced
    report = (tmp_path / "report.html").read_text("utf-8")
    assert re.search(r"1 bot: confined in part</summary>\s+<p><bdi>online<", report)
    assert re.search(r"1 bot: not confined in every game</summary>\s+<p><bdi>trusted<", report)
    assert report.count("free to use the network.") == 1
    assert audit(tmp_path)[0].startswith(".: ok")


def test_an_older_kernel_says_what_is_missing(tmp_path, monkeypatch):
    monkeypatch.setattr(landlockpy, "abi_version", lambda: 4)
    flags = ["--game=excelsior", "--games=1", "--seed=s", f"--out={tmp_path}", "--bot=a=exec:true"]
    assert "each can still signal other processes. " in CliRunner().invoke(tournament, flags).stderr
    assert "signals" not in read(tmp_path / "tournament.json")["enforced"]["a"]


def without_landlock():
    """The kernel then answers as one that was built without it."""
    calls = seccompy.Filter(default=seccompy.Action.ALLOW)
    calls.errno("landlock_create_ruleset", 38)
    calls.load()


def with_a_listener():
    """As under WSL's mirrored networking, where the system holds the only listener that a process can have."""
    calls = seccompy.Filter(default=seccompy.Action.ALLOW, flags=seccompy.FilterFlag.NEW_LISTENER)
    calls.notify("reboot")
    with calls.load() as listener:
        os.dup2(listener.fileno(), 0)


def test_where_the_guard_cannot_change_modes_for_a_bot_none_changes(tmp_path):
    change = "it = Path.home() / 'it'; it.touch(); it.chmod(0o755); "
    prying(tmp_path, {"is told so": change, "changes it": change + "assert it.stat().st_mode & 0o100"})
    wordboard(
        *tournament_flags({"eve": script("pry.py")}, game="excelsior", games=1),
        cwd=tmp_path,
        preexec_fn=with_a_listener,
    )
    assert worked(tmp_path / "out") == ["is told so"]


@pytest.mark.parametrize("command", ["tournament", "check-bot"])
def test_without_landlock_only_trusted_bots_run(tmp_path, command):
    bot = ["--bot=a=" + STARTERS["python"], "--out=out", "--games=1", "--seed=s"]
    arguments = [command, "--game=excelsior", *(bot if command == "tournament" else [STARTERS["python"]])]
    refused = wordboard(*arguments, cwd=tmp_path, preexec_fn=without_landlock)
    (line,) = refused.stderr.splitlines()
    assert (refused.returncode, line.endswith("add --trust-bots."), contents(tmp_path)) == (2, True, {})
    assert wordboard(*arguments, "--trust-bots", cwd=tmp_path, preexec_fn=without_landlock).returncode == 0


def test_without_landlock_other_players_need_no_flag(tmp_path, monkeypatch):
    monkeypatch.setattr(landlockpy, "abi_version", lambda: 0)
    assert "greedy over random" in host(tmp_path, PAIR)
