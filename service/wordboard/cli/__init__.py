"""The `wordboard` command."""

from wordboard.cli.interrupts import leaving_at_ctrl_c


def main() -> None:
    with leaving_at_ctrl_c():
        from wordboard.cli.commands import run
    run()
