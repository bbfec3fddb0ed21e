"""Checking the library's arguments, so that a value of the wrong type is refused and never misread."""

from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import TypeVar

from wordboard.core.errors import Malformed, clip, invalid_state

T = TypeVar("T")

# Counters stop here, so that every state handed out is taken back.
MAX_COUNT = 10**12


def wrong_type(name: str, wanted: str, value: object) -> Malformed:
    return Malformed("invalid_request", f"{name} must be {wanted}; got {clip(repr(value))}.")


def require(value: T, kind: type, name: str, wanted: str) -> T:
    if not isinstance(value, kind):
        raise wrong_type(name, wanted, value)
    return value


def as_integer(value: object, name: str) -> int:
    """Return an argument as a plain integer. NumPy's integers are accepted, but True and 5.0 are not."""
    if type(value) is int:
        return value
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise wrong_type(name, "an integer", value)
    return int(value)


def as_within(value: object, name: str, low: int, high: int) -> int:
    number = as_integer(value, name)
    if not low <= number <= high:
        raise wrong_type(name, f"from {low} to {high}", value)
    return number


def as_count(value: object, name: str) -> int:
    count = as_integer(value, name)
    if not 0 <= count <= MAX_COUNT:
        raise invalid_state(f"'{name}' must be from 0 to {MAX_COUNT}.")
    return count


def as_seed(value: object) -> str:
    """Return a seed as text. An integer stands for its decimal digits."""
    if isinstance(value, Integral) and not isinstance(value, bool):
        return str(value)
    # A lone surrogate has no UTF-8, which chance is made from.
    if not isinstance(value, str) or (not value.isascii() and any("\ud800" <= c <= "\udfff" for c in value)):
        raise wrong_type("seed", "a string or an integer", value)
    return value


def as_items(values: Iterable[T], name: str, wanted: str) -> list[T]:
    """Return a collection's items as a list. A string is refused, since it would be misread as its letters."""
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise wrong_type(name, wanted, values)
    return list(values)


def join_rows(rows: Sequence[str]) -> str:
    try:
        if not isinstance(rows[:0], str):  # only what has an order can be sliced
            return "".join(rows)
    except (TypeError, LookupError):
        pass
    raise wrong_type("board", "a list of strings, one a row", rows)
