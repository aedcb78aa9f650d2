//! Runs a `pick` or a `best`.

use duelist_core::{Sign, Site, Value};

use super::{Executor, VisitKind};
use crate::{
    ir::{Arm, Cooldown},
    op::{Compare, NO_SCORE},
    symbolic::{Op, Term, ValueSet},
};

impl<'a> Executor<'a> {
    pub(super) fn pick(&mut self, site: Site, arms: &[Arm]) {
        let weights: Vec<_> = arms.iter().map(|arm| self.weigh(arm, 0)).collect();
        let contenders = self.contenders(&weights, 0);
        self.note_pick(site, arms, &contenders);
        self.choose_arm(site, arms, &contenders, |it| it.throw(site, Op::Pick, &weights));
    }

    pub(super) fn best(&mut self, site: Site, arms: &[Arm]) {
        // Each arm is held against every other.
        self.steps += (arms.len() as u64).pow(2) / 16;
        let scores: Vec<_> = arms.iter().map(|arm| self.weigh(arm, NO_SCORE)).collect();
        let contenders = self.contenders(&scores, NO_SCORE);
        self.choose_arm(site, arms, &contenders, |executor| executor.terms.highest(&scores));
    }

    /// Whether each weight or score is above `barred`.
    fn contenders(&mut self, weights: &[Term], barred: Value) -> Vec<Term> {
        let enough = ValueSet::at_least(barred + 1);
        weights.iter().map(|&weight| self.terms.is_in(weight, &enough)).collect()
    }

    /// Runs the arm that `choose` gives, if any arm contends.
    fn choose_arm(
        &mut self,
        site: Site,
        arms: &[Arm],
        contenders: &[Term],
        choose: impl FnOnce(&mut Self) -> Term,
    ) {
        if self.is_exhausted() {
            return;
        }
        let has_contender = self.terms.any(contenders);
        self.when(has_contender, |executor| {
            let chosen = choose(executor);
            executor.switch(chosen, |executor, at| {
                let contends = contenders[at as usize];
                if executor.facts.truth(executor.terms, contends) != Some(false) {
                    executor.supposing(contends, true, |executor| {
                        executor.note_sign(Sign::Chosen(site, at as u32));
                        executor.run_arm(&arms[at as usize]);
                    });
                }
            });
        });
    }

    fn run_arm(&mut self, arm: &Arm) {
        let Some((id, cooldown)) = arm.cooldown.zip(self.cooldown(arm)) else {
            return self.block(&arm.body);
        };
        self.note(|executor| {
            let time = executor.unrecorded_value(&cooldown.time);
            let (least, _) = executor.facts.values(executor.terms, time).ends().unwrap_or_default();
            VisitKind::ArmBegins(id, least)
        });
        if let Some(clock) = cooldown.own_clock {
            self.write(self.cell_of(clock), Term::FALSE);
        }
        self.block(&arm.body);
        self.note(|_| VisitKind::ArmEnds);
    }

    /// An arm's weight or score, which is `barred` if its guard fails.
    fn weigh(&mut self, arm: &Arm, barred: Value) -> Term {
        let is_open = self.value(&arm.guard);
        let barred = self.terms.constant(barred);
        self.select(is_open, |executor| executor.weigh_open(arm, barred), |_| barred)
    }

    fn weigh_open(&mut self, arm: &Arm, barred: Term) -> Term {
        let weight = self.value(&arm.weight);
        let Some(cooldown) = self.cooldown(arm) else { return weight };
        // A cooldown never gives weight to an arm that has none.
        let has_weight = self.terms.compare(Compare::Greater, weight, barred);
        let is_cooling = self.select(has_weight, |it| it.is_cooling(cooldown), |_| Term::FALSE);
        let while_cooling = |executor: &mut Self| {
            let weight = executor.value(&cooldown.weight);
            executor.note(|_| VisitKind::Cooling(cooldown.site, weight));
            weight
        };
        self.select(is_cooling, while_cooling, |_| weight)
    }

    /// Whether any of a cooldown's clocks is still running.
    fn is_cooling(&mut self, cooldown: &Cooldown) -> Term {
        // The moves after `of` each have a time of their own. An arm's other clocks share one.
        let shared_time = cooldown.own_clock.map(|_| self.value(&cooldown.time));
        let running = cooldown.clocks.iter().map(|&(clock, _)| {
            let passed = self.read(self.cell_of(clock));
            let time = shared_time.unwrap_or_else(|| self.value(&cooldown.time));
            self.terms.compare(Compare::AtMost, passed, time)
        });
        let running: Vec<_> = running.collect();
        self.terms.any(&running)
    }

    fn cooldown(&self, arm: &Arm) -> Option<&'a Cooldown> {
        arm.cooldown.map(|id| &self.program.tree.cooldowns[id.0 as usize])
    }
}
