"""A tournament's folder: where each thing is, how records are kept, and opening it for a run."""

import os
import secrets
import shutil
from collections.abc import Collection
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Any
from unicodedata import normalize

import orjson

from wordboard.core.chance import random_seed
from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import WordboardError, clip
from wordboard.core.files import has_user_files, write_atomically
from wordboard.dictionaries.bundled import bundled
from wordboard.dictionaries.reading import read_text
from wordboard.tournament.settings import Terms, bad_setting, folder_name, seeds
from wordboard.tournament.settings.plan import Plan
from wordboard.tournament.storage.manifest import Manifest
from wordboard.tournament.storage.older import Form, open_manifest
from wordboard.wire.parsing import Json, read_json

MANIFEST = "tournament.json"
WORDS = "words.txt"
RECORDS = "games"
RERUN = "rerun"
REPLACED = "replaced"
STANDINGS = "standings.json"
STANDINGS_CSV = "standings.csv"
REPORT = "report.html"
LIVE = "live"
SEALED = ".sealed"
_MANIFEST_BYTES = 128 * 1024 * 1024  # in release 2.0, each of 500 bots may have the hashes of 200 files


@dataclass(frozen=True)
class Folder:
    """An open tournament's folder, with its manifest and its master seed."""

    path: Path
    manifest: Manifest
    form: Form
    master: str = field(repr=False)
    is_new: bool = False
    games: str = RECORDS  # the subfolder that holds the records

    @property
    def terms(self) -> Terms:
        return self.manifest.terms

    @property
    def rerun(self) -> "Folder":
        """The same folder, but with its records where a re-run's games wait until they are complete."""
        return replace(self, games=RERUN)

    @property
    def copies(self) -> Path:
        """Where the entries' copies are kept, outside all that is published."""
        return seeds.state_folder() / "entries" / self.manifest.commitment

    def seed(self, number: int) -> str:
        return seeds.game_seed(self.master, self.terms.game, number)

    def games_of(self, bot: str) -> Path:
        ours = self.path / self.games / folder_name(bot)
        as_on_a_mac = ours.with_name(normalize("NFD", ours.name))  # it may be too long for this system
        return next(filter(os.path.exists, (ours, as_on_a_mac)), ours)

    def record_path(self, bot: str, number: int, *, sealed: bool = False) -> Path:
        return self.games_of(bot) / f"{number}{SEALED if sealed else '.json'}"

    def find_record(self, bot: str, number: int) -> Path:
        path = self.record_path(bot, number)
        return path if path.exists() else self.record_path(bot, number, sealed=True)

    def keep(self, bot: str, number: int, record: Json, *, sealed: bool) -> None:
        """Save a record. A sealed one has no seed, and only its owner may read it, since its moves tell of the deal."""
        path = self.record_path(bot, number, sealed=sealed)
        path.parent.mkdir(parents=True, exist_ok=True)
        _write_record(path, record | {"seed": None} if sealed else record)

    def unseal(self, number: int) -> None:
        for bot in self.manifest.everyone:
            if (sealed := self.record_path(bot, number, sealed=True)).exists():
                self._unseal(sealed)

    def unseal_replaced(self) -> None:
        for sealed in self.path.glob(f"{REPLACED}/*/*/*{SEALED}"):
            # A stray file there must not stop the close.
            with suppress(ValueError, TypeError, WordboardError):
                self._unseal(sealed)

    def _unseal(self, sealed: Path) -> None:
        public = sealed.with_suffix(".json")
        if not public.exists():  # a run may have been killed between the two steps
            _write_record(public, read_json(sealed) | {"seed": self.seed(int(sealed.stem))})
        sealed.unlink()

    def replace_games(self, bot: str) -> Path:
        """Replace a bot's games with those of its re-run, and return the folder in which the old ones are kept."""
        games = self.games_of(bot)
        places = (self.path / REPLACED / games.name / str(number) for number in count(1))
        kept = next(place for place in places if not place.exists())
        kept.parent.mkdir(parents=True, exist_ok=True)
        games.rename(kept)
        self.rerun.games_of(bot).rename(games)
        return kept

    def drop_reruns(self, but: Collection[str] = ()) -> None:
        for bot in self.manifest.everyone.keys() - but:
            with suppress(FileNotFoundError):
                shutil.rmtree(self.rerun.games_of(bot))
        with suppress(OSError):
            (self.path / RERUN).rmdir()

    def save_manifest(self) -> None:
        write_json(self.path / MANIFEST, self.manifest.as_json())


def _write_record(path: Path, record: Json) -> None:
    line = orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)
    write_atomically(path, line, 0o600 if path.suffix == SEALED else 0o666)


def write_json(path: Path, document: Any) -> None:
    write_atomically(path, orjson.dumps(document, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE))


def open_folder(plan: Plan) -> Folder:
    """Open the tournament in `plan.out` if it is the one asked for, or begin a new one. This writes nothing."""
    if not (path := plan.out / MANIFEST).exists():
        return _start(plan)
    try:
        manifest, form = load_manifest(path)
    except WordboardError as error:
        state = "cannot be resumed" if error.code == "unknown_format" else "is damaged, so restore it"
        raise bad_setting(f"{path} {state}: {error.detail}") from None
    _check_terms(plan, manifest)
    return Folder(plan.out, manifest, form, _recall_master(plan, manifest))


def load_manifest(path: Path) -> tuple[Manifest, Form]:
    return open_manifest(read_json(path, _MANIFEST_BYTES))


def read_words(folder: Path, terms: Terms) -> Dictionary:
    """Read the folder's own copy of the organiser's list."""
    return Dictionary(terms.dictionary, read_text(folder / WORDS).text.split())


def words_in_play(folder: Path) -> Dictionary | None:
    """Return the words that a folder's tournament began with, if it still has them. The list may have changed since."""
    with suppress(OSError, WordboardError):
        terms = load_manifest(folder / MANIFEST)[0].terms
        words = read_words(folder, terms) if terms.has_own_list else bundled(terms.dictionary)
        return words if words.sha256 == terms.dictionary_sha256 else None
    return None


def _start(plan: Plan) -> Folder:
    if has_user_files(plan.out):
        raise bad_setting(f"{plan.out} holds other files and no tournament; choose a new or empty folder.")
    master, salt = random_seed() if plan.master is None else plan.master, secrets.token_hex(16)
    manifest = Manifest(seeds.commitment(salt, master), salt, None, plan.terms)
    manifest.entries_open = bool(plan.setup.site.entry_folders)  # a forgotten flag must not reveal the seed
    return Folder(plan.out, manifest, Form(manifest), master, is_new=True)


def _check_terms(plan: Plan, manifest: Manifest) -> None:
    was, now = asdict(manifest.terms), asdict(plan.terms)
    if changed := [key for key in now if was[key] != now[key]]:
        changes = "; ".join(
            f"{key} was {clip(str(was[key]))}, and is now {clip(str(now[key]))}" for key in changed
        )
        upgrade_step = plan.bound.game.dictionary.upgrade_step if changed == ["dictionary_sha256"] else ""
        raise bad_setting(f"{plan.out} holds another tournament: {changes}. Use another --out.{upgrade_step}")


def _recall_master(plan: Plan, manifest: Manifest) -> str:
    published = manifest.master_seed
    if published is not None and seeds.commitment(manifest.salt, published) != manifest.commitment:
        raise bad_setting(f"{plan.out / MANIFEST} is damaged, so restore it: {seeds.BROKEN_COMMITMENT}")
    master = published if plan.master is None else plan.master
    if master is None:
        stored = seeds.stored_path(manifest.commitment)
        if not stored.exists():
            raise bad_setting(
                f"{plan.out} needs its master seed: give the same --seed or --seed-file, or restore {stored}."
            )
        master = seeds.read_seed_file(stored)
    if seeds.commitment(manifest.salt, master) != manifest.commitment:
        raise bad_setting(f"{plan.out} holds another tournament: the master seed differs. Use another --out.")
    return master
