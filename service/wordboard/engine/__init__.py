"""Games by name and `rules` number, bound to dictionaries, and all that can be asked of them."""

import re
from collections.abc import Iterable
from contextlib import suppress

from wordboard.core.advice import Vocabulary, vocabulary_in
from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import NotInDictionary, Refused, quote
from wordboard.core.game import FIRST_RULES, AnyGame, Game, M, P, Position
from wordboard.dictionaries.bundled import (
    BUNDLED_CHECKSUMS,
    RESERVED_IDS,
    bundled,
    bundled_offensive_words,
    is_bundled,
)
from wordboard.engine.registry import GAMES, find_definition
from wordboard.games import AnyBound, BoundGame
from wordboard.wire.parsing import Json


class Engine:
    """Every game with the bundled dictionaries and any others. Each pair's tables are built once.

    `offensive_words`, if given, replace the bundled ones.
    """

    def __init__(self, own: Iterable[Dictionary] = (), offensive_words: frozenset[str] | None = None) -> None:
        self.offensive_words = bundled_offensive_words() if offensive_words is None else offensive_words
        self._own = {each.id: each for each in own if each.id not in RESERVED_IDS}
        self._bound: dict[tuple[type[AnyGame], str], AnyBound] = {}
        self._checksums = BUNDLED_CHECKSUMS | {id: each.sha256 for id, each in self._own.items()}
        self.dictionary_ids = tuple(self._checksums)

    def dictionary(self, id: str) -> Dictionary:
        if id not in self._checksums:
            known = ", ".join(self.dictionary_ids)
            raise Refused("unknown_dictionary", f"There is no dictionary {quote(id)}; choose from {known}.")
        return self._own.get(id) or bundled(id)

    def id_with_checksum(self, sha256: str, id: str) -> str:
        """Find the id of a list that has exactly the words of this checksum. Their old `id` is tried first."""
        wanted = sha256.lower()
        if self._checksums.get(id) == wanted:
            return id
        for other, checksum in self._checksums.items():
            if checksum == wanted:
                return other
        upgrade_step = self._own[id].upgrade_step if id in self._own else ""
        raise Refused(
            "dictionary_mismatch",
            f"{played_with(id, sha256)}, and no list here has those words. "
            f"Restore that version of its file beside the other word lists, under any name.{upgrade_step}",
        )

    def vocabulary(self, game: AnyGame, id: str | None) -> Vocabulary:
        known = None if id is None else self.dictionary(id)
        return vocabulary_in(game.dictionary, known, self.offensive_words)

    def bind(
        self, name: str, dictionary: str | None = None, rules: int = FIRST_RULES, sha256: str | None = None
    ) -> AnyBound:
        """Return a game on a word list. With a checksum, that is whichever list has those words, under any name."""
        definition = find_definition(name, rules)
        id = definition.kind.default_dictionary if dictionary is None else dictionary
        if sha256 is not None:
            id = self.id_with_checksum(sha256, id)
        if (key := (definition.kind, id)) not in self._bound:
            self._bound[key] = BoundGame(definition, definition.kind(self.dictionary(id)))
        return self._bound[key]

    def preload(self) -> None:
        """Build every table now, so that forked workers share them."""
        for name, definitions in GAMES.items():
            for rules in definitions:
                for id in self.dictionary_ids:
                    with suppress(Refused):  # an unsuitable pair is refused when it is asked for
                        self.bind(name, id, rules)


BUNDLED = Engine()


def bind(name: str, dictionary: str | Dictionary | None, rules: int) -> AnyBound:
    """Return a game on its default dictionary, on a bundled one by id, or on any other."""
    if not isinstance(dictionary, Dictionary):
        return BUNDLED.bind(name, dictionary, rules)
    if is_bundled(dictionary) and dictionary is bundled(dictionary.id):  # its tables are shared
        return BUNDLED.bind(name, dictionary.id, rules)
    definition = find_definition(name, rules)
    return BoundGame(definition, definition.kind(dictionary))


def open_state(engine: Engine, name: str, state: Json) -> tuple[AnyBound, Position]:
    """Return the game that a state names, and the state's position in it."""
    fields = dict(state)
    id, sha256 = fields.pop("dictionary", None), fields.pop("dictionary_sha256", None)
    bound = engine.bind(name, id, fields.pop("rules", FIRST_RULES), sha256)
    return bound, evaluate_stored(bound.game, fields)


def evaluate_stored(game: Game[P, M], fields: Json) -> P:
    """Evaluate a stored state. If it does not fit its list, say how to read that as an earlier release did."""
    try:
        return game.evaluate(**fields)
    except NotInDictionary as refusal:
        raise Refused(refusal.code, refusal.detail + game.dictionary.upgrade_step) from None


def played_with(id: str, sha256: str) -> str:
    """Write the start of the refusal for a stored game whose words are not at hand."""
    shown = sha256 if re.fullmatch("[0-9a-fA-F]{64}", sha256) else quote(sha256)
    return f"The game was played with the word list {quote(id)} that has sha256 {shown}"
