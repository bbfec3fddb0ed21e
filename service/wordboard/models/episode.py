"""One game in plain text, for a player that reads and writes it, such as a language model."""

from collections.abc import Iterable, Mapping
from typing import Any, Generic, Literal, cast

from wordboard.core.arguments import as_items, as_seed, as_within, require, wrong_type
from wordboard.core.chance import random_seed
from wordboard.core.drawing import draw_board, heading
from wordboard.core.errors import Malformed, Refused, WordboardError, count, game_over
from wordboard.core.game import Game, M, P, counted_score, replay
from wordboard.engine.advice import Puzzle
from wordboard.engine.library import with_definition
from wordboard.engine.records import RecordTerms, write_record
from wordboard.models import prompt
from wordboard.models.replies import read_object, read_reply
from wordboard.wire import limits
from wordboard.wire.parsing import as_parsed

Outcome = Literal["finished", "turn_limit", "illegal_move", "resigned"]

_MOVES_SHOWN = 5


class Episode(Generic[P, M]):
    """A game with a turn limit, whose seed stays out of all that the player is shown.

    `start` is a seed to deal from, a puzzle or a position; the default is a random deal. The episode also ends
    when `tries` replies in a row are refused. `earlier` are moves to show as played before a given position,
    and `previous` is the position before the last of them. `tool` names the tool, if the player moves by a call.

    Raises `Malformed` for an argument of the wrong type, and `Refused` for a position that cannot be played from.

    >>> episode = wordboard.Episode(wordboard.load_game("excelsior"), "demo", max_turns=20)
    >>> question = f"{episode.instructions} {episode}"
    >>> episode.play("That spells SELL. ANSWER: from [2, 1]"), episode.turns_left
    (Step(source=(2, 1), target=None), 19)
    """

    def __init__(
        self,
        game: Game[P, M],
        start: str | int | Puzzle[P, M] | P | None = None,
        *,
        max_turns: int = 100,
        tries: int | None = 3,
        earlier: Iterable[M] = (),
        previous: P | None = None,
        tool: str | None = None,
    ) -> None:
        self._bound = bound = with_definition(game)
        definition = bound.definition
        self.game, self._wording, self._progress_at = game, definition.wording, definition.progress.at
        self._position, self._opening = _open(self.game, start)
        self._max_turns = as_within(max_turns, "max_turns", 1, limits.RECORD_MOVES - len(self._opening))
        self._tries = None if tries is None else as_within(tries, "tries", 1, limits.RECORD_MOVES)
        self._earlier = list(map(self.game.check_move, as_items(earlier, "earlier", "a list of moves")))
        if previous is not None:
            self.game.check_position(previous)
        self._first, self._previous = self._position, previous
        self._puzzle_steps = len(start.solution) if isinstance(start, Puzzle) else None
        self._how_to_answer = prompt.how_to_answer(definition.wording, tool)
        rules = prompt.rules(bound, self._position, self._puzzle_steps)
        self.instructions = "\n\n".join([*rules, f"Your answer: {self._how_to_answer}"])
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
        """The score so far, as a tournament would count it."""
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

    def __str__(self) -> str:
        """Show all that the next move depends on, so that a player needs no earlier text but the instructions."""
        position = self._position
        lines = [self._heading(), *draw_board(position), *prompt.listed_words(position)]
        lines += self._wording.describe_position(self.game, position, not self.over)
        if recent := [*self._earlier, *self.moves][-_MOVES_SHOWN:]:
            moves = "; ".join(map(self._wording.describe_move, recent))
            lines.append(f"Your last moves, the latest last: {moves}")
            if self._previous is not None:
                lines.append(prompt.last_move(self._bound, self._previous, recent[-1], position))
        lines += [f"Refused: {reason}" for reason in self._reasons[-_MOVES_SHOWN:]]
        return "\n".join([*lines, self._last_line()])

    def _heading(self) -> str:
        """Write the first line. A puzzle shows no turn or score, as those come from moves that set it up."""
        if self._puzzle_steps is None:
            return heading(self._position)
        return f"A puzzle of {count(self._puzzle_steps, 'turn')}, of which you have played {len(self.moves)}"

    def _last_line(self) -> str:
        if not self.over:
            # After a wrong move there may be none, and to say which would be a hint.
            is_sure = self._puzzle_steps == self.turns_left and not self.moves
            promise = "A finish exists in exactly that many. " if is_sure else ""
            return f"Turns left: {self.turns_left}. {promise}What is your move?"
        if self._puzzle_steps is None:
            return f"The game has ended ({self.outcome}): score {self.score}, progress {self.progress}."
        return f"The puzzle has ended ({self.outcome}): it is {'solved' if self._position.over else 'not solved'}."

    def play(self, reply: str | Mapping[str, Any] | M, *, cut_off: bool = False) -> M | None:
        """Play the move that a reply ends with and return it, or count a refusal and return None.

        A move that is already an object, ours or parsed JSON, is played as it is. `cut_off` says that the reply
        stopped at its length limit, and so may end in the middle of a thought. Raises `Refused` once it is `over`.
        """
        if self.over:
            raise game_over()
        if cut_off:
            self.refuse("Your reply was cut off at its length limit. Be briefer.")
            return None
        if not isinstance(reply, str | Mapping):
            try:
                reply = as_parsed(self._bound.write_move(self.game.check_move(reply)))
            except Malformed:
                raise wrong_type("reply", "a string, or a move of this game", reply) from None
        before = self._position
        try:
            if isinstance(reply, str):
                move = read_reply(self._bound, before, reply)
            else:
                move = read_object(self._bound, before, reply)
            self._position, _ = self.game.play(before, move)
        except WordboardError as error:
            self.refuse(
                f"{error.detail} {self._how_to_answer}" if isinstance(error, Malformed) else error.detail
            )
            return None
        self._previous = before
        self._reasons.clear()
        self.moves += (move,)
        self.progress = self._progress_at(self._position, self.progress)
        return move

    def refuse(self, reason: str) -> None:
        """Count a reply that your own harness cannot use, and tell the player why."""
        if self.over:
            raise game_over()
        self._reasons.append(require(reason, str, "reason", "a string"))
        self.refusals += 1

    def resign(self) -> None:
        """End the episode where it stands. Its score and progress still count."""
        self._resigned = True

    def record(self) -> dict[str, Any]:
        """Return the game so far as a record. That holds the seed, so keep it from the player until the end.

        Raises `Refused` if the episode began from a position other than a deal or a puzzle.
        """
        seed = self._position.state.seed
        if not _leads_to(self.game, seed, self._opening, self._first):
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
            self._bound, seed, [*self._opening, *self.moves], self._position.score, terms, meta
        )
        return as_parsed(record)


def _open(game: Game[P, M], start: object) -> tuple[P, list[M]]:
    """Return the first position, and the moves that lead to it. Those are never shown, as they could spoil a puzzle."""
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
