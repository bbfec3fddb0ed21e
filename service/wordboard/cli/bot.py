"""wordboard bot"""

from pathlib import Path

import click

from wordboard.bots.builtin import BuiltinBot, http_server
from wordboard.bots.lists import BotLists
from wordboard.bots.running import answer_lines
from wordboard.cli.settings import Number, dictionaries_option
from wordboard.dictionaries.own import load_folder
from wordboard.engine.players import read_builtin


@click.command()
@click.argument("player", default="greedy")
@click.option("--port", type=Number(0, 65535), help="Answer POSTs on this port, not lines on standard input.")
@click.option("--host", default="127.0.0.1", show_default=True)
@dictionaries_option
def bot(player: str, port: int | None, host: str, dictionaries: Path | None) -> None:
    """Offer a built-in player as an outside bot.

    PLAYER is random, greedy (the default), search, or search with an effort, such as search:high. Without one,
    search uses the effort low, or normal when it has 10 seconds for an answer.
    """
    try:
        name, effort = read_builtin(player.removeprefix("builtin:"))
    except ValueError as error:
        raise click.BadParameter(f"{error}.", param_hint="PLAYER") from None
    if dictionaries and not dictionaries.is_dir():
        raise click.BadParameter(f"there is no folder {dictionaries}.", param_hint="--dictionaries")
    folders = [dictionaries] if dictionaries else []
    if port is None:
        answer_lines(BuiltinBot(BotLists(folders), name, effort).answer)
        return
    # A server has time before its first game, so it reads every list now.
    lists = load_folder(dictionaries) if dictionaries else []
    builtin = BuiltinBot(BotLists(folders, lists), name, effort)
    with http_server(builtin, host, port) as server:
        click.echo(f"Answering at http://{host}:{server.server_port}/")
        server.serve_forever()
