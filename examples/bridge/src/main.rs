//! Prints the turns a second of the game in Rust and in Python, on one thread and on every core.
//!
//! Run it with `cargo run --release -p bridge`.

use std::{error::Error, time::Instant};

use duelist::{Batch, Matchup, brain::Brain, world::World};

fn main() -> Result<(), Box<dyn Error>> {
    let cores = std::thread::available_parallelism()?.get();
    for threads in [1, cores] {
        measure("Rust", &bridge::in_rust(100)?, 200_000, threads)?;
        measure("Python", &*bridge::in_python(100)?, 640, threads)?;
    }
    Ok(())
}

fn measure<W: World + Sync, B: Brain + Sync>(
    language: &str,
    matchup: &Matchup<W, B>,
    fights: u64,
    threads: usize,
) -> Result<(), Box<dyn Error>> {
    let start = Instant::now();
    let report = matchup.sim(&Batch::new(fights).threads(threads))?;
    let seconds = start.elapsed().as_secs_f64();
    // The troll has one turn on each frame.
    let turns = report.frames as f64 / seconds;
    let fights = fights as f64 / seconds;
    println!(
        "{language:6} threads: {threads:2}  turns a second: {turns:9.0}  fights a second: {fights:7.0}"
    );
    Ok(())
}
