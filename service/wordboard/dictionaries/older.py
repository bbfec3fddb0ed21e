"""How releases 1.0 and 1.2 found a list's entries. It is frozen, faults and all: stored games depend on it."""

import math
import re
from collections.abc import Iterator
from typing import Any

import orjson

from wordboard.core.errors import Malformed
from wordboard.dictionaries.directives import READ_AS, RELEASE_1, Directives

# The first line that asks for each one's reading, the latest first.
DIRECTIVES = {"1.2": f"{READ_AS} 1.2", "1.0": RELEASE_1}
UPGRADE_STEP = (
    f" If games were stored with this list by an earlier release, make '{DIRECTIVES['1.2']}' its file's first line, "
    f"or '{DIRECTIVES['1.0']}' for release 1.0."
)
# The `turkish_share` from which each took a list for Turkish. For 1.0, one word with ı or İ was enough.
TURKISH_FROM = {"1.2": 0.15, "1.0": math.ulp(0)}

_NUMBER = r"[-+]?\d[\d.,:%)]*+(?:[eE][-+]?\d+)?"
_QUOTED = r'"[^"]*"(?![^\s,;])'
_TOKEN = r"[^\s,;]*+"  # spreadsheets save commas and semicolons between columns
# Words parted by spaces, up to a comment, a number, or a Hunspell field such as 'po:noun'.
_PHRASE = rf"[^\s,;/]*(?:[^\S\t]++(?!#|{_NUMBER}(?![^\s,;])|[a-z][a-z]:\w)[^\s,;/]+)*+"

_WORDS = re.compile(rf"{_QUOTED}|{_TOKEN}")
_PHRASES = re.compile(rf"{_QUOTED}|{_PHRASE}{_TOKEN}")
_STEMS = re.compile(_PHRASE)

# Numbers and empty cells, quoted or not, before the word.
_LEADING_COLUMNS = re.compile(r'(?:(?:"?[-+]?\d[\d.:%)]*+(?:[eE][-+]?\d+)?"?|"")?[\s,;]++)++(?=.)')
_NUMBER_FIRST = re.compile(r'[-+",;\s]*\d')
_COUNT = re.compile(r"\d+(\s+#.*)?")
# A quoted cell that holds a line end. After a bare tab, a quote is more often just a quote.
_CELL_OVER_LINES = re.compile(r'(?:[,;]|"\t)"(?![,;\t\r\n])(?:[^"\n]|"")*+\n(?:[^"]|"")*+"(?![^,;\t\r\n])')
_JSON = re.compile(r'[\s\ufeff]*(?:\[\s*["\[\]{]|\{\s*["}])')
_SAMPLED_LINES = 500
_MOST_WRAPPER_KEYS = 20  # a JSON object with more is keyed by word, and 'words' may be one of them
_ABOUT_THE_LIST = {
    *("meta", "metadata", "info", "name", "title", "description", "version", "language", "lang", "locale"),
    *("author", "authors", "source", "sources", "license", "licence", "count", "total", "tags", "$schema"),
}


def had_directives(directives: Directives) -> bool:
    """Whether the release that a list names had all of its directives. Release 1.0 had only @subtract-from."""
    return directives.release != "1.0" or directives == Directives(directives.base, release="1.0")


def entries(release: str, name: str, text: str, start: int, subtracts: bool) -> Iterator[str]:
    """Return the entries that a release read from the file `name`, from line `start` on. Some may not be words."""
    lines = text.splitlines()
    if release == "1.0":
        return (re.split(r"[\s,;]", line.lstrip("\ufeff").strip())[0] for line in lines[start:])
    if _JSON.match("".join(lines[start : start + 20])):
        return _json_entries("".join(text.splitlines(True)[start:]))
    if '"' in text:  # the further lines of a cell become comments
        lines = _CELL_OVER_LINES.sub(lambda cell: cell[0].replace("\n", "\n#"), text).splitlines()
    sample = _sample(lines[start:])

    counted = bool(sample and _COUNT.fullmatch(sample[0]))
    if _is_hunspell(name, sample, counted):
        return _line_entries(
            [line for line in lines[start + counted :] if not line.startswith(("\t", "/"))], _STEMS
        )

    numbered = _numbers_come_first(sample, subtracts)
    if numbered and _has_heading(sample):
        start += 1
    return _line_entries(lines[start:], _PHRASES if subtracts else _WORDS, numbered)


def _sample(lines: list[str]) -> list[str]:
    """Return the first entry's line, and others from all over the file."""
    filled = list(filter(None, lines))
    spread = (line.lstrip("\ufeff").strip() for line in filled[:: len(filled) // _SAMPLED_LINES + 1])
    return [line for line in spread if line.strip('",;') and not line.startswith("#")]


def _is_hunspell(name: str, sample: list[str], counted: bool) -> bool:
    """Whether a file has two signs of Hunspell's format. Other lists hold 'and/or', or are called .dic."""
    flagged = sum("/" in line.split()[0] for line in sample)
    named = name.lower().removesuffix(".gz").endswith(".dic")
    return sum([counted, named, flagged > len(sample) / 10, flagged > len(sample) / 2]) >= 2


def _has_heading(sample: list[str]) -> bool:
    first, *others = sample
    return not (first.isalpha() or _NUMBER_FIRST.match(first)) and any(map(_NUMBER_FIRST.match, others[:2]))


def _numbers_come_first(sample: list[str], subtracts: bool) -> bool:
    """Whether most lines are numbered. Judged line by line, '3 blind mice' would be read as BLIND."""
    rests = [line[match.end() :] for line in sample if (match := _LEADING_COLUMNS.match(line))]
    rows = [rest for rest in rests if not (subtracts and " " in re.split("[\t,;]", rest)[0])]
    return len(rows) > len(sample) / 2


def _line_entries(lines: list[str], pattern: re.Pattern[str], numbered: bool = False) -> Iterator[str]:
    for line in lines:
        line = line.lstrip("\ufeff").strip()
        leading = numbered and _LEADING_COLUMNS.match(line)
        match = pattern.match(line, leading.end() if leading else 0)
        assert match
        entry, rest = match[0], re.sub(r"^[\s,;]+", "", line[match.end() :])
        if entry.startswith('"') and entry.endswith('"'):
            entry, rest = entry[1:-1].strip(), rest.strip('",;\t')
        if not (numbered and rest and not leading):  # that is a title
            yield entry


def _json_entries(text: str) -> Iterator[str]:
    try:
        items = _json_items(orjson.loads(text.replace("\ufeff", "")))
    except (ValueError, RecursionError):
        raise Malformed("invalid_word_list", "Release 1.2 could not read its JSON.") from None
    for item in items:
        match item:
            case str(entry) | {"word": str(entry)} | [str(entry), *_]:
                yield entry.strip()


def _json_items(document: Any) -> Any:
    """Return the JSON's array or its object keyed by word, either of which may be wrapped in another object."""
    if isinstance(document, list):
        return document
    inner = {key: value for key, value in document.items() if isinstance(value, list | dict)}
    content = [key for key in document if key.lower() not in _ABOUT_THE_LIST]
    is_small = len(document) <= _MOST_WRAPPER_KEYS
    for key, value in inner.items():
        named = key.lower() == "words"
        rivals = [other for other in content if other != key and type(document[other]) is type(value)]
        if content == [key] and (isinstance(value, list) or "words" in value):
            return _json_items(value)
        if named and (len(inner) == 1 or (is_small and not rivals)):
            return value
        if (named and is_small) or len(value) > max(len(document), _MOST_WRAPPER_KEYS):
            raise ValueError("It is unclear which are the words.")
    return document
