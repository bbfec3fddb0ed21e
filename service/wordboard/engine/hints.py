"""Hints: the search player's line, or the caller's own if that is as good."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, NamedTuple

from wordboard.core.errors import Malformed
from wordboard.core.game import AnyGame, Game, M, P, Position
from wordboard.core.player import NO_LIMIT, Effort
from wordboard.core.replay import steps
from wordboard.engine.players import player


class Hint(NamedTuple, Generic[M]):
    """A legal line of play, with the score at its end and whether the game is surely over there."""

    line: list[M]
    score: int
    over: bool


# `best_line`, or something that runs it elsewhere.
Search = Callable[[AnyGame, Position, Effort, int], Hint[Any]]


def best_line(game: Game[P, M], position: P, effort: Effort, turns: int) -> Hint[M]:
    """The search itself: the part of a hint that takes seconds."""
    if turns <= 0 or not game.legal_moves(position):  # it is over, or a typed board has no letter
        return Hint([], position.score, position.over)
    return _outcome(game, position, player(game, "search", effort)(game, position, turns).line, turns)


def give_hint(
    game: Game[P, M],
    position: P,
    effort: Effort,
    turns_left: int | None,
    line: Iterable[M] | None,
    search: Search = best_line,
) -> Hint[M]:
    """A given `line` is replaced only by a strictly better one. What can be refused is, before the search."""
    if line is not None and game.chance_in_play:
        raise Malformed(
            "invalid_request", f"A hint for {game.name} takes no line: chance would decide its score."
        )
    game.check_playable(position)
    position = game.without_seed(position)
    turns = NO_LIMIT if turns_left is None else turns_left
    given = [] if line is None else [_outcome(game, position, line, turns)]
    return max([*given, search(game, position, effort, turns)], key=lambda each: (each.over, each.score))


def _outcome(game: Game[P, M], position: P, line: Iterable[M], turns: int) -> Hint[M]:
    """Where the first `turns` moves of a line lead. The rest must be legal too."""
    kept: list[M] = []
    score, over = position.score, position.over
    for move, after, events in steps(game, position, line):
        if len(kept) < turns:
            kept.append(move)
            score, over = after.score, after.over and not any(event.by_chance for event in events)
    return Hint(kept, score, over)
