"""tournament.json: the terms, the entries and their history, and the commitment to the master seed."""

from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Any

from marshmallow.validate import Regexp

from wordboard.core.errors import Malformed, quote
from wordboard.engine.registry import GameName
from wordboard.tournament.settings import LONGEST_NAME, MEASURES, RANGES, Terms, check_names
from wordboard.tournament.settings.plan import LONG_TEXT, MOST_ITEMS
from wordboard.wire.fields import Array, Boolean, Choice, Integer, Nested, Table, Text, lenient
from wordboard.wire.parsing import Json, check

FORMAT = 1  # a release may add fields, and never changes one
EVENTS = {
    "entered": "entered",
    "withdrawn": "was withdrawn",
    "reinstated": "was reinstated",
    "rerun": "was re-run",
    "replaced": "had its records replaced",
    "deleted": "had games deleted",
    "carried_over": "was here before a history was kept",
}
CAUTIONS = {
    "entered_after_reveal": "entered after deals were public",
    "rerun": "re-run",
    "rerun_after_reveal": "re-run after deals were public",
}


@dataclass(frozen=True)
class HistoryEvent:
    """One change to a bot's entry or its games, and what was public at the time."""

    at: str
    event: str
    bot: str
    player: str
    games: int  # how many it concerns: those that the bot was then to play, or that were lost or replaced
    seed_public: bool
    deals_public: int  # a deal is public once its records are unsealed, which may be before the seed is

    @property
    def after_reveal(self) -> bool:
        return self.seed_public or self.deals_public > 0


def cautions_for(bot: str, history: list[HistoryEvent]) -> list[str]:
    """Return the warnings that a bot may have known a deal before it played it. The standings call them `marks`."""
    cautions = set()
    for event in history:
        if event.bot == bot and event.games:
            if event.event in ("rerun", "replaced", "deleted"):
                cautions.add("rerun_after_reveal" if event.after_reveal else "rerun")
            elif event.event in ("entered", "reinstated") and event.after_reveal:
                cautions.add("entered_after_reveal")
    return [caution for caution in CAUTIONS if caution in cautions]


def timestamp() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


@dataclass(frozen=True)
class Entry:
    """A bot as the folder shows it. Its variables, its headers, and any key or absolute path are only hashed."""

    player: str
    cwd: str
    moves: bool
    env: str | None
    headers: str | None


@dataclass(frozen=True)
class Digest:
    """What a bot had played when the manifest was saved, so that a later run sees what was deleted or swapped."""

    games: int
    sha256: str


@dataclass
class Manifest:
    """The contents of tournament.json."""

    commitment: str
    salt: str
    master_seed: str | None
    terms: Terms
    bots: dict[str, Entry] = field(default_factory=dict)
    withdrawn: dict[str, Entry] = field(default_factory=dict)
    entries_open: bool = False
    clean_env: bool = False  # in the latest run
    played: dict[str, Digest] = field(default_factory=dict)
    history: list[HistoryEvent] = field(default_factory=list)
    late: list[str] = field(default_factory=list)  # the bots that entered after others had played
    catching_up: list[str] = field(default_factory=list)  # those that have yet to play the others' deals
    files: dict[str, dict[str, str]] = field(default_factory=dict)  # with `sources`, what 1.2 and 2.0 hashed
    sources: dict[str, dict[str, str]] = field(default_factory=dict)
    versions: dict[str, str] = field(default_factory=dict)  # a hash of all of each exec: bot's files
    enforced: dict[str, list[str]] = field(default_factory=dict)  # in all of each exec: bot's games
    rerunning: dict[str, str] = field(default_factory=dict)  # a hash of each entry that is being played again

    @property
    def everyone(self) -> dict[str, Entry]:
        return self.bots | self.withdrawn

    def as_json(self) -> Json:
        return {"format": FORMAT} | asdict(self)


def read_manifest(document: Any) -> Manifest:
    if isinstance(document, dict) and (found := document.get("format", FORMAT)) != FORMAT:
        raise Malformed(
            "unknown_format",
            f"It has format {quote(str(found))}, and this release reads {FORMAT}; upgrade Wordboard.",
        )
    read = check(_MANIFEST, document)
    del read["format"]
    manifest = Manifest(**read)
    check_names([*manifest.bots, *manifest.withdrawn])
    if not manifest.bots:
        raise Malformed("invalid_request", "It names no bot.")
    return manifest


def check_history(manifest: Manifest) -> None:
    """Refuse a manifest whose entries are not what its history leads to."""
    last = {event.bot: event for event in manifest.history}
    status = {event.bot: event.event for event in manifest.history if event.event in _STATUS_EVENTS}
    for name in {**last, **manifest.played, **manifest.everyone}:
        entry = manifest.everyone.get(name)
        if not (
            entry
            and name in status
            and name in manifest.played
            and last[name].player == entry.player
            and (status[name] == "withdrawn") == (name in manifest.withdrawn)
        ):
            raise Malformed("invalid_request", f"Its entries and their history disagree on {quote(name)}.")


_STATUS_EVENTS = ("entered", "carried_over", "withdrawn", "reinstated")
_SHA256 = Text(required=True, validate=Regexp(r"[0-9a-f]{64}\Z", error="must be 64 hex digits"))
_ENTRY = lenient(
    player=Text(4 * LONG_TEXT, required=True),
    cwd=Text(LONG_TEXT, required=True),
    moves=Boolean(required=True),
    env=Text(required=True, allow_none=True),
    headers=Text(required=True, allow_none=True),
)
_TERMS = lenient(
    game=GameName(required=True),
    dictionary=Text(required=True),
    dictionary_sha256=Text(required=True),
    measure=Choice(*MEASURES),
    solver=Boolean(),
    **{key: Integer(*bounds, required=True) for key, bounds in RANGES.items() if key != "jobs"},
)
_GAMES = Integer(0, RANGES["games"][1], required=True)
_EVENT = lenient(
    at=Text(required=True),
    event=Choice(*EVENTS, required=True),
    bot=Text(LONGEST_NAME, required=True),
    player=Text(4 * LONG_TEXT, required=True),
    games=_GAMES,
    seed_public=Boolean(required=True),
    deals_public=_GAMES,
)
_MANIFEST = lenient(
    format=Integer(FORMAT, FORMAT, required=True),
    commitment=_SHA256,
    salt=Text(required=True),
    master_seed=Text(LONG_TEXT, required=True, allow_none=True),
    terms=Nested(_TERMS, Terms, required=True),
    bots=Table(Nested(_ENTRY, Entry), required=True),
    withdrawn=Table(Nested(_ENTRY, Entry)),
    entries_open=Boolean(),
    clean_env=Boolean(),
    played=Table(Nested(lenient(games=_GAMES, sha256=_SHA256), Digest)),
    late=Array(Text(LONGEST_NAME), MOST_ITEMS),
    catching_up=Array(Text(LONGEST_NAME), MOST_ITEMS),
    files=Table(Table(_SHA256)),
    sources=Table(Table(_SHA256)),
    versions=Table(_SHA256),
    enforced=Table(Array(Text(), MOST_ITEMS)),
    rerunning=Table(_SHA256),
    history=Array(Nested(_EVENT, HistoryEvent), MOST_ITEMS),
)
