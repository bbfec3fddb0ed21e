"""tournament.json: the terms, the entries and their history, and the commitment to the master seed."""

from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from wordboard.core.errors import Malformed, quote
from wordboard.engine.registry import GameName
from wordboard.tournament.fields import LONG_TEXT, MOST_ITEMS, OrNull, Sha256, Table
from wordboard.tournament.history import EVENTS, Event
from wordboard.tournament.settings import RANGES, Terms, check_names
from wordboard.wire.fields import Array, Boolean, Choice, Integer, Nested, Text, lenient
from wordboard.wire.parsing import Json, check

FORMAT = 1  # fields have been added since the first release, and none has changed


class Entry(NamedTuple):
    """A bot as the folder shows it. Its variables and headers may hold secrets, so they are only hashed."""

    player: str
    cwd: str
    moves: bool
    env: str | None
    headers: str | None


class Tally(NamedTuple):
    """What a bot had played when the manifest was saved, so that a later run sees what was deleted or swapped."""

    games: int
    sha256: str


@dataclass
class Manifest:
    commitment: str
    salt: str
    master_seed: str | None
    terms: Terms
    bots: dict[str, Entry] = field(default_factory=dict)
    # The first release wrote none of the rest.
    withdrawn: dict[str, Entry] = field(default_factory=dict)
    entries_open: bool = False
    clean_env: bool = False
    played: dict[str, Tally] = field(default_factory=dict)
    history: list[Event] = field(default_factory=list)

    @property
    def everyone(self) -> dict[str, Entry]:
        return self.bots | self.withdrawn

    @property
    def from_release_1(self) -> bool:
        return bool(self.bots) and not self.history

    def as_json(self) -> Json:
        tables = {
            key: {name: row._asdict() for name, row in getattr(self, key).items()}
            for key in ("bots", "withdrawn", "played")
        }
        return {"format": FORMAT} | asdict(self) | tables | {"history": [e._asdict() for e in self.history]}


def read_manifest(document: Any) -> Manifest:
    if isinstance(document, dict) and (found := document.get("format", FORMAT)) != FORMAT:
        raise Malformed(
            "unknown_format",
            f"It has format {quote(str(found))}, and this release reads {FORMAT}; upgrade Wordboard.",
        )
    read = check(_MANIFEST, document)
    del read["format"]
    read["terms"] = Terms(**read["terms"])
    read["history"] = [Event(**event) for event in read.get("history", ())]
    for key, row in (("bots", Entry), ("withdrawn", Entry), ("played", Tally)):
        read[key] = {name: row(**fields) for name, fields in read.get(key, {}).items()}
    manifest = Manifest(**read)
    check_names([*manifest.bots, *manifest.withdrawn])
    _check_consistent(manifest)
    return manifest


def _check_consistent(manifest: Manifest) -> None:
    if not manifest.bots:
        raise Malformed("invalid_request", "It names no bot.")
    if manifest.history or manifest.played or manifest.withdrawn:
        last = {event.bot: event for event in manifest.history}
        standing = {event.bot: event.event for event in manifest.history if event.event in _COMING_AND_GOING}
        for name in {**last, **manifest.played, **manifest.everyone}:
            entry = manifest.everyone.get(name)
            if not (
                entry
                and name in standing
                and name in manifest.played
                and last[name].player == entry.player
                and (standing[name] == "withdrawn") == (name in manifest.withdrawn)
            ):
                raise Malformed(
                    "invalid_request", f"Its entries and their history disagree on {quote(name)}."
                )


_COMING_AND_GOING = ("entered", "carried_over", "withdrawn", "reinstated")
_ENTRY = Nested(
    lenient(
        player=Text(4 * LONG_TEXT, required=True),
        cwd=Text(LONG_TEXT, required=True),
        moves=Boolean(required=True),
        env=OrNull(Text()),
        headers=OrNull(Text()),
    )
)
_TERMS = lenient(
    game=GameName(required=True),
    dictionary=Text(required=True),
    dictionary_sha256=Text(required=True),
    rules=Integer(1, MOST_ITEMS, required=True),
    **{key: Integer(*bounds, required=True) for key, bounds in RANGES.items() if key != "jobs"},
)
_GAMES = Integer(0, RANGES["games"][1], required=True)
_EVENT = lenient(
    at=Text(required=True),
    event=Choice(*EVENTS, required=True),
    bot=Text(required=True),
    player=Text(4 * LONG_TEXT, required=True),
    games=_GAMES,
    seed_public=Boolean(required=True),
    deals_public=_GAMES,
)
_MANIFEST = lenient(
    format=Integer(FORMAT, FORMAT, required=True),
    commitment=Sha256(required=True),
    salt=Text(required=True),
    master_seed=OrNull(Text(LONG_TEXT)),
    terms=Nested(_TERMS, required=True),
    bots=Table(_ENTRY, required=True),
    withdrawn=Table(_ENTRY),
    entries_open=Boolean(),
    clean_env=Boolean(),
    played=Table(Nested(lenient(games=_GAMES, sha256=Sha256(required=True)))),
    history=Array(Nested(_EVENT), MOST_ITEMS),
)
