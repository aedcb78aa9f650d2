"""Requests that are checked, and ready for the native module or for a worker."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypedDict

from . import _native
from ._error import Error
from ._values import Pairs as Pairs
from ._values import Path, Settings, pairs, seed_of, text, whole


class Reading(TypedDict, total=False):
    """How brains are read."""

    schema: Path | None
    game: str | None
    common: Path | None


class Changes(Reading, total=False):
    """What to change about the fighters' files."""

    set: Settings | None
    set_rival: Settings | None
    table: Mapping[str, Path] | None


def reading(given: Mapping[str, Any], allowed: Iterable[str]) -> Pairs:
    """The settings that say how brains are read, from keyword arguments."""
    for stray in given.keys() - allowed:
        raise TypeError(f"unexpected keyword argument {stray!r}")
    keys = Reading.__annotations__
    return tuple((key, text(given[key])) for key in keys if given.get(key) is not None)


@dataclass(frozen=True)
class Lineup:
    fighter: str
    rivals: tuple[str, ...]
    set: Pairs
    set_rival: Pairs
    tables: Pairs

    @classmethod
    def of(cls, fighter: Path, rivals: Iterable[Path], changes: Changes) -> Lineup:
        first, others = os.fsdecode(fighter), tuple(map(os.fsdecode, rivals))
        how = reading(changes, Changes.__annotations__)
        # It is for rivals that are scripts, and for a fighter that may be one.
        for_rivals = any(map(_is_script, others))
        return cls(
            first,
            others,
            (how if _is_script(first) or not for_rivals else ()) + pairs("set", changes.get("set")),
            (how if for_rivals else ()) + pairs("set_rival", changes.get("set_rival")),
            pairs("table", changes.get("table")),
        )


def _is_script(path: str) -> bool:
    return path.lower().endswith(".lua")


@dataclass(frozen=True)
class Batch:
    fights: int
    seed: int
    threads: int | None
    precision: float | None = None

    @classmethod
    def of(
        cls, fights: int, seed: int, threads: int | None, precision: float | None = None
    ) -> Batch:
        if precision is not None and not 0.00001 <= precision <= 0.5:
            raise Error(f"`precision` is a share from 0.00001 to 0.5, not {precision}")
        threads = None if threads is None else whole("threads", threads, high=1024)
        return cls(whole("fights", fights), seed_of(seed), threads, precision)


@dataclass(frozen=True)
class Question:
    at: Pairs
    on: str | None
    deep: bool
    map: bool
    sample: int | None
    seed: int


@dataclass(frozen=True)
class Signup:
    file: str | None
    rows: tuple[tuple[str, ...], ...]
    fighter: str | None
    set: Pairs
    tables: Pairs
    scale: str | None
    cap: int | None


def rows_of(roster: Any) -> tuple[tuple[str, ...], ...]:
    """The header and the rows of a data frame, or of a list of dicts."""
    records = roster.to_dict("records") if hasattr(roster, "columns") else list(roster)
    if not all(isinstance(record, Mapping) for record in records):
        raise TypeError("a roster is a CSV file's path, a data frame or a list of dicts")
    header = tuple(dict.fromkeys(title for record in records for title in record))
    rows = (tuple(_cell(record.get(title)) for title in header) for record in records)
    return (tuple(map(str, header)), *rows)


def _cell(value: object) -> str:
    try:
        # NaN and NaT differ from themselves.
        return "" if value is None or (value != value) is True else text(value)
    except TypeError:
        return str(value)  # a label, such as a date


@dataclass(frozen=True)
class Knockout:
    bracket: bool
    play: bool
    best_of: int
    rematches: int
    shuffle: bool


@dataclass(frozen=True)
class SimRequest:
    lineup: Lineup
    coverage: bool

    def load(self, parcel: str | None) -> _native.Job:
        return _native.Job.sim(self.lineup, self.coverage, parcel)


@dataclass(frozen=True)
class SweepRequest:
    lineup: Lineup
    vary: tuple[str, ...]

    def load(self, parcel: str | None) -> _native.Job:
        return _native.Job.sweep(self.lineup, self.vary, parcel)


@dataclass(frozen=True)
class TournamentRequest:
    signup: Signup
    knockout: Knockout

    def load(self, parcel: str | None) -> _native.Job:
        return _native.Job.tournament(self.signup, self.knockout, parcel)


Request = SimRequest | SweepRequest | TournamentRequest
