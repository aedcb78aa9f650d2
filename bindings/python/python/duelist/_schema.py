"""A world's senses, actions and events, and their values in Python's terms."""

from __future__ import annotations

import json
import math
import os
import pathlib
from collections.abc import Mapping
from numbers import Real
from types import MappingProxyType
from typing import TypeAlias

from . import _native
from ._error import Error, unknown
from ._values import Path, items

Datum: TypeAlias = bool | int | float | str

# How many of the library's steps make one metre, degree or whole.
STEPS = {"number": 1000, "length": 1000, "angle": 1000, "percent": 1_000_000}
LEAST, GREATEST = -(2**31), 2**31 - 1
MAX_FILE_BYTES = 8 << 20


def read_bytes(path: Path) -> bytes:
    try:
        with pathlib.Path(path).open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as cause:
        raise Error(f"cannot read `{os.fspath(path)}`: {cause.strerror}") from cause
    if len(content) > MAX_FILE_BYTES:
        raise Error(f"`{os.fspath(path)}` is over the limit of 8 MiB for a source file")
    return content


def read_text(path: Path) -> str:
    return _native.decode(os.fspath(path), read_bytes(path))


class Schema:
    """What a world offers a brain. A type is given by its name in the schema's text."""

    world: str
    tick_rate: int
    enums: Mapping[str, tuple[str, ...]]
    """Each enum's members."""
    senses: Mapping[str, str]
    """Each sense's type. An indexed one is here once for each element, as in `has(aura)`."""
    actions: Mapping[str, Mapping[str, str]]
    """The type of each argument of each action."""
    events: Mapping[str, str | None]
    """The type of what each event carries, if anything."""

    def __init__(self, text: str, *, file: str = "<schema>") -> None:
        """Reads the text of a `.schema` file. Errors call it `file`."""
        self._native = _native.Schema(file, text)
        layout = json.loads(self._native.layout())
        self.world, self.tick_rate = layout["world"], layout["tick_rate"]
        self.enums = MappingProxyType(
            {enum: tuple(name for name, _ in members) for enum, members in layout["enums"]}
        )
        self.senses = MappingProxyType({name: kind for name, kind, _ in layout["senses"]})
        self.actions = MappingProxyType(
            {name: MappingProxyType(dict(params)) for name, params in layout["actions"]}
        )
        self.events = MappingProxyType(dict(layout["events"]))
        self._defaults: list[int] = [default for _, _, default in layout["senses"]]
        self._offsets = {name: offset for offset, name in enumerate(self.senses)}
        self._action_names = tuple(self.actions)
        self._event_ids = {name: at for at, name in enumerate(self.events)}
        self._positions: dict[str, dict[object, int]] = {
            enum: {key: at for at, keys in enumerate(members) for key in keys if key is not None}
            for enum, members in layout["enums"]
        }

    @classmethod
    def load(cls, path: Path) -> Schema:
        """Reads a `.schema` file."""
        return cls(read_text(path), file=os.fspath(path))

    def __str__(self) -> str:
        return self._native.text()

    def __repr__(self) -> str:
        return f"<Schema of {self.world}, {self.tick_rate} frames a second>"

    def __reduce__(self) -> tuple[type[Schema], tuple[str]]:
        return Schema, (str(self),)

    def _words(self, senses: Mapping[str, Datum]) -> list[int]:
        words = self._defaults.copy()
        for name, value in items("senses", senses):
            if name not in self._offsets:
                raise unknown("sense", name, self.senses)
            words[self._offsets[name]] = self._word(name, self.senses[name], value)
        return words

    def _word(self, name: str, kind: str, value: object) -> int:
        if kind in self.enums:
            if value not in self._positions[kind]:
                raise unknown(kind, value, self.enums[kind])
            return self._positions[kind][value]
        if kind == "bool":
            if value not in (True, False):
                raise Error(f"`{name}` takes True or False, not {value!r}")
            return int(bool(value))
        if not isinstance(value, Real) or math.isnan(value):
            raise Error(f"`{name}` takes a number, not {value!r}")
        steps = min(max(float(value) * STEPS.get(kind, 1), LEAST), GREATEST)
        return int(steps + math.copysign(0.5, steps))

    def _datum(self, kind: str, word: int) -> Datum:
        if kind in self.enums:
            return self.enums[kind][word]
        if kind == "bool":
            return bool(word)
        return word / STEPS[kind] if kind in STEPS else word
