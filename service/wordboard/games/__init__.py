"""The registry of games."""

from wordboard.core.game import AnyGame
from wordboard.games.excelsior.rules import Excelsior
from wordboard.games.wordmove.rules import WordMove

GAMES: dict[str, type[AnyGame]] = {Excelsior.name: Excelsior, WordMove.name: WordMove}
