"""WordMove's review. A move that looks wrong is set against the plain player's, and that player goes on from both.

The *cost* is the mean gain under several made-up seeds, since one run of letters proves little. The *line* has the
game's own letters, so that it can be replayed. The plain player never sees a seed.
"""

from collections import defaultdict
from functools import cache
from heapq import nlargest
from itertools import chain, zip_longest
from math import sqrt
from statistics import fmean, stdev

from wordboard.core.advice import NO_LIMIT, Missed, NextMove, Played, Suggestion, Vocabulary, costliest_first
from wordboard.games.wordmove.advice.plain import next_move
from wordboard.games.wordmove.advice.suggestions import suggest
from wordboard.games.wordmove.marking import tally
from wordboard.games.wordmove.rules import WordMove
from wordboard.games.wordmove.state import Action, Position, Scramble, Submit

_SEEDS = 8
_FIRST_SEEDS = 3  # a move that has lost nothing under these is given up
_CLEAR_OF_LUCK = 2.4  # standard errors: with so many seeds, luck reaches it once in 40 times
# These bound the work, since each of their turns costs a suggestion.
_SEARCHED_TURNS = 50  # the last turns, in which words that were passed by are looked for
_TRIES = 5  # of each kind of mistake
_LONGEST_LINE = 100
_LONGEST_TRIAL = 30  # under a made-up seed
_PLANNED_TURNS = 2000  # once so many are spent, no other move is tried


def review(game: WordMove, played: Played[Position, Action], vocabulary: Vocabulary) -> list[Missed[Action]]:
    """Return a game's mistakes: a forgotten submit first, and then the costliest."""
    reviewer, last = _Reviewer(game, played, vocabulary), len(played.moves) - 1
    forgotten = None
    if len(played.moves) == played.max_turns and not isinstance(played.moves[last], Submit):
        # Words that the last move made could only have been submitted if they had been made a turn sooner.
        turns = [last, last - 1] if last and played.positions[-1].points else [last]
        forgotten = next(filter(None, (reviewer.prove("unsubmitted", turn) for turn in turns)), None)
    # Every line fixes a forgotten submit too, so another mistake's line must gain more than that.
    stop, fixed_submit = (forgotten.index, forgotten.cost) if forgotten else (len(played.moves), 0)
    others = filter(
        None, (reviewer.prove(kind, turn, fixed_submit) for kind, turn in reviewer.suspects(stop))
    )
    return ([forgotten] if forgotten else []) + costliest_first(others)


class _Reviewer:
    def __init__(self, game: WordMove, played: Played[Position, Action], vocabulary: Vocabulary) -> None:
        self._game, self._vocabulary = game, vocabulary
        self._positions, self._moves, self._max_turns = played
        self._has_ended = played.positions[-1].over or len(played.moves) == played.max_turns
        self._submits_last = self._has_ended or isinstance(played.moves[-1], Submit)
        self._planned_turns = 0
        self._best = cache(lambda unseeded: next(suggest(game, unseeded, vocabulary), None))

    def suspects(self, stop: int) -> list[tuple[str, int]]:
        """List the kind and the turn of the worst-looking moves before `stop`, with the kinds alternating."""
        found: dict[str, list[tuple[int, int]]] = defaultdict(list)  # for each kind, (points at stake, turn)
        reported: set[str] = set()  # a word that stays open is one mistake, made at the last chance
        open_to_blame = len(self._moves) - 1 if self._submits_last else len(self._moves)
        for turn in reversed(range(min(stop, open_to_blame))):
            position, move = self._positions[turn], self._moves[turn]
            kept = self._points_after(position, move)
            is_searched = len(self._moves) - turn <= _SEARCHED_TURNS
            best = self._best(self._game.without_seed(position)) if is_searched else None
            words = {word.word for word in best.words} if best else set()
            if kept < position.points:
                kind = "early_submit" if isinstance(move, Submit) else "wiped_points"
                found[kind].append((position.points - kept, turn))
            elif best and best.points > kept and reported.isdisjoint(words):
                found["passed_word"].append((best.points - kept, turn))
            else:
                continue
            reported |= words
        worst = [[(kind, turn) for _, turn in nlargest(_TRIES, each)] for kind, each in found.items()]
        return list(filter(None, chain(*zip_longest(*worst))))

    def prove(self, kind: str, turn: int, margin: int = 0) -> Missed[Action] | None:
        """Return the mistake at a turn, if the plain player beats the result by over `margin`, and not by luck."""
        start = self._positions[turn]
        better = self._next(start, self._max_turns - turn) if self._planned_turns < _PLANNED_TURNS else None
        if not better or self._is_as_played(turn, better.move):
            return None
        line, result = self._play_on(start, turn, better.move, _LONGEST_LINE)
        if result <= self._result(self._positions[-1]) + margin:
            return None
        cost = self._clear_gain(turn, better.move)
        suggestion = Suggestion([better.move], better.words, self._points_after(start, better.move))
        return Missed(turn, suggestion, kind, cost, line) if cost else None

    def _is_as_played(self, turn: int, move: Action) -> bool:
        """Whether a move has the effect of the one played. A swap or a mark can be written in several ways."""
        state, played = self._positions[turn].state, self._moves[turn]
        return self._game.act(state, move).state == self._game.act(state, played).state

    def _clear_gain(self, turn: int, better: Action) -> int:
        """Return what the better move gains on the one played, or 0 if that may be luck."""
        gains: list[int] = []
        for number in range(_SEEDS):
            if number == _FIRST_SEEDS and sum(gains) <= 0:
                return 0
            start = self._game.with_seed(self._positions[turn], f"review {turn} {number}")
            ends = [
                self._play_on(start, turn, move, _LONGEST_TRIAL)[1] for move in (better, self._moves[turn])
            ]
            gains.append(ends[0] - ends[1])
        return round(fmean(gains)) if fmean(gains) > _CLEAR_OF_LUCK * stdev(gains) / sqrt(_SEEDS) else 0

    def _play_on(self, position: Position, turn: int, first: Action, most: int) -> tuple[list[Action], int]:
        """Play `first` and then the plain player's moves, for up to `most` turns. Return the line and its result."""
        turns, line = min(len(self._moves) - turn, most), [first]
        position, _ = self._game.play(position, first)
        for left in range(turns - 1, 0, -1):
            if not (advice := self._next(position, left if self._submits_last else NO_LIMIT)):
                break
            line.append(advice.move)
            position, _ = self._game.play(position, advice.move)
        self._planned_turns += len(line)
        return line, self._result(position)

    def _next(self, position: Position, turns_left: int) -> NextMove[Action] | None:
        if position.over:
            return None
        position = self._game.without_seed(position)
        return next_move(self._game, position, self._best(position), turns_left, self._vocabulary)

    def _points_after(self, position: Position, move: Action) -> int:
        """Return the points on the board after a move, before chance adds letters."""
        marks = self._game.act(position.state, move).state.marked
        return 0 if isinstance(move, Scramble) else tally(marks).points

    def _result(self, position: Position) -> int:
        return position.score + (0 if self._has_ended else position.points)
