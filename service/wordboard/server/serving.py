"""Running a WSGI application under gunicorn."""

import gc
import logging
import os
import signal
import socket
from collections.abc import Callable
from itertools import count
from typing import Any
from wsgiref.types import WSGIApplication

import gevent
from gunicorn import glogging
from gunicorn.app.base import BaseApplication

from wordboard.api import logs
from wordboard.api.app import build_app
from wordboard.api.searches import Searches
from wordboard.core.errors import WordboardError, quote
from wordboard.engine import Engine
from wordboard.server.metrics_folder import MetricsFolder
from wordboard.server.pacing import Pacer
from wordboard.server.searches import Searchers
from wordboard.server.worker import Worker

KEEPALIVE_SECONDS = 75  # a proxy must be the first to close, and most do so after 60


def listen(host: str, port: int) -> socket.socket:
    """Bind here and not in gunicorn, which retries for five seconds and does not say which port 0 became."""
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address[:2], family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        cause = (getattr(error, "strerror", None) or "not a host name").split(" (")[0]
        raise WordboardError(
            "invalid_setting", f"Cannot listen on {quote(host)}, port {port}: {cause}."
        ) from None


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def serve(engine: Engine, listener: socket.socket, workers: int, searches: int, max_effort: str) -> None:
    folder = MetricsFolder()
    metrics = folder.metrics
    app = build_app(engine, metrics, Searches(Searchers().search, searches, max_effort, metrics), Pacer())

    def assign_slot(arbiter: Any, worker: Any) -> None:
        taken = {other.slot for other in arbiter.WORKERS.values()}
        worker.slot = next(slot for slot in count(1) if slot not in taken)

    def leave_the_master(arbiter: Any, worker: Any) -> None:
        # Until the worker sets its own handlers it has the master's, which would swallow an order to stop.
        for stop in (signal.SIGTERM, signal.SIGQUIT, signal.SIGINT):
            signal.signal(stop, signal.SIG_DFL)

    def start_worker(worker: Any) -> None:
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # the master decides what it means
        folder.take(worker.slot)
        gevent.spawn(mend_for_ever)

    def mend_for_ever() -> None:
        while True:
            gevent.sleep(1)
            folder.mend()

    def count_death(arbiter: Any, _: Any) -> None:
        if len(arbiter.WORKERS) < arbiter.num_workers:  # in a reload, the new ones are there already
            folder.mend()
            metrics.restarts.inc()

    run(
        app,
        listener,
        workers,
        on_starting=lambda _: folder.take(0),
        pre_fork=assign_slot,
        post_fork=leave_the_master,
        post_worker_init=start_worker,
        child_exit=count_death,
        on_exit=lambda _: folder.remove(),
    )


def _ends_with_its_terminal() -> bool:
    try:
        os.close(os.open("/dev/tty", os.O_RDONLY))
    except OSError:
        return False
    return signal.getsignal(signal.SIGHUP) != signal.SIG_IGN  # as nohup sets it


def run(app: WSGIApplication, listener: socket.socket, workers: int, **hooks: Callable[..., None]) -> None:
    url, in_terminal = url_of(listener), _ends_with_its_terminal()

    def ready(_: Any) -> None:
        if in_terminal:  # gunicorn would take the closing of the terminal for an order to reload
            signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
        logs.write("info", "listening", url=url, workers=workers)

    settings = {
        "bind": f"fd://{listener.detach()}",
        "workers": workers,
        "worker_class": Worker,
        "preload_app": True,
        "keepalive": KEEPALIVE_SECONDS,
        "control_socket_disable": True,  # two servers would fight over it
        "sendfile": False,  # it would overtake the head that the connection holds back
        "logger_class": _Logger,
        "loglevel": "warning",
        # Or logging's clean-up calls into gevent after Python has torn it down, and prints a traceback.
        "worker_exit": lambda arbiter, worker: logging._handlerList.clear(),  # type: ignore[attr-defined]
        "when_ready": ready,
    }
    # The collector writes to every object that it visits, which would give each worker its own copy.
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)  # a request makes hundreds of containers, and no cycles among them
    _Gunicorn(app, settings | hooks).run()


class _Logger(glogging.Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        self.error_log.handlers = [logs.Handler()]


class _Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, app: WSGIApplication, settings: dict[str, Any]) -> None:
        self._app, self._settings = app, settings
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._settings.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        return self._app
