"""The API's calls. Each is declared here once, and its route, limits and metrics follow from that."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import orjson

from wordboard.core.advice import (
    DEFAULT_SUGGESTIONS,
    EFFORTS,
    GOALS,
    MOST_PUZZLE_STEPS,
    MOST_SUGGESTIONS,
    Missed,
    Suggestion,
    Vocabulary,
)
from wordboard.core.chance import random_seed
from wordboard.core.errors import Refused
from wordboard.core.game import FIRST_RULES, Position, counted_score
from wordboard.engine import Engine, open_state
from wordboard.engine.advice import (
    give_finish,
    give_hint,
    give_next_move,
    give_puzzle,
    give_review,
    give_suggestions,
)
from wordboard.engine.records import RecordTerms, replay_record
from wordboard.engine.registry import GAMES, schemas_for
from wordboard.games import AnyBound, AnyDefinition
from wordboard.wire import fields, limits
from wordboard.wire.fields import (
    RULES,
    Array,
    Choice,
    Coordinates,
    Field,
    Integer,
    Nested,
    Schema,
    Seed,
    Text,
)
from wordboard.wire.notation import Schemas, write_events, write_words
from wordboard.wire.parsing import Json, check
from wordboard.wire.problems import problem

Fields = dict[str, Field]
Answer = Callable[["Calls", Json], Json]


@dataclass(frozen=True)
class Call:
    """One call of the API: how it is answered, what it takes, and what it costs."""

    answer: Answer
    schema: Callable[[Schemas], Schema]  # of its request, in the game of those schemas
    body_bytes: int = limits.BODY_BYTES
    costly: bool = False  # it may run long, so the server gives it to another process
    effort: str | None = None  # that of the search that it runs, unless the request names another
    counts_move: bool = False  # in the metric of moves played
    needs: Callable[[AnyDefinition], object] = lambda _: True  # what a game must have in order to offer it

    def path(self, game: str) -> str:
        return f"/v1/{game}/{self.answer.__name__.replace('_', '-')}"


CALLS: dict[str, Call] = {}


def calls_of(game: str) -> dict[str, Call]:
    return {name: call for name, call in CALLS.items() if any(map(call.needs, GAMES[game].values()))}


def explain_missing_call(path: str) -> str | None:
    """Explain a path that is not served, if it is that of a call which only other games have."""
    for game in GAMES:
        for name, call in CALLS.items():
            if call.path(game) == path and name not in calls_of(game):
                return f"The game {game} has no call '{name}'; /openapi.yaml lists its calls."
    return None


@cache
def request_schema(call: str, schemas: Schemas) -> Schema:
    return CALLS[call].schema(schemas)


def _call(schema: Callable[[Schemas], Schema], **options: Any) -> Callable[[Answer], Answer]:
    """Declare a method of `Calls` as the API's call of that name."""

    def declare(answer: Answer) -> Answer:
        CALLS[answer.__name__] = Call(answer, schema, **options)
        return answer

    return declare


def _about_a_deal(**more: Field) -> Schema:
    return fields.request(seed=Seed(), dictionary=Text(), rules=RULES, **more)


def _about_a_state(game: Schemas, **more: Field) -> Schema:
    return fields.request(state=Nested(game.state, required=True), **more)


def _list_fields() -> Fields:
    return {"vocabulary": Text(), "limit": Integer(1, MOST_SUGGESTIONS)}


def _suggest_schema(game: Schemas) -> Schema:
    more: Fields = {"turns_left": Integer(0, limits.RECORD_MOVES)} if game.kind.banks_score else {}
    return _about_a_state(game, **_list_fields(), **more)


def _hint_schema(game: Schemas) -> Schema:
    more: Fields = {
        "vocabulary": Text(),
        "effort": Choice(*EFFORTS),
        "turns_left": Integer(0, limits.RECORD_MOVES),
    }
    if not game.kind.chance_in_play:
        more |= {"goal": Choice(*GOALS), "line": Array(game.one_move, limits.LINE_MOVES)}
    return _about_a_state(game, **more)


def _puzzle_schema(_: Schemas) -> Schema:
    return _about_a_deal(vocabulary=Text(), steps=Integer(1, MOST_PUZZLE_STEPS, required=True))


def _review_schema(game: Schemas) -> Schema:
    return fields.record(**game.record_fields(limits.REVIEW_MOVES), **_list_fields())


class Calls:
    """One game's calls. Each takes a request that fits its schema, asks the rules, and presents the answer."""

    def __init__(self, engine: Engine, name: str) -> None:
        self._engine = engine
        self._name = name
        self._open = partial(open_state, engine, name)

    def load(self, call: str, document: object) -> Json:
        """Return the request that a parsed body stands for, or raise an error if it does not fit the call's schema."""
        try:
            request: Json = check(request_schema(call, schemas_for(self._name, document)), document)
        finally:
            del document  # a traceback would keep a huge one alive
        return request

    @_call(lambda _: _about_a_deal())
    def new(self, request: Json) -> Json:
        bound, seed = self._deal(request)
        return bound.write_position(bound.game.new(seed))

    @_call(lambda game: _about_a_state(game, move=game.one_move), counts_move=True)
    def move(self, request: Json) -> Json:
        return _play(*self._open(request["state"]), request["move"])

    @_call(_about_a_state)
    def evaluate(self, request: Json) -> Json:
        bound, position = self._open(request["state"])
        return bound.write_position(position)

    @_call(lambda game: _about_a_state(game, **{"from": Coordinates(game.grid)}))
    def legal_moves(self, request: Json) -> Json:
        bound, position = self._open(request["state"])
        return {
            "moves": bound.definition.notation.write_legal_moves(bound.game, position, request.get("from"))
        }

    @_call(
        lambda game: _about_a_state(game, moves=Array(game.one_move, limits.LINE_MOVES, required=True)),
        costly=True,
    )
    def preview(self, request: Json) -> Json:
        bound, position = self._open(request["state"])
        bound.game.check_playable(position)
        results = []
        for move in request["moves"]:
            try:
                result = {"position": _play(bound, position, move)}
            except Refused as refusal:
                result = {"error": problem(refusal)}
            # Written at once: as text a result takes a tenth of the memory.
            results.append(orjson.Fragment(orjson.dumps(result)))
        return {"results": results}

    @_call(lambda game: game.record, body_bytes=limits.REPLAY_BODY_BYTES, costly=True)
    def replay(self, record: Json) -> Json:
        bound, end, submitted = replay_record(self._engine, self._name, record)
        start, max_turns = RecordTerms.of(record)
        answer = bound.write_position(end)
        answer |= {"played": len(record["moves"]) - start, "counted_score": counted_score(bound.game, end)}
        if max_turns is not None:
            answer["max_turns"] = max_turns
        if bound.game.banks_score:
            answer["submitted"] = write_words(submitted)
        return answer

    @_call(_suggest_schema, costly=True)
    def suggest(self, request: Json) -> Json:
        bound, position = self._open(request["state"])
        limit, vocabulary = request.get("limit", DEFAULT_SUGGESTIONS), self._vocabulary(bound, request)
        found = give_suggestions(bound, position, limit, vocabulary)
        answer: Json = {"suggestions": [_write_suggestion(bound, each) for each in found]}
        if advised := give_next_move(bound, position, found, request.get("turns_left"), vocabulary):
            move, reason, words = advised
            answer["next"] = {"move": bound.write_move(move), "reason": reason, "words": write_words(words)}
        return answer

    @_call(_hint_schema, costly=True, effort="normal")
    def hint(self, request: Json) -> Json:
        bound, position = self._open(request["state"])
        give = give_finish if request.get("goal") == "finish" else give_hint
        effort, turns_left = request.get("effort", "normal"), request.get("turns_left")
        line = request.get("line") or None
        found = give(bound, position, effort, turns_left, line, self._vocabulary(bound, request))
        return found._asdict() | {"line": bound.write_moves(found.line)}

    @_call(_puzzle_schema, costly=True, effort="normal", needs=lambda game: game.puzzle)
    def puzzle(self, request: Json) -> Json:
        bound, seed = self._deal(request)
        found = give_puzzle(bound, seed, request["steps"], self._vocabulary(bound, request))
        return {
            "position": bound.write_position(found.position),
            "moves": bound.write_moves(found.moves),
            "solution": bound.write_moves(found.solution),
        }

    @_call(_review_schema, body_bytes=limits.REPLAY_BODY_BYTES, costly=True, effort="review")
    def review(self, request: Json) -> Json:
        bound = replay_record(self._engine, self._name, request).bound
        terms, limit = RecordTerms.of(request), request.get("limit", DEFAULT_SUGGESTIONS)
        vocabulary = self._vocabulary(bound, request)
        found = give_review(bound, request["seed"], request["moves"], terms, limit, vocabulary)
        return {"missed": [_write_miss(bound, each) for each in found]}

    def _deal(self, request: Json) -> tuple[AnyBound, str]:
        """Return the game and the seed that a request chooses."""
        bound = self._engine.bind(self._name, request.get("dictionary"), request.get("rules", FIRST_RULES))
        return bound, request["seed"] if "seed" in request else random_seed()

    def _vocabulary(self, bound: AnyBound, request: Json) -> Vocabulary:
        return self._engine.vocabulary(bound.game, request.get("vocabulary"))


def _write_suggestion(bound: AnyBound, found: Suggestion[Any]) -> Json:
    return {"line": bound.write_moves(found.line), "words": write_words(found.words), "points": found.points}


def _write_miss(bound: AnyBound, missed: Missed[Any]) -> Json:
    written = {
        "suggestion": _write_suggestion(bound, missed.suggestion),
        "line": bound.write_moves(missed.line),
    }
    return missed._asdict() | written


def _play(bound: AnyBound, position: Position, move: object) -> Json:
    after, events = bound.game.play(position, move)
    answer = bound.write_position(after)
    answer["events"] = write_events(events)
    return answer
