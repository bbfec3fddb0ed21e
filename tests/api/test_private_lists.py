"""An operator's own list cannot be downloaded, unless one setting allows it."""

import pytest

from ops.processes import serving
from tests.client import Client, problem_of
from wordboard.wsgi import create_app

WORDS = "/v1/dictionaries/licensed/words"
VARIABLE = "WORDBOARD_PUBLIC_DICTIONARIES"


@pytest.fixture
def lists(tmp_path):
    (tmp_path / "licensed.txt").write_text("cat\ndog\n")
    return tmp_path


def test_by_default_its_words_can_only_be_looked_up(lists):
    with serving("--workers", "1", "--dictionaries", lists) as server:
        api = Client(server.url)
        assert problem_of(api.get(WORDS), 403)["code"] == "private_dictionary"
        assert api.get(f"{WORDS}/cat").json() == {"word": "CAT", "valid": True}
        assert api.get("/v1/dictionaries/excelsior/words").ok


@pytest.mark.slow
def test_the_flag_allows_a_download(lists):
    with serving("--workers", "1", "--dictionaries", lists, "--public-dictionaries") as server:
        assert Client(server.url).get(WORDS).text == "CAT\nDOG\n"


@pytest.mark.parametrize(
    ("argument", "variable", "status"),
    [(None, "", 403), (None, "0", 403), (None, "true", 200), (True, "", 200), (False, "1", 403)],
)
def test_an_application_has_the_same_setting(lists, monkeypatch, argument, variable, status):
    monkeypatch.setenv(VARIABLE, variable)
    app = create_app(dictionaries=lists, public_dictionaries=argument)
    assert app.test_client().get(WORDS).status_code == status
