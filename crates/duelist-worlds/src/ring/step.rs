//! One frame, from the turns to the next picture.

use duelist_core::{Entry, Kind, Orders, Progress, Seat, Stage, View};

use super::{
    MAX_SEATS, Ring, State,
    combat::Jolt,
    event,
    kit::Form,
    motion::Intent,
    perception::{Footing, Pose},
};

/// A frame in the playing. The other modules add the rules of each phase to it.
pub(super) struct Step<'a, S> {
    pub(super) ring: &'a Ring,
    pub(super) state: &'a mut State,
    pub(super) stage: &'a mut S,
    /// Gathered before anyone moves, so that no seat acts on a newer picture than another.
    pub(super) intents: [Intent; MAX_SEATS],
    /// Held back until every hit has landed, so that no hit cancels another.
    pub(super) jolts: [Jolt; MAX_SEATS],
}

impl<'a, S: Stage> Step<'a, S> {
    #[inline]
    pub(super) fn new(ring: &'a Ring, state: &'a mut State, stage: &'a mut S) -> Self {
        Step { ring, state, stage, intents: Default::default(), jolts: Default::default() }
    }

    #[inline]
    pub(super) fn play(&mut self) {
        let ring = self.ring;
        let mut before = [Footing::default(); MAX_SEATS];
        before.iter_mut().zip(&self.state.bodies).for_each(|(was, body)| *was = Footing::of(body));
        self.take_turns();
        self.each_standing(Step::act);
        self.each_standing(Step::expire_effects);
        self.each_standing(Step::walk);
        self.each_standing(Step::warp);
        self.each_standing(Step::turn);
        ring.enemies(Seat(0)).for_each(|seat| self.attack(seat));
        self.attack(Seat(0));
        ring.seats().for_each(|seat| self.recoil(seat));
        self.each_standing(Step::finish_move);

        self.state.clock += 1;
        ring.choose_target(self.state);
        // On most frames of a move nobody has stirred, and the geometry is as it was.
        if self.state.bodies.iter().zip(&before).any(|(body, was)| Footing::of(body) != *was) {
            ring.seats().for_each(|seat| ring.survey_ground(self.state, seat));
        }
        ring.seats().for_each(|seat| ring.perceive(self.state, seat));
        self.each_standing(Step::settle_walk);
    }

    #[inline]
    fn each_standing(&mut self, phase: impl Fn(&mut Self, Seat)) {
        for seat in self.ring.seats() {
            if self.state[seat].standing {
                phase(self, seat);
            }
        }
    }

    /// Orders change nobody's senses, so everyone decides on the same picture.
    #[inline]
    fn take_turns(&mut self) {
        let mut orders = Orders::new();
        for seat in self.ring.seats() {
            let body = &mut self.state[seat];
            orders.clear();
            if body.standing {
                let view = View::new(&body.senses)
                    .hearing(&body.inbox.0)
                    .reporting(body.started, body.progress)
                    .committed(body.is_committed());
                self.stage.think(seat, &view, &mut orders);
            }
            body.inbox.0.clear();
            body.started = false;
            body.progress = Progress::Running;
            orders.iter().for_each(|order| self.obey(seat, order));
        }
    }

    /// Settles what a body does on this frame.
    #[inline]
    fn act(&mut self, seat: Seat) {
        if self.state[seat].stagger > 0 {
            self.state[seat].stagger -= 1;
            return;
        }
        self.begin_move_if_due(seat);
        self.intents[seat.index()] = match self.state[seat].playing {
            Some(_) => self.play_move(seat),
            None => self.pursue(seat),
        };
    }

    /// Applies what the hits of this frame did to a body, and records how it looks.
    #[inline]
    fn recoil(&mut self, seat: Seat) {
        let jolt = self.jolts[seat.index()];
        let body = &mut self.state[seat];
        if body.health == 0 {
            body.standing = false;
            body.errand = None;
            body.stagger = 0;
            self.leave_move(seat);
        } else if jolt.stagger > 0 {
            body.stagger = body.stagger.max(jolt.stagger);
            body.tell(event::STAGGERED, 0);
            body.interrupt();
            self.leave_move(seat);
        }
        self.shift(seat, jolt.push);
        let clock = self.state.clock;
        let guarding = self.intents[seat.index()].guarding;
        let pose = Pose::of(&self.state[seat], guarding);
        self.state[seat].history.record(clock, pose);
    }

    /// The move that a body is in, and the frame of it that is being played.
    #[inline]
    pub(super) fn playing(&self, seat: Seat) -> Option<(&'a Form, u32)> {
        self.state[seat].playing.map(|playing| (&self.ring.kit(seat)[playing.form], playing.frame))
    }

    #[inline]
    pub(super) fn log(&mut self, seat: Seat, kind: Kind, subject: u32) {
        self.stage.log(Entry::new(seat, kind, subject));
    }
}
