"""Trying every move at once gives what playing each of them does."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.boards import DEALT, drawn
from tests.games import plain
from tests.strategies import STATES
from wordboard import (
    Dictionary,
    Malformed,
    Mark,
    Move,
    Refused,
    Scramble,
    Submit,
    load_game,
    outcomes,
    read_position,
    write_move,
)
from wordboard.games.wordmove.board import AREA, GRID
from wordboard.games.wordmove.kernel import Variants, Worth

WORDMOVE = load_game("wordmove")
COMMON = load_game("wordmove", "common").dictionary
FEWER = settings(max_examples=settings().max_examples // 2)  # an example plays thousands of moves


def table(game, position):
    moves, *columns = outcomes(game, position)
    return dict(zip(moves, zip(*(column.tolist() for column in columns), strict=True), strict=True))


def check(game, position):
    found = table(game, position)
    assert list(found) == game.legal_moves(position)
    for move, outcome in found.items():
        acted = game.position(game.act(position.state, move).state)
        letters = sum(event.type == "letter_added" for event in game.play(position, move)[1])
        assert outcome == (0 if move == Scramble() else acted.points, acted.score, letters), move


@FEWER
@given(STATES["wordmove"])
def test_every_move_of_wordmove(state):
    check(WORDMOVE, read_position(WORDMOVE, state | {"score": state["score"] % 3001}))


@FEWER
@given(STATES["wordmove"], st.randoms(use_true_random=True))
def test_the_plain_rules_agree(state, rng):
    state |= {"score": 0}
    found = table(WORDMOVE, read_position(WORDMOVE, state))
    for move in rng.sample(list(found), min(len(found), 20)):
        after = plain.wordmove_move(state, write_move(WORDMOVE, move), WORDMOVE.dictionary.words)
        points, score, letters = found[move]
        # New letters change no mark, but may have the words submitted.
        on_board = plain.points(plain.WordMoveTurn(after, WORDMOVE.dictionary.words).marks)
        assert points + score == on_board + after["score"]
        assert after["drawn"] == min(state["drawn"] + letters, plain.TOP)


@FEWER
@given(st.sampled_from([5, 62, 63, 300]), st.randoms(use_true_random=True))
def test_an_alphabet_of_any_size_with_words_that_overlap(letters, rng):
    alphabet = "".join(chr(0x4E00 + number) for number in range(letters))
    usual = alphabet[:2] + alphabet[62:64]  # these share codes
    words = ["".join(rng.choices(usual, k=rng.choice([3, 3, 4, 5, 7]))) for _ in range(12)]
    game = load_game("wordmove", Dictionary("signs", [*words, *(letter * 3 for letter in alphabet)]))
    rows = ["".join(rng.choices(usual * 2 + "." + rng.choice(alphabet), k=13)) for _ in range(13)]
    check(
        game, game.evaluate(rows, marked=[word for word in game.evaluate(rows).words if rng.random() < 0.8])
    )


@FEWER
@given(STATES["wordmove"], st.sampled_from([0, 39, 169]), st.randoms(use_true_random=True))
def test_several_boards_at_once_with_a_vocabulary(state, first, rng):
    states = [read_position(WORDMOVE, state | {"can_scramble": True}).state]
    for _ in range(3):
        move = rng.choice(WORDMOVE.legal_moves(WORDMOVE.position(states[-1]))[:-1])
        states.append(states[0] if move == Submit() else WORDMOVE.act(states[-1], move).state)
    variants = Variants(WORDMOVE, states, first)
    worth, count = Worth(variants, COMMON), variants.ends.shape[1]
    numbers = sorted(rng.sample(range(count), min(count, 200)))
    changes = variants.changes(numbers)
    making = set(variants.moves_to(worth.makes_word).tolist())
    for number, points, free in zip(
        numbers, worth.after(changes).points, worth.is_free(changes), strict=True
    ):
        (board, source), (_, target) = (divmod(end, AREA) for end in variants.ends[:, number])
        assert min(source, target) >= first
        move = Mark(GRID.cells[source]) if source == target else Move(GRID.cells[source], GRID.cells[target])
        try:
            after = WORDMOVE.act(states[board], move).state
        except Refused:
            assert (source, free) == (target, False)
            continue
        known = after._replace(marked=tuple(mark for mark in after.marked if mark.word in COMMON))
        assert (points, free) == (
            WORDMOVE.position(known).points,
            bool({*known.marked} - {*states[board].marked}),
        )
        assert number in making or not free


@pytest.mark.parametrize(
    ("rows", "fields", "move", "outcome"),
    [
        pytest.param(["CATILL"], {}, Move((0, 0), (9, 9)), (3, 0, 0), id="TILL starts where CAT ended"),
        pytest.param(
            ["CARPET"],
            {"marked": [("CAR", (0, 0), "across"), ("PET", (0, 3), "across")]},
            Mark((0, 0)),
            (8, 0, 0),
            id="two words become one",
        ),
        pytest.param(["CAT", "T"], {}, Move((1, 0), (0, 2)), (2, 0, 3), id="a letter swaps with its like"),
        pytest.param(["CAT", "O"], {}, Move((1, 0), (0, 1)), (2, 0, 0), id="a word changes its spelling"),
        pytest.param(["CAT"], {"score": 5}, Submit(), (0, 7, 20), id="a submit empties the board"),
        pytest.param(["CAT"], {"can_scramble": True}, Scramble(), (0, 0, 0), id="a scramble wipes the words"),
    ],
)
def test_moves_that_random_boards_seldom_have(rows, fields, move, outcome):
    assert table(WORDMOVE, WORDMOVE.evaluate(drawn(*rows), **fields))[move] == outcome


@pytest.mark.parametrize("rows", [drawn(), drawn(fill="Q")], ids=["no letter", "over"])
def test_a_board_without_a_move(rows):
    assert table(WORDMOVE, WORDMOVE.evaluate(rows)) == {}


@given(STATES["excelsior"])
def test_every_step_of_excelsior(state):
    game = load_game("excelsior", state["dictionary"])
    position = read_position(game, state)
    ends = {move: game.play(position, move)[0] for move in game.legal_moves(position)}
    assert list(table(game, position).items()) == [
        (move, (end.points, end.score, 0)) for move, end in ends.items()
    ]


def test_the_seed_has_no_say():
    position = WORDMOVE.new("demo")
    assert table(WORDMOVE, position) == table(WORDMOVE, WORDMOVE.with_seed(position, "another"))


def test_a_position_of_another_game_is_refused():
    with pytest.raises(Malformed, match="WordMove"):
        outcomes(WORDMOVE, load_game("excelsior").evaluate(DEALT))
