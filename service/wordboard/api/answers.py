"""The service's answers and problems, and the headers, log line and metrics that go with each."""

import random
import re
from collections.abc import Callable, Iterable
from math import ceil
from time import perf_counter
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import orjson
from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound
from werkzeug.sansio.response import Response as AnyResponse

from wordboard.api import logs
from wordboard.api.metrics import Metrics
from wordboard.core.errors import WordboardError, count, quote
from wordboard.engine.calls import explain_missing_call
from wordboard.wire.problems import problem

PROBLEM_TYPE = "application/problem+json"
# The key in the WSGI environ under which the logs and metrics find an answer's error code.
ERROR_CODE = "wordboard.code"
REQUEST_ID = "wordboard.request_id"

# Any other status has its name for a code: 401 is "unauthorized".
_CODES = {400: "invalid_request", 413: "too_large", 429: "rate_limited", 500: "internal"}
_CODES |= dict.fromkeys((502, 503, 504), "unavailable")

# Any origin may call: the service has no secret and takes no cookie.
CORS = [("Access-Control-Allow-Origin", "*"), ("Access-Control-Expose-Headers", "*")]
_PREFLIGHT = [
    ("Access-Control-Allow-Methods", "GET, POST, OPTIONS"),
    ("Access-Control-Allow-Headers", "*, Authorization"),
    ("Access-Control-Max-Age", "86400"),
]
_FOR_ANY = {header[0].lower(): header for header in CORS}
_FOR_A_PREFLIGHT = {header[0].lower(): header for header in _PREFLIGHT + CORS}
_METHODS = frozenset({"GET", "HEAD", "POST", "OPTIONS"})
_is_usable_id = re.compile(r"[A-Za-z0-9._:=-]{1,128}").fullmatch


class Busy(WordboardError):
    """A request is refused for now, because of load. In about `seconds`, the work in its way will be done."""

    def __init__(self, cause: str, seconds: float = 1) -> None:
        self.seconds = max(1, ceil(seconds))
        super().__init__("busy", f"{cause}; try again in {count(self.seconds, 'second')}.")


def json_answer(document: Any) -> Response:
    return Response(orjson.dumps(document), content_type="application/json")


def problem_answer(error: WordboardError, status: int | None = None) -> Response:
    document = problem(error)
    document["status"] = status or document["status"]
    request.environ[ERROR_CODE] = error.code
    answer = Response(orjson.dumps(document), document["status"], content_type=PROBLEM_TYPE)
    if isinstance(error, Busy):
        answer.headers["Retry-After"] = str(error.seconds)
    return answer


def answer_errors_as_problems(app: Flask) -> None:
    app.register_error_handler(WordboardError, problem_answer)
    # Flask turns an exception that nothing handles into an HTTPException, once its signals have told of it.
    app.register_error_handler(HTTPException, _http_problem)


def _http_problem(error: HTTPException) -> AnyResponse:
    status = error.code or 500
    if error.response is not None or status < 400:
        return error.get_response()
    if isinstance(error, MethodNotAllowed):
        error.valid_methods = sorted(error.valid_methods or ())
    code = _CODES.get(status) or re.sub(r"\W+", "_", error.name.lower())
    answer = problem_answer(WordboardError(code, _detail(error)), status)
    answer.headers.extend([header for header in error.get_headers() if header[0].lower() != "content-type"])
    return answer


def _detail(error: HTTPException) -> str:
    if isinstance(error, NotFound) and error.description == NotFound.description:
        nothing = f"There is nothing at {quote(request.path)}; /openapi.yaml lists the paths."
        return explain_missing_call(request.path) or nothing
    if isinstance(error, MethodNotAllowed) and error.valid_methods:
        return f"This path takes {', '.join(error.valid_methods)}."
    if getattr(error, "original_exception", None):
        return "The service failed. Please report it with this answer's X-Request-Id header."
    return str(error.description or error.name)


def new_request_id() -> str:
    return random.randbytes(12).hex()  # Python seeds each forked worker afresh


def with_logs_and_headers(app: WSGIApplication, metrics: Metrics) -> WSGIApplication:
    """Wrap an application so that each answer is logged, counted and given our headers, even if a Flask hook fails."""

    def wrapped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = perf_counter()
        offered = environ.get("HTTP_X_REQUEST_ID")
        request_id = environ[REQUEST_ID] = offered if offered and _is_usable_id(offered) else new_request_id()

        def start(
            status_line: str, headers: list[tuple[str, str]], exc_info: Any = None
        ) -> Callable[..., Any]:
            method = environ["REQUEST_METHOD"]
            rule = environ["werkzeug.request"].url_rule
            route = rule.rule if rule else "unmatched"
            if method == "OPTIONS":
                route = "preflight"
            status, code = int(status_line[:3]), environ.get(ERROR_CODE)
            seconds = perf_counter() - started
            logged = logs.write(
                "info",
                "request",
                request_id=request_id,
                method=method if method in _METHODS else "other",
                route=route,
                status=status,
                code=code,
                ms=int(seconds * 1e6) / 1e3,
            )
            try:
                metrics.recorder(route, status, code)(seconds)
                if not logged:
                    metrics.dropped_lines.inc()
            except OSError:
                metrics.warn_of_loss()
            # A browser refuses a doubled CORS header, so those that a hook has set win.
            ours = dict(_FOR_A_PREFLIGHT if method == "OPTIONS" else _FOR_ANY)
            ours["x-request-id"] = ("X-Request-Id", request_id)
            for name, _ in headers:
                ours.pop(name.lower(), None)
            return start_response(status_line, [*headers, *ours.values()], exc_info)

        return app(environ, start)

    return wrapped
