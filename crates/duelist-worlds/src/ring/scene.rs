//! What the ring looks like.

use duelist_core::Seat;
use glam::Vec2;

use super::{
    Combatant, Ring, State, geometry::heading, hazards::Hazard, kit::Form, perception::Pose,
};
use crate::{Figure, Floor, Scene, Stance, Threat, ThreatKind};

/// A swing stays in the picture for this many frames after it has landed.
const AFTERGLOW: u32 = 3;

impl Ring {
    /// The fight as it stands.
    pub fn scene(&self, state: &State) -> Scene {
        let threats = self.seats().flat_map(|seat| {
            let hazards =
                state[seat].hazards.iter().map(move |it| self.hazard(seat, it, state.clock));
            self.swings(seat, &state[seat]).chain(hazards)
        });
        Scene {
            floor: Floor::Disc,
            radius: self.arena.radius.0,
            unit: "m",
            energy_name: "stamina",
            figures: self.seats().map(|seat| self.figure(seat, state)).collect(),
            threats: threats.collect(),
            ranges: &[],
        }
    }

    fn figure(&self, seat: Seat, state: &State) -> Figure {
        let body = &state[seat];
        let kit = self.kit(seat);
        let playing = body.playing.map(|playing| (&kit[playing.form], playing.frame));
        let swings = kit.forms.iter().flat_map(|form| &form.swings);
        Figure {
            x: body.position.x,
            y: body.position.y,
            facing: heading(body.facing),
            radius: kit.radius,
            health: [body.health, kit.health],
            energy: [body.stamina, kit.stamina],
            stance: match playing {
                _ if !body.standing => Stance::Down,
                Some((form, frame)) => stance_in(form, frame),
                None if body.stagger > 0 => Stance::Staggered,
                None if body.history.seen(state.clock, 0) == Pose::Guarding => Stance::Guarding,
                None => Stance::Free,
            },
            reach: swings.map(|swing| swing.reach).fold(0.0, f32::max),
            playing: playing.map(|(form, frame)| (form.of.0, frame as f32 / form.length as f32)),
            effects: (0..)
                .zip(body.effects.presence())
                .filter_map(|(id, held)| held.then_some(id))
                .collect(),
        }
    }

    /// Those that have just landed, and the next.
    fn swings(&self, seat: Seat, body: &Combatant) -> impl Iterator<Item = Threat> {
        body.playing.into_iter().flat_map(move |playing| {
            let swings = &self.kit(seat)[playing.form].swings;
            let now = playing.frame;
            let landed = swings.iter().map(|swing| swing.at).rfind(|&at| at <= now).unwrap_or(0);
            let next = swings.iter().map(|swing| swing.at).find(|&at| at > now).unwrap_or(now);
            let shown =
                swings.iter().filter(move |swing| swing.at + AFTERGLOW > now && swing.at <= next);
            shown.map(move |swing| Threat {
                facing: heading(swing.aim.rotate(body.facing)),
                width: swing.sector.degrees(),
                ripeness: if swing.at > now {
                    (now - landed) as f32 / (swing.at - landed) as f32
                } else {
                    1.0
                },
                ..disc(seat, ThreatKind::Swing, body.position, swing.reach)
            })
        })
    }

    fn hazard(&self, seat: Seat, hazard: &Hazard, clock: u32) -> Threat {
        let form = &self.kit(seat)[hazard.form];
        let age = (clock - hazard.born) as f32;
        let Some(way) = hazard.heading else {
            let area = &form.areas[usize::from(hazard.nth)];
            let ripeness = (age / area.delay.0.max(1) as f32).min(1.0);
            return Threat {
                ripeness,
                ..disc(seat, ThreatKind::Area, hazard.origin, area.radius.0)
            };
        };
        let missile = &form.missiles[usize::from(hazard.nth)];
        let position = hazard.origin + way * missile.speed * age;
        Threat { facing: heading(way), ..disc(seat, ThreatKind::Shot, position, missile.radius) }
    }
}

fn stance_in(form: &Form, frame: u32) -> Stance {
    match frame {
        _ if form.untouchable_on(frame) => Stance::Untouchable,
        _ if form.parry_on(frame).is_some() => Stance::Parrying,
        _ if frame > form.last_attack => Stance::Recovering,
        _ if frame > form.wind_up => Stance::Attacking,
        _ => Stance::WindUp,
    }
}

fn disc(seat: Seat, kind: ThreatKind, Vec2 { x, y }: Vec2, radius: f32) -> Threat {
    Threat { seat: seat.0, kind, x, y, radius, facing: 0.0, width: 360.0, ripeness: 1.0 }
}
