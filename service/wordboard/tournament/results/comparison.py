"""A sequential test of whether one bot is better than another."""

from typing import Literal

from wordboard.core.errors import count
from wordboard.tournament.results.statistics import Bounds, Sums, running_interval
from wordboard.tournament.results.wording import describe_interval

MOST_GAMES = 500
DEFAULT_MARGIN = 5.0

Verdict = Literal["better", "worse", "level"]


class Comparison:
    """The test's state so far. Add deals in their own order: in order of ending, quick losses would come first."""

    def __init__(self, percent: float, rare_score: int = 0) -> None:
        self.percent, self._rare_score = percent, rare_score
        self.old = self.new = self.gaps = Sums()

    def add(self, old: int, new: int) -> None:
        self.old, self.new, self.gaps = self.old.plus(old), self.new.plus(new), self.gaps.plus(new - old)

    @property
    def deals(self) -> int:
        return self.gaps.size

    @property
    def anyone_scored(self) -> bool:
        return bool(self.old.total or self.new.total)

    @property
    def margin(self) -> float:
        """The gap in points below which the two bots count as level."""
        return self.old.mean * self.percent / 100

    @property
    def bounds(self) -> Bounds | None:
        return (
            running_interval(self.gaps, max(self.old.mean, self.new.mean), self._rare_score)
            if self.deals
            else None
        )

    @property
    def verdict(self) -> Verdict | None:
        """Whether the new bot is better, worse or level, or None while that is unknown."""
        if not (bounds := self.bounds):
            return None
        low, high = bounds
        if low > 0 or high < 0:
            return "better" if low > 0 else "worse"
        return "level" if max(-low, high) < self.margin else None


def describe_verdict(test: Comparison, measure: str) -> str:
    margin = f"{test.percent:g}% of OLD's mean"
    verdict = {
        "better": "NEW is better",
        "worse": "NEW is worse",
        "level": f"NEW is within the margin, {margin}",
        None: "No verdict" if test.anyone_scored else f"No verdict, since every {measure} is 0",
    }[test.verdict]
    share = f", or {test.gaps.mean / test.old.mean:+z,.1%}" if test.old.total else ""
    return (
        f"{verdict}, after {count(test.deals, 'deal')}.\n"
        f"The gap: {test.gaps.mean:+z,.1f} a game{share}. Its 95% interval: {describe_interval(test.bounds)}."
    )
