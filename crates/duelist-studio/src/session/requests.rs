//! Reads each request of the page, and answers it.

use std::sync::Arc;

use duelist::{
    Diagnostic, Diagnostics, Frames, Lineup, Seat, bundled_names, bundled_path,
    question::{Control, Question, Reasons, SavedFight, WhyRequest},
    replay::Take,
    tournament::Peers,
    world::World,
};
use serde::Deserialize;

use super::Session;
use crate::{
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
        if self.is_recording() && !request.suits_a_recording() {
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
            Request::Odds { at } => self.odds.start(move |_| match odds::at_point(&duel, at) {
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
            Request::Batch { fights } => self.comparisons.start_batch(duel, fights, out),
            Request::Tournament { fights } => self.start_tournament(fights),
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
        self.open(Some(lineup), take);
        self.show_fight(None);
        Ok(())
    }

    /// Without a roster, the fighter meets the bundled ones of its world.
    fn start_tournament(&mut self, fights: u64) {
        let roster = self.studio.roster.clone();
        let duel = self.latest.clone();
        let may_read_its_files = self.lineup.is_some();
        let load_roster = move || {
            if let Some(roster) = roster {
                return Ok(roster);
            }
            let peers = Peers::of(&duel).ok_or_else(|| {
                Diagnostic::new("no fighters are bundled for this world")
                    .help("name the entrants with `--roster`")
            })?;
            let signup = if may_read_its_files {
                peers.with_the_fighter()
            } else {
                peers.without_the_fighter()
            };
            Ok(Arc::new(signup.load()?))
        };
        self.comparisons.start_tournament(load_roster, fights, self.out.clone());
    }

    fn open_bout(&mut self, entrant: usize, rival: usize) -> Result<(), Diagnostics> {
        let take = self.comparisons.bout(entrant, rival)?;
        self.open(None, take);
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
        let fight = SavedFight::of_take(self.take.clone())?;
        let mut request = WhyRequest::default();
        request.frame = Some(frame);
        request.fighter = fight.replay().story.fighters.get(seat.index()).cloned();
        let Reasons::Did(explanation) = request.ask(&fight, &Control::default())?.reasons else {
            unreachable!("it was asked why, and not why not");
        };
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
