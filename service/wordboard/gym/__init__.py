"""Both games as Gymnasium environments, which importing this registers. The names in `__all__` are public."""

from dataclasses import replace
from functools import partial
from typing import Any

try:
    import gymnasium
except ModuleNotFoundError as error:
    if error.name != "gymnasium":
        raise
    raise ModuleNotFoundError(
        'wordboard.gym needs the extra "gym". In your clone of Wordboard, run: pip install ".[gym]"',
        name=error.name,
    ) from None

from gymnasium import VectorizeMode
from gymnasium.envs.registration import EnvSpec, find_highest_version, get_env_id, parse_env_id
from gymnasium.vector import AutoresetMode, VectorEnv

from wordboard.core.arguments import as_count
from wordboard.core.game import Game, M, P
from wordboard.games.encoding import Mask, Observation
from wordboard.gym.batch import ExcelsiorBatch, checked_autoreset
from wordboard.gym.candidates import choices
from wordboard.gym.environment import GameEnv, checked_action, encoding_of

__all__ = [
    "ExcelsiorBatch",
    "GameEnv",
    "action_mask",
    "action_of",
    "choices",
    "make_vec",
    "move_of",
    "observe",
]

# The environments check their own order of calls, so `make` adds no wrapper that would hide `action_masks`.
_register = partial(gymnasium.register, order_enforce=False, disable_env_checker=True)
_register(
    "wordboard/Excelsior-v1",
    "wordboard.gym.environment:ExcelsiorEnv",
    vector_entry_point="wordboard.gym.batch:excelsior_vector",
)
_register("wordboard/WordMove-v1", "wordboard.gym.environment:WordMoveEnv")
_register("wordboard/WordMoveChoices-v1", "wordboard.gym.candidates:WordMoveChoicesEnv")


def make_vec(
    id: str | EnvSpec,
    num_envs: int | None = None,
    vectorization_mode: VectorizeMode | str | None = None,
    *,
    autoreset_mode: AutoresetMode | str | None = None,
    **options: Any,
) -> VectorEnv[Any, Any, Any]:
    """Make a vector as `gymnasium.make_vec` does, but with one `autoreset_mode` argument for every kind of vector.

    Gymnasium wants that among the options for a batch, and in `vector_kwargs` for vectors of its own. What is left out
    comes from the spec. Raises `Malformed` for an option that the environment refuses.

    >>> observations, info = wordboard.gym.make_vec("wordboard/Excelsior-v1", 4, autoreset_mode="SameStep").reset()
    >>> observations.shape
    (4, 253)
    """
    spec = id if isinstance(id, EnvSpec) else _spec_of(id)
    given = {"num_envs": num_envs, "vectorization_mode": vectorization_mode, "autoreset_mode": autoreset_mode}
    options = spec.kwargs | options | {name: value for name, value in given.items() if value is not None}
    vector = dict(options.pop("vector_kwargs", None) or {})
    rule = options.pop("autoreset_mode", vector.pop("autoreset_mode", AutoresetMode.NEXT_STEP))
    batched = spec.vector_entry_point and not (vector or options.get("wrappers") or spec.additional_wrappers)
    mode = VectorizeMode(
        options.setdefault("vectorization_mode", "vector_entry_point" if batched else "sync")
    )
    holder = options if mode is VectorizeMode.VECTOR_ENTRY_POINT else vector
    holder["autoreset_mode"] = checked_autoreset(rule).value  # text, which a spec's `to_json` can write
    return gymnasium.make_vec(replace(spec, kwargs={}), vector_kwargs=vector, **options)


def _spec_of(id: str) -> EnvSpec:
    """Look an environment up by its id. An id without a version means the latest, as it does to `gymnasium.make`."""
    namespace, name, version = parse_env_id(id.removeprefix(f"{__name__}:"))
    chosen = find_highest_version(namespace, name) if version is None else version
    return gymnasium.spec(get_env_id(namespace, name, chosen))


def action_of(game: Game[P, M], move: M) -> int:
    """Return a move's action number, which is the same in every position. Raises `Malformed` for another game's move.

    >>> wordboard.gym.action_of(wordboard.load_game("excelsior"), wordboard.Step((2, 1)))
    11
    """
    return encoding_of(game).action_of(game.check_move(move))


def move_of(game: Game[P, M], action: Any) -> M:
    """Return the move that an action number stands for. Raises `Malformed` if the number is out of range.

    >>> wordboard.gym.move_of(wordboard.load_game("wordmove"), 28_730)
    Submit()
    """
    encoding = encoding_of(game)
    return encoding.move_of(checked_action(action, encoding.actions))


def action_mask(game: Game[P, M], position: P) -> Mask:
    """Return 1 for each action that is legal in a position, and 0 for the others.

    Raises `Malformed` for another game's position, and `Refused` for one that cannot be played from.

    >>> game = wordboard.load_game("excelsior")
    >>> wordboard.gym.action_mask(game, game.new("demo")).nonzero()[0].tolist()
    [6, 7, 8, 11, 13, 16, 17, 18]
    """
    encoding = encoding_of(game)
    game.check_playable(position)
    return encoding.mask(position)


def observe(game: Game[P, M], position: P, turns_left: int) -> Observation:
    """Return the observation that an environment would give of a position. Raises `Malformed` for another game's.

    >>> game = wordboard.load_game("excelsior")
    >>> wordboard.gym.observe(game, game.new("demo"), turns_left=300).shape
    (253,)
    """
    encoding = encoding_of(game)
    game.check_position(position)
    return encoding.observe(position, as_count(turns_left, "turns_left"))
