"""The master seed: deriving each game's seed from it, committing to it, and keeping it from the bots."""

import hmac
import os
import re
from hashlib import sha256
from pathlib import Path

from wordboard.core.errors import WordboardError
from wordboard.core.files import decode, write_atomically
from wordboard.tournament.settings import bad_setting

BROKEN_COMMITMENT = "Its master seed and salt do not hash to its commitment."

_LONGEST_FILE = 4096
_TINY_LENGTH = 7
_WORD_LENGTH = 15


def game_seed(master: str, game: str, number: int) -> str:
    """Derive one game's seed, which tells nothing of the master seed or of another game's."""
    return hmac.new(master.encode(), f"{game}:{number}".encode(), sha256).hexdigest()[:32]


def commitment(salt: str, master: str) -> str:
    return sha256(f"{salt}:{master}".encode()).hexdigest()


def read_seed_file(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(_LONGEST_FILE + 1)
    try:
        master = decode(data).text.strip()
    except WordboardError as error:
        raise bad_setting(f"{path}: {error.detail}") from None
    if len(master.splitlines()) != 1 or len(data) > _LONGEST_FILE:
        raise bad_setting(
            f"{path} must hold one line of text, the master seed, in at most {_LONGEST_FILE} bytes."
        )
    return master


def hide_from_bots(master: str) -> None:
    """Remove each of our variables that holds the master seed, as `--seed "$SEED"` leaves one that bots may get."""
    for name, value in list(os.environ.items()):
        if _gives_away(master, name, value):
            del os.environ[name]


def _gives_away(master: str, name: str, value: str) -> bool:
    """Whether a variable holds the master seed. A short seed also turns up by chance, as `1` or `practice` may."""
    if len(master) <= _TINY_LENGTH:
        return value == master and "SEED" in name.upper() and name != "PYTHONHASHSEED"
    if len(master) <= _WORD_LENGTH:
        return bool(re.search(rf"(?<![\w/.-]){re.escape(master)}(?![\w/.-])", value))
    return master in value


def state_folder() -> Path:
    """Return the folder where random master seeds and entries' copies wait for a later run, away from all results."""
    return Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state").absolute() / "wordboard"


def stored_path(committed: str) -> Path:
    return state_folder() / "seeds" / committed


def store(master: str, committed: str) -> None:
    path = stored_path(committed)
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        write_atomically(path, master.encode(), 0o600)
    except OSError as error:
        raise bad_setting(
            f"Cannot keep the random seed in {path.parent}: {error.strerror}. Use --seed-file."
        ) from None
