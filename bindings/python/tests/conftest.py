import json
import os
import shlex
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def checkout():
    return Path(__file__).parents[3]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test works in a copy of `fighters`."""
    own = shutil.copytree(Path(__file__).with_name("fighters"), tmp_path / "fighters")
    monkeypatch.chdir(own)
    return own


@pytest.fixture(scope="session")
def cli():
    """What the command line prints with `--json`."""

    def run(line, status=0):
        command = [os.environ["DUELIST"], *shlex.split(line), "--json"]
        ran = subprocess.run(command, capture_output=True, text=True)
        assert ran.returncode == status, ran.stderr
        return json.loads(ran.stdout)

    return run


@pytest.fixture(scope="session")
def wait_until():
    def wait(condition):
        while not condition():
            time.sleep(0.01)

    return wait


@pytest.fixture
def ctrl_c():
    """Presses Ctrl-C, from any thread. A background job starts with that ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield lambda: os.kill(os.getpid(), signal.SIGINT)
    signal.signal(signal.SIGINT, before)
