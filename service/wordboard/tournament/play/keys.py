"""Keeping the keys that a bot was given out of all that it says, since that is published."""

import json
import re
from urllib.parse import quote, unquote

from wordboard.tournament.settings import URL_KEY, Bot

_HIDDEN = "[hidden]"
# A key may be printed in part, wrapped or cut off, so every stretch of it that is this long is hidden.
_STRETCH = 8
# A shorter value is hidden only as a whole word. Below this it is a setting, such as LEVEL=3, and stays.
_SHORTEST = 4


class Keys:
    """The values of a bot's variables and headers, and the keys in its URL."""

    def __init__(self, bot: Bot) -> None:
        values = [value.strip() for value in (*bot.env.values(), *bot.headers.values())]
        values += [value.strip().rpartition(" ")[2] for value in bot.headers.values()]  # without "Bearer"
        for part in URL_KEY.findall(bot.player) if bot.is_url else ():
            written = [re.sub(r"^[^=]*=(?=[^=])", "", pair) for pair in part.split("&")]  # without "code="
            values += [*written, *map(unquote, written)]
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
