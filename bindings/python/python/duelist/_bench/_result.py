"""What the results share. Their fields are those of the command line's `--json`."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, field, fields
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeVar

from .._table import visible

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Record = dict[str, Any]
R = TypeVar("R", bound="DataclassInstance")

RATE = ("win_rate", "ci95_low", "ci95_high")


def parse(kind: type[R], document: str | Record) -> R:
    data = json.loads(document) if isinstance(document, str) else document
    return kind(**{it.name: data[it.name] for it in fields(kind) if it.name in data})


def exact_odds(outcomes: list[Record]) -> None:
    """Turns the `exact` text of each outcome into a `Fraction`."""
    for outcome in outcomes:
        outcome["exact"] = outcome["exact"] and Fraction(outcome["exact"])


def pick(record: Record, *keys: str) -> Record:
    return {key: record.get(key) for key in keys}


def interval(record: Record, prefix: str = "") -> Record:
    low, high = record.get("ci95") or (None, None)
    return {f"{prefix}ci95_low": low, f"{prefix}ci95_high": high}


def score(record: Record) -> Record:
    return pick(record, "fights", "wins", "draws", "losses", "win_rate") | interval(record)


def apart(own: Record, figures: Record, prefix: str) -> Record:
    """The user's own columns, renamed where a figure has their name."""
    return {prefix + key if key in figures else key: value for key, value in own.items()}


def reading_rows(points: list[Record]) -> list[Record]:
    """A row for each point. A key whose values are all bare numbers has them as numbers."""
    keys = {key for point in points for key in point["values"]}
    kinds = {key: _kind_of([point["values"][key] for point in points]) for key in keys}
    rows = []
    for point in points:
        figures = score(point)
        for name, estimate in ({"length": point["length"]} | point.get("measures", {})).items():
            if name != "win_rate":
                figures |= {name: estimate["value"]} | interval(estimate, f"{name}_")
        values = {key: kinds[key](value) for key, value in point["values"].items()}
        rows.append(apart(values, figures, "key.") | figures)
    return rows


def _kind_of(values: list[str]) -> type:
    for kind, pattern in ((int, r"-?[0-9]+"), (float, r"-?[0-9]+(\.[0-9]+)?")):
        if all(re.fullmatch(pattern, value) for value in values):
            return kind
    return str


@dataclass(frozen=True, kw_only=True, repr=False)
class Qualified:
    """A result, with what its reader must be told."""

    caveats: list[str]
    """What the fighters' files say about their own numbers."""
    assumptions: list[Record] = field(default_factory=list)
    """What is assumed for Lua scripts: `fighter`, `key`, `value` and `about`."""
    warnings: list[str] = field(default_factory=list)
    """What the game would reject in a script, and what a roster probably does not mean."""

    def _page(self, heading: str, lines: list[str]) -> str:
        notes = [f"Warning: {warning}" for warning in self.warnings]
        notes += [line for caveat in self.caveats for line in caveat.split("\n")]
        if self.assumptions:
            notes.append(f"It rests on {len(self.assumptions)} assumptions: see `.assumptions`.")
        if getattr(self, "errors", None):
            notes.append("A brain raised errors, and fought on: see `.errors`.")
        return "\n".join(map(visible, [f"{type(self).__name__}: {heading}", *lines, *notes]))


def conditions(cell: Record) -> str:
    """The clauses of a cell of a map, as one condition."""
    texts = [clause["text"] for clause in cell["when"]]
    return " and ".join(f"({it})" if " or " in it and len(texts) > 1 else it for it in texts)
