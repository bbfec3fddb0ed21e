"""Replaying every record in a folder. The audit and a resumed run both start here."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from wordboard.core.errors import Refused, WordboardError, quote
from wordboard.core.game import AnyGame, Position
from wordboard.core.replay import replay
from wordboard.engine.records import as_record
from wordboard.tournament.fields import LONG_TEXT, OrNull
from wordboard.tournament.folder import GAMES, SEALED, Folder
from wordboard.tournament.results import FORFEITS, OUTCOMES, Progress, Result, Results, counted_score
from wordboard.tournament.settings import folder_name
from wordboard.wire import limits
from wordboard.wire.fields import Array, Choice, Integer, Nested, Text, lenient
from wordboard.wire.files import read_json
from wordboard.wire.parsing import Json, check

_RECORD_NAME = re.compile(r"(0|[1-9][0-9]{0,9})\.(json|sealed)")
_LEFT_BY_THE_SYSTEM = re.compile(r"\..*|thumbs\.db|desktop\.ini", re.IGNORECASE)
_COUNT = Integer(0, limits.SAFE_INTEGER, required=True)
_CLAIMS = lenient(
    score=_COUNT,
    meta=Nested(
        lenient(
            bot=Text(required=True),
            number=_COUNT,
            outcome=Choice(*OUTCOMES, required=True),
            counted_score=_COUNT,
            reason=OrNull(Text(LONG_TEXT)),
            stderr=Text(LONG_TEXT, required=True),
            retries=Integer(0, limits.SAFE_INTEGER),
            notes=Array(OrNull(Text(LONG_TEXT)), limits.RECORD_MOVES),
        ),
        required=True,
    ),
)


class Fault(NamedTuple):
    path: Path
    text: str


class Inspection:
    """It holds one record at a time, and keeps only each game's true result."""

    def __init__(self, folder: Folder, game: AnyGame) -> None:
        self._folder, self._game, self._terms = folder, game, folder.terms
        self.results: Results = {name: {} for name in folder.manifest.everyone}
        self.public_deals: set[int] = set()
        self.sealed: list[Path] = []

    def check_records(self, progress: Progress) -> Iterator[Fault]:
        """Every file under games/ that is false, or does not belong. It says nothing of those that are missing."""
        owners = {_composed(folder_name(name)): name for name in self.results}
        records = []
        for games in _listing(self._folder.path / GAMES):
            if (bot := owners.get(_composed(games.name))) is None or not games.is_dir():
                yield Fault(games, "It is not the folder of any bot that was entered.")
                continue
            for path in _listing(games):
                name = _RECORD_NAME.fullmatch(path.name)
                if name and int(name[1]) < self._terms.games and path.is_file():
                    records.append((bot, int(name[1]), games, path.suffix))
                else:
                    yield Fault(path, f"It is extra: the games are 0.json to {self._terms.games - 1}.json.")
        with progress(len(records), "Checking") as advance:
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
        record, claims, terms = as_record(document), check(_CLAIMS, document), self._terms
        meta = claims["meta"]
        for key in ("game", "rules", "dictionary", "dictionary_sha256"):
            _require(record.get(key) == getattr(terms, key), f"Its {key} is not the tournament's.")
        _require(meta["bot"] == bot, f"It is a game of {quote(meta['bot'])}, not of {quote(bot)}.")
        _require(meta["number"] == number, f"It is game {meta['number']}, not game {number}.")
        _require(record["seed"] == seed, f"Its seed is not that of game {number}.")
        turns = len(record["moves"])
        _require(turns <= terms.max_turns, f"It has {turns} moves, and the limit is {terms.max_turns}.")
        end = replay(self._game, seed, record["moves"])
        self._check_ending(meta, end, turns)
        true = Result(counted_score(self._game, end), end.score, meta["outcome"], turns)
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
        allowed = terms.retries * (turns + (outcome in FORFEITS))
        _require(meta.get("retries", 0) <= allowed, f"It took more than the {allowed} retries that it could.")
        _require("notes" not in meta or len(meta["notes"]) == turns, "Its notes are not one for each move.")


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Refused("false_record", otherwise)


def _listing(folder: Path) -> list[Path]:
    paths = folder.iterdir() if folder.exists() else ()
    kept = (path for path in paths if not _LEFT_BY_THE_SYSTEM.fullmatch(path.name))
    return sorted(kept, key=lambda path: (len(path.stem), path.name))


def _composed(name: str) -> str:
    """A copy made on a Mac may spell a folder's name with combining marks."""
    return unicodedata.normalize("NFC", name)
