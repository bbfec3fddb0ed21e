"""95% intervals: for one bot's mean, and for the gap between two bots that played the same deals."""

import math
from collections.abc import Sequence
from functools import cache
from operator import mul
from typing import NamedTuple

RISK = 0.05
# How firmly the sequential test expects a gap that is small beside its spread. Any value keeps it valid.
_PRIOR_DEALS = 2
_BISECTIONS = 50  # enough for all of a float's digits

Bounds = tuple[float, float]


class Sums(NamedTuple):
    """The size, sum and sum of squares of a sample. For scores they are integers, and so are exact."""

    size: int = 0
    total: float = 0
    squares: float = 0

    @classmethod
    def of(cls, sample: Sequence[float]) -> "Sums":
        return cls(len(sample), sum(sample), sum(map(mul, sample, sample)))

    def plus(self, value: int) -> "Sums":
        return Sums(self.size + 1, self.total + value, self.squares + value * value)

    @property
    def mean(self) -> float:
        return self.total / self.size

    @property
    def scatter(self) -> float:
        """The sum of the squared distances from the mean."""
        return max(self.size * self.squares - self.total**2, 0) / self.size


def interval(sample: Sequence[float], risk: float = RISK) -> Bounds | None:
    """Return Student's t interval for the mean, or None below two values, where the spread is unknown."""
    sums = Sums.of(sample)
    if sums.size < 2:
        return None
    margin = t_quantile(sums.size - 1, risk) * math.sqrt(sums.scatter / (sums.size - 1) / sums.size)
    return sums.mean - margin, sums.mean + margin


def joint_interval(gaps: Sequence[int], pairs: int, rare: int = 0) -> Bounds | None:
    """Return the interval of one pair's gap. All the `pairs` must hold together, so each takes a share of the risk.

    A few gaps can be alike by chance, above all in small whole numbers. So the spread counts one made-up deal too: a
    level one, or one that is off by a `rare` score if that is more.
    """
    sums, size = Sums.of(gaps), len(gaps)
    if size < 2:
        return None
    scatter = sums.scatter + max(abs(sums.mean), rare) ** 2 * size / (size + 1)
    margin = t_quantile(size, RISK / pairs) * math.sqrt(scatter * (size + 1) / size) / size
    return _around(sums, margin, rare)


def running_interval(gaps: Sums, usual: float, rare: int) -> Bounds | None:
    """Return Lai's confidence sequence: an interval that holds after every deal at once, so a test may stop at any.

    A bot may lose a whole game more rarely than these deals can show. So the spread counts one gap of a `usual`
    score too, or of a `rare` one if that is more. None while there are too few deals, or nobody has scored.
    """
    weight = gaps.size + _PRIOR_DEALS
    level = (RISK**2 * _PRIOR_DEALS / weight) ** (1 / gaps.size)
    if not usual or level * weight <= _PRIOR_DEALS:
        return None
    variance = (gaps.scatter + max(usual, rare) ** 2) / gaps.size
    return _around(gaps, math.sqrt(variance * weight * (1 - level) / (level * weight - _PRIOR_DEALS)), rare)


def _around(gaps: Sums, margin: float, rare: int) -> Bounds:
    """Put a margin around the mean gap, and widen it for one rare score of either bot that these deals missed."""
    margin += rare / gaps.size
    return gaps.mean - margin, gaps.mean + margin


@cache
def t_quantile(freedom: int, risk: float = RISK) -> float:
    """Find by bisection the t that all but `risk` of the distribution lies within. SciPy would be 100 MB for this."""
    low, high = 0.0, math.pi / 2
    for _ in range(_BISECTIONS):
        angle = (low + high) / 2
        low, high = (angle, high) if _within(angle, freedom) < 1 - risk else (low, angle)
    return math.sqrt(freedom) * math.tan(low)


def _within(angle: float, freedom: int) -> float:
    """P(|T| < t) for t = sqrt(freedom) * tan(angle): a finite series, as the freedom is a whole number."""
    odd = freedom % 2
    total, term = 0.0, math.cos(angle) ** odd
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    return (angle + math.sin(angle) * total) * 2 / math.pi if odd else math.sin(angle) * total
