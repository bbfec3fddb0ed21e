"""The user's own word lists: a folder of files, each made into a dictionary as its directives say."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from wordboard.core.dictionary import Dictionary, spelled_dictionary
from wordboard.core.errors import WordboardError, quote
from wordboard.core.spelling import Spelling, capital, characters_in, turkish_share
from wordboard.dictionaries import release_1
from wordboard.dictionaries.bundled import BUNDLED_IDS, RESERVED_IDS, bundled, is_bundled
from wordboard.dictionaries.directives import ALPHABET, FOLD, Directives
from wordboard.dictionaries.layouts import TODAY, Reader
from wordboard.dictionaries.reading import Reading, bad_list, read_word_list
from wordboard.disk import is_system_file

_LONGEST_ID = 128
_NOT_A_LIST = re.compile(r"(readme|licen[cs]e|copying)(\.|$)|.*~$", re.IGNORECASE)
_AFFIX_FILE = re.compile(r".*\.aff(\.gz)?$", re.IGNORECASE)


@dataclass(frozen=True)
class OwnList:
    path: Path
    dictionary: Dictionary
    read: Reading
    base: "OwnList | None" = None
    absent: list[str] = field(default_factory=list)  # words to subtract that the base does not hold
    foreign: list[str] = field(default_factory=list)  # words that its @alphabet left out
    turkish_share: float | None = None  # where its case had to be told from its words
    unaccented: Counter[str] = field(default_factory=Counter)  # the uses of each letter that lost its accent


# Keeps each list from being read twice in one way.
Loaded = dict[tuple[Path, Reader], OwnList]


def id_of(path: Path) -> str:
    """polish.txt and polish.txt.gz are both 'polish'."""
    return unicodedata.normalize("NFC", Path(re.sub(r"(?i)\.gz$", "", path.name)).stem)


def files_in(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.iterdir()
        if not (path.is_dir() or is_system_file(path.name))
        and not (_NOT_A_LIST.match(path.name) or _AFFIX_FILE.match(path.name))
    )


def load_folder(folder: Path) -> list[OwnList]:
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
    return [load(path, loaded) for path in paths]


def load(path: Path, loaded: Loaded, reader: Reader = TODAY, waiting: tuple[Path, ...] = ()) -> OwnList:
    """One list. `waiting` are those that subtract from it."""
    if path in waiting:
        raise bad_list(path, "It subtracts from itself, directly or through other lists.")
    if _AFFIX_FILE.match(path.name):
        raise bad_list(
            path, "It holds Hunspell's affix rules, and is no word list; the words are in the .dic file."
        )
    if (path, reader) not in loaded:
        words, read = read_word_list(path, reader)
        base = _base(path, read.directives, loaded, waiting)
        loaded[path, reader] = _build(path, id_of(path), words, read, base)
    return loaded[path, reader]


def load_offensive_words(path: Path) -> frozenset[str]:
    """As they are written, since each game's dictionary spells them its own way. A blank file has none."""
    words, read = read_word_list(path, TODAY)
    if read.directives != Directives():
        raise bad_list(path, "A list of offensive words takes no directive; give just the words.")
    if read.entries and not words:
        raise bad_list(path, "None of its entries is a word. To avoid no word, give an empty file.")
    return frozenset(words)


def advice_on_mismatch(dictionary: Dictionary) -> str:
    """To end every message that this list's checksum is not a stored one."""
    return "" if is_bundled(dictionary.id, dictionary.sha256) else f" {release_1.ADVICE}"


def earlier_readings(own: OwnList) -> Iterator[tuple[str, str, str]]:
    """Each release that took other words from this file: its name, its directive and its checksum."""
    if own.read.directives == Directives(own.read.directives.base):  # it knew no other directive
        with suppress(WordboardError):
            if (then := load(own.path, {}, release_1.READER).dictionary.sha256) != own.dictionary.sha256:
                yield release_1.NAME, release_1.DIRECTIVE, then


def _base(path: Path, directives: Directives, loaded: Loaded, waiting: tuple[Path, ...]) -> OwnList | None:
    id = directives.base
    if id is None:
        return None
    for sibling in [] if id in RESERVED_IDS else files_in(path.parent):
        if id_of(sibling) == unicodedata.normalize("NFC", id):
            return load(sibling, loaded, directives.reader, (*waiting, path))
    if id in BUNDLED_IDS:
        return OwnList(Path(id), bundled(id), Reading(Directives()))
    raise bad_list(path, f"It subtracts from {quote(id)}, which is neither bundled nor in its folder.")


def _build(path: Path, id: str, words: list[str], read: Reading, base: OwnList | None) -> OwnList:
    directives = read.directives
    reshapes = directives.alphabet is not None or directives.spared is not None or directives.merged
    if not (words or read.phrases.count or (base and reshapes)):
        skips = read.skipped.examples[:1]
        why = "".join(f" It skips {example}, which is not letters only." for example in skips)
        raise bad_list(path, f"It holds no word.{why}")

    absent: list[str] = []
    foreign: list[str] = []
    if base is None:
        spelling, share = _own_spelling(path, words, directives)
        kept, source, licence = spelling.listed(words), path.name, "Not stated"
    else:
        whole, share = base.dictionary, None
        spelling = _directed(path, whole.spelling, directives)
        kept, absent = _subtract(spelling.listed(whole.ordered), spelling.listed(words))
        source, licence = f"{whole.id}, less the words in {path.name}", whole.licence
        if not kept:
            raise bad_list(path, f"It leaves no word of {quote(whole.id)}.")

    if directives.alphabet is not None:
        (letters,) = spelling.listed([directives.alphabet])
        foreign = [word for word in kept if word.strip(letters)]
        kept = [word for word in kept if not word.strip(letters)]
        if not kept:
            raise bad_list(path, f"None of its words keeps to the letters of its {ALPHABET} line.")
    dictionary = spelled_dictionary(id, kept, spelling, source, licence)
    written = base.dictionary.ordered if base else words
    unaccented = _unaccented_letters(written, spelling) if directives.spared is not None else Counter()
    return OwnList(path, dictionary, read, base, absent, foreign, share, unaccented)


def _unaccented_letters(words: Sequence[str], spelling: Spelling) -> Counter[str]:
    """How often @fold-accents changed each letter. One that @fold names was changed on purpose."""
    text = "".join(replace(spelling, folds=False).listed(words))
    changed = (letter for letter in characters_in(text) if spelling.typed(letter) != letter)
    return Counter({letter: text.count(letter) for letter in changed})


def _own_spelling(path: Path, words: Sequence[str], directives: Directives) -> tuple[Spelling, float | None]:
    """With the `turkish_share` that decided its case, unless a directive did."""
    share = turkish_share(words)
    spelling = _directed(path, Spelling(share >= directives.reader.turkish_from), directives).learn(words)
    return spelling, share if directives.turkish is None and directives.reader.wary else None


def _directed(path: Path, spelling: Spelling, directives: Directives) -> Spelling:
    if directives.turkish is not None:
        spelling = replace(spelling, turkish=directives.turkish)
    if directives.spared is not None:
        spelling = replace(spelling, folds=True, spared=directives.spared)
    merged = dict(spelling.merged)
    for pair in directives.merged:
        letter, target = (capital(each, spelling.turkish) for each in pair)
        if letter != target and merged.setdefault(letter, target) != target:
            raise bad_list(
                path, f"{FOLD} makes {letter} both {merged[letter]} and {target}; keep one of the two."
            )
    if both := merged.keys() & merged.values():
        raise bad_list(
            path, f"{FOLD} has {min(both)} on both sides of '='; fold each letter straight to its last form."
        )
    return replace(spelling, merged=tuple(merged.items()))


def _subtract(whole: list[str], words: list[str]) -> tuple[list[str], list[str]]:
    """What is left, and which of `words` were never there."""
    unwanted = set(words)
    return [word for word in whole if word not in unwanted], sorted(unwanted.difference(whole))
