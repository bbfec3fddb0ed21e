"""A list's shape, decided once for the whole file: lines of one word, a table, one line of words, or JSON."""

import csv
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Any

from wordboard.core.errors import quote
from wordboard.dictionaries import tables
from wordboard.dictionaries.tables import (
    MOST_COLUMNS,
    NEARLY_ALL,
    NUMBER,
    TOP_LINES,
    Found,
    Rows,
    read_table,
    unreadable,
)

MOST_ENTRIES = 4_000_000  # lines, or the items of one line or of JSON
ONE_WORD_A_LINE = "one word a line"
_MOST_CHARACTERS = 100_000  # on one line, unless it is the only one

_RECIPE = "unmunch X.dic X.aff | cut -d/ -f1 | iconv -f ENCODING -t UTF-8 | hunspell -i UTF-8 -d ./X -G -L"
_JSON = re.compile(r'\s*+(?:\[\s*+["\[\]{]|\{\s*+["}])')
_CODE = re.compile(
    r"=\s*+[\[{(]|\w\s*+[\[{(]$|^[\[{][^,]*+,.*[\]}];?$|^<(?:\?xml|!doctype|html)", re.IGNORECASE
)
_CODE_ENDING = re.compile(r"\.(?:c|cpp|cs|go|h|html|java|m?js|kt|php|py|rb|rs|sh|sql|swift|tsx?|xml)$")
_FLAGGED = re.compile(r"[^\s/<]++/\S")
_NUMBERING = re.compile(rf" *+(?:(?:{NUMBER}(?<!,)|[-*•]) ++)++(?=\S)")
_DELIMITERS = {"\t": "tabs", ",": "commas", ";": "semicolons", "|": "bars"}
# What stands between a word and its gloss, where that is more than a space.
_BEFORE_A_GLOSS = (rf" (?={NUMBER}(?!\S))", " [-–—=] ", ":", r" (?=[(\[/])")
_GAP = "  "  # between columns that are lined up
_FIRST_CELL = r' *+(?:"[^"]*+"|[^\s,;|]*?) *?'
_CHUNK_OF_LINES = re.compile(r"(?s:.{1,99999}).*\n?")
_ONE_STRAY_IN = 10  # of so many lines, one may have another shape than the file
_FEWEST_ROWS = 2  # that make a table
_SPACES = re.compile(r"[\s,;]+")
_CELL_OVER_LINES = re.compile(r'([\t,;|])"(?:[^"\n]|"")*+\n(?:[^"\t]|"")*+"(?=\1|$)', re.MULTILINE)
_MOST_WRAPPER_KEYS = 20  # a JSON object with more is keyed by word, and 'words' may be one of them
_ABOUT_THE_LIST = {
    *("meta", "metadata", "info", "name", "title", "description", "version", "language", "lang", "locale"),
    *("author", "authors", "source", "sources", "license", "licence", "count", "total", "tags", "$schema"),
}

_Lines = Callable[[], Iterator[str]]  # each call starts again, so that they are never all in memory


def with_plain_line_ends(text: str) -> str:
    for end in ("\r\n", *"\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"):
        text = text.replace(end, "\n")
    return text.replace("\ufeff", "")  # files that were joined end to end have a byte order mark each


def lines_of(text: str) -> Iterator[str]:
    return chain.from_iterable(chunk[0].splitlines() for chunk in _CHUNK_OF_LINES.finditer(text))


def find_entries(name: str, text: str, is_block_list: bool, first_word: bool) -> Found:
    """Decide a list's shape, and return its entries.

    In a block list, what follows a space makes a phrase. With `first_word`, it is always a *gloss*: the word's meaning.
    """
    name, size = name.lower().removesuffix(".gz"), text.count("\n") + (0 if text.endswith("\n") else 1)
    _check_size(size, "lines")
    if _JSON.match(text):
        return _read_json(text)
    lines: _Lines = partial(lines_of, text)
    top = list(islice(_filled(lines()), TOP_LINES))
    if not top:
        return Found("nothing", ())
    sample = list(_filled(tables.sample_evenly(lines(), size))) or top
    _refuse_other_files(name, top, sample)
    if len(top) > 1 and max(map(len, lines())) > _MOST_CHARACTERS:
        raise unreadable(f"One of its lines is over the limit of {_MOST_CHARACTERS:,} characters.")
    if tables.mostly(_NUMBERING.match, sample):
        lines, sample = lambda: _without_numbering(lines_of(text)), list(_without_numbering(sample))

    cell = _CELL_OVER_LINES.search(text)  # its lines are no rows, so they would spoil the sample
    separator = cell[1] if cell else _separator(sample)
    if separator in _DELIMITERS and len(top) == 1:
        _check_size(text.count(separator), "entries")
        cells = next(_filled(lines())).split(separator)
        entries = dict.fromkeys(_unquoted(cell.strip().strip("'")) for cell in cells)
        return Found("one line of words", () if tables.NAMES.issuperset(map(str.lower, entries)) else entries)
    if separator in _DELIMITERS:
        return read_table(_csv_rows(text, lines, separator), size, f"a table with {_DELIMITERS[separator]}")
    bare = sum(not _SPACES.search(_bare(line)) for line in sample)
    has_spaces = bare <= len(sample) / _ONE_STRAY_IN and len(top) > 1
    if separator or first_word or (has_spaces and not is_block_list):
        # A gloss is one cell, however many words it has.
        is_even = len({len(line.split()) for line in sample}) == 1
        split = partial(re.compile(separator or _SPACES).split, maxsplit=MOST_COLUMNS if is_even else 1)
        return read_table(
            lambda: map(split, map(str.strip, lines())),
            size,
            "a table with spaces",
            spaces_only=separator not in _BEFORE_A_GLOSS,
            first_word=first_word,
        )
    return _one_word_a_line(name, lines, sample, is_block_list)


def _check_size(count: int, unit: str) -> None:
    if count > MOST_ENTRIES:
        raise unreadable(f"It is over the limit of {MOST_ENTRIES:,} {unit}; keep only the words you need.")


def _filled(lines: Iterable[str]) -> Iterator[str]:
    return (line for line in lines if (rest := line.strip().lstrip('",;')) and rest[0] != "#")


def _refuse_other_files(name: str, top: list[str], sample: list[str]) -> None:
    if _CODE_ENDING.search(name) or any(_CODE.search(line.strip()) for line in top):
        raise unreadable("It is source code; save its words alone, one a line or as a JSON array.")
    flagged = [line for line in sample if _FLAGGED.match(line)]
    strays = 0 if name.endswith(".dic") else max(1, len(sample) / _ONE_STRAY_IN)
    if len(flagged) > strays:
        raise unreadable(
            f"It is a Hunspell dictionary with flags, as in {quote(flagged[0])}, and its stems are not the "
            f"language's words. Expand it, with the ENCODING on the SET line of its .aff file: {_RECIPE} > X.txt."
        )


def _without_numbering(lines: Iterable[str]) -> Iterator[str]:
    """Strip each line's number or bullet, and drop the lines that have none, which are titles."""
    return (line[lead.end() :] for line in lines if (lead := _NUMBERING.match(line)))


def _separator(sample: list[str]) -> str | None:
    """Find what parts a line's cells: what follows the first cell, or else what all lines have equally often."""
    longer = [line for line in sample if not _unquoted(line.strip(" ")).isalpha()]
    # A majority of the lines is enough. So is a third, if the others are bare words that have no gloss.
    majority, third = len(sample) // 2 + 1, len(sample) / 3
    enough = min(majority, max(_FEWEST_ROWS, third, NEARLY_ALL * len(longer)))

    def follows(separator: str) -> bool:
        return sum(bool(re.match(_FIRST_CELL + separator, line)) for line in longer) >= enough

    for delimiter in _DELIMITERS:
        if follows(re.escape(delimiter)):
            return delimiter
    # Some glosses happen to start with such a sign, so nearly all must have it. Titles may stand at either end.
    for sign in (*_BEFORE_A_GLOSS, _GAP):
        lacking = (not re.search(sign, line) for line in longer[2:-1])
        if follows(sign) and sum(lacking) <= len(longer) / _ONE_STRAY_IN:
            return sign
    for delimiter in _DELIMITERS:
        # With a space after it, a comma or a semicolon is a gloss's own.
        between_cells = re.compile(f"{delimiter}(?! )" if delimiter in ",;" else re.escape(delimiter))
        ((count, lines),) = Counter(len(between_cells.findall(line)) for line in sample).most_common(1)
        if count and lines >= max(_FEWEST_ROWS, NEARLY_ALL * len(sample)):
            return delimiter
    return None


def _csv_rows(text: str, lines: _Lines, delimiter: str) -> Rows:
    """Split lines into cells. Quotes count as CSV's only if all are valid, or a stray one would swallow rows."""

    def quoted() -> Iterator[list[str]]:
        ended = (line + "\n" for line in lines())
        return csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)

    def unquoted() -> Iterator[list[str]]:
        return ([_unquoted(cell.strip()) for cell in line.split(delimiter)] for line in lines())

    try:
        swallows = '"' in text and any("\t" in cell and "\n" in cell for row in quoted() for cell in row)
    except csv.Error:
        return unquoted
    return unquoted if swallows else quoted


def _one_word_a_line(name: str, lines: _Lines, sample: list[str], is_block_list: bool) -> Found:
    entries = dict.fromkeys(lines())
    if not all(map(str.isalpha, entries)):
        # In a block list, a word that stayed in for the note beside it would do harm.
        column = re.compile(rf"[\t,;]| {NUMBER}(?!\S)" if is_block_list else r"\t|[,;]\d")
        cells = (
            each if each.isalpha() else _bare(column.split(each.strip())[0]) for each in _filled(entries)
        )
        entries = dict.fromkeys(cells)
    # WORD is a word too, so a heading over one column needs a further sign.
    first, others = next(iter(entries), ""), list(map(_bare, sample[1:]))
    has_sign = name.endswith((".csv", ".tsv")) or tables.stands_out(first, others)
    if not (first.lower() in tables.WORD_NAMES and others and has_sign):
        return Found(ONE_WORD_A_LINE, entries)
    if sum(_bare(line) == first for line in lines()) == 1:  # it may be one of the words too
        del entries[first]
    return Found(ONE_WORD_A_LINE, entries, [first])


def _bare(line: str) -> str:
    return _unquoted(line.partition(" #")[0].strip().rstrip(",;").strip())


def _unquoted(cell: str) -> str:
    return cell[1:-1].strip() if cell.startswith('"') and cell.endswith('"') else cell


def _read_json(text: str) -> Found:
    _check_size(sum(map(text.count, ",[{")), "commas and brackets")
    try:
        items = _unwrapped(json.loads(text, strict=False))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno} of the JSON"
        raise unreadable(f"It starts as JSON, but is not: {error.msg}, at {place}.") from None
    except (RecursionError, ValueError):
        raise unreadable("Its JSON is nested too deeply, or holds a huge number.") from None
    first = next(iter(items), None)
    if isinstance(first, dict | list):
        keys = list(first)[:MOST_COLUMNS] if isinstance(first, dict) else None

        def rows() -> Iterator[list[str]]:
            alike: Iterator[Any] = (item for item in items if type(item) is type(first))
            return (list(map(_as_cell, map(item.get, keys) if keys else item)) for item in alike)

        return read_table(rows, len(items), "JSON records" if keys else "JSON rows", keys=keys)
    return Found("JSON", dict.fromkeys(_as_cell(item).strip() for item in items))


def _as_cell(value: Any) -> str:
    """Return a JSON value as a table's cell. What is not a string only has to look like no word."""
    if isinstance(value, str):
        return value
    return "[...]" if isinstance(value, list | dict) else "0"


def _unwrapped(document: Any) -> Any:
    """Return the JSON's array or its object keyed by word, either of which may be wrapped in a description."""
    if isinstance(document, list):
        return document
    content = {key: value for key, value in document.items() if key.lower() not in _ABOUT_THE_LIST}
    inner = {key: value for key, value in content.items() if isinstance(value, list | dict)}
    is_small, kinds = len(document) <= _MOST_WRAPPER_KEYS, Counter(map(type, inner.values()))
    for key, value in inner.items():
        if len(content) == 1 and (isinstance(value, list) or "words" in value):
            return _unwrapped(value)
        if key.lower() == "words" and kinds[type(value)] == 1 and (is_small or len(inner) == 1):
            return value
    are_groups = is_small and len(inner) == len(content) and all(map(_holds_words, inner.values()))
    if are_groups or any(len(value) > max(len(document), _MOST_WRAPPER_KEYS) for value in inner.values()):
        raise unreadable("It is unclear whether its JSON's keys are the words; save the words as one array.")
    return document


def _holds_words(value: Any) -> bool:
    return isinstance(value, list) and all(_as_cell(item).isalpha() for item in value)
