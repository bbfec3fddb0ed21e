"""The games' records, and the results that they give. The audit and a resumed run both replay them here."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from marshmallow import ValidationError

from wordboard.bots.protocol import MOST_COUNTS, is_count
from wordboard.core.errors import Refused, WordboardError, quote
from wordboard.core.files import is_system_file
from wordboard.core.game import Position, counted_score, steps
from wordboard.engine.records import as_record
from wordboard.games import AnyBound, AnyDefinition
from wordboard.tournament.settings import LONGEST_NAME, folder_name, showable
from wordboard.tournament.settings.plan import LONG_TEXT
from wordboard.tournament.storage.folder import SEALED, Folder
from wordboard.tournament.storage.manifest import Digest
from wordboard.wire import limits
from wordboard.wire.fields import Array, Choice, Field, Integer, Nested, Table, Text, lenient
from wordboard.wire.parsing import Json, check, read_json

FORFEITS = ("timeout", "illegal_move", "crash")
OUTCOMES = ("finished", "turn_limit", *FORFEITS)

# Given a number of steps and a label, it shows a bar, and gives a function to call after each step.
ProgressBar = Callable[[int, str], AbstractContextManager[Callable[[], None]]]

_RECORD_NAME = re.compile(r"(0|[1-9][0-9]{0,9})\.(json|sealed)")
_COUNT_DECIMALS = 12  # so that 0.1 and 0.2 make 0.3
_MOST_PROTECTIONS = 100
_WHOLE = Integer(0, limits.SAFE_INTEGER, required=True)
Counts = dict[str, int | float]


def add_counts(total: Counts, more: Mapping[str, int | float]) -> None:
    """Add a bot's counts to a total. Names past the most allowed are left out, and no sum outgrows JSON's integers."""
    for name in sorted(more):
        if name in total or len(total) < MOST_COUNTS:
            total[name] = min(round(total.get(name, 0) + more[name], _COUNT_DECIMALS), limits.SAFE_INTEGER)


def _check_counts(counts: Json) -> None:
    if len(counts) > MOST_COUNTS:
        raise ValidationError(f"must have at most {MOST_COUNTS} numbers")
    for name, number in counts.items():
        if not (is_count(name, 0) and type(number) in (int, float) and 0 <= number <= limits.SAFE_INTEGER):
            raise ValidationError(f"holds {quote(name)}, which no bot could have counted")


_META = lenient(
    bot=Text(LONGEST_NAME, required=True),
    number=_WHOLE,
    outcome=Choice(*OUTCOMES, required=True),
    counted_score=_WHOLE,
    progress=Integer(0, limits.SAFE_INTEGER),
    reason=Text(LONG_TEXT, required=True, allow_none=True),
    stderr=Text(LONG_TEXT, required=True),
    retries=Integer(0, limits.SAFE_INTEGER),
    enforced=Array(Text(), _MOST_PROTECTIONS),
    counts=Table(Field(), validate=_check_counts),
    notes=Array(Text(LONG_TEXT, allow_none=True), limits.RECORD_MOVES),
)
_CLAIMS = lenient(score=_WHOLE, meta=Nested(_META, required=True))


class Result(NamedTuple):
    """What the standings need of one game."""

    counted: int
    reached: int  # more than `counted` if the game's score counts only once it is over, and it was not
    outcome: str
    turns: int
    progress: int
    unsubmitted: bool  # the game scores only what is submitted, and no move was a submit
    counts: Counts
    enforced: frozenset[str] = frozenset()  # the protections against its bot

    def measured(self, measure: str) -> int:
        return self.progress if measure == "progress" else self.counted


Games = dict[int, Result]  # by number
Results = dict[str, Games]  # by bot's name


def written_submit(definition: AnyDefinition) -> Json | None:
    return None if definition.submit is None else definition.notation.write_move(definition.submit)


def result_of(definition: AnyDefinition, record: Json) -> Result:
    """Return the result that a saved record claims, without checking it."""
    meta, moves, submit = record["meta"], record["moves"], written_submit(definition)
    return Result(
        counted=meta["counted_score"],
        reached=record["score"],
        outcome=meta["outcome"],
        turns=len(moves),
        progress=meta["progress"],
        unsubmitted=submit is not None and submit not in moves,
        counts=meta.get("counts", {}),
        enforced=_shared(frozenset(meta.get("enforced", ()))),
    )


@lru_cache
def _shared(protections: frozenset[str]) -> frozenset[str]:
    """Return one shared copy of a set of protections, since there may be a million games."""
    return protections


def enforced_in(games: Games) -> list[str]:
    """The protections that held in every one of these games."""
    return sorted(frozenset.intersection(*{each.enforced for each in games.values()}))


def digest_of(games: Games, measure: str) -> Digest:
    lines = (
        f"{number} {g.measured(measure)} {g.reached} {g.outcome} {g.turns}\n"
        for number, g in sorted(games.items())
    )
    return Digest(len(games), sha256("".join(lines).encode()).hexdigest())


class Fault(NamedTuple):
    path: Path
    text: str


class Inspection:
    """A replay of a folder's records. It keeps only their results, so memory does not grow with the moves."""

    def __init__(self, folder: Folder, bound: AnyBound) -> None:
        self._folder, self._terms = folder, folder.terms
        self._game, self._definition = bound.game, bound.definition
        self.results: Results = {name: {} for name in folder.manifest.everyone}
        self.public_deals: set[int] = set()
        self.sealed: list[Path] = []

    def check_records(self, bar: ProgressBar) -> Iterator[Fault]:
        """Yield a fault for each file under games/ that is false or does not belong, but none for a missing one."""
        owners = {showable(folder_name(name)): name for name in self.results}
        records = []
        for games in _listing(self._folder.path / self._folder.games):
            if (bot := owners.get(showable(games.name))) is None or not games.is_dir():
                yield Fault(games, "It is not the folder of any bot that was entered.")
                continue
            for path in _listing(games):
                name = _RECORD_NAME.fullmatch(path.name)
                if name and int(name[1]) < self._terms.games and path.is_file():
                    records.append((bot, int(name[1]), games, path.suffix))
                else:
                    yield Fault(path, f"It is extra: the games are 0.json to {self._terms.games - 1}.json.")
        with bar(len(records), "Checking") as advance:
            for bot, number, games, suffix in records:
                path = games / f"{number}{suffix}"
                try:
                    self._check(path, bot, number)
                except WordboardError as error:
                    yield Fault(path, error.detail)
                except OSError as error:
                    yield Fault(path, f"{error.strerror}.")
                advance()

    def _check(self, path: Path, bot: str, number: int) -> None:
        document, seed = read_json(path), self._folder.seed(number)
        if path.suffix != SEALED:
            self.public_deals.add(number)
        else:
            self.sealed.append(path)
            if isinstance(document, dict) and document.get("seed") is None:
                document["seed"] = seed
        form, terms = self._folder.form, self._terms
        record, claims = form.completed_record(as_record(document)), check(_CLAIMS, document)
        meta = claims["meta"]
        for key in ("game", "rules", "dictionary", "dictionary_sha256", "max_turns"):
            _require(record.get(key) == getattr(terms, key), f"Its {key} is not the tournament's.")
        _require(record["start"] == 0, "Its start is not the tournament's.")
        _require(meta["bot"] == bot, f"It is a game of {quote(meta['bot'])}, not of {quote(bot)}.")
        _require(meta["number"] == number, f"It is game {meta['number']}, not game {number}.")
        _require(record["seed"] == seed, f"Its seed is not that of game {number}.")
        turns = len(record["moves"])
        _require(turns <= terms.max_turns, f"It has {turns} moves, and the limit is {terms.max_turns}.")
        end, furthest = self._replay(seed, record["moves"])
        meta = form.completed_meta(meta, furthest)
        self._check_ending(meta, end, turns)
        true_meta = meta | {"counted_score": counted_score(self._game, end), "progress": furthest}
        true = result_of(self._definition, document | {"score": end.score, "meta": true_meta})
        # Kept even if the scores that it claims are false, so that the standings are held to the true ones.
        self.results[bot].setdefault(number, true)
        _require(
            claims["score"] == true.reached,
            f"It claims a score of {claims['score']}; its moves score {true.reached}.",
        )
        _require(
            meta["counted_score"] == true.counted,
            f"It claims a counted_score of {meta['counted_score']}; its moves count {true.counted}.",
        )
        claimed = meta["progress"]
        _require(claimed == furthest, f"It claims a progress of {claimed}; its moves make {furthest}.")

    def _replay(self, seed: str, moves: list[object]) -> tuple[Position, int]:
        """Replay a game, and return its last position and its progress."""
        game, progress_at = self._game, self._definition.progress.at
        deal = end = game.new(seed)
        furthest = progress_at(deal, 0)
        for _, end, _ in steps(game, deal, moves):
            furthest = progress_at(end, furthest)
        return end, furthest

    def _check_ending(self, meta: Json, end: Position, turns: int) -> None:
        outcome, terms = meta["outcome"], self._terms
        if end.over:
            _require(outcome == "finished", f"Its outcome is {outcome}, but its moves finish the game.")
        elif turns == terms.max_turns:
            _require(
                outcome == "turn_limit", f"Its outcome is {outcome}, but its moves reach the turn limit."
            )
        else:
            early = f"its moves stop, with the game not over, after {turns} of {terms.max_turns} turns"
            _require(outcome in FORFEITS, f"Its outcome is {outcome}, but {early}.")
            player = self._folder.manifest.everyone[meta["bot"]].player
            _require(not player.startswith("builtin:"), f"A built-in player never forfeits, but {early}.")
        _require(
            bool(meta["reason"]) == (outcome in FORFEITS), "A forfeit has a reason, and no other game has."
        )
        turns_begun = turns + 1 if outcome in FORFEITS else turns
        allowed = terms.retries * turns_begun
        _require(meta["retries"] <= allowed, f"It took more than the {allowed} retries that it could.")
        _require("notes" not in meta or len(meta["notes"]) == turns, "Its notes are not one for each move.")


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Refused("false_record", otherwise)


def _listing(folder: Path) -> list[Path]:
    paths = folder.iterdir() if folder.exists() else ()
    kept = (path for path in paths if not is_system_file(path.name))
    return sorted(kept, key=lambda path: (len(path.stem), path.name))
