"""A list's letters: their case, their script, and which are read as others. Directives override what is detected."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import filterfalse

from wordboard.core.errors import quote
from wordboard.core.spelling import ACCENT, Spelling, capital, characters_in, turkish_share
from wordboard.dictionaries import older
from wordboard.dictionaries.directives import ALPHABET, CASE, FOLD, Directives
from wordboard.dictionaries.tables import sample_evenly, unreadable

_MAYBE_TURKISH, _SURELY_TURKISH = 0.02, 0.2  # from these values of `turkish_share`
# Forms that are no letters of their own: those for a word's end, and those that Unicode has no capital for.
_USUAL_FORMS = {"HEBREW": dict(zip("ךםןףץ", "כמנפצ", strict=True)), "GREEK": {"ΐ": "Ϊ", "ΰ": "Ϋ"}}
_ACCENTED_CYRILLIC = "ёѐѝ"  # writers drop these accents, but Й, Ї, Ў and the others are letters of their own
_WRITTEN_WITH_CJK = ("HIRAGANA", "KATAKANA", "IDEOGRAPHIC")
_MOST_FOREIGN = 0.4  # of the words


def spelling_of(words: Sequence[str], directives: Directives, inherited: Spelling | None) -> Spelling:
    """Work out how a list is spelled. A list that subtracts passes its base's words, and inherits its spelling."""
    spelling = inherited or Spelling(_is_turkish(words, directives))
    if directives.turkish is not None:
        spelling = replace(spelling, turkish=directives.turkish)
    if directives.spared is not None:
        spelling = replace(spelling, folds=True, spared=directives.spared)
    merged = _merged(spelling, directives)
    if directives.spared is not None and not directives.release:
        spelling = replace(spelling, spared=spelling.spared + _cyrillic_letters(words, spelling.spared))
    if not (inherited or directives.release):
        kept = {*merged.values(), *spelling.spared, *(letter for letter, _ in directives.merged)}
        forms = _USUAL_FORMS.get(_main_script(directives.alphabet or words), {})
        merged |= {form: merged.get(usual, usual) for form, usual in forms.items() if form not in kept}
    spelling = replace(spelling, merged=tuple(merged.items()))
    return spelling if inherited else spelling.learn(words)


def _is_turkish(words: Sequence[str], directives: Directives) -> bool:
    share = turkish_share(words)
    if directives.release:
        return share >= older.TURKISH_FROM[directives.release]
    if directives.turkish is None and _MAYBE_TURKISH <= share < _SURELY_TURKISH:
        raise unreadable(
            f"Some of its words hold ı or İ, so it is unclear whether it is Turkish; "
            f"put '{CASE} turkish' or '{CASE} plain' at the top."
        )
    return share >= _SURELY_TURKISH


def _merged(spelling: Spelling, directives: Directives) -> dict[str, str]:
    merged = dict(spelling.merged)
    for pair in directives.merged:
        letter, target = (capital(each, spelling.turkish) for each in pair)
        if letter != target and merged.setdefault(letter, target) != target:
            raise unreadable(
                f"{FOLD} makes {letter} both {merged[letter]} and {target}; keep one of the two."
            )
    if both := merged.keys() & merged.values():
        raise unreadable(
            f"{FOLD} has {min(both)} on both sides of '='; fold each letter straight to its last form."
        )
    return merged


def _cyrillic_letters(words: Sequence[str], spared: str) -> str:
    """Return the small Cyrillic letters that only look accented, and so must not be folded."""
    cyrillic = {letter.lower() for letter in characters_in("".join(words)) if _script(letter) == "CYRILLIC"}
    composed = {letter for letter in cyrillic if ACCENT.search(unicodedata.normalize("NFD", letter))}
    return "".join(sorted((composed | {*"йїў"}) - {*_ACCENTED_CYRILLIC, *spared})) if cyrillic else ""


def foreign_words(words: list[str]) -> list[str]:
    """Return the words that have a letter from another script than the list's main one."""
    if (text := "".join(words)).isascii():
        return []
    main, scripts = _main_script(words), {letter: _script(letter) for letter in characters_in(text)}
    # Hawaiian, Uzbek and Ukrainian count modifiers such as ʻ as letters.
    letters = {letter for letter, script in scripts.items() if script in (main, "MODIFIER")}
    if len(letters) == len(scripts):
        return []
    foreign = list(filterfalse(letters.issuperset, words))
    if len(foreign) > _MOST_FOREIGN * len(words):
        raise unreadable(
            f"It mixes {main.title()} letters with others, as in {quote(foreign[0])}, so it is unclear which words "
            f"are meant; put '{ALPHABET} LETTERS' at the top, with the letters to keep."
        )
    return foreign


def _main_script(words: Sequence[str]) -> str:
    scripts = Counter(_script(word[len(word) // 2]) for word in sample_evenly(words, len(words)))
    return max(scripts, key=lambda script: (script != "MODIFIER", scripts[script]))


def _script(letter: str) -> str:
    """Return a letter's script, which is the first word of its Unicode name."""
    name = unicodedata.name(letter, "CJK")
    return "CJK" if name.startswith(_WRITTEN_WITH_CJK) else name.split()[0]
