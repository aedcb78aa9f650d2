"""The player's senses, scaled to lie between -1 and 1."""

import numpy as np
from numpy.typing import NDArray

from .._schema import STEPS, Schema

# A bounded sense is divided by its greatest size.
SPANS = {"bool": 1, "percent": 1, "angle": 180}
# Any other becomes x / (|x| + h), which is finest near 0 and takes "none" to 1. These are h, by
# name or else by type, in metres, frames and plain numbers.
HALVES = {
    "length": 5,
    "time": 30,
    "int": 50,
    "number": 300,
    "health": 500,
    "clock": 1800,
    "enemies": 2,
    "charges": 2,
    "techs": 2,
    "walk_speed": 3,
    "back_speed": 3,
}


class Scaler:
    def __init__(self, schema: Schema) -> None:
        names, offsets, members, spans, bends = [], [], [], [], []
        for offset, (name, kind) in enumerate(schema.senses.items()):
            for member, label in enumerate(schema.enums.get(kind, [""])):
                names.append(f"{name}={label}" if label else name)
                offsets.append(offset)
                members.append(member if label else -1)
                size = SPANS.get(kind) or HALVES.get(name.partition("(")[0]) or HALVES.get(kind, 1)
                spans.append(size * STEPS.get(kind, 1))
                bends.append(kind not in SPANS)
        self.names = (*names, "committed")
        self._offsets, self._members = np.array(offsets), np.array(members)
        self._spans, self._bends = np.array(spans), np.array(bends)

    def __call__(self, senses: list[int], committed: bool) -> NDArray[np.float32]:
        words = np.array(senses, dtype=np.float64)[self._offsets]
        scaled = words / (self._spans + self._bends * np.abs(words))
        observation = np.empty(len(self.names), dtype=np.float32)
        observation[:-1] = np.where(self._members < 0, scaled, words == self._members)
        observation[-1] = committed
        return observation.clip(-1, 1)
