"""Rules 2 of both games, for the tests alone: each is a small subclass, registered beside rules 1."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from wordboard.engine.registry import GAMES, find_definition
from wordboard.games.excelsior.rules import Excelsior
from wordboard.games.wordmove.rules import WordMove

LAST_TURN = 5


class DoubleExcelsior(Excelsior):
    """Every score is doubled."""

    rules = 2

    def position(self, state):
        position = super().position(state)
        return position._replace(score=2 * position.score)


class ShortWordMove(WordMove):
    """The game is over after five turns."""

    rules = 2

    def position(self, state):
        position = super().position(state)
        return position._replace(over=position.over or state.turn >= LAST_TURN)


DEFINITIONS = [replace(find_definition(kind.name), kind=kind) for kind in (DoubleExcelsior, ShortWordMove)]

# Python imports sitecustomize.py as it starts, so a command, a search process or a bot has these rules too.
_HERE = Path(__file__).parent
ENV = {"PYTHONPATH": os.pathsep.join(map(str, (_HERE, _HERE.parent.parent)))}


@contextmanager
def registered() -> Iterator[None]:
    """Within the block, this process and any that it starts have rules 2."""
    games = {each.kind.name: GAMES[each.kind.name] | {each.kind.rules: each} for each in DEFINITIONS}
    with patch.dict(GAMES, games), patch.dict(os.environ, ENV):
        yield
