"""WordMove's review. A move that looks wrong is a miss only if a plain player, put in its place, does better.

The plain player never sees the seed, but its letters come from it, so that its line can be replayed.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from heapq import nlargest
from itertools import chain, zip_longest

from wordboard.core.advice import Missed, Played, Suggestion, Vocabulary
from wordboard.core.grid import EMPTY
from wordboard.games.wordmove.advice.suggestions import suggest
from wordboard.games.wordmove.marking import tally
from wordboard.games.wordmove.rules import WordMove
from wordboard.games.wordmove.state import Action, Move, Position, Scramble, Submit

# These bound the work, since each of their turns costs a suggestion.
_SEARCHED_TURNS = 50  # the last turns, in which words that were passed by are looked for
_TRIES = 5  # of each kind of mistake
_LONGEST_LINE = 100
_PLANNED_TURNS = 300  # in all the lines together


def review(
    game: WordMove, played: Played[Position, Action], vocabulary: Vocabulary
) -> Iterator[Missed[Action]]:
    reviewer, last = _Reviewer(game, played, vocabulary), len(played.moves) - 1
    forgotten = None
    if len(played.moves) == played.max_turns and not isinstance(played.moves[last], Submit):
        # Words that the last move made could only have been submitted if they had been made a turn sooner.
        turns = [last, last - 1] if last and played.positions[-1].points else [last]
        forgotten = next(filter(None, (reviewer.prove("unsubmitted", turn) for turn in turns)), None)
        if forgotten:
            yield forgotten
    for kind, turn in reviewer.suspects(forgotten.index if forgotten else len(played.moves)):
        missed = reviewer.prove(kind, turn)
        # Every line mends a forgotten submit too, so another mistake must add more than that to stand above it.
        if missed and (not forgotten or missed.cost > 2 * forgotten.cost):
            yield missed


class _Reviewer:
    def __init__(self, game: WordMove, played: Played[Position, Action], vocabulary: Vocabulary) -> None:
        self._game = game
        self._positions, self._moves = played.positions, played.moves
        self._has_ended = played.positions[-1].over or len(played.moves) == played.max_turns
        self._submits_last = self._has_ended or isinstance(played.moves[-1], Submit)
        self._turns_to_plan = _PLANNED_TURNS
        self._top = cache(lambda position: next(suggest(game, game.without_seed(position), vocabulary), None))

    def suspects(self, stop: int) -> list[tuple[str, int]]:
        """The kind and turn of the moves before `stop` that look worst, the kinds taking turns."""
        found: dict[str, list[tuple[int, int]]] = defaultdict(list)  # for each kind, (points at stake, turn)
        told: set[str] = set()  # a word that stays open is one mistake
        for turn in range(min(stop, len(self._moves) - self._submits_last)):
            position, move = self._positions[turn], self._moves[turn]
            kept = self._points_after(position, move)
            top = self._top(position) if len(self._moves) - turn <= _SEARCHED_TURNS else None
            words = {word.word for word in top.words} if top else set()
            if kept < position.points:
                kind = "early_submit" if isinstance(move, Submit) else "wiped_points"
                found[kind].append((position.points - kept, turn))
            elif top and top.points > kept and told.isdisjoint(words):
                found["passed_word"].append((top.points - kept, turn))
            else:
                continue
            told |= words
        worst = [[(kind, turn) for _, turn in nlargest(_TRIES, each)] for kind, each in found.items()]
        return list(filter(None, chain(*zip_longest(*worst))))

    def prove(self, kind: str, turn: int) -> Missed[Action] | None:
        start = position = self._positions[turn]
        line: list[Action] = []
        turns = min(len(self._moves) - turn, _LONGEST_LINE, self._turns_to_plan)
        for left in range(turns, 0, -1):
            move = self._plain_move(position, is_last=left == 1)
            if move is None or (not line and move == self._moves[turn]):
                break
            line.append(move)
            position, _ = self._game.play(position, move)
        self._turns_to_plan -= len(line)
        cost = self._result(position) - self._result(self._positions[-1])
        if not line or cost <= 0:
            return None
        top = self._top(start)
        if not top or top.line != line[:1]:
            top = Suggestion(line[:1], (), self._points_after(start, line[0]))
        return Missed(turn, top, kind, cost, line)

    def _points_after(self, position: Position, move: Action) -> int:
        """Before chance adds letters."""
        marks = self._game.act(position.state, move).state.marked
        return 0 if isinstance(move, Scramble) else tally(marks).points

    def _result(self, position: Position) -> int:
        return position.score + (0 if self._has_ended else position.points)

    def _plain_move(self, position: Position, *, is_last: bool) -> Action | None:
        """The top suggestion, or else a move that brings letters while there is room, and at last a submit."""
        state = position.state
        if position.over:
            return None
        if is_last and self._submits_last:
            return Submit() if state.marked else None
        if top := self._top(position):
            return top.line[0]
        has_room = state.cells.count(EMPTY) >= position.next_letter_count
        if not has_room and (state.marked or state.can_scramble):
            return Submit() if state.marked else Scramble()
        lit = position.highlighted
        for move in self._game.legal_moves(position):
            is_loose = isinstance(move, Move) and move.source not in lit
            if is_loose and self._game.act(state, move).state.marked == state.marked:
                return move
        return Submit() if state.marked else None
