"""wordboard check-bot"""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from wordboard.cli.settings import dictionaries_option, engine_with
from wordboard.cli.tournament import bot_options, number_option, warn
from wordboard.core.errors import quote
from wordboard.dictionaries.packing import PackedWords, pack_words
from wordboard.engine.registry import GAMES
from wordboard.tournament.play.checkup import TRIAL_SEED, check_up
from wordboard.tournament.play.confinement import Environment
from wordboard.tournament.play.entering import temporary_copies
from wordboard.tournament.play.process import why_it_cannot_start
from wordboard.tournament.play.referee import Match
from wordboard.tournament.play.venues import this_machine
from wordboard.tournament.settings import Bot, Terms, bad_setting, spelled_as_in
from wordboard.tournament.settings.plan import (
    as_an_entry,
    choose_game,
    describe_skipped_files,
    gather_settings,
    grant,
    list_bots,
    setup_of,
)
from wordboard.wire.parsing import Json


@click.command("check-bot")
@click.argument("player", required=False)
@click.option("--config", type=click.Path(path_type=Path), help="A tournament's settings file.")
@click.option("--game", type=click.Choice(list(GAMES)), help="Default: each in turn.")
@number_option("time_ms", "Time for each answer.")
@number_option("startup_ms", "More time for the first answer.")
@click.option("--moves/--no-moves", default=True, help="Whether its messages list the legal moves.")
@click.option("--header", "headers", multiple=True, metavar="'NAME: VALUE'", help="For an HTTP bot.")
@click.option("--network", is_flag=True, help="Let it use the network.")
@bot_options
@number_option("rules", "The version of the games' rules.")
@click.option("--dictionary", help="Default: each game's own.")
@dictionaries_option
def check_bot(
    player: str | None,
    config: Path | None,
    moves: bool,
    network: bool,
    headers: tuple[str, ...],
    **flags: Any,
) -> int:
    """Try a bot against the protocol, and say what to fix.

    PLAYER is 'exec:COMMAND' or a URL, as in a tournament. With --config, it runs as that tournament would run it,
    and may be the name of an entry, or be left out to try them all. The status is 1 if a check fails.
    """
    settings = gather_settings(config, flags)
    is_entry = config is not None and not re.search("(^|=)(exec|https?):", player or "")
    given_headers = {key: value.strip() for key, _, value in (header.partition(":") for header in headers)}
    bots = [
        replace(
            bot,
            moves=bot.moves and moves,
            network=bot.network or network,
            headers=bot.headers | given_headers,
        ).with_passed_variables()
        for bot in _choose_bots(player, settings, is_entry=is_entry)
    ]
    engine = engine_with(settings.get("dictionaries") if "dictionary" in settings else None)
    names = [settings["game"]] if "game" in settings else GAMES
    chosen = (choose_game(engine, settings | {"game": name}) for name in names)
    games = [(terms, pack_words(bound.game.dictionary)) for bound, terms in chosen]
    setup, rivals = setup_of(settings, users_own_bots=not is_entry), list_bots(settings) if is_entry else []
    for line in describe_skipped_files(settings) if is_entry and not player else ():
        warn(line)
    with (
        this_machine(1) as venue,
        temporary_copies(bots, rivals, setup, venue, warn) as (bots, environment, _),
    ):
        if not is_entry and (fault := why_it_cannot_start(bots[0])):
            raise bad_setting(f"It cannot start. {fault}")
        failed = [bot.name for bot in bots if not _passes(bot, games, environment, named=len(bots) > 1)]
    if len(bots) > 1:
        click.echo(f"\nFailed: {', '.join(failed)}." if failed else f"\nAll {len(bots)} passed.")
    return int(bool(failed))


def _choose_bots(player: str | None, settings: Json, *, is_entry: bool) -> list[Bot]:
    if is_entry:
        entered = {bot.name: bot for bot in grant(list_bots(settings), settings) if bot.kind != "builtin"}
        if player is None and entered:
            return list(entered.values())
        if bot := entered.get(spelled_as_in(entered, player or "", loosely=True)):
            return [bot]
        which = f"no outside bot {quote(player)}" if player else "no outside bot"
        raise bad_setting(f"The settings enter {which}; they have {', '.join(entered) or 'none'}.")
    if player is None:
        raise click.UsageError("Give a PLAYER, such as 'exec:python3 bot.py', or --config.")
    name = re.match("([^:=]+)=", player)  # a tournament's NAME=PLAYER works too
    bot = Bot(name[1], player[name.end() :]) if name else Bot("check", player)
    if bot.kind == "builtin":
        raise click.UsageError("A built-in player uses no protocol; try 'exec:wordboard bot greedy'.")
    return grant([*settings["bots"], as_an_entry(bot, settings)], settings)[-1:]


def _passes(
    bot: Bot, games: list[tuple[Terms, PackedWords]], environment: Environment, *, named: bool
) -> bool:
    passed = True
    for terms, words in games:
        click.echo(f"{bot.name}, {terms.game}" if named else terms.game)
        for finding in check_up(Match(terms, bot, 0, TRIAL_SEED, words, environment)):
            click.echo(f"  {'ok    ' if finding.passed else 'FAILED'} {finding.text}")
            passed &= finding.passed
    return passed
