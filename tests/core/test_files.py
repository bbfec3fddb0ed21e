import pytest

from wordboard import Malformed
from wordboard.core.files import decode

LARGE = "word\n" * 2_100_000  # far more than the library looks at by default
ODD = [
    "",
    "a",
    "żal\r\n",
    "ÀÉÎÕÜ",
    "é§¶\x1b[0m",
    "# coding: latin-1\né",
    "cat\r\n\x1a",
    "+AGE- ~{<:~}",
    "MZ\x01",
]


@pytest.mark.parametrize("text", ODD)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_valid_text_is_read_however_odd(text, encoding):
    assert decode(f"\ufeff{text}".encode(encoding)).text == decode(text.encode()).text == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_large_file_is_read_to_its_end(encoding):
    text = decode(f"{LARGE}żal".encode(encoding)).text
    assert (text[:4], text[-3:], len(text)) == ("word", "żal", len(LARGE) + 3)


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("café niño über apple", "cp1252"),
        ("BÄR KÄSE HAUS MÜHLE GRÖSSE", "cp1252"),
        ("żółw łoś książka źródło pięść miłość", "cp1250"),
        ("кошка собака дерево молоко яблоко", "cp1251"),
        ("θάλασσα ουρανός βιβλίο παιδί", "cp1253"),
        ("ağaç ışık çocuk güneş kapı", "cp1254"),
        ("cat żal", "utf-16-le"),
    ],
)
def test_a_file_that_windows_saved_is_read(words, encoding):
    text = words.replace(" ", "\r\n")
    assert decode(text.encode(encoding)).text == text


def test_a_code_page_is_noticed_late_in_a_large_file():
    assert decode(f"{LARGE}café\n".encode("cp1252")).text[-5:] == "café\n"


@pytest.mark.parametrize(
    "data",
    [b"PK\x03\x04\x14\x00\x00\x00\x08\x00\xa1\xff", "cat".encode("utf-16")[:-1], "żal ż".encode()[:-1]],
    ids=["a spreadsheet", "UTF-16 cut short", "UTF-8 cut short"],
)
def test_what_is_no_text_is_refused(data):
    with pytest.raises(Malformed, match="save it as UTF-8"):
        decode(data)
