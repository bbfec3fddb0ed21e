"""The user's own word lists: a folder of files, each made into a dictionary as its directives say."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import filterfalse
from pathlib import Path

from wordboard.core.dictionary import Dictionary, spelled_dictionary
from wordboard.core.errors import WordboardError, quote
from wordboard.core.files import is_system_file
from wordboard.dictionaries import older
from wordboard.dictionaries.bundled import RESERVED_IDS, resolve_id
from wordboard.dictionaries.directives import ALPHABET, FIRST_WORD, Directives
from wordboard.dictionaries.letters import foreign_words, spelling_of
from wordboard.dictionaries.reading import Reading, bad_list, read_word_list
from wordboard.dictionaries.tables import unreadable

_LONGEST_ID = 128
_NOT_A_LIST = re.compile(r"(readme|licen[cs]e|copying)(\.|$)|.*~$", re.IGNORECASE)
_AFFIX_FILE = re.compile(r".*\.aff(\.gz)?$", re.IGNORECASE)


@dataclass(frozen=True)
class OwnList:
    """A user's dictionary, with the details of its reading that `wordboard dictionary check` shows."""

    dictionary: Dictionary
    read: Reading
    absent: list[str]  # words to subtract that the base does not hold
    foreign: list[str]  # words that were left out for their letters


# By file and release, so that no list is read twice in one way.
Loaded = dict[tuple[Path, str | None], OwnList]


def id_of(path: Path) -> str:
    """Return the id of a list's file. polish.txt and polish.txt.gz are both 'polish'."""
    return unicodedata.normalize("NFC", Path(re.sub(r"(?i)\.gz$", "", path.name)).stem)


def files_in(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.iterdir()
        if not (path.is_dir() or is_system_file(path.name))
        and not (_NOT_A_LIST.match(path.name) or _AFFIX_FILE.match(path.name))
    )


def file_of(id: str, folder: Path) -> Path | None:
    return next((path for path in files_in(folder) if id_of(path) == unicodedata.normalize("NFC", id)), None)


def load_folder(folder: Path) -> list[Dictionary]:
    paths = files_in(folder)
    if not paths:
        raise bad_list(folder, "There is no word list in this folder.")
    owners = {id.casefold(): "a bundled list" for id in RESERVED_IDS}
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
    return [load(path, loaded).dictionary for path in paths]


def load(path: Path, loaded: Loaded, release: str | None = None, waiting: tuple[Path, ...] = ()) -> OwnList:
    """Load a list as this release reads it, or as `release` did. `waiting` are the lists that subtract from it."""
    if path in waiting:
        raise bad_list(path, "It subtracts from itself, directly or through other lists.")
    if _AFFIX_FILE.match(path.name):
        raise bad_list(path, "It holds Hunspell's affix rules, and is no word list.")
    if (path, release) not in loaded:
        words, read = read_word_list(path, release)
        base = _base(path, read.directives, loaded, waiting)
        try:
            loaded[path, release] = _build(path, words, read, base)
        except WordboardError as error:
            upgrade_step = "" if read.directives.release else older.UPGRADE_STEP
            raise bad_list(path, error.detail + upgrade_step) from None
    return loaded[path, release]


def load_offensive_words(path: Path) -> frozenset[str]:
    """Load a file of offensive words unchanged, since each dictionary spells them its own way. It may be blank."""
    words, read = read_word_list(path, offensive=True)
    if read.directives not in (Directives(), Directives(first_word=True)):
        raise bad_list(
            path, f"A list of offensive words takes no directive but {FIRST_WORD}; give just the words."
        )
    return frozenset(words)


def earlier_readings(path: Path) -> Iterator[tuple[str, Dictionary]]:
    """Yield the directive that asks for each earlier release's reading of a file, with the dictionary that it gives."""
    for release, line in older.DIRECTIVES.items():
        with suppress(WordboardError):
            then = load(path, {}, release)
            if older.had_directives(then.read.directives):
                yield line, then.dictionary


def _base(path: Path, directives: Directives, loaded: Loaded, waiting: tuple[Path, ...]) -> Dictionary | None:
    if (id := directives.base) is None:
        return None

    def sibling() -> Dictionary | None:
        file = file_of(id, path.parent)
        return load(file, loaded, directives.release, (*waiting, path)).dictionary if file else None

    if not (base := resolve_id(id, sibling)):
        raise bad_list(path, f"It subtracts from {quote(id)}, which is neither bundled nor in its folder.")
    return base


def _build(path: Path, words: list[str], read: Reading, base: Dictionary | None) -> OwnList:
    directives = read.directives
    reshapes = directives.alphabet is not None or directives.spared is not None or directives.merged
    if not (words or (base and (reshapes or read.skipped))):
        raise unreadable("It holds no word.")
    absent: list[str] = []
    if base is None:
        spelling = spelling_of(words, directives, None)
        kept, source, licence = spelling.listed(words), path.name, "Not stated"
    else:
        spelling = spelling_of(base.ordered, directives, base.spelling)
        whole, unwanted = spelling.listed(base.ordered), set(spelling.listed(words))
        kept, absent = [word for word in whole if word not in unwanted], sorted(unwanted.difference(whole))
        source, licence = f"{base.id}, less the words in {path.name}", base.licence
        if not kept:
            raise unreadable(f"It leaves no word of {quote(base.id)}.")

    if directives.alphabet is not None:
        (letters,) = spelling.listed([directives.alphabet])
        foreign = list(filterfalse(set(letters).issuperset, kept))
    else:
        foreign = [] if base or directives.release else foreign_words(kept)
    if foreign and not (kept := list(filterfalse(set(foreign).__contains__, kept))):
        raise unreadable(f"None of its words keeps to the letters of its {ALPHABET} line.")

    upgrade_step = (
        "" if read.same_in_every_release and not (base and base.upgrade_step) else older.UPGRADE_STEP
    )
    dictionary = spelled_dictionary(id_of(path), kept, spelling, source, licence, upgrade_step)
    return OwnList(dictionary, read, absent, foreign)
