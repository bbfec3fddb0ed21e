"""The back end of two daily games with rankings: an Excelsior puzzle, and 30 turns of WordMove.

It believes the name that it is given, so put your own sign-in in front of it. It finds the service at WORDBOARD_URL,
and keeps its data in daily.db.
"""

import json
import os
import secrets
import sqlite3
import unicodedata
from contextlib import closing
from datetime import UTC, datetime
from typing import Any

import httpx
from flask import Flask, Response, abort, make_response, request
from werkzeug.exceptions import HTTPException

app = Flask(__name__)
app.config["MAX_CONTENT_LENGTH"] = 16_384
wordboard = httpx.Client(base_url=os.environ.get("WORDBOARD_URL", "http://localhost:8000"), timeout=60)
STEPS, MOST_STEPS, TURNS, LONGEST_NAME = 2, 100, 30, 40
TABLES = """
CREATE TABLE IF NOT EXISTS puzzles (day PRIMARY KEY, puzzle);
CREATE TABLE IF NOT EXISTS results (day, player, steps, moves, UNIQUE (day, player));
CREATE TABLE IF NOT EXISTS deals (day PRIMARY KEY, position);
CREATE TABLE IF NOT EXISTS turns (day, who, turn, player, move, position, counted_score, UNIQUE (day, who, turn));
"""


def sql(statement: str, *values: object) -> list[dict[str, Any]]:
    with closing(sqlite3.connect("daily.db")) as db, db:
        db.row_factory = sqlite3.Row
        db.create_function("who", 1, who)
        db.executescript(TABLES)
        return [dict(row) for row in db.execute(statement, values)]


def who(player: str) -> str:
    """One player is one name, however its capitals, spaces and accents were typed."""
    return " ".join(unicodedata.normalize("NFKC", player).casefold().split())


def call(name: str, body: dict[str, Any]) -> Any:
    answer = wordboard.post(f"/v1/{name}", content=json.dumps(body))
    return answer.json() if answer.is_success else abort(make_response(answer.json(), answer.status_code))


def stored(table: str, column: str, day: str) -> Any:
    rows = sql(f"SELECT {column} FROM {table} WHERE day = ?", day)
    return json.loads(rows[0][column]) if rows else abort(404, "That day has no game.")


def deal_today(table: str, name: str, body: dict[str, Any]) -> str:
    """Make today's deal once. Its seed is left to the service, so nobody can work out tomorrow's."""
    day = datetime.now(UTC).date().isoformat()
    if not sql(f"SELECT 1 FROM {table} WHERE day = ?", day):
        sql(f"INSERT OR IGNORE INTO {table} VALUES (?, ?)", day, json.dumps(call(name, body)))
    return day


def without_seed(position: dict[str, Any]) -> dict[str, Any]:
    """The seed would give away a puzzle's solution, and WordMove's next letters."""
    return position | {"state": position["state"] | {"seed": ""}}


@app.before_request
def check_the_name() -> None:
    name = who((request.view_args or {}).get("player", "anyone"))
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
        abort(400, f"A name has 1 to {LONGEST_NAME} printable characters.")


@app.errorhandler(HTTPException)
def answer_in_json(error: HTTPException) -> tuple[dict[str, Any], int]:
    return {"detail": error.description}, error.code or 500


@app.after_request
def allow_any_page(response: Response) -> Response:
    response.headers.update(
        {"Access-Control-Allow-Origin": "*", "Access-Control-Allow-Headers": "Content-Type"}
    )
    return response


# Excelsior has no chance in it, so a player can send all their moves at the end.


@app.get("/today")
def today() -> dict[str, Any]:
    day = deal_today("puzzles", "excelsior/puzzle", {"steps": STEPS, "vocabulary": "common"})
    puzzle = stored("puzzles", "puzzle", day)
    return {"day": day, "par": len(puzzle["solution"]), "position": without_seed(puzzle["position"])}


@app.get("/days/<day>")
def ranking(day: str) -> list[dict[str, Any]]:
    """By the fewest steps, and not by score: a slower solution can end on a richer board."""
    # A review shows the better line, so only a player's first solution counts.
    firsts = "SELECT player, steps, MIN(rowid) FROM results WHERE day = ? GROUP BY who(player)"
    return sql(
        f"SELECT RANK() OVER (ORDER BY steps) AS place, player, steps FROM ({firsts}) ORDER BY place", day
    )


@app.post("/days/<day>/<path:player>")
def solve(day: str, player: str) -> dict[str, Any]:
    puzzle, moves = stored("puzzles", "puzzle", day), request.get_json(force=True, silent=True)
    if not isinstance(moves, list):
        abort(400, "Send your moves as a JSON list.")
    # Only the moves come from the player.
    state = puzzle["position"]["state"]
    record = {key: state[key] for key in ("seed", "dictionary", "dictionary_sha256", "rules") if key in state}
    record |= {"moves": puzzle["moves"] + moves, "start": len(puzzle["moves"]), "max_turns": MOST_STEPS}
    if not (end := call("excelsior/replay", record))["over"]:
        abort(409, "These moves leave some beads dark.")
    missed = call("excelsior/review", record | {"vocabulary": "common"})["missed"]
    sql("INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?)", day, player, end["played"], json.dumps(moves))
    return next(row for row in ranking(day) if who(row["player"]) == who(player)) | {"missed": missed}


# Whoever holds a WordMove state can look ahead and undo. So it stays here, and a player sends one move at a time.


def position_of(day: str, player: str) -> Any:
    rows = sql(
        "SELECT position FROM turns WHERE day = ? AND who = ? ORDER BY turn DESC LIMIT 1", day, who(player)
    )
    return json.loads(rows[0]["position"]) if rows else stored("deals", "position", day)


def shown(position: dict[str, Any]) -> dict[str, Any]:
    turn = position["state"]["turn"]
    return {
        "turn": turn,
        "turns_left": 0 if position["over"] else TURNS - turn,
        "position": without_seed(position),
    }


@app.get("/wordmove/today")
def wordmove_today() -> dict[str, Any]:
    return {"day": deal_today("deals", "wordmove/new", {})}


@app.get("/wordmove/days/<day>")
def wordmove_ranking(day: str) -> list[dict[str, Any]]:
    """An unfinished game counts as it stands."""
    latest = "SELECT player, counted_score, MAX(turn) + 1 AS turns FROM turns WHERE day = ? GROUP BY who"
    return sql(
        f"SELECT RANK() OVER (ORDER BY counted_score DESC) AS place, * FROM ({latest}) ORDER BY place", day
    )


@app.get("/wordmove/days/<day>/<path:player>")
def look(day: str, player: str) -> dict[str, Any]:
    return shown(position_of(day, player))


@app.post("/wordmove/days/<day>/<path:player>")
def move(day: str, player: str) -> dict[str, Any]:
    state, sent = position_of(day, player)["state"], request.get_json(force=True, silent=True)
    if not isinstance(sent, dict) or sent.keys() != {"turn", "move"}:
        abort(400, 'Send {"turn": ..., "move": ...}, with the turn that you were last shown.')
    if state["turn"] == TURNS:
        abort(409, f"All {TURNS} turns are played.")
    if sent["turn"] != state["turn"]:  # so a request that is sent twice plays once
        abort(409, f"Your game is at turn {state['turn']}.")
    if state["turn"] == 0:  # each player gets letters of their own, so another's game is no look ahead
        state["seed"] = secrets.token_hex(16)
    after = call("wordmove/move", {"state": state, "move": sent["move"]})
    # WordMove's counted_score is its score: the points that have been submitted.
    row = day, who(player), state["turn"], player, json.dumps(sent["move"]), json.dumps(after), after["score"]
    try:
        sql("INSERT INTO turns VALUES (?, ?, ?, ?, ?, ?, ?)", *row)
    except sqlite3.IntegrityError:  # its result is not shown, since that would be a look ahead
        abort(409, "Another request has just played that turn.")
    return shown(after)
