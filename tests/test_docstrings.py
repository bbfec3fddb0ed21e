"""What `help()` shows of the public names is whole, and its examples run."""

import doctest
import inspect

import pytest

import wordboard
import wordboard.gym
import wordboard.wsgi
from tests.tournament.helpers import meta_of, script

PUBLIC = {
    name: getattr(module, name)
    for module in (wordboard, wordboard.gym, wordboard.wsgi)
    for name in module.__all__
}
FUNCTIONS = [name for name, each in PUBLIC.items() if inspect.isfunction(each)]
GAMES = ["Excelsior", "WordMove"]


@pytest.mark.parametrize("name", [*FUNCTIONS, "Dictionary", "Episode"])
def test_it_says_what_it_raises(name):
    assert "Raises `" in PUBLIC[name].__doc__


@pytest.mark.parametrize("name", [*FUNCTIONS, *GAMES, "Dictionary", "Episode"])
def test_its_example_gives_what_it_shows(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = PUBLIC[name].__doc__
    examples = doctest.DocTestParser().get_doctest(text, {"wordboard": wordboard}, name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted
    assert not failed


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("method", ["new", "play", "legal_moves", "evaluate", "with_seed"])
def test_a_game_explains_its_methods_and_its_example_uses_them(game, method):
    assert getattr(PUBLIC[game], method).__doc__
    assert f"game.{method}(" in PUBLIC[game].__doc__


def test_the_example_of_run_bot_is_a_bot(tmp_path):
    """It needs a referee, so doctest skips its last line."""
    example = doctest.script_from_examples(wordboard.run_bot.__doc__)
    (tmp_path / "bot.py").write_text(f"import wordboard\n{example}")
    assert meta_of(script("bot.py"), tmp_path, max_turns=2)["notes"] == ["The first that I saw."] * 2
