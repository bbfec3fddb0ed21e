import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.boards import drawn
from wordboard import hint, load_game
from wordboard.core.advice import EVERY_WORD
from wordboard.core.game import follow
from wordboard.games.wordmove.advice.long_words import LongWord, PlannedWords

WORDMOVE = load_game("wordmove")
FEWER = settings(max_examples=settings().max_examples // 3)


@pytest.fixture(scope="module")
def words():
    return PlannedWords(WORDMOVE.dictionary, EVERY_WORD)


@FEWER
@given(st.lists(st.text("AERST.", max_size=5) | st.sampled_from(WORDMOVE.dictionary.ordered), min_size=13))
def test_many_lines_are_marked_as_the_engine_marks_each(words, pieces):
    texts = ["".join(pieces[n:]).ljust(13, ".")[:13] for n in range(len(pieces))]
    marked = words.mark(words.encode("".join(texts)).reshape(-1, 13))
    for text, count, cover in zip(texts, marked.words, marked.cover, strict=True):
        spans = WORDMOVE.lexicon.best_spans(text)
        assert (count, cover) == (len(spans), sum((1 << length) - 1 << offset for offset, length in spans))


def test_the_last_letter_of_a_long_word_is_seen_to_be_free():
    """No short word holds that U, so only the long one makes the move free."""
    rows = drawn("ZYGODACTYLO.S", "QQQQQQQQQQQUQ", fill="Q")
    position = WORDMOVE.evaluate(rows)
    after = follow(WORDMOVE, position, hint(WORDMOVE, position, effort="low").line)
    assert after.state.board[0] == "ZYGODACTYLOUS"


def test_two_cells_that_need_one_letter_do_not_count_on_the_same_copy():
    board = "".join(drawn("EMBO..ACHARME", "QQQQRQQQQQQQQ", "", "QQQQQRQQQQQQQ", fill="Q"))
    assert LongWord(0, "EMBORRACHARME", 0).obstacles(board) == 2
