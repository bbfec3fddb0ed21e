"""wordboard mcp"""

import asyncio
from importlib.util import find_spec
from pathlib import Path

import click

from wordboard.cli.interrupts import exit_on_ctrl_c
from wordboard.cli.settings import SEED, Number, dictionaries_option, engine_with
from wordboard.wire import limits


@click.command()
@click.option("--seed", type=SEED, help="Deal the same games in every run. The agent is never shown it.")
@click.option("--max-turns", type=Number(1, limits.RECORD_MOVES), help="Fix every game's turn limit.")
@click.option("--dictionary", metavar="ID", help="Fix every game's word list.")
@click.option(
    "--records",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    metavar="DIR",
    help="Keep every game's record here, abandoned ones too.",
)
@dictionaries_option
def mcp(
    seed: str | None,
    max_turns: int | None,
    dictionary: str | None,
    records: Path | None,
    dictionaries: Path | None,
) -> None:
    """Let an agent play, through the Model Context Protocol.

    An MCP client starts this command, and talks to it on standard input and output.
    """
    if find_spec("mcp") is None:
        raise click.ClickException("mcp needs its extra. In a clone of Wordboard, run: pip install '.[mcp]'")
    engine = engine_with(dictionaries)
    if dictionary is not None:
        engine.dictionary(dictionary)  # a wrong id is for the operator to hear of, and not the agent
    if records:
        records = records.expanduser()  # a host starts us with no shell
        records.mkdir(parents=True, exist_ok=True)
    with exit_on_ctrl_c():  # the server has nothing to clean up, and would wait for its input to close
        from wordboard.models.mcp_server import make_server, serve

        asyncio.run(serve(make_server(engine, seed, records, max_turns=max_turns, dictionary=dictionary)))
