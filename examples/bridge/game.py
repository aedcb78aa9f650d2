"""A troll holds a bridge against a knight. Duelist plays the troll, and this game all the rest.

    duelist sim troll.brain --world-command 'python3 game.py'

Lengths are whole centimetres, so that the same game in src/lib.rs agrees with it exactly.
"""

import json
import sys
from dataclasses import dataclass
from typing import Any

Message = dict[str, Any]

TICK_RATE = 20
TIME_LIMIT = 60 * TICK_RATE
TROLL_HEALTH = 100
SWORD_REACH = 150


@dataclass(frozen=True)
class Attack:
    frames: int
    reach: int
    damage: int
    push: int


ATTACKS = {"swipe": Attack(14, 200, 7, 0), "slam": Attack(26, 300, 16, 250)}


def send(message: Message) -> None:
    print(json.dumps(message), flush=True)


def receive() -> Message:
    """The bench's next message. The game exits when its input closes."""
    line = sys.stdin.readline()
    if not line:
        sys.exit()
    message: Message = json.loads(line)
    return message


class Fight:
    def __init__(self, start: Message) -> None:
        self.dice: int = start["seed"]
        self.knight_health = round(start["settings"]["knight_health"])
        self.troll_health = TROLL_HEALTH
        self.frame = 0
        self.gap = 800
        self.dazed = 0
        self.goal: Message | None = None
        self.goal_age = 0
        self.news: Message = {}

    def roll(self, sides: int) -> int:
        """A number from 0 up to `sides`. All of the game's chance comes from the fight's seed."""
        self.dice = (self.dice * 1103515245 + 12345) % 2**31
        return (self.dice >> 16) % sides

    def play(self) -> None:
        while self.troll_health > 0 and self.knight_health > 0 and self.frame < TIME_LIMIT:
            for order in self.ask_troll():
                self.obey(order)
            self.move_troll()
            if self.knight_health > 0:
                self.move_knight()
            self.frame += 1
        winner = None
        if self.knight_health <= 0:
            winner = "fighter"
        elif self.troll_health <= 0:
            winner = "rivals"
        send({"type": "end", "frame": self.frame, "winner": winner})

    def ask_troll(self) -> list[Message]:
        senses = {
            "distance": self.gap / 100,
            "hp": self.troll_health / TROLL_HEALTH,
            "knight_dazed": self.dazed > 0,
        }
        send({"type": "turn", "frame": self.frame, "senses": senses, **self.news})
        self.news = {}
        orders: list[Message] = receive()["orders"]
        return orders

    def obey(self, order: Message) -> None:
        if order["order"] == "start":
            self.goal = order
            self.goal_age = 0
            self.news["started"] = True
        elif order["order"] == "cancel":
            self.goal = None
        elif order["action"] == "roar":
            self.dazed = TICK_RATE // 2

    def move_troll(self) -> None:
        if self.goal is None:
            return
        action = self.goal["action"]
        self.goal_age += 1
        if action == "approach":
            self.gap = max(self.gap - 5, 0)
            is_done = self.gap <= round(self.goal["args"]["to"] * 100)
        else:
            is_done = self.goal_age == ATTACKS[action].frames
            if is_done:
                self.strike(action)
        if is_done:
            self.goal = None
            self.news["succeeded"] = True

    def strike(self, action: str) -> None:
        attack = ATTACKS[action]
        is_dodged = self.dazed == 0 and self.roll(4) == 0
        if is_dodged or self.gap > attack.reach:
            return
        self.knight_health = max(self.knight_health - attack.damage, 0)
        self.gap += attack.push
        hit = {"action": action, "damage": attack.damage, "health": self.knight_health}
        send({"type": "hit", "frame": self.frame, **hit})

    def move_knight(self) -> None:
        if self.dazed > 0:
            self.dazed -= 1
        elif self.gap > SWORD_REACH:
            self.gap -= 10
        elif self.roll(16) == 0:
            damage = 6 + self.roll(7)
            self.troll_health -= damage
            self.news["events"] = [{"name": "hurt", "value": damage}]


def main() -> None:
    send(
        {
            "type": "hello",
            "protocol": 1,
            "world": "bridge",
            "tick_rate": TICK_RATE,
            "settings": {"knight_health": 100},
        }
    )
    while True:
        Fight(receive()).play()


if __name__ == "__main__":
    main()
