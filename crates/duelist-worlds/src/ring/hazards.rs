//! Projectiles and ground areas, which outlive the move that made them.

use arrayvec::ArrayVec;
use duelist_core::{Kind, Seat, Stage, Value};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{
    Area, MAX_SEATS, Ring, State, Under,
    combat::Contact,
    geometry::{TOLERANCE, distance_to_circle},
    kit::{Blow, FormId, Missile},
    step::Step,
};

/// The most that one fighter has out at once. One more takes the place of the oldest.
pub(super) const MAX_HAZARDS: usize = 64;

/// A projectile or an area. Its age says where it has got to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Hazard {
    pub(super) form: FormId,
    /// Which of the form's missiles or areas.
    pub(super) nth: u16,
    /// The frame of the fight on which it appeared.
    pub(super) born: u32,
    pub(super) origin: Vec2,
    /// Absent for an area.
    pub(super) heading: Option<Vec2>,
    /// The seats that have dodged it, a bit each. It is harmless to them from then on.
    dodged: u8,
}

impl Hazard {
    fn covers(&self, area: &Area, spot: Vec2) -> bool {
        self.origin.distance(spot) <= area.radius.0 + TOLERANCE
    }

    /// How far a projectile, on the frame about to be played, has yet to fly to touch `victim`.
    fn gap(&self, missile: &Missile, ring: &Ring, state: &State, victim: Seat) -> Option<f32> {
        let heading = self.heading.filter(|_| self.dodged & 1 << victim.0 == 0)?;
        let flown = missile.speed * (state.clock - self.born) as f32;
        let radius = missile.radius + ring.kit(victim).radius + TOLERANCE;
        distance_to_circle(self.origin + heading * flown, heading, state[victim].position, radius)
            .filter(|gap| flown + gap <= missile.range)
    }
}

/// On which frame from now, counted from 1, a projectile closes a gap.
fn frames_to_close(gap: f32, missile: &Missile) -> Value {
    (libm::ceilf(gap / missile.speed) as Value).max(1)
}

impl Ring {
    /// The `danger_in` sense.
    #[inline]
    pub(super) fn danger_in(&self, state: &State, seat: Seat) -> Value {
        let mut soonest = Value::MAX;
        for enemy in self.enemies(seat) {
            for hazard in &state[enemy].hazards {
                if state.clock - hazard.born > self.kit(seat).sight_delay
                    && let Some(frames) = self.time_to_hit(state, enemy, hazard, seat)
                {
                    soonest = soonest.min(frames);
                }
            }
        }
        soonest
    }

    fn time_to_hit(&self, state: &State, of: Seat, hazard: &Hazard, victim: Seat) -> Option<Value> {
        let form = &self.kit(of)[hazard.form];
        if hazard.heading.is_some() {
            let missile = &form.missiles[usize::from(hazard.nth)];
            hazard.gap(missile, self, state, victim).map(|gap| frames_to_close(gap, missile))
        } else {
            let area = &form.areas[usize::from(hazard.nth)];
            let frames = (hazard.born + area.delay.0).saturating_sub(state.clock) + 1;
            hazard.covers(area, state[victim].position).then_some(frames as Value)
        }
    }
}

impl<S: Stage> Step<'_, S> {
    /// Looses the shots and marks the areas that are due on this frame of the move.
    pub(super) fn launch_hazards(&mut self, seat: Seat) {
        let born = self.state.clock;
        let target = self.state[self.state[seat].target].position;
        let body = &mut self.state[seat];
        let Some(playing) = body.playing else { return };
        let form = playing.form;
        let position = body.position;
        let facing = body.facing;
        let mut add = |nth, origin, heading| {
            if body.hazards.is_full() {
                body.hazards.remove(0);
            }
            body.hazards.push(Hazard { form, nth, born, origin, heading, dodged: 0 });
        };
        let form = &self.ring.kit(seat)[form];
        for (nth, missile) in (0..).zip(&form.missiles).filter(|(_, it)| it.at == playing.frame) {
            add(nth, position, Some(missile.aim.rotate(facing)));
        }
        for (nth, area) in (0..).zip(&form.areas).filter(|(_, it)| it.at.0 == playing.frame) {
            add(nth, if area.under == Under::Rival { target } else { position }, None);
        }
    }

    /// Plays a frame of each of a fighter's hazards, and drops those that are spent.
    pub(super) fn run_hazards(&mut self, seat: Seat) {
        let mut kept = 0;
        for at in 0..self.state[seat].hazards.len() {
            let mut hazard = self.state[seat].hazards[at];
            let spent = match hazard.heading {
                Some(heading) => self.fly(seat, &mut hazard, heading),
                None => self.burst(seat, &hazard),
            };
            if !spent {
                self.state[seat].hazards[kept] = hazard;
                kept += 1;
            }
        }
        self.state[seat].hazards.truncate(kept);
    }

    /// Returns whether the projectile is spent.
    fn fly(&mut self, attacker: Seat, hazard: &mut Hazard, heading: Vec2) -> bool {
        let form = &self.ring.kit(attacker)[hazard.form];
        let missile = &form.missiles[usize::from(hazard.nth)];
        let mut in_the_way: ArrayVec<(f32, Seat), MAX_SEATS> = (self.ring.enemies(attacker))
            .filter(|&victim| self.state[victim].standing)
            .filter_map(|victim| {
                Some((hazard.gap(missile, self.ring, self.state, victim)?, victim))
            })
            .filter(|&(gap, _)| frames_to_close(gap, missile) == 1)
            .collect();
        in_the_way.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let by = form.of;
        let born = hazard.born;
        let blow = missile.blow;
        for (_, victim) in in_the_way {
            if self.strike(&Contact { attacker, victim, by, born, blow, heading }) {
                return true;
            }
            hazard.dodged |= 1 << victim.0;
        }
        let spent = missile.speed * (self.state.clock - born + 1) as f32 >= missile.range;
        if spent && hazard.dodged == 0 {
            self.log(attacker, Kind::Miss, by.0);
        }
        spent
    }

    /// Returns whether the area has burst.
    fn burst(&mut self, attacker: Seat, hazard: &Hazard) -> bool {
        let form = &self.ring.kit(attacker)[hazard.form];
        let area = &form.areas[usize::from(hazard.nth)];
        if self.state.clock < hazard.born + area.delay.0 {
            return false;
        }
        let by = form.of;
        let born = hazard.born;
        let blow = Blow { damage: area.damage as Value, ..Blow::default() };
        let mut missed = true;
        for victim in self.ring.enemies(attacker) {
            if self.state[victim].standing && hazard.covers(area, self.state[victim].position) {
                missed = false;
                self.strike(&Contact { attacker, victim, by, born, blow, heading: Vec2::ZERO });
            }
        }
        if missed {
            self.log(attacker, Kind::Miss, by.0);
        }
        true
    }
}
