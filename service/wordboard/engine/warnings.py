"""Warning of a word list that loads: `dictionary check` and every start say the same."""

import sys
import warnings
from collections.abc import Iterable, Iterator

from wordboard.dictionaries.own import OwnList
from wordboard.dictionaries.warnings import Concern, misreadings
from wordboard.engine.registry import GAMES, find_definition


def concerns(own: OwnList) -> list[Concern]:
    of_games = (concern for name in GAMES for concern in find_definition(name).list_concerns(own))
    return [*misreadings(own), *of_games]


def print_warnings(lists: Iterable[OwnList]) -> None:
    """For commands."""
    for line in _warning_lines(lists):
        print(f"wordboard: warning: {line}", file=sys.stderr)


def warn_the_caller(lists: Iterable[OwnList]) -> None:
    """For the public functions that load lists. A warning points at the line that called them."""
    for line in _warning_lines(lists):
        warnings.warn(line, stacklevel=3)


def _warning_lines(lists: Iterable[OwnList]) -> Iterator[str]:
    """One line for each list that has anything to warn of."""
    for own in lists:
        if found := concerns(own):
            sentences = " ".join(concern.sentence for concern in found)
            yield f"{own.path}: {sentences} 'wordboard dictionary check' says more."
