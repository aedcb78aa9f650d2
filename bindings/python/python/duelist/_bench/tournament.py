"""`tournament`: everyone against everyone, or a bracket."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, Protocol

from .. import _cluster
from .._request import Signup, request, rows_of
from .._table import table
from .._values import Path, Settings, Value, count, optional_text, pairs, seed_of, threads_of, whole
from ._result import RATE, Qualified, Record, apart, interval, parse, pick, score

if TYPE_CHECKING:
    from distributed import Client


class DataFrame(Protocol):
    def to_dict(self, orient: Literal["records"]) -> Any: ...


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
            who, figures = pick(own, "place", "name"), score(own)
            if "odds" in own:
                figures |= pick(own["odds"], "title") | interval(own["odds"], "title_")
            rows.append(who | apart(own["labels"], who | figures, "label.") | figures)
        return rows

    def __repr__(self) -> str:
        lines = table(self.records(), ("place", "name", *RATE, *["title"] * bool(self.bracket)))
        lines += [f"{self.cup['champion']} won the cup."] if self.cup else []
        heading = f"{self.entrants} entrants, {self.fights:,} fights, seed {self.seed}"
        return self._page(f"{heading}, hash {self.hash}", lines)


def tournament(
    roster: Path | DataFrame | Iterable[Mapping[str, Value | None]] | None = None,
    *,
    fighter: Path | None = None,
    set: Settings | None = None,
    table: Mapping[str, Path] | None = None,
    scale: str | None = None,
    cap: int | None = None,
    fights: int | None = None,
    bracket: bool = False,
    play: bool = False,
    best_of: int = 1,
    rematches: int = 3,
    shuffle: bool = False,
    seed: int = 1,
    threads: int | None = None,
    client: Client | None = None,
    shards: int | None = None,
) -> Tournament:
    """Plays `fights`, 200 by default, between every two entrants.

    `roster` is a CSV file, a data frame or a list of dicts. By default there is an entrant for each
    choice of the fighter's first parameter that has choices.
    `bracket` adds each entrant's odds in a knock-out, and `play` plays one.
    """
    file = os.fspath(roster) if isinstance(roster, str | os.PathLike) else None
    signup = Signup(
        file,
        rows_of(roster) if file is None and roster is not None else (),
        None if fighter is None else os.fspath(fighter),
        pairs("set", set),
        pairs("table", table),
        optional_text(scale),
        None if cap is None else whole("cap", cap, high=2**32 - 1),
    )
    rules = {
        "best_of": whole("best_of", best_of, high=255),
        "rematches": whole("rematches", rematches, 0, 255),
        "shuffled": bool(shuffle),
    }
    asked = request(
        fights=count("fights", fights),
        bracket=bool(bracket),
        play=bool(play),
        rules=rules,
        seed=seed_of(seed),
    )
    job = _cluster.Job(signup, "tournament", asked)
    return parse(Tournament, _cluster.play(job, threads_of(threads), client, shards))
