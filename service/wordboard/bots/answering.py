"""What every bot of ours does around choosing a move."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from typing import BinaryIO, NamedTuple

from wordboard.bots.lists import check_same_words
from wordboard.bots.protocol import read_message, write_answer
from wordboard.core.errors import game_over
from wordboard.core.game import FIRST_RULES, AnyGame, Position
from wordboard.engine import Engine
from wordboard.engine.states import open_state

# More than a record keeps. At up to 6 bytes each as JSON, it fits an answer.
_NOTE_CHARACTERS = 8192


class Question(NamedTuple):
    """A referee's message, opened."""

    game: AnyGame
    position: Position
    game_id: str
    turns_left: int
    time_ms: int

    @classmethod
    def read(cls, engine: Engine, text: bytes) -> "Question":
        message = read_message(text)
        state = message["position"]["state"]
        game = engine.game(message["game"], state.get("dictionary"), state.get("rules", FIRST_RULES))
        # Before the position is read: another list may lack its words, which would hide the cause.
        check_same_words(game.dictionary, message.get("dictionary_sha256"))
        _, position = open_state(engine, message["game"], state)
        game.check_playable(position)
        if position.over:
            raise game_over()
        return cls(game, position, message["game_id"], message["turns_left"], message["time_ms"])

    def answer(self, move: object, note: str | None = None) -> bytes:
        """It turns the referee's list of moves off: the game lists them faster than JSON can be read."""
        if note is not None:
            note = note[:_NOTE_CHARACTERS].encode(errors="replace").decode()  # JSON takes no lone surrogate
        return write_answer(self.game, self.game.check_move(move), note=note, moves=False)


def answer_lines(answer: Callable[[bytes], bytes]) -> None:
    """Be an `exec:` bot, until the input closes."""
    if sys.stdin.isatty():
        print("Waiting for a referee's messages. To try a bot, use `wordboard check-bot`.", file=sys.stderr)
    with _standard_output_to_ourselves() as answers:
        for line in sys.stdin.buffer:
            if line.strip():
                answers.write(answer(line) + b"\n")
                answers.flush()


@contextmanager
def _standard_output_to_ourselves() -> Iterator[BinaryIO]:
    """All else that is printed goes to standard error, even by a C library or a child process."""
    descriptor = sys.stdout.fileno()
    with os.fdopen(os.dup(descriptor), "wb") as answers:
        os.dup2(sys.stderr.fileno(), descriptor)
        try:
            sys.stdout.flush()  # what was printed earlier and is still in the buffer
            with redirect_stdout(sys.stderr):  # which is not held back, so a killed bot loses no line
                yield answers
        finally:
            sys.stdout.flush()
            os.dup2(answers.fileno(), descriptor)
