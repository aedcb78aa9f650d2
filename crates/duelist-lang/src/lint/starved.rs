//! Finds the top-level rules that starve later rules, or that throw the fighter out of a state as
//! soon as it is in.

use std::collections::{BTreeMap, HashMap, HashSet};

use duelist_core::{Sign, Site, StateId, Surroundings, Value};

use super::{
    Code, Remark,
    minds::{Answer, AxisKind, Minds, Question, Slice, StepId},
    phases::presume_phases,
    scan::Seen,
};
use crate::{
    Program,
    ir::StmtKind,
    symbolic::{Term, VisitKind},
    tree::Lines,
};

/// `live` are the signs that are not dead code, and `seen` is what the scan for faults has found.
pub(super) fn starved(
    minds: &mut Minds<'_>,
    live: &HashSet<Sign>,
    seen: &Seen,
    around: &Surroundings,
    lines: &Lines,
) -> Vec<Remark> {
    let program = minds.space.program;
    let has_both = !program.tree.always.rules.is_empty() && !program.tree.states.is_empty();
    let Some(state_word) = minds.space.state_word.filter(|_| has_both) else {
        return Vec::new();
    };
    minds.renew_budget();
    presume_phases(minds, seen, around);
    let read = minds.slice_of(minds.steps.top_rules.clone());
    let mut slices = vec![read.clone(), minds.widened(&read)];
    slices.dedup();
    let mut search = Search { program, minds, lines, slices, state_word, remarks: Vec::new() };
    let unlivable = search.thrown_out();
    search.starved_rules(live, &unlivable);
    search.remarks
}

struct Search<'a, 'b> {
    program: &'a Program,
    minds: &'b mut Minds<'a>,
    lines: &'b Lines,
    slices: Vec<Slice>,
    state_word: usize,
    remarks: Vec<Remark>,
}

impl Search<'_, '_> {
    /// The axes that show that a thing never happens, if any do.
    fn proof_against(&mut self, question: &Question) -> Option<Slice> {
        self.slices.iter().find(|it| self.minds.answer(it, question) == Answer::Never).cloned()
    }

    /// Reports each change of state that a top-level rule always undoes. Gives their states.
    fn thrown_out(&mut self) -> HashSet<StateId> {
        let mut changes = BTreeMap::<(Site, StateId), Vec<(StepId, Term)>>::new();
        for (step, visit) in self.minds.steps.visits() {
            if let VisitKind::Change { site, to, moves, .. } = visit.kind {
                let enters = self.minds.space.terms.and(visit.guard, moves);
                changes.entry((site, to)).or_default().push((step, enters));
            }
        }
        let mut states = HashSet::new();
        for ((site, to), ways) in changes {
            if !self.minds.space.is_spent()
                && self.needs_time(to)
                && let Some((rule, proof)) = self.thrower(to, &ways)
                && let Some(target) = self.program.tree.always.rules[rule].target
            {
                let [name, target] = [to, target].map(|it| &self.program.states[it.index()]);
                let line = self.line_of(rule);
                let message = format!(
                    "the fighter is thrown out of `{name}` at once: the rule on line {line} still \
                     holds, and leads to `{target}`"
                );
                self.report(site, message, &proof, None);
                states.insert(to);
            }
        }
        states
    }

    /// Whether a state has anything that is lost if the fighter only passes through it.
    fn needs_time(&self, state: StateId) -> bool {
        let own = &self.program.tree.states[state.index()];
        let enter = own.enter.as_deref().unwrap_or_default();
        let queues = enter.iter().any(|stmt| {
            !matches!(stmt.kind, StmtKind::Do(_) | StmtKind::Assign(..) | StmtKind::Watch { .. })
        });
        queues || !own.rules.is_empty() || own.plan.is_some() || own.frame.is_some()
    }

    /// A top-level rule that leads out of `state` again, if one does after each of the `ways` in.
    fn thrower(&mut self, state: StateId, ways: &[(StepId, Term)]) -> Option<(usize, Slice)> {
        let rules = &self.program.tree.always.rules;
        let mut stays = Question::default();
        let mut thrown_by: Vec<_> = rules.iter().map(|_| Question::default()).collect();
        for &(id, enters) in ways {
            let space = &mut self.minds.space;
            let step = &self.minds.steps[id];
            let is_there = space.terms.is(step.words[self.state_word], state.0 as Value);
            let mut is_asked = space.terms.choose(step.is_cut_short, Term::FALSE, is_there);
            let mut is_thrown = Term::FALSE;
            for ((rule, &holds), question) in rules.iter().zip(&step.top_rules).zip(&mut thrown_by)
            {
                if rule.target.is_some_and(|target| target != state) {
                    let applies = space.terms.and(is_asked, holds);
                    question.add(space, id, enters, applies);
                    is_thrown = space.terms.or(is_thrown, applies);
                }
                is_asked = space.terms.choose(holds, Term::FALSE, is_asked);
            }
            let is_kept = space.terms.not(is_thrown);
            stays.add(space, id, enters, is_kept);
        }
        let proof = self.proof_against(&stays)?;
        let rule =
            thrown_by.iter().position(|it| self.minds.answer(&proof, it) == Answer::Possible)?;
        Some((rule, proof))
    }

    /// Reports each rule that never applies, though it holds while a top-level rule takes the turn.
    fn starved_rules(&mut self, live: &HashSet<Sign>, reported: &HashSet<StateId>) {
        let mut applying = HashMap::<Site, Vec<(StepId, Term)>>::new();
        for (step, visit) in self.minds.steps.visits() {
            if let VisitKind::Sign(Sign::Taken(site)) = visit.kind {
                applying.entry(site).or_default().push((step, visit.guard));
            }
        }
        let applies = |minds: &mut Minds<'_>, rule: Site, given: Term| {
            let mut question = Question::default();
            for &(step, guard) in applying.get(&rule).into_iter().flatten() {
                question.add(&mut minds.space, step, guard, given);
            }
            question
        };
        let top_rules = &self.program.tree.always.rules;
        let later_top_rules = top_rules.iter().zip(&self.minds.steps.top_rules).enumerate().skip(1);
        let later_top_rules =
            later_top_rules.map(|(at, (rule, &holds))| (None, rule.site, holds, at));
        let own_rules = self.minds.steps.own_rules.iter().filter(|it| !reported.contains(&it.0));
        let own_rules =
            own_rules.map(|&(state, site, holds)| (Some(state), site, holds, top_rules.len()));
        // Each rule comes with the number of top-level rules that are asked before it.
        for (state, site, holds, earlier) in Vec::from_iter(later_top_rules.chain(own_rules)) {
            if self.minds.space.is_spent() || !live.contains(&Sign::Taken(site)) {
                continue;
            }
            let own = applies(self.minds, site, Term::TRUE);
            let Some(proof) = self.proof_against(&own) else { continue };
            let terms = &mut self.minds.space.terms;
            let held_state = self.minds.space.mind.words[self.state_word];
            let is_there = state.map_or(Term::TRUE, |state| terms.is(held_state, state.0 as Value));
            let is_due = terms.and(is_there, holds);
            if self.is_ever_asked(is_due, earlier, &proof) {
                continue;
            }
            let culprit = top_rules[..earlier].iter().position(|rule| {
                let question = applies(self.minds, rule.site, is_due);
                self.minds.answer(&proof, &question) == Answer::Possible
            });
            if let Some(rule) = culprit {
                let name = |state: StateId| &self.program.states[state.index()];
                let within = state.map_or(String::new(), |state| format!("in `{}`, ", name(state)));
                let line = self.line_of(rule);
                let message = format!(
                    "this rule never applies: {within}the rule on line {line} always takes the turn \
                     first"
                );
                self.report(site, message, &proof, Some(Sign::Taken(site)));
            }
        }
    }

    /// Whether a rule `is_due` on some turn on which none of the `earlier` top-level rules applies.
    /// They are then not why it never applies.
    fn is_ever_asked(&mut self, is_due: Term, earlier: usize, slice: &Slice) -> bool {
        let space = &mut self.minds.space;
        let is_taken = space.terms.any(&self.minds.steps.top_rules[..earlier]);
        let is_left = space.terms.not(is_taken);
        let mut question = Question::default();
        for step in self.minds.steps.that_ask_rules() {
            question.add(space, step, is_left, is_due);
        }
        self.minds.answer(slice, &question) != Answer::Never
    }

    fn line_of(&self, top_rule: usize) -> u32 {
        self.lines.at(self.program.span(self.program.tree.always.rules[top_rule].site).start)
    }

    fn report(&mut self, site: Site, message: String, proof: &Slice, never: Option<Sign>) {
        let axes = proof.iter().map(|&axis| &self.minds.axes[axis]);
        let mut presumed =
            axes.filter(|it| matches!(it.kind, AxisKind::Sense { is_presumed: true, .. }));
        let offset = presumed
            .find_map(|axis| self.minds.space.senses.iter().position(|&it| it == axis.unknown));
        let presumed = offset.and_then(|offset| self.program.schema.sense_at(offset));
        let mut help = "top-level rules come first on every turn; have that one apply only where it \
                        is needed, as with `when state == ... and ...`, or move it into those states"
            .to_owned();
        if let Some((name, _)) = &presumed {
            help +=
                &format!("; this takes `{name}` never to go back, since no rule allows for that");
        }
        let remark = Remark::new(Code::StarvedRule, self.program.span(site), message, help);
        self.remarks.push(Remark { never: never.filter(|_| presumed.is_none()), ..remark });
    }
}
