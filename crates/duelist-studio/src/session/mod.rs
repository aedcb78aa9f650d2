//! One tab: its fight, and the answers to its requests.

mod cast;
mod edit;
mod play;
mod requests;

use std::{
    sync::{
        Arc,
        mpsc::{Receiver, RecvTimeoutError},
    },
    time::Instant,
};

use duelist::{
    Diagnostics, Duel, Frames, Lineup, Seat, replay::Take, verify::Breach, world::World,
};

use crate::{
    Studio,
    compare::Comparisons,
    file_watcher::FileWatcher,
    history::{History, seats},
    knobs::Overrides,
    outbox::Outbox,
    protocol::Reply,
    worker::Worker,
};
use play::Person;

/// The size of the batch that is played unasked.
const USUAL_BATCH: u64 = 1000;

struct Session<'a> {
    studio: &'a Studio,
    inbox: Receiver<Vec<u8>>,
    out: Outbox,

    /// What loads the fighters from their files. A replay has none: it may be a stranger's, so the
    /// paths in it are not opened.
    lineup: Option<Lineup>,
    watcher: FileWatcher,
    overrides: Overrides,
    /// The fighters as they now are.
    latest: Arc<Duel>,
    /// The fighters as they would be without the overrides.
    original: Arc<Duel>,
    /// Why the files do not load.
    problems: Option<Diagnostics>,

    take: Take,
    history: History,
    /// The rules that have been added to the first fighter's own.
    rules: Vec<String>,
    playhead: Frames,
    /// Whoever is playing a fighter now.
    person: Option<Person>,

    odds: Worker,
    maps: Worker,
    comparisons: Comparisons,
}

/// The tab has gone.
struct Closed;

/// Serves one tab until it closes.
pub(crate) fn run(studio: &Studio, inbox: Receiver<Vec<u8>>, out: Outbox) {
    let duel = &studio.take.duels()[0];
    let mut session = Session {
        studio,
        inbox,
        out,
        lineup: None,
        watcher: FileWatcher::new(),
        overrides: Overrides::new(),
        latest: duel.clone(),
        original: duel.clone(),
        problems: None,
        take: studio.take.clone(),
        history: History::default(),
        rules: Vec::new(),
        playhead: Frames(0),
        person: None,
        odds: Worker::default(),
        maps: Worker::default(),
        comparisons: Comparisons::default(),
    };
    session.open_as_started();
    loop {
        let served = if session.person.is_some() { session.play() } else { session.listen(None) };
        if served.is_err() {
            return;
        }
    }
}

impl Session<'_> {
    /// Answers one request if it comes before `deadline`, and reloads the files if they have changed.
    fn listen(&mut self, deadline: Option<Instant>) -> Result<(), Closed> {
        let next_poll = self.watcher.next_poll();
        let until = deadline.unwrap_or(next_poll).min(next_poll);
        match self.inbox.recv_timeout(until.saturating_duration_since(Instant::now())) {
            Ok(message) => self.receive(&message),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(Closed),
        }
        if self.watcher.poll() {
            self.reload();
        }
        Ok(())
    }

    /// Whether the fight is a game's recording, which comes without rules to play another by.
    fn is_recording(&self) -> bool {
        !self.latest.world().can_fight()
    }

    /// The files whose saving should reload `duel`.
    fn files_of<'a>(&self, duel: &'a Duel) -> Vec<&'a str> {
        if self.lineup.is_some() { duel.files().collect() } else { Vec::new() }
    }

    /// Starts over with what the studio was started on, as its files now have it.
    fn open_as_started(&mut self) {
        let Studio { lineup, take, breach, .. } = self.studio;
        let mut take = take.clone();
        if let Some(Ok(duel)) = lineup.as_ref().map(Lineup::load) {
            take = Take::new(duel, take.seed());
        }
        self.open(lineup.clone(), take);
        match breach {
            Some(breach) => self.show_witness(breach),
            None => self.show_fight(None),
        }
    }

    /// Only the first fighter is held to rules here, so another's breach is told in a notice.
    fn show_witness(&mut self, breach: &Breach) {
        let mut cast = seats(&self.latest).zip(self.latest.world().cast());
        let breaker = cast.find(|(_, role)| breach.fighter.as_ref() == Some(&role.name));
        let seat = breaker.map_or(Seat(0), |(seat, _)| seat);
        if seat == Seat(0) {
            self.rules.push(breach.rule.clone());
        } else {
            self.out.tell(format!("`{}` is broken here: {}", breach.rule, breach.reason));
        }
        self.show_fight(Some((seat, breach.frame)));
    }

    /// Turns to a fight of other fighters, and drops the overrides and the added rules.
    fn open(&mut self, lineup: Option<Lineup>, take: Take) {
        self.lineup = lineup;
        self.original = take.latest().clone();
        self.take = take;
        self.overrides.clear();
        self.rules.clear();
        self.report_problems(None);
        self.set_fighters(self.original.clone());
    }

    /// Makes these the latest fighters: tells the page, watches their files and starts a batch.
    fn set_fighters(&mut self, duel: Arc<Duel>) {
        self.watcher.watch(&self.files_of(&duel));
        self.latest = duel;
        self.out.send(Reply::Cast(self.cast()));
        if !self.is_recording() {
            self.comparisons.start_batch(self.latest.clone(), USUAL_BATCH, self.out.clone());
        }
    }

    /// Shows the take as a new fight: at its start, or on the frame where a seat breaks a rule.
    fn show_fight(&mut self, breach: Option<(Seat, Frames)>) {
        if self.person.take().is_some() {
            self.out.send(Reply::Playing { seat: None });
        }
        self.playhead = breach.map_or(Frames(0), |(_, frame)| frame);
        self.history = History::of(&self.take, &self.rules);
        self.send_timeline(Some(self.playhead), breach.map(|(seat, _)| seat));
    }

    /// Shows a change to this fight. While a person plays, that is left to [`Session::play`].
    fn refresh_fight(&mut self) {
        if let Some(person) = &mut self.person {
            person.is_history_stale = true;
            return;
        }
        self.history = History::of(&self.take, &self.rules);
        self.send_timeline(None, None);
    }

    fn send_timeline(&self, start: Option<Frames>, witness: Option<Seat>) {
        let mut timeline = self.history.timeline(&self.take, &self.rules);
        timeline.start = start.map(|frame| frame.0);
        timeline.witness = witness.map(|seat| seat.0);
        self.out.send(Reply::Timeline(timeline));
        if let Some(error) = self.history.failure() {
            self.out.refuse(None, error);
        }
    }

    fn send_moment(&self) {
        if let Some(moment) = self.history.moment(self.playhead, &self.latest) {
            self.out.send(Reply::Moment(moment));
        }
    }
}
