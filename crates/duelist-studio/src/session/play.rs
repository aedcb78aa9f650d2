//! A person in a fighter's seat, and the clock that drives their fight.

use std::time::{Duration, Instant};

use duelist::{
    Frames, Seat,
    replay::{Input, Take},
    world::World,
};

use super::{Closed, Session};
use crate::{
    controls::Controls,
    film::{Crew, Film},
    protocol::Reply,
};

/// The timeline is sent again with each new mark, and every so many frames.
const TIMELINE_EVERY: u32 = 15;

/// After a longer stall than this, the clock does not race to catch up.
const MAX_LAG: Duration = Duration::from_millis(100);

pub(super) struct Player {
    pub seat: Seat,
    controls: Controls,
    /// The take has changed under the film that is being shot.
    pub must_reshoot: bool,
}

impl Session<'_> {
    /// The first frame that has not been seen to be played.
    pub(super) fn next_frame(&self) -> Frames {
        self.film.end_of_step(self.playhead)
    }

    pub(super) fn take_over(&mut self, seat: Seat, frame: Frames) {
        self.player = Some(Player { seat, controls: Controls::default(), must_reshoot: false });
        // A fight that is over is played again from its start.
        let is_over =
            self.film.end_of_step(frame) > self.film.last_frame() && self.film.ending.is_some();
        self.playhead = if is_over { Frames(0) } else { frame.min(self.film.last_frame()) };
        let (next, mut take) = (self.next_frame(), self.take.clone());
        take.cut(next);
        self.let_go_of_the_rest(&mut take, next);
        take.add(Input::Orders { frame: next, seat, cancel: true, commands: Vec::new() });
        self.take = take;
        self.out.send(&Reply::Playing { seat: Some(seat) });
        // Edits that came later are not lost with the future that they were made in.
        if !std::sync::Arc::ptr_eq(self.take.latest(), &self.latest) {
            self.go_on_with(self.latest.clone());
        }
        self.reshoot();
    }

    /// Gives back, on `frame`, every fighter that a person had then but does not have now.
    pub(super) fn let_go_of_the_rest(&self, take: &mut Take, frame: Frames) {
        for seat in (0..self.latest.brains().len() as u8).map(Seat) {
            let is_held = take.inputs().iter().rev().find_map(|input| match *input {
                Input::Orders { seat: own, .. } if own == seat => Some(true),
                Input::Release { seat: own, .. } if own == seat => Some(false),
                _ => None,
            });
            if is_held == Some(true)
                && self.player.as_ref().is_none_or(|player| player.seat != seat)
            {
                take.add(Input::Release { frame, seat });
            }
        }
    }

    pub(super) fn hand_back(&mut self) {
        let Some(Player { seat, .. }) = self.player.take() else { return };
        if self.film.ending.is_none() || self.next_frame() <= self.film.last_frame() {
            self.take.add(Input::Release { frame: self.next_frame(), seat });
        }
        self.out.send(&Reply::Playing { seat: None });
        self.reshoot();
    }

    pub(super) fn press(&mut self, held: Vec<String>, pressed: Vec<String>) {
        if let Some(Player { seat, controls, .. }) = &mut self.player {
            controls.hear(held, pressed, &self.latest.world().cast()[seat.index()], self.playhead);
        }
    }

    /// Plays in real time, until the person stops, the fight ends or the take changes.
    pub(super) fn play(&mut self) -> Result<(), Closed> {
        self.player.iter_mut().for_each(|player| player.must_reshoot = false);
        let take = self.take.clone();
        let mut crew = Crew::new(&take, &self.rules);
        self.film = Film::default();
        while self.film.ending.is_none() && crew.frame() <= self.playhead {
            crew.shoot(&mut self.film);
        }
        self.send_film(None, false);
        let (period, mut due) = (Duration::from_secs(1) / self.latest.tick_rate(), Instant::now());
        while self.film.ending.is_none() || self.playhead < self.film.last_frame() {
            due = if due.elapsed() > MAX_LAG { Instant::now() } else { due } + period;
            loop {
                self.listen(Some(due))?;
                if self.player.as_ref().is_none_or(|player| player.must_reshoot) {
                    return Ok(());
                } else if due <= Instant::now() {
                    break;
                }
            }
            self.tick(&mut crew);
        }
        self.hand_back();
        Ok(())
    }

    /// The frames of an animation that the world has skipped are waited out.
    fn tick(&mut self, crew: &mut Crew<'_>) {
        self.playhead.0 += 1;
        let marks = self.film.marks.len();
        if let Some(Player { seat, controls, .. }) = &mut self.player
            && crew.frame() <= self.playhead
            && let Some(scene) = crew.scene()
        {
            let (seat, frame) = (*seat, crew.frame());
            let role = &self.latest.world().cast()[seat.index()];
            let commands = controls.orders(
                role,
                &scene.figures[seat.index()],
                self.film.progress(seat),
                frame,
            );
            if !commands.is_empty() {
                let input = Input::Orders { frame, seat, cancel: false, commands };
                crew.follow(input.clone());
                self.take.add(input);
            }
            crew.shoot(&mut self.film);
        }
        if self.playhead.0.is_multiple_of(TIMELINE_EVERY) || self.film.marks.len() > marks {
            self.send_film(None, false);
        }
        self.send_moment();
    }
}
