"""Proving a finished tournament's standings from its folder."""

import csv
import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import orjson

from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import Refused, WordboardError, clip, quote
from wordboard.core.files import decode
from wordboard.engine import Engine, bind
from wordboard.games import AnyBound
from wordboard.tournament.results import standings
from wordboard.tournament.settings import Terms, seeds
from wordboard.tournament.storage.folder import (
    MANIFEST,
    STANDINGS,
    STANDINGS_CSV,
    WORDS,
    Folder,
    load_manifest,
    read_words,
)
from wordboard.tournament.storage.manifest import Manifest
from wordboard.tournament.storage.records import Fault, Inspection, ProgressBar, digest_of
from wordboard.wire.parsing import Json, read_json

# An interval is rounded to three places, and another machine's floating point may round it the other way.
_INTERVAL_TOLERANCE = 0.0011
_TOLERANCE = 1e-6  # a spreadsheet that saves the table again keeps fewer digits
# The standings grow with the square of the bots, so their limit follows the true ones, indented and in UTF-16.
_BYTES_A_BYTE, _SPARE_BYTES = 6, 1024 * 1024


class Audit:
    """The audit of one folder. Creating it runs the checks, and leaves what they found in `faults`."""

    def __init__(self, path: Path, engine: Engine, progress: ProgressBar) -> None:
        self._path, self._engine, self._progress = path, engine, progress
        self.standings: Json | None = None  # those that the moves give, if every game could be replayed
        self.faults: list[Fault] = []
        self.folder = self._open()
        if self.folder:
            self._check(self.folder)

    @contextmanager
    def _blaming(self, name: str) -> Iterator[Path]:
        path = self._path / name
        try:
            yield path
        except WordboardError as error:
            self.faults.append(Fault(path, error.detail))
        except FileNotFoundError:
            self.faults.append(Fault(path, "It is missing."))
        except OSError as error:
            self.faults.append(Fault(path, f"{error.strerror}."))

    def _open(self) -> Folder | None:
        with self._blaming(MANIFEST) as path:
            manifest, form = load_manifest(path)
            if manifest.master_seed is None:
                state = (
                    "Entries are still open" if manifest.entries_open else "The tournament is not finished"
                )
                raise _false(f"{state}, so the master seed is secret and nothing can be proved yet.")
            if seeds.commitment(manifest.salt, manifest.master_seed) != manifest.commitment:
                raise _false(seeds.BROKEN_COMMITMENT)
            return Folder(self._path, manifest, form, manifest.master_seed)
        return None

    def _check(self, folder: Folder) -> None:
        manifest = folder.manifest
        if not (bound := self._bind(manifest)):
            return
        found = Inspection(folder, bound)
        self.faults += found.check_records(self._progress)
        self.faults += (
            Fault(path, "It is still sealed: the last run did not finish.") for path in found.sealed
        )
        for name in manifest.everyone:
            self._check_complete(folder, found, name)
        if all(len(found.results[name]) == folder.terms.games for name in manifest.bots):
            together, rare = folder.form.gaps_hold_together, folder.form.allows_for_rare_scores
            self.standings = standings.rank(manifest, found.results, together=together, rare_scores=rare)
            self._check_standings(folder, self.standings)

    def _bind(self, manifest: Manifest) -> AnyBound | None:
        terms = manifest.terms
        own = terms.has_own_list
        with self._blaming(WORDS if own else MANIFEST) as path:
            if own and path.exists():
                words = read_words(path.parent, terms)
            elif own:
                words = self._given_words(terms)
            else:
                words = self._engine.dictionary(terms.dictionary)
            if words.sha256 != terms.dictionary_sha256:
                raise _false(f"The word list {quote(words.id)} here is not the one that was played.")
            return bind(terms.game, words, terms.rules)
        return None

    def _given_words(self, terms: Terms) -> Dictionary:
        """Find the tournament's words among the auditor's own lists, for a folder that lacks its copy."""
        try:
            return self._engine.dictionary(
                self._engine.id_with_checksum(terms.dictionary_sha256, terms.dictionary)
            )
        except Refused as refusal:
            raise _false(
                f"It is missing, so give the word list with --dictionaries. {refusal.detail}"
            ) from None

    def _check_complete(self, folder: Folder, found: Inspection, name: str) -> None:
        games, place = found.results[name], folder.games_of(name)
        now = digest_of(games, folder.terms.measure)
        blamed = {fault.path.name for fault in self.faults if fault.path.parent == place}
        if name in folder.manifest.bots and len(games) < folder.terms.games:
            if not (games or blamed):
                self.faults.append(Fault(place, f"All the games of {quote(name)} are missing."))
                return
            paths = (
                folder.record_path(name, number)
                for number in range(folder.terms.games)
                if number not in games
            )
            self.faults += (Fault(path, "It is missing.") for path in paths if path.name not in blamed)
        elif not blamed and folder.manifest.played.get(name, now) != now:
            self.faults.append(Fault(place, f"These are not the games that {MANIFEST} says were played."))

    def _check_standings(self, folder: Folder, true: Json) -> None:
        with self._blaming(STANDINGS) as path:
            most_bytes = _BYTES_A_BYTE * len(orjson.dumps(true)) + _SPARE_BYTES
            _compare(read_json(path, most_bytes), folder.form.standings(true), "")
        with self._blaming(STANDINGS_CSV) as path:
            if path.exists() or folder.form.needs_table:
                rows = folder.form.table(standings.csv_rows(true))
                _compare_table(decode(path.read_bytes()).text, rows)


def _false(detail: str) -> Refused:
    return Refused("false_results", detail)


def _compare(published: Any, true: Any, where: str) -> None:
    """Compare published JSON with the true one, and raise an error at the first difference."""
    if isinstance(true, dict) and isinstance(published, dict):
        for key in true | published:
            if key not in true or key not in published:
                raise _false(f"{where}/{clip(key)} is {'missing' if key in true else 'extra'}.")
            _compare(published[key], true[key], f"{where}/{key}")
    elif isinstance(true, list) and isinstance(published, list):
        if len(published) != len(true):
            raise _false(f"{where} has {len(published)} items; the games give {len(true)}.")
        for index, pair in enumerate(zip(published, true, strict=True)):
            _compare(*pair, f"{where}/{index}")
    elif not _same(published, true, where):
        raise _false(f"{where or 'It'} is {quote(str(published))}; the games give {quote(str(true))}.")


def _same(published: Any, true: Any, where: str) -> bool:
    if type(published) in (int, float) and type(true) in (int, float):
        return bool(abs(published - true) <= (_INTERVAL_TOLERANCE if "ci95" in where else _TOLERANCE))
    return type(published) is type(true) and published == true


def _compare_table(text: str, true: list[list[Any]]) -> None:
    try:
        rows = [row for row in csv.reader(io.StringIO(text, newline="")) if any(row)]
    except csv.Error as error:
        raise _false(f"It is not CSV: {error}.") from None
    if rows[:1] != true[:1]:
        raise _false(f"Its first line is not {','.join(true[0])}.")
    if len(rows) != len(true):
        raise _false(f"It has {len(rows) - 1} bots; the games give {len(true) - 1}.")
    for line, (row, expected) in enumerate(zip(rows, true, strict=True), 1):
        if len(row) != len(expected):
            raise _false(f"Row {line} has {len(row)} cells, not {len(expected)}.")
        for column, cell, value in zip(true[0], row, expected, strict=True):
            published: object = cell
            if not isinstance(value, str):
                with suppress(ValueError):
                    published = float(cell)
            _compare(published, value, f"In row {line}, {column}")
