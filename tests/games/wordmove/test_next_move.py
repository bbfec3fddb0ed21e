"""The plain player, which says what to do even where no move makes a word."""

import pytest

from tests.boards import drawn
from wordboard import Dictionary, Malformed, Move, Scramble, Submit, load_game, next_move, suggest

GAME = load_game("wordmove", Dictionary("few", ["CAT", "DOG", "QQQQQQQQQQQQX"]))
KNOWN = Dictionary("known", ["CAT"])


def full(first_row):
    return [first_row.ljust(13, "Q"), *["Q" * 13] * 12]


@pytest.mark.parametrize(
    ("board", "state", "options", "move", "reason"),
    [
        (drawn("CAT", "DO.G"), {}, {}, Move((1, 3), (1, 2)), "word"),
        (drawn("CAT", "DO.G"), {}, {"turns_left": 1}, Submit(), "last_turn"),
        (drawn("CAT", "", "Q"), {"can_scramble": True}, {}, Move((2, 0), (1, 0)), "new_letters"),
        (full("CAT.."), {}, {}, Submit(), "no_room"),
        (full(""), {"can_scramble": True}, {}, Scramble(), "no_room"),
        (full("Q."), {}, {}, Move((0, 0), (0, 1)), "new_letters"),
        (full("DGO"), {}, {"vocabulary": KNOWN}, Move((0, 1), (0, 2)), "word"),
    ],
)
def test_each_reason(board, state, options, move, reason):
    assert next_move(GAME, GAME.evaluate(board, **state), **options)[:2] == (move, reason)


def test_a_lone_word_is_submitted_and_not_broken_for_letters():
    assert next_move(GAME, GAME.evaluate(drawn("CAT"))).move == Submit()


@pytest.mark.parametrize(
    ("board", "options"),
    [(full(""), {}), (drawn("CAT"), {"turns_left": 0}), (full("DGO"), {"offensive_words": ["dog"]})],
    ids=["over", "no turn", "only an offensive word"],
)
def test_when_there_is_nothing_to_do(board, options):
    assert next_move(GAME, GAME.evaluate(board), **options) is None


def test_it_keeps_the_points_until_there_is_no_room():
    game = load_game("wordmove")
    position = game.new("a")
    while (advice := next_move(game, position, vocabulary="common")).reason != "no_room":
        best = suggest(game, position, limit=1, vocabulary="common")
        before, (position, _) = position, game.play(position, advice.move)
        assert position.score == 0
        if best:
            assert ([advice.move], advice.words, position.points) == best[0]
        else:
            assert (position.words, position.state.drawn) == (before.words, before.state.drawn + 3)
    assert position.state.cells.count(".") < 3


def test_excelsior_has_none():
    game = load_game("excelsior")
    with pytest.raises(Malformed, match="use hint or suggest"):
        next_move(game, game.new("a"))
