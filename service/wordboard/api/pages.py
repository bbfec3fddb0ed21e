"""The pages for people: the playground, the API's documentation, and what each error code means.

They fetch nothing from elsewhere, and link by relative paths, so that they work under any prefix.
"""

import re
from importlib.util import find_spec
from pathlib import Path

from flask import Flask, Response, redirect, send_from_directory
from werkzeug.wrappers import Response as AnyResponse

from wordboard.core.errors import Malformed, quote
from wordboard.resources import OPENAPI, WEB

_ONLY_FROM_HERE = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'"
_CODE_ROW = re.compile(
    r"\| `(\w+)` \| ([\d, ]+) \| (.+) \|"
)  # of the table under `Problem.code` in the contract


def add_pages(app: Flask) -> None:
    # Only its bundled assets are used.
    package = find_spec("flask_swagger_ui")
    assert package and package.origin  # noqa: PT018
    swagger_ui = Path(package.origin).with_name("dist")

    meanings = {
        code: f"{code} (status {status})\n\n{meaning}\n"
        for code, status, meaning in _CODE_ROW.findall(OPENAPI.read_text("utf-8"))
    }

    def send(folder: Path, name: str) -> Response:
        answer = send_from_directory(folder, name)
        answer.headers["Content-Security-Policy"] = _ONLY_FROM_HERE
        return answer

    @app.get("/")
    def playground() -> Response:
        return send(WEB, "playground/index.html")

    @app.get("/docs")
    def docs() -> Response:
        return send(WEB, "docs/index.html")

    @app.get("/docs/")
    def docs_with_a_slash() -> AnyResponse:
        return redirect("../docs", 308)

    @app.get("/problems/<code>")
    def problem_type(code: str) -> Response:
        if code not in meanings:
            detail = f"Wordboard has no error code {quote(code)}; this server's operator may have added it."
            raise Malformed("not_found", detail)
        return Response(meanings[code], mimetype="text/plain")

    @app.get("/web/<path:name>")
    def asset(name: str) -> Response:
        return send(WEB, name)

    @app.get("/swagger-ui/<name>")
    def swagger_asset(name: str) -> Response:
        return send(swagger_ui, name)
