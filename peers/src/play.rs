//! The loop that every build runs in.

use std::time::{Duration, Instant};

use duelist::world::Digest;

use crate::{knight::Knight, world::Yard};

/// How much to play.
#[derive(Clone, Copy, Debug)]
pub struct Workload {
    /// How many knights take turns, each in a world of its own.
    pub agents: u32,
    /// How many decisions each one makes.
    pub ticks: u32,
}

/// What a build did with a [`Workload`].
#[derive(Clone, Copy, Debug)]
pub struct Played {
    /// The hash of every action of every agent.
    pub hash: u64,
    /// The time of the ticks, without loading.
    pub time: Duration,
}

pub(crate) fn play<K: Knight>(workload: Workload) -> Played {
    let mut knight = K::load();
    let mut agents: Vec<_> =
        (0..workload.agents).map(|seed| (Yard::new(seed), knight.new_mind())).collect();
    let start = Instant::now();
    run(&mut knight, &mut agents, workload.ticks);
    let time = start.elapsed();
    Played { hash: Digest::of(agents.iter().map(|(yard, _)| yard.actions)), time }
}

pub(crate) fn leak<K: Knight>(agents: u32) {
    let knight = K::load();
    let minds: Vec<_> = (0..agents).map(|_| knight.new_mind()).collect();
    std::mem::forget(std::hint::black_box((minds, knight)));
}

/// Kept apart from loading, so that a profile shows it by name.
#[inline(never)]
fn run<K: Knight>(knight: &mut K, agents: &mut [(Yard, K::Mind)], ticks: u32) {
    for _ in 0..ticks {
        for (yard, mind) in &mut *agents {
            let action = knight.decide(mind, &yard.senses, &mut yard.dice);
            yard.step(action);
        }
    }
}
