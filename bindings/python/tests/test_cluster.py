"""A cluster gives exactly the local result."""

import os
import shutil
import signal
import threading
from collections import defaultdict
from pathlib import Path

import pytest
from distributed import Client, LocalCluster, WorkerPlugin

import duelist

GRID = {"vary": {"health": [20, 40, 60]}, "vary_rival": {"reach": ["1m", "2m"]}, "fights": 10}

CALLS = {
    "sim": lambda **how: duelist.sim("squire.toml", fights=25, seed=2, **how),
    "one fight": lambda **how: duelist.sim("kaiju", fights=1, **how),
    "script": lambda **how: duelist.sim(Path.cwd() / "ogre.toml", fights=9, **how),
    "sweep": lambda **how: duelist.sweep("squire.toml", **GRID, **how),
    "sweep of files": lambda **how: duelist.sweep(
        "kaiju", vary={"techs": ["weak.csv", "strong.csv"]}, fights=2, **how
    ),
    "scenario": lambda **how: duelist.sim("cave", fights=9, **how),
    "brain and schema alone": lambda **how: duelist.sim("cave/bat.brain", fights=3, **how),
    "named schema": lambda **how: duelist.sim(
        "cave/bat.brain", schema=Path.cwd() / "cave/cave.schema", fights=3, **how
    ),
    "sweep of a scenario": lambda **how: duelist.sweep(
        "cave",
        vary={"temper": None, "scenario.goals.dive.takes": ["1s", "2s"]},
        measure=["share.dive", "per_minute.flee"],
        fights=5,
        **how,
    ),
    "roster of files": lambda **how: duelist.tournament("ring.csv", fights=5, **how),
    "cup": lambda **how: duelist.tournament("league.csv", fights=3, bracket=True, play=True, **how),
    "roster of dicts": lambda **how: duelist.tournament(
        [{"name": "A"}, {"name": "B", "health": 70}], fighter="squire.toml", fights=5, **how
    ),
}


@pytest.fixture(scope="module")
def client():
    with (
        LocalCluster(
            host="127.0.0.1",
            protocol="tcp",
            processes=True,
            n_workers=2,
            threads_per_worker=1,
            scheduler_port=0,
            dashboard_address="127.0.0.1:0",
            worker_dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.mark.parametrize("name", CALLS)
def test_workers_need_none_of_the_files(name, client, folder, monkeypatch):
    def submit_once_they_are_gone(*args, **kwargs):
        shutil.rmtree(folder)
        folder.mkdir()
        os.chdir(folder)
        return Client.submit(client, *args, **kwargs)

    for file, force in (("weak.csv", 30), ("strong.csv", 90)):
        (folder / file).write_text(f"name,range,force\nbite,close,{force}")
    local = CALLS[name]()
    monkeypatch.setattr(client, "submit", submit_once_they_are_gone)
    assert CALLS[name](client=client) == local
    assert not any(folder.iterdir())


@pytest.mark.parametrize("shards", [1, 7, 1000])
def test_any_number_of_shards_will_do(shards, client):
    assert CALLS["sim"](client=client, shards=shards) == CALLS["sim"]()


def test_workers_see_an_edited_file(client, folder):
    before = CALLS["sim"](client=client)
    (folder / "squire.brain").write_text("world ring\nplan { queue heavy_slash }")
    assert before != CALLS["sim"](client=client) == CALLS["sim"]()


def test_a_fault_on_a_worker_is_the_same_error(client, folder):
    (folder / "squire.brain").write_text("world ring\n\nframe { queue guard }")
    with pytest.raises(duelist.Error, match=r"squire\.brain:3") as raised:
        CALLS["sim"](client=client)
    assert raised.value.errors[0]["line"] == 3


def test_another_release_is_refused(client, monkeypatch):
    monkeypatch.setattr("duelist._native.VERSION", "0.0.1")
    with pytest.raises(duelist.Error, match=r"the client has 0\.0\.1"):
        CALLS["sim"](client=client)


def test_precision_is_refused(client):
    with pytest.raises(duelist.Error, match="one machine only"):
        duelist.sim("knight", precision=0.1, client=client)


def test_ctrl_c_withdraws_the_shards(client, ctrl_c, wait_until):
    tasks = client.cluster.scheduler.tasks

    def press_once_they_are_queued():
        wait_until(lambda: len(tasks) > 200)
        ctrl_c()

    wait_until(lambda: not tasks)
    threading.Thread(target=press_once_they_are_queued).start()
    with pytest.raises(KeyboardInterrupt) as _keeps_the_futures:
        duelist.sim("squire.toml", fights=20_000, shards=200, client=client)
    wait_until(lambda: not tasks)
    assert CALLS["one fight"](client=client) == CALLS["one fight"]()


class Saboteur(WorkerPlugin):
    """Logs each shard, and kills the first worker that begins a third."""

    def __init__(self, log, grave):
        self.log, self.grave, self.begun = log, grave, 0

    def transition(self, key, start, finish, **_):
        if not key.startswith("duelist_shard") or finish not in ("executing", "memory"):
            return
        with self.log.open("a") as log:
            print(os.getpid(), finish, key, file=log)
        self.begun += finish == "executing"
        if self.begun == 3 and not self.grave.is_symlink():
            self.grave.symlink_to(str(os.getpid()))
            os.kill(os.getpid(), signal.SIGKILL)


def test_a_sweep_survives_a_worker_that_is_killed_midway(client, tmp_path, wait_until):
    def has_saboteur(dask_worker):
        return "saboteur" in dask_worker.plugins

    log, grave = tmp_path / "log", tmp_path / "grave"
    workers = client.run(os.getpid).values()
    client.register_plugin(Saboteur(log, grave), name="saboteur")
    result = CALLS["sweep"](client=client, shards=12)
    client.wait_for_workers(2)
    # A new worker is counted before it has taken in its plugins.
    wait_until(lambda: all(client.run(has_saboteur).values()))
    client.unregister_worker_plugin("saboteur")
    assert result == CALLS["sweep"]()

    victim = int(grave.readlink().name)
    assert victim in workers
    assert victim not in client.run(os.getpid).values()
    shards = defaultdict(list)
    for pid, state, key in map(str.split, log.read_text().splitlines()):
        shards["victim" if int(pid) == victim else "others", state].append(key)
    # It died with two shards done and one begun, and the others had to play all three.
    assert len(shards["victim", "executing"]) == 3
    assert shards["victim", "memory"] == shards["victim", "executing"][:2]
    assert set(shards["victim", "executing"]) < set(shards["others", "executing"])
    assert len(set(shards["others", "memory"])) == 12
