"""The library reads and writes what the service does."""

from itertools import product, starmap

import pytest

import wordboard
from tests.boards import DEALT, drawn, golden


def test_a_game_through_json_gives_the_services_answers(api, name):
    game, record = wordboard.load_game(name), golden(name)
    answer = api.call(name, "new", seed=record["seed"])
    for data in record["moves"][:30]:
        position, move = wordboard.read_position(game, answer), wordboard.read_move(game, data)
        assert wordboard.read_position(game, answer["state"]) == position
        answer = api.call(name, "move", state=answer["state"], move=wordboard.write_move(game, move))
        after, _ = game.play(position, move)
        assert wordboard.write_position(game, after) | {"events": answer["events"]} == answer


@pytest.mark.parametrize(
    "state", [[], {}, {"board": DEALT, "turn": "1"}, {"board": ["EEE"] * 5}, {"board": DEALT, "rules": 2}]
)
def test_the_errors_are_the_services(api, state):
    with pytest.raises(wordboard.WordboardError) as error:
        wordboard.read_position(wordboard.load_game("excelsior"), state)
    problem = api.send("excelsior", "evaluate", {"state": state}).json()
    assert error.value.code == problem["code"]
    assert error.value.detail.removeprefix("The JSON") == problem["detail"].removeprefix("/state")


def test_a_state_of_another_list_is_refused_until_that_list_is_loaded(tmp_path):
    (tmp_path / "pets.txt").write_text("cat\nzzz\n")
    state = {"board": drawn("ZZZ"), "dictionary": "pets"}
    with pytest.raises(wordboard.Refused, match="'pets'"):
        wordboard.read_position(wordboard.load_game("wordmove"), state)
    game = wordboard.load_game("wordmove", wordboard.load_dictionary(str(tmp_path / "pets.txt")))
    assert [word.word for word in wordboard.read_position(game, state).words] == ["ZZZ"]


def test_a_state_with_a_checksum_fits_the_same_words_under_any_name_and_no_others():
    def game_with(id, *words):
        return wordboard.load_game("wordmove", wordboard.Dictionary(id, words))

    then = game_with("pets", "cat", "dog")
    saved = wordboard.write_position(then, then.new("a"))
    assert wordboard.read_position(game_with("old-pets", "dog", "cat"), saved) == then.new("a")
    with pytest.raises(
        wordboard.Refused, match=f"'pets' that has sha256 {then.dictionary.sha256}"
    ) as refusal:
        wordboard.read_position(game_with("pets", "cat", "dog", "god"), saved)
    assert refusal.value.code == "dictionary_mismatch"


def test_a_move_is_legal_however_it_is_written():
    game = wordboard.load_game("excelsior")
    moves = [
        {"from": [2, 1]},
        {"from": [2, 1], "to": [2, 2]},
        {"from": [0, 0]},
        {"from": [2, 1], "to": [2, 0]},
    ]
    legal = [wordboard.is_legal(game, game.new("demo"), wordboard.read_move(game, move)) for move in moves]
    assert legal == [True, True, False, False]


def test_a_step_is_among_the_legal_moves_just_when_it_is_legal():
    game = wordboard.load_game("excelsior")
    position, cells = game.new("demo"), list(product(range(5), repeat=2))
    listed = game.legal_moves(position)
    for step in starmap(wordboard.Step, product(cells, [None, *cells])):
        assert (step in listed) == (step in set(listed)) == wordboard.is_legal(game, position, step)


def test_a_position_prints_itself():
    position = wordboard.load_game("wordmove").evaluate(drawn("CATQ", "", "CAT"), score=7)
    lines = str(position).splitlines()
    assert lines[:3] == [
        "Turn 0: 8 points, score 7",
        "    0  1  2  3  4  5  6  7  8  9 10 11 12",
        " 0 [C][A][T] Q  .  .  .  .  .  .  .  .  .",
    ]
    assert (lines[-2][:6], lines[-1]) == ("12  . ", "Words: CAT(x2)")
