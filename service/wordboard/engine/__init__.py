"""Games by name and `rules` number, bound to dictionaries, and all that can be asked of them."""

from collections.abc import Iterable
from contextlib import suppress

from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import Refused, quote
from wordboard.core.game import FIRST_RULES, AnyGame, Position
from wordboard.core.vocabulary import Vocabulary, vocabulary_in
from wordboard.dictionaries.bundled import BUNDLED_IDS, bundled_offensive_words, meant_by
from wordboard.engine.registry import GAMES, find_definition
from wordboard.wire.parsing import Json


class Engine:
    """Every game with the bundled dictionaries and any others. Each pair's tables are built once.

    Own offensive words take the place of the bundled ones.
    """

    def __init__(self, own: Iterable[Dictionary] = (), offensive_words: frozenset[str] | None = None) -> None:
        self.offensive_words = bundled_offensive_words() if offensive_words is None else offensive_words
        self._own = {dictionary.id: dictionary for dictionary in own}
        self._games: dict[tuple[type[AnyGame], str], AnyGame] = {}
        self.dictionary_ids = tuple(dict.fromkeys([*BUNDLED_IDS, *self._own]))

    def dictionary(self, id: str) -> Dictionary:
        if not (found := meant_by(id, lambda: self._own.get(id))):
            known = ", ".join(self.dictionary_ids)
            raise Refused("unknown_dictionary", f"There is no dictionary {quote(id)}; choose from {known}.")
        return found

    def vocabulary(self, game: AnyGame, id: str | None) -> Vocabulary:
        known = None if id is None else self.dictionary(id)
        return vocabulary_in(game.dictionary, known, self.offensive_words)

    def game(self, name: str, dictionary: str | None = None, rules: int = FIRST_RULES) -> AnyGame:
        kind = find_definition(name, rules).kind
        key = (kind, kind.default_dictionary if dictionary is None else dictionary)
        if key not in self._games:
            self._games[key] = kind(self.dictionary(key[1]))
        return self._games[key]

    def preload(self) -> None:
        """Build every table now, so that forked workers share them."""
        for name, definitions in GAMES.items():
            for rules in definitions:
                for id in self.dictionary_ids:
                    with suppress(Refused):  # an unsuitable pair is refused when it is asked for
                        self.game(name, id, rules)


BUNDLED = Engine()


def bind(name: str, dictionary: str | Dictionary | None, rules: int) -> AnyGame:
    """A game with its default dictionary, a bundled one by id, or any other."""
    if isinstance(dictionary, Dictionary):
        return find_definition(name, rules).kind(dictionary)
    return BUNDLED.game(name, dictionary, rules)


def open_state(engine: Engine, name: str, state: Json) -> tuple[AnyGame, Position]:
    fields = dict(state)
    game = engine.game(name, fields.pop("dictionary", None), fields.pop("rules", FIRST_RULES))
    return game, game.evaluate(**fields)
