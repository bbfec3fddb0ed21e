"""What goes around every answer: CORS headers, a request id, a log line and the metrics."""

import random
import re
from collections.abc import Callable, Iterable
from time import perf_counter
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from wordboard.api import logs
from wordboard.api.answers import ERROR_CODE, REQUEST_ID
from wordboard.api.metrics import Metrics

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


def new_request_id() -> str:
    return random.randbytes(12).hex()  # Python seeds each forked worker afresh


def envelop(app: WSGIApplication, metrics: Metrics) -> WSGIApplication:
    """Middleware, not Flask hooks: it sees every answer, even when a hook fails."""

    def enveloped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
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

    return enveloped
