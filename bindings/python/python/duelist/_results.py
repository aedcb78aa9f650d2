"""What the bench answers. The fields are those of the command line's `--json`."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, field, fields
from fractions import Fraction
from typing import Any, TypeVar

from ._table import table, visible

Record = dict[str, Any]
R = TypeVar("R", "Fight", "Report", "Odds", "Checkup", "Verification", "Sweep", "Tournament")

RATE = ("win_rate", "ci95_low", "ci95_high")


def parse(kind: type[R], document: str) -> R:
    data = json.loads(document)
    if kind is Odds:
        for holder in data.get("cells", [data]):
            for outcome in holder["outcomes"]:
                outcome["exact"] = outcome["exact"] and Fraction(outcome["exact"])
    return kind(**{it.name: data[it.name] for it in fields(kind) if it.name in data})


def _pick(record: Record, *keys: str) -> Record:
    return {key: record.get(key) for key in keys}


def _interval(record: Record, prefix: str = "") -> Record:
    low, high = record.get("ci95") or (None, None)
    return {f"{prefix}ci95_low": low, f"{prefix}ci95_high": high}


def _score(record: Record) -> Record:
    return _pick(record, "fights", "wins", "draws", "losses", "win_rate") | _interval(record)


def _apart(own: Record, figures: Record, prefix: str) -> Record:
    """The user's own columns, renamed where a figure has their name."""
    return {prefix + key if key in figures else key: value for key, value in own.items()}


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
        notes = [f"Warning: {warning}" for warning in self.warnings] + self.caveats
        if self.assumptions:
            notes.append(f"It rests on {len(self.assumptions)} assumptions: see `.assumptions`.")
        if getattr(self, "errors", None):
            notes.append("A brain raised errors, and fought on: see `.errors`.")
        return "\n".join(map(visible, [f"{type(self).__name__}: {heading}", *lines, *notes]))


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
        return [_pick(event, *columns) for event in self.events]

    def __repr__(self) -> str:
        first, *rivals = self.fighters
        result = f"{self.winner} won" if self.winner else "A draw"
        return self._page(
            f"{first} against {' + '.join(rivals)}, seed {self.seed}, hash {self.hash}",
            [f"{result} ({self.finish}) after {self.frames / self.tick_rate:.1f}s."],
        )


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
                | _interval(own if measure == "wins" else {})
                for measure, name, total in totals
            ]
        return rows

    def __repr__(self) -> str:
        rows = [own | _interval(own) for own in self.fighters]
        lines = table(rows, ("name", "wins", *RATE))
        if self.precision and not self.precision["reached"]:
            lines.append("The precision was missed: see `.precision`.")
        return self._page(
            f"{self.fights:,} fights, {self.draws:,} draws, seed {self.seed}, hash {self.hash}",
            lines,
        )


@dataclass(frozen=True, kw_only=True, repr=False)
class Odds(Qualified):
    """A decision's odds, from `odds`. Each `exact` is a `Fraction`, or `None` if it was sampled.

    A map has `axes`, `cells` and `moves` in place of `outcomes` and `read`.
    """

    fighter: str
    outcomes: list[Record] = field(default_factory=list)
    read: list[list[str]] = field(default_factory=list)
    axes: list[Record] = field(default_factory=list)
    cells: list[Record] = field(default_factory=list)
    moves: dict[str, list[str]] = field(default_factory=dict)

    def records(self) -> list[Record]:
        """A row for each outcome, and in a map for each cell's, with `when` it applies."""
        columns = ("name", "probability", "exact")
        return [_pick(it, *columns) | _interval(it) for it in self.outcomes] + [
            {"when": " and ".join(clause["text"] for clause in cell["when"])} | _pick(it, *columns)
            for cell in self.cells
            for it in cell["outcomes"]
        ]

    def __repr__(self) -> str:
        how = "estimated" if any(it["exact"] is None for it in self.outcomes) else "exact"
        columns = ("name", "probability", "exact", "ci95_low", "ci95_high", "when")
        return self._page(f"{self.fighter}, {how}", table(self.records(), columns))


@dataclass(frozen=True, kw_only=True, repr=False)
class Checkup:
    """What `check` found."""

    files: int
    findings: list[Record]

    @property
    def passed(self) -> bool:
        """Whether no finding is an error."""
        return all(finding["severity"] != "error" for finding in self.findings)

    def records(self) -> list[Record]:
        """A row for each finding."""
        return [dict(finding) for finding in self.findings]

    def __repr__(self) -> str:
        lines = table(self.findings, ("file", "line", "severity", "code", "message"))
        return "\n".join([f"Checkup: {self.files} checked, {len(self.findings)} found", *lines])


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
            _pick(it, "rule", "held", "fights", "broken_in", "tested", "tested_in", "rate")
            | _interval(it)
            | _pick(it, "upper_bound")
            for it in self.rules
        ]

    def __repr__(self) -> str:
        lines = table(self.rules, ("rule", "held", "broken_in", "tested_in", "upper_bound"))
        if any(rule["tested"] == 0 and not rule["witness"] for rule in self.rules):
            lines.append("A rule that was never put to the test has not held.")
        if any(rule["held"] for rule in self.rules):
            lines.append("A rule that held was only sampled. That is not a proof.")
        return self._page(f"{self.fights:,} fights, seed {self.seed}", lines)


@dataclass(frozen=True, kw_only=True, repr=False)
class Sweep(Qualified):
    """A grid of results, from `sweep`."""

    seed: int
    fights: int
    keys: list[Record]
    points: list[Record]
    errors: list[Record] = field(default_factory=list)

    def records(self) -> list[Record]:
        """A row for each point. A key whose values are all bare numbers has them as numbers."""
        kinds = {knob["key"]: _kind_of(knob["values"]) for knob in self.keys}
        rows = []
        for point in self.points:
            length = {"length": point["length"]["value"]} | _interval(point["length"], "length_")
            values = {key: kinds[key](value) for key, value in point["values"].items()}
            figures = _score(point) | length
            rows.append(_apart(values, figures, "key.") | figures)
        return rows

    def __repr__(self) -> str:
        rows = self.records()
        return self._page(
            f"{len(rows):,} points of {self.fights:,} fights, seed {self.seed}",
            table(rows, (*list(rows[0])[: len(self.keys)], *RATE, "length")),
        )


def _kind_of(values: list[str]) -> type:
    for kind, pattern in ((int, r"-?[0-9]+"), (float, r"-?[0-9]+(\.[0-9]+)?")):
        if all(re.fullmatch(pattern, value) for value in values):
            return kind
    return str


@dataclass(frozen=True, kw_only=True, repr=False)
class Tournament(Qualified):
    """Standings, from `tournament`."""

    entrants: int
    fights: int
    seed: int
    hash: str
    labels: list[str]
    standings: list[Record]
    fights_per_pairing: int | None = None
    matrix: list[list[int | None]] | None = None
    """How many fights the row won against the column, both in the order of the standings."""
    bracket: Record | None = None
    cup: Record | None = None
    errors: list[Record] = field(default_factory=list)

    def records(self) -> list[Record]:
        """A row for each entrant, with its labels, and its `title` odds if there is a bracket."""
        rows = []
        for own in self.standings:
            who, figures = _pick(own, "place", "name"), _score(own)
            if "odds" in own:
                figures |= _pick(own["odds"], "title") | _interval(own["odds"], "title_")
            rows.append(who | _apart(own["labels"], who | figures, "label.") | figures)
        return rows

    def __repr__(self) -> str:
        lines = table(self.records(), ("place", "name", *RATE, *["title"] * bool(self.bracket)))
        lines += [f"{self.cup['champion']} won the cup."] if self.cup else []
        heading = f"{self.entrants} entrants, {self.fights:,} fights, seed {self.seed}"
        return self._page(f"{heading}, hash {self.hash}", lines)
