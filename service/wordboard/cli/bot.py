"""wordboard bot"""

import sys
from pathlib import Path

import click

from wordboard.bots.house import HouseBot, http_server
from wordboard.cli.settings import Number, dictionaries_option, engine_with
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
        house = HouseBot(engine_with(dictionaries), *read_builtin(player.removeprefix("builtin:")))
    except ValueError as error:
        raise click.BadParameter(f"{error}.", param_hint="PLAYER") from None
    if port is None:
        for line in sys.stdin.buffer:
            if line.strip():
                click.echo(house.answer(line))
        return
    with http_server(house, host, port) as server:
        click.echo(f"Answering at http://{host}:{server.server_port}/")
        server.serve_forever()
