"""An MCP server through which agents play. One server may serve many chats, so each call names its game."""

import json
import secrets
import time
from collections.abc import Callable
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from cachetools import LRUCache
from mcp import MCPError, types
from mcp.server import Server
from mcp.server.stdio import stdio_server

import wordboard
from wordboard.core.advice import MOST_PUZZLE_STEPS
from wordboard.core.arguments import as_within, wrong_type
from wordboard.core.errors import Malformed, Refused, quote
from wordboard.core.files import write_atomically
from wordboard.engine import BUNDLED, Engine
from wordboard.engine.registry import GAMES, find_definition
from wordboard.models import move_tool
from wordboard.wire import limits
from wordboard.wire.parsing import Json

INSTRUCTIONS = (
    "Play the word games Excelsior and WordMove. Call start_game or start_puzzle, which gives a game_id, the rules "
    "and the board. Then call move with that game_id until the game has ended."
)
_MOST_GAMES = 1000
_MOST_DIGITS = 9  # of a number that is sent as text


class _Game(NamedTuple):
    id: str
    deal: int  # its number in this run, from 1
    episode: wordboard.Episode[Any, Any]

    def __str__(self) -> str:
        return f"game_id: {self.id}\n{self.episode}"


class Table:
    """The games in play. Each public method is a tool. `dictionary` is the operator's choice, if any."""

    def __init__(
        self, engine: Engine, seed: str | None, dictionary: str | None, records: Path | None
    ) -> None:
        self._engine, self._seed, self._dictionary, self._records = engine, seed, dictionary, records
        self._run = f"{time.strftime('%Y%m%dT%H%M%SZ', time.gmtime())}-{secrets.token_hex(3)}"
        self._deal = 0  # how many games have started
        self._games = LRUCache[str, _Game](_MOST_GAMES)

    def start_game(self, game: str, max_turns: int, rules: int, dictionary: str | None = None) -> str:
        return self._start(self._engine.bind(game, dictionary, rules).game, self._next_seed(), max_turns)

    def start_puzzle(self, steps: int, rules: int) -> str:
        game: Any = self._engine.bind("excelsior", self._dictionary, rules).game
        everyday = "common" if game.dictionary.id in (game.default_dictionary, "enable1") else None
        return self._start(
            game, wordboard.puzzle(game, steps, seed=self._next_seed(), vocabulary=everyday), steps
        )

    def look(self, game_id: str) -> str:
        return str(self._find(game_id))

    def move(self, game_id: str, move: object) -> str:
        game = self._find(game_id)
        played = game.episode.play(move if isinstance(move, str) else {"move": move})
        self._keep(game)
        if played is None:
            raise Refused("invalid_request", str(game.episode.refusal))
        return str(game)

    def resign(self, game_id: str) -> str:
        game = self._find(game_id)
        game.episode.resign()
        self._keep(game)
        return str(game)

    def record(self, game_id: str) -> Json:
        episode = self._find(game_id).episode
        if not episode.over:
            detail = "The record holds the seed, so it waits for the game's end. Play on, or resign."
            raise Refused("invalid_request", detail)
        return episode.record()

    def _start(self, rules: wordboard.Game[Any, Any], start: Any, max_turns: int) -> str:
        episode = wordboard.Episode(rules, start, max_turns=max_turns, tries=None, tool=move_tool.NAME)
        game = _Game(f"g{secrets.token_hex(8)}", self._deal + 1, episode)
        self._keep(game)
        self._games[game.id], self._deal = game, game.deal
        named = f"game_id: {game.id}\nGive that game_id in each call about this game."
        return f"{named}\n\n{episode.instructions}\n\n{episode}"

    def _next_seed(self) -> str | None:
        """Derive the next game's seed. It is hashed, so that one game's record tells nothing of the next."""
        return None if self._seed is None else sha256(f"{self._deal}:{self._seed}".encode()).hexdigest()[:32]

    def _find(self, game_id: object) -> _Game:
        if not (game := self._games.get(str(game_id))):
            raise Refused(
                "invalid_request",
                f"There is no game {quote(str(game_id))}: the id is wrong, or the game has expired. "
                "Call start_game or start_puzzle for a new one.",
            )
        return game

    def _keep(self, game: _Game) -> None:
        """Save a game's record. This follows every call, as if it were the last, since a host may kill its servers."""
        if self._records:
            record = game.episode.record()
            record["meta"] |= {"outcome": game.episode.outcome or "abandoned", "deal": game.deal}
            write_atomically(
                self._records / f"{self._run}-{game.deal:04}.json", f"{json.dumps(record)}\n".encode()
            )


def _tools(engine: Engine, max_turns: int | None, dictionary: str | None) -> dict[str, types.Tool]:
    def number(most: int, default: int, description: str) -> Json:
        bounds = {"minimum": 1, "maximum": most, "default": min(default, most)}
        return {"type": "integer", **bounds, "description": description}

    def choice(options: tuple[str, ...], description: str) -> Json:
        return {"type": "string", "enum": list(options), "description": description}

    def tool(name: str, description: str, hints: Json, **parameters: Json) -> types.Tool:
        schema = {
            "type": "object",
            "properties": parameters,
            "required": [each for each in parameters if each in ("game", "game_id", "move")],
            "additionalProperties": False,
        }
        title = name.replace("_", " ").capitalize()
        annotations = types.ToolAnnotations(title=title, open_world_hint=False, **hints)
        return types.Tool(name=name, description=description, input_schema=schema, annotations=annotations)

    games = list(map(find_definition, GAMES))
    reads = {"read_only_hint": True, "destructive_hint": False, "idempotent_hint": True}
    plays = {"read_only_hint": False, "destructive_hint": False, "idempotent_hint": False}
    ends = plays | {"destructive_hint": True, "idempotent_hint": True}
    game_id = {"type": "string", "description": "The id that start_game or start_puzzle gave."}
    lasts = (
        f"The id lasts until this server stops, or until {_MOST_GAMES:,} other games have been used since."
    )
    rules = number(max(map(max, GAMES.values())), 1, "The version of the rules.")
    turns = number(limits.RECORD_MOVES, 100, "The game stops after this many turns.")
    words = choice(engine.dictionary_ids, "The word list. Leave it out for the game's own.")
    # What the operator fixed is the one value that is allowed, and the default.
    if max_turns is not None:
        turns |= dict.fromkeys(["minimum", "maximum", "default"], max_turns)
    if dictionary is not None:
        words |= {"enum": [dictionary], "default": dictionary}
    tools = [
        tool(
            "start_game",
            f"Deal a game. Gives its game_id, the rules, the form of a move and the board. {lasts}",
            plays,
            game=choice(tuple(GAMES), "The game to play."),
            max_turns=turns,
            dictionary=words,
            rules=rules,
        ),
        tool(
            "start_puzzle",
            f"Set an Excelsior board that a few moves can finish. Gives its game_id too. {lasts}",
            plays,
            steps=number(min(MOST_PUZZLE_STEPS, turns["maximum"]), 2, "The moves that the finish takes."),
            rules=rules,
        ),
        tool("look", "Show the board, its words and the turns left.", reads, game_id=game_id),
        tool(
            move_tool.NAME,
            move_tool.description(*games, game_id="...") + ". Put your own game_id for the dots.",
            plays,
            game_id=game_id,
            move=move_tool.schema(*games),
        ),
        tool("resign", "End the game where it stands.", ends, game_id=game_id),
        tool(
            "record",
            "Give the ended game's seed, moves and score, which `wordboard verify` checks.",
            reads,
            game_id=game_id,
        ),
    ]
    return {each.name: each for each in tools}


def _arguments(tool: types.Tool, sent: Json) -> Json:
    """Check a call's arguments. Hosts send null or "" for what a model left out, and may send a number as text."""
    parameters = tool.input_schema["properties"]
    given = {name: value for name, value in sent.items() if value not in (None, "")}
    if unknown := given.keys() - parameters.keys():
        takes = ", ".join(parameters) or "nothing"
        raise Malformed(
            "invalid_request", f"{tool.name} takes {takes}, and not {quote(min(unknown))}. {tool.description}"
        )
    for name in tool.input_schema["required"]:
        if name not in given:
            raise Malformed(
                "invalid_request", f"{tool.name} needs `{name}`. {parameters[name]['description']}"
            )
    defaults = {name: schema["default"] for name, schema in parameters.items() if "default" in schema}
    return defaults | {name: _checked(name, value, parameters[name]) for name, value in given.items()}


def _checked(name: str, value: Any, schema: Json) -> Any:
    if schema["type"] == "integer":
        digits = str(value).removesuffix(".0")
        whole = int(digits) if digits.isdecimal() and len(digits) <= _MOST_DIGITS else value
        return as_within(whole, name, schema["minimum"], schema["maximum"])
    if value not in schema.get("enum", [value]):
        raise wrong_type(name, " or ".join(schema["enum"]), value)
    return value


def make_server(
    engine: Engine = BUNDLED,
    seed: str | None = None,
    records: Path | None = None,
    max_turns: int | None = None,
    dictionary: str | None = None,
) -> Server[Any]:
    table, tools = Table(engine, seed, dictionary, records), _tools(engine, max_turns, dictionary)

    async def list_tools(*_: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=list(tools.values()))

    async def call_tool(_: object, call: types.CallToolRequestParams) -> types.CallToolResult:
        """Run a tool. This never awaits, so calls that are made at once run one after another."""
        if call.name not in tools:
            raise MCPError(types.INVALID_PARAMS, f"There is no tool {quote(call.name)}.")
        method: Callable[..., str | Json] = getattr(table, call.name)
        try:
            answer = method(**_arguments(tools[call.name], call.arguments or {}))
        except wordboard.WordboardError as error:
            return _result(error.detail, is_error=True)
        except OSError as error:
            return _result(
                f"The record could not be saved: {error.strerror}. Look before you go on.", is_error=True
            )
        return (
            _result(answer)
            if isinstance(answer, str)
            else _result(json.dumps(answer), structured_content=answer)
        )

    return Server(
        "wordboard",
        version=version("wordboard"),
        instructions=INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )


def _result(text: str, **more: Any) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(type="text", text=text)], **more)


async def serve(server: Server[Any]) -> None:
    async with stdio_server() as (reader, writer):
        await server.run(reader, writer, server.create_initialization_options())
