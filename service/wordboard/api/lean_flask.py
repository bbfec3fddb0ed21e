"""Flask, less the work that a stateless JSON API does not need. That work would cost as much as a move."""

from collections.abc import Callable, Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Request, Response
from flask.sessions import NullSession, SessionInterface
from werkzeug.routing import MapAdapter, Rule


class JsonAnswer(Response):
    """A finished 200. It has no headers to normalise and nothing to close, so it skips all that."""

    def __init__(self, body: bytes) -> None:
        self._body = body

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        start_response(
            "200 OK", [("Content-Type", "application/json"), ("Content-Length", str(len(self._body)))]
        )
        return [] if environ["REQUEST_METHOD"] == "HEAD" else [self._body]


class _NoSessions(SessionInterface):
    _none = NullSession()

    def open_session(self, app: Flask, request: Request) -> NullSession:
        return self._none


class _Matched:
    """Stands in for the URL adapter of a request whose rule is known."""

    def __init__(self, rule: Rule) -> None:
        self._rule = rule

    def match(self, return_rule: bool) -> tuple[Rule, dict[str, Any]]:
        return self._rule, {}


class LeanFlask(Flask):
    session_interface = _NoSessions()

    def __init__(self, name: str) -> None:
        super().__init__(name, static_folder=None)
        self.url_map.merge_slashes = False  # a wrong path gets a 404, not a redirect
        self._fixed_posts: dict[str, Any] = {}

    def add_post(self, path: str, view: Callable[[], Response]) -> None:
        """Add a route with no variables, which one lookup can then find."""
        self.add_url_rule(path, path, view, methods=["POST"])
        self._fixed_posts[path] = _Matched(next(self.url_map.iter_rules(path)))

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        if request is None:
            return None
        matched = self._fixed_posts.get(request.path) if request.method == "POST" else None
        return matched or self.url_map.bind("", path_info=request.path, default_method=request.method)

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        return func  # no view is async
