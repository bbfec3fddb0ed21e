import pickle
import subprocess

import pytest

from ops.processes import ROOT
from tests.boards import drawn
from tests.dictionaries.files import read, words_of
from tests.test_docs import blocks
from wordboard import Malformed, load_game
from wordboard.dictionaries.own import load_folder
from wordboard.dictionaries.packing import pack_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("@fold-accents\nmère\nMERE\nete\u0301\ncœur\nżółw", "COEUR ETE MERE ZOLW"),
        ("@fold-accents except Ñ\naño\ncanción\nPINGÜINO", "AÑO CANCION PINGUINO"),
        ("@fold-accents except n\u0303, ü\nAÑO\npingüinó", "AÑO PINGÜINO"),
        ("@fold-accents except ê\ntiếng\nviệt", "TIÊNG VIÊT"),
        ("@fold-accents except й\nёж\nмой\nза\u0301мок", "ЕЖ ЗАМОК МОЙ"),
        ("@fold-accents\nλόγος\nπρωτεΐνη", "ΛΟΓΟΣ ΠΡΩΤΕΙΝΗ"),
        *((f"@fold-accents\n{word}", word.replace("ß", "ẞ").upper()) for word in ("한글", "がき", "straße")),
        ("@fold-accents except ÇĞİÖŞÜ\nkâğıt\nmillî\nMİLLÎ", "KAĞIT MİLLİ"),
        ("@fold ך=כ ם=מ\nמלך\nמלכה\nשלום", "מלכ מלכה שלומ"),
        ("\u200f@fold \u200fך = כ\u200e, ם=מ\n@fold ן=נ\nמלך\nזמן", "זמנ מלכ"),
        ("@fold Ё=Е\nёж\nЕЖ\nмой", "ЕЖ МОЙ"),
        ("@fold j=i V=u\n@alphabet IULS\nJulius\nvis\ncat", "IULIUS UIS"),
        ("@fold j=i\n@fold-accents\nĵus", "IUS"),
        ("@fold ΐ=Ϊ ς=σ\nμαΐου\nφως", "ΜΑΪΟΥ ΦΩΣ"),
        ("@alphabet кот дм\nкот\nДом\nok\nлес", "ДОМ КОТ"),
        ("@case turkish\niki\nbir", "BİR İKİ"),
        ("@case plain\ntime\nİzmir\nkadıköy", "KADIKÖY TIME İZMIR"),
        ("ılık\niki", "ILIK İKİ"),
        ("ILIK\nİKİ", "ILIK İKİ"),
        ("# mine\n@alphabet EMRT # few\n\n@fold-accents\n@case plain\nmère\nété\nchat", "ETE MERE"),
        ('"@alphabet EMRT",,\n@fold-accents;;\n,,\nmère,1\nchat,2', "MERE"),
    ],
)
def test_directives(tmp_path, text, words):
    assert words_of(read(tmp_path, text)) == words


@pytest.mark.parametrize(
    ("text", "base", "words"),
    [
        ("@subtract-from base\nmère", "@fold-accents\nmere\nété", "ETE"),
        ("@fold-accents\n@subtract-from base\nmere", "mère\nété", "ETE"),
        ("@subtract-from base\n@alphabet ÉT", "mère\nété", "ÉTÉ"),
        ("@subtract-from base\nёж", "@fold ё=е\nеж\nёлка", "ЕЛКА"),
        ("@subtract-from base\n@fold ё=е", "еж\nёж", "ЕЖ"),
        ("@subtract-from base\n@gold\ncat\n@food", "cat\ngold", "GOLD"),
        ("@subtract-from base\nφως", "ΦΩΣ\nνερό", "ΝΕΡΌ"),
        ("@subtract-from base\nhot dog\ncat", "hot\ndog\ncat", "DOG HOT"),
    ],
)
def test_they_combine_with_subtracting(tmp_path, text, base, words):
    assert words_of(read(tmp_path, text, base=base)) == words


def test_the_family_recipe_keeps_the_published_examples(tmp_path):
    (recipe,) = [block for block in blocks(ROOT / "docs/word-lists.md", "sh") if "blocked.txt" in block]
    (tmp_path / "blocked.txt").write_text("baby talk\nsore\n")
    subprocess.run(["sh", "-ec", recipe.split("wordboard")[0]], cwd=tmp_path, check=True)
    family, for_excelsior = reversed(load_folder(tmp_path / "lists"))
    assert ("baby" in family, "sore" in family, "sore" in for_excelsior) == (True, False, False)
    assert (
        not load_game("excelsior", for_excelsior)
        .evaluate(["...##", "LOOC#", "..RI.", "#SCE.", "##..."])
        .words
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("@fold-acents\ncat", "Line 1: '@fold-acents' is no directive; they are @subtract-from, @alphabet"),
        ("@fold-accents\n@turkish\ncat", "Line 2: '@turkish' is no directive"),
        ("@release-1\n@Fold-Accents\ncat", "Line 2: '@Fold-Accents' is no directive"),
        ("@subtract-from enable1\n@fold\ncat", "Line 2: write '@fold A=B C=D'"),
        ("@fold accents\ncat", "write '@fold A=B C=D'"),
        ("@fold ä=ae\ncat", "one letter on each side"),
        ("@fold a=1\ncat", "one letter on each side"),
        ("@fold a=b A=c\ncat", "@fold makes A both B and C"),
        ("@fold a=b b=c\ncat", "@fold has B on both sides"),
        ("cat\n@fold a=b", "Line 2: '@fold' comes too late"),
        ("@ subtract-from enable1\ncat", "Line 1: '@' is no directive"),
        ("subtract-from enable1\ncat", "Line 1: 'subtract-from' is no directive"),
        ("cat\n@fold-accents", "Line 2: '@fold-accents' comes too late"),
        ("3D\n@substract-from enable1\ncat", "Line 2: '@substract-from' comes too late"),
        ("1 cat\n2 dog\n@case plain", "Line 3: '@case' comes too late"),
        ("@case plain\n@case turkish\ncat", "Line 2: @case is given twice"),
        ("@case turkihs\ncat", "write '@case turkish' or '@case plain'"),
        ("@alphabet A-Z\ncat", "write '@alphabet LETTERS'"),
        ("@alphabet\ncat", "write '@alphabet LETTERS'"),
        ("@alphabet XYZ\ncat", "None of its words keeps to the letters"),
        ("@fold-accents Ñ\ncat", "'@fold-accents except LETTERS'"),
        ("@fold-accents except for Ñ\ncat", "'@fold-accents except LETTERS'"),
        ("@subtract-from\ncat", "write '@subtract-from ID'"),
        ("@subtract-from enable1\nhot dog", "mostly no words"),
        ("@read-as 1.1\ncat", "write '@read-as 1.2'"),
        ("@release-1 no\ncat", "write '@release-1'"),
        ("@subtract-from enable1\n", "It holds no word"),
    ],
)
def test_a_slip_is_refused(tmp_path, text, cause):
    with pytest.raises(Malformed) as error:
        read(tmp_path, text)
    assert cause in error.value.detail


TYPED = {
    "folded": ("@fold-accents except ñ\nmère\naño", "me\u0300ré", "MERE"),
    "spared": ("@fold-accents except ñ\nmère\naño", "áño", "AÑO"),
    "final form": ("@fold ך=כ\nמלך", "מלך", "מלכ"),
    "merged from A to Z": ("@fold J=I\nius", "jus", "IUS"),
    "sigma": ("φως", "φως", "ΦΩΣ"),
    "Turkish with no sign of it": ("@case turkish\nKIR", "kır", "KIR"),
    "plain with Turkish names": ("@case plain\nİzmir\ntime", "time", "TIME"),
    "a name as it is in the file": ("@case plain\nkadıköy", "kadıköy", "KADIKÖY"),
}


@pytest.mark.parametrize(("text", "typed", "word"), TYPED.values(), ids=TYPED)
def test_typed_text_is_read_alike_here_and_in_another_process(tmp_path, text, typed, word):
    here = load_game("wordmove", read(tmp_path, text).dictionary)
    there = load_game("wordmove", pickle.loads(pickle.dumps(pack_words(here.dictionary))).unpack())
    assert vars(there.dictionary) == vars(here.dictionary)
    board = [typed + "." * (13 - len(word)), *drawn()[1:]]
    for game in (here, there):
        assert typed in game.dictionary
        for marked in (None, [(typed, (0, 0), "across")]):
            assert [each.word for each in game.evaluate(board, marked=marked).words] == [word]
