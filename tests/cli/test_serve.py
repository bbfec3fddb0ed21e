import json
import os
import signal

import pytest

from ops.processes import serving, wait_for
from tests.command import complaint, wordboard


def test_version_and_help():
    assert wordboard("--version").stdout.startswith("wordboard 1.")
    assert "WORDBOARD_WORKERS" in wordboard("serve", "--help").stdout
    assert "FILE..." in wordboard("verify", "--help").stdout


@pytest.mark.parametrize(
    ("flags", "env", "cause"),
    [
        (["--port", "70000"], {}, "--port"),
        (["--workers", "0"], {}, "--workers"),
        ([], {"WORDBOARD_PORT": "eighty"}, "WORDBOARD_PORT"),
        (["--host", "a" * 70], {}, "Cannot listen"),
        (["--prot", "1"], {}, "--prot"),
    ],
)
def test_a_bad_setting_stops_it_with_one_line(flags, env, cause):
    assert cause in complaint("serve", *flags, env=env)


def test_a_port_in_use(server):
    assert "already in use" in complaint("serve", "--port", server.port)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_it_reads_variables_keeps_to_loopback_and_cleans_up(stop):
    with serving(env={"WORDBOARD_WORKERS": "3", "PORT": "9"}) as server:
        assert server.url.startswith("http://127.0.0.1:")
        wait_for(lambda: len(server.workers()) == 3, "three workers")
        os.killpg(server.process.pid, stop)
        assert server.process.wait(40) == 0
        assert list(server.log.parent.iterdir()) == [server.log]
        assert all(map(json.loads, server.log.read_text().splitlines()))
