"""Suggestions: the best single move or mark for each set of words that can be made."""

from collections.abc import Iterator

import numpy as np

from wordboard.core.advice import Suggestion, Vocabulary
from wordboard.core.dictionary import Dictionary
from wordboard.core.grid import Cell
from wordboard.games.wordmove.board import AREA, GRID, SIZE
from wordboard.games.wordmove.kernel import Variants, Worth
from wordboard.games.wordmove.marking import Marks, tally
from wordboard.games.wordmove.rules import WordMove
from wordboard.games.wordmove.state import Action, Mark, Move, Position, State

_SOURCE, _TARGET = np.indices((AREA, AREA))
_DISTANCE = abs(_SOURCE // SIZE - _TARGET // SIZE) + abs(_SOURCE % SIZE - _TARGET % SIZE)
# [source, target]: of two equal moves, the one with the lower number comes first.
TIE_BREAK = (_DISTANCE * AREA + np.minimum(_SOURCE, _TARGET)) * AREA + np.maximum(_SOURCE, _TARGET)


def known_marks(marks: Marks, vocabulary: Vocabulary) -> Marks:
    known = vocabulary.known
    return marks if known is None else tuple([mark for mark in marks if mark.word in known.words])


def known_points(marks: Marks, vocabulary: Vocabulary) -> int:
    """Return what the marks would be worth without those of unknown words. Advice is ranked by this."""
    return tally(known_marks(marks, vocabulary)).points


def suggest(game: WordMove, position: Position, vocabulary: Vocabulary) -> Iterator[Suggestion[Action]]:
    known = None if vocabulary.known is None else vocabulary.known.words
    seen = set()
    for a, b, made in _rising(game, position.state, vocabulary.known):
        spelling = frozenset(made if known is None else made & known)
        if spelling not in seen and vocabulary.avoided.isdisjoint(made):
            seen.add(spelling)
            yield _suggestion(game, position.state, GRID.cells[a], GRID.cells[b], vocabulary)


def _rising(game: WordMove, state: State, known: Dictionary | None) -> Iterator[tuple[int, int, set[str]]]:
    """Yield the source, the target and the words made of each move that raises the points.

    A mark has one cell for both. The most known points come first. Of equals: a mark, then the move whose ends are
    nearest, then reading order.
    """
    variants = Variants(game, [state])
    worth = Worth(variants, known)
    moves = variants.moves_to(worth.makes_word)
    changes = variants.changes(moves)
    points = worth.after(changes).points
    rises = points > worth.now.points
    if known is not None:  # a move may break a word that the vocabulary lacks
        true = Worth(variants)
        rises &= true.after(changes).points > true.now.points
    ends = variants.ends.take(moves[rises], axis=1)
    used = changes.variant.reshape(4, -1).T[rises]
    for move in np.lexsort((TIE_BREAK[*ends], -points[rises])):
        source, target = ends[:, move].tolist()
        made = (variants.made(variant) for variant in used[move].tolist() if worth.new.packed[variant])
        yield source, target, set().union(*made)


def _suggestion(game: WordMove, state: State, a: Cell, b: Cell, vocabulary: Vocabulary) -> Suggestion[Action]:
    """Write a move as a person would make it: a swap takes a letter into the word, and a mark is on the word."""
    move: Action = Mark(a) if a == b else Move(a, b)
    after, events, *_ = game.act(state, move)
    made = tuple([event.word for event in events if event.type == "word_made"])
    words = known_marks(made, vocabulary)
    cells = [cell for word in words for cell in word.cells]
    if a == b:
        move = next((Mark(at) for at in cells if game.act(state, Mark(at)).state == after), move)
    elif a in cells and b not in cells:
        move = Move(b, a)
    return Suggestion([move], words, tally(after.marked).points)
