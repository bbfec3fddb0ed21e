"""A tournament's settings in a TOML file."""

import tomllib
from pathlib import Path
from typing import Any

from marshmallow import ValidationError

from wordboard.core.errors import WordboardError
from wordboard.core.text import decode
from wordboard.engine.registry import GameName
from wordboard.tournament.settings import RANGES, Bot, bad_setting
from wordboard.wire.fields import Boolean, Field, Integer, Nested, Seed, Text, schema
from wordboard.wire.parsing import Json, check


class _Table(Field):
    def __init__(self, item: Field) -> None:
        super().__init__()
        self.item = item

    def read(self, value: Any) -> Json:
        if type(value) is not dict:
            raise ValidationError("must be a table, such as [bots.NAME]")
        table = {}
        for key, item in value.items():
            try:
                table[key] = self.item.read(item)
            except ValidationError as error:
                raise ValidationError({key: error.messages}) from None
        return table


_LONG_TEXT = 32_768
_PATHS = ("out", "seed_file", "dictionaries")
_BOT = schema(
    player=Text(_LONG_TEXT, required=True),
    cwd=Text(_LONG_TEXT),
    env=_Table(Text(_LONG_TEXT)),
    headers=_Table(Text(_LONG_TEXT)),
    moves=Boolean(),
)
_FILE = schema(
    game=GameName(),
    dictionary=Text(),
    seed=Seed(),
    scheduler=Text(_LONG_TEXT),
    bots=_Table(Nested(_BOT)),
    **{key: Text(_LONG_TEXT) for key in _PATHS},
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
