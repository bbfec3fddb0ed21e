"""Trying a bot against the protocol, for its author, or before its games are put at risk."""

import time
from collections.abc import Generator
from contextlib import closing
from itertools import islice
from typing import NamedTuple

from wordboard.bots.protocol import COUNTS_RULE
from wordboard.core.errors import Refused
from wordboard.tournament.play.process import ProcessSeat
from wordboard.tournament.play.referee import Entrant, Match, Turn
from wordboard.tournament.play.seats import Forfeit
from wordboard.tournament.results.forfeits import Log
from wordboard.tournament.results.wording import describe_counts

_TURNS = 40
TRIAL_SEED = "check-bot"


class Finding(NamedTuple):
    passed: bool
    text: str


def first_failure(match: Match, checks: int | None) -> str | None:
    """Run the first `checks` checks, or all, and describe the first that fails, with the bot's standard error."""
    with closing(check_up(match)) as findings:
        failure = next((finding for finding in islice(findings, checks) if not finding.passed), None)
        return "\n".join(finding.text for finding in (failure, *findings)) if failure else None


def check_up(match: Match) -> Generator[Finding, None, None]:
    """Play a short game against a bot, and yield what each check found, up to the first failure."""
    entrant, terms = Entrant(match), match.terms
    last, failed, slowest = Turn(None, match.bound.game.new(match.seed), []), False, 0.0
    trials = {
        0: ("answers its first message", {}),
        1: ("keeps running for a second turn", {}),
        2: ("ignores fields that it does not know", {"from_a_later_release": True}),
        3: (
            "tries again after a refusal",
            {"refused": Refused("empty_source", "This is a test of `refused`.")},
        ),
    }
    try:
        for turn in range(min(terms.max_turns, _TURNS)):
            what, extra = trials.get(turn, (f"plays turn {turn}", {}))
            started = time.perf_counter()
            last = entrant.play(last, terms.max_turns - turn, **extra)  # type: ignore[arg-type]
            slowest = max(slowest, time.perf_counter() - started) if turn else 0
            if turn in trials:
                yield Finding(True, what)
            if last.position.over:
                break
        yield Finding(
            True, f"plays {turn + 1} legal turns; the slowest took {slowest * 1000:.0f} of {terms.time_ms} ms"
        )
        if entrant.counts:
            yield Finding(True, f"sends counts: {describe_counts(entrant.counts)}. Kept are {COUNTS_RULE}")
    except Forfeit as forfeit:
        failed = True
        yield Finding(False, f"{what}: {forfeit.outcome}: {forfeit.reason}")
    finally:
        stderr = entrant.close(politely=True)
    if not failed and entrant.seat.sent_an_extra_line(game_over=True):
        failed = True
        yield Finding(False, "prints one line for each message: it sent an extra line.")
    if not failed and isinstance(entrant.seat, ProcessSeat):
        failed = not entrant.seat.exited_by_itself
        yield Finding(
            not failed, "exits when its input closes" + (": it had to be killed." if failed else "")
        )
    if failed and stderr.strip():
        yield Finding(False, f"its standard error ended with:\n{Log.of(stderr, crashed=True)}")
