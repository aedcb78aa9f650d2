"""`diff`: what an edit changed."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .. import _native
from .._error import Error
from .._request import Hosting, Lineup, moment, request
from .._table import table
from .._values import Path, Settings, count, pairs, seed_of, threads_of
from ._result import Qualified, Record, exact_odds, parse

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True, repr=False)
class Diff(Qualified):
    """What an edit changed, from `diff`."""

    a: str
    b: str
    cells: list[Record]
    """Those of the decision table whose odds moved: A's are `outcomes`, and B's are `beside`."""
    no_table: str | None
    win_rate: Record | None
    errors: list[Record]

    def records(self) -> list[Record]:
        """A row for each outcome whose odds moved, with `when` it applies."""
        rows = []
        for cell in self.cells:
            when = " and ".join(clause["text"] for clause in cell["when"])
            a = {outcome["name"]: outcome["exact"] for outcome in cell["outcomes"]}
            b = {outcome["name"]: outcome["exact"] for outcome in cell["beside"]}
            both = ({"name": name, "a": a.get(name, 0), "b": b.get(name, 0)} for name in a | b)
            rows += [{"when": when} | row for row in both if row["a"] != row["b"]]
        return rows

    def __repr__(self) -> str:
        lines = table(self.records(), ("name", "a", "b", "when"))
        if self.no_table:
            lines.append(f"There is no table to compare: {self.no_table}.")
        if self.win_rate:
            before, after = self.win_rate["win_rates"]
            low, high = self.win_rate["ci95"]
            change = f"95% interval of the change: {low:+.3f} to {high:+.3f}"
            lines.append(f"The win rate went from {before:.3f} to {after:.3f} ({change}).")
        return self._page(f"A is {self.a}, and B is {self.b}", lines)


def diff(
    a: Path,
    b: Path | None = None,
    *rivals: Path,
    set_b: Settings | None = None,
    at: Settings | None = None,
    on: str | None = None,
    deep: bool = False,
    fights: int | None = None,
    seed: int = 1,
    threads: int | None = None,
    **changes: Unpack[Hosting],
) -> Diff:
    """Compares the odds of two versions of a fighter, and their win rates on the same seeds.

    B is the fighter `b`, or else `a` again, changed by `set_b`. Each plays 1,000 `fights`.
    """
    if b is None and not set_b:
        raise Error("there is nothing to compare with; give `b` or `set_b`")
    asked = request(moment=moment(at, on, deep), fights=count("fights", fights), seed=seed_of(seed))
    lineup = Lineup.hosted(a, rivals, changes)
    edited = None if b is None else os.fsdecode(b)
    answer = _native.diff(lineup, edited, pairs("set_b", set_b), asked, threads_of(threads))
    data = json.loads(answer)
    for cell in data["cells"]:
        exact_odds(cell["outcomes"] + cell["beside"])
    return parse(Diff, data)
