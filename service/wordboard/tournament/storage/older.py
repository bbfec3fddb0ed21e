"""Folders that earlier releases wrote. The format only gains fields, so they lack some of today's.

Opening a folder finds its `Form`. The rest asks that, and never which release wrote the folder.
"""

import re
from collections.abc import Collection, Iterator
from typing import Any

from wordboard.tournament.settings import MOST_BOTS
from wordboard.tournament.storage.manifest import Manifest, check_history, read_manifest
from wordboard.wire.parsing import Json

Rows = list[list[Any]]


class Form:
    """The form of a folder that this release wrote. Each subclass says how an earlier release's folder differs."""

    is_current = True  # otherwise a run publishes the results again
    needs_table = True
    gaps_hold_together = allows_for_rare_scores = True

    def __init__(self, manifest: Manifest) -> None:
        self._manifest = manifest

    def caveats(self) -> Iterator[str]:
        """Yield a sentence for each thing that an audit of this folder cannot show."""
        history = self._manifest.history
        if not history or any(event.event == "carried_over" for event in history):
            yield "It was begun by release 1, which kept no history of entries and re-runs."
        if not self.gaps_hold_together:
            yield "Its release judged each pair alone, so some `real` gaps may be chance. A new run judges them afresh."
        elif self._manifest.terms.rare_score and not self.allows_for_rare_scores:
            yield "Its release overlooked rare scores, so some `real` gaps may be chance. A new run judges them afresh."

    @property
    def most_bots(self) -> int:
        """The most bots that this folder may rank. Before release 2.0 there was no limit, so it may keep all it has."""
        return max(MOST_BOTS, len(self._manifest.bots))

    def changed_before_versions(self, name: str, now: Collection[str]) -> list[str]:
        """List the changed files of a bot whose games have no version, by the hashes that its release stored."""
        then = self._manifest.sources.get(name, {}) | self._manifest.files.get(name, {})
        # The first stood for all the files past the 200th. The others are interpreters.
        skipped = re.compile(r"other files|.*bin/[^/]+")
        return sorted(
            file for file, digest in then.items() if digest not in now and not skipped.fullmatch(file)
        )

    def completed_record(self, record: Json) -> Json:
        """Add the tournament's terms to a record, which did not repeat them before release 2.0."""
        return {"start": 0, "max_turns": self._manifest.terms.max_turns} | record

    def completed_meta(self, meta: Json, progress: int) -> Json:
        """Add `retries` and `progress` to a record's `meta`, which lacked them in the first releases."""
        return {"retries": 0, "progress": progress} | meta

    def missing_history(self, found: dict[str, int], deals_public: int) -> Iterator[tuple[str, str, int]]:
        """Yield the event, bot and games of each item that the history lacks, given each bot's games on disk."""
        return iter(())

    def standings(self, standings: Json) -> Json:
        """Return today's standings.json as this folder's release would have written it."""
        return standings

    def table(self, rows: Rows) -> Rows:
        """Return today's standings.csv as this folder's release would have written it."""
        return rows


class _WithoutVersions(Form):
    """A folder of release 2.0, which played each bot's live files, and whose gaps did not allow for rare scores."""

    is_current = allows_for_rare_scores = False

    def standings(self, standings: Json) -> Json:
        return standings | {"terms": _without(standings["terms"], "solver")}


class _WithoutRanges(_WithoutVersions):
    """A folder of release 1.2, which also judged each pair's gap by itself, and gave no range of places."""

    gaps_hold_together = False

    def standings(self, standings: Json) -> Json:
        standings = super().standings(standings)
        return standings | {"bots": [_without(bot, "places", "late") for bot in standings["bots"]]}

    def table(self, rows: Rows) -> Rows:
        start, stop = rows[0].index("best_place"), rows[0].index("late") + 1
        return [row[:start] + row[stop:] for row in rows]


class _WithoutProgress(_WithoutRanges):
    """A folder of release 1.1, which also ranked by score alone."""

    def standings(self, standings: Json) -> Json:
        standings = super().standings(standings)
        bots = [_without(bot, "score", "progress", "never_submitted", "counts") for bot in standings["bots"]]
        return standings | {"terms": _without(standings["terms"], "measure"), "bots": bots}

    def table(self, rows: Rows) -> Rows:
        return [row[: rows[0].index("marks") + 1] for row in rows]


class _WithoutHistory(_WithoutProgress):
    """A folder of release 1.0, which also had no history and no cautions, and gave equal totals different places."""

    needs_table = False  # it wrote standings.csv after the file that said it had finished

    def missing_history(self, found: dict[str, int], deals_public: int) -> Iterator[tuple[str, str, int]]:
        # Nothing says what was played, but a deal became public only once every bot had played it.
        played = deals_public if self._manifest.master_seed is None else self._manifest.terms.games
        for name in self._manifest.bots:
            yield "carried_over", name, 0
            if found[name] < played:
                yield "rerun", name, played - found[name]

    def standings(self, standings: Json) -> Json:
        standings = _without(super().standings(standings), "withdrawn")
        return standings | {"bots": [_without(bot, "place", "marks") for bot in standings["bots"]]}

    def table(self, rows: Rows) -> Rows:
        heading, *bots = super().table(rows)
        return [heading[:-1], *([place, *row[1:-1]] for place, row in enumerate(bots, 1))]


def open_manifest(document: Any) -> tuple[Manifest, Form]:
    """Read the manifest that any release wrote as this JSON, and find the form of its folder."""
    manifest = read_manifest(document)
    if "catching_up" not in document:  # before release 2.0, any late bot may be
        manifest.catching_up = list(manifest.late)
    if not (manifest.history or manifest.played or manifest.withdrawn):
        return manifest, _WithoutHistory(manifest)
    check_history(manifest)
    if "measure" not in document["terms"]:
        return manifest, _WithoutProgress(manifest)
    if "catching_up" not in document:
        return manifest, _WithoutRanges(manifest)
    return manifest, Form(manifest) if "versions" in document else _WithoutVersions(manifest)


def _without(fields: Json, *keys: str) -> Json:
    return {key: value for key, value in fields.items() if key not in keys}
