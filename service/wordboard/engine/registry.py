"""The one place where games are registered, by name and `rules` number."""

from typing import Any

from wordboard.core.errors import Malformed, Refused, quote
from wordboard.core.game import FIRST_RULES
from wordboard.games import AnyDefinition
from wordboard.games.excelsior.definition import EXCELSIOR
from wordboard.games.wordmove.definition import WORDMOVE
from wordboard.wire.fields import Choice, Field
from wordboard.wire.notation import Schemas

GAMES: dict[str, dict[int, AnyDefinition]] = {}  # by name, then by rules


def register(definition: AnyDefinition) -> None:
    name, rules = definition.kind.name, definition.kind.rules
    if GAMES.setdefault(name, {}).setdefault(rules, definition) is not definition:
        raise ValueError(f"Rules {rules} of {name} are registered already.")


def find_definition(name: str, rules: int = FIRST_RULES) -> AnyDefinition:
    if name not in GAMES:
        raise Malformed("invalid_request", f"There is no game {quote(name)}; choose from {', '.join(GAMES)}.")
    if rules not in GAMES[name]:
        known = " and ".join(map(str, GAMES[name]))
        raise Refused("unknown_rules", f"There are no rules {rules}; this release plays rules {known}.")
    return GAMES[name][rules]


def schemas_for(name: str, document: object) -> Schemas:
    """Return the schemas for the rules that unchecked JSON names. It may be a state, a record, or hold a `state`.

    Unknown rules get those of the first, so that a fault in the shape is reported before them.
    """
    holder = document.get("state", document) if isinstance(document, dict) else None
    rules = holder.get("rules") if isinstance(holder, dict) else None
    known = isinstance(rules, int | float) and rules in GAMES[name]
    return GAMES[name][int(rules or 0) if known else FIRST_RULES].schemas


class GameName(Field):
    """A field that holds the name of a game. It takes any that is registered by the time that it is read."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        return Choice(*GAMES).deserialize(value)


register(EXCELSIOR)
register(WORDMOVE)
