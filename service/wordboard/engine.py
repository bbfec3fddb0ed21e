"""Puts games and dictionaries together."""

from collections.abc import Iterable
from contextlib import suppress

from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import Malformed, Refused, quote
from wordboard.core.game import AnyGame
from wordboard.dictionaries.bundled import BUNDLED_IDS, bundled
from wordboard.games import GAMES


class Engine:
    """Every game with the bundled dictionaries and any others. Each pair's tables are built once."""

    def __init__(self, own: Iterable[Dictionary] = ()) -> None:
        self._own = {dictionary.id: dictionary for dictionary in own}
        self._games: dict[tuple[str, str], AnyGame] = {}
        self.dictionary_ids = (*BUNDLED_IDS, *self._own)

    def dictionary(self, id: str) -> Dictionary:
        if id not in self.dictionary_ids:
            known = ", ".join(self.dictionary_ids)
            raise Refused("unknown_dictionary", f"There is no dictionary {quote(id)}; choose from {known}.")
        return self._own[id] if id in self._own else bundled(id)

    def game(self, name: str, dictionary: str | None = None, rules: int | None = None) -> AnyGame:
        kind = _game_type(name)
        if rules is not None and rules != kind.rules:
            raise Refused(
                "unknown_rules", f"There are no rules {rules}; this release plays rules {kind.rules}."
            )
        key = (name, kind.default_dictionary if dictionary is None else dictionary)
        if key not in self._games:
            self._games[key] = kind(self.dictionary(key[1]))
        return self._games[key]

    def preload(self) -> None:
        """Build every table now, so that forked workers share them."""
        for name in GAMES:
            for id in self.dictionary_ids:
                with suppress(Refused):  # an unsuitable pair is refused when it is asked for
                    self.game(name, id)


def _game_type(name: str) -> type[AnyGame]:
    if name not in GAMES:
        raise Malformed("invalid_request", f"There is no game {quote(name)}; choose from {', '.join(GAMES)}.")
    return GAMES[name]


_BUNDLED = Engine()


def load_game(name: str, dictionary: str | Dictionary | None = None) -> AnyGame:
    """A game with its default dictionary, a bundled one by id, or your own."""
    if isinstance(dictionary, Dictionary):
        return _game_type(name)(dictionary)
    return _BUNDLED.game(name, dictionary)
