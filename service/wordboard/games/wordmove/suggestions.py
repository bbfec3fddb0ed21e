"""Every single move or mark that raises `points`, worked out without playing it.

A cell's *stretch* is the part of its row or column that is marked afresh when the cell changes: the cell and the
unbroken letters on both sides of it. The new marks depend only on what the cell comes to hold, so they are worked out
once for each content, and shared by the thousands of moves.

With a vocabulary, the game's dictionary still decides what is marked, and only the marks of *known* words are counted.
"""

from collections import defaultdict
from collections.abc import Iterator, Set
from functools import partial
from itertools import compress
from typing import NamedTuple

from wordboard.core.dictionary import Dictionary
from wordboard.core.grid import EMPTY, Cell, exchange, flags, mask_of
from wordboard.core.indexes import built_once
from wordboard.core.player import Pace, Suggestion
from wordboard.core.vocabulary import Vocabulary
from wordboard.games.wordmove.board import ALL_CELLS, AREA, GRID, LINES, LINES_THROUGH, destinations
from wordboard.games.wordmove.lexicon import MIN_LENGTH, POINTS, Lexicon, Span
from wordboard.games.wordmove.marking import PLACES, Marks, stretch_around, tally
from wordboard.games.wordmove.rules import WordMove
from wordboard.games.wordmove.state import Action, Mark, Move, Position, State

_GAP = "_"
_OPENING = MIN_LENGTH + 1  # only so much of each word is indexed: whole words would take 30 times the memory

Ends = tuple[int, int]  # of a move, as indexes, the smaller first. A mark has one cell for both.
_INDEXES = range(AREA)


def known_marks(marks: Marks, vocabulary: Vocabulary) -> Marks:
    known = vocabulary.known
    return marks if known is None else tuple([mark for mark in marks if mark.word in known.words])


def known_points(marks: Marks, vocabulary: Vocabulary) -> int:
    """What the marks would be worth without those of unknown words. Advice is ranked by it."""
    return tally(known_marks(marks, vocabulary)).points


class Gaps:
    """Finds the letters that would complete a word in a gap of a line."""

    def __init__(self, dictionary: Dictionary, pace: Pace) -> None:
        self._words = dictionary.words
        self._openings = {word[:_OPENING] for word in pace(dictionary.ordered) if len(word) >= MIN_LENGTH}
        # "C_T" gives "AOU", which make words, and "C_TL" gives "AU", which make the openings of words.
        self._fillers: dict[str, str] = defaultdict(str)
        for opening in pace(self._openings):
            for offset, letter in enumerate(opening):
                self._fillers[opening[:offset] + _GAP + opening[offset + 1 :]] += letter

    def words_through(self, text: str, gap: int, letters: Set[str]) -> dict[str, list[Span]]:
        """Each of `letters` that would be part of a word at that offset, with those words, sorted."""
        before, after = text[:gap], text[gap + 1 :]
        text = before + _GAP + after
        words, openings, fillers = self._words, self._openings, self._fillers.get
        found: dict[str, list[Span]] = defaultdict(list)
        for start in range(min(gap, len(text) - MIN_LENGTH) + 1):
            for letter in fillers(text[start : start + MIN_LENGTH], ""):
                if letter in letters:
                    found[letter].append((start, MIN_LENGTH))
            opening = text[start : start + _OPENING]
            if len(opening) < _OPENING:
                break
            for letter in letters if opening in openings else fillers(opening, ""):
                if letter in letters:
                    rest = before[start:] + letter + after
                    for length in range(max(_OPENING, gap - start + 1), len(rest) + 1):
                        if rest[:length] in words:
                            found[letter].append((start, length))
        return found


_gaps = built_once(Gaps)


class Change(NamedTuple):
    """How the marks of one stretch change. The changes to different stretches add up."""

    word_points: int
    marks: int  # in their number
    layers: int  # in the sum of their masks
    made: tuple[str, ...]  # the new words
    gains: bool  # more word points, more marks or a cell newly covered: without one, `points` cannot rise


NO_CHANGE = Change(0, 0, 0, (), False)


class Stretch:
    """One stretch with its known marks, and what other contents would make of them."""

    def __init__(
        self, lexicon: Lexicon, known: Set[str], board: str, marks: Marks, line: int, start: int, stop: int
    ) -> None:
        self.indexes = range(AREA)[LINES[line]][start:stop]
        text = self.text = board[LINES[line]][start:stop]
        self._lexicon, self._known = lexicon, known
        self._places = PLACES[line][start:]
        whole = self._places[0][len(text)][1]
        self._marked = {mark.mask: mark.word for mark in marks if mark.mask & whole}
        self._layers = sum(self._marked)
        self._word_points = sum([POINTS[len(word)] for word in self._marked.values()])
        self._spans = lexicon.spans(text, 0, len(text))
        self._best: dict[tuple[Span, ...], tuple[list[Span], Change]] = {}

    def change_to(self, text: str) -> Change:
        """The change if the stretch held this text."""
        return self._change(text, self._lexicon.best_spans(text, 0, len(text)))

    def changes(self, offset: int, contents: Set[str], gaps: Gaps) -> dict[str, Change]:
        """The change for each thing that one of its cells could come to hold."""
        before, after = self.text[:offset], self.text[offset + 1 :]
        # The words that do not need this cell. Many cells leave the same ones.
        left = tuple(
            [(start, length) for start, length in self._spans if not start <= offset < start + length]
        )
        if left not in self._best:
            best = self._lexicon.best_spans(before + EMPTY + after, 0, len(self.text)) if left else []
            self._best[left] = best, self._change(self.text, best)
        best, wordless = self._best[left]
        found = dict.fromkeys(contents, wordless)
        for letter, spans in gaps.words_through(self.text, offset, contents).items():
            start, length = spans[0]
            if len(spans) == 1 and not any(at < start + length and start < at + n for at, n in best):
                found[letter] = self._change(before + letter + after, best + spans)
            else:
                found[letter] = self.change_to(before + letter + after)
        return found

    def _change(self, text: str, spans: list[Span]) -> Change:
        if not (spans or self._marked):
            return NO_CHANGE
        word_points, marks, layers, made = -self._word_points, -len(self._marked), 0, []
        for offset, length in spans:
            mask, word = self._places[offset][length][1], text[offset : offset + length]
            if word in self._known:
                word_points += POINTS[length]
                marks += 1
                layers += mask
                if self._marked.get(mask) != word:
                    made.append(word)
        gains = word_points > 0 or marks > 0 or layers & ~self._layers > 0
        return Change(word_points, marks, layers - self._layers, tuple(made), gains)


class MoveTable:
    """What each legal move or mark would change, and which of them may raise the known points."""

    def __init__(self, game: WordMove, state: State, pace: Pace, vocabulary: Vocabulary) -> None:
        self._board, self.marks = state.cells, known_marks(state.marked, vocabulary)
        self._stretch = partial(
            Stretch, game.lexicon, (vocabulary.known or game.dictionary).words, self._board, self.marks
        )
        self._gaps = _gaps(game.dictionary, pace=pace)
        # For each letter, and for EMPTY, the mask of the cells that hold it.
        self._holders: dict[str, int] = defaultdict(int)
        for index, content in enumerate(self._board):
            self._holders[content] |= 1 << index
        self._stretches: dict[tuple[int, int, int], Stretch] = {}
        # [index][across or down][what the cell comes to hold]
        self._tables: list[list[dict[str, Change]]] = [[{}, {}] for _ in _INDEXES]
        # A move within one stretch alters two of its cells, which no table covers. This has its direction and change.
        self._shared: dict[Ends, tuple[int, Change]] = {}
        self.candidates: set[Ends] = set()  # the legal moves and marks that gain in some stretch
        for index, partners in pace(enumerate(_partners(self._board))):
            self._look_at(index, partners)

    def changes(self, a: int, b: int) -> list[Change]:
        """One for each stretch that the move marks afresh."""
        across, down = self._tables[a]
        found = [across.get(self._board[b], NO_CHANGE), down.get(self._board[b], NO_CHANGE)]
        if a != b:
            across, down = self._tables[b]
            found += across.get(self._board[a], NO_CHANGE), down.get(self._board[a], NO_CHANGE)
        if (a, b) in self._shared:
            direction, change = self._shared[a, b]
            found[direction::2] = change, NO_CHANGE
        return found

    def _look_at(self, index: int, partners: int) -> None:
        contents = {content for content, cells in self._holders.items() if cells & partners}
        gaining = 0  # the cells whose contents would gain here
        for direction, stretch in self._stretches_of(index):
            offset = stretch.indexes.index(index)
            table = self._tables[index][direction] = stretch.changes(offset, contents, self._gaps)
            for content, change in table.items():
                if change.gains:
                    gaining |= self._holders[content]
            for other_offset, other in enumerate(stretch.indexes):
                if other != index and partners >> other & 1:
                    ends = (index, other) if index < other else (other, index)
                    if ends not in self._shared:
                        change = stretch.change_to(exchange(stretch.text, offset, other_offset))
                        self._shared[ends] = direction, change
                        if change.gains:
                            self.candidates.add(ends)
        if gaining:
            for other in compress(_INDEXES, flags(gaining & partners)):
                self.candidates.add((index, other) if index < other else (other, index))

    def _stretches_of(self, index: int) -> Iterator[tuple[int, Stretch]]:
        """Those that are long enough for a word, each with its direction."""
        for direction, (line, offset) in enumerate(LINES_THROUGH[index]):
            start, stop = stretch_around(self._board[LINES[line]], offset)
            if stop - start >= MIN_LENGTH:
                key = line, start, stop
                if key not in self._stretches:
                    self._stretches[key] = self._stretch(*key)
                yield direction, self._stretches[key]


def _partners(board: str) -> list[int]:
    """For each cell, the cells that it can exchange contents with. A letter is its own partner: that is a mark."""
    reach = destinations(board)
    partners = [reach[index] | 1 << index if index in reach else 0 for index in _INDEXES]
    empty = ALL_CELLS ^ mask_of(reach)
    letters_reaching: dict[int, int] = defaultdict(int)  # many letters reach the same empty cells
    for index, cells in reach.items():
        letters_reaching[cells & empty] |= 1 << index
    for cells, letters in letters_reaching.items():
        for index in compress(_INDEXES, flags(cells)):
            partners[index] |= letters
    return partners


def suggest(
    game: WordMove, position: Position, pace: Pace, vocabulary: Vocabulary
) -> Iterator[Suggestion[Action]]:
    """The most known points first. Of equals: a mark, then the move whose ends are nearest, then reading order."""
    state, points = position.state, position.points
    moves = MoveTable(game, state, pace, vocabulary)
    seen = set()
    for _, _, a, b in pace(sorted(_raising(moves, pace))):
        spelling = frozenset([word for change in moves.changes(a, b) for word in change.made])
        if spelling not in seen:
            found = _suggestion(game, state, GRID.cells[a], GRID.cells[b], vocabulary)
            if found and found.points > points:  # it may break a word that the vocabulary lacks
                seen.add(spelling)
                yield found


def _raising(moves: MoveTable, pace: Pace) -> Iterator[tuple[int, int, int, int]]:
    """The moves that raise the known points, as (-points, distance, end, end). Each makes a known word."""
    now = tally(moves.marks)
    start = now.word_points, len(moves.marks), sum(mark.mask for mark in moves.marks)
    for a, b in pace(moves.candidates):
        word_points, count, layers = start
        for change in moves.changes(a, b):
            word_points += change.word_points
            count += change.marks
            layers += change.layers
        points = word_points * (count + (layers & layers >> AREA).bit_count())
        if points > now.points:
            (row, col), (other_row, other_col) = GRID.cells[a], GRID.cells[b]
            yield -points, abs(other_row - row) + abs(other_col - col), a, b


def _suggestion(
    game: WordMove, state: State, a: Cell, b: Cell, vocabulary: Vocabulary
) -> Suggestion[Action] | None:
    """The move as a person would make it: a swap takes a letter into the word, and a mark is on the word."""
    if state.cells[GRID.index(a)] == EMPTY:
        a, b = b, a
    move: Action = Mark(a) if a == b else Move(a, b)
    after = game.act(state, move).state
    made = tuple(word for word in after.marked if word not in state.marked)
    if not vocabulary.allows(made):
        return None
    words = known_marks(made, vocabulary)
    cells = [cell for word in words for cell in word.cells]
    if a == b:
        move = next((Mark(at) for at in cells if game.act(state, Mark(at)).state == after), move)
    elif a in cells and b not in cells:
        move = Move(b, a)
    return Suggestion([move], words, tally(after.marked).points)
