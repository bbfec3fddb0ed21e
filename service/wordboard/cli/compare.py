"""wordboard compare"""

import tempfile
from collections import Counter
from contextlib import closing, suppress
from heapq import nlargest
from pathlib import Path
from typing import Any

import click
import orjson

from wordboard.cli.interrupts import exit_on_ctrl_c, signals_as_ctrl_c
from wordboard.cli.progress import counting
from wordboard.cli.settings import SEED, Number, dictionaries_option, engine_with, offensive_words_option
from wordboard.cli.tournament import bot_options, number_option, warn
from wordboard.core.chance import random_seed
from wordboard.core.files import has_user_files, write_atomically
from wordboard.engine import Engine
from wordboard.engine.advice import give_review
from wordboard.engine.records import RecordTerms, as_record
from wordboard.engine.registry import GAMES
from wordboard.tournament.results.comparison import DEFAULT_MARGIN, MOST_GAMES, Comparison, describe_verdict
from wordboard.tournament.results.forfeits import Failure
from wordboard.tournament.results.wording import OUTCOME_WORDS, describe_failure
from wordboard.tournament.settings import MEASURES, RANGES, Bot, bad_setting
from wordboard.tournament.settings.plan import Plan, as_an_entry, gather_settings, make_plan
from wordboard.tournament.storage.records import FORFEITS, result_of
from wordboard.wire.parsing import Json, as_parsed

_NAMES = ("old", "new")
# The master seed is printed, so it must not be the contest's.
_NOT_FROM_THE_FILE = ("seed", "seed_file", "scheduler")
_LOSSES_SHOWN = 3
_SCORELESS_DEALS = 10  # after so many, say why there is no verdict


@click.command()
@click.argument("old")
@click.argument("new")
@click.option(
    "--config",
    type=click.Path(path_type=Path),
    help="A tournament's settings file, for its game, clocks and limits.",
)
@click.option("--game", type=click.Choice(list(GAMES)))
@click.option(
    "--games",
    type=Number(*RANGES["games"]),
    default=MOST_GAMES,
    show_default=True,
    help="The most deals to play.",
)
@click.option(
    "--margin",
    type=click.FloatRange(0, 100),
    default=DEFAULT_MARGIN,
    show_default=True,
    metavar="PERCENT",
    help="A gap below this share of OLD's mean does not matter.",
)
@click.option("--measure", type=click.Choice(MEASURES), help="What is compared. Default: score.")
@click.option(
    "--out", type=click.Path(path_type=Path), help="A folder for the records shown. Default: a temporary one."
)
@number_option("max_turns", "Turns in a game.")
@number_option("time_ms", "Time for each answer.")
@number_option("startup_ms", "More time for a game's first answer.")
@number_option("retries", "More tries after an illegal move, each turn.")
@number_option("rules", "The version of the game's rules.")
@click.option("--dictionary", help="Default: the game's own.")
@click.option("--seed", type=SEED, help="The master seed, as in a tournament. Default: a random one.")
@number_option("jobs", "Games played at once.")
@click.option(
    "--network", multiple=True, metavar="BOT", help="Let that exec: bot, old or new, use the network."
)
@bot_options
@dictionaries_option
@offensive_words_option
def compare(
    old: str, new: str, config: Path | None, margin: float, offensive_words: Path | None, **flags: Any
) -> None:
    """Find out whether one bot is better than another.

    OLD and NEW are players, as in a tournament: builtin:greedy, 'exec:COMMAND' or a URL. They play the same deals
    until NEW is known to be better, worse, or within the margin. Ctrl-C stops early, with what is known so far.
    """
    with exit_on_ctrl_c():
        from wordboard.tournament.play.run import play_in_order  # it needs POSIX, which --help does not

    out = _empty_folder(flags["out"]) if flags["out"] else Path(tempfile.mkdtemp(prefix="wordboard-compare-"))
    try:
        settings, master = gather_settings(config, flags | {"out": out}), flags["seed"]
        engine = engine_with(settings.get("dictionaries"), offensive_words)
        bots = [as_an_entry(Bot(*each), settings) for each in zip(_NAMES, (old, new), strict=True)]
        settings = {key: value for key, value in settings.items() if key not in _NOT_FROM_THE_FILE}
        # What the file passes to one of its own bots is not for these.
        settings["pass_env"] = [
            each for each in settings["pass_env"] if "=" not in each or each in flags["pass_env"]
        ]
        plan = make_plan(
            engine, settings | {"bots": bots, "entries": [], "withdraw": []}, users_own_bots=True
        )
        if master is None:
            master = random_seed()
        findings = _Findings(plan, engine, Comparison(margin, plan.terms.rare_score))
        with signals_as_ctrl_c():
            try:
                with (
                    closing(play_in_order(plan, master, warn)) as deals,
                    counting(plan.terms.games, "Deals", logged=True) as advance,
                ):
                    for records in deals:
                        advance()
                        if findings.add(list(map(as_parsed, records))):
                            break
            except KeyboardInterrupt:
                findings.show(master)
                raise
            findings.show(master)
    finally:
        with suppress(OSError):
            if not flags["out"]:
                out.rmdir()  # if no record was shown


def _empty_folder(path: Path) -> Path:
    path.mkdir(parents=True, exist_ok=True)
    if has_user_files(path):
        raise bad_setting(f"{path} holds other files; choose a new or empty folder.")
    return path


class _Findings:
    """A comparison in progress, with the few records that are worth a look."""

    def __init__(self, plan: Plan, engine: Engine, test: Comparison) -> None:
        self._plan, self._engine, self._test = plan, engine, test
        self._outcomes = {name: Counter[str]() for name in _NAMES}
        self._first_forfeits: dict[str, Json] = {}
        self._losses: list[tuple[int, int, list[Json]]] = []  # OLD's figure, NEW's, and their records

    def add(self, records: list[Json]) -> bool:
        """Add one deal's two records, and return whether there is now a verdict."""
        plan, test = self._plan, self._test
        old, new = (
            result_of(plan.bound.definition, record).measured(plan.terms.measure) for record in records
        )
        for name, record in zip(_NAMES, records, strict=True):
            self._outcomes[name][record["meta"]["outcome"]] += 1
            if record["meta"]["outcome"] in FORFEITS:
                self._first_forfeits.setdefault(name, record)
        if new < old:
            losses = [*self._losses, (old, new, records)]
            self._losses = nlargest(_LOSSES_SHOWN, losses, key=lambda loss: loss[0] - loss[1])
        test.add(old, new)
        if test.deals == _SCORELESS_DEALS and not test.anyone_scored and plan.terms.measure == "score":
            warn(
                f"Neither has scored in {test.deals} deals. To compare weak bots, stop and add --measure progress."
            )
        return test.verdict is not None

    def show(self, master: str) -> None:
        test, measure = self._test, self._plan.terms.measure
        if not test.deals:
            return
        click.echo(f"{describe_verdict(test, measure)}\n")
        for name, sums in zip(_NAMES, (test.old, test.new), strict=True):
            games = ", ".join(
                f"{times:,} {OUTCOME_WORDS[each]}" for each, times in self._outcomes[name].most_common()
            )
            click.echo(f"{name.upper()}: mean {measure} {sums.mean:,.1f}; {games}")
        click.echo(f"The master seed was {master}.\n")
        for name, record in self._first_forfeits.items():
            game = f"game {record['meta']['number']}"
            click.echo(describe_failure(name.upper(), Failure.of(record), game, self._save(record)))
        if self._losses:
            click.echo("The deals where NEW lost most:")
        for old, new, (theirs, ours) in self._losses:
            number, ending = ours["meta"]["number"], OUTCOME_WORDS[ours["meta"]["outcome"]]
            click.echo(f"\nGame {number}: {new:,} against {old:,}. NEW {ending}.")
            click.echo(f"  NEW's record: {self._save(ours)}\n  OLD's record: {self._save(theirs)}")
            click.echo(f"  {self._costliest_miss(as_record(ours))}")

    def _save(self, record: Json) -> Path:
        path = self._plan.out / f"{record['meta']['number']}-{record['meta']['bot']}.json"
        write_atomically(path, orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))
        return path

    def _costliest_miss(self, record: Json) -> str:
        bound, terms = self._plan.bound, RecordTerms.of(record)
        found = give_review(
            bound, record["seed"], record["moves"], terms, 1, self._engine.vocabulary(bound.game, None)
        )
        if not found:
            return "A review proves no mistake in it."
        return (
            f"Its costliest miss is move {found[0].index}. {bound.definition.wording.describe_miss(found[0])}"
        )
