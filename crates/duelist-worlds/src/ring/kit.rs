//! A sound [`Fighter`], compiled into the tables that a frame reads.

use std::ops::{Index, RangeInclusive};

use duelist_core::{CERTAIN, Value};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{
    Advance, Area, Direction, Effect, EffectName, Fighter, Hit, Move, Parry, Shot, Travel, Warp,
    Window,
    geometry::{Sector, Swivel, TOLERANCE, rotation},
    sense,
    spec::id_in_name,
};
use crate::{Angle, Speed};

/// A position in [`Kit::moves`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct MoveId(pub(super) u32);

/// A position in [`Kit::forms`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct FormId(pub(super) u32);

/// A position in [`Kit::effects`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct EffectId(pub(super) u32);

/// All that is fixed about one fighter. Lengths are metres and times are frames.
#[derive(Clone, Debug)]
pub(super) struct Kit {
    pub(super) home: Vec2,
    pub(super) health: Value,
    pub(super) stamina: Value,
    pub(super) stamina_regen: Value,
    pub(super) radius: f32,
    pub(super) walk_speed: f32,
    pub(super) back_speed: f32,
    pub(super) strafe_speed: f32,
    pub(super) run_speed: f32,
    pub(super) swivel: Swivel,
    pub(super) guard: Sector,
    pub(super) stagger: u32,
    pub(super) poise: Value,
    pub(super) sight_delay: u32,
    pub(super) first_effects: Vec<EffectId>,
    pub(super) moves: Vec<MoveRule>,
    pub(super) forms: Vec<Form>,
    pub(super) effects: Vec<EffectRule>,
}

/// What every form of a move shares.
#[derive(Clone, Debug)]
pub(super) struct MoveRule {
    pub(super) stamina: Value,
    pub(super) charges: Value,
    pub(super) plain: FormId,
    pub(super) variants: Vec<(EffectId, FormId)>,
}

/// One timeline: a move as it is written, or as one of its variants plays it.
#[derive(Clone, Debug)]
pub(super) struct Form {
    pub(super) of: MoveId,
    pub(super) length: u32,
    pub(super) combo: Option<u32>,
    pub(super) track: u32,
    pub(super) swivel: Swivel,
    pub(super) steady: bool,
    pub(super) needs_room: bool,
    /// How many frames come before the first attack: all of them if there is none.
    pub(super) wind_up: u32,
    /// 0 if there is no attack.
    pub(super) last_attack: u32,
    pub(super) advance: Option<Advance>,
    pub(super) legs: Vec<Leg>,
    /// Earliest first.
    pub(super) swings: Vec<Swing>,
    pub(super) missiles: Vec<Missile>,
    pub(super) areas: Vec<Area>,
    pub(super) untouchable: Option<Window>,
    pub(super) parry: Option<Parry>,
    pub(super) warp: Option<Warp>,
    pub(super) recovery: Option<Recovery>,
    pub(super) applies: Vec<(u32, EffectId)>,
    pub(super) carries: Vec<EffectId>,
}

/// A [`Travel`].
#[derive(Clone, Debug)]
pub(super) struct Leg {
    pub(super) frames: RangeInclusive<u32>,
    pub(super) speed: f32,
    pub(super) toward: Direction,
    pub(super) stop: Option<f32>,
}

/// A [`Hit`].
#[derive(Clone, Debug)]
pub(super) struct Swing {
    pub(super) at: u32,
    pub(super) reach: f32,
    pub(super) sector: Sector,
    pub(super) aim: Vec2,
    pub(super) blow: Blow,
}

/// One projectile of a [`Shot`].
#[derive(Clone, Debug)]
pub(super) struct Missile {
    pub(super) at: u32,
    pub(super) aim: Vec2,
    pub(super) speed: f32,
    pub(super) range: f32,
    pub(super) radius: f32,
    pub(super) blow: Blow,
}

/// What an attack does to a body that it reaches.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Blow {
    pub(super) damage: Value,
    /// The stamina that it takes from a guard. `None` if it passes a guard by.
    pub(super) drain: Option<Value>,
    pub(super) breaks_guard: bool,
    pub(super) parryable: bool,
    pub(super) knockback: f32,
    pub(super) grab: Option<u32>,
}

impl Blow {
    /// The stamina that a guard needs to stop it. `None` if no guard can.
    #[inline]
    pub(super) fn block_cost(&self) -> Option<Value> {
        self.drain.filter(|_| !self.breaks_guard)
    }
}

/// A [`Restore`](super::Restore).
#[derive(Clone, Copy, Debug)]
pub(super) struct Recovery {
    pub(super) at: u32,
    pub(super) health: Value,
    pub(super) stamina: Value,
}

/// An [`Effect`].
#[derive(Clone, Debug)]
pub(super) struct EffectRule {
    pub(super) lasts: Option<u32>,
    pub(super) then: Option<EffectId>,
    pub(super) replaces: Vec<EffectId>,
    pub(super) damage_dealt: f64,
    pub(super) damage_taken: f64,
}

impl Fighter {
    /// The effect with this name or id.
    pub(super) fn find_effect(&self, name_or_id: &str) -> Option<EffectId> {
        let by_id = || {
            let id = Some(name_or_id.parse().ok()?);
            self.effects.iter().position(|(name, effect)| id_in_name(name).or(effect.id) == id)
        };
        self.effects.get_index_of(name_or_id).or_else(by_id).map(|at| EffectId(at as u32))
    }

    pub(super) fn find_effects(&self, names: &[EffectName]) -> Vec<EffectId> {
        names.iter().filter_map(|name| self.find_effect(&name.0)).collect()
    }
}

impl Kit {
    pub(super) fn new(fighter: &Fighter, home: Vec2) -> Kit {
        let body = &fighter.body;
        let walk = body.walk_speed;
        let mut forms = Vec::new();
        let moves = (0..).map(MoveId).zip(fighter.moves.values());
        Kit {
            home,
            health: body.health as Value,
            stamina: body.stamina as Value,
            stamina_regen: body.stamina_regen as Value,
            radius: body.radius.0,
            walk_speed: walk.0,
            back_speed: body.back_speed.unwrap_or(walk).0,
            strafe_speed: body.strafe_speed.unwrap_or(walk).0,
            run_speed: body.run_speed.unwrap_or(Speed(2.0 * walk.0)).0,
            swivel: Swivel::new(body.turn_rate),
            guard: Sector::new(body.guard_width),
            stagger: body.stagger.0,
            poise: body.poise as Value,
            sight_delay: body.sight_delay.0,
            first_effects: fighter.find_effects(&body.effects),
            moves: moves.map(|(id, spec)| MoveRule::new(id, spec, fighter, &mut forms)).collect(),
            forms,
            effects: fighter.effects.values().map(|it| EffectRule::new(it, fighter)).collect(),
        }
    }

    /// Where a move's `charges` sense is.
    #[inline]
    pub(super) fn charges_sense(&self, of: MoveId) -> usize {
        sense::HAS + self.effects.len() + self.moves.len() + of.0 as usize
    }
}

macro_rules! look_up {
    ($($id:ty => $table:ident: $rule:ty,)*) => {$(
        impl Index<$id> for Kit {
            type Output = $rule;

            #[inline]
            fn index(&self, id: $id) -> &$rule {
                &self.$table[id.0 as usize]
            }
        }
    )*};
}

look_up! {
    MoveId => moves: MoveRule,
    FormId => forms: Form,
    EffectId => effects: EffectRule,
}

impl MoveRule {
    fn new(id: MoveId, spec: &Move, fighter: &Fighter, forms: &mut Vec<Form>) -> MoveRule {
        let mut add = |spec: &Move| {
            forms.push(Form::new(id, spec, fighter));
            FormId(forms.len() as u32 - 1)
        };
        let plain = add(spec);
        let variants = spec.when.iter().filter_map(|(effect, variant)| {
            Some((fighter.find_effect(effect)?, add(&spec.varied(variant))))
        });
        MoveRule {
            stamina: spec.stamina as Value,
            charges: spec.charges.map_or(Value::MAX, |charges| charges as Value),
            plain,
            variants: variants.collect(),
        }
    }
}

impl Form {
    fn new(of: MoveId, spec: &Move, fighter: &Fighter) -> Form {
        let attacks = (spec.hits.iter().map(|hit| hit.at))
            .chain(spec.shots.iter().map(|shot| shot.at))
            .chain(spec.areas.iter().map(|area| area.at));
        let first_attack = attacks.clone().min();
        let mut swings: Vec<_> = spec.hits.iter().map(Swing::new).collect();
        swings.sort_by_key(|swing| swing.at);
        let applies = spec.applies.iter();
        Form {
            of,
            length: spec.length.0,
            combo: spec.combo.map(|combo| combo.0),
            track: spec.track.or(first_attack).unwrap_or(spec.length).0,
            swivel: Swivel::new(spec.turn_rate.unwrap_or(fighter.body.turn_rate)),
            steady: spec.steady,
            needs_room: spec.needs_room,
            wind_up: first_attack.map_or(spec.length.0, |first| first.0 - 1),
            last_attack: attacks.max().unwrap_or_default().0,
            advance: spec.advance,
            legs: spec.travel.iter().map(Leg::new).collect(),
            swings,
            missiles: spec.shots.iter().flat_map(Missile::fan).collect(),
            areas: spec.areas.clone(),
            untouchable: spec.untouchable,
            parry: spec.parry,
            warp: spec.warp,
            recovery: spec.restore.map(|restore| Recovery {
                at: restore.at.unwrap_or(spec.length).0,
                health: restore.health as Value,
                stamina: restore.stamina as Value,
            }),
            applies: applies
                .filter_map(|apply| Some((apply.at.0, fighter.find_effect(&apply.effect.0)?)))
                .collect(),
            carries: fighter.find_effects(&spec.carries),
        }
    }

    #[inline]
    pub(super) fn attacks(&self) -> bool {
        self.last_attack > 0
    }

    #[inline]
    pub(super) fn heals(&self) -> bool {
        self.recovery.is_some_and(|recovery| recovery.health > 0)
    }

    #[inline]
    pub(super) fn untouchable_on(&self, frame: u32) -> bool {
        self.untouchable.is_some_and(|window| (window.from.0..=window.to.0).contains(&frame))
    }

    #[inline]
    pub(super) fn parry_on(&self, frame: u32) -> Option<Parry> {
        self.parry.filter(|parry| (parry.from.0..=parry.to.0).contains(&frame))
    }

    /// Where the travel of the first `frames` frames leads a body that keeps this facing.
    #[inline]
    pub(super) fn travel_by(&self, frames: u32, facing: Vec2) -> Vec2 {
        let legs = self.legs.iter().map(|leg| {
            let steps = (frames.min(*leg.frames.end()) + 1).saturating_sub(*leg.frames.start());
            leg.toward.of(facing) * leg.speed * steps as f32
        });
        legs.sum()
    }

    /// Whether the travel stays within `bounds` of the centre. The arena is convex, so it is
    /// enough to test the corners of the path.
    pub(super) fn has_room(&self, from: Vec2, facing: Vec2, bounds: f32) -> bool {
        let mut corners = self.legs.iter().flat_map(|it| [it.frames.start() - 1, *it.frames.end()]);
        corners.all(|frame| (from + self.travel_by(frame, facing)).length() <= bounds + TOLERANCE)
    }
}

impl Leg {
    fn new(travel: &Travel) -> Leg {
        Leg {
            frames: travel.from.0..=travel.to.0,
            speed: travel.by.0 / (travel.to.0 - travel.from.0 + 1) as f32,
            toward: travel.toward,
            stop: travel.stop.map(|stop| stop.0),
        }
    }
}

impl Swing {
    fn new(hit: &Hit) -> Swing {
        let blow = Blow {
            damage: hit.damage as Value,
            drain: (!hit.unblockable && hit.grab.is_none()).then_some(hit.drain as Value),
            breaks_guard: hit.breaks_guard,
            parryable: hit.grab.is_none(),
            knockback: hit.knockback.0,
            grab: hit.grab.map(|hold| hold.0),
        };
        let sector = Sector::new(hit.width);
        let aim = rotation(hit.aim);
        Swing { at: hit.at.0, reach: hit.reach.0, sector, aim, blow }
    }
}

impl Missile {
    /// The projectiles of a shot, from left to right.
    fn fan(shot: &Shot) -> impl Iterator<Item = Missile> {
        let gaps = (shot.count - 1) as f32;
        (0..shot.count).map(move |nth| Missile {
            at: shot.at.0,
            aim: rotation(Angle(shot.spread.0 * (nth as f32 - gaps / 2.0) / gaps.max(1.0))),
            speed: shot.speed.0,
            range: shot.range.0,
            radius: shot.radius.0,
            blow: Blow {
                damage: shot.damage as Value,
                drain: (!shot.unblockable).then_some(shot.drain as Value),
                breaks_guard: shot.breaks_guard,
                ..Blow::default()
            },
        })
    }
}

impl EffectRule {
    fn new(effect: &Effect, fighter: &Fighter) -> EffectRule {
        EffectRule {
            lasts: effect.lasts.map(|lasts| lasts.0),
            then: effect.then.as_ref().and_then(|name| fighter.find_effect(&name.0)),
            replaces: fighter.find_effects(&effect.replaces),
            damage_dealt: f64::from(effect.damage_dealt.0) / f64::from(CERTAIN),
            damage_taken: f64::from(effect.damage_taken.0) / f64::from(CERTAIN),
        }
    }
}
