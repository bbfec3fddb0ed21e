"""The WSGI application."""

from wsgiref.types import WSGIApplication

from wordboard.api.answers import answer_errors_as_problems
from wordboard.api.envelope import envelop
from wordboard.api.game_routes import add_game_routes
from wordboard.api.info_routes import add_catalogue_routes, add_service_routes
from wordboard.api.lean_flask import LeanFlask
from wordboard.api.metrics import Metrics
from wordboard.api.pages import add_pages
from wordboard.engine import Engine
from wordboard.server.searches import Searches


def create_app(engine: Engine, metrics: Metrics, searches: Searches) -> WSGIApplication:
    app = LeanFlask(__name__)
    add_game_routes(app, engine, searches)
    add_catalogue_routes(app, engine)
    add_service_routes(app, metrics)
    add_pages(app)
    answer_errors_as_problems(app)
    return envelop(app, metrics)
