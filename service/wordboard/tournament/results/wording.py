"""The standings in words, the same in the terminal and on the pages."""

import json
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby, pairwise, product
from operator import itemgetter
from pathlib import Path
from textwrap import indent

from wordboard.core.errors import count
from wordboard.games import AnyDefinition
from wordboard.tournament.results.forfeits import Failure
from wordboard.tournament.storage.manifest import CAUTIONS, EVENTS, HistoryEvent
from wordboard.tournament.storage.records import Counts, written_submit
from wordboard.wire.parsing import Json

OUTCOME_WORDS = {
    "finished": "finished",
    "turn_limit": "ran out of turns",
    "timeout": "timed out",
    "illegal_move": "ended on an illegal move",
    "crash": "crashed",
}
# What each protection keeps an exec: bot from doing.
PROTECTIONS = {
    "variables": "see the organiser's variables",
    "files": "open files that are not its own",
    "truncation": "empty files that are not its own",
    "notes": "leave notes in shared memory or in files' attributes",
    "modes": "change the modes of files that are not its own",
    "limits": "take any amount of memory or disk",
    "network": "use the network",
    "signals": "signal other processes",
}
_SMALL_FIGURES = 20  # an interval of smaller ones needs a decimal
_NAMES_LISTED = 3
_NUMBERS_LISTED = 10
_FEW_GAMES = 10  # below this, an interval is so wide that it says little of how close two bots are


def describe_winner(standings: Json) -> str:
    """Say in one sentence who won, or who is level at the top."""
    bots, terms = standings["bots"], standings["terms"]
    first = [bot for bot in bots if bot["place"] == 1]
    mean = f"a mean {terms['measure']} of {describe_figure(first[0]['mean'])}"
    if len(first) > 1:
        return f"{_name_some([bot['name'] for bot in first])} are level at the top, with {mean}."
    name = first[0]["name"] + (f" ({describe_cautions(first[0]['marks'])})" if first[0]["marks"] else "")
    if len(bots) == 1:
        return f"{name} played alone, with {mean}."
    gaps = [gap for gap in standings["differences"] if gap["ahead"] == first[0]["name"]]
    if close := [gap["behind"] for gap in gaps if not gap["real"]]:
        return f"{name} won with {mean}, but its lead over {_name_some(close)} may be luck."
    return f"{name} won clearly, with {mean}."


def _name_some(names: list[str]) -> str:
    if len(names) > _NAMES_LISTED:
        names = [*names[: _NAMES_LISTED - 1], f"{len(names) - _NAMES_LISTED + 1:,} others"]
    return _joined(names, "and")


def _joined(items: Iterable[str], conjunction: str) -> str:
    *first, last = items
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def describe_place(bot: Json, bots: list[Json]) -> str:
    shared = sum(other["place"] == bot["place"] for other in bots) > 1
    return f"={bot['place']}" if shared else str(bot["place"])


def describe_places(bot: Json) -> str:
    best, worst = bot["places"]
    return str(best) if best == worst else f"{best}\N{EN DASH}{worst}"


def describe_interval(bounds: Sequence[float] | None) -> str:
    if not bounds:
        return "unknown"
    decimals = 1 if 0 < max(map(abs, bounds)) < _SMALL_FIGURES else 0
    return " to ".join(describe_figure(bound, decimals) for bound in bounds)


def describe_figure(figure: float, decimals: int = 1) -> str:
    """Round a number. One near zero gets more decimals, since its side of zero decides a verdict."""
    while figure and not round(figure, decimals):
        decimals += 1
    return f"{figure:z,.{decimals}f}"


def describe_games(bot: Json) -> str:
    outcomes = (f"{games:,} {OUTCOME_WORDS[outcome]}" for outcome, games in bot["outcomes"].items() if games)
    return ", ".join(outcomes) + ("; never submitted" if bot["never_submitted"] else "")


def describe_counts(counts: Counts) -> str:
    return ", ".join(f"{name} {number:,}" for name, number in counts.items())


def other_measure(measure: str) -> str:
    return "score" if measure == "progress" else "progress"


def footnotes(definition: AnyDefinition, measure: str, bots: list[Json]) -> list[str]:
    """Return the notes that a reader needs in order to understand a table of these bots."""
    submit = written_submit(definition)
    notes = [f"Ranked by mean {measure}. A game's progress is {definition.progress.meaning}."]
    if len(bots) > 1 and bots[0]["places"]:
        notes.insert(
            0,
            "A range of places is what the games allow: each bot's true place is in its range, 95 times in 100.",
        )
    if {bot["score"] for bot in bots if bot["games"]} == {0}:
        if not definition.kind.banks_score:
            notes.append("Every score is 0, because only a finished game counts.")
        elif submit:
            notes.append("Every score is 0, because only submitted points count.")
        if measure == "score":
            notes.append(
                'To rank by progress, start a tournament with --measure progress (measure = "progress").'
            )
    elif not definition.kind.banks_score:
        notes.append("A game that is not finished scores 0.")
    if any(bot["never_submitted"] for bot in bots):
        notes.append(f"A bot that never submitted must play {json.dumps(submit)} to score its points.")
    return notes


def describe_cautions(cautions: list[str]) -> str:
    return "; ".join(CAUTIONS[caution] for caution in cautions)


def describe_missing(available: Collection[str]) -> str | None:
    if missing := [name for name in PROTECTIONS if name not in (*available, "variables")]:
        return (
            f"This system cannot confine bots fully, so each can still {_either(missing, 'and')}. "
            "Linux 6.12 or later, on x86-64 or Arm64, stops that."
        )
    return None


def describe_confinement(enforced: Collection[str]) -> str:
    if "files" not in enforced:
        return "not confined in every game"
    return "confined" if PROTECTIONS.keys() <= set(enforced) else "confined in part"


def describe_protections(enforced: Collection[str]) -> str:
    held = [name for name in PROTECTIONS if name in enforced]
    missing = [name for name in PROTECTIONS if name not in enforced]
    sentences = [
        f"No bot here could {_either(held, 'or')}." if held else "",
        f"Each was free to {_either(missing, 'and')}." if missing else "",
    ]
    return " ".join(filter(None, sentences))


def _either(protections: list[str], conjunction: str) -> str:
    return _joined((PROTECTIONS[name] for name in protections), conjunction)


def describe_gap(gap: Json, games: int) -> str:
    if gap["real"]:
        return "a real gap"
    if "some_real" in gap:
        return "a real gap in {} of the {} pairs".format(*gap["some_real"])
    if gap["mean"] == 0:
        return "level"
    return "too few games to tell" if games < _FEW_GAMES else "too close to call"


def describe_numbers(numbers: list[int]) -> str:
    """List the numbers of the games that failed in one way."""
    more = ", ..." if len(numbers) > _NUMBERS_LISTED else ""
    listed = ", ".join(map(str, numbers[:_NUMBERS_LISTED])) + more
    return f"game {listed}" if len(numbers) == 1 else f"{len(numbers):,} games ({listed})"


def describe_failure(name: str, failure: Failure, games: str, record: Path) -> str:
    what = f"{name} {OUTCOME_WORDS[failure.outcome]} in {games}; see {record}"
    return "\n".join([what, indent(failure.reason, "  "), indent(str(failure.log), "  | ")]).rstrip() + "\n"


def describe_event(event: HistoryEvent) -> str:
    """Say what happened to a bot, in words that follow its name."""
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
    """Return the gap from each place to the next. Beside a tie, the least certain pair stands for all."""
    gaps = {(gap["ahead"], gap["behind"]): gap for gap in standings["differences"]}
    places = [list(bots) for _, bots in groupby(standings["bots"], itemgetter("place"))]
    found = []
    for ahead, behind in pairwise(places):
        pairs = [gaps[a["name"], b["name"]] for a, b in product(ahead, behind)]
        weakest = min(pairs, key=lambda gap: gap["ci95"][0] if gap["ci95"] else 0)
        real = sum(gap["real"] for gap in pairs)
        names = {"ahead": _name_place(ahead), "behind": _name_place(behind)}
        found.append(weakest | names | ({"some_real": (real, len(pairs))} if 0 < real < len(pairs) else {}))
    return found


def _name_place(bots: list[Json]) -> str:
    if len(bots) > _NAMES_LISTED:
        return f"the {len(bots)} bots in place {bots[0]['place']}"
    return ", ".join(bot["name"] for bot in bots)


def _games_and_cautions(bot: Json) -> str:
    parts = [describe_games(bot)]
    if bot["late"]:
        parts.append("[late entry]")
    if bot["marks"]:
        parts.append(f"[{describe_cautions(bot['marks'])}]")
    return " ".join(parts)


def as_table(definition: AnyDefinition, standings: Json) -> str:
    bots, measure = standings["bots"], standings["terms"]["measure"]
    other = other_measure(measure)
    rows = [("Places", "Rank", "Bot", f"Mean {measure}", "95% interval", other.title(), "Games")] + [
        (
            describe_places(bot),
            describe_place(bot, bots),
            bot["name"],
            describe_figure(bot["mean"]),
            describe_interval(bot["ci95"]),
            describe_figure(bot[other]),
            _games_and_cautions(bot),
        )
        for bot in bots
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join(
            f"{cell:{side}{width}}" for cell, side, width in zip(row, ">><>>><", widths, strict=True)
        ).rstrip()
        for row in rows
    ]
    if standings["withdrawn"]:
        lines.append(f"Withdrawn: {', '.join(standings['withdrawn'])}")
    claims = [
        f"{bot['name']} claims in all: {describe_counts(bot['counts'])}" for bot in bots if bot["counts"]
    ]
    gaps = [
        f"{gap['ahead']} over {gap['behind']}: +{describe_figure(gap['mean'])} a game"
        + (f" ({describe_interval(gap['ci95'])})" if gap["ci95"] else "")
        + f", {describe_gap(gap, standings['terms']['games'])}"
        for gap in neighbouring_gaps(standings)
    ]
    parts = lines, footnotes(definition, measure, bots), claims, gaps
    return "\n\n".join("\n".join(part) for part in parts if part)
