//! A move from its order to its last frame.

use duelist_core::{Entry, Kind, Seat, Stage, Value};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{
    Link,
    geometry::{bearing, millimetres},
    goals::{Errand, FACING, Task},
    kit::{Form, FormId, MoveId, Recovery},
    motion::{Gaze, Intent},
    step::Step,
};

/// A move goal.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Request {
    pub(super) of: MoveId,
    pub(super) link: Link,
    pub(super) reach: Value,
    pub(super) aim: u32,
    /// The frames of `aim` that are spent.
    pub(super) aimed: u32,
    /// Absent, whoever is the target when the move begins.
    pub(super) at: Option<Seat>,
    /// The aim is done when the target is this near to straight ahead. 0 stands for [`FACING`].
    #[serde(default)]
    pub(super) face: Value,
}

impl Request {
    #[inline]
    pub(super) fn is_aiming(self) -> bool {
        self.aimed > 0
    }
}

/// The move that a body is in. It outlives a goal that is cancelled or ends at the combo frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Playing {
    pub(super) form: FormId,
    /// The last frame that was played, counted from 1.
    pub(super) frame: u32,
    pub(super) link: Link,
    pub(super) landed: bool,
}

impl Playing {
    #[inline]
    fn in_combo_window(self, form: &Form) -> bool {
        self.link.leads() && form.combo.is_some_and(|combo| self.frame >= combo)
    }
}

impl<S: Stage> Step<'_, S> {
    /// Begins, aims or fails the move goal that is waiting, if the body is ready for it.
    #[inline]
    pub(super) fn begin_move_if_due(&mut self, seat: Seat) {
        let body = &self.state[seat];
        let kit = self.ring.kit(seat);
        let Some(Errand { task: Task::Move(request), begun: false }) = body.errand else { return };
        let cuts_in = |it: Playing| request.link.follows() && it.in_combo_window(&kit[it.form]);
        if body.playing.is_none_or(cuts_in) {
            self.attempt(seat, request);
        }
    }

    fn attempt(&mut self, seat: Seat, mut request: Request) {
        let body = &self.state[seat];
        let kit = self.ring.kit(seat);
        let rule = &kit[request.of];
        let affordable =
            body.stamina >= rule.stamina && body.senses[kit.charges_sense(request.of)] > 0;
        let Some(target) = self.target_for(seat, request).filter(|_| affordable) else {
            return self.state[seat].end_errand(false);
        };
        let off_target = || bearing(body.facing, self.state.line(seat, target).direction).abs();
        let face = if request.face > 0 { request.face } else { FACING };
        if request.aimed < request.aim && body.playing.is_none() && off_target() > face {
            request.aimed += 1;
            self.state[seat].errand = Some(Errand { task: Task::Move(request), begun: false });
            self.state[seat].target = target;
            return;
        }
        let variant = rule.variants.iter().find(|(effect, _)| body.effects.has(*effect));
        let form = variant.map_or(rule.plain, |&(_, form)| form);
        let bounds = self.ring.bounds(seat);
        if kit[form].needs_room && !kit[form].has_room(body.position, body.facing, bounds) {
            return self.state[seat].end_errand(false);
        }
        self.state[seat].target = target;
        self.begin(seat, form, request.link);
    }

    fn target_for(&self, seat: Seat, request: Request) -> Option<Seat> {
        let current = self.state[seat].target;
        match request.at {
            Some(enemy) => self.state[enemy].standing.then_some(enemy),
            None if self.state[current].standing => Some(current),
            None => self.ring.nearest_enemy(self.state, seat),
        }
    }

    fn begin(&mut self, seat: Seat, form: FormId, link: Link) {
        let body = &mut self.state[seat];
        let kit = self.ring.kit(seat);
        let Form { of, ref carries, .. } = kit[form];
        body.stamina -= kit[of].stamina;
        if kit[of].charges != Value::MAX {
            body.senses[kit.charges_sense(of)] -= 1;
        }
        body.begin_errand();
        let before = body.playing.replace(Playing { form, frame: 0, link, landed: false });
        self.log(seat, Kind::Move, of.0);
        self.carry(seat, before.map_or(&[], |before| &kit[before.form].carries), carries);
    }

    /// Plays the next frame of the move, apart from its attacks, which wait until all have moved.
    #[inline]
    pub(super) fn play_move(&mut self, seat: Seat) -> Intent {
        let Some(playing) = &mut self.state[seat].playing else { return Intent::default() };
        playing.frame += 1;
        let form = &self.ring.kit(seat)[playing.form];
        let frame = playing.frame;
        for &(_, effect) in form.applies.iter().filter(|&&(at, _)| at == frame) {
            self.apply(seat, effect);
        }
        if let Some(recovery) = form.recovery.filter(|recovery| recovery.at == frame) {
            self.recover(seat, form.of, recovery);
        }
        Intent {
            stride: self.travel(seat, form, frame),
            turn: (frame <= form.track).then_some((Gaze::Target, form.swivel)),
            guarding: false,
        }
    }

    fn recover(&mut self, seat: Seat, by: MoveId, recovery: Recovery) {
        let body = &mut self.state[seat];
        let kit = self.ring.kit(seat);
        body.regain_stamina(kit, recovery.stamina);
        if recovery.health > 0 {
            let healed = body.change_health(kit, recovery.health);
            self.stage.log(Entry::new(seat, Kind::Heal, by.0).by(healed, body.health));
        }
    }

    #[inline]
    fn travel(&self, seat: Seat, form: &Form, frame: u32) -> Vec2 {
        let facing = self.state[seat].facing;
        let distance = || self.state.line_to_target(seat).length;
        let mut stride = Vec2::ZERO;
        if let Some(advance) = form.advance
            && frame <= form.wind_up
            && millimetres(distance()) > millimetres(advance.until.0)
        {
            stride += facing * advance.speed.0;
        }
        for leg in form.legs.iter().filter(|leg| leg.frames.contains(&frame)) {
            let room = |stop: f32| (distance() - stride.dot(facing) - stop).max(0.0);
            let length = leg.stop.map_or(leg.speed, |stop| leg.speed.min(room(stop)));
            stride += leg.toward.of(facing) * length;
        }
        stride
    }

    /// Ends the goal and the move, each if this was its last frame.
    #[inline]
    pub(super) fn finish_move(&mut self, seat: Seat) {
        let body = &self.state[seat];
        let Some(playing) = body.playing else { return };
        let form = &self.ring.kit(seat)[playing.form];
        let over = playing.frame >= form.length;
        if let Some(Errand { task: Task::Move(request), begun: true }) = body.errand
            && (over || playing.in_combo_window(form))
        {
            let in_reach = millimetres(self.state.line_to_target(seat).length) <= request.reach;
            self.state[seat].end_errand(in_reach || playing.landed);
        }
        if over {
            self.leave_move(seat);
        }
    }

    pub(super) fn leave_move(&mut self, seat: Seat) {
        if let Some(playing) = self.state[seat].playing.take() {
            self.carry(seat, &self.ring.kit(seat)[playing.form].carries, &[]);
        }
    }
}
