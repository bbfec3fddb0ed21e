"""Excelsior's players."""

from typing import NamedTuple

import numpy as np

from wordboard.core.advice import LONGEST_LINE, Decision, Effort, Vocabulary, pick
from wordboard.core.game import follow, until_over
from wordboard.core.indexes import built_once
from wordboard.games.excelsior.advice.beam import (
    Beam,
    Search,
    cells_holding,
    lowest,
    scorer_for,
    vocabulary_filter,
)
from wordboard.games.excelsior.advice.finishes import finish
from wordboard.games.excelsior.advice.review import without_mistakes
from wordboard.games.excelsior.advice.suggestions import as_known
from wordboard.games.excelsior.advice.targets import Targets, steer
from wordboard.games.excelsior.rules import SCORE_SCALE, Excelsior, Position, Step


class Budget(NamedTuple):
    steering_width: int
    following_width: int
    most_work: int  # following the words stops here


_BUDGETS = {
    "low": Budget(2_000, 300, 15_000_000),
    "normal": Budget(30_000, 3_000, 100_000_000),
    "high": Budget(100_000, 15_000, 200_000_000),
}
_DEEPEST = 60
_WIDEST = 100_000
_WIDENING = 3  # each beam that finds no finish is followed by one so many times as wide

# A board's promise is its points, and these for each bead that is...
_LIT = 6
_BEGUN = 3  # in the first three letters of some word
_LIT_X = 15  # an X in a word: they are the hardest to place
# Once there is a finish, go on only while a board this rich, or half as rich again as any so far, would beat it.
_RICH = 250


def greedy(game: Excelsior, position: Position, turns_left: int) -> Decision[Step]:
    """Play the steps that light most beads, then score most. It avoids earlier boards, or it would pace for ever."""
    line: list[Step] = []
    seen, boards = {position.state.cells}, 0
    while not position.over and len(line) < min(turns_left, LONGEST_LINE):
        options = [(game.play(position, move)[0], move) for move in game.legal_moves(position)]
        ranks = [
            (after.state.cells not in seen, len(after.highlighted), after.points) for after, _ in options
        ]
        position, move = pick(
            position, [each for each, rank in zip(options, ranks, strict=True) if rank == max(ranks)]
        )
        seen.add(position.state.cells)
        line.append(move)
        boards += len(options)
    return Decision(line, boards)


def search(
    game: Excelsior, position: Position, turns_left: int, effort: Effort, vocabulary: Vocabulary
) -> Decision[Step]:
    """Steer for a rich board, and then follow the words to see if a quicker, poorer finish scores more."""
    known = as_known(game, vocabulary)
    scorer, targets = scorer_for(known), _targets(known)
    steering_width, width, most_work = _BUDGETS[effort]
    found = Search(scorer, position.state, vocabulary_filter(game, vocabulary, position.state.cells))
    steer(found, targets, steering_width, turns_left)
    most_work = max(most_work, found.work)  # so that there is always a first step
    while width <= _WIDEST and found.work <= most_work:
        if _follow_words(found, width, min(turns_left, _DEEPEST), most_work) or found.best.over:
            break
        width *= _WIDENING
    line = found.best.moves
    if not (found.best.over or len(targets.points) or known.unusable):
        # Following the words is drawn to points, and with a short list may never come to a finish.
        quickest, _ = finish(game, position, "low", vocabulary, [])
        if len(quickest) <= turns_left and follow(game, position, quickest).over:
            line = quickest
    # Steering scores only the boards near a target, and words that are not known may end the game too.
    line = until_over(game, position, line)
    if not len(targets.points):  # following the words wanders
        line = without_mistakes(game, position, line, vocabulary, "score")
    return Decision(line, found.boards)


def _follow_words(search: Search, width: int, depth: int, most_work: int) -> bool:
    """Run a beam of the most promising boards until the depth or the work runs out. Return whether all fitted in it."""
    beam, exhaustive, rich = Beam(search), True, _RICH
    for _ in range(depth):
        if search.work > most_work:
            return False
        if search.best.over and SCORE_SCALE * rich <= search.best.score * (beam.turn + 1):
            break
        children = beam.expand(np.zeros_like(beam.boards))
        children = children.only(np.flatnonzero(search.allows(children.boards)))
        cells, points, lit, begun, finished = beam.score(children)
        xs = cells_holding(cells, "X")
        lit, begun, lit_xs = np.bitwise_count([lit, lit | begun, lit & xs]).astype(int)
        promise = points + _LIT * lit + _BEGUN * begun + _LIT_X * lit_xs
        unfinished = np.flatnonzero(~finished)  # finishing ends the game
        exhaustive &= len(unfinished) <= width
        rich = max(rich, int(points.max(initial=0)) * 3 // 2)
        beam.advance(children.only(unfinished[lowest(-promise[unfinished], width)]))
    return exhaustive


_targets = built_once(Targets)
