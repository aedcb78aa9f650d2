"""`verify`: fights that break a rule."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .. import _native
from .._request import Changes, Lineup, request
from .._table import table
from .._values import Path, count, seed_of, texts, threads_of
from ._result import Qualified, Record, interval, parse, pick

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True, repr=False)
class Verification(Qualified):
    """What became of each rule, from `verify`."""

    held: bool
    seed: int
    fights: int
    rules: list[Record]
    hunt: Record | None
    errors: list[Record]
    saved: list[str]
    why: list[Record]

    def records(self) -> list[Record]:
        """A row for each rule."""
        return [
            pick(it, "rule", "held", "fights", "broken_in", "tested", "tested_in", "rate")
            | interval(it)
            | pick(it, "upper_bound")
            for it in self.rules
        ]

    def __repr__(self) -> str:
        lines = table(self.rules, ("rule", "held", "broken_in", "tested_in", "upper_bound"))
        if any(rule["tested"] == 0 and not rule["witness"] for rule in self.rules):
            lines.append("A rule that was never put to the test has not held.")
        if any(rule["held"] for rule in self.rules):
            lines.append("A rule that held was only sampled. That is not a proof.")
        return self._page(f"{self.fights:,} fights, seed {self.seed}", lines)


def verify(
    fighter: Path,
    *rivals: Path,
    rules: str | Iterable[str] = (),
    fights: int | None = None,
    witness: Path | None = None,
    hunt: bool = False,
    hunt_fights: int | None = None,
    seed: int = 1,
    threads: int | None = None,
    **changes: Unpack[Changes],
) -> Verification:
    """Looks for fights that break `rules`, by default those in the fighter's file.

    It samples 10,000 fights, or 2,000 before a `hunt` of up to 4,000. The shortest that breaks a
    rule is saved as `witness`, with `-2`, `-3` in the name for further rules.
    """
    asked = request(
        rules=texts("rules", rules),
        fights=count("fights", fights),
        hunt=bool(hunt),
        hunt_fights=count("hunt_fights", hunt_fights),
        seed=seed_of(seed),
    )
    lineup = Lineup.of(fighter, rivals, changes)
    path = None if witness is None else os.fspath(witness)
    return parse(Verification, _native.verify(lineup, asked, path, threads_of(threads)))
