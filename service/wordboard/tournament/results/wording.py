"""The standings in words, the same in the terminal and on the pages."""

from collections.abc import Sequence
from itertools import pairwise

from wordboard.tournament.history import EVENTS, MARKS, Event
from wordboard.wire.parsing import Json

OUTCOME_WORDS = {
    "finished": "finished",
    "turn_limit": "ran out of turns",
    "timeout": "timed out",
    "illegal_move": "ended on an illegal move",
    "crash": "crashed",
}
_FEW_GAMES = 10  # below this, an interval is so wide that it says little of how close two bots are


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def describe_place(bot: Json, bots: list[Json]) -> str:
    shared = sum(other["place"] == bot["place"] for other in bots) > 1
    return f"={bot['place']}" if shared else str(bot["place"])


def describe_interval(bounds: Sequence[float] | None) -> str:
    return f"{round(bounds[0]):,} to {round(bounds[1]):,}" if bounds else "unknown"


def describe_outcomes(outcomes: dict[str, int]) -> str:
    return ", ".join(f"{games:,} {OUTCOME_WORDS[outcome]}" for outcome, games in outcomes.items() if games)


def describe_marks(marks: list[str]) -> str:
    return "; ".join(MARKS[mark] for mark in marks)


def describe_gap(gap: Json, games: int) -> str:
    if gap["real"]:
        return "a real gap"
    if gap["mean"] == 0:
        return "level"
    return "too few games to tell" if games < _FEW_GAMES else "too close to call"


def describe_event(event: Event) -> str:
    """What follows the bot's name."""
    text = EVENTS[event.event]
    if event.event == "carried_over":
        return text
    if event.event in ("rerun", "replaced", "deleted"):
        text += f" ({count(event.games, 'game')})"
    if event.seed_public:
        return f"{text} after the master seed was public"
    if event.deals_public:
        return f"{text} with {count(event.deals_public, 'deal')} already public"
    return f"{text} while the deals were secret"


def neighbouring_gaps(standings: Json) -> list[Json]:
    """From each place to the next."""
    neighbours = {(a["name"], b["name"]) for a, b in pairwise(standings["bots"]) if a["place"] != b["place"]}
    return [gap for gap in standings["differences"] if (gap["ahead"], gap["behind"]) in neighbours]


def as_table(standings: Json) -> str:
    bots = standings["bots"]
    rows = [("", "Bot", "Mean", "95% interval", "Games")] + [
        (
            describe_place(bot, bots),
            bot["name"],
            f"{bot['mean']:,.1f}",
            describe_interval(bot["ci95"]),
            describe_outcomes(bot["outcomes"])
            + (f" [{describe_marks(bot['marks'])}]" if bot["marks"] else ""),
        )
        for bot in bots
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join(
            f"{cell:{side}{width}}" for cell, side, width in zip(row, "><>><", widths, strict=True)
        ).rstrip()
        for row in rows
    ]
    if standings["withdrawn"]:
        lines.append(f"Withdrawn: {', '.join(standings['withdrawn'])}")
    gaps = [
        f"{gap['ahead']} over {gap['behind']}: {gap['mean']:+,.1f} a game"
        + (f" ({describe_interval(gap['ci95'])})" if gap["ci95"] else "")
        + f", {describe_gap(gap, standings['terms']['games'])}"
        for gap in neighbouring_gaps(standings)
    ]
    return "\n".join([*lines, "", *gaps]).rstrip()
