"""Keyword arguments as the fighters and the requests that the native module takes."""

from __future__ import annotations

import json
import os
import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypedDict, cast

from ._error import Error
from ._values import Pairs as Pairs
from ._values import Path, Settings, Value, choices, count, expect, items, pairs, text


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


class Hosting(Changes, total=False):
    """The same, and the game to play the fights in."""

    world_command: str | Sequence[Path] | None
    world_timeout: float | None
    world_turns: int | None


def reading(given: Mapping[str, Any], allowed: Iterable[str]) -> Pairs:
    """The settings that say how brains are read, from keyword arguments."""
    for stray in given.keys() - allowed:
        raise TypeError(f"unexpected keyword argument {stray!r}")
    keys = Reading.__annotations__
    return tuple((key, text(given[key])) for key in keys if given.get(key) is not None)


@dataclass(frozen=True)
class World:
    command: str
    timeout: float | None
    turns: int | None

    @classmethod
    def of(cls, given: Hosting) -> World | None:
        command = given.get("world_command")
        timeout = given.get("world_timeout")
        turns = count("world_turns", given.get("world_turns"))
        if command is None:
            if timeout is not None or turns is not None:
                raise Error("`world_timeout` and `world_turns` need a `world_command`")
            return None
        line = command if isinstance(command, str) else shlex.join(map(os.fsdecode, command))
        return cls(line, None if timeout is None else float(timeout), turns)


@dataclass(frozen=True)
class Lineup:
    fighter: str
    rivals: tuple[str, ...]
    reading: Pairs
    set: Pairs
    set_rival: Pairs
    tables: Pairs
    world: World | None = None

    @classmethod
    def hosted(cls, fighter: Path, rivals: Iterable[Path], given: Hosting) -> Lineup:
        """Like `of`, for a question whose fights a game can play."""
        own = Hosting.__annotations__.keys() - Changes.__annotations__.keys()
        changes = cast(Changes, {key: value for key, value in given.items() if key not in own})
        return replace(cls.of(fighter, rivals, changes), world=World.of(given))

    @classmethod
    def of(cls, fighter: Path, rivals: Iterable[Path], changes: Changes) -> Lineup:
        return cls(
            os.fsdecode(fighter),
            tuple(map(os.fsdecode, rivals)),
            reading(changes, Changes.__annotations__),
            pairs("set", changes.get("set")),
            pairs("set_rival", changes.get("set_rival")),
            pairs("table", changes.get("table")),
        )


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


def request(**options: object) -> str:
    """A request as JSON. An option that is `None` is left to its default."""
    return json.dumps({name: value for name, value in options.items() if value is not None})


def moment(
    at: Settings | None, on: str | None, deep: bool, full: bool = False
) -> dict[str, object]:
    """The moment of a decision, as part of a request."""
    staged = []
    for key, value in pairs("at", at):
        if key in ("effect", "cooling"):
            # Each of these can be given a list.
            staged += [(key, one) for one in value.split(",") if value]
        else:
            staged.append((key, value))
    event = None if on is None else expect("on", on, str)
    return {"at": staged, "on": event, "deep": bool(deep), "full": bool(full)}


def varying(
    vary: Mapping[str, Value | None] | None, vary_rival: Mapping[str, Value | None] | None
) -> dict[str, list[str]]:
    """The keys to vary, as part of a request."""
    return {"fighter": _knobs("vary", vary), "rivals": _knobs("vary_rival", vary_rival)}


def _knobs(name: str, keys: Mapping[str, Value | None] | None) -> list[str]:
    given = items(name, keys)
    return [key if values is None else f"{key}={choices(values)}" for key, values in given]
