"""Long calls leave the interpreter free, and stop for Ctrl-C."""

import threading
import time
from pathlib import Path

import psutil
import pytest

import duelist

ENDLESS = 2**32 - 1


@pytest.mark.parametrize(
    "call",
    [
        lambda **how: duelist.sim("squire.toml", **how),
        lambda **how: duelist.verify("squire.toml", rules="never heavy_slash", witness="w", **how),
        lambda **how: duelist.sweep("squire.toml", vary={"health": [20, 40]}, **how),
        lambda **how: duelist.tournament("league.csv", **how),
    ],
)
def test_another_thread_runs_and_interrupts_an_endless_call(call, ctrl_c, wait_until):
    def press_once_it_plays():
        wait_until(lambda: time.process_time() > start + 0.3)
        ctrl_c()

    process, start = psutil.Process(), time.process_time()
    before = {thread.id for thread in process.threads()}
    threading.Thread(target=press_once_it_plays).start()
    with pytest.raises(KeyboardInterrupt):
        call(fights=ENDLESS, threads=2)
    wait_until(lambda: {thread.id for thread in process.threads()} <= before)
    assert not Path("w").exists()
