"""The calls of one game. Each takes a request that fits its schema, asks the rules, and presents the answer."""

from collections.abc import Callable
from functools import partial
from typing import Any

import orjson

from wordboard.core.chance import random_seed
from wordboard.core.errors import Refused
from wordboard.core.game import AnyGame
from wordboard.core.replay import follow
from wordboard.engine import Engine
from wordboard.players import Hint, hint
from wordboard.wire.notation import write_events
from wordboard.wire.parsing import Json
from wordboard.wire.problems import problem
from wordboard.wire.records import Pace, replay_record
from wordboard.wire.schemas import NOTATIONS
from wordboard.wire.states import open_state


class Calls:
    def __init__(
        self, engine: Engine, name: str, pace: Pace = iter, search: Callable[..., Hint] = hint
    ) -> None:
        self._engine = engine
        self._name = name
        self._notation = NOTATIONS[name]
        self._open = partial(open_state, engine, name)
        self._pace = pace
        self._search = search

    def new(self, request: Json) -> Json:
        game = self._engine.game(self._name, request.get("dictionary"))
        seed = request["seed"] if "seed" in request else random_seed()
        return self._notation.write_position(game, game.new(seed))

    def move(self, request: Json) -> Json:
        game, position = self._open(request["state"])
        return self._play(game, position, request["move"])

    def evaluate(self, request: Json) -> Json:
        return self._notation.write_position(*self._open(request["state"]))

    def legal_moves(self, request: Json) -> Json:
        game, position = self._open(request["state"])
        return {
            "moves": list(map(self._notation.write_move, game.legal_moves(position, request.get("from"))))
        }

    def preview(self, request: Json) -> Json:
        game, position = self._open(request["state"])
        game.check_playable(position)
        results = []
        for move in self._pace(request["moves"]):
            try:
                result = {"position": self._play(game, position, move)}
            except Refused as refusal:
                result = {"error": problem(refusal)}
            # Written at once: as text a result takes a tenth of the memory.
            results.append(orjson.Fragment(orjson.dumps(result)))
        return {"results": results}

    def replay(self, record: Json) -> Json:
        return self._notation.write_position(*replay_record(self._engine, self._name, record, self._pace))

    def hint(self, request: Json) -> Json:
        game, position = self._open(request["state"])
        line = request.get("line", [])
        # Whatever can be refused is refused here, before it takes up a search.
        game.check_playable(position)
        follow(game, position, self._pace(line))
        found = self._search(
            game,
            position,
            effort=request.get("effort", "normal"),
            turns_left=request.get("turns_left"),
            line=line,
        )
        return {
            "line": list(map(self._notation.write_move, found.line)),
            "score": found.score,
            "over": found.over,
        }

    def _play(self, game: AnyGame, position: Any, move: Any) -> Json:
        after, events = game.play(position, move)
        answer = self._notation.write_position(game, after)
        answer["events"] = write_events(events)
        return answer
