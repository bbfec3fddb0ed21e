"""WordMoveChoices-v1, read as docs/reference/environments.md describes it."""

import gymnasium
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.gym.helpers import CHOICES, play_at_random
from tests.strategies import STATES, call
from wordboard import Malformed, Scramble, Submit, load_game, read_move, read_position, suggest
from wordboard.gym import choices

GAME = load_game("wordmove")
SPACE = gymnasium.make(CHOICES).observation_space


def board(*rows, filler="."):
    return [row.ljust(13, filler) for row in [*rows, *[""] * 13][:13]]


def scaled(*counts):
    return list(np.log2(1 + np.array(counts)) / 10)


@settings(max_examples=25)
@given(STATES["wordmove"], st.integers(2, 300))
def test_what_the_slots_hold(state, turns_left):
    position = read_position(GAME, state)
    moves, mask, seen = choices(GAME, position, turns_left)
    legal = GAME.legal_moves(position)
    offered = list(filter(None, moves))
    assert len(set(offered) & set(legal)) == len(offered)
    assert bool(offered) == bool(legal)
    assert list(filter(None, moves[:4])) == [
        each.line[0] for each in suggest(GAME, position, limit=4, offensive_words=())
    ]
    assert moves[4:6] == tuple(move if move in legal else None for move in (Submit(), Scramble()))
    for move in filter(None, moves[6:]):
        assert "word_made" not in [event.type for event in GAME.play(position, move)[1]]
    assert mask.tolist() == [move is not None for move in moves] == seen[:-5].reshape(9, 11).any(1).tolist()
    assert seen in SPACE


def test_the_features():
    position = GAME.evaluate(board("CAT.S"), can_scramble=True, score=50)
    moves, _, seen = choices(GAME, position, 7)
    rows = seen[:-5].reshape(9, 11)
    assert [word.word for word in GAME.play(position, moves[0])[0].words] == ["CATS"]
    assert rows[0] == pytest.approx([1, 0, 0, 0, *scaled(1, 0, 3, 1, 0), 165 / 169, 0])
    assert rows[4] == pytest.approx([0, 1, 0, 0, *scaled(0, 0, 0, 0, 0), 168 / 169, 0])
    assert rows[5] == pytest.approx([0, 0, 1, 0, *scaled(0, 2, 0, 0, 0), 165 / 169, 0])
    assert rows[6] == pytest.approx([0, 0, 0, 1, *scaled(0, 0, 2, 1, 4), 161 / 169, 0])
    assert seen[-5:] == pytest.approx([*scaled(7, 2, 50, 4), 165 / 169])


def test_letters_that_find_no_room_are_foreseen():
    _, _, seen = choices(GAME, GAME.evaluate(board("CAT.", filler="Q")), 7)
    assert seen[:-5].reshape(9, 11)[6, -2:].tolist() == [0, 1]


def test_the_last_turn_submits():
    assert list(filter(None, choices(GAME, GAME.evaluate(board("CAT.S")), 1).moves)) == [Submit()]


def test_the_seed_does_not_show():
    position = GAME.new("secret")
    ours, other = (choices(GAME, each, 9) for each in (position, GAME.with_seed(position, "other")))
    assert ours.moves == other.moves
    assert np.array_equal(ours.observation, other.observation)


@pytest.mark.parametrize("options", [{}, {"reward": "score"}])
def test_an_episode_is_an_ordinary_record_of_what_a_bot_is_offered(options):
    env, position, total = gymnasium.make(CHOICES, max_turns=15, **options), GAME.new(3), 0
    for turn, (seen, reward, *_, info) in enumerate(play_at_random(env, 3)):
        move = read_move(GAME, env.record()["moves"][-1])
        assert move in choices(GAME, position, 15 - turn).moves
        position, _ = GAME.play(position, move)
        _, mask, observation = choices(GAME, position, 14 - turn)
        assert np.array_equal(seen, observation)
        assert np.array_equal(info["action_mask"], mask)
        assert np.array_equal(env.action_masks(), mask)
        total += reward
        assert 1000 * total == pytest.approx(position.score + (0 if options else position.points))
    assert call("wordmove", "replay", **env.record())["score"] == position.score > 0


def test_an_empty_slot_is_forbidden_and_a_wrong_argument_is_named():
    env = gymnasium.make(CHOICES)
    env.reset(seed=0)
    assert env.step(4)[-1]["forbidden"]
    assert env.position == GAME.new(0)
    with pytest.raises(Malformed, match="from 0 to 8; got 9"):
        env.step(9)
    with pytest.raises(Malformed, match="game must be WordMove"):
        choices(load_game("excelsior"), env.position, 1)
