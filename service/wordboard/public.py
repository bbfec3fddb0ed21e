"""The names that `import wordboard` gives, which keep working in every release. Any other may change."""

from wordboard.bots.running import run_bot
from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import Malformed, Refused, WordboardError
from wordboard.core.events import Event
from wordboard.core.game import Game, Position
from wordboard.core.grid import Cell
from wordboard.core.player import Effort
from wordboard.core.replay import replay
from wordboard.core.suggestion import Suggestion
from wordboard.core.word import Word
from wordboard.engine.hints import Hint
from wordboard.games.excelsior.rules import Excelsior, Step
from wordboard.games.excelsior.rules import Position as ExcelsiorPosition
from wordboard.games.wordmove.rules import WordMove
from wordboard.games.wordmove.state import Action, Mark, Move, Scramble, Submit
from wordboard.games.wordmove.state import Position as WordMovePosition
from wordboard.library import (
    hint,
    load_dictionary,
    load_game,
    read_move,
    read_position,
    suggest,
    write_move,
    write_position,
)

__all__ = [
    "Action",
    "Cell",
    "Dictionary",
    "Effort",
    "Event",
    "Excelsior",
    "ExcelsiorPosition",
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
    "Suggestion",
    "Word",
    "WordMove",
    "WordMovePosition",
    "WordboardError",
    "hint",
    "load_dictionary",
    "load_game",
    "read_move",
    "read_position",
    "replay",
    "run_bot",
    "suggest",
    "write_move",
    "write_position",
]
