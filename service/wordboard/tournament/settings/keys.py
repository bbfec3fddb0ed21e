"""Keeping the keys that a bot was given out of its published entry, and out of all that it says."""

import json
import os
import re
import shlex
from collections.abc import Callable
from urllib.parse import quote, unquote

from wordboard.tournament.settings import SCRIPT_SUFFIXES, Bot

_HIDDEN = "[hidden]"
# A key may be printed in part, wrapped or cut off, so every stretch of it that is this long is hidden.
_STRETCH = 8
# A shorter value is hidden only as a whole word. Below this it is a setting, such as LEVEL=3, and stays.
_SHORTEST = 4
_LONG = 16  # a part of a URL or a command that is this long may be a key
# Where hosts put a key in a URL: its query, or a long part of its path.
_URL_KEY = re.compile(rf"(?<=\?).+|(?<=[^/]/)[^/?]{{{_LONG},}}")
_FLAG = re.compile(r"(--?[\w.-]+|[A-Z_]+)=(?=[^=])|--[a-z-]+$|")
_ABSOLUTE_PATH = re.compile(r"(^|[\s:=])[/~]")
_ALREADY_HIDDEN = re.compile(r"\[hidden:[0-9a-f]{16}]")


def public_player(player: str, hashed: Callable[[str], str]) -> str:
    """Return a player as the folder shows it: each key or absolute path becomes its hash, so a change still shows."""

    def hide(text: str) -> str:
        return text if _ALREADY_HIDDEN.fullmatch(text) else f"[hidden:{hashed(text)[:16]}]"

    if not player.startswith("exec:"):
        return _URL_KEY.sub(lambda key: hide(key[0]), player)
    command, shown = shlex.split(player.removeprefix("exec:")), []
    for flag, value in map(_flag_and_value, command):
        shown.append(flag + (hide(value) if _may_be_a_key(value) or _ABSOLUTE_PATH.search(value) else value))
    return player if shown == command else "exec:" + shlex.join(shown)


def _flag_and_value(argument: str) -> tuple[str, str]:
    value = _FLAG.sub("", argument, count=1)
    return argument.removesuffix(value), value


def _may_be_a_key(value: str) -> bool:
    return len(value) >= _LONG and (" " in value or not value.endswith(SCRIPT_SUFFIXES))


def _keys_in(command: list[str]) -> list[str]:
    """Find the keys in a command. A program after -c is searched word by word, or its errors would be hidden too."""
    values = []
    for before, argument in zip(["", *command], command, strict=False):
        words = re.findall(r"[\w+/=.:-]+", argument) if before == "-c" else [argument]
        values += [_flag_and_value(word)[1] for word in words]
    return [value for value in values if _may_be_a_key(value) and not os.path.exists(value)]  # noqa: PTH110


class Keys:
    """A bot's secrets: the values of its variables and headers, and the keys in its URL or its commands."""

    def __init__(self, bot: Bot) -> None:
        values = [value.strip() for value in (*bot.env.values(), *bot.headers.values())]
        values += [value.strip().rpartition(" ")[2] for value in bot.headers.values()]  # without "Bearer"
        for part in _URL_KEY.findall(bot.player) if bot.is_url else ():
            written = [re.sub(r"^[^=]*=(?=[^=])", "", pair) for pair in part.split("&")]  # without "code="
            values += [*written, *map(unquote, written)]
        if bot.kind == "exec":
            values += _keys_in([*bot.command, "-c", bot.build])
        forms = {form for value in values if len(value) >= _SHORTEST for form in _as_printed(value)}
        self._stretches = {form[at : at + _STRETCH] for form in forms for at in _starts(form)}
        self._words = [re.compile(rf"(?<!\w){re.escape(form)}(?!\w)") for form in forms if not _starts(form)]

    def hide(self, text: str) -> str:
        found = [match.span() for word in self._words for match in word.finditer(text)]
        if self._stretches:
            found += [
                (at, at + _STRETCH) for at in _starts(text) if text[at : at + _STRETCH] in self._stretches
            ]
        parts, done = list[str](), 0
        for start, end in sorted(found):
            if start > done or not parts:
                parts += [text[done:start], _HIDDEN]
            done = max(done, end)
        return "".join(parts) + text[done:]


def _as_printed(value: str) -> set[str]:
    data = value.encode(errors="surrogateescape")
    in_json = json.dumps(value)[1:-1]
    return {
        value,
        repr(value)[1:-1],
        repr(data)[2:-1],
        in_json,
        in_json.replace("/", "\\/"),
        quote(data, safe=""),
    }


def _starts(text: str) -> range:
    return range(len(text) - _STRETCH + 1)
