//! Every call that the host works out, by name. The rest are in `data/defaults.txt`.

use duelist_worlds::ring::sense;

use super::{
    Key, Turn,
    interrupts::Cause,
    numbers::{Reply, operand, parameter},
};
use crate::{
    assume::{DEFAULTS, Radii},
    lazy::{Num, Op, Relation},
    vm::{Call, GoalId, Handle},
    vocabulary::Target,
};

type Answer = Result<Reply, String>;

/// How a call is answered, by what it can be called on.
#[derive(Clone, Copy)]
enum Body {
    Ai(fn(&mut Turn<'_>, &Call<'_>) -> Answer),
    Goal(fn(&mut Turn<'_>, &Call<'_>, GoalId) -> Answer),
    Either(fn(&mut Turn<'_>, &Call<'_>, Option<GoalId>) -> Answer),
    /// Called by the host's own Lua, on nothing.
    Hook(fn(&mut Turn<'_>, &Call<'_>) -> Answer),
    /// Answered by an assumption.
    Neutral,
}

pub(crate) struct Method {
    pub name: String,
    body: Body,
}

/// Each entry is some names, and an expression of anything that converts into a [`Reply`].
macro_rules! table {
    ($($kind:ident $args:tt { $($($name:literal)|+ => $body:expr,)* })*) => {
        &[$($((&[$($name),+], table!(@ $kind $args $body)),)*)*]
    };
    (@ $kind:ident ($($arg:ident),*) $body:expr) => {
        Body::$kind(|$(#[allow(unused_variables)] $arg),*| Ok(Reply::from($body)))
    };
}

/// Gives `then` what the argument at 1 stands for.
macro_rules! with {
    ($turn:ident.$read:ident($call:ident), |$it:ident| $then:expr) => {{
        let $it = $turn.$read($call, 1);
        $then
    }};
}

static WORKED_OUT: &[(&[&str], Body)] = table! {
    Ai(t, call) {
        "GetRandam_Int" => t.roll_int(call),
        "GetRandam_Float" => t.roll_float(call),
        "Mod" => with!(t.settled(call), |number| number % t.settled(call, 2)),

        "GetDist" | "GetDistXZ" | "GetDist_Point" => with!(t.target(call), |to| t.gap(to)),
        "GetOriginDist" => with!(t.target(call), |to| t.distance(to, Radii::NONE)),
        "GetDistAtoB" => t.gap_between(call),
        "GetDistParam" => with!(t.settled(call), |name| t.length(name)),
        "GetMapHitRadius" => with!(t.target(call), |of| t.radius_of(of)),
        "GetToTargetAngle" =>
            with!(t.target(call), |to| t.angle(Target::Own, to).unwrap_or_default()),
        "GetRelativeAngleFromTarget" =>
            with!(t.target(call), |of| t.angle(of, Target::Own).unwrap_or_default()),
        "IsInsideTarget" => { let sector = t.own_sector(call, 1); t.is_inside(sector) },
        "IsInsideTargetEx" => { let sector = t.sector(call, 1, 5); t.is_inside(sector) },
        "IsInsideTargetCustom" => { let sector = t.sector(call, 1, 6); t.is_inside(sector) },
        "IsLookToTarget" => t.is_looking(call),

        "GetExistMeshOnLineDist" | "GetExistMeshOnLineDistEx" => t.walkable(call),
        "GetExistMeshOnLineDistSpecifyAngle" | "GetExistMeshOnLineDistSpecifyAngleEx" =>
            t.walkable_at_angle(call),
        "IsExistMeshOnLine" | "IsExistMeshOnLineEx" | "IsOnNearMeshByPos" =>
            t.walkable(call) == parameter(call.arg(3)),

        "GetHpRate" => with!(t.target(call), |of| t.hp_rate(of)),
        "GetHp" => with!(t.target(call), |of| t.hp(of)),
        "HasSpecialEffectId" => t.has_effect(call),
        "IsTargetGuard" => match t.target(call, 1) {
            Target::Own => t.own.tree.errand.is_guarding,
            target => target == Target::Enemy(0) && t.sense(sense::RIVAL_GUARDING) != 0,
        },
        "IsStartAttack" => t.own.tree.errand.is_attacking(),
        "IsHitAttack" => t.own.tree.errand.has_landed(),

        "GetStringIndexedNumber" => t.number(Key::named(call)),
        "SetStringIndexedNumber" => t.write(Key::named(call), call),
        "GetAttackPassedTime" => t.passed_time(call),
        "RegistAttackTimeInterval" => t.register_interval(call),
        "GetRemainingAttackCoolTime" => with!(t.settled(call), |id| t.cooling_left(id as u32)),

        "AddTopGoal" => t.add_goal(t.own.tree.root(), call, false)?,
        "ClearTopGoal" => t.clear_goals(t.own.tree.root(), call),
        "Replaning" | "Replanning" => t.replan(call),
        "IsActiveGoal" => with!(t.settled(call), |kind| t.is_running(kind)),

        "IsInterupt" => t.is_interrupt(call),
        "AddObserveSpecialEffectAttribute" => t.observe_effect(call, true),
        "DeleteObserveSpecialEffectAttribute" => t.observe_effect(call, false),
        "GetSpecialEffectActivateInterruptId" => t.is_raised_for(Cause::EffectBegins, call),
        "GetSpecialEffectActivateInterruptType" => t.nth_raised(Cause::EffectBegins, call, 1),
        "GetSpecialEffectActivateInterruptNum" => t.count_raised(Cause::EffectBegins),
        "GetSpecialEffectInactivateInterruptId" | "GetSpecialEffectDeactivateInterruptId" =>
            t.is_raised_for(Cause::EffectEnds, call),
        "GetSpecialEffectInactivateInterruptType" => t.nth_raised(Cause::EffectEnds, call, 1),
        "GetSpecialEffectInactivateInterruptNum" => t.count_raised(Cause::EffectEnds),
        "AddObserveArea" => t.observe_area(call, 6),
        "AddObserveAreaCustom" => t.observe_area(call, 7),
        "DeleteObserve" | "DeleteObserveArea" =>
            with!(t.settled(call), |slot| t.own.interrupts.forget_area(slot)),
        "IsInsideObserve" | "IsInsideObserveArea" => t.is_inside_observed(call),
        "GetAreaObserveSlot" => t.nth_crossing(call),
        "GetAreaObserveSlotNum" => t.count_crossings(call),
        "IsTargetOutOfRangeInterruptSlot" => t.is_raised_for(Cause::OutOfRange, call),

        "DbgGetForceActIdx" => t.assumed_number(crate::assume::FORCE_ACT),
        "DbgSetLastActIdx" | "DbgSetLastKengekiActIdx" => (),
    }
    Goal(t, call, goal) {
        "AddSubGoal" => t.add_goal(goal, call, false)?,
        "AddSubGoal_Front" => t.add_goal(goal, call, true)?,
        "ClearSubGoal" => t.clear_goals(goal, call),
        "GetSubGoalNum" => t.read_goal(goal, |it| Some((it.children.len() as f64).into())),
        "GetParam" => t.param(goal, call),
        "GetLife" => t.life_left(goal),
        "GetLastSubGoalResult" => t.last_result(goal),
        "SetFailedEndOption" => t.set_failed_end(goal, call),
        "SetLifeEndSuccess" => t.set_life_end(goal, call),
        "SetTargetRange" => t.set_range(goal, call),
        "TimingSetNumber" => t.defer(goal, call, Key::number),
        "TimingSetTimer" => t.defer(goal, call, Key::timer),
    }
    Either(t, call, goal) {
        "GetNumber" => with!(t.settled(call), |slot| t.number(Key::number(goal, slot))),
        "SetNumber" => with!(t.settled(call), |slot| t.write(Key::number(goal, slot), call)),
        "GetTimer" => with!(t.settled(call), |slot| t.timer(Key::timer(goal, slot))),
        "SetTimer" => with!(t.settled(call), |slot| t.write(Key::timer(goal, slot), call)),
        "IsFinishTimer" =>
            with!(t.settled(call), |slot| t.timer(Key::timer(goal, slot)) == Num::default()),
        "GetBattleGoalId" => t.setup.file_number.or(t.own.tree.battle),
    }
    Hook(t, call) {
        ".draw" => t.draw(call)?,
        ".cooling" => t.is_cooling(call),
        ".raise" => t.raise(call),

        ".is_lazy" => operand(call.arg(0)).is_some(),
        ".settle" => match Handle::of(call.arg(0)) {
            Some(Handle::Lazy(term)) => t.settle(Num::Lazy(term)).into(),
            other => other.map_or(Reply::Nil, Reply::Handle),
        },
        ".less" => operands(call).map(|(a, b)| t.holds(a, Relation::Less, b)),
        ".at_most" => operands(call).map(|(a, b)| t.holds(a, Relation::AtMost, b)),
        ".equal" => operands(call).map(|(a, b)| t.holds(a, Relation::Equal, b)),
        ".add" => operands(call).map(|(a, b)| t.apply(a, Op::Add, b)),
        ".sub" => operands(call).map(|(a, b)| t.apply(a, Op::Sub, b)),
        ".mul" => operands(call).map(|(a, b)| t.apply(a, Op::Mul, b)),
        ".div" => operands(call).map(|(a, b)| t.apply(a, Op::Div, b)),
        ".floor" => operands(call).map(|(a, b)| t.apply(a, Op::Floor, b)),
        ".ceil" => operands(call).map(|(a, b)| t.apply(a, Op::Ceil, b)),

        ".reached" => t.reached(call),
        ".entered" => t.enter(call),
        ".tested" => t.tested(call),
    }
};

fn operands(call: &Call<'_>) -> Option<(Num, Num)> {
    operand(call.arg(0)).zip(operand(call.arg(1)))
}

/// Whether the host works this method out, and so needs no assumption for it.
pub(crate) fn is_built_in(name: &str) -> bool {
    WORKED_OUT.iter().any(|(names, _)| names.contains(&name))
}

/// Every method that Duelist knows the games to have.
pub(crate) fn method_names() -> impl Iterator<Item = &'static str> {
    let worked_out = WORKED_OUT.iter().flat_map(|(names, _)| names.iter().copied());
    let is_slip = |about: &str| about.starts_with("probably a slip");
    let neutral =
        DEFAULTS.iter().filter(move |(_, (_, about))| !is_slip(about)).map(|(name, _)| *name);
    worked_out.filter(|name| !name.starts_with('.')).chain(neutral)
}

impl Method {
    /// Those that are worked out, and then these, which assumptions answer.
    pub(crate) fn all<'a>(neutral: impl Iterator<Item = &'a str>) -> Vec<Method> {
        let own = WORKED_OUT
            .iter()
            .flat_map(|&(names, body)| names.iter().map(move |&name| (name, body)));
        let all = own.chain(neutral.map(|name| (name, Body::Neutral)));
        all.map(|(name, body)| Method { name: name.into(), body }).collect()
    }

    pub(super) fn answer(&self, turn: &mut Turn<'_>, call: &Call<'_>) -> Answer {
        let name = &self.name;
        match (self.body, Handle::of(call.arg(0))) {
            (Body::Hook(answer), _) | (Body::Ai(answer), Some(Handle::Ai)) => answer(turn, call),
            (Body::Goal(answer), Some(Handle::Goal(goal))) => answer(turn, call, goal),
            (Body::Either(answer), Some(Handle::Ai)) => answer(turn, call, None),
            (Body::Either(answer), Some(Handle::Goal(goal))) => answer(turn, call, Some(goal)),
            (Body::Neutral, Some(Handle::Ai)) => turn.assumed(name),
            // A goal's setters give the goal back.
            (Body::Neutral, Some(Handle::Goal(goal))) => turn
                .assumed(name)
                .map(|reply| if reply == Reply::Nil { goal.into() } else { reply }),
            (_, Some(Handle::Ai)) => Err(format!("'{name}' is a method of a goal, not of the AI")),
            (_, Some(Handle::Goal(_))) => {
                Err(format!("'{name}' is a method of the AI, not of a goal"))
            }
            (_, Some(Handle::Lazy(_))) => Err("attempt to index a number value".into()),
            (_, None) => Err(format!("'{name}' is called with a dot, where it needs a colon")),
        }
    }
}
