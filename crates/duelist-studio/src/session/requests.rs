//! Reads each request of the page, and answers it.

use duelist::{
    Diagnostic, Diagnostics, Frames, Lineup, Seat, bundled_names, bundled_path, replay::Take,
    world::World,
};
use serde::Deserialize;

use super::Session;
use crate::{
    compare::Entrants,
    loader::Loader,
    odds,
    protocol::{Cause, Reply, Request, Why},
};

/// As much of a message as a refusal needs.
#[derive(Deserialize)]
struct Envelope {
    r#type: String,
}

impl Session<'_> {
    /// Answers a message, or says why it cannot.
    pub(super) fn receive(&mut self, message: &[u8]) {
        let answered = match serde_json::from_slice(message) {
            Ok(request) => self.answer(request),
            Err(error) => {
                Err(Diagnostic::new(format!("the studio cannot read this message: {error}")).into())
            }
        };
        if let Err(errors) = answered {
            let envelope = serde_json::from_slice::<Envelope>(message).ok();
            self.out.refuse(envelope.as_ref().map(|it| it.r#type.as_str()), errors);
        }
    }

    fn answer(&mut self, request: Request) -> Result<(), Diagnostics> {
        if self.take.is_recording() && !request.suits_a_recording() {
            let reason = "this is a game's recording, which can only be watched and questioned";
            return Err(Diagnostic::new(reason).into());
        }
        let duel = self.latest.clone();
        let out = self.out.clone();
        match request {
            Request::Open { fighter: None } => self.open_as_started(),
            Request::Open { fighter: Some(name) } => self.open_bundled(&name)?,
            Request::Restart { seed } => {
                self.take = Take::new(duel, seed);
                self.show_fight(None);
            }
            Request::Seek { frame } => self.seek(Frames(frame)),
            Request::Why { seat, frame } => self.why(self.seat(seat)?, Frames(frame))?,
            Request::Find { seat, line, from, backward } => {
                let found = self.history.find(self.seat(seat)?, line, Frames(from), backward);
                out.send(Reply::Found { frame: found.map(|frame| frame.0) });
            }
            Request::Rule { text } => {
                duel.rules(&[&text])?;
                self.rules.push(text);
                self.refresh_fight();
            }
            Request::Odds { at } => self.odds.start(move |_| match odds::at_point(&duel, &at) {
                Ok(odds) => out.send(Reply::Odds(odds)),
                Err(error) => out.refuse(Some("odds"), error),
            }),
            Request::Map { at, axes } => {
                self.maps.start(move |_| match odds::over_map(&duel, at, axes) {
                    Ok(map) => out.send(Reply::Map(map)),
                    Err(error) => out.refuse(Some("map"), error),
                });
            }
            Request::Set { key, value } => self.set_knob(key, value)?,
            Request::Play { seat, frame } => self.take_over(self.seat(seat)?, Frames(frame))?,
            Request::Buttons { held, pressed } => self.press(held, pressed),
            Request::Stop => self.hand_back(),
            Request::Save => self.save()?,
            Request::Batch { fights } => self.comparisons.start_batch(duel, fights.max(1), out),
            Request::Tournament { fights } => {
                self.comparisons.start_tournament(self.entrants(), fights.max(1), out);
            }
            Request::Bout { entrant, rival } => self.open_bout(entrant, rival)?,
        }
        Ok(())
    }

    /// The seat with this number, if somebody has it all through the fight.
    fn seat(&self, number: u8) -> Result<Seat, Diagnostic> {
        let seat = Seat(number);
        if self.take.duels().iter().any(|duel| duel.brains().len() <= seat.index()) {
            return Err(Diagnostic::new(format!("nobody has seat {number}")));
        }
        Ok(seat)
    }

    /// Only a bundled name is taken, since any other could be a path.
    fn open_bundled(&mut self, name: &str) -> Result<(), Diagnostics> {
        if bundled_names().all(|bundled| bundled != name) {
            let error = Diagnostic::new(format!("no bundled fighter is called `{name}`"));
            return Err(error.suggest(name, bundled_names()).into());
        }
        let lineup = Lineup::new(&bundled_path(name));
        let take = Take::new(lineup.load()?, self.take.seed());
        self.open(Loader::Files(lineup), take);
        self.show_fight(None);
        Ok(())
    }

    fn entrants(&self) -> Entrants {
        match &self.studio.roster {
            Some(roster) => Entrants::Roster(roster.clone()),
            None => {
                Entrants::Around { duel: self.latest.clone(), joins: self.loader.reads_files() }
            }
        }
    }

    fn open_bout(&mut self, entrant: usize, rival: usize) -> Result<(), Diagnostics> {
        let take = self.comparisons.bout(entrant, rival)?;
        let definitions = take.latest().definitions().clone();
        self.open(Loader::Saved { definitions, folders: Vec::new() }, take);
        self.show_fight(None);
        Ok(())
    }

    /// While a person plays, the clock moves the playhead.
    fn seek(&mut self, frame: Frames) {
        if self.person.is_none() {
            self.playhead = frame.min(self.history.last_frame());
        }
        self.send_moment();
    }

    fn why(&self, seat: Seat, frame: Frames) -> Result<(), Diagnostics> {
        let explanation = self.take.start().record(seat, frame)?.why(frame)?;
        let source_now = self.latest.brains()[seat.index()].source();
        let duel_then = self.history.duel_at(frame);
        let source_then = duel_then.map(|duel| duel.brains()[seat.index()].source());
        self.out.send(Reply::Why(Why {
            seat: seat.0,
            frame: explanation.frame.0,
            summary: explanation.summary,
            causes: explanation.causes.into_iter().map(Cause::from).collect(),
            source: source_then.filter(|&then| then != source_now).map(Into::into),
        }));
        Ok(())
    }

    fn save(&mut self) -> Result<(), Diagnostics> {
        self.hand_back();
        let mut replay = self.take.replay()?;
        replay.breach = self.history.first_breach().cloned();
        let name = format!("{}-{}.replay", self.latest.world().cast()[0].name, self.take.seed());
        self.out.send(Reply::Replay { name, text: replay.to_json() });
        Ok(())
    }
}
