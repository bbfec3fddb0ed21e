"""A confined bot hurts only itself."""

import os

import pytest

from tests.tournament.helpers import PLAIN_BOT, host, meta_of, play, read, script, write
from wordboard.tournament.settings import Limits

pytestmark = pytest.mark.slow

SMALL = Limits(memory_mb=100, scratch_mb=10, processes=20)
MEMORY = "It used over 100 MB of memory, the limit `memory_mb`."
SCRATCH = "It wrote over 10 MB of files, the limit `scratch_mb`."
PROCESSES = "It ran over 20 processes and threads, the limit `processes`."
HOGS = {
    "memory": ("kept = b'x' * 120_000_000", MEMORY),
    "memory in children": ("os.fork(); os.fork(); os.setsid(); kept = b'x' * 40_000_000", MEMORY),
    "one file": ("open('log', 'wb').write(bytes(20_000_000))", SCRATCH),
    "many files": ("[open(str(n), 'wb').write(bytes(1_000_000)) for n in range(12)]", SCRATCH),
    "empty files": ("[open(str(n), 'wb').close() for n in range(3000)]", SCRATCH),
    "a file with no name": ("kept = tempfile.TemporaryFile(); kept.write(bytes(12_000_000))", SCRATCH),
    "processes": ("[os.fork() for _ in range(5)]", PROCESSES),
    "threads": ("[threading.Timer(60, print).start() for _ in range(30)]", PROCESSES),
}
START = "import os, tempfile, threading, time\nos.chdir(os.environ['TMPDIR'])\n"


@pytest.mark.parametrize(("hog", "reason"), HOGS.values(), ids=HOGS)
def test_a_bot_that_passes_a_limit_is_stopped_and_told_which(tmp_path, hog, reason):
    write(tmp_path, "bot.py", text=f"{START}{hog}\ntime.sleep(60)")
    meta = meta_of(script("bot.py"), tmp_path, bot={"limits": SMALL})
    assert (meta["outcome"], meta["reason"].splitlines()[0]) == ("crash", reason)


def test_memory_that_is_only_reserved_or_is_shared_counts_once(tmp_path):
    reserved = "import mmap; room = mmap.mmap(-1, 2**31); kept = b'x' * 50_000_000\n"
    shared = "[os.fork() or time.sleep(60) for _ in range(4)]; time.sleep(0.3)\n"
    write(tmp_path, "bot.py", text=START + reserved + shared + PLAIN_BOT)
    assert meta_of(script("bot.py"), tmp_path, bot={"limits": SMALL})["outcome"] == "turn_limit"


def test_a_limit_is_a_setting(tmp_path):
    write(tmp_path, "ada/bot.py", text=f"{START}{HOGS['memory'][0]}\ntime.sleep(60)")
    write(tmp_path, "t.toml", text="memory_mb = 100")
    assert MEMORY in host(
        tmp_path / "out", {"ada": script(tmp_path / "ada/bot.py")}, config=tmp_path / "t.toml", games=1
    )


def test_each_job_has_cores_that_its_bots_cannot_leave(tmp_path):
    cores = os.sched_getaffinity(0)
    note = f"os.sched_setaffinity(0, {cores}); time.sleep(0.5); NOTE = str(sorted(os.sched_getaffinity(0)))\n"
    write(tmp_path, "ada/bot.py", text=START + note + PLAIN_BOT.replace("[0]}", "[0], 'note': NOTE}"))
    run = play(
        tmp_path, {"ada": script("ada/bot.py")}, game="excelsior", games=2 * len(cores), jobs=len(cores) + 1
    )
    seen = {read(path)["meta"]["notes"][0] for path in tmp_path.glob("out/games/ada/*")}
    assert seen <= {str([core]) for core in cores}
    assert len(seen) > 1 or len(cores) == 1
    assert "each bot needs a core of its own" in run.stderr
