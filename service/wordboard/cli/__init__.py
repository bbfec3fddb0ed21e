"""The `wordboard` command."""

import sys

import click

from wordboard.cli.bot import bot
from wordboard.cli.check_bot import check_bot
from wordboard.cli.dictionary import dictionary
from wordboard.cli.serve import serve
from wordboard.cli.solve import solve
from wordboard.cli.tournament import tournament
from wordboard.cli.verify import verify
from wordboard.core.errors import WordboardError

_INTERRUPTED = 130


@click.group(
    commands=[serve, verify, solve, tournament, check_bot, bot, dictionary],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="wordboard", message="wordboard %(version)s")
def wordboard() -> None:
    """The engine and REST API for the word games Excelsior and WordMove."""


def main() -> None:
    """Run the command. Whatever the user can mend ends in one line and status 2, never a traceback."""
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
    except click.Abort:
        sys.exit(_INTERRUPTED)
    sys.exit(2)


def _complain(message: str) -> None:
    click.echo(f"wordboard: {message}", err=True)
