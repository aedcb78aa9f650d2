//! What batches and tournaments come to.

use duelist::{question::TournamentAnswer, sim, tournament::Placing};
use indexmap::IndexMap;
use serde::Serialize;

/// The totals of a batch. It is sent again as more fights are played, until `fights` is `wanted`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Report {
    wanted: u64,
    fights: u64,
    /// The sum of their lengths.
    frames: u64,
    tick_rate: u32,
    draws: u64,
    timeouts: u64,
    lengths: Lengths,
    fighters: Vec<FighterReport>,
    extremes: Option<Extremes>,
}

/// In frames.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Lengths {
    min: u32,
    p10: u32,
    median: u32,
    p90: u32,
    max: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FighterReport {
    name: String,
    win_rate: f64,
    ci95: [f64; 2],
    /// How often each move began.
    moves: IndexMap<String, u64>,
    /// How often each move dealt damage.
    hits: IndexMap<String, u64>,
    damage: IndexMap<String, u64>,
    /// The frames spent in each state.
    states: IndexMap<String, u64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Extremes {
    shortest: Extreme,
    longest: Extreme,
    best: Extreme,
    worst: Extreme,
}

/// One fight of a batch. `restart` with its seed opens it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Extreme {
    seed: u64,
    frames: u32,
    winner: Option<String>,
}

impl Report {
    pub(crate) fn new(report: duelist::Report, wanted: u64) -> Report {
        Report {
            wanted,
            fights: report.fights,
            frames: report.frames,
            tick_rate: report.tick_rate,
            draws: report.draws,
            timeouts: report.timeouts,
            lengths: report.lengths.into(),
            fighters: report.fighters.into_iter().map(FighterReport::from).collect(),
            extremes: report.extremes.map(Extremes::from),
        }
    }
}

impl From<sim::Lengths> for Lengths {
    fn from(sim::Lengths { min, p10, median, p90, max, .. }: sim::Lengths) -> Lengths {
        Lengths { min: min.0, p10: p10.0, median: median.0, p90: p90.0, max: max.0 }
    }
}

impl From<sim::FighterReport> for FighterReport {
    fn from(report: sim::FighterReport) -> FighterReport {
        let sim::FighterReport { name, win_rate, ci95, moves, hits, damage, states, .. } = report;
        FighterReport { name, win_rate, ci95, moves, hits, damage, states }
    }
}

impl From<sim::Extremes> for Extremes {
    fn from(extremes: sim::Extremes) -> Extremes {
        Extremes {
            shortest: extremes.shortest.into(),
            longest: extremes.longest.into(),
            best: extremes.best.into(),
            worst: extremes.worst.into(),
        }
    }
}

impl From<sim::Extreme> for Extreme {
    fn from(extreme: sim::Extreme) -> Extreme {
        Extreme { seed: extreme.seed, frames: extreme.frames.0, winner: extreme.winner }
    }
}

/// The results of a round robin.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Tournament {
    entrants: Vec<String>,
    /// For each pair.
    fights: u64,
    /// How many of those the entrant of a row won against that of a column.
    wins: Vec<Vec<u64>>,
    /// Best first.
    standings: Vec<Standing>,
    caveats: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Standing {
    /// Its position in `entrants`.
    entrant: usize,
    win_rate: f64,
    ci95: [f64; 2],
}

impl Tournament {
    /// `answer` is that of a round robin.
    pub(crate) fn of(answer: &TournamentAnswer) -> Tournament {
        let league = answer.league.as_ref().expect("a round robin was asked for");
        let entrants = || 0..league.entrants();
        let wins_of = |own| entrants().map(|rival| league.between(own, rival).wins).collect();
        let standing = |Placing { entrant, score, .. }| Standing {
            entrant,
            win_rate: score.win_rate(),
            ci95: score.ci95(),
        };
        Tournament {
            entrants: entrants().map(|entrant| answer.name(entrant).into()).collect(),
            fights: league.fights_per_pairing(),
            wins: entrants().map(wins_of).collect(),
            standings: league.standings().into_iter().map(standing).collect(),
            caveats: answer.roster.provisos().caveats,
        }
    }
}
