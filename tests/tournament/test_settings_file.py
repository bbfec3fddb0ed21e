import pytest

from wordboard import Malformed
from wordboard.tournament.settings.plan import MOST_BYTES, read_config


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#" * (MOST_BYTES + 1), "over 1048576 bytes"),
        ("games = " + "9" * 5000, "a number of thousands of digits"),
        ("games = 0x" + "f" * 5000, "/games must be an integer from 1"),
        ("withdraw = " + "[" * 2000 + "]" * 2000, "nested too deeply"),
        ('a."b".' * 100_000 + "c = 1", "A key has over 32 parts"),
        ("games = ", "Invalid value"),
    ],
    ids=range(6),
)
def test_a_file_past_a_limit_is_refused_with_the_cause(tmp_path, text, cause):
    (tmp_path / "a.toml").write_text(text)
    with pytest.raises(Malformed, match=f"a.toml: .*{cause}"):
        read_config(tmp_path / "a.toml")


def test_a_file_at_the_limit_is_read(tmp_path):
    (tmp_path / "a.toml").write_text("games = 3\n".ljust(MOST_BYTES, "#"))
    assert read_config(tmp_path / "a.toml")["games"] == 3


def test_a_file_from_notepad_is_read(tmp_path):
    text = '# Zoë\'s class\r\ngames = 1\r\n[bots."Zoë Müller"]\r\nplayer = "builtin:random"\r\n'
    (tmp_path / "a.toml").write_bytes(text.encode("cp1252"))
    assert [bot.name for bot in read_config(tmp_path / "a.toml")["bots"]] == ["Zoë Müller"]
