"""A user's list that is named `common` takes the bundled one's place."""

from hashlib import sha256

import pytest

from ops.processes import serving
from tests.boards import drawn
from tests.client import Client

WORDS = "QAT\nZZZ\n"
CHECKSUM = sha256(WORDS.encode()).hexdigest()


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lists")
    (folder / "common.txt").write_text(WORDS)
    with serving("--workers", "1", "--dictionaries", folder) as server:
        yield Client(server.url)


def test_it_is_listed_once_and_private(own):
    listed = own.get("/v1/dictionaries").json()["dictionaries"]
    assert [each["sha256"] for each in listed if each["id"] == "common"] == [CHECKSUM]
    assert own.get("/v1/dictionaries/common/words").status_code == 403


def test_a_search_process_gets_its_words(own):
    state = {"board": drawn("ZZ.Z"), "dictionary": "common"}
    move = own.call("wordmove", "hint", state=state, effort="low", turns_left=2)["line"][0]
    assert own.call("wordmove", "move", state=state, move=move)["words"][0]["word"] == "ZZZ"


def test_its_records_replay_with_it_alone(own, api):
    record = {"seed": "a", "moves": [], "dictionary": "common", "dictionary_sha256": CHECKSUM}
    assert set("".join(own.call("wordmove", "replay", **record)["state"]["board"])) <= set(".QATZ")
    assert api.problem("wordmove", "replay", record, 409)["code"] == "dictionary_mismatch"
