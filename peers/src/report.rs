//! Prints what was measured.

use duelist_peers::{Workload, state_shares};

use crate::{
    Result,
    measure::{COUNTED, Subject},
};

const FEW: u64 = 10;

pub(crate) fn counts(subjects: &[Subject]) -> Result<()> {
    for subject in subjects {
        let (instructions, hash) = subject.instructions(FEW)?;
        println!("{:16}{instructions:9.1}  {hash}", subject.name);
    }
    Ok(())
}

pub(crate) fn shares() {
    let shares = state_shares(Workload { agents: FEW, ticks: COUNTED[1] / FEW });
    let shares = shares.map(|(state, share)| format!("{state} {:.1}%", 100.0 * share));
    println!("Decisions by state: {}.", shares.join(", "));
}
