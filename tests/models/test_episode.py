import json

import pytest

import wordboard
from tests import second_rules
from tests.boards import drawn
from tests.command import wordboard as command
from wordboard import Episode, Malformed, Mark, Move, Refused, Step, Submit, load_game

EXCELSIOR = load_game("excelsior")
SELL, BACK = '{"from": [2, 1]}', '{"from": [2, 2]}'


def as_reply(game, move):
    return json.dumps(wordboard.write_move(game, move))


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


@pytest.mark.parametrize(
    "reply",
    [
        '{"from":[2,1]}',
        'Maybe {"from": [1, 1]}? No, {not that}.\n```json\n{"move": {\n\t"from": [2, 1]\n}}\n```\nGood luck {}',
        "{'from': (2, 1)}",
        '{"from": [1, 1]} or {"why": "use {x}", "from": [2, 1], "to": null, "also": {"from": [3, 3]}}',
        '{"from": [2, 1]} (the form is {"from": [row, col]})',
        '{"type": "move", "reason": "it\'s (nearly) SELL", "from": [2, 1]}',
        '<think>{"from": [1, 1]}</think>{"from": [2, 1]}',
        '{"from": [2, 1]} <think>or {"from": [1, 1]}</think>',
        '{"from": [2, 1]} <think>or {"from": [1, 1]}',
        'Perhaps {"from": [1, 1]}.</think>{"from": [2, 1]}',
    ],
)
def test_a_move_is_found(reply):
    episode = Episode(EXCELSIOR, "demo")
    assert (episode.play(reply), episode.refusals, episode.refusal) == (Step((2, 1)), 0, None)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("", 'holds no move. Write {"from": [row, col]}'),
        (f"<think>{SELL}</think>", "no move outside its thinking"),
        (f"<THINKING>One idea is {SELL}, but", "no move outside its thinking"),
        (f"{SELL}</think> Hm.", "no move outside its thinking"),
        (f"<think><think></think>{SELL}</think>", "no move outside its thinking"),
        (SELL + ' or rather {"from": [r, c]}', "is not JSON with numbers"),
        ('{"from": "\ud800"}', "In your move, /from"),
        ('{"from": [NaN, 1e999]}', "In your move, /from"),
        ('{"from": {"row": 2, "col": 1}}', '. Write {"from": [row, col]}'),
        pytest.param('{"a":' + "[" * 5000, "holds no move", id="deep"),
        ('{"from": [9, 9]}', "/from"),
        ('{"from": [2, 2]}', "[2, 2] is the vacancy"),
        pytest.param("{<think" * 2000, "holds no move", id="long"),
    ],
)
def test_a_refusal_is_explained_and_costs_no_turn(reply, cause):
    episode = Episode(EXCELSIOR, "demo")
    assert (episode.play(reply), episode.refusals, episode.turns_left) == (None, 1, 100)
    assert cause in episode.refusal


def test_a_reply_that_was_cut_off_or_only_repeats_the_board_is_no_answer():
    episode = Episode(EXCELSIOR, "demo")
    assert episode.play(SELL, cut_off=True) is None
    assert episode.play(SELL)
    assert episode.play(str(episode)) is None


def test_a_reply_that_only_repeats_the_forms_of_a_move_is_no_answer():
    game = load_game("wordmove")
    episode = Episode(game, game.evaluate(drawn("CAT"), can_scramble=True))
    assert episode.play(episode.instructions) is None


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
        episode.play(as_reply(EXCELSIOR, move))
    assert str(episode).endswith(f"(finished): score {episode.position.score}, progress 18.")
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
            episode.play(as_reply(game, game.legal_moves(episode.position)[0]))
        record = episode.record()
    assert (record["rules"], len(record["seed"]), episode.outcome) == (rules, 32, "turn_limit")
    assert record["seed"] not in f"{episode.instructions}{episode}{episode.position!r}"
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
        (lambda: Episode(EXCELSIOR).play(None), "reply must be a string"),
    ],
)
def test_a_wrong_argument_is_named(call, cause):
    with pytest.raises(Malformed, match=cause):
        call()
