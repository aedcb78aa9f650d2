//! Techs, and the formulas for what they do. The game's own are not public, so all are assumed.

use duelist_core::{Dice, Entry, Frames, Kind, Seat, Stage, Value};

use super::{
    Body, Lane, PERCENT, Range, Stat, State, Tech, TechEffect, build::Slot, event, rival, site,
};

/// Added to the chance of hitting a confused monster, in percent.
const CONFUSED_PENALTY: i32 = 23;
/// How far chance moves damage either way.
const DAMAGE_SPREAD: Value = 50;
/// How far chance moves withering either way.
const WITHER_SPREAD: Value = 5;
/// A recovering tech heals one part in this many of the starting life.
const RECOVERY_PARTS: Value = 5;

impl Lane {
    /// The tech in a slot of the present range, if there is one and the monster can pay for it.
    pub(super) fn usable(&self, state: &State, seat: Seat, slot: Value) -> Option<&Slot> {
        let slots = self.build(seat).slots(Range::at(state.gap())?);
        slots.get(usize::try_from(slot).ok()?).filter(|slot| slot.tech.cost <= state.guts(seat))
    }

    /// Carries out a usable tech, and returns its animation.
    #[cold]
    pub(super) fn use_tech(
        &self,
        state: &mut State,
        seat: Seat,
        slot: &Slot,
        stage: &mut impl Stage,
    ) -> Frames {
        let tech = &slot.tech;
        let victim = rival(seat);
        // Sized up first, because the guts that a tech costs still count toward its bonus.
        let attack =
            Attack { tech, attacker: self.form(state, seat), defender: self.form(state, victim) };
        state.add_guts(seat, -tech.cost);
        state.set_dashing(seat, false);
        stage.log(Entry::new(seat, Kind::Move, slot.subject));

        let frames = if tech.effect == TechEffect::Recover {
            self.heal(state, seat, slot, attack.attacker.body.life / RECOVERY_PARTS, stage);
            tech.hit_frames
        } else if let Some(blow) = attack.roll(stage.dice()) {
            self.land(state, seat, slot, blow, stage);
            // A knockout stops the clock at once.
            if state.life(victim) == 0 { 0 } else { tech.hit_frames }
        } else {
            state.tell(seat, event::MISSED, 0);
            state.tell(victim, event::DODGED, 0);
            stage.log(Entry::new(seat, Kind::Miss, slot.subject).on(victim));
            tech.miss_frames
        };
        Frames(frames.unsigned_abs())
    }

    fn land(&self, state: &mut State, seat: Seat, slot: &Slot, blow: Blow, stage: &mut impl Stage) {
        let victim = rival(seat);
        let removed = blow.damage.min(state.life(victim));
        let left = state.life(victim) - removed;
        state.set_life(victim, left, self.build(victim));
        state.add_guts(victim, -blow.wither);
        state.tell(seat, event::LANDED, 0);
        state.tell(victim, event::DAMAGED, removed);

        let kind = if blow.critical { Kind::Critical } else { Kind::Hit };
        stage.log(Entry::new(seat, kind, slot.subject).on(victim).by(removed, left));
        if slot.tech.effect == TechEffect::Steal {
            self.heal(state, seat, slot, removed, stage);
        }
        if left == 0 {
            stage.log(Entry::new(seat, Kind::Knockout, slot.subject).on(victim));
        }
    }

    fn heal(&self, state: &mut State, seat: Seat, slot: &Slot, by: Value, stage: &mut impl Stage) {
        let build = self.build(seat);
        let restored = by.min(build.body.life - state.life(seat));
        state.set_life(seat, state.life(seat) + restored, build);
        stage.log(Entry::new(seat, Kind::Heal, slot.subject).by(restored, state.life(seat)));
    }

    fn form(&self, state: &State, seat: Seat) -> Form<'_> {
        let body = &self.build(seat).body;
        // guts / (14 - g / 2), doubled above and below so that an odd g is not rounded.
        let bonus = 2 * state.guts(seat) / (28 - body.guts_rate);
        Form { body, bonus, confused: state.is_confused(seat) }
    }
}

/// A monster as the formulas see it at the moment of an attack.
struct Form<'a> {
    body: &'a Body,
    /// What its guts are worth, in percent.
    bonus: i32,
    confused: bool,
}

struct Attack<'a> {
    tech: &'a Tech,
    attacker: Form<'a>,
    defender: Form<'a>,
}

/// An attack that hit.
#[derive(Clone, Copy)]
struct Blow {
    critical: bool,
    wither: Value,
    damage: Value,
}

impl Attack<'_> {
    fn roll(&self, dice: &mut impl Dice) -> Option<Blow> {
        dice.chance(site::HIT, self.hit_chance() * PERCENT).then(|| {
            let critical = dice.chance(site::CRITICAL, self.critical_chance() * PERCENT);
            Blow { critical, wither: self.wither(dice), damage: self.damage(critical, dice) }
        })
    }

    fn hit_chance(&self) -> i32 {
        let Attack { tech, attacker, defender } = self;
        let level = |stat: i32| stat / 500;
        let levels = level(attacker.body.skill) - level(defender.body.evasion);
        let confusion = if defender.confused { CONFUSED_PENALTY } else { 0 };
        (50 + tech.accuracy + 4 * levels + attacker.bonus - defender.bonus + confusion).clamp(1, 99)
    }

    fn critical_chance(&self) -> i32 {
        (self.tech.sharpness + self.attacker.body.fame / 10).min(100)
    }

    fn wither(&self, dice: &mut impl Dice) -> Value {
        match self.tech.wither {
            0 => 0,
            wither => (wither + dice.range(site::WITHER, -WITHER_SPREAD, WITHER_SPREAD)).max(0),
        }
    }

    fn damage(&self, critical: bool, dice: &mut impl Dice) -> Value {
        let Attack { tech, attacker, defender } = self;
        if tech.force == 0 {
            return 0;
        }
        let stat = match tech.stat {
            Stat::Power => attacker.body.power,
            Stat::Intelligence => attacker.body.intelligence,
        };
        let halves = if critical { 3 } else { 2 };
        let above = product([73, tech.force, halves, stat, stat, 100 + attacker.bonus]);
        let below = product([10_000, stat + defender.body.defence, 100 + defender.bonus]);
        ((above / below) as Value + dice.range(site::DAMAGE, -DAMAGE_SPREAD, DAMAGE_SPREAD)).max(1)
    }
}

fn product<const N: usize>(factors: [i32; N]) -> i64 {
    factors.into_iter().map(i64::from).product()
}
