"""Reading a word list as people save them."""

import gzip
import re
import unicodedata
import zlib
from dataclasses import dataclass, field
from pathlib import Path

from wordboard.core.errors import Malformed, WordboardError, quote
from wordboard.core.text import decode

MAX_BYTES = 64 * 1024 * 1024
LONGEST_WORD = 64
SUBTRACT = "@subtract-from"

_EXAMPLES = 5
_GZIP_MAGIC = b"\x1f\x8b"
# Commas and semicolons end a word too: spreadsheets save them between columns.
_FIRST_TOKEN = re.compile(r"([^\s,;]*)[\s,;]*(.*)")


@dataclass
class Lines:
    """How many lines had one fate, and the first few."""

    count: int = 0
    examples: list[str] = field(default_factory=list)

    def note(self, number: int, line: str) -> None:
        self.count += 1
        if self.count <= _EXAMPLES:
            self.examples.append(f"line {number}: {quote(line)}")


@dataclass
class WordList:
    words: list[str] = field(default_factory=list)  # in NFC, in the case that they were saved in
    base: str | None = None  # the list that these words are to be taken out of
    skipped: Lines = field(default_factory=Lines)  # their first token is no word
    cut: Lines = field(default_factory=Lines)  # something followed the word


def bad_list(path: Path, cause: str) -> Malformed:
    return Malformed("invalid_word_list", f"{path}: {cause}")


def read_word_list(path: Path) -> WordList:
    try:
        return parse_word_list(decode(_read_bytes(path)))
    except WordboardError as error:
        raise bad_list(path, error.detail) from None


def _read_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        try:
            data = (gzip.GzipFile(fileobj=file) if file.peek(2).startswith(_GZIP_MAGIC) else file).read(
                MAX_BYTES + 1
            )
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise Malformed("invalid_word_list", "Its gzip data is damaged or cut short.") from None
    if len(data) > MAX_BYTES:
        raise Malformed("invalid_word_list", f"It is over the limit of {MAX_BYTES >> 20} MiB, uncompressed.")
    return data


def parse_word_list(text: str) -> WordList:
    found = WordList()
    for number, line in enumerate(text.splitlines(), 1):
        token, rest = line, ""
        if not line.isalpha():
            line = line.lstrip("\ufeff").strip()  # files joined end to end have a byte order mark each
            match = _FIRST_TOKEN.match(line)
            assert match
            token, rest = match.groups()
            if line.startswith("#") or not (token or rest):
                continue
            is_first = not (found.words or found.base or found.skipped.count)
            if token == SUBTRACT or (is_first and token.startswith("@") and rest):
                # A slip here must not pass, or a list of words to leave out would become the list itself.
                if not (token == SUBTRACT and rest and is_first):
                    detail = f"Line {number}: the only directive is '{SUBTRACT} ID', before every word."
                    raise Malformed("invalid_word_list", detail)
                found.base = rest.split(" #")[0].strip()
                continue
        # The length comes first: NFC takes quadratic time over a long run of combining marks.
        word = unicodedata.normalize("NFC", token) if len(token) <= 4 * LONGEST_WORD else token
        if len(word) > LONGEST_WORD or not word.isalpha():
            found.skipped.note(number, line)
            continue
        found.words.append(word)
        if rest:
            found.cut.note(number, line)
    return found
