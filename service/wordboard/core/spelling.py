"""How one dictionary writes text: its case, and whether it drops accents."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import filterfalse

from wordboard.core.accents import unaccented
from wordboard.core.casing import capital, paired


def characters_in(text: str) -> set[str]:
    """As `set(text)`, many times faster: a sample has nearly all of them, and a search finds the rest."""
    seen = set(text[:: len(text) // 2000 + 1])
    return seen.union(re.findall(f"[^{re.escape(''.join(seen))}]", text)) if text else seen


@dataclass(frozen=True)
class Spelling:
    turkish: bool = False  # i pairs with İ, and ı with I
    folds: bool = False  # accents are dropped
    spared: str = ""  # the small letters that keep theirs
    variants: str = ""  # letters that can be typed only because the list uses them, as ı in 'kadıköy'

    def learn(self, words: Sequence[str]) -> "Spelling":
        """This spelling, able to take each of these words typed as it is."""
        letters = characters_in("".join(filterfalse(str.isascii, words)))
        odd = {char for char in letters if paired(char, self.turkish) != capital(char, self.turkish)}
        return replace(self, variants="".join(sorted(odd | set(self.variants))))

    def listed(self, words: Sequence[str]) -> list[str]:
        """Words of a list, given in NFC, as the dictionary writes them."""
        text = "\n".join(words)
        if text.isascii() and not self.turkish:
            return text.upper().split()
        written = {char: self._written(char) for char in characters_in(text)}
        usual = all(char.upper() == upper for char, upper in written.items())
        return (text.upper() if usual else text.translate(str.maketrans(written))).split()

    def typed(self, text: str) -> str:
        """Typed text as the dictionary writes it."""
        if text.isascii() and not self.turkish:
            return text.upper()
        return "".join(
            self._written(char)
            if char in self.variants or paired(char, self.turkish) == capital(char, self.turkish)
            else char
            for char in unicodedata.normalize("NFC", text)
        )

    def _written(self, char: str) -> str:
        upper = capital(char, self.turkish)
        if not self.folds or (self.turkish and upper == "İ"):  # that dot is no accent
            return upper
        small = upper.lower()
        bare = unaccented(small, self.spared)
        return upper if bare == small else "".join(capital(each, self.turkish) for each in bare)
