"""Whatever our parsers are given, they give a sound value or one of our errors, and nothing else."""

import gzip
import json
import tempfile
from pathlib import Path

import orjson
from hypothesis import given
from hypothesis import strategies as st

from tests.boards import golden
from tests.strategies import ANY_MOVE, ENGINE, STATES, call
from wordboard import Dictionary, WordboardError
from wordboard.bots.protocol import read_answer, read_message
from wordboard.dictionaries.own import load
from wordboard.engine.records import read_record, replay_record
from wordboard.tournament.settings import folder_name
from wordboard.tournament.settings.plan import read_config
from wordboard.wire.problems import problem

AWKWARD = 'ıİiIßẞſŉǅΐςK\u0301\u0307\u0344\u00a0\u2028\ufeff\t\r\n #.,;@\0/"1é'
text = st.text(st.sampled_from(AWKWARD + "CATexcel") | st.characters(codec="utf-8"), max_size=20)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | text,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(text, inner, max_size=3),
    max_leaves=5,
)


@st.composite
def spliced(draw, whole, piece):
    start = draw(st.integers(0, len(whole)))
    return whole[:start] + draw(piece) + whole[start + draw(st.integers(0, 3)) :]


@st.composite
def mangled(draw, value):
    """JSON with one part replaced."""
    if not value or not isinstance(value, dict | list) or draw(st.integers(0, 5)) == 0:
        return draw(values)
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    changed = value.copy()
    changed[key] = draw(mangled(value[key]))
    return changed


def damaged(document):
    as_bytes = mangled(document).map(lambda value: json.dumps(value).encode())
    return as_bytes | spliced(json.dumps(document).encode(), st.binary(max_size=4))


def attempt(read, *arguments, **options):
    try:
        return read(*arguments, **options)
    except WordboardError as error:
        assert orjson.dumps(problem(error))  # noqa: PT017 (it can be sent)
        assert error.detail.isprintable()  # noqa: PT017
        return None


def from_file(read, data):
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "file").write_bytes(data)
        return attempt(read, Path(folder) / "file")


@given(data=st.data())
def test_board_rows(name, data):
    board = data.draw(STATES[name])["board"]
    row = data.draw(st.integers(0, len(board) - 1))
    board[row] = data.draw(spliced(board[row], text))
    if position := attempt(call, name, "evaluate", state={"board": board}):
        assert call(name, "evaluate", state=position["state"]) == position
        assert {len(each) for each in position["state"]["board"]} == {len(board)}


@given(
    st.sampled_from(
        [
            "",
            "",
            "@release-1\n",
            "@read-as 1.2\n",
            "@fold-accents\n",
            "@case turkish\n@fold-accents except ç\n",
            "3\n",
        ]
    ),
    st.lists(text, max_size=8).map("\n".join)
    | st.lists(st.sampled_from([*' ,;\t"#|:-\n\n\n', "cat", "Dog", "word", "12", "ёж"])).map("".join)
    | values.map(json.dumps),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
    st.sampled_from([bytes, gzip.compress]),
    st.data(),
)
def test_word_lists(top, content, encoding, pack, data):
    saved = pack((top + content).encode(encoding))
    own = from_file(
        lambda path: load(path, {}), data.draw(st.just(saved) | spliced(saved, st.binary(max_size=3)))
    )
    if own:
        dictionary = own.dictionary
        # Bots download a list as this text, and must read the same words from it.
        assert Dictionary("again", dictionary.text.decode().split()).sha256 == dictionary.sha256
        assert all(word in dictionary for word in dictionary.words)
        assert set(dictionary.alphabet) == set("".join(dictionary.words))


@given(data=st.data())
def test_records(name, data):
    record = golden(name) | {"moves": golden(name)["moves"][:4], "meta": {}}
    del record["score"]
    if read := from_file(read_record, data.draw(damaged(record))):
        replayed = attempt(replay_record, ENGINE, read["game"], read)
        assert replayed is None or replayed[1].state.turn == len(read["moves"])


@given(data=st.data())
def test_bots_answers(name, data):
    bound = ENGINE.bind(name)
    game = bound.game
    if move := attempt(
        read_answer, bound.definition, data.draw(damaged({"move": data.draw(ANY_MOVE[name])}))
    ):
        played = attempt(game.play, game.new("demo"), move)
        assert played is None or played[0].state.turn == 1


@given(data=st.data())
def test_referees_messages(name, data):
    position = {"state": call(name, "new", seed="demo")["state"]}
    message = {
        "protocol": 1,
        "dictionary_sha256": ENGINE.bind(name).game.dictionary.sha256,
        "game": name,
        "game_id": "a",
        "turns_left": 1,
        "time_ms": 1,
        "position": position,
    }
    read = attempt(read_message, data.draw(damaged(message)))
    assert read is None or read["turns_left"] >= 1


@given(
    spliced('games = 2\n[bots.a]\nplayer = "http://127.0.0.1:1/"\n[bots.b]\nplayer = "exec:a \'b\'"\n', text)
)
def test_tournament_files(toml):
    settings = from_file(read_config, toml.encode())
    assert settings is None or all("/" not in folder_name(bot.name) for bot in settings["bots"])
