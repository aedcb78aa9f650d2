"""`tune`: values that give a wanted result."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from .. import _native
from .._error import Error
from .._request import Hosting, Lineup, request, varying
from .._table import table
from .._values import Path, Settings, Value, optional_text, pairs, seed_of, threads_of
from ._result import RATE, Qualified, Record, parse, reading_rows

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True, repr=False)
class Tuning(Qualified):
    """The values that a search found, from `tune`."""

    aim: Record
    outcome: Literal["reached", "borderline", "out_of_reach", "best"]
    keys: list[Record]
    """Each has its `key`, the value that it had (`from`) and the one that was found (`to`)."""
    spent: str | None
    before: Record
    after: Record
    seed: int
    fresh_seed: int
    fights: int
    refused: int
    tried: list[Record]
    errors: list[Record]
    edit: Record

    def records(self) -> list[Record]:
        """A row for each combination that the search tried."""
        return reading_rows(self.tried)

    def __repr__(self) -> str:
        measure = self.aim["measure"]
        [after] = reading_rows([self.after])
        ends = RATE[1:] if measure == "win_rate" else (f"{measure}_{end}" for end in RATE[1:])
        lines = table(self.keys, ("key", "from", "to")) + table([after], (measure, *ends))
        return self._page(f"{self.outcome}, after {self.fights:,} fights, seed {self.seed}", lines)


def tune(
    fighter: Path,
    *rivals: Path,
    target: Settings | None = None,
    maximise: str | None = None,
    minimise: str | None = None,
    vary: Mapping[str, Value | None] | None = None,
    vary_rival: Mapping[str, Value | None] | None = None,
    budget: str | float | None = None,
    within: str | float | None = None,
    seed: int = 1,
    threads: int | None = None,
    **changes: Unpack[Hosting],
) -> Tuning:
    """Searches `vary` for values that meet a `target`, or that `maximise` or `minimise` a measure.

    A target is one measure and its value, as in `{"win_rate": "30%"}`. One that is out of reach is
    a result, and not raised: see `outcome`.
    """
    targets = pairs("target", target)
    if len(targets) > 1:
        raise Error(f"`target` is one measure and its value, not {len(targets)}")
    asked = request(
        target=targets[0] if targets else None,
        maximise=optional_text(maximise),
        minimise=optional_text(minimise),
        vary=varying(vary, vary_rival),
        budget=optional_text(budget),
        within=optional_text(within),
        seed=seed_of(seed),
    )
    lineup = Lineup.hosted(fighter, rivals, changes)
    return parse(Tuning, _native.tune(lineup, asked, threads_of(threads)))
