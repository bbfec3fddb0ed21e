"""Suggestions that random boards seldom hold."""

import pytest

from tests.boards import drawn
from wordboard import Dictionary, load_game, suggest


@pytest.mark.parametrize(
    ("dictionary", "rows", "marked", "words", "points"),
    [
        pytest.param(
            ["ABCD", "EFGH", "ABC", "DEFGH"],
            ["ABCDEFGH"],
            [("ABCD", (0, 0), "across"), ("EFGH", (0, 4), "across")],
            ["ABC", "DEFGH"],
            (12, 14),
            id="more word points",
        ),
        pytest.param(
            ["ABCDEF", "ABD", "CEF", "VWXYZ"],
            ["ABCDEF", "", "VWXYZ"],
            None,
            ["ABD", "CEF"],
            (26, 27),
            id="more words",
        ),
        pytest.param(
            ["ABC", "XAB", "XYZ"],
            ["XABC", "Y", "Z"],
            [("ABC", (0, 1), "across"), ("XYZ", (0, 0), "down")],
            ["XAB"],
            (8, 12),
            id="more crossings",
        ),
    ],
)
def test_each_way_to_gain_is_found(dictionary, rows, marked, words, points):
    game = load_game("wordmove", Dictionary("few", dictionary))
    position = game.evaluate(drawn(*rows), marked=marked)
    (best,) = suggest(game, position)
    assert ([word.word for word in best.words], (position.points, best.points)) == (words, points)


@pytest.mark.parametrize("word", ["CAT", "CART", "CARPET"])
def test_a_word_is_found_whichever_letter_it_lacks(word):
    game = load_game("wordmove", Dictionary("few", [word, "COT", "CURT"]))
    for gap, letter in enumerate(word):
        row = f"{word[:gap]}.{word[gap + 1 :]}".rjust(13, ".")
        (best,) = suggest(game, game.evaluate(drawn(row, "", letter)))
        assert ([made.word for made in best.words], best.line[0].target) == (
            [word],
            (0, 13 - len(word) + gap),
        )
