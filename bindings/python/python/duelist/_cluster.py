"""Plays a job here, or in shards on a Dask cluster."""

from __future__ import annotations

import zlib
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Literal

from . import _native
from ._error import Error
from ._request import Lineup, Signup
from ._values import whole

if TYPE_CHECKING:
    from distributed import Client, Future

# Enough to even out the workers' speeds.
SHARDS_PER_THREAD = 4
# Dask cannot stop a running task, so a small one loses little to Ctrl-C or to a dead worker.
FIGHTS_PER_SHARD = 20_000
MAX_SHARDS = 100_000


@dataclass(frozen=True)
class Job:
    """A request as JSON, and the fighters that it is about."""

    fighters: Lineup | Signup
    question: Literal["sim", "sweep", "tournament"]
    request: str

    def load(self, parcel: str | None) -> _native.Job:
        if isinstance(self.fighters, Signup):
            return _native.Job.tournament(self.fighters, self.request, parcel)
        load = _native.Job.sim if self.question == "sim" else _native.Job.sweep
        return load(self.fighters, self.request, parcel)


@dataclass(frozen=True)
class Cargo:
    """All that a worker needs to load the job."""

    release: str
    job: Job
    parcel: bytes


def play(job: Job, threads: int | None, client: Client | None, shards: int | None) -> str:
    if client is None and shards is not None:
        raise Error("`shards` needs a `client`")
    if client is not None and isinstance(job.fighters, Lineup) and job.fighters.world:
        raise Error("a `world_command` runs only on this machine, so it takes no `client`")
    loaded = job.load(None)
    if client is None:
        return loaded.ask(threads)
    if getattr(client, "asynchronous", True):
        raise TypeError(f"`client` takes a Dask client that is not asynchronous, not {client!r}")
    fights = loaded.total_fights()
    if shards is None:
        slots = max(1, sum(client.nthreads().values()))
        shards = min(max(SHARDS_PER_THREAD * slots, fights // FIGHTS_PER_SHARD), MAX_SHARDS)
    count = min(whole("shards", shards, high=MAX_SHARDS), fights)
    cargo = Cargo(_native.VERSION, job, zlib.compress(loaded.parcel(threads).encode()))
    # A worker already runs a task on each of its threads.
    return loaded.merge(_spread(client, cargo, threads or 1, count))


def _spread(client: Client, cargo: Cargo, threads: int, count: int) -> list[str]:
    # A task, unlike scattered data, is made again if the only worker that holds it dies.
    sent = client.submit(duelist_cargo, cargo, pure=False)
    futures: list[Future[str]] = []
    try:
        futures = client.map(
            duelist_shard, range(count), of=count, threads=threads, cargo=sent, pure=False
        )
        shards: list[str] = client.gather(futures)
        return shards
    finally:
        # A notebook keeps the traceback of a Ctrl-C, and with it the futures.
        if client.status == "running":
            client.cancel([sent, *futures])


# Dask's dashboard labels tasks with the names of these two.
def duelist_cargo(cargo: Cargo) -> Cargo:
    if cargo.release != _native.VERSION:
        raise Error(f"a worker has Duelist {_native.VERSION}, and the client has {cargo.release}")
    return cargo


def duelist_shard(nth: int, of: int, threads: int, cargo: Cargo) -> str:
    return _load(cargo).shard(nth, of, threads)


@lru_cache(maxsize=2)
def _load(cargo: Cargo) -> _native.Job:
    return cargo.job.load(zlib.decompress(cargo.parcel).decode())
