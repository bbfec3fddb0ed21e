"""WordMove's review, held to the plain rules."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.boards import drawn
from tests.games import plain
from wordboard import (
    Dictionary,
    Move,
    Refused,
    Scramble,
    Submit,
    load_game,
    review,
    suggest,
    write_move,
    write_position,
)
from wordboard.core.vocabulary import Vocabulary
from wordboard.games.wordmove.suggestions import passed_by

GAME = load_game("wordmove")
COMMON = load_game("wordmove", "common").dictionary
FEWER = settings(max_examples=max(2, settings().max_examples // 30))  # an example is a game to a full board


class BeforeChance(plain.WordMoveTurn):
    """No letter arrives, and a submit leaves the marks to be counted."""

    def add(self, count):
        pass

    def score(self):
        pass


def worth(position, move, known):
    """What the player holds after a move: by the known words, and in truth."""
    turn = BeforeChance(write_position(GAME, position)["state"], GAME.dictionary.words)
    written = write_move(GAME, move)
    getattr(turn, written["type"])(written)
    return plain.points({mark for mark in turn.marks if mark[2] in known}), plain.points(turn.marks)


@pytest.mark.parametrize("vocabulary", [GAME.dictionary, COMMON], ids=["every word", "common"])
@FEWER
@given(rng=st.randoms(use_true_random=True), start=st.integers(0, 40))
def test_it_names_the_turns_where_the_top_suggestion_was_worth_most_more(vocabulary, rng, start):
    seed, moves, misses = str(rng.random()), [], []
    options = {"vocabulary": COMMON} if vocabulary is COMMON else {}
    position = GAME.new(seed)
    for index in range(70):
        legal, offered = GAME.legal_moves(position), suggest(GAME, position, limit=5, **options)
        kinds = [legal, [each.line[0] for each in offered], legal[-2:]]  # the last holds submit and scramble
        move = rng.choice(rng.choices(kinds, [8, 2, 1])[0] or legal)
        if offered and index >= start:
            played, best = (worth(position, each, vocabulary.words) for each in (move, offered[0].line[0]))
            assert best[1] == offered[0].points
            if best[0] > played[0] and best[1] > played[1]:
                misses.append((played[0] - best[0], index, offered[0]))
        moves.append(move)
        position, _ = GAME.play(position, move)
    expected = [(index, suggestion) for _, index, suggestion in sorted(misses)]
    assert review(GAME, seed, moves, start=start, limit=20, **options) == expected[:20] != []


@pytest.mark.parametrize(
    ("move", "loss"),
    [(Move((2, 4), (2, 2)), None), (Submit(), 6), (Move((2, 4), (9, 9)), 6), (Scramble(), 8)],
    ids=["the best", "submit", "idle", "scramble"],
)
def test_what_each_kind_of_move_loses(move, loss):
    """CAT is worth 2, and with DOG 8."""
    game = load_game("wordmove", Dictionary("pets", ["cat", "dog"]))
    found = passed_by(
        game, game.evaluate(drawn("CAT", "", "DO..G"), can_scramble=True), move, iter, Vocabulary()
    )
    assert (found and found[0]) == (loss and (loss,))


def test_a_rare_word_that_did_better_is_no_miss():
    game = load_game("wordmove", Dictionary("pets", ["cat", "coss"]))
    position = game.evaluate(drawn("CA..T", "", "COS..S"))
    assert (
        passed_by(game, position, Move((2, 5), (2, 3)), iter, Vocabulary(Dictionary("known", ["cat"])))
        is None
    )


def test_an_illegal_move_is_refused_with_its_index():
    with pytest.raises(Refused) as refusal:
        review(GAME, "demo", [Move((0, 1), (0, 0)), Scramble()])
    assert (refusal.value.code, refusal.value.index) == ("scramble_unavailable", 1)
