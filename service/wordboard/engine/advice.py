"""Help for a player: suggestions, hints, puzzles and a review. Each keeps to a vocabulary."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any, Generic, Literal, NamedTuple

from wordboard.core.advice import NO_LIMIT, Effort, Missed, Pace, Played, Suggestion, Vocabulary
from wordboard.core.errors import Malformed
from wordboard.core.game import Game, M, P, replay, steps, until_over
from wordboard.engine.records import RecordTerms
from wordboard.games import AnyBound, BoundGame


class Job(NamedTuple):
    """A search: the part of a call that may take seconds. It can be pickled, to run in another process."""

    task: Callable[..., Any]
    bound: AnyBound
    vocabulary: Vocabulary
    effort: Effort | Literal["review"]  # what the operator's cap and the metrics take it for
    arguments: tuple[Any, ...]

    def run(self) -> Any:
        return self.task(self.bound, self.vocabulary, *self.arguments)


# `Job.run`, or something that runs it elsewhere.
JobRunner = Callable[[Job], Any]


def give_suggestions(
    bound: BoundGame[P, M], position: P, limit: int, vocabulary: Vocabulary, pace: Pace = iter
) -> list[Suggestion[M]]:
    game = bound.game
    game.check_playable(position)
    if position.over:
        return []
    return list(islice(bound.definition.suggest(game, game.without_seed(position), pace, vocabulary), limit))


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
    search: JobRunner = Job.run,
) -> Hint[M]:
    """A given `line` is replaced only by a strictly better one. Bad input is refused before the search starts."""
    game = bound.game
    if line is not None and game.chance_in_play:
        raise Malformed(
            "invalid_request", f"A hint for {game.name} takes no line: chance would decide its score."
        )
    game.check_playable(position)
    position = game.without_seed(position)
    turns = NO_LIMIT if turns_left is None else turns_left
    given = [] if line is None else [_outcome(game, position, line, turns)]
    found: Hint[M] = search(Job(_best_line, bound, vocabulary, effort, (position, effort, turns)))
    return max([*given, found], key=lambda each: (each.over, each.score))


def _best_line(
    bound: BoundGame[P, M], vocabulary: Vocabulary, position: P, effort: Effort, turns: int
) -> Hint[M]:
    game = bound.game
    if turns <= 0 or not game.legal_moves(position):  # it is over, or a typed board has no letter
        return Hint([], position.score, position.over)
    plan = bound.definition.players().search(game, position, turns, effort, vocabulary)
    return _outcome(game, position, until_over(game, position, plan.line), turns)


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
    search: JobRunner = Job.run,
) -> Finish[M]:
    """A given `line` is replaced only by one that finishes sooner. `turns_left` cuts the line that is chosen."""
    game = bound.game
    if not bound.definition.finish:
        raise Malformed(
            "invalid_request", f"A hint for {game.name} cannot aim at a finish; leave the goal out."
        )
    game.check_playable(position)
    position = game.without_seed(position)
    given = [] if line is None else [_outcome(game, position, line)]
    found, at_least = search(Job(_shortest_line, bound, vocabulary, effort, (position, effort)))
    best = min([*given, found], key=lambda each: len(each.line) if each.over else NO_LIMIT)
    if turns_left is not None:
        best = _outcome(game, position, best.line, turns_left)
    return Finish(best.line, best.score, best.over, shortest=best.over and len(best.line) <= at_least)


def _shortest_line(
    bound: BoundGame[P, M], vocabulary: Vocabulary, position: P, effort: Effort
) -> tuple[Hint[M], int]:
    """With the number of moves that any finish is proved to need."""
    game, load = bound.game, bound.definition.finish
    assert load
    finish = load()
    line, at_least = ([], 0) if position.over else finish(game, position, effort, vocabulary)
    return _outcome(game, position, line), at_least


def _outcome(game: Game[P, M], position: P, line: Iterable[M], turns: int = NO_LIMIT) -> Hint[M]:
    """Where the first `turns` moves of a line lead. The rest must be legal too."""
    kept: list[M] = []
    score, over = position.score, position.over
    for move, after, events in steps(game, position, line):
        if len(kept) < turns:
            kept.append(move)
            score, over = after.score, after.over and not any(event.by_chance for event in events)
    return Hint(kept, score, over)


class Puzzle(NamedTuple, Generic[P, M]):
    """`moves` lead to `position` from the deal of its seed, and `solution` is a shortest finish from there."""

    position: P
    moves: list[M]
    solution: list[M]


def give_puzzle(
    bound: BoundGame[P, M],
    seed: str,
    length: int,
    vocabulary: Vocabulary,
    search: JobRunner = Job.run,
) -> Puzzle[P, M]:
    if not bound.definition.puzzle:
        raise Malformed("invalid_request", f"There are no puzzles for {bound.game.name}.")
    moves, solution = search(Job(_puzzle_lines, bound, vocabulary, "normal", (seed, length)))
    return Puzzle(replay(bound.game, seed, moves), moves, solution)


def _puzzle_lines(
    bound: BoundGame[P, M], vocabulary: Vocabulary, seed: str, length: int
) -> tuple[list[M], list[M]]:
    load = bound.definition.puzzle
    assert load
    set_puzzle = load()
    return set_puzzle(bound.game, seed, length, vocabulary)


def give_review(
    bound: BoundGame[P, M],
    seed: str | int,
    moves: list[M],
    terms: RecordTerms,
    limit: int,
    vocabulary: Vocabulary,
    search: JobRunner = Job.run,
) -> list[Missed[M]]:
    """The costliest first, and of equals the earliest."""
    terms.check(len(moves))
    found: list[Missed[M]] = search(Job(_misses, bound, vocabulary, "review", (seed, moves, terms, limit)))
    return found


def _misses(
    bound: BoundGame[P, M],
    vocabulary: Vocabulary,
    seed: str | int,
    moves: list[M],
    terms: RecordTerms,
    limit: int,
) -> list[Missed[M]]:
    game = bound.game
    start, deal = terms.start, game.new(seed)
    positions = [deal, *(after for _, after, _ in steps(game, deal, moves))]
    own = list(map(game.check_move, moves[start:]))
    played = Played(positions[start:], own, NO_LIMIT if terms.max_turns is None else terms.max_turns)
    found = bound.definition.review(game, played, vocabulary) if own else ()
    worst = sorted(found, key=lambda each: (-each.cost, each.index))[:limit]
    return [each._replace(index=start + each.index) for each in worst]
