"""How a long computation gives way to others."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

T = TypeVar("T")


class Pace(Protocol):
    """Wraps a long loop's items, so that a server can let other requests in between them."""

    def __call__(self, items: Iterable[T], /) -> Iterable[T]: ...
