"""The variables that an `exec:` bot starts with."""

import os
from pathlib import Path
from typing import NamedTuple

_DICTIONARIES = "WORDBOARD_DICTIONARIES"
# What a program needs in order to start, and holds no secret.
_HARMLESS = ("PATH", "HOME", "LANG", "LC_ALL", "LC_CTYPE", "TMPDIR", "TZ", _DICTIONARIES)


class Environment(NamedTuple):
    clean: bool = False
    dictionaries: Path | None = None  # absolute

    def variables(self) -> dict[str, str]:
        """On the machine where the bot runs. A cluster's worker that lacks the folder may name one of its own."""
        variables = {key: value for key, value in os.environ.items() if key in _HARMLESS or not self.clean}
        if self.dictionaries and self.dictionaries.is_dir():
            variables[_DICTIONARIES] = str(self.dictionaries)
        return variables
