"""Excelsior's players."""

from functools import lru_cache
from typing import NamedTuple

from wordboard.core.player import LONGEST_LINE, Effort, Plan, pick
from wordboard.games.excelsior.players.beam import Search
from wordboard.games.excelsior.players.pursuit import Targets, pursue
from wordboard.games.excelsior.players.scoring import Scorer
from wordboard.games.excelsior.players.sprint import sprint
from wordboard.games.excelsior.rules import Excelsior, Position, Step


class Budget(NamedTuple):
    pursuit_width: int
    sprint_width: int
    most_work: int  # no sprint goes on past this


_BUDGETS = {
    "low": Budget(2_000, 300, 15_000_000),
    "normal": Budget(30_000, 3_000, 100_000_000),
    "high": Budget(100_000, 15_000, 200_000_000),
}
_SPRINT_DEPTH = 60
_WIDEST_SPRINT = 100_000


def greedy(game: Excelsior, position: Position, turns_left: int) -> Plan[Step]:
    """Light the most beads, then take the most points. It never returns to a board, or it would pace for ever."""
    line: list[Step] = []
    seen, boards = {position.state.cells}, 0
    while not position.over and len(line) < min(turns_left, LONGEST_LINE):
        options = [(game.play(position, move)[0], move) for move in game.legal_moves(position)]
        ranks = [
            (after.state.cells not in seen, len(after.highlighted), after.points) for after, _ in options
        ]
        position, move = pick(
            position, [each for each, rank in zip(options, ranks, strict=True) if rank == max(ranks)]
        )
        seen.add(position.state.cells)
        line.append(move)
        boards += len(options)
    return Plan(line, boards)


def search(game: Excelsior, position: Position, turns_left: int, effort: Effort) -> Plan[Step]:
    found = _run(game, position, turns_left, effort)
    line = []
    for move in found.best.moves:
        line.append(move)
        position, _ = game.play(position, move)
        if position.over:  # the pursuit scores only boards near its target, and may have passed a finish
            break
    return Plan(line, found.boards)


def _run(game: Excelsior, position: Position, turns_left: int, effort: Effort) -> Search:
    scorer, targets = _tools(game)
    pursuit_width, width, most_work = _BUDGETS[effort]
    found = Search(scorer, position.state)
    pursue(found, targets, pursuit_width, turns_left)
    depth = min(turns_left, _SPRINT_DEPTH)
    most_work = max(most_work, found.work)  # the sprint always gets its first step
    while width <= _WIDEST_SPRINT and found.work <= most_work:
        if sprint(found, width, depth, most_work) or found.best.over:
            break
        width *= 3
    return found


@lru_cache(maxsize=4)
def _tools(game: Excelsior) -> tuple[Scorer, Targets]:
    return Scorer(game.trie), Targets(game)
