"""WordMove's players. The multiplier rewards patience, so they submit once, as late as they can."""

from functools import lru_cache
from itertools import takewhile

from wordboard.core.grid import EMPTY
from wordboard.core.player import Effort, Plan, pick
from wordboard.games.wordmove.board import AREA, SIZE
from wordboard.games.wordmove.players.aims import Build, Harvest
from wordboard.games.wordmove.players.architect import Architect
from wordboard.games.wordmove.players.beam import Beam, Explorer
from wordboard.games.wordmove.players.lines import Marker
from wordboard.games.wordmove.players.project import Project
from wordboard.games.wordmove.players.survey import Surveyor
from wordboard.games.wordmove.rules import WordMove
from wordboard.games.wordmove.state import Action, Position, Scramble, Submit

Beams = tuple[Beam, ...]  # to try until one finds a gain
_BUILD_BEAMS = (Beam(5, 3, 3), Beam(20, 5, 3))  # wider ones build no better, so effort goes to the harvest
_HARVEST_BEAMS: dict[Effort, Beams] = {
    "low": (Beam(5, 3), Beam(10, 4)),
    "normal": (Beam(50, 10), Beam(100, 12)),
    "high": (Beam(400, 16), Beam(600, 16)),
}
# More loose letters give a wider choice of words, and fewer give room to move: it keeps this many at hand...
_LOOSE_LETTERS = 60
_LOOSE_PERCENT = 62  # ...or this share of the unfinished rows
_BATCHES_A_MISSING_LETTER = 3  # how long one is reckoned to take
_HOPELESS = 4  # obstacles for each pending letter, with no room to pay for a way through
_TURNS_TO_HARVEST = 30
_ROUND_TURNS = 300


def greedy(game: WordMove, position: Position, turns_left: int) -> Plan[Action]:
    """Take the most points that one move gives."""
    return _harvest(game, position, turns_left, (Beam(1, 1, 3),), finished_rows=0)


def search(game: WordMove, position: Position, turns_left: int, effort: Effort) -> Plan[Action]:
    """Stack long words while there is time and room, then cross them with short ones."""
    board = position.state.cells
    row = len(
        list(takewhile(game.dictionary.words.__contains__, position.state.board))
    )  # those above are finished
    turns_left = _horizon(position, turns_left)
    project = _architect(game).choose(board, row, _batches_of_room(position), turns_left)
    if project and _affordable(project, position, turns_left):
        plan = _build(game, position, turns_left, project)
        if plan.line:
            return plan
    return _harvest(game, position, turns_left, _HARVEST_BEAMS[effort], row)


def _horizon(position: Position, turns_left: int) -> int:
    """The turns to plan for. With no room, a word may never come, so a long game is played in rounds."""
    in_round = _ROUND_TURNS - position.state.turn % _ROUND_TURNS
    return turns_left if _batches_of_room(position) or turns_left < in_round + _ROUND_TURNS // 3 else in_round


def _affordable(project: Project, position: Position, turns_left: int) -> bool:
    """Whether there is room to wait for its missing letters, and time for it and for the harvest after it."""
    pending = len(project.pending(position.state.cells))
    if not _batches_of_room(position) and project.obstacles(position.state.cells) > _HOPELESS * pending:
        return False
    batches = _BATCHES_A_MISSING_LETTER * project.missing
    turns = pending * (5 + project.row) * 2 // 5  # more a letter as the board gets crowded
    return batches <= _batches_of_room(position) and turns < turns_left


def _build(game: WordMove, position: Position, turns_left: int, project: Project) -> Plan[Action]:
    """The next moves towards a project. There are none if it should be given up."""
    state, surveyor = position.state, _surveyor(game)
    explorer = Explorer(game, surveyor, Build(surveyor.marker, project, state.cells))
    area = AREA - project.row * SIZE
    can_pay = _batches_of_room(position) > 0
    wants_letters = area - state.cells.count(EMPTY) < min(_LOOSE_LETTERS, area * _LOOSE_PERCENT // 100)
    if can_pay and wants_letters and (paid := explorer.best_paid_move(state)):
        return Plan(paid.line, explorer.boards)
    if not can_pay and turns_left <= _TURNS_TO_HARVEST:  # only a finish is worth the words that it breaks
        lines = explorer.free_lines(state, _BUILD_BEAMS[0], turns_left - 1)
        finishes = (each.line for each in lines if not project.pending(each.state.cells))
        return Plan(next(finishes, []), explorer.boards)
    for beam in _BUILD_BEAMS:
        lines = explorer.free_lines(state, beam, turns_left - 1)
        if line := explorer.best_of(lines).line:
            return Plan(line, explorer.boards)
    # It is stuck. With no room to pay, it goes on to where the search ended, and looks again from there.
    way_out = explorer.best_paid_move(state) if can_pay else None
    return Plan((way_out or lines[-1]).line, explorer.boards)


def _harvest(
    game: WordMove, position: Position, turns_left: int, beams: Beams, finished_rows: int
) -> Plan[Action]:
    state, points, surveyor = position.state, position.points, _surveyor(game)
    if turns_left == 1 and state.marked:
        return Plan([Submit()], 0)
    explorer = Explorer(game, surveyor, Harvest(surveyor.marker, finished_rows))
    markings = explorer.markings(state)
    for beam in beams:
        # The last turn is kept for the submit.
        found = [explorer.best_of(explorer.free_lines(state, beam, turns_left - 1)), *markings]
        if gains := [node for node in found if node.value > points]:
            best = max(gains, key=lambda node: 1000 * (node.value - points) // len(node.line))
            return Plan(best.line, explorer.boards)
    paid = explorer.best_paid_move(state)
    if paid and paid.value >= points and _batches_of_room(position) and turns_left > 2:
        return Plan(paid.line, explorer.boards)
    return Plan([_last_resort(game, position)], explorer.boards)


def _last_resort(game: WordMove, position: Position) -> Action:
    if position.words:
        return Submit()
    return Scramble() if position.state.can_scramble else pick(position, game.legal_moves(position))


def _batches_of_room(position: Position) -> int:
    return position.state.cells.count(EMPTY) // position.next_letter_count


@lru_cache(maxsize=2)
def _surveyor(game: WordMove) -> Surveyor:
    return Surveyor(Marker(game.dictionary))


@lru_cache(maxsize=2)
def _architect(game: WordMove) -> Architect:
    return Architect(_surveyor(game).marker)
