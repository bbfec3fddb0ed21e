"""An MCP server through which an agent plays one game at a time."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from importlib.metadata import version
from itertools import count
from typing import Any, Literal

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

import wordboard

INSTRUCTIONS = (
    "Play the word games Excelsior and WordMove. Call start_game or start_puzzle, which gives the rules and the "
    "board. Then call move until the game has ended."
)


class Tools:
    """Each public method is one. They are coroutines so that calls made at once run one after another."""

    def __init__(self, load_game: Callable[..., Any], seed: str | None) -> None:
        self._load_game, self._seed, self._numbers = load_game, seed, count()
        self._episode: wordboard.Episode[Any, Any] | None = None

    async def start_game(
        self,
        game: Literal["excelsior", "wordmove"],
        max_turns: int = 100,
        dictionary: str | None = None,
        rules: int = 1,
    ) -> str:
        """Deal a game, in place of any current one. Gives the rules, the form of a move and the board."""
        with _explained():
            return self._start(self._load_game(game, dictionary, rules=rules), self._next_seed(), max_turns)

    async def start_puzzle(self, steps: int = 2, rules: int = 1) -> str:
        """Set an Excelsior board that `steps` moves (1 to 6) can finish, in place of any current game."""
        with _explained():
            game = self._load_game("excelsior", rules=rules)
            puzzle = wordboard.puzzle(game, steps, seed=self._next_seed(), vocabulary="common")
            return self._start(game, puzzle, steps)

    async def look(self) -> str:
        """Show the board, its words and the turns left."""
        return str(self._current())

    async def move(self, move: dict[str, Any] | str) -> str:
        """Play a move, such as {"from": [2, 1]}, and show the board. A refused move costs no turn."""
        episode = self._current()
        with _explained():
            if episode.play(move if isinstance(move, str) else json.dumps(move)) is None:
                raise ToolError(episode.refusal)
        return str(episode)

    async def resign(self) -> str:
        """End the game where it stands."""
        self._current().resign()
        return str(self._current())

    async def record(self) -> dict[str, Any]:
        """Give the ended game's seed, moves and score, which `wordboard verify` checks."""
        if not self._current().over:
            raise ToolError("The record holds the seed, so it waits for the game's end. Play on, or resign.")
        return self._current().record()

    def _start(self, game: wordboard.Game[Any, Any], start: Any, max_turns: int) -> str:
        self._episode = wordboard.Episode(game, start, max_turns=max_turns, tries=None)
        return f"{self._episode.instructions}\n\n{self._episode}"

    def _next_seed(self) -> str | None:
        """Hashed, so that one game's record tells nothing of the next."""
        if self._seed is None:
            return None
        return sha256(f"{next(self._numbers)}:{self._seed}".encode()).hexdigest()[:32]

    def _current(self) -> wordboard.Episode[Any, Any]:
        if self._episode is None:
            raise ToolError("There is no game yet. Call start_game or start_puzzle.")
        return self._episode


@contextmanager
def _explained() -> Iterator[None]:
    """The SDK passes on the text of a ToolError, and of no other."""
    try:
        yield
    except wordboard.WordboardError as error:
        raise ToolError(error.detail) from None


def make_server(load_game: Callable[..., Any] = wordboard.load_game, seed: str | None = None) -> MCPServer:
    server = MCPServer(
        "wordboard", instructions=INSTRUCTIONS, version=version("wordboard"), log_level="WARNING"
    )
    tools = Tools(load_game, seed)
    for tool in (tools.start_game, tools.start_puzzle, tools.look, tools.move, tools.resign):
        server.add_tool(tool, structured_output=False)
    server.add_tool(tools.record)
    return server
