"""Bots that are called over HTTP."""

import json
import signal
import ssl
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import pytest

from ops.processes import WORDBOARD, free_port, running, wait_for
from tests.client import validator
from tests.tournament.helpers import flags, meta_of
from wordboard import load_game

CHUNKED = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"
TIMED_OUT = b"HTTP/1.1 408 Request Timeout\r\nContent-Length: 0\r\n\r\n"


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.seen.append((self.headers, message))
        self.server.paths.add(self.path)
        if self.path.startswith("/echo"):
            self.close_connection = True
            self.wfile.write(
                f"HTTP/1.0 404 Not Found\r\n\r\nNo route for {self.path}: {unquote(self.path)}".encode()
            )
            return
        kept, self.used = hasattr(self, "used"), True
        good = json.dumps({"move": message.get("moves", [None])[0], "comment": "ignored"}).encode()
        ok = b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s" % (len(good), good)
        self.close_connection = self.path not in ("/good", "/hints", "/chunked", "/idle", "/spare-newline")
        if self.path == "/only-once":  # or the second message might meet a closed connection, and go unseen
            self.close_connection = len(self.server.seen) > 1
        with suppress(OSError):
            if self.path == "/stuck":
                self.rfile.read(1)  # until the referee leaves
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
                    "/only-once": b"" if len(self.server.seen) > 1 else ok,
                    "/cookie": ok.replace(b"\r\n", b"\r\nSet-Cookie: deal=known\r\n", 1),
                    "/old": b"HTTP/1.0 200 OK\n\n" + good,
                    "/spare-newline": ok + b"\n",
                    "/silent": b"",
                    "/nonsense": b"nonsense\r\n\r\n",
                }.get(self.path, ok)
            )


@contextmanager
def web_bot(certificate=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen, server.paths = [], set()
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
        ("silent", "crash", "without sending a response"),
        ("cut", "crash", "no complete HTTP answer"),
        ("cut-chunk", "crash", "no complete HTTP answer"),
        ("slow", "timeout", "500 ms"),
        ("redirect", "crash", "Redirects are not followed"),
        ("error", "crash", "oops"),
        ("huge", "illegal_move", "65536 bytes"),
        ("nonsense", "crash", "no complete HTTP answer"),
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


@pytest.mark.parametrize(
    ("path", "turns"), [("good", [0, 1]), ("idle", [0, 1, 1]), ("only-once", [0, 1, 1]), ("silent", [0])]
)
def test_a_message_is_sent_again_only_once_and_never_the_first(path, turns):
    with web_bot() as server:
        meta_of(f"http://127.0.0.1:{server.server_port}/{path}", max_turns=2)
    assert [message["position"]["state"]["turn"] for _, message in server.seen] == turns


def test_no_proxy_or_cookie_takes_part(monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{free_port()}")
    monkeypatch.setenv("no_proxy", "")
    with web_bot() as server:
        meta_of(f"http://127.0.0.1:{server.server_port}/cookie", max_turns=2)
    assert [headers["Cookie"] for headers, _ in server.seen] == [None, None]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.slow
def test_a_run_that_waits_for_a_web_bot_stops_cleanly(tmp_path, stop):
    with web_bot() as server:
        bots = {"web": f"http://127.0.0.1:{server.server_port}/stuck"}
        with running([*WORDBOARD, *flags(bots)], tmp_path / "log", cwd=tmp_path) as referee:
            wait_for(lambda: server.seen, "the first message")
            referee.send_signal(stop)
            assert referee.wait(15) == 128 + stop
    assert "Traceback" not in (tmp_path / "log").read_text()
    assert not list(tmp_path.glob("out/games/*/*"))


def test_a_refused_connection():
    meta = meta_of(f"http://127.0.0.1:{free_port()}/")
    assert (meta["outcome"], "Is the bot running" in meta["reason"]) == ("crash", True)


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
