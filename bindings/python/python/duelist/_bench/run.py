"""`run`: one fight."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from .. import _native
from .._request import Hosting, Lineup, request
from .._values import Path, seed_of
from ._result import Qualified, Record, parse, pick

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True, repr=False)
class Fight(Qualified):
    """One fight, from `run`."""

    seed: int
    fighters: list[str]
    winner: str | None
    finish: str
    frames: int
    tick_rate: int
    hash: str
    events: list[Record]
    errors: list[Record] = field(default_factory=list)

    def records(self) -> list[Record]:
        """A row for each event."""
        columns = ("frame", "fighter", "kind", "name", "id", "target", "amount", "health")
        return [pick(event, *columns) for event in self.events]

    def __repr__(self) -> str:
        first, *rivals = self.fighters
        result = f"{self.winner} won" if self.winner else "A draw"
        return self._page(
            f"{first} against {' + '.join(rivals)}, seed {self.seed}, hash {self.hash}",
            [f"{result} ({self.finish}) after {self.frames / self.tick_rate:.1f}s."],
        )


def run(
    fighter: Path,
    *rivals: Path,
    seed: int = 1,
    replay: Path | None = None,
    **changes: Unpack[Hosting],
) -> Fight:
    """Plays one fight, and saves it to `replay` if that is given."""
    lineup = Lineup.hosted(fighter, rivals, changes)
    path = None if replay is None else os.fspath(replay)
    return parse(Fight, _native.run(lineup, request(seed=seed_of(seed)), path))
