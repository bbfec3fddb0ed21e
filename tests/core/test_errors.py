import pickle

import pytest

from wordboard import Malformed, Refused, load_game, read_move


def test_an_error_needs_its_code_and_its_detail():
    error = Refused("game_over", "It is over.")
    assert (error.code, error.detail, error.index, str(error)) == (
        "game_over",
        "It is over.",
        None,
        "It is over.",
    )
    with pytest.raises(TypeError, match="detail"):
        Refused("game_over")


def test_an_error_crosses_to_another_process_whole():
    with pytest.raises(Malformed) as wrong_shape:
        read_move(load_game("excelsior"), {"from": 1})
    for error in (Refused("game_over", "It is over.", 3), wrong_shape.value):
        received = pickle.loads(pickle.dumps(error))
        raised = type(received)(received)  # as Gymnasium does
        assert (type(raised), str(raised), vars(raised)) == (type(error), str(error), vars(error))
