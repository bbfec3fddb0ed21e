"""The plain player: what a careful person would do next. Front ends offer its move, and the review goes by it."""

from itertools import product

from wordboard.core.advice import NextMove, Suggestion, Vocabulary
from wordboard.core.grid import EMPTY, indexes_in
from wordboard.games.wordmove.advice.suggestions import suggest
from wordboard.games.wordmove.board import GRID, NEIGHBOURS
from wordboard.games.wordmove.marking import tally
from wordboard.games.wordmove.rules import WordMove
from wordboard.games.wordmove.state import Action, Move, Position, Scramble, State, Submit


def next_move(
    game: WordMove,
    position: Position,
    best: Suggestion[Action] | None,
    turns_left: int,
    vocabulary: Vocabulary,
) -> NextMove[Action] | None:
    """Choose the plain player's move. Words are worth more together, so it submits only when turns or room run out."""
    state, room = position.state, position.state.cells.count(EMPTY)
    if turns_left == 1 and state.marked:
        return NextMove(Submit(), "last_turn")
    if best:
        return NextMove(best.line[0], "word", best.words)
    spare = _spare_move(game, state) if room else None
    if spare and room >= position.next_letter_count:
        return NextMove(spare, "new_letters")
    if state.marked or state.can_scramble:
        return NextMove(Submit() if state.marked else Scramble(), "no_room")
    if spare:
        return NextMove(spare, "new_letters")
    rare = next(suggest(game, position, vocabulary._replace(known=None)), None)
    return NextMove(rare.line[0], "word", rare.words) if rare else None


def _spare_move(game: WordMove, state: State) -> Move | None:
    """Find a step that leaves the marks as they are, and so brings letters. It prefers a step to an empty cell."""
    cells, in_words = state.cells, tally(state.marked).covered
    loose = [index for index, content in enumerate(cells) if content != EMPTY and not in_words >> index & 1]
    for to_empty, source in product((True, False), loose):
        for target in indexes_in(NEIGHBOURS[source]):
            move = Move(GRID.cells[source], GRID.cells[target])
            if (cells[target] == EMPTY) == to_empty and game.act(state, move).state.marked == state.marked:
                return move
    return None
