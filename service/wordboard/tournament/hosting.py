"""One run of a tournament, from opening its folder to publishing its results."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from wordboard.dictionaries.bundled import BUNDLED_IDS
from wordboard.engine.specs import pack_words
from wordboard.tournament import seeds
from wordboard.tournament.entries import Registrar
from wordboard.tournament.folder import REPORT, STANDINGS, STANDINGS_CSV, WORDS, write_json
from wordboard.tournament.lock import locked
from wordboard.tournament.opening import open_folder
from wordboard.tournament.plan import Plan
from wordboard.tournament.referee import Match
from wordboard.tournament.results import Progress, live, report, result_of, standings, tally
from wordboard.tournament.results.inspection import Inspection
from wordboard.tournament.seats.environment import Environment
from wordboard.tournament.settings import bad_setting
from wordboard.tournament.venues import Venue, cluster, local
from wordboard.wire.files import write_whole
from wordboard.wire.parsing import Json

_FAULTS_NAMED = 5
# Checkpoints come after every game until they have taken this long, and then get only a share of the time.
_FREE_SECONDS = 1.0
_SHARE_OF_TIME = 0.02


@contextmanager
def host(plan: Plan, progress: Progress, warn: Callable[[str], None]) -> Iterator["Run"]:
    opening = local.venue(plan.jobs) if plan.scheduler is None else cluster.venue(plan.scheduler, warn)
    with opening as venue, locked(plan.out):
        yield Run(plan, venue, progress)


class Run:
    """Making one checks the folder and takes the entries. Nothing is written unless all is well."""

    def __init__(self, plan: Plan, venue: Venue, progress: Progress) -> None:
        self._plan, self._venue, self._progress = plan, venue, progress
        self.folder = open_folder(plan)
        self._manifest = self.folder.manifest
        found = self._inspect()
        self.results = found.results
        self.events = Registrar(plan, self._manifest, found).update()
        self._due = [
            bot
            for bot in plan.bots
            if bot.name in self._manifest.bots and len(self.results[bot.name]) < plan.terms.games
        ]
        seeds.hide_from_bots(self.folder.master)
        venue.check(self._due)
        self._begin()

    def play(self) -> Json:
        """Play the games that the folder lacks. Gives the standings, which are final unless entries stay open."""
        try:
            self._play_missing_games()
        except BaseException:
            with suppress(OSError):
                self._checkpoint("stopped")
            raise
        if self._manifest.entries_open:
            self._checkpoint("open")
            return standings.rank(self._manifest, self.results)
        return self._publish()

    def _inspect(self) -> Inspection:
        found = Inspection(self.folder, self._plan.game)
        if faults := list(found.check_records(self._progress)):
            named = " ".join(f"{path} is damaged: {text}" for path, text in faults[:_FAULTS_NAMED])
            more = f" So are {len(faults) - _FAULTS_NAMED} more files." if faults[_FAULTS_NAMED:] else ""
            raise bad_setting(
                f"{named}{more} Restore each, or delete it: a deleted game is played again, as a re-run."
            )
        return found

    def _begin(self) -> None:
        plan, manifest = self._plan, self._manifest
        if plan.master is None and manifest.master_seed is None:
            seeds.hide(self.folder.master, manifest.commitment)
        if self._due or self.events:  # whoever waits for the standings must not get those of the last run
            for name in (STANDINGS, STANDINGS_CSV, REPORT):
                (plan.out / name).unlink(missing_ok=True)
        self._checkpoint("running")
        if plan.terms.dictionary not in BUNDLED_IDS:
            write_whole(plan.out / WORDS, plan.game.dictionary.text)

    def _play_missing_games(self) -> None:
        folder, results, games = self.folder, self.results, self._plan.terms.games
        for number in filter(self._may_be_public, range(games)):
            folder.unseal(number)
        started, spent = time.monotonic(), 0.0
        with self._progress(sum(games - len(results[bot.name]) for bot in self._due), "Games") as advance:
            for match, record in self._venue.play(self._matches()):
                name, number = match.bot.name, match.number
                result = result_of(record)
                public = self._may_be_public(number, last=name)
                folder.keep(name, number, record, sealed=not public)
                results[name][number] = result
                if public:
                    folder.unseal(number)
                advance()
                if spent <= _FREE_SECONDS + _SHARE_OF_TIME * ((now := time.monotonic()) - started):
                    self._checkpoint("running")
                    spent += time.monotonic() - now

    def _matches(self) -> Iterator[Match]:
        """Deal by deal, so that provisional standings grow as the run goes."""
        plan, words = self._plan, pack_words(self._plan.game.dictionary)
        environment = Environment(self._manifest.clean_env, plan.dictionaries)
        for number in range(plan.terms.games):
            for bot in self._due:
                if number not in self.results[bot.name]:
                    yield Match(plan.terms, bot, number, self.folder.seed(number), words, environment)

    def _may_be_public(self, number: int, last: str | None = None) -> bool:
        """Whether nobody is left to play that deal, once the bot `last` has."""
        manifest = self._manifest
        return not manifest.entries_open and all(
            number in self.results[name] or name == last for name in manifest.bots
        )

    def _checkpoint(self, state: live.State) -> None:
        self._manifest.played = {name: tally(games) for name, games in self.results.items()}
        self.folder.save_manifest()
        live.write(self.folder, self.results, state)

    def _publish(self) -> Json:
        folder, manifest = self.folder, self._manifest
        manifest.master_seed = folder.master
        self._checkpoint("running")
        with suppress(OSError):
            seeds.hiding_place(manifest.commitment).unlink()
        ranked = standings.rank(manifest, self.results)
        write_whole(folder.path / REPORT, report.render(folder, self._plan.game, ranked, self.results))
        write_whole(folder.path / STANDINGS_CSV, standings.as_csv(ranked))
        live.write(folder, self.results, "finished")
        write_json(folder.path / STANDINGS, ranked)  # last: programs wait for it
        return ranked
