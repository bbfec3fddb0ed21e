"""wordboard dictionary check"""

from pathlib import Path

import click

from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import Refused
from wordboard.dictionaries.bundled import BUNDLED_IDS
from wordboard.dictionaries.own import load
from wordboard.engine.registry import GAMES
from wordboard.library import load_game


@click.group()
def dictionary() -> None:
    """Work with word lists."""


@dictionary.command()
@click.argument("file", type=click.Path(path_type=Path))
def check(file: Path) -> None:
    """Show how a word list is read, and which games it suits."""
    found, read, absent = load(file, {})
    clash = (
        " (a bundled list has this id; rename the file to use it)"
        if found.id.casefold() in BUNDLED_IDS
        else ""
    )
    click.echo(f"id: {click.format_filename(found.id)}{clash}")
    click.echo(f"words: {len(found.words):,}")
    click.echo(f"alphabet: {found.alphabet}" + (" (i pairs with İ, and ı with I)" if found.turkish else ""))
    click.echo(f"sha256: {found.sha256}")
    if read.base:
        click.echo(f"subtracted from: {read.base}")
        click.echo(
            f"words to subtract that it does not hold: {len(absent):,} {' '.join(absent[:10])}".rstrip()
        )
    for label, lines in (("skipped, as no word", read.skipped), ("cut after their first word", read.cut)):
        click.echo("\n  ".join([f"lines {label}: {lines.count:,}", *lines.examples]))
    for name in GAMES:
        click.echo(f"{name}: {_verdict(name, found)}")


def _verdict(name: str, found: Dictionary) -> str:
    try:
        game = load_game(name, found)
        game.new("check")
    except Refused as refusal:
        return f"unsuitable: {refusal.detail}"
    return game.suitability()
