//! What holds for any table.

use duelist_core::{Schema, Type, World};
use duelist_lab::{Batch, Matchup};
use duelist_lang::{Script, Settings, parse_schema};
use duelist_worlds::scenario::{MAX_SEATS, Scenario, Table};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::play::{play, schema, table, trace};

const BRAIN: &str = "plan {
    if gap < 3m or armed { pick { 2: queue bite cooldown 1s, 1: queue claw } }
    else { do arm; queue walk for random(0.2s..2s) }
}
on hurt(amount) if amount > 50 { replan; queue wait }";

const BUSY: &str = "length = '20s'
goals.bite = { takes = '2f..9f', fails = '20%', committed = true, sets.armed = false }
instants.arm.sets.gap = '4m'
senses.armed = { chance = '20%', every = '1s..2s' }
senses.hp = { from = '100%', to = '0%' }
events.hurt.every = '1f..2s'
events.lit.every = '1s'";

fn config() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(14);
    ProptestConfig { cases: 64, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Anywhere in a value's range, and often at its ends.
fn whole_number() -> impl Strategy<Value = i32> {
    prop_oneof![any::<i32>(), -5..5, Just(i32::MIN), Just(i32::MAX)]
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_wandering_sense_keeps_to_its_range_and_its_speed(
        one in whole_number(),
        other in whole_number(),
        speed in prop_oneof![1..20_u32, 1..2_000_000_u32],
    ) {
        let range = one.min(other)..=one.max(other);
        let scenario = format!(
            "length = '20s'\nsenses.allies = {{ wanders = '{}..{}', speed = '{speed}/s' }}",
            range.start(),
            range.end()
        );
        let values = trace(&play("plan { queue wait }", &scenario), "allies");
        prop_assert!(values.iter().all(|value| range.contains(value)));
        prop_assert!(values.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= speed.div_ceil(10)));
    }

    #[test]
    fn a_ramp_is_within_half_a_step_of_its_line(
        from in whole_number(),
        to in whole_number(),
        frames in 2..200_u32,
    ) {
        let scenario = format!("length = '{frames}f'\nsenses.allies = {{ from = {from}, to = {to} }}");
        let slope = (f64::from(to) - f64::from(from)) / f64::from(frames - 1);
        for (frame, value) in trace(&play("plan { queue wait }", &scenario), "allies").into_iter().enumerate() {
            let line = f64::from(from) + slope * frame as f64;
            prop_assert!((f64::from(value) - line).abs() <= 0.501);
        }
    }

    #[test]
    fn a_fight_goes_on_alike_from_a_saved_snapshot(seed: u64, frames in 0..199) {
        let play = play(BRAIN, BUSY);
        let mut fight = play.fight(seed);
        for _ in 0..frames {
            fight.step(&mut ()).unwrap();
        }
        let saved = serde_json::to_string(&fight.snapshot().unwrap()).unwrap();
        let (mut resumed, _) = play.resume(&serde_json::from_str(&saved).unwrap()).unwrap();
        prop_assert_eq!(resumed.finish(&mut ()).unwrap(), fight.finish(&mut ()).unwrap());
    }
}

#[test]
fn a_report_is_the_same_on_any_number_of_threads() {
    let play = play(BRAIN, BUSY);
    let report = |threads| play.sim(&Batch::new(50).threads(threads)).unwrap();
    assert_eq!(report(1), report(3));
    assert_eq!(report(1).draws, 50);
}

#[test]
fn no_frame_allocates() {
    let play = play(BRAIN, BUSY);
    let mut fight = play.fight(1);
    let counted = allocation_counter::measure(|| drop(fight.finish(&mut ())));
    assert_eq!(counted.count_total, 0);
}

#[test]
fn a_damaged_state_is_refused() {
    let play = play(BRAIN, BUSY);
    let sound = serde_json::to_value(play.world().start()).unwrap();
    let accepts = |state| play.world().accepts(&serde_json::from_value(state).unwrap());
    assert!(accepts(sound.clone()));
    let running = serde_json::json!({ "action": 99, "reported": true, "ends": 1, "fails": false });
    let damage = [
        ("/clock", 201.into()),
        ("/agents/0/senses/3", 3.into()),
        ("/agents/0/tracks/2", serde_json::json!({ "set": 2 })),
        ("/agents/0/due", serde_json::json!([])),
        ("/agents/0/goal", running),
    ];
    for (place, value) in damage {
        let mut state = sound.clone();
        *state.pointer_mut(place).unwrap() = value;
        assert!(!accepts(state), "{place}");
    }
}

#[test]
fn every_seat_can_have_a_schema_of_its_own() {
    let schemas = (0..MAX_SEATS).map(|seat| {
        let text =
            format!("world w\ntick_rate {}\nsense s({}): int in -9..9\ngoal g", seat + 1, seat + 1);
        parse_schema("w.schema", &text).unwrap()
    });
    let schemas = Vec::from_iter(schemas);
    let table = table("length = '3f'");
    let fighters = Vec::from_iter(schemas.iter().map(|schema| ("agent", schema, &table)));
    let script = Script::parse("w.brain", "world w\nplan { queue g }").unwrap();
    let brains = schemas.iter().map(|schema| script.compile(schema, &Settings::default()).unwrap());
    let play = Matchup::new(Scenario::new(&fighters).unwrap(), brains.collect());
    // A goal takes a second: one frame for the first seat, two for the second, and three or more after.
    assert_eq!(play.run(1).unwrap().events.len(), 3 + 2 + (MAX_SEATS - 2));
}

#[test]
fn the_smallest_and_the_widest_schemas_load() {
    let mut widest = schema();
    widest.add_sense("all", Type::Time, &[]);
    widest.describe_sense(0, Some((i32::MIN, i32::MAX)));
    for schema in [Schema::new("cave", 1), widest] {
        let world = Scenario::new(&[("bat", &schema, &Table::default())]).unwrap();
        let script = Script::parse("bat.brain", "world cave\nplan { nothing }").unwrap();
        let brain = script.compile(&schema, &Settings::default()).unwrap();
        let story = Matchup::new(world, vec![brain]).run(1).unwrap();
        assert_eq!(story.frames.0, 60 * schema.tick_rate());
    }
}
