"""create_app(): its settings, and the servers that it runs in."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from ops.processes import free_port, running, wait_for
from tests.boards import DEALT, golden
from tests.client import Client
from wordboard import WordboardError
from wordboard.wire.limits import BODY_BYTES
from wordboard.wsgi import create_app

HINT = {"state": {"board": DEALT}, "effort": "low", "turns_left": 3}
GUNICORN = ["gunicorn", "wordboard.wsgi:create_app()", "--no-control-socket", "--bind=127.0.0.1:{port}"]
SERVERS = {
    "flask run": ["flask", "--app", "wordboard.wsgi", "run", "--port={port}"],
    "sync": [*GUNICORN, "--preload", "--workers=2"],
    "gthread": [*GUNICORN, "--threads=4"],
    "gevent": [*GUNICORN, "--worker-class=gevent"],
}


def test_arguments_win_over_variables_and_applications_are_apart(monkeypatch, tmp_path):
    (tmp_path / "pets.txt").write_text("cat\ndog\n")
    monkeypatch.setenv("WORDBOARD_MAX_EFFORT", "off")
    plain, own = create_app().test_client(), create_app(max_effort="low", dictionaries=tmp_path).test_client()
    assert [each.post("/v1/excelsior/hint", json=HINT).status_code for each in (plain, own)] == [409, 200]
    assert [each.get("/v1/dictionaries/pets/words/cat").status_code for each in (plain, own)] == [404, 200]


@pytest.mark.parametrize(
    ("argument", "value"),
    [
        ("searches", 0),
        ("searches", 1.5),
        ("searches", True),
        ("max_effort", "max"),
        ("dictionaries", "nowhere"),
        ("public_dictionaries", "maybe"),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, argument, value):
    with pytest.raises(WordboardError, match=f"^{argument} must be .*, not '{value}'"):
        create_app(**{argument: value})
    monkeypatch.setenv(variable := f"WORDBOARD_{argument.upper()}", str(value))
    with pytest.raises(WordboardError, match=f"^{variable} must be"):
        create_app()


def test_it_needs_nothing_posix_and_two_applications_share_a_metrics_folder(tmp_path):
    script = """if True:
        import sys
        sys.modules.update(dict.fromkeys(["fcntl", "grp", "pwd", "resource", "termios", "gevent", "gunicorn"]))
        from wordboard.wsgi import create_app
        for client in [create_app().test_client(), create_app().test_client()] * 2:
            client.post("/v1/excelsior/new")
        print(client.get("/metrics").text)
    """
    variables = os.environ | {"PROMETHEUS_MULTIPROC_DIR": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", script], env=variables, text=True)
    assert 'wordboard_requests_total{route="/v1/excelsior/new",status="200"} 4' in printed


@contextmanager
def own_server(kind, folder, *, shares_counts=True):
    port = free_port()
    command = [sys.executable, "-m", *(word.format(port=port) for word in SERVERS[kind])]
    variables = {"PROMETHEUS_MULTIPROC_DIR": str(folder)} if shares_counts else {}
    with running(command, folder / "log", env=os.environ | variables):
        own = Client(f"http://127.0.0.1:{port}")
        wait_for(lambda: own.get("/readyz").ok, kind)
        yield own


@pytest.mark.slow
def test_one_workers_counts_are_never_given_as_the_total(tmp_path):
    with own_server("gthread", tmp_path, shares_counts=False) as one_worker:
        one_worker.call("excelsior", "move", state={"board": DEALT}, move={"from": [1, 1]})
        assert one_worker.metric("wordboard_moves_total") == 1
    with own_server("sync", tmp_path, shares_counts=False) as two_workers:
        answer = two_workers.get("/metrics")
        assert answer.status_code == 503
        assert "PROMETHEUS_MULTIPROC_DIR" in answer.json()["detail"]


@pytest.mark.parametrize("kind", SERVERS)
@pytest.mark.slow
def test_it_answers_alike_in_a_server_of_ones_own(api, kind, tmp_path):
    position = {"state": {"board": DEALT}}
    move = position | {"move": {"from": [1, 1]}}
    calls = [
        ("new", {"seed": 1}),
        ("evaluate", position),
        ("legal-moves", position),
        ("preview", position | {"moves": [{"from": [1, 1]}]}),
        ("replay", golden("excelsior")),
        *[("hint", HINT)] * 2,
        *[("move", move)] * 30,
    ]
    with own_server(kind, tmp_path) as own, ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda each: own.call("excelsior", each[0], **each[1]), calls)
        assert list(answers) == [api.call("excelsior", call, **body) for call, body in calls]
        assert own.metric("wordboard_moves_total") == 30
        assert own.send("excelsior", "new", iter([b"{", b"}"])).ok
        assert own.problem("excelsior", "new", iter([b"{}", b" " * BODY_BYTES]), 413)["code"] == "too_large"
