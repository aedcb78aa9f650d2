"""Records as a few lines of text."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

MAX_ROWS = 20

# Control characters, line separators, and those that change the direction of text.
HIDDEN = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")


def visible(text: str) -> str:
    """The text with nothing in it that a terminal would obey."""
    return HIDDEN.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def table(records: Sequence[Mapping[str, Any]], columns: Sequence[str]) -> list[str]:
    """Leaves out the columns that are empty."""
    shown = records[:MAX_ROWS]
    if not shown:
        return []
    filled = [title for title in columns if any(row.get(title) is not None for row in shown)]
    aligned = [_column(title, [row.get(title) for row in shown]) for title in filled]
    lines = ["  ".join(cells).rstrip() for cells in zip(*aligned, strict=True)]
    hidden = len(records) - len(shown)
    return lines + ([f"... and {hidden:,} more"] if hidden else [])


def _column(title: str, values: list[Any]) -> list[str]:
    cells = [visible(title), *map(_cell, values)]
    justify = str.ljust if any(isinstance(value, str) for value in values) else str.rjust
    width = max(map(len, cells))
    return [justify(cell, width) for cell in cells]


def _cell(value: object) -> str:
    if value is None:
        return ""
    return f"{value:.3f}" if isinstance(value, float) else visible(str(value))
