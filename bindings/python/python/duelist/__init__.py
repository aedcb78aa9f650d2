"""A combat-AI engine and test bench.

The functions follow the commands of the same names. `Schema`, `Brain` and `Agent` run a brain in a
game of your own, and `duelist.gym` has a Gymnasium environment.
"""

from ._bench import check, odds, run, sim, sweep, tournament, verify
from ._error import Error
from ._game import Agent, Brain, News, Order, save_replay
from ._native import VERSION as _VERSION
from ._results import Checkup, Fight, Odds, Report, Sweep, Tournament, Verification
from ._schema import Schema

__version__ = _VERSION

__all__ = [
    "Agent",
    "Brain",
    "Checkup",
    "Error",
    "Fight",
    "News",
    "Odds",
    "Order",
    "Report",
    "Schema",
    "Sweep",
    "Tournament",
    "Verification",
    "check",
    "odds",
    "run",
    "save_replay",
    "sim",
    "sweep",
    "tournament",
    "verify",
]

# A pickle names a class by its module, and only this one is promised to stay.
for _name in __all__:
    globals()[_name].__module__ = __name__
