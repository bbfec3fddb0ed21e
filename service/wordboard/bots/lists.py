"""Finding the word list that a referee plays with."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import Malformed, Refused, quote
from wordboard.dictionaries.bundled import is_bundled, meant_by
from wordboard.dictionaries.own import earlier_readings, file_of, load
from wordboard.engine import Engine

DICTIONARIES_VARIABLE = "WORDBOARD_DICTIONARIES"
_GET_IT = f"Get its file from the organiser, keep its name, and set {DICTIONARIES_VARIABLE} to its folder."


class BotLists:
    """Reads a list from its folders only when a game names it, because the bot's clock is running."""

    def __init__(self, folders: Sequence[Path], loaded: Iterable[Dictionary] = ()) -> None:
        self._folders = folders
        self._loaded = {(each.id, each.sha256): each for each in loaded}
        self.engine_with: Callable[[str, str], Engine] = lru_cache(maxsize=8)(self._engine_with)

    def _engine_with(self, id: str, sha256: str) -> Engine:
        words = meant_by(id, lambda: self._loaded.get((id, sha256)) or self._read(id, sha256), sha256)
        if not words:
            looked = " or ".join(
                f"{each}{'' if each.is_dir() else ' (not a folder)'}" for each in self._folders
            )
            where = f"is not bundled{looked and f', and is not in {looked}'}"
            raise Refused("unknown_dictionary", f"This game's word list, {quote(id)}, {where}. {_GET_IT}")
        if words.sha256 != sha256:
            advice = _GET_IT if is_bundled(words) else "Replace the bot's copy with the organiser's file."
            raise Refused(
                "dictionary_mismatch",
                f"The referee's word list {quote(id)} has sha256 {sha256}, and this bot's has {words.sha256}. {advice}",
            )
        return Engine([words])

    def _read(self, id: str, sha256: str) -> Dictionary | None:
        """A tournament keeps the words that it began with, so its checksum may be of an earlier release's reading."""
        path = next(filter(None, (file_of(id, each) for each in self._folders if each.is_dir())), None)
        if path is None:
            return None
        earlier = (then for _, then in earlier_readings(path) if then.sha256 == sha256)
        try:
            words = load(path, {}).dictionary
        except Malformed:
            if then := next(earlier, None):
                return then
            raise
        return words if words.sha256 == sha256 else next(earlier, words)
