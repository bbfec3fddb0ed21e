"""The calls of one game. Each takes a request that fits its schema, asks the rules, and presents the answer."""

from functools import partial

import orjson

from wordboard.core.chance import random_seed
from wordboard.core.errors import Refused
from wordboard.core.game import AnyGame, Position
from wordboard.core.pace import Pace
from wordboard.core.suggestion import DEFAULT_SUGGESTIONS
from wordboard.engine import Engine
from wordboard.engine.hints import Search, best_line, give_hint
from wordboard.engine.records import replay_record
from wordboard.engine.registry import edition_of, schemas_for
from wordboard.engine.states import open_state
from wordboard.engine.suggestions import give_suggestions
from wordboard.wire.notation import write_events, write_words
from wordboard.wire.parsing import Json, check
from wordboard.wire.problems import problem

# Each is a method of `Calls` and an attribute of `Schemas`. In a path, its _ is a -.
CALLS = ("new", "move", "evaluate", "legal_moves", "preview", "replay", "suggest", "hint")


class Calls:
    def __init__(self, engine: Engine, name: str, pace: Pace = iter, search: Search = best_line) -> None:
        self._engine = engine
        self._name = name
        self._open = partial(open_state, engine, name)
        self._pace = pace
        self._search = search

    def load(self, call: str, document: object) -> Json:
        """The request that a parsed body stands for, if it fits the call's schema."""
        try:
            request: Json = check(getattr(schemas_for(self._name, document), call), document)
        finally:
            del document  # a traceback would keep a huge one alive
        return request

    def new(self, request: Json) -> Json:
        game = self._engine.game(self._name, request.get("dictionary"))
        return _present(game, game.new(request["seed"] if "seed" in request else random_seed()))

    def move(self, request: Json) -> Json:
        return _play(*self._open(request["state"]), request["move"])

    def evaluate(self, request: Json) -> Json:
        return _present(*self._open(request["state"]))

    def legal_moves(self, request: Json) -> Json:
        game, position = self._open(request["state"])
        return {"moves": edition_of(game).notation.write_legal_moves(game, position, request.get("from"))}

    def preview(self, request: Json) -> Json:
        game, position = self._open(request["state"])
        game.check_playable(position)
        results = []
        for move in self._pace(request["moves"]):
            try:
                result = {"position": _play(game, position, move)}
            except Refused as refusal:
                result = {"error": problem(refusal)}
            # Written at once: as text a result takes a tenth of the memory.
            results.append(orjson.Fragment(orjson.dumps(result)))
        return {"results": results}

    def replay(self, record: Json) -> Json:
        return _present(*replay_record(self._engine, self._name, record, self._pace))

    def suggest(self, request: Json) -> Json:
        game, position = self._open(request["state"])
        found = give_suggestions(game, position, request.get("limit", DEFAULT_SUGGESTIONS), self._pace)
        write_move = edition_of(game).notation.write_move
        return {
            "suggestions": [
                {"line": list(map(write_move, line)), "words": write_words(words), "points": points}
                for line, words, points in found
            ]
        }

    def hint(self, request: Json) -> Json:
        game, position = self._open(request["state"])
        line = self._pace(request["line"]) if request.get("line") else None
        effort = request.get("effort", "normal")
        found = give_hint(game, position, effort, request.get("turns_left"), line, self._search)
        return {
            "line": list(map(edition_of(game).notation.write_move, found.line)),
            "score": found.score,
            "over": found.over,
        }


def _present(game: AnyGame, position: Position) -> Json:
    return edition_of(game).notation.write_position(game, position)


def _play(game: AnyGame, position: Position, move: object) -> Json:
    after, events = game.play(position, move)
    answer = _present(game, after)
    answer["events"] = write_events(events)
    return answer
