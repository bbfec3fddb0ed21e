"""wordboard verify"""

from functools import partial
from pathlib import Path

import click

from wordboard.cli.progress import counting
from wordboard.cli.settings import dictionaries_option, engine_with
from wordboard.core.errors import WordboardError, count, printable
from wordboard.core.game import counted_score
from wordboard.engine import Engine
from wordboard.engine.records import read_record, replay_record
from wordboard.tournament.results.audit import Audit
from wordboard.tournament.results.wording import describe_event
from wordboard.tournament.storage.folder import LIVE, REPORT, SEALED, STANDINGS


@click.command()
@click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False)
)
@dictionaries_option
def verify(paths: tuple[Path, ...], dictionaries: Path | None) -> int:
    """Check records, or audit a tournament's folder.

    A record must be legal and score what it claims; each gets a line, with the counted_score to rank it by. A
    folder's standings must follow from its commitment and its games; each file at fault gets a line. The status
    is 1 if anything fails.
    """
    engine = engine_with(dictionaries)
    passed = [_audit(engine, path) if path.is_dir() else _verify_record(engine, path) for path in paths]
    return int(not all(passed))


def _say(path: Path, verdict: str) -> None:
    # The names in a folder are a stranger's text.
    click.echo(printable(f"{click.format_filename(path)}: {verdict}".replace("\n", "?")))


def _verify_record(engine: Engine, path: Path) -> bool:
    if path.suffix == SEALED and path.exists():
        _say(
            path,
            "FAILED: It cannot be checked yet: its deal is still secret until the tournament closes.",
        )
        return False
    try:
        record = read_record(path)
        bound, position, _ = replay_record(engine, record["game"], record)
    except WordboardError as error:
        _say(path, f"FAILED: {error.code}: {error.detail}")
        return False
    except OSError as error:
        _say(path, f"FAILED: {error.strerror}")
        return False
    ending = "over" if position.over else "not over"
    moves, start = len(record["moves"]), record.get("start")
    played = f", {moves - start} played after the first {start}" if start else ""
    counted = f"counted_score {counted_score(bound.game, position)}"
    _say(path, f"ok: {bound.game.name}, {moves} moves, score {position.score}, {ending}{played}, {counted}")
    return True


def _audit(engine: Engine, path: Path) -> bool:
    audit = Audit(path, engine, partial(counting, logged=True))
    for fault in audit.faults:
        _say(fault.path, f"FAILED: {fault.text}")
    if audit.faults or not audit.folder:
        unchecked = "" if audit.standings else "; the standings could not be checked"
        _say(path, f"FAILED: {count(len(audit.faults), 'fault')}{unchecked}")
        return False
    manifest, terms = audit.folder.manifest, audit.folder.terms
    _say(path, f"ok: {terms.game}, {count(len(manifest.bots), 'bot')}, {count(terms.games, 'game')} each")
    click.echo(f"  The commitment, which should be the one published beforehand: {manifest.commitment}")
    click.echo(
        f"  {REPORT}, {LIVE}/index.html and {LIVE}/provisional.json are not checked; go by {STANDINGS}."
    )
    for caveat in audit.folder.form.caveats():
        click.echo(f"  {caveat}")
    for event in manifest.history:
        if event.event != "carried_over" and (event.event != "entered" or event.after_reveal):
            click.echo(f"  {event.bot} {describe_event(event)}.")
    return True
