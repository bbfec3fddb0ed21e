"""The pages for people: the playground and the API's documentation. Neither fetches anything from elsewhere."""

from importlib.util import find_spec
from pathlib import Path

from flask import Flask, Response, send_from_directory

from wordboard.resources import WEB

_ONLY_FROM_HERE = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'"


def add_pages(app: Flask) -> None:
    # Only its bundled assets are used.
    package = find_spec("flask_swagger_ui")
    assert package and package.origin  # noqa: PT018
    swagger_ui = Path(package.origin).with_name("dist")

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

    @app.get("/web/<path:name>")
    def asset(name: str) -> Response:
        return send(WEB, name)

    @app.get("/swagger-ui/<name>")
    def swagger_asset(name: str) -> Response:
        return send(swagger_ui, name)
