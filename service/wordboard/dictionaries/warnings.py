"""What is worth a warning in the way that a word list was read. A game's definition may add more."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from wordboard.core.dictionary import Dictionary, letter_counts
from wordboard.core.errors import quote
from wordboard.dictionaries.directives import CASE, FOLD_ACCENTS
from wordboard.dictionaries.own import OwnList


class Concern(NamedTuple):
    sentence: str
    remedy: str = ""  # too long for one line, so only `check` shows it
    spoils: str = ""  # the game that it leaves hardly playable


_MOST_LOST = 0.1  # of the entries
_MOST_SENSES = 3  # a list with glosses or tags may give one word so many lines
_UNCLEAR_CASE = (0.02, 0.2)  # of `turkish_share`
_ACCENTED_CYRILLIC = "ЁЀЍ"  # writers drop these accents, but Й, Ї, Ў and the others are letters of their own


def misreadings(own: OwnList) -> Iterator[Concern]:
    read = own.read
    if read.skipped.count > _MOST_LOST * read.entries:
        yield Concern(
            f"{read.skipped.count:,} of its {read.entries:,} entries ({read.skipped.count / read.entries:.0%}) "
            f"are skipped as no word, such as {read.skipped.examples[0]}."
        )
    if read.stems.count:
        yield Concern(
            "It is a Hunspell dictionary: its stems are read, but their forms, such as plurals, are not."
        )
    if read.phrases.count:
        yield Concern(
            f"Phrases remove nothing, and it has {read.phrases.count:,}, such as {read.phrases.examples[0]}."
        )
    if read.crowded.count:
        yield Concern(
            f"Only the first word of a line is read, and there are many on {read.crowded.examples[0]}."
        )
    if own.turkish_share is not None and _UNCLEAR_CASE[0] <= own.turkish_share < _UNCLEAR_CASE[1]:
        yield Concern(
            f"Whether it is Turkish is unclear, and it is read as if {'it were' if own.dictionary.turkish else 'not'}; "
            f"put '{CASE} turkish' or '{CASE} plain' at the top."
        )
    yield from _cut_phrases(own)
    yield from _merged_letters(own)
    if own.base:
        for concern in misreadings(own.base):
            yield concern._replace(sentence=f"In {own.base.path.name}: {concern.sentence}")


def _cut_phrases(own: OwnList) -> Iterator[Concern]:
    cut = {word: endings for word, endings in own.read.endings.items() if len(endings) > _MOST_SENSES}
    if (lines := sum(map(len, cut.values()))) > _MOST_LOST * own.read.entries:
        word = max(cut, key=lambda word: len(cut[word]))
        first, second = (quote(f"{word} {ending}") for ending in sorted(cut[word])[:2])
        yield Concern(
            f"A space ends a word, so {lines:,} different lines are cut to only {len(cut):,}: "
            f"{first} and {second} are both read as {quote(own.dictionary.spell(word))}.",
            "To play each such line as one word, remove its spaces; otherwise remove the line.",
        )


def _merged_letters(own: OwnList) -> Iterator[Concern]:
    if lost := lost_letters(own):
        changes = ", ".join(f"{letter} into {own.dictionary.spell(letter)}" for letter in lost)
        spared = own.dictionary.spelling.spared.upper() + lost
        yield Concern(
            f"{FOLD_ACCENTS} turns one letter into a different one: {changes}.",
            f"To keep them apart, write that line as:\n{FOLD_ACCENTS} except {spared}",
        )


def lost_letters(own: OwnList) -> str:
    """The Cyrillic letters that @fold-accents took for accented ones, less any strays from another language."""
    if not own.unaccented or main_script(own.dictionary) != "CYRILLIC":
        return ""
    counts = letter_counts(own.dictionary.ordered, own.dictionary.alphabet) + own.unaccented
    cyrillic = {letter for letter in counts if script_of(letter) == "CYRILLIC"}
    native = slavic_alphabet(cyrillic, counts) or cyrillic
    return "".join(sorted(native.intersection(own.unaccented).difference(_ACCENTED_CYRILLIC)))


# Scripts and alphabets

_SAMPLED_WORDS = 1000
_WRITTEN_WITH_CJK = ("HIRAGANA", "KATAKANA", "IDEOGRAPHIC")
# A wrong encoding leaves one Slavic language's letters in another's words, too often for them to count as rare.
SLAVIC_ALPHABETS = [
    {*"АБВГДЕЖЗКЛМНОПРСТУФХЦЧШ", *others}
    for others in (
        "ЁИЙЩЪЫЬЭЮЯЍ",  # Russian and Bulgarian
        "ҐЄИІЇЙЩЬЮЯ",  # Ukrainian
        "ЁІЙЎЫЬЭЮЯ",  # Belarusian
        "ЂИЈЉЊЋЏ",  # Serbian
        "ЃЅИЈЉЊЌЏЀЍ",  # Macedonian
    )
]
_MOST_OUTSIDE = 0.03  # of a list's Cyrillic letters; with more, it is in none of those languages


def slavic_alphabet(letters: set[str], counts: Counter[str]) -> set[str] | None:
    def uses(some: set[str]) -> int:
        return sum(counts[letter] for letter in some)

    best = min(SLAVIC_ALPHABETS, key=lambda alphabet: uses(letters - alphabet))
    return best if uses(letters - best) <= _MOST_OUTSIDE * uses(letters) else None


def main_script(dictionary: Dictionary) -> str:
    spread = dictionary.ordered[:: len(dictionary.ordered) // _SAMPLED_WORDS + 1]
    return Counter(script_of(word[0]) for word in spread).most_common(1)[0][0]


def script_of(letter: str) -> str:
    """Unicode names a letter after its script."""
    name = unicodedata.name(letter, "CJK")
    return "CJK" if name.startswith(_WRITTEN_WITH_CJK) else name.split()[0]
