"""A machine with a full or missing temporary folder, few file descriptors, or no compiler."""

import os
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from ops.processes import ROOT, WORDBOARD, serving, wait_for
from tests.api.raw import NO_C_PARSER, answer_on, get, post
from tests.boards import DEALT
from tests.client import CONTRACT, Client
from tests.ops.stack import program


def with_a_small_disk(folder):
    """A server whose temporary folder is a file system of its own, as in a container."""
    script = 'mount -t tmpfs -o size=2m tmpfs "$TMPDIR" && exec "$@"'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh", *WORDBOARD, "serve"]
    return serving("--workers", "1", command=command, env={"TMPDIR": str(folder)})


def use_every_route(api):
    for path in CONTRACT["paths"]:
        assert api.get(path).status_code < 500
        if path.count("/") == 3 and path.startswith("/v1/"):
            assert api.send(*path.split("/")[2:], {}).status_code < 500
    assert api.call("excelsior", "hint", state={"board": DEALT}, effort="low", turns_left=1)["line"]


def test_a_temporary_folder_that_fills_up(tmp_path):
    with with_a_small_disk(tmp_path) as server:
        api, (worker,) = Client(server.url), server.workers()
        filler = Path(f"/proc/{worker.pid}/root{tmp_path}/filler")
        with pytest.raises(OSError, match="No space"):
            filler.write_bytes(bytes(4_000_000))
        use_every_route(api)
        assert (server.workers(), api.metric("wordboard_searches_total")) == ([worker], 1)

        server.process.send_signal(signal.SIGHUP)  # a reload: the new worker needs files of its own
        wait_for(lambda: worker not in server.workers(), "a new worker")
        use_every_route(api)
        assert any("Metrics are lost" in line["message"] for line in server.lines())

        Path(f"/proc/{server.process.pid}/root{tmp_path}/filler").unlink()
        wait_for(
            lambda: (
                api.call("wordmove", "new")
                and api.metric("wordboard_requests_total", route="/v1/wordmove/new", status="200") > 1
            ),
            "counts to return",
        )


def test_a_start_on_a_read_only_system_whose_temporary_folder_is_full(tmp_path):
    small = ["bwrap", "--ro-bind", "/", "/", "--dev", "/dev", "--size", "4096", "--tmpfs", tmp_path]
    fill = ["sh", "-c", 'echo > "$TMPDIR/filler" && exec "$@"', "sh"]
    with serving(
        "--workers", "1", command=[*small, *fill, *WORDBOARD, "serve"], env={"TMPDIR": str(tmp_path)}
    ) as server:
        use_every_route(Client(server.url))
        assert any("No space left" in line["message"] for line in server.lines())


def test_the_apis_tests_pass_with_gunicorns_python_parser():
    command = [sys.executable, "-m", "pytest", "--quiet", "--numprocesses=2", "tests/api"]
    run = subprocess.run(command, cwd=ROOT, env=os.environ | NO_C_PARSER, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout


def with_few_files(limit):
    return [program("prlimit"), f"--nofile={limit}", *WORDBOARD, "serve"]


CROWDS = {
    "silent": b"",
    "half a body": post("/v1/excelsior/new", {})[:-1],
    "never reading a file": get("/swagger-ui/swagger-ui-bundle.js") * 8,
}


@pytest.mark.parametrize("crowd", CROWDS)
def test_a_crowd_beyond_the_limit_on_open_files_fails_no_request(crowd):
    with serving("--workers", "1", command=with_few_files(256)) as server, ExitStack() as connections:
        for _ in range(300):
            connections.enter_context(server.connect()).sendall(CROWDS[crowd])
        use_every_route(Client(server.url))
        assert Client(server.url).get("/").ok
        (warning,) = [line for line in server.lines() if line["level"] != "info"]
        assert "is 256, so each worker takes 110 connections" in warning["message"]
        assert server.lines()[0]["url"] == server.url


def test_a_low_soft_limit_on_open_files_is_raised():
    with serving("--workers", "1", command=with_few_files("256:4096")) as server, ExitStack() as connections:
        for _ in range(400):
            (kept := connections.enter_context(server.connect())).sendall(get("/healthz"))
            assert answer_on(kept).status == 200
        assert server.workers()[0].num_fds() > 400
        assert {line["level"] for line in server.lines()} == {"info"}


@pytest.mark.parametrize(("limit", "workers", "least"), [(40, 1, 68), (256, 200, 464)])
def test_too_few_open_files_stop_the_start(limit, workers, least):
    command = [*with_few_files(limit), "--port", "0", "--workers", str(workers)]
    run = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert run.returncode != 0
    assert f"(ulimit -n) is {limit}; these settings need at least {least}." in run.stderr
