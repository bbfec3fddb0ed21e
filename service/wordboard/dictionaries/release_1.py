"""How release 1 read a word list. The directive @release-1 asks for it, so that games stored then still open."""

import re
from collections.abc import Iterator, Sequence

from wordboard.core.spelling import turkish_share
from wordboard.dictionaries.layouts import ParsedLine

_FIRST_CELL_AND_REST = re.compile(r"([^\s,;]*+)[\s,;]*+(.*+)")


def entries(lines: list[str], start: int) -> Iterator[ParsedLine]:
    """The start of each line, whatever the file's layout."""
    for number, line in enumerate(lines[start:], start + 1):
        line = line.lstrip("\ufeff").strip()
        match = _FIRST_CELL_AND_REST.match(line)
        assert match
        entry, rest = match.groups()
        if (entry or rest) and not entry.startswith("#"):
            yield number, entry, rest, line


def is_turkish(words: Sequence[str]) -> bool:
    """One word with ı or İ is enough."""
    return turkish_share(words) > 0
