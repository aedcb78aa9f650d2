//! Finds states whose rules, for some senses, pass the fighter round for ever.

use std::collections::{BTreeMap, BTreeSet};

use duelist_core::{Site, StateId, Value};

use super::{
    Code, Remark,
    minds::{Minds, Question},
    scan::Seen,
    space::{LONGEST_CHAIN, Space},
};
use crate::{
    Program,
    machine::fault::endless_transitions,
    symbolic::{OpenMind, Term, VisitKind},
};

/// One way round some states.
struct Lap {
    /// The rule that closes it.
    rule: Site,
    states: Vec<StateId>,
    /// When it goes on for ever, from whichever of its states it is begun.
    question: Question,
}

/// Only laps that are sure to go on are found: no roll decides them, and they change nothing that
/// they test. It also says whether every chain of rules could be followed.
pub(super) fn endless_laps(seen: &Seen, minds: &mut Minds<'_>) -> (Vec<Remark>, bool) {
    let program = minds.space.program;
    let Some(state_word) = minds.space.state_word else { return (Vec::new(), true) };
    let has_rules = |state: &StateId| {
        program.tree.states.get(state.index()).is_some_and(|own| !own.rules.is_empty())
    };
    minds.space.record.longest_chain = LONGEST_CHAIN;
    let mut laps = BTreeMap::<BTreeSet<StateId>, Lap>::new();
    let mut is_complete = true;
    for state in seen.states.iter().copied().filter(has_rules) {
        let space = &mut minds.space;
        let Some(((), visits)) = space.run(Some(state), |executor| executor.follow_rules()) else {
            is_complete = false;
            continue;
        };
        let is_here = space.terms.is(space.mind.words[state_word], state.0 as Value);
        for visit in visits {
            let VisitKind::Lap(rule, states, after) = visit.kind else { continue };
            let Some(goes_on) = goes_on(space, visit.guard, &after) else { continue };
            let members = states.iter().copied().collect();
            let lap =
                laps.entry(members).or_insert(Lap { rule, states, question: Question::default() });
            for step in minds.steps.that_ask_rules() {
                lap.question.add(space, step, is_here, goes_on);
            }
        }
    }
    minds.renew_budget();
    let real = laps.values().filter(|lap| !minds.rules_out(&lap.question));
    (real.map(|lap| remark(program, lap)).collect(), is_complete)
}

/// The condition that a lap is made and leaves all that it depends on as it was, if that can hold.
fn goes_on(space: &mut Space<'_>, is_made: Term, after: &OpenMind) -> Option<Term> {
    let mut goes_on = is_made;
    let mut compared = BTreeSet::new();
    let mut waiting = vec![is_made];
    while let Some(term) = waiting.pop() {
        if space.terms.has_dice(term) || space.has_stopped_searching() {
            return None;
        }
        for &unknown in space.terms.free_terms(term).iter() {
            let changed = match space.word_of(unknown) {
                Some(word) => after.words[word],
                None if unknown == space.mind.head => after.head,
                None => continue,
            };
            if changed != unknown && compared.insert(unknown) {
                let is_kept = space.terms.compare(crate::op::Compare::Equal, changed, unknown);
                goes_on = space.terms.and(goes_on, is_kept);
                waiting.push(changed);
            }
        }
    }
    space.does_hold(goes_on).then_some(goes_on)
}

fn remark(program: &Program, lap: &Lap) -> Remark {
    let round = lap.states.iter().chain(&lap.states[..1]);
    let names: Vec<_> = round.map(|state| program.states[state.index()].as_str()).collect();
    let fault = endless_transitions(&names, None);
    let message = format!("these rules can all hold at once, making {fault}");
    Remark::new(Code::EndlessTransitions, program.span(lap.rule), message, fault.help().to_owned())
}
