"""Finding the word list that a referee plays with."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import Refused, quote
from wordboard.dictionaries.own import files_in, id_of, load
from wordboard.engine import Engine
from wordboard.engine.list_warnings import print_warnings

FOLDER_VARIABLE = "WORDBOARD_DICTIONARIES"


class BotEngine(Engine):
    """It reads a list from its folders only when a game names it, since the bot's clock is running."""

    def __init__(self, folders: Sequence[Path], loaded: Iterable[Dictionary] = ()) -> None:
        super().__init__(loaded)
        self._folders = folders

    def dictionary(self, id: str) -> Dictionary:
        if id in self.dictionary_ids:
            return super().dictionary(id)
        for folder in filter(Path.is_dir, self._folders):
            for path in files_in(folder):
                if id_of(path) == id:
                    own = load(path, {})
                    print_warnings([own])
                    return own.dictionary
        looked = " or ".join(f"{each}{'' if each.is_dir() else ' (not a folder)'}" for each in self._folders)
        raise Refused(
            "unknown_dictionary",
            f"This game's word list, {quote(id)}, is not bundled{looked and f', and is not in {looked}'}. "
            f"Get its file from the organiser, keep its name, and set {FOLDER_VARIABLE} to its folder.",
        )


def check_same_words(dictionary: Dictionary, referees_sha256: str | None) -> None:
    """Release 1's referee sends no checksum."""
    if referees_sha256 not in (None, dictionary.sha256):
        raise Refused(
            "dictionary_mismatch",
            f"The referee's word list {quote(dictionary.id)} has sha256 {referees_sha256}, and this bot's has "
            f"{dictionary.sha256}. Replace the bot's copy with the organiser's file.",
        )
