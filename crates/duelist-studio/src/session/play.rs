//! A person in a fighter's seat, and the clock that drives their fight.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use duelist::{
    Diagnostic, Duel, Frames, Seat,
    replay::{Input, Take},
    world::World,
};

use super::{Closed, Session};
use crate::{
    history::{History, HistoryWriter, seats},
    keypad::Keypad,
    protocol::Reply,
};

/// The timeline is sent again with each new mark, and every so many frames.
const TIMELINE_EVERY: u32 = 15;

/// After a longer stall than this, the clock does not race to catch up.
const MAX_LAG: Duration = Duration::from_millis(100);

pub(super) struct Person {
    pub seat: Seat,
    keypad: Keypad,
    /// The take has changed since the history that is being written was begun.
    pub is_history_stale: bool,
}

impl Session<'_> {
    /// The first frame after the playhead's step.
    pub(super) fn next_frame(&self) -> Frames {
        self.history.end_of_step(self.playhead)
    }

    /// Gives a seat to a person after `frame`, or from the start if the fight is over by then.
    pub(super) fn take_over(&mut self, seat: Seat, frame: Frames) -> Result<(), Diagnostic> {
        let Some(controls) = self.latest.world().controls(seat) else {
            return Err(Diagnostic::new("this world has no controls for a person to play it by"));
        };
        self.person = Some(Person { seat, keypad: Keypad::new(controls), is_history_stale: false });
        let last_frame = self.history.last_frame();
        let is_over = self.history.is_over() && self.history.end_of_step(frame) > last_frame;
        self.playhead = if is_over { Frames(0) } else { frame.min(last_frame) };

        let next = self.next_frame();
        let mut take = self.take.clone();
        take.cut(next);
        self.release_other_seats(&mut take, next);
        take.add(Input::Orders { frame: next, seat, cancel: true, commands: Vec::new() });
        self.take = take;
        self.out.send(Reply::Playing { seat: Some(seat.0) });
        // The cut has dropped any later edits, which must still apply.
        if !Arc::ptr_eq(self.take.latest(), &self.latest) {
            self.go_on_with(self.latest.clone());
        }
        self.refresh_fight();
        Ok(())
    }

    /// Gives back, on `frame`, every fighter that a person has in `take` but is not playing now.
    pub(super) fn release_other_seats(&self, take: &mut Take, frame: Frames) {
        let played = self.person.as_ref().map(|person| person.seat);
        for seat in seats(&self.latest) {
            if ends_in_a_persons_hands(take, seat) && played != Some(seat) {
                take.add(Input::Release { frame, seat });
            }
        }
    }

    pub(super) fn hand_back(&mut self) {
        let Some(Person { seat, .. }) = self.person.take() else { return };
        if !self.history.is_over() || self.next_frame() <= self.history.last_frame() {
            self.take.add(Input::Release { frame: self.next_frame(), seat });
        }
        self.out.send(Reply::Playing { seat: None });
        self.refresh_fight();
    }

    /// Gives the person the controls that their seat has in `duel`. If it has none, play stops.
    pub(super) fn update_controls(&mut self, duel: &Duel) {
        let Some(person) = &mut self.person else { return };
        let has_seat = person.seat.index() < duel.brains().len();
        match has_seat.then(|| duel.world().controls(person.seat)).flatten() {
            Some(controls) => person.keypad.controls = controls,
            None => self.hand_back(),
        }
    }

    pub(super) fn press(&mut self, held: Vec<String>, pressed: Vec<String>) {
        if let Some(person) = &mut self.person {
            person.keypad.update(held, pressed, self.playhead);
        }
    }

    /// Plays in real time, until the person stops, the fight ends or the take changes.
    pub(super) fn play(&mut self) -> Result<(), Closed> {
        if let Some(person) = &mut self.person {
            person.is_history_stale = false;
        }
        let take = self.take.clone();
        let mut writer = HistoryWriter::new(&take, &self.rules);
        self.history = History::default();
        while !self.history.is_over() && writer.frame() <= self.playhead {
            writer.step(&mut self.history);
        }
        self.send_timeline(None, None);

        let period = Duration::from_secs(1) / self.latest.tick_rate();
        let mut due = Instant::now();
        while !self.history.is_over() || self.playhead < self.history.last_frame() {
            if due.elapsed() > MAX_LAG {
                due = Instant::now();
            }
            due += period;
            loop {
                self.listen(Some(due))?;
                if self.person.as_ref().is_none_or(|person| person.is_history_stale) {
                    return Ok(());
                }
                if due <= Instant::now() {
                    break;
                }
            }
            self.tick(&mut writer);
        }
        self.hand_back();
        Ok(())
    }

    /// Moves on by one frame. Frames that the world has skipped are waited out.
    fn tick(&mut self, writer: &mut HistoryWriter<'_>) {
        self.playhead.0 += 1;
        let marks = self.history.mark_count();
        if writer.frame() <= self.playhead {
            if let Some(input) = self.persons_orders(writer) {
                writer.follow(input.clone());
                self.take.add(input);
            }
            writer.step(&mut self.history);
        }
        if self.playhead.0.is_multiple_of(TIMELINE_EVERY) || self.history.mark_count() > marks {
            self.send_timeline(None, None);
        }
        self.send_moment();
    }

    /// What the person's buttons order on the frame that is played next, if anything.
    fn persons_orders(&mut self, writer: &HistoryWriter<'_>) -> Option<Input> {
        let person = self.person.as_mut()?;
        let seat = person.seat;
        let frame = writer.frame();
        let schema = &self.latest.world().cast()[seat.index()].schema;
        let scene = writer.scene();
        let figure = scene.as_ref().and_then(|scene| scene.figures.get(seat.index()));
        let progress = self.history.progress(seat);
        let commands = person.keypad.orders(schema, figure, progress, frame);
        (!commands.is_empty()).then_some(Input::Orders { frame, seat, cancel: false, commands })
    }
}

/// Whether the last input for `seat` is a person's orders, and not a release.
fn ends_in_a_persons_hands(take: &Take, seat: Seat) -> bool {
    for input in take.inputs().iter().rev() {
        match *input {
            Input::Orders { seat: own, .. } if own == seat => return true,
            Input::Release { seat: own, .. } if own == seat => return false,
            _ => {}
        }
    }
    false
}
