"""Flask, less the work that a stateless JSON API does not need. That work would cost as much as a move.

So this application has no sessions, and its game routes run no request hooks.
"""

from collections.abc import Callable, Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Request, Response
from flask.globals import request_ctx
from flask.sessions import NullSession, SessionInterface
from werkzeug.routing import MapAdapter, Rule

PostView = Callable[[WSGIEnvironment], Response]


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


class _FixedPost:
    """A POST route with no variables. It stands in for the URL adapter, since it has nothing to search for."""

    def __init__(self, rule: Rule, view: PostView) -> None:
        self.rule, self.view = rule, view

    def match(self, return_rule: bool) -> tuple[Rule, dict[str, Any]]:
        return self.rule, {}


class LeanFlask(Flask):
    session_interface = _NoSessions()

    def __init__(self, name: str) -> None:
        super().__init__(name, static_folder=None)
        self.url_map.merge_slashes = False  # a wrong path gets a 404, not a redirect
        self._fixed_posts: dict[str, Any] = {}

    def add_post(self, path: str, view: PostView) -> None:
        self.add_url_rule(path, path, methods=["POST"])
        self._fixed_posts[path] = _FixedPost(next(self.url_map.iter_rules(path)), view)

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        if request is None:
            return None
        fixed = self._fixed_posts.get(request.path) if request.method == "POST" else None
        return fixed or self.url_map.bind("", path_info=request.path, default_method=request.method)

    def full_dispatch_request(self) -> Response:
        context = request_ctx._get_current_object()  # type: ignore[attr-defined]
        if not isinstance(context.url_adapter, _FixedPost):
            return super().full_dispatch_request()
        try:
            return context.url_adapter.view(context.request.environ)
        except Exception as error:
            return self.make_response(self.handle_user_exception(error))

    def do_teardown_request(self, exc: Any = None) -> None:
        pass

    def do_teardown_appcontext(self, exc: Any = None) -> None:
        pass
