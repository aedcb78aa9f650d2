//! Follows every way through a `pick` or a `best`.

use std::cmp::Reverse;

use duelist_core::{Sign, Site, Value};

use super::{
    facts::{Term, Ways},
    values::Values,
    walk::{Cooldown, Walker},
};
use crate::{
    ir::{self, Arm, Role},
    op::{Compare, NO_SCORE},
};

impl<'a> Walker<'a> {
    pub(super) fn pick(&mut self, site: Site, arms: &[Arm], ways: Ways) -> Ways {
        let draw = |arm| {
            let (drawn, _) = self.contend(arm, 0, ways.clone());
            self.symbols.put_aside(drawn)
        };
        let drawn: Vec<_> = arms.iter().map(draw).collect();
        for (at, ways) in drawn.iter().enumerate().filter(|(_, ways)| !ways.is_empty()) {
            self.judge_cooldown(arms, at, ways);
        }
        let undrawn = arms.iter().fold(ways, |ways, arm| self.contend(arm, 0, ways).1);
        self.seen.weightless.extend((!undrawn.is_empty() && !self.out_of_context).then_some(site));
        self.arms(site, arms, drawn, undrawn)
    }

    pub(super) fn best(&mut self, site: Site, arms: &[Arm], ways: Ways) -> Ways {
        let score = |arm| {
            let (score, ways) = self.weigh(arm, NO_SCORE, ways.clone());
            (score, self.symbols.put_aside(ways))
        };
        let scored: Vec<_> = arms.iter().map(score).collect();
        // Of equal scores the first wins, so an arm's rank is its score and then its place.
        let floors = scored.iter().map(|(score, ways)| self.symbols.on_any(ways, *score).low());
        let floors = floors.zip((0..).map(Reverse));
        let (bar, Reverse(holder)) = floors.max().unwrap_or((NO_SCORE, Reverse(0)));
        let winning = scored.into_iter().enumerate().map(|(at, (score, ways))| {
            let may_tie = at <= holder && bar > NO_SCORE;
            let compare = if may_tie { Compare::AtLeast } else { Compare::Greater };
            let (winning, _) = self.symbols.split(ways, score, Values::that_are(compare, bar));
            self.symbols.put_aside(winning)
        });
        let winning = winning.collect();
        let unchosen = arms.iter().fold(ways, |ways, arm| self.contend(arm, NO_SCORE, ways).1);
        self.arms(site, arms, winning, unchosen)
    }

    /// Walks each arm on its own ways, and adds those that come out to `after`.
    fn arms(&mut self, site: Site, arms: &[Arm], chosen: Vec<Ways>, mut after: Ways) -> Ways {
        for ((at, arm), mut ways) in (0..).zip(arms).zip(chosen) {
            self.seen.signs.extend((!ways.is_empty()).then_some(Sign::Chosen(site, at)));
            let outer = self.cooldowns.len();
            let own = self.cooldowns_of(arm, &ways);
            self.cooldowns.extend(own);
            if let Some(clock) = self.cooldown(arm).and_then(|cooldown| cooldown.own_clock) {
                self.reset(clock, &mut ways);
            }
            let ways = self.block(&arm.body, ways);
            self.cooldowns.truncate(outer);
            self.symbols.join(&mut after, ways);
        }
        after
    }

    /// An arm's weight or score, which is `barred` if its guard fails.
    fn weigh(&mut self, arm: &Arm, barred: Value, ways: Ways) -> (Term, Ways) {
        let (mut open, shut) = self.branch(&arm.guard, ways);
        let weight = self.value(&arm.weight, &mut open);
        let Some(cooldown) = self.cooldown(arm) else {
            return self.either([(weight, open), (Term::Known(barred), shut)]);
        };
        let enough = Values::that_are(Compare::Greater, barred);
        let (weighted, weightless) = self.symbols.split(open, weight, enough);
        let (mut cooling, ready) = self.cooling(cooldown, weighted);
        let cooled = self.value(&cooldown.weight, &mut cooling);
        let barred = Term::Known(barred);
        self.either([(weight, ready), (cooled, cooling), (barred, weightless), (barred, shut)])
    }

    /// The ways on which an arm is in the running, and those on which it is not.
    fn contend(&mut self, arm: &Arm, barred: Value, ways: Ways) -> (Ways, Ways) {
        let (weight, ways) = self.weigh(arm, barred, ways);
        self.symbols.split(ways, weight, Values::that_are(Compare::Greater, barred))
    }

    /// Notes whether the cooldown of an arm that has weight on `ways` can change what is drawn.
    fn judge_cooldown(&mut self, arms: &[Arm], at: usize, ways: &Ways) {
        let Some(cooldown) = self.cooldown(&arms[at]) else { return };
        let mut own = ways.clone();
        let cooled = self.value(&cooldown.weight, &mut own);
        let mut rivals = arms[..at].iter().chain(&arms[at + 1..]);
        let matters = self.symbols.on_any(&own, cooled).low() <= 0
            || rivals
                .any(|arm| !self.may_expand() || !self.contend(arm, 0, ways.clone()).0.is_empty());
        *self.seen.cooldowns.entry(cooldown.site).or_default() |= matters;
    }

    fn cooldown(&self, arm: &Arm) -> Option<&'a ir::Cooldown> {
        arm.cooldown.map(|id| &self.program.tree.cooldowns[id.0 as usize])
    }

    /// The ways on which one of a cooldown's clocks is running, and those on which none is.
    fn cooling(&mut self, cooldown: &ir::Cooldown, mut ready: Ways) -> (Ways, Ways) {
        let mut cooling = Ways::new();
        for &(clock, _) in &cooldown.clocks {
            if ready.is_empty() {
                break;
            }
            let since = self.variable(clock, 0, &mut ready);
            let time = self.value(&cooldown.time, &mut ready);
            let (running, over) = self.compare(Compare::AtMost, since, time, ready);
            self.symbols.join(&mut cooling, running);
            ready = over;
        }
        (cooling, ready)
    }

    /// An arm's cooldown, once for each action that it follows.
    fn cooldowns_of(&mut self, arm: &Arm, ways: &Ways) -> Vec<Cooldown> {
        let Some(cooldown) = self.cooldown(arm) else { return Vec::new() };
        let mut ways = ways.clone();
        let length = self.value(&cooldown.time, &mut ways);
        let length = self.symbols.on_any(&ways, length).low();
        let roles =
            cooldown.clocks.iter().map(|(id, _)| self.program.variables[id.0 as usize].role);
        let followed = roles.filter_map(|role| match role {
            Role::Since(action) => Some(Cooldown { action, site: cooldown.site, length }),
            _ => None,
        });
        followed.collect()
    }
}
