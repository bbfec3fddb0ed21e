"""What was stored with own lists still opens.

Releases 1.0, 1.1, 1.2 and 2.0 made every file in golden/lists-1 to lists-4, but for the lists themselves.
"""

import shlex
import shutil

import pytest

from ops.processes import WORDBOARD
from tests.boards import GOLDEN, golden
from tests.command import wordboard
from tests.tournament.helpers import audit, flags, play, read
from wordboard import (
    Dictionary,
    Refused,
    WordboardError,
    load_dictionary,
    load_game,
    read_move,
    read_position,
    write_position,
)
from wordboard.dictionaries.own import earlier_readings
from wordboard.engine import Engine
from wordboard.engine.records import read_record, replay_record

STORED = [(path.parts[-3], path.stem) for path in sorted(GOLDEN.glob("lists-*/records/*.json"))]
assert len(STORED) == 38
READ_AS_EVER = {
    *(each for each in STORED if each[0] == "lists-2" and each[1] != "stems"),
    ("lists-3", "fewer"),
    *(("lists-4", id) for id in ("capitals", "counts", "earlier", "fewer", "plain", "table")),
}
LINES = {
    "lists-1": "@release-1",
    "lists-2": "@read-as 1.2",
    "lists-3": "@read-as 1.2",
    "lists-4": "@first-word",
}


def with_first_line(line, folder, id):
    (path,) = (folder / "lists").glob(f"{id}.*")
    path.write_bytes(f"{line}\n".encode() + path.read_bytes())


def opens(folder, id):
    """Its record replays to its score, and its state plays on as it did."""
    record, then = read_record(folder / f"records/{id}.json"), read(folder / "states.json")[id]
    own = list(map(load_dictionary, (folder / "lists").glob(f"{id}.*")))
    game = replay_record(Engine(own), record["game"], record)[0].game
    after = write_position(
        game, game.play(read_position(game, then["state"]), read_move(game, then["move"]))[0]
    )
    assert after["state"].pop("dictionary_sha256", None) == (own[0].sha256 if own else None)
    return after["state"] == then["after"] or after.items() >= then["after"].items()


@pytest.mark.parametrize(("release", "id"), STORED)
def test_it_opens_as_it_is_or_with_the_line_that_the_refusal_names(tmp_path, release, id):
    folder = shutil.copytree(GOLDEN / release, tmp_path / "stored")
    if (release, id) not in READ_AS_EVER:
        line = LINES[release]
        with pytest.raises(WordboardError, match=line):
            opens(folder, id)
        with_first_line(line, folder, id)
    assert opens(folder, id)


@pytest.mark.parametrize(("id", "letter"), [("russian", "Y"), ("title", "V")])
def test_a_state_that_is_refused_names_the_line(id, letter):
    game = load_game("wordmove", load_dictionary(GOLDEN / f"lists-3/lists/{id}.txt"))
    state = golden("lists-3/states")[id]["state"] | {"marked": []}
    with pytest.raises(Refused, match=r"alphabet.*@read-as 1\.2"):
        read_position(game, state | {"board": [letter * 13] * 13})
    mark = {"word": "VILLAGE", "start": [0, 0], "direction": "across"}
    with pytest.raises(Refused, match=r"is not a word.*@read-as 1\.2"):
        read_position(game, state | {"board": ["." * 13] * 13, "marked": [mark]})


def test_a_list_that_was_always_read_so_needs_no_upgrade_step():
    assert load_dictionary(GOLDEN / "lists-3/tournament/words.txt").upgrade_step == ""


@pytest.mark.parametrize(
    "text",
    [
        "Animals\n1 cat\n2 dog\n3 fox",
        'cat\n"dog"',
        "Word\ncat\ndog",
        "".join(f"{'i' * n}\n" for n in range(1, 61)) + "İzmir",
    ],
    ids=["a title over numbers", "quotes", "a heading", "one Turkish name"],
)
def test_a_list_that_an_earlier_release_read_otherwise_has_the_advice(tmp_path, text):
    (path := tmp_path / "a.txt").write_text(text, "utf-8")
    words = load_dictionary(path)
    assert any(then.sha256 != words.sha256 for _, then in earlier_readings(path))
    assert "@read-as 1.2" in words.upgrade_step


def test_check_tells_of_the_change_since_a_state_cannot(tmp_path):
    (tmp_path / "a.txt").write_text('cat\n"dog"\nfox\nhot dog\n')
    printed = wordboard("dictionary", "check", tmp_path / "a.txt").stdout
    for line, words in (("@read-as 1.2", "cat dog fox hot"), ("@release-1", "cat fox hot")):
        assert f"sha256 with {line}: {Dictionary('a', words.split()).sha256}" in printed


def resumable(tmp_path, release, id):
    folder = shutil.copytree(GOLDEN / release, tmp_path / "stored")
    (folder / "tournament/games/greedy/1.json").unlink()
    return folder, {
        "dictionaries": "lists",
        "dictionary": id,
        "max_turns": 4,
        "time_ms": 1000,
        "out": "tournament",
    }


@pytest.mark.slow
def test_a_tournament_resumes_with_no_edit_though_its_list_is_now_refused(tmp_path):
    folder, settings = resumable(tmp_path, "lists-3", "stems")
    bots = {"greedy": "builtin:greedy", "outside": "exec:" + shlex.join([*map(str, WORDBOARD), "bot"])}
    assert "tournament/words.txt" in play(folder, bots, **settings, seed="golden").stdout
    standings = {bot["name"]: bot["mean"] for bot in read(folder / "tournament/standings.json")["bots"]}
    assert standings["greedy"] == golden("lists-3/tournament/standings")["bots"][0]["mean"]
    assert read(folder / "tournament/games/outside/0.json")["meta"]["outcome"] == "turn_limit"
    assert audit(folder / "tournament")[0].startswith(".: ok")


@pytest.mark.slow
def test_a_folder_with_no_words_of_its_own_resumes_with_the_line(tmp_path):
    (folder, settings), bots = resumable(tmp_path, "lists-1", "family"), {"greedy": "builtin:greedy"}
    for id in ("stems", "names"):
        with_first_line("@release-1", folder, id)
    refused = wordboard(*flags(bots, **settings), cwd=folder)
    assert (refused.returncode, "another tournament" in refused.stderr, "@release-1" in refused.stderr) == (
        2,
        True,
        True,
    )
    with_first_line("@release-1", folder, "family")
    play(folder, bots, **settings)
    mean = golden("lists-1/tournament/standings")["bots"][0]["mean"]
    assert read(folder / "tournament/standings.json")["bots"][0]["mean"] == mean
