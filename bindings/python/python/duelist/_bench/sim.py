"""`sim`: many fights."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from .. import _cluster
from .._request import Hosting, Lineup, request
from .._table import table
from .._values import Path, count, seed_of, share, threads_of
from ._result import RATE, Qualified, Record, interval, parse

if TYPE_CHECKING:
    from distributed import Client
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True, repr=False)
class Report(Qualified):
    """Many fights, from `sim`."""

    fights: int
    seed: int
    stopped: str
    frames: int
    tick_rate: int
    hash: str
    draws: int
    timeouts: int
    lengths: Record
    fighters: list[Record]
    extremes: Record
    errors: list[Record] = field(default_factory=list)
    coverage: Record | None = None
    precision: Record | None = None
    """If one was asked for: `wanted`, `achieved`, and whether it was `reached`."""

    def records(self) -> list[Record]:
        """A row for each fighter's wins, and for each of its moves, hits, damage, states, acts."""
        rows = []
        for own in self.fighters:
            totals = [("wins", None, own["wins"])] + [
                (measure, name, total)
                for measure in ("moves", "hits", "damage", "states", "acts")
                for name, total in own.get(measure, {}).items()
            ]
            rows += [
                {"fighter": own["name"], "measure": measure, "name": name, "total": total}
                | {"per_fight": total / self.fights}
                | interval(own if measure == "wins" else {})
                for measure, name, total in totals
            ]
        return rows

    def __repr__(self) -> str:
        rows = [own | interval(own) for own in self.fighters]
        lines = table(rows, ("name", "wins", *RATE))
        return self._page(
            f"{self.fights:,} fights, {self.draws:,} draws, seed {self.seed}, hash {self.hash}",
            lines,
        )


def sim(
    fighter: Path,
    *rivals: Path,
    fights: int | None = None,
    precision: float | None = None,
    coverage: bool = False,
    seed: int = 1,
    threads: int | None = None,
    client: Client | None = None,
    shards: int | None = None,
    **changes: Unpack[Hosting],
) -> Report:
    """Plays many fights, 1,000 by default.

    With `precision`, such as 0.005, it plays until each win rate is known that closely either way,
    and `fights` is the most.
    """
    asked = request(
        fights=count("fights", fights),
        precision=share("precision", precision),
        coverage=bool(coverage),
        seed=seed_of(seed),
    )
    job = _cluster.Job(Lineup.hosted(fighter, rivals, changes), "sim", asked)
    return parse(Report, _cluster.play(job, threads_of(threads), client, shards))
