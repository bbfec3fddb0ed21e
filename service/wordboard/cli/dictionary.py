"""wordboard dictionary check"""

from collections.abc import Iterator
from pathlib import Path

import click

from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import Refused
from wordboard.core.spelling import Spelling
from wordboard.dictionaries.bundled import BUNDLED_IDS, RESERVED_IDS
from wordboard.dictionaries.own import OwnList, earlier_readings, load
from wordboard.dictionaries.reading import Lines
from wordboard.engine.registry import GAMES
from wordboard.engine.warnings import concerns
from wordboard.library import load_game


@click.group()
def dictionary() -> None:
    """Work with word lists."""


@dictionary.command()
@click.argument("file", type=click.Path(path_type=Path))
def check(file: Path) -> None:
    """Show how a word list is read, and which games it suits."""
    own = load(file, {})
    for line in (*_identity(own), *_fates(own)):
        click.echo(line)
    found = concerns(own)
    for concern in found:
        click.echo(f"warning: {concern.sentence} {concern.remedy}".rstrip())
    spoiled = {concern.spoils for concern in found}
    for name in GAMES:
        verdict = "hardly playable" if name in spoiled else _verdict(name, own.dictionary)
        click.echo(f"{name}: {verdict}" + (" (see the warning above)" if found else ""))


def _identity(own: OwnList) -> Iterator[str]:
    found = own.dictionary
    yield f"id: {click.format_filename(found.id)}{_note_on_id(found.id)}"
    yield f"words: {len(found.words):,}"
    yield f"alphabet: {found.alphabet}{_notes_on(found.spelling)}"
    yield f"sha256: {found.sha256}"
    for release, directive, sha256 in earlier_readings(own):
        yield f"sha256 in {release}: {sha256}"
        yield f"  If games were stored with it then, put the line {directive} at the top to keep that reading."


def _note_on_id(id: str) -> str:
    if id.casefold() in RESERVED_IDS:
        return " (a bundled list has this id; rename the file to use it)"
    return " (it takes the place of the bundled list of that name)" if id in BUNDLED_IDS else ""


def _notes_on(spelling: Spelling) -> str:
    notes = ["i pairs with İ, and ı with I"] if spelling.turkish else []
    if spelling.folds:
        notes.append("accents are dropped" + (f", except from {spelling.spared}" if spelling.spared else ""))
    notes += [f"{letter} is read as {target}" for letter, target in spelling.merged]
    return f" ({'; '.join(notes)})" if notes else ""


def _fates(own: OwnList) -> Iterator[str]:
    read = own.read
    if read.directives.base:
        yield f"subtracted from: {read.directives.base}"
        yield _some_words("words to subtract that it does not hold", own.absent)
        yield _some_lines("phrases, which remove nothing", read.phrases)
    if read.directives.alphabet:
        yield _some_words("words left out for their letters", own.foreign)
    if read.stems.count:
        yield _some_lines("stems read without their forms", read.stems)
    yield _some_lines("lines skipped, as no word", read.skipped)
    yield _some_lines("lines cut after their first word", read.cut)


def _some_words(label: str, words: list[str]) -> str:
    return " ".join([f"{label}: {len(words):,}", *words[:10]])


def _some_lines(label: str, lines: Lines) -> str:
    return "\n  ".join([f"{label}: {lines.count:,}", *lines.examples])


def _verdict(name: str, found: Dictionary) -> str:
    try:
        game = load_game(name, found)
        game.new("check")
    except Refused as refusal:
        return f"unsuitable: {refusal.detail}"
    return game.suitability()
