import hashlib
import re

import pytest

from tests.boards import DEALT, drawn, golden, without_submitted
from tests.client import problem_of, validator
from wordboard import Submit, load_game, suggest, write_move


def test_a_whole_game_over_http(api, name):
    record = golden(name)
    position = api.call(name, "new", seed=record["seed"])
    for move in record["moves"]:
        position = api.call(name, "move", state=position["state"], move=move)
    assert position.pop("events")[-1] == {"type": "game_over"}
    totals = {"played": len(record["moves"]), "counted_score": record["score"]}
    assert without_submitted(api.call(name, "replay", **record)) == position | totals
    assert position["score"] == record["score"]


def test_replay_lists_the_words_that_scored_by_either_kind_of_submit(api):
    game, moves, expected = load_game("wordmove"), [], []
    position, automatic = game.new("demo"), []
    while True not in automatic:  # one submit, and then words pile up until the board overflows
        moves.append(Submit() if position.words and not automatic else next_word_or_any_move(game, position))
        marked = position.words if moves[-1] == Submit() else game.act(position.state, moves[-1]).state.marked
        position, events = game.play(position, moves[-1])
        for event in events:
            if event.type == "submit":
                automatic.append(event.automatic)
                expected += [word.word for word in marked]
    end = api.call("wordmove", "replay", seed="demo", moves=[write_move(game, move) for move in moves])
    assert automatic == [False, True]
    assert [each["word"] for each in end["submitted"]] == expected


def test_an_empty_list_as_lua_writes_it_is_told_the_way_out(api):
    state = api.call("wordmove", "new")["state"] | {"marked": {}}
    refusal = api.problem("wordmove", "evaluate", {"state": state}, 400)["detail"]
    assert refusal.endswith(
        "/marked must be an array, not an object; if it is empty, write it as [], or leave it out."
    )
    assert api.problem("wordmove", "replay", {"seed": "a", "moves": {}}, 400)["detail"].endswith(
        "write it as []."
    )


def next_word_or_any_move(game, position):
    found = suggest(game, position) if len(position.words) < 3 else []
    spare = (
        move
        for move in game.legal_moves(position)
        if {move.source, move.target}.isdisjoint(position.highlighted)
    )
    return found[0].line[0] if found else next(spare)


@pytest.mark.parametrize("body", [b"", b"{}", b"\xef\xbb\xbf{}"])
def test_new_without_a_seed_picks_128_bits(api, name, body):
    seeds = {api.send(name, "new", body).json()["state"]["seed"] for _ in range(2)}
    assert [bool(re.fullmatch("[0-9a-f]{32}", seed)) for seed in seeds] == [True, True]


@pytest.mark.parametrize("body", [b" ", b"\n"])
def test_a_blank_body_is_neither_json_nor_absent(api, name, body):
    assert api.problem(name, "new", body, 400)["code"] == "invalid_json"


@pytest.mark.parametrize(
    ("sent", "used"),
    [(0, "0"), (17.0, "17"), (2**53 - 1, "9007199254740991"), ("", ""), (" e\u0301 ", " e\u0301 ")],
)
def test_a_seed_is_used_as_it_is(api, name, sent, used):
    assert api.call(name, "new", seed=sent)["state"]["seed"] == used


def test_either_game_plays_with_either_dictionary(api):
    board = "".join(api.call("wordmove", "new", seed=1, dictionary="excelsior")["state"]["board"])
    assert set(board) <= set("EXCELSIOR.")
    assert api.call("excelsior", "new", dictionary="enable1")["state"]["dictionary"] == "enable1"


def test_preview_gives_what_each_move_would(api, name):
    state = api.call(name, "new", seed="demo")["state"]
    moves = [*api.call(name, "legal-moves", state=state)["moves"][:3], {"from": [2, 2], "to": [2, 2]}]
    *played, refused = api.call(name, "preview", state=state, moves=moves)["results"]
    assert played == [{"position": api.call(name, "move", state=state, move=move)} for move in moves[:3]]
    assert refused == {"error": api.problem(name, "move", {"state": state, "move": moves[3]}, 409)}


def test_legal_moves_from_a_cell_only_move_that_letter(api):
    state = {"board": drawn("CAT", "Q"), "marked": []}
    moves = api.call("wordmove", "legal-moves", state=state, **{"from": [0, 0]})["moves"]
    assert moves == [{"type": "move", "from": [0, 0], "to": to} for to in ([0, 1], [1, 0])]


@pytest.mark.parametrize(
    ("call", "more"), [("move", {"move": {"from": [1, 1]}}), ("preview", {"moves": []}), ("legal-moves", {})]
)
def test_only_evaluate_takes_some_of_the_beads(api, call, more):
    state = {"board": ["...", *DEALT[1:]]}
    assert api.call("excelsior", "evaluate", state=state)["points"] == 0
    assert api.problem("excelsior", call, {"state": state, **more}, 409)["code"] == "invalid_state"


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"score": 1}, "score_mismatch"),
        ({"dictionary_sha256": "0" * 64}, "dictionary_mismatch"),
        ({"dictionary": "klingon", "dictionary_sha256": None}, "unknown_dictionary"),
        ({"dictionary": "", "dictionary_sha256": None}, "unknown_dictionary"),
        ({"rules": 2}, "unknown_rules"),
    ],
)
def test_replay_refuses_a_false_record(api, name, change, code):
    assert api.problem(name, "replay", golden(name) | change, 409)["code"] == code


def test_replay_names_the_first_illegal_move(api, name):
    record = golden(name)
    problem = api.problem(name, "replay", record | {"moves": record["moves"] * 2}, 409)
    assert (problem["code"], problem["index"]) == ("game_over", len(record["moves"]))


def test_games_are_described(api):
    answer = api.get("/v1/games").json()
    validator("GameList").validate(answer)
    excelsior, wordmove = answer["games"]
    assert excelsior["geometry"]["shape"] == ["...##", "....#", ".....", "#....", "##..."]
    assert wordmove["points"][-1] == {"length": 13, "points": 233}
    assert wordmove["instructions"] == load_game("wordmove").instructions
    assert [part.split(":")[0] for part in excelsior["instructions"].split("\n\n")] == [
        "Aim",
        "Moves",
        "Scoring",
    ]


def test_a_dictionary_is_served_as_the_text_of_its_checksum(api):
    answer = api.get("/v1/dictionaries").json()
    validator("DictionaryList").validate(answer)
    assert [entry["word_count"] for entry in answer["dictionaries"]] == [172_820, 454, 38_936]
    for entry in answer["dictionaries"]:
        path = f"/v1/dictionaries/{entry['id']}/words"
        words = api.get(path)
        assert hashlib.sha256(words.content).hexdigest() == entry["sha256"]
        assert api.get(path, headers={"If-None-Match": words.headers["ETag"]}).status_code == 304


@pytest.mark.parametrize(
    ("typed", "word", "valid"),
    [
        ("coss", "COSS", True),
        ("oorie", "OORIE", False),
        ("ısle", "ıSLE", False),
        ("a%2F%0Ab", "A/\nB", False),
    ],
)
def test_looking_up_a_word(api, typed, word, valid):
    assert api.get(f"/v1/dictionaries/excelsior/words/{typed}").json() == {"word": word, "valid": valid}


def test_looking_up_a_word_too_long(api):
    assert (
        problem_of(api.get("/v1/dictionaries/enable1/words/" + "a" * 129), 400)["code"] == "invalid_request"
    )
