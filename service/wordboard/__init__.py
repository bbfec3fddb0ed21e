"""The Wordboard engine. The names in `__all__` are the library; every other module may change."""

from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import Malformed, Refused, WordboardError
from wordboard.core.game import Game, Position
from wordboard.core.replay import replay
from wordboard.engine import load_game
from wordboard.games.excelsior.rules import Step
from wordboard.games.wordmove.state import Mark, Move, Scramble, Submit
from wordboard.players import Hint, hint

__all__ = [
    "Dictionary",
    "Game",
    "Hint",
    "Malformed",
    "Mark",
    "Move",
    "Position",
    "Refused",
    "Scramble",
    "Step",
    "Submit",
    "WordboardError",
    "hint",
    "load_game",
    "replay",
]
