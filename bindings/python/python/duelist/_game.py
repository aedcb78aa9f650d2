"""Brains in a game of your own."""

from __future__ import annotations

import os
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from . import _native
from ._error import Error, unknown
from ._schema import Datum, Schema, read_bytes, read_text
from ._values import Path, Settings, expect, items, pairs, seed_of, whole

MAX_FRAME = 2**32 - 1


@dataclass(frozen=True)
class Order:
    """Start a goal in place of any other, do an instant action, or cancel the goal under way."""

    kind: Literal["start", "do", "cancel"]
    action: str | None = None
    args: dict[str, Any] = field(default_factory=dict)


class Brain:
    """A checked and compiled `.brain` file, which any number of agents can share."""

    schema: Schema

    def __init__(
        self,
        text: str,
        schema: Schema,
        *,
        file: str = "<brain>",
        set: Settings | None = None,
        table: Mapping[str, Path] | None = None,
    ) -> None:
        """`set` has values for its parameters, and `table` the CSV files that it reads, by name."""
        expect("schema", schema, Schema)
        tables = [(name, os.fspath(path), read_bytes(path)) for name, path in items("table", table)]
        self._native = _native.Brain(file, text, schema._native, pairs("set", set), tables)
        self.schema, self._file = schema, file

    @classmethod
    def load(
        cls,
        path: Path,
        schema: Schema,
        *,
        set: Settings | None = None,
        table: Mapping[str, Path] | None = None,
    ) -> Brain:
        """Reads a `.brain` file."""
        return cls(read_text(path), schema, file=os.fspath(path), set=set, table=table)

    def spawn(self, seed: int) -> Agent:
        """A new agent. The same seed and the same turns give the same orders, on every platform."""
        return Agent(self, self._native.spawn(seed_of(seed)))

    def __repr__(self) -> str:
        return f"<Brain {self._file} for {self.schema.world}>"


class News:
    """What has happened to an agent since its last turn. Reports are about its latest goal."""

    def __init__(self, agent: _native.Agent, schema: Schema) -> None:
        self._agent, self._schema = agent, schema

    def hear(self, event: str, value: Datum | None = None) -> None:
        """An event happened, carrying `value` if it carries anything."""
        schema = self._schema
        if event not in schema.events:
            raise unknown("event", event, schema.events)
        kind = schema.events[event]
        if (kind is None) != (value is None):
            raise Error(f"`{event}` carries {f'one {kind}' if kind else 'nothing'}")
        self._agent.hear(schema._event_ids[event], schema._word(event, kind, value) if kind else 0)

    def started(self) -> None:
        """The goal has begun. Its cooldown starts only with this."""
        self._agent.started()

    def succeeded(self) -> None:
        """The goal has ended well."""
        self._agent.succeeded()

    def failed(self) -> None:
        """The goal has ended badly, or cannot be done."""
        self._agent.failed()

    def set_committed(self, committed: bool) -> None:
        """Whether the body is in something that it cannot break off, until this is set again."""
        self._agent.set_committed(bool(committed))

    def set_elapsed(self, frames: int) -> None:
        """The next turn comes this many frames after the last, in place of one."""
        self._agent.set_elapsed(whole("frames", frames, 0, MAX_FRAME))


class Agent:
    """One character that a brain decides for. `Brain.spawn` makes one."""

    news: News

    def __init__(self, brain: Brain, native: _native.Agent) -> None:
        self._brain, self._native, self.news = brain, native, News(native, brain.schema)

    @property
    def brain(self) -> Brain:
        """The brain that it has now."""
        return self._brain

    @property
    def state(self) -> str | None:
        """The name of its state, if its brain has states."""
        return self._native.state()

    def think(self, senses: Mapping[str, Datum]) -> list[Order]:
        """Takes one turn. A sense that is left out has its default in the schema, or else is 0.

        A fault in the brain ends the turn with a `RuntimeWarning`, and the orders so far stand.
        """
        orders, fault = self._native.think(self._brain.schema._words(senses))
        if fault is not None:
            warnings.warn(fault, RuntimeWarning, stacklevel=2)
        return [
            Order(kind) if action is None else Order(kind, *self._named(action, words))
            for kind, action, words in orders
        ]

    def _named(self, action: int, words: list[int]) -> tuple[str, dict[str, Datum]]:
        schema = self._brain.schema
        name = schema._action_names[action]
        given = zip(schema.actions[name].items(), words, strict=False)
        return name, {param: schema._datum(kind, word) for (param, kind), word in given}

    def copy(self) -> Agent:
        """An exact twin, with the same dice, news and recording. To roll back, keep copies."""
        return Agent(self._brain, self._native.copy())

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Agent:
        return self.copy()

    def snapshot(self) -> str:
        """All that it is but for its brain, as JSON that every binding restores."""
        return self._native.snapshot()

    def restore(self, snapshot: str) -> list[str]:
        """Becomes what a snapshot says, and returns what its brain has no place for."""
        return self._native.restore(snapshot)

    def reload(self, brain: Brain) -> list[str]:
        """Goes on with an edited brain, and returns what that has no place for."""
        forgotten = self._native.reload(expect("brain", brain, Brain)._native)
        self._brain = brain
        return forgotten

    def record(self, frame: int = 0) -> None:
        """Begins a recording for `save_replay`, in which its next turn has the number `frame`."""
        self._native.record(whole("frame", frame, 0, MAX_FRAME))

    def stop_recording(self) -> None:
        """Records no more turns, and keeps those so far."""
        self._native.stop_recording()

    def __repr__(self) -> str:
        return f"<Agent of {self._brain._file}{f' in {self.state}' if self.state else ''}>"


def save_replay(path: Path, agents: Mapping[str, Agent]) -> None:
    """Saves what some agents have recorded, each under its name, for `duelist replay` and `why`."""
    named = [(name, expect(name, agent, Agent)._native) for name, agent in items("agents", agents)]
    _native.save_replay(os.fspath(path), named)
