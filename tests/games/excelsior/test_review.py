"""Excelsior's review, held to the plain rules."""

import random
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.excelsior.test_advice import (
    GAME,
    fewest_steps,
    games_near_a_finish,
    lit,
    played,
    vocabularies,
)
from wordboard import Step, hint, puzzle, replay, review

FEW = settings(max_examples=settings().max_examples // 6)


def board_after(seed, moves):
    return played(GAME.new(seed).state.board, moves)


def finished(seed, moves):
    return moves + hint(GAME, replay(GAME, seed, moves), goal="finish", effort="low").line


def told(seed, moves, **options):
    return [(each.index, each.kind, each.cost) for each in review(GAME, seed, moves, limit=20, **options)]


def check_proofs(seed, moves, found, max_moves):
    end = board_after(seed, moves)
    for index, suggestion, _, cost, line in found:
        better, saved = board_after(seed, moves[:index] + line), len(moves) - index - len(line)
        if lit(better) == 18 != lit(end):
            still_needed = fewest_steps(end, 3)
            assert cost - saved in ([still_needed] if still_needed else range(4, 8))
        else:
            assert (better == end or lit(better) == 18, saved) == (True, cost)
        assert cost > 0
        assert index + len(line) <= max_moves
        assert suggestion.line[0].source != moves[index].source
        assert not line or line[: len(suggestion.line)] == suggestion.line
    assert [each.cost for each in found] == sorted((each.cost for each in found), reverse=True)
    assert len({each.index for each in found}) == len(found)


@FEW
@given(games_near_a_finish(), vocabularies, st.booleans(), st.integers(0, 3))
def test_every_miss_near_a_finish_is_proved(game, vocabulary, finishes, spare_turns):
    seed, opening, wandering = game
    moves = finished(seed, opening + wandering) if finishes else opening + wandering
    terms = {"start": len(opening), "max_turns": len(moves) - len(opening) + spare_turns}
    found = review(GAME, seed, moves, limit=20, vocabulary=vocabulary, **terms)
    check_proofs(seed, moves, found, len(moves) + spare_turns)
    assert all(each.index >= len(opening) for each in found)
    if finishes and not vocabulary:
        assert bool(found) == (len(moves) - len(opening) > 2)


def wander(seed, turns):
    position, moves, rng = GAME.new(seed), [], random.Random(seed)
    for _ in range(turns):
        moves.append(rng.choice(GAME.legal_moves(position)))
        position, _ = GAME.play(position, moves[-1])
    return moves


@settings(max_examples=max(2, settings().max_examples // 15))
@given(st.text(max_size=3), st.integers(2, 20))
def test_every_miss_of_a_random_walk_is_proved(seed, turns):
    moves = wander(seed, turns)
    check_proofs(seed, moves, review(GAME, seed, moves, limit=20), turns + 6)


@cache
def set_up(steps, vocabulary=None):
    return puzzle(GAME, steps, seed="review", vocabulary=vocabulary)


@pytest.mark.parametrize(("steps", "vocabulary"), [(1, None), (4, "common"), (6, None)])
def test_par_has_no_miss_and_each_wasted_first_move_is_named_alone(steps, vocabulary):
    position, opening, solution = set_up(steps, vocabulary)
    options = {"start": len(opening), "vocabulary": vocabulary}
    assert told("review", opening + solution, **options) == []
    for move in GAME.legal_moves(position):
        moves = finished("review", [*opening, move])
        lost = len(moves) - len(opening) - steps
        found = [(index, cost) for index, _, cost in told("review", moves, **options)]
        assert found == ([(len(opening), lost)] if lost else [])


def other_step(seed, moves, index):
    """One that neither takes the last step back nor is the next."""
    position = replay(GAME, seed, moves[:index])
    usual = {moves[index].source, moves[index - 1].target}
    return next(move for move in GAME.legal_moves(position) if move.source not in usual)


@pytest.mark.parametrize("index", [1, 4, 7])
def test_a_step_out_and_back_is_named_however_far_from_the_end(index):
    moves = finished("far", [])
    out = other_step("far", moves, index)
    for times in (1, 3):
        pacing = [*moves[:index], *[out, Step(out.target)] * times, *moves[index:]]
        assert told("far", pacing) == [(index, "detour", 2 * times)]


def test_taking_a_right_step_back_is_the_mistake():
    _, opening, (first, *rest) = set_up(4, "common")
    for onward in ([first, *rest], []):
        moves = [*opening, first, Step(first.target), *onward]
        assert told("review", moves, start=len(opening)) == [(len(opening) + 1, "detour", 2)]


def test_going_round_a_corner_the_long_way_is_a_detour():
    """Round a triangle twice is no move at all, so four steps one way are two steps the other."""
    (missed,) = review(GAME, "demo", [Step(cell) for cell in [(1, 1), (1, 2), (2, 2), (1, 1)]])
    assert (missed.index, missed.kind, [step.source for step in missed.line]) == (
        0,
        "detour",
        [(1, 2), (1, 1)],
    )


def test_a_game_that_stops_where_it_was_has_an_empty_line_and_still_a_suggestion():
    (missed,) = review(GAME, "demo", [Step((1, 1)), Step((2, 2))])
    assert (missed.cost, missed.line, [word.word for word in missed.suggestion.words]) == (
        2,
        [],
        ["SELL", "SELLE"],
    )


def test_a_finish_beyond_the_turn_limit_is_not_offered():
    _, opening, solution = set_up(4, "common")
    moves = [*opening, other_step("review", opening + solution, len(opening))]
    assert [len(told("review", moves, start=len(opening), max_turns=most)) for most in (3, 4)] == [0, 1]


@pytest.mark.slow
def test_a_poor_finish_passed_by_for_a_rich_one_is_no_miss_in_a_whole_game():
    moves = hint(GAME, GAME.new("s3"), effort="low").line
    assert told("s3", moves) == []
    assert "missed_finish" in [kind for _, kind, _ in told("s3", moves, start=len(moves) - 10)]


def test_no_offensive_word_is_named():
    _, opening, solution = set_up(1)
    wrong = other_step("review", opening + solution, len(opening))
    for moves in ([wrong], [wrong, Step(wrong.target), *solution]):
        (usual,) = review(GAME, "review", opening + moves, start=len(opening))
        offensive = {usual.suggestion.words[0].word}
        found = review(GAME, "review", opening + moves, start=len(opening), offensive_words=offensive)
        assert offensive.isdisjoint(word.word for each in found for word in each.suggestion.words)
