import hashlib
import unicodedata

import pytest

from wordboard import Dictionary, Malformed, load_game


def test_words_are_distinct_upper_case_nfc_and_sorted():
    dictionary = Dictionary("d", ["zoo", "Żal", unicodedata.normalize("NFD", "żal"), "ZOO"])
    assert (dictionary.text.decode(), dictionary.alphabet) == ("ZOO\nŻAL\n", "ALOZŻ")
    assert dictionary.sha256 == hashlib.sha256("ZOO\nŻAL\n".encode()).hexdigest()


@pytest.mark.parametrize(
    ("words", "typed", "valid"),
    [
        (["straße"], "STRAẞE", True),
        (["straße"], "straße", True),
        (["straße"], "STRASSE", False),
        (["ılık", "iki"], "ILIK", True),
        (["ılık", "iki"], "İKİ", True),
        (["ılık", "iki"], "iki", True),
        (["ılık", "iki"], "ilik", False),
        (["ılık", "iki"], "IKI", False),
        (["bit"], "bıt", False),
        (["sit"], "ſit", False),
        (["żal"], "z\u0307al", True),
        (["φως"], "φως", True),
        (["ΦΩΣ"], "φως", True),
        (["φως"], "φωσ", True),
        (["λόγος"], "ΛΌΓΟΣ", True),
        (["λόγος"], "λογος", False),
        (["waſſer"], "waſſer", True),
    ],
)
def test_case_changes_one_letter_for_one(words, typed, valid):
    assert (typed in Dictionary("d", words)) == valid


def test_an_entry_that_is_no_word_is_refused():
    with pytest.raises(Malformed, match="can't"):
        Dictionary("d", ["cat", "can't"])


def test_a_few_turkish_names_do_not_make_a_list_turkish():
    words = [*load_game("excelsior").dictionary.text.decode().lower().split(), "İzmir", "kadıköy"]
    plain, turkish = Dictionary("d", words), Dictionary("d", words, turkish=True)
    assert (plain.turkish, turkish.turkish) == (False, True)
    assert plain.words >= {"COIL", "İZMIR", "KADIKÖY"}
    assert turkish.words >= {"COİL", "İZMİR", "KADIKÖY"}
    assert [word for word in words if word not in plain or word not in turkish] == []
