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
    """`gymnasium.make_vec`, with one spelling of `autoreset_mode` for every environment and kind of vector.

    Gymnasium wants it among the options for a batch, and in `vector_kwargs` for vectors of its own.
    What is left out comes from the spec.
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
    """A move's number, which is the same in every position."""
    return encoding_of(game).action_of(game.check_move(move))


def move_of(game: Game[P, M], action: Any) -> M:
    """The move that has this number."""
    encoding = encoding_of(game)
    return encoding.move_of(checked_action(action, encoding.actions))


def action_mask(game: Game[P, M], position: P) -> Mask:
    """1 for each action that is legal in the position, and 0 for the others."""
    encoding = encoding_of(game)
    game.check_playable(position)
    return encoding.mask(position)


def observe(game: Game[P, M], position: P, turns_left: int) -> Observation:
    """The observation that an environment would give."""
    encoding = encoding_of(game)
    game.check_position(position)
    return encoding.observe(position, as_count(turns_left, "turns_left"))
