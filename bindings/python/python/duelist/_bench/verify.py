"""`verify`: fights that break a rule."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from .. import _native
from .._error import Error
from .._request import Hosting, Lineup, request
from .._table import table
from .._values import Path, count, optional_text, seed_of, texts, threads_of
from ._result import Qualified, Record, interval, parse, pick

if TYPE_CHECKING:
    from typing_extensions import Unpack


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
    replays: list[str] = field(default_factory=list)
    """The files that were verified, if replays were named."""

    def records(self) -> list[Record]:
        """A row for each rule."""
        return [
            pick(it, "rule", "held", "fights", "broken_in", "tested", "tested_in", "rate")
            | interval(it)
            | pick(it, "upper_bound")
            for it in self.rules
        ]

    def __repr__(self) -> str:
        lines = table(self.rules, ("rule", "held", "broken_in", "tested_in", "upper_bound"))
        if any(rule["tested"] == 0 and not rule["witness"] for rule in self.rules):
            lines.append("A rule that was never put to the test has not held.")
        if any(rule["held"] for rule in self.rules):
            lines.append("A rule that held was only sampled. That is not a proof.")
        if self.replays:
            return self._page(f"{self.fights:,} replays", lines)
        return self._page(f"{self.fights:,} fights, seed {self.seed}", lines)


def verify(
    fighter: Path,
    *rivals: Path,
    rules: str | Iterable[str] = (),
    fights: int | None = None,
    witness: Path | None = None,
    hunt: bool = False,
    hunt_fights: int | None = None,
    agent: str | None = None,
    scripts: Path | Iterable[Path] = (),
    seed: int = 1,
    threads: int | None = None,
    **changes: Unpack[Hosting],
) -> Verification:
    """Looks for fights that break `rules`, by default those in the fighter's file.

    It samples 10,000 fights, or 2,000 before a `hunt` of up to 4,000. The shortest that breaks a
    rule is saved as `witness`, with `-2`, `-3` in the name for further rules.

    In place of fighters it takes replays, or folders of them. `agent` is then whom to hold to the
    rules, as `--fighter` is, and `scripts` are folders to search for their Lua scripts.
    """
    path = None if witness is None else os.fspath(witness)
    folders = texts("scripts", scripts)
    if _native.names_replays(os.fsdecode(fighter)):
        if hunt or any(option is not None for option in (fights, hunt_fights, *changes.values())):
            raise Error("a replay has its own fight, fighters and settings")
        asked = request(rules=texts("rules", rules), fighter=optional_text(agent))
        paths = [os.fsdecode(it) for it in (fighter, *rivals)]
        return parse(Verification, _native.verify_replays(paths, folders, asked, path))
    if agent is not None or folders:
        raise Error("`agent` and `scripts` are for replays, and a fighter is named")
    asked = request(
        rules=texts("rules", rules),
        fights=count("fights", fights),
        hunt=bool(hunt),
        hunt_fights=count("hunt_fights", hunt_fights),
        seed=seed_of(seed),
    )
    lineup = Lineup.hosted(fighter, rivals, changes)
    return parse(Verification, _native.verify(lineup, asked, path, threads_of(threads)))
