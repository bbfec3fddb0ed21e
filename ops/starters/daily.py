"""The back end of a daily puzzle. It keeps each day's puzzle, takes one solution a player, ranks it and reviews it.

It cannot stop a player from using undo, a solver or a friend. And it believes the name that it is given, so put
your own sign-in in front of it. It finds the service at WORDBOARD_URL, and keeps its data in daily.db.
"""

import json
import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from typing import Any

import httpx
from flask import Flask, Response, abort, make_response, request

app = Flask(__name__)
app.config["MAX_CONTENT_LENGTH"] = 16_384
wordboard = httpx.Client(base_url=os.environ.get("WORDBOARD_URL", "http://localhost:8000"), timeout=60)
STEPS, MOST_STEPS = 2, 100


def sql(statement: str, *values: object) -> list[Any]:
    with closing(sqlite3.connect("daily.db")) as db, db:
        db.execute("CREATE TABLE IF NOT EXISTS puzzles (day PRIMARY KEY, puzzle)")
        db.execute("CREATE TABLE IF NOT EXISTS results (day, player, steps, moves, UNIQUE (day, player))")
        return db.execute(statement, values).fetchall()


def call(name: str, body: dict[str, Any]) -> Any:
    answer = wordboard.post(f"/v1/excelsior/{name}", content=json.dumps(body))
    return answer.json() if answer.is_success else abort(make_response(answer.json(), answer.status_code))


def puzzle_of(day: str) -> Any:
    rows = sql("SELECT puzzle FROM puzzles WHERE day = ?", day)
    return (
        json.loads(rows[0][0]) if rows else abort(make_response({"detail": "That day has no puzzle."}, 404))
    )


@app.after_request
def allow_any_page(response: Response) -> Response:
    response.headers.update(
        {"Access-Control-Allow-Origin": "*", "Access-Control-Allow-Headers": "Content-Type"}
    )
    return response


@app.get("/today")
def today() -> dict[str, Any]:
    day = datetime.now(UTC).date().isoformat()
    if not sql("SELECT 1 FROM puzzles WHERE day = ?", day):
        # The seed is left to the service, so nobody can work out tomorrow's puzzle.
        made = call("puzzle", {"steps": STEPS, "vocabulary": "common"})
        sql("INSERT OR IGNORE INTO puzzles VALUES (?, ?)", day, json.dumps(made))
    puzzle = puzzle_of(day)
    puzzle["position"]["state"]["seed"] = ""  # it would give the solution away
    return {"day": day, "par": len(puzzle["solution"]), "position": puzzle["position"]}


@app.get("/days/<day>")
def ranking(day: str) -> list[dict[str, Any]]:
    """By the fewest steps, and not by score: a slower solution can end on a richer board."""
    rows = sql(
        "SELECT RANK() OVER (ORDER BY steps), player, steps FROM results WHERE day = ? ORDER BY 1", day
    )
    return [{"place": place, "player": player, "steps": steps} for place, player, steps in rows]


@app.post("/days/<day>/<string(maxlength=40):player>")
def solve(day: str, player: str) -> tuple[dict[str, Any], int]:
    puzzle, moves = puzzle_of(day), request.get_json(force=True, silent=True)
    if not isinstance(moves, list):
        return {"detail": "Send your moves as a JSON list."}, 400
    # Only the moves come from the player.
    state = puzzle["position"]["state"]
    record = {key: state[key] for key in ("seed", "dictionary", "dictionary_sha256", "rules") if key in state}
    record |= {"moves": puzzle["moves"] + moves, "start": len(puzzle["moves"]), "max_turns": MOST_STEPS}
    if not (end := call("replay", record))["over"]:
        return {"detail": "These moves leave some beads dark."}, 409
    missed = call("review", record | {"vocabulary": "common"})["missed"]
    # A review shows the better line, so only a player's first solution counts.
    sql("INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?)", day, player, end["played"], json.dumps(moves))
    return next(row for row in ranking(day) if row["player"] == player) | {"missed": missed}, 200
