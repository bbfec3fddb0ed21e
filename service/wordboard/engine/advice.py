"""Help for a player: suggestions, hints, puzzles and a review. Each keeps to a vocabulary."""

from collections.abc import Iterable
from itertools import islice
from typing import Generic, NamedTuple

from wordboard.core.advice import NO_LIMIT, Effort, Missed, NextMove, Played, Suggestion, Vocabulary
from wordboard.core.errors import Malformed
from wordboard.core.game import Game, M, P, replay, steps, until_over
from wordboard.engine.records import RecordTerms
from wordboard.games import BoundGame


def give_suggestions(
    bound: BoundGame[P, M], position: P, limit: int, vocabulary: Vocabulary
) -> list[Suggestion[M]]:
    game = bound.game
    game.check_playable(position)
    if position.over:
        return []
    suggest = bound.definition.suggest()
    return list(islice(suggest(game, game.without_seed(position), vocabulary), limit))


def give_next_move(
    bound: BoundGame[P, M],
    position: P,
    suggestions: list[Suggestion[M]],
    turns_left: int | None,
    vocabulary: Vocabulary,
) -> NextMove[M] | None:
    """Return the plain player's move. The caller passes the suggestions, since finding them is most of the work."""
    game, turns = bound.game, NO_LIMIT if turns_left is None else turns_left
    if not bound.definition.plain_player or position.over or turns <= 0:
        return None
    choose = bound.definition.plain_player()
    return choose(game, game.without_seed(position), next(iter(suggestions), None), turns, vocabulary)


class Hint(NamedTuple, Generic[M]):
    """A legal line of play, with the score at its end and whether the game is surely over there."""

    line: list[M]
    score: int
    over: bool


def give_hint(
    bound: BoundGame[P, M],
    position: P,
    effort: Effort,
    turns_left: int | None,
    line: Iterable[M] | None,
    vocabulary: Vocabulary,
) -> Hint[M]:
    """Search for the line with the best score. A given `line` is replaced only by a strictly better one."""
    game = bound.game
    if line is not None and game.chance_in_play:
        raise Malformed(
            "invalid_request", f"A hint for {game.name} takes no line: chance would decide its score."
        )
    game.check_playable(position)
    position = game.without_seed(position)
    turns = NO_LIMIT if turns_left is None else turns_left
    given = [] if line is None else [_outcome(game, position, line, turns)]
    best: list[M] = []
    if turns > 0 and game.legal_moves(position):  # it may be over, or a typed board may have no letter
        plan = bound.definition.players().search(game, position, turns, effort, vocabulary)
        best = until_over(game, position, plan.line)
    return max([*given, _outcome(game, position, best, turns)], key=lambda each: (each.over, each.score))


class Finish(NamedTuple, Generic[M]):
    """A hint that aims at the fewest moves. `shortest` is true if it ends the game and no shorter line can."""

    line: list[M]
    score: int
    over: bool
    shortest: bool


def give_finish(
    bound: BoundGame[P, M],
    position: P,
    effort: Effort,
    turns_left: int | None,
    line: Iterable[M] | None,
    vocabulary: Vocabulary,
) -> Finish[M]:
    """Search for the shortest finish, and cut it to `turns_left`. A given `line` is replaced only by a shorter one."""
    game = bound.game
    if not bound.definition.finish:
        raise Malformed(
            "invalid_request", f"A hint for {game.name} cannot aim at a finish; leave the goal out."
        )
    game.check_playable(position)
    position = game.without_seed(position)
    given = [] if line is None else [_outcome(game, position, line)]
    finish = bound.definition.finish()
    finishing = next((each.line for each in given if each.over), [])
    found, at_least = ([], 0) if position.over else finish(game, position, effort, vocabulary, finishing)
    outcomes = [*given, _outcome(game, position, found)]
    best = min(outcomes, key=lambda each: len(each.line) if each.over else NO_LIMIT)
    if turns_left is not None:
        best = _outcome(game, position, best.line, turns_left)
    return Finish(best.line, best.score, best.over, shortest=best.over and len(best.line) <= at_least)


def _outcome(game: Game[P, M], position: P, line: Iterable[M], turns: int = NO_LIMIT) -> Hint[M]:
    """Return where the first `turns` moves of a line lead. The rest must be legal too."""
    kept: list[M] = []
    score, over = position.score, position.over
    for move, after, events in steps(game, position, line):
        if len(kept) < turns:
            kept.append(move)
            score, over = after.score, after.over and not any(event.by_chance for event in events)
    return Hint(kept, score, over)


class Puzzle(NamedTuple, Generic[P, M]):
    """A position to finish. `moves` lead to it from the deal of its seed, and `solution` is a shortest finish."""

    position: P
    moves: list[M]
    solution: list[M]


def give_puzzle(bound: BoundGame[P, M], seed: str, length: int, vocabulary: Vocabulary) -> Puzzle[P, M]:
    if not bound.definition.puzzle:
        raise Malformed("invalid_request", f"There are no puzzles for {bound.game.name}.")
    set_puzzle = bound.definition.puzzle()
    moves, solution = set_puzzle(bound.game, seed, length, vocabulary)
    return Puzzle(replay(bound.game, seed, moves), moves, solution)


def give_review(
    bound: BoundGame[P, M],
    seed: str | int,
    moves: list[M],
    terms: RecordTerms,
    limit: int,
    vocabulary: Vocabulary,
) -> list[Missed[M]]:
    """Return up to `limit` mistakes of a game, the worst first. Their indexes count from the deal."""
    terms.check(len(moves))
    game = bound.game
    start, deal = terms.start, game.new(seed)
    positions = [deal, *(after for _, after, _ in steps(game, deal, moves))]
    own = list(map(game.check_move, moves[start:]))
    played = Played(positions[start:], own, NO_LIMIT if terms.max_turns is None else terms.max_turns)
    review = bound.definition.review()
    found = review(game, played, vocabulary) if own else ()
    return [each._replace(index=start + each.index) for each in islice(found, limit)]
