"""`check`, the start of a command and the library warn of the same things."""

import re
import warnings

import pytest

from tests.command import wordboard
from tests.dictionaries.files import folder_of, read, words_of
from wordboard import load_dictionary, load_game
from wordboard.engine.list_warnings import concerns
from wordboard.engine.strays import find_strays
from wordboard.wsgi import create_app

ENGLISH = load_game("excelsior").dictionary.text.decode().lower()
RUSSIAN = ENGLISH.translate(str.maketrans("celiorsx", "целиорсх"))


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("cat\n" * 8 + "can't", "1 of its 9 entries (11%) are skipped as no word, such as line 9"),
        ("2\ncat/S\ndog/S", "its stems are read, but their forms, such as plurals, are not"),
        ("@subtract-from excelsior\nrose oil\nsole", "Phrases remove nothing, and it has 1, such as line 2"),
        (ENGLISH.replace("\n", ", "), "Only the first word of a line is read, and there are many on line 1"),
        (ENGLISH + "kadı\n" * 20, "Whether it is Turkish is unclear, and it is read as if not"),
        (RUSSIAN + "okay\nwow", "of WordMove's deals hold a letter that is foreign to the list"),
        ("@subtract-from stems\ncat", "In stems.txt: It is a Hunspell dictionary"),
    ],
    ids=range(7),
)
def test_what_is_warned_of(tmp_path, text, warning):
    (concern,) = concerns(read(tmp_path, text, stems="2\ncat/S\ndog/S"))
    assert warning in concern.sentence


@pytest.mark.parametrize(
    "text",
    [
        "cat\n" * 9 + "can't",
        "# one\n# two\n\n\ncat a small animal",
        "@case plain\n" + ENGLISH + "kadı\n" * 20,
        "@alphabet целиорсхWO\n" + RUSSIAN + "okay\nwow",
        "ılık\niki\nkir",
        "ねこ\nラーメン\n日本語\n食べる",
        "hawaiʻi\naloha",
    ],
    ids=range(7),
)
def test_what_is_not(tmp_path, text):
    assert concerns(read(tmp_path, text)) == []


def test_the_share_is_that_of_real_deals(tmp_path):
    dictionary = read(tmp_path, RUSSIAN + "okay\nwow").dictionary
    game = load_game("wordmove", dictionary)
    with_latin = sum(bool(re.search("[A-Z]", "".join(game.new(seed).state.board))) for seed in range(500))
    assert find_strays(dictionary).share == pytest.approx(with_latin / 500, abs=0.05)


def test_rare_letters_of_the_same_script_are_strays_too(tmp_path):
    common = "\n".join(word + end for word in ENGLISH.split() for end in ("", "é", "s", "e", "x"))
    strays = find_strays(read(tmp_path, common + "\nçao\nño\nøre\nłoś\nåre\nquiz").dictionary)
    assert (set(strays.letters), strays.alphabet) == (set("ÇØŁŚÅ"), "ACEILOQRSUXZÉ")


def test_the_line_that_check_prints_mends_the_list(tmp_path):
    text = RUSSIAN + "okay\nwow"
    path = folder_of(tmp_path, {"ru.txt": text}) / "ru.txt"
    printed = wordboard("dictionary", "check", path).stdout
    assert re.search(r"^warning: \d+% of WordMove's deals", printed, re.MULTILINE)
    assert re.search(r"^wordmove: suitable.*see the warning", printed, re.MULTILINE)
    assert "words: 456" in printed  # nothing was dropped
    (line,) = re.findall(r"^@alphabet .*", printed, re.MULTILINE)
    path.write_text(f"{line}\n{text}", "utf-8")
    with warnings.catch_warnings(action="error"):
        assert load_dictionary(path).words == set(RUSSIAN.upper().split())


def test_a_command_warns_in_one_line_and_goes_on(tmp_path):
    folder = folder_of(tmp_path, {"en.dic": "3\ncat/S\nx-ray/S\ndog", "sound.txt": "cat"})
    run = wordboard("solve", "--game=wordmove", "--dictionaries", folder, "--max-turns=1", "--effort=low")
    (line,) = [line for line in run.stderr.splitlines() if "warning" in line]
    assert line.startswith(f"wordboard: warning: {folder / 'en.dic'}: 1 of its 3 entries (33%) are skipped")
    assert ("Hunspell" in line, run.returncode) == (True, 0)


def test_the_library_warns_its_caller(tmp_path):
    own = read(tmp_path, "cat\nx-ray")
    with pytest.warns(UserWarning, match=r"mine\.txt: 1 of its 2 entries") as caught:
        assert load_dictionary(own.path).words == {words_of(own)}
    with pytest.warns(UserWarning, match=r"mine\.txt: 1 of its 2 entries") as from_app:
        create_app(dictionaries=own.path.parent)
    assert [each.filename for each in (*caught, *from_app)] == [__file__] * 2
