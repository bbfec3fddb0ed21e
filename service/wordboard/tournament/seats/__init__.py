"""A seat is the referee's connection to one outside bot for one game."""

from typing import Protocol

LONGEST_ANSWER = 64 * 1024


class Forfeit(Exception):
    """The bot's game ends here. The reason is for its author."""

    def __init__(self, outcome: str, reason: str) -> None:
        super().__init__(outcome, reason)
        self.outcome, self.reason = outcome, reason


class Seat(Protocol):
    def ask(self, message: bytes, seconds: float) -> bytes:
        """The bot's answer within that time, or `Forfeit`."""

    def close(self, *, politely: bool) -> str:
        """Leave nothing running. Gives the tail of the bot's standard error."""


def too_long() -> Forfeit:
    return Forfeit(
        "illegal_move", f"The answer passed {LONGEST_ANSWER} bytes. Send only the move, as one line of JSON."
    )
