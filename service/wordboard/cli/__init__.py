"""The `wordboard` command."""

from wordboard.cli.interrupts import exit_on_ctrl_c


def main() -> None:
    with exit_on_ctrl_c():
        from wordboard.cli.commands import run
    run()
