"""`check`, the start of a command and the library warn of the same things."""

import re
import warnings
from random import Random

import pytest

from tests.command import wordboard
from tests.dictionaries.files import folder_of, read, words_of
from wordboard import load_dictionary, load_game
from wordboard.definitions.wordmove.deals import find_strays
from wordboard.engine.warnings import concerns
from wordboard.wsgi import create_app

ENGLISH = load_game("excelsior").dictionary.text.decode().lower()
RUSSIAN = ENGLISH.translate(str.maketrans("celiorsx", "целиорсх"))
PHRASES = "".join(
    f"{first} {second}\n" for first in ("xe", "máy") for second in ("đạp", "bay", "ôm", "in lớn")
)
SYLLABLES = [chr(0xAC00 + 28 * each) for each in range(300)]
KOREAN = "\n".join("".join(Random(seed).choices(SYLLABLES, k=3)) for seed in range(2000))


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
        (PHRASES, "8 different lines are cut to only 2: 'xe bay' and 'xe in lớn' are both read as 'XE'"),
        (PHRASES.replace("\n", "\ta gloss\n"), "8 different lines are cut to only 2"),
        (PHRASES.replace("\n", " 12\n").replace("xe ", "xe\xa0"), "8 different lines are cut to only 2"),
        ("מלך\nמלכה\nשלום", "only final forms, which fit only at a word's end: ך ם."),
        ("μαΐου\nφως", "only small letters: ΐ."),
        ("@fold-accents\nмой\nёж", "turns one letter into a different one: Й into И."),
        ("@fold-accents\n@subtract-from russian\nёж", "a different one: Й into И."),
        (KOREAN, "With 300 different letters, hardly any of WordMove's deals has a word to make: in "),
    ],
    ids=range(15),
)
def test_what_is_warned_of(tmp_path, text, warning):
    (concern,) = concerns(read(tmp_path, text, stems="2\ncat/S\ndog/S", russian="мой\nёж"))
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
        "".join(f"{word} a thing\n{word} to do it\n{word} like that\n" for word in ENGLISH.split()),
        "".join(f"run to go fast in way {way}\n" for way in "abcdef"),
        PHRASES.replace("xe ", "xe\t").replace("máy ", "máy, "),
        ENGLISH + PHRASES.replace("á", "a"),
        "@fold-accents\nёж\nлес",
        "@fold-accents\n@fold й=и\nмой",
        "@fold-accents\nμαΐου\nφως",
        "қазақ\nтілі\nәліпби\nсөз",
    ],
    ids=range(15),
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


@pytest.mark.parametrize(
    ("text", "line", "alphabet"),
    [
        ("מלך\nמלכה\nשלום", "@fold ך=כ ם=מ", "הוכלמש"),
        ("μαΐου\nπραΰνω", "@fold ΐ=Ϊ ΰ=Ϋ", "ΑΜΝΟΠΡΥΩΪΫ"),
        ("@fold-accents\nїжак\nмій", "@fold-accents except ЇЙ", "ІЇАЖЙКМ"),
        ("@fold-accents except Ё\nёж\nмой\nмы\nќо\n" + RUSSIAN, "@fold-accents except ЁЙ", "ЁЕЖИЙКЛМОРСХЦЫ"),
        (RUSSIAN + "мы\nэто\nѕыло\nѕлеск", "@alphabet ЕИКЛМОРСТХЦЫЭ", "ЕИЛМОРСТХЦЫЭ"),
    ],
    ids=range(5),
)
def test_each_remedy_ends_its_warning(tmp_path, text, line, alphabet):
    (concern,) = concerns(read(tmp_path, text))
    assert concern.remedy.splitlines()[-1] == line
    mended = read(tmp_path, line + "\n" + re.sub("^@.*", "", text))
    assert (mended.dictionary.alphabet, concerns(mended)) == (alphabet, [])


def test_two_remedies_can_be_used_together(tmp_path):
    words = RUSSIAN + "мой\nokay\nwow"
    lines = [
        concern.remedy.splitlines()[-1] for concern in concerns(read(tmp_path, "@fold-accents\n" + words))
    ]
    mended = read(tmp_path, "\n".join([*lines, words])).dictionary
    assert ("МОЙ" in mended.words, "WOW" in mended.words) == (True, False)


def test_check_does_not_call_a_list_of_syllables_suitable(tmp_path):
    printed = wordboard("dictionary", "check", read(tmp_path, KOREAN).path).stdout
    assert "wordmove: hardly playable (see the warning above)" in printed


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
