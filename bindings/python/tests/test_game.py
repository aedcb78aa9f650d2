"""Brains in a game's own world."""

import copy
import pickle
from pathlib import Path

import pytest

from duelist import Brain, Error, Order, Schema, odds, save_replay

CAVE = Schema("""world cave
tick_rate 60
enum Light { dark = 10, bright = 20 }
sense distance: length = 1m
sense light: Light
sense wet: bool
goal bite
goal flee(to: length, toward: Light = bright)
instant screech(pitch: int)
event hurt: int
event dawn
""")

BAT = """world cave
param far = 6m
var wounds = 0
plan { if distance < 2m and light == dark { queue bite } }
on hurt { wounds += 1; replan; queue flee(far) }
"""

SINGER = "world cave\nframe { do screech(random(0..1000000)) }"

# From docs/embedding.md.
STEPS = {"number": 1000, "length": 1000, "angle": 1000, "percent": 1_000_000}


def song(agent):
    return [agent.think({})[0].args["pitch"] for _ in range(5)]


def test_the_shared_stream_gives_the_shared_hash(checkout):
    stream = checkout / "bindings/stream"
    schema = Schema.load(stream / "ring.schema")
    brain = Brain.load(checkout / "crates/duelist/fighters/artorias.brain", schema)
    take = map(int, (stream / "turns.txt").read_text().split()).__next__
    senses, events = list(schema.senses.items()), list(schema.events.items())

    def value(kind, word):
        return schema.enums[kind][word] if kind in schema.enums else word / STEPS.get(kind, 1)

    def word(kind, value):
        is_enum = kind in schema.enums
        return schema.enums[kind].index(value) if is_enum else round(value * STEPS.get(kind, 1))

    agent, sight, digest = brain.spawn(take()), {}, 0xCBF29CE484222325
    for turn in range(take()):
        agent.news.set_elapsed(take())
        if take():
            agent.news.started()
        if progress := take():
            (agent.news.succeeded if progress == 1 else agent.news.failed)()
        agent.news.set_committed(take())
        for (name, kind), carried in [(events[take()], take()) for _ in range(take())]:
            agent.news.hear(name, kind and value(kind, carried))
        for name, kind in (senses[take()] for _ in range(take())):
            sight[name] = value(kind, take())
        for order in agent.think(sight):
            words = [turn, ["start", "cancel", "do"].index(order.kind)]
            if order.action:
                words.append(list(schema.actions).index(order.action))
                words += map(word, schema.actions[order.action].values(), order.args.values())
            for one in (words + [0] * 7)[:9]:
                digest = (digest ^ one % 2**32) * 0x100000001B3 % 2**64
    assert f"{digest:016x}" == (stream / "hash.txt").read_text().strip()


def test_orders_have_names_and_units():
    bat = Brain(BAT, CAVE, set={"far": "250cm"}).spawn(1)
    assert bat.think({"distance": 2}) == bat.think({"light": "bright"}) == []
    assert bat.think({"distance": 1.999, "light": 10}) == [Order("start", "bite")]
    bat.news.hear("hurt", 3)
    flee = Order("start", "flee", {"to": 2.5, "toward": "bright"})
    assert bat.think({}) == [Order("cancel"), flee]


def test_a_copy_and_a_snapshot_roll_the_same_dice():
    brain = Brain(SINGER, CAVE)
    agent, other = brain.spawn(1), brain.spawn(2)
    assert song(agent) != song(other)
    twins = [agent.copy(), copy.copy(agent), copy.deepcopy(agent), other]
    assert other.restore(agent.snapshot()) == []
    assert [song(twin) for twin in twins] == [song(agent)] * 4


def test_a_reload_tells_what_it_forgot():
    bat, singer = Brain(BAT, CAVE).spawn(1), Brain(SINGER, CAVE)
    [forgotten] = bat.reload(singer)
    assert "wounds" in forgotten
    assert bat.brain is singer
    assert bat.think({})[0].action == "screech"


def test_a_state_has_its_name():
    bat = Brain("world cave\nstate Dry { when wet -> Wet }\nstate Wet {}", CAVE).spawn(1)
    bat.think({"wet": True})
    assert bat.state == "Wet"


def test_a_fault_is_a_warning_and_the_orders_stand():
    bat = Brain("world cave\nframe { " + "do screech(1); " * 17 + "}", CAVE).spawn(1)
    with pytest.warns(RuntimeWarning, match="16 instant actions"):
        assert bat.think({}) == [Order("do", "screech", {"pitch": 1})] * 16


def test_the_command_line_reads_a_recording(cli):
    bat = Brain(BAT, CAVE, file="bat.brain").spawn(1)
    bat.record(frame=40)
    bat.think({})
    bat.stop_recording()
    bat.news.hear("hurt", 3)
    bat.think({})
    save_replay("bat.replay", {"bat": bat})
    moves = [it for it in cli("replay bat.replay")["events"] if it["kind"] == "move"]
    assert [(it["frame"], it["fighter"], it["name"]) for it in moves] == [(40, "bat", "bite")]


def test_the_bench_reads_a_schema_that_python_wrote():
    Path("own.schema").write_text(str(pickle.loads(pickle.dumps(CAVE))))
    Path("bat.brain").write_text(BAT)
    [outcome] = odds("bat.brain", schema="own.schema").outcomes
    assert (outcome["name"], outcome["exact"]) == ("bite", 1)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda bat: bat.think({"distanse": 1}), "did you mean `distance`"),
        (lambda bat: bat.think({"distance": float("nan")}), "`distance` takes a number"),
        (lambda bat: bat.think({"light": "brite"}), "did you mean `bright`"),
        (lambda bat: bat.think({"wet": "yes"}), "`wet` takes True or False"),
        (lambda bat: bat.news.hear("hurts", 1), "did you mean `hurt`"),
        (lambda bat: bat.news.hear("hurt"), "carries one int"),
        (lambda bat: bat.news.hear("dawn", 1), "carries nothing"),
        (lambda bat: bat.restore("{"), "not a snapshot"),
        (lambda bat: bat.reload(Brain("world x", Schema("world x\ntick_rate 1"))), "another"),
        (lambda bat: save_replay("a.replay", {"bat": bat}), "record"),
        (lambda _: Brain("world cave\nplan { queue bight }", CAVE), "<brain>:2"),
        (lambda _: Brain.load("absent.brain", CAVE), "cannot read `absent.brain`"),
        (lambda _: Schema("world cave\nsense x: lenth"), "<schema>:2"),
    ],
)
def test_bad_input_is_an_error(call, cause):
    with pytest.raises(Error, match=cause):
        call(Brain(BAT, CAVE).spawn(1))
