"""The marshmallow schemas of each game's requests. They are built once: that costs more than a move."""

from wordboard.core.player import EFFORTS
from wordboard.games import GAMES
from wordboard.wire import limits
from wordboard.wire.excelsior import EXCELSIOR
from wordboard.wire.fields import Array, Choice, Coordinates, Ignored, Integer, Nested, Seed, Text, schema
from wordboard.wire.notation import Notation, count, rules_number, shared_state_fields
from wordboard.wire.wordmove import WORDMOVE

NOTATIONS = {"excelsior": EXCELSIOR, "wordmove": WORDMOVE}


class Schemas:
    def __init__(self, name: str, notation: Notation) -> None:
        self.state = schema(**shared_state_fields(notation.size), **notation.state_fields)
        state = Nested(self.state, required=True)
        move = notation.move_field(required=True)

        self.new = schema(seed=Seed(), dictionary=Text())
        self.move = schema(state=state, move=move)
        self.evaluate = schema(state=state)
        self.legal_moves = schema(state=state, **{"from": Coordinates(notation.size)})
        self.preview = schema(state=state, moves=Array(move, limits.LINE_MOVES, required=True))
        line = {} if GAMES[name].chance_in_play else {"line": Array(move, limits.LINE_MOVES)}
        self.hint = schema(
            state=state, effort=Choice(*EFFORTS), turns_left=Integer(0, limits.RECORD_MOVES), **line
        )
        self.record = schema(
            game=Choice(name),
            rules=rules_number(),
            dictionary=Text(),
            dictionary_sha256=Text(),
            seed=Seed(required=True),
            moves=Array(move, limits.RECORD_MOVES, required=True),
            score=count(),
            meta=Ignored(),
        )


SCHEMAS = {name: Schemas(name, notation) for name, notation in NOTATIONS.items()}
