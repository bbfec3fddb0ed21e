"""States: from one that fits the schema to a game and a position."""

from wordboard.core.game import FIRST_RULES, AnyGame, Position
from wordboard.engine import Engine
from wordboard.wire.parsing import Json


def open_state(engine: Engine, name: str, state: Json) -> tuple[AnyGame, Position]:
    fields = dict(state)
    game = engine.game(name, fields.pop("dictionary", None), fields.pop("rules", FIRST_RULES))
    return game, game.evaluate(**fields)
