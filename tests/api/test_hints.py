from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from ops.processes import is_gone, serving, wait_for
from tests.boards import DEALT
from tests.client import Client

STATE = {"board": DEALT}


def searchers(server):
    return [child for worker in server.workers() for child in worker.children() if child.status() != "zombie"]


def test_a_hint_can_be_replayed(api):
    found = api.call("excelsior", "hint", state=STATE, effort="low")
    end = api.call("excelsior", "replay", seed="demo", moves=found["line"])
    assert (found["score"], found["over"]) == (end["score"], True)
    assert api.call("excelsior", "hint", state=STATE, effort="low", line=found["line"]) == found


def test_refusals(api):
    problem = api.problem("excelsior", "hint", {"state": STATE, "line": [{"from": [0, 0]}]}, 409)
    assert (problem["code"], problem["index"]) == ("not_adjacent", 0)
    assert (
        api.problem("excelsior", "hint", {"state": {"board": ["...", *DEALT[1:]]}}, 409)["code"]
        == "invalid_state"
    )
    state = api.call("wordmove", "new")["state"]
    assert (
        api.problem("wordmove", "hint", {"state": state, "line": []}, 400)["errors"][0]["pointer"] == "/line"
    )


@pytest.mark.parametrize(("cap", "refused"), [("off", "low"), ("low", "normal")])
@pytest.mark.slow
def test_the_operator_can_cap_the_effort(cap, refused):
    with serving("--workers", "1", env={"WORDBOARD_MAX_EFFORT": cap}) as server:
        api = Client(server.url)
        assert (
            api.problem("excelsior", "hint", {"state": STATE, "effort": refused}, 409)["code"]
            == "effort_not_allowed"
        )
        assert api.send("excelsior", "hint", {"state": STATE, "effort": "low"}).ok == (cap == "low")


def test_searches_are_replaced_and_never_left_behind():
    with serving("--workers", "1", "--searches", "1") as server, ThreadPoolExecutor(1) as pool:
        api = Client(server.url)
        expected = api.call("excelsior", "hint", state=STATE, effort="low")
        (child,) = searchers(server)
        assert child.nice() > psutil.Process().nice()

        child.suspend()  # so this search lasts for as long as we like
        asked = pool.submit(api.call, "excelsior", "hint", state=STATE, effort="low", goal="score")
        wait_for(lambda: api.metric("wordboard_searches_total") == 2, "the search to start")
        api.call("excelsior", "move", state=STATE, move={"from": [1, 1]})
        child.kill()
        assert asked.result() == expected

        assert api.metric("wordboard_search_seconds_count", game="excelsior", effort="low") == 2

        (child,) = searchers(server)
        pool.submit(api.send, "excelsior", "hint", {"state": STATE, "effort": "high"})
        wait_for(lambda: child.status() == "running", "the search to run")
        server.workers()[0].kill()
        wait_for(lambda: is_gone(child.pid), "the searcher to end")
