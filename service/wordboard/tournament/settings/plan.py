"""From the organiser's file and flags to a tournament that is ready to run."""

import os
import re
import tomllib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import NamedTuple

from wordboard.core.errors import WordboardError, quote
from wordboard.core.files import decode
from wordboard.core.game import FIRST_RULES
from wordboard.engine import Engine
from wordboard.engine.registry import GameName
from wordboard.games import AnyBound
from wordboard.tournament.settings import (
    LIMIT_RANGE,
    LONGEST_NAME,
    MEASURES,
    RANGES,
    Bot,
    Limits,
    Terms,
    bad_setting,
    bots_in,
    check_names,
    entries_in,
    seeds,
    showable,
    spelled_as_in,
    split_flag,
)
from wordboard.tournament.settings.places import Site
from wordboard.wire.fields import Array, Boolean, Choice, Integer, Nested, Seed, Table, Text, schema
from wordboard.wire.parsing import Json, check, read_bytes

LONG_TEXT = 32_768
MOST_ITEMS = 1_000_000
MOST_BYTES = 1024 * 1024
# tomllib's time and memory grow with the square of a key's parts. Ours have at most four.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){32}""")

_PATHS = ("out", "seed_file", "dictionaries")
_ENTRY = {
    "player": Text(LONG_TEXT, required=True),
    "env": Table(Text(LONG_TEXT)),
    "pass_env": Array(Text(), MOST_ITEMS),
    "read": Array(Text(LONG_TEXT), MOST_ITEMS),
    "network": Boolean(),
    "build": Text(LONG_TEXT),
    "moves": Boolean(),
}
_BOT = schema(**_ENTRY, cwd=Text(LONG_TEXT), headers=Table(Text(LONG_TEXT)))
_FILE = schema(
    game=GameName(),
    dictionary=Text(),
    measure=Choice(*MEASURES),
    seed=Seed(),
    scheduler=Text(LONG_TEXT),
    keep_open=Boolean(),
    clean_env=Boolean(),
    trust_bots=Boolean(),
    solver=Boolean(),
    pass_env=Array(Text(), MOST_ITEMS),
    withdraw=Array(Text(LONGEST_NAME), MOST_ITEMS),
    reinstate=Array(Text(LONGEST_NAME), MOST_ITEMS),
    bots=Table(Nested(_BOT), "a table of names, such as [bots.NAME]"),
    entries=Table(Nested(schema(**_ENTRY)), "a table of folders, such as [entries.FOLDER]"),
    **{key: Text(LONG_TEXT) for key in _PATHS},
    **{key: Integer(*bounds) for key, bounds in RANGES.items()},
    **{key: Integer(*LIMIT_RANGE) for key in Limits._fields},
)


def read_config(path: Path) -> Json:
    """Read the settings in a TOML file, where they are named as the flags are. Its paths are relative to the file."""
    try:
        document = _parse_toml(decode(read_bytes(path, MOST_BYTES)).text)
        named = {key.replace("-", "_"): value for key, value in document.items()}
        if len(named) < len(document):
            raise bad_setting("A setting is given twice, with - and with _.")
        settings: Json = check(_FILE, named)
        base = path.parent.resolve()
        settings["bots"] = [Bot(name, **entry, base=base) for name, entry in settings.get("bots", {}).items()]
        settings["entries"] = [(base, *each) for each in settings.get("entries", {}).items()]
    except (tomllib.TOMLDecodeError, WordboardError) as error:
        raise bad_setting(f"{path}: {error}") from None
    return settings | {key: base / settings[key] for key in _PATHS if key in settings}


def _parse_toml(text: str) -> Json:
    if _DEEP_KEY.search(text):
        raise bad_setting("A key has over 32 parts.")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        raise
    except (RecursionError, ValueError):
        raise bad_setting("A value is nested too deeply, or is a number of thousands of digits.") from None


# Each pair is one choice made in two ways. A flag replaces the file's choice, whichever way it was made.
_ALTERNATIVES = (("seed", "seed_file"), ("jobs", "scheduler"))
_SECRETS = ("out", "seed_file")
_BOT_USAGE = "--bot takes NAME=PLAYER, such as base=builtin:greedy"
_ENTRIES_USAGE = "--entries takes FOLDER=PLAYER, such as 'class=exec:python3 bot.py'"


class Setup(NamedTuple):
    """How `exec:` bots are to be run."""

    site: Site
    dictionaries: Path | None
    clean_env: bool
    trust_bots: bool
    solver: bool


@dataclass(frozen=True)
class Plan:
    """All that one run was asked to do."""

    bound: AnyBound
    terms: Terms
    bots: list[Bot]
    out: Path
    master: str | None = field(repr=False)
    jobs: int
    scheduler: str | None
    setup: Setup
    withdraw: Sequence[str]
    reinstate: Sequence[str]
    rerun: Sequence[str]
    keep_old: Sequence[str]
    # None leaves it as the folder has it: a forgotten flag must not give away the seed.
    keep_open: bool | None

    def leaves_out(self, name: str, withdrawn: Collection[str]) -> bool:
        """Whether a bot is out of the standings in this run, given those that the folder has withdrawn."""
        return (name in self.withdraw or name in withdrawn) and name not in self.reinstate

    def with_names_of(self, entered: Collection[str]) -> "Plan":
        """Return the plan with each bot's name spelled as the folder spells it."""
        bots = [replace(bot, name=spelled_as_in(entered, bot.name)) for bot in self.bots]
        check_names([bot.name for bot in bots])
        known = {*entered, *(bot.name for bot in bots)}
        withdraw, reinstate, rerun, keep_old = (
            [spelled_as_in(known, name, loosely=True) for name in names]
            for names in (self.withdraw, self.reinstate, self.rerun, self.keep_old)
        )
        return replace(
            self, bots=bots, withdraw=withdraw, reinstate=reinstate, rerun=rerun, keep_old=keep_old
        )


def gather_settings(config: Path | None, flags: Json) -> Json:
    """Merge the file's settings with the flags, which win. Lists, such as of bots to enter, are taken from both."""
    from_file = in_file = read_config(config) if config else {}
    given = {key: value for key, value in flags.items() if value not in (None, ())}
    for pair in _ALTERNATIVES:
        if given.keys() & pair:
            from_file = {key: value for key, value in from_file.items() if key not in pair}
        if (given | from_file).keys() >= set(pair):
            raise bad_setting(
                "Give only one of " + " and ".join("--" + key.replace("_", "-") for key in pair) + "."
            )
    given["bots"] = [Bot(*split_flag(text, _BOT_USAGE)) for text in given.get("bots", ())]
    folders = (split_flag(text, _ENTRIES_USAGE) for text in given.get("entries", ()))
    given["entries"] = [(Path.cwd(), folder, {"player": player}) for folder, player in folders]
    both = ("bots", "entries", "withdraw", "reinstate", "pass_env")
    secrets = [config, *(each.get(key) for each in (in_file, given) for key in _SECRETS)]
    given |= {
        "config": config and config.absolute(),
        "secrets": [path.absolute() for path in secrets if path],
    }
    return from_file | given | {key: [*from_file.get(key, ()), *given.get(key, ())] for key in both}


def setup_of(settings: Json, *, users_own_bots: bool = False) -> Setup:
    trusted, solver = settings.get("trust_bots", False), settings.get("solver", True)
    if trusted and not solver:
        raise bad_setting("A trusted bot cannot be kept from the solver. Leave out --trust-bots.")
    folders = [base / folder for base, folder, _ in settings["entries"]]
    lists = settings["dictionaries"].resolve() if "dictionaries" in settings else None
    site = Site(settings["secrets"], settings["config"], folders, users_own_bots)
    return Setup(site, lists, settings.get("clean_env", True), trusted, solver)


def describe_skipped_files(settings: Json) -> list[str]:
    """Write a warning for each file in a folder of entries that is not an entry, unless a named bot plays it."""
    named = " ".join(bot.player for bot in settings["bots"])
    return [
        f"{showable(str(Path(folder, path.name)))} is skipped: "
        + (
            "its folder is entered."
            if path.suffix.lower() == ".zip"
            else "an entry is a folder or a zip file."
        )
        for base, folder, _ in settings["entries"]
        for path in entries_in(base / folder)[1]
        if f"/{path.name}" not in named
    ]


def list_bots(settings: Json) -> list[Bot]:
    """List the named bots, and then those in folders of entries. A named bot replaces the subfolder of its name."""
    named = {showable(bot.name) for bot in settings["bots"]}
    found = [bot for each in settings["entries"] for bot in bots_in(*each) if bot.name not in named]
    bots = [*settings["bots"], *found]
    check_names([bot.name for bot in bots])
    return bots


def as_an_entry(bot: Bot, settings: Json) -> Bot:
    """Give an author's own bot the build of the contest's entries, if those have the same player."""
    builds = (entry.get("build", "") for _, _, entry in settings["entries"] if entry["player"] == bot.player)
    return replace(bot, build=next(builds, ""))


def grant(bots: list[Bot], settings: Json) -> list[Bot]:
    """Give the bots the limits, variables, paths and network that the settings allow. BOT=VALUE is for one bot."""
    limits = Limits(**{key: settings[key] for key in Limits._fields if key in settings})
    by_name = {
        bot.name: replace(bot, limits=limits, build=bot.build or settings.get("build", "")) for bot in bots
    }

    def named(name: str) -> Bot:
        if not (bot := by_name.get(spelled_as_in(by_name, name, loosely=True))):
            raise bad_setting(f"There is no bot {quote(name)}; the bots are {', '.join(by_name)}.")
        return bot

    def meant(texts: Sequence[str]) -> Iterator[tuple[Bot, str]]:
        for text in texts:
            name, equals, value = text.rpartition("=")
            yield from ((bot, value) for bot in ([named(name)] if equals else list(by_name.values())))

    for bot, variable in meant(settings["pass_env"]):
        by_name[bot.name] = replace(bot, pass_env=[*bot.pass_env, variable])
    for bot, path in meant(settings.get("read", ())):
        from_base = path if Path(path).is_absolute() else os.path.relpath(path, bot.base)
        by_name[bot.name] = replace(bot, read=[*bot.read, from_base])
    for bot in map(named, settings.get("network", ())):
        by_name[bot.name] = replace(bot, network=True)
    return [by_name[bot.name] for bot in bots]


def choose_game(engine: Engine, settings: Json) -> tuple[AnyBound, Terms]:
    bound = engine.bind(settings["game"], settings.get("dictionary"), settings.get("rules", FIRST_RULES))
    game = bound.game
    game.new("")  # a list that allows no deal is refused now
    chosen: Json = {each.name: settings[each.name] for each in fields(Terms) if each.name in settings} | {
        "dictionary": game.dictionary.id,
        "dictionary_sha256": game.dictionary.sha256,
    }
    return bound, Terms(**chosen)


def make_plan(engine: Engine, settings: Json, *, users_own_bots: bool = False) -> Plan:
    bots = list_bots(settings)
    for flag, value in (("game", settings.get("game")), ("out", settings.get("out")), ("bot", bots)):
        if not value:
            raise bad_setting(f"Give --{flag}, or set it in a --config file.")
    return Plan(
        *choose_game(engine, settings),
        grant(bots, settings),
        settings["out"],
        seeds.read_seed_file(settings["seed_file"]) if "seed_file" in settings else settings.get("seed"),
        settings.get("jobs", 1),
        settings.get("scheduler"),
        setup_of(settings, users_own_bots=users_own_bots),
        settings["withdraw"],
        settings["reinstate"],
        settings.get("rerun", ()),
        settings.get("keep_old", ()),
        settings.get("keep_open"),
    )
