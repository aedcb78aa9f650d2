//! Steers the dice along a counterexample that a search has found.

use std::collections::BTreeMap;

use duelist_core::{Brain, Frames, Site, Value, World};
use duelist_lang::symbolic::ValueSet;

use super::{play_steered, shrink};
use crate::{
    Batch, FightError, Matchup,
    input::{Override, Question, Roll},
    verify::{
        Rule, Verification, Witness,
        witness::{Counterexample, witness},
    },
};

/// How many fights are steered along one counterexample.
const FIGHTS: u64 = 60;

/// Each round of tactics begins to steer this many frames later than the one before.
const DELAY: u32 = 37;

/// For each site, the answers that will do on each time that it is asked.
pub(in crate::verify) type Rolls = BTreeMap<Site, Vec<ValueSet>>;

/// What to do once a site has been asked more often than in the counterexample.
#[derive(Clone, Copy)]
enum Afterwards {
    RollFreely,
    BeginAgain,
    RepeatLast,
}

const TACTICS: [Afterwards; 3] =
    [Afterwards::RollFreely, Afterwards::BeginAgain, Afterwards::RepeatLast];

struct Guide<'a> {
    rolls: &'a Rolls,
    afterwards: Afterwards,
    from: Frames,
    asked: BTreeMap<Site, usize>,
}

impl Override for Guide<'_> {
    fn choose(&mut self, rolled: Roll, question: Question<'_>) -> Option<Value> {
        let planned = self.rolls.get(&rolled.site).filter(|_| rolled.frame >= self.from)?;
        let asked = self.asked.entry(rolled.site).or_default();
        let answers = planned.get(match self.afterwards {
            Afterwards::RollFreely => *asked,
            Afterwards::BeginAgain => *asked % planned.len(),
            Afterwards::RepeatLast => (*asked).min(planned.len() - 1),
        })?;
        let answer = match question {
            _ if answers.contains(rolled.answer) => rolled.answer,
            Question::Range(..) => answers.nearest(rolled.answer)?,
            _ => answers.iter().find(|&answer| question.allows(answer))?,
        };
        *asked += 1;
        (answer != rolled.answer).then_some(answer)
    }
}

/// Plays fights with these rolls, until one breaks the rule at `position` or ends in a fault. What it
/// finds goes into `found`. With no rule, it looks only for the fault.
pub(in crate::verify) fn steer_along<W: World + Sync, B: Brain + Sync>(
    matchup: &Matchup<W, B>,
    rules: &[Rule<B::Mind>],
    position: Option<usize>,
    rolls: &Rolls,
    found: &mut Verification,
    batch: &Batch<'_>,
) -> Result<(), FightError> {
    if rolls.is_empty() {
        return Ok(());
    }
    for fight in (0..FIGHTS).take_while(|_| !batch.is_interrupted()) {
        let seed = batch.seed_of(fight);
        let guide = Guide {
            rolls,
            afterwards: TACTICS[fight as usize % TACTICS.len()],
            from: Frames(fight as u32 / TACTICS.len() as u32 * DELAY),
            asked: BTreeMap::new(),
        };
        let hunt = found.hunt.get_or_insert_default();
        hunt.fights += 1;
        let played = match play_steered(matchup, rules, seed, guide) {
            Ok(played) => played,
            Err(error) if error.fault.is_of_world() => return Err(error),
            Err(fault) => {
                hunt.faults += 1;
                hunt.first_fault.get_or_insert(fault);
                return Ok(());
            }
        };
        if let Some(position) = position
            && let Some(violation) = played.history.ruling(rules, position).violation
        {
            let rule = &rules[position];
            let case = Counterexample { fight, violation, forced: played.forced };
            let witness = witness(matchup, rule, seed, &shrink(matchup, rule, case, batch))?;
            found.rules[position].set_witness(Witness { steered: true, ..witness });
            return Ok(());
        }
    }
    Ok(())
}
