"""One run of a tournament, from opening its folder to publishing its results."""

import fcntl
import os
import time
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from wordboard.core.errors import quote
from wordboard.core.files import remove_drafts, write_atomically
from wordboard.dictionaries.packing import pack_words
from wordboard.tournament.play.checkup import TRIAL_SEED, first_failure
from wordboard.tournament.play.entering import environment_for, run_build, temporary_copies
from wordboard.tournament.play.process import why_it_cannot_start
from wordboard.tournament.play.referee import Match
from wordboard.tournament.play.venues import Venue, venue_for
from wordboard.tournament.results import pages, standings
from wordboard.tournament.settings import MOST_BOTS, Bot, bad_setting, seeds
from wordboard.tournament.settings.plan import Plan
from wordboard.tournament.storage.copies import Submission
from wordboard.tournament.storage.entries import Entries
from wordboard.tournament.storage.folder import (
    REPORT,
    STANDINGS,
    STANDINGS_CSV,
    WORDS,
    Folder,
    open_folder,
    write_json,
)
from wordboard.tournament.storage.records import (
    Games,
    Inspection,
    ProgressBar,
    digest_of,
    enforced_in,
    result_of,
)
from wordboard.wire.parsing import Json

_FAULTS_NAMED = 5
_SECONDS_FOR_LOCK, _LOCK_POLL_SECONDS = 2, 0.05
# The manifest and the live page are saved after every game. Once that has cost a second in all, they are saved only
# as often as keeps it to this share of the run.
_FREE_SECONDS = 1.0
_SHARE_OF_TIME = 0.02


@contextmanager
def host(plan: Plan, progress: ProgressBar, warn: Callable[[str], None]) -> Iterator["Run"]:
    with venue_for(plan, warn) as venue, _locked(plan.out):
        yield Run(plan, venue, progress, warn)


class Run:
    """One start of the command. Creating it checks the folder and enters the bots, and a refusal writes nothing."""

    def __init__(self, plan: Plan, venue: Venue, progress: ProgressBar, warn: Callable[[str], None]) -> None:
        self.folder = open_folder(plan)
        self._manifest = self.folder.manifest
        plan = plan.with_names_of(self._manifest.everyone)
        _check_size(plan, self.folder)
        self._plan, self._venue, self._progress = plan, venue, progress
        found = self._inspect(self.folder)
        self.results = found.results
        self._entries = entries = Entries(plan, self.folder, found)
        waiting = self._inspect(self.folder.rerun).results if self._manifest.rerunning else {}
        self.events, self.changed_files = entries.update(waiting), entries.changed_files
        self.replaced: dict[str, Path] = {}  # where the old games of each re-run went
        seeds.hide_from_bots(self.folder.master)
        self._due = [
            bot.with_passed_variables()
            for bot in plan.bots
            if bot.name in self._manifest.bots and len(self._games(bot.name)) < plan.terms.games
        ]
        self._words = pack_words(plan.bound.game.dictionary)
        try:
            self._get_ready(warn)
            self._try_bots()
        except BaseException:
            if self.folder.is_new:
                entries.copies.keep_only([])
            raise
        self._live = pages.LivePage(self.folder, plan.bound.definition, self.results)
        self._begin()

    def play(self) -> Json:
        """Play the games that the folder lacks, and return the standings. They are final unless entries stay open."""
        try:
            with self._live.kept_fresh():
                self._play_missing_games()
                self._complete_reruns()
                ranked = standings.rank(self._manifest, self.results)
                if not self._manifest.entries_open:
                    self._publish(ranked)
        except BaseException:
            with suppress(OSError):
                self._checkpoint("stopped")
            raise
        for bot in self._due:
            self._entries.recheck_files(bot)
        is_open = self._manifest.entries_open
        self._entries.copies.keep_only(self._manifest.versions.items(), descriptions_only=not is_open)
        if is_open:
            self._checkpoint("open", ranked)
        else:
            self._live.update("finished", ranked)
            write_json(self.folder.path / STANDINGS, ranked)  # last: programs wait for it
        return ranked

    def _inspect(self, folder: Folder) -> Inspection:
        found = Inspection(folder, self._plan.bound)
        if faults := list(found.check_records(self._progress)):
            named = " ".join(f"{path} is damaged: {text}" for path, text in faults[:_FAULTS_NAMED])
            more = f" So are {len(faults) - _FAULTS_NAMED} more files." if len(faults) > _FAULTS_NAMED else ""
            raise bad_setting(
                f"{named}{more} Restore each, or delete it: a deleted game is played again, as a re-run."
            )
        return found

    def _get_ready(self, warn: Callable[[str], None]) -> None:
        """Give each exec: bot that is due its copy. One that cannot start forfeits, unless the settings seem wrong."""
        entries, site = self._entries, self._plan.setup.site
        places = {bot.name: entries.submissions[bot.name].places for bot in self._due if bot.kind == "exec"}
        self._environment = environment_for(self._plan.setup, places, self._venue, warn)
        build = partial(run_build, self._environment)
        with self._progress(len(places), "Entering") as advance:
            for index, bot in enumerate(self._due):
                if bot.name in places:
                    now, version = entries.submissions[bot.name], entries.version_due(bot.name)
                    self._due[index] = entries.copies.pin(bot, now, build, version)
                    advance()
        self._venue.send_copies(self._due)
        faults = {
            bot.name: fault
            for bot in self._due
            if bot.name in places and (fault := self._venue.call(why_it_cannot_start, bot))
        }
        is_contest = site.config or site.entry_folders
        if faults and (not is_contest or len(faults) == len(entries.submissions)):
            named = (f"Bot {quote(name)} cannot start. {fault}" for name, fault in faults.items())
            raise bad_setting(" ".join([*named, "No game was played."]))
        for name, fault in faults.items():
            warn(f"{name} forfeits its games, since it cannot start. {fault.splitlines()[0]}")

    def _try_bots(self) -> None:
        """Try the bots that already have games, so that a broken version or a forgotten flag cannot spoil those."""
        way_out = "" if self._plan.rerun else " Fix that, or --withdraw the bot."
        with self._progress(len(trials := list(self._trials())), "Trying") as advance:
            _pass_trials(trials, self._venue, f"No game was played or replaced.{way_out}", advance)

    def _trials(self) -> Iterator[tuple[Match, int | None]]:
        for bot in self._due:
            answered = [number for number, game in self.results[bot.name].items() if game.turns]
            if bot.kind != "builtin" and bot.name in (*self._plan.rerun, *self._entries.reruns):
                yield self._match(bot, self._plan.terms.games, TRIAL_SEED), None
            elif bot.kind == "exec" and answered:
                # Only its first answer, to a deal that it has answered before.
                yield self._match(bot, min(answered), self.folder.seed(min(answered))), 1

    def _match(self, bot: Bot, number: int, seed: str) -> Match:
        return Match(self._plan.terms, bot, number, seed, self._words, self._environment)

    def _games(self, name: str) -> Games:
        """Return a bot's games so far. During a re-run, those are the new ones."""
        return self._entries.reruns.get(name, self.results[name])

    def _begin(self) -> None:
        plan, manifest = self._plan, self._manifest
        if plan.master is None and manifest.master_seed is None:
            seeds.store(self.folder.master, manifest.commitment)
        remove_drafts(plan.out)
        # Whoever waits for the standings must not get those of the last run.
        if self._due or self.events or manifest.rerunning or not self.folder.form.is_current:
            for name in (STANDINGS, STANDINGS_CSV, REPORT):
                (plan.out / name).unlink(missing_ok=True)
        # Before the manifest is saved, or a kill would leave one version's games under the hash of another.
        self.folder.drop_reruns(but=[name for name, games in self._entries.reruns.items() if games])
        self._checkpoint("running")
        if plan.terms.has_own_list:
            write_atomically(plan.out / WORDS, plan.bound.game.dictionary.text)

    def _play_missing_games(self) -> None:
        folder, games = self.folder, self._plan.terms.games
        self._unseal_public_deals()
        started, spent = time.monotonic(), 0.0
        with self._progress(sum(games - len(self._games(bot.name)) for bot in self._due), "Games") as advance:
            for match, record in _play_unchanged(self._matches(), self._venue, self._entries.submissions):
                name, number = match.bot.name, match.number
                result = result_of(self._plan.bound.definition, record)
                public = self._may_be_public(number, last=name)
                place = folder.rerun if name in self._entries.reruns else folder
                place.keep(name, number, record, sealed=not public)
                self._games(name)[number] = result
                if public:
                    folder.unseal(number)
                advance()
                now = time.monotonic()
                if spent <= _FREE_SECONDS + _SHARE_OF_TIME * (now - started):
                    self._checkpoint("running")
                    spent += time.monotonic() - now

    def _matches(self) -> Iterator[Match]:
        """Yield the matches that are due, deal by deal, so that provisional standings grow as the run goes."""
        for number in range(self._plan.terms.games):
            for bot in self._due:
                if number not in self._games(bot.name):
                    yield self._match(bot, number, self.folder.seed(number))

    def _complete_reruns(self) -> None:
        for bot in self._plan.bots:
            if bot.name in self._entries.reruns:
                self.replaced[bot.name] = self.folder.replace_games(bot.name)
                self._entries.complete_rerun(bot)
                self._checkpoint("running")
        if self.replaced:
            self.folder.drop_reruns()
            self._unseal_public_deals()

    def _unseal_public_deals(self) -> None:
        for number in filter(self._may_be_public, range(self._plan.terms.games)):
            self.folder.unseal(number)

    def _may_be_public(self, number: int, last: str | None = None) -> bool:
        """Whether nobody is left to play that deal, once the bot `last` has."""
        manifest = self._manifest
        return not (manifest.entries_open or manifest.rerunning) and all(
            number in self.results[name] or name == last for name in manifest.bots
        )

    def _checkpoint(self, state: pages.RunState, ranked: Json | None = None) -> None:
        measure = self._plan.terms.measure
        self._manifest.played = {name: digest_of(games, measure) for name, games in self.results.items()}
        self._manifest.enforced = {
            name: enforced_in(games)
            for name, entry in self._manifest.everyone.items()
            if entry.player.startswith("exec:") and (games := self.results[name])
        }
        self._entries.update_catching_up()
        self.folder.save_manifest()
        self._live.update(state, ranked)

    def _publish(self, ranked: Json) -> None:
        folder, manifest = self.folder, self._manifest
        folder.unseal_replaced()
        manifest.master_seed = folder.master
        self._checkpoint("running")
        if folder.is_new:  # any other folder may be a copy, whose original still needs the stored seed
            with suppress(OSError):
                seeds.stored_path(manifest.commitment).unlink()
        write_atomically(
            folder.path / REPORT, pages.render_report(folder, self._plan.bound, ranked, self.results)
        )
        write_atomically(folder.path / STANDINGS_CSV, standings.as_csv(ranked))


def play_in_order(plan: Plan, master: str, warn: Callable[[str], None]) -> Generator[list[Json], None, None]:
    """Play without a folder, and yield each deal's records. Deals come in their own order, however many jobs play."""
    seeds.hide_from_bots(master)
    bots, words = [bot.with_passed_variables() for bot in plan.bots], pack_words(plan.bound.game.dictionary)
    with venue_for(plan, warn) as venue, temporary_copies(bots, [], plan.setup, venue, warn) as ready:
        bots, environment, submissions = ready
        outside = [bot for bot in bots if bot.kind != "builtin"]
        trials = [(Match(plan.terms, bot, 0, TRIAL_SEED, words, environment), 1) for bot in outside]
        _pass_trials(trials, venue, "No deal was played.")
        deals = (
            (number, seeds.game_seed(master, plan.terms.game, number)) for number in range(plan.terms.games)
        )
        matches = (Match(plan.terms, bot, *deal, words, environment) for deal in deals for bot in bots)
        ended: dict[int, dict[str, Json]] = defaultdict(dict)
        due = 0
        for match, record in _play_unchanged(matches, venue, submissions):
            ended[match.number][match.bot.name] = record
            while len(ended[due]) == len(bots):
                records, due = ended.pop(due), due + 1
                yield [records[bot.name] for bot in bots]


def _pass_trials(
    trials: Iterable[tuple[Match, int | None]],
    venue: Venue,
    ending: str,
    advance: Callable[[], None] = lambda: None,
) -> None:
    """Run each match's trial, with so many checks. If any bots fail, refuse to go on, and name them all."""
    faults = []
    for match, checks in trials:
        if failure := venue.call(first_failure, match, checks):
            faults.append(f"Bot {quote(match.bot.name)} fails the check that it {failure}")
        advance()
    if faults:
        raise bad_setting("\n".join([*faults, ending]))


def _play_unchanged(
    matches: Iterator[Match], venue: Venue, submissions: dict[str, Submission]
) -> Iterator[tuple[Match, Json]]:
    """Play the matches, but stop before yielding the record of a bot whose files in place have changed."""
    for match, record in venue.play(matches):
        if submission := submissions.get(match.bot.name):
            submission.check_in_place(match.bot.name)
        yield match, record


def _check_size(plan: Plan, folder: Folder) -> None:
    playing = sum(not plan.leaves_out(bot.name, folder.manifest.withdrawn) for bot in plan.bots)
    if playing > folder.form.most_bots:
        raise bad_setting(
            f"That is {playing:,} bots, and a tournament ranks at most {MOST_BOTS}. Play them in groups."
        )


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Lock a tournament's folder, so that it has one run at a time."""
    is_new = not path.exists()
    path.mkdir(parents=True, exist_ok=True)
    handle = os.open(path, os.O_RDONLY)
    deadline = time.monotonic() + _SECONDS_FOR_LOCK
    try:
        while not _try_lock(handle):
            if time.monotonic() > deadline:
                raise bad_setting(f"Another tournament is running in {path}.")
            time.sleep(_LOCK_POLL_SECONDS)
        yield
    finally:
        if is_new:
            with suppress(OSError):
                path.rmdir()  # it is empty only if the run was refused
        os.close(handle)


def _try_lock(handle: int) -> bool:
    with suppress(BlockingIOError):
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False
