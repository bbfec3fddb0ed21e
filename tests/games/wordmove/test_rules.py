import pytest

from tests.boards import drawn
from wordboard import Dictionary, Malformed, Mark, Move, Refused, Scramble, Submit, load_game
from wordboard.games.wordmove.letters import batch_size

GAME = load_game("wordmove")
CAT = ("CAT", (0, 0), "across")


def words(position):
    return [word.word for word in position.words]


def play(rows, move, **state):
    position, events = GAME.play(GAME.evaluate(rows, **state), move)
    return position, [event.type for event in events]


def refusal(rows, move, **state):
    with pytest.raises(Refused) as caught:
        play(rows, move, **state)
    return caught.value.code


def test_the_game_opens_with_20_unmarked_letters():
    position = GAME.new("demo")
    assert (169 - "".join(position.state.board).count("."), position.state.drawn, position.words) == (
        20,
        20,
        (),
    )


def test_points_are_word_points_times_words_and_crossings():
    position = GAME.evaluate(drawn("CARPET", "..U...", "..N..."))
    assert (position.word_points, position.crossings, position.multiplier, position.points) == (10, 1, 3, 30)


@pytest.mark.parametrize(
    ("dictionary", "run", "marked"),
    [
        (["CAR", "PET", "CARPET"], "CARPET", ["CARPET"]),  # the most points
        (["ABC", "DEFG", "BCDEF"], "ABCDEFG", ["ABC", "DEFG"]),  # 5 each way: the most words
        (["ABCDE", "BCD", "EFGH"], "ABCDEFGH", ["BCD", "EFGH"]),  # even where they start later
        (["CAT", "TAR"], "CATAR", ["CAT"]),  # the smallest offsets
        (["ABC", "ABCD", "DEFG", "EFG"], "ABCDEFG", ["ABC", "DEFG"]),  # then the smallest lengths
        (["AT", "ATE"], "AT", []),
    ],
)
def test_the_best_combination_is_marked(dictionary, run, marked):
    assert words(load_game("wordmove", Dictionary("few", dictionary)).evaluate(drawn(run))) == marked


@pytest.mark.parametrize(
    ("row", "move", "after", "events"),
    [
        ("CA..T", Move((0, 4), (0, 2)), ["CAT"], ["slide", "word_made"]),
        ("CAT..S", Move((0, 5), (0, 3)), ["CATS"], ["slide", "word_lost", "word_made"]),
        ("CATS", Move((0, 3), (5, 5)), ["CAT"], ["slide", "word_lost", "word_made"]),
        ("CTA", Move((0, 1), (0, 2)), ["CAT"], ["swap", "word_made"]),
        ("CAT", Move((0, 1), (5, 5)), [], ["slide", "word_lost", *["letter_added"] * 3]),
        ("ZOO", Move((0, 1), (0, 2)), ["ZOO"], ["swap", *["letter_added"] * 3]),
    ],
)
def test_only_a_move_that_makes_a_mark_is_free(row, move, after, events):
    position, happened = play(drawn(row), move)
    assert (words(position), happened) == (after, events)


def test_an_untouched_run_stays_unmarked_until_the_player_marks_it():
    rows = drawn("CAT..Q")
    assert words(play(rows, Move((0, 5), (0, 4)), marked=[])[0]) == []
    assert words(play(rows, Mark((0, 1)), marked=[])[0]) == ["CAT"]


def test_only_a_bare_board_is_marked():
    assert words(GAME.evaluate(drawn("CAT"), score=5)) == ["CAT"]
    assert words(GAME.evaluate(drawn("CAT"), turn=1)) == words(GAME.evaluate(drawn("CAT"), drawn=1)) == []


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (Move((5, 5), (5, 5)), "empty_source"),
        (Move((0, 0), (0, 0)), "same_cell"),
        (Move((0, 0), (1, 1)), "path_blocked"),
        (Mark((5, 5)), "empty_source"),
        (Mark((0, 0)), "nothing_to_mark"),
        (Submit(), "nothing_to_submit"),
        (Scramble(), "scramble_unavailable"),
    ],
)
def test_refusals(move, code):
    assert refusal(drawn("QZ", "J"), move) == code


def test_a_way_does_not_wrap_around_the_edge():
    assert refusal(drawn("...........QZ", "............J"), Move((0, 12), (1, 0))) == "path_blocked"


@pytest.mark.parametrize(
    ("score", "size"), [(0, 3), (49, 3), (50, 4), (149, 4), (150, 5), (300, 6), (10**12, 169)]
)
def test_the_batch_grows_with_the_score(score, size):
    assert batch_size(score) == size


def test_submit_scores_clears_and_allows_one_scramble():
    position, events = play(drawn("CAT.QZJ"), Submit())
    assert (position.score, position.state.board[0], events) == (2, "....QZJ......", ["submit"])
    scrambled, _ = GAME.play(position, Scramble())
    assert sorted(scrambled.state.board[0][4:7]) == ["J", "Q", "Z"]
    assert (position.state.can_scramble, scrambled.state.can_scramble) == (True, False)


def test_a_submit_that_empties_the_board_brings_20_letters():
    assert play(drawn("CAT"), Submit())[1] == ["submit", *["letter_added"] * 20]


def test_the_counts_stop_at_the_most_that_a_state_may_hold():
    position, _ = play(drawn("Q"), Move((0, 0), (0, 1)), turn=10**12, drawn=10**12 - 1)
    assert (position.state.turn, position.state.drawn) == (10**12, 10**12)


def test_a_batch_that_exactly_fills_the_board_submits_nothing():
    position, events = play(drawn("CAT", "...", fill="Q"), Move((9, 9), (9, 10)))
    assert events == ["swap", "letter_added", "letter_added", "letter_added"]
    assert (position.score, words(position), "." in position.state.cells) == (0, ["CAT"], False)


def test_a_batch_without_room_submits_and_goes_on():
    position, events = play(drawn("CAT", ".", fill="Q"), Move((9, 9), (9, 10)))
    assert events == ["swap", "letter_added", "submit", "letter_added", "letter_added"]
    assert (position.score, position.state.can_scramble) == (2, True)


def test_a_batch_without_room_or_words_is_dropped():
    position, events = play(drawn("CTA", fill="Q"), Move((9, 9), (9, 10)))
    assert (events, position.state.drawn) == (["swap"], 0)


@pytest.mark.parametrize(
    ("rows", "state", "over"),
    [
        ([], {}, True),
        (["."], {}, False),
        ([], {"can_scramble": True}, False),
        (["CAT"], {"marked": []}, False),
        (["CTA"], {}, False),
        (["CQT", "QA"], {}, False),
        (["CQ", "QA", "TQ"], {}, False),
        (["QO", "DQG"], {}, False),  # by a swap with the row above
        (["DQG", "QO"], {}, False),  # and with the row below
        (["QQQQQQQQQQDGO"], {}, False),  # by a swap of a line's last two letters
        (["ODG"], {}, False),  # and of its first two
        ([*[""] * 12, "DGO"], {}, False),  # in the last row
    ],
)
def test_the_end(rows, state, over):
    assert GAME.evaluate(drawn(*rows, fill="Q"), **state).over == over


def test_a_word_that_every_swap_would_break_keeps_the_game_going():
    game = load_game("wordmove", Dictionary("few", ["ABCDEFGHIJKLM", "QUIZ"]))
    rows = drawn("ABCDEFGHIJKLM", fill="Q")
    assert not game.evaluate(rows, marked=[]).over


def test_legal_moves_list_a_swap_from_both_ends():
    moves = GAME.legal_moves(GAME.evaluate(drawn("CAT"), marked=[], can_scramble=True))
    assert len(moves) == len(set(moves)) == 3 * 168 + 3 + 1
    assert {Move((0, 0), (0, 2)), Move((0, 2), (0, 0)), Mark((0, 1)), Scramble()} < set(moves)


@pytest.mark.parametrize(
    ("row", "marked", "cause"),
    [
        ("CAT", [("DOG", (0, 0), "across")], "not spelled there"),
        ("CAT", [("CAT", (0, 0), "down")], "not spelled there"),
        ("CAT", [("CAT", (0, 11), "across")], "off the board"),
        ("CAT", [("CAT", (11, 0), "down")], "off the board"),
        ("CAT", [("UNDERSTANDINGS", (0, 0), "across")], "off the board"),
        ("CAT", [("CAT", (0, 0), "up")], "'across' or 'down'"),
        ("CAT", [("AT", (0, 1), "across")], "not a word"),
        ("CTA", [("CTA", (0, 0), "across")], "not a word"),
        ("CAT", [CAT, CAT], "overlaps"),
        ("CATAR", [CAT, ("TAR", (0, 2), "across")], "overlaps"),
        ("CAT.DOG", [CAT, ("DOG", (0, 4), "across"), CAT], "overlaps"),
        ("BıT", [], "[0, 1]"),
        ("C" * 14, [], "row 0"),
    ],
)
def test_an_impossible_state_is_refused_with_its_cause(row, marked, cause):
    with pytest.raises(Refused) as caught:
        GAME.evaluate(drawn(row), marked=marked)
    assert caught.value.code == "invalid_state"
    assert cause in caught.value.detail


@pytest.mark.parametrize("start", [(-1, 0), (0, 13), [0, 0]])
def test_a_mark_that_starts_at_no_cell_is_malformed(start):
    with pytest.raises(Malformed, match="A cell is a tuple"):
        GAME.evaluate(drawn("CAT"), marked=[("CAT", start, "across")])


@pytest.mark.parametrize("mark", [(7, (0, 0), "across"), ("CAT", (0, 0), None)])
def test_a_mark_of_the_wrong_types_is_malformed(mark):
    with pytest.raises(Malformed, match="A mark"):
        GAME.evaluate(drawn("CAT"), marked=[mark])


def test_a_positions_words_may_be_given_as_marks():
    position = GAME.evaluate(drawn("..CAT", "....O", "....P"))
    assert words(position) == ["CAT", "TOP"]
    assert GAME.evaluate(position.state.board, marked=position.words) == position


def test_rows_and_marks_may_be_typed_loosely():
    position = GAME.evaluate([" ".join(row) for row in drawn("cat")], marked=[("cat", (0, 0), "across")])
    assert position == GAME.evaluate(drawn("CAT"))


def test_a_dictionary_with_no_word_that_fits():
    with pytest.raises(Refused) as caught:
        load_game("wordmove", Dictionary("tiny", ["at", "a" * 14]))
    assert caught.value.code == "unsuitable_dictionary"
