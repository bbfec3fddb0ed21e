"""The group of commands: it imports the one that was asked for, and turns errors into exit statuses."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NoReturn

import click

from wordboard.cli.interrupts import INTERRUPTED, exit_on_ctrl_c
from wordboard.core.errors import WordboardError

# The command `check-bot` is the function `check_bot` in `cli/check_bot.py`, imported only when it runs.
COMMANDS = {
    "bot": "Offer a built-in player as an outside bot.",
    "check-bot": "Try a bot against the protocol, and say what to fix.",
    "compare": "Find out whether one bot is better than another.",
    "dictionary": "Work with word lists.",
    "mcp": "Let an agent play, through the Model Context Protocol.",
    "review": "Show the mistakes of a game, each with a better line.",
    "serve": "Serve the HTTP API.",
    "solve": "Play a game by following hints.",
    "tournament": "Play bots on the same deals, and rank them.",
    "verify": "Check records, or audit a tournament's folder.",
}
_NEED_POSIX = ("check-bot", "compare", "serve", "tournament")
_USERS_ERROR = 2
_PIPE_CLOSED = 141  # as a shell reports a program that SIGPIPE ended


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            raise click.NoSuchCommand(cmd_name, possibilities=COMMANDS, ctx=ctx)
        name = cmd_name.replace("-", "_")
        with exit_on_ctrl_c():
            command: click.Command = getattr(import_module(f"wordboard.cli.{name}"), name)
        if cmd_name in _NEED_POSIX and not hasattr(os, "fork"):
            command.callback = _point_to_wsl
        return command

    # Left to itself, click ends with status 1 when a pipe closes, and 1 means a failed check.
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _quiet_on_closed_pipe():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _quiet_on_closed_pipe():
            return super().invoke(ctx)


def _point_to_wsl(**_: object) -> NoReturn:
    name = click.get_current_context().info_name
    raise click.UsageError(f"{name} needs Linux or macOS. On Windows, run it in WSL.")


@contextmanager
def _quiet_on_closed_pipe() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        for stream in (sys.stdout, sys.stderr):  # Python flushes them as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        sys.exit(_PIPE_CLOSED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="wordboard", message="wordboard %(version)s")
def wordboard() -> None:
    """The engine and REST API for the word games Excelsior and WordMove."""


def run() -> NoReturn:
    """Run the command. An error that the user can fix is reported in one line with status 2, never as a traceback."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows gives a pipe a code page that lacks most letters
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    try:
        sys.exit(wordboard.main(prog_name="wordboard", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
    except click.ClickException as error:
        _complain(" ".join(error.format_message().split()))
    except WordboardError as error:
        _complain(error.detail)
    except OSError as error:
        _complain(f"{error.filename}: {error.strerror}." if error.filename else f"{error}.")
    except (click.Abort, KeyboardInterrupt):
        sys.exit(INTERRUPTED)
    sys.exit(_USERS_ERROR)


def _complain(message: str) -> None:
    click.echo(f"wordboard: {message}", err=True)
