"""Suggestions: words that a person could make next, and how."""

from itertools import islice

from wordboard.core.game import Game, M, P
from wordboard.core.pace import Pace
from wordboard.core.suggestion import Suggestion
from wordboard.engine.registry import edition_of


def give_suggestions(game: Game[P, M], position: P, limit: int, pace: Pace = iter) -> list[Suggestion[M]]:
    game.check_playable(position)
    if position.over:
        return []
    return list(islice(edition_of(game).suggest(game, game.without_seed(position), pace), limit))
