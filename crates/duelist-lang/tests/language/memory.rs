//! Saving, restoring and copying minds.

use duelist_core::{Forgotten, Frames, Memory, MemoryError, Remember};

use crate::yard::Agent;

const BRAIN: &str = "var count = 0; var gaps[Side] = 1m; countdown fuse = 3s
    on effect(burning) { count += 1; gaps[right] += 5cm }
    state Idle { otherwise -> Fight }
    state Fight {
        enter { watch burning; do shout }
        plan { pick { 1: queue slash cooldown 1s, 1: queue roar }; try approach(2m) for random(1f..9f) }
    }";

/// An agent in the middle of a slash, with a walk queued behind it.
fn busy() -> Agent {
    let mut agent = Agent::new(&BRAIN.replace("1: queue roar", "0: queue roar"));
    assert_eq!(agent.turn(), "shout slash");
    agent.started().event("effect", "burning").turn();
    agent
}

fn restore(memory: &Memory, body: &str) -> (Agent, Vec<Forgotten>) {
    let mut agent = Agent::new(body);
    let (mind, forgotten) = agent.program.restore(memory).unwrap();
    agent.mind = mind;
    (agent, forgotten)
}

fn saved() -> Memory {
    let agent = busy();
    agent.program.save(&agent.mind)
}

#[test]
fn a_memory_names_everything_as_the_brain_does() {
    let memory = saved();
    let variables: Vec<_> = memory.variables.iter().map(|(k, v)| format!("{k}={v}")).collect();
    assert_eq!(variables, ["count=1", "fuse=28f", "gaps[left]=1m", "gaps[right]=1.05m"]);
    assert_eq!(memory.state.unwrap(), "Fight");
    assert_eq!(memory.since["slash"], Frames(1));
    assert_eq!(memory.watching, ["burning"]);
    assert_eq!(memory.goals[1].args["to"], "2m");
    assert!(memory.running && memory.goals[1].optional);
}

#[test]
fn a_mind_is_the_same_after_saving_and_restoring_on_any_turn() {
    let mut agent = Agent::new(BRAIN);
    for turn in 0..200 {
        let restored = agent.program.restore(&agent.program.save(&agent.mind)).unwrap();
        assert_eq!(restored, (agent.mind.clone(), vec![]), "turn {turn}");
        match turn % 7 {
            1 => agent.started(),
            2 => agent.event("effect", "burning"),
            4 => agent.succeeded(),
            _ => &mut agent,
        }
        .turn();
    }
}

#[test]
fn an_edited_brain_takes_over_in_mid_move() {
    let edited = format!("var added = 7; state New {{}}\n{BRAIN}");
    let (mut agent, forgotten) = restore(&saved(), &edited);
    assert_eq!(forgotten, []);
    assert_eq!([agent.state(), agent.var("count"), agent.var("added")], ["Fight", "1", "7"]);
    assert_eq!(agent.turn(), "");
    assert_eq!(agent.succeeded().turn(), "approach(2m)");
}

#[test]
fn what_an_edited_brain_has_no_place_for_is_listed() {
    let edited = "var count = 0; var gaps[Side] = 0deg; state Rest { plan { queue slash } }";
    let (agent, forgotten) = restore(&saved(), edited);
    let expected = [
        Forgotten::State("Fight".into()),
        Forgotten::Variable("fuse".into()),
        Forgotten::Variable("gaps[left]".into()),
        Forgotten::Variable("gaps[right]".into()),
        Forgotten::Cooldown("slash".into()),
        Forgotten::Watch("burning".into()),
        Forgotten::Goal("approach".into()),
    ];
    assert_eq!(forgotten, expected);
    assert_eq!([agent.state(), agent.var("count")], ["Rest", "1"]);
}

#[test]
fn a_memory_from_a_later_release_is_refused() {
    let mut memory = saved();
    memory.version += 1;
    assert_eq!(busy().program.restore(&memory).unwrap_err(), MemoryError::TooNew(memory.version));
}

#[test]
fn a_copy_of_a_mind_rolls_an_agent_back() {
    let mut agent = Agent::new(BRAIN);
    let mind = agent.mind.clone();
    let dice = agent.dice.clone();
    let first = [(); 20].map(|()| agent.succeeded().turn());
    agent.mind.clone_from(&mind);
    agent.dice = dice;
    assert_eq!([(); 20].map(|()| agent.succeeded().turn()), first);
}

#[test]
fn a_mind_or_a_view_that_does_not_fit_is_a_fault() {
    let mut agent = Agent::new("");
    agent.senses.pop();
    assert_eq!(
        agent.think().1.unwrap_err().to_string(),
        "the view has 13 senses, and the schema has 14"
    );
    agent.mind = busy().mind;
    assert_eq!(agent.think().1.unwrap_err().to_string(), "this mind belongs to another brain");
}
