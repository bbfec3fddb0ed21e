import gzip
import json
import shlex
import unicodedata

import pytest

from ops.processes import WORDBOARD, serving
from tests.boards import drawn
from tests.client import Client
from tests.command import complaint, wordboard
from tests.dictionaries.files import folder_of
from tests.tournament.helpers import play, read
from wordboard import Malformed
from wordboard.bots.lists import BotLists
from wordboard.dictionaries import reading
from wordboard.dictionaries.own import load, load_folder

TEXT = "cat\nżal\nzoo\n"


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        b"\xfe\xff" + TEXT.encode("utf-16-be"),
        gzip.compress(TEXT.encode("utf-16")),
        unicodedata.normalize("NFD", TEXT),
        "# animals\n\n  Cat \nŻAL\ncat\n \t\n #more\nzOO",
        "CAT a small animal\nŻAL\tregret\nzoo,3\n,,\n",
        "cat\n\ufeffżal\nzoo;1\n",
        TEXT + "can't\n3D\n" + "a" * 65,
    ],
    ids=range(11),
)
def test_lists_load_as_people_save_them(tmp_path, saved):
    (own,) = load_folder(folder_of(tmp_path, {"mine.txt": saved, "README.md": "About", ".DS_Store": b"\0"}))
    assert (own.id, own.words) == ("mine", {"CAT", "ŻAL", "ZOO"})


@pytest.mark.parametrize("after", ["", ",3"], ids=["bare words", "with a column"])
def test_a_word_may_have_64_letters(tmp_path, after):
    (own,) = load_folder(folder_of(tmp_path, {"mine.txt": f"cat{after}\n{'a' * 64}{after}\n"}))
    assert own.words == {"CAT", "A" * 64}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.txt": "# nothing\n"}, "a.txt: It holds no word"),
        ({"a.txt": TEXT.encode("utf-16")[:-1]}, "a.txt: It is not plain text, or is damaged"),
        ({"a.gz": gzip.compress(TEXT.encode())[:-5]}, "a.gz: Its gzip data is damaged"),
        ({"a.gz": gzip.compress(b"\n" * (reading.MAX_BYTES + 1), 1)}, "a.gz: It is over the limit of 64 MiB"),
        ({"Enable1.txt": TEXT}, "Enable1.txt: Its id, 'Enable1', clashes with that of a bundled list"),
        ({"a.txt": TEXT, "a.txt.gz": TEXT}, "a.txt.gz: Its id, 'a', clashes with that of a.txt"),
        ({"a.txt": "@substract-from enable1\ncat"}, "a.txt: Line 1: '@substract-from' is no directive"),
        ({"a.txt": "cat\n@subtract-from enable1"}, "a.txt: Line 2: '@subtract-from' comes too late"),
        ({"a.txt": "@subtract-from b\ncat"}, "a.txt: It subtracts from 'b', which is neither"),
        ({"a.txt": "@subtract-from b\ncat", "b.txt": "@subtract-from a\ncat"}, "subtracts from itself"),
        ({"a.txt": "@subtract-from b\ncat", "b.txt": "cat"}, "a.txt: It leaves no word"),
        ({}, "no word list"),
    ],
    ids=range(12),
)
def test_a_bad_list_is_refused_with_its_file_and_cause(tmp_path, files, cause):
    with pytest.raises(Malformed) as error:
        load_folder(folder_of(tmp_path, files))
    assert cause in error.value.detail


def test_a_long_run_of_accents_is_no_word(tmp_path):
    with pytest.raises(Malformed, match="mostly no words"):
        load_folder(folder_of(tmp_path, {"a.txt": "cat\ne" + "\u0301" * 90_000}))


def test_a_bad_list_stops_the_start(tmp_path):
    assert "a.txt: It holds no word" in complaint(
        "serve", "--dictionaries", folder_of(tmp_path, {"a.txt": ""})
    )
    assert "No such file" in complaint("serve", env={"WORDBOARD_DICTIONARIES": str(tmp_path / "absent")})


def test_a_list_less_some_words(tmp_path):
    files = {
        "a.txt": "# safe\n@subtract-from excelsior\nCoss\nqqq",
        "tr.txt": "ılık\niki\nbir",
        "b.txt": "@subtract-from tr\niki",
    }
    folder = folder_of(tmp_path, files)
    less = load(folder / "a.txt", {})
    assert (len(less.dictionary.words), "coss" in less.dictionary, less.absent) == (453, False, ["QQQ"])
    assert load(folder / "b.txt", {}).dictionary.words == {"ILIK", "BİR"}


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("notepad.txt", "café\r\nniño\r\nüber\r\napple\r\n", "APPLE CAFÉ NIÑO ÜBER"),
        ("excel.csv", "Wort;Anzahl\r\nTür;3\r\nKäse;2\r\nHof;5\r\n", "HOF KÄSE TÜR"),
    ],
)
def test_check_names_the_code_page_that_it_read(tmp_path, name, text, words):
    printed = wordboard(
        "dictionary", "check", folder_of(tmp_path, {name: text.encode("cp1252")}) / name
    ).stdout
    assert "encoding: Windows-1252\n" in printed
    assert f"such as {words}\n" in printed


def test_dictionary_check(tmp_path):
    syllables = "\n".join(chr(0xAC00 + each) * 3 for each in range(300))
    files = {"a.txt": "n,word\n1,isle\n2,can't\n3,cat\n4,кот\n5,tittle", "b.txt": "at\n", "c.txt": syllables}
    folder = folder_of(tmp_path, files)
    printed = wordboard("dictionary", "check", folder / "a.txt").stdout
    for line in (
        "read as: column 2, 'word', of a table with commas\nwords: 3\n  such as CAT ISLE TITTLE",
        "alphabet: ACEILST",
        "left out, as no word: 1\n  'can't'",
        "left out, as a heading: 1\n  'n word'",
        "left out, for their letters: 1\n  'КОТ'",
        "T 25.0%, A 12.5%",
        "no word uses CORX",
        "wordmove: suitable",
    ):
        assert line in printed
    assert "wordmove: hardly playable" in wordboard("dictionary", "check", folder / "c.txt").stdout
    assert load(folder / "a.txt", {}).dictionary.sha256 in printed
    assert "wordmove: unsuitable" in wordboard("dictionary", "check", folder / "b.txt").stdout


def test_check_names_lost_spellings_and_stray_letters(tmp_path):
    text = "word,level\ntea,1\ntire/tyre/tea,1\neat,2\nate,2\nteé,2"
    printed = wordboard("dictionary", "check", folder_of(tmp_path, {"a.csv": text}) / "a.csv").stdout
    assert "lost with them: 2\n  'TIRE', 'TYRE'\n  To keep these, put each spelling on a line" in printed
    assert "hardly any word has them: 1, such as É in TEÉ\n  If one is a typo, correct its words" in printed


LANGUAGES = {
    "pl.txt": "żółw\nłoś\n",
    "de.txt": "Straße\nFuß\nFuss\n",
    "tr.txt": "ılık\niki\nkir\n",
    "short.txt": "at",
    "fr.txt": "@fold-accents\nmère\nété\n",
    "el.txt": "φως\nνερό\n",
}


def test_other_alphabets_play_wordmove(tmp_path):
    with serving("--workers", "1", "--dictionaries", folder_of(tmp_path, LANGUAGES)) as server:
        api = Client(server.url)
        for id, row, word in [
            ("pl", "z\u0307ół.w", "ŻÓŁW"),
            ("de", "fu..ß", "FUẞ"),
            ("fr", "mèr.é", "MERE"),
            ("el", "φω..ς", "ΦΩΣ"),
            ("tr", "ılı.k", "ILIK"),
            ("tr", "ki..r", "KİR"),
        ]:
            state = {"board": [row + "." * 8, *drawn()[1:]], "dictionary": id}
            position = api.call(
                "wordmove", "move", state=state, move={"from": [0, 4], "to": [0, len(word) - 1]}
            )
            assert [each["word"] for each in position["words"]] == [word]
            after = api.call("wordmove", "move", state=position["state"], move={"type": "submit"})["state"]
            alphabet = next(
                each["alphabet"]
                for each in api.get("/v1/dictionaries").json()["dictionaries"]
                if each["id"] == id
            )
            assert set("".join(after["board"])) <= set(alphabet + ".")
        assert (
            api.call("wordmove", "evaluate", state={"board": drawn("KIR"), "dictionary": "tr"})["words"] == []
        )
        assert api.get("/v1/dictionaries/fr/words/été").json() == {"word": "ETE", "valid": True}
        assert api.call("wordmove", "hint", state=after, effort="low")["line"]
        assert api.problem("wordmove", "new", {"dictionary": "short"}, 409)["code"] == "unsuitable_dictionary"


@pytest.mark.slow
def test_solve_verify_and_tournament_take_own_lists(tmp_path):
    lists = folder_of(tmp_path, LANGUAGES)
    solved = wordboard(
        "solve", "--game=wordmove", "--dictionaries", lists, "--dictionary=tr", "--max-turns=4", "--seed=1"
    )
    (tmp_path / "solved.json").write_text(solved.stdout.splitlines()[-1], "utf-8")
    assert json.loads(solved.stdout.splitlines()[-1])["score"] > 0
    play(tmp_path, {"a": "builtin:greedy"}, dictionaries=lists, dictionary="de", jobs=2)
    assert read(tmp_path / "out/standings.json")["bots"][0]["mean"] > 0
    records = [tmp_path / "solved.json", tmp_path / "out/games/a/0.json"]
    assert wordboard("verify", "--dictionaries", lists, *records).returncode == 0
    assert "dictionary_mismatch" in wordboard("verify", *records).stdout


def test_a_bot_reads_the_organisers_list_as_the_referee_does(tmp_path):
    lists = folder_of(tmp_path, {"tr.json": '@case turkish\n@fold-accents except ç\n["kâr", "kir", "çık"]'})
    (own,) = load_folder(lists)
    assert own.words == {"KAR", "KİR", "ÇIK"}
    assert vars(BotLists([lists]).engine_with("tr", own.sha256).dictionary("tr")) == vars(own)
    bots = {"inside": "builtin:greedy", "outside": "exec:" + shlex.join([*map(str, WORDBOARD), "bot"])}
    play(tmp_path, bots, dictionaries=lists, dictionary="tr", games=1, startup_ms=60_000)
    inside, outside = (read(tmp_path / f"out/games/{name}/0.json") for name in bots)
    assert outside["moves"] == inside["moves"] != []


@pytest.mark.parametrize(
    "name",
    [
        "Icon\r",
        "icons.txt:Zone.Identifier",
        "icons.txt\uf03aZone.Identifier",
        "._icons.txt",
        "Thumbs.db",
        "~$icons.txt",
    ],
)
def test_what_windows_and_macos_leave_in_a_folder_is_no_list(tmp_path, name):
    folder = folder_of(tmp_path, {"icons.txt": "cat", "Icon": "dog", name: b"[ZoneTransfer]\r\nZoneId=3\0"})
    assert [own.id for own in load_folder(folder)] == ["Icon", "icons"]
