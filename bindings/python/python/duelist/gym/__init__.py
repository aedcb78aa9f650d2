"""A Gymnasium environment in which the learner fights a boss. Importing this registers it."""

try:
    import gymnasium
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError("duelist.gym needs Gymnasium: install duelist[gym]") from missing

from ._env import BossEnv

__all__ = ["BossEnv"]

BossEnv.__module__ = __name__
gymnasium.register("duelist/Boss-v0", entry_point="duelist.gym:BossEnv")
