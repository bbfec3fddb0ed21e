"""All chance, as a function of the seed that any language can reproduce."""

import secrets
from collections.abc import Iterable
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")


def rand(seed: str, label: str, index: int, n: int) -> int:
    """Return draw number `index` of the seed's stream `label`, as an integer from 0 to n - 1."""
    return int.from_bytes(sha256(f"{label}:{index}:{seed}".encode()).digest()[:6]) % n


def shuffle(seed: str, items: Iterable[T], label: str, base: int) -> list[T]:
    """Return the items in the order of a Fisher-Yates shuffle that uses the draws after number `base`."""
    shuffled = list(items)
    for i in range(len(shuffled) - 1, 0, -1):
        j = rand(seed, label, base + i, i + 1)
        shuffled[i], shuffled[j] = shuffled[j], shuffled[i]
    return shuffled


def random_seed() -> str:
    """Return a new seed of 128 random bits, as hex."""
    return secrets.token_hex(16)
