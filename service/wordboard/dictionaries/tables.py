"""Which column of a table holds the words, and which rows are its heading."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby, islice, zip_longest
from typing import NamedTuple, TypeVar

from wordboard.core.errors import Malformed, quote
from wordboard.dictionaries.directives import FIRST_WORD

T = TypeVar("T")
Row = list[str]
Rows = Callable[[], Iterator[Row]]  # each call starts again, so that they are never all in memory
NUMBER = r"[-+]?\d[\d.,:%)]*+(?:[eE][-+]?\d+)?"

# Headings that name the words, the surest first; and those of other columns.
WORD_NAMES = ["word", "words", "headword", "lemma", "term", "entry", "token", "vocabulary", "vocab"]
WORD_NAMES += ["mot", "wort", "ord", "palabra", "parola", "palavra", "woord", "słowo", "слово", "kelime"]
_OTHER_NAMES = {"definition", "meaning", "gloss", "translation", "example", "description", "clue", "hint"}
_OTHER_NAMES |= {"pos", "part of speech", "category", "level", "count", "frequency", "notes"}
NAMES = {*WORD_NAMES, *_OTHER_NAMES}
MOST_COLUMNS = 100  # that are looked at
_NO_NUMBER = re.compile(r"|n/?a|nan|-?inf(inity)?|null|none|#.*", re.IGNORECASE)  # as programs write a gap
_STARTS_A_GLOSS = re.compile(rf"{NUMBER}(?!\S)|[-–—=] |[(\[/#]")
_SAMPLED = 1000
TOP_LINES = 20  # a title or a heading is among these
NEARLY_ALL = 0.9  # the share of a file's lines that sets its shape
_WRAPPED_ROW = 4  # from so many words, a row may be a line of a wrapped list
_MOSTLY_DISTINCT = 0.8  # a list's words seldom repeat, whereas tags do
_NAME_THE_COLUMN = "add a row of headings with 'word' over the column that you mean"
_REPEATED = 1.5  # rows for each word, from which they may be no words
_MOST_SENSES = 3  # a list with glosses may give a word so many rows, on average


class Found(NamedTuple):
    shape: str
    entries: Collection[str]  # some may be no words
    headings: Sequence[str] = ()


def unreadable(cause: str) -> Malformed:
    return Malformed("invalid_word_list", cause)


def sample_evenly(items: Iterable[T], size: int) -> Iterator[T]:
    """Take the first item and others from all over. The stride is odd, so as not to miss every second line."""
    odd_stride = size // _SAMPLED | 1
    return islice(items, 0, None, odd_stride)


def read_table(
    all_rows: Rows,
    size: int,
    shape: str,
    keys: Row | None = None,
    *,
    spaces_only: bool = False,
    first_word: bool = False,
) -> Found:
    """Find a table's column of words, and return its entries.

    With `spaces_only`, nothing else parts the cells. A table that may have words in other columns too is refused,
    unless its list asks for each `first_word`.
    """

    def rows(start: int = 0) -> Iterator[Row]:
        filled = (row for row in all_rows() if any(row) and not row[0].lstrip().startswith("#"))
        return islice(filled, start, None)

    top, sample = (_stripped(some) for some in (islice(rows(), TOP_LINES), sample_evenly(rows(), size)))
    body = sample[1:] or sample
    columns = [list(filter(None, cells)) for cells in zip_longest(*body, fillvalue="")]
    texts = [index for index, cells in enumerate(columns) if mostly(_is_text, cells, len(body) / 2)]
    start = 0 if keys else _rows_of_heading(top, body, columns, texts)
    heading = top[start - 1] if start else keys or []
    named = _named_column(heading, columns) if len(heading) > 1 else None  # one cell is a title
    others = {index for index, cell in enumerate(heading) if cell.lower() in _OTHER_NAMES}
    column = next((index for index in texts if index not in others), None) if named is None else named
    if column is None:
        raise unreadable(f"No column of its table holds words; {_NAME_THE_COLUMN}.")
    if spaces_only and not first_word:
        _refuse_unclear_glosses((row for row in rows(start) if row != heading), column)
    is_guessed = named is None and not first_word
    if is_guessed and not spaces_only:
        _refuse_many_words_a_row(sample)

    # Files that were joined end to end repeat their heading.
    entries = Counter(_cell(row, column) for row in rows(start) if row != heading)
    if is_guessed and entries.total() >= _REPEATED * len(entries):
        lettered = [
            index for index, cells in enumerate(columns) if index != column and mostly(_has_letter, cells)
        ]
        _refuse_collapse(partial(rows, start), column, lettered, entries)
    headings = [" ".join(row).strip() for row in top[:start]]
    if next(reversed(entries), "") == "Total" and stands_out("Total", list(entries)[:-1]):
        headings.append(entries.popitem()[0])
    title = "" if named is None else f", {quote(heading[named])},"
    return Found(f"column {column + 1}{title} of {shape}", entries, headings)


def _cell(row: Row, index: int) -> str:
    return row[index].strip() if index < len(row) else ""


def _stripped(rows: Iterable[Row]) -> list[Row]:
    return [[cell.strip() for cell in row[:MOST_COLUMNS]] for row in rows]


def mostly(holds: Callable[[str], object], cells: list[str], of: float = 0) -> bool:
    return sum(bool(holds(cell)) for cell in cells) > max(len(cells), of) / 2


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(NUMBER, cell))


def _are_numbers(cells: list[str]) -> bool:
    return sum(map(_is_number, cells)) > NEARLY_ALL * len(cells)


def _has_letter(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def _is_text(cell: str) -> bool:
    return _has_letter(cell) and not any(map(str.isdigit, cell.split()[0]))


def stands_out(first: str, others: list[str]) -> bool:
    """Whether a cell's case differs from that of all the others, as 'English' does over words in small letters."""
    cases = {(cell.islower(), cell.isupper()) for cell in others if cell.isalpha()}
    return len(first) > 1 and len(cases) == 1 and (first.islower(), first.isupper()) not in cases


def _rows_of_heading(top: list[Row], body: list[Row], columns: list[list[str]], texts: list[int]) -> int:
    """Count the rows down to the heading, which is the first full row or above it. Titles may stand above that."""
    words = texts[0] if texts else 0

    def is_heading(row: Row, below: list[str]) -> bool:
        others = {cell.lower() for index, cell in enumerate(row) if index != words}
        names_a_gloss = "english" in others or not others.isdisjoint(_OTHER_NAMES)
        is_named = names_a_gloss or _named_column(row, columns) is not None
        over_numbers = (cell for cell, cells in zip(row, columns, strict=False) if _are_numbers(cells))
        is_unlike = not all(map(_NO_NUMBER.fullmatch, over_numbers)) or stands_out(_cell(row, words), below)
        return (is_named or is_unlike) and not any(map(_is_number, row))

    widths = [sum(map(bool, row)) for row in top]
    usual = sorted(widths)[len(widths) // 2] if top else 0
    full = next((index for index, width in enumerate(widths) if width >= usual), -1)
    for index in range(full, -1, -1):
        if is_heading(top[index], [_cell(row, words) for row in top + body if row not in top[: index + 1]]):
            return index + 1
    return 0


def _named_column(heading: Row, columns: list[list[str]]) -> int | None:
    """Find the column that a heading names as the words. 'English word' counts only over words, not over glosses."""
    names = [re.findall(r"[^\W_]+", cell.lower()) for cell in heading[: len(columns)]]
    exact = (names.index([name]) for name in WORD_NAMES if [name] in names)
    qualified = (index for index, parts in enumerate(names) if parts[1:] == ["word"])
    return next(
        (index for index in exact if not _are_numbers(columns[index])),
        next((index for index in qualified if mostly(str.isalpha, columns[index])), None),
    )


def _refuse_unclear_glosses(rows: Iterable[Row], column: int) -> None:
    for row in rows:
        word, rest = _cell(row, column), " ".join(row[column + 1 :]).strip()
        follows_a_word = not rest and any(map(str.isalpha, row[:column]))
        if follows_a_word or (word.isalpha() and rest and not _is_set_apart(word, rest)):
            raise unclear_spaces(" ".join(row), column)


def _is_set_apart(word: str, rest: str) -> bool:
    """Whether `rest` is plainly a gloss, as in 'cat 12', 'CAT a pet' and 'cat A pet', but not in 'Ice cream'."""
    if _STARTS_A_GLOSS.match(rest):
        return True
    if word.isupper():
        next_word = next((each for each in rest.split() if len(each) > 1), rest)
        return any(map(str.islower, next_word))
    return word.islower() and rest[0].isupper()


def unclear_spaces(line: str, column: int = 0) -> Malformed:
    kept = f"column {column + 1} alone" if column else "the first word of each line"
    return unreadable(
        f"Only spaces part the words of {quote(' '.join(line.split()))}, so it may be a phrase, several words, "
        "or a word with its meaning. Put each word on a line of its own, and take the spaces out of a phrase. "
        f"Or make '{FIRST_WORD}' the file's first line, to read {kept}, as any stored games did."
    )


def _refuse_many_words_a_row(sample: list[Row]) -> None:
    """Refuse a long list that was wrapped into lines, since its first column would be a small part of it."""
    rows = [list(filter(None, row)) for row in sample]
    runs = [row for row in rows if len(row) >= _WRAPPED_ROW and all(map(str.isalpha, row))]
    cells = [cell for row in runs for cell in row]
    if len(set(cells)) < _MOSTLY_DISTINCT * len(cells):  # a row of tags is all words too
        runs = [row for row in runs if row == sorted(set(row)) or len({*map(len, row)}) == 1]
    if runs and len(runs) >= len(rows) / 2:
        raise unreadable(
            f"Its lines hold many words each, as in {quote(' '.join(runs[0]))}. Put each on a line of its own, "
            f"or {_NAME_THE_COLUMN}."
        )


def _refuse_collapse(rows: Rows, column: int, others: list[int], entries: Counter[str]) -> None:
    """Refuse a table whose chosen column repeats far more than another, and so is unlikely to be its words.

    A list with glosses also repeats a word, once for each sense, but those rows stand together.
    """
    rests = {tuple(_cell(row, index) for index in others) for row in rows()}
    many = max(2, _REPEATED * len(entries))
    columns = (list(set(cells)) for cells in zip(*rests, strict=True))
    has_rival = any(len(cells) >= many and mostly(str.isalpha, cells) for cells in columns)
    is_scattered = sum(1 for _ in groupby(_cell(row, column) for row in rows())) >= many
    if has_rival or len(rests) > (many if is_scattered else _MOST_SENSES * len(entries)):
        ((commonest, times),) = entries.most_common(1)
        raise unreadable(
            f"Its {entries.total():,} rows would give only {len(entries):,} words, as {times:,} start with "
            f"{quote(commonest)}. If they are phrases, take out their spaces; or else {_NAME_THE_COLUMN}."
        )
