"""A worker's child gives what the library gives, with the lists that its server started with, in bounded memory."""

import pytest

from ops.bench.workloads import largest_body
from ops.processes import serving, wait_for
from tests.api.raw import answer_on, post
from tests.client import Client
from wordboard import Dictionary, hint, load_game, puzzle, write_move

pytestmark = pytest.mark.slow

SHORT = [word for word in load_game("wordmove").dictionary.ordered if len(word) < 6]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its own `common` stands in the place of the bundled one. The files are gone before any search starts."""
    folder = tmp_path_factory.mktemp("lists")
    (folder / "common.txt").write_text("\n".join(SHORT))
    (folder / "pets.txt").write_text("cat\ndog\n")
    with serving("--workers", "1", "--dictionaries", folder) as running:
        for file in folder.iterdir():
            file.unlink()
        yield running


@pytest.mark.parametrize(
    ("dictionary", "vocabulary"), [("enable1", "common"), ("common", None), ("common", "excelsior")]
)
def test_a_list_serves_as_a_vocabulary_and_as_a_dictionary(server, name, dictionary, vocabulary):
    api, own = Client(server.url), {"common": Dictionary("common", SHORT)}
    state = api.call(name, "new", seed="demo", dictionary=dictionary)["state"]
    found = api.call(name, "hint", state=state, effort="low", turns_left=4, vocabulary=vocabulary)
    game = load_game(name, own.get(dictionary, dictionary))
    words = own.get(vocabulary, vocabulary)
    line = hint(game, game.new("demo"), effort="low", turns_left=4, vocabulary=words).line
    assert found["line"] == [write_move(game, move) for move in line]


def test_a_refusal_costs_no_search_process_its_indexes(server):
    api, game = Client(server.url), load_game("excelsior")
    solution = [write_move(game, move) for move in puzzle(game, 2, seed="demo").solution]
    assert api.call("excelsior", "puzzle", steps=2, seed="demo")["solution"] == solution
    (child,) = server.workers()[0].children()
    assert api.problem("excelsior", "puzzle", {"steps": 2, "vocabulary": "pets"}, 409)["code"] == "no_puzzle"
    assert api.call("excelsior", "puzzle", seed="demo", steps=2)["solution"] == solution
    assert server.workers()[0].children() == [child]


def test_an_operators_offensive_words_reach_the_searches(tmp_path):
    game = load_game("excelsior")
    usual = puzzle(game, 2, seed="demo")
    offensive = [word.word for word in usual.position.words]
    (tmp_path / "words.txt").write_text("\n".join(offensive))
    with serving("--workers", "1", "--offensive-words", tmp_path / "words.txt") as running:
        found = Client(running.url).call("excelsior", "puzzle", steps=2, seed="demo")["position"]
    assert found["state"]["board"] == list(
        puzzle(game, 2, seed="demo", offensive_words=offensive).position.state.board
    )
    assert {word["word"] for word in found["words"]}.isdisjoint(offensive)


def test_the_worker_builds_no_index_and_a_child_holds_none_of_its_connections():
    with serving("--workers", "1") as running, running.connect() as connection:
        state = Client(running.url).call("wordmove", "new", seed="demo")["state"]
        connection.sendall(post("/v1/wordmove/suggest", {"state": state}))
        assert answer_on(connection).status == 200
        (worker,) = running.workers()
        (child,) = worker.children()
        assert [any("numpy" in each.path for each in one.memory_maps()) for one in (worker, child)] == [
            False,
            True,
        ]
        assert child.net_connections("tcp") == []


def test_a_child_is_replaced_before_the_indexes_of_many_lists_pile_up(tmp_path):
    words = load_game("wordmove").dictionary.ordered
    for number in range(8):
        (tmp_path / f"list{number}.txt").write_text("\n".join(words[number:]))
    with serving("--workers", "1", "--dictionaries", tmp_path) as running:
        api, (worker,), served_by = Client(running.url), running.workers(), []
        for number in range(8):
            state = api.call("wordmove", "new", seed="demo", dictionary=f"list{number}")["state"]
            assert api.call("wordmove", "suggest", state=state)["suggestions"]
            served_by += worker.children()
    assert 1 < len(set(served_by)) < 8


def test_what_the_largest_body_took_is_given_back():
    with serving("--workers", "1") as running:
        assert Client(running.url).send("wordmove", "replay", largest_body()).ok
        wait_for(lambda: running.megabytes() < 200, "the memory to be freed")


def test_the_oldest_answers_make_way_for_new_ones():
    with serving("--workers", "1") as running:
        api, body = Client(running.url), {"steps": 1, "seed": "demo"}
        state = api.call("excelsior", "puzzle", **body)["position"]["state"]
        moves = api.call("excelsior", "legal-moves", state=state)["moves"][:1] * 30
        api.call("excelsior", "puzzle", **body)
        assert api.metric("wordboard_searches_total") == 1
        sent = turn = 0
        while sent < 8 << 20:  # the cache's size
            turn += 1
            sent += len(
                api.send("excelsior", "preview", {"state": state | {"turn": turn}, "moves": moves}).content
            )
        api.call("excelsior", "puzzle", **body)
        assert api.metric("wordboard_searches_total") == 2
