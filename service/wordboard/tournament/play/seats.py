"""A seat is the referee's connection to one outside bot for one game."""

from typing import Protocol

import click

from wordboard.core.errors import printable

LONGEST_ANSWER = 64 * 1024
_EXCERPT_LENGTH = 200


class Forfeit(Exception):
    """A bot has lost its game by a fault of its own. The reason is written for its author."""

    def __init__(self, outcome: str, reason: str) -> None:
        super().__init__(outcome, reason)
        self.outcome, self.reason = outcome, reason


class Seat(Protocol):
    def ask(self, message: bytes, seconds: float) -> bytes:
        """Send a message, and return the bot's answer within that time, or raise `Forfeit`."""

    def sent_an_extra_line(self, *, game_over: bool) -> bool:
        """Whether the bot is known to have given more answers than it was asked for."""

    def close(self, *, politely: bool) -> str:
        """Stop the bot, leave nothing running, and return the tail of its standard error."""


class EmptySeat:
    """The seat of a bot that cannot start. It forfeits each game, and the others play on."""

    def __init__(self, reason: str) -> None:
        self._reason = reason

    def ask(self, message: bytes, seconds: float) -> bytes:
        raise Forfeit("crash", f"It could not start. {self._reason}")

    def sent_an_extra_line(self, *, game_over: bool) -> bool:
        return False

    def close(self, *, politely: bool) -> str:
        return ""


def excerpt(said: bytes) -> str:
    """Quote the start of what a bot said, on one line."""
    text = " ".join(click.unstyle(said.decode(errors="replace")).split())
    return f"'{printable(text[:_EXCERPT_LENGTH])}{'...' if len(text) > _EXCERPT_LENGTH else ''}'"


def too_long() -> Forfeit:
    return Forfeit(
        "illegal_move",
        f"The answer passed {LONGEST_ANSWER} bytes. Send one line of JSON, and keep any note short.",
    )
