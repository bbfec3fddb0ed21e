"""Trouble with the log or the metrics costs lines and counts, never a game."""

import fcntl
import json
import os
import shutil
import signal
import subprocess

import pytest
import requests

from ops.processes import WORDBOARD, serving, wait_for
from tests.api.raw import first_on_path
from tests.boards import DEALT
from tests.client import Client, problem_of


@pytest.mark.slow
def test_an_unread_pipe_loses_lines_and_counts_them():
    command = [*WORDBOARD, "serve", "--port", "0", "--workers", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as server:
        try:
            api = Client(json.loads(server.stdout.readline())["url"])
            with requests.Session() as session:
                assert all(session.get(f"{api.url}/healthz", timeout=10).ok for _ in range(500))
            dropped = api.metric("wordboard_log_lines_dropped_total")
            server.terminate()
            assert server.wait(20) == 0
        finally:
            if server.poll() is None:
                os.killpg(server.pid, signal.SIGKILL)
        written = [json.loads(line) for line in server.stdout]
    assert 0 < dropped == 500 - len(written)


@pytest.mark.slow
def test_the_metrics_folder_is_locked_and_comes_back_when_it_is_removed():
    with serving("--workers", "1") as server:
        api = Client(server.url)
        (folder,) = server.log.parent.glob("wordboard-metrics-*")
        descriptor = os.open(folder, os.O_RDONLY)
        with pytest.raises(BlockingIOError):  # as systemd-tmpfiles asks
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        os.close(descriptor)

        def counted():
            api.call("excelsior", "new")
            assert api.get("/metrics").ok
            return api.metric("wordboard_requests_total", route="/v1/excelsior/new")

        shutil.rmtree(folder)
        wait_for(counted, "the worker to count again")
        assert any("files were removed" in line["message"] for line in server.lines())

        shutil.rmtree(folder)
        server.workers()[0].kill()
        wait_for(counted, "its replacement to count")
        assert api.metric("wordboard_worker_restarts_total") == 1


@pytest.mark.slow
def test_a_server_removes_only_the_folders_that_killed_ones_left(server):
    (live,) = server.log.parent.glob("wordboard-metrics-*")
    stale = live.with_name("wordboard-metrics-0.d")
    shutil.copytree(live, stale)
    with serving("--workers", "1", env={"TMPDIR": str(live.parent)}):
        assert not stale.exists()
    assert not any("removed" in line["message"] for line in server.lines())
    assert live.exists()


@pytest.mark.slow
def test_a_failed_search_is_a_500_logged_with_the_searchs_own_stack(tmp_path):
    (tmp_path / "numpy.py").write_text("raise ImportError('a-secret')")  # only searches use it
    with serving("--workers", "1", env=first_on_path(tmp_path)) as server:
        answer = Client(server.url).send("excelsior", "hint", {"state": {"board": DEALT}})
        assert problem_of(answer, 500)["code"] == "internal"
        (failure,) = (line for line in server.lines() if line["message"] == "failure")
        assert (failure["request_id"], failure["exception"]) == (
            answer.headers["X-Request-Id"],
            "ImportError",
        )
        assert failure["stack"][-1] == f"{tmp_path}/numpy.py:1 <module>"
        assert "a-secret" not in server.log.read_text()
