//! Batches and tournaments, which run beside a session and report as they go.

use std::{
    iter,
    num::NonZeroUsize,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread,
};

use duelist::{
    Diagnostic, Diagnostics, Duel,
    question::{Control, Question, SimRequest, TournamentAnswer, TournamentRequest},
    replay::Take,
    tournament::Roster,
};

use crate::{
    outbox::Outbox,
    protocol::{Reply, Report, Tournament},
    worker::Worker,
};

/// The first report comes after this many fights, and each next one after four times as many.
const FIRST_REPORT: u64 = 40;

#[derive(Default)]
pub(crate) struct Comparisons {
    batches: Worker,
    tournaments: Worker,
    last_tournament: Arc<Mutex<Option<TournamentAnswer>>>,
}

impl Comparisons {
    /// Plays `wanted` fights, in place of any batch that is under way.
    pub(crate) fn start_batch(&mut self, duel: Arc<Duel>, wanted: u64, out: Outbox) {
        self.batches.start(move |stop| {
            let sizes = iter::successors(Some(FIRST_REPORT), |size| size.checked_mul(4));
            for fights in sizes.take_while(|&size| size <= wanted / 2).chain([wanted]) {
                let mut request = SimRequest::default();
                request.fights = Some(fights);
                match request.ask(&duel, &control(stop)) {
                    _ if stop.load(Relaxed) => return,
                    Ok(answer) => out.send(Reply::Report(Report::new(answer.report, wanted))),
                    Err(errors) => return out.refuse(Some("batch"), errors),
                }
            }
        });
    }

    /// Plays a round robin, in place of any that is under way. The roster is loaded on its thread.
    pub(crate) fn start_tournament(
        &mut self,
        load_roster: impl FnOnce() -> Result<Arc<Roster>, Diagnostics> + Send + 'static,
        fights: u64,
        out: Outbox,
    ) {
        let last = self.last_tournament.clone();
        self.tournaments.start(move |stop| {
            match load_roster().and_then(|roster| round_robin(&roster, fights, stop, &out)) {
                _ if stop.load(Relaxed) => {}
                Ok(answer) => {
                    let results = Tournament::of(&answer);
                    *last.lock().expect("nothing panics with the lock") = Some(answer);
                    out.send(Reply::Tournament(results));
                }
                Err(errors) => out.refuse(Some("tournament"), errors),
            }
        });
    }

    /// A fight of two entrants of the last tournament.
    pub(crate) fn bout(&self, entrant: usize, rival: usize) -> Result<Take, Diagnostics> {
        match &*self.last_tournament.lock().expect("nothing panics with the lock") {
            Some(answer) => answer.example_fight(entrant, rival),
            None => Err(Diagnostic::new("no tournament has been played").into()),
        }
    }
}

/// One core is left for the fight on the screen.
fn control(stop: &AtomicBool) -> Control<'_> {
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    Control::default().threads((cores - 1).max(1)).interrupt(stop)
}

fn round_robin(
    roster: &Arc<Roster>,
    fights: u64,
    stop: &AtomicBool,
    out: &Outbox,
) -> Result<TournamentAnswer, Diagnostics> {
    let percent_told = AtomicU64::new(0);
    let progress = |done: u64, total: u64| {
        let percent = done / total.div_ceil(100).max(1);
        if percent_told.fetch_max(percent, Relaxed) < percent {
            out.send(Reply::Progress { done, total });
        }
    };
    let mut request = TournamentRequest::default();
    request.fights = Some(fights);
    request.ask(roster, &control(stop).progress(&progress))
}
