import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.boards import drawn
from tests.strategies import STATES
from wordboard import hint, load_game
from wordboard.core.advice import EVERY_WORD
from wordboard.core.game import follow
from wordboard.core.grid import exchange, indexes_in
from wordboard.games.wordmove.advice.estimates import Estimator
from wordboard.games.wordmove.advice.long_words import LongWord
from wordboard.games.wordmove.board import destinations
from wordboard.games.wordmove.marking import mark_all, tally

WORDMOVE = load_game("wordmove")
FEWER = settings(max_examples=settings().max_examples // 3)


@pytest.fixture(scope="module")
def estimator():
    return Estimator(WORDMOVE.dictionary, *EVERY_WORD)


@FEWER
@given(st.lists(st.text("AERST.", max_size=5) | st.sampled_from(WORDMOVE.dictionary.ordered), min_size=13))
def test_many_lines_are_marked_as_the_engine_marks_each(estimator, pieces):
    texts = ["".join(pieces[n:]).ljust(13, ".")[:13] for n in range(len(pieces))]
    marked = estimator.words.mark(estimator.words.encode("".join(texts)).reshape(-1, 13))
    for text, words, cover in zip(texts, marked.words, marked.cover, strict=True):
        spans = WORDMOVE.lexicon.best_spans(text)
        assert (words, cover) == (len(spans), sum((1 << length) - 1 << offset for offset, length in spans))


@FEWER
@given(states=st.lists(STATES["wordmove"], min_size=2, max_size=2), rng=st.randoms(use_true_random=True))
def test_the_estimate_agrees_with_the_engine(estimator, states, rng):
    """It is exact, but may miss a new word of over four letters."""
    positions = [WORDMOVE.evaluate(state["board"], can_scramble=True) for state in states]
    boards = [position.state.cells for position in positions]
    moves, effects = estimator.estimate(boards, 0, "")
    listed = list(zip(moves.board.tolist(), *moves.ends.tolist(), strict=True))
    assert sorted((n, *sorted(ends)) for n, *ends in listed) == sorted(
        {
            (n, *sorted([source, target]))
            for n, board in enumerate(boards)
            for source, reach in destinations(board).items()
            for target in indexes_in(reach)
            if board[source] != board[target]
        }
    )
    for number in rng.sample(range(len(listed)), min(40, len(listed))):
        n, source, target = listed[number]
        marks = mark_all(WORDMOVE.lexicon, exchange(boards[n], source, target))
        before, after, made = tally(positions[n].words), tally(marks), set(marks) - set(positions[n].words)
        if all(len(mark.word) <= 4 for mark in made):
            assert [column[number] for column in effects[:3]] == [
                bool(made),
                after.word_points - before.word_points,
                after.multiplier - before.multiplier,
            ]


def test_the_estimate_sees_a_new_word_that_starts_where_an_old_one_ended(estimator):
    """Taking the C away unmarks CAT and ILL, and marks TILL: the move is free."""
    board = "CATILL".ljust(169, ".")
    moves, effects = estimator.estimate([board], 0, "")
    assert [mark.word for mark in mark_all(WORDMOVE.lexicon, exchange(board, 0, 100))] == ["TILL"]
    assert effects.free[(moves.ends.T == [0, 100]).all(axis=1)].tolist() == [True]


def test_the_last_letter_of_a_long_word_is_seen_to_be_free():
    """No short word holds that U, so only the long one makes the move free."""
    rows = drawn("ZYGODACTYLO.S", "QQQQQQQQQQQUQ", fill="Q")
    position = WORDMOVE.evaluate(rows)
    after = follow(WORDMOVE, position, hint(WORDMOVE, position, effort="low").line)
    assert after.state.board[0] == "ZYGODACTYLOUS"


def test_two_cells_that_need_one_letter_do_not_count_on_the_same_copy():
    board = "".join(drawn("EMBO..ACHARME", "QQQQRQQQQQQQQ", "", "QQQQQRQQQQQQQ", fill="Q"))
    assert LongWord(0, "EMBORRACHARME", 0).obstacles(board) == 2
