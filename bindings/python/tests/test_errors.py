"""Bad input is refused with its cause."""

import pickle
import re
from pathlib import Path

import pytest

from duelist import (
    Error,
    check,
    diff,
    exploit,
    graph,
    odds,
    run,
    sim,
    sweep,
    tournament,
    tune,
    verify,
    why,
)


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
        (lambda: odds("knight", across={"a": [1], "b": [2]}), "one key"),
        (lambda: tune("knight", vary={"health": "1..9"}), "give one of `target`"),
        (lambda: tune("knight", target={"win_rate": "9%"}), "something to vary"),
        (lambda: tune("knight", target={"win_rate": 0.3}, vary={"health": [1]}), "with its sign"),
        (lambda: diff("knight"), "give `b` or `set_b`"),
        (lambda: graph("knight", only="moves"), "`states`, `acts` or `effects`"),
        (lambda: exploit("knight", fail_above=40), "a share from 0 to 1"),
        (lambda: exploit("squire.toml", out="squire.brain"), "files that this command reads"),
        (lambda: why("absent.replay"), "absent.replay"),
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


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: sim("knight", set={"helth": 1}), "argument:1:1"),
        (lambda: verify("knight", rules="never hevy_slash"), "argument:1:7"),
        (lambda: verify("masher"), "`rules='never idle for 3s'`"),
        (lambda: odds("knight", at={"qqqqqq": 1}), "`set`"),
        (lambda: odds("squire.toml", across="reach"), '`across={"reach": '),
        (lambda: tournament(play=True, fights=2), "`play` plays one bracket"),
        (lambda: tune("kaiju", maximise="length", vary={"life": [1]}, within="x"), "`within`"),
    ],
)
def test_an_error_speaks_of_arguments_and_not_of_flags(call, words):
    with pytest.raises(Error) as raised:
        call()
    text = str(raised.value)
    assert words in text
    assert "command line" not in text
    assert not re.search("--[a-z]", text)


def test_an_error_has_its_place_even_after_pickling():
    Path("bad.brain").write_text("world ring\nplan { if distanse > 2m { queue wait } }\n")
    with pytest.raises(Error, match=r"bad\.brain:2:11") as raised:
        run("bad.brain")
    error = pickle.loads(pickle.dumps(raised.value))
    assert str(error) == str(raised.value)
    assert error.errors == check("bad.brain").findings
    assert Error("no place").errors[0].keys() == error.errors[0].keys()
