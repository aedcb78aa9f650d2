//! The draw of an act as a table takes it: every arm at once, with its weight as a formula.

use duelist_core::{DrawArm, Site, Value, Weight};
use mlua::Table;

use super::{Turn, draw::tickets};
use crate::{
    Game,
    code::hash_of,
    inventory::Draw,
    lazy::{Cooled, Num},
    vm::{Call, script_line},
};

/// With weights up to this, the sum of a draw of the usual size is never cut off.
const MAX_WEIGHT: f64 = 10_000_000.0;

/// The most slots with a weight for which that holds.
const MAX_WEIGHTS: usize = 100;

/// A running total this near to a whole number may be rounded across it, by what is added before.
const ROUNDING: f64 = 1e-6;

fn is_even(weight: f64) -> bool {
    (0.0..=MAX_WEIGHT).contains(&weight) && weight.fract() == 0.0
}

fn can_be_zero(weight: &Weight) -> bool {
    match weight {
        Weight::Cooled { cooling, ready, .. } => can_be_zero(cooling) || can_be_zero(ready),
        other => *other == Weight::Fixed(0),
    }
}

/// The running total of the weights that are no whole numbers. The game cuts that total, so such a
/// weight counts for what it adds to the whole part.
#[derive(Clone, Default)]
struct Total {
    value: f64,
    formulas: Vec<String>,
    varies: bool,
    is_rounded: bool,
}

impl Turn<'_> {
    /// Has the dice choose among the arms, and gives the position of the slot that they choose.
    pub(super) fn draw_from_arms(
        &mut self,
        weights: &[Num],
        draw: Draw,
        call: &Call<'_>,
    ) -> Option<usize> {
        let mut formulas = self.weight_formulas(weights).unwrap_or_else(|| {
            let settled: Vec<_> = weights.iter().map(|&weight| self.settle(weight)).collect();
            tickets(&settled).into_iter().map(Weight::Fixed).collect()
        });
        if formulas[..weights.len()].iter().all(|weight| *weight == Weight::Fixed(0)) {
            return None;
        }
        if formulas.iter().all(can_be_zero) {
            formulas.push(Weight::Rest);
        }
        let (readable, changes) = self.digests_of_changes();
        let context = self.context_of_draw(call).map(|context| (context, readable));
        let mut slots = Vec::new();
        let mut arms = Vec::new();
        for (at, weight) in formulas.into_iter().enumerate() {
            if weight == Weight::Fixed(0) {
                continue;
            }
            let slot = (at < weights.len()).then_some(at);
            let act = slot.and_then(|at| self.act_at(draw, at));
            let code = slot.map_or(Some(0), |at| digest_of_act(self, call, at + 1));
            let context = context.zip(code).map(|both| hash_of((both, slot)));
            slots.push(slot);
            arms.push(DrawArm { act, weight, context, changes });
        }
        self.own.has_told_arms = true;
        let chosen = self.dice.draw(Site(0), &arms);
        self.own.is_cut_short = chosen.is_none();
        if self.study().tries_every_situation {
            self.own.terms.try_every_situation();
        }
        slots[chosen?]
    }

    /// The tickets of each slot, or `None` if they cannot be told apart from the others'.
    fn weight_formulas(&mut self, weights: &[Num]) -> Option<Vec<Weight>> {
        let mut weights: Vec<_> =
            weights.iter().map(|&weight| self.without_rolls(weight)).collect();
        let uneven: Vec<_> = (0..weights.len()).filter(|&at| !self.is_even(weights[at])).collect();
        if uneven.len() > 1 {
            for at in uneven {
                weights[at] = self.own.terms.without_cooldowns(weights[at], self.dice);
            }
        }
        if weights.iter().filter(|&&weight| weight != Num::default()).count() > MAX_WEIGHTS {
            return None;
        }
        let mut total = Total::default();
        let formulas = weights.iter().map(|&weight| self.weight_formula(weight, &mut total));
        let formulas = formulas.collect::<Option<Vec<_>>>()?;
        self.own.terms.set_aside_cooldown_rolls(&weights).then_some(formulas)
    }

    fn without_rolls(&mut self, weight: Num) -> Num {
        if let Some(cooled) = self.own.terms.as_cooled(weight) {
            let cooling = self.without_rolls(cooled.cooling);
            let ready = self.without_rolls(cooled.ready);
            return self.own.terms.cooled(Cooled { cooling, ready, ..cooled }, self.dice);
        }
        if self.own.terms.follows_inputs_alone(weight) {
            weight
        } else {
            self.settle(weight).into()
        }
    }

    fn is_even(&self, weight: Num) -> bool {
        match (weight, self.own.terms.as_cooled(weight)) {
            (Num::Known(number), _) => is_even(number),
            (_, Some(cooled)) => self.is_even(cooled.cooling) && self.is_even(cooled.ready),
            _ => false,
        }
    }

    fn weight_formula(&mut self, weight: Num, total: &mut Total) -> Option<Weight> {
        if let Some(cooled) = self.own.terms.as_cooled(weight) {
            let cooling = self.weight_formula(cooled.cooling, &mut total.clone())?;
            let ready = self.weight_formula(cooled.ready, &mut total.clone())?;
            let cooldown = self.own.terms.cooldown(cooled);
            return Some(Weight::Cooled { cooldown, cooling: cooling.into(), ready: ready.into() });
        }
        let value = self.own.terms.interval(weight).0;
        let varies = matches!(weight, Num::Lazy(_));
        if !varies && is_even(value) {
            return Some(Weight::Fixed(value as Value));
        }
        if !(self.at_most(0.0, weight) && self.at_most(weight, MAX_WEIGHT)) {
            return None;
        }
        let before = total.clone();
        total.value += value;
        total.varies |= varies;
        total.is_rounded |= (value * 1024.0).fract() != 0.0;
        total.formulas.push(self.own.terms.formulas().of(weight));
        let tickets = (total.value.floor() - before.value.floor()) as Value;
        if !total.varies {
            let is_doubtful = (total.value - total.value.round()).abs() < ROUNDING;
            return (!(is_doubtful && total.is_rounded)).then_some(Weight::Fixed(tickets));
        }
        // A formula is given only where it is above 0.
        if !self.at_most(1.0, weight) {
            return before.formulas.is_empty().then_some(Weight::Fixed(0));
        }
        let mut formula = format!("floor({})", total.formulas.join(" + "));
        if !before.formulas.is_empty() {
            formula += &format!(" - floor({})", before.formulas.join(" + "));
        }
        Some(Weight::Varying { formula, value: tickets })
    }

    /// The hash of what follows the draw beside the act, if nothing that came before it can bear on
    /// that, apart from the turn's changes.
    fn context_of_draw(&mut self, call: &Call<'_>) -> Option<u64> {
        let code = self.setup.code();
        let is_untouched = self.own.tree.is_new()
            && self.own.is_activating
            && self.fault.is_none()
            && !self.own.changes.is_incomplete;
        let callers = call.script_frames()?;
        if !is_untouched || !callers.iter().all(|frame| code.ends_with_call_on(frame.line)) {
            return None;
        }
        let after_act = match call.arg(5) {
            mlua::Value::Nil => 0,
            closure => digest_of_registered(self, call, closure)?,
        };
        let activate = callers.last().map_or(0, |frame| frame.defined_on);
        let helper = call.helper();
        Some(hash_of((after_act, helper, self.setup.digest_after_acts(activate))))
    }
}

/// The hash of the code of a slot's act.
fn digest_of_act(turn: &Turn<'_>, call: &Call<'_>, slot: usize) -> Option<u64> {
    let acts: &Table = call.arg(4).as_table()?;
    match acts.raw_get(slot).ok()? {
        // The other games give such a slot a default act, with arguments from the script.
        mlua::Value::Nil => {
            matches!(turn.setup.game, Game::EldenRing | Game::Nightreign).then_some(0)
        }
        closure => digest_of_registered(turn, call, &closure),
    }
}

/// The hash of the function that `REGIST_FUNC` made `closure` from.
fn digest_of_registered(turn: &Turn<'_>, call: &Call<'_>, closure: &mlua::Value) -> Option<u64> {
    match call.arg(6).as_table()?.raw_get(closure).ok()? {
        mlua::Value::Function(function) => {
            Some(turn.setup.code().function_at(script_line(&function)?)?.digest)
        }
        // It was given nil, by a misspelt name for example.
        mlua::Value::Boolean(true) => Some(1),
        _ => None,
    }
}
