"""From a word list's file to its directives and its words, or to a refusal."""

import gzip
import re
import unicodedata
import zlib
from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import filterfalse, islice
from pathlib import Path

from wordboard.core.errors import Malformed, WordboardError, quote
from wordboard.core.files import Decoded, decode
from wordboard.core.spelling import ACCENT
from wordboard.dictionaries import older
from wordboard.dictionaries.directives import (
    FIRST_WORD,
    Directives,
    read_directives,
    refuse_late_directive,
)
from wordboard.dictionaries.shapes import ONE_WORD_A_LINE, find_entries, lines_of, with_plain_line_ends
from wordboard.dictionaries.tables import Found, unclear_spaces, unreadable

MAX_BYTES = 64 * 1024 * 1024
LONGEST_WORD = 64

_GZIP_MAGIC = b"\x1f\x8b"
_MOST_LINES_ON_TOP = 10_000  # of comments and directives
_BARE_WORDS = re.compile(r"[A-Za-z\n]*+")
_MOST_CODE_POINTS_A_LETTER = 4
_USUAL_WIDTH = 80  # of a line, in characters


@dataclass(frozen=True)
class Reading:
    """How a word list's file was read, and what was left out."""

    directives: Directives
    encoding: str
    shape: str  # where the words were found, for people
    headings: list[str]
    skipped: list[str]  # the entries that are no word
    same_in_every_release: bool = False


def bad_list(path: Path, cause: str) -> Malformed:
    return Malformed("invalid_word_list", f"{path}: {cause}")


def read_word_list(
    path: Path, release: str | None = None, offensive: bool = False
) -> tuple[list[str], Reading]:
    """Read a file's words, in NFC and in the case that they were saved in, and tell how they were read."""
    try:
        saved, encoding = read_text(path)
        text = with_plain_line_ends(saved)
        directives, start = read_directives(islice(lines_of(text), _MOST_LINES_ON_TOP), release)
        is_block_list = offensive or directives.base is not None
        if directives.release:
            entries = list(older.entries(directives.release, path.name, saved, start, is_block_list))
            return _sort_out(Found(f"release {directives.release} read it", entries), directives, encoding)
        del saved
        body = "".join(text.split("\n", start)[start:])
        refuse_late_directive(body, start)
    except WordboardError as error:
        raise bad_list(path, error.detail) from None
    try:
        words, read = _sort_out(
            find_entries(path.name, body, is_block_list, directives.first_word), directives, encoding
        )
        _check_mostly_words(words, read, is_block_list)
    except WordboardError as error:
        may_be_older = not offensive and FIRST_WORD not in error.detail  # one directive is enough to name
        raise bad_list(path, error.detail + (older.UPGRADE_STEP if may_be_older else "")) from None
    return words, replace(read, same_in_every_release=bool(_BARE_WORDS.fullmatch(body)) and not read.headings)


def read_text(path: Path) -> Decoded:
    with path.open("rb") as file:
        try:
            source = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(_GZIP_MAGIC) else file
            data = source.read(MAX_BYTES + 1)
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise unreadable("Its gzip data is damaged or cut short.") from None
    if len(data) > MAX_BYTES:
        raise unreadable(f"It is over the limit of {MAX_BYTES >> 20} MiB, uncompressed.")
    return decode(data)


def _sort_out(found: Found, directives: Directives, encoding: str) -> tuple[list[str], Reading]:
    entries: Collection[str] = found.entries
    if not all(map(str.isascii, entries)):
        entries = [_composed(entry, directives) for entry in entries]
    words, skipped = list(filter(str.isalpha, entries)), list(filterfalse(str.isalpha, entries))
    if max(map(len, words), default=0) > LONGEST_WORD:
        skipped += [word for word in words if len(word) > LONGEST_WORD]
        words = [word for word in words if len(word) <= LONGEST_WORD]
    return words, Reading(
        directives, encoding, found.shape, list(found.headings), list(filter(None, skipped))
    )


def _composed(entry: str, directives: Directives) -> str:
    if len(entry) > _MOST_CODE_POINTS_A_LETTER * LONGEST_WORD:  # NFC takes quadratic time over many accents
        return entry
    word = unicodedata.normalize("NFC", entry)
    # Some accents join no letter, such as Russian stress marks.
    return word if directives.spared is None else ACCENT.sub("", word)


def _check_mostly_words(words: list[str], read: Reading, is_block_list: bool) -> None:
    """Refuse a list that lost more than it kept.

    A skipped line that may hold many words counts as many. A block list is exempt, since it is often mostly phrases.
    """
    lost = sum(1 + max(entry.count(","), len(entry) // _USUAL_WIDTH) for entry in read.skipped)
    if lost > len(words) and not (is_block_list and words):
        example = read.skipped[0]
        is_phrase = " " in example and example.replace(" ", "").isalpha()
        if is_phrase and read.shape == ONE_WORD_A_LINE and not is_block_list:
            raise unclear_spaces(example)
        raise unreadable(
            f"Its entries are mostly no words, such as {quote(example)}. A word is letters only; "
            "put each on a line of its own, or in a column under the heading 'word'."
        )
