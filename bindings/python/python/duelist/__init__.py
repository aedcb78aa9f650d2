"""A combat-AI engine and test bench.

The functions follow the commands of the same names. `Schema`, `Brain` and `Agent` run a brain in a
game of your own, and `duelist.gym` has a Gymnasium environment.
"""

from ._bench.check import Checkup, check
from ._bench.combos import Combos, combos
from ._bench.diff import Diff, diff
from ._bench.exploit import Exploits, exploit
from ._bench.graph import Graph, graph
from ._bench.odds import Odds, odds
from ._bench.run import Fight, run
from ._bench.sim import Report, sim
from ._bench.sweep import Sweep, sweep
from ._bench.tournament import Tournament, tournament
from ._bench.tune import Tuning, tune
from ._bench.verify import Verification, verify
from ._bench.why import Explanation, why
from ._error import Error
from ._game import Agent, Brain, News, Order, save_replay
from ._native import VERSION as _VERSION
from ._schema import Schema

__version__ = _VERSION

__all__ = [
    "Agent",
    "Brain",
    "Checkup",
    "Combos",
    "Diff",
    "Error",
    "Explanation",
    "Exploits",
    "Fight",
    "Graph",
    "News",
    "Odds",
    "Order",
    "Report",
    "Schema",
    "Sweep",
    "Tournament",
    "Tuning",
    "Verification",
    "check",
    "combos",
    "diff",
    "exploit",
    "graph",
    "odds",
    "run",
    "save_replay",
    "sim",
    "sweep",
    "tournament",
    "tune",
    "verify",
    "why",
]

# A pickle names a class by its module, and only this one is promised to stay.
for _name in __all__:
    globals()[_name].__module__ = __name__
