"""make bench-lists: loading a word list, beside the least that Python could do with the same file."""

import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from ops.bench.report import run_sections
from wordboard import load_dictionary, load_game

ROUNDS = 9


def split_into_a_set(path: Path) -> object:
    return frozenset(path.read_text("utf-8").upper().split())


def load_both_games(path: Path) -> object:
    dictionary = load_dictionary(path)
    return load_game("excelsior", dictionary), load_game("wordmove", dictionary)


def seconds(job: Callable[[Path], object], path: Path) -> float:
    started = time.process_time()
    job(path)
    return time.process_time() - started


def measure(label: str, lines: list[str]) -> float:
    """Prints the best processor times, and gives the one for reading."""
    jobs = (split_into_a_set, load_dictionary, load_both_games)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "own.txt")
        path.write_text("\n".join(lines), "utf-8")
        rounds = [[seconds(job, path) for job in jobs] for _ in range(ROUNDS)]
    bare, read, ready = (min(times[job] for times in rounds) for job in range(len(jobs)))
    print(
        f"  {label}: read in {read:.2f} s ({read / bare:.1f} bare splits); with the games' tables, {ready:.2f} s"
    )
    return read


def enable() -> list[str]:
    return load_game("wordmove").dictionary.text.decode().lower().split()


def size() -> None:
    """ENABLE, and ten times its words and bytes: ten copies, each with the alphabet shifted further."""
    words, letters = enable(), "abcdefghijklmnopqrstuvwxyz"
    shifts = [str.maketrans(letters, letters[by:] + letters[:by]) for by in range(10)]
    many = sorted(word.translate(shift) for shift in shifts for word in words)
    small, large = measure("ENABLE", words), measure("ten times ENABLE", many)
    print(f"  growth: {large / small:.1f} times")


def kinds() -> None:
    """ENABLE in other shapes."""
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
    for label, lines in lists.items():
        measure(label, lines)


if __name__ == "__main__":
    run_sections(size, kinds)
