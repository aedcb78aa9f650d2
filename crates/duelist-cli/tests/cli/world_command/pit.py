"""A game for tests, which fails in the way that its argument names.

It starts a child that would outlive it, and adds both process ids to the file `pids`. In a fight,
each agent has six turns. The first agent wins if it ever bites.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

FAULT = sys.argv[1]
SENSES = {"distance": 1.5, "light": "dusk", "near": [True, False]}
WRONG_TURNS: dict[str, dict[str, Any]] = {
    "sense": {"senses": {"distanse": 1}},
    "type": {"senses": {"distance": "far"}},
    "size": {"senses": {"distance": 1e12}},
    "member": {"senses": {"light": "dust"}},
    "list": {"senses": {"near": [True]}},
    "event": {"events": [{"name": "hurts", "value": 1}]},
    "payload": {"events": [{"name": "hurt"}]},
    "field": {"suceeded": True},
    "both": {"succeeded": True, "failed": True},
    "unstarted": {"succeeded": True},
    "agent": {"agent": 1},
    "back": {"frame": 0},
    "twice": {"frame": 2},
}


def send(message: dict[str, Any]) -> None:
    print(json.dumps(message), flush=True)


def misbehave(frame: int) -> None:
    print("last \x1b[31mwords", file=sys.stderr, flush=True)
    if FAULT in WRONG_TURNS:
        send({"type": "turn", "frame": frame, **WRONG_TURNS[FAULT]})
    elif FAULT == "crash":
        raise RuntimeError("out of cheese")
    elif FAULT == "exit":
        sys.exit()
    elif FAULT == "signal":
        os.kill(os.getpid(), 9)
    elif FAULT == "json":
        print("{'type': 'turn'}", flush=True)
    elif FAULT == "flood":
        while True:
            print("spam " * 1000)
    elif FAULT == "deaf":
        for later in range(frame, 10**9):
            send({"type": "turn", "frame": later})
    Path("hanging").touch()
    time.sleep(600)


def fight(start: dict[str, Any], number: int) -> None:
    has_bitten = False
    for frame in range(0 if FAULT == "empty" else 10**9 if FAULT == "endless" else 6):
        if frame == 3 and FAULT not in ("none", "endless", "forgetful"):
            misbehave(frame)
        for agent in range(len(start["agents"])):
            turn = {"type": "turn", "frame": float(frame), "agent": agent, "senses": SENSES}
            if FAULT == "missing":
                turn["senses"] = {"distance": 1}
            elif FAULT == "forgetful":
                turn["senses"] = {**SENSES, "distance": 1.5 if number < 4 else 9}
            send({**turn, "started": frame > 0, "succeeded": frame > 0, "failed": None})
            answer = input()
            if agent == 0:
                has_bitten |= '"bite"' in answer
            if "--log" in sys.argv:
                with Path("orders").open("a") as log:
                    print(answer, file=log)
    send({"type": "end", "frame": 6, "winner": "fighter" if has_bitten else "rivals"})


child = subprocess.Popen(["sleep", "600"])
with Path("pids").open("a") as pids:
    pids.write(f"{os.getpid()} {child.pid}\n")
print("Engine v4.2 (a banner)\n")
send(
    {
        "type": "hello",
        "protocol": 2 if FAULT == "version" else 1,
        "world": "attic" if FAULT == "world" else "pit",
        "tick_rate": 60 if FAULT == "rate" else 10,
        "settings": {"depth": 2.5},
    }
)
for number, line in enumerate(sys.stdin):
    fight(json.loads(line), number)
