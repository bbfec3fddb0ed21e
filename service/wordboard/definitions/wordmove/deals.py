"""What is worth a warning in the letters that WordMove would deal from a word list."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from math import isqrt
from typing import NamedTuple

from wordboard.core.dictionary import Dictionary, letter_counts
from wordboard.core.errors import clip
from wordboard.core.spelling import ACCENT
from wordboard.core.vocabulary import EVERY_WORD
from wordboard.dictionaries.directives import ALPHABET, FOLD
from wordboard.dictionaries.own import OwnList
from wordboard.dictionaries.warnings import (
    SLAVIC_ALPHABETS,
    Concern,
    lost_letters,
    main_script,
    script_of,
    slavic_alphabet,
)
from wordboard.games.wordmove.letters import OPENING_LETTERS
from wordboard.games.wordmove.lexicon import playable_words
from wordboard.games.wordmove.rules import WordMove
from wordboard.games.wordmove.suggestions import suggest

_FINAL_FORMS = dict(zip("ךםןףץ", "כמנפצ", strict=True))
_RARE = 1 / 2000  # uses of a letter for each word; in ENABLE, J has 1/70
_LARGEST_ALPHABET = 100  # beyond it signs stand for syllables or words, and most are rare
# The share of deals from which strays are worth a warning. A rare letter may well be the language's own.
_FOREIGN_FROM, _RARE_FROM = 0.02, 0.1
_SAMPLED_DEALS = 100
_FEWEST_WITH_A_WORD = 0.25  # Korean lists have about 0.1, and those of alphabets over 0.8
_IN_ANY_SCRIPT = "ʻʼ"  # Hawaiian, Uzbek and Ukrainian count these as letters


def concerns(own: OwnList) -> list[Concern]:
    return [*_second_forms(own), *_stray_letters(own), *_wordless_deals(own)]


def _second_forms(own: OwnList) -> Iterator[Concern]:
    """Hebrew's final letters, and those such as Greek ΐ that stay small since Unicode has no capital for them."""
    dictionary = own.dictionary
    forms = {
        letter: usual
        for letter in dictionary.alphabet
        if (usual := _usual_form(letter)) and script_of(letter) == main_script(dictionary)
    }
    if forms:
        kind = (
            "final forms, which fit only at a word's end" if forms.keys() & _FINAL_FORMS else "small letters"
        )
        pairs = " ".join(f"{letter}={dictionary.spell(usual)}" for letter, usual in forms.items())
        yield Concern(
            f"WordMove deals these as letters of their own, though they are only {kind}: {' '.join(forms)}.",
            f"To read each as its usual letter, put this line at the top:\n{FOLD} {pairs}",
        )


def _usual_form(letter: str) -> str | None:
    if letter.upper() == letter:
        return _FINAL_FORMS.get(letter)
    capital = ACCENT.sub("", unicodedata.normalize("NFC", letter.upper()))
    return capital if len(capital) == 1 else None


def _stray_letters(own: OwnList) -> Iterator[Concern]:
    if not _alphabet_is_chosen(own) and (strays := find_strays(own.dictionary)):
        alphabet = strays.alphabet + lost_letters(own)  # so that the two remedies can be used together
        yield Concern(
            f"{strays.share:.0%} of WordMove's deals hold a letter that is foreign to the list, "
            f"or that hardly a word uses: {clip(strays.letters)}.",
            f"To keep only the words of its other letters, put this line at the top:\n{ALPHABET} {alphabet}",
        )


def _alphabet_is_chosen(own: OwnList) -> bool:
    return own.read.directives.alphabet is not None or bool(own.base and _alphabet_is_chosen(own.base))


class Strays(NamedTuple):
    letters: str  # the most often dealt first
    share: float  # of the deals that hold one
    alphabet: str  # the list's other letters


def find_strays(dictionary: Dictionary) -> Strays | None:
    """The letters of another script or language than the list's, and those that hardly a word uses."""
    alphabet = dictionary.alphabet
    if alphabet.isascii() or not (words := playable_words(dictionary)):
        return None
    counts = letter_counts(words, alphabet)
    main = main_script(dictionary)
    foreign = {letter for letter in alphabet if script_of(letter) != main and letter not in _IN_ANY_SCRIPT}
    own = set(alphabet) - foreign
    rare = {letter for letter in own if counts[letter] < _RARE * len(words) and not letter.isascii()}
    if main == "CYRILLIC" and (national := slavic_alphabet(own, counts)):
        foreign |= own & set().union(*SLAVIC_ALPHABETS) - national
        rare -= national
    strays = foreign | rare if len(own - rare) <= _LARGEST_ALPHABET else foreign

    if _share_of_deals(counts, foreign) < _FOREIGN_FROM and _share_of_deals(counts, strays) < _RARE_FROM:
        return None
    return Strays(
        "".join(letter for letter, uses in counts.most_common() if uses and letter in strays),
        _share_of_deals(counts, strays),
        "".join(letter for letter in alphabet if letter not in strays),
    )


def _share_of_deals(counts: Counter[str], letters: set[str]) -> float:
    """Each letter of a deal is drawn afresh, weighted as in the bag."""
    chance = sum(isqrt(counts[letter]) for letter in letters) / sum(map(isqrt, counts.values()))
    return 1 - (1 - chance) ** OPENING_LETTERS


def _wordless_deals(own: OwnList) -> Iterator[Concern]:
    """Only for signs that stand for syllables: however short a list in an alphabet is, its letters soon arrive."""
    dictionary = own.dictionary
    syllabic = len(dictionary.alphabet) > _LARGEST_ALPHABET or main_script(dictionary) == "HANGUL"
    if not (syllabic and playable_words(dictionary)):
        return
    game = WordMove(dictionary)
    deals = (game.new(seed) for seed in range(_SAMPLED_DEALS))
    with_a_word = sum(any(each.words for each in suggest(game, deal, iter, EVERY_WORD)) for deal in deals)
    if with_a_word < _FEWEST_WITH_A_WORD * _SAMPLED_DEALS:
        yield Concern(
            f"With {len(dictionary.alphabet):,} different letters, hardly any of WordMove's deals has a word to make: "
            f"in {with_a_word} of {_SAMPLED_DEALS}, one move makes one.",
            spoils=game.name,
        )
