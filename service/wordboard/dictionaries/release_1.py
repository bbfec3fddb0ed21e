"""How release 1 read a word list. A directive asks for it, so that games stored then still open."""

import math
import re
from collections.abc import Iterator

from wordboard.dictionaries.layouts import Layout, ParsedLine, Reader

DIRECTIVE = "@release-1"
NAME = "release 1"
ADVICE = (
    f"If it was played with {NAME} and the list's file is unchanged, "
    f"put the line {DIRECTIVE} at the top of that file."
)

_FIRST_CELL_AND_REST = re.compile(r"([^\s,;]*+)[\s,;]*+(.*+)")


def _entries(lines: list[str], start: int) -> Iterator[ParsedLine]:
    """The start of each line, whatever the file's layout."""
    for number, line in enumerate(lines[start:], start + 1):
        line = line.lstrip("\ufeff").strip()
        match = _FIRST_CELL_AND_REST.match(line)
        assert match
        entry, rest = match.groups()
        if (entry or rest) and not entry.startswith("#"):
            yield number, entry, rest, line


READER = Reader(
    find_layout=lambda name, text, lines, start, subtracts: Layout(_entries(lines, start)),
    turkish_from=math.ulp(0),  # one word with ı or İ was enough
    wary=False,
)
