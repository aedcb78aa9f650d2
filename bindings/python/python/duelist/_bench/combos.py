"""`combos`: the chains of moves that a decision can lead to."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .. import _native
from .._request import Changes, Lineup, moment, request
from .._table import table
from .._values import Path, Settings, count, text
from ._result import Qualified, Record, exact_odds, parse, pick

if TYPE_CHECKING:
    from typing_extensions import Unpack

Actions = str | int | Iterable[str | int]


@dataclass(frozen=True, kw_only=True, repr=False)
class Combos(Qualified):
    """A decision's chains of moves, from `combos`. Each `exact` is a `Fraction`. They sum to 1."""

    fighter: str
    combos: list[Record]
    longest: int | None
    """`None` if a chain can go on for ever. Unless it is `whole`, a longer one may exist."""
    endless: bool | None
    """`None` if that was not decided."""
    loop: list[str]
    """Some moves that an endless chain can repeat."""
    whole: bool
    missing: list[str]
    """Why an answer is not `whole`."""
    unapplied: list[str]
    """The effects that the brain waits for and that no move applies."""
    assumes: list[str]

    def records(self) -> list[Record]:
        """A row for each chain."""
        return [
            {"moves": ", ".join(it["moves"]), "length": len(it["moves"])}
            | pick(it, "probability", "exact", "ending", "error")
            for it in self.combos
        ]

    def __repr__(self) -> str:
        if self.endless:
            extent = "one can go on for ever"
        else:
            extent = f"the longest has {'' if self.whole else 'at least '}{self.longest} moves"
        lines = table(self.records(), ("probability", "exact", "ending", "moves"))
        lines += [f"Missing: {it}" for it in self.missing]
        if self.unapplied:
            effects = ", ".join(self.unapplied)
            lines.append(f"No move applies these effects, so nothing follows them: {effects}")
        return self._page(f"{self.fighter}, {extent}", lines + self.assumes)


def combos(
    fighter: Path,
    *rivals: Path,
    at: Settings | None = None,
    on: str | None = None,
    miss: bool = False,
    decisions: int | None = None,
    ignore: Actions = (),
    include: Actions = (),
    length: int | None = None,
    budget: int | None = None,
    **changes: Unpack[Changes],
) -> Combos:
    """Gives every chain of moves that the next decision can lead to, with exact odds.

    `at` and `on` are as for `odds`. Every blow lands, or with `miss` none does. `ignore` leaves
    moves out of the chains, and `include` lists other actions as if they were moves.
    """
    options = request(
        miss=bool(miss),
        decisions=count("decisions", decisions),
        ignore=_names(ignore),
        include=_names(include),
        length=count("length", length),
        budget=count("budget", budget),
    )
    asked = request(moment=moment(at, on, deep=False), options=json.loads(options))
    data = json.loads(_native.combos(Lineup.of(fighter, rivals, changes), asked))
    exact_odds(data["combos"])
    return parse(Combos, data)


def _names(actions: Actions) -> list[str]:
    return [name for name in text(actions).split(",") if name]
