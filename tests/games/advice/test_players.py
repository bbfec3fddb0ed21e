from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.boards import ONE_FROM_THE_END, drawn
from tests.strategies import ENGINE, STATES
from wordboard import Dictionary, Hint, Malformed, Mark, Move, Refused, Step, Submit, hint, load_game
from wordboard.core.game import follow
from wordboard.engine import open_state
from wordboard.engine.library import with_definition
from wordboard.engine.players import PLAYERS, Follower
from wordboard.engine.registry import find_definition
from wordboard.wire.parsing import check

EXCELSIOR, WORDMOVE = load_game("excelsior"), load_game("wordmove")
FEWER = settings(max_examples=settings().max_examples // 3)


def opened(name, state):
    bound, position = open_state(ENGINE, name, check(find_definition(name).schemas.state, state))
    return bound.game, position


@FEWER
@given(data=st.data(), turns_left=st.sampled_from([0, 1, 2, 7, 300]))
def test_a_hint_is_legal_and_true_whatever_the_seed(name, data, turns_left):
    state = data.draw(STATES[name])
    game, position = opened(name, state)
    found = hint(game, position, effort="low", turns_left=turns_left)
    assert found == hint(*opened(name, state | {"seed": "another"}), effort="low", turns_left=turns_left)
    assert len(found.line) <= turns_left
    assert bool(found.line) == (turns_left > 0 and bool(game.legal_moves(position)))
    by_chance = False
    for move in found.line:
        assert not by_chance
        position, events = game.play(position, move)
        by_chance = any(event.type in ("letter_added", "scramble") for event in events)
    assert (found.score, found.over) == (position.score, position.over and not by_chance)


def best_by_brute_force(position, depth):
    results = []
    for move in EXCELSIOR.legal_moves(position) if depth else ():
        after, _ = EXCELSIOR.play(position, move)
        results += [(after.over, after.score), best_by_brute_force(after, depth - 1)]
    return max(results, default=(False, -1))


@pytest.mark.parametrize(
    "position", [EXCELSIOR.evaluate(ONE_FROM_THE_END, turn=19), EXCELSIOR.new("a"), EXCELSIOR.new("b")]
)
def test_small_excelsior_positions_get_their_best_line(position):
    found = hint(EXCELSIOR, position, turns_left=4)
    assert (found.over, found.score) == best_by_brute_force(position, 4)


@pytest.mark.parametrize(
    ("rows", "state", "turns_left", "line", "score"),
    [
        (["CAT.Q"], {}, 1, [Submit()], 2),
        (["QUI", "", "...Z"], {}, 2, [Move((2, 3), (0, 3))], 0),
        (["QUIZ"], {"marked": []}, 2, [Mark((0, 0))], 0),
    ],
)
def test_small_wordmove_positions_get_their_best_line(rows, state, turns_left, line, score):
    assert hint(WORDMOVE, WORDMOVE.evaluate(drawn(*rows), **state), turns_left=turns_left) == Hint(
        line, score, False
    )


def test_a_hint_finds_the_one_swap_that_keeps_a_full_board_alive():
    position = WORDMOVE.evaluate(drawn("CTA", fill="Q"))
    assert follow(WORDMOVE, position, hint(WORDMOVE, position).line).words


def test_search_finishes_excelsior_well_and_the_same_everywhere():
    found = [hint(EXCELSIOR, EXCELSIOR.new(f"test-{n}"), effort="low") for n in range(10)]
    assert all(each.over for each in found)
    assert sum(each.score for each in found) == 160_578


@pytest.mark.slow
def test_following_a_hint_never_ends_worse():
    position = EXCELSIOR.new("follow")
    found = hint(EXCELSIOR, position)
    while found.line:
        position, _ = EXCELSIOR.play(position, found.line[0])
        again = hint(EXCELSIOR, position, effort="low", line=found.line[1:])
        assert again.over
        assert again.score > found.score or again == found._replace(line=found.line[1:])
        found = again


def test_a_finish_beats_a_given_line_that_scores_more_and_does_not_finish():
    position, step = EXCELSIOR.new(2), Step((2, 1))
    found = hint(EXCELSIOR, position, effort="low", line=[step])
    assert found.over
    assert found.score < EXCELSIOR.play(position, step)[0].score


def test_a_given_line_is_checked_and_cut_to_the_turns_left():
    position = EXCELSIOR.new("demo")
    with pytest.raises(Refused) as refusal:
        hint(EXCELSIOR, position, line=[Step((1, 1)), Step((4, 4))])
    assert (refusal.value.code, refusal.value.index) == ("not_adjacent", 1)
    line = hint(EXCELSIOR, position, effort="low").line
    assert len(hint(EXCELSIOR, position, effort="low", line=line, turns_left=3).line) <= 3
    with pytest.raises(Malformed):
        hint(WORDMOVE, WORDMOVE.new("demo"), line=[Submit()])


@pytest.mark.parametrize("words", [["cat"], map("".join, product("CEILORS", repeat=4))], ids=["none", "no X"])
def test_a_list_that_allows_no_finish_gets_the_best_line_found(words):
    game = load_game("excelsior", Dictionary("odd", words))
    found = hint(game, game.evaluate(ONE_FROM_THE_END), effort="low")
    assert found.line
    assert not found.over


def played(game, player_name, turns, seed="ladder"):
    follower, position = Follower(with_definition(game), player_name, "low"), game.new(seed)
    while not position.over and position.state.turn < turns:
        position, _ = game.play(position, follower.move(position, turns - position.state.turn))
    return position


@pytest.mark.slow
def test_each_player_beats_the_one_before(name):
    ends = [played(load_game(name), each, 100) for each in PLAYERS]
    assert ends[0].score < ends[1].score < ends[2].score


def test_search_stacks_long_words_and_submits_in_time():
    """The exact score shows that every machine plays the same game."""
    assert played(WORDMOVE, "search", 100).score == 104_133


@pytest.mark.parametrize(("turns", "times"), [(5, 1), (9, 1), (14, 1.5), (20, 3)])
def test_search_beats_greedy_in_a_short_game(turns, times):
    greedy, search = (
        sum(played(WORDMOVE, each, turns, seed).score for seed in "abcdef") for each in ("greedy", "search")
    )
    assert search > times * greedy


def test_wordmove_plays_in_any_alphabet():
    greek = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩБЖ")
    words = [word.translate(greek) for word in WORDMOVE.dictionary.words if len(word) < 6]
    assert played(load_game("wordmove", Dictionary("greek", words)), "search", 20).score > 100
