"""Plays a job here, or in shards on a Dask cluster."""

from __future__ import annotations

import zlib
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from . import _native
from ._error import Error
from ._request import Batch, Request
from ._values import whole

if TYPE_CHECKING:
    from distributed import Client, Future

# Enough to even out the workers' speeds.
SHARDS_PER_THREAD = 4
# Dask cannot stop a running task, so a small one loses little to Ctrl-C or to a dead worker.
FIGHTS_PER_SHARD = 20_000
MAX_SHARDS = 100_000


@dataclass(frozen=True)
class Cargo:
    """All that a worker needs to load the job."""

    release: str
    request: Request
    parcel: bytes


def play(request: Request, batch: Batch, client: Client | None, shards: int | None) -> str:
    if client is None and shards is not None:
        raise Error("`shards` needs a `client`")
    job = request.load(None)
    if client is None:
        return job.play(batch)
    if getattr(client, "asynchronous", True):
        raise TypeError(f"`client` takes a Dask client that is not asynchronous, not {client!r}")
    fights = batch.fights * job.matchups()
    if shards is None:
        threads = max(1, sum(client.nthreads().values()))
        shards = min(max(SHARDS_PER_THREAD * threads, fights // FIGHTS_PER_SHARD), MAX_SHARDS)
    count = min(whole("shards", shards, high=MAX_SHARDS), fights)
    cargo = Cargo(_native.VERSION, request, zlib.compress(job.parcel(batch).encode()))
    # A worker already runs a task on each of its threads.
    each = replace(batch, threads=batch.threads or 1)
    return job.merge(batch, _spread(client, cargo, each, count))


def _spread(client: Client, cargo: Cargo, batch: Batch, count: int) -> list[str]:
    # A task, unlike scattered data, is made again if the only worker that holds it dies.
    sent = client.submit(duelist_cargo, cargo, pure=False)
    futures: list[Future[str]] = []
    try:
        futures = client.map(
            duelist_shard, range(count), of=count, batch=batch, cargo=sent, pure=False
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


def duelist_shard(nth: int, of: int, batch: Batch, cargo: Cargo) -> str:
    return _load(cargo).shard(batch, nth, of)


@lru_cache(maxsize=2)
def _load(cargo: Cargo) -> _native.Job:
    return cargo.request.load(zlib.decompress(cargo.parcel).decode())
