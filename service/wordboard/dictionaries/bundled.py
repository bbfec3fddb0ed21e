"""The dictionaries that ship with Wordboard."""

import tomllib
from functools import cache

from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import WordboardError
from wordboard.resources import DICTIONARIES

_MANIFEST = tomllib.loads((DICTIONARIES / "manifest.toml").read_text("utf-8"))
BUNDLED_IDS = tuple(_MANIFEST)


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
