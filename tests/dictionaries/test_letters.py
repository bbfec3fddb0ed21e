"""A list's letters are right with no directive, and a directive has the last word."""

import pytest

from tests.dictionaries.files import read, words_of
from wordboard import Malformed, load_game

RUSSIAN = "дом\nкот\nлес\n"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("מלך\nמלכה\nשלום", "מלכ מלכה שלומ"),
        ("@fold ך=ך\nמלך\nשלום", "מלך שלומ"),
        ("@fold כ=ך\nמלך\nמלכה", "מלך מלךה"),
        ("@fold ך=ק מ=נ\nמלך\nשלום", "נלק שלונ"),
        ("@alphabet מלך\ncat\ndog\nמלך", "מלכ"),
        ("μαΐου\nπραΰνω", "ΜΑΪΟΥ ΠΡΑΫΝΩ"),
        ("@fold-accents except ΐ\nμαΐου", "ΜΑΐΟΥ"),
        (RUSSIAN + "okay\nдoм", "ДОМ КОТ ЛЕС"),
        ("cat\ndog\nżal\nμ", "CAT DOG ŻAL"),
        ("@alphabet ДОМOKAY\n" + RUSSIAN + "okay", "OKAY ДОМ"),
        ("@fold i=і\nлiс\nдім", "ДІМ ЛІС"),
        ("hawaiʻi\naloha", "ALOHA HAWAIʻI"),
        ("ねこ\nラーメン\n日本語\n人々", "ねこ ラーメン 人々 日本語"),
        ("@fold-accents\nмой\nёж\nїжак\nўсё\nќе\nза\u0301мок", "ЇЖАК ЌЕ ЎСЕ ЕЖ ЗАМОК МОЙ"),
        ("@fold-accents except Ё\nмой\nёж", "ЁЖ МОЙ"),
        ("@fold-accents\n@fold Й=И\nмой", "МОИ"),
        ("@fold-accents\n@subtract-from base\nлес", "ЕЖ МОЙ"),
    ],
)
def test_letters(tmp_path, text, words):
    assert words_of(read(tmp_path, text, base="мой\nёж\nлес")) == words


def test_no_final_form_is_dealt_and_a_word_typed_with_one_is_found(tmp_path):
    words = read(tmp_path, "מלך\nמלכה\nזמנים\nארצ").dictionary
    deals = (load_game("wordmove", words).new(seed).state.cells for seed in range(20))
    assert not {*"ךםןףץ"} & {*"".join(deals)}
    assert ("מלך" in words, "ארץ" in words) == (True, True)


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        (
            RUSSIAN + "dom\nkot\nlesa",
            "mixes Cyrillic letters with others, as in 'DOM'.*@alphabet",
            "@alphabet DOMKT",
        ),
        ("tin\nsit\ntie\nnit\nits\nsite\nkadı", "unclear whether it is Turkish.*@case", "@case plain"),
    ],
)
def test_what_is_unclear_is_refused_until_a_directive_says(tmp_path, text, cause, line):
    with pytest.raises(Malformed, match=f"{cause}.*@read-as 1.2"):
        read(tmp_path, text)
    assert read(tmp_path, f"{line}\n{text}").dictionary.words & {"DOM", "TIN"}
