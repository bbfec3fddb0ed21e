import json
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded

import wordboard.gym
from tests.boards import golden
from tests.command import wordboard as command
from tests.gym.helpers import IDS, make, play_at_random
from tests.test_docs import public_names
from wordboard import Dictionary, WordboardError, load_dictionary, load_game, read_move
from wordboard.gym import action_mask, action_of, move_of, observe


def test_an_episode_is_the_librarys_game(name):
    env, game = make(name, max_turns=60, render_mode="ansi"), load_game(name)
    position = game.new(5)
    for turn, (seen, _, terminated, truncated, info) in enumerate(play_at_random(env, 5), 1):
        position, _ = game.play(position, read_move(game, env.record()["moves"][-1]))
        assert env.unwrapped.position == position
        assert env.render() == str(position)
        assert (terminated, truncated) == (False, turn == 60)
        assert np.array_equal(seen, observe(game, position, 60 - turn))
        assert info.keys() == {"action_mask", "forbidden"}
        assert np.array_equal(info["action_mask"], action_mask(game, position))
        assert np.array_equal(env.action_masks(), info["action_mask"])
    with pytest.raises(ResetNeeded, match="has ended"):
        env.step(0)


@pytest.mark.parametrize("reward", ["score", "dense"])
def test_a_finished_game_earns_its_score(name, reward):
    record = golden(name)
    env = make(name, reward=reward, max_turns=len(record["moves"]))
    env.reset(options={"seed": record["seed"]})
    steps = [env.step(action_of(env.game, read_move(env.game, move))) for move in record["moves"]]
    beads = 18 if (name, reward) == ("excelsior", "dense") else 0
    assert sum(step[1] for step in steps) == record["score"] + beads
    *_, terminated, truncated, info = steps[-1]
    assert (terminated, truncated, info["action_mask"].any()) == (True, False, False)


@pytest.mark.parametrize("reward", ["score", "dense"])
def test_what_an_unfinished_game_earns(name, reward):
    env = make(name, reward=reward, max_turns=100)
    total = sum(step[1] for step in play_at_random(env, 2))
    end = env.position
    assert min(end.score, end.points) > 0
    expected = {
        ("excelsior", "score"): 0,
        ("excelsior", "dense"): len(end.highlighted),
        ("wordmove", "score"): end.score,
        ("wordmove", "dense"): end.score + end.points,
    }
    assert total == expected[name, reward]


def test_a_forbidden_action_changes_nothing_and_counts(name):
    env = make(name, max_turns=2, reward="dense")
    before, info = env.reset(seed=0)
    action = info["action_mask"].argmin()
    for last in (False, True):
        info["action_mask"][:] = 1  # it is the caller's own
        seen, reward, terminated, truncated, info = env.step(action)
        assert (reward, terminated, truncated, info["forbidden"]) == (0, False, last, True)
        assert np.array_equal(seen, before)
    assert (env.position, env.record()["moves"]) == (env.game.new(0), [])


def test_seeds(name):
    env = make(name)

    def dealt(**arguments):
        env.reset(**arguments)
        return env.position.state.seed

    first = [dealt(seed=7), dealt(), dealt()]
    assert first[0] == "7"
    assert len(set(first)) == 3
    assert [dealt(seed=7, options={"seed": "zażółć"}), dealt(), dealt(options={})] == ["zażółć", *first[1:]]
    assert dealt(options={"seed": np.int64(3)}) == "3"


@pytest.mark.parametrize("kind", [int, np.int32, np.uint16, np.array])
def test_actions_as_policies_give_them(kind):
    env = make("excelsior")
    env.reset(seed=0)
    assert not env.step(kind(11))[-1]["forbidden"]


@pytest.mark.filterwarnings("ignore:.*foreign to the list")  # it mixes alphabets on purpose
def test_verify_accepts_saved_episodes_with_any_alphabet(tmp_path):
    lists = tmp_path / "lists"
    lists.mkdir()
    (lists / "mine.txt").write_text("@alphabet котżab𐐨𐐩𐐪sel\nкот\nток\nżaba\n𐐨𐐩𐐪\nsell\n", "utf-8")
    words, files = load_dictionary(lists / "mine.txt"), []
    for name in IDS:
        for dictionary in (None, "enable1", lists / "mine.txt", str(lists / "mine.txt"), words):
            env = make(name, dictionary=dictionary, max_turns=12)
            *_, (seen, *_) = play_at_random(env, 3)
            assert seen in env.observation_space
            files.append(tmp_path / f"{len(files)}.json")
            files[-1].write_text(json.dumps(env.record()))
    planes = seen[:-7].reshape(-1, 169)[:-4]
    assert "".join(("." + words.alphabet)[plane] for plane in planes.argmax(0)) == "".join(
        env.position.state.board
    )
    run = command("verify", "--dictionaries", lists, *files)
    assert run.stdout.count(": ok: ") == run.stdout.count("12 moves") == 10, run.stdout + run.stderr


def test_a_users_own_common_comes_before_the_bundled_one(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert make(name, dictionary="common").game is load_game(name, "common")
    for file in ("common", "common.txt", "enable1"):
        (tmp_path / file).write_text("sell\n")
    for own in ("common", "common.txt", Dictionary("common", ["sell"])):
        assert make(name, dictionary=own).game.dictionary.words == {"SELL"}
    assert make(name, dictionary="enable1").game is load_game(name, "enable1")


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_wordmove_under_the_stock_vector_wrappers(mode):
    words = Dictionary("mine", ["кот", "ток"])
    envs = gymnasium.make_vec(
        IDS["wordmove"],
        2,
        mode,
        {"context": "spawn"} if mode == "async" else {},
        max_turns=2,
        dictionary=words,
    )
    try:
        _, info = envs.reset(seed=4)
        game, actions = load_game("wordmove", words), info["action_mask"].argmax(1)
        seen, *_, info = envs.step(actions)
        after, _ = game.play(game.new(5), move_of(game, actions[1]))
        assert np.array_equal(seen[1], observe(game, after, 1))
        assert np.array_equal(envs.call("action_masks"), info["action_mask"])
        assert envs.step(actions)[3].all()
        envs.step(actions)
        assert [position.state.turn for position in envs.call("position")] == [0, 0]
    finally:
        envs.close()


def started():
    env = make("excelsior")
    env.reset()
    return env


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: make("wordmove", max_turns=0), "max_turns must be from 1 to 10,000; got 0"),
        (lambda: make("wordmove", max_turns=10_001), "max_turns must be from 1 to 10,000"),
        (lambda: make("wordmove", max_turns=3.0), "max_turns must be an integer"),
        (lambda: make("wordmove", reward="Dense"), "reward must be 'score' or 'dense'"),
        (lambda: make("wordmove", dictionary="enable"), "'enable' is neither a file nor .*enable1"),
        (lambda: make("wordmove", dictionary=["cat"]), "an id, a path or a Dictionary"),
        (lambda: make("wordmove", dictionary=Dictionary("short", ["at"])), "no word of 3 to 13"),
        (lambda: started().reset(options={"sead": "a"}), "must be 'seed'; got 'sead'"),
        (lambda: started().reset(options={"seed": 1.5}), "seed must be a string or an integer"),
        (lambda: started().reset(options={"seed": "a" * 129}), "at most 128 characters"),
        (lambda: started().reset(seed="demo"), "for text, use options"),
        (lambda: started().step(25), "from 0 to 24; got 25"),
        (lambda: started().step(-1), "from 0 to 24; got -1"),
        (lambda: started().step(11.0), "must be an integer"),
    ],
)
def test_a_wrong_argument_is_named(call, message):
    with pytest.raises(WordboardError, match=message):
        call()


def test_before_the_first_reset():
    env = make("excelsior", render_mode="ansi")
    for call in (lambda: env.step(0), env.action_masks, env.record, env.render):
        with pytest.raises(ResetNeeded, match="call reset first"):
            call()


def test_without_the_extra_it_says_what_to_install():
    script = "import sys; sys.modules['gymnasium'] = None; import wordboard.gym"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.stderr.rstrip().endswith('run: pip install ".[gym]"')


def test_the_public_names_are_the_listed_ones():
    assert public_names("environments.md") == sorted(wordboard.gym.__all__)
