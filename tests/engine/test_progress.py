from tests.boards import drawn
from wordboard import Step, Submit, load_game
from wordboard.engine.registry import find_definition


def progress(game, position, before=0):
    return find_definition(game.name).progress.at(position, before)


def test_excelsior_keeps_the_most_beads_lit():
    game = load_game("excelsior")
    lit, _ = game.play(game.new("demo"), Step((2, 1)))
    dark, _ = game.play(lit, Step((2, 2)))
    assert (progress(game, lit), progress(game, dark), progress(game, dark, before=5)) == (5, 0, 5)


def test_wordmove_adds_the_board_to_the_score_and_can_fall():
    game = load_game("wordmove")
    position = game.evaluate(drawn("CATQ", "", "CAT"), score=7)
    submitted, _ = game.play(position, Submit())
    assert progress(game, position, before=99) == progress(game, submitted) == 15
