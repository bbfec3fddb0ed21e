"""States: from one that fits the schema to a game and a position."""

from typing import Any

from wordboard.core.game import AnyGame
from wordboard.engine import Engine
from wordboard.wire.parsing import Json


def open_state(engine: Engine, name: str, state: Json) -> tuple[AnyGame, Any]:
    fields = dict(state)
    game = engine.game(name, fields.pop("dictionary", None), fields.pop("rules", None))
    return game, game.evaluate(**fields)
