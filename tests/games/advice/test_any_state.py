"""No state that `evaluate` takes makes any call fail."""

import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.boards import drawn
from tests.command import wordboard
from tests.strategies import counts
from wordboard import Dictionary, Hint, Refused, hint, load_game, write_move
from wordboard.engine import Engine, open_state
from wordboard.engine.calls import CALLS, Calls
from wordboard.engine.library import with_definition
from wordboard.engine.players import PLAYERS, player

LISTS = {
    "one": ["cat"],
    "same": ["aaa", "aaaa", "a" * 13],
    "long": ["abracadabraaa"],
    "beads": ["cell", "sell", "lo"],
    "wide": ["".join(map(chr, range(start, start + 3))) for start in range(0x4E00, 0x4F00, 3)],
}
ENGINE = Engine(Dictionary(id, words) for id, words in LISTS.items())
dictionaries = st.sampled_from(ENGINE.dictionary_ids)
FEWER = settings(max_examples=settings().max_examples // 2)


@st.composite
def wordmove_states(draw):
    words, rng = draw(dictionaries), draw(st.randoms(use_true_random=True))
    alphabet = ENGINE.dictionary(words).alphabet
    letters = rng.sample(alphabet, min(len(alphabet), draw(st.sampled_from([1, 3, 300]))))
    filled = draw(st.sampled_from([0, 1, 2, 60, 167, 168, 169]))
    cells = "".join(rng.sample(rng.choices(letters, k=filled) + ["."] * (169 - filled), 169))
    fields = {"can_scramble": st.booleans(), "score": counts, "turn": counts, "drawn": counts}
    board = [cells[start : start + 13] for start in range(0, 169, 13)]
    return {"board": board, "dictionary": words} | draw(st.fixed_dictionaries({}, optional=fields))


@st.composite
def excelsior_states(draw):
    beads = draw(st.permutations("EXCELSIOR" * 2))[: draw(st.sampled_from([0, 1, 17, 18, 18, 18]))]
    cells = iter(draw(st.permutations("".join(beads).ljust(19, "."))))
    board = ["".join(next(cells) if abs(r - c) <= 2 else "#" for c in range(5)) for r in range(5)]
    return {"board": board, "dictionary": draw(dictionaries), "turn": draw(counts)}


def try_every_call(name, state, turns_left, vocabulary):
    """Only a board that lacks beads may be refused."""
    calls = Calls(ENGINE, name)
    calls.evaluate(calls.load("evaluate", {"state": state}))
    bound, position = open_state(ENGINE, name, state)
    game = bound.game
    try:
        game.check_playable(position)
    except Refused:
        assert "".join(state["board"]).count(".") > 1
        return
    moves = [write_move(game, move) for move in game.legal_moves(position)[-3:]]
    more = {"preview": {"moves": moves}, "hint": {"effort": "low", "turns_left": turns_left}}
    for call in set(CALLS) - {"new", "move", "replay", "puzzle", "review"}:
        assert getattr(calls, call)(calls.load(call, {"state": state} | more.get(call, {})))
    known = {"state": state, "vocabulary": vocabulary}
    assert calls.suggest(calls.load("suggest", known))
    goal = {"goal": "finish"} if name == "excelsior" else {}
    assert calls.hint(calls.load("hint", known | more["hint"] | goal))
    for each in PLAYERS[:2] if moves else ():
        assert player(bound.definition, each)(game, position, turns_left).line[0] in game.legal_moves(
            position
        )


@FEWER
@given(wordmove_states(), st.sampled_from([1, 2, 300]), dictionaries)
@example({"board": drawn()}, 300, "one")
@example({"board": drawn(), "can_scramble": True}, 300, "one")
@example({"board": drawn(fill="A"), "dictionary": "same"}, 300, "one")
@example({"board": drawn("A" * 13), "dictionary": "same"}, 300, "one")
def test_wordmove(state, turns_left, vocabulary):
    try_every_call("wordmove", state, turns_left, vocabulary)


@FEWER
@given(excelsior_states(), st.sampled_from([1, 2, 12]), dictionaries)
def test_excelsior(state, turns_left, vocabulary):
    try_every_call("excelsior", state, turns_left, vocabulary)


def test_an_empty_board_has_no_move_to_give(api, tmp_path):
    game = load_game("wordmove")
    assert hint(game, game.evaluate(drawn())) == Hint([], 0, False)
    assert api.call("wordmove", "hint", state={"board": drawn()}) == {"line": [], "score": 0, "over": False}
    with pytest.raises(Refused, match="No move is legal"):
        player(with_definition(game).definition, "greedy")(game, game.evaluate(drawn()), 5)
    (tmp_path / "state").write_text(json.dumps({"board": drawn(), "can_scramble": True}))
    run = wordboard("solve", "--state", tmp_path / "state")
    assert json.loads(run.stdout.splitlines()[-1])["moves"] == [{"type": "scramble"}]
