"""A real proxy on loopback that serves the service under a prefix, and spoils the answers that it is told to."""

import json
import threading
from collections import defaultdict
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

PREFIX = "/games/api"


class Proxy(ThreadingHTTPServer):
    """A call is named by the last part of its path."""

    def __init__(self, service):
        super().__init__(("127.0.0.1", 0), Handler)
        self.service = urlsplit(service).netloc
        self.url = f"http://127.0.0.1:{self.server_port}{PREFIX}/"
        self.faults = defaultdict(list)
        self.released = threading.Event()

    def spoil(self, call, fault, times=1000):
        self.faults[call] = [fault] * times

    def hold(self, call):
        """Delay the next answer until `restore`."""
        self.released.clear()
        self.spoil(call, "held", times=1)

    def restore(self):
        self.faults.clear()
        self.released.set()


class Handler(BaseHTTPRequestHandler):
    def relay(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if not self.path.startswith(f"{PREFIX}/"):
            return self.send_error(404)
        faults = self.server.faults[self.path.rsplit("/", 1)[1]]
        fault = faults.pop() if faults else None
        with closing(HTTPConnection(self.server.service)) as service:
            service.request(self.command, self.path.removeprefix(PREFIX), sent)
            answer = service.getresponse()
            status, kind, body = answer.status, answer.headers["Content-Type"], answer.read()
        length = None
        match fault:
            case "dropped":
                return None
            case "held":
                self.server.released.wait()
            case "cut":
                body, length = body[: len(body) // 2], len(body)
            case "shortened":
                body = body[: len(body) // 2]
            case "empty":
                body = b"{}"
            case "login page" | "bad gateway":
                status, kind, body = (200 if fault == "login page" else 502), "text/html", b"<h1>Sorry</h1>"
            case "rate limited":
                status, body = 429, json.dumps({"code": "rate_limited", "detail": "Slow down."}).encode()
        with suppress(ConnectionError):  # the page may have given up
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", length or len(body))
            self.send_header("Retry-After", "0")
            self.end_headers()
            self.wfile.write(body)
        return None

    do_GET = do_POST = relay  # noqa: N815

    def log_message(self, *_):
        pass


@contextmanager
def proxying(service):
    with Proxy(service) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.02,)).start()
        try:
            yield proxy
        finally:
            proxy.restore()
            proxy.shutdown()
