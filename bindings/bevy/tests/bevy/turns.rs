//! Steps, and going back over them.

use bevy_asset::Assets;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_time::TimeUpdateStrategy;
use duelist::{Script, Settings};
use duelist_bevy::{Agent, BrainAsset, DuelistPlugin, Notice};

use crate::rig::{Event, Hall, Rig, Sight};

const DICE: &str = "var sum = 0\nframe { sum += random(1..1000); do say(sum) }";

fn steps(rig: &mut Rig) -> Vec<i32> {
    (0..8).flat_map(|_| rig.step()).collect()
}

#[test]
fn there_is_a_turn_for_each_fixed_step() {
    let mut rig = Rig::hall("frame { do say(number) }");
    let agent = rig.spawn(0);
    rig.loaded();
    rig.app.world_mut().entity_mut(agent).insert(Sight { number: 4 });
    for count in [0, 3] {
        rig.app.insert_resource(TimeUpdateStrategy::FixedTimesteps(count));
        assert_eq!(rig.step(), vec![4; count as usize]);
    }
}

#[test]
fn orders_come_by_seed() {
    let mut rig = Rig::hall("frame { do say(number); do say(-number) }");
    for number in [2, 3, 1] {
        let agent = rig.spawn(number as u64);
        rig.app.world_mut().entity_mut(agent).insert(Sight { number });
    }
    assert_eq!(rig.loaded(), [1, -1, 2, -2, 3, -3]);
}

#[test]
fn an_agent_keeps_what_it_is_told_while_it_waits() {
    let mut rig = Rig::hall("on told(it) { do say(it) }");
    let agent = rig.spawn(0);
    rig.get(agent).news().hear(Event::Told(9));
    assert_eq!(rig.loaded(), [9]);
}

#[test]
fn a_clone_rolls_an_agent_back() {
    let mut rig = Rig::hall(DICE);
    let agent = rig.spawn(0);
    rig.loaded();
    let past = rig.get(agent).clone();
    let first = steps(&mut rig);
    assert_ne!(steps(&mut rig), first);

    Agent::clone_from(&mut rig.get(agent), &past);
    assert_eq!(steps(&mut rig), first);
    rig.app.world_mut().despawn(agent);
    rig.add(past);
    assert_eq!(steps(&mut rig), first);
}

#[test]
fn a_rollback_does_not_undo_an_edit() {
    let mut rig = Rig::hall("frame { do say(1) }");
    let agent = rig.spawn(0);
    rig.loaded();
    let past = rig.get(agent).clone();
    rig.edit("frame { do say(2) }");
    rig.loaded();
    *rig.get(agent) = past;
    assert_eq!(rig.step(), [2]);
}

#[test]
fn a_snapshot_is_restored_into_an_agent_that_has_no_senses_yet() {
    let mut rig = Rig::hall(DICE);
    let saved = rig.spawn(0);
    rig.loaded();
    let snapshot = rig.get(saved).running().unwrap().snapshot();
    let sequel = steps(&mut rig);

    let mut rig = Rig::hall(DICE);
    let agent = rig.agent::<Hall>("a.brain", 1);
    let agent = rig.app.world_mut().spawn(agent).id();
    assert!(rig.loaded().is_empty());
    assert!(rig.get(agent).running_mut().unwrap().restore(&snapshot).unwrap().is_empty());
    rig.app.world_mut().entity_mut(agent).insert(Sight::default());
    assert_eq!(steps(&mut rig), sequel);
}

#[test]
fn a_fault_is_reported_and_the_orders_before_it_stand() {
    let mut rig = Rig::hall(&format!("frame {{ {} }}", "do say(1); ".repeat(17)));
    let agent = rig.spawn(0);
    let [_, Notice::Faulted { entity, fault, .. }] = &rig.notices()[..] else { panic!() };
    assert_eq!(*entity, agent);
    assert!(fault.to_string().contains("16"), "{fault}");
    assert_eq!([rig.said(), rig.step()], [[1; 16]; 2]);
}

#[test]
fn a_timestep_that_is_not_the_tick_rate_is_reported() {
    let mut rig = Rig::new(DuelistPlugin::<Hall>::new(60), 64.0);
    assert!(matches!(rig.notices()[..], [Notice::OutOfStep { tick_rate: 60, .. }]));
}

#[test]
fn a_brain_from_no_file_runs_in_a_schedule_of_the_games_own() {
    #[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
    struct Rollback;

    let mut rig = Rig::new(DuelistPlugin::<Hall>::new(60).in_schedule(Rollback), 64.0);
    let script = Script::parse("a.brain", "world hall\nparam n = 0\nframe { do say(n) }").unwrap();
    let asset = BrainAsset::new(script, Settings::new().set("n", "5"));
    let brain = rig.app.world_mut().resource_mut::<Assets<BrainAsset>>().add(asset);
    rig.add(Agent::new(brain, 0));
    assert!(rig.step().is_empty());
    rig.app.world_mut().run_schedule(Rollback);
    assert_eq!(rig.said(), [5]);
}
