"""Seeded requests: ordinary ones from games in progress, and the costliest that we can build."""

import random
from collections.abc import Iterator
from itertools import count, islice
from typing import Any

import orjson

from ops.processes import ROOT
from wordboard import Move, Submit, WordMovePosition, load_game, replay, write_position
from wordboard.core.arguments import MAX_COUNT
from wordboard.core.game import AnyGame, Position
from wordboard.core.grid import EMPTY
from wordboard.engine.records import read_record
from wordboard.engine.registry import find_definition
from wordboard.games.wordmove.board import GRID
from wordboard.games.wordmove.lexicon import Lexicon, first_live_lane
from wordboard.games.wordmove.notation import MOST_MARKS
from wordboard.wire import limits
from wordboard.wire.parsing import Json

MID_GAME = {"excelsior": range(5, 40), "wordmove": range(20, 150)}
SUBMIT_AT = 20
_NEIGHBOURING_SWAPS = [
    Move((row, col), target)
    for row, col in GRID.cells
    for target in ((row, col + 1), (row + 1, col))
    if max(target) < GRID.width
]


def casual_play(
    game: AnyGame, seed: str, tries: int, submit_at: int = MOST_MARKS
) -> Iterator[tuple[Any, Any]]:
    """Positions with the move played from each: the best of a few, and a submit at `submit_at` words."""
    rng = random.Random(seed)
    position = game.new(seed)
    while moves := game.legal_moves(position):
        if len(position.words) >= submit_at and Submit() in moves:
            moves = [Submit()]
        tried = [(game.play(position, move)[0], move) for move in rng.sample(moves, min(tries, len(moves)))]
        after, move = max(tried, key=lambda pair: pair[0].points)
        yield position, move
        position = after


def mid_game(name: str, submit_at: int = SUBMIT_AT) -> Iterator[tuple[Any, Any]]:
    turns = MID_GAME[name]
    tries = 2 if name == "excelsior" else 10
    for number in count():
        yield from islice(
            casual_play(load_game(name), f"bench-{number}", tries, submit_at), turns.start, turns.stop
        )


def state_of(name: str, position: Position) -> Json:
    state: Json = write_position(load_game(name), position)["state"]
    return state


def move_body(name: str, position: Position, move: Any) -> bytes:
    return orjson.dumps(
        {"state": state_of(name, position), "move": find_definition(name).notation.write_move(move)}
    )


def move_bodies(name: str, submit_at: int = SUBMIT_AT, total: int = 3000) -> list[bytes]:
    bodies = [move_body(name, position, move) for position, move in islice(mid_game(name, submit_at), total)]
    random.Random(0).shuffle(bodies)
    return bodies


def preview_body(name: str, position: Position, total: int) -> bytes:
    """A preview of `total` legal moves."""
    moves = random.Random(0).choices(load_game(name).legal_moves(position), k=total)
    written = list(map(find_definition(name).notation.write_move, moves))
    return orjson.dumps({"state": state_of(name, position), "moves": written})


def _record(name: str, seed: str, moves: list[Any]) -> Json:
    return {"seed": seed, "moves": list(map(find_definition(name).notation.write_move, moves))}


def casual_record(name: str, most: int) -> Json:
    return _record(
        name, "bench", [move for _, move in islice(casual_play(load_game(name), "bench", 3), most)]
    )


def ordinary_record(name: str) -> bytes:
    """The longest record allowed: a casual start, then one move played back and forth."""
    game = load_game(name)
    moves: list[Any] = []
    for position, move in casual_play(game, "bench", 3):
        if len(moves) > 20 and (pair := _back_and_forth(game, position)):
            return orjson.dumps(
                _record(name, "bench", (moves + pair * limits.RECORD_MOVES)[: limits.RECORD_MOVES])
            )
        moves.append(move)
    raise RuntimeError("The game ended before it could be drawn out.")


def _back_and_forth(game: AnyGame, position: Any) -> list[Any]:
    """Two moves that can be repeated for ever."""
    for there in game.legal_moves(position):
        if hasattr(there, "target"):
            middle, _ = game.play(position, there)
            back = type(there)(there.target, there.source)
            if middle.state.cells.count(EMPTY) == position.state.cells.count(EMPTY) and not middle.over:
                end, _ = game.play(middle, back)
                if end.state.cells == position.state.cells:
                    return [there, back]
    return []


def idling_record() -> bytes:
    """The golden WordMove game up to its last full board, then swaps that keep it barely alive.

    Each needs the test for the end, and the walk seeks boards where only the last lanes tested can hold a word.
    """
    game = load_game("wordmove")
    golden = read_record(ROOT / "tests" / "golden" / "wordmove.json")
    moves = golden["moves"]
    while (position := replay(game, golden["seed"], moves)).over or not _is_stuck(position):
        moves.pop()
    rng = random.Random(0)
    lexicon, depth = Lexicon(game.dictionary), 0
    while len(moves) < limits.RECORD_MOVES:
        move = rng.choice(_NEIGHBOURING_SWAPS)
        after, _ = game.play(position, move)
        lane = first_live_lane(lexicon, after.state.cells)
        if _is_stuck(after) and lane is not None and lane >= depth:
            position, depth = after, min(lane, 22)
            moves.append(move)
    return orjson.dumps(_record("wordmove", golden["seed"], moves))


def _is_stuck(position: WordMovePosition) -> bool:
    return not (EMPTY in position.state.cells or position.words or position.state.can_scramble)


def flooding_preview() -> bytes:
    """The largest answer: each of 500 moves brings a whole board of letters."""
    state = {"board": ["A" + EMPTY * 12] + [EMPTY * 13] * 12, "score": MAX_COUNT}
    return orjson.dumps({"state": state, "moves": [{"from": [0, 0], "to": [12, 12]}] * limits.LINE_MOVES})


def largest_body() -> bytes:
    """A record near the size limit whose `meta` is the JSON that takes the most memory to parse."""
    head, tail = b'{"seed":"1","moves":[],"meta":{"a":[', b"0]}}"
    item = b"[" * 50 + b"]" * 50 + b","
    return head + item * ((limits.REPLAY_BODY_BYTES - 100 - len(head) - len(tail)) // len(item)) + tail
