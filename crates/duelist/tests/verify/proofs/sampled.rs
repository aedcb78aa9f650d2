//! No generated rule that a fight breaks is ever proved.

use duelist::{Batch, Duel};

use super::{
    BUDGET, cave,
    grow::{CAVE, Grower, Vocabulary},
    search, seeds,
};
use crate::verify::gym::load;

const RULES_A_BRAIN: usize = 8;

const RING: Vocabulary = Vocabulary {
    moves: &["jab", "kick", "stretch"],
    arguments: &["", "", "(opener)", "(middle)", "(finisher)", "(middle, reach: 1m)", "(aim: 2f)"],
    other_goals: &["approach(2m)", "wait", "turn"],
    statements: &["watch warm, hot, braced", "watch warm, cold", "unwatch all", "do refill"],
    conditions: &["has(warm)", "has(hot)", "has(cold)", "has(braced)", "hp < 90%", "distance < 2m"],
    events: &[
        "damaged",
        "staggered",
        "effect(warm)",
        "effect(cold)",
        "effect_ended(braced)",
        "landed(jab)",
        "any",
    ],
    deeds: &[],
    cues: &["warm", "hot", "cold", "braced", "damaged", "effect(warm)", "effect_ended(hot)"],
};

/// It strikes now and then, and some of its blows land together.
const BULLY: &str = "world ring
plan { pick { 3: queue wait for random(1f..30f), 2: queue fan, 1: queue grip } }";

const BULLY_BODY: &str = "
[moves.fan]
length = '3f'
hits = [{ at = '2f', damage = 1, reach = '9m' }, { at = '2f', damage = 1, reach = '9m' }, { at = '2f', damage = 1, reach = '9m' }]
[moves.grip]
length = '3f'
hits = [{ at = '1f', damage = 4, reach = '9m', grab = '2f' }]
";

fn ring_body(grower: &mut Grower) -> String {
    let [jab, kick, stretch] = [0; 3].map(|_| grower.number(2, 6));
    let [warm, hot] = [0; 2].map(|_| grower.number(0, 8));
    let combo = grower.number(1, jab - 1);
    let at = grower.number(1, stretch);
    let first = grower.one_of(&["", "'cold'", "'warm'"]);
    let cost = grower.one_of(&["0", "0", "30"]);
    format!(
        "brain = 'pupil.brain'
        [arena]
        time_limit = '120f'
        post = '1m'
        entry = '1m'
        [body]
        stamina_regen = 2
        effects = [{first}]
        [effects]
        warm = {{ lasts = '{warm}f', then = 'cold', replaces = ['cold'] }}
        hot = {{ lasts = '{hot}f', replaces = ['warm'] }}
        cold = {{}}
        braced = {{}}
        [moves.jab]
        length = '{jab}f'
        combo = '{combo}f'
        hits = [{{ at = '1f', damage = 1, reach = '3m' }}]
        when.warm = {{ applies = [{{ effect = 'hot', at = '2f' }}] }}
        [moves.kick]
        length = '{kick}f'
        stamina = {cost}
        carries = ['braced']
        [moves.stretch]
        length = '{stretch}f'
        applies = [{{ effect = 'warm', at = '{at}f' }}]"
    )
}

fn cave_table(grower: &mut Grower) -> String {
    let mut table = "length = '80f'
        senses.lit = { chance = '50%', every = '1f..6f' }
        senses.armed = false
        instants.shout.sets.armed = true
        goals.walk.sets.armed = false
        events.hurt.every = '1f..20f'
        events.called.every = '1f..20f'\n"
        .to_owned();
    for goal in ["bite", "claw"] {
        let least = grower.number(1, 4);
        let most = least + grower.number(0, 2);
        let fails = grower.one_of(&["0%", "30%"]);
        let commits = grower.one_of(&["true", "false"]);
        table += &format!(
            "goals.{goal} = {{ takes = '{least}f..{most}f', fails = '{fails}', committed = {commits} }}\n"
        );
    }
    table
}

/// How many rules were proved, and how many a fight broke.
#[derive(Debug, Default)]
struct Tally {
    proved: u64,
    broken: u64,
    neither: u64,
}

fn compare(duel: &Duel, grower: &mut Grower, files: &str, tally: &mut Tally) {
    let texts: Vec<_> = (0..RULES_A_BRAIN).map(|_| grower.rule().text()).collect();
    let searched = search(duel, &texts, BUDGET / 4);
    let rules = duel.rules(&texts).unwrap();
    let batch = Batch::new(32).threads(1);
    let Ok(mut played) = duel.verify(&rules, &batch) else {
        let proofs = searched.proofs.unwrap();
        let is_listed = proofs.assumes.iter().any(|line| line.starts_with("No fault"));
        return assert!(is_listed || proofs.assumes.is_empty(), "a fault is hidden in\n{files}");
    };
    duel.hunt(&rules, &mut played, &batch).unwrap();
    for (searched, played) in searched.rules.iter().zip(&played.rules) {
        if let Some(witness) = &played.witness {
            assert!(!searched.is_proved(), "{}: {}\n{files}", played.rule, witness.breach.reason);
            tally.broken += 1;
        } else if searched.is_proved() {
            tally.proved += 1;
        } else {
            tally.neither += 1;
        }
    }
}

#[test]
fn no_rule_that_a_fight_in_the_ring_breaks_is_proved() {
    let folder = tempfile::TempDir::new().unwrap();
    let bully = folder.path().join("bully.toml");
    std::fs::write(folder.path().join("bully.brain"), BULLY).unwrap();
    std::fs::write(&bully, format!("brain = 'bully.brain'{BULLY_BODY}")).unwrap();
    let mut tally = Tally::default();
    for seed in seeds(12) {
        let mut grower = Grower::new(seed, &RING);
        let body = ring_body(&mut grower);
        let brain = format!("world ring\n{}", grower.brain());
        let duel = load(&body, &brain, bully.to_str().unwrap());
        compare(&duel, &mut grower, &format!("seed {seed}\n{brain}\n{body}"), &mut tally);
    }
    println!("{tally:?}");
    assert!(tally.proved > tally.neither && tally.broken > tally.neither, "{tally:?}");
}

#[test]
fn no_rule_that_a_fight_in_a_scenario_breaks_is_proved() {
    let mut tally = Tally::default();
    for seed in seeds(12) {
        let mut grower = Grower::new(seed, &CAVE);
        let table = cave_table(&mut grower);
        let brain = grower.brain();
        let files = format!("seed {seed}\n{brain}\n{table}");
        compare(&cave(&brain, &table), &mut grower, &files, &mut tally);
    }
    println!("{tally:?}");
    assert!(tally.proved > tally.neither && tally.broken > tally.neither, "{tally:?}");
}
