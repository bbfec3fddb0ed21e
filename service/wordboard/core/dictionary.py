"""A set of words, with its alphabet and checksum."""

import unicodedata
from collections.abc import Iterable
from functools import partial
from hashlib import sha256
from typing import Any

from wordboard.core.arguments import as_items, require
from wordboard.core.casing import capital, is_turkish, typed_capitals
from wordboard.core.errors import Malformed, quote


class Dictionary:
    """Words in any case go in; they are held in NFC and upper case.

    `turkish` pairs i with İ and ı with I. Left out, it is true if the words hold ı or İ.
    """

    def __init__(
        self,
        id: str,
        words: Iterable[str],
        *,
        source: str = "",
        licence: str = "",
        turkish: bool | None = None,
    ) -> None:
        self.id = require(id, str, "id", "a string")
        self.source = source
        self.licence = licence
        entries = [
            unicodedata.normalize("NFC", require(word, str, "A word", "a string"))
            for word in as_items(words, "words", "a collection of strings")
        ]
        for entry in entries:
            if not entry.isalpha():
                raise Malformed(
                    "invalid_word_list", f"{quote(entry)} is not a word: it must be letters only."
                )
        typed = "\n".join(entries)
        self.turkish = (
            is_turkish(typed) if turkish is None else require(turkish, bool, "turkish", "True or False")
        )
        capitals = {ord(char): capital(char, self.turkish) for char in set(typed)}
        # A list, not a set, is sorted: most files are nearly in order already.
        distinct = dict.fromkeys(sorted(typed.translate(capitals).split()))
        self.words = frozenset(distinct)
        self.ordered = tuple(distinct)
        self.alphabet = "".join(sorted(set(capitals.values()) - {"\n"}))
        self.text = "\n".join([*distinct, ""]).encode()
        self.sha256 = sha256(self.text).hexdigest()

    def __repr__(self) -> str:
        return f"<Dictionary {self.id}: {len(self.words)} words>"

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process gets the words once, and how they are read."""
        rebuild = partial(Dictionary, source=self.source, licence=self.licence, turkish=self.turkish)
        return rebuild, (self.id, self.ordered)

    def __contains__(self, word: str) -> bool:
        return self.spell(require(word, str, "A word", "a string")) in self.words

    def spell(self, typed: str) -> str:
        """Typed text as this dictionary writes it."""
        return typed_capitals(typed, self.turkish)
