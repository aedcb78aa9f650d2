"""The learner's choices, and the orders that each comes to."""

from typing import NamedTuple, TypeAlias

from .._schema import GREATEST, Schema

Commands: TypeAlias = tuple[tuple[str, tuple[int, ...]], ...]

LEFT, RIGHT = 0, 1
LANE_SLOTS = 6


class Action(NamedTuple):
    name: str
    first: Commands
    """The orders of a step's first turn."""
    later: Commands
    """The orders of each of its other turns."""


def _held(name: str, action: str, *args: int) -> Action:
    return Action(name, ((action, args),), ((action, args),))


def _pressed(name: str, action: str, *args: int) -> Action:
    return Action(name, ((action, args),), ())


DASH = Action("dash", (("start_dash", ()), ("rush", ())), (("rush", ()),))


def actions(schema: Schema, moves: list[str]) -> list[Action]:
    if schema.world == "lane":
        return [
            Action("wait", (), ()),
            _held("forward", "step_forward"),
            _held("back", "step_back"),
            DASH,
            _pressed("knockback", "knockback"),
            *(_pressed(f"tech_{slot}", "use_tech", slot) for slot in range(LANE_SLOTS)),
        ]
    walks = [
        ("forward", "approach", 0),
        ("back", "retreat", GREATEST),
        ("left", "strafe", LEFT),
        ("right", "strafe", RIGHT),
    ]
    return [
        _held("wait", "wait"),
        _held("guard", "guard"),
        *(_held(name, goal, arg) for name, goal, arg in walks),
        *(_held(f"run_{name}", goal, arg, 1) for name, goal, arg in walks),
        *(_pressed(move, move) for move in moves),
    ]
