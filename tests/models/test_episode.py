import json
import random
import re
from dataclasses import astuple
from itertools import product

import pytest

import wordboard
from tests import second_rules
from tests.boards import drawn
from tests.command import wordboard as command
from wordboard import Episode, Malformed, Mark, Move, Refused, Step, Submit, load_game

EXCELSIOR = load_game("excelsior")
SELL, BACK = '{"from": [2, 1]}', '{"from": [2, 2]}'


def test_excelsior_is_described():
    episode = Episode(EXCELSIOR, "demo", max_turns=9)
    episode.play(SELL)
    episode.play('{"from": [0, 0]}')
    assert str(episode).split("\n")[7:] == [
        "Words:",
        "  SELL: [0, 2] [1, 2] [2, 2] [2, 3]",
        "  SELLE: [0, 2] [1, 2] [2, 2] [2, 3] [3, 3]",
        "Lit beads: 5 of 18",
        "Legal steps into the vacancy at [2, 1]: "
        "O from [1, 0], X from [1, 1], E from [1, 2], S from [2, 0], L from [2, 2], E from [3, 1], R from [3, 2]",
        "Your last moves, the latest last: from [2, 1]",
        "What your last move did. Words that came: SELL, SELLE. Words that went: none.",
        "Refused: [0, 0] is not next to the vacancy, [2, 1].",
        "Turns left: 8. What is your move?",
    ]


def test_wordmove_is_described_and_its_progress_is_the_board_and_the_score():
    game = load_game("wordmove")
    earlier = [Submit()] * 4 + [Mark((0, 0)), Move((5, 5), (0, 0))]
    episode = Episode(game, game.evaluate(drawn("CAT", "O", "W", "", "Q"), score=7), earlier=earlier)
    assert str(episode).split("\n")[15:-1] == [
        "Words:",
        "  CAT: [0, 0] [0, 1] [0, 2]",
        "  COW: [0, 0] [1, 0] [2, 0]",
        "Multiplier: 3 (words 2 + crossings 1). A submit would score 4 x 3 = 12.",
        "A move that makes no new word brings 3 letters.",
        "Scramble: not until you submit",
        "Your last moves, the latest last: submit; submit; submit; mark at [0, 0]; from [5, 5] to [0, 0]",
    ]
    assert (episode.score, episode.progress) == (7, 19)
    assert episode.play('Now {"type": "submit", "why": "enough"}') == Submit()
    assert (episode.score, episode.progress) == (19, 19)


def test_a_move_can_be_an_object():
    for move in Step((2, 1)), {"from": (2, 1), "to": "", "reason": "<think>"}, {"move": {"from": [2, 1]}}:
        assert astuple(Episode(EXCELSIOR, "demo").play(move)) == ((2, 1), None)
    episode = Episode(EXCELSIOR, "demo", tool="step")
    assert (episode.play(Step((0, 0))), episode.play({"form": [2, 1]}), episode.refusals) == (None, None, 2)
    assert "none of the fields of a move. Call the tool `step`" in episode.refusal
    assert "ANSWER" not in f"{episode.instructions}{episode}"


def test_a_puzzle_is_told_as_a_puzzle():
    puzzle = wordboard.puzzle(EXCELSIOR, 2, seed="a")
    episode = Episode(EXCELSIOR, puzzle, max_turns=2)
    question = f"{episode.instructions}\n{episode}"
    assert not re.search(r"(?i)score|tournament|turn \d", question)
    assert "finished in exactly 2 turns, and in no fewer" in question
    assert "Turns left: 2. A finish exists in exactly that many." in question
    assert "A finish exists" not in str(Episode(EXCELSIOR, puzzle, max_turns=3))
    episode.play(next(move for move in EXCELSIOR.legal_moves(puzzle.position) if move != puzzle.solution[0]))
    assert "A finish exists" not in str(episode)


def test_it_says_which_words_count_and_what_a_blank_is():
    def told(game, words=None):
        return Episode(load_game(game, words and wordboard.Dictionary("common", words))).instructions

    assert re.search("only the 454 .*ENABLE.*A blank is no part of the board", told("excelsior"), re.DOTALL)
    assert "blank" not in told("wordmove")
    assert "only the 2 in the game's list: CHAT ÉTÉ." in told("wordmove", ["été", "chat"])
    many = ["".join(letters) for letters in product("abc", repeat=6)]
    assert "only the 729 in the game's list, 'common', whose letters are ABC." in told("wordmove", many)


@pytest.mark.parametrize("seed", "ab")
def test_what_it_says_of_the_last_move_is_what_the_events_say(seed):
    game, chance, kinds = load_game("wordmove"), random.Random(seed), set()
    episode, position = Episode(game, seed, max_turns=150), game.new(seed)
    while not episode.over and "automatic" not in kinds:
        words = wordboard.suggest(game, position, limit=1) if chance.random() < 0.2 else []
        move = words[0].line[0] if words else chance.choice(game.legal_moves(position))
        move = Submit() if position.words and "submit" not in kinds else move
        before, (position, events) = position, game.play(position, move)
        episode.play(move)
        (told,) = (line for line in str(episode).split("\n") if line.startswith("What your last move did"))
        arrived = {f"{each.letter} at {list(each.at)}" for each in events if each.type == "letter_added"}
        made = [each.word.word for each in events if each.type == "word_made"]
        assert set(re.findall(r"\w at \[\d+, \d+\]", told)) == arrived
        assert sorted(re.findall("[A-Z]{3,}", told.partition("Words that went")[0])) == sorted(made)
        assert (f"scored {position.score - before.score}." in told) == (position.score > before.score)
        assert told in str(Episode(game, episode.position, earlier=[move], previous=before))
        kinds |= {"automatic" if each.automatic else "submit" for each in events if each.type == "submit"}
    assert kinds == {"submit", "automatic"}


def test_only_refusals_in_a_row_end_it():
    episode, patient = Episode(EXCELSIOR, "demo", tries=2), Episode(EXCELSIOR, "demo", tries=None)
    for reply in ["", SELL, "", BACK, "", ""]:
        assert not episode.over
        episode.play(reply)
        patient.play(reply)
    assert (episode.outcome, episode.refusals, patient.over) == ("illegal_move", 4, False)
    assert (len(episode.position.highlighted), episode.progress, episode.score) == (0, 5, 0)
    with pytest.raises(Refused, match="The game is over"):
        episode.play(SELL)


def test_a_puzzle_shows_none_of_the_moves_that_made_it_and_records_them_all(tmp_path):
    puzzle = wordboard.puzzle(EXCELSIOR, 2, seed="a")
    episode = Episode(EXCELSIOR, puzzle, max_turns=2)
    assert "last moves" not in str(episode)
    for move in puzzle.solution:
        episode.play(move)
    assert str(episode).endswith("(finished): it is solved.")
    assert (episode.record()["start"], episode.record()["max_turns"]) == (
        len(puzzle.moves),
        episode.turns_left + 2,
    )
    (tmp_path / "a.json").write_text(json.dumps(episode.record()))
    verdict = f"ok: excelsior, {len(puzzle.moves) + 2} moves, score {episode.score}, over, 2 played after"
    assert verdict in command("verify", tmp_path / "a.json").stdout


@pytest.mark.parametrize("rules", [1, 2])
def test_the_seed_is_in_the_record_alone(name, rules):
    with second_rules.registered():
        game = load_game(name, rules=rules)
        episode = Episode(game, max_turns=3)
        while not episode.over:
            episode.play(game.legal_moves(episode.position)[0])
        record, shown = episode.record(), f"{episode.instructions}{episode}{episode.position!r}"
    assert (record["rules"], len(record["seed"]), episode.outcome) == (rules, 32, "turn_limit")
    assert record["seed"] not in shown
    assert game.without_seed(wordboard.replay(game, record["seed"], episode.moves)) == episode.position


def test_a_position_that_no_deal_leads_to_has_no_record():
    episode = Episode(EXCELSIOR, wordboard.replay(EXCELSIOR, "demo", [Step((2, 1))]))
    with pytest.raises(Refused, match="Start from a seed or a puzzle"):
        episode.record()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Episode("excelsior"), "a game from load_game"),
        (lambda: Episode(EXCELSIOR, 1.5), "seed must be"),
        (lambda: Episode(EXCELSIOR, "a" * 129), "at most 128 characters"),
        (lambda: Episode(load_game("wordmove"), EXCELSIOR.new("a")), "one of WordMove"),
        (lambda: Episode(EXCELSIOR, max_turns=10_001), "max_turns must be from 1 to 10000"),
        (lambda: Episode(EXCELSIOR, tries=0), "tries must be from 1"),
        (lambda: Episode(EXCELSIOR).play(None), "reply must be a string, or a move"),
    ],
)
def test_a_wrong_argument_is_named(call, cause):
    with pytest.raises(Malformed, match=cause):
        call()
