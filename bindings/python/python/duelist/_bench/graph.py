"""`graph`: a fighter's states, acts and effect chains."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from .. import _native
from .._error import Error
from .._request import Changes, Lineup, request
from .._table import table, visible
from .._values import Path
from ._result import Record, parse

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True, repr=False)
class Graph:
    """What leads to what in a fighter, from `graph`. `mermaid` and `dot` are its drawings."""

    name: str
    nodes: list[Record]
    edges: list[Record]
    mermaid: str
    dot: str
    assumptions: list[Record] = field(default_factory=list)
    """What was guessed about a Lua script."""

    def records(self) -> list[Record]:
        """A row for each edge, with the labels of its ends."""
        labels = {node["id"]: node["label"] for node in self.nodes}
        return [edge | {end: labels[edge[end]] for end in ("from", "to")} for edge in self.edges]

    def __repr__(self) -> str:
        heading = f"Graph: {self.name}, {len(self.nodes)} nodes, {len(self.edges)} edges"
        return "\n".join(
            [visible(heading), *table(self.records(), ("from", "kind", "to", "label"))]
        )


def graph(
    fighter: Path,
    *,
    only: Literal["states", "acts", "effects"] | None = None,
    **changes: Unpack[Changes],
) -> Graph:
    """Draws a fighter, or `only` one layer of it."""
    if only not in (None, "states", "acts", "effects"):
        raise Error(f"`only` is `states`, `acts` or `effects`, not `{only}`")
    return parse(Graph, _native.graph(Lineup.of(fighter, (), changes), request(only=only)))
