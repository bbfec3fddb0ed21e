"""WordMove's review, held to the plain rules."""

import random
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games import plain
from wordboard import (
    Move,
    Refused,
    Scramble,
    Submit,
    load_game,
    next_move,
    replay,
    review,
    suggest,
    write_move,
    write_position,
)
from wordboard.games.wordmove.advice import review as reviewing

GAME = load_game("wordmove")
WORDS = GAME.dictionary.words
COMMON = load_game("wordmove", "common").dictionary
OFFENSIVE = set(GAME.dictionary.ordered[::3])
FEW = settings(
    max_examples=max(4, settings().max_examples // 8)
)  # an example is a game, and a few more for its proofs
PUB, IDLE = Move((3, 3), (2, 1)), Move((12, 0), (12, 1))  # on the deal of "demo"


def careful(position, rng):
    """The top suggestion, or else a move that leaves the words alone."""
    if top := suggest(GAME, position, limit=1):
        return top[0].line[0]
    moves = [move for move in GAME.legal_moves(position) if isinstance(move, Move)]
    return rng.choice([move for move in moves if not {move.source, move.target} & set(position.highlighted)])


def hasty(position, rng):
    return Submit() if position.words and not suggest(GAME, position) else careful(position, rng)


def careless(position, rng):
    legal = GAME.legal_moves(position)
    return rng.choice(
        [careful(position, rng), rng.choice(legal), rng.choice(legal[-2:])]
    )  # the last two submit and scramble


@cache
def played(player, seed, turns):
    position, moves, rng = GAME.new(seed), [], random.Random(seed)
    for _ in range(turns):
        moves.append(player(position, rng))
        position, _ = GAME.play(position, moves[-1])
    return moves


def plainly(seed, moves):
    """Each state of a game."""
    states = [write_position(GAME, GAME.new(seed))["state"]]
    for move in moves:
        states.append(plain.wordmove_move(states[-1], write_move(GAME, move), WORDS))
    return states


def result(state, has_ended):
    return state["score"] + (0 if has_ended else plain.points(plain.WordMoveTurn(state, WORDS).marks))


@FEW
@given(
    st.sampled_from([careless, hasty]),
    st.text(max_size=3),
    st.integers(0, 4),
    st.sampled_from([0, 3, None]),
    st.sampled_from([{}, {"vocabulary": COMMON}, {"offensive_words": OFFENSIVE}]),
)
def test_every_miss_is_proved(player, seed, start, spare_turns, words):
    moves = played(player, seed, 14)
    max_turns = None if spare_turns is None else len(moves) - start + spare_turns
    found = review(GAME, seed, moves, start=start, max_turns=max_turns, limit=20, **words)
    has_ended = spare_turns == 0
    own = result(plainly(seed, moves)[-1], has_ended)
    for index, suggestion, _, cost, line in found:
        assert start <= index < index + len(line) <= len(moves)
        assert suggestion.line == line[:1] != [moves[index]]
        assert index < len(moves) - 1 or moves[index] != Submit()
        states = plainly(seed, moves[:index] + line)
        assert result(states[-1], has_ended) > own
        assert cost > 0
        assert {word.word for word in suggestion.words} <= words.get("vocabulary", GAME.dictionary).words
        for before, after in zip(states[index:], states[index + 1 :], strict=False):
            made = {mark["word"] for mark in after["marked"] if mark not in before["marked"]}
            assert made.isdisjoint(words.get("offensive_words", ()))
    assert found == sorted(found, key=lambda each: (each.kind != "unsubmitted", -each.cost, each.index))
    assert len({each.index for each in found}) == len(found)


def told(seed, moves, **options):
    return [(each.index, each.kind, each.cost) for each in review(GAME, seed, moves, limit=20, **options)]


@pytest.mark.parametrize("seed", ["a", "b"])
def test_a_player_who_never_submits_is_told_just_that(seed):
    moves = played(careful, seed, 20)
    assert told(seed, moves, max_turns=20) == [(19, "unsubmitted", replay(GAME, seed, moves[:-1]).points)]
    assert told(seed, moves, max_turns=21) == []


@pytest.mark.parametrize("max_turns", [20, None])
def test_a_last_submit_is_no_miss_though_a_word_was_open(max_turns):
    moves = played(careful, "a", 20)
    turns = max(turn for turn in range(20) if suggest(GAME, replay(GAME, "a", moves[:turn])))
    assert told("a", [*moves[:turns], Submit()], max_turns=max_turns and turns + 1) == []


def test_a_word_made_too_late_to_submit():
    assert told("demo", [IDLE, PUB], max_turns=2) == [(0, "unsubmitted", 2)]
    assert told("demo", [PUB], max_turns=1) == []


def test_submitting_whenever_no_word_is_in_sight_is_too_early():
    moves = played(hasty, "a", 20)
    (index, kind, _), *_ = told("a", moves)
    assert (moves[index], kind) == (Submit(), "early_submit")


def test_wiping_points():
    moves = [PUB, Submit()]
    position = replay(GAME, "demo", moves)
    while position.points < 20:
        moves.append(careful(position, random.Random(1)))
        position, _ = GAME.play(position, moves[-1])
    assert (len(moves), "wiped_points") in [each[:2] for each in told("demo", [*moves, Scramble()])]


def test_a_word_that_stays_open_is_one_miss():
    found = review(GAME, "demo", [IDLE, Move(IDLE.target, IDLE.source), IDLE], limit=20)
    named = [word.word for each in found for word in each.suggestion.words]
    assert named.count("PUB") == 1


def followed(position, turns, **words):
    """The plain player's moves, and where they lead."""
    moves = []
    for turns_left in range(turns, 0, -1):
        moves.append(next_move(GAME, position, turns_left=turns_left, **words).move)
        position, _ = GAME.play(position, moves[-1])
    return moves, position


@pytest.mark.parametrize(("seed", "turns", "known"), [("b6", 30, COMMON), ("a", 2, None), ("a", 200, COMMON)])
def test_following_the_plain_player_leaves_nothing_to_fault(seed, turns, known):
    moves, _ = followed(GAME.new(seed), turns, vocabulary=known)
    assert told(seed, moves, max_turns=turns, vocabulary=known) == []


def test_a_cost_is_what_that_move_lost_whatever_came_later():
    """The game wastes all its later turns, which a better line fixes too."""
    start, _ = followed(GAME.new("a"), 20)
    moves = [*start[:14], Submit()]
    position = replay(GAME, "a", moves)
    rest, _ = followed(position, 5)
    for _ in range(5):
        moves.append(
            next(move for move in GAME.legal_moves(position) if not GAME.play(position, move)[0].words)
        )
        position, _ = GAME.play(position, moves[-1])
    (cost,) = (cost for index, _, cost in told("a", moves, max_turns=20) if index == 14)
    assert (14, "early_submit", cost) in told("a", moves[:15] + rest, max_turns=20)

    def mean_score(first):
        futures = (GAME.with_seed(replay(GAME, "a", moves[:14]), number) for number in range(20))
        return sum(followed(GAME.play(future, first)[0], 5)[1].score for future in futures) / 20

    assert cost == pytest.approx(mean_score(start[14]) - mean_score(Submit()), rel=0.25)


def test_a_forgotten_submit_comes_before_a_costlier_miss():
    start, _ = followed(GAME.new("a"), 30)
    moves = [*start[:20], Submit()]
    moves += followed(replay(GAME, "a", moves), 30)[0][:6]
    (_, first, small), (_, second, large), *_ = told("a", moves, max_turns=27)
    assert (first, second, small < large) == ("unsubmitted", "early_submit", True)


def test_the_plain_player_never_sees_the_seed_and_its_work_is_bounded(monkeypatch):
    seeds, suggesting = [], reviewing.suggest

    def watched(game, position, *others):
        seeds.append(position.state.seed)
        return suggesting(game, position, *others)

    monkeypatch.setattr(reviewing, "suggest", watched)
    assert review(GAME, "a", played(careless, "a", 300))
    assert set(seeds) == {""}
    assert len(seeds) < 2000  # with no bound on its work, it takes about 2,800


def test_an_illegal_move_is_refused_with_its_index():
    with pytest.raises(Refused) as refusal:
        review(GAME, "demo", [Move((0, 1), (0, 0)), Scramble()])
    assert (refusal.value.code, refusal.value.index) == ("scramble_unavailable", 1)
