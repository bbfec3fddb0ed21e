"""WordMove's advice with a vocabulary, held to the plain rules."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordboard
from tests.boards import drawn
from tests.games import plain
from tests.strategies import STATES
from wordboard import Dictionary, Move, load_game, read_position, replay, write_move
from wordboard.core.advice import Vocabulary
from wordboard.games.wordmove.advice.players import search
from wordboard.games.wordmove.advice.suggestions import known_points, suggest

GAME = load_game("wordmove")
WORDS = GAME.dictionary.words
THIRD = Dictionary("third", [*GAME.dictionary.ordered[::3], "TSR", "AAA"])  # two are not in the dictionary
VOCABULARIES = st.sampled_from([THIRD, THIRD, Dictionary("tiny", ["rat", "set"]), Dictionary("none", ["ёж"])])


class Turn(plain.WordMoveTurn):
    """One move by the plain rules, up to where chance comes in."""

    def __init__(self, state, move):
        super().__init__(state, WORDS)
        self.before, self.paid = self.marks, False
        getattr(self, move.get("type", "move"))(move)
        self.made = self.marks - self.before

    def add(self, count):
        self.paid = True


def known(marks, vocabulary):
    return {mark for mark in marks if mark[2] in vocabulary.words}


def makes_only_unknown_words(state, move, vocabulary):
    made = Turn(state, write_move(GAME, move)).made
    return made and not known(made, vocabulary)


def spelling(marks):
    return frozenset(word for _, _, word in marks)


def check_suggestions(state, vocabulary):
    """Each tells the truth, and they are in order. Gives the known points of each one's words."""
    worths = {}
    for each in suggest(GAME, read_position(GAME, state), Vocabulary(vocabulary)):
        (move,) = each.line
        turn = Turn(state, write_move(GAME, move))
        made = known(turn.made, vocabulary)
        assert sorted((word.cells[0], word.word) for word in each.words) == sorted(
            (start, word) for start, _, word in made
        )
        assert made
        assert each.points == plain.points(turn.marks) > plain.points(turn.before)
        assert spelling(made) not in worths
        worths[spelling(made)] = plain.points(known(turn.marks, vocabulary))
    assert list(worths.values()) == sorted(worths.values(), reverse=True)
    return worths


@settings(max_examples=settings().max_examples // 3)
@given(STATES["wordmove"], VOCABULARIES)
def test_suggestions_name_known_words_and_give_the_true_points(state, vocabulary):
    check_suggestions(state, vocabulary)


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 3)  # an example plays thousands of moves
@given(STATES["wordmove"].filter(lambda state: "".join(state["board"]).count(".") < 60))
def test_no_move_or_mark_that_raises_the_known_and_the_true_points_is_missed(state):
    best = {}
    for move in plain.wordmove_candidates(state):
        try:
            turn = Turn(state, move)
        except plain.Refusal:
            continue
        points = plain.points(known(turn.marks, THIRD))
        raises_known_points = points > plain.points(known(turn.before, THIRD))
        if raises_known_points and plain.points(turn.marks) > plain.points(turn.before):
            words = spelling(known(turn.made, THIRD))
            best[words] = max(best.get(words, 0), points)
    assert check_suggestions(state, THIRD) == best


def told(words, vocabulary, *rows):
    game = load_game("wordmove", Dictionary("few", [*words.split(), "x"]))
    found = suggest(game, game.evaluate(drawn(*rows)), Vocabulary(Dictionary("known", vocabulary.split())))
    return [(*each.line, " ".join(word.word for word in each.words), each.points) for each in found]


def test_a_known_word_is_not_told_where_the_game_would_mark_a_longer_one():
    assert told("cat cate", "cat", "CA.E", "", "..T") == []
    assert told("cat cate", "cat", "CA..", "", "..T") == [(Move((2, 2), (0, 2)), "CAT", 2)]


def test_an_unknown_word_that_is_made_too_is_not_named_but_counts():
    assert told("cat ait", "cat", "..A", "..I", "CA....T")[0] == (Move((2, 6), (2, 2)), "CAT", 12)


def test_an_unknown_word_is_broken_only_for_more_points():
    assert told("cat taxa", "cat", "CA", "", "", "TAXA") == []
    assert told("cats tax", "cats", "CA.S", "", "", "TAX") == [(Move((3, 0), (0, 2)), "CATS", 3)]


def test_a_player_with_rare_words_is_told_to_keep_them():
    position = replay(GAME, "37", [Move((8, 9), (10, 9)), Move((9, 5), (12, 8))])
    found = wordboard.suggest(GAME, position, limit=20, vocabulary="common")
    assert min(each.points for each in found) > position.points == 12


@settings(max_examples=settings().max_examples // 3)
@given(STATES["wordmove"], VOCABULARIES, st.sampled_from([1, 2, 7, 300]))
def test_each_move_of_a_hint_makes_a_known_word_or_none_if_any_can(state, vocabulary, turns_left):
    position = read_position(GAME, state)
    if not GAME.legal_moves(position):
        return
    line = search(GAME, position, turns_left, "low", Vocabulary(vocabulary)).line
    assert 1 <= len(line) <= turns_left
    for number, move in enumerate(line, 1):
        if makes_only_unknown_words(state, move, vocabulary):
            others = GAME.legal_moves(read_position(GAME, state))
            assert all(makes_only_unknown_words(state, other, vocabulary) for other in others)
        assert not Turn(state, write_move(GAME, move)).paid or number == len(line)
        state = plain.wordmove_move(state, write_move(GAME, move), WORDS)


def test_a_hint_has_a_move_even_where_every_one_makes_an_unknown_word():
    game = load_game("wordmove", Dictionary("few", ["aaa", "cat"]))
    position = game.evaluate(drawn(fill="A"), marked=[])
    (move,) = search(game, position, 1, "low", Vocabulary(Dictionary("known", ["cat"]))).line
    assert {word.word for word in game.play(position, move)[0].words} == {"AAA"}


@pytest.mark.slow
def test_hints_build_long_words_that_are_known():
    position = GAME.new("known")
    while position.state.turn < 45:
        for move in search(GAME, position, 300, "low", Vocabulary(THIRD)).line:
            before, (position, _) = position, GAME.play(position, move)
            made = {word.word for word in position.words if word not in before.words}
            assert made & THIRD.words or not made
    assert position.state.board[0] in THIRD.words & WORDS
    assert known_points(position.words, Vocabulary(THIRD)) > 0.8 * position.points
