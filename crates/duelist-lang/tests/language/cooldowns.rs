//! Cooldowns with no `of`, on arms that no one move stands for.

use duelist_core::{
    Brain, Forgotten, Frames, Inspect, Judge, Lint, Memory, Remember, Schema, Surroundings,
};
use duelist_lang::{Script, Settings};

use crate::yard::Agent;

/// The first arm has a weight of 7 and a cooldown of ten turns. `stamina` forces the draw: the
/// second arm is taken only while it is above 0.
fn two_arms(first: &str, second: &str) -> String {
    format!(
        "plan {{ best {{ 7: {{ {first} }} cooldown 1s else 0, 1 + 9 * stamina: {{ {second} }} }} }}
        routine strike(attack: Move) {{ queue attack }}
        routine weigh(attack: Move) {{ if cost(attack) > 0 {{ stop }} }}
        var wanted = slash
        routine intend(attack: Move) {{ wanted = attack; queue wanted }}
        act Big {{ if rival.attacking {{ queue slash }} else {{ queue thrust }} }}"
    )
}

/// A world with no moves, as a game's schema often is.
fn in_duel(brain: &str) -> Agent {
    let mut duel = Schema::new("duel", 10);
    duel.add_sense("stamina", duelist_core::Type::Int, &[]);
    for goal in ["approach", "face", "slam", "jab"] {
        duel.add_goal(goal, &[]);
    }
    let script = Script::parse("a.brain", &format!("world duel\n{brain}")).unwrap();
    Agent::of(script.compile(&duel, &Settings::new()).unwrap())
}

const WALK_FIRST: &str = "plan { best {
    7: { queue approach; queue face; queue slam } cooldown 1s
    1 + 9 * stamina: { queue approach; queue face; queue jab }
} }";

fn cooling(agent: &Agent) -> Vec<String> {
    agent.program.cooling(&agent.mind)
}

/// Plays `turns` turns in which every goal starts and succeeds, and gives the orders.
fn play(agent: &mut Agent, turns: usize) -> Vec<String> {
    (0..turns).map(|_| agent.started().succeeded().turn()).collect()
}

#[test]
fn an_arm_cools_whichever_branch_ran() {
    for (first, order) in [
        ("Big", "thrust"),
        ("if hp > 0% { strike(slash) } else { strike(thrust) }", "thrust"),
        ("if hp > 0% { intend(slash) } else { intend(thrust) }", "thrust"),
        ("strike(if hp > 0% then slash else thrust)", "thrust"),
        ("pick { hp: queue slash, 1%: queue thrust }", "thrust"),
        (
            "if hp > 50% { queue slash } else if hp > 0% { queue thrust } else { queue strafe(left) }",
            "strafe(left)",
        ),
        ("queue slash for hp * 1s; queue thrust", "thrust"),
        ("weigh(slash); queue thrust", "thrust"),
        ("queue slash; replan; queue thrust", "thrust"),
        ("queue approach(1m)", "approach(1m)"),
        ("do shout", "shout"),
    ] {
        let orders = play(&mut Agent::new(&two_arms(first, "queue wait")), 12);
        let expected = [&[order], &["wait"; 10][..], &[order]].concat();
        assert_eq!(orders, expected, "{first}");
    }
}

#[test]
fn a_branch_with_only_a_shared_step_or_none_cools_its_arm() {
    for otherwise in ["queue wait", ""] {
        let first = format!(
            "do shout; if hp > 50% {{ queue slash }} else if hp > 0% {{ queue thrust }} else {{ {otherwise} }}"
        );
        let orders = play(&mut Agent::new(&two_arms(&first, "queue wait")), 12);
        let draws = (0..12).filter(|&turn| orders[turn].starts_with("shout"));
        assert_eq!(Vec::from_iter(draws), [0, 11], "{first}");
    }
}

#[test]
fn the_clock_starts_at_the_draw_and_again_when_the_move_starts() {
    let brain = two_arms("queue approach(1m); Big", "queue wait");
    let mut failing = Agent::new(&brain);
    assert_eq!(failing.turn(), "approach(1m)");
    assert_eq!(failing.failed().turn(), "wait");

    let mut slow = Agent::new(&brain);
    slow.turn();
    assert_eq!(slow.after(50).started().succeeded().turn(), "thrust");
    assert_eq!(play(&mut slow, 11), [&["wait"; 10][..], &["approach(1m)"]].concat());
}

#[test]
fn an_arm_with_one_move_cools_only_when_that_move_starts() {
    for first in ["queue approach(1m); queue slash", "queue approach(1m); intend(slash)"] {
        let mut agent = Agent::new(&two_arms(first, "queue wait"));
        agent.turn();
        assert_eq!(agent.failed().turn(), "approach(1m)", "{first}");
    }
    let walks_up = "if distance > 0m { queue approach(1m) } else { queue slash }";
    let mut agent = Agent::new(&two_arms(walks_up, "queue approach(2m)"));
    assert_eq!(play(agent.sense("distance", "5"), 2), ["approach(1m)"; 2]);
    assert_eq!(play(agent.sense("distance", "0"), 2), ["slash", "approach(2m)"]);
    // It makes no difference whether another arm walks up too.
    let mut alone = Agent::new(&two_arms(walks_up, "queue wait"));
    assert_eq!(play(alone.sense("distance", "5"), 2), ["approach(1m)"; 2]);
    assert_eq!(play(alone.sense("distance", "0"), 2), ["slash", "wait"]);
}

#[test]
fn a_shared_step_does_not_cool_an_arm() {
    let mut agent = in_duel(WALK_FIRST);
    assert_eq!(play(agent.sense("stamina", "1"), 3), ["approach", "face", "jab"]);
    let orders = play(agent.sense("stamina", "0"), 6);
    assert_eq!(orders, ["approach", "face", "slam", "approach", "face", "jab"]);
    assert_eq!(agent.program.findings(&Surroundings::default()), []);

    // The same holds for a move, and for a walk in another part of the plan.
    let mut agent = Agent::new(&two_arms("queue roar; queue slash", "queue roar; queue thrust"));
    play(agent.sense("stamina", "1"), 2);
    assert_eq!(play(agent.sense("stamina", "0"), 2), ["roar", "slash"]);
    let mut agent = in_duel(
        "plan { if stamina > 0 { queue approach }
        else { best { 7: { queue approach; queue slam } cooldown 1s, 1: queue jab } } }",
    );
    play(agent.sense("stamina", "1"), 2);
    assert_eq!(play(agent.sense("stamina", "0"), 3), ["approach", "slam", "jab"]);
}

#[test]
fn a_move_of_any_branch_cools_the_arm_when_a_handler_queues_it() {
    let brain = two_arms("Big", "queue wait") + "\non staggered { queue thrust }";
    let mut agent = Agent::new(&brain);
    assert_eq!(agent.event("staggered", "").turn(), "thrust");
    assert_eq!(play(&mut agent, 1), ["wait"]);
    assert_eq!(cooling(&agent), ["thrust"]);
    let findings = agent.program.findings(&Surroundings::default());
    assert_eq!(findings.iter().filter(|it| it.code == "cooldown-bypass").count(), 1);
}

#[test]
fn a_condition_reads_the_clocks_that_the_brain_keeps() {
    let mut agent =
        Agent::new(&(two_arms("Big", "queue approach(1m)") + "\nenter { watch burning }"));
    let just_used =
        |name| agent.program.condition(&format!("since({name}) < 1s and wanted == slash"));
    let [slash, thrust] = ["slash", "thrust"].map(|name| just_used(name).unwrap());
    assert!(just_used("roar").is_err());
    play(&mut agent, 2);
    assert!(thrust(&agent.mind, &agent.senses).holds);
    assert!(!slash(&agent.mind, &agent.senses).holds);
}

#[test]
fn arms_that_run_the_same_act_cool_together() {
    let mut agent = Agent::new(
        "act Big { if hp > 0% { do shout } else { do say(1) } }
        frame { if stamina > 0 { pick { 1: Big cooldown 1s } } else { pick { 2: { Big() } cooldown 1s } } }",
    );
    assert_eq!(agent.turn(), "say(1)");
    assert_eq!(agent.sense("stamina", "1").turn(), "");
    assert_eq!(cooling(&agent), ["say", "Big"]);
}

#[test]
fn an_arms_clock_is_saved_and_outlasts_an_edit_elsewhere() {
    let mut agent = in_duel(WALK_FIRST);
    agent.turn();
    agent.after(3).turn();
    let memory = agent.program.save(&agent.mind);
    assert_eq!(agent.program.restore(&memory).unwrap(), (agent.mind.clone(), vec![]));
    let shown = [("since(arm_on_line_3)".to_string(), "3f".to_string())];
    assert_eq!(agent.program.glimpse(&agent.mind).variables, shown);

    let mut edited = in_duel(&format!("var more = 1\n{}", WALK_FIRST.replace("; ", " # and\n")));
    let (mind, forgotten) = edited.program.restore(&memory).unwrap();
    edited.mind = mind;
    assert_eq!((cooling(&edited), forgotten), (vec!["arm_on_line_6".to_string()], vec![]));

    let without = in_duel(&WALK_FIRST.replace("cooldown 1s", ""));
    assert!(matches!(without.program.restore(&memory).unwrap().1[..], [Forgotten::Cooldown(_)]));
    let unused = agent.program.save(&agent.program.new_mind());
    assert_eq!(without.program.restore(&unused).unwrap().1, []);
}

#[test]
fn a_memory_with_no_clock_for_an_arm_times_it_by_its_first_move() {
    let mut memory = Memory::new();
    memory.since.insert("approach".into(), Frames(7));
    let mut agent = in_duel(WALK_FIRST);
    let (mind, forgotten) = agent.program.restore(&memory).unwrap();
    agent.mind = mind;
    assert_eq!(forgotten, []);
    assert_eq!(play(&mut agent, 6), ["approach", "face", "jab", "approach", "face", "slam"]);
}
