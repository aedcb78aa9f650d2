//! Whole fights: `cargo bench`, or `cargo bench -- twins threads` for some parts only.
//!
//! Things that are compared take turns within one run, and the median of their ratios is reported,
//! so a machine that speeds up or slows down affects both alike.

use std::time::Instant;

use duelist::{Batch, Duel, Lineup, Matchup, Report, brain::Brain, bundled_names, world::World};
use duelist_twins::{kaiju_twins, knight_duel};

const ROUNDS: usize = 11;

/// How long one measurement takes, roughly.
const SECONDS: f64 = 0.3;

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let parts: [(&str, fn()); 4] =
        [("fighters", fighters), ("twins", twins), ("threads", threads), ("memory", memory)];
    for (name, part) in parts {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            part();
            println!();
        }
    }
}

fn load(name: &str) -> Duel {
    Lineup::new(name).load().expect("a bundled fighter loads")
}

fn play<W: World + Sync, B: Brain + Sync>(matchup: &Matchup<W, B>, batch: Batch<'_>) -> Report {
    matchup.sim(&batch).expect("a bundled fighter has no fault")
}

/// Fights a second.
fn rate<W: World + Sync, B: Brain + Sync>(matchup: &Matchup<W, B>, batch: Batch<'_>) -> f64 {
    let start = Instant::now();
    play(matchup, batch).fights as f64 / start.elapsed().as_secs_f64()
}

/// A batch on one thread that takes about `seconds`.
fn sized(duel: &Duel, seconds: f64) -> Batch<'static> {
    Batch::new((rate(duel, Batch::new(100).threads(1)) * seconds) as u64 + 1).threads(1)
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Prints a row of two rates and the second over the first.
fn compare(name: &str, first: impl Fn() -> f64, second: impl Fn() -> f64) {
    let rounds: Vec<_> = (0..ROUNDS).map(|_| (first(), second())).collect();
    let of = |part: fn(&(f64, f64)) -> f64| median(rounds.iter().map(part));
    let (first, second, ratio) = (of(|round| round.0), of(|round| round.1), of(|(a, b)| b / a));
    println!("| {name} | {first:.0} | {second:.0} | {ratio:.2} |");
}

fn fighters() {
    println!("| Fighter | Rival | Fights a second | Frames a fight | Bytes of mind |");
    println!("|---|---|--:|--:|--:|");
    for name in bundled_names() {
        let duel = load(name);
        let batch = sized(&duel, SECONDS);
        let (rate, report) = (median((0..5).map(|_| rate(&duel, batch))), play(&duel, batch));
        let (rival, bytes) =
            (&report.fighters[1].name, duel.brains()[0].program().map_or(0, |it| it.mind_bytes()));
        println!("| {name} | {rival} | {rate:.0} | {:.0} | {bytes} |", report.lengths.mean);
    }
}

fn twins() {
    fn row<W: World + Sync, B: Brain + Sync>(name: &str, twin: &Matchup<W, B>) {
        let duel = load(name);
        let batch = sized(&duel, SECONDS);
        assert_eq!(play(&duel, batch).hash, play(twin, batch).hash, "both play the same fights");
        compare(name, || rate(&duel, batch), || rate(twin, batch));
    }
    println!(
        "| Fights a second | `.brain` | Hand-written | Cost of the `.brain` |\n|---|--:|--:|--:|"
    );
    row("knight", &knight_duel());
    row("kaiju", &kaiju_twins(&load("kaiju")));
}

fn threads() {
    println!("| Fights a second | 1 thread | 2 threads | Gain |\n|---|--:|--:|--:|");
    for name in ["knight", "artorias", "kaiju"] {
        let duel = load(name);
        let batch = sized(&duel, 3.0 * SECONDS);
        compare(name, || rate(&duel, batch), || rate(&duel, batch.threads(2)));
    }
}

fn memory() {
    println!("| Bytes of heap at the peak | 1,000 fights | 1,000,000 fights |\n|---|--:|--:|");
    let duel = load("kaiju");
    let [few, many] = [1_000, 1_000_000].map(|fights| {
        allocation_counter::measure(|| drop(play(&duel, Batch::new(fights).threads(1)))).bytes_max
    });
    println!("| kaiju | {few} | {many} |\n");

    println!("| Allocations after the first frame is set up | 1,000 fights |\n|---|--:|");
    for name in ["knight", "artorias", "kaiju", "warden"] {
        let duel = load(name);
        let allocations = |seed| {
            let mut fight = duel.fight(seed);
            allocation_counter::measure(|| assert!(fight.finish(&mut ()).is_ok())).count_total
        };
        println!("| {name} | {} |", (0..1000).map(allocations).sum::<u64>());
    }
}
