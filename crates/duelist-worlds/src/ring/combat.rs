//! What happens when an attack reaches a body.

use duelist_core::{Entry, Kind, Seat, Stage, Value};
use glam::Vec2;

use super::{
    event,
    geometry::{Sector, TOLERANCE},
    kit::{Blow, MoveId, Swing},
    step::Step,
};

/// What the hits of this frame will do to a body once they have all landed.
#[derive(Clone, Copy, Default)]
pub(super) struct Jolt {
    pub(super) stagger: u32,
    pub(super) push: Vec2,
}

/// One blow meeting one body.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    pub(super) attacker: Seat,
    pub(super) victim: Seat,
    pub(super) by: MoveId,
    /// The frame of the fight on which the move dealt or launched it.
    pub(super) born: u32,
    pub(super) blow: Blow,
    /// The way that the blow is going.
    pub(super) heading: Vec2,
}

impl Contact {
    fn entry(&self, kind: Kind) -> Entry {
        Entry::new(self.attacker, kind, self.by.0).on(self.victim)
    }
}

impl<S: Stage> Step<'_, S> {
    /// Lands all that a fighter has due on this frame.
    #[inline]
    pub(super) fn attack(&mut self, seat: Seat) {
        if let Some((form, frame)) = self.playing(seat)
            && (form.wind_up + 1..=form.last_attack).contains(&frame)
        {
            for swing in form.swings.iter().filter(|swing| swing.at == frame) {
                self.swing(seat, form.of, swing);
            }
            self.launch_hazards(seat);
        }
        if !self.state[seat].hazards.is_empty() {
            self.run_hazards(seat);
        }
    }

    fn swing(&mut self, attacker: Seat, by: MoveId, swing: &Swing) {
        let middle = swing.aim.rotate(self.state[attacker].facing);
        let mut missed = true;
        for victim in self.ring.enemies(attacker) {
            let line = self.state.line(attacker, victim);
            if self.state[victim].standing
                && line.length <= swing.reach + TOLERANCE
                && swing.sector.covers(middle, line.direction)
            {
                missed = false;
                let born = self.state.clock;
                let blow = swing.blow;
                let heading = line.direction;
                self.strike(&Contact { attacker, victim, by, born, blow, heading });
            }
        }
        if missed {
            self.log(attacker, Kind::Miss, by.0);
        }
    }

    /// Returns whether the blow met the body at all, which it does not if it is dodged.
    pub(super) fn strike(&mut self, contact: &Contact) -> bool {
        if self.playing(contact.victim).is_some_and(|(form, frame)| form.untouchable_on(frame)) {
            self.stage.log(contact.entry(Kind::Dodged));
            return false;
        }
        if !self.parry(contact) && !self.block(contact) {
            self.wound(contact);
        }
        true
    }

    fn parry(&mut self, contact: &Contact) -> bool {
        let open = self.playing(contact.victim).and_then(|(form, frame)| form.parry_on(frame));
        let in_front = Sector::FRONT.covers(self.state[contact.victim].facing, -contact.heading);
        let Some(parry) = open.filter(|_| contact.blow.parryable && in_front) else { return false };
        self.stage.log(contact.entry(Kind::Parried));
        self.state[contact.victim].tell(event::PARRIED, 0);
        self.state[contact.attacker].tell(event::WAS_PARRIED, 0);
        self.stun(contact.attacker, parry.stun.0);
        true
    }

    fn block(&mut self, contact: &Contact) -> bool {
        let victim = &mut self.state[contact.victim];
        let covered = self.intents[contact.victim.index()].guarding
            && self.ring.kit(contact.victim).guard.covers(victim.facing, -contact.heading);
        let Some(drain) = contact.blow.drain.filter(|_| covered) else { return false };
        let held = contact.blow.block_cost().is_some_and(|cost| victim.stamina >= cost);
        victim.stamina = (victim.stamina - drain).max(0);
        victim.tell(if held { event::BLOCKED } else { event::GUARD_BROKEN }, 0);
        self.stage.log(contact.entry(if held { Kind::Blocked } else { Kind::GuardBreak }));
        held
    }

    fn wound(&mut self, contact: &Contact) {
        let damage = self.damage(contact);
        let victim = &mut self.state[contact.victim];
        let removed = victim.change_health(self.ring.kit(contact.victim), -damage);
        let health = victim.health;
        if removed > 0 {
            victim.tell(event::DAMAGED, removed);
        }
        self.stage.log(contact.entry(Kind::Hit).by(removed, health));
        self.credit(contact);
        if health > 0 {
            self.jolts[contact.victim.index()].push += contact.heading * contact.blow.knockback;
            self.unbalance(contact, removed);
        } else if removed > 0 {
            self.stage.log(contact.entry(Kind::Knockout));
        }
    }

    fn damage(&self, contact: &Contact) -> Value {
        let held = |seat| self.state[seat].effects.held(self.ring.kit(seat));
        let dealt = held(contact.attacker).map(|effect| effect.damage_dealt);
        let taken = held(contact.victim).map(|effect| effect.damage_taken);
        (f64::from(contact.blow.damage) * dealt.chain(taken).product::<f64>() + 0.5) as Value
    }

    fn credit(&mut self, contact: &Contact) {
        let age = self.state.clock - contact.born;
        let attacker = &mut self.state[contact.attacker];
        attacker.tell(event::LANDED, contact.by.0 as Value);
        // A projectile from an earlier move says nothing about this one.
        if let Some(playing) = &mut attacker.playing {
            playing.landed |= age < playing.frame;
        }
    }

    fn unbalance(&mut self, contact: &Contact, damage: Value) {
        if let Some(hold) = contact.blow.grab {
            self.stage.log(contact.entry(Kind::Grab));
            return self.stun(contact.victim, hold);
        }
        let kit = self.ring.kit(contact.victim);
        let steady = self.playing(contact.victim).is_some_and(|(form, _)| form.steady);
        if damage == 0 || kit.stagger == 0 || steady {
            return;
        }
        let victim = &mut self.state[contact.victim];
        victim.strain = victim.strain.saturating_add(damage);
        if victim.strain >= kit.poise {
            victim.strain = 0;
            self.stage.log(contact.entry(Kind::Stagger));
            self.stun(contact.victim, kit.stagger);
        }
    }

    fn stun(&mut self, seat: Seat, frames: u32) {
        let jolt = &mut self.jolts[seat.index()];
        jolt.stagger = jolt.stagger.max(frames);
    }
}
