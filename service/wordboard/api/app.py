"""The Flask application, put together."""

from typing import Any

from flask import Flask, request

from wordboard.api import logs
from wordboard.api.answers import REQUEST_ID, answer_errors_as_problems, with_logs_and_headers
from wordboard.api.costly import Runner
from wordboard.api.game_routes import add_game_routes
from wordboard.api.info_routes import add_catalogue_routes, add_pages, add_service_routes
from wordboard.api.metrics import Metrics
from wordboard.engine import Engine


class _App(Flask):
    def log_exception(self, exc_info: Any) -> None:
        """Log a failure without its path or message. Flask's own line has both, and either may quote the request."""
        logs.write_failure(request.environ.get(REQUEST_ID), exc_info[1])


def build_app(
    engine: Engine, metrics: Metrics, runner: Runner, max_effort: str, public_dictionaries: bool = False
) -> Flask:
    engine.preload()
    app = _App("wordboard", static_folder=None)
    app.url_map.merge_slashes = False  # a wrong path gets a 404, not a redirect
    add_game_routes(app, engine, metrics, runner, max_effort)
    add_catalogue_routes(app, engine, max_effort, public_dictionaries)
    add_service_routes(app, metrics)
    add_pages(app)
    answer_errors_as_problems(app)
    app.wsgi_app = with_logs_and_headers(app.wsgi_app, metrics)  # type: ignore[method-assign, assignment]
    return app
