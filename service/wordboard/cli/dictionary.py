"""wordboard dictionary check"""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from wordboard.core.dictionary import Dictionary, letter_counts
from wordboard.core.errors import Refused, quote
from wordboard.core.spelling import Spelling
from wordboard.dictionaries.bundled import note_on_id
from wordboard.dictionaries.directives import ALPHABET
from wordboard.dictionaries.own import OwnList, earlier_readings, load
from wordboard.engine.registry import GAMES, find_definition
from wordboard.games import AnyDefinition

_WORDS_SHOWN = 8
_LETTERS_SHOWN, _LETTERS_A_ROW = 100, 10
_WORDS_FOR_A_RARE_LETTER = 20_000  # a letter that occurs once in so many may be a typo


@click.group()
def dictionary() -> None:
    """Work with word lists."""


@dictionary.command()
@click.argument("file", type=click.Path(path_type=Path))
def check(file: Path) -> None:
    """Show what is read from a word list, what is left out, and which games it suits."""
    own = load(file, {})
    found = own.dictionary
    for line in (*_what_was_read(own), *_earlier_checksums(file, own), *_left_out(own)):
        click.echo(line)
    for definition in map(find_definition, GAMES):
        click.echo(f"{definition.kind.name}: {_verdict(definition, found)}")
        if (weigh := definition.letter_weights) and (weights := weigh(found)).total():
            click.echo("\n  ".join([*_dealt(weights), *_rare_letters(found, weights)]))


def _what_was_read(own: OwnList) -> Iterator[str]:
    found = own.dictionary
    yield f"id: {click.format_filename(found.id)}{note_on_id(found.id)}"
    yield f"encoding: {own.read.encoding}"
    yield f"read as: {own.read.shape}"
    if own.read.directives.base:
        yield f"subtracted from: {own.read.directives.base}"
    yield f"words: {len(found.words):,}"
    yield f"  such as {' '.join(found.ordered[:: len(found.ordered) // _WORDS_SHOWN + 1])}"
    yield f"alphabet: {found.alphabet}{_notes_on(found.spelling)}"
    yield f"sha256: {found.sha256}"


def _notes_on(spelling: Spelling) -> str:
    notes = ["i pairs with İ, and ı with I"] if spelling.turkish else []
    if spelling.folds:
        notes.append("accents are dropped" + (f", except from {spelling.spared}" if spelling.spared else ""))
    notes += [f"{letter} is read as {target}" for letter, target in spelling.merged]
    return f" ({'; '.join(notes)})" if notes else ""


def _earlier_checksums(file: Path, own: OwnList) -> Iterator[str]:
    """Show each other checksum that an earlier release got from this file, since its states held none."""
    seen = {own.dictionary.sha256}
    for line, then in earlier_readings(file) if own.dictionary.upgrade_step else ():
        if then.sha256 not in seen:
            seen.add(then.sha256)
            yield f"sha256 with {line}: {then.sha256}"
            yield "  If games were stored with that checksum, put that line at the top to keep their words."


def _left_out(own: OwnList) -> Iterator[str]:
    yield from _some("left out, as no word", own.read.skipped, always=True)
    if lost := _lost_spellings(own):
        yield from _some("lost with them", lost)
        yield "  To keep these, put each spelling on a line of its own."
    yield from _some("left out, as a heading", own.read.headings)
    yield from _some("left out, for their letters", own.foreign)
    yield from _some("to subtract, but not in its base", own.absent)


def _lost_spellings(own: OwnList) -> list[str]:
    """The words in entries such as 'gray/grey' that the list does not have elsewhere."""
    if own.read.directives.base:
        return []
    parts = (part.strip() for entry in own.read.skipped if "/" in entry for part in entry.split("/"))
    words = own.dictionary
    return list(dict.fromkeys(words.spell(part) for part in parts if part.isalpha() and part not in words))


def _some(label: str, entries: Sequence[str], always: bool = False) -> Iterator[str]:
    if entries or always:
        yield f"{label}: {len(entries):,}"
    if entries:
        yield f"  {', '.join(map(quote, entries[:_WORDS_SHOWN]))}"


def _dealt(weights: Counter[str]) -> list[str]:
    total, ranked = weights.total(), weights.most_common()
    shares = [f"{letter} {weight / total:.1%}" for letter, weight in ranked[:_LETTERS_SHOWN]]
    if len(ranked) > _LETTERS_SHOWN:
        shares.append(f"and {len(ranked) - _LETTERS_SHOWN:,} more")
    rows = (", ".join(shares[at : at + _LETTERS_A_ROW]) for at in range(0, len(shares), _LETTERS_A_ROW))
    return ["how often it deals each letter:", *rows]


def _rare_letters(found: Dictionary, weights: Counter[str]) -> Iterator[str]:
    counts = letter_counts(found.ordered, found.alphabet)
    most = max(1, len(found.words) // _WORDS_FOR_A_RARE_LETTER)
    rare = sorted((letter for letter in +weights if counts[letter] <= most), key=counts.__getitem__)
    if shown := rare[:_WORDS_SHOWN]:
        examples = (
            f"{letter} in {next(word for word in found.ordered if letter in word)}" for letter in shown
        )
        yield f"dealt, though hardly any word has them: {len(rare):,}, such as {', '.join(examples)}"
        yield f"If one is a typo, correct its words, or put '{ALPHABET} LETTERS' at the top with the letters to keep."


def _verdict(definition: AnyDefinition, found: Dictionary) -> str:
    try:
        game = definition.kind(found)
        game.new("check")
    except Refused as refusal:
        return f"unsuitable: {refusal.detail}"
    return game.suitability()
