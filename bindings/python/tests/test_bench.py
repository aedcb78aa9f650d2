"""The bench answers as the command line does."""

import dataclasses
import pickle
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import duelist

RULE = "never heavy_slash"

# An interrupted call raises, and `tournament` saves no replays.
ONLY_ON_THE_COMMAND_LINE = {
    duelist.Exploits: {"interrupted"},
    duelist.Sweep: {"stopped"},
    duelist.Tournament: {"stopped"},
    duelist.Verification: {"interrupted"},
}

CALLS = {
    "run squire.toml": lambda: duelist.run("squire.toml"),
    "run kaiju --seed 18446744073709551615": lambda: duelist.run("kaiju", seed=2**64 - 1),
    "run ogre.toml masher roller": lambda: duelist.run(Path("ogre.toml"), "masher", "roller"),
    "sim squire.toml --fights 20 --seed 3 --set reach=1.5m --set-rival health=30": lambda: (
        duelist.sim(
            "squire.toml", fights=20, seed=3, set={"reach": "1.5m"}, set_rival={"health": 30}
        )
    ),
    "sim squire.toml --fights 5 --coverage": lambda: duelist.sim(
        "squire.toml", fights=5, coverage=True
    ),
    "sim squire.toml --precision 40%": lambda: duelist.sim("squire.toml", precision=0.4),
    "sim ogre.lua --common aicommon --game er --fights 2": lambda: duelist.sim(
        "ogre.lua", common="aicommon", game="er", fights=2
    ),
    "odds artorias --at distance=2.5 effect=5401 effect=aura --deep": lambda: duelist.odds(
        "artorias", at={"distance": 2.5, "effect": [5401, "aura"]}, deep=True
    ),
    "odds artorias --on 'effect(5027)'": lambda: duelist.odds("artorias", on="effect(5027)"),
    "odds squire.toml --map": lambda: duelist.odds("squire.toml", map=True),
    "odds ogre.toml --at effect=7": lambda: duelist.odds("ogre.toml", at={"effect": 7}),
    "odds squire.toml --sample 50 --seed 2": lambda: duelist.odds("squire.toml", sample=50, seed=2),
    "odds kaiju --across personality": lambda: duelist.odds("kaiju", across="personality"),
    "odds squire.toml --map --across reach=1m,2m": lambda: duelist.odds(
        "squire.toml", map=True, across={"reach": ["1m", "2m"]}
    ),
    "run squire.toml ogre.lua --common aicommon --game er": lambda: duelist.run(
        "squire.toml", "ogre.lua", common="aicommon", game="er"
    ),
    "sim squire.toml --precision 1% --fights 3": lambda: duelist.sim(
        "squire.toml", precision=0.01, fights=3
    ),
    "run cave": lambda: duelist.run("cave"),
    "sim cave --fights 3": lambda: duelist.sim("cave", fights=3),
    "diff cave --set-b temper=Bold": lambda: duelist.diff("cave", set_b={"temper": "Bold"}),
    "graph squire.toml": lambda: duelist.graph("squire.toml"),
    "graph knight --only states": lambda: duelist.graph("knight", only="states"),
    "graph ogre.lua --common aicommon": lambda: duelist.graph("ogre.lua", common="aicommon"),
    "diff squire.toml --set-b reach=1m --deep --fights 4": lambda: duelist.diff(
        "squire.toml", set_b={"reach": "1m"}, deep=True, fights=4
    ),
    "diff squire.toml masher roller --at distance=1 --fights 2": lambda: duelist.diff(
        "squire.toml", "masher", "roller", at={"distance": 1}, fights=2
    ),
    "tune squire.toml --target length=5s --within 40% --vary health=10..90": lambda: duelist.tune(
        "squire.toml", target={"length": "5s"}, within="40%", vary={"health": "10..90"}
    ),
    "tune squire.toml --maximise share.heavy_slash --within 50% --vary-rival health=9,20": lambda: (
        duelist.tune(
            "squire.toml",
            maximise="share.heavy_slash",
            within="50%",
            vary_rival={"health": [9, 20]},
        )
    ),
    "sweep squire.toml --vary health=20,40 --measure per_minute.heavy_slash --fights 3": lambda: (
        duelist.sweep(
            "squire.toml", vary={"health": [20, 40]}, measure="per_minute.heavy_slash", fights=3
        )
    ),
    "exploit squire.toml --budget 2000 --fights 2 --out trick.brain": lambda: duelist.exploit(
        "squire.toml", budget=2000, fights=2, out="trick.brain"
    ),
    "check squire.toml ogre.toml": lambda: duelist.check("squire.toml", "ogre.toml"),
    "verify squire.toml --fights 5 --hunt --hunt-fights 5": lambda: duelist.verify(
        "squire.toml", fights=5, hunt=True, hunt_fights=5
    ),
    "verify knight --fights 5 --prove --budget 5000 --hunt-fights 5": lambda: duelist.verify(
        "knight", fights=5, prove=True, budget=5000, hunt_fights=5
    ),
    "sweep squire.toml --vary health=20,40 --vary-rival reach=1m..2m:1m --fights 5": lambda: (
        duelist.sweep(
            "squire.toml", vary={"health": [20, 40]}, vary_rival={"reach": "1m..2m:1m"}, fights=5
        )
    ),
    "sweep knight --vary blind --fights 1": lambda: duelist.sweep(
        "knight", vary={"blind": None}, fights=1
    ),
    """sweep kaiju --vary 'techs=["claw","tail_whip"],["claw"]' --fights 1""": lambda: (
        duelist.sweep("kaiju", vary={"techs": [["claw", "tail_whip"], ["claw"]]}, fights=1)
    ),
    "tournament ring.csv --fights 4": lambda: duelist.tournament("ring.csv", fights=4),
    "tournament league.csv --fights 4 --bracket --play --best-of 3 --shuffle": lambda: (
        duelist.tournament("league.csv", fights=4, bracket=True, play=True, best_of=3, shuffle=True)
    ),
    "tournament league.csv --play --set power=9000": lambda: duelist.tournament(
        "league.csv", play=True, set={"power": 9000}
    ),
}


def plain(value):
    match value:
        case dict():
            return {key: plain(own) for key, own in value.items() if key != "replay"}
        case list():
            return [plain(own) for own in value]
        case Fraction():
            return str(value)
    return value


def assert_same(result, printed):
    fields, printed = plain(dataclasses.asdict(result)), plain(printed)
    for key in ONLY_ON_THE_COMMAND_LINE.get(type(result), ()):
        del printed[key]
    # JSON leaves out what is empty.
    assert {key: own for key, own in fields.items() if own or key in printed} == printed


def test_the_wheel_is_what_is_tested(checkout):
    package = Path(duelist.__file__).parent
    assert not package.is_relative_to(checkout)
    assert (package / "py.typed").exists()


@pytest.mark.parametrize("line", CALLS)
def test_a_result_is_the_command_lines(line, cli):
    result = CALLS[line]()
    assert_same(result, cli(line))
    assert pickle.loads(pickle.dumps(result)) == result
    assert repr(result).startswith(f"{type(result).__name__}: ")
    cells = [cell for row in result.records() for cell in row.values()]
    assert not any(isinstance(cell, list | dict) for cell in cells)


def test_a_broken_rule_leaves_a_witness_that_replays(cli):
    found = duelist.verify("squire.toml", rules=[RULE, "never normal_slash"], fights=9, witness="w")
    assert (found.held, found.saved) == (False, ["w", "w-2"])
    assert any(event["name"] == "heavy_slash" for event in cli("replay w")["events"])
    line = f"verify squire.toml --rule '{RULE}' --rule 'never normal_slash' --fights 9 --witness w"
    assert_same(found, cli(line, status=1))


def test_a_saved_fight_replays(cli):
    fight = duelist.run("squire.toml", seed=5, replay=Path("a.replay"))
    assert cli("replay a.replay")["hash"] == fight.hash


@pytest.mark.parametrize(
    ("flags", "keywords"),
    [
        ("--frame 90", {"frame": 90}),
        ("--move normal_slash --nth 2", {"move": "normal_slash", "nth": 2}),
        ("--not heavy_slash", {"not_": "heavy_slash"}),
    ],
)
def test_why_is_the_command_lines(flags, keywords, cli):
    duelist.run("knight", replay="a.replay")
    result = duelist.why("a.replay", **keywords)
    assert_same(result, cli(f"why a.replay {flags}"))
    assert repr(result).startswith("Explanation: ")
    assert any(row["line"] for row in result.records())


def test_why_explains_a_witness():
    found = duelist.verify("squire.toml", rules=RULE, fights=9, witness="w")
    assert duelist.why("w").causes == found.why[0]["causes"]


def test_a_diff_has_the_odds_that_moved_as_fractions():
    for name, weight in (("a", 1), ("b", 3)):
        plan = f"plan {{ pick {{ {weight}: queue guard for 1s, 1: queue wait for 1s }} }}"
        Path(f"{name}.brain").write_text(f"world ring\n{plan}")
    rows = duelist.diff("a.brain", "b.brain", fights=1).records()
    assert {row["name"]: (row["a"], row["b"]) for row in rows} == {
        "guard": (Fraction(1, 2), Fraction(3, 4)),
        "wait": (Fraction(1, 2), Fraction(1, 4)),
    }


def test_an_exploit_is_saved_only_when_asked(folder):
    before = set(folder.iterdir())
    found = duelist.exploit("squire.toml", budget=2000, fights=2, fail_above=0)
    assert found.failed == (found.patterns[0]["wins"] > 0)
    assert (found.saved, set(folder.iterdir())) == ([], before)


def test_a_fault_is_a_finding(cli):
    Path("bad.brain").write_text("world ring\nplan { if distanse > 2m { queue wait } }\n")
    checkup = duelist.check("bad.brain")
    assert not checkup.passed
    assert [(it["line"], it["code"]) for it in checkup.findings] == [(2, "undefined-name")]
    assert_same(checkup, cli("check bad.brain", status=1))


def test_a_caveat_keeps_its_lines():
    report = duelist.sim("cave", fights=1)
    assert "\n" in report.caveats[0]
    assert report.caveats[0] in repr(report)


def test_odds_are_fractions():
    outcomes = duelist.odds("squire.toml", at={"distance": 1}).outcomes
    assert [it["exact"] for it in outcomes] == [Fraction(3, 4), Fraction(1, 4)]


def test_combos_are_fractions_and_a_loop_has_no_longest():
    at = {"effect": ["phase_two", "combo_ready"], "distance": 12}
    leaking = duelist.combos("artorias", at=at, length=4, ignore=3006)
    assert (leaking.longest, leaking.endless, len(leaking.loop)) == (None, True, 3)
    assert sum(row["exact"] for row in leaking.records()) == 1
    fixed = duelist.combos("artorias", at=at, set={"fix_combo_leak": True})
    assert [it["exact"] for it in fixed.combos] == [Fraction(4, 5), Fraction(1, 5)]
    assert "the longest has 5 moves" in repr(fixed)


def test_a_sweep_is_a_data_frame_of_numbers():
    sweep = duelist.sweep("squire.toml", vary={"health": np.array([10, 500])}, fights=4)
    frame = pd.DataFrame(sweep.records())
    assert frame["health"].tolist() == [10, 500]
    assert (frame["wins"] + frame["draws"] + frame["losses"]).tolist() == [4, 4]
    assert all(map(pd.api.types.is_numeric_dtype, frame.dtypes))


def test_a_report_has_a_row_for_each_total():
    report = duelist.sim("squire.toml", fights=4)
    totals = pd.DataFrame(report.records()).groupby("measure")["total"].sum()
    assert totals["wins"] == 4 - report.draws
    assert totals["moves"] == sum(sum(it["moves"].values()) for it in report.fighters)


@pytest.mark.parametrize(
    "shape", [lambda it: it, pd.DataFrame.convert_dtypes, lambda it: it.to_dict("records")]
)
def test_a_roster_can_be_a_data_frame_with_gaps(shape):
    result = duelist.tournament(shape(pd.read_csv("league.csv")), fights=2)
    assert result == duelist.tournament("league.csv", fights=2)
    owners = pd.DataFrame(result.records()).set_index("name")["owner"]
    assert owners.to_dict() == {"Ace": "Ann", "Bolt": "Bo", "Crag": "Cy"}


def test_a_label_can_be_a_date():
    roster = pd.DataFrame({"name": ["A", "B"], "joined": pd.to_datetime(["2020-01-02", None])})
    rows = duelist.tournament(roster, fights=1).records()
    assert {row["name"]: row["joined"] for row in rows} == {"A": "2020-01-02 00:00:00", "B": ""}
