//! Batches and tournaments, which run beside a session and report as they go.

use std::{
    num::NonZeroUsize,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread,
};

use duelist::{
    Batch, Diagnostic, Diagnostics, Duel, Lineup, Row, Table, bundled_names, bundled_path,
    replay::Take,
    tournament::{Roster, RoundRobin, Signup},
    world::World,
};

use crate::{
    outbox::Outbox,
    protocol::{Reply, Report, Standing, Tournament},
    worker::Worker,
};

/// The first report comes after this many fights, and each next one after four times as many.
const FIRST_REPORT: u64 = 40;

#[derive(Default)]
pub(crate) struct Comparisons {
    batches: Worker,
    tournaments: Worker,
    last: Arc<Mutex<Option<Played>>>,
}

type Played = (Arc<Roster>, RoundRobin);

/// Who plays in a tournament.
pub(crate) enum Entrants {
    Roster(Arc<Roster>),
    /// The bundled fighters of this one's world, and if its files may be read, itself.
    Around {
        duel: Arc<Duel>,
        joins: bool,
    },
}

/// One core is left for the fight on the screen.
fn batch(fights: u64, stop: &AtomicBool) -> Batch<'_> {
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    Batch::new(fights).threads(cores - 1).interrupt(stop)
}

impl Comparisons {
    pub(crate) fn start_batch(&mut self, duel: Arc<Duel>, wanted: u64, out: Outbox) {
        self.batches.start(move |stop| {
            let sizes = std::iter::successors(Some(FIRST_REPORT), |size| size.checked_mul(4));
            for fights in sizes.take_while(|&size| size <= wanted / 2).chain([wanted]) {
                match duel.sim(&batch(fights, stop)) {
                    _ if stop.load(Relaxed) => return,
                    Ok(report) => out.send(Reply::Report(Report::new(report, wanted))),
                    Err(error) => return out.refuse(Some("batch"), error),
                }
            }
        });
    }

    pub(crate) fn start_tournament(&mut self, entrants: Entrants, fights: u64, out: Outbox) {
        let last = self.last.clone();
        self.tournaments.start(move |stop| match play(entrants, fights, stop, &out) {
            _ if stop.load(Relaxed) => {}
            Ok(played) => {
                let mut last = last.lock().expect("nothing panics with the lock");
                out.send(Reply::Tournament(Tournament::of(last.insert(played))));
            }
            Err(errors) => out.refuse(Some("tournament"), errors),
        });
    }

    /// The first fight that `entrant` won against `rival`, or else their first.
    pub(crate) fn bout(&self, entrant: usize, rival: usize) -> Result<Take, Diagnostics> {
        let last = self.last.lock().expect("nothing panics with the lock");
        let unplayed = || Diagnostic::new("those two have not met in a tournament");
        let has_both = |(_, results): &&Played| entrant.max(rival) < results.entrants();
        let (roster, results) = last.as_ref().filter(has_both).ok_or_else(unplayed)?;
        let (name, has_won) =
            (&roster.contenders()[entrant].name, results.between(entrant, rival).wins > 0);
        for (seats, seed) in results.fights(entrant, rival) {
            if !has_won || roster.matchup(seats)?.run(seed)?.winner.as_ref() == Some(name) {
                return Ok(Take::new(roster.duel(seats)?, seed));
            }
        }
        Err(unplayed().into())
    }
}

fn play(
    entrants: Entrants,
    fights: u64,
    stop: &AtomicBool,
    out: &Outbox,
) -> Result<Played, Diagnostics> {
    let roster = match entrants {
        Entrants::Roster(roster) => roster,
        Entrants::Around { duel, joins } => Arc::new(signup(&duel, joins).load()?),
    };
    let told = AtomicU64::new(0);
    let progress = |done: u64, total: u64| {
        let percent = done / total.div_ceil(100);
        if told.fetch_max(percent, Relaxed) < percent {
            out.send(Reply::Progress { done, total });
        }
    };
    let results = roster.round_robin(&batch(fights, stop).progress(&progress))?;
    Ok((roster, results))
}

fn has_choices(duel: &Duel) -> bool {
    duel.brains()[0].parameters().iter().any(|it| it.choices.len() > 1)
}

/// Where every bundled fighter has choices, as in the lane, one fighter's choices meet instead.
fn signup(duel: &Duel, joins: bool) -> Signup {
    let (role, own) = (&duel.world().cast()[0], &duel.definitions().fighters[0]);
    let load_peer = |name| {
        let peer = Lineup::new(&bundled_path(name)).load().ok()?;
        (peer.brains()[0].schema().world() == role.schema.world()).then_some((name, peer))
    };
    let (peers, duels): (Vec<_>, Vec<_>) = bundled_names().filter_map(load_peer).unzip();
    if !duels.is_empty() && duels.iter().all(has_choices) {
        if !joins {
            return Signup::of_choices();
        } else if has_choices(duel) {
            let signup = Signup::of_choices().fighter(&own.file);
            let signup = duel
                .definitions()
                .tables
                .iter()
                .fold(signup, |it, (name, path)| it.table(name, path));
            return own.settings.iter().fold(signup, |it, (key, value)| it.set(key, value));
        }
    }
    let settings =
        indexmap::IndexMap::<_, _>::from_iter(own.settings.iter().filter(|_| joins).cloned());
    let (keys, values) =
        (settings.keys().map(String::as_str), settings.values().map(String::as_str));
    let first = joins.then(|| Row::new([&*role.name, &own.file].into_iter().chain(values)));
    let others = peers.into_iter().filter(|peer| !joins || !peer.eq_ignore_ascii_case(&role.name));
    let rows =
        first.into_iter().chain(others.map(|peer| Row::new([peer, &bundled_path(peer)]))).collect();
    Signup::of_table(Table { header: Row::new(["name", "fighter"].into_iter().chain(keys)), rows })
}

impl Tournament {
    fn of((roster, results): &Played) -> Tournament {
        let each = || 0..results.entrants();
        let standings = results.standings().into_iter().map(|it| Standing {
            entrant: it.entrant,
            win_rate: it.score.win_rate(),
            ci95: it.score.ci95(),
        });
        Tournament {
            entrants: roster.contenders().iter().map(|it| it.name.clone()).collect(),
            fights: results.fights_per_pairing(),
            wins: each()
                .map(|own| each().map(|rival| results.between(own, rival).wins).collect())
                .collect(),
            standings: standings.collect(),
            caveats: roster.caveats().into(),
        }
    }
}
