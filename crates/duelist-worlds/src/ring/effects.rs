//! Effects arriving, running out and making way for one another.

use duelist_core::{Event, Kind, Seat, Stage, Value};
use serde::{Deserialize, Serialize};

use super::{
    event,
    kit::{EffectId, EffectRule, Kit},
    sense,
    step::Step,
};

/// Later than any fight lasts.
const NEVER: u32 = u32::MAX;

/// The effects on one body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Effects {
    holds: Vec<Hold>,
    /// Nothing runs out before this frame, so most frames need not look.
    next_end: u32,
}

/// The two reasons for having an effect. They are apart so that the end of a move that carries an
/// effect does not take away one that was applied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Hold {
    until: Option<u32>,
    carried: bool,
}

impl Hold {
    #[inline]
    fn is_present(&self) -> bool {
        self.until.is_some() || self.carried
    }
}

impl Effects {
    pub(super) fn new(kit: &Kit) -> Effects {
        let holds = vec![Hold::default(); kit.effects.len()];
        let mut effects = Effects { holds, next_end: NEVER };
        kit.first_effects.iter().for_each(|&effect| effects.start(kit, effect, 0));
        effects
    }

    pub(super) fn fits(&self, kit: &Kit) -> bool {
        self.holds.len() == kit.effects.len()
    }

    #[inline]
    pub(super) fn has(&self, effect: EffectId) -> bool {
        self.holds[effect.0 as usize].is_present()
    }

    /// Whether each of the fighter's effects is held.
    pub(super) fn presence(&self) -> impl Iterator<Item = bool> {
        self.holds.iter().map(Hold::is_present)
    }

    pub(super) fn held<'a>(&'a self, kit: &'a Kit) -> impl Iterator<Item = &'a EffectRule> {
        kit.effects.iter().zip(self.presence()).filter_map(|(rule, held)| held.then_some(rule))
    }

    fn hold(&mut self, effect: EffectId) -> &mut Hold {
        &mut self.holds[effect.0 as usize]
    }

    fn start(&mut self, kit: &Kit, effect: EffectId, clock: u32) {
        let until = kit[effect].lasts.map_or(NEVER, |lasts| clock + lasts);
        self.hold(effect).until = Some(until);
        self.next_end = self.next_end.min(until);
    }
}

impl<S: Stage> Step<'_, S> {
    /// Starts an effect, or starts it again.
    pub(super) fn apply(&mut self, seat: Seat, effect: EffectId) {
        let kit = self.ring.kit(seat);
        let clock = self.state.clock;
        self.make_way(seat, effect);
        self.change(seat, effect, |effects| effects.start(kit, effect, clock));
    }

    /// Swaps the effects that one move carries for those of the next.
    pub(super) fn carry(&mut self, seat: Seat, before: &[EffectId], now: &[EffectId]) {
        for &effect in before.iter().filter(|effect| !now.contains(effect)) {
            self.change(seat, effect, |effects| effects.hold(effect).carried = false);
        }
        for &effect in now {
            self.make_way(seat, effect);
            self.change(seat, effect, |effects| effects.hold(effect).carried = true);
        }
    }

    /// A successor that lasts no time needs another pass. The checks have ruled out a loop of them.
    #[inline]
    pub(super) fn expire_effects(&mut self, seat: Seat) {
        while self.state[seat].effects.next_end <= self.state.clock {
            self.state[seat].effects.next_end = NEVER;
            for effect in 0..self.ring.kit(seat).effects.len() as u32 {
                self.expire_if_due(seat, EffectId(effect));
            }
        }
    }

    fn expire_if_due(&mut self, seat: Seat, effect: EffectId) {
        let clock = self.state.clock;
        let effects = &mut self.state[seat].effects;
        let until = effects.hold(effect).until.unwrap_or(NEVER);
        if until > clock {
            effects.next_end = effects.next_end.min(until);
            return;
        }
        self.change(seat, effect, |effects| effects.hold(effect).until = None);
        if let Some(successor) = self.ring.kit(seat)[effect].then {
            self.apply(seat, successor);
        }
    }

    fn make_way(&mut self, seat: Seat, newcomer: EffectId) {
        for &effect in &self.ring.kit(seat)[newcomer].replaces {
            self.change(seat, effect, |effects| *effects.hold(effect) = Hold::default());
        }
    }

    /// Makes a change, and announces it if the effect has come or gone.
    fn change(&mut self, seat: Seat, effect: EffectId, change: impl FnOnce(&mut Effects)) {
        let body = &mut self.state[seat];
        let had = body.effects.has(effect);
        change(&mut body.effects);
        let (id, kind) = match (had, body.effects.has(effect)) {
            (false, true) => (event::EFFECT, Kind::Effect),
            (true, false) => (event::EFFECT_ENDED, Kind::EffectEnd),
            _ => return,
        };
        body.senses[sense::HAS + effect.0 as usize] = Value::from(!had);
        let value = effect.0 as Value;
        if !body.inbox.0.contains(&Event { id, value }) {
            body.tell(id, value);
        }
        self.log(seat, kind, effect.0);
    }
}
