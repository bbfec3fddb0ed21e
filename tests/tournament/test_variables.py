"""A bot gets only the variables that it is given, and none of their values is published."""

import json
import os
import re
import shutil
import sys
from urllib.parse import quote

import pytest

from ops.processes import ROOT, free_port
from tests.boards import GOLDEN
from tests.tournament.helpers import (
    PAIR,
    PYTHON,
    audit,
    contents,
    edit,
    host,
    meta_of,
    read,
    script,
    wordy,
    write,
)
from tests.tournament.test_web_bots import web_bot
from wordboard import WordboardError
from wordboard.tournament.settings import Bot
from wordboard.tournament.settings.keys import Keys

KEY = "sk-Zq81/Lm47+Xw93Vb26"
TELLS = """exec:sh -c 'echo "$LEVEL" >&2'"""


def told(out):
    return {path.parent.name: read(path)["meta"]["stderr"].strip() for path in out.glob("games/*/0.json")}


@pytest.mark.parametrize(
    ("flags", "a", "b"),
    [
        ([], "", ""),
        (["--pass-env=LEVEL"], "3", "3"),
        (["--pass-env=b=LEVEL"], "", "3"),
        (["--no-clean-env"], "3", "3"),
    ],
)
def test_a_variable_reaches_only_the_bots_that_are_given_it(tmp_path, monkeypatch, flags, a, b):
    monkeypatch.setenv("LEVEL", "3")
    host(tmp_path, {"a": TELLS, "b": TELLS}, *flags, games=1)
    assert told(tmp_path) == {"a": a, "b": b}


def test_a_folder_that_was_not_clean_is_clean_when_it_is_resumed(tmp_path, monkeypatch):
    monkeypatch.setenv("LEVEL", "3")
    out = shutil.copytree(GOLDEN / "tournament-1", tmp_path / "out")
    host(out, PAIR, "--no-clean-env")
    host(out, PAIR | {"late": TELLS})
    assert told(out)["late"] == ""


@pytest.mark.parametrize(
    ("flag", "cause"),
    [
        ("NOT_SET", "'NOT_SET', which is not set"),
        ("SEED", "holds the master seed"),
        ("eve=SEED", "no bot 'eve'"),
    ],
)
def test_a_variable_that_cannot_be_passed_is_refused(tmp_path, monkeypatch, flag, cause):
    monkeypatch.setenv("SEED", "s")
    with pytest.raises(WordboardError, match=cause):
        host(tmp_path, {"a": TELLS}, pass_env=flag)
    assert contents(tmp_path) == {}


def test_no_key_reaches_the_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PASSED", KEY)
    monkeypatch.setenv("KEPT", "the-teachers-token")
    bots = {
        "crashes": "import os, sys; sys.exit(repr(os.environ))",
        "answers": "import os; print(os.environ['PASSED'], os.environ['OWN'])",
        "notes": "import json, os, sys; [print(json.dumps({'move': json.loads(line)['moves'][0], "
        "'note': str(dict(os.environ))}), flush=True) for line in sys.stdin]",
    }
    tables = (
        f"[bots.{name}]\nplayer = {json.dumps(script('-c', code))}\npass_env = ['PASSED']\nenv.OWN = 'Rt55-own-Yu66'\n"
        for name, code in bots.items()
    )
    (tmp_path / "t.toml").write_text("".join(tables))
    printed = host(tmp_path / "out", {}, config=tmp_path / "t.toml", games=1)
    published = printed + b"".join(contents(tmp_path / "out").values()).decode()
    assert [part for part in ("Zq81", "Vb26", "Rt55", "teachers") if part in published] == []
    for name in bots:
        assert "[hidden]" in (tmp_path / f"out/games/{name}/0.json").read_text()


def test_a_header_that_the_bot_repeats_is_hidden():
    with web_bot() as server:
        meta = meta_of(
            f"http://127.0.0.1:{server.server_port}/error", bot={"headers": {"Token": "Bearer oops"}}
        )
    assert meta["reason"] == "It answered 500, not 200: '[hidden]'."


@pytest.mark.parametrize(
    ("path", "published"),
    [
        ("/echo", "/echo"),
        (f"/echo?code={quote(KEY, safe='')}&level=3", "/echo?[hidden]"),
        ("/echo?Zq81Vb26", "/echo?[hidden]"),
        ("/echo/Zq81-Lm47-Xw93-Vb26/move", "/echo/[hidden]/move"),
    ],
)
def test_a_key_in_a_url_reaches_only_its_bot(tmp_path, path, published):
    with web_bot() as server:
        origin = f"http://127.0.0.1:{server.server_port}"
        printed = host(tmp_path, {"a": origin + path}, games=1)
    assert server.paths == {path}
    everything = printed + b"".join(contents(tmp_path).values()).decode()
    assert "No route for /echo" in everything
    assert [part for part in ("Zq81", "Lm47", "Vb26") if part in everything] == []
    player = read(tmp_path / "tournament.json")["bots"]["a"]["player"]
    assert re.sub(r":\w+]", "]", player) == origin + published
    assert audit(tmp_path)[0].startswith(".: ok")


@pytest.mark.parametrize("stored_in_full", [False, True], ids=["hidden", "as release 1.2 stored it"])
def test_a_url_with_a_key_resumes_and_a_change_in_it_is_noticed(tmp_path, stored_in_full):
    with web_bot() as server:
        url = f"http://127.0.0.1:{server.server_port}/good?model=small"
        host(tmp_path, {"a": url})
        if stored_in_full:
            for pointer in ("/bots/a/player", "/history/0/player"):
                edit(tmp_path / "tournament.json", pointer, url)
        before, asked = read(tmp_path / "tournament.json"), len(server.seen)
        host(tmp_path, {"a": url})
        assert (read(tmp_path / "tournament.json"), len(server.seen)) == (before, asked)
        with pytest.raises(WordboardError, match="another setting for player"):
            host(tmp_path, {"a": url.replace("small", "large")})


@pytest.mark.parametrize(
    ("arguments", "published"),
    [
        ("--depth 3 --enable-all-the-tricks", "--depth 3 --enable-all-the-tricks"),
        (KEY, "'[hidden]'"),
        (f"--key={KEY} API_KEY={KEY}", "'--key=[hidden]' 'API_KEY=[hidden]'"),
        ("'Zq81 horse Lm47 staple'", "'[hidden]'"),
    ],
)
@pytest.mark.slow
def test_no_key_in_a_command_and_no_path_of_the_organisers_is_published(tmp_path, arguments, published):
    write(
        tmp_path,
        "class/ada/bot.py",
        text="import sys, wordboard\nwordboard.load_game(print(sys.argv, file=sys.stderr))",
    )
    entries = f"{tmp_path}/class=exec:{PYTHON} bot.py {arguments}"
    for _ in range(2):
        host(tmp_path / "out", {}, "--close", entries=entries, games=1)
    everything = b"".join(contents(tmp_path / "out").values()).decode()
    assert "wordboard/engine/library.py" in everything
    private = ["Zq81", "Lm47", tmp_path, ROOT, sys.prefix, os.environ["XDG_STATE_HOME"]]
    assert [part for part in private if str(part) in everything] == []
    player = read(tmp_path / "out/tournament.json")["bots"]["ada"]["player"]
    assert re.sub(r":\w+]", "]", player) == f"exec:'[hidden]' bot.py {published}"
    with pytest.raises(WordboardError, match="another setting for player"):
        host(
            tmp_path / "out",
            {},
            entries=entries.replace("Lm47", "Lm48").replace("depth 3", "depth 4"),
            games=1,
        )


def test_a_key_is_no_name_for_a_count():
    meta = meta_of(
        wordy({"counts": {"a1b2c3d4": 1, "boards": 2}}), max_turns=1, bot={"env": {"KEY": "a1b2c3d4"}}
    )
    assert meta["counts"] == {"boards": 2}


@pytest.mark.parametrize(
    ("value", "said", "published"),
    [
        (KEY, f"a{KEY}{KEY}z {KEY}", "a[hidden]z [hidden]"),
        (KEY + "\r\n", f"{KEY[:12]}... {KEY[9:]}", "[hidden]... [hidden]"),
        (KEY, f"?key={quote(KEY, safe='')}&", "?key=[hidden]&"),
        ('p"ä\\ss', json.dumps({"key": 'p"ä\\ss'}), '{"key": "[hidden]"}'),
        ("hush", "hush, they hushed", "[hidden], they hushed"),
        ("3", "line 3", "line 3"),
    ],
)
def test_a_key_is_hidden_as_programs_print_it(value, said, published):
    assert Keys(Bot("a", "exec:true", env={"KEY": value})).hide(said) == published


@pytest.mark.parametrize(
    ("seed", "variable", "value", "kept"),
    [
        ("1", "DEBUG", "1", True),
        ("1", "PYTHONHASHSEED", "1", True),
        ("2026", "SEED", "2026", False),
        ("2026", "my_seed", "2026", False),
        ("2026", "SEED", "7", True),
        ("practice", "TOOLS", "/home/ada/practice/bin", True),
        ("practice", "WORD", "practice", False),
        ("practice", "FLAGS", "--seed=practice --close", False),
        ("0123456789abcdef", "OUT", "results-0123456789abcdef", False),
    ],
)
def test_a_variable_is_hidden_only_if_it_gives_the_seed_away(
    tmp_path, monkeypatch, seed, variable, value, kept
):
    monkeypatch.setenv(variable, value)
    host(
        tmp_path,
        {"tell": f"exec:sh -c 'printf %s \"${variable}\" >&2'"},
        "--no-clean-env",
        games=1,
        seed=seed,
    )
    assert read(tmp_path / "games/tell/0.json")["meta"]["stderr"] == (value if kept else "")


@pytest.mark.parametrize("login", [":secret", "secret", "ada:secret", ""])
def test_a_url_with_a_login_is_refused_and_not_repeated(tmp_path, login):
    with pytest.raises(WordboardError, match="password in `headers`") as caught:
        host(tmp_path, {"web": f"http://{login}@127.0.0.1:{free_port()}/"})
    assert ("secret" in caught.value.detail, contents(tmp_path)) == (False, {})
