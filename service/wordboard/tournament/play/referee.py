"""One bot's one game. The referee holds the state; the bot sees each position without its seed."""

import json
from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

import orjson

from wordboard.bots.protocol import read_answer, read_extras, write_message
from wordboard.core.errors import Malformed, WordboardError
from wordboard.core.game import AnyEvent, Position, counted_score
from wordboard.dictionaries.packing import PackedWords
from wordboard.engine import bind
from wordboard.engine.players import Follower, read_builtin
from wordboard.engine.records import RecordTerms, write_record
from wordboard.games import AnyBound
from wordboard.tournament.play.confinement import Environment
from wordboard.tournament.play.process import ProcessSeat, why_it_cannot_start
from wordboard.tournament.play.seats import EmptySeat, Forfeit, Seat, excerpt
from wordboard.tournament.settings import Bot, Terms
from wordboard.tournament.settings.keys import Keys
from wordboard.tournament.storage.records import Counts, add_counts
from wordboard.wire import limits
from wordboard.wire.parsing import Json, parse

_BYTES_A_NOTE = 4096
_BYTES_A_GAME = limits.REPLAY_BODY_BYTES // 2  # for notes; the other half holds 10,000 moves, even indented
_NAME_IN_GAME_ID = 100  # characters; the whole id must be within `limits.STRING_LENGTH`
_CUT = "\N{HORIZONTAL ELLIPSIS}"
_EXTRA_LINE = (
    "It sent an extra line, which was taken as its next answer. Print exactly one line for each message."
)


@dataclass(frozen=True)
class Match:
    """All that a process on any machine needs in order to play one game."""

    terms: Terms
    bot: Bot
    number: int
    seed: str = field(repr=False)
    words: PackedWords
    environment: Environment = field(default_factory=Environment)

    @property
    def bound(self) -> AnyBound:
        return _bind(self.terms.game, self.words, self.terms.rules)


class Turn(NamedTuple):
    move: Any
    position: Position
    events: Sequence[AnyEvent]
    note: str | None = None


class Builtin:
    """A built-in player, in this process. It has a fixed amount of work and no clock, so its games repeat exactly."""

    retries = 0

    def __init__(self, match: Match) -> None:
        name, effort = read_builtin(match.bot.player.removeprefix("builtin:"))
        self._game, self._follower = match.bound.game, Follower(match.bound, name, effort or "normal")
        self.counts: Counts = {}

    def play(self, last: Turn, turns_left: int) -> Turn:
        move = self._follower.move(last.position, turns_left)
        return Turn(move, *self._game.play(last.position, move))

    def close(self, *, politely: bool) -> str:
        return ""


class Entrant:
    """An outside bot, held to the protocol and the clock."""

    def __init__(self, match: Match) -> None:
        self._bound, self._match = match.bound, match
        self._extra_ms = match.terms.startup_ms
        self._wants_moves = True
        self.retries = 0
        self.counts: Counts = {}  # over all its answers, since a refused one cost tokens too
        bot = match.bot
        self._keys = Keys(bot)
        self.seat = _seat(bot, match.environment)

    def play(self, last: Turn, turns_left: int, refused: WordboardError | None = None, **extra: Any) -> Turn:
        try:
            return self._play(last, turns_left, refused, extra)
        except Forfeit as forfeit:
            confinement = self.seat.confinement if isinstance(self.seat, ProcessSeat) else ""
            reason = f"{self._keys.hide(forfeit.reason)}\n{confinement}".rstrip()
            raise Forfeit(forfeit.outcome, reason) from None

    def _play(self, last: Turn, turns_left: int, refused: WordboardError | None, extra: Json) -> Turn:
        terms, bot, hide = self._match.terms, self._match.bot, self._keys.hide
        for attempt in range(1 + terms.retries):
            if attempt > 0:
                self.retries += 1
            time_ms, self._extra_ms = terms.time_ms + self._extra_ms, 0
            fields = {
                "game_id": f"{bot.name[:_NAME_IN_GAME_ID]}-{self._match.number}",
                "turns_left": turns_left,
                "time_ms": time_ms,
            }
            message = write_message(
                self._bound,
                last.position,
                last.events,
                refused,
                with_moves=bot.moves and self._wants_moves,
                **fields,
            )
            answer = self.seat.ask(orjson.dumps(message | extra), time_ms / 1000)
            extras = read_extras(answer)
            add_counts(self.counts, {key: each for key, each in extras.counts.items() if hide(key) == key})
            if extras.moves is not None:
                self._wants_moves = extras.moves
            try:
                move = read_answer(self._bound.definition, answer)
                note = fit_note(hide(extras.note), terms.max_turns) if extras.note else None
                return Turn(move, *self._bound.game.play(last.position, move), note)
            except WordboardError as error:
                if self.seat.sent_an_extra_line(game_over=attempt == terms.retries):
                    lead, refused = _EXTRA_LINE, Malformed("invalid_request", _EXTRA_LINE)
                else:
                    lead, refused = "", error
                reason = f"{lead} {_why_illegal(answer, error)}".lstrip()
        raise Forfeit("illegal_move", reason)

    def close(self, *, politely: bool) -> str:
        return self._keys.hide(self.seat.close(politely=politely))


def _seat(bot: Bot, environment: Environment) -> Seat:
    if bot.kind == "exec":
        return EmptySeat(fault) if (fault := why_it_cannot_start(bot)) else ProcessSeat(bot, environment)
    from wordboard.tournament.play.http import HttpSeat  # httpx is slow to import

    return HttpSeat(bot)


def _why_illegal(answer: bytes, error: WordboardError) -> str:
    with suppress(WordboardError, LookupError, TypeError):  # a long note must not push the move out of sight
        answer = orjson.dumps({"move": parse(answer)["move"]})
    remedy = ' An answer is one line, {"move": {...}}; logs go to standard error.'
    said = f"It answered {excerpt(answer)}: {error.code}: {error.detail}"
    return said + (remedy if isinstance(error, Malformed) else "")


def play_match(match: Match) -> Json:
    """Play one game, and return its record. Nothing that the bot does raises an error here."""
    bound = match.bound
    game = bound.game
    last, moves, reason = Turn(None, game.new(match.seed), []), list[Any](), None
    enforced = {"enforced": match.environment.protections(match.bot)} if match.bot.kind == "exec" else {}
    contestant = (Builtin if match.bot.kind == "builtin" else Entrant)(match)
    progress_at = bound.definition.progress.at
    outcome, notes, furthest = None, [], progress_at(last.position, 0)
    try:
        while not last.position.over and len(moves) < match.terms.max_turns:
            last = contestant.play(last, match.terms.max_turns - len(moves))
            moves.append(last.move)
            notes.append(last.note)
            furthest = progress_at(last.position, furthest)
        outcome = "finished" if last.position.over else "turn_limit"
    except Forfeit as forfeit:
        outcome, reason = forfeit.outcome, forfeit.reason
    finally:
        stderr = contestant.close(politely=outcome in ("finished", "turn_limit", "illegal_move"))
    end = last.position
    meta: Json = {
        "bot": match.bot.name,
        "number": match.number,
        "outcome": outcome,
        "counted_score": counted_score(game, end),
        "progress": furthest,
        "reason": reason,
        "stderr": stderr,
        "retries": contestant.retries,
        **enforced,
    }
    if any(notes):
        meta["notes"] = notes
    if contestant.counts:
        meta["counts"] = contestant.counts
    return write_record(
        bound, match.seed, moves, end.score, RecordTerms(max_turns=match.terms.max_turns), meta
    )


@lru_cache(maxsize=1)  # a cluster's workers outlive many tournaments
def _bind(name: str, words: PackedWords, rules: int) -> AnyBound:
    return bind(name, words.unpack(), rules)


def fit_note(note: str, max_turns: int) -> str:
    """Shorten a note to a turn's share of the record. It loses its middle, since a model's answer comes last.

    Size is counted as the bulkiest client sends it: in \\u escapes.
    """
    room = min(_BYTES_A_NOTE, _BYTES_A_GAME // max_turns)
    if len(json.dumps(note)) <= room:
        return note

    def ends(length: int) -> str:
        return note[:length] + _CUT + note[len(note) - length :]

    lengths = range(len(note) // 2)
    return ends(bisect_right(lengths, room, key=lambda length: len(json.dumps(ends(length)))) - 1)
