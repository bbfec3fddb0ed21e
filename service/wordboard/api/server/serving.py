"""Running the application under gunicorn, through its settings and hooks."""

import gc
import logging
import os
import resource
import signal
import socket
from collections.abc import Sequence
from itertools import count
from typing import Any
from wsgiref.types import WSGIApplication

import gevent
from gunicorn.app.base import BaseApplication

from wordboard.api import logs
from wordboard.api.app import build_app
from wordboard.api.server.connection import Worker
from wordboard.api.server.dispatch import Dispatcher
from wordboard.api.server.metrics_folder import MetricsFolder
from wordboard.api.server.waiting import LONGEST_WAIT_SECONDS
from wordboard.core.errors import WordboardError, quote
from wordboard.engine import Engine

KEEPALIVE_SECONDS = 75  # a proxy must be the first to close, and most do so after 60
STOP_SECONDS = LONGEST_WAIT_SECONDS + 15  # for the last in a queue to be answered
_MOST_CONNECTIONS, _FEWEST_CONNECTIONS = 1000, 16  # of each worker
_LISTEN_BACKLOG = 2048
_REPAIR_SECONDS = 1  # between looks at the metrics' files
_OWN_FILES = 32  # what a process opens for itself, with some to spare


def listen(host: str, port: int) -> socket.socket:
    """Bind the server's socket. Gunicorn would retry for five seconds, and not say which port 0 became."""
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address[:2], family=family, backlog=_LISTEN_BACKLOG)
    except (OSError, UnicodeError) as error:
        cause = (getattr(error, "strerror", None) or "not a host name").split(" (")[0]
        raise WordboardError(
            "invalid_setting", f"Cannot listen on {quote(host)}, port {port}: {cause}."
        ) from None


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def fit_connections(workers: int, searches: int) -> tuple[int, list[str]]:
    """Raise the limit on open files. Return how many connections a worker can then take, and any warning."""
    # A child takes a pair of sockets. The master has a file for each worker, and twice as many workers during a reload.
    reserved = _OWN_FILES + 2 * max(searches, workers)
    # A connection takes a second descriptor while it sends a file.
    least, wanted = reserved + 2 * _FEWEST_CONNECTIONS, reserved + 2 * _MOST_CONNECTIONS
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    limit = min(wanted, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, limit), hard))
    connections, cause = (limit - reserved) // 2, f"The limit on open files (ulimit -n) is {limit}"
    if limit < least:
        raise WordboardError("invalid_setting", f"{cause}; these settings need at least {least}.")
    if limit < wanted:
        return connections, [
            f"{cause}, so each worker takes {connections} connections; raise it to {wanted}."
        ]
    return connections, []


def serve(
    engine: Engine,
    listener: socket.socket,
    workers: int,
    searches: int,
    max_effort: str,
    public_dictionaries: bool,
) -> None:
    connections, warnings = fit_connections(workers, searches)
    folder = MetricsFolder()
    metrics = folder.metrics
    room = connections // 2  # the other connections are left for moves
    dispatcher = Dispatcher(engine, metrics, searches, room)
    app = build_app(engine, metrics, dispatcher, max_effort, public_dictionaries)
    slots: dict[object, int] = {}  # each living worker's place in the metrics' folder

    def assign_slot(arbiter: object, worker: object) -> None:
        slots[worker] = next(slot for slot in count(1) if slot not in slots.values())

    def start_worker(worker: object) -> None:
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # the master decides what it means
        _ignore_gunicorns_signals()
        folder.take(slots[worker])
        gevent.spawn(repair_for_ever)
        gevent.spawn(dispatcher.watch)

    def repair_for_ever() -> None:
        while True:
            gevent.sleep(_REPAIR_SECONDS)
            folder.repair()

    def free_slot(arbiter: object, worker: object) -> None:
        del slots[worker]
        if len(slots) < workers:  # it died: in a reload, the new workers are there already
            folder.repair()
            metrics.restarts.inc()

    run(
        app,
        listener,
        workers,
        warnings,
        worker_connections=connections,
        on_starting=lambda _: folder.take(0),
        pre_fork=assign_slot,
        post_worker_init=start_worker,
        child_exit=free_slot,
        on_exit=lambda _: folder.remove(),
    )


def _ends_with_its_terminal() -> bool:
    try:
        os.close(os.open("/dev/tty", os.O_RDONLY))
    except OSError:
        return False
    return signal.getsignal(signal.SIGHUP) != signal.SIG_IGN  # as nohup sets it


def run(
    app: WSGIApplication,
    listener: socket.socket,
    workers: int,
    warnings: Sequence[str] = (),
    **more_settings: object,
) -> None:
    url, in_terminal = url_of(listener), _ends_with_its_terminal()

    def ready(_: Any) -> None:
        _ignore_gunicorns_signals()
        if in_terminal:  # gunicorn would take the closing of the terminal for an order to reload
            signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
        logs.write("info", "listening", url=url, workers=workers)  # scripts read the URL from the first line
        for warning in warnings:
            logs.write("warning", warning)

    settings = {
        "bind": f"fd://{listener.detach()}",
        "workers": workers,
        "worker_class": Worker,
        "preload_app": True,
        "keepalive": KEEPALIVE_SECONDS,
        "graceful_timeout": STOP_SECONDS,
        "control_socket_disable": True,  # two servers would fight over it
        "sendfile": False,  # it would overtake the head that the connection holds back
        "forwarded_allow_ips": "",  # or a client on this machine could set SCRIPT_NAME with a header
        "errorlog": os.devnull,  # its messages go to our own handler, below
        "loglevel": "warning",
        "when_ready": ready,
        "post_fork": _drop_the_masters_signals,
        # Ctrl-C reaches a worker twice, directly and from the master, and gunicorn's exit then prints a traceback.
        "worker_int": lambda _: os._exit(0),
    }
    logging.getLogger("gunicorn.error").addHandler(logs.Handler())
    # The collector writes to every object that it visits, which would give each worker its own copy.
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)  # a request makes hundreds of containers, and no cycles among them
    master = os.getpid()
    try:
        _Gunicorn(app, settings | more_settings).run()
    except SystemExit as stop:
        if os.getpid() == master:
            raise
        # A worker skips Python's clean-up, in which logging calls a gevent that is gone and prints a traceback.
        os._exit(int(stop.code or 0))


def _ignore_gunicorns_signals() -> None:
    """Ignore the signals by which gunicorn would start a second master, or change the number of workers."""
    for unused in (signal.SIGUSR2, signal.SIGTTIN, signal.SIGTTOU):
        signal.signal(unused, signal.SIG_IGN)


def _drop_the_masters_signals(arbiter: object, worker: object) -> None:
    """Reset a new worker's signal handlers, since the master's would swallow an order to stop."""
    for stop in (signal.SIGTERM, signal.SIGQUIT, signal.SIGINT):
        signal.signal(stop, signal.SIG_DFL)


class _Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, app: WSGIApplication, settings: dict[str, Any]) -> None:
        self._app, self._settings = app, settings
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._settings.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        return self._app

    def reload(self) -> None:
        """Keep the settings. Gunicorn would check them again, and die if the working folder has been removed."""
