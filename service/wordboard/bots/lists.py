"""Finding the word list that a referee plays with."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from pathlib import Path

from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import Refused, WordboardError, quote
from wordboard.dictionaries.bundled import is_bundled, resolve_id
from wordboard.dictionaries.own import earlier_readings, file_of, files_in, load
from wordboard.engine import Engine

DICTIONARIES_VARIABLE = "WORDBOARD_DICTIONARIES"
_GET_IT = f"Get its file from the organiser, and set {DICTIONARIES_VARIABLE} to its folder."


class BotLists:
    """The word lists that a bot can find. Each is read only when a game names it, since the bot's clock is running."""

    def __init__(self, folders: Sequence[Path], loaded: Iterable[Dictionary] = ()) -> None:
        self._folders = folders
        self._loaded = {each.sha256: each for each in loaded}
        self.engine_with: Callable[[str, str], Engine] = lru_cache(maxsize=8)(self._engine_with)

    def _engine_with(self, id: str, sha256: str) -> Engine:
        words = resolve_id(id, lambda: self._loaded.get(sha256) or self._read(id, sha256), sha256)
        if not words:
            looked = " or ".join(
                f"{each}{'' if each.is_dir() else ' (not a folder)'}" for each in self._folders
            )
            where = f"is not bundled, and is not in {looked}" if looked else "is not bundled"
            raise Refused("unknown_dictionary", f"This game's word list, {quote(id)}, {where}. {_GET_IT}")
        if words.sha256 != sha256:
            remedy = _GET_IT if is_bundled(words) else "Replace the bot's copy with the organiser's file."
            raise Refused(
                "dictionary_mismatch",
                f"The referee's word list {quote(id)} has sha256 {sha256}, and this bot's has {words.sha256}. {remedy}",
            )
        return Engine([words])

    def _read(self, id: str, sha256: str) -> Dictionary | None:
        """Read the list that has this checksum, under any name, or failing that the list with this id."""
        folders = [each for each in self._folders if each.is_dir()]
        named = [path for each in folders if (path := file_of(id, each))]
        others = (path for each in folders for path in files_in(each) if path not in named)
        for path in chain(named, others):
            if found := next((each for each in _readings(path) if each.sha256 == sha256), None):
                return found
        return load(named[0], {}).dictionary if named else None


def _readings(path: Path) -> Iterator[Dictionary]:
    """Yield a file's dictionary as each release reads it, since a tournament keeps the words that it began with."""
    with suppress(WordboardError):
        yield load(path, {}).dictionary
    yield from (then for _, then in earlier_readings(path))
