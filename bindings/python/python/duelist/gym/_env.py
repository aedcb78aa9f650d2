"""The environment."""

from __future__ import annotations

import json
import os
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from gymnasium.utils import EzPickle
from numpy.typing import NDArray

from .. import _native
from .._error import Error, unknown
from .._request import Changes, Lineup
from .._schema import Schema
from .._values import Path, seed_of, whole
from ._picture import picture
from ._senses import Scaler

if TYPE_CHECKING:
    from typing_extensions import Unpack

Observation: TypeAlias = NDArray[np.float32]

PRIZES = {"win": 1.0, "loss": -1.0, "draw": 0.0, None: 0.0}
# Every JSON reader keeps a smaller seed whole.
SEEDS = 2**53


class BossEnv(gymnasium.Env[Observation, SupportsIndex], EzPickle):
    """The learner has the body of `player`, by default the rival that the boss's file names.

    An action lasts `frame_skip` of the player's turns. A step's reward is the share of the boss's
    health that was taken less the share of the player's, with 1 more for a win and 1 less for a
    loss.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 30}  # noqa: RUF012

    action_names: tuple[str, ...]
    observation_names: tuple[str, ...]
    caveats: list[str]
    assumptions: list[dict[str, str]]
    warnings: list[str]

    def __init__(
        self,
        boss: Path = "knight",
        player: Path | None = None,
        *,
        frame_skip: int = 4,
        render_mode: str | None = None,
        **changes: Unpack[Changes],
    ) -> None:
        EzPickle.__init__(
            self, boss, player, frame_skip=frame_skip, render_mode=render_mode, **changes
        )
        if render_mode not in (None, "ansi"):
            raise Error(f"`render_mode` is `ansi` or None, not `{render_mode}`")
        self.render_mode = render_mode
        self._turns = whole("frame_skip", frame_skip, high=1000)
        self._venue = _native.Venue(Lineup.of(boss, [] if player is None else [player], changes))
        self._episode: _native.Episode | None = None

        about = json.loads(self._venue.cast())
        schema = Schema(self._venue.schema().text())
        self.caveats = about["caveats"]
        self.assumptions = about.get("assumptions", [])
        self.warnings = about.get("warnings", [])
        self._cast = about["cast"]
        self._scale = Scaler(schema)
        self.action_names = tuple(self._venue.action_names())
        self.observation_names = self._scale.names
        self.action_space = gymnasium.spaces.Discrete(len(self.action_names))
        self.observation_space = gymnasium.spaces.Box(-1, 1, (len(self._scale.names),), np.float32)
        self.metadata = self.metadata | {"render_fps": schema.tick_rate / self._turns}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begins a fight. `options={"seed": n}` chooses the fight's own seed."""
        super().reset(seed=seed)
        options = options or {}
        for stray in options.keys() - {"seed"}:
            raise unknown("option", stray, ["seed"])
        own = seed_of(options["seed"]) if options else int(self.np_random.integers(SEEDS))
        self._episode = self._venue.start(own)
        self._sight = self._episode.sight()
        return self._observe(), self._info() | {"seed": own}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """A fight that someone wins is terminated. A draw by the clock is truncated."""
        episode = self._begun()
        chosen = whole("action", action, 0, len(self.action_names) - 1)
        if self._sight["outcome"] is not None:
            raise Error("the fight is over; call `reset`")
        before = self._lead()
        self._sight = episode.act(chosen, self._turns)
        outcome = self._sight["outcome"]
        reward = self._lead() - before + PRIZES[outcome]
        truncated = outcome == "draw" and self._sight["timeout"]
        terminated = outcome is not None and not truncated
        return self._observe(), reward, terminated, truncated, self._info()

    def render(self) -> Any:
        """With `render_mode="ansi"`, the arena and each fighter's health, as text."""
        if self.render_mode is None:
            return None
        arena = picture(self._begun().scene(), self._cast)
        return f"Frame {self._sight['frame']}\n{arena}\n"

    def save_replay(self, path: Path) -> None:
        """Saves this episode. If it is not over, the fight plays on with no further orders."""
        self._begun().save_replay(os.fspath(path))

    def close(self) -> None:
        self._episode = None

    def _begun(self) -> _native.Episode:
        if self._episode is None:
            raise Error("no episode has begun; call `reset`")
        return self._episode

    def _observe(self) -> Observation:
        return self._scale(self._sight["senses"], self._sight["committed"])

    def _shares(self) -> list[float]:
        return [left / most for left, most in self._sight["health"][:2]]

    def _lead(self) -> float:
        boss, player = self._shares()
        return player - boss

    def _info(self) -> dict[str, Any]:
        sight, (boss, player) = self._sight, self._shares()
        info = {"frame": sight["frame"], "hp": player, "boss_hp": boss}
        ending = {"outcome": sight["outcome"], "hash": sight["hash"]}
        return info if sight["outcome"] is None else info | ending
