//! The weighted draw of an act.

use duelist_core::{ActId, Note, Point, Site, Value};

use super::{
    Turn,
    numbers::{faces, operand},
};
use crate::{
    assume::{FORCE_ACT, Given},
    inventory::{Draw, Slot},
    lazy::Num,
    vm::Call,
};

/// No game's draw has more.
const MAX_SLOTS: f64 = 10_000.0;

/// How many of the game's equally likely draws fall to each slot, and last to no slot at all.
///
/// The game rolls a whole number from 1 to the sum, and takes the first slot whose running total
/// reaches it. So a fraction counts only as it adds up, and a negative weight robs later slots.
pub(super) fn tickets(weights: &[f64]) -> Vec<Value> {
    let (low, high) = faces(1.0, weights.iter().sum());
    let mut total = 0.0;
    let mut taken = low - 1;
    let mut take_up_to = |last: Value| {
        let before = taken;
        taken = last.clamp(taken, high);
        taken - before
    };
    let totals = weights.iter().map(|weight| {
        total += weight;
        if total.is_nan() { Value::MIN } else { total.floor() as Value }
    });
    totals.chain([high]).map(&mut take_up_to).collect()
}

impl Turn<'_> {
    /// `DrawSlot(ai, weights, count, draw, acts, afterAct)`
    pub(super) fn draw(&mut self, call: &Call<'_>) -> Result<Option<f64>, String> {
        let mut weights = self.weights(call)?;
        let draw = match call.arg(3).as_string().map(|name| name.to_string_lossy()).as_deref() {
            Some("Kengeki") => Some(Draw::Kengeki),
            name => name.map(|_| Draw::Act),
        };
        let forced = match (draw, self.given(FORCE_ACT)) {
            (Some(Draw::Act), Given::Number(forced)) if forced != 0.0 => Some(forced),
            _ => None,
        };
        if let Some(forced) = forced.filter(|it| !(1.0..=weights.len() as f64).contains(it)) {
            return Err(format!(
                "`{FORCE_ACT}` is {forced}, and the slots run from 1 to {}",
                weights.len()
            ));
        }
        if let Some(forced) = forced {
            weights.fill(Num::default());
            weights[forced as usize - 1] = 1.0.into();
        }
        let tells_arms = self.study().tells_inputs && !self.own.has_told_arms;
        let site = self.site(call);
        let drawn = match draw {
            Some(draw) if tells_arms => self.draw_from_arms(&weights, draw, call),
            _ => self.roll_for_slot(&weights, draw, site),
        };
        if let Some(act) = draw.zip(drawn).and_then(|(draw, at)| self.act_at(draw, at)) {
            self.take_interrupt();
            self.own.tree.has_acted = true;
            self.trace.act(site, act);
        }
        Ok(drawn.map(|at| at as f64 + 1.0))
    }

    /// The act of the slot at a position.
    pub(super) fn act_at(&self, draw: Draw, at: usize) -> Option<ActId> {
        let slot = Slot { draw, number: at as u16 + 1 };
        self.setup.acts.binary_search(&slot).ok().map(|at| ActId(at as u32))
    }

    /// The position of the slot that is drawn, if one is.
    fn roll_for_slot(&mut self, weights: &[Num], draw: Option<Draw>, site: Site) -> Option<usize> {
        let weights: Vec<_> = weights.iter().map(|&weight| self.settle(weight)).collect();
        let tickets = tickets(&weights);
        let drawn = self.dice.pick(site, &tickets).filter(|&at| at < weights.len());
        if let Some(draw) = draw.filter(|_| self.is_heard && self.own.rehearsal.is_none()) {
            let of = |slot: &Slot| tickets[..weights.len()].get(usize::from(slot.number) - 1);
            let weight = |slot| of(slot).copied().filter(|_| slot.draw == draw).unwrap_or(0);
            let weights: Vec<_> = self.setup.acts.iter().map(weight).collect();
            let chosen = drawn.and_then(|at| self.act_at(draw, at)).map(ActId::index);
            self.trace.note(Note::Pick { site, point: Point(site.0), weights: &weights, chosen });
        }
        drawn
    }

    fn weights(&mut self, call: &Call<'_>) -> Result<Vec<Num>, String> {
        let Some(table) = call.arg(1).as_table() else {
            return Err(format!(
                "the weights are a {} value, and no table",
                call.arg(1).type_name()
            ));
        };
        let slots = 1..=self.settled(call, 2).min(MAX_SLOTS) as usize;
        self.machine.charge(*slots.end())?;
        let weight = |slot: usize| {
            let value: mlua::Value = table.raw_get(slot).unwrap_or_default();
            if let Some(text) = value.as_string() {
                self.machine.charge(text.as_bytes().len())?;
            }
            let numeral = || value.as_string()?.to_string_lossy().trim().parse::<f64>().ok();
            match operand(&value).or_else(|| numeral().map(f64::into)) {
                Some(weight) => Ok(weight),
                None => Err(format!("the weight of slot {slot} is a {} value", value.type_name())),
            }
        };
        slots.map(weight).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::tickets;

    #[test]
    fn a_zero_sum_draws_no_slot() {
        assert_eq!(tickets(&[0.0, 0.0]), [0, 0, 1]);
    }

    #[test]
    fn fractions_count_only_as_they_add_up() {
        assert_eq!(tickets(&[0.5, 1.0, 1.5, 0.9]), [0, 1, 2, 0, 0]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn tickets_are_those_of_trying_every_roll(weights in prop::collection::vec(-20..60, 1..8)) {
            let sum: i32 = weights.iter().sum();
            prop_assume!(sum > 0);
            let mut expected = vec![0; weights.len() + 1];
            for roll in 1..=sum {
                let reaches = |slots: &usize| weights[..=*slots].iter().sum::<i32>() >= roll;
                expected[(0..weights.len()).find(reaches).unwrap_or(weights.len())] += 1;
            }
            prop_assert_eq!(tickets(&Vec::from_iter(weights.into_iter().map(f64::from))), expected);
        }
    }
}
