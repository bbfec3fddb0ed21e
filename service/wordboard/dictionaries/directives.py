"""The lines at the top of a word list that say how to read it."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice

from wordboard.core.errors import Malformed, quote
from wordboard.core.spelling import unaccented

SUBTRACT = "@subtract-from"
ALPHABET = "@alphabet"
FOLD = "@fold"
FOLD_ACCENTS = "@fold-accents"
CASE = "@case"
FIRST_WORD = "@first-word"
READ_AS = "@read-as"
RELEASE_1 = "@release-1"

_USAGE = {
    SUBTRACT: f"'{SUBTRACT} ID'",
    ALPHABET: f"'{ALPHABET} LETTERS'",
    FOLD_ACCENTS: f"'{FOLD_ACCENTS}' or '{FOLD_ACCENTS} except LETTERS'",
    FOLD: f"'{FOLD} A=B C=D', with one letter on each side of each '='",
    CASE: f"'{CASE} turkish' or '{CASE} plain'",
    FIRST_WORD: f"'{FIRST_WORD}'",
    READ_AS: f"'{READ_AS} 1.2'",
    RELEASE_1: f"'{RELEASE_1}'",
}
_WORDS_OF_DIRECTIVES = re.findall(
    "[a-z]+", " ".join([*_USAGE.keys() - {FIRST_WORD, READ_AS}, "except turkish plain"])
)
# Too many entries look like typos for these, such as '@gold' and '@firstborn'.
_SHORT_NAMES = {CASE, FIRST_WORD, FOLD, READ_AS}
_LIKENESS_OF_A_TYPO = 0.8  # to a directive's name, as difflib measures it
# Editors put these invisible characters around right-to-left letters.
_BIDI_CONTROL = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# What a spreadsheet puts around and between the cells of a line.
_PADDING = r'[\s,;"\ufeff]'
_NAME_AND_ARGUMENT = re.compile(rf'{_PADDING}*([^\s,;"]*){_PADDING}*(.*)')
_MAY_BE_DIRECTIVE = re.compile(r'^[ \t,;"\u200e\u200f]*+@.{0,40}', re.MULTILINE)
_MOST_LOOKED_AT = 10_000  # telling a typo from an entry is slow


@dataclass
class Directives:
    base: str | None = None  # the list that the words are to be taken out of
    alphabet: str | None = None  # only words of these letters are kept
    spared: str | None = None  # if given, accents are dropped from all but these small letters
    merged: tuple[tuple[str, str], ...] = ()  # each pair's first letter is written as its second
    turkish: bool | None = None
    first_word: bool = False  # what follows a line's first word is a gloss, however it looks
    release: str | None = None  # the earlier one whose reading it asks for


def read_directives(lines: Iterable[str], release: str | None) -> tuple[Directives, int]:
    """Return the directives at the top of a list, and the index of the line where its entries start."""
    found, seen, index = Directives(release=release), set(), -1
    for index, line in enumerate(lines):
        name, argument = _parts(line)
        if not name or name.startswith("#"):
            continue
        if not (_resembles_directive(name) or _is_typo(name, argument, found)):
            return found, index
        if name not in _USAGE:
            raise _bad_line(index + 1, f"{quote(name)} is no directive; they are {', '.join(_USAGE)}.")
        if name in seen and name != FOLD:
            raise _bad_line(index + 1, f"{name} is given twice.")
        if not _apply(found, name, argument):
            raise _bad_line(index + 1, f"write {_USAGE[name]}, not {quote(line.strip())}.")
        seen.add(name)
    return found, index + 1


def refuse_late_directive(body: str, start: int) -> None:
    """Refuse a directive that stands among the words. `body` is the list from line number `start` on."""
    for line in islice(_MAY_BE_DIRECTIVE.finditer(body), _MOST_LOOKED_AT) if "@" in body else ():
        if _resembles_directive(name := _parts(line[0])[0]):
            number = start + body.count("\n", 0, line.start()) + 1
            raise _bad_line(number, f"{quote(name)} comes too late: directives stand before the first word.")


def _resembles_directive(name: str) -> bool:
    if not name.startswith("@"):
        return "-" in name and f"@{name}" in _USAGE
    long_names = _USAGE.keys() - _SHORT_NAMES
    return name in _USAGE or bool(get_close_matches(name.lower(), long_names, cutoff=_LIKENESS_OF_A_TYPO))


def _is_typo(name: str, argument: str, so_far: Directives) -> bool:
    """Whether a line is a mistyped directive. Read as an entry, it would turn a block list into the list itself."""
    if not name.startswith("@") or so_far.release == "1.0":
        return False
    if so_far.base and name[1:].isalnum() and not argument:  # block lists hold entries such as '@ss'
        return name[1:].lower() in _WORDS_OF_DIRECTIVES
    return name[1:2].isalpha() or (name == "@" and bool(argument))


def _parts(line: str) -> tuple[str, str]:
    match = _NAME_AND_ARGUMENT.match(_BIDI_CONTROL.sub("", line).replace("\t#", " #").split(" #")[0])
    assert match
    return match[1], match[2].rstrip(',;" \t').strip()


def _apply(found: Directives, name: str, argument: str) -> bool:
    """Record one directive in `found`, and return whether its argument is valid."""
    if name == SUBTRACT:
        found.base = argument
        return bool(argument)
    words = re.sub(_PADDING, " ", unicodedata.normalize("NFC", argument)).split()
    if name == ALPHABET:
        found.alphabet = "".join(words)
        return found.alphabet.isalpha()
    if name == FOLD:
        pairs = re.sub(" ?= ?", "=", " ".join(words)).split()
        found.merged += tuple((pair[0], pair[-1]) for pair in pairs)
        return bool(pairs) and all(pair[1:-1] == "=" and pair[::2].isalpha() for pair in pairs)
    if name == FOLD_ACCENTS:
        found.spared = "".join(words[1:]).replace("İ", "").lower()
        accented = all(char.isalpha() and unaccented(char) != char for char in found.spared)
        return not words or (words[0] == "except" and len(words) > 1 and accented)
    if name == CASE:
        found.turkish = argument.lower() == "turkish"
        return argument.lower() in ("turkish", "plain")
    if name == FIRST_WORD:
        found.first_word = True
        return not argument
    if name == READ_AS:
        found.release = found.release or argument
        return argument == "1.2"
    found.release = "1.0"
    return not argument


def _bad_line(number: int, fault: str) -> Malformed:
    return Malformed("invalid_word_list", f"Line {number}: {fault}")
