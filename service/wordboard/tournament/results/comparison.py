"""A sequential test of whether one bot is better than another."""

from typing import Literal

from wordboard.tournament.results.statistics import Bounds, Sums, running_interval

MOST_GAMES = 500
DEFAULT_MARGIN = 5.0

Verdict = Literal["better", "worse", "level"]


class Comparison:
    """Give it the deals in their own order. In the order in which they end, quick losses would come first."""

    def __init__(self, percent: float) -> None:
        self._percent = percent
        self.old = self.new = self.gaps = Sums()

    def add(self, old: int, new: int) -> None:
        self.old, self.new, self.gaps = self.old.plus(old), self.new.plus(new), self.gaps.plus(new - old)

    @property
    def deals(self) -> int:
        return self.gaps.size

    @property
    def margin(self) -> float:
        """A gap that is surely smaller than this does not matter."""
        return self.old.mean * self._percent / 100

    @property
    def bounds(self) -> Bounds | None:
        return running_interval(self.gaps, max(self.old.mean, self.new.mean)) if self.deals else None

    @property
    def verdict(self) -> Verdict | None:
        """Of the new bot."""
        if not (bounds := self.bounds):
            return None
        low, high = bounds
        if low > 0 or high < 0:
            return "better" if low > 0 else "worse"
        return "level" if max(-low, high) < self.margin else None
