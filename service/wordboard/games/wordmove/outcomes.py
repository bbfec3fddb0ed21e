"""The outcomes of all of WordMove's legal moves, in their order.

Nearly every move leaves the marks as they are, so those moves share one outcome: the same points, and a batch of
letters. The kernel values the rest. On the deal of the seed "demo", it values the 8 moves that make a word, and the
other 3,352 are given 0 points and 3 letters.
"""

import numpy as np

from wordboard.core.grid import EMPTY
from wordboard.core.outcomes import Outcomes, by_playing
from wordboard.games.wordmove.board import AREA
from wordboard.games.wordmove.kernel import Variants, Worth
from wordboard.games.wordmove.rules import WordMove, moves_from
from wordboard.games.wordmove.state import Action, Position

_MOVES = np.array([moves_from(source) for source in range(AREA)])  # [source, target]


def outcomes(game: WordMove, position: Position) -> Outcomes[Action]:
    if position.over:
        return by_playing(game, position)
    state = position.state
    variants = Variants(game, [state])
    moves: list[Action] = _MOVES[variants.ways[0]].tolist() + game.other_moves(state)
    points, score, letters = np.zeros((3, len(moves)), np.int64)
    worth = Worth(variants)
    changing = variants.moves_to(worth.changes_marks)
    changes, (source, target) = variants.changes(changing), variants.ends.take(changing, axis=1)
    free, after, now = worth.is_free(changes), worth.after(changes), worth.now

    # [source, target]: where its outcome is among those that change a mark, counted from 1.
    numbers = np.zeros((AREA, AREA), np.int32)
    numbers[source, target] = numbers[target, source] = np.arange(1, 1 + len(changing))
    marks = np.sort(source[free & (source == target)])
    order = np.concatenate([numbers[variants.ways[0]], numbers[marks, marks]])

    # Letters that find no room are dropped, unless there are words to submit and so to clear.
    room, due = state.cells.count(EMPTY), position.next_letter_count
    brought = np.minimum(due, room + np.append(now.covered, after.covered)) * np.append(True, ~free)
    points[: len(order)] = np.append(now.points, after.points).take(order)
    letters[: len(order)] = brought.take(order)
    score[:] = state.score
    for index in range(len(order), len(moves)):  # a submit or a scramble, which leave no points
        acted = game.act(state, moves[index])
        score[index], letters[index] = acted.state.score, acted.letters_due
    return Outcomes(moves, points, score, letters)
