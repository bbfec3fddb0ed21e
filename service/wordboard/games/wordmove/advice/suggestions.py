"""Suggestions: the best single move or mark for each set of words that can be made."""

from collections.abc import Iterator

from wordboard.core.advice import Suggestion, Vocabulary
from wordboard.core.grid import Cell
from wordboard.games.wordmove.advice.raising import raising
from wordboard.games.wordmove.board import GRID
from wordboard.games.wordmove.marking import Marks, tally
from wordboard.games.wordmove.rules import WordMove
from wordboard.games.wordmove.state import Action, Mark, Move, Position, State


def known_marks(marks: Marks, vocabulary: Vocabulary) -> Marks:
    known = vocabulary.known
    return marks if known is None else tuple([mark for mark in marks if mark.word in known.words])


def known_points(marks: Marks, vocabulary: Vocabulary) -> int:
    """What the marks would be worth without those of unknown words. Advice is ranked by it."""
    return tally(known_marks(marks, vocabulary)).points


def suggest(game: WordMove, position: Position, vocabulary: Vocabulary) -> Iterator[Suggestion[Action]]:
    known = None if vocabulary.known is None else vocabulary.known.words
    seen = set()
    for a, b, made in raising(game, position.state, known):
        spelling = frozenset(made if known is None else made & known)
        if spelling not in seen and vocabulary.avoided.isdisjoint(made):
            seen.add(spelling)
            yield _suggestion(game, position.state, GRID.cells[a], GRID.cells[b], vocabulary)


def _suggestion(game: WordMove, state: State, a: Cell, b: Cell, vocabulary: Vocabulary) -> Suggestion[Action]:
    """The move as a person would make it: a swap takes a letter into the word, and a mark is on the word."""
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
