"""`odds`: the odds of a decision."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from .. import _native
from .._error import Error
from .._request import Changes, Lineup, moment, request
from .._table import table
from .._values import Path, Settings, Value, count, items, seed_of, text
from ._result import Qualified, Record, conditions, exact_odds, interval, parse, pick

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True, repr=False)
class Odds(Qualified):
    """A decision's odds, from `odds`. Each `exact` is a `Fraction`, or `None` if it was sampled.

    A map has `axes`, `cells` and `moves` in place of `outcomes` and `read`. Where its odds vary, an
    outcome has a `weight` formula and no `exact`. With `across`, those fields are in each of
    `values`.
    """

    fighter: str
    outcomes: list[Record] = field(default_factory=list)
    read: list[list[str]] = field(default_factory=list)
    whole: bool | None = None
    """Whether a map covers every situation. `None` for what is not one map."""
    missing: list[str] = field(default_factory=list)
    """What a map that is not `whole` leaves out."""
    axes: list[Record] = field(default_factory=list)
    cells: list[Record] = field(default_factory=list)
    moves: dict[str, list[str]] = field(default_factory=dict)
    errors: list[Record] = field(default_factory=list)
    across: str | None = None
    values: list[Record] = field(default_factory=list)

    def records(self) -> list[Record]:
        """A row for each outcome, with `when` it applies in a map, and the `value` of `across`."""
        return _rows(self.outcomes, self.cells) + [
            pick(variant, "value") | row
            for variant in self.values
            for row in _rows(variant.get("outcomes", []), variant.get("cells", []))
        ]

    def __repr__(self) -> str:
        rows = self.records()
        how = "estimated" if any(row.get("ci95_low") is not None for row in rows) else "exact"
        odds = ("probability", "exact", "weight", "ci95_low", "ci95_high")
        missing = self.missing + [part for it in self.values for part in it.get("missing", [])]
        lines = table(rows, ("value", "name", *odds, "when"))
        return self._page(f"{self.fighter}, {how}", lines + [f"Missing: {it}" for it in missing])


def _rows(outcomes: list[Record], cells: list[Record]) -> list[Record]:
    columns = ("name", "probability", "exact")
    return [pick(it, *columns) | interval(it) for it in outcomes] + [
        {"when": conditions(cell)} | pick(it, *columns) | _weight(it)
        for cell in cells
        for it in cell["outcomes"]
    ]


def _weight(outcome: Record) -> Record:
    return pick(outcome, "weight") if "weight" in outcome else {}


def odds(
    fighter: Path,
    *rivals: Path,
    at: Settings | None = None,
    on: str | None = None,
    deep: bool = False,
    full: bool = False,
    map: bool = False,
    across: str | Mapping[str, Value | None] | None = None,
    sample: int | None = None,
    seed: int = 1,
    **changes: Unpack[Changes],
) -> Odds:
    """Gives the exact odds of the next decision, or with `map` the whole decision table.

    `at` sets senses and variables, as in `{"distance": 2.5, "cooling": [3010, 3030]}`.
    `across` compares the choices of a key, or some values of it, as in `{"reach": ["2m", "3m"]}`.
    """
    asked = request(
        moment=moment(at, on, deep, full),
        map=bool(map),
        across=_across(across),
        sample=count("sample", sample),
        seed=seed_of(seed),
    )
    data = json.loads(_native.odds(Lineup.of(fighter, rivals, changes), asked))
    for variant in data.get("values", [data]):
        for holder in variant.get("cells", [variant]):
            exact_odds(holder["outcomes"])
    return parse(Odds, data)


def _across(across: str | Mapping[str, Value | None] | None) -> str | None:
    if across is None or isinstance(across, str):
        return across
    match items("across", across):
        case [(key, None)]:
            return key
        case [(key, values)]:
            return f"{key}={text(values)}"
    raise Error(f"`across` compares one key, not {len(across)}")
