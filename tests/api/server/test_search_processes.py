"""A search process gives what the library gives, with the word lists that its server started with."""

import pytest

from ops.processes import serving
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
    assert api.call("excelsior", "puzzle", steps=2, seed="demo")["solution"] == solution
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
