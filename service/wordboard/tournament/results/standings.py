"""From results to standings, as JSON and as CSV."""

import csv
import io
from collections.abc import Collection, Sequence
from dataclasses import asdict
from itertools import combinations
from math import comb
from operator import sub
from statistics import fmean
from typing import Any

from wordboard.tournament.results.statistics import Bounds, interval, joint_interval
from wordboard.tournament.settings import MEASURES
from wordboard.tournament.storage.manifest import FORMAT, Manifest, cautions_for
from wordboard.tournament.storage.records import OUTCOMES, Counts, Result, Results, add_counts
from wordboard.wire.parsing import Json


def rank(manifest: Manifest, results: Results, *, together: bool = True, rare_scores: bool = True) -> Json:
    """Work out the standings. Nothing in them depends on when or where the games were played.

    The intervals of the gaps hold `together` and allow for `rare_scores`, except in the audit of an older folder.
    """
    pairs, rare = comb(len(manifest.bots), 2), manifest.terms.rare_score if rare_scores else 0
    games = common_games(results, manifest.bots)
    bots, measured = places(manifest, games), _measured(manifest, games)
    names = [bot["name"] for bot in bots]
    differences, allowed = [], {name: [1, len(names)] for name in names}
    for ahead, behind in combinations(names, 2):
        # Both played the same deals, so the luck of the deal cancels out of each difference.
        gaps = list(map(sub, measured[ahead], measured[behind]))
        bounds = _rounded(joint_interval(gaps, pairs, rare) if together else interval(gaps))
        real = bool(bounds and bounds[0] > 0)
        differences.append(
            {"ahead": ahead, "behind": behind, "mean": fmean(gaps), "ci95": bounds, "real": real}
        )
        if real:  # each loses a place from its range
            allowed[behind][0] += 1
            allowed[ahead][1] -= 1
    return {
        "format": FORMAT,
        "terms": asdict(manifest.terms),
        "bots": [
            bot | {"places": allowed[name], "counts": _total_counts(games[name])}
            for name, bot in zip(names, bots, strict=True)
        ],
        "differences": differences,
        "withdrawn": sorted(manifest.withdrawn),
    }


def common_games(results: Results, names: Collection[str]) -> dict[str, list[Result]]:
    """Each of these bots' results on the deals that all of them have played."""
    numbers = sorted(set.intersection(*(set(results[name]) for name in names)))
    return {name: [results[name][number] for number in numbers] for name in names}


def places(manifest: Manifest, games: dict[str, list[Result]]) -> list[Json]:
    """List the bots with their figures, best first. Equal totals share a place: 1, 1, 3.

    This goes on the live page, so it leaves out their counts, in which a bot could spell out a secret deal.
    """
    measured = _measured(manifest, games)
    totals = {name: sum(figures) for name, figures in measured.items()}
    return [
        {
            "place": 1 + sum(total > totals[name] for total in totals.values()),
            "name": name,
            "games": len(games[name]),
            "mean": _mean(measured[name]),
            "ci95": _rounded(interval(measured[name])),
            "outcomes": {
                outcome: sum(each.outcome == outcome for each in games[name]) for outcome in OUTCOMES
            },
            "marks": cautions_for(name, manifest.history),
            "late": name in manifest.late,
            "score": _mean([each.counted for each in games[name]]),
            "progress": _mean([each.progress for each in games[name]]),
            "never_submitted": _never_submitted(games[name]),
        }
        for name in sorted(games, key=lambda name: (-totals[name], name))
    ]


def _measured(manifest: Manifest, games: dict[str, list[Result]]) -> dict[str, list[int]]:
    return {name: [each.measured(manifest.terms.measure) for each in games[name]] for name in games}


def _never_submitted(games: list[Result]) -> bool:
    """Whether a bot moved but never submitted. One that made no move has a worse problem, which its outcomes show."""
    return any(each.turns for each in games) and all(each.unsubmitted for each in games)


def _total_counts(games: list[Result]) -> Counts:
    total: Counts = {}
    for each in games:
        add_counts(total, each.counts)
    return dict(sorted(total.items()))


def _mean(samples: Sequence[int]) -> float | None:
    return fmean(samples) if samples else None


def _rounded(bounds: Bounds | None) -> list[float] | None:
    return [round(bound, 3) for bound in bounds] if bounds else None


def csv_rows(standings: Json) -> list[list[Any]]:
    counted = sorted({key for bot in standings["bots"] for key in bot["counts"]})
    heading = ["place", "name", "games", "mean", "ci95_low", "ci95_high", *OUTCOMES, "marks", *MEASURES]
    heading += "best_place", "worst_place", "late"
    rows: list[list[Any]] = [[*heading, *(f"claimed_{key}" for key in counted)]]
    for bot in standings["bots"]:
        # A spreadsheet would run a name that starts like a formula.
        name = "'" + bot["name"] if bot["name"].lstrip().startswith(tuple("=+-@")) else bot["name"]
        figures = [bot["games"], bot["mean"], *(bot["ci95"] or ["", ""]), *bot["outcomes"].values()]
        claims = [bot["counts"].get(key, "") for key in counted]
        more = [*(bot[each] for each in MEASURES), *bot["places"], int(bot["late"])]
        rows.append([bot["place"], name, *figures, " ".join(bot["marks"]), *more, *claims])
    return rows


def as_csv(standings: Json) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(csv_rows(standings))
    # Without the byte order mark, Excel assumes a Windows code page.
    return text.getvalue().encode("utf-8-sig")
