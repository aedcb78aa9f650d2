"""Fights in a game's own process, and the verifying of their replays."""

import sys
from pathlib import Path
from typing import Any

import psutil
import pytest

import duelist

BRIDGE = Path(__file__).resolve().parents[3] / "examples" / "bridge"
TROLL = BRIDGE / "troll.brain"
GAME = [sys.executable, BRIDGE / "game.py"]
RULE = "never slam within 4s of slam"


def games() -> list[psutil.Process]:
    children = psutil.Process().children(recursive=True)
    return [it for it in children if it.status() != "zombie" and "game.py" in str(it.cmdline())]


def test_a_sweep_reaches_the_games_own_setting() -> None:
    vary = {"world.knight_health": [1, 10_000]}
    sweep = duelist.sweep(TROLL, vary=vary, fights=3, world_command=GAME)
    assert [row["wins"] for row in sweep.records()] == [3, 0]
    assert not games()


def test_a_witness_is_verified_and_explained_with_no_game(tmp_path: Path) -> None:
    witness = tmp_path / "w.replay"
    found = duelist.verify(TROLL, rules=RULE, fights=16, witness=witness, world_command=GAME)
    assert not found.held
    again = duelist.verify(tmp_path, rules=RULE, agent="troll")
    assert again.replays == [str(witness)]
    assert again.rules[0]["witness"]["frames"] == found.rules[0]["witness"]["frames"]
    assert duelist.why(witness).causes == found.why[0]["causes"]
    with pytest.raises(duelist.Error, match="one of the verified replays"):
        duelist.verify(witness, witness=witness)


def test_a_game_that_fails_raises_its_last_words() -> None:
    with pytest.raises(duelist.Error, match="no cheese"):
        duelist.run(TROLL, world_command=[sys.executable, "-c", "exit('no cheese')"])


def test_a_game_does_not_go_to_a_cluster() -> None:
    client: Any = object()
    with pytest.raises(duelist.Error, match="takes no `client`"):
        duelist.sim(TROLL, world_command=GAME, client=client)
