"""`why`: the reasons for a decision of a saved fight."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass, field

from .. import _native
from .._request import request
from .._table import table
from .._values import Path, optional_text, texts, whole
from ._result import Qualified, Record, parse, pick


@dataclass(frozen=True, kw_only=True, repr=False)
class Explanation(Qualified):
    """A fighter's reasons, from `why`.

    A decision has a `frame`, a `summary` and its `causes`. A move that was asked about with `not_`
    has the fields from `action` on.
    """

    fighter: str
    errors: list[Record]
    frame: int | None = None
    summary: str | None = None
    causes: list[Record] = field(default_factory=list)
    action: str | None = None
    ordered_at: list[Record] = field(default_factory=list)
    ordered_on: list[int] = field(default_factory=list)
    blockers: list[Record] = field(default_factory=list)
    never_ran: list[Record] = field(default_factory=list)

    def records(self) -> list[Record]:
        """A row for each step of each cause or blocker."""
        return [
            pick(cause, "frame", "summary")
            | pick(step, "kind", "file", "line", "text", "result", "probability")
            for cause in self.causes + self.blockers
            for step in cause["steps"]
        ]

    def __repr__(self) -> str:
        if self.action is None:
            heading = f"on frame {self.frame}, {self.summary}"
        else:
            heading = f"what kept {self.fighter} from {self.action}"
        return self._page(
            heading, table(self.causes + self.blockers, ("frame", "times", "summary"))
        )


def why(
    replay: Path,
    *,
    frame: int | None = None,
    move: str | int | None = None,
    nth: int | None = None,
    not_: str | int | None = None,
    fighter: str | None = None,
    scripts: Path | Iterable[Path] = (),
) -> Explanation:
    """Explains the decision on a `frame`, or the `nth` use of a `move`, or what blocked `not_`.

    With none of those, it explains how a witness breaks its rule. `scripts` are folders to search
    for the replay's Lua scripts.
    """
    asked = request(
        frame=None if frame is None else whole("frame", frame, 0, 2**32 - 1),
        used=optional_text(move),
        nth=None if nth is None else whole("nth", nth, high=2**32 - 1),
        fighter=optional_text(fighter),
        **{"not": optional_text(not_)},
    )
    return parse(Explanation, _native.why(os.fspath(replay), texts("scripts", scripts), asked))
