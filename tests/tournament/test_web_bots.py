"""Bots that are called over HTTP."""

import json
import ssl
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from ops.processes import free_port
from tests.client import validator
from tests.tournament.helpers import (
    meta_of,
)
from wordboard import load_game

CHUNKED = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"
TIMED_OUT = b"HTTP/1.1 408 Request Timeout\r\nContent-Length: 0\r\n\r\n"


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.seen.append((self.headers, message))
        kept, self.used = hasattr(self, "used"), True
        good = json.dumps({"move": message.get("moves", [None])[0], "comment": "ignored"}).encode()
        ok = b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s" % (len(good), good)
        self.close_connection = self.path not in ("/good", "/hints", "/chunked", "/idle", "/spare-newline")
        with suppress(OSError):
            for byte in ok if self.path == "/slow" else ():
                self.wfile.write(bytes([byte]))
                time.sleep(0.05)
            self.wfile.write(
                {
                    "/redirect": b"HTTP/1.1 307 Moved\r\nLocation: /good\r\nContent-Length: 0\r\n\r\n",
                    "/error": b"HTTP/1.1 500 Oops\r\nContent-Length: 4\r\n\r\noops",
                    "/huge": b"HTTP/1.1 200 OK\r\n\r\n" + b" " * 5_000_000,
                    "/cut": ok[:-5],
                    "/cut-chunk": CHUNKED + b"ff\r\n{",
                    "/chunked": CHUNKED + b"%x\r\n%s\r\n0\r\n\r\n" % (len(good), good),
                    "/hints": b"HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n" + ok,
                    "/idle": TIMED_OUT if kept else ok,
                    "/always-408": TIMED_OUT,
                    "/old": b"HTTP/1.0 200 OK\n\n" + good,
                    "/spare-newline": ok + b"\n",
                    "/silent": b"",
                    "/nonsense": b"nonsense\r\n",
                }.get(self.path, ok)
            )


@contextmanager
def web_bot(certificate=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen = []
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.mark.parametrize(
    ("path", "outcome", "reason"),
    [
        ("good", "turn_limit", ""),
        ("hangs-up", "turn_limit", ""),
        ("hints", "turn_limit", ""),
        ("chunked", "turn_limit", ""),
        ("idle", "turn_limit", ""),
        ("old", "turn_limit", ""),
        ("spare-newline", "turn_limit", ""),
        ("always-408", "crash", "408"),
        ("silent", "crash", "without answering"),
        ("cut", "crash", "cut short"),
        ("cut-chunk", "crash", "cut short"),
        ("slow", "timeout", "500 ms"),
        ("redirect", "crash", "Redirects are not followed"),
        ("error", "crash", "oops"),
        ("huge", "illegal_move", "65536 bytes"),
        ("nonsense", "crash", "not valid HTTP"),
    ],
)
def test_a_web_bot(path, outcome, reason):
    with web_bot() as server:
        meta = meta_of(
            f"http://127.0.0.1:{server.server_port}/{path}",
            time_ms=500 if path == "slow" else 20_000,
            startup_ms=0,
        )
    assert meta["outcome"] == outcome
    assert reason in (meta["reason"] or "")


def test_a_refused_connection():
    meta = meta_of(f"http://127.0.0.1:{free_port()}/")
    assert (meta["outcome"], "refused" in meta["reason"]) == ("crash", True)


def test_https_checks_the_certificate(tmp_path, monkeypatch):
    pem = tmp_path / "bot.pem"
    subject = ["-subj", "/CN=bot", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(["openssl", "req", "-x509", "-nodes", *subject, "-keyout", pem, "-out", pem], check=True)
    with web_bot(pem) as server:
        url = f"https://127.0.0.1:{server.server_port}/hangs-up"
        assert "certificate" in meta_of(url)["reason"]
        monkeypatch.setenv("SSL_CERT_FILE", str(pem))
        assert meta_of(url)["outcome"] == "turn_limit"


def test_messages_fit_the_contract(name):
    with web_bot() as server:
        url = f"http://127.0.0.1:{server.server_port}/good"
        meta_of(url, game=name, max_turns=2, bot={"headers": {"Authorization": "Bearer t"}})
        meta_of(url, game=name, retries=1, bot={"moves": False})
    headers, messages = zip(*server.seen, strict=True)
    for message in messages:
        validator({"excelsior": "Excelsior", "wordmove": "WordMove"}[name] + "BotMessage").validate(message)
    assert [each["Authorization"] for each in headers] == ["Bearer t", "Bearer t", None, None]
    assert headers[0]["User-Agent"].startswith("wordboard/")
    assert messages[0]["dictionary_sha256"] == load_game(name).dictionary.sha256
    assert [
        (m["turns_left"], m["time_ms"], "moves" in m, bool(m["events"]), bool(m["refused"])) for m in messages
    ] == [
        (2, 25_000, True, False, False),
        (1, 20_000, True, True, False),
        (4, 25_000, False, False, False),
        (4, 20_000, False, False, True),
    ]
