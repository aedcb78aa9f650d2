//! One tab: its fight, and the answers to its requests.

mod edit;
mod play;

use std::{
    sync::{
        Arc,
        mpsc::{Receiver, RecvTimeoutError},
    },
    time::Instant,
};

use duelist::{
    Diagnostic, Diagnostics, Duel, Frames, Lineup, Seat, bundled_names, bundled_path, replay::Take,
    world::World,
};
use serde::Deserialize;

use crate::{
    Studio,
    cast::Cast,
    compare::{Comparisons, Field},
    film::Film,
    odds,
    origin::{Changes, Lookout, Origin},
    protocol::{Outbox, Reply, Request},
    worker::Worker,
};
use play::Player;

/// The size of the batch that is played unasked.
const USUAL_BATCH: u64 = 1000;

struct Session<'a> {
    studio: &'a Studio,
    inbox: Receiver<Vec<u8>>,
    out: Outbox,

    origin: Origin,
    lookout: Lookout,
    changes: Changes,
    /// The fighters as they now are, and as they would be without the changes.
    latest: Arc<Duel>,
    plain: Arc<Duel>,
    /// Why the files do not load.
    problems: Option<Diagnostics>,

    take: Take,
    film: Film,
    /// Beside the first fighter's own.
    rules: Vec<String>,
    playhead: Frames,
    player: Option<Player>,

    odds: Worker,
    maps: Worker,
    comparisons: Comparisons,
}

/// The tab has gone.
struct Closed;

/// Serves one tab until it closes.
pub(crate) fn run(studio: &Studio, inbox: Receiver<Vec<u8>>, out: Outbox) {
    let latest = studio.take.duels()[0].clone();
    let mut session = Session {
        studio,
        inbox,
        out,
        origin: studio.origin.clone(),
        lookout: Lookout::new(),
        changes: Changes::new(),
        plain: latest.clone(),
        latest,
        problems: None,
        take: studio.take.clone(),
        film: Film::default(),
        rules: Vec::new(),
        playhead: Frames(0),
        player: None,
        odds: Worker::default(),
        maps: Worker::default(),
        comparisons: Comparisons::default(),
    };
    session.go_home();
    loop {
        let turn = if session.player.is_some() { session.play() } else { session.listen(None) };
        if turn.is_err() {
            return;
        }
    }
}

impl Session<'_> {
    /// Answers one request if it comes before `deadline`, and reloads the files if they have changed.
    fn listen(&mut self, deadline: Option<Instant>) -> Result<(), Closed> {
        let until = deadline.map_or(self.lookout.next_look, |it| it.min(self.lookout.next_look));
        match self.inbox.recv_timeout(until.saturating_duration_since(Instant::now())) {
            Ok(message) => self.hear(&message),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(Closed),
        }
        if self.lookout.look() {
            self.reload();
        }
        Ok(())
    }

    fn hear(&mut self, message: &[u8]) {
        #[derive(Deserialize)]
        struct Label {
            r#type: String,
        }
        let request = serde_json::from_slice(message).map_err(|error| {
            Diagnostic::new(format!("the studio cannot read this message: {error}")).into()
        });
        if let Err(errors) = request.and_then(|request| self.answer(request)) {
            let label = serde_json::from_slice::<Label>(message).ok();
            self.out.refuse(label.as_ref().map(|label| label.r#type.as_str()), errors);
        }
    }

    fn answer(&mut self, request: Request) -> Result<(), Diagnostics> {
        let (duel, out) = (self.latest.clone(), self.out.clone());
        if !duel.world().can_fight() && request.needs_a_world() {
            let error = Diagnostic::new(
                "this is a game's recording, which can only be watched and questioned",
            );
            return Err(error.into());
        }
        match request {
            Request::Open { fighter: None } => self.go_home(),
            Request::Open { fighter: Some(name) } => self.open_bundled(&name)?,
            Request::Restart { seed } => self.show(Take::new(duel, seed), None),
            Request::Seek { frame } => self.seek(frame),
            Request::Why { seat, frame } => self.why(self.check(seat)?, frame)?,
            Request::Find { seat, line, from, backward } => {
                let frame = self.film.find(self.check(seat)?, line, from, backward);
                out.send(&Reply::Found { frame });
            }
            Request::Rule { text } => {
                duel.rules(&[&text])?;
                self.rules.push(text);
                self.reshoot();
            }
            Request::Odds { at } => self.odds.start(move |_| {
                match odds::situation(&duel, &at).and_then(|staged| staged.odds()) {
                    Ok(odds) => out.send(&Reply::Odds(odds)),
                    Err(error) => out.refuse(Some("odds"), error),
                }
            }),
            Request::Map { at } => self.maps.start(move |_| match odds::patches(&duel, at) {
                Ok(patches) => out.send(&Reply::Map { patches }),
                Err(error) => out.refuse(Some("map"), error),
            }),
            Request::Set { key, value } => self.set(key, value)?,
            Request::Play { seat, frame } => self.take_over(self.check(seat)?, frame),
            Request::Buttons { held, pressed } => self.press(held, pressed),
            Request::Stop => self.hand_back(),
            Request::Save => self.save()?,
            Request::Batch { fights } => self.comparisons.start_batch(duel, fights.max(1), out),
            Request::Tournament { fights } => {
                let joins = matches!(self.origin, Origin::Files(_));
                let field =
                    self.studio.roster.clone().map_or(Field::Around { duel, joins }, Field::Roster);
                self.comparisons.start_tournament(field, fights.max(1), out);
            }
            Request::Bout { entrant, rival } => {
                let take = self.comparisons.bout(entrant, rival)?;
                self.open(Origin::Saved(take.duels()[0].definitions().clone(), Vec::new()), &take);
                self.show(take, None);
            }
        }
        Ok(())
    }

    fn check(&self, seat: Seat) -> Result<Seat, Diagnostic> {
        let is_taken = self.take.duels().iter().all(|duel| seat.index() < duel.brains().len());
        is_taken
            .then_some(seat)
            .ok_or_else(|| Diagnostic::new(format!("nobody has seat {}", seat.0)))
    }

    /// Starts over with what the studio was started on, as its files now have it.
    fn go_home(&mut self) {
        let Studio { origin, take, breach, .. } = self.studio;
        let fresh = matches!(origin, Origin::Files(_)).then(|| origin.load(&Changes::new()).ok());
        let take =
            fresh.flatten().map_or_else(|| take.clone(), |duel| Take::new(duel, take.seed()));
        self.open(origin.clone(), &take);
        self.rules.extend(breach.as_ref().map(|breach| breach.rule.clone()));
        self.show(take, breach.as_ref().map(|breach| breach.frame));
    }

    /// Any other name could be a path.
    fn open_bundled(&mut self, name: &str) -> Result<(), Diagnostics> {
        if bundled_names().all(|bundled| bundled != name) {
            let error = Diagnostic::new(format!("no bundled fighter is called `{name}`"));
            return Err(error.suggest(name, bundled_names()).into());
        }
        let lineup = Lineup::new(&bundled_path(name));
        let take = Take::new(lineup.load()?, self.take.seed());
        self.open(Origin::Files(lineup), &take);
        self.show(take, None);
        Ok(())
    }

    /// Turns to other fighters.
    fn open(&mut self, origin: Origin, take: &Take) {
        self.plain = take.latest().clone();
        (self.origin, self.changes, self.rules) = (origin, Changes::new(), Vec::new());
        self.report_problems(None);
        self.introduce(self.plain.clone());
    }

    fn introduce(&mut self, duel: Arc<Duel>) {
        self.lookout.watch(&self.origin.files(&duel));
        self.out.send(&Reply::Cast(&Cast::of(&duel, &self.plain, &self.origin, &self.changes)));
        if duel.world().can_fight() {
            self.comparisons.start_batch(duel.clone(), USUAL_BATCH, self.out.clone());
        }
        self.latest = duel;
    }

    /// Turns to another fight, at its start or where it breaks a rule.
    fn show(&mut self, take: Take, breach: Option<Frames>) {
        if self.player.take().is_some() {
            self.out.send(&Reply::Playing { seat: None });
        }
        (self.take, self.playhead) = (take, breach.unwrap_or_default());
        self.film = Film::of(&self.take, &self.rules);
        self.send_film(Some(self.playhead), breach.is_some());
    }

    /// Shows a change to this fight. While a person plays, the loop of play shoots it.
    fn reshoot(&mut self) {
        match &mut self.player {
            Some(player) => player.must_reshoot = true,
            None => {
                self.film = Film::of(&self.take, &self.rules);
                self.send_film(None, false);
            }
        }
    }

    fn send_film(&self, start: Option<Frames>, witness: bool) {
        let mut overview = self.film.overview(&self.take, &self.rules);
        (overview.start, overview.witness) = (start, witness);
        self.out.send(&Reply::Film(overview));
        if let Some(Err(fault)) = &self.film.ending {
            self.out.refuse(None, fault.clone());
        }
    }

    fn seek(&mut self, frame: Frames) {
        if self.player.is_none() {
            self.playhead = frame.min(self.film.last_frame());
        }
        self.send_moment();
    }

    fn send_moment(&self) {
        self.film
            .moment(self.playhead, &self.latest)
            .into_iter()
            .for_each(|it| self.out.send(&Reply::Moment(it)));
    }

    fn why(&self, seat: Seat, frame: Frames) -> Result<(), Diagnostics> {
        let explanation = self.take.start().record(seat, frame)?.why(frame)?;
        let then = self.film.duel(frame).map(|duel| duel.brains()[seat.index()].source());
        let source = then.filter(|&then| then != self.latest.brains()[seat.index()].source());
        self.out.send(&Reply::Why { seat, explanation, source: source.map(Into::into) });
        Ok(())
    }

    fn save(&mut self) -> Result<(), Diagnostics> {
        self.hand_back();
        let mut replay = self.take.replay()?;
        replay.breach = self.film.breaches.iter().min_by_key(|breach| breach.frame).cloned();
        let name = format!("{}-{}.replay", self.latest.world().cast()[0].name, self.take.seed());
        self.out.send(&Reply::Replay { name, text: replay.to_json() });
        Ok(())
    }
}
