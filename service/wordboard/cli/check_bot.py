"""wordboard check-bot"""

import re
from pathlib import Path
from typing import Any

import click

from wordboard.cli.settings import dictionaries_option, engine_with
from wordboard.cli.tournament import number_option
from wordboard.engine.registry import GAMES
from wordboard.tournament.checkup import check_up
from wordboard.tournament.referee import Match
from wordboard.tournament.seats.environment import Environment
from wordboard.tournament.seats.process import check_command
from wordboard.tournament.settings import Bot, Terms

_TURNS = 40


@click.command("check-bot")
@click.argument("player")
@click.option("--game", "name", type=click.Choice(list(GAMES)), help="Default: each in turn.")
@number_option("time_ms", "Time for each answer.")
@number_option("startup_ms", "More time for the first answer.")
@click.option("--moves/--no-moves", default=True, help="Whether its messages list the legal moves.")
@click.option("--header", "headers", multiple=True, metavar="'NAME: VALUE'", help="For an HTTP bot.")
@click.option("--dictionary", help="Default: each game's own.")
@dictionaries_option
def check_bot(
    player: str,
    name: str | None,
    moves: bool,
    headers: tuple[str, ...],
    dictionary: str | None,
    dictionaries: Path | None,
    **times: Any,
) -> int:
    """Try a bot against the protocol, and say what to mend.

    PLAYER is 'exec:COMMAND' or a URL, as in a tournament. The status is 1 if a check fails.
    """
    pairs = (header.partition(":") for header in headers)
    player = re.sub(r"^[^:=]*=", "", player)  # a tournament's NAME=PLAYER works too
    bot = Bot("check", player, moves=moves, headers={key: value.strip() for key, _, value in pairs})
    if bot.kind == "builtin":
        raise click.UsageError("A built-in player uses no protocol; try 'exec:wordboard bot greedy'.")
    if bot.kind == "exec":
        check_command(bot)
    given = {key: value for key, value in times.items() if value is not None}
    failed = False
    engine = engine_with(dictionaries if dictionary else None)
    environment = Environment(dictionaries=dictionaries and dictionaries.resolve())
    for game in (engine.game(each, dictionary) for each in ([name] if name else GAMES)):
        terms = Terms(
            game.name, game.dictionary.id, game.dictionary.sha256, game.rules, max_turns=_TURNS, **given
        )
        click.echo(game.name)
        for finding in check_up(game, Match(terms, bot, 0, "check-bot", environment=environment)):
            click.echo(f"  {'ok    ' if finding.passed else 'FAILED'} {finding.text}")
            failed |= not finding.passed
    return int(failed)
