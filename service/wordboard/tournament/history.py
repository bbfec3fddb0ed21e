"""What has happened to a tournament's entries, and how the standings mark a bot for it."""

from datetime import UTC, datetime
from typing import NamedTuple

EVENTS = {
    "entered": "entered",
    "withdrawn": "was withdrawn",
    "reinstated": "was reinstated",
    "rerun": "was re-run",
    "replaced": "had its records replaced",
    "deleted": "had games deleted",
    "carried_over": "was here before a history was kept",
}
MARKS = {
    "entered_after_reveal": "entered after deals were public",
    "rerun": "re-run",
    "rerun_after_reveal": "re-run after deals were public",
}


class Event(NamedTuple):
    at: str
    event: str
    bot: str
    player: str
    games: int  # how many it concerns: those that the bot was then to play, or that were lost or replaced
    seed_public: bool
    deals_public: int  # a deal is public once its records are unsealed, which may be before the seed is

    @property
    def after_reveal(self) -> bool:
        return self.seed_public or self.deals_public > 0


def marks_of(bot: str, history: list[Event]) -> list[str]:
    """The ways in which it may have known a deal before it played it."""
    marks = set()
    for event in history:
        if event.bot == bot and event.games:
            if event.event in ("rerun", "replaced", "deleted"):
                marks.add("rerun_after_reveal" if event.after_reveal else "rerun")
            elif event.event in ("entered", "reinstated") and event.after_reveal:
                marks.add("entered_after_reveal")
    return [mark for mark in MARKS if mark in marks]


def timestamp() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
