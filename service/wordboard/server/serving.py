"""Running a WSGI application under gunicorn."""

import gc
import logging
import signal
import socket
from collections.abc import Callable
from itertools import count
from typing import Any
from wsgiref.types import WSGIApplication

from gunicorn import glogging
from gunicorn.app.base import BaseApplication

from wordboard.api import logs
from wordboard.api.app import build_app
from wordboard.api.metrics import Metrics
from wordboard.api.searches import Searches
from wordboard.core.errors import WordboardError, quote
from wordboard.engine import Engine
from wordboard.server.metrics_folder import MetricsFolder
from wordboard.server.pacing import Pacer
from wordboard.server.searches import Searchers
from wordboard.server.worker import Worker

KEEPALIVE_SECONDS = 5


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
    metrics = Metrics()
    used_slots: set[int] = set()

    def assign_slot(arbiter: Any, worker: Any) -> None:
        taken = {other.slot for other in arbiter.WORKERS.values()}
        worker.slot = next(slot for slot in count(1) if slot not in taken)
        if worker.slot in used_slots:
            metrics.restarts.inc()
        used_slots.add(worker.slot)

    def take_slot(_: Any, worker: Any) -> None:
        folder.slot = worker.slot
        # Until the worker sets its own handlers it has the master's, which would swallow an order to stop.
        for stop in (signal.SIGTERM, signal.SIGQUIT, signal.SIGINT):
            signal.signal(stop, signal.SIG_DFL)

    run(
        build_app(engine, metrics, Searches(Searchers().search, searches, max_effort, metrics), Pacer()),
        listener,
        workers,
        pre_fork=assign_slot,
        post_fork=take_slot,
        on_exit=lambda _: folder.remove(),
    )


def run(app: WSGIApplication, listener: socket.socket, workers: int, **hooks: Callable[..., None]) -> None:
    url = url_of(listener)
    settings = {
        "bind": f"fd://{listener.detach()}",
        "workers": workers,
        "worker_class": Worker,
        "preload_app": True,
        "keepalive": KEEPALIVE_SECONDS,
        "control_socket_disable": True,  # two servers would fight over it
        "sendfile": False,  # it would overtake the head that the worker holds back
        "logger_class": _Logger,
        "loglevel": "warning",
        # Or logging's clean-up calls into gevent after Python has torn it down, and prints a traceback.
        "worker_exit": lambda arbiter, worker: logging._handlerList.clear(),  # type: ignore[attr-defined]
        "when_ready": lambda _: logs.write("info", "listening", url=url, workers=workers),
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
