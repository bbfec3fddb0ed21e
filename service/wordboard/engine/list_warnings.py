"""What is worth a warning in a word list that loads: `dictionary check` and every start say the same."""

import sys
import warnings
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wordboard.core.errors import clip
from wordboard.dictionaries.building import OwnList
from wordboard.dictionaries.directives import ALPHABET, CASE
from wordboard.engine.strays import find_strays

_MOST_SKIPPED = 0.1
_UNCLEAR_CASE = (0.02, 0.2)  # of `turkish_share`


class Concern(NamedTuple):
    sentence: str
    remedy: str = ""  # too long for one line, so only `check` shows it


def concerns(own: OwnList) -> list[Concern]:
    found = [Concern(sentence) for sentence in _misreadings(own)]
    if not _alphabet_is_chosen(own) and (strays := find_strays(own.dictionary)):
        sentence = (
            f"{strays.share:.0%} of WordMove's deals hold a letter that is foreign to the list, "
            f"or that hardly a word uses: {clip(strays.letters)}."
        )
        remedy = "To keep only the words of its other letters, put this line at the top:"
        found.append(Concern(sentence, f"{remedy}\n{ALPHABET} {strays.alphabet}"))
    return found


def _warning_lines(lists: Iterable[OwnList]) -> Iterator[str]:
    """One line for each list that has anything to warn of."""
    for own in lists:
        if found := concerns(own):
            sentences = " ".join(concern.sentence for concern in found)
            yield f"{own.path}: {sentences} 'wordboard dictionary check' says more."


def print_warnings(lists: Iterable[OwnList]) -> None:
    """For commands."""
    for line in _warning_lines(lists):
        print(f"wordboard: warning: {line}", file=sys.stderr)


def warn_the_caller(lists: Iterable[OwnList]) -> None:
    """For the public functions that load lists. A warning points at the line that called them."""
    for line in _warning_lines(lists):
        warnings.warn(line, stacklevel=3)


def _misreadings(own: OwnList) -> Iterator[str]:
    read = own.read
    if read.skipped.count > _MOST_SKIPPED * read.entries:
        yield (
            f"{read.skipped.count:,} of its {read.entries:,} entries ({read.skipped.count / read.entries:.0%}) "
            f"are skipped as no word, such as {read.skipped.examples[0]}."
        )
    if read.stems.count:
        yield "It is a Hunspell dictionary: its stems are read, but their forms, such as plurals, are not."
    if read.phrases.count:
        yield f"Phrases remove nothing, and it has {read.phrases.count:,}, such as {read.phrases.examples[0]}."
    if read.crowded.count:
        yield f"Only the first word of a line is read, and there are many on {read.crowded.examples[0]}."
    if own.turkish_share is not None and _UNCLEAR_CASE[0] <= own.turkish_share < _UNCLEAR_CASE[1]:
        yield (
            f"Whether it is Turkish is unclear, and it is read as if {'it were' if own.dictionary.turkish else 'not'}; "
            f"put '{CASE} turkish' or '{CASE} plain' at the top."
        )
    if own.base:
        yield from (f"In {own.base.path.name}: {sentence}" for sentence in _misreadings(own.base))


def _alphabet_is_chosen(own: OwnList) -> bool:
    return own.read.directives.alphabet is not None or bool(own.base and _alphabet_is_chosen(own.base))
