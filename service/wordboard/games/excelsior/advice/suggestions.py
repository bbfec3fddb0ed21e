"""Advice from the boards a few steps away: the shortest lines that light more beads.

With a vocabulary, `known` is the game that has only those words. It finds and ranks the advice, while the real
game says where play ends and what a board is worth.
"""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from wordboard.core.advice import Suggestion, Vocabulary
from wordboard.core.dictionary import Dictionary
from wordboard.core.grid import EMPTY
from wordboard.core.indexes import built_once
from wordboard.games.excelsior.board import GRID, one_step_from
from wordboard.games.excelsior.rules import Excelsior, Position, Step
from wordboard.games.excelsior.words import find_words, is_completed

# This fixes the work, at 15,000 boards or fewer. Each further step would multiply it by four.
MOST_STEPS = 6

Way = tuple[str, ...]  # boards, each one step from the last


def suggest(game: Excelsior, position: Position, vocabulary: Vocabulary) -> Iterator[Suggestion[Step]]:
    """Yield the shortest lines that light more beads, by most beads, then most points, then reading order."""
    known, board = as_known(game, vocabulary), position.state.cells
    lit, _ = _worth(known, board)
    improving: dict[Way, tuple[int, int]] = {}
    for unfinished, ending in islice(rings(game, board), MOST_STEPS):
        for way in unfinished + ending:
            worth = _worth(known, way[-1])
            if worth[0] > lit and keeps_to(game, vocabulary, way):
                improving[way] = worth
        if improving:
            break
    in_reading_order = sorted(improving, key=lambda way: [each.index(EMPTY) for each in way])
    reported = set()
    for way in sorted(in_reading_order, key=improving.__getitem__, reverse=True):
        suggestion = suggestion_along(game, vocabulary, way)
        spelling = frozenset(word.word for word in suggestion.words)
        if spelling not in reported:
            reported.add(spelling)
            yield suggestion


def rings(game: Excelsior, start: str) -> Iterator[tuple[list[Way], list[Way]]]:
    """Yield the ways to the boards 1, 2, 3... steps away and no nearer, as two lists: unfinished and completed."""
    unfinished: list[Way] = [(start,)]
    seen = {start}
    while True:
        ways, unfinished, ending = unfinished, [], list[Way]()
        for way in ways:
            for board in one_step_from(way[-1]):
                if board not in seen:
                    seen.add(board)
                    (ending if is_completed(board, game.trie) else unfinished).append((*way, board))
        yield unfinished, ending


def keeps_to(game: Excelsior, vocabulary: Vocabulary, way: Way) -> bool:
    """Whether no board on the way has an avoided word that its first board lacks."""
    later = {word for board in way[1:] for word in find_words(board, game.trie)}
    return vocabulary.allows(later.difference(find_words(way[0], game.trie)))


def suggestion_along(game: Excelsior, vocabulary: Vocabulary, way: Way) -> Suggestion[Step]:
    before, after = find_words(way[0], game.trie), find_words(way[-1], game.trie)
    made = tuple(word for word in after if word not in before and vocabulary.aims_at(word.word))
    return Suggestion(steps_through(way), made, sum(word.points for word in after))


def as_known(game: Excelsior, vocabulary: Vocabulary) -> Excelsior:
    """Return the game with only the words that advice aims at."""
    if vocabulary.known is None and vocabulary.avoided.isdisjoint(game.spellable):
        return game
    return _with_fewer_words(game, *vocabulary)


@built_once
def _with_fewer_words(game: Excelsior, known: Dictionary | None, avoided: frozenset[str]) -> Excelsior:
    return type(game)(
        Dictionary(game.dictionary.id, filter(Vocabulary(known, avoided).aims_at, game.spellable))
    )


def steps_through(boards: Iterable[str]) -> list[Step]:
    """The steps that lead from each of these boards to the next."""
    vacancies = [GRID.cells[board.index(EMPTY)] for board in boards]
    return [Step(bead, vacancy) for vacancy, bead in pairwise(vacancies)]


def _worth(game: Excelsior, board: str) -> tuple[int, int]:
    """Return a board's number of lit beads, and its points."""
    lit = points = 0
    for word in find_words(board, game.trie):
        lit |= word.mask
        points += word.points
    return lit.bit_count(), points
