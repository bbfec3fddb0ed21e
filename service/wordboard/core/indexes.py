"""Indexes: tables that are worked out from word lists when they are first needed, and only once."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple, cast
from weakref import WeakKeyDictionary

Sources = TypeVarTuple("Sources")
T = TypeVar("T")


class _Node:
    """A node of the cache, which has a level for each argument. Keys are weak, so a branch dies with its argument."""

    def __init__(self) -> None:
        self.index: Any = None
        self.lock = threading.Lock()
        self._children: WeakKeyDictionary[object, _Node] = WeakKeyDictionary()

    def child(self, argument: object) -> "_Node":
        key = self if argument is None else argument  # None cannot be a weak key
        return self._children.get(key) or self._children.setdefault(key, _Node())


def built_once(build: Callable[[*Sources], T]) -> Callable[[*Sources], T]:
    """Cache the result of `build` for as long as its arguments live: games, dictionaries or None.

    A second caller waits for the build, and starts it again if it fails.
    An index must not refer to those arguments, or they would live for ever.
    """
    root = _Node()

    @wraps(build)
    def index(*sources: *Sources) -> T:
        node = root
        for source in sources:
            node = node.child(source)
        with node.lock:
            if node.index is None:
                node.index = build(*sources)
        return cast(T, node.index)

    return index
