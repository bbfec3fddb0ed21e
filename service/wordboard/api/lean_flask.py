"""Flask, less the work that a stateless JSON API does not need. That work would cost as much as a move.

So this application has no sessions and no uploads, and its game routes have no request hooks, `g` or `current_app`.
"""

from collections.abc import Callable, Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Request, Response, request
from flask.ctx import AppContext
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


class _LazyRequest(Request):
    """Decodes its path, query and headers when one of them is first read. A game route reads none."""

    def __init__(self, environ: WSGIEnvironment) -> None:
        self.environ = environ
        environ["werkzeug.request"] = self

    def __getattr__(self, name: str) -> Any:
        super().__init__(self.environ)
        return self.__getattribute__(name)

    def close(self) -> None:
        pass


class _NoSessions(SessionInterface):
    _none = NullSession()

    def open_session(self, app: Flask, request: Request) -> NullSession:
        return self._none


class _NoAppContext(AppContext):
    def push(self) -> None:
        pass

    def pop(self, exc: Any = None) -> None:
        pass


class _FixedPost:
    """A POST route with no variables. It stands in for the URL adapter, since it has nothing to search for."""

    def __init__(self, rule: Rule, view: PostView) -> None:
        self.rule, self.view = rule, view

    def match(self, return_rule: bool) -> tuple[Rule, dict[str, Any]]:
        return self.rule, {}


class LeanFlask(Flask):
    request_class = _LazyRequest
    session_interface = _NoSessions()

    def __init__(self, name: str) -> None:
        super().__init__(name, static_folder=None)
        self.url_map.merge_slashes = False  # a wrong path gets a 404, not a redirect
        self._fixed_posts: dict[tuple[str, str], Any] = {}
        self._no_app_context = _NoAppContext(self)

    def add_post(self, path: str, view: PostView) -> None:
        self.add_url_rule(path, path, lambda: view(request.environ), methods=["POST"])
        self._fixed_posts["POST", path] = _FixedPost(next(self.url_map.iter_rules(path)), view)

    def app_context(self) -> AppContext:
        return self._no_app_context

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        if request is None:
            return None
        fixed = self._fixed_posts.get((request.environ["REQUEST_METHOD"], request.environ["PATH_INFO"]))
        return fixed or self.url_map.bind("", path_info=request.path, default_method=request.method)

    def full_dispatch_request(self) -> Response:
        context = request_ctx._get_current_object()  # type: ignore[attr-defined]
        if not isinstance(context.url_adapter, _FixedPost):
            with super().app_context():
                return super().full_dispatch_request()
        try:
            return context.url_adapter.view(context.request.environ)
        except Exception as error:
            return self.make_response(self.handle_user_exception(error))

    def do_teardown_request(self, exc: Any = None) -> None:
        pass
