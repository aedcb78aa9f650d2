//! Finds the flaws of a cast. What passes is bounded, so that a frame cannot overflow or loop.

mod bounds;
mod timeline;

use std::collections::BTreeMap;

use duelist_core::Seat;

pub(super) use bounds::MAX_TIME;
use bounds::{Bounded, MAX_NAMES};

use super::{
    Arena, Body, Effect, EffectName, Fighter, MAX_SEATS, Venue, geometry::TOLERANCE, kit::EffectId,
    perception::MAX_SIGHT_DELAY, schema::schema, spec::id_in_name,
};
use crate::{Flaw, Flaws, Time};

/// Much farther from the centre, an `f32` no longer holds a small part of a millimetre.
const MAX_ARENA_RADIUS: f32 = 200.0;

const MIN_BODY_RADIUS: f32 = 0.01;

/// Where a sound cast fights.
pub(super) fn cast(fighters: &[(String, Fighter)]) -> Result<Venue, Vec<Flaw>> {
    let mut found = Vec::new();
    if !(2..=MAX_SEATS).contains(&fighters.len()) {
        let message = format!("the ring holds 2 to {MAX_SEATS} fighters, not {}", fighters.len());
        Flaws::new(Seat(0), &mut found).add(message, "give the fighter one to three rivals");
        return Err(found);
    }
    let venue = Venue::new(fighters);
    let arena_is_sound = {
        let mut its_flaws = Vec::new();
        arena(&venue.arena, &mut Flaws::new(Seat(0), &mut its_flaws));
        its_flaws.is_empty()
    };
    for (seat, (_, definition)) in (0..).map(Seat).zip(fighters) {
        fighter(seat, definition, &mut found);
        if arena_is_sound {
            place(
                seat,
                fighters,
                &venue,
                &mut Flaws::new(seat, &mut found).at("body").at("radius"),
            );
        }
    }
    if found.is_empty() { Ok(venue) } else { Err(found) }
}

fn fighter(seat: Seat, fighter: &Fighter, found: &mut Vec<Flaw>) {
    let mut flaws = Flaws::new(seat, found);
    if let Some(own) = &fighter.arena {
        arena(own, &mut flaws.at("arena"));
    }
    let moves = fighter.moves.iter().map(|(name, it)| (name.as_str(), it.id));
    let effects = fighter.effects.iter().map(|(name, it)| (name.as_str(), it.id));
    // The checks below take more than linear time in the number of names.
    if !(names("move", moves, &mut flaws.at("moves"))
        & names("effect", effects, &mut flaws.at("effects")))
    {
        return;
    }
    body(&fighter.body, fighter, &mut flaws.at("body"));
    for (id, (name, spec)) in (0..).map(EffectId).zip(&fighter.effects) {
        effect(id, spec, fighter, &mut flaws.at("effects").at(name));
    }
    for (name, spec) in &fighter.moves {
        timeline::check(seat, name, spec, fighter, found);
    }
}

fn arena(arena: &Arena, flaws: &mut Flaws<'_>) {
    if !(arena.radius.0 > 0.0 && arena.radius.0 <= MAX_ARENA_RADIUS) {
        let help = format!("give a radius above 0m and up to {MAX_ARENA_RADIUS}m");
        flaws.at("radius").add(format!("an arena cannot be {}m in radius", arena.radius.0), help);
    } else {
        for (key, spot) in [("post", arena.post), ("entry", arena.entry)] {
            if !(0.0..arena.radius.0).contains(&spot.0) {
                let message =
                    format!("the {key}, {}m from the centre, is outside the arena", spot.0);
                flaws.at(key).add(message, format!("set `{key}` below {}m", arena.radius.0));
            }
        }
    }
    flaws.lasting("time_limit", arena.time_limit);
}

fn place(seat: Seat, fighters: &[(String, Fighter)], venue: &Venue, flaws: &mut Flaws<'_>) {
    let (name, fighter) = &fighters[seat.index()];
    let (first_name, first) = &fighters[0];
    let home = venue.home(seat);
    let radius = fighter.body.radius.0;
    if radius >= venue.arena.radius.0 || home.length() + radius > venue.arena.radius.0 + SNUG {
        let help = "make the body smaller or the arena larger, or start nearer the centre";
        flaws.add(format!("`{name}` does not fit inside the wall where it starts"), help);
    }
    if seat != Seat(0) && home.distance(venue.home(Seat(0))) + SNUG < radius + first.body.radius.0 {
        let help = "make the bodies smaller, or move the arena's `post` and `entry` apart";
        flaws.add(format!("`{name}` would start inside `{first_name}`"), help);
    }
}

/// Lets a body start exactly against the wall or its enemy, however the sum rounds.
const SNUG: f32 = TOLERANCE / 10.0;

/// Returns whether there are few enough of them to go on.
fn names<'a>(
    kind: &str,
    names: impl ExactSizeIterator<Item = (&'a str, Option<u32>)>,
    flaws: &mut Flaws<'_>,
) -> bool {
    if names.len() > MAX_NAMES {
        let message = format!("{} {kind}s are too many", names.len());
        flaws.add(message, format!("a fighter has at most {MAX_NAMES}"));
        return false;
    }
    let built_in = schema(&[], &[]);
    let mut owners = BTreeMap::new();
    for (name, id) in names {
        let mut flaws = flaws.at(name);
        let named_id = id_in_name(name);
        if let (Some(named_id), Some(id)) = (named_id, id)
            && named_id != id
        {
            let message = format!("the {kind} `{name}` cannot have the id {id}");
            flaws.at("id").add(message, "a name that is a number is the id; remove `id`");
        } else if named_id.is_none() && !is_identifier(name) {
            let help = "use letters, digits and `_`, and start with a letter; or use its id alone";
            flaws.add(format!("a brain could not write the {kind} name `{name}`"), help);
        } else if built_in.action(name).is_some() {
            flaws.add(format!("`{name}` is an action of the ring"), format!("rename the {kind}"));
        }
        if let Some(id) = named_id.or(id)
            && let Some(owner) = owners.insert(id, name)
        {
            let help = format!("give each {kind} an id of its own");
            flaws.at("id").add(format!("`{owner}` already has the id {id}"), help);
        }
    }
    true
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

fn body(body: &Body, fighter: &Fighter, flaws: &mut Flaws<'_>) {
    if body.health == 0 {
        flaws.at("health").add("the fighter would start knocked out", "give it some health");
    }
    if body.radius.0 < MIN_BODY_RADIUS {
        flaws.at("radius").add("the body takes up no room", "give it a radius of at least 1cm");
    } else {
        flaws.bound("radius", body.radius);
    }
    if body.sight_delay.0 > MAX_SIGHT_DELAY {
        let message = format!("a sight delay of {}f is too long", body.sight_delay.0);
        flaws.at("sight_delay").add(message, format!("the most is {MAX_SIGHT_DELAY}f"));
    }
    flaws.bound("health", body.health);
    flaws.bound("stamina", body.stamina);
    flaws.bound("stamina_regen", body.stamina_regen);
    flaws.bound("walk_speed", body.walk_speed);
    flaws.bound("back_speed", body.back_speed);
    flaws.bound("strafe_speed", body.strafe_speed);
    flaws.bound("run_speed", body.run_speed);
    flaws.bound("turn_rate", body.turn_rate);
    flaws.width("guard_width", body.guard_width);
    flaws.bound("stagger", body.stagger);
    flaws.bound("poise", body.poise);
    flaws.each("effects", &body.effects, |name, flaws| known(&name.0, fighter, flaws));
}

fn effect(id: EffectId, effect: &Effect, fighter: &Fighter, flaws: &mut Flaws<'_>) {
    flaws.bound("lasts", effect.lasts);
    flaws.bound("damage_dealt", effect.damage_dealt);
    flaws.bound("damage_taken", effect.damage_taken);
    if let Some(successor) = &effect.then {
        known(&successor.0, fighter, &mut flaws.at("then"));
        if effect.lasts.is_none() {
            let help = "say how long it `lasts`, or remove `then`";
            flaws.at("then").add("an effect that never runs out has no successor", help);
        } else if returns_at_once(id, fighter) {
            let help = "let one effect of the loop last at least 1f";
            flaws.at("then").add("the successors lead back here with no time passing", help);
        }
    }
    flaws.each("replaces", &effect.replaces, |EffectName(name), flaws| {
        known(name, fighter, flaws);
        if fighter.find_effect(name) == Some(id) {
            flaws.add("an effect cannot replace itself", "applying it again restarts it anyway");
        }
    });
}

fn returns_at_once(start: EffectId, fighter: &Fighter) -> bool {
    let next = |id: &EffectId| {
        let effect = &fighter.effects[id.0 as usize];
        fighter.find_effect(&effect.then.as_ref().filter(|_| effect.lasts == Some(Time(0)))?.0)
    };
    std::iter::successors(next(&start), next).take(fighter.effects.len()).any(|id| id == start)
}

fn known(effect: &str, fighter: &Fighter, flaws: &mut Flaws<'_>) {
    if fighter.find_effect(effect).is_none() {
        flaws.unknown("effect", effect, fighter.effects.keys());
    }
}
