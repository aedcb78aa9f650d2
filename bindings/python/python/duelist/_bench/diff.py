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
from ._result import Qualified, Record, conditions, exact_odds, parse, pick

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True, repr=False)
class Diff(Qualified):
    """What an edit changed, from `diff`."""

    a: str
    b: str
    same: bool | None
    """Whether the brains order and remember the same in every situation; `None` if undecided."""
    differences: list[Record]
    """Where they part. `at` and `on` show each: A does `outcomes` there, and B does `beside`."""
    undecided: list[Record]
    cells: list[Record]
    """The differences that the decision table of the moment shows."""
    no_table: str | None
    win_rate: Record | None
    errors: list[Record]

    def records(self) -> list[Record]:
        """A row for each outcome whose odds moved, with `when` it applies and `on` which event."""
        rows = []
        for difference in self.differences:
            place = {"when": conditions(difference)} | pick(difference, "on", "about")
            a = {outcome["name"]: outcome["exact"] for outcome in difference["outcomes"]}
            b = {outcome["name"]: outcome["exact"] for outcome in difference["beside"]}
            both = ({"name": name, "a": a.get(name, 0), "b": b.get(name, 0)} for name in a | b)
            rows += [place | row for row in both if row["a"] != row["b"]]
        return rows

    def __repr__(self) -> str:
        lines = ["The brains are the same."] if self.same else []
        lines += table(self.records(), ("name", "a", "b", "on", "when"))
        lines += [f"Undecided: {part['reason']}." for part in self.undecided]
        if self.no_table:
            lines.append(f"The brains could not be compared: {self.no_table}.")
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
    full: bool = False,
    fights: int | None = None,
    seed: int = 1,
    threads: int | None = None,
    **changes: Unpack[Hosting],
) -> Diff:
    """Compares the brains of two versions of a fighter, and their win rates on the same seeds.

    B is the fighter `b`, or else `a` again, changed by `set_b`. Each plays 1,000 `fights`.
    """
    if b is None and not set_b:
        raise Error("there is nothing to compare with; give `b` or `set_b`")
    asked = request(
        moment=moment(at, on, deep, full), fights=count("fights", fights), seed=seed_of(seed)
    )
    lineup = Lineup.hosted(a, rivals, changes)
    edited = None if b is None else os.fsdecode(b)
    answer = _native.diff(lineup, edited, pairs("set_b", set_b), asked, threads_of(threads))
    data = json.loads(answer)
    for cell in data["cells"] + data["differences"]:
        exact_odds(cell["outcomes"] + cell["beside"])
    return parse(Diff, data)
