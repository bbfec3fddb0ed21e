"""What holds for every game."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.boards import golden, without_submitted
from tests.games import plain
from tests.strategies import ANY_MOVE, ENGINE, STATES, call, seeds
from wordboard import Refused


def animate(position, events):
    """The board and words that a front end is left with."""
    board, words = plain.as_cells(position["state"]["board"]), list(position["words"])
    for event in events:
        word = {key: event.get(key) for key in ("word", "cells", "points")}
        match event["type"]:
            case "slide" | "swap":
                source, *between, target = path = list(map(tuple, event["path"]))
                assert [event["from"], event["to"]] == [list(source), list(target)]
                assert all(board[cell] == "." for cell in between)
                assert (board[target] == ".") == (event["type"] == "slide")
                if len(board) == 169:
                    assert all(b in plain.neighbours(a) for a, b in pairwise(path))
                    assert len(path) - 1 == plain.distances(board, source)[target]
                board[source], board[target] = board[target], board[source]
            case "scramble":
                board = plain.as_cells(event["board"])
            case "word_lost":
                words.remove(word)
            case "word_made":
                words.append(word)
            case "submit":
                board, words = board | {tuple(cell): "." for cell in event["cells"]}, []
            case "letter_added":
                assert board[tuple(event["at"])] == "."
                board[tuple(event["at"])] = event["letter"]
    return plain.as_rows(board), sorted(words, key=lambda word: word["cells"])


def outcome(play):
    try:
        return play()
    except Refused as refusal:
        return refusal.code
    except plain.Refusal as refusal:
        return str(refusal)


def check_move(name, state, move):
    """Hold one move to the plain rules and to its own events. Gives the position, or the refusal's code."""
    words = ENGINE.dictionary(state["dictionary"]).words
    after = outcome(lambda: call(name, "move", state=state, move=move))
    expected = outcome(lambda: plain.MOVE[name](state, move, words))
    if isinstance(after, str):
        assert after == expected
        return after
    assert after["state"] == expected
    events = after.pop("events")
    assert animate(call(name, "evaluate", state=state), events) == (after["state"]["board"], after["words"])
    order = [
        {"word_lost": 1, "word_made": 2, "submit": 3, "letter_added": 3, "game_over": 4}.get(e["type"], 0)
        for e in events
    ]
    assert order == sorted(order)
    assert after["over"] == (events[-1]["type"] == "game_over")
    assert call(name, "evaluate", state=after["state"]) == after  # every state handed out is taken back
    return after


@given(data=st.data())
def test_moves_agree_with_the_plain_rules_and_their_events(name, data):
    state = data.draw(STATES[name])
    for _ in range(4):
        legal = call(name, "legal_moves", state=state)["moves"]
        move = data.draw(ANY_MOVE[name] | st.sampled_from(legal) if legal else ANY_MOVE[name])
        after = check_move(name, state, move)
        assert any(move.items() <= listed.items() for listed in legal) == isinstance(after, dict)
        state = after["state"] if isinstance(after, dict) else state


@given(STATES["excelsior"])
def test_excelsior_finds_the_words_that_the_plain_rules_do(state):
    found = [
        (tuple(map(tuple, w["cells"])), w["word"])
        for w in call("excelsior", "evaluate", state=state)["words"]
    ]
    assert found == plain.excelsior_words(state["board"], ENGINE.dictionary(state["dictionary"]).words)


@given(STATES["wordmove"])
def test_wordmove_counts_and_ends_as_the_plain_rules_do(state):
    position, words = call("wordmove", "evaluate", state=state), ENGINE.dictionary("enable1").words
    marks = plain.WordMoveTurn(state, words).marks
    assert position["points"] == plain.points(marks)
    assert position["highlighted"] == sorted(
        map(list, {cell for mark in marks for cell in plain.covered(mark)})
    )
    assert position["over"] == plain.wordmove_over(state, words)


@given(seed=seeds, data=st.data())
def test_stepping_equals_replay(name, seed, data):
    position, moves = call(name, "new", seed=seed), []
    for _ in range(5):
        moves.append(data.draw(st.sampled_from(call(name, "legal_moves", state=position["state"])["moves"])))
        position = call(name, "move", state=position["state"], move=moves[-1])
    del position["events"]
    counted = position["score"] if name == "wordmove" else 0
    position |= {"played": 5, "counted_score": counted}
    assert without_submitted(call(name, "replay", seed=seed, moves=moves)) == position


def test_the_golden_game_plays_to_its_end(name):
    record = golden(name)
    position = call(name, "new", seed=record["seed"])
    for move, expected in zip(record["moves"], record["meta"]["points"], strict=True):
        position = check_move(name, position["state"], move)
        assert position["points"] == expected
    assert position["over"]
    assert (position["score"], position["state"]["board"]) == (record["score"], record["meta"]["board"])
    totals = {"played": len(record["moves"]), "counted_score": record["score"]}
    assert without_submitted(call(name, "replay", **record)) == position | totals
    assert call(name, "legal_moves", state=position["state"]) == {"moves": []}
    with pytest.raises(Refused, match="game is over"):
        call(name, "move", state=position["state"], move=record["moves"][0])
