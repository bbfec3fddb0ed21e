"""Reading a word list as people save them: its directives, its words, and how its other entries fared."""

import gzip
import re
import unicodedata
import zlib
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from wordboard.core.errors import Malformed, WordboardError, quote
from wordboard.core.spelling import ACCENT
from wordboard.core.text import decode
from wordboard.dictionaries.directives import Directives, read_directives, refuse_late_directive
from wordboard.dictionaries.layouts import Reader

MAX_BYTES = 64 * 1024 * 1024
LONGEST_WORD = 64

_EXAMPLES = 5
_GZIP_MAGIC = b"\x1f\x8b"
_CROWD = 50  # more columns than any table of words has
# Up to three words that end a column. A gloss is mostly longer.
_END_OF_PHRASE = re.compile(r"[^\s,;]+(?: [^\s,;\d]+){0,2}(?=$| *[\t,;#]| +\d)")


@dataclass
class Lines:
    """How many entries had one fate, and the first few."""

    count: int = 0
    examples: list[str] = field(default_factory=list)

    def note(self, unit: str, number: int, line: str) -> None:
        self.count += 1
        if self.count <= _EXAMPLES:
            self.examples.append(f"{unit} {number}: {quote(line)}")


@dataclass
class Reading:
    directives: Directives
    entries: int = 0
    skipped: Lines = field(default_factory=Lines)  # they are no word
    phrases: Lines = field(default_factory=Lines)  # several words, in a list to subtract
    stems: Lines = field(default_factory=Lines)  # Hunspell's flags followed the word
    cut: Lines = field(default_factory=Lines)  # something else followed it
    crowded: Lines = field(default_factory=Lines)  # of those, where it was a whole list on one line
    # For each word that a space cut off from a few more, what followed: đạp and máy for xe.
    endings: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))


def bad_list(path: Path, cause: str) -> Malformed:
    return Malformed("invalid_word_list", f"{path}: {cause}")


def read_word_list(path: Path, reader: Reader) -> tuple[list[str], Reading]:
    """The words are in NFC, and in the case that they were saved in."""
    try:
        return _parse(path.name, decode(_read_bytes(path)), reader)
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


def _parse(name: str, text: str, reader: Reader) -> tuple[list[str], Reading]:
    lines = text.splitlines()
    directives, start = read_directives(lines, reader)
    if _are_bare_words(body := lines[start:]):
        return body, Reading(directives, len(body))  # as most lists are, and far faster than a line at a time
    layout = directives.reader.find_layout(name, text, lines, start, directives.base is not None)
    words, read, unit = [], Reading(directives), layout.unit
    for number, entry, rest, line in layout.entries:
        word = entry if entry.isascii() else _composed(entry, directives)
        if word.isalpha() and len(word) <= LONGEST_WORD:
            words.append(word)
            if rest:
                (read.stems if layout.hunspell and rest[0] == "/" else read.cut).note(unit, number, line)
                if len(rest) > 2 * _CROWD and _is_crowded(rest):
                    read.crowded.note(unit, number, line)
                if rest[0].isalpha() and (ending := _ending(entry, rest, line)):
                    read.endings[word].add(ending)
        else:
            if "@" in line:
                refuse_late_directive(number, line, directives.reader)
            is_phrase = directives.base and len(entry.split()) > 1
            (read.phrases if is_phrase else read.skipped).note(unit, number, line)
    read.entries = len(words) + read.skipped.count + read.phrases.count
    return words, read


def _composed(entry: str, directives: Directives) -> str:
    if len(entry) > 4 * LONGEST_WORD:  # NFC takes quadratic time over a long run of combining marks
        return entry
    word = unicodedata.normalize("NFC", entry)
    # Some accents join no letter, such as Russian stress marks.
    return word if directives.spared is None else ACCENT.sub("", word)


def _are_bare_words(lines: list[str]) -> bool:
    return (
        all(map(str.isalpha, lines))
        and max(map(len, lines), default=0) <= LONGEST_WORD
        and unicodedata.is_normalized("NFC", "\n".join(lines))
    )


def _ending(entry: str, rest: str, line: str) -> str:
    """What follows the entry, if the line reads as a short phrase and not as columns."""
    follows_a_space = line.replace("\xa0", " ").removesuffix(rest).endswith(f"{entry} ")
    match = follows_a_space and _END_OF_PHRASE.match(rest)
    return match[0] if match else ""


def _is_crowded(rest: str) -> bool:
    if rest.count(",") + rest.count(";") < _CROWD:
        return False
    cells = rest.replace(";", ",").replace('"', "").replace(" ", "").split(",")
    return sum(map(str.isalpha, cells)) >= _CROWD
