"""Advice from the boards a few steps away: the shortest lines that light more beads, and what a move passed by.

With a vocabulary, `known` is the game that has only those words. It finds and ranks the advice, while the real
game says where play ends and what a board is worth.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from wordboard.core.grid import Word
from wordboard.core.player import Pace, Suggestion
from wordboard.core.vocabulary import Vocabulary
from wordboard.games.excelsior.board import one_step_from
from wordboard.games.excelsior.rules import Excelsior, Position, Step, as_known, steps_through
from wordboard.games.excelsior.words import find_words, is_completed

# This fixes the work, at 15,000 boards or fewer. Each further step would multiply it by four.
MOST_STEPS = 6
NEAR_FINISH = 3  # a review points out a finish that was within so many steps

Way = tuple[str, ...]  # boards, each one step from the last


class _Option(NamedTuple):
    way: Way
    words: tuple[Word, ...]  # the known words at its end
    lit: int
    points: int


def suggest(
    game: Excelsior, position: Position, pace: Pace, vocabulary: Vocabulary
) -> Iterator[Suggestion[Step]]:
    """The most beads lit first, then the most points, then the reading order of the beads stepped."""
    known, board = as_known(game, vocabulary), position.state.cells
    lit = _option(known, (board,)).lit
    brighter: list[_Option] = []
    for ways in islice(_rings(game, board, pace), MOST_STEPS):
        options = (_option(known, way) for way in pace(ways))
        if brighter := [
            option for option in options if option.lit > lit and keeps_to(game, vocabulary, option.way)
        ]:
            break
    told = set()
    for option in sorted(brighter, key=_worth, reverse=True):
        suggestion = _suggestion(game, position, option)
        spelling = frozenset(word.word for word in suggestion.words)
        if spelling not in told:
            told.add(spelling)
            yield suggestion


def passed_by(
    game: Excelsior, position: Position, move: Step, pace: Pace, vocabulary: Vocabulary
) -> tuple[tuple[int, ...], Suggestion[Step]] | None:
    """What a move missed, with a weight that is larger for a worse miss.

    The worst is a near finish that the move came no nearer to, the nearest first. Then comes a step that makes a
    word and lights more beads than the move did, by how many more.
    """
    after, _ = game.play(position, move)
    if after.over:
        return None
    known, board = as_known(game, vocabulary), position.state.cells
    if finishes := _nearest_finishes(game, known, board, NEAR_FINISH):
        steps = len(finishes[0]) - 1
        if _nearest_finishes(game, known, after.state.cells, steps - 1):
            return None  # no step is better than one on the shortest way
        best = max((_option(known, way) for way in finishes), key=_worth)
        return (1, -steps), _suggestion(game, position, best)
    played = _option(known, (after.state.cells,))
    options = (_option(known, (board, other)) for other in one_step_from(board))
    for option in sorted(options, key=_worth, reverse=True):
        if option.lit > played.lit and (suggestion := _suggestion(game, position, option)).words:
            return (0, option.lit - played.lit), suggestion
    return None


def keeps_to(game: Excelsior, vocabulary: Vocabulary, way: Way) -> bool:
    """Whether no board on the way has an avoided word that its first board lacks."""
    later = {word for board in way[1:] for word in find_words(board, game.trie)}
    return vocabulary.allows(later.difference(find_words(way[0], game.trie)))


def _nearest_finishes(game: Excelsior, known: Excelsior, board: str, within: int) -> list[Way]:
    """The shortest ways to a board that known words complete, if they take from 1 to `within` steps."""
    for ways in islice(_rings(game, board), within):
        if finishes := [way for way in ways if is_completed(way[-1], known.trie)]:
            return finishes
    return []


def _rings(game: Excelsior, start: str, pace: Pace = iter) -> Iterator[list[Way]]:
    """The first way to each board that is 1, 2, 3... steps away and no nearer, in the reading order of the steps."""
    ways: list[Way] = [(start,)]
    seen = {start}
    while True:
        longer = []
        for way in pace(ways):
            if not is_completed(way[-1], game.trie):  # which ends the game
                for board in one_step_from(way[-1]):
                    if board not in seen:
                        seen.add(board)
                        longer.append((*way, board))
        ways = longer
        yield ways


def _option(known: Excelsior, way: Way) -> _Option:
    words = find_words(way[-1], known.trie)
    lit = points = 0
    for word in words:
        lit |= word.mask
        points += word.points
    return _Option(way, words, lit.bit_count(), points)


def _worth(option: _Option) -> tuple[int, int]:
    return option.lit, option.points


def _suggestion(game: Excelsior, position: Position, option: _Option) -> Suggestion[Step]:
    made = tuple(word for word in option.words if word not in position.words)
    return Suggestion(steps_through(option.way), made, _option(game, option.way).points)
