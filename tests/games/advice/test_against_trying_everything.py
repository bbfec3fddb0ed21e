"""Suggestions are what trying every move gives."""

from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.strategies import STATES
from wordboard import Dictionary, Mark, Move, load_game, read_position
from wordboard.core.advice import EVERY_WORD
from wordboard.engine.advice import give_suggestions
from wordboard.engine.library import with_definition
from wordboard.games.excelsior.advice.suggestions import MOST_STEPS

EVERY = 10**6
FEWER = settings(max_examples=settings().max_examples // 2)  # an example plays thousands of moves


def opened(name, state):
    game = load_game(name, state["dictionary"])
    return game, read_position(game, state)


def made(before, after):
    return tuple(word for word in after.words if word not in before.words)


def spelling(words):
    return frozenset(word.word for word in words)


def followed(game, position, suggestion):
    """The end of its line, once the suggestion is seen to tell the truth about it."""
    end = position
    for move in suggestion.line:
        end, events = game.play(end, move)
        assert not any(event.by_chance for event in events)
    assert (suggestion.words, suggestion.points) == (made(position, end), end.points)
    return end


@FEWER
@given(STATES["wordmove"])
def test_wordmove_misses_no_move_or_mark_that_raises_points(state):
    check_wordmove(*opened("wordmove", state))


@FEWER
@given(st.sampled_from([5, 62, 63, 300]), st.randoms(use_true_random=True))
def test_wordmove_with_an_alphabet_of_any_size_and_words_that_overlap(letters, rng):
    alphabet = "".join(chr(0x4E00 + number) for number in range(letters))
    usual = alphabet[:2] + alphabet[62:64]  # these share codes
    words = ["".join(rng.choices(usual, k=rng.choice([3, 3, 4, 5, 7]))) for _ in range(12)]
    game = load_game("wordmove", Dictionary("signs", [*words, *(letter * 3 for letter in alphabet)]))
    rows = ["".join(rng.choices(usual * 2 + "." + rng.choice(alphabet), k=13)) for _ in range(13)]
    marked = [word for word in game.evaluate(rows).words if rng.random() < 0.8]
    check_wordmove(game, game.evaluate(rows, marked=marked))


def check_wordmove(game, position):
    best = {}
    for move in game.legal_moves(position):
        if isinstance(move, Move | Mark):
            acted = game.act(position.state, move)  # a turn, up to where chance comes in
            after = game.position(acted.state)
            if not acted.letters_due and after.points > position.points:
                words = spelling(made(position, after))
                best[words] = max(best.get(words, 0), after.points)

    found = give_suggestions(with_definition(game), position, EVERY, EVERY_WORD)
    assert {spelling(each.words): each.points for each in found} == best
    assert [each.points for each in found] == sorted(best.values(), reverse=True)
    for each in found:
        assert len(each.line) == 1
        followed(game, position, each)


@given(STATES["excelsior"])
def test_excelsior_misses_no_shortest_line_that_lights_more_beads(state):
    game, position = opened("excelsior", state)
    ends = {position}
    for length in count(1):
        ends = {game.play(end, move)[0] for end in ends for move in game.legal_moves(end)}
        brighter = [end for end in ends if len(end.highlighted) > len(position.highlighted)]
        if brighter or length == MOST_STEPS:
            break
    best = {}
    for end in brighter:
        words = spelling(made(position, end))
        best[words] = max(best.get(words, ()), (len(end.highlighted), end.points))

    found = give_suggestions(with_definition(game), position, EVERY, EVERY_WORD)
    worths = [(len(followed(game, position, each).highlighted), each.points) for each in found]
    assert {spelling(each.words): worth for each, worth in zip(found, worths, strict=True)} == best
    assert worths == sorted(best.values(), reverse=True)
    assert all(len(each.line) == length for each in found)
