"""A folder of the user's own word lists."""

import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import quote
from wordboard.dictionaries.bundled import BUNDLED_IDS, bundled
from wordboard.dictionaries.reading import WordList, bad_list, read_word_list

_LONGEST_ID = 128
_NOT_A_LIST = re.compile(r"\.|(readme|licen[cs]e|copying|thumbs\.db|desktop\.ini)(\.|$)|.*~$", re.IGNORECASE)


class OwnList(NamedTuple):
    dictionary: Dictionary
    read: WordList  # how its lines fared; `words` is emptied, to free them
    absent: list[str]  # words to subtract that its base does not hold


def id_of(path: Path) -> str:
    """polish.txt and polish.txt.gz are both 'polish'."""
    return unicodedata.normalize("NFC", Path(re.sub(r"(?i)\.gz$", "", path.name)).stem)


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.is_dir() and not _NOT_A_LIST.match(path.name))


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
    loaded: dict[Path, OwnList] = {}
    return [load(path, loaded) for path in paths]


def load(path: Path, loaded: dict[Path, OwnList], waiting: tuple[Path, ...] = ()) -> OwnList:
    """One list. `loaded` keeps each from being read twice, and `waiting` are those that subtract from this one."""
    if path in waiting:
        raise bad_list(path, "It subtracts from itself, directly or through other lists.")
    if path not in loaded:
        read = read_word_list(path)
        words, read.words = read.words, []
        if not words:
            example = (
                f" It skips {read.skipped.examples[0]}, which is not letters only."
                if read.skipped.count
                else ""
            )
            raise bad_list(path, "It holds no word." + example)
        if read.base is None:
            loaded[path] = OwnList(
                Dictionary(id_of(path), words, source=path.name, licence="Not stated"), read, []
            )
        else:
            loaded[path] = _subtract(path, _base(path, read.base, loaded, waiting), words, read)
    return loaded[path]


def _base(path: Path, id: str, loaded: dict[Path, OwnList], waiting: tuple[Path, ...]) -> Dictionary:
    if id in BUNDLED_IDS:
        return bundled(id)
    for sibling in files_in(path.parent):
        if id_of(sibling) == id:
            return load(sibling, loaded, (*waiting, path)).dictionary
    raise bad_list(path, f"It subtracts from {quote(id)}, which is neither bundled nor in its folder.")


def _subtract(path: Path, base: Dictionary, words: list[str], read: WordList) -> OwnList:
    unwanted = Dictionary("", words, turkish=base.turkish).words
    kept = [word for word in base.ordered if word not in unwanted]
    if not kept:
        raise bad_list(path, f"It leaves no word of {quote(base.id)}.")
    source = f"{base.id}, less the words in {path.name}"
    dictionary = Dictionary(id_of(path), kept, source=source, licence=base.licence, turkish=base.turkish)
    return OwnList(dictionary, read, sorted(unwanted - base.words))
