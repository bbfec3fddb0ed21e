"""One game in plain text, for a player that reads and writes it, such as a language model."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, Generic, Literal, cast

from wordboard.core.arguments import as_items, as_seed, as_within, require, wrong_type
from wordboard.core.chance import random_seed
from wordboard.core.drawing import draw
from wordboard.core.errors import Malformed, Refused, WordboardError, game_over, quote
from wordboard.core.game import Game, M, P, counted_score, replay
from wordboard.core.grid import EMPTY
from wordboard.engine.advice import Puzzle
from wordboard.engine.records import RecordTerms, write_record
from wordboard.engine.registry import definition_of
from wordboard.library import read_move
from wordboard.wire import limits

Outcome = Literal["finished", "turn_limit", "illegal_move", "resigned"]

_MOVES_SHOWN = 5
_LEGEND = (
    "The board: a cell is [row, col], by the numbers at its left and top. "
    f"'{EMPTY}' is an empty cell. A letter in brackets is lit: it is part of a listed word."
)


class Episode(Generic[P, M]):
    """A game with a turn limit, whose seed stays out of all that the player is shown.

    `start` is a seed to deal from, a puzzle or a position; the default is a random deal. The episode also ends
    when `tries` replies in a row are refused. `earlier` are moves to show as played before a given position.
    """

    def __init__(
        self,
        game: Game[P, M],
        start: str | int | Puzzle[P, M] | P | None = None,
        *,
        max_turns: int = 100,
        tries: int | None = 3,
        earlier: Iterable[M] = (),
    ) -> None:
        definition = definition_of(game)
        self.game, self._wording, self._progress_at = game, definition.wording, definition.progress.at
        self._position, self._opening = _open(self.game, start)
        self._max_turns = as_within(max_turns, "max_turns", 1, limits.RECORD_MOVES - len(self._opening))
        self._tries = None if tries is None else as_within(tries, "tries", 1, limits.RECORD_MOVES)
        self._earlier = list(map(self.game.check_move, as_items(earlier, "earlier", "a list of moves")))
        self._reasons: list[str] = []  # why each reply since the last move was refused
        self._resigned = False
        self.moves: tuple[M, ...] = ()
        self.refusals = 0
        self.progress = self._progress_at(self._position, 0)

    @property
    def position(self) -> P:
        return self.game.without_seed(self._position)

    @property
    def turns_left(self) -> int:
        return self._max_turns - len(self.moves)

    @property
    def score(self) -> int:
        """As a tournament counts it."""
        return counted_score(self.game, self._position)

    @property
    def refusal(self) -> str | None:
        """Why the last reply was refused, if it was."""
        return self._reasons[-1] if self._reasons else None

    @property
    def outcome(self) -> Outcome | None:
        if self._position.over:
            return "finished"
        if not self.turns_left:
            return "turn_limit"
        if len(self._reasons) == self._tries:
            return "illegal_move"
        return "resigned" if self._resigned else None

    @property
    def over(self) -> bool:
        return self.outcome is not None

    @property
    def instructions(self) -> str:
        """The rules, how to read the board, and how to write a move."""
        answer = f"Your answer: end it with one move as JSON. {self._wording.how_to_answer}"
        return "\n\n".join(["You are playing a word game.", self.game.instructions, _LEGEND, answer])

    def __str__(self) -> str:
        """All that the next move depends on, so a player needs no earlier text but the instructions."""
        details = self._wording.describe_position(self.game, self._position, not self.over)
        lines = [draw(self._position, with_cells=True), *details]
        if recent := [*self._earlier, *self.moves][-_MOVES_SHOWN:]:
            lines.append(
                f"Your last moves, the latest last: {'; '.join(map(self._wording.describe_move, recent))}"
            )
        lines += [f"Refused: {reason}" for reason in self._reasons[-_MOVES_SHOWN:]]
        if self.over:
            lines.append(
                f"The game has ended ({self.outcome}): score {self.score}, progress {self.progress}."
            )
        else:
            lines.append(f"Turns left: {self.turns_left}. What is your move?")
        return "\n".join(lines)

    def play(self, reply: str, *, cut_off: bool = False) -> M | None:
        """Play the last move in a reply and give it, or count a refusal and give None.

        `cut_off` says that the reply stopped at its length limit, so that its last move may be only a thought.
        """
        require(reply, str, "reply", "a string")
        if self.over:
            raise game_over()
        try:
            if cut_off:
                raise Malformed("invalid_request", "Your reply was cut off at its length limit. Be briefer.")
            move = _read_reply(self.game, reply)
            self._position, _ = self.game.play(self._position, move)
        except WordboardError as error:
            self._reasons.append(error.detail)
            self.refusals += 1
            return None
        self._reasons.clear()
        self.moves += (move,)
        self.progress = self._progress_at(self._position, self.progress)
        return move

    def resign(self) -> None:
        """End it where it stands. Its score and progress still count."""
        self._resigned = True

    def record(self) -> dict[str, Any]:
        """The game so far, as parsed JSON. It holds the seed, so keep it from the player until the end."""
        seed = self._position.state.seed
        if not _leads_to(self.game, seed, [*self._opening, *self.moves], self._position):
            detail = "A record starts at a deal, and this episode did not. Start from a seed or a puzzle."
            raise Refused("invalid_state", detail)
        meta = {
            "outcome": self.outcome,
            "counted_score": self.score,
            "progress": self.progress,
            "refusals": self.refusals,
        }
        terms = RecordTerms(len(self._opening), self._max_turns)
        record = write_record(
            self.game, seed, [*self._opening, *self.moves], self._position.score, terms, meta
        )
        return dict(json.loads(json.dumps(record)))


def _open(game: Game[P, M], start: object) -> tuple[P, list[M]]:
    """The first position, and the moves that lead to it. Those are never shown: they could give a puzzle away."""
    if isinstance(start, Puzzle):
        position, opening = start.position, list(start.moves)
    elif hasattr(start, "state"):
        position, opening = cast(P, start), []
    else:
        seed = random_seed() if start is None else as_seed(start)
        if len(seed) > limits.STRING_LENGTH:  # a record could not hold it
            raise wrong_type("seed", f"at most {limits.STRING_LENGTH} characters", seed)
        position, opening = game.new(seed), []
    game.check_playable(position)
    return position, opening


def _leads_to(game: Game[P, M], seed: str, moves: list[M], end: P) -> bool:
    try:
        return replay(game, seed, moves) == end
    except Refused:
        return False


_THOUGHT = re.compile(r"<think(?:ing)?\b[^<>]*>.*?(?:</think(?:ing)?>|\Z)", re.DOTALL | re.IGNORECASE)
_THOUGHT_END = re.compile(r"</think(?:ing)?>", re.IGNORECASE)
_FLAT_OBJECT = re.compile(r"\{[^{}]*\}")
_FROM_PYTHON = str.maketrans("'()", '"[]')
_LONGEST_OBJECT = 16_384  # characters; it bounds the work that each brace of a reply costs


def _read_reply(game: Game[P, M], reply: str) -> M:
    """The last move outside the reply's thoughts. Any before it are thinking aloud."""
    wording = definition_of(game).wording
    # Some chat templates open the thought themselves, so the reply has only its end.
    answer = _THOUGHT_END.split(_THOUGHT.sub(" ", reply))[-1]
    match list(_moves_in(answer.replace(wording.how_to_answer, ""), wording.move_keys)):
        case [*_, dict(fields)]:
            try:
                return read_move(game, fields)
            except Malformed as error:
                fault = f"In your move, {error.detail}"
        case [*_, str(text)]:
            fault = f"{quote(text)} is not JSON with numbers for its cells."
        case _:
            fault = f"Your reply holds no move{'' if answer == reply else ' outside its thinking'}."
    raise Malformed("invalid_request", f"{fault} {wording.how_to_answer}")


def _moves_in(text: str, keys: tuple[str, ...]) -> Iterator[dict[str, Any] | str]:
    """The fields of each object that has a move's keys, or its text if it cannot be read."""
    has_key = re.compile(rf"""[{{,]\s*["']?(?:{"|".join(keys)})["']?\s*:""")
    end = 0
    while (start := text.find("{", end)) >= 0:
        members, length = _leading_object(text[start : start + _LONGEST_OBJECT])
        fields = {key: value for key, value in members.items() if key in keys and value is not None}
        end = start + (length if fields else 1)  # an object that is no move may hold one
        if fields:
            yield fields
        elif (
            (flat := _FLAT_OBJECT.match(text, start))
            and has_key.search(flat[0])
            and "[row, col]" not in flat[0]
        ):
            yield flat[0]


def _leading_object(text: str) -> tuple[dict[str, Any], int]:
    """The object that the text starts with, as JSON or as Python writes it, and its length."""
    for spelling in (text, text.translate(_FROM_PYTHON)):
        with suppress(ValueError, RecursionError):
            return json.JSONDecoder().raw_decode(spelling)
    return {}, 0
