"""Where a file's entries are: one a line among other columns, in Hunspell's format, or in JSON."""

import re
import reprlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import orjson

from wordboard.core.errors import Malformed, quote
from wordboard.core.spelling import TURKISH_FROM

# The number of its line or item; the entry, which may be no word; what followed it; and the whole line.
ParsedLine = tuple[int, str, str, str]

_NUMBER = r"[-+]?\d[\d.,:%)]*+(?:[eE][-+]?\d+)?"
_QUOTED = r'"[^"]*"(?![^\s,;])'
_TOKEN = r"[^\s,;]*+"  # spreadsheets save commas and semicolons between columns
# Words parted by spaces, up to a comment, a number, or a Hunspell field such as 'po:noun'.
_PHRASE = rf"[^\s,;/]*(?:[^\S\t]++(?!#|{_NUMBER}(?![^\s,;])|[a-z][a-z]:\w)[^\s,;/]+)*+"
_REST = r"[\s,;]*+(.*+)"

# Each parts a line into its entry and the rest.
_WORDS = re.compile(rf"({_QUOTED}|{_TOKEN}){_REST}")
_PHRASES = re.compile(rf"({_QUOTED}|{_PHRASE}{_TOKEN}){_REST}")
_STEMS = re.compile(rf"({_PHRASE}){_REST}")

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


@dataclass(frozen=True)
class Layout:
    entries: Iterator[ParsedLine]
    unit: str = "line"  # what an entry's number counts
    hunspell: bool = False


def find_layout(name: str, text: str, lines: list[str], start: int, subtracts: bool) -> Layout:
    """How the file called `name` holds its entries, from `lines[start]` on. A list to subtract may hold phrases."""
    if _JSON.match("".join(lines[start : start + 20])):
        return Layout(_json_entries("\n" * start + "".join(text.splitlines(True)[start:])), "item")
    if '"' in text:  # the further lines of a cell become comments, so that the others keep their numbers
        lines = _CELL_OVER_LINES.sub(lambda cell: cell[0].replace("\n", "\n#"), text).splitlines()
    sample = _sample(lines[start:])

    counted = bool(sample and _COUNT.fullmatch(sample[0]))
    if _is_hunspell(name, sample, counted):
        lines = ["" if line.startswith(("\t", "/")) else line for line in lines]  # its comments
        return Layout(_line_entries(lines, start + counted, _STEMS), hunspell=True)

    numbered = _numbers_come_first(sample, subtracts)
    if numbered and _has_heading(sample):
        start += 1
    return Layout(_line_entries(lines, start, _PHRASES if subtracts else _WORDS, numbered))


@dataclass(frozen=True)
class Reader:
    """A way to read lists. A directive may ask for an earlier release's."""

    find_layout: Callable[[str, str, list[str], int, bool], Layout] = find_layout
    turkish_from: float = TURKISH_FROM  # of `turkish_share`
    wary: bool = True  # of a misspelt directive, and of a list whose case is unclear


TODAY = Reader()


def _sample(lines: list[str]) -> list[str]:
    """The first entry's line, and others from all over the file."""
    filled = list(filter(None, lines))
    spread = (line.lstrip("\ufeff").strip() for line in filled[:: len(filled) // _SAMPLED_LINES + 1])
    return [line for line in spread if line.strip('",;') and not line.startswith("#")]


def _is_hunspell(name: str, sample: list[str], counted: bool) -> bool:
    """It takes two signs: other lists hold 'and/or', start with a number, or are called .dic."""
    flagged = sum("/" in line.split()[0] for line in sample)
    named = name.lower().removesuffix(".gz").endswith(".dic")
    return sum([counted, named, flagged > len(sample) / 10, flagged > len(sample) / 2]) >= 2


def _has_heading(sample: list[str]) -> bool:
    first, *others = sample
    return not (first.isalpha() or _NUMBER_FIRST.match(first)) and any(map(_NUMBER_FIRST.match, others[:2]))


def _numbers_come_first(sample: list[str], subtracts: bool) -> bool:
    """It is decided for the whole file, so that '3 blind mice' among other entries is not BLIND."""
    rests = [line[match.end() :] for line in sample if (match := _LEADING_COLUMNS.match(line))]
    rows = [rest for rest in rests if not (subtracts and " " in re.split("[\t,;]", rest)[0])]
    return len(rows) > len(sample) / 2


def _line_entries(
    lines: list[str], start: int, pattern: re.Pattern[str], numbered: bool = False
) -> Iterator[ParsedLine]:
    for number, line in enumerate(lines[start:], start + 1):
        if line.isalpha():
            yield number, line, "", line
            continue
        line = line.lstrip("\ufeff").strip()  # files joined end to end have a byte order mark each
        leading = numbered and _LEADING_COLUMNS.match(line)
        match = pattern.match(line, leading.end()) if leading else pattern.match(line)
        assert match
        entry, rest = match.groups()
        if not entry.isalpha():
            if entry.startswith('"') and entry.endswith('"'):
                entry, rest = entry[1:-1].strip(), rest.strip('",;\t')
            if entry.startswith("#") or not (entry or rest):
                continue
        is_title = numbered and rest and not leading
        yield number, "" if is_title else entry, rest, line


def _json_entries(text: str) -> Iterator[ParsedLine]:
    try:
        document = orjson.loads(text.replace("\ufeff", ""))
    except orjson.JSONDecodeError as error:
        detail = f"It starts as JSON, but is not: {error.msg}, at line {error.lineno}, column {error.colno}."
        raise Malformed("invalid_word_list", detail) from None
    for number, item in enumerate(_json_items(document), 1):
        match item:
            case str(entry) | {"word": str(entry)} | [str(entry), *_]:
                yield number, entry.strip(), "", entry
            case _:
                yield number, "", "", reprlib.repr(item)


def _json_items(document: Any) -> Any:
    """An array, an object keyed by word, or the one of those that an object wraps."""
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
            raise Malformed(
                "invalid_word_list",
                f"Its JSON may have its words under {quote(key)} or as its keys, so it is unclear which are the words; "
                "save them as one array.",
            )
    return document
