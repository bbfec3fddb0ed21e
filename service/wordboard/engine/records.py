"""Records: a seed, the moves played from it, and the terms that they were played on."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from wordboard.core.errors import Refused
from wordboard.core.game import FIRST_RULES, AnyEvent, Position, WordChanged, steps
from wordboard.core.grid import Word
from wordboard.engine import Engine
from wordboard.engine.registry import GameName, schemas_for
from wordboard.games import AnyBound
from wordboard.wire.fields import lenient
from wordboard.wire.parsing import Json, check, read_json

_NAMES_ITS_GAME = lenient(game=GameName(required=True))


class RecordTerms(NamedTuple):
    """The terms on which a record's moves were played."""

    start: int = 0  # how many of the moves set a puzzle up
    max_turns: int | None = None  # how many may follow

    @classmethod
    def of(cls, record: Json) -> "RecordTerms":
        return cls(record.get("start", 0), record.get("max_turns"))

    def check(self, moves: int) -> None:
        """Refuse a record whose number of moves does not fit these terms."""
        if moves < self.start:
            raise Refused("too_few_moves", f"The start is {self.start}, but the moves number only {moves}.")
        if self.max_turns is not None and moves - self.start > self.max_turns:
            extra = self.start + self.max_turns
            raise Refused("too_many_moves", f"Move {extra}: max_turns allows only {self.max_turns}.", extra)


def as_record(document: object) -> Json:
    """Load a record from a file's JSON, which must name its game and fit that game's schema."""
    record: Json = check(schemas_for(check(_NAMES_ITS_GAME, document)["game"], document).record, document)
    return record


def read_record(path: Path) -> Json:
    return as_record(read_json(path))


class Replay(NamedTuple):
    bound: AnyBound
    end: Position
    submitted: list[Word]  # the words that have scored, in a game that banks its score


def replay_record(engine: Engine, name: str, record: Json) -> Replay:
    """Play a record that fits the schema, and refuse it unless all that it claims is true."""
    id, sha256 = record.get("dictionary"), record.get("dictionary_sha256")
    bound = engine.bind(name, id, record.get("rules", FIRST_RULES), sha256)
    RecordTerms.of(record).check(len(record["moves"]))
    game, submitted = bound.game, []
    position = game.new(record["seed"])
    for _, after, events in steps(game, position, record["moves"]):
        if game.banks_score and after.score > position.score:
            submitted += _words_at_submit(position, events)
        position = after
    if record.get("score", position.score) != position.score:
        raise Refused(
            "score_mismatch", f"The record claims {record['score']}; its moves score {position.score}."
        )
    return Replay(bound, position, submitted)


def _words_at_submit(before: Position, events: Sequence[AnyEvent]) -> list[Word]:
    """Return the words that a turn submitted. An automatic submit follows a move, which may have changed them."""
    changed = {event.word for event in events if isinstance(event, WordChanged)}
    return sorted(changed.symmetric_difference(before.words))


def write_record(
    bound: AnyBound, seed: str, moves: Iterable[Any], score: int, terms: RecordTerms, meta: Json
) -> Json:
    game = bound.game
    return {
        "game": game.name,
        "rules": game.rules,
        "dictionary": game.dictionary.id,
        "dictionary_sha256": game.dictionary.sha256,
        "seed": seed,
        "moves": bound.write_moves(moves),
        **{key: value for key, value in terms._asdict().items() if value is not None},
        "score": score,
        "meta": meta,
    }
