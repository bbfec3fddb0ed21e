"""HTTP by hand, for clients that misbehave."""

import json
import os
from http.client import HTTPResponse
from pathlib import Path


def first_on_path(folder):
    """Variables under which a folder's modules hide the installed ones."""
    return {"PYTHONPATH": os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))}


NO_C_PARSER = first_on_path(Path(__file__).with_name("no_c_parser"))


def get(path):
    return f"GET {path} HTTP/1.1\r\nHost: here\r\n\r\n".encode()


def post(path, body, headers=None):
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    fields = {"Host": "here", "Content-Length": len(data), **(headers or {})}
    head = "".join(f"{name}: {value}\r\n" for name, value in fields.items())
    return f"POST {path} HTTP/1.1\r\n{head}\r\n".encode() + data


def answer_on(connection):
    answer = HTTPResponse(connection)
    answer.begin()
    return answer
