"""A record's `start` and `max_turns` mean the same wherever it is read."""

import json

import gymnasium
import pytest

import wordboard
import wordboard.gym
from tests.boards import GOLDEN, golden
from tests.command import wordboard as command


def terms_of(record):
    return record.get("start"), record.get("max_turns")


def saved(folder, record):
    (folder / "record.json").write_text(json.dumps(record))
    return folder / "record.json"


def five_moves(name, **terms):
    return {"game": name, "seed": golden(name)["seed"], "moves": golden(name)["moves"][:5], **terms}


def in_the_library(function, record):
    game, terms = (
        wordboard.load_game(record["game"]),
        {key: record[key] for key in record.keys() & {"start", "max_turns"}},
    )
    return function(
        game, record["seed"], [wordboard.read_move(game, move) for move in record["moves"]], **terms
    )


@pytest.mark.parametrize(
    ("terms", "played"),
    [({}, 5), ({"start": 5, "max_turns": 0}, 0), ({"start": 2, "max_turns": 3}, 3), ({"max_turns": 9}, 5)],
)
def test_replay_counts_the_players_own_moves(api, name, terms, played):
    record = five_moves(name, **terms)
    assert api.call(name, "replay", **record)["played"] == played
    assert in_the_library(wordboard.replay, record).state.turn == 5


@pytest.mark.parametrize(
    ("terms", "code", "index"),
    [
        ({"start": 2, "max_turns": 2}, "too_many_moves", 4),
        ({"max_turns": 3}, "too_many_moves", 3),
        ({"start": 6}, "too_few_moves", None),
    ],
)
def test_moves_that_do_not_fit_are_refused(api, name, terms, code, index):
    record = five_moves(name, **terms)
    for call in ("replay", "review"):
        problem = api.problem(name, call, record, 409)
        assert (problem["code"], problem.get("index")) == (code, index)
        with pytest.raises(wordboard.Refused) as refusal:
            in_the_library(getattr(wordboard, call), record)
        assert (refusal.value.code, refusal.value.index) == (code, index)


@pytest.mark.parametrize(
    ("record", "score", "counted"),
    [
        ({"game": "excelsior", "seed": "demo", "moves": [{"from": [2, 1]}], "max_turns": 1}, 9000, 0),
        (golden("excelsior"), 3357, 3357),
        (five_moves("wordmove", max_turns=5), 2, 2),
    ],
    ids=["unfinished", "finished", "submitted"],
)
def test_a_game_counts_what_the_referee_would_count(api, tmp_path, record, score, counted):
    end = api.call(record["game"], "replay", **record)
    assert (end["score"], end["counted_score"]) == (score, counted)
    assert command("verify", saved(tmp_path, record)).stdout.endswith(f", counted_score {counted}\n")


def test_verify_holds_a_file_to_its_terms(tmp_path):
    refused = command("verify", saved(tmp_path, five_moves("wordmove", max_turns=4)))
    assert (refused.returncode, "FAILED: too_many_moves" in refused.stdout) == (1, True)


@pytest.mark.parametrize(
    ("file", "played", "max_turns"),
    [
        ("episode-3", 4, None),
        ("levels-3/excelsior", 1, None),
        ("levels-3/wordmove", 3, 30),
        ("tournament-1/games/greedy/0", 5, 5),
        ("excelsior", 14, None),
    ],
)
def test_an_older_record_has_the_terms_that_it_was_played_on(api, file, played, max_turns):
    record = golden(file)
    end = api.call(record["game"], "replay", **record)
    assert (end["played"], end.get("max_turns")) == (played, max_turns)
    upgraded = record | {"start": len(record["moves"]) - played, "max_turns": max_turns, "meta": {}}
    assert api.call(record["game"], "review", **record) == api.call(record["game"], "review", **upgraded)


@pytest.mark.slow
def test_the_commands_know_an_older_records_terms():
    assert "4 played after the first 18" in command("verify", GOLDEN / "episode-3.json").stdout
    assert command("review", GOLDEN / "episode-3.json").stdout.startswith("The game has 4 moves")
    solved = command("solve", "--state", GOLDEN / "levels-3/wordmove.json", "--effort", "low")
    record = json.loads(solved.stdout.splitlines()[-1])
    assert (len(record["moves"]), terms_of(record)) == (30, (0, 30))


@pytest.mark.parametrize(
    "fields",
    [
        {"meta": {"given_moves": 6, "outcome": "finished"}},
        {"meta": {"playground": {"turns": 4}}},
        {"meta": {"playground": {"turns": 10**6}}},
        {"meta": {"given_moves": 2, "outcome": "turn_limit"}, "start": 0},
    ],
)
def test_meta_is_ignored_where_it_does_not_fit_or_the_record_has_terms(api, fields):
    end = api.call("wordmove", "replay", **five_moves("wordmove", **fields))
    assert (end["played"], end.get("max_turns")) == (5, None)


@pytest.mark.parametrize(
    "maker", ["compare", "environment", "episode", "mcp-abandoned", "mcp-puzzle", "solve"]
)
def test_each_kind_of_record_that_release_2_0_wrote_opens(api, maker):
    record = golden(f"records-4/{maker}")
    end = api.call(record["game"], "replay", **record)
    assert (end["score"], end["played"]) == (record["score"], len(record["moves"]) - record["start"])


@pytest.mark.parametrize(
    ("options", "moves", "terms"), [([], 8, (2, 6)), (["--max-turns", "4"], 9, (2, None))]
)
@pytest.mark.slow
def test_solve_plays_the_turns_that_are_left_or_lifts_the_limit(tmp_path, options, moves, terms):
    file = saved(tmp_path, five_moves("wordmove", start=2, max_turns=6))
    record = json.loads(
        command("solve", "--state", file, "--effort", "low", *options).stdout.splitlines()[-1]
    )
    assert (len(record["moves"]), terms_of(record)) == (moves, terms)


def test_an_environments_record_holds_even_if_its_limit_is_lowered():
    env = gymnasium.make("wordboard/Excelsior-v1", max_turns=7)
    batch = wordboard.gym.make_vec("wordboard/Excelsior-v1", 2, max_turns=7)
    _, info = env.reset(seed=1)
    batch.reset(seed=1)
    for _ in range(2):
        *_, info = env.step(info["action_mask"].argmax())
    assert terms_of(env.unwrapped.record()) == terms_of(batch.unwrapped.record(1)) == (0, 7)
    env.unwrapped.max_turns = 1
    assert terms_of(env.unwrapped.record()) == (0, 2)
