"""From results to standings, and the standings as a table and as CSV."""

import csv
import io
from collections.abc import Sequence
from dataclasses import asdict
from itertools import combinations, pairwise
from statistics import fmean

from wordboard.tournament.folder import FORMAT
from wordboard.tournament.results import OUTCOMES, Results
from wordboard.tournament.results.statistics import interval
from wordboard.tournament.settings import Terms
from wordboard.wire.parsing import Json


def rank(terms: Terms, results: Results) -> Json:
    """Nothing here depends on when or where the games were played."""
    scores = {name: [result.score for result in games] for name, games in results.items()}
    order = sorted(scores, key=lambda name: (-sum(scores[name]), name))
    bots = [
        {"name": name, "games": terms.games, **_estimate(scores[name])}
        | {
            "outcomes": {
                outcome: sum(each.outcome == outcome for each in results[name]) for outcome in OUTCOMES
            }
        }
        for name in order
    ]
    # Both played the same deals, so the luck of the deal cancels out of each difference.
    differences = []
    for ahead, behind in combinations(order, 2):
        gap = _estimate([a - b for a, b in zip(scores[ahead], scores[behind], strict=True)])
        differences.append(
            {"ahead": ahead, "behind": behind, **gap, "real": bool(gap["ci95"] and gap["ci95"][0] > 0)}
        )
    return {"format": FORMAT, "terms": asdict(terms), "bots": bots, "differences": differences}


def _estimate(samples: Sequence[int]) -> Json:
    bounds = interval(samples)
    return {"mean": fmean(samples), "ci95": bounds and [round(bound, 3) for bound in bounds]}


def describe_interval(bounds: Sequence[float] | None) -> str:
    return f"{bounds[0]:,.0f} to {bounds[1]:,.0f}" if bounds else "unknown"


def describe_outcomes(outcomes: dict[str, int]) -> str:
    return ", ".join(f"{count} {outcome}" for outcome, count in outcomes.items() if count)


def as_table(standings: Json) -> str:
    rows = [("", "Bot", "Mean", "95% interval", "Outcomes")] + [
        (
            str(place),
            bot["name"],
            f"{bot['mean']:,.1f}",
            describe_interval(bot["ci95"]),
            describe_outcomes(bot["outcomes"]),
        )
        for place, bot in enumerate(standings["bots"], 1)
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join(
            f"{cell:{side}{width}}" for cell, side, width in zip(row, "><>><", widths, strict=True)
        ).rstrip()
        for row in rows
    ]
    neighbours = set(pairwise(bot["name"] for bot in standings["bots"]))
    gaps = [
        f"{gap['ahead']} over {gap['behind']}: {gap['mean']:+,.1f} a game ({describe_interval(gap['ci95'])}), "
        + ("a real gap" if gap["real"] else "too close to call")
        for gap in standings["differences"]
        if (gap["ahead"], gap["behind"]) in neighbours
    ]
    return "\n".join([*lines, "", *gaps]).rstrip()


def as_csv(standings: Json) -> bytes:
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(["place", "name", "games", "mean", "ci95_low", "ci95_high", *OUTCOMES])
    for place, bot in enumerate(standings["bots"], 1):
        # A spreadsheet would run a name that starts like a formula.
        name = "'" + bot["name"] if bot["name"].lstrip().startswith(tuple("=+-@")) else bot["name"]
        table.writerow(
            [place, name, bot["games"], bot["mean"], *(bot["ci95"] or ["", ""]), *bot["outcomes"].values()]
        )
    return text.getvalue().encode()
