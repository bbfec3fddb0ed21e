"""Every single move or mark that raises `points`, found without trying each."""

from collections import defaultdict
from collections.abc import Iterator
from weakref import WeakKeyDictionary

from wordboard.core.grid import EMPTY, exchange, indexes_in
from wordboard.core.pace import Pace
from wordboard.core.suggestion import Suggestion
from wordboard.games.wordmove.board import ALL_CELLS, AREA, GRID, LINES, LINES_THROUGH, destinations
from wordboard.games.wordmove.gaps import Gaps
from wordboard.games.wordmove.lexicon import MIN_LENGTH
from wordboard.games.wordmove.marking import stretch_around, tally
from wordboard.games.wordmove.rules import WordMove
from wordboard.games.wordmove.state import Action, Mark, Move, Position, State
from wordboard.games.wordmove.stretches import NO_CHANGE, Change, Stretch

Pair = tuple[int, int]  # the indexes of a move's ends, the smaller first; a mark's are equal

_GAPS: WeakKeyDictionary[WordMove, Gaps] = WeakKeyDictionary()  # built for a game's first suggestion


def suggest(game: WordMove, position: Position, pace: Pace) -> Iterator[Suggestion[Action]]:
    """The most points first. Of equals: a mark, then the move whose ends are nearest, then reading order."""
    if game not in _GAPS:
        _GAPS[game] = Gaps(game.dictionary, pace)
    state = position.state
    now, layers = tally(state.marked), sum(mark.mask for mark in state.marked)
    raising = []
    for (a, b), changes in pace(_promising(game, state, pace).items()):
        word_points, marks, after = now.word_points, len(state.marked), layers
        for change in changes:
            word_points += change.word_points
            marks += change.marks
            after += change.layers
        points = word_points * (marks + (after & after >> AREA).bit_count())
        if points > now.points:
            (row, col), (other_row, other_col) = GRID.cells[a], GRID.cells[b]
            raising.append((-points, other_row - row + abs(other_col - col), a, b, changes))
    raising.sort()
    told = set()
    for points, _, a, b, changes in pace(raising):
        spelling = frozenset(word for change in changes for word in change.made)
        if spelling not in told:
            told.add(spelling)
            yield _suggestion(game, state, a, b, -points)


def _promising(game: WordMove, state: State, pace: Pace) -> dict[Pair, list[Change]]:
    """The legal moves and marks that gain in some stretch, each with all that it changes."""
    board = state.cells
    partners = _partners(board)
    holders: dict[str, int] = defaultdict(int)
    for index, content in enumerate(board):
        holders[content] |= 1 << index

    stretches: dict[tuple[int, int, int], Stretch] = {}
    tables: list[list[dict[str, Change]]] = []  # [index][across or down][what it comes to hold]
    gaining: list[int] = []  # [index]: the partners that bring a gain to one of its stretches
    shared: dict[Pair, tuple[int, Change]] = {}  # both ends in one stretch: its direction, and its change
    for index in pace(range(AREA)):
        contents = {content for content, cells in holders.items() if cells & partners[index]}
        tables.append([{}, {}])
        bringers = 0
        for direction, (line, offset) in enumerate(LINES_THROUGH[index]):
            text = board[LINES[line]]
            start, stop = stretch_around(text, offset)
            if stop - start < MIN_LENGTH:
                continue
            if (line, start, stop) not in stretches:
                stretches[line, start, stop] = Stretch(
                    game.lexicon, state.marked, line, start, text[start:stop]
                )
            stretch = stretches[line, start, stop]
            table = tables[index][direction] = stretch.changes(offset - start, contents, _GAPS[game])
            for content, change in table.items():
                if change.gains:
                    bringers |= holders[content]
            for at, other in enumerate(range(AREA)[LINES[line]][start:stop]):
                pair = (index, other) if index < other else (other, index)
                if other != index and partners[index] >> other & 1 and pair not in shared:
                    shared[pair] = direction, stretch.reading(exchange(stretch.text, offset - start, at))
        gaining.append(bringers & partners[index])

    pairs = {pair for pair, (_, change) in shared.items() if change.gains}
    for index, others in enumerate(gaining):
        if others:
            pairs.update(
                [(index, other) if index < other else (other, index) for other in indexes_in(others)]
            )
    found = {}
    for a, b in pace(pairs):
        changes = [table.get(board[b], NO_CHANGE) for table in tables[a]]
        if a != b:
            changes += [table.get(board[a], NO_CHANGE) for table in tables[b]]
        if (a, b) in shared:
            direction, change = shared[a, b]
            changes[direction::2] = change, NO_CHANGE
        found[a, b] = changes
    return found


def _partners(board: str) -> list[int]:
    """For each cell, the cells that it can exchange contents with. A letter is its own partner: that is a mark."""
    reach = destinations(board)
    partners = [reach[index] | 1 << index if index in reach else 0 for index in range(AREA)]
    empty = ALL_CELLS ^ sum(1 << index for index in reach)
    comers: dict[int, int] = defaultdict(int)  # most letters reach the same empty cells as others
    for index, cells in reach.items():
        comers[cells & empty] |= 1 << index
    for cells, letters in comers.items():
        for index in indexes_in(cells):
            partners[index] |= letters
    return partners


def _suggestion(game: WordMove, state: State, a: int, b: int, points: int) -> Suggestion[Action]:
    if state.cells[a] == EMPTY:
        a, b = b, a
    source, target = GRID.cells[a], GRID.cells[b]
    move: Action = Mark(source) if a == b else Move(source, target)
    words = tuple(word for word in game.act(state, move).state.marked if word not in state.marked)
    return Suggestion([move], words, points)
