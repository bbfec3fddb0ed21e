"""Handing a word list to a tournament's job, in another process on any machine."""

import pickle
import zlib
from dataclasses import dataclass, field

from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import Refused, quote
from wordboard.dictionaries.bundled import bundled, is_bundled


@dataclass(frozen=True)
class PackedWords:
    id: str
    sha256: str
    data: bytes | None = field(repr=False)  # None for a bundled list

    def unpack(self) -> Dictionary:
        """Return the dictionary. It is refused if its words differ here, as they may under another release."""
        words: Dictionary = (
            bundled(self.id) if self.data is None else pickle.loads(zlib.decompress(self.data))
        )
        if words.sha256 != self.sha256:
            raise Refused(
                "dictionary_mismatch", f"{quote(self.id)} has sha256 {words.sha256} here, not {self.sha256}."
            )
        return words


def pack_words(words: Dictionary) -> PackedWords:
    """Pack a dictionary for a job. A user's list goes whole, since its file may change or be on another machine."""
    return PackedWords(
        words.id, words.sha256, None if is_bundled(words) else zlib.compress(pickle.dumps(words), 1)
    )
