"""Finding the word list that a referee plays with."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import Refused, quote
from wordboard.dictionaries.bundled import RESERVED_IDS, is_bundled
from wordboard.dictionaries.own import files_in, id_of, load
from wordboard.engine import Engine
from wordboard.engine.warnings import print_warnings

DICTIONARIES_VARIABLE = "WORDBOARD_DICTIONARIES"
_GET_IT = f"Get its file from the organiser, keep its name, and set {DICTIONARIES_VARIABLE} to its folder."


class BotEngine(Engine):
    """Reads a list from its folders only when a game names it, because the bot's clock is running."""

    def __init__(self, folders: Sequence[Path], loaded: Iterable[Dictionary] = ()) -> None:
        super().__init__(loaded)
        self._folders = folders
        self._bundled_only = Engine()

    def for_list(self, id: str | None, sha256: str) -> Engine:
        """A list of the bot's may have a bundled one's name, and the referee's checksum says which is meant."""
        return self._bundled_only if id and is_bundled(id, sha256) else self

    def dictionary(self, id: str) -> Dictionary:
        if id in RESERVED_IDS or id in self._own:
            return super().dictionary(id)
        for folder in filter(Path.is_dir, self._folders):
            for path in files_in(folder):
                if id_of(path) == id:
                    own = load(path, {})
                    print_warnings([own])
                    return own.dictionary
        if id in self.dictionary_ids:
            return super().dictionary(id)
        looked = " or ".join(f"{each}{'' if each.is_dir() else ' (not a folder)'}" for each in self._folders)
        raise Refused(
            "unknown_dictionary",
            f"This game's word list, {quote(id)}, is not bundled{looked and f', and is not in {looked}'}. "
            + _GET_IT,
        )


def check_same_words(dictionary: Dictionary, referees_sha256: str) -> None:
    if referees_sha256 != dictionary.sha256:
        has_copy = not is_bundled(dictionary.id, dictionary.sha256)
        advice = "Replace the bot's copy with the organiser's file." if has_copy else _GET_IT
        raise Refused(
            "dictionary_mismatch",
            f"The referee's word list {quote(dictionary.id)} has sha256 {referees_sha256}, and this bot's has "
            f"{dictionary.sha256}. {advice}",
        )
