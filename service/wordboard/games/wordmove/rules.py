"""WordMove's rules, version 1.

A turn has two stages. `act` is what the player did: it never reads the seed, so players search with it.
Then chance scrambles the board or adds letters.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import compress
from typing import ClassVar, NamedTuple, Self

from wordboard.core.arguments import MAX_COUNT, as_count, as_seed, require, wrong_type
from wordboard.core.chance import shuffle
from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import Refused, game_over
from wordboard.core.game import GameOver, Moved, makes_word, word_changes
from wordboard.core.grid import EMPTY, Cell, Word, exchange, flags, name
from wordboard.games.wordmove.board import AREA, BLANK, GRID, NEIGHBOURS, destinations, shortest_way
from wordboard.games.wordmove.letters import OPENING_LETTERS, Bag, batch_size
from wordboard.games.wordmove.lexicon import Lexicon, is_dead, playable_words
from wordboard.games.wordmove.marking import mark_afresh, mark_all, markable, tally
from wordboard.games.wordmove.state import (
    Action,
    Event,
    LetterAdded,
    Mark,
    Move,
    Position,
    Scramble,
    Scrambled,
    State,
    Submit,
    Submitted,
    TypedMark,
    read_board,
    read_marks,
)

INSTRUCTIONS = (
    "Aim: make words and submit them, for the highest score. A word is 3 or more letters in a straight line, "
    "read across or down. The game ends when the board is full and no word can be made."
    "\n\n"
    "Moves: each takes a turn. Move a letter to any cell that it can reach by steps up, down, left or right "
    "over empty cells; if a letter is there, the two swap. Words that you make are marked. A move that makes "
    "no new word brings new letters: 3 at first, and more as your score grows. Mark a letter to claim a word "
    "that new letters formed by chance. Submit to score the marked words and clear them. Each submit allows "
    "one Scramble, which rearranges all the letters and wipes the marked words, so their points are lost."
    "\n\n"
    "Scoring: only submitted words score. Words of 3, 4, 5, 6 and 7 letters are worth 2, 3, 5, 8 and 13, "
    "and so on up to 233 for 13 letters. A submit scores the sum of the marked words, times the number of "
    "words plus crossings (letters shared by two words), so many words at once are worth far more. "
    "If new letters find no room, the marked words are submitted for you."
)


# Moves are immutable, so they are made once. On a crowded board, these are all that most letters have.
_TO_NEIGHBOURS = tuple(
    tuple(Move(source, target) for target in GRID.cells_in(mask))
    for source, mask in zip(GRID.cells, NEIGHBOURS, strict=True)
)
_MARKS = tuple(map(Mark, GRID.cells))
_LARGEST_ALPHABET = 100  # beyond it, signs stand for syllables or words


class Acted(NamedTuple):
    """The state and events after the player's part of a turn, and what is left for chance to do."""

    state: State
    events: list[Event]
    letters_due: int = 0
    scrambles: bool = False


class WordMove:
    """The rules of WordMove on one dictionary. Get a game from `load_game`. No method changes it or a position.

    >>> game = wordboard.load_game("wordmove")
    >>> deal = game.with_seed(game.new("demo"), "other letters")
    >>> len(game.legal_moves(deal)), len(game.legal_moves(deal, source=(3, 3)))
    (3360, 168)
    >>> position, events = game.play(deal, wordboard.Move((3, 3), (2, 1)))
    >>> [event.type for event in events], position.points
    (['slide', 'word_made'], 2)
    >>> game.evaluate(position.state.board, marked=[("PUB", (0, 1), "down")]).words == position.words
    True
    """

    name: ClassVar[str] = "wordmove"
    rules: ClassVar[int] = 1
    default_dictionary: ClassVar[str] = "enable1"
    instructions: ClassVar[str] = INSTRUCTIONS
    chance_in_play: ClassVar[bool] = True
    banks_score: ClassVar[bool] = True

    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        self._bag = Bag(dictionary)
        self.lexicon = Lexicon(dictionary)

    def __deepcopy__(self, memo: object) -> Self:
        return self  # it is immutable, and its tables are large

    def suitability(self) -> str:
        if (letters := len(self.dictionary.alphabet)) > _LARGEST_ALPHABET:
            return f"hardly playable: with {letters:,} different letters, few deals have a word to make"
        return f"suitable: {len(playable_words(self.dictionary)):,} of the words fit the board"

    def new(self, seed: str | int) -> Position:
        """Deal a seed's first 20 letters. Raises `Malformed` unless the seed is a string or an integer."""
        blank = State(BLANK, (), 0, 0, 0, False, as_seed(seed))
        return self.position(self._add_letters(blank, OPENING_LETTERS, []))

    def evaluate(
        self,
        board: Sequence[str],
        *,
        marked: Iterable[TypedMark | Word] | None = None,
        score: int = 0,
        turn: int = 0,
        drawn: int = 0,
        can_scramble: bool = False,
        seed: str | int = "",
    ) -> Position:
        """Return the position of 13 typed rows, with any other fields of the API's state.

        A mark is one of a position's `words`, or like ("CAT", (0, 0), "across"). With no `marked`, `turn` or `drawn`,
        every word is marked. Raises `Refused` if the board or a mark does not fit the dictionary.
        """
        score, turn, drawn = as_count(score, "score"), as_count(turn, "turn"), as_count(drawn, "drawn")
        require(can_scramble, bool, "can_scramble", "True or False")
        cells = read_board(self.dictionary, board)
        if marked is not None:
            marks = read_marks(self.dictionary, cells, marked)
        else:  # a board typed with no history has all its words marked
            marks = mark_all(self.lexicon, cells) if turn == drawn == 0 else ()
        return self.position(State(cells, marks, score, turn, drawn, can_scramble, as_seed(seed)))

    def without_seed(self, position: Position) -> Position:
        return position._replace(state=position.state._replace(seed=""))

    def with_seed(self, position: Position, seed: str | int) -> Position:
        """Return the same position with another seed, and so other letters and scrambles to come."""
        self.check_position(position)
        return position._replace(state=position.state._replace(seed=as_seed(seed)))

    def check_move(self, move: Action) -> Action:
        match move:
            case Move():
                return Move(GRID.cell(move.source), GRID.cell(move.target))
            case Mark():
                return Mark(GRID.cell(move.at))
            case Submit() | Scramble():
                return move
        raise _not_a_move(move)

    def check_position(self, position: Position) -> None:
        require(position, Position, "position", "one of WordMove")

    check_playable = check_position  # any WordMove position can be played from

    def legal_moves(self, position: Position, source: Cell | None = None) -> list[Action]:
        """List the moves of letters, then marks, submit and scramble. With `source`, list only that letter's moves."""
        self.check_position(position)
        if position.over:
            return []
        reach = destinations(position.state.cells)
        if source is not None:
            index = GRID.index(source)
            return list(compress(moves_from(index), flags(reach.get(index, 0))))
        moves: list[Action] = []
        for index, mask in reach.items():
            hemmed_in = mask == NEIGHBOURS[index]
            moves += _TO_NEIGHBOURS[index] if hemmed_in else compress(moves_from(index), flags(mask))
        moves += self.other_moves(position.state)
        return moves

    def other_moves(self, state: State) -> list[Action]:
        """List the legal marks, submit and scramble, which are all the moves that take no letter anywhere."""
        moves: list[Action] = list(compress(_MARKS, flags(markable(self.lexicon, state.cells, state.marked))))
        if state.marked:
            moves.append(Submit())
        if state.can_scramble:
            moves.append(Scramble())
        return moves

    def play(self, position: Position, move: Action) -> tuple[Position, list[Event]]:
        """Return the position after a move and any new letters, and the events. Raises `Refused` if it is illegal."""
        self.check_position(position)
        if position.over:
            raise game_over()
        state, events, letters_due, scrambles = self.act(position.state, move)
        if scrambles:
            state = _scramble(state, position.state.turn, events)
        if letters_due:
            state = self._add_letters(state, letters_due, events)
        after = self.position(state)
        if after.over:
            events.append(GameOver())
        return after, events

    def act(self, state: State, move: Action) -> Acted:
        """Play the player's part of a turn, before chance. An illegal move is refused here."""
        turn = min(state.turn + 1, MAX_COUNT)
        match move:
            case Move():
                return self._move(state, turn, move)
            case Mark():
                index = _letter_at(state, move.at)
                marks, changes = mark_afresh(self.lexicon, state.cells, state.marked, [index])
                if not makes_word(changes):
                    raise Refused(
                        "nothing_to_mark", f"The runs through {name(move.at)} have no new word to mark."
                    )
                return Acted(state._replace(marked=marks, turn=turn), [*changes])
            case Submit():
                if not state.marked:
                    raise Refused("nothing_to_submit", "No word is marked; make or mark one first.")
                state, event = _submit(state._replace(turn=turn), automatic=False)
                return Acted(state, [event], OPENING_LETTERS if state.cells == BLANK else 0)
            case Scramble():
                if not state.can_scramble:
                    raise Refused(
                        "scramble_unavailable", "Each submit allows one scramble; submit a word first."
                    )
                return Acted(state._replace(turn=turn, can_scramble=False), [], scrambles=True)
        raise _not_a_move(move)

    def position(self, state: State) -> Position:
        """Work out the position of a state that the rules made, without checking it."""
        stuck = not (EMPTY in state.cells or state.marked or state.can_scramble)
        return Position(state, stuck and is_dead(self.lexicon, state.cells))

    def _move(self, state: State, turn: int, move: Move) -> Acted:
        cells, old_marks, score, _, drawn, can_scramble, seed = state
        target = GRID.index(move.target)
        source = _letter_at(state, move.source)
        if source == target:
            raise Refused("same_cell", f"The letter is at {name(move.source)} already; choose another cell.")
        way = shortest_way(cells, source, target)
        if way is None:
            detail = f"Letters block every way from {name(move.source)} to {name(move.target)}."
            raise Refused("path_blocked", detail)
        moved = Moved("slide" if cells[target] == EMPTY else "swap", way)
        cells = exchange(cells, source, target)
        marks, changes = mark_afresh(self.lexicon, cells, old_marks, (source, target))
        return Acted(
            State(cells, marks, score, turn, drawn, can_scramble, seed),
            [moved, *changes],
            0 if makes_word(changes) else batch_size(score),
        )

    def _add_letters(self, state: State, due: int, events: list[Event]) -> State:
        """Place `due` letters. If the board fills first, submit any marked words and place the rest."""
        cells, marks, score, turn, drawn, can_scramble, seed = state
        room = cells.count(EMPTY)
        placed = min(due, room)
        for filled in range(placed):
            letter, index = self._bag.draw(seed, drawn, cells, room - filled)
            cells = f"{cells[:index]}{letter}{cells[index + 1 :]}"
            drawn = min(drawn + 1, MAX_COUNT)
            events.append(LetterAdded("letter_added", GRID.cells[index], letter))
        state = State(cells, marks, score, turn, drawn, can_scramble, seed)
        if placed == due or not marks:
            return state
        state, event = _submit(state, automatic=True)
        events.append(event)
        return self._add_letters(state, due - placed, events)


@cache
def moves_from(index: int) -> tuple[Move, ...]:
    """Return the moves from one cell to every cell. They are made on demand, since all of them take 1.6 MB."""
    return tuple(Move(GRID.cells[index], target) for target in GRID.cells)


def _not_a_move(move: object) -> Exception:
    return wrong_type("A WordMove move", "a Move, Mark, Submit or Scramble", move)


def _letter_at(state: State, cell: Cell) -> int:
    index = GRID.index(cell)
    if state.cells[index] == EMPTY:
        raise Refused("empty_source", f"{name(cell)} is empty; choose a letter.")
    return index


def _submit(state: State, *, automatic: bool) -> tuple[State, Event]:
    worth = tally(state.marked)
    cleared = GRID.cells_in(worth.covered)
    cells = list(state.cells)
    for cell in cleared:
        cells[GRID.index(cell)] = EMPTY
    score = min(state.score + worth.points, MAX_COUNT)
    return (
        state._replace(cells="".join(cells), marked=(), score=score, can_scramble=True),
        Submitted("submit", automatic, cleared, worth.points),
    )


def _scramble(state: State, turn_before: int, events: list[Event]) -> State:
    letters = iter(shuffle(state.seed, state.cells.replace(EMPTY, ""), "scramble", AREA * turn_before))
    cells = "".join(EMPTY if content == EMPTY else next(letters) for content in state.cells)
    events += [Scrambled("scramble", GRID.rows(cells)), *word_changes(state.marked, ())]
    return state._replace(cells=cells, marked=())
