"""wordboard tournament"""

import shlex
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from wordboard.cli.interrupts import exit_on_ctrl_c, signals_as_ctrl_c
from wordboard.cli.progress import counting
from wordboard.cli.settings import SEED, F, Number, dictionaries_option, engine_with
from wordboard.core.errors import count
from wordboard.dictionaries.bundled import is_bundled
from wordboard.engine import Engine
from wordboard.engine.registry import GAMES
from wordboard.tournament.results.forfeits import find_forfeits
from wordboard.tournament.results.wording import (
    as_table,
    describe_event,
    describe_failure,
    describe_numbers,
    describe_winner,
)
from wordboard.tournament.settings import LIMIT_RANGE, MEASURES, RANGES, Limits, Terms, bad_setting, seeds
from wordboard.tournament.settings.plan import Plan, describe_skipped_files, gather_settings, make_plan
from wordboard.tournament.storage.folder import LIVE, MANIFEST, REPORT, WORDS, Folder, words_in_play
from wordboard.tournament.storage.records import Results

_PATH = click.Path(path_type=Path)
_FAILURES_SHOWN = 20  # the report has more
_FILES_SHOWN = 10
_FROM_THE_START = " To leave a bot out from the start, set `withdraw` in the file."


def number_option(key: str, help: str) -> Callable[[F], F]:
    bounds, defaults = (LIMIT_RANGE, Limits()) if key in Limits._fields else (RANGES[key], Terms)
    default = getattr(defaults, key, 1)
    return click.option(
        "--" + key.replace("_", "-"), type=Number(*bounds), help=f"{help} Default: {default}."
    )


def bot_options(command: F) -> F:
    """Add the options that say how exec: bots are run."""
    options = [
        click.option(
            "--pass-env",
            multiple=True,
            metavar="[BOT=]NAME",
            help="Give that variable of yours, such as a model's key, to one exec: bot or to all.",
        ),
        click.option(
            "--read",
            multiple=True,
            metavar="[BOT=]PATH",
            help="Let one exec: bot, or all, read that path too.",
        ),
        click.option(
            "--build", metavar="COMMAND", help="A shell command to run once in each exec: bot's copy."
        ),
        number_option("memory_mb", "The memory that a confined bot may use."),
        number_option("scratch_mb", "The files that it may write."),
        number_option("processes", "The processes and threads that it may run."),
        number_option("size_mb", "The size of an entry's files."),
        click.option(
            "--solver/--no-solver",
            default=None,
            help="Whether exec: bots may use Wordboard's own hints and players. Default: they may.",
        ),
        click.option(
            "--trust-bots",
            is_flag=True,
            default=None,
            help="Do not confine exec: bots: they can do all that you can.",
        ),
        click.option(
            "--clean-env/--no-clean-env",
            default=None,
            help="Whether your other variables are kept from exec: bots. Default: they are.",
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


@click.command()
@click.option("--config", type=_PATH, help="A TOML file with any of these settings. Flags override it.")
@click.option("--game", type=click.Choice(list(GAMES)))
@click.option(
    "--bot", "bots", multiple=True, metavar="NAME=PLAYER", help="builtin:greedy, 'exec:COMMAND' or a URL."
)
@click.option(
    "--entries", multiple=True, metavar="FOLDER=PLAYER", help="Enter each subfolder or zip file as a bot."
)
@click.option("--out", type=_PATH, help="The tournament's folder.")
@number_option("games", "Deals that every bot plays.")
@number_option("max_turns", "Turns in a game.")
@number_option("time_ms", "Time for each answer.")
@number_option("startup_ms", "More time for a game's first answer.")
@number_option("retries", "More tries after an illegal move, each turn.")
@number_option("rules", "The version of the game's rules.")
@click.option("--measure", type=click.Choice(MEASURES), help="What the bots are ranked by. Default: score.")
@click.option("--dictionary", help="Default: the game's own.")
@click.option("--seed", type=SEED, help="The master seed, for practice. Default: a random one.")
@click.option("--seed-file", type=_PATH, help="A file that holds the master seed.")
@number_option("jobs", "Games played at once.")
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
@click.option(
    "--keep-open/--close",
    default=None,
    help="Keep the seed and the deals secret until a run with --close. Default: only with a folder of entries.",
)
@click.option(
    "--withdraw", multiple=True, metavar="NAME", help="Take a bot out of the standings. Its games are kept."
)
@click.option("--reinstate", multiple=True, metavar="NAME", help="Bring a withdrawn bot back.")
@click.option(
    "--rerun",
    multiple=True,
    metavar="NAME",
    help="Try a bot, and play it again in place of its old games, which are kept. It is marked.",
)
@click.option(
    "--keep-old", multiple=True, metavar="NAME", help="With --close, let a changed bot's old games stand."
)
@click.option("--network", multiple=True, metavar="BOT", help="Let that exec: bot use the network.")
@bot_options
@dictionaries_option
def tournament(config: Path | None, **flags: Any) -> None:
    """Play bots on the same deals, and rank them.

    The same command resumes a run that was stopped. With one more --bot, it plays only that bot.
    """
    with exit_on_ctrl_c():
        from wordboard.tournament.play.run import host  # it needs POSIX, which --help does not

    settings = gather_settings(config, flags)
    plan = make_plan(_engine_for(settings), settings)
    if not (plan.out / MANIFEST).exists():
        _check_a_new_one_is_meant(plan, flags)
    for line in describe_skipped_files(settings):
        warn(line)
    with signals_as_ctrl_c(), host(plan, counting, warn) as run:
        manifest, out = run.folder.manifest, plan.out
        click.echo(f"Commitment to the master seed: {manifest.commitment}")
        if run.folder.is_new and plan.master is None:
            click.echo(
                f"Until the close, the master seed is kept in {seeds.stored_path(manifest.commitment)}."
            )
        for event in run.events if run.events != manifest.history else ():
            click.echo(f"{event.bot} {describe_event(event)}.")
        click.echo(f"Provisional standings are in {out / LIVE / 'index.html'}.")
        try:
            ranked = run.play()
        except KeyboardInterrupt:
            click.echo("Stopped. The finished games are kept; the same command resumes.", err=True)
            raise
        for name, kept in run.replaced.items():
            click.echo(f"The old games of {name} are kept in {kept}.")
        click.echo(f"\n{as_table(plan.bound.definition, ranked)}\n")
        _show_forfeits(run.folder, {bot["name"]: run.results[bot["name"]] for bot in ranked["bots"]})
    for name, files in run.changed_files.items():
        click.echo(f"{name} has changed since it was entered: {_some_of(files)}.")
    if changed := [name for name in run.changed_files if name not in plan.keep_old]:
        again = shlex.join(f"--rerun={name}" for name in changed)
        click.echo(
            f"The old results of changed bots still stand. To play them again, with a mark, add: {again}"
        )
    if manifest.entries_open:
        click.echo(f"Entries are open: publish only {out / LIVE}. To finish, run again with --close.")
    else:
        click.echo(describe_winner(ranked))
        click.echo(f"The report is {out / REPORT}. The master seed and its salt are in {out / MANIFEST}.")


def _some_of(files: list[str]) -> str:
    more = f" and {len(files) - _FILES_SHOWN:,} more" if len(files) > _FILES_SHOWN else ""
    return ", ".join(files[:_FILES_SHOWN]).removesuffix(".") + more


def _engine_for(settings: dict[str, Any]) -> Engine:
    words = words_in_play(settings["out"]) if "out" in settings else None
    if not words or settings.get("dictionary", words.id) != words.id:
        return engine_with(settings.get("dictionaries"))
    if not is_bundled(words):
        click.echo(f"The word list is the one that it began with, {settings['out'] / WORDS}.")
    return Engine([words])


def warn(warning: str) -> None:
    click.echo(f"wordboard: {warning}", err=True)


def _check_a_new_one_is_meant(plan: Plan, flags: dict[str, Any]) -> None:
    """Refuse or question flags that suggest an existing tournament, since `out` may be mistyped."""
    out = plan.out
    for flag in ("withdraw", "reinstate", "rerun"):
        if flags[flag]:
            way = _FROM_THE_START if flag == "withdraw" else ""
            raise bad_setting(
                f"There is no tournament in {out}, so --{flag} has nothing to act on. Check `out`.{way}"
            )
    # A random seed would be no other tournament's.
    if flags["keep_open"] is False and plan.master is not None:
        click.echo(
            f"There is no tournament in {out} to close. Starting a new one, whose master seed will be revealed.",
            err=True,
        )
        if sys.stdin and sys.stdin.isatty() and sys.stderr.isatty() and not click.confirm("Go on?", err=True):
            raise bad_setting("Nothing was played.")


def _show_forfeits(folder: Folder, results: Results) -> None:
    for name, (shown, others) in find_forfeits(folder, results, _FAILURES_SHOWN).items():
        for failure, numbers in shown:
            click.echo(
                describe_failure(
                    name, failure, describe_numbers(numbers), folder.find_record(name, numbers[0])
                )
            )
        if others:
            click.echo(
                f"{name} failed in {count(others, 'more game' if shown else 'game')}; see {folder.games_of(name)}"
            )
