"""Every single move or mark that raises `points`."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

from wordboard.core.grid import EMPTY, Cell
from wordboard.core.pace import Pace
from wordboard.core.suggestion import Suggestion
from wordboard.games.wordmove.board import AREA, GRID
from wordboard.games.wordmove.gaps import Gaps
from wordboard.games.wordmove.marking import Marks, tally
from wordboard.games.wordmove.outlook import Outlook
from wordboard.games.wordmove.rules import WordMove
from wordboard.games.wordmove.state import Action, Mark, Move, Position, State

_GAPS: WeakKeyDictionary[WordMove, Gaps] = WeakKeyDictionary()  # built for a game's first suggestion


def suggest(game: WordMove, position: Position, pace: Pace) -> Iterator[Suggestion[Action]]:
    """The most points first. Of equals: a mark, then the move whose ends are nearest, then reading order."""
    if game not in _GAPS:
        _GAPS[game] = Gaps(game.dictionary, pace)
    state = position.state
    outlook = Outlook(game.lexicon, _GAPS[game], state, pace)
    told = set()
    for _, _, a, b in pace(sorted(_raising(outlook, state.marked, pace))):
        spelling = frozenset([word for change in outlook.changes(a, b) for word in change.made])
        if spelling not in told:
            told.add(spelling)
            yield _suggestion(game, state, GRID.cells[a], GRID.cells[b])


def _raising(outlook: Outlook, marks: Marks, pace: Pace) -> Iterator[tuple[int, int, int, int]]:
    """The moves that raise `points`, as (-points, distance, end, end). Each makes a word, so it brings no letters."""
    now = tally(marks)
    start = now.word_points, len(marks), sum(mark.mask for mark in marks)
    for a, b in pace(outlook.promising):
        word_points, count, layers = start
        for change in outlook.changes(a, b):
            word_points += change.word_points
            count += change.marks
            layers += change.layers
        points = word_points * (count + (layers & layers >> AREA).bit_count())
        if points > now.points:
            (row, col), (other_row, other_col) = GRID.cells[a], GRID.cells[b]
            yield -points, abs(other_row - row) + abs(other_col - col), a, b


def _suggestion(game: WordMove, state: State, a: Cell, b: Cell) -> Suggestion[Action]:
    """As the rules play it, and as a person would: a swap takes a letter into the word, and a mark is on the word."""
    if state.cells[GRID.index(a)] == EMPTY:
        a, b = b, a
    move: Action = Mark(a) if a == b else Move(a, b)
    after = game.act(state, move).state
    words = tuple(word for word in after.marked if word not in state.marked)
    cells = [cell for word in words for cell in word.cells]
    if a == b:
        move = next((Mark(at) for at in cells if game.act(state, Mark(at)).state == after), move)
    elif a in cells and b not in cells:
        move = Move(b, a)
    return Suggestion([move], words, tally(after.marked).points)
