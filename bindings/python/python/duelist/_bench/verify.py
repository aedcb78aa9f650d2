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
    budget: int | None = None
    """The most states that were searched for one rule, if proofs were asked for."""
    assumes: list[str] = field(default_factory=list)
    """All that the proved rules rest on."""
    possible_fault: list[str] = field(default_factory=list)
    """The steps to a fault of the brain, if a proof's search has found some."""

    def records(self) -> list[Record]:
        """A row for each rule."""
        return [
            pick(it, "rule", "held", "fights", "broken_in", "tested", "tested_in", "rate")
            | interval(it)
            | pick(it, "upper_bound")
            | (pick(it, "proof") if "proof" in it else {})
            for it in self.rules
        ]

    def _proof_lines(self) -> list[str]:
        lines = table(self.rules, ("rule", "proof", "broken_in", "states"))
        lines += [f"Assumes: {line}" for line in self.assumes]
        if self.possible_fault:
            lines.append("The search cannot rule out a fault: see `possible_fault`.")
        return lines

    def __repr__(self) -> str:
        if self.budget is not None:
            heading = f"{self.fights:,} fights, and up to {self.budget:,} states a rule"
            return self._page(heading, self._proof_lines())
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
    prove: bool = False,
    budget: int | None = None,
    agent: str | None = None,
    scripts: Path | Iterable[Path] = (),
    seed: int = 1,
    threads: int | None = None,
    **changes: Unpack[Hosting],
) -> Verification:
    """Looks for fights that break `rules`, by default those in the fighter's file.

    It samples 10,000 fights, or 2,000 before a `hunt` of up to 4,000. The shortest that breaks a
    rule is saved as `witness`, with `-2`, `-3` in the name for further rules.

    With `prove`, it samples 300 and then searches up to `budget` states for each rule, to cover
    every roll and every rival. Each rule then has a `proof`, and holds only if that is `"proved"`.

    In place of fighters it takes replays, or folders of them. `agent` is then whom to hold to the
    rules, as `--fighter` is, and `scripts` are folders to search for their Lua scripts.
    """
    path = None if witness is None else os.fspath(witness)
    folders = texts("scripts", scripts)
    if _native.names_replays(os.fsdecode(fighter)):
        if prove or budget is not None:
            raise Error("`prove` is for fights that are yet to be played, and not for replays")
        if hunt or any(option is not None for option in (fights, hunt_fights, *changes.values())):
            raise Error("a replay has its own fight, fighters and settings")
        asked = request(rules=texts("rules", rules), fighter=optional_text(agent))
        paths = [os.fsdecode(it) for it in (fighter, *rivals)]
        return parse(Verification, _native.verify_replays(paths, folders, asked, path))
    if agent is not None or folders:
        raise Error("`agent` and `scripts` are for replays, and a fighter is named")
    if budget is not None and not prove:
        raise Error("`budget` is for `prove=True`")
    asked = request(
        rules=texts("rules", rules),
        fights=count("fights", fights),
        hunt=bool(hunt),
        hunt_fights=count("hunt_fights", hunt_fights),
        prove=bool(prove),
        budget=count("budget", budget),
        seed=seed_of(seed),
    )
    lineup = Lineup.hosted(fighter, rivals, changes)
    return parse(Verification, _native.verify(lineup, asked, path, threads_of(threads)))
