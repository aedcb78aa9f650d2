//! What became of the attempt to prove a rule.

use anstyle::AnsiColor;
use duelist::verify::{Proof, ProofVerdict, Proofs};

use super::{counted, grouped, plain};

/// A longer list of steps is shown without its middle.
const SHOWN_STEPS: usize = 40;

pub(super) fn verdict(proof: &Proof) -> (&'static str, AnsiColor) {
    match proof.verdict {
        ProofVerdict::Proved => ("Proved", AnsiColor::Green),
        ProofVerdict::Possible => ("POSSIBLE", AnsiColor::Yellow),
        _ => ("UNKNOWN", AnsiColor::Yellow),
    }
}

/// The lines under a rule that no fight has broken.
pub(super) fn details(proof: &Proof, proofs: Option<&Proofs>) -> String {
    match proof.verdict {
        ProofVerdict::Proved => {
            let lines = proof.assumes.iter().map(|line| format!("  - {}\n", plain(line)));
            "  No roll and no rival can break it, given that:\n".to_owned() + &lines.collect::<String>()
        }
        ProofVerdict::Possible => {
            "  No fight was found to break it, but nothing that the world promises rules this out:\n"
                .to_owned()
                + &steps(&proof.steps)
        }
        _ => {
            let reason = plain(proof.reason.as_deref().unwrap_or_default());
            let mut text = format!("  No fight was found to break it, and there is no proof: {reason}.\n");
            if let Some(proofs) = proofs.filter(|_| proof.states > 0) {
                let states = counted(proof.states, "state");
                let budget = grouped(proofs.budget);
                text += &format!("  It searched {states}, with a `--budget` of {budget}.\n");
            }
            text
        }
    }
}

pub(super) fn possible_fault(proofs: &Proofs) -> String {
    if proofs.possible_fault.is_empty() {
        return String::new();
    }
    "\nNothing that the world promises rules out this fault, which would stop a fight:\n".to_owned()
        + &steps(&proofs.possible_fault)
}

fn steps(steps: &[String]) -> String {
    let lines =
        steps.iter().zip(1..).map(|(step, number)| format!("  {number:>3}. {}\n", plain(step)));
    let mut lines: Vec<_> = lines.collect();
    if lines.len() > SHOWN_STEPS {
        let middle = SHOWN_STEPS / 2..lines.len() - SHOWN_STEPS / 2;
        lines.splice(middle, ["       ...\n".to_owned()]);
    }
    lines.concat()
}
