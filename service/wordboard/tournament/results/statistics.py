"""95% intervals for a mean, by Student's t."""

import math
import statistics
from collections.abc import Sequence
from functools import cache


def interval(samples: Sequence[float]) -> tuple[float, float] | None:
    """None below two samples, where the spread is unknown."""
    if len(samples) < 2:
        return None
    mean = statistics.fmean(samples)
    margin = t_quantile(len(samples) - 1) * statistics.stdev(samples) / math.sqrt(len(samples))
    return mean - margin, mean + margin


@cache
def t_quantile(freedom: int) -> float:
    """The t that 95% of the distribution lies within, by bisection. SciPy would be 100 MB for this one number."""
    low, high = 0.0, math.pi / 2
    for _ in range(50):
        angle = (low + high) / 2
        low, high = (angle, high) if _within(angle, freedom) < 0.95 else (low, angle)
    return math.sqrt(freedom) * math.tan(low)


def _within(angle: float, freedom: int) -> float:
    """P(|T| < t) for t = sqrt(freedom) * tan(angle): a finite series, as the freedom is a whole number."""
    odd = freedom % 2
    total, term = 0.0, math.cos(angle) ** odd
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    return (angle + math.sin(angle) * total) * 2 / math.pi if odd else math.sin(angle) * total
