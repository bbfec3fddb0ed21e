"""WordMove's players. The multiplier rewards patience, so they submit once, as late as they can."""

from functools import lru_cache

from wordboard.core.grid import EMPTY
from wordboard.core.player import Effort, Plan, pick
from wordboard.games.wordmove.board import AREA, SIZE
from wordboard.games.wordmove.players.aims import Build, Harvest
from wordboard.games.wordmove.players.beam import Explorer
from wordboard.games.wordmove.players.project import Architect, Project
from wordboard.games.wordmove.players.survey import Surveyor
from wordboard.games.wordmove.rules import WordMove
from wordboard.games.wordmove.state import Action, Position, Scramble, Submit

# Beams to try, as (width, depth), until one finds a gain.
Beams = tuple[tuple[int, int], ...]
_BUILD_BEAMS: dict[Effort, Beams] = {
    "low": ((6, 5),),
    "normal": ((12, 6), (48, 6)),
    "high": ((80, 7), (160, 7)),
}
_HARVEST_BEAMS: dict[Effort, Beams] = {
    "low": ((6, 5),),
    "normal": ((12, 8), (40, 14)),
    "high": ((50, 10), (80, 14)),
}
_PAID_TRIES = 200
# Free moves need letters to work with and room to move them: this many, or this share of the unfinished rows.
_LOOSE_LETTERS, _LOOSE_PERCENT = 38, 46
# What a project is reckoned to take.
_BATCHES_FOR_TEN_LETTERS = 4
_BATCHES_A_MISSING_LETTER = 3


def greedy(game: WordMove, position: Position, turns_left: int) -> Plan[Action]:
    """Take the most points that one move gives."""
    return _harvest(game, position, turns_left, ((1, 1),))


def search(game: WordMove, position: Position, turns_left: int, effort: Effort) -> Plan[Action]:
    """Stack long words while there is time and room, then cross them with short ones."""
    project = _architect(game).choose(position.state.cells)
    if project and _affordable(project, position, turns_left):
        plan = _build(game, position, turns_left, project, _BUILD_BEAMS[effort])
        if plan.line:
            return plan
    return _harvest(game, position, turns_left, _HARVEST_BEAMS[effort])


def _affordable(project: Project, position: Position, turns_left: int) -> bool:
    pending = len(project.pending(position.state.cells))
    batches = _BATCHES_FOR_TEN_LETTERS * pending // 10 + _BATCHES_A_MISSING_LETTER * project.missing
    turns = pending * (6 + project.row) // 3  # two a letter at first, and more as the board gets crowded
    return batches <= _batches_of_room(position) and turns < turns_left


def _build(
    game: WordMove, position: Position, turns_left: int, project: Project, beams: Beams
) -> Plan[Action]:
    state = position.state
    explorer = Explorer(game, _surveyor(game), Build(project, _surveyor(game)))
    area = AREA - project.row * SIZE
    can_pay = _batches_of_room(position) > 0
    if not can_pay or area - state.cells.count(EMPTY) >= min(_LOOSE_LETTERS, area * _LOOSE_PERCENT // 100):
        for width, depth in beams:
            if line := explorer.best_free_line(state, width, min(depth, turns_left - 1)).line:
                return Plan(line, explorer.boards)
    paid = explorer.best_paid_move(state, _PAID_TRIES) if can_pay else None
    return Plan(paid.line if paid else [], explorer.boards)


def _harvest(game: WordMove, position: Position, turns_left: int, beams: Beams) -> Plan[Action]:
    state, points = position.state, position.points
    if turns_left == 1 and state.marked:
        return Plan([Submit()], 0)
    explorer = Explorer(game, _surveyor(game), Harvest(game))
    markings = explorer.markings(state)
    for width, depth in beams:
        # The last turn is kept for the submit.
        found = [explorer.best_free_line(state, width, min(depth, turns_left - 1)), *markings]
        if gains := [node for node in found if node.value > points]:
            best = max(gains, key=lambda node: 1000 * (node.value - points) // len(node.line))
            return Plan(best.line, explorer.boards)
    paid = explorer.best_paid_move(state, _PAID_TRIES)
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
    return Surveyor(game)


@lru_cache(maxsize=2)
def _architect(game: WordMove) -> Architect:
    return Architect(game, _surveyor(game))
