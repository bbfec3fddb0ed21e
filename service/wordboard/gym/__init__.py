"""Both games as Gymnasium environments, which importing this registers. The names in `__all__` are public."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    if error.name != "gymnasium":
        raise
    raise ModuleNotFoundError(
        'wordboard.gym needs the extra "gym". In your clone of Wordboard, run: pip install ".[gym]"',
        name=error.name,
    ) from None

from wordboard.gym.batch.environment import ExcelsiorBatch
from wordboard.gym.environment import GameEnv
from wordboard.gym.functions import action_mask, action_of, move_of, observe

__all__ = ["ExcelsiorBatch", "GameEnv", "action_mask", "action_of", "move_of", "observe"]

# The environments check their own order of calls, so `make` adds no wrapper that would hide `action_masks`.
gymnasium.register(
    "wordboard/Excelsior-v1",
    entry_point="wordboard.gym.environment:ExcelsiorEnv",
    vector_entry_point="wordboard.gym:ExcelsiorBatch",
    order_enforce=False,
    disable_env_checker=True,
)
gymnasium.register(
    "wordboard/WordMove-v1",
    entry_point="wordboard.gym.environment:WordMoveEnv",
    order_enforce=False,
    disable_env_checker=True,
)
