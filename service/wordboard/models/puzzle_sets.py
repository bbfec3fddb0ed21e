"""The puzzles of an evaluation: the stored set, or a new one from a seed. Each is a row of plain JSON."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib.resources import files
from itertools import count, cycle, islice
from typing import Any

import wordboard
from wordboard import Excelsior, ExcelsiorPosition, Puzzle, Step

Row = dict[str, Any]
# It is never made again, since the search for puzzles may change.
STORED = files("wordboard.models") / "puzzles-1.jsonl"
_STORED_A_DEPTH = 25


def puzzle_set(game: Excelsior, seed: str | None, size: int | None, depths: list[int]) -> list[Row]:
    """Return the puzzles. Depths alternate, so that --limit leaves none out, and a larger set starts with a smaller."""
    stored = [json.loads(line) for line in STORED.read_text("utf-8").splitlines()]
    usual = _STORED_A_DEPTH * len(depths)
    if seed is not None:
        seen = {read_puzzle(game, row).position.state.board for row in stored}
        makers = [_new_rows(game, seed, steps, seen) for steps in depths]
        return [next(maker) for maker in islice(cycle(makers), size or usual)]
    if size and size > usual:
        detail = f"The stored set has {usual} such puzzles. For {size}, give a seed too."
        raise wordboard.Malformed("invalid_request", detail)
    return [row for row in stored if row["steps"] in depths][:size]


def _new_rows(game: Excelsior, seed: str, steps: int, seen: set[tuple[str, ...]]) -> Iterator[Row]:
    for number in count():
        deal = f"{seed}-{steps}-{number}"
        puzzle = wordboard.puzzle(game, steps, seed=deal, vocabulary="common")
        if (board := puzzle.position.state.board) not in seen:
            seen.add(board)
            lines = {"moves": _cells(puzzle.moves), "solution": _cells(puzzle.solution)}
            yield {
                "seed": deal,
                "steps": steps,
                **lines,
                "random": random_share(game, puzzle.position, steps),
            }


def _cells(moves: Iterable[Step]) -> str:
    """Write each step as its row and column: "21 32" is from [2, 1], then from [3, 2]."""
    return " ".join(f"{move.source[0]}{move.source[1]}" for move in moves)


def read_puzzle(game: Excelsior, row: Row) -> Puzzle[ExcelsiorPosition, Step]:
    moves, solution = (
        [Step((int(cell[0]), int(cell[1]))) for cell in row[key].split()] for key in ("moves", "solution")
    )
    return Puzzle(wordboard.replay(game, row["seed"], moves), moves, solution)


def random_share(game: Excelsior, start: ExcelsiorPosition, steps: int) -> float:
    """The exact chance that random legal steps finish the board within `steps`."""
    chances, finished = {start: 1.0}, 0.0
    for _ in range(steps):
        later = defaultdict[ExcelsiorPosition, float](float)
        for position, chance in chances.items():
            moves = game.legal_moves(position)
            for move in moves:
                later[game.play(position, move)[0]] += chance / len(moves)
        finished += sum(chance for position, chance in later.items() if position.over)
        chances = later
    return finished
