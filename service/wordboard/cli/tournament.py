"""wordboard tournament"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from wordboard.cli.interrupts import leaving_at_ctrl_c
from wordboard.cli.progress import progress_bar
from wordboard.cli.settings import SEED, F, Number, dictionaries_option, engine_with
from wordboard.core.errors import quote
from wordboard.engine.registry import GAMES
from wordboard.tournament.plan import gather_settings, make_plan
from wordboard.tournament.settings import RANGES, Terms

_PATH = click.Path(path_type=Path)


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
    with leaving_at_ctrl_c():
        from wordboard.tournament.hosting import host  # it needs POSIX, which --help does not
        from wordboard.tournament.results import forfeits, standings

    settings = gather_settings(config, bots, flags)
    plan = make_plan(engine_with(settings.get("dictionaries")), settings)
    with host(plan) as run:
        click.echo(f"Commitment to the master seed: {run.folder.manifest['commitment']}")
        try:
            with progress_bar(plan.terms.games * len(plan.bots), "Games") as bar:
                results = run.play(lambda: bar.update(1))
        except KeyboardInterrupt:
            click.echo("Stopped. The finished games are kept; the same command resumes.", err=True)
            raise
        ranked = run.publish(results)

    out = plan.out
    click.echo(f"\n{standings.as_table(ranked)}\n")
    for name, games in results.items():
        for number, result in forfeits(games)[:1]:
            click.echo(f"{quote(name)} first forfeited game {number}, by {result.outcome}: {result.reason}")
    click.echo(
        f"The report is {out / 'report.html'}. The master seed and its salt are in {out / 'tournament.json'}."
    )
