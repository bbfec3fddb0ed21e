"""WordMove's legal moves are picked from tables and joined from ready-made text. Neither may show."""

import copy
import pickle

import orjson
from hypothesis import given

from tests.strategies import STATES, call
from wordboard import Dictionary, Submit, load_game, read_position, write_move
from wordboard.games.wordmove.notation import NOTATION

GAME = load_game("wordmove")


@given(STATES["wordmove"])
def test_the_json_is_the_librarys_list(state):
    legal = GAME.legal_moves(read_position(GAME, state))
    assert call("wordmove", "legal_moves", state=state)["moves"] == orjson.loads(
        orjson.dumps(list(map(NOTATION.write_move, legal)))
    )


def test_a_board_with_no_letter_has_only_what_needs_none():
    state = {"board": ["." * 13] * 13}
    assert call("wordmove", "legal_moves", state=state) == {"moves": []}
    assert call("wordmove", "legal_moves", state=state | {"can_scramble": True}) == {
        "moves": [{"type": "scramble"}]
    }


def test_the_list_is_the_callers_to_change():
    position = GAME.evaluate(["CAT.........."] + ["." * 13] * 12)
    for source in (None, (0, 0)):
        moves = GAME.legal_moves(position, source)
        before = copy.deepcopy(moves)
        moves.reverse()
        moves.append(Submit())
        assert GAME.legal_moves(position, source) == before == pickle.loads(pickle.dumps(before))


def test_one_lists_words_are_not_anothers():
    rows = ["CAT.........."] + ["." * 13] * 12
    for word, marks in (("cat", 3), ("dog", 0), ("cat", 3)):
        game = load_game("wordmove", Dictionary("mine", [word, "tactic"]))
        moves = game.legal_moves(game.evaluate(rows, marked=[]))
        assert [write_move(game, move)["type"] for move in moves].count("mark") == marks
