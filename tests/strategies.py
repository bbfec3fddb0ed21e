"""Hypothesis strategies for states and moves as JSON, and a way to call the engine with them."""

import orjson
from hypothesis import strategies as st

from tests.games.plain import TOP
from wordboard.engine import Engine
from wordboard.engine.calls import Calls

ENGINE = Engine()
counts = st.sampled_from([0, 1, 49, 50, 64, 3000, TOP - 1, TOP])
seeds = st.text(max_size=8)


def call(name, method, /, **body):
    """A call of the API without the HTTP."""
    calls = Calls(ENGINE, name)
    return orjson.loads(orjson.dumps(getattr(calls, method)(calls.load(method, body))))


@st.composite
def excelsior_states(draw):
    beads = iter(draw(st.permutations("EXCELSIOR" * 2 + ".")))
    board = ["".join(next(beads) if abs(r - c) <= 2 else "#" for c in range(5)) for r in range(5)]
    state = {
        "board": board,
        "turn": draw(counts),
        "dictionary": draw(st.sampled_from(["excelsior", "enable1"])),
    }
    return call("excelsior", "evaluate", state=state)["state"]


@st.composite
def wordmove_states(draw):
    """From nearly empty to full, and from rich in words to wordless, with some of the words marked."""
    rng = draw(st.randoms(use_true_random=True))
    letters = draw(st.sampled_from(["AERST", "AEIOTNSRLP", "QXZVJK" * 25 + "AT"]))
    filled = draw(st.sampled_from([0.05, 0.4, 0.7, 0.98, 1]))
    board = [
        "".join(rng.choice(letters) if rng.random() < filled else "." for _ in range(13)) for _ in range(13)
    ]
    state = call("wordmove", "evaluate", state={"board": board})["state"]
    kept = draw(st.sampled_from([0, 0.5, 1]))
    return state | {
        "marked": [mark for mark in state["marked"] if rng.random() < kept],
        "can_scramble": draw(st.booleans()),
        "seed": draw(seeds),
        **{field: draw(counts) for field in ("score", "turn", "drawn")},
    }


def cells(size):
    return st.lists(st.integers(0, size - 1), min_size=2, max_size=2)


STATES = {"excelsior": excelsior_states(), "wordmove": wordmove_states()}
ANY_MOVE = {
    "excelsior": st.fixed_dictionaries({"from": cells(5)}, optional={"to": cells(5)}),
    "wordmove": st.one_of(
        st.fixed_dictionaries({"type": st.just("move"), "from": cells(13), "to": cells(13)}),
        st.fixed_dictionaries({"type": st.just("mark"), "at": cells(13)}),
        st.sampled_from([{"type": "submit"}, {"type": "scramble"}]),
    ),
}
