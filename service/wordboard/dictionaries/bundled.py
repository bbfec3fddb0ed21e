"""The dictionaries that ship with Wordboard."""

import tomllib
from collections.abc import Callable
from functools import cache

from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import WordboardError
from wordboard.core.files import DICTIONARIES

_MANIFEST = tomllib.loads((DICTIONARIES / "manifest.toml").read_text("utf-8"))
BUNDLED_CHECKSUMS: dict[str, str] = {id: entry["sha256"] for id, entry in _MANIFEST.items()}
RESERVED_IDS = tuple(id for id, entry in _MANIFEST.items() if entry.get("reserved"))  # no user's list has one


def names_bundled_list(id: str, sha256: str | None) -> bool:
    """Whether an id, with its stored checksum if it has one, can only mean a bundled list.

    A name that was free in one release must keep its meaning in the next. So a user's list takes the place of a
    bundled one that came later, such as `common`, unless the checksum is the bundled one's.
    """
    return id in RESERVED_IDS or (sha256 is not None and BUNDLED_CHECKSUMS.get(id) == sha256)


def resolve_id(id: str, own: Callable[[], Dictionary | None], sha256: str | None = None) -> Dictionary | None:
    """Return the list that an id means. `own` finds the user's own list of that name, if there is one."""
    found = None if names_bundled_list(id, sha256) else own()
    return found or (bundled(id) if id in _MANIFEST else None)


def is_bundled(dictionary: Dictionary) -> bool:
    return BUNDLED_CHECKSUMS.get(dictionary.id) == dictionary.sha256


def note_on_id(id: str) -> str:
    """Return a note for a user whose own list has the id of a bundled one, or else nothing."""
    if id.casefold() in RESERVED_IDS:
        return " (a bundled list has this id; rename the file to use it)"
    return " (it takes the place of the bundled list of that name)" if id in _MANIFEST else ""


@cache
def bundled_offensive_words() -> frozenset[str]:
    """Load the words that advice avoids. No game is played with them, so a release may change them."""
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
