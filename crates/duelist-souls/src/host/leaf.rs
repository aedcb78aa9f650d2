//! Reads the arguments of one of the game's own goals, and puts it into an order for the ring.

use duelist_core::{Fault, Goal, Harm, MILLI, Value};
use duelist_worlds::ring::{Flank, Link, action, sense};

use super::{Turn, tree::Status};
use crate::{
    Game,
    catalogue::{Deed, Native, SAFE_STEPS},
    lazy::Num,
    vm::GoalId,
    vocabulary::{Bearing, Target},
};

/// How long an attack turns first if its turn time is negative, in seconds.
const USUAL_TURN_TIME: f64 = 1.5;

/// How near to straight ahead it turns its target if its face angle is negative, in degrees.
const USUAL_FACE_ANGLE: f64 = 20.0;

/// A goal of the tree that the ring carries out.
#[derive(Clone, Copy)]
pub(super) struct Leaf {
    pub id: GoalId,
    pub native: &'static Native,
}

fn ring_length(metres: f64, allowance: f64) -> Value {
    (metres * f64::from(MILLI) + allowance).round() as Value
}

impl Turn<'_> {
    /// How near to straight ahead a turn stops.
    pub(super) fn turn_angle(&mut self, leaf: Leaf) -> f64 {
        let usual = if self.setup.game == Game::DarkSouls { 10.0 } else { 15.0 };
        Some(self.value(leaf, "angle")).filter(|&angle| angle > 0.0).unwrap_or(usual)
    }

    /// `None` if the argument is nil, or the goal has no such thing.
    pub(super) fn argument(&self, Leaf { id, native }: Leaf, param: &str) -> Option<Num> {
        let given = native.position(param).and_then(|at| *self.own.tree[id].args.get(at)?);
        given.or(native.fixed(param).map(Num::Known))
    }

    pub(super) fn given_value(&mut self, leaf: Leaf, param: &str) -> Option<f64> {
        self.argument(leaf, param).map(|argument| self.settle(argument))
    }

    pub(super) fn value(&mut self, leaf: Leaf, param: &str) -> f64 {
        self.given_value(leaf, param).unwrap_or(0.0)
    }

    pub(super) fn aim(&mut self, leaf: Leaf) -> Target {
        let has_target =
            leaf.native.position("target").is_some() || leaf.native.fixed("target").is_some();
        let number = has_target.then(|| self.value(leaf, "target"));
        number.map_or(Target::Enemy(0), |number| self.target_numbered(number))
    }

    pub(super) fn goes_nowhere(&mut self, leaf: Leaf) -> bool {
        use Deed::{Approach, Keep, Retreat, Strafe, Turn};
        match (leaf.native.deed, self.aim(leaf)) {
            (_, Target::Enemy(_)) | (Approach, Target::Home) => false,
            (deed, _) => matches!(deed, Approach | Retreat | Strafe | Keep | Turn),
        }
    }

    /// What a goal would play now. A step needs room.
    pub(super) fn animation(&mut self, leaf: Leaf) -> Option<u32> {
        if leaf.native.deed == Deed::SafeStep {
            return self.safest_step(leaf);
        }
        let direction = (leaf.native.deed == Deed::Step).then(|| self.value(leaf, "dir"));
        let bearing = direction.and_then(|direction| self.setup.vocabulary.bearing(direction));
        let is_open = bearing.is_none_or(|bearing| self.has_room(leaf, bearing));
        self.given_value(leaf, "anim").filter(|&id| is_open && id >= 0.0).map(|id| id as u32)
    }

    /// Of equal priorities the first wins. They are often rolls, so they are only compared.
    fn safest_step(&mut self, leaf: Leaf) -> Option<u32> {
        let mut best: Option<(Num, u32)> = None;
        for (way, animation, degrees) in SAFE_STEPS {
            let priority = self.argument(leaf, way).unwrap_or_default();
            if self.at_most(0.0, priority)
                && best.is_none_or(|(best, _)| !self.at_most(priority, best))
                && self.has_room(leaf, Bearing { degrees, from_target: false })
            {
                best = Some((priority, animation));
            }
        }
        best.map(|(_, animation)| animation)
    }

    fn has_room(&mut self, leaf: Leaf, bearing: Bearing) -> bool {
        let room = self.room(bearing);
        if room == f64::INFINITY.into() {
            return true;
        }
        let needed = self.argument(leaf, "space").unwrap_or_default();
        self.at_most(needed, room)
    }

    /// The error is how a goal ends that needs no order.
    pub(super) fn order_for(&mut self, leaf: Leaf) -> Result<Goal, Status> {
        let mut allowance = self.allowance(self.setup.assumed.distance_radii);
        if self.own.combo.is_some() {
            if let Some(walk) = self.walk_in_combo(leaf) {
                return walk;
            }
            // `--at distance=` has it taken off already.
            allowance = 0.0;
        }
        let gait =
            [self.value(leaf, "walk") == 0.0, self.value(leaf, "guard") > 0.0].map(Value::from);
        let walk = |action, first| Ok(Goal::new(action, &[first, gait[0], gait[1]]));
        let length = |turn: &mut Self, param| {
            let given = turn.value(leaf, param);
            ring_length(turn.length(given), allowance)
        };
        let distance = self.view.senses[sense::DISTANCE];
        let angle = self.view.senses[sense::ANGLE];
        let plain = |action| Ok(Goal::new(action, &[]));
        match leaf.native.deed {
            _ if self.goes_nowhere(leaf) => plain(action::WAIT),
            Deed::Attack(_) | Deed::Step | Deed::SafeStep => self.play_order(leaf, allowance),
            Deed::Approach if self.aim(leaf) == Target::Home => plain(action::GO_HOME),
            Deed::Approach => match length(self, "stop") {
                stop if distance <= stop => Err(Status::Succeeded),
                stop => walk(action::APPROACH, stop),
            },
            Deed::Retreat => walk(action::RETREAT, length(self, "stop")),
            Deed::Keep => match (length(self, "min"), length(self, "max")) {
                (_, max) if distance > max => walk(action::APPROACH, max),
                (min, _) if distance < min => walk(action::RETREAT, min),
                _ => Err(Status::Succeeded),
            },
            Deed::Strafe => {
                let flank =
                    if self.value(leaf, "side") == 0.0 { Flank::Left } else { Flank::Right };
                walk(action::STRAFE, flank as Value)
            }
            Deed::Turn if angle.abs() <= ring_length(self.turn_angle(leaf), 0.0) => {
                Err(Status::Succeeded)
            }
            Deed::Turn => plain(action::TURN),
            Deed::Wait => plain(action::WAIT),
            Deed::Guard => plain(action::GUARD),
            Deed::Home => plain(action::GO_HOME),
            Deed::Warp => self
                .setup
                .warp
                .map(|warp| Goal::new(warp, &[0, Value::MAX]))
                .ok_or(Status::Succeeded),
        }
    }

    fn play_order(&mut self, leaf: Leaf, allowance: f64) -> Result<Goal, Status> {
        let Some(animation) = self.animation(leaf) else {
            return Err(if self.value(leaf, "always") == 0.0 {
                Status::Failed
            } else {
                Status::Succeeded
            });
        };
        let Some(&action) = self.setup.moves.get(&animation) else {
            return Err(self.lack(animation));
        };
        let link = match leaf.native.deed {
            Deed::Attack(_) if self.value(leaf, "combo") != 0.0 => Link::Opener,
            Deed::Attack(link) => link,
            _ => Link::Solo,
        };
        let has_reach = leaf.native.position("reach").is_some();
        let reach = match self.given_value(leaf, "reach") {
            Some(reach) => self.length(reach),
            None if has_reach && !self.setup.assumed.nil_reach_passes => 0.0,
            None => f64::INFINITY,
        };
        let (frames, face) = self.turn_before_playing(leaf);
        let at = if let Target::Enemy(nth) = self.aim(leaf) { nth.into() } else { 0 };
        Ok(Goal::new(action, &[link as Value, ring_length(reach, allowance), frames, at, face]))
    }

    /// The ring's `aim` and `face` for an attack or a step.
    fn turn_before_playing(&mut self, leaf: Leaf) -> (Value, Value) {
        let is_attack = matches!(leaf.native.deed, Deed::Attack(_));
        // The usual time is the doing of the attacks' wrappers in Lua, and a step has none.
        let seconds = match self.value(leaf, "turn_time") {
            ..0.0 if is_attack => USUAL_TURN_TIME,
            seconds => seconds,
        };
        if seconds <= 0.0 || !matches!(self.aim(leaf), Target::Enemy(_)) {
            return (0, 0);
        }
        let degrees = match self.value(leaf, "face") {
            degrees @ 0.0.. if is_attack => degrees,
            _ => USUAL_FACE_ANGLE,
        };
        let frames = (seconds * f64::from(duelist_worlds::TICK_RATE)).round() as Value;
        // The ring takes 0 for its own usual angle.
        (frames, ring_length(degrees, 0.0).max(1))
    }

    /// The fault has no place, as it is not the script's.
    pub(super) fn lack(&mut self, animation: u32) -> Status {
        let message =
            format!("the animation {animation} needs a `[moves.{animation}]` in a fighter file");
        let help = "its id is computed, so no placeholder was made for it".into();
        self.fault.get_or_insert(Fault::new(message, help, None).ending(Harm::Turn));
        Status::Failed
    }
}
