import shutil

import pytest

from tests.tournament.helpers import CLASS_SETTINGS, PAIR, PLAIN_BOT, host


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    out = tmp_path_factory.mktemp("finished")
    host(out, PAIR)
    return out


@pytest.fixture
def out(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "out")


@pytest.fixture
def settings(tmp_path):
    for name in ("ada", "Zoe\N{COMBINING DIAERESIS} B"):
        (tmp_path / "class" / name).mkdir(parents=True)
        (tmp_path / "class" / name / "bot.py").write_text(PLAIN_BOT)
    for junk in ("__MACOSX", ".git", "__pycache__"):
        (tmp_path / "class" / junk).mkdir()
    (tmp_path / "class/README.txt").touch()
    (tmp_path / "t.toml").write_text(CLASS_SETTINGS)
    return tmp_path / "t.toml"
