"""A fight as text."""

import json
import math
from typing import Any

COLUMNS = 41
DISC_ROWS = 21
BAR = 20


def picture(document: str, cast: list[dict[str, Any]]) -> str:
    scene, playing = json.loads(document)
    grid = _disc() if scene["floor"] == "disc" else _strip()
    lines = []
    for mark, role, figure, move in zip("BP23", cast, scene["figures"], playing, strict=False):
        x = figure["x"] / scene["radius"]
        y = figure["y"] / scene["radius"]
        grid[_place(-y, len(grid))][_place(x, COLUMNS)] = mark
        left, most = figure["health"]
        bar = "#" * math.ceil(BAR * left / most)
        doing = figure["stance"] + ("" if move is None else f" ({role['moves'][move]})")
        lines.append(
            f"{mark} [{bar:<{BAR}}] {role['name']}: health {left}/{most}, "
            f"{scene['energy_name']} {figure['energy'][0]}, {doing}"
        )
    return "\n".join(["".join(row).rstrip() for row in grid] + lines)


def _place(coordinate: float, cells: int) -> int:
    return round((min(max(coordinate, -1), 1) + 1) / 2 * (cells - 1))


def _strip() -> list[list[str]]:
    return [list("|" + "_" * (COLUMNS - 2) + "|")]


def _disc() -> list[list[str]]:
    grid = [[" "] * COLUMNS for _ in range(DISC_ROWS)]
    for degrees in range(0, 360, 6):
        angle = math.radians(degrees)
        grid[_place(math.sin(angle), DISC_ROWS)][_place(math.cos(angle), COLUMNS)] = "."
    return grid
