import json
import os
import shutil
import signal
from contextlib import suppress

import psutil
import pytest

from ops.processes import WORDBOARD, is_gone, serving, wait_for
from tests.api.raw import first_on_path
from tests.client import CONTRACT, Client
from tests.command import complaint, wordboard


def test_version_and_help():
    assert wordboard("--version").stdout == f"wordboard {CONTRACT['info']['version']}\n"
    assert "WORDBOARD_WORKERS" in wordboard("serve", "--help").stdout
    assert "PATH..." in wordboard("verify", "--help").stdout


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
@pytest.mark.slow
def test_it_reads_variables_keeps_to_loopback_and_cleans_up(stop):
    with serving(env={"WORDBOARD_WORKERS": "3", "PORT": "9"}) as server:
        assert server.url.startswith("http://127.0.0.1:")
        assert len(server.workers()) == 3
        os.killpg(server.process.pid, stop)
        assert server.process.wait(40) == 0
        assert list(server.log.parent.iterdir()) == [server.log]
        assert all(map(json.loads, server.log.read_text().splitlines()))


@pytest.mark.slow
def test_gunicorns_own_variables_headers_and_signals_do_nothing():
    variables = [
        "SCRIPT_NAME",
        "FORWARDED_ALLOW_IPS",
        "GUNICORN_PID",
        "GUNICORN_FD",
        "LISTEN_FDS",
        "LISTEN_PID",
    ]
    with serving(
        "--workers", "2", env=dict.fromkeys(variables, "/other") | {"WEB_CONCURRENCY": ""}
    ) as server:
        api = Client(server.url)
        assert api.get("/healthz", headers={"SCRIPT_NAME": "/other"}).ok
        assert api.get("/healthz", headers={"X-Forwarded-Proto": "http", "X-Forwarded-Ssl": "on"}).ok
        old = server.workers()
        for unused in (signal.SIGUSR1, signal.SIGUSR2, signal.SIGTTIN, signal.SIGWINCH):
            server.process.send_signal(unused)
        old[0].kill()  # the master takes its signals in order, so it has seen them once it replaces this one
        wait_for(lambda: api.metric("wordboard_worker_restarts_total") == 1, "the master to notice")
        wait_for(lambda: set(server.workers()) - set(old), "a new worker")
        assert len(server.workers()) == 2
        assert old[1] in server.workers()


@pytest.mark.slow
def test_a_reload_replaces_workers_and_counts_no_death():
    with serving("--workers", "1") as server:
        for _ in range(2):
            (old,) = server.workers()
            server.process.send_signal(signal.SIGHUP)
            wait_for(lambda old=old: old not in server.workers(), "the old worker to end")
        assert Client(server.url).metric("wordboard_worker_restarts_total") == 0


@pytest.mark.parametrize("nohup", [False, True])
@pytest.mark.slow
def test_closing_the_terminal_stops_it_unless_under_nohup(nohup):
    window, terminal = os.openpty()
    # A session's leader that opens a terminal takes it for its own.
    script = ("trap '' HUP; " if nohup else "") + f'exec "$@" < {os.ttyname(terminal)}'
    with serving("--workers", "1", command=["sh", "-c", script, "sh", *WORDBOARD, "serve"]) as server:
        (worker,) = server.workers()
        os.close(terminal)
        os.close(window)
        wait_for(lambda: is_gone(worker.pid), "the hang-up to arrive")
        if nohup:
            assert Client(server.url).get("/healthz").ok
        else:
            assert server.process.wait(20) == 0


@pytest.mark.parametrize("module", ["marshmallow", "flask"])
def test_ctrl_c_during_the_start_is_quiet(module, tmp_path):
    (tmp_path / f"{module}.py").write_text("import signal; signal.raise_signal(signal.SIGINT)")
    run = wordboard("serve", "--port", "0", env=first_on_path(tmp_path))
    assert (run.returncode, run.stdout, run.stderr) == (130, "", "")


@pytest.mark.parametrize("for_good", [False, True])
@pytest.mark.slow
def test_workers_are_replaced_though_the_temporary_folder_is_gone(tmp_path, for_good):
    folder = tmp_path / "temporary"
    folder.mkdir()
    with serving("--workers", "1", env={"TMPDIR": str(folder)}, cwd=folder) as server:
        for replace in (lambda _: server.process.send_signal(signal.SIGHUP), psutil.Process.kill):
            (old,) = server.workers()
            old.suspend()  # or it would make the folder again
            if folder.is_dir():
                shutil.rmtree(folder)
            if for_good:
                folder.touch()  # nobody can make a folder there, as after a logout removes /run/user/1000
            replace(old)
            wait_for(lambda old=old: set(server.workers()) - {old}, "a new worker", 10)
            with suppress(psutil.NoSuchProcess):
                old.resume()
            wait_for(lambda old=old: old not in server.workers(), "the old worker to end")
            assert Client(server.url).call("excelsior", "new")
