//! An arm's cooldown outlasts a save and a reload.

use duelist::{
    Frames, Script, Settings,
    game::{Agent, Brain},
    schema::parse_schema,
};

const SCHEMA: &str = "world duel\ntick_rate 60\ngoal approach\ngoal slam\ngoal jab";

const BRAIN: &str = "world duel
plan { best { 2: { queue approach; queue slam } cooldown 10s, 1: { queue approach; queue jab } } }";

/// An agent of that brain as format version 1 first saved it, with the arm timed by its walk up.
const SAVED: &str = r#"{"version":1,"memory":{"version":1,"begun":true,"state":null,"variables":{},"since":{"approach":27},"watching":[],"goals":[],"running":false},"dice":"97ead0a4e6815ae793934c5e2230778c","events":[],"elapsed":1,"started":false,"progress":"Running","committed":false}"#;

fn brain(text: &str) -> Brain {
    let schema = parse_schema("duel.schema", SCHEMA).unwrap();
    Brain::for_schema(&Script::parse("a.brain", text).unwrap(), &schema, &Settings::new()).unwrap()
}

/// The goals that a copy of the agent plans, if its next turn comes this many frames later.
fn plan_after(agent: &Agent, frames: u32) -> Vec<String> {
    let mut agent = agent.clone();
    agent.news.set_elapsed(Frames(frames));
    agent.think(&[]).for_each(drop);
    agent.glimpse().goals
}

#[test]
fn a_cooldown_that_was_saved_by_its_first_action_runs_to_its_end() {
    let mut agent = brain(BRAIN).spawn(1);
    assert_eq!(agent.restore(&serde_json::from_str(SAVED).unwrap()).unwrap(), []);
    let mut resaved = brain(BRAIN).spawn(2);
    assert_eq!(resaved.restore(&agent.snapshot()).unwrap(), []);
    let mut reloaded = agent.clone();
    assert_eq!(
        reloaded.reload(&brain(&BRAIN.replace("plan", "\nvar more = 1\nplan"))).unwrap(),
        []
    );
    for agent in [agent, resaved, reloaded] {
        assert_eq!(plan_after(&agent, 600 - 27), ["approach", "jab"]);
        assert_eq!(plan_after(&agent, 601 - 27), ["approach", "slam"]);
    }
}
