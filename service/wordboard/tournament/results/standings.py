"""From results to standings, as JSON and as CSV."""

import csv
import io
from collections.abc import Sequence
from dataclasses import asdict
from itertools import combinations
from statistics import fmean
from typing import Any

from wordboard.tournament.history import marks_of
from wordboard.tournament.manifest import FORMAT, Manifest
from wordboard.tournament.results import OUTCOMES, Result, Results
from wordboard.tournament.results.statistics import interval
from wordboard.wire.parsing import Json


def rank(manifest: Manifest, results: Results) -> Json:
    """Nothing here depends on when or where the games were played."""
    bots, games = places(manifest, results), _common_games(manifest, results)
    # Both played the same deals, so the luck of the deal cancels out of each difference.
    differences = []
    for ahead, behind in combinations((bot["name"] for bot in bots), 2):
        gap = _estimate([a.counted - b.counted for a, b in zip(games[ahead], games[behind], strict=True)])
        differences.append(
            {"ahead": ahead, "behind": behind, **gap, "real": bool(gap["ci95"] and gap["ci95"][0] > 0)}
        )
    return {
        "format": FORMAT,
        "terms": asdict(manifest.terms),
        "bots": bots,
        "differences": differences,
        "withdrawn": sorted(manifest.withdrawn),
    }


def places(manifest: Manifest, results: Results) -> list[Json]:
    """The bots, best first, on the deals that all of them have played. Equal totals share a place: 1, 1, 3."""
    games = _common_games(manifest, results)
    totals = {name: sum(result.counted for result in games[name]) for name in games}
    return [
        {
            "place": 1 + sum(total > totals[name] for total in totals.values()),
            "name": name,
            "games": len(games[name]),
            **_estimate([result.counted for result in games[name]]),
            "outcomes": {
                outcome: sum(each.outcome == outcome for each in games[name]) for outcome in OUTCOMES
            },
            "marks": marks_of(name, manifest.history),
        }
        for name in sorted(games, key=lambda name: (-totals[name], name))
    ]


def _common_games(manifest: Manifest, results: Results) -> dict[str, list[Result]]:
    numbers = sorted(set.intersection(*(set(results[name]) for name in manifest.bots)))
    return {name: [results[name][number] for number in numbers] for name in manifest.bots}


def _estimate(samples: Sequence[int]) -> Json:
    bounds = interval(samples)
    return {"mean": fmean(samples) if samples else None, "ci95": bounds and [round(b, 3) for b in bounds]}


def as_release_1(standings: Json) -> Json:
    """Without the fields that have been added since."""
    bots = [{key: bot[key] for key in bot if key not in ("place", "marks")} for bot in standings["bots"]]
    return {key: standings[key] for key in standings if key != "withdrawn"} | {"bots": bots}


def csv_rows(standings: Json, *, release_1: bool = False) -> list[list[Any]]:
    """The first release had no `marks`, and gave equal totals different places."""
    rows: list[list[Any]] = [["place", "name", "games", "mean", "ci95_low", "ci95_high", *OUTCOMES, "marks"]]
    for line, bot in enumerate(standings["bots"], 1):
        # A spreadsheet would run a name that starts like a formula.
        name = "'" + bot["name"] if bot["name"].lstrip().startswith(tuple("=+-@")) else bot["name"]
        figures = [bot["games"], bot["mean"], *(bot["ci95"] or ["", ""]), *bot["outcomes"].values()]
        rows.append([line if release_1 else bot["place"], name, *figures, " ".join(bot["marks"])])
    return [row[:-1] for row in rows] if release_1 else rows


def as_csv(standings: Json) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(csv_rows(standings))
    return text.getvalue().encode()
