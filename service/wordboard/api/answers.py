"""Building responses, problem answers among them."""

from typing import Any

import orjson
from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from wordboard.api import logs
from wordboard.api.lean_flask import JsonAnswer
from wordboard.core.errors import Malformed, WordboardError, quote
from wordboard.wire.problems import problem

PROBLEM_TYPE = "application/problem+json"
# The key in the WSGI environ under which the logs and metrics find an answer's error code.
ERROR_CODE = "wordboard.code"
REQUEST_ID = "wordboard.request_id"


def json_answer(document: Any) -> Response:
    return JsonAnswer(orjson.dumps(document))


def problem_answer(error: WordboardError) -> Response:
    document = problem(error)
    request.environ[ERROR_CODE] = error.code
    answer = Response(orjson.dumps(document), document["status"], content_type=PROBLEM_TYPE)
    if error.code == "busy":
        answer.headers["Retry-After"] = "1"
    return answer


def answer_errors_as_problems(app: Flask) -> None:
    app.register_error_handler(WordboardError, problem_answer)

    @app.errorhandler(NotFound)
    def not_found(_: NotFound) -> Response:
        detail = f"There is nothing at {quote(request.path)}; /openapi.yaml lists the paths."
        return problem_answer(Malformed("not_found", detail))

    @app.errorhandler(MethodNotAllowed)
    def wrong_method(error: MethodNotAllowed) -> Response:
        allowed = ", ".join(sorted(error.valid_methods or ()))
        answer = problem_answer(Malformed("method_not_allowed", f"This path takes {allowed}."))
        answer.headers["Allow"] = allowed
        return answer

    @app.errorhandler(HTTPException)
    def bad_http(error: HTTPException) -> Response:
        return problem_answer(Malformed("invalid_request", f"The request cannot be served: {error.name}."))

    @app.errorhandler(Exception)
    def our_fault(error: Exception) -> Response:
        logs.write_failure(request.environ[REQUEST_ID], error)
        detail = "The service failed. Please report it with this answer's X-Request-Id header."
        return problem_answer(WordboardError("internal", detail))
