"""`check`: faults that need no fight to find."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from .. import _native
from .._request import Reading, reading, request
from .._table import table
from .._values import Path, Settings, pairs
from ._result import Record, parse

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True, repr=False)
class Checkup:
    """What `check` found."""

    files: int
    findings: list[Record]
    guessed_games: list[Record] = field(default_factory=list)
    """The scripts that were checked by the rules of a game that nobody had named."""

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


def check(path: Path, *paths: Path, set: Settings | None = None, **how: Unpack[Reading]) -> Checkup:
    """Finds faults without a fight. What keeps a file from loading is a finding, and not raised."""
    settings = reading(how, Reading.__annotations__) + pairs("set", set)
    asked = request(paths=[os.fsdecode(it) for it in (path, *paths)], set=settings)
    return parse(Checkup, _native.check(asked))
