//! Measures the builds side by side, and prints Markdown.

use std::iter;

use duelist_peers::{NOTHING, Workload, state_shares};

use crate::{
    Result,
    measure::{COUNTED, Subject},
};

const FEW: u32 = 10;
const MANY: u32 = 10_000;
const ROUNDS: usize = 11;

/// What one build costs with some number of agents.
struct Cost<'a> {
    subject: &'a Subject,
    agents: u32,
    instructions: f64,
    hash: String,
    /// Nanoseconds a decision, in each round.
    times: Vec<f64>,
}

impl Cost<'_> {
    fn time(&self) -> f64 {
        median(self.times.clone())
    }

    /// Taken round by round, so that a slow spell of the machine falls on both.
    fn time_over(&self, other: &Cost<'_>) -> f64 {
        median(self.times.iter().zip(&other.times).map(|(own, other)| own / other).collect())
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub(crate) fn counts(subjects: &[Subject]) -> Result<()> {
    for subject in subjects {
        let (instructions, hash) = subject.instructions(FEW)?;
        println!("{:16}{instructions:9.1}  {hash}", subject.name);
    }
    Ok(())
}

fn print_shares() {
    let shares = state_shares(Workload { agents: FEW, ticks: COUNTED[1] / FEW });
    let shares = shares.map(|(state, share)| format!("{state} {:.1}%", 100.0 * share));
    println!("Decisions by state: {}.", shares.join(", "));
}

/// The first subject is the hand-written one, which the others are held against.
pub(crate) fn tables(subjects: &[Subject]) -> Result<()> {
    let crowded = |subject: &&Subject| subject.most_agents >= MANY;
    let few = subjects.iter().map(|subject| (subject, FEW));
    let costs = measure(few.chain(subjects.iter().filter(crowded).map(|subject| (subject, MANY))))?;
    let (few, many) = costs.split_at(subjects.len());
    check_hashes(few)?;
    check_hashes(many)?;
    print_builds(few)?;
    println!("\nEvery brain's decisions hash to `{}`.", few[0].hash);
    print_shares();
    println!();
    print_duelist(few);
    println!();
    print_crowds(few, many);
    Ok(())
}

fn measure<'a>(runs: impl Iterator<Item = (&'a Subject, u32)>) -> Result<Vec<Cost<'a>>> {
    let mut costs = Vec::new();
    for (subject, agents) in runs {
        eprintln!("counting {} with {agents} agents", subject.name);
        let (instructions, hash) = subject.instructions(agents)?;
        costs.push(Cost { subject, agents, instructions, hash, times: Vec::new() });
    }
    for round in 1..=ROUNDS {
        eprintln!("timing round {round} of {ROUNDS}");
        for cost in &mut costs {
            cost.times.push(cost.subject.time(cost.agents)?);
        }
    }
    Ok(costs)
}

fn check_hashes(costs: &[Cost<'_>]) -> Result<()> {
    let mut brains = costs.iter().filter(|cost| cost.subject.name != NOTHING.name);
    match brains.find(|cost| cost.hash != costs[0].hash) {
        None => Ok(()),
        Some(Cost { subject: Subject { name, .. }, agents, .. }) => {
            Err(format!("{name} and the hand-written knight disagree, with {agents} agents").into())
        }
    }
}

fn print_builds(costs: &[Cost<'_>]) -> Result<()> {
    let hand = &costs[0];
    let mut sorted: Vec<_> = costs.iter().collect();
    sorted.sort_by(|a, b| a.instructions.total_cmp(&b.instructions));
    println!(
        "| Build | Instructions a decision | Ratio | Time, ns | Ratio | Bytes an agent \
         | Loads at run time |\n|---|--:|--:|--:|--:|--:|---|"
    );
    for cost in sorted {
        println!(
            "| {} | {:.0} | {:.2} | {:.1} | {:.2} | {:.0} | {} |",
            cost.subject.title,
            cost.instructions,
            cost.instructions / hand.instructions,
            cost.time(),
            cost.time_over(hand),
            cost.subject.bytes()?,
            if cost.subject.loads { "yes" } else { "no" },
        );
    }
    Ok(())
}

/// Holds Duelist against the hand-written knight and the quickest peer that loads its brain.
fn print_duelist(costs: &[Cost<'_>]) {
    let (duelists, peers): (Vec<_>, Vec<_>) =
        costs.iter().partition(|cost| cost.subject.is_duelist());
    let loaders = peers.into_iter().filter(|cost| cost.subject.loads);
    let quickest = loaders.min_by(|a, b| a.instructions.total_cmp(&b.instructions));
    let world = costs.iter().find(|cost| cost.subject.name == NOTHING.name);
    let world = world.expect("every program has the empty build").instructions;
    println!(
        "| Build | Against | Instructions | Without the world's | Time |\n|---|---|--:|--:|--:|"
    );
    for own in duelists {
        for other in iter::once(&costs[0]).chain(quickest) {
            println!(
                "| {} | {} | {:.2} | {:.2} | {:.2} |",
                own.subject.title,
                other.subject.title,
                own.instructions / other.instructions,
                (own.instructions - world) / (other.instructions - world),
                own.time_over(other),
            );
        }
    }
}

fn print_crowds(few: &[Cost<'_>], many: &[Cost<'_>]) {
    println!(
        "| Build | Instructions, {FEW} agents | {MANY} agents | Ratio \
         | Time, ns, {FEW} agents | {MANY} agents | Ratio |\n|---|--:|--:|--:|--:|--:|--:|"
    );
    for few in few {
        let Some(many) = many.iter().find(|many| many.subject.name == few.subject.name) else {
            continue;
        };
        println!(
            "| {} | {:.0} | {:.0} | {:.2} | {:.1} | {:.1} | {:.2} |",
            few.subject.title,
            few.instructions,
            many.instructions,
            many.instructions / few.instructions,
            few.time(),
            many.time(),
            many.time_over(few),
        );
    }
}
