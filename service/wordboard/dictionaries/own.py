"""A folder of the user's own word lists."""

import re
import unicodedata
from pathlib import Path

from wordboard.core.errors import quote
from wordboard.dictionaries.building import OwnList, build
from wordboard.dictionaries.bundled import BUNDLED_IDS, bundled
from wordboard.dictionaries.directives import Directives
from wordboard.dictionaries.reading import Reading, bad_list, read_word_list

_LONGEST_ID = 128
_NOT_A_LIST = re.compile(r"\.|(readme|licen[cs]e|copying|thumbs\.db|desktop\.ini)(\.|$)|.*~$", re.IGNORECASE)
_AFFIX_FILE = re.compile(r".*\.aff(\.gz)?$", re.IGNORECASE)

# Keeps each list from being read twice in one way: by its path, and whether as release 1 read it.
Loaded = dict[tuple[Path, bool], OwnList]


def id_of(path: Path) -> str:
    """polish.txt and polish.txt.gz are both 'polish'."""
    return unicodedata.normalize("NFC", Path(re.sub(r"(?i)\.gz$", "", path.name)).stem)


def files_in(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.iterdir()
        if not (path.is_dir() or _NOT_A_LIST.match(path.name) or _AFFIX_FILE.match(path.name))
    )


def load_folder(folder: Path) -> list[OwnList]:
    paths = files_in(folder)
    if not paths:
        raise bad_list(folder, "There is no word list in this folder.")
    owners = {id.casefold(): "a bundled list" for id in BUNDLED_IDS}
    for path in paths:
        id = id_of(path)
        if not id.isprintable() or len(id) > _LONGEST_ID:
            raise bad_list(path, f"Its name must be at most {_LONGEST_ID} printable characters.")
        if id.casefold() in owners:
            raise bad_list(
                path, f"Its id, {quote(id)}, clashes with that of {owners[id.casefold()]}; rename the file."
            )
        owners[id.casefold()] = path.name
    loaded: Loaded = {}
    return [load(path, loaded) for path in paths]


def load(path: Path, loaded: Loaded, release_1: bool = False, waiting: tuple[Path, ...] = ()) -> OwnList:
    """One list. `waiting` are those that subtract from it."""
    if path in waiting:
        raise bad_list(path, "It subtracts from itself, directly or through other lists.")
    if _AFFIX_FILE.match(path.name):
        raise bad_list(
            path, "It holds Hunspell's affix rules, and is no word list; the words are in the .dic file."
        )
    if (path, release_1) not in loaded:
        words, read = read_word_list(path, release_1)
        base = _base(path, read.directives, loaded, waiting)
        loaded[path, release_1] = build(path, id_of(path), words, read, base)
    return loaded[path, release_1]


def _base(path: Path, directives: Directives, loaded: Loaded, waiting: tuple[Path, ...]) -> OwnList | None:
    id = directives.base
    if id is None:
        return None
    if id in BUNDLED_IDS:
        return OwnList(Path(id), bundled(id), Reading(Directives()))
    for sibling in files_in(path.parent):
        if id_of(sibling) == unicodedata.normalize("NFC", id):
            # Release 1's result needs its reading of the base as well.
            return load(sibling, loaded, directives.release_1, (*waiting, path))
    raise bad_list(path, f"It subtracts from {quote(id)}, which is neither bundled nor in its folder.")
