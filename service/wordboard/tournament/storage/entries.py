"""Bringing a manifest's entries up to date with the command and with the games on disk, and noting each change."""

import re
import shlex
from dataclasses import asdict, replace
from functools import partial
from hashlib import sha256
from pathlib import Path

from wordboard.core.errors import quote
from wordboard.tournament.settings import Bot, bad_setting, check_names, seeds, showable
from wordboard.tournament.settings.keys import public_player
from wordboard.tournament.settings.places import places_of
from wordboard.tournament.settings.plan import Plan
from wordboard.tournament.storage.copies import Copies, Submission
from wordboard.tournament.storage.folder import Folder
from wordboard.tournament.storage.manifest import Entry, HistoryEvent, timestamp
from wordboard.tournament.storage.records import Inspection, Results, digest_of


class Entries:
    """The bots of one run. This changes the manifest only in memory, so a refusal leaves the folder as it was."""

    def __init__(self, plan: Plan, folder: Folder, found: Inspection) -> None:
        self._plan, self._results = plan, found.results
        self._manifest, self._form = folder.manifest, folder.form
        self._public = folder.manifest.master_seed is not None, len(found.public_deals)
        self._hashed = partial(seeds.commitment, folder.manifest.salt)
        self.copies = Copies(folder.copies)
        if folder.manifest.master_seed is None:
            self._hide_earlier_entries()
        playing = [bot for bot in plan.bots if bot.kind == "exec" and not self._stays_out(bot.name)]
        # A bot that stays out keeps its folder from the others, but what it may read no longer matters.
        places = places_of(
            (replace(bot, read=()) if self._stays_out(bot.name) else bot for bot in plan.bots),
            plan.setup.site,
        )
        self.submissions = {bot.name: Submission(bot, places[bot.name]) for bot in playing}
        # By bot, those that are not what its games were played with.
        self.changed_files: dict[str, list[str]] = {}
        # The new games of each bot that is being played again. Its old games and entry stand until these are complete.
        self.reruns: Results = {}

    def update(self, waiting: Results) -> list[HistoryEvent]:
        """Enter, withdraw and reinstate bots, and return the new events. `waiting` are the games of stopped re-runs."""
        manifest, plan = self._manifest, self._plan
        known = len(manifest.history)
        self._check_request()
        self._note_lost_games()
        stopped, manifest.rerunning = manifest.rerunning, {}
        for bot in plan.bots:
            self._choose_rerun(bot, stopped.get(bot.name), waiting)
        for bot in plan.bots:
            if bot.name not in self.reruns:
                self._enter(bot)
        for name in plan.reinstate:
            if name in manifest.withdrawn:
                manifest.bots[name] = manifest.withdrawn.pop(name)
                self._note("reinstated", name, manifest.terms.games - len(self._results[name]))
        for name in plan.withdraw:
            if name in manifest.bots:
                manifest.withdrawn[name] = manifest.bots.pop(name)
                self._note("withdrawn", name, len(self._results[name]))
        self._check_nobody_is_left_out()
        for name in self.submissions:
            if name not in self.reruns:
                self._compare_files(name)
        self._check_nobody_is_unplayed()
        if plan.keep_open is not None:
            manifest.entries_open = plan.keep_open
        manifest.clean_env = plan.setup.clean_env
        events = manifest.history[known:]
        manifest.catching_up += [
            event.bot for event in events if event.event in ("entered", "reinstated", "rerun")
        ]
        return events

    def update_catching_up(self) -> None:
        """Note which bots are still behind. They get no place until they are level, so as to hold nobody back."""
        manifest = self._manifest
        played = {name: len(self._results[name]) for name in manifest.bots}
        behind = played.keys() & manifest.catching_up
        level = min(
            (games for name, games in played.items() if name not in behind), default=max(played.values())
        )
        manifest.catching_up = sorted(name for name in behind if played[name] < level)

    def complete_rerun(self, bot: Bot) -> None:
        manifest, name = self._manifest, bot.name
        self._results[name] = {}
        self._enter(bot)
        if name in self.submissions:
            manifest.versions[name] = self.submissions[name].version
        self._results[name] = self.reruns.pop(name)
        del manifest.rerunning[name]

    def _check_request(self) -> None:
        plan, out = self._plan, self._plan.out
        names = dict.fromkeys([*self._manifest.everyone, *(bot.name for bot in plan.bots)])
        check_names(list(names))
        for name in (*plan.withdraw, *plan.reinstate, *plan.rerun, *plan.keep_old):
            if name not in names:
                raise bad_setting(f"There is no bot {quote(name)} in {out}; it has {', '.join(names)}.")
            if name in plan.withdraw and name in plan.reinstate:
                raise bad_setting(f"Bot {quote(name)} cannot be both withdrawn and reinstated.")
        for name in plan.rerun:
            if self._stays_out(name):
                raise bad_setting(
                    f"Bot {quote(name)} is withdrawn, so it cannot be re-run; --reinstate it too."
                )
        if plan.keep_open and any(self._public):
            raise bad_setting(
                f"Entries cannot be kept open: deals in {out} are public already. Run with --close in its place."
            )

    def _stays_out(self, name: str) -> bool:
        return self._plan.leaves_out(name, self._manifest.withdrawn)

    def _note_lost_games(self) -> None:
        manifest = self._manifest
        on_disk = {name: len(games) for name, games in self._results.items()}
        for event in self._form.missing_history(on_disk, self._public[1]):
            self._note(*event)
        for name, then in manifest.played.items():
            now = digest_of(self._results[name], manifest.terms.measure)
            if now.games < then.games:
                self._note("rerun" if name in manifest.bots else "deleted", name, then.games - now.games)
            elif now.games == then.games and now != then:
                self._note("replaced", name, now.games)

    def _choose_rerun(self, bot: Bot, stopped: str | None, waiting: Results) -> None:
        """Start or resume a bot's re-run. A stopped one resumes without the flag, unless the entry changed again."""
        name = bot.name
        if self._results.get(name) and not self._stays_out(name):
            files = self.submissions[name].version if name in self.submissions else None
            version = sha256(repr((self._describe(bot), files)).encode()).hexdigest()
            if version == stopped:
                self._manifest.rerunning[name], self.reruns[name] = version, waiting[name]
            elif name in self._plan.rerun:
                self._manifest.rerunning[name], self.reruns[name] = version, {}
                self._note("rerun", name, len(self._results[name]))
        elif name in self._plan.rerun:  # it has no game to replace
            self._manifest.versions.pop(name, None)

    def _enter(self, bot: Bot) -> None:
        manifest, entry = self._manifest, self._describe(bot)
        stored = manifest.everyone.get(bot.name)
        was = stored and self._made_public(stored)
        if entry == was or (bot.name in manifest.withdrawn and bot.name not in self._plan.reinstate):
            return
        if was and self._results[bot.name]:
            changed = " and ".join(key for key, value in asdict(entry).items() if getattr(was, key) != value)
            raise bad_setting(
                f"{self._plan.out} holds another tournament: bot {quote(bot.name)} has another setting for "
                f"{changed}. Enter it under a new name, or play it again with --rerun."
            )
        if not was and any(self._results.values()):
            manifest.late.append(bot.name)
        manifest.withdrawn.pop(bot.name, None)
        manifest.versions.pop(bot.name, None)
        manifest.bots[bot.name] = entry
        self._results.setdefault(bot.name, {})
        self._note("entered", bot.name, manifest.terms.games)

    def version_due(self, name: str) -> str | None:
        """Return the version that a bot must play, or None if that is today's and has played no game yet."""
        now = self.submissions[name].version
        due = now if name in self.reruns else self._manifest.versions.get(name, "unknown")
        return None if due == now and not self.reruns.get(name, self._results[name]) else due

    def recheck_files(self, bot: Bot) -> None:
        """Note any change that was made to a bot's files during the run."""
        if bot.name in self.submissions:
            self.submissions[bot.name] = Submission(bot, self.submissions[bot.name].places)
            self._compare_files(bot.name)

    def _compare_files(self, name: str) -> None:
        versions, now = self._manifest.versions, self.submissions[name]
        if name in versions:
            if versions[name] != now.version:
                self.changed_files[name] = self.copies.changes(name, versions[name], now)
        elif self._results[name] and (
            changed := self._form.changed_before_versions(name, now.hashes.values())
        ):
            self.changed_files[name] = changed
        else:
            versions[name] = now.version

    def _check_nobody_is_unplayed(self) -> None:
        """Refuse to close while a changed entry is unplayed, since that is unfair once the seed is public."""
        unplayed = [name for name in self.changed_files if name not in self._plan.keep_old]
        if unplayed and self._plan.keep_open is False and self._manifest.master_seed is None:
            rerun, keep = (
                shlex.join(f"{flag}={name}" for name in unplayed) for flag in ("--rerun", "--keep-old")
            )
            raise bad_setting(
                f"The tournament was not closed, since these have changed and are unplayed: {', '.join(unplayed)}. "
                f"To play the new files, add {rerun}. To let the old games stand, add {keep}."
            )

    def _check_nobody_is_left_out(self) -> None:
        given = {bot.name for bot in self._plan.bots}
        if missing := [name for name in self._manifest.bots if name not in given]:
            raise bad_setting(
                f"{self._plan.out} holds another tournament: bot {quote(missing[0])} is missing from the command. "
                "Give it again, --withdraw it, or use another --out."
            )
        if not self._manifest.bots:
            raise bad_setting("That would withdraw every bot.")

    def _describe(self, bot: Bot) -> Entry:
        env, headers = (
            self._hashed(repr(sorted(table.items()))) if table else None for table in (bot.env, bot.headers)
        )
        was = self._manifest.everyone.get(bot.name)
        cwd = was.cwd if was else showable(bot.cwd)  # an entry may move: its version tells of any change
        return self._made_public(Entry(bot.player, cwd, bot.moves, env, headers))

    def _made_public(self, entry: Entry) -> Entry:
        cwd = f"[hidden]/{Path(entry.cwd).name}" if Path(entry.cwd).is_absolute() else entry.cwd
        return replace(entry, player=public_player(entry.player, self._hashed), cwd=cwd)

    def _hide_earlier_entries(self) -> None:
        """Hide the keys and paths that an earlier release stored, since this folder is still to be published."""
        manifest = self._manifest
        for entries in (manifest.bots, manifest.withdrawn):
            entries |= {name: self._made_public(entry) for name, entry in entries.items()}
        manifest.history = [
            replace(event, player=public_player(event.player, self._hashed)) for event in manifest.history
        ]
        for name, files in manifest.files.items():
            manifest.files[name] = {
                re.sub(r"^/(?:.*?/)??((bin/)?[^/]*)$", r"\1", file): files[file] for file in files
            }

    def _note(self, event: str, name: str, games: int) -> None:
        player = self._manifest.everyone[name].player
        self._manifest.history.append(HistoryEvent(timestamp(), event, name, player, games, *self._public))
