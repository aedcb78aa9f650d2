//! A fighter's faults, found without a fight.

use duelist_core::{EnumId, Examine, Link, Lint, Role, Seat, Surroundings, Value};
use duelist_lang::Diagnostic;

use crate::Matchup;

/// See [`Matchup::findings`].
pub(crate) fn findings<W: Examine, B: Lint>(
    matchup: &Matchup<W, B>,
    seat: Seat,
) -> Vec<Diagnostic> {
    let role = matchup.role(seat);
    let mut surroundings = Surroundings::default();
    let world = matchup.world();
    let senses = 0..role.schema.sense_words();
    surroundings.links = world.links(seat);
    surroundings.domains = senses.clone().map(|sense| world.domain(seat, sense)).collect();
    surroundings.trends = senses.map(|sense| world.trend(seat, sense)).collect();
    surroundings.attacks = world.attacks(seat);
    if let Some(of) = effect_enum(role) {
        let arrives = arrivals(&surroundings.links, role.effects.len());
        let absent = (0..).zip(arrives).filter(|(_, arrives)| !arrives);
        surroundings.absent.extend(absent.map(|(effect, _): (Value, _)| (of, effect)));
    }
    matchup.brains()[seat.index()]
        .findings(&surroundings)
        .into_iter()
        .map(Diagnostic::from)
        .collect()
}

/// The enum by which a fighter's brain names its effects.
pub(crate) fn effect_enum(role: &Role) -> Option<EnumId> {
    let at = role.schema.enums().iter().rposition(|of| of.members == role.effects)?;
    Some(EnumId(at as u32))
}

/// For each effect, whether anything can bring it.
fn arrivals(links: &[Link], effects: usize) -> Vec<bool> {
    let mut arrives = vec![false; effects];
    let mut successors = vec![Vec::new(); effects];
    let mut brought = Vec::new();
    for &link in links {
        match link {
            Link::Succeeds { effect, next } => successors[effect as usize].push(next),
            _ => brought.extend(link.brings()),
        }
    }
    while let Some(effect) = brought.pop() {
        arrives[effect as usize] = true;
        brought.append(&mut successors[effect as usize]);
    }
    arrives
}
