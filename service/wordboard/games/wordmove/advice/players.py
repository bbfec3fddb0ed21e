"""WordMove's players. The multiplier rewards patience, so they submit once, as late as they can.

`search` has two stages. It *builds* full-width words from the top row down, and then *fills* the rest of the board
with short words that cross. A short game has time for one word, which may be shorter. With a vocabulary it plans with
those words alone.
"""

from functools import cache
from itertools import takewhile

from wordboard.core.advice import EVERY_WORD, Decision, Effort, Vocabulary, pick
from wordboard.core.grid import EMPTY
from wordboard.games.wordmove.advice.beam import Beam, BeamSearch, Build, Fill, keeps_to
from wordboard.games.wordmove.advice.long_words import LongWord, WordChooser, chooser
from wordboard.games.wordmove.advice.suggestions import known_points
from wordboard.games.wordmove.board import AREA, SIZE
from wordboard.games.wordmove.lexicon import POINTS
from wordboard.games.wordmove.rules import WordMove
from wordboard.games.wordmove.state import Action, Position, Scramble, Submit

Beams = tuple[Beam, ...]  # to try until one finds a gain
_BUILD_BEAMS = (Beam(5, 3, 3), Beam(20, 5, 3))  # wider ones build no better, so effort goes to filling
_FILL_BEAMS: dict[Effort, Beams] = {
    "low": (Beam(5, 3), Beam(10, 4)),
    "normal": (Beam(50, 10), Beam(100, 12)),
    "high": (Beam(400, 16), Beam(600, 16)),
}
_SPARSE_BEAMS = (Beam(25, 6),)  # for `low`, whose beams would narrow to one board among so many moves
# More loose letters give a wider choice of words, and fewer give room to move: it keeps this many at hand...
_LOOSE_LETTERS = 60
_LOOSE_PERCENT = 62  # ...or this share of the unfinished rows
_BATCHES_A_MISSING_LETTER = 3  # the wait for a letter that is not on the board
_TENTHS_A_LETTER = 20  # the time to bring a letter to the top row, in tenths of a turn...
_TENTHS_A_ROW = 4  # ...and the extra for each row below, where the board is more crowded
_MOST_OBSTACLES_A_LETTER = 4  # on a full board, a word with more is given up
_TURNS_TO_FILL = 30  # the last turns, which a full board keeps for filling
_ROUND_TURNS = 300
_SHORTEST_ROUND = 100  # fewer turns than this join the round before them
_LEAST_SHARE = 1000  # a move that adds less than one part in so many to the points is not worth a turn
_SHORT_GAME = 30  # with so few turns left, it brings no letters just for the choice...
_HURRIED_GAIN = 100  # ...unless that move also gains this much towards the word
_FIRST_WORD_LENGTHS = (13, 11, 9)  # in a short game; a shorter word scores less than filling does


def greedy(game: WordMove, position: Position, turns_left: int) -> Decision[Action]:
    """Play the one move that gives the most points."""
    return _fill(game, position, turns_left, (Beam(1, 1),), EVERY_WORD)


def search(
    game: WordMove, position: Position, turns_left: int, effort: Effort, vocabulary: Vocabulary
) -> Decision[Action]:
    """Stack long words while there is time and room, then cross them with short ones."""
    turns_left = _turns_to_plan(position, turns_left)
    # The first unfinished row.
    row = len(list(takewhile(game.dictionary.words.__contains__, position.state.board)))
    long_word = _next_word(chooser(game.dictionary, *vocabulary), position, row, turns_left)
    if long_word and long_word.pending(position.state.cells):
        plan = _build(game, position, turns_left, long_word, vocabulary)
        if plan.line:
            return plan
    if position.state.cells.count(EMPTY) <= AREA // 2:
        return _fill(game, position, turns_left, _FILL_BEAMS[effort], vocabulary, row)
    # Letters are few, so a word must gain half as much again as the mean turn did, to be worth going without new ones.
    beams = _SPARSE_BEAMS if effort == "low" else _FILL_BEAMS[effort]
    two_thirds_of_the_turns = 2 * (position.state.turn + 3) // 3  # with a few added, so that it is never 0
    return _fill(game, position, turns_left, beams, vocabulary, row, least_share=two_thirds_of_the_turns)


def _turns_to_plan(position: Position, turns_left: int) -> int:
    """Return the turns to plan for. On a full board a word may never be finished, so a long game has rounds."""
    in_round = _ROUND_TURNS - position.state.turn % _ROUND_TURNS
    return turns_left if _batches_of_room(position) or turns_left < in_round + _SHORTEST_ROUND else in_round


def _next_word(words: WordChooser, position: Position, row: int, turns_left: int) -> LongWord | None:
    """Choose a full-width word if there is ample time, or else any first word that promises more than filling does."""
    board, room = position.state.cells, _batches_of_room(position)
    choose = cache(lambda length: words.choose(board, row, length, room, turns_left))
    if (full := choose(SIZE)) and _affordable(full, position, turns_left):
        return full
    if row or not room:
        return None
    best, most = None, _score_of_filling(turns_left)
    for length in _FIRST_WORD_LENGTHS:
        if _promise(length, turns_left - board[:length].count(EMPTY)) > most and (word := choose(length)):
            waiting = _BATCHES_A_MISSING_LETTER * word.missing
            turns = len(word.pending(board)) + word.obstacles(board) + waiting
            if (promise := _promise(length, turns_left - turns)) > most:
                best, most = word, promise
    return best


def _score_of_filling(turns: int) -> int:
    """Estimate what so many turns score with no long word. Each adds to both the words and the multiplier."""
    return 4 * turns**2 // 3


def _promise(length: int, turns_left: int) -> int:
    """Estimate a word's points, if each turn after it but the submit's crosses it with three letters."""
    crossers = turns_left - 1
    return (POINTS[length] + POINTS[3] * crossers) * (1 + 2 * crossers) if crossers >= 0 else 0


def _affordable(long_word: LongWord, position: Position, turns_left: int) -> bool:
    """Whether there is room to wait for a word's missing letters, and time to build it."""
    board, room = position.state.cells, _batches_of_room(position)
    pending = len(long_word.pending(board))
    if not room and long_word.obstacles(board) > _MOST_OBSTACLES_A_LETTER * pending:
        return False
    batches = _BATCHES_A_MISSING_LETTER * long_word.missing
    turns = pending * (_TENTHS_A_LETTER + _TENTHS_A_ROW * long_word.row) // 10
    return batches <= room and turns < turns_left


def _build(
    game: WordMove, position: Position, turns_left: int, long_word: LongWord, vocabulary: Vocabulary
) -> Decision[Action]:
    """Choose the next moves towards a long word, or none if it should be given up."""
    state, words = position.state, chooser(game.dictionary, *vocabulary).words
    searcher = BeamSearch(game, state, Build(words, long_word, state.cells), vocabulary)
    area = AREA - long_word.row * SIZE
    can_pay = _batches_of_room(position) > 0
    wants_letters = area - state.cells.count(EMPTY) < min(_LOOSE_LETTERS, area * _LOOSE_PERCENT // 100)
    if can_pay and wants_letters and (paid := searcher.best_paid_move()):
        is_hurried = turns_left <= _SHORT_GAME and not long_word.missing
        if not is_hurried or paid.value - searcher.start.value >= _HURRIED_GAIN:
            return Decision(paid.line, searcher.boards)
    if not can_pay and turns_left <= _TURNS_TO_FILL:  # so late, build only if that finishes the word
        lines = searcher.free_lines(_BUILD_BEAMS[0], turns_left - 1)
        finishes = (each.line for each in lines if not long_word.pending(each.state.cells))
        return Decision(next(finishes, []), searcher.boards)
    for beam in _BUILD_BEAMS:
        lines = searcher.free_lines(beam, turns_left - 1)
        if line := searcher.best_of(lines).line:
            return Decision(line, searcher.boards)
    # It is stuck. With no room to pay, it goes on to where the search ended, and looks again from there.
    way_out = searcher.best_paid_move() if can_pay else None
    return Decision((way_out or lines[-1]).line, searcher.boards)


def _fill(
    game: WordMove,
    position: Position,
    turns_left: int,
    beams: Beams,
    vocabulary: Vocabulary,
    row: int = 0,
    least_share: int = _LEAST_SHARE,
) -> Decision[Action]:
    """Choose the next moves that raise the points, from `row` down. Each must add one part in `least_share`."""
    if turns_left == 1 and position.words:
        return Decision([Submit()], 0)
    points = known_points(position.state.marked, vocabulary)
    searcher = BeamSearch(game, position.state, Fill(row, vocabulary, points // least_share), vocabulary)
    for beam in beams:
        # The last turn is kept for the submit.
        if line := searcher.best_of(searcher.free_lines(beam, turns_left - 1)).line:
            return Decision(line, searcher.boards)
    paid = searcher.best_paid_move()
    can_use_letters = _batches_of_room(position) and turns_left > 2  # a word and a submit must follow
    if paid and paid.value >= points and can_use_letters:
        return Decision(paid.line, searcher.boards)
    return Decision([_last_resort(game, position, vocabulary)], searcher.boards)


def _last_resort(game: WordMove, position: Position, vocabulary: Vocabulary) -> Action:
    state = position.state
    if state.marked:
        return Submit()
    if state.can_scramble:
        return Scramble()
    moves = game.legal_moves(position)
    plain = [move for move in moves if keeps_to(vocabulary, game.act(state, move).events)]
    return pick(position, plain or moves)


def _batches_of_room(position: Position) -> int:
    """How many more paid moves the board has room for."""
    return position.state.cells.count(EMPTY) // position.next_letter_count
