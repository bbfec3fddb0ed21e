"""Naming a game to another process: a searcher, or a tournament's job on any machine."""

import pickle
import zlib
from dataclasses import dataclass, field

from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import Refused, quote
from wordboard.core.game import AnyGame
from wordboard.dictionaries.bundled import is_bundled
from wordboard.engine import bind


def pack_words(dictionary: Dictionary) -> bytes | None:
    """A list that is not bundled travels whole: its file may have changed, or be on another machine."""
    return None if is_bundled(dictionary) else zlib.compress(pickle.dumps(dictionary), 1)


@dataclass(frozen=True)
class GameSpec:
    name: str
    rules: int
    dictionary: str
    sha256: str
    words: bytes | None = field(default=None, repr=False)  # from `pack_words`

    @classmethod
    def of(cls, game: AnyGame) -> "GameSpec":
        words = game.dictionary
        return cls(game.name, game.rules, words.id, words.sha256, pack_words(words))

    def build(self) -> AnyGame:
        """Exactly that game, or a refusal: this process may run another release."""
        words = self.dictionary if self.words is None else pickle.loads(zlib.decompress(self.words))
        game = bind(self.name, words, self.rules)
        if game.dictionary.sha256 != self.sha256:
            raise Refused(
                "dictionary_mismatch",
                f"{quote(self.dictionary)} has sha256 {game.dictionary.sha256} here, not {self.sha256}.",
            )
        return game
