"""Running a bot: reading the referee's messages and writing the answers, around a function that chooses."""

import os
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from numbers import Integral, Real
from pathlib import Path
from typing import Any, BinaryIO, Literal, NamedTuple, TypeAlias, TypeVar, overload

from wordboard.bots.lists import DICTIONARIES_VARIABLE, BotLists
from wordboard.bots.protocol import (
    COUNTS_RULE,
    MOST_COUNTS,
    Counts,
    Extras,
    is_count,
    read_message,
    write_answer,
)
from wordboard.core.arguments import wrong_type
from wordboard.core.errors import WordboardError, cut_middle, game_over
from wordboard.core.game import FIRST_RULES, M, P, Position
from wordboard.engine import open_state
from wordboard.engine.registry import find_definition
from wordboard.games import AnyBound
from wordboard.games.excelsior.rules import Excelsior, Step
from wordboard.games.excelsior.rules import Position as ExcelsiorPosition
from wordboard.games.wordmove.rules import WordMove
from wordboard.games.wordmove.state import Action
from wordboard.games.wordmove.state import Position as WordMovePosition

G = TypeVar("G")
_Chosen: TypeAlias = M | tuple[M, str | None] | tuple[M, str | None, Counts]
_Choose = Callable[[G, P, int], _Chosen[M]]
_Timed = Callable[[G, P, int, float], _Chosen[M]]
_Folder = str | os.PathLike[str] | None

# In characters: more than a record keeps, and within an answer's limit even at 6 bytes each.
_LONGEST_NOTE = 8192


@overload
def run_bot(
    choose: _Choose[Excelsior, ExcelsiorPosition, Step] | _Choose[WordMove, WordMovePosition, Action],
    *,
    dictionaries: _Folder = None,
    timed: Literal[False] = False,
) -> None: ...
@overload
def run_bot(
    choose: _Timed[Excelsior, ExcelsiorPosition, Step] | _Timed[WordMove, WordMovePosition, Action],
    *,
    dictionaries: _Folder = None,
    timed: Literal[True],
) -> None: ...
def run_bot(choose: Callable[..., Any], *, dictionaries: _Folder = None, timed: bool = False) -> None:
    """Play as an `exec:` bot, on standard input and output, until the input closes.

    `choose(game, position, turns_left)` returns `move`, or `move, note`, or `move, note, counts`. With `timed`
    it also gets a deadline, on the clock of `time.monotonic`. A word list that is not bundled is looked for in
    the folder that WORDBOARD_DICTIONARIES names, and then in `dictionaries`.

    Raises `Malformed` if `choose` returns anything else. If a message cannot be read, the program exits with a line
    that says what to fix.

    >>> def choose(game, position, turns_left):
    ...     return game.legal_moves(position)[0], "The first that I saw."
    >>> wordboard.run_bot(choose)  # doctest: +SKIP
    """
    if not callable(choose):
        raise wrong_type("choose", "a function", choose)
    if not isinstance(dictionaries, str | os.PathLike | None):
        raise wrong_type("dictionaries", "a folder's path", dictionaries)
    lists = BotLists([Path(each) for each in (os.environ.get(DICTIONARIES_VARIABLE), dictionaries) if each])
    # The first answer's clock started with the process, and CPU time is a portable estimate of how long ago.
    startup_seconds = time.process_time()

    def answer(text: bytes) -> bytes:
        nonlocal startup_seconds
        asked_at, startup_seconds = time.monotonic() - startup_seconds, 0
        try:
            asked = Question.read(lists, text)
        except (WordboardError, OSError) as error:
            sys.exit(f"wordboard: {error}")
        deadline = [asked_at + asked.time_ms / 1000] if timed else []
        chosen = choose(asked.bound.game, asked.position, asked.turns_left, *deadline)
        if isinstance(chosen, tuple) and len(chosen) in (2, 3):
            return asked.answer(*chosen)
        return asked.answer(chosen)

    answer_lines(answer)


class Question(NamedTuple):
    """A referee's message, with its game loaded and its position evaluated."""

    bound: AnyBound
    position: Position
    game_id: str
    turns_left: int
    time_ms: int

    @classmethod
    def read(cls, lists: BotLists, text: bytes) -> "Question":
        message = read_message(text)
        state, sha256 = message["position"]["state"], message["dictionary_sha256"]
        default = find_definition(message["game"], state.get("rules", FIRST_RULES)).kind.default_dictionary
        engine = lists.engine_with(state.get("dictionary", default), sha256)
        bound, position = open_state(engine, message["game"], state | {"dictionary_sha256": sha256})
        bound.game.check_playable(position)
        if position.over:
            raise game_over()
        return cls(bound, position, message["game_id"], message["turns_left"], message["time_ms"])

    def answer(self, move: object, note: object = None, counts: object = None) -> bytes:
        """Write the answer. It asks for no more lists of legal moves, since computing them is faster than parsing."""
        extras = Extras(_as_note(note), moves=False, counts=_as_counts(counts))
        return write_answer(self.bound, self.bound.game.check_move(move), extras)


def _as_note(note: object) -> str | None:
    if note is None:
        return None
    if not isinstance(note, str):
        raise wrong_type("The second result of choose", "a note, as a string", note)
    ends = cut_middle(note, _LONGEST_NOTE, "")
    return ends.encode(errors="replace").decode()  # JSON takes no lone surrogate


def _as_counts(given: object) -> Counts:
    """Check a bot's counts. One that the referee would ignore is refused here, where the bot's author sees why."""
    if given is None:
        return {}
    if not isinstance(given, Mapping) or len(given) > MOST_COUNTS:
        raise wrong_type("The counts from choose", COUNTS_RULE, given)
    counts = {}
    for name, value in given.items():
        if isinstance(value, Real):  # NumPy's numbers and True become plain ones
            value = int(value) if isinstance(value, Integral) else float(value)
        if not is_count(name, value):
            raise wrong_type("The counts from choose", COUNTS_RULE, {name: value})
        counts[name] = value
    return counts


def answer_lines(answer: Callable[[bytes], bytes]) -> None:
    """Answer each line of standard input with one on standard output, until the input closes."""
    if sys.stdin.isatty():
        print("Waiting for a referee's messages. To try a bot, use `wordboard check-bot`.", file=sys.stderr)
    with _reserved_stdout() as answers:
        for line in sys.stdin.buffer:
            if line.strip():
                answers.write(answer(line) + b"\n")
                answers.flush()


@contextmanager
def _reserved_stdout() -> Iterator[BinaryIO]:
    """Reserve standard output for answers, and send all other output to standard error, even a C library's."""
    descriptor = sys.stdout.fileno()
    with os.fdopen(os.dup(descriptor), "wb") as answers:
        os.dup2(sys.stderr.fileno(), descriptor)
        try:
            sys.stdout.flush()  # what was printed earlier and is still in the buffer
            with redirect_stdout(sys.stderr):  # it is line-buffered, so a killed bot loses no line
                yield answers
        finally:
            sys.stdout.flush()
            os.dup2(answers.fileno(), descriptor)
