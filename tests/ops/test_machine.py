"""A machine with a full temporary folder, or with no compiler."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from ops.processes import ROOT, WORDBOARD, serving, wait_for
from tests.api.raw import NO_C_PARSER
from tests.boards import DEALT
from tests.client import CONTRACT, Client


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
