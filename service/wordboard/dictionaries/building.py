"""From the words that were read to a dictionary, as the list's directives say."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from wordboard.core.casing import TURKISH_FROM, turkish_share
from wordboard.core.dictionary import Dictionary, spelled_dictionary
from wordboard.core.errors import quote
from wordboard.core.spelling import Spelling
from wordboard.dictionaries.directives import ALPHABET, Directives
from wordboard.dictionaries.reading import Reading, bad_list


@dataclass(frozen=True)
class OwnList:
    path: Path
    dictionary: Dictionary
    read: Reading
    base: "OwnList | None" = None
    absent: list[str] = field(default_factory=list)  # words to subtract that the base does not hold
    foreign: list[str] = field(default_factory=list)  # words that its @alphabet left out
    turkish_share: float | None = None  # where its case had to be told from its words


def build(path: Path, id: str, words: list[str], read: Reading, base: OwnList | None) -> OwnList:
    directives = read.directives
    reshapes = directives.alphabet is not None or directives.spared is not None
    if not (words or read.phrases.count or (base and reshapes)):
        skips = read.skipped.examples[:1]
        why = "".join(f" It skips {example}, which is not letters only." for example in skips)
        raise bad_list(path, f"It holds no word.{why}")

    absent: list[str] = []
    foreign: list[str] = []
    if base is None:
        spelling, share = _own_spelling(words, directives)
        kept, source, licence = spelling.listed(words), path.name, "Not stated"
    else:
        whole, share = base.dictionary, None
        spelling = _directed(whole.spelling, directives)
        kept, absent = _subtract(spelling.listed(whole.ordered), spelling.listed(words))
        source, licence = f"{whole.id}, less the words in {path.name}", whole.licence
        if not kept:
            raise bad_list(path, f"It leaves no word of {quote(whole.id)}.")

    if directives.alphabet is not None:
        (letters,) = spelling.listed([directives.alphabet])
        foreign = [word for word in kept if word.strip(letters)]
        kept = [word for word in kept if not word.strip(letters)]
        if not kept:
            raise bad_list(path, f"None of its words keeps to the letters of its {ALPHABET} line.")
    dictionary = spelled_dictionary(id, kept, spelling, source, licence)
    return OwnList(path, dictionary, read, base, absent, foreign, share)


def _own_spelling(words: Sequence[str], directives: Directives) -> tuple[Spelling, float | None]:
    share = turkish_share(words)
    turkish = share > 0 if directives.release_1 else share >= TURKISH_FROM
    decided = directives.release_1 or directives.turkish is not None
    return _directed(Spelling(turkish), directives).learn(words), None if decided else share


def _directed(spelling: Spelling, directives: Directives) -> Spelling:
    if directives.turkish is not None:
        spelling = replace(spelling, turkish=directives.turkish)
    if directives.spared is not None:
        spelling = replace(spelling, folds=True, spared=directives.spared)
    return spelling


def _subtract(whole: list[str], words: list[str]) -> tuple[list[str], list[str]]:
    """What is left, and which of `words` were never there."""
    unwanted = set(words)
    return [word for word in whole if word not in unwanted], sorted(unwanted.difference(whole))
