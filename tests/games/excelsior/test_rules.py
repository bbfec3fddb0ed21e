from dataclasses import astuple
from itertools import product

import pytest

from tests.boards import DEALT, ONE_FROM_THE_END
from wordboard import Dictionary, Malformed, Refused, Step, Submit, load_game
from wordboard.games.excelsior.words import STARTS

GAME = load_game("excelsior")


def words(*rows):
    return [word.word for word in GAME.evaluate(rows).words]


def test_first_published_example():
    position = GAME.evaluate([".C.##", ".OI.#", "ISLE.", "#S...", "##..."])
    assert [word.word for word in position.words] == ["COIL", "COSS", "ISLE"]
    assert position.highlighted == ((0, 1), (1, 1), (1, 2), (2, 0), (2, 1), (2, 2), (2, 3), (3, 1))
    assert position.points == 12


def test_second_published_example():
    rows = ["...##", "LOOC#", "..RI.", "#SCE.", "##..."]
    assert words(*rows) == []
    assert [word.word for word in load_game("excelsior", "enable1").evaluate(rows).words] == ["OORIE"]


def test_words_lie_inside_words():
    position = GAME.evaluate(["EXC##", "..EL#", "...SI", "#...O", "##..R"])
    assert [word.word for word in position.words] == ["EXCEL", "EXCELS", "EXCELSIOR", "CELS"]
    assert position.points == 24


def test_an_own_lists_words_may_have_nine_letters_and_use_both_beads_of_a_letter():
    game = load_game("excelsior", Dictionary("few", ["excelsior", "loos", "exc"]))
    assert [word.word for word in game.evaluate(["EXC", "..EL", "...SI", "...O", "..R"]).words] == [
        "EXCELSIOR"
    ]
    assert [word.word for word in game.evaluate(["...", "....", "LOOS.", "....", "..."]).words] == ["LOOS"]


def test_two_paths_count_twice():
    assert words("CO.##", "OIL.#", ".....", "#....", "##...") == ["COIL", "COIL"]


def test_words_go_only_right_and_down():
    assert words("...##", "....#", "ELSI.", "#....", "##...") == []
    assert words("I..##", ".S..#", "..L..", "#..E.", "##...") == []
    assert words("...##", "....#", "...IS", "#LE..", "##...") == []


def test_there_are_540_paths():
    def count(paths):
        return sum((len(path.cells) >= 4) + count(path.longer) for path in paths)

    assert count(STARTS) == 540


@pytest.mark.parametrize(("turn", "score"), [(0, 0), (1, 4000), (3, 1333), (6, 667), (64, 63), (8001, 0)])
def test_score_rounds_halves_up(turn, score):
    assert GAME.evaluate(["...##", "....#", "ISLE.", "#....", "##..."], turn=turn).score == score


@pytest.mark.parametrize(
    ("turn", "score", "rating"), [(828, 99, ""), (820, 100, "E"), (234, 350, "EXC"), (20, 4100, "EXCELSIOR")]
)
def test_a_completed_board_is_rated(turn, score, rating):
    before = GAME.evaluate(ONE_FROM_THE_END, turn=turn - 1)
    after, events = GAME.play(before, Step((0, 2)))
    assert (before.over, before.rating) == (False, None)
    assert (after.over, after.score, after.rating, events[-1].type) == (True, score, rating, "game_over")


def test_the_deal_is_fixed_by_the_seed_and_spells_nothing():
    assert list(GAME.new("demo").state.board) == DEALT
    assert all(not GAME.new(str(n)).words and GAME.new(str(n)).state.board[2][2] == "." for n in range(50))


def test_a_typed_board_is_at_turn_0():
    assert GAME.evaluate(DEALT, seed="demo") == GAME.new("demo")


def test_the_legal_moves_of_one_bead():
    (step,) = GAME.legal_moves(GAME.new("demo"), (1, 1))
    assert (step.source, step.target) == ((1, 1), (2, 2))
    assert GAME.legal_moves(GAME.new("demo"), (0, 0)) == []


def test_a_checked_move_keeps_its_target():
    assert astuple(GAME.check_move(Step((1, 1), (2, 2)))) == ((1, 1), (2, 2))


def test_move_tree_counts():
    positions, sizes = [GAME.new("demo")], []
    for _ in range(3):
        positions = [GAME.play(each, move)[0] for each in positions for move in GAME.legal_moves(each)]
        sizes.append(len(positions))
    assert sizes == [8, 54, 322]


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (Step((0, 4)), "off_board"),
        (Step((2, 2), (4, 0)), "off_board"),
        (Step((2, 2), (1, 1)), "empty_source"),
        (Step((0, 0), (1, 1)), "not_vacant"),
        (Step((0, 0), (2, 2)), "not_adjacent"),
    ],
)
def test_the_first_refusal_that_applies_is_given(move, code):
    with pytest.raises(Refused) as refusal:
        GAME.play(GAME.evaluate(DEALT), move)
    assert refusal.value.code == code


@pytest.mark.parametrize("move", [Step((5, 0)), Step((-1, 0)), Step([1, 1]), Submit()])
def test_a_malformed_move_is_another_error(move):
    with pytest.raises(Malformed):
        GAME.play(GAME.evaluate(DEALT), move)


def test_rows_may_be_typed_loosely():
    assert list(GAME.evaluate(["r x s", "OXEI #", " s l . l c", "EREC", "##eoi"]).state.board) == DEALT


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("RX", "row 0"),
        ("RXS#", "row 0"),
        ("RXSE", "needs 3 cells"),
        ("RX#", "needs 3 cells"),
        ("#RXS#", "[0, 0]"),
        ("RAS", "[0, 1]"),
        ("RXſ", "[0, 2]"),
        ("XXS", "[1, 1]"),
    ],
)
def test_an_impossible_board_is_refused_with_its_cause(row, cause):
    with pytest.raises(Refused) as refusal:
        GAME.evaluate([row, *DEALT[1:]])
    assert refusal.value.code == "invalid_state"
    assert cause in refusal.value.detail


def test_play_needs_every_bead():
    with pytest.raises(Refused, match="lacks RX"):
        GAME.legal_moves(GAME.evaluate(["..S", *DEALT[1:]]))


def test_beads_are_the_same_in_a_turkish_dictionary():
    game = load_game("excelsior", Dictionary("tr", ["ılık"]))
    assert list(game.evaluate([row.lower() for row in DEALT]).state.board) == DEALT


def test_a_dictionary_that_allows_no_deal():
    game = load_game("excelsior", Dictionary("all", map("".join, product("CEILORSX", repeat=4))))
    with pytest.raises(Refused) as refusal:
        game.new("demo")
    assert refusal.value.code == "unsuitable_dictionary"
