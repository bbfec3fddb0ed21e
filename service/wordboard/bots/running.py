"""The library's bot: the protocol around a user's function."""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, TypeVar, overload

from wordboard.bots.answering import Question, answer_lines
from wordboard.bots.lists import FOLDER_VARIABLE, BotEngine
from wordboard.core.arguments import wrong_type
from wordboard.core.errors import WordboardError
from wordboard.core.game import M, P
from wordboard.games.excelsior.rules import Excelsior, Step
from wordboard.games.excelsior.rules import Position as ExcelsiorPosition
from wordboard.games.wordmove.rules import WordMove
from wordboard.games.wordmove.state import Action
from wordboard.games.wordmove.state import Position as WordMovePosition

G = TypeVar("G")
_Choose = Callable[[G, P, int], M | tuple[M, str | None]]
_Timed = Callable[[G, P, int, float], M | tuple[M, str | None]]
_Folder = str | os.PathLike[str] | None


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

    `choose(game, position, turns_left)` gives a move, or a move and a note. With `timed` it also gets a
    deadline, on the clock of `time.monotonic`. A word list that is not bundled is looked for in the folder
    that WORDBOARD_DICTIONARIES names, and then in `dictionaries`. If a message cannot be opened, the program
    exits with a line that says what to mend.
    """
    if not callable(choose):
        raise wrong_type("choose", "a function", choose)
    if not isinstance(dictionaries, str | os.PathLike | None):
        raise wrong_type("dictionaries", "a folder's path", dictionaries)
    engine = BotEngine([Path(each) for each in (os.environ.get(FOLDER_VARIABLE), dictionaries) if each])
    # The first answer's time began with the process. Its processor time is the portable guess at its age.
    head_start = time.process_time()

    def answer(text: bytes) -> bytes:
        nonlocal head_start
        asked_at, head_start = time.monotonic() - head_start, 0
        try:
            asked = Question.read(engine, text)
        except (WordboardError, OSError) as error:
            sys.exit(f"wordboard: {error}")
        deadline = [asked_at + asked.time_ms / 1000] if timed else []
        chosen = choose(asked.game, asked.position, asked.turns_left, *deadline)
        match chosen:
            case tuple((move, str() | None as note)):
                return asked.answer(move, note)
            case tuple((_, note)):
                raise wrong_type("The second of a pair from choose", "a note, as a string", note)
        return asked.answer(chosen)

    answer_lines(answer)
