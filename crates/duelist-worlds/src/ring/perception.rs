//! What each fighter knows: where everyone is now, and what its target was doing a moment ago.

use duelist_core::{Seat, Value};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{
    Combatant, MAX_SEATS, Ring, State, event,
    geometry::{bearing, distance_to_wall, millimetres, signed_millimetres},
    goals::{Errand, Task},
    kit::{Form, FormId, Swing},
    sense,
};

/// The longest sight delay, in frames.
pub(super) const MAX_SIGHT_DELAY: u32 = 31;

const REMEMBERED: u32 = MAX_SIGHT_DELAY + 1;

/// With less room behind than this many millimetres, a body is at the wall.
const NO_ROOM: Value = 10;

/// The senses that are written on every frame, with a length that the compiler knows.
type Senses = [Value; sense::HAS];

/// How a body looked at the end of a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Pose {
    #[default]
    Free,
    Guarding,
    /// With the frame that it played.
    Playing(FormId, u32),
    /// With the frames still to sit out.
    Staggered(u32),
}

impl Pose {
    #[inline]
    pub(super) fn of(body: &Combatant, guarding: bool) -> Pose {
        match body.playing {
            Some(playing) => Pose::Playing(playing.form, playing.frame),
            None if body.stagger > 0 => Pose::Staggered(body.stagger),
            None if guarding && body.standing => Pose::Guarding,
            None => Pose::Free,
        }
    }
}

/// All of a body that [`Ring::survey_ground`] reads.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Footing([u32; 4], u8, bool);

impl Footing {
    #[inline]
    pub(super) fn of(body: &Combatant) -> Footing {
        let Combatant { position, facing, target, standing, .. } = *body;
        Footing([position.x, position.y, facing.x, facing.y].map(f32::to_bits), target.0, standing)
    }
}

/// A body's latest poses, each at its frame's number modulo the length.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct History(pub(super) [Pose; REMEMBERED as usize]);

impl History {
    #[inline]
    pub(super) fn record(&mut self, clock: u32, pose: Pose) {
        self.0[(clock % REMEMBERED) as usize] = pose;
    }

    /// Before the first frame this wraps to a slot that is not yet written, and so is free.
    #[inline]
    pub(super) fn seen(&self, clock: u32, delay: u32) -> Pose {
        self.0[(clock.wrapping_sub(1 + delay) % REMEMBERED) as usize]
    }
}

impl Ring {
    /// Only the first seat has a choice. It keeps its target while it aims or plays a move.
    #[inline]
    pub(super) fn choose_target(&self, state: &mut State) {
        let body = &state[Seat(0)];
        if self.kits.len() > 2
            && body.playing.is_none()
            && !matches!(body.errand, Some(Errand { task: Task::Move(it), .. }) if it.is_aiming())
            && let Some(nearest) = self.nearest_enemy(state, Seat(0))
        {
            state[Seat(0)].target = nearest;
        }
    }

    pub(super) fn nearest_enemy(&self, state: &State, seat: Seat) -> Option<Seat> {
        let standing = self.enemies(seat).filter(|&enemy| state[enemy].standing);
        standing.min_by_key(|&enemy| millimetres(state.line(seat, enemy).length))
    }

    /// The standing enemies apart from the target: numbers 1 and 2 to a brain.
    #[inline]
    pub(super) fn other_enemies(&self, state: &State, seat: Seat) -> impl Iterator<Item = Seat> {
        let target = state[seat].target;
        self.enemies(seat).filter(move |&enemy| enemy != target && state[enemy].standing)
    }

    /// Writes the senses that can change on any frame. The rest are written when they change.
    #[inline]
    pub(super) fn perceive(&self, state: &mut State, seat: Seat) {
        let body = &state[seat];
        let delay = self.kit(seat).sight_delay;
        let target = body.target;
        let rival = &state[body.target];
        let pose = rival.history.seen(state.clock, delay);
        let readings = [
            (sense::STAMINA, body.stamina),
            (sense::CLOCK, state.clock as Value),
            (sense::DANGER_IN, self.danger_in(state, seat)),
            (sense::RIVAL_HP, rival.senses[sense::HP]),
            (sense::RIVAL_STAMINA, rival.stamina),
        ];
        let body = &mut state[seat];
        let senses = body.fixed_senses();
        readings.into_iter().for_each(|(sense, value)| senses[sense] = value);
        senses[sense::RIVAL_ATTACKING..].fill(0);
        senses[sense::RIVAL_HIT_IN] = Value::MAX;
        match pose {
            Pose::Free => {}
            Pose::Guarding => senses[sense::RIVAL_GUARDING] = 1,
            Pose::Staggered(left) => {
                senses[sense::RIVAL_STAGGERED] = 1;
                senses[sense::RIVAL_FREE_IN] = left.saturating_sub(delay) as Value;
            }
            Pose::Playing(form, frame) => {
                let form = &self.kit(target)[form];
                sense_move(senses, form, frame, frame + delay);
                if frame == 1 {
                    body.notice(form);
                }
            }
        }
    }

    /// Writes the senses that follow from who stands where, facing which way, against whom.
    #[inline]
    pub(super) fn survey_ground(&self, state: &mut State, seat: Seat) {
        let body = &state[seat];
        let line = state.line_to_target(seat);
        let rival = &state[body.target];
        let room = millimetres(distance_to_wall(body.position, -line.direction, self.bounds(seat)));
        let mut distances = [Value::MAX; MAX_SEATS - 1];
        distances[0] = millimetres(line.length);
        let mut enemies = Value::from(rival.standing);
        for (distance, enemy) in distances[1..].iter_mut().zip(self.other_enemies(state, seat)) {
            *distance = millimetres(state.line(seat, enemy).length);
            enemies += 1;
        }
        let readings = [
            (sense::DISTANCE, distances[0]),
            (sense::ANGLE, bearing(body.facing, line.direction)),
            (sense::ROOM_BEHIND, room),
            (sense::AT_WALL, Value::from(room < NO_ROOM)),
            (sense::ENEMIES, enemies),
            (sense::CENTRE_AHEAD, -signed_millimetres(body.facing.dot(body.position))),
            (sense::CENTRE_RIGHT, signed_millimetres(body.facing.perp_dot(body.position))),
            (sense::RIVAL_ANGLE, bearing(rival.facing, -line.direction)),
        ];
        let senses = state[seat].fixed_senses();
        readings.into_iter().for_each(|(sense, value)| senses[sense] = value);
        senses[sense::ENEMY_DISTANCE..][..distances.len()].copy_from_slice(&distances);
    }
}

impl Combatant {
    #[inline]
    fn fixed_senses(&mut self) -> &mut Senses {
        self.senses.first_chunk_mut().expect("every schema has the fixed senses")
    }

    fn notice(&mut self, begun: &Form) {
        let sightings = [
            (event::RIVAL_ATTACKS, begun.attacks()),
            (event::RIVAL_SHOOTS, !begun.missiles.is_empty()),
            (event::RIVAL_HEALS, begun.heals()),
        ];
        sightings.into_iter().filter(|&(_, seen)| seen).for_each(|(id, _)| self.tell(id, 0));
    }
}

/// `seen` is the frame in the watcher's picture, and `now` the frame that it reckons was played last.
#[inline]
fn sense_move(senses: &mut Senses, form: &Form, seen: u32, now: u32) {
    senses[sense::RIVAL_ATTACKING] = Value::from(seen <= form.last_attack);
    senses[sense::RIVAL_PARRYING] = Value::from(form.parry_on(seen).is_some());
    senses[sense::RIVAL_HEALING] = Value::from(form.heals());
    senses[sense::RIVAL_DODGING] = Value::from(form.untouchable.is_some() && !form.attacks());
    senses[sense::RIVAL_FREE_IN] = form.length.saturating_sub(now) as Value;
    if let Some(swing) = form.swings.iter().find(|swing| swing.at > now) {
        senses[sense::RIVAL_HIT_IN] = (swing.at - now) as Value;
        senses[sense::RIVAL_REACH] = millimetres(threat(form, swing, now));
        senses[sense::RIVAL_DRAIN] = swing.blow.block_cost().unwrap_or(0);
        senses[sense::RIVAL_BLOCKABLE] = Value::from(swing.blow.block_cost().is_some());
    }
}

/// How far ahead of where the attacker now stands a swing can reach.
#[inline]
fn threat(form: &Form, swing: &Swing, now: u32) -> f32 {
    let travel = form.travel_by(swing.at, Vec2::X).x - form.travel_by(now, Vec2::X).x;
    let steps = form.wind_up.saturating_sub(now) as f32;
    let advance = form.advance.map_or(0.0, |advance| advance.speed.0 * steps);
    (swing.reach + travel + advance).max(0.0)
}
