"""A tournament's settings in a TOML file."""

import tomllib
from pathlib import Path

from wordboard.core.errors import WordboardError
from wordboard.core.text import decode
from wordboard.engine.registry import GameName
from wordboard.tournament.fields import LONG_TEXT, MOST_ITEMS, Table
from wordboard.tournament.settings import RANGES, Bot, bad_setting
from wordboard.wire.fields import Array, Boolean, Integer, Nested, Seed, Text, schema
from wordboard.wire.parsing import Json, check

_PATHS = ("out", "seed_file", "dictionaries")
_BOT = schema(
    player=Text(LONG_TEXT, required=True),
    cwd=Text(LONG_TEXT),
    env=Table(Text(LONG_TEXT)),
    headers=Table(Text(LONG_TEXT)),
    moves=Boolean(),
)
_FILE = schema(
    game=GameName(),
    dictionary=Text(),
    seed=Seed(),
    scheduler=Text(LONG_TEXT),
    keep_open=Boolean(),
    clean_env=Boolean(),
    withdraw=Array(Text(), MOST_ITEMS),
    reinstate=Array(Text(), MOST_ITEMS),
    bots=Table(Nested(_BOT)),
    **{key: Text(LONG_TEXT) for key in _PATHS},
    **{key: Integer(*bounds) for key, bounds in RANGES.items()},
)


def read_config(path: Path) -> Json:
    """The settings in a TOML file, named as the flags are. Paths in it are relative to the file."""
    try:
        document = tomllib.loads(decode(path.read_bytes()))
        named = {key.replace("-", "_"): value for key, value in document.items()}
        if len(named) < len(document):
            raise bad_setting("A setting is given twice, with - and with _.")
        settings: Json = check(_FILE, named)
        base = path.parent.resolve()
        settings["bots"] = [Bot(name, **entry, base=base) for name, entry in settings.get("bots", {}).items()]
    except (tomllib.TOMLDecodeError, RecursionError, WordboardError) as error:
        raise bad_setting(f"{path}: {error}") from None
    return settings | {key: base / settings[key] for key in _PATHS if key in settings}
