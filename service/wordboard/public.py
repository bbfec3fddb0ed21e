"""The names that `import wordboard` gives, which keep working in every release. Any other may change."""

from wordboard.bots.running import run_bot
from wordboard.core.advice import Effort, Missed, NextMove, Suggestion
from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import Malformed, Refused, WordboardError
from wordboard.core.game import Game, Position
from wordboard.core.grid import Cell, Word
from wordboard.core.outcomes import Outcomes
from wordboard.engine.advice import Finish, Hint, Puzzle
from wordboard.engine.library import (
    hint,
    is_legal,
    load_dictionary,
    load_game,
    next_move,
    outcomes,
    puzzle,
    read_move,
    read_position,
    replay,
    review,
    suggest,
    write_move,
    write_position,
)
from wordboard.games.excelsior.rules import Excelsior, Step
from wordboard.games.excelsior.rules import Position as ExcelsiorPosition
from wordboard.games.wordmove.rules import WordMove
from wordboard.games.wordmove.state import Action, Event, Mark, Move, Scramble, Submit
from wordboard.games.wordmove.state import Position as WordMovePosition
from wordboard.models.episode import Episode

__all__ = [
    "Action",
    "Cell",
    "Dictionary",
    "Effort",
    "Episode",
    "Event",
    "Excelsior",
    "ExcelsiorPosition",
    "Finish",
    "Game",
    "Hint",
    "Malformed",
    "Mark",
    "Missed",
    "Move",
    "NextMove",
    "Outcomes",
    "Position",
    "Puzzle",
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
    "is_legal",
    "load_dictionary",
    "load_game",
    "next_move",
    "outcomes",
    "puzzle",
    "read_move",
    "read_position",
    "replay",
    "review",
    "run_bot",
    "suggest",
    "write_move",
    "write_position",
]
