"""The dictionaries that ship with Wordboard."""

import tomllib
from functools import cache

from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import WordboardError
from wordboard.resources import DICTIONARIES

_MANIFEST = tomllib.loads((DICTIONARIES / "manifest.toml").read_text("utf-8"))
BUNDLED_IDS = tuple(_MANIFEST)
# No list of a user's may have these ids. It may have another bundled list's, and then takes that one's place: a name
# that was free in one release must keep its meaning in the next.
RESERVED_IDS = tuple(id for id, entry in _MANIFEST.items() if entry.get("reserved"))


def is_bundled(id: str, sha256: str) -> bool:
    """Whether this is one of our lists, and not a user's of the same name."""
    return id in _MANIFEST and _MANIFEST[id]["sha256"] == sha256


@cache
def bundled_offensive_words() -> frozenset[str]:
    """No game is played with these, so they have no id or checksum, and a release may mend them."""
    return frozenset((DICTIONARIES / "offensive.txt").read_text("utf-8").split())


@cache
def bundled(id: str) -> Dictionary:
    entry = _MANIFEST[id]
    path = DICTIONARIES / f"{id}.txt"
    dictionary = Dictionary(
        id, path.read_text("utf-8").split(), source=entry["source"], licence=entry["licence"]
    )
    # Stored records rely on a bundled list never changing under its id.
    if dictionary.sha256 != entry["sha256"]:
        raise WordboardError(
            "invalid_word_list", f"{path} does not match its checksum; install Wordboard again."
        )
    return dictionary
