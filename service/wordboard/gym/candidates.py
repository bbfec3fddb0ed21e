"""WordMove as a choice among a few candidate moves, which a small network can learn."""

from typing import Any, NamedTuple

import numpy as np
from gymnasium.spaces import Discrete

from wordboard.core.arguments import as_count, require
from wordboard.core.chance import rand
from wordboard.core.grid import EMPTY
from wordboard.engine.library import suggest
from wordboard.games.encoding import Mask, Observation, scaled
from wordboard.games.wordmove.board import AREA, GRID
from wordboard.games.wordmove.rules import WordMove
from wordboard.games.wordmove.state import Action, Move, Position, Scramble, Submit
from wordboard.gym.environment import Info, WordMoveEnv, observation_space

_SUGGESTIONS = 4
_LETTER_MOVES = 3
_SAMPLE = 24  # the legal moves that are tried in order to find those
_WORD, _SUBMIT, _SCRAMBLE, _LETTERS = range(4)
_KINDS = [_WORD] * _SUGGESTIONS + [_SUBMIT, _SCRAMBLE] + [_LETTERS] * _LETTER_MOVES  # of each slot
_SLOTS = len(_KINDS)
_FEATURES = 11  # in a slot's row: four for its kind, and then `_effects`
_COUNTS = 5  # after the rows
_POINTS_A_REWARD = 1000  # with rewards in the thousands, PPO's value loss drowns its policy's


class Choices(NamedTuple):
    """The candidate moves of one turn, with their mask and observation. `moves` has None where `mask` has 0."""

    moves: tuple[Action | None, ...]
    mask: Mask
    observation: Observation


def choices(game: WordMove, position: Position, turns_left: int) -> Choices:
    """Return the candidates that WordMoveChoices-v1 would offer in a position. Raises `Malformed` for Excelsior.

    >>> game = wordboard.load_game("wordmove")
    >>> moves, mask, observation = wordboard.gym.choices(game, game.new("demo"), turns_left=300)
    >>> moves[0], mask.tolist()
    (Move(source=(3, 3), target=(2, 1)), [1, 1, 1, 1, 0, 0, 1, 1, 1])
    """
    require(game, WordMove, "game", "WordMove, from load_game").check_position(position)
    position, turns_left = game.without_seed(position), as_count(turns_left, "turns_left")
    moves = _candidates(game, position, turns_left)
    rows = np.zeros((_SLOTS, _FEATURES), np.float32)
    for row, kind, move in zip(rows, _KINDS, moves, strict=True):
        if move is not None:
            row[kind] = 1
            row[_LETTERS + 1 :] = _effects(game, position, move)
    counts = turns_left, position.points, position.score, position.next_letter_count
    room = position.state.cells.count(EMPTY) / AREA
    observation = np.concatenate([rows.ravel(), [*map(scaled, counts), room]], dtype=np.float32)
    return Choices(moves, np.array([move is not None for move in moves], np.int8), observation)


def _candidates(game: WordMove, position: Position, turns_left: int) -> tuple[Action | None, ...]:
    legal = game.legal_moves(position)
    last = legal[-2:]  # where submit and scramble are, if they are legal
    submit, scramble = (move if move in last else None for move in (Submit(), Scramble()))
    if submit and turns_left == 1:  # words that are still marked at the end count for nothing
        return (*_padded([], _SUGGESTIONS), submit, None, *_padded([], _LETTER_MOVES))
    suggested = [each.line[0] for each in suggest(game, position, limit=_SUGGESTIONS, offensive_words=())]
    for_letters = _letter_moves(game, position, legal)
    return (*_padded(suggested, _SUGGESTIONS), submit, scramble, *_padded(for_letters, _LETTER_MOVES))


def _padded(moves: list[Action], slots: int) -> list[Action | None]:
    return [*moves, *[None] * slots][:slots]


def _letter_moves(game: WordMove, position: Position, legal: list[Action]) -> list[Action]:
    """Choose moves that bring letters, the least harmful first, from a sample that depends only on the board."""
    state, lit = position.state, set(position.highlighted)
    sample = [legal[rand(state.cells, "sample", index, len(legal))] for index in range(_SAMPLE) if legal]

    def breaks_a_word(move: Move) -> bool:
        source, target = (state.cells[GRID.index(end)] for end in (move.source, move.target))
        return source != target and (move.source in lit or move.target in lit)

    points_kept: dict[Action, int] = {}
    for move in sorted((move for move in sample if isinstance(move, Move)), key=breaks_a_word):
        if (acted := game.act(state, move)).letters_due:
            points_kept[move] = Position(acted.state, False).points
            if len(points_kept) == _LETTER_MOVES and not breaks_a_word(move):  # these lose nothing
                break
    return sorted(points_kept, key=lambda move: -points_kept[move])


def _effects(game: WordMove, position: Position, move: Action) -> list[float]:
    """Return the features of a move: what is sure to follow from it, whatever chance then does."""
    state, _, letters, scrambles = game.act(position.state, move)
    after = Position(state._replace(marked=()) if scrambles else state, False)
    gain = after.score + after.points - position.score - position.points
    room = state.cells.count(EMPTY)
    counts = max(gain, 0), max(-gain, 0), after.points, after.multiplier, letters
    return [*map(scaled, counts), max(room - letters, 0) / AREA, letters > room]


class WordMoveChoicesEnv(WordMoveEnv):
    """The environment in which an action is a slot of `choices`, and plays the move that the slot holds."""

    def __init__(self, *, reward: str = "dense", **options: Any) -> None:
        super().__init__(reward=reward, **options)
        self.action_space = Discrete(_SLOTS)
        self.observation_space = observation_space(0, _SLOTS * _FEATURES + _COUNTS)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        observation, points, terminated, truncated, info = super().step(action)
        return observation, points / _POINTS_A_REWARD, terminated, truncated, info

    def _look(self, position: Position, turns_left: int) -> tuple[Observation, Mask]:
        assert isinstance(self.game, WordMove)
        moves, mask, observation = choices(self.game, position, turns_left)
        self._offered = [None if move is None else self._encoding.action_of(move) for move in moves]
        return observation, mask

    def _play(self, action: int) -> None:
        offered = self._offered[action]
        assert offered is not None  # the mask allowed it
        super()._play(offered)
