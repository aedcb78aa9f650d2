"""The test bench: one function for each command."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, Protocol

from . import _cluster, _native
from ._error import Error
from ._request import (
    Batch,
    Changes,
    Knockout,
    Lineup,
    Question,
    Reading,
    Signup,
    SimRequest,
    SweepRequest,
    TournamentRequest,
    reading,
    rows_of,
)
from ._results import Checkup, Fight, Odds, Report, Sweep, Tournament, Verification, parse
from ._values import Path, Settings, Value, choices, expect, items, pairs, seed_of, whole

if TYPE_CHECKING:
    from distributed import Client
    from typing_extensions import Unpack


class DataFrame(Protocol):
    def to_dict(self, orient: Literal["records"]) -> Any: ...


def run(
    fighter: Path,
    *rivals: Path,
    seed: int = 1,
    replay: Path | None = None,
    **changes: Unpack[Changes],
) -> Fight:
    """Plays one fight, and saves it to `replay` if that is given."""
    path = None if replay is None else os.fspath(replay)
    return parse(Fight, _native.run(Lineup.of(fighter, rivals, changes), seed_of(seed), path))


def sim(
    fighter: Path,
    *rivals: Path,
    fights: int | None = None,
    precision: float | None = None,
    coverage: bool = False,
    seed: int = 1,
    threads: int | None = None,
    client: Client | None = None,
    shards: int | None = None,
    **changes: Unpack[Changes],
) -> Report:
    """Plays many fights, 1,000 by default.

    With `precision`, such as 0.005, it plays until each win rate is known that closely either way,
    and `fights` is the most.
    """
    if client is not None and (precision is not None or coverage):
        raise Error("`precision` and `coverage` work on one machine only; leave out `client`")
    if fights is None:
        fights = 1000 if precision is None else 2**53 - 1
    request = SimRequest(Lineup.of(fighter, rivals, changes), bool(coverage))
    batch = Batch.of(fights, seed, threads, precision)
    return parse(Report, _cluster.play(request, batch, client, shards))


def odds(
    fighter: Path,
    *rivals: Path,
    at: Settings | None = None,
    on: str | None = None,
    deep: bool = False,
    map: bool = False,
    sample: int | None = None,
    seed: int = 1,
    **changes: Unpack[Changes],
) -> Odds:
    """Gives the exact odds of the next decision, or with `map` the whole decision table.

    `at` sets senses and variables, as in `{"distance": 2.5, "cooling": [3010, 3030]}`.
    """
    if sample is not None:
        sample = whole("sample", sample)
        if map:
            raise Error("a `map` is made of exact odds, so it takes no `sample`")
    staged = tuple(
        (key, one)
        for key, value in pairs("at", at)
        for one in (value.split(",") if key in ("effect", "cooling") else [value])
        if value or key not in ("effect", "cooling")
    )
    on = None if on is None else expect("on", on, str)
    question = Question(staged, on, bool(deep), bool(map), sample, seed_of(seed))
    return parse(Odds, _native.odds(Lineup.of(fighter, rivals, changes), question))


def check(path: Path, *paths: Path, set: Settings | None = None, **how: Unpack[Reading]) -> Checkup:
    """Finds faults without a fight. What keeps a file from loading is a finding, and not raised."""
    settings = reading(how, Reading.__annotations__) + pairs("set", set)
    return parse(Checkup, _native.check([os.fspath(it) for it in (path, *paths)], settings))


def verify(
    fighter: Path,
    *rivals: Path,
    rules: str | Iterable[str] = (),
    fights: int | None = None,
    witness: Path | None = None,
    hunt: bool = False,
    hunt_fights: int = 4000,
    seed: int = 1,
    threads: int | None = None,
    **changes: Unpack[Changes],
) -> Verification:
    """Looks for fights that break `rules`, by default those in the fighter's file.

    It samples 10,000 fights, or 2,000 before a `hunt`. The shortest that breaks a rule is saved as
    `witness`, with `-2`, `-3` in the name for further rules.
    """
    batch = Batch.of((2000 if hunt else 10_000) if fights is None else fights, seed, threads)
    found = _native.verify(
        Lineup.of(fighter, rivals, changes),
        [rules] if isinstance(rules, str) else list(rules),
        batch,
        Batch.of(whole("hunt_fights", hunt_fights), seed, threads) if hunt else None,
        None if witness is None else os.fspath(witness),
    )
    return parse(Verification, found)


def sweep(
    fighter: Path,
    *rivals: Path,
    vary: Mapping[str, Value | None] | None = None,
    vary_rival: Mapping[str, Value | None] | None = None,
    fights: int = 1000,
    seed: int = 1,
    threads: int | None = None,
    client: Client | None = None,
    shards: int | None = None,
    **changes: Unpack[Changes],
) -> Sweep:
    """Plays every combination of some values, on the same seeds.

    A key of `vary` takes a list, a range as text (`"1m..3m:25cm"`), or `None` for all its choices.
    """
    lineup = Lineup.of(fighter, rivals, changes)
    theirs = [(f"rival.{key}", values) for key, values in items("vary_rival", vary_rival)]
    knobs = items("vary", vary) + theirs
    if not knobs:
        raise Error('a sweep needs something to vary, as in `vary={"health": [100, 200]}`')
    fixed = [key for key, _ in lineup.set] + [f"rival.{key}" for key, _ in lineup.set_rival]
    for key in (key for key, _ in knobs if key in fixed):
        raise Error(f"`{key}` is both set and varied")
    texts = tuple(key if values is None else f"{key}={choices(values)}" for key, values in knobs)
    batch = Batch.of(fights, seed, threads)
    return parse(Sweep, _cluster.play(SweepRequest(lineup, texts), batch, client, shards))


def tournament(
    roster: Path | DataFrame | Iterable[Mapping[str, Value | None]] | None = None,
    *,
    fighter: Path | None = None,
    set: Settings | None = None,
    table: Mapping[str, Path] | None = None,
    scale: Literal["kaiju", "mr2"] | None = None,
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

    `roster` is a CSV file, a data frame or a list of dicts; by default, the kaiju's personalities.
    `bracket` adds each entrant's odds in a knock-out, and `play` plays one.
    """
    if scale not in (None, "kaiju", "mr2"):
        raise Error(f"`scale` is `kaiju` or `mr2`, not `{scale}`")
    if whole("best_of", best_of, high=255) % 2 == 0:
        raise Error("`best_of` must be odd, so that a match cannot be tied")
    if not (bracket or play) and (best_of, rematches, shuffle) != (1, 3, False):
        raise Error("`best_of`, `rematches` and `shuffle` need `bracket` or `play`")
    if play and not bracket and (fights is not None or client is not None):
        raise Error("`play` alone plays one bracket, and has no use for `fights` or `client`")
    file = os.fspath(roster) if isinstance(roster, str | os.PathLike) else None
    signup = Signup(
        file,
        rows_of(roster) if file is None and roster is not None else (),
        None if fighter is None else os.fspath(fighter),
        pairs("set", set),
        pairs("table", table),
        scale,
        None if cap is None else whole("cap", cap, high=2**32 - 1),
    )
    rematches = whole("rematches", rematches, 0, 255)
    knockout = Knockout(bool(bracket), bool(play), best_of, rematches, bool(shuffle))
    each = whole("fights", 200 if fights is None else fights, high=2**32 - 1)
    request, batch = TournamentRequest(signup, knockout), Batch.of(each, seed, threads)
    return parse(Tournament, _cluster.play(request, batch, client, shards))
