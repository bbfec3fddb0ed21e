"""Excelsior's review: the moves that lost steps, each with a line that proves it.

A *detour* is a stretch of the game whose two ends a shorter way joins. A *missed finish* is a move that came no
nearer to a finish that was in sight. Turns are counted from the first move under review.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from wordboard.core.advice import NO_LIMIT, Goal, Missed, Played, Vocabulary, costliest_first
from wordboard.core.game import steps, until_over
from wordboard.games.excelsior.advice.beam import any_finish_near
from wordboard.games.excelsior.advice.suggestions import (
    MOST_STEPS,
    Way,
    as_known,
    keeps_to,
    rings,
    steps_through,
    suggestion_along,
)
from wordboard.games.excelsior.board import one_step_from
from wordboard.games.excelsior.rules import Excelsior, Position, Step, score_of
from wordboard.games.excelsior.words import is_completed

# Each further step that a search sees costs four times as much, so the longer the game, the fewer it sees.
_HORIZONS = {30: MOST_STEPS, 120: 5, 500: 4, NO_LIMIT: 3}  # by the most moves that a game has
_REACHES = {500: 3, NO_LIMIT: 2}  # likewise, from each end of a shortcut, so that the ways meet in the middle
_FIRST, _LAST = 6, 12  # a game's first and last moves are always searched in full
_LINGERS = 12  # for so many turns after a missed finish, only a nearer one is a new mistake


def review(game: Excelsior, played: Played[Position, Step], vocabulary: Vocabulary) -> list[Missed[Step]]:
    # A whole game is ranked by its score, so passing a poor finish by for a rich one is no mistake.
    is_whole = played.positions[-1].over and played.positions[0].state.turn == 0
    return costliest_first(_misses(game, played, vocabulary, "score" if is_whole else "finish"))


def without_mistakes(
    game: Excelsior, start: Position, line: list[Step], vocabulary: Vocabulary, goal: Goal
) -> list[Step]:
    """Improve a line that finishes until the review finds no mistake in it. Any other line is left as it is."""
    while True:
        positions = [start, *(after for _, after, _ in steps(game, start, line))]
        played = Played(positions, line, NO_LIMIT)
        misses = costliest_first(_misses(game, played, vocabulary, goal)) if positions[-1].over else []
        if not misses:
            return line
        line = until_over(game, start, line[: misses[0].index] + misses[0].line)


def _misses(
    game: Excelsior, played: Played[Position, Step], vocabulary: Vocabulary, goal: Goal
) -> Iterator[Missed[Step]]:
    reviewer = _Reviewer(game, played, vocabulary, goal)
    path, returns = reviewer.without_returns()
    finishes = reviewer.missed_finishes(path)
    for turn, way in finishes.items():
        yield reviewer.missed("missed_finish", turn, way, way)
    for turn in returns:
        yield reviewer.detour(turn, (reviewer.boards[turn],))
    for stretch, way in reviewer.shortcuts(path):
        if finishes.keys().isdisjoint(stretch) and keeps_to(game, vocabulary, way):
            yield reviewer.detour(stretch[0], way)


class _Route(NamedTuple):
    """A route from the game's start to a board, which takes every shortcut found so far."""

    steps: int
    leaves: int  # the place at which it last leaves the player's path
    way: Way  # from there

    def then(self, onward: Way) -> "_Route":
        return _Route(self.steps + len(onward) - 1, self.leaves, self.way + onward[1:])

    def rank(self) -> tuple[int, int]:
        """Sort by steps. Of equal routes, prefer the one that leaves last, since that shows which move went wrong."""
        return self.steps, -self.leaves


class _Reviewer:
    def __init__(
        self, game: Excelsior, played: Played[Position, Step], vocabulary: Vocabulary, goal: Goal
    ) -> None:
        self._game, self._vocabulary, self._goal = game, vocabulary, goal
        self._positions, self._max_turns, self._end = played.positions, played.max_turns, played.positions[-1]
        self._known = as_known(game, vocabulary)
        self.boards = [position.state.cells for position in played.positions]
        self._last_visit = {board: turn for turn, board in enumerate(self.boards)}

    @cached_property
    def _still_needed(self) -> int:
        """The fewest further steps that an unfinished game is proved to need."""
        return self._steps_needed(self.boards[-1], MOST_STEPS + 1)

    def without_returns(self) -> tuple[list[int], list[int]]:
        """Split the turns into those whose moves led on, and those that left a board only to come back to it."""
        boards, path, returns = self.boards, [], dict[tuple[str, str], int]()
        turn = 0
        while turn < len(boards) - 1:
            leaves = self._last_visit[boards[turn]]
            if boards[leaves + 1 : leaves + 2] == [boards[turn + 1]]:
                path.append(turn)
                turn += 1
            else:
                returns.setdefault((boards[turn], boards[turn + 1]), turn)  # pacing to and fro is one mistake
                turn = boards.index(boards[turn], turn + 1)
        return path, list(returns.values())

    def shortcuts(self, path: list[int]) -> Iterator[tuple[list[int], Way]]:
        """Yield the stretches of `path` that together can be cut most, each with its shorter way."""
        reach = next(steps for most, steps in _REACHES.items() if len(path) <= most)
        arrivals: list[_Route] = []  # the best route to each place on the path
        near: dict[str, _Route] = {}  # and to each board around the places so far
        for place, turn in enumerate([*path, len(self.boards) - 1]):
            around: list[Way] = [(self.boards[turn],)]
            for unfinished, _ in islice(rings(self._game, self.boards[turn]), reach):
                around += unfinished
            meeting = (near[way[-1]].then(way[::-1]) for way in around if way[-1] in near)
            arrivals.append(min(meeting, key=_Route.rank, default=_Route(0, 0, ())))
            for way in around:
                route = _Route(arrivals[place].steps + len(way) - 1, place, way)
                near[way[-1]] = min(route, near.get(way[-1], route), key=_Route.rank)
        place = len(path)
        while place:
            _, leaves, way = arrivals[place]
            if len(way) - 1 < place - leaves:
                yield path[leaves:place], way
            place = leaves

    def missed_finishes(self, path: list[int]) -> dict[int, Way]:
        horizon = next(steps for most, steps in _HORIZONS.items() if len(path) <= most)
        horizons = {}
        for place, turn in enumerate(path):
            left = len(path) - place
            within = MOST_STEPS if place < _FIRST or left <= _LAST else horizon
            horizons[turn] = min(within, left - 1) if self._end.over else within
        found: dict[int, Way] = {}
        # One look from all the boards at once is far quicker, and mostly sees nothing.
        if not any_finish_near(self._known, [self.boards[turn] for turn in path], [*horizons.values()]):
            return found
        for turn, within in horizons.items():
            lingering = (
                len(reported) - 2 for earlier, reported in found.items() if turn - earlier <= _LINGERS
            )
            way = self._finish(turn, min([within, *lingering]))
            if not way or any(
                reported[-1] == way[-1] and len(reported) <= len(way) for reported in found.values()
            ):
                continue
            # The move played is no mistake if it is as good, even by way of words that the vocabulary lacks.
            if self._steps_needed(self.boards[turn + 1], len(way) - 1) == len(way) - 1:
                found[turn] = way
        return found

    def detour(self, turn: int, way: Way) -> Missed[Step]:
        """Report a detour. `way` leads from this turn's board to a later one, and the player's own moves follow."""
        line = (*way, *self.boards[self._last_visit[way[-1]] + 1 :])
        if len(line) > 1:
            return self.missed("detour", turn, line, way if len(way) > 1 else line[:2])
        # The game stopped on a board that it had left, so there is no step of the player's to suggest.
        if finish := self._finish(turn, self._still_needed if self._still_needed <= MOST_STEPS else 0):
            while finish[1] == self.boards[turn + 1]:  # it was right to leave, and wrong to turn back
                turn, finish = turn + 1, finish[1:]
            return self.missed("detour", turn, finish, finish)
        others = ((way[0], board) for board in one_step_from(way[0]) if board != self.boards[turn + 1])
        return self.missed("detour", turn, line, max(others, key=self._worth))

    def missed(self, kind: str, turn: int, line: Way, suggested: Way) -> Missed[Step]:
        finishes = is_completed(line[-1], self._game.trie)
        played = len(self.boards) - turn + (self._still_needed if finishes else 0)
        suggestion = suggestion_along(self._game, self._vocabulary, suggested)
        return Missed(turn, suggestion, kind, played - len(line), steps_through(line))

    def _finish(self, turn: int, within: int) -> Way | None:
        """Find the richest of the shortest ways from this turn's board to one that known words complete."""
        game, vocabulary = self._game, self._vocabulary
        known, within = self._known, min(within, self._max_turns - turn)
        if not any_finish_near(known, [self.boards[turn]], [within]):
            return None
        for _, ending in islice(rings(game, self.boards[turn]), within):
            finishing = (way for way in ending if is_completed(way[-1], known.trie))
            if ways := [way for way in finishing if keeps_to(game, vocabulary, way)]:
                best = max(ways, key=self._worth)
                return None if self._lowers_the_score(turn, best) else best
        return None

    def _lowers_the_score(self, turn: int, way: Way) -> bool:
        turns = self._positions[turn].state.turn + len(way) - 1
        return self._goal == "score" and score_of(self._worth(way)[1], turns) < self._end.score

    def _steps_needed(self, board: str, at_most: int) -> int:
        """Count the steps of the shortest finish with any words, but count no higher than `at_most`."""
        if is_completed(board, self._game.trie):
            return 0
        near = islice(rings(self._game, board), at_most - 1)
        return next((steps for steps, (_, ending) in enumerate(near, 1) if ending), at_most)

    def _worth(self, way: Way) -> tuple[bool, int]:
        game, vocabulary = self._game, self._vocabulary
        return keeps_to(game, vocabulary, way), suggestion_along(game, vocabulary, way).points
