"""make bench-lists: loading a word list, side by side with release 1, which comes from git's history."""

import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ops.bench.moves import releases
from ops.bench.report import run_sections
from wordboard import load_game

ROUNDS = 9

# Each release has one of these. It loads every folder that it is sent as a command does: once, in a new process.
_LOADER = """
import contextlib, io, os, pathlib, sys, time
from wordboard.cli import settings
assert settings.__file__.startswith(os.environ["PYTHONPATH"])
for line in sys.stdin:
    if os.fork():
        if os.wait()[1]:
            break
        continue
    started = time.process_time()
    with contextlib.redirect_stderr(io.StringIO()):
        engine = settings.engine_with(pathlib.Path(line.rstrip()))
    read = time.process_time() - started
    engine.game("excelsior", "own"), engine.game("wordmove", "own")
    print(read, time.process_time() - started, engine.dictionary("own").sha256, flush=True)
    os._exit(0)
"""


@contextmanager
def loaders() -> Iterator[tuple[Path, list["subprocess.Popen[str]"]]]:
    """A folder for lists, and the loaders of release 1 and of today."""
    with tempfile.TemporaryDirectory() as top, releases() as both, ExitStack() as stack:
        command, pipe = [sys.executable, "-P", "-c", _LOADER], subprocess.PIPE
        processes = [subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=env) for env in both]
        yield Path(top), list(map(stack.enter_context, processes))


def load_once(loader: "subprocess.Popen[str]", folder: Path) -> tuple[float, float, str]:
    """The seconds to read its list, those with both games' tables as well, and the checksum."""
    assert loader.stdin
    assert loader.stdout
    print(folder, file=loader.stdin, flush=True)
    read, ready, checksum = loader.stdout.readline().split()
    return float(read), float(ready), checksum


def compare(lists: dict[str, list[str]]) -> list[list[float]]:
    """Each list's best processor times: read then and now, ready then and now. A round loads all in both."""
    times: dict[str, list[tuple[float, ...]]] = {label: [] for label in lists}
    with loaders() as (top, both):
        folders = {label: Path(tempfile.mkdtemp(dir=top)) for label in lists}
        for label, lines in lists.items():
            (folders[label] / "own.txt").write_text("\n".join(lines), "utf-8")
        for label in list(lists) * ROUNDS:
            then, now = (load_once(loader, folders[label]) for loader in both)
            if then[2] != now[2]:
                raise RuntimeError(f"The releases read other words from: {label}")
            times[label].append((then[0], now[0], then[1], now[1]))
    best = [list(map(min, zip(*each, strict=True))) for each in times.values()]
    for label, (read_then, read, ready_then, ready) in zip(lists, best, strict=True):
        print(
            f"  {label}: read in {read:.3f} s against {read_then:.3f} s ({read / read_then:.2f}); "
            f"with the games' tables, {ready:.3f} s against {ready_then:.3f} s ({ready / ready_then:.2f})"
        )
    return best


def enable() -> list[str]:
    return load_game("wordmove").dictionary.text.decode().lower().split()


def size() -> None:
    """ENABLE, and ten times its words and bytes: ten copies, each with the alphabet shifted further."""
    words, letters = enable(), "abcdefghijklmnopqrstuvwxyz"
    shifts = [str.maketrans(letters, letters[by:] + letters[:by]) for by in range(10)]
    many = sorted(word.translate(shift) for shift in shifts for word in words)
    small, large = compare({"ENABLE": words, "ten times ENABLE": many})
    read_then, read, ready_then, ready = (big / little for big, little in zip(large, small, strict=True))
    print(
        f"  growth: {read:.1f} against {read_then:.1f} times; with the tables, {ready:.1f} against {ready_then:.1f}"
    )


def kinds() -> None:
    """ENABLE in other shapes that both releases read alike."""
    words = enable()
    shuffled = random.Random(0).sample(words, len(words))
    cyrillic = str.maketrans("abcdefghijklmnopqrstuvwxyz", "абвгдежзийклмнопрстуфхцчшщ")
    lists = {
        "shuffled, with counts": [f"{word} {count}" for count, word in enumerate(shuffled)],
        "with a line to skip": [*words, "can't"],
        "with definitions": [f"{word.upper()} a word, of sorts [n -S]" for word in words],
        "Cyrillic, with 2% strays": [word.translate(cyrillic) for word in words] + words[::50],
        "Turkish": [word.replace("y", "ı") for word in words],
        "less 1,000 words": ["@subtract-from enable1", *shuffled[:1000]],
    }
    compare(lists)


if __name__ == "__main__":
    run_sections(size, kinds)
