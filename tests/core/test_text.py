import codecs

import pytest

from wordboard import Malformed
from wordboard.core.text import decode

LARGE = "word\n" * 2_100_000  # the library takes short cuts from 10 MB on


@pytest.mark.parametrize("text", ["", "a", "żal\r\n", "ÀÉÎÕÜ", "é§¶\x1b[0m", "# coding: latin-1\né"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_valid_text_is_read_however_odd(text, encoding):
    assert decode(f"\ufeff{text}".encode(encoding)) == decode(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_large_file_is_read_to_its_end(encoding):
    text = decode(f"{LARGE}żal".encode(encoding))
    assert (text[:4], text[-3:], len(text)) == ("word", "żal", len(LARGE) + 3)


@pytest.mark.parametrize(
    "data",
    [
        "über".encode("latin-1"),
        "кот\nдом\n".encode("cp1251"),
        LARGE.encode() + b"\xe9",
        LARGE[:700_001].encode() + b"\xe9" + LARGE[:900_000].encode(),
        codecs.BOM_UTF8 + b"caf\xe9",
        "cat".encode("utf-16")[:-1],
        "cat".encode("utf-16-le"),
    ],
    ids=["latin-1", "cp1251", "late byte", "rare byte", "false mark", "cut short", "no mark"],
)
def test_other_encodings_are_refused(data):
    with pytest.raises(Malformed, match="save it as UTF-8"):
        decode(data)
