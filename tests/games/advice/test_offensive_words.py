"""Advice makes no offensive word, though the game takes them all."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordboard
from tests.boards import drawn
from tests.strategies import STATES
from wordboard import (
    Dictionary,
    Malformed,
    Move,
    WordboardError,
    hint,
    load_game,
    puzzle,
    read_position,
    suggest,
)
from wordboard.core.game import steps
from wordboard.dictionaries.bundled import bundled, bundled_offensive_words
from wordboard.engine.library import with_definition
from wordboard.engine.players import player
from wordboard.gym.candidates import choices
from wordboard.wsgi import create_app

EXCELSIOR, WORDMOVE = load_game("excelsior"), load_game("wordmove")
BUNDLED = {word.upper() for word in bundled_offensive_words()}
VOCABULARIES = st.sampled_from([None, "common"])
# So many that any search meets them at every step.
THIRDS = {game.name: set(game.dictionary.ordered[::3]) for game in (EXCELSIOR, WORDMOVE)}
FEW = settings(max_examples=settings().max_examples // 6)
ONE_MOVE_FROM_AN_OBSCENITY = drawn("SHI..T")


def made(game, position, line):
    events = [event for _, _, events in steps(game, position, line) for event in events]
    return {event.word.word for event in events if event.type == "word_made"}


def test_the_list_holds_words_of_enable1_with_their_inflections():
    assert bundled("enable1").words > BUNDLED
    plurals = {word + "S" for word in BUNDLED} & bundled("enable1").words
    assert plurals - BUNDLED == {"ASSESS"}
    assert {"SHIT", "SHITTED", "CHINK", "DIKES"} < BUNDLED
    assert not {"CLASS", "GRAPE", "SPICES", "PUDDING", "LESBIAN"} & BUNDLED


@pytest.mark.parametrize("seed", ["40", "191", "973"])
def test_deals_whose_best_word_is_a_slur(seed):
    deal = WORDMOVE.new(seed)
    every = suggest(WORDMOVE, deal, limit=20, offensive_words=())
    assert made(WORDMOVE, deal, every[0].line) & BUNDLED
    clean = [each for each in every if not made(WORDMOVE, deal, each.line) & BUNDLED]
    assert suggest(WORDMOVE, deal, limit=len(clean)) == clean


@FEW
@given(STATES["wordmove"], VOCABULARIES)
def test_wordmove_advice_makes_none(state, vocabulary):
    position, offensive = read_position(WORDMOVE, state), THIRDS["wordmove"]
    options = {"vocabulary": vocabulary, "offensive_words": offensive}
    advice = [
        *suggest(WORDMOVE, position, limit=20, **options),
        hint(WORDMOVE, position, effort="low", **options),
    ]
    for each in advice:
        assert not made(WORDMOVE, position, each.line) & offensive


@settings(max_examples=settings().max_examples // 15)  # an example is two searches
@given(st.text(max_size=3), VOCABULARIES)
def test_excelsior_advice_makes_none(seed, vocabulary):
    deal, offensive = EXCELSIOR.new(seed), THIRDS["excelsior"]
    options = {"vocabulary": vocabulary, "offensive_words": offensive}
    hints = [
        hint(EXCELSIOR, deal, goal=goal, effort="low", turns_left=20, **options)
        for goal in ("score", "finish")
    ]
    for each in [*suggest(EXCELSIOR, deal, limit=20, **options), *hints]:
        assert each.line
        assert not made(EXCELSIOR, deal, each.line) & offensive


@FEW
@given(st.text(max_size=3), st.integers(1, 4))
def test_a_puzzle_shows_none(seed, length):
    offensive = THIRDS["excelsior"]
    position, _, solution = puzzle(EXCELSIOR, length, seed=seed, offensive_words=offensive)
    assert not ({word.word for word in position.words} | made(EXCELSIOR, position, solution)) & offensive


def test_a_board_that_holds_one_still_gets_advice():
    position, _ = EXCELSIOR.play(EXCELSIOR.new("demo"), wordboard.Step((2, 1)))
    assert hint(EXCELSIOR, position, goal="finish", effort="low", offensive_words=["sell"]).over
    assert suggest(EXCELSIOR, position, offensive_words=["sell"])


def test_one_that_a_vocabulary_lacks_is_not_made_by_the_way():
    game = load_game("wordmove", Dictionary("few", ["cat", "shit"]))
    position, known = game.evaluate(drawn("..S", "..H", "..I", "CA....T")), Dictionary("known", ["cat"])
    assert suggest(game, position, vocabulary=known, offensive_words=())[0].line == [Move((3, 6), (3, 2))]
    assert suggest(game, position, vocabulary=known) == []


def test_they_stay_legal_and_the_players_and_environments_keep_them():
    game = load_game("wordmove", Dictionary("few", ["shit"]))
    position, move = game.evaluate(ONE_MOVE_FROM_AN_OBSCENITY), Move((0, 5), (0, 3))
    assert (suggest(game, position), game.play(position, move)[0].points) == ([], 3)
    assert choices(game, position, 9).moves[0] == move
    for name in ("greedy", "search"):
        assert made(
            game, position, player(with_definition(game).definition, name)(game, position, 9).line
        ) == {"SHIT"}


def test_they_are_spelled_as_the_games_dictionary_spells():
    game = load_game("wordmove", Dictionary("turkish", ["piç"], turkish=True))
    position = game.evaluate(drawn("Pİ..Ç"))
    assert (len(suggest(game, position)), suggest(game, position, offensive_words=["piç"])) == (1, [])


def test_one_string_is_not_taken_for_its_letters():
    with pytest.raises(Malformed, match="offensive_words"):
        suggest(WORDMOVE, WORDMOVE.new(1), offensive_words="words.txt")


@pytest.mark.parametrize(
    ("saved", "kept_out"),
    [(None, {"SHIT"}), (b"", set()), ("\ufeffHit\r\nsit\r\n".encode("utf-16-le"), {"HIT", "SIT"})],
)
def test_an_operators_list_takes_the_bundled_ones_place(tmp_path, monkeypatch, saved, kept_out):
    if saved is not None:
        (tmp_path / "words.txt").write_bytes(saved)
        monkeypatch.setenv("WORDBOARD_OFFENSIVE_WORDS", str(tmp_path / "words.txt"))
    body = {"state": {"board": drawn("SHI..T", "", "SI", "", "HI")}, "limit": 20}
    found = create_app().test_client().post("/v1/wordmove/suggest", json=body).json["suggestions"]
    assert {"SHIT", "HIT", "SIT"} - {word["word"] for each in found for word in each["words"]} == kept_out


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (None, "a word list's file"),
        ("s**t\n", "mostly no words"),
        ("@subtract-from common\ncat\n", "no directive"),
    ],
)
def test_a_list_that_would_keep_out_nothing_by_mistake_is_refused(tmp_path, saved, cause):
    if saved:
        (tmp_path / "words.txt").write_text(saved)
    with pytest.raises(WordboardError, match=cause):
        create_app(offensive_words=tmp_path / "words.txt")
