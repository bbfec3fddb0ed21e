"""From the organiser's file and flags to a tournament that is ready to run."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path

from wordboard.core.game import AnyGame
from wordboard.engine import Engine
from wordboard.tournament import seeds
from wordboard.tournament.config_file import read_config
from wordboard.tournament.settings import Bot, Terms, bad_setting, bot_from_flag, check_names
from wordboard.wire.parsing import Json

# Each pair is one choice made in two ways. A flag replaces the file's choice, whichever way it was made.
_ALTERNATIVES = (("seed", "seed_file"), ("jobs", "scheduler"))


@dataclass(frozen=True)
class Plan:
    game: AnyGame
    terms: Terms
    bots: list[Bot]
    out: Path
    master: str | None = field(repr=False)
    jobs: int
    scheduler: str | None
    dictionaries: Path | None
    withdraw: Sequence[str]
    reinstate: Sequence[str]
    # None leaves these as the folder has them: a forgotten flag must not give away the seed or a token.
    keep_open: bool | None
    clean_env: bool | None


def gather_settings(config: Path | None, bots: Iterable[str], flags: Json) -> Json:
    """The file's settings, overridden by the flags. The bots that either enters or withdraws all count."""
    from_file = read_config(config) if config else {}
    given = {key: value for key, value in flags.items() if value not in (None, ())}
    for pair in _ALTERNATIVES:
        if given.keys() & pair:
            from_file = {key: value for key, value in from_file.items() if key not in pair}
        if (given | from_file).keys() >= set(pair):
            raise bad_setting(
                "Give only one of " + " and ".join("--" + key.replace("_", "-") for key in pair) + "."
            )
    settings = from_file | given | {"bots": [*from_file.get("bots", ()), *map(bot_from_flag, bots)]}
    for key in ("withdraw", "reinstate"):
        settings[key] = [*from_file.get(key, ()), *given.get(key, ())]
    for flag, key in (("game", "game"), ("out", "out"), ("bot", "bots")):
        if not settings.get(key):
            raise bad_setting(f"Give --{flag}, or set it in a --config file.")
    check_names([bot.name for bot in settings["bots"]])
    return settings


def make_plan(engine: Engine, settings: Json) -> Plan:
    game = engine.game(settings["game"], settings.get("dictionary"))
    game.new("")  # a list that allows no deal is refused now
    chosen: Json = {each.name: settings[each.name] for each in fields(Terms) if each.name in settings} | {
        "dictionary": game.dictionary.id,
        "dictionary_sha256": game.dictionary.sha256,
        "rules": game.rules,
    }
    return Plan(
        game,
        Terms(**chosen),
        settings["bots"],
        settings["out"],
        seeds.read_seed_file(settings["seed_file"]) if "seed_file" in settings else settings.get("seed"),
        settings.get("jobs", 1),
        settings.get("scheduler"),
        settings["dictionaries"].resolve() if "dictionaries" in settings else None,
        settings.get("withdraw", ()),
        settings.get("reinstate", ()),
        settings.get("keep_open"),
        settings.get("clean_env"),
    )
