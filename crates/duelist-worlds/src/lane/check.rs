//! What makes a fighter unfit. The bounds here also keep the fight's arithmetic from overflowing.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
};

use super::{
    Arena, Body, Distance, Fighter, Range, SLOTS, Tech, build::COMMON_MOVES, state::MAX_GUTS,
};
use crate::{Flaws, TICK_RATE};

const TENTH: Distance = Distance::tenths(1);
const STATS: RangeInclusive<i32> = 1..=12_000;
const SPEEDS: RangeInclusive<Distance> = TENTH..=Distance::tenths(1000);
/// Two bodies of the largest size start at the smallest gap.
const SIZES: RangeInclusive<Distance> = TENTH..=Distance::tenths(1450);
const ANIMATIONS: RangeInclusive<i32> = 0..=9999;
const LONGEST_FIGHT: u32 = 3600 * TICK_RATE;

pub(super) fn fighter(fighter: &Fighter, flaws: &mut Flaws<'_>) {
    if let Some(its_arena) = fighter.arena {
        arena(its_arena, &mut flaws.at("arena"));
    }
    body(&fighter.body, &mut flaws.at("body"));
    for (name, its_tech) in &fighter.moves {
        tech(its_tech, &mut flaws.at("moves").at(name));
    }
    names(fighter, &mut flaws.at("moves"));
    match &fighter.body.techs {
        Some(listed) => {
            tech_list(fighter, listed, &mut flaws.at("body").at("techs"));
            slots(fighter, &mut flaws.at("body").at("techs"));
        }
        None => slots(fighter, &mut flaws.at("moves")),
    }
}

fn arena(arena: Arena, flaws: &mut Flaws<'_>) {
    if !(1..=LONGEST_FIGHT).contains(&arena.time_limit.0) {
        flaws.at("time_limit").add(
            format!("`time_limit` cannot be {}f", arena.time_limit.0),
            format!("write a time from 1f to {}s", LONGEST_FIGHT / TICK_RATE),
        );
    }
}

fn body(body: &Body, flaws: &mut Flaws<'_>) {
    number("life", body.life, STATS, flaws);
    number("power", body.power, STATS, flaws);
    number("intelligence", body.intelligence, STATS, flaws);
    number("skill", body.skill, STATS, flaws);
    number("evasion", body.evasion, STATS, flaws);
    number("defence", body.defence, STATS, flaws);
    distance("walk_speed", body.walk_speed.forward, SPEEDS, flaws);
    if body.walk_speed.back != body.walk_speed.forward {
        distance("walk_speed", body.walk_speed.back, SPEEDS, flaws);
    }
    if let Some(speed) = body.back_speed {
        distance("back_speed", speed, SPEEDS, flaws);
    }
    distance("size", body.size, SIZES, flaws);
    number("guts_rate", body.guts_rate, 6..=19, flaws);
    number("loyalty", body.loyalty, 0..=100, flaws);
    number("fame", body.fame, 0..=100, flaws);
}

fn tech(tech: &Tech, flaws: &mut Flaws<'_>) {
    number("cost", tech.cost, 0..=MAX_GUTS, flaws);
    number("force", tech.force, 0..=999, flaws);
    number("accuracy", tech.accuracy, -100..=100, flaws);
    number("wither", tech.wither, 0..=MAX_GUTS, flaws);
    number("sharpness", tech.sharpness, 0..=100, flaws);
    number("hit_frames", tech.hit_frames, ANIMATIONS, flaws);
    number("miss_frames", tech.miss_frames, ANIMATIONS, flaws);
}

/// Reports and rules refer to a move by name or id, so each of those must mean one move.
fn names(fighter: &Fighter, flaws: &mut Flaws<'_>) {
    let mut owners = BTreeMap::new();
    for (name, tech) in &fighter.moves {
        let Some(id) = tech.id else { continue };
        let owner = *owners.entry(id).or_insert(name);
        if owner != name {
            let message = format!("`{owner}` already has the id {id}");
            flaws.at(name).at("id").add(message, "give each tech an id of its own");
        }
    }
    for name in fighter.moves.keys() {
        let owner = name.parse().ok().and_then(|id| owners.get(&id));
        let message = match owner {
            Some(&owner) if owner != name => format!("`{name}` is already the id of `{owner}`"),
            _ if COMMON_MOVES.contains(&name.as_str()) => {
                format!("every monster already has a move called `{name}`")
            }
            _ if name.trim().is_empty() => "a tech's name cannot be blank".into(),
            _ => continue,
        };
        flaws.at(name).add(message, "give the tech another name");
    }
}

fn tech_list(fighter: &Fighter, listed: &[String], flaws: &mut Flaws<'_>) {
    let mut seen = BTreeSet::new();
    for (at, written) in listed.iter().enumerate() {
        match fighter.find(written) {
            None => flaws.at(at).unknown("tech", written, fighter.moves.keys()),
            Some((name, _)) if !seen.insert(name) => {
                flaws.at(at).add(format!("`{name}` is listed twice"), "list each tech once");
            }
            Some(_) => {}
        }
    }
}

fn slots(fighter: &Fighter, flaws: &mut Flaws<'_>) {
    let known: BTreeMap<_, _> = fighter.known().into_iter().collect();
    for range in Range::ALL {
        let count = known.values().filter(|tech| tech.range == range).count();
        if count > SLOTS {
            flaws.add(
                format!("it knows {count} {} techs, and a range holds {SLOTS}", range.name()),
                format!("list the ones that it knows in `body.techs`, at most {SLOTS} a range"),
            );
        }
    }
}

fn number(key: &str, value: i32, bounds: RangeInclusive<i32>, flaws: &mut Flaws<'_>) {
    if !bounds.contains(&value) {
        let help = format!("write a whole number from {} to {}", bounds.start(), bounds.end());
        flaws.at(key).add(format!("`{key}` cannot be {value}"), help);
    }
}

fn distance(key: &str, value: Distance, bounds: RangeInclusive<Distance>, flaws: &mut Flaws<'_>) {
    if !bounds.contains(&value) || value.0 % TENTH.0 != 0 {
        let (low, high) = bounds.into_inner();
        let help = format!("write a number from {low} to {high}, in steps of {TENTH}");
        flaws.at(key).add(format!("`{key}` cannot be {value}"), help);
    }
}
