"""A Wordboard bot that looks ahead with the library, in both games.

wordboard check-bot 'exec:python3 lookahead.py'
"""

import heapq
from typing import Any

import wordboard
from wordboard import Action, Excelsior, ExcelsiorPosition, Step, WordMove, WordMovePosition

BOARDS = 1000  # to look at each turn in Excelsior: more is stronger and slower
SHORTLIST, FUTURES = 16, 3  # in WordMove: how many moves to look beyond, and under how many seeds
ROOM = 30  # empty cells
visited: set[tuple[str, ...]] = set()  # a process plays one game


def choose(game: Any, position: Any, turns_left: int) -> Any:
    if game.name == "excelsior":
        return choose_step(game, position)
    return choose_action(game, position, turns_left)


def choose_step(game: Excelsior, position: ExcelsiorPosition) -> Step:
    """Search on from the most promising board so far, and step towards the best one found."""
    visited.add(position.state.board)
    seen = set(visited)  # so as never to go in circles
    frontier: list[tuple[int, int, ExcelsiorPosition, list[Step]]] = [(0, 0, position, [])]
    found = frontier[:0]
    while frontier and len(found) < BOARDS:
        _, _, before, line = heapq.heappop(frontier)
        for step in game.legal_moves(before):
            after, _ = game.play(before, step)
            if after.over:
                return line[0] if line else step
            if after.state.board not in seen:
                seen.add(after.state.board)
                cost = len(line) - 3 * len(after.highlighted)  # a lit bead is worth three steps
                found.append((cost, len(found), after, [*line, step]))
                heapq.heappush(frontier, found[-1])
    if not found:
        return game.legal_moves(position)[0]
    _, _, _, line = min(found)
    return line[0]


def choose_action(game: WordMove, position: WordMovePosition, turns_left: int) -> Action:
    """Try every move, and play whichever of the best few leaves the most points within reach of the next."""
    moves, points, score, letters = wordboard.outcomes(game, position)
    if turns_left <= 2:  # points count only once they are submitted
        return moves[int((points if turns_left == 2 else score).argmax())]
    ranked = points.argsort(kind="stable")[::-1]  # of equals the last, since Scramble is at the end
    # While there is room, new letters are worth more than a gain below that of the mean turn.
    has_room = "".join(position.state.board).count(".") > ROOM
    enough = position.points + (position.points // (position.state.turn + 1) if has_room else 0)
    gaining: list[Action] = [moves[n] for n in ranked[:SHORTLIST] if points[n] > enough]
    if gaining:
        return max(gaining, key=lambda move: within_reach(game, position, move))
    # Nobody knows which letters will come, so try the least harmful moves that bring some under several seeds.
    paid: list[Action] = [moves[n] for n in ranked[letters[ranked] > 0][:2]] or [moves[ranked[0]]]
    futures = [game.with_seed(position, f"{position.state.turn}-{n}") for n in range(FUTURES)]
    return max(paid, key=lambda move: sum(within_reach(game, future, move) for future in futures))


def within_reach(game: WordMove, position: WordMovePosition, move: Action) -> int:
    """The most score and points that there can be after this move, its new letters, and one more move."""
    after, _ = game.play(position, move)
    return after.score + int(wordboard.outcomes(game, after).points.max(initial=0))


if __name__ == "__main__":
    wordboard.run_bot(choose)
