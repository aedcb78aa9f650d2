"""The Gymnasium environment."""

import itertools

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from duelist import Error, run
from duelist.gym import BossEnv

SHORT = {"arena.time_limit": "10s"}


def play(env, policy, seed=1):
    """The total reward, and the last step's `terminated`, `truncated` and `info`."""
    observation, _ = env.reset(options={"seed": seed})
    total = 0
    while True:
        observation, reward, terminated, truncated, info = env.step(policy(observation))
        assert observation in env.observation_space
        total += reward
        if terminated or truncated:
            return total, terminated, truncated, info


def always(env, name):
    return lambda _: env.action_names.index(name)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("boss", ["knight", "artorias", "warden", "kaiju", "ogre.toml"])
def test_it_passes_gymnasiums_checks(boss):
    check_env(gymnasium.make("duelist/Boss-v0", boss=boss).unwrapped)


@pytest.mark.parametrize(
    ("boss", "player"),
    [("artorias", None), ("kaiju", None), ("ogre.toml", "roller"), ("squire.toml", "ogre.toml")],
)
def test_an_episode_of_every_action_replays(boss, player, cli):
    env = BossEnv(boss, player, set=SHORT)
    actions = itertools.cycle(np.random.default_rng(1).permutation(env.action_space.n).repeat(2))
    *_, info = play(env, lambda _: next(actions))
    env.save_replay("episode.replay")
    replayed = cli("replay episode.replay")
    assert (replayed["hash"], replayed["frames"]) == (info["hash"], info["frame"])


def test_the_learner_can_do_just_what_a_brain_does(folder):
    (folder / "slasher.brain").write_text("world ring\nplan { queue slash }")
    (folder / "slasher.toml").write_text('extends = "masher"\nbrain = "slasher.brain"')
    env = BossEnv("squire.toml", "slasher.toml", frame_skip=1)
    *_, info = play(env, always(env, "slash"), seed=3)
    assert info["hash"] == run("squire.toml", "slasher.toml", seed=3).hash


def test_a_win_earns_the_lead_and_the_prize():
    env = BossEnv("squire.toml", set={"health": 10})
    total, terminated, truncated, info = play(env, always(env, "slash"))
    assert (info["outcome"], terminated, truncated, info["boss_hp"]) == ("win", True, False, 0)
    assert total == pytest.approx(info["hp"] + 1)


def test_a_loss_costs_the_lead_and_the_prize():
    env = BossEnv("squire.toml", set_rival={"health": 10})
    total, terminated, truncated, info = play(env, always(env, "wait"))
    assert (info["outcome"], terminated, truncated, total) == ("loss", True, False, -2)


def test_the_clock_truncates():
    env = BossEnv("squire.toml", set={"arena.time_limit": "8f"})
    total, terminated, truncated, info = play(env, always(env, "wait"))
    assert (info["outcome"], terminated, truncated, total) == ("draw", False, True, 0)
    with pytest.raises(Error, match="the fight is over"):
        env.step(0)


def test_observations_are_scaled_as_the_manual_says():
    env = BossEnv("squire.toml")
    seen = dict(zip(env.observation_names, env.reset()[0], strict=True))
    assert seen["distance"] == pytest.approx(2 / (2 + 5))
    assert (seen["hp"], seen["angle"], seen["committed"]) == (1, 0, 0)
    assert seen["rival.hit_in"] == pytest.approx(1)


def test_a_dash_that_is_held_is_paid_for_once(cli):
    env = BossEnv("kaiju", frame_skip=1, set={"walk_speed": 0.1, "body.techs": []})
    env.reset(seed=1)
    for _ in range(3):
        env.step(env.action_names.index("dash"))
    env.save_replay("dash.replay")
    told = cli("replay dash.replay")
    own = [it["name"] for it in told["events"] if it["fighter"] == told["fighters"][1]]
    assert own.count("dash") == 1


def test_a_learner_that_could_not_win_learns_to():
    """It explores at random, and then takes the action that has paid best in each situation."""
    env = BossEnv("squire.toml", frame_skip=24, set={"health": 30}, set_rival={"health": 500})
    env.action_space.seed(1)
    paid, tried = np.zeros((2, 2, 2, env.action_space.n))
    senses = [env.observation_names.index(name) for name in ("distance", "stamina")]

    def situation(observation):
        return tuple((observation[senses] > 0.3).astype(int))

    def best(observation):
        return (paid / (tried + 1))[situation(observation)].argmax()

    def wins():
        return sum(play(env, best, seed)[-1]["outcome"] == "win" for seed in range(5))

    assert wins() == 0
    for episode in range(50):
        observation, info = env.reset(seed=episode)
        while "outcome" not in info:
            choice = (*situation(observation), env.action_space.sample())
            observation, reward, _, _, info = env.step(choice[-1])
            paid[choice] += reward
            tried[choice] += 1
    assert wins() == 5


def test_processes_play_as_one_process_does():
    def observations(mode):
        envs = gymnasium.make_vec("duelist/Boss-v0", 2, mode, boss="squire.toml")
        envs.reset(seed=4)
        seen = [envs.step(np.array([step % 3, 2]))[0] for step in range(80)]
        envs.close()
        return seen

    assert np.array_equal(observations("async"), observations("sync"))


@pytest.mark.parametrize(("boss", "gauge"), [("knight", "stamina 100"), ("kaiju", "guts 50")])
def test_a_picture_shows_both_fighters(boss, gauge):
    env = BossEnv(boss, render_mode="ansi")
    env.reset(seed=1)
    *arena, first, second = env.render().splitlines()
    assert {"B", "P"} <= set("".join(arena))
    assert first.startswith(f"B [{'#' * 20}] {boss}")
    assert gauge in second


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: BossEnv("knigt"), "knight"),
        (lambda: BossEnv(frame_skip=0), "`frame_skip` must be from 1"),
        (lambda: BossEnv(render_mode="human"), "`ansi` or None"),
        (lambda: BossEnv().step(0), "call `reset`"),
        (lambda: BossEnv().reset(options={"sede": 1}), "did you mean `seed`"),
        (lambda: play(BossEnv(), lambda _: 99), "`action` must be from 0"),
    ],
)
def test_bad_input_is_an_error(call, cause):
    with pytest.raises(Error, match=cause):
        call()


def test_a_world_with_no_controls_is_refused(tmp_path):
    (tmp_path / "cave.schema").write_text("world cave\ntick_rate 10\ngoal hang")
    (tmp_path / "bat.brain").write_text("world cave\nplan { queue hang }")
    with pytest.raises(Error, match="no player to control"):
        BossEnv(tmp_path / "bat.brain")
