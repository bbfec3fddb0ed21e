"""Getting `exec:` bots ready to play: how they are confined, their copies and builds, and whether they can start."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from wordboard.tournament.play.confinement import Environment, require_sandbox
from wordboard.tournament.play.process import ProcessSeat
from wordboard.tournament.play.venues import Venue
from wordboard.tournament.results.wording import describe_missing
from wordboard.tournament.settings import Bot
from wordboard.tournament.settings.keys import Keys
from wordboard.tournament.settings.places import Places, places_of
from wordboard.tournament.settings.plan import Setup
from wordboard.tournament.storage.copies import Copies, Submission

_BUILD_SECONDS = 300


def environment_for(
    setup: Setup, places: dict[str, Places], venue: Venue, warn: Callable[[str], None]
) -> Environment:
    """Decide how the bots are run, and warn of any protection that is missing. `places` are those of the bots due."""
    hidden = None
    if places and not setup.trust_bots:
        everywhere = set.intersection(venue.call(require_sandbox), *venue.call_on_each(require_sandbox))
        if missing := describe_missing(everywhere):
            warn(missing)
        hidden = next(iter(places.values())).left_out
    return Environment(setup.clean_env, setup.dictionaries, hidden, setup.solver, venue.jobs)


def run_build(environment: Environment, bot: Bot) -> str | None:
    """Build a bot in its copy, and return the reason if that fails."""
    if environment.confines:
        require_sandbox()  # a build runs on the referee's machine, wherever the games do
    seat = ProcessSeat(bot, environment, building=True)
    try:
        failure = seat.run_to_end(_BUILD_SECONDS)
    finally:
        log = seat.close(politely=False)
    return Keys(bot).hide(f"Its build failed. {failure}\n{log}".strip()) if failure else None


@contextmanager
def temporary_copies(
    bots: Sequence[Bot], rivals: Sequence[Bot], setup: Setup, venue: Venue, warn: Callable[[str], None]
) -> Iterator[tuple[list[Bot], Environment, dict[str, Submission]]]:
    """Copy and build bots for games that have no tournament's folder. The copies are removed afterwards."""
    everyone = places_of({bot.name: bot for bot in (*rivals, *bots)}.values(), setup.site)
    places = {bot.name: everyone[bot.name] for bot in bots if bot.name in everyone}
    environment = environment_for(setup, places, venue, warn)
    submissions = {bot.name: Submission(bot, places[bot.name]) for bot in bots if bot.name in places}
    with tempfile.TemporaryDirectory(prefix="wordboard-entries-") as folder:
        pin = partial(Copies(Path(folder)).pin, build=partial(run_build, environment))
        bots = [pin(bot, submissions[bot.name]) if bot.name in places else bot for bot in bots]
        venue.send_copies(bots)
        yield bots, environment, submissions
