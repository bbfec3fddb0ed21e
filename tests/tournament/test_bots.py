"""No bot can break the run, and each gets the right outcome with a reason."""

import json
import ssl
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from ops.processes import WORDBOARD, free_port, running, wait_for
from tests.client import validator
from tests.command import wordboard
from tests.tournament.helpers import PYTHON, STARTERS, assert_no_process_is_left, meta_of, play, read, unruly


@pytest.mark.parametrize(
    ("behaviour", "outcome", "reason"),
    [
        ("hang", "timeout", "flush"),
        ("drip", "timeout", "no newline"),
        ("exit", "crash", "status 1"),
        ("flood", "illegal_move", "65536 bytes"),
        ("garbage", "illegal_move", "invalid_json"),
        ("illegal", "illegal_move", "[2, 2]"),
    ],
)
def test_a_process_that_misbehaves(tmp_path, behaviour, outcome, reason):
    meta = meta_of(unruly(behaviour), tmp_path, time_ms=700 if outcome == "timeout" else 20_000)
    assert (meta["outcome"], meta["turns"]) == (outcome, 1)
    assert reason in meta["reason"]
    assert meta["reason"].isprintable()
    assert meta["stderr"] == ("last words\n" if behaviour == "exit" else "")
    if behaviour in ("hang", "exit"):
        assert_no_process_is_left(tmp_path)


def test_a_noisy_bot_plays_on_and_its_tail_is_kept():
    meta = meta_of(unruly("flood-stderr"))
    assert (meta["outcome"], len(meta["stderr"]), meta["stderr"][-7:]) == ("turn_limit", 4096, "the end")


def test_children_are_ended_even_after_a_good_game(tmp_path):
    assert meta_of(unruly("children"), tmp_path)["outcome"] == "turn_limit"
    assert_no_process_is_left(tmp_path)


def test_a_bot_that_never_reads():
    assert meta_of("exec:sleep 300", time_ms=200, startup_ms=0)["outcome"] == "timeout"


@pytest.mark.parametrize(("retries", "outcome"), [(0, "illegal_move"), (1, "turn_limit")])
def test_retries(retries, outcome):
    meta = meta_of(unruly("learns"), retries=retries)
    assert (meta["outcome"], meta["retries"]) == (outcome, 3 * retries)


def test_only_a_finished_excelsior_game_counts():
    unfinished = meta_of("builtin:greedy", game="excelsior", max_turns=3)
    assert (unfinished["outcome"], unfinished["counted_score"], unfinished["score"] > 0) == (
        "turn_limit",
        0,
        True,
    )
    finished = meta_of("builtin:search:low", game="excelsior", max_turns=300)
    assert (finished["outcome"], finished["counted_score"]) == ("finished", finished["score"])
    banked = meta_of("builtin:greedy")
    assert banked["counted_score"] == banked["score"] > 0


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.seen.append((self.headers["Authorization"], message))
        good = json.dumps({"move": message.get("moves", [None])[0], "comment": "ignored"}).encode()
        ok = b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s" % (len(good), good)
        self.close_connection = self.path != "/good"
        with suppress(OSError):
            for byte in ok if self.path == "/slow" else ():
                self.wfile.write(bytes([byte]))
                time.sleep(0.05)
            self.wfile.write(
                {
                    "/redirect": b"HTTP/1.1 307 Moved\r\nLocation: /good\r\nContent-Length: 0\r\n\r\n",
                    "/error": b"HTTP/1.1 500 Oops\r\nContent-Length: 4\r\n\r\noops",
                    "/huge": b"HTTP/1.1 200 OK\r\n\r\n" + b" " * 5_000_000,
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
    tokens, messages = zip(*server.seen, strict=True)
    for message in messages:
        validator({"excelsior": "Excelsior", "wordmove": "WordMove"}[name] + "BotMessage").validate(message)
    assert tokens == ("Bearer t", "Bearer t", None, None)
    assert [
        (m["turns_left"], m["time_ms"], "moves" in m, bool(m["events"]), bool(m["refused"])) for m in messages
    ] == [
        (2, 25_000, True, False, False),
        (1, 20_000, True, True, False),
        (4, 25_000, False, False, False),
        (4, 20_000, False, False, True),
    ]


def test_starter_bots_and_house_bots_play(tmp_path, name):
    port = free_port()
    with running([*WORDBOARD, "bot", "greedy", "--port", str(port)], tmp_path / "log"):
        wait_for(lambda: "Answering" in (tmp_path / "log").read_text(), "the bot to listen")
        greedy = {
            "in": "builtin:greedy",
            "pipe": f"exec:{PYTHON} -m wordboard bot greedy",
            "web": f"http://127.0.0.1:{port}/",
        }
        play(tmp_path, STARTERS | greedy, game=name, games=1, max_turns=30)
    assert {
        bot["outcomes"]["turn_limit"] + bot["outcomes"]["finished"]
        for bot in read(tmp_path / "out/standings.json")["bots"]
    } == {1}
    first, *others = (read(tmp_path / f"out/games/{each}/0.json")["moves"] for each in greedy)
    assert others == [first, first]


def test_check_bot_passes_a_good_bot():
    run = wordboard("check-bot", STARTERS["python"], "--time-ms", 20_000)
    assert (run.returncode, run.stdout.count("exits when its input closes")) == (0, 2)


def test_check_bot_says_what_to_mend(tmp_path):
    run = wordboard("check-bot", unruly("exit"), "--game", "excelsior", "--time-ms", 20_000, cwd=tmp_path)
    assert run.returncode == 1
    assert "must run until its input closes" in run.stdout
    assert "last words" in run.stdout
