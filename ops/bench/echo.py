"""The yardstick: a bare Flask route that echoes its JSON, under the service's own gunicorn worker."""

import sys
from typing import Any

from flask import Flask, request

from wordboard.api.server.serving import listen, run

app = Flask(__name__)


@app.post("/v1/<game>/move")
def echo(game: str) -> Any:
    return request.get_json()


@app.get("/readyz")
def ready() -> str:
    return "ok"


if __name__ == "__main__":
    run(app, listen("127.0.0.1", int(sys.argv[-1])), workers=1)
