//! Whether a state from outside is safe to play.

use std::iter::repeat_n;

use duelist_core::{MILLI, Schema, Seat, Type, Value};
use glam::Vec2;

use super::{
    Combatant, Ring, State,
    check::MAX_TIME,
    geometry::TOLERANCE,
    goals::{Errand, Task},
    hazards::Hazard,
    kit::{Form, FormId, Kit},
    perception::Pose,
    sense,
};

impl Ring {
    pub(super) fn can_play(&self, state: &State) -> bool {
        state.bodies.len() == self.kits.len()
            && state.clock <= self.arena.time_limit.0
            && self.seats().all(|seat| {
                let body = &state[seat];
                self.is_sound(seat, body)
                    && self.is_doing_something_possible(seat, body)
                    && body.hazards.iter().all(|it| self.is_hazard(seat, it, state.clock))
                    && body.history.0.iter().all(|&pose| is_pose(self.kit(seat), pose))
                    && body
                        .inbox
                        .0
                        .iter()
                        .all(|&event| self.cast[seat.index()].schema.allows(event))
            })
    }

    fn is_sound(&self, seat: Seat, body: &Combatant) -> bool {
        let kit = self.kit(seat);
        body.position.length() <= self.bounds(seat) + TOLERANCE
            && is_direction(body.facing)
            && (0..=kit.health).contains(&body.health)
            && (0..=kit.stamina).contains(&body.stamina)
            && body.standing == (body.health > 0)
            && body.effects.fits(kit)
            && are_possible(&self.cast[seat.index()].schema, &body.senses)
            && self.knows_itself(seat, body)
    }

    /// Whether the senses that are not written on every frame are those of this fighter.
    fn knows_itself(&self, seat: Seat, body: &Combatant) -> bool {
        let kit = self.kit(seat);
        let mut fresh = Combatant::new(self, seat);
        fresh.change_health(kit, body.health - kit.health);
        let costs = (sense::HAS + kit.effects.len()..).take(kit.moves.len());
        costs.chain([sense::RADIUS, sense::HP]).all(|at| body.senses[at] == fresh.senses[at])
    }

    fn is_doing_something_possible(&self, seat: Seat, body: &Combatant) -> bool {
        let kit = self.kit(seat);
        let is_enemy = |other| self.enemies(seat).any(|enemy| enemy == other);
        let can_want = match body.errand {
            Some(Errand { task: Task::Move(request), begun }) => {
                (request.of.0 as usize) < kit.moves.len()
                    && request.at.is_none_or(is_enemy)
                    && (!begun || body.playing.is_some())
            }
            _ => true,
        };
        let can_play = body.playing.is_none_or(|playing| {
            let unfinished = |form: &Form| (1..form.length).contains(&playing.frame);
            body.standing && body.stagger == 0 && form(kit, playing.form).is_some_and(unfinished)
        });
        can_want && can_play && is_enemy(body.target) && body.stagger <= MAX_TIME
    }

    fn is_hazard(&self, seat: Seat, hazard: &Hazard, clock: u32) -> bool {
        let Some(form) = form(self.kit(seat), hazard.form) else { return false };
        let choices = if hazard.heading.is_some() { form.missiles.len() } else { form.areas.len() };
        usize::from(hazard.nth) < choices
            && hazard.born < clock
            && hazard.origin.length() <= self.arena.radius.0
            && hazard.heading.is_none_or(is_direction)
    }
}

/// A brain may use a member as an index, and the ring does arithmetic on its own measures.
fn are_possible(schema: &Schema, senses: &[Value]) -> bool {
    let types = schema.senses().iter().flat_map(|sense| repeat_n(sense.ty, schema.words(sense)));
    let fits = |(ty, &value): (Type, &Value)| match ty {
        Type::Angle => (-180 * MILLI..=180 * MILLI).contains(&value),
        _ => schema.bound(ty).is_none_or(|bound| (value as u32) < bound),
    };
    senses.len() == schema.sense_words()
        && senses[sense::DISTANCE] >= 0
        && types.zip(senses).all(fits)
}

fn form(kit: &Kit, id: FormId) -> Option<&Form> {
    kit.forms.get(id.0 as usize)
}

fn is_direction(vector: Vec2) -> bool {
    (vector.length() - 1.0).abs() < 1e-4
}

fn is_pose(kit: &Kit, pose: Pose) -> bool {
    match pose {
        Pose::Free | Pose::Guarding => true,
        Pose::Playing(id, frame) => form(kit, id).is_some_and(|form| frame <= form.length),
        Pose::Staggered(left) => left <= MAX_TIME,
    }
}
