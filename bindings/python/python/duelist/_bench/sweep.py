"""`sweep`: a grid of values."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from .. import _cluster
from .._request import Hosting, Lineup, request, varying
from .._table import table
from .._values import Path, Value, count, seed_of, texts, threads_of
from ._result import RATE, Qualified, Record, parse, reading_rows

if TYPE_CHECKING:
    from distributed import Client
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True, repr=False)
class Sweep(Qualified):
    """A grid of results, from `sweep`."""

    seed: int
    fights: int
    keys: list[Record]
    measures: list[str] = field(default_factory=list)
    points: list[Record]
    errors: list[Record] = field(default_factory=list)

    def records(self) -> list[Record]:
        """A row for each point. A key whose values are all bare numbers has them as numbers."""
        return reading_rows(self.points)

    def __repr__(self) -> str:
        rows = self.records()
        keys = list(rows[0])[: len(self.keys)]
        return self._page(
            f"{len(rows):,} points of {self.fights:,} fights, seed {self.seed}",
            table(rows, (*keys, *(self.measures or (*RATE, "length")))),
        )


def sweep(
    fighter: Path,
    *rivals: Path,
    vary: Mapping[str, Value | None] | None = None,
    vary_rival: Mapping[str, Value | None] | None = None,
    measure: str | Iterable[str] = (),
    fights: int | None = None,
    seed: int = 1,
    threads: int | None = None,
    client: Client | None = None,
    shards: int | None = None,
    **changes: Unpack[Hosting],
) -> Sweep:
    """Plays every combination of some values, on the same seeds.

    A key of `vary` takes a list, a range as text (`"1m..3m:25cm"`), or `None` for all its choices.
    `measure` names what to report, such as `"share.throw"`. Each point plays 1,000 `fights` by
    default.
    """
    asked = request(
        vary=varying(vary, vary_rival),
        measures=texts("measure", measure),
        fights=count("fights", fights),
        seed=seed_of(seed),
    )
    job = _cluster.Job(Lineup.hosted(fighter, rivals, changes), "sweep", asked)
    return parse(Sweep, _cluster.play(job, threads_of(threads), client, shards))
