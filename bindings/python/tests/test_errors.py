"""Bad input is refused with its cause."""

import pickle
from pathlib import Path

import pytest

from duelist import Error, check, odds, run, sim, sweep, tournament, verify


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: run("knigt"), "knight"),
        (lambda: run("knight", "kaiju"), "lane"),
        (lambda: run("knight", seed=-1), "`seed` must be from 0"),
        (lambda: run("squire.toml", replay="no/such/folder.replay"), "no/such"),
        (lambda: sim("knight", fights=0), "`fights` must be from 1"),
        (lambda: sim("knight", threads=0), "`threads` must be from 1"),
        (lambda: sim("knight", precision=float("nan")), "`precision` is a share"),
        (lambda: sim("knight", set={"helth": 1}), "health"),
        (lambda: sim("knight", set={"health": float("inf")}), "health"),
        (lambda: sim("knight", shards=2), "`shards` needs a `client`"),
        (lambda: odds("knight", at={"distanse": 1}), "distance"),
        (lambda: odds("knight", map=True, sample=9), "takes no `sample`"),
        (lambda: check("absent.brain"), "absent.brain"),
        (lambda: verify("masher"), "no rules to verify"),
        (lambda: verify("knight", rules="never hevy_slash"), "heavy_slash"),
        (lambda: sweep("knight"), "something to vary"),
        (lambda: sweep("knight", vary={"health": []}), "health"),
        (lambda: sweep("knight", vary={"health": [1]}, set={"health": 2}), "both set and varied"),
        (lambda: sweep("kaiju", vary={"techs": ["claw,tail_whip"]}), "give it as a list"),
        (lambda: tournament([]), "name"),
        (lambda: tournament([{"name": "Alone"}]), "two"),
        (lambda: tournament(bracket=True, best_of=2), "must be odd"),
        (lambda: tournament(shuffle=True), "need `bracket` or `play`"),
        (lambda: tournament(scale="mr3"), "`kaiju` or `mr2`"),
    ],
)
def test_a_bad_value_is_an_error(call, cause):
    with pytest.raises(Error, match=cause):
        call()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: sim("knight", fights=1e3), "`fights` takes a whole number"),
        (lambda: sim("knight", fihgts=1), "unexpected keyword argument 'fihgts'"),
        (lambda: sim("knight", set="health=1"), "`set` takes a dict"),
        (lambda: sim("knight", set={"health": None}), "not None"),
        (lambda: sim("knight", client="tcp://127.0.0.1:8786"), "`client` takes a"),
        (lambda: odds("knight", on=5), "`on` takes a str"),
        (lambda: tournament({"name": ["A", "B"]}), "a roster is"),
    ],
)
def test_a_wrong_type_is_a_type_error(call, cause):
    with pytest.raises(TypeError, match=cause):
        call()


def test_an_error_has_its_place_even_after_pickling():
    Path("bad.brain").write_text("world ring\nplan { if distanse > 2m { queue wait } }\n")
    with pytest.raises(Error, match=r"bad\.brain:2:11") as raised:
        run("bad.brain")
    error = pickle.loads(pickle.dumps(raised.value))
    assert str(error) == str(raised.value)
    assert error.errors == check("bad.brain").findings
    assert Error("no place").errors[0].keys() == error.errors[0].keys()
