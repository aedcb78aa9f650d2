"""A fight as text."""

import json
import math
from typing import Any

COLUMNS, RING_ROWS, BAR = 41, 21, 20


def picture(document: str, cast: list[dict[str, Any]], is_ring: bool) -> str:
    scene, playing = json.loads(document)
    grid = _ring() if is_ring else [list("|" + "_" * (COLUMNS - 2) + "|")]
    lines = []
    for mark, role, figure, move in zip("BP23", cast, scene["figures"], playing, strict=False):
        x, y = figure["x"] / scene["radius"], figure["y"] / scene["radius"]
        grid[_place(-y, len(grid))][_place(x, COLUMNS)] = mark
        left, most = figure["health"]
        bar = "#" * math.ceil(BAR * left / most)
        doing = figure["stance"] + ("" if move is None else f" ({role['moves'][move]})")
        lines.append(
            f"{mark} [{bar:<{BAR}}] {role['name']}: health {left}/{most}, "
            f"{'stamina' if is_ring else 'guts'} {figure['energy'][0]}, {doing}"
        )
    return "\n".join(["".join(row).rstrip() for row in grid] + lines)


def _place(coordinate: float, cells: int) -> int:
    return round((min(max(coordinate, -1), 1) + 1) / 2 * (cells - 1))


def _ring() -> list[list[str]]:
    grid = [[" "] * COLUMNS for _ in range(RING_ROWS)]
    for degrees in range(0, 360, 6):
        angle = math.radians(degrees)
        grid[_place(math.sin(angle), RING_ROWS)][_place(math.cos(angle), COLUMNS)] = "."
    return grid
