"""The options of `make` and of `reset`, which one environment and a batch read alike."""

from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from wordboard.core.arguments import as_integer, as_seed, wrong_type
from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import Refused
from wordboard.core.game import AnyGame
from wordboard.dictionaries.bundled import BUNDLED_IDS
from wordboard.library import load_dictionary, load_game
from wordboard.wire import limits

Words = str | PathLike[str] | Dictionary | None
DEFAULT_TURNS = 300


def game_with(name: str, dictionary: Words) -> AnyGame:
    if not isinstance(dictionary, str | PathLike | Dictionary | None):
        raise wrong_type("dictionary", "an id, a path or a Dictionary", dictionary)
    if dictionary is None or isinstance(dictionary, Dictionary):
        return load_game(name, dictionary)
    if isinstance(dictionary, str) and dictionary in BUNDLED_IDS:
        return load_game(name, dictionary)
    if not Path(dictionary).is_file():
        known = ", ".join(BUNDLED_IDS)
        detail = f"The dictionary {str(dictionary)!r} is neither a file nor a bundled list: {known}."
        raise Refused("unknown_dictionary", detail)
    return load_game(name, load_dictionary(dictionary))


def checked_turns(max_turns: int) -> int:
    """No more than a record may hold."""
    if not 1 <= as_integer(max_turns, "max_turns") <= limits.RECORD_MOVES:
        raise wrong_type("max_turns", f"from 1 to {limits.RECORD_MOVES:,}", max_turns)
    return int(max_turns)


def is_dense(reward: str) -> bool:
    if reward not in ("score", "dense"):
        raise wrong_type("reward", "'score' or 'dense'", reward)
    return reward == "dense"


def checked_render_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, "ansi"):
        raise wrong_type("render_mode", "'ansi' or None", render_mode)
    return render_mode


def given_seed(seed: int | None, options: dict[str, Any] | None) -> str | None:
    """The game's seed, if the arguments of `reset` give one. The option comes before Gymnasium's seed."""
    if seed is not None and not (isinstance(seed, Integral) and seed >= 0):
        raise wrong_type("seed", "an integer from 0 (for text, use options={'seed': ...})", seed)
    for option in options or ():
        if option != "seed":
            raise wrong_type("An option of reset", "'seed'", option)
    given = (options or {}).get("seed", seed)
    if given is None:
        return None
    if len(text := as_seed(given)) > limits.STRING_LENGTH:
        raise wrong_type("seed", f"at most {limits.STRING_LENGTH} characters, to fit a record", given)
    return text


def drawn_seed(generator: np.random.Generator) -> str:
    return str(generator.integers(2**63))
