"""Broken HTTP gets a problem answer, from each of gunicorn's two parsers."""

import json
import socket

import pytest

from ops.processes import serving
from tests.api.raw import NO_C_PARSER
from tests.client import Client

POST = b"POST /v1/excelsior/new HTTP/1.1\r\nHost: here\r\n"
CHUNKED = POST + b"Transfer-Encoding: chunked\r\n\r\n"
BROKEN = {
    "no request line": b"nonsense\r\n\r\n",
    "long path": b"GET /" + b"a" * 9000 + b" HTTP/1.1\r\n\r\n",
    "long header": POST + b"Cookie: " + b"a" * 200_000 + b"\r\n\r\n",
    "negative length": POST + b"Content-Length: -1\r\n\r\n" + b" " * 200_000,
    "short body": POST + b"Content-Length: 50\r\n\r\n{}",
    "no body": POST + b"Content-Length: 50\r\n\r\n",
    "bad chunk size": CHUNKED + b"zz\r\n{}\r\n0\r\n\r\n",
    "no last chunk": CHUNKED + b"2\r\n{}\r\n",
    "bad trailer": CHUNKED + b"2\r\n{}\r\n0\r\nno colon\r\n\r\n",
}


@pytest.fixture(scope="module", params=["as installed", "in Python"])
def parsing(request, server):
    if request.param == "as installed":
        yield server
        return
    with serving("--workers", "1", env=NO_C_PARSER) as plain:
        Client(plain.url).call("excelsior", "new")
        assert not any("h1c" in mapped.path for mapped in plain.workers()[0].memory_maps())
        yield plain


@pytest.mark.parametrize("fault", BROKEN)
def test_it_gets_a_problem_and_no_reset(parsing, fault):
    with parsing.connect() as connection:
        connection.sendall(BROKEN[fault])
        connection.shutdown(socket.SHUT_WR)
        head, body = connection.makefile("rb").read().split(b"\r\n\r\n", 1)
    assert head.startswith(b"HTTP/1.1 400")
    assert b"Access-Control-Allow-Origin: *" in head
    assert json.loads(body)["status"] == 400
