"""wordboard tournament"""

from collections.abc import Callable
from pathlib import Path
from textwrap import indent
from typing import Any

import click

from wordboard.cli.interrupts import leaving_at_ctrl_c
from wordboard.cli.progress import counting
from wordboard.cli.settings import SEED, F, Number, dictionaries_option, engine_with
from wordboard.engine.registry import GAMES
from wordboard.tournament.folder import LIVE, MANIFEST, REPORT
from wordboard.tournament.plan import gather_settings, make_plan
from wordboard.tournament.results.mishaps import Mishap, mishaps
from wordboard.tournament.results.wording import OUTCOME_WORDS, as_table, count, describe_event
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
@click.option(
    "--keep-open/--close",
    default=None,
    help="Keep the seed and the deals secret, for late entries, until a run with --close.",
)
@click.option(
    "--withdraw", multiple=True, metavar="NAME", help="Take a bot out of the standings. Its games are kept."
)
@click.option("--reinstate", multiple=True, metavar="NAME", help="Bring a withdrawn bot back.")
@click.option(
    "--clean-env/--no-clean-env",
    default=None,
    help="Give exec: bots none of your variables but PATH, HOME and the like.",
)
@dictionaries_option
def tournament(config: Path | None, bots: tuple[str, ...], **flags: Any) -> None:
    """Play bots on the same deals, and rank them.

    The same command resumes a run that was stopped. With one more --bot, it plays only that bot.
    """
    with leaving_at_ctrl_c():
        from wordboard.tournament.hosting import host  # it needs POSIX, which --help does not

    settings = gather_settings(config, bots, flags)
    plan = make_plan(engine_with(settings.get("dictionaries")), settings)
    with host(plan, counting, lambda warning: click.echo(f"wordboard: {warning}", err=True)) as run:
        manifest, out = run.folder.manifest, plan.out
        click.echo(f"Commitment to the master seed: {manifest.commitment}")
        for event in run.events if run.events != manifest.history else ():
            click.echo(f"{event.bot} {describe_event(event)}.")
        click.echo(f"Provisional standings are in {out / LIVE / 'index.html'}.")
        try:
            ranked = run.play()
        except KeyboardInterrupt:
            click.echo("Stopped. The finished games are kept; the same command resumes.", err=True)
            raise
        click.echo(f"\n{as_table(ranked)}\n")
        for bot in ranked["bots"]:
            for mishap in mishaps(run.folder, bot["name"], run.results[bot["name"]]):
                click.echo(_describe(bot["name"], mishap, out))
    if manifest.entries_open:
        click.echo(f"Entries are open: publish only {out / LIVE}. To finish, run again with --close.")
    else:
        click.echo(f"The report is {out / REPORT}. The master seed and its salt are in {out / MANIFEST}.")


def _describe(name: str, mishap: Mishap, out: Path) -> str:
    what = f"{name} {OUTCOME_WORDS[mishap.outcome]} in {count(mishap.alike, 'game')}; see {out / mishap.path}"
    return "\n".join([what, indent(mishap.reason, "  "), indent(mishap.stderr, "  | ")]).rstrip() + "\n"
