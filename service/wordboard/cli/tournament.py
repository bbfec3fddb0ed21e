"""wordboard tournament"""

from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from wordboard.cli.progress import progress_bar
from wordboard.cli.settings import SEED, F, Number, dictionaries_option, engine_with
from wordboard.core.errors import quote
from wordboard.engine.registry import GAMES
from wordboard.tournament import running, seeds
from wordboard.tournament.config_file import read_config
from wordboard.tournament.folder import Folder, locked
from wordboard.tournament.results import forfeits, report, standings
from wordboard.tournament.settings import RANGES, Terms, bot_from_flag, check_distinct
from wordboard.wire.files import write_whole
from wordboard.wire.parsing import Json

_PATH = click.Path(path_type=Path)
# Each pair is one choice made in two ways. A flag replaces the file's choice, whichever way it was made.
_ALTERNATIVES = (("seed", "seed_file"), ("jobs", "scheduler"))


def number_option(key: str, help: str) -> Callable[[F], F]:
    default = getattr(Terms, key, 1)
    return click.option(
        "--" + key.replace("_", "-"), type=Number(*RANGES[key]), help=f"{help} Default: {default}."
    )


@click.command()
@click.option("--config", type=_PATH, help="A TOML file with any of these settings. Flags override it.")
@click.option("--game", type=click.Choice(list(GAMES)))
@click.option(
    "--bot", "bots", multiple=True, metavar="NAME=PLAYER", help="builtin:greedy, 'exec:COMMAND' or a URL."
)
@click.option("--out", type=_PATH, help="The tournament's folder.")
@number_option("games", "Deals that every bot plays.")
@number_option("max_turns", "Turns in a game.")
@number_option("time_ms", "Time for each answer.")
@number_option("startup_ms", "More time for a game's first answer.")
@number_option("retries", "More tries after an illegal move, each turn.")
@click.option("--dictionary", help="Default: the game's own.")
@click.option("--seed", type=SEED, help="The master seed, for practice. Default: a random one.")
@click.option("--seed-file", type=_PATH, help="A file that holds the master seed.")
@number_option("jobs", "Games played at once.")
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
@dictionaries_option
def tournament(config: Path | None, bots: tuple[str, ...], **flags: Any) -> None:
    """Play bots on the same deals, and rank them. The same command resumes a run that was stopped."""
    settings = _merged(read_config(config) if config else {}, flags)
    entrants = [*settings.get("bots", ()), *map(bot_from_flag, bots)]
    for flag, value in (("game", settings.get("game")), ("out", settings.get("out")), ("bot", entrants)):
        if not value:
            raise click.UsageError(f"Give --{flag}, or set it in a --config file.")
    check_distinct(entrants)
    game = engine_with(settings.get("dictionaries")).game(settings["game"], settings.get("dictionary"))
    game.new("")  # a list that allows no deal is refused now
    settings |= {
        "dictionary": game.dictionary.id,
        "dictionary_sha256": game.dictionary.sha256,
        "rules": game.rules,
    }
    terms = Terms(**{each.name: settings[each.name] for each in fields(Terms) if each.name in settings})
    master = seeds.read_seed_file(settings["seed_file"]) if "seed_file" in settings else settings.get("seed")
    if "scheduler" in settings:
        venue = running.on_a_cluster(settings["scheduler"], entrants)
    else:
        venue = running.on_this_machine(settings.get("jobs", 1), entrants)

    out = settings["out"]
    with venue as play, locked(out):
        folder = Folder(out, terms, entrants, master)
        seeds.hide_from_bots(folder.master)
        click.echo(f"Commitment to the master seed: {folder.manifest['commitment']}")
        try:
            with progress_bar(terms.games * len(entrants), "Games") as bar:
                results = running.run(folder, game.dictionary, play, lambda: bar.update(1))
        except KeyboardInterrupt:
            click.echo("Stopped. The finished games are kept; the same command resumes.", err=True)
            raise
        ranked = standings.rank(terms, results)
        folder.write_json("standings.json", ranked)
        write_whole(out / "standings.csv", standings.as_csv(ranked))
        write_whole(out / "report.html", report.render(folder, game, ranked, results))

    click.echo(f"\n{standings.as_table(ranked)}\n")
    for name, games in results.items():
        for number, result in forfeits(games)[:1]:
            click.echo(f"{quote(name)} first forfeited game {number}, by {result.outcome}: {result.reason}")
    click.echo(
        f"The report is {out / 'report.html'}. The master seed and its salt are in {out / 'tournament.json'}."
    )


def _merged(from_file: Json, flags: Json) -> Json:
    given = {key: value for key, value in flags.items() if value is not None}
    for pair in _ALTERNATIVES:
        if given.keys() & pair:
            from_file = {key: value for key, value in from_file.items() if key not in pair}
        if (given | from_file).keys() >= set(pair):
            raise click.UsageError(
                "Give only one of " + " and ".join("--" + key.replace("_", "-") for key in pair) + "."
            )
    return from_file | given
