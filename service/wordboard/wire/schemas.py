"""The marshmallow schemas of each game's requests. They are built once: that costs more than a move."""

from wordboard.core.game import Game, M, P
from wordboard.core.player import EFFORTS
from wordboard.core.suggestion import MOST_SUGGESTIONS
from wordboard.wire import limits
from wordboard.wire.fields import (
    Array,
    Choice,
    Coordinates,
    Ignored,
    Integer,
    Nested,
    Seed,
    Text,
    request,
    schema,
)
from wordboard.wire.notation import Notation, count, rules_number, shared_state_fields


class Schemas:
    def __init__(self, kind: type[Game[P, M]], notation: Notation[P, M]) -> None:
        self.state = schema(**shared_state_fields(notation.size), **notation.state_fields)
        state = Nested(self.state, required=True)
        move = self.one_move = notation.move_field(required=True)

        self.new = request(seed=Seed(), dictionary=Text())
        self.move = request(state=state, move=move)
        self.evaluate = request(state=state)
        self.legal_moves = request(state=state, **{"from": Coordinates(notation.size)})
        self.preview = request(state=state, moves=Array(move, limits.LINE_MOVES, required=True))
        self.suggest = request(state=state, limit=Integer(1, MOST_SUGGESTIONS))
        line = {} if kind.chance_in_play else {"line": Array(move, limits.LINE_MOVES)}
        self.hint = request(
            state=state, effort=Choice(*EFFORTS), turns_left=Integer(0, limits.RECORD_MOVES), **line
        )
        self.replay = request(
            game=Choice(kind.name),
            rules=rules_number(),
            dictionary=Text(),
            dictionary_sha256=Text(),
            seed=Seed(required=True),
            moves=Array(move, limits.RECORD_MOVES, required=True),
            score=count(),
            meta=Ignored(),
        )
