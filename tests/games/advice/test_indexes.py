"""An index is built once, whoever asks for it."""

import gc
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from ops.processes import serving
from tests.api.raw import first_on_path
from tests.client import Client
from wordboard import Dictionary, hint, load_game, suggest
from wordboard.core.indexes import built_once

CATS, DOGS = Dictionary("cats", ["cat"]), Dictionary("dogs", ["dog"])


def test_threads_share_one_build_for_each_set_of_arguments():
    built = []

    @built_once
    def index(*lists):
        built.append(lists)
        time.sleep(0.02)
        return object()

    asked = [(CATS, None), (CATS, DOGS), (DOGS, CATS), (None, CATS)]
    with ThreadPoolExecutor(16) as pool:
        found = list(pool.map(lambda lists: index(*lists), asked * 4))
    assert (len(built), len(set(found)), found) == (4, 4, found[:4] * 4)


def test_a_build_that_is_given_up_is_left_to_the_next():
    shares = iter([0, 2, 4])
    index = built_once(lambda words: 1 / next(shares))
    with pytest.raises(ZeroDivisionError):
        index(CATS)
    assert [index(CATS), index(CATS)] == [0.5, 0.5]


def test_no_index_keeps_its_words_alive():
    game = load_game("wordmove", Dictionary("own", ["cat", "act"]))
    suggest(game, game.new(1))
    hint(game, game.new(1), effort="low")
    words = weakref.ref(game.dictionary)
    del game
    gc.collect()
    assert words() is None


COUNTING = """
from wordboard.api import logs
from wordboard.games.wordmove.kernel import Index

def counted(*arguments, build=Index.__init__, **options):
    logs.write("info", "building")
    build(*arguments, **options)

Index.__init__ = counted
"""


@pytest.mark.slow
def test_a_crowd_of_first_suggestions_builds_one_index_in_a_worker(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(COUNTING)
    with serving("--workers", "1", env=first_on_path(tmp_path)) as server, ThreadPoolExecutor(12) as pool:
        api = Client(server.url)
        state = api.call("wordmove", "new", seed="demo")["state"]
        answers = list(pool.map(lambda _: api.call("wordmove", "suggest", state=state), range(12)))
        assert answers == answers[:1] * 12
        assert [line["message"] for line in server.lines()].count("building") == 1
