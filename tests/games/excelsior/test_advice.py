"""Known words, the shortest finish and puzzles, each held to the plain rules."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.boards import golden
from tests.games import plain
from tests.strategies import STATES
from wordboard import Dictionary, Refused, Step, hint, load_game, puzzle, review, suggest
from wordboard.core.game import follow, replay
from wordboard.games.excelsior.words import is_completed

GAME = load_game("excelsior")
COMMON = load_game("excelsior", "common")
WORDS = GAME.dictionary.words
# Two thirds of the words, and one that the game lacks.
MOST = Dictionary("most", {*WORDS - {*GAME.dictionary.ordered[::3]}, "OORIE"})
vocabularies = st.sampled_from([None, COMMON.dictionary, MOST])
FEW = settings(max_examples=settings().max_examples // 6)  # an example scores hundreds of boards plainly


@cache
def all_words(rows):
    return plain.excelsior_words(rows, WORDS)


def known(rows, vocabulary):
    return [(path, word) for path, word in all_words(rows) if not vocabulary or word in vocabulary.words]


def lit(rows, vocabulary=None):
    return len({cell for path, _ in known(rows, vocabulary) for cell in path})


def points(rows, vocabulary=None):
    return sum(len(word) for _, word in known(rows, vocabulary))


def made(before, after, vocabulary):
    return [word for word in known(after, vocabulary) if word not in all_words(before)]


@cache
def next_boards(rows):
    """Each board that a legal step makes, by the cell of the bead stepped."""
    board = plain.as_cells(rows)
    vacancy = next(cell for cell in board if board[cell] == ".")
    beads = [tuple(move["from"]) for move in plain.excelsior_candidates({"board": rows})]
    return {
        bead: tuple(plain.as_rows(board | {bead: ".", vacancy: board[bead]}))
        for bead in beads
        if board[bead].isalpha() and lit(rows) < 18
    }


def played(rows, line):
    for move in line:
        rows = next_boards(rows)[move.source]
    return rows


def fewest_steps(rows, within, vocabulary=None):
    boards = {rows}
    for steps in range(within + 1):
        if any(lit(each, vocabulary) == 18 for each in boards):
            return steps
        boards = {after for each in boards for after in next_boards(each).values() if steps < within}
    return None


def end_of(rows, suggestion, vocabulary):
    """Where its line leads, once the suggestion is seen to tell the truth."""
    end = played(rows, suggestion.line)
    assert [(word.cells, word.word) for word in suggestion.words] == made(rows, end, vocabulary) != []
    assert suggestion.points == points(end)
    return end


@cache
def opening(number):
    """A seed and the moves to two steps before a finish in common words."""
    return f"near-{number}", puzzle(GAME, 2, seed=f"near-{number}", vocabulary="common").moves


@st.composite
def games_near_a_finish(draw):
    """Random boards are a dozen steps from a finish, so these wander from a board that is close to one."""
    seed, moves = opening(draw(st.integers(0, 1)))
    position, wandering = replay(GAME, seed, moves), []
    while not position.over and len(wandering) < 4:
        wandering.append(draw(st.sampled_from(GAME.legal_moves(position))))
        position, _ = GAME.play(position, wandering[-1])
    return seed, moves, wandering


@st.composite
def near_a_finish(draw):
    seed, moves, wandering = draw(games_near_a_finish())
    return replay(GAME, seed, moves + wandering[: draw(st.integers(0, len(wandering) - 1))])


anywhere = STATES["excelsior"].map(lambda state: GAME.evaluate(state["board"]))


@FEW
@given(near_a_finish() | anywhere)
def test_the_quick_check_for_a_completed_board(position):
    for rows in next_boards(position.state.board).values():
        assert is_completed("".join(rows), GAME.trie) == (lit(rows) == 18)


@FEW
@given(near_a_finish() | anywhere, vocabularies)
def test_suggestions_are_found_ranked_and_named_by_known_words(position, vocabulary):
    rows, found = position.state.board, suggest(GAME, position, limit=20, vocabulary=vocabulary)
    ends = [end_of(rows, each, vocabulary) for each in found]
    assert all(lit(end, vocabulary) > lit(rows, vocabulary) for end in ends)
    boards = {rows}
    for length in (1, 2, 3):
        boards = {after for each in boards for after in next_boards(each).values()}
        best = {}
        for end in (each for each in boards if lit(each, vocabulary) > lit(rows, vocabulary)):
            words = frozenset(word for _, word in made(rows, end, vocabulary))
            best[words] = max(best.get(words, ()), (lit(end, vocabulary), points(end, vocabulary)))
        if best:
            worths = [(lit(end, vocabulary), points(end, vocabulary)) for end in ends]
            assert worths == sorted(best.values(), reverse=True)[:20]
            assert {len(each.line) for each in found} == {length}
            return


@FEW
@given(near_a_finish(), vocabularies)
def test_a_near_finish_is_found_and_is_called_shortest_only_if_it_is(position, vocabulary):
    rows = position.state.board
    found = hint(GAME, position, goal="finish", effort="low", vocabulary=vocabulary)
    assert found.over
    assert lit(played(rows, found.line)) == 18
    if steps := fewest_steps(rows, 3, vocabulary):
        assert len(found.line) <= steps
    if steps := fewest_steps(rows, 3):
        assert found.shortest == (len(found.line) == steps)


@pytest.mark.parametrize(
    ("seed", "fewest"), [("par-0", 10), ("par-1", 10), ("par-3", 11), ("par-4", 12), ("par-5", 12)]
)
@pytest.mark.slow
def test_deals_whose_shortest_finish_is_known_from_an_exhaustive_search(seed, fewest):
    found = hint(GAME, GAME.new(seed), goal="finish", effort="high")
    assert (len(found.line), found.over, found.shortest) == (fewest, True, fewest <= 10)


@pytest.mark.parametrize(
    ("seed", "goal", "vocabulary"),
    [
        ("q27", "finish", "common"),
        ("q44", "finish", "common"),
        ("q35", "finish", None),
        ("q79", "score", "common"),
    ],
)
def test_the_review_faults_no_finish_that_a_hint_gives(seed, goal, vocabulary):
    """On these deals, the search's own line has a detour or passes a finish by."""
    found = hint(GAME, GAME.new(seed), goal=goal, effort="low", vocabulary=vocabulary)
    assert found.over
    assert review(GAME, seed, found.line, vocabulary=vocabulary) == []


def test_a_given_line_that_beats_the_search_is_mended_too():
    deal = GAME.new("q9")
    best = hint(GAME, deal, goal="finish", vocabulary="common").line
    there, back = best[0], Step(best[0].target, best[0].source)
    ours = hint(GAME, deal, goal="finish", effort="low", vocabulary="common").line
    assert len(best) + 2 <= len(ours)
    found = hint(GAME, deal, goal="finish", effort="low", vocabulary="common", line=[there, back, *best])
    assert found.line == best


def test_the_rest_of_a_line_sent_back_never_gives_a_longer_one():
    position = GAME.new("follow")
    found = hint(GAME, position, goal="finish", effort="low")
    assert not found.shortest
    while len(rest := found.line[1:]) > 3:
        position, _ = GAME.play(position, found.line[0])
        found = hint(GAME, position, goal="finish", effort="low", line=rest)
        assert found.over
        assert len(found.line) <= len(rest)
    assert found.shortest


@pytest.mark.parametrize("goal", ["finish", "score"])
def test_common_words_finish_at_low_effort_and_the_same_everywhere(goal):
    """On this deal, following the words for their points comes to no finish."""
    found = hint(COMMON, COMMON.new("s0"), goal=goal, effort="low")
    assert (found.over, len(found.line)) == (True, 20)
    advised = hint(GAME, GAME.new("s0"), goal=goal, effort="low", vocabulary="common")
    assert advised.over
    assert advised.line == found.line[: len(advised.line)]


def check_puzzle(game, steps, seed, vocabulary):
    found = puzzle(game, steps, seed=seed, vocabulary=vocabulary)
    rows = played(game.new(seed).state.board, found.moves)
    assert (found.position.state.board, found.position.state.turn) == (rows, len(found.moves))
    assert len(found.solution) == steps
    assert lit(played(rows, found.solution), vocabulary) == 18
    assert fewest_steps(rows, steps - 1) is None


@FEW
@given(st.integers(1, 3), st.text(max_size=4), vocabularies)
def test_a_puzzle_takes_exactly_its_steps(steps, seed, vocabulary):
    check_puzzle(GAME, steps, seed, vocabulary)


@pytest.mark.slow
@pytest.mark.parametrize("steps", [4, 6])
@pytest.mark.parametrize("vocabulary", [None, COMMON.dictionary])
def test_a_long_puzzle_takes_exactly_its_steps(steps, vocabulary):
    check_puzzle(GAME, steps, "long", vocabulary)


def test_a_days_puzzle_is_the_one_that_release_2_0_set():
    """A day's link holds only its date, so other puzzles for these seeds would need a new kind of link."""
    days = golden("days")
    boards = {
        day: "".join(puzzle(GAME, 3, seed=day, vocabulary="common").position.state.board) for day in days
    }
    assert boards == days


def test_a_puzzle_is_the_same_everywhere():
    found = puzzle(GAME, 3, seed="demo", vocabulary="common")
    assert (len(found.moves), *found.position.state.board) == (
        17,
        "REX##",
        "OXIL#",
        "SECES",
        "#RL.I",
        "##EOC",
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["rose", "cell"], "uses IX"),
        pytest.param(["rose", "cell", "exile"], "No 6-step puzzle", marks=pytest.mark.slow),
    ],
)
def test_a_list_that_allows_no_puzzle_is_refused(words, cause):
    with pytest.raises(Refused, match=cause) as refusal:
        puzzle(load_game("excelsior", Dictionary("odd", words)), 6, seed="demo")
    assert refusal.value.code == "no_puzzle"


def test_a_vocabulary_that_allows_no_finish_still_gets_a_legal_line():
    position = GAME.new("demo")
    found = hint(GAME, position, goal="finish", effort="low", vocabulary=Dictionary("few", ["rose", "oorie"]))
    assert "ROSE" in [word.word for word in follow(GAME, position, found.line).words]
    assert (found.over, found.shortest) == (False, False)
    assert suggest(GAME, position, vocabulary=Dictionary("none", ["cat"])) == []
