//! The methods of `ai` and `goal`, in one table.
//!
//! The host answers each [`Op`], and the flow analysis and the lints go by the other columns, so
//! neither knows a method by a name of its own. The methods that the ring has no answer for are
//! listed in `data/defaults.txt`, and get their columns from the value that is assumed for them.

use std::{
    collections::{BTreeMap, HashMap},
    sync::LazyLock,
};

use crate::syntax::Call;

/// A method, under whichever of its names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Method {
    /// The first of its names.
    pub name: &'static str,
    pub op: Op,
    pub receiver: Receiver,
    pub gives: Gives,
    pub kind: Kind,
}

/// What a method is called on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Receiver {
    Ai,
    Goal,
    Either,
}

/// What a method returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gives {
    Number,
    Flag,
    Goal,
    Nothing,
}

/// Where a method's answer comes from, or what the method changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// It rolls the dice.
    Roll,
    /// It reads something that stays the same throughout a callback.
    Sense,
    /// A sense that is a distance.
    Distance,
    /// A sense that is a share of full health.
    Health,
    /// A sense that is the id of the effect that raised the interrupt.
    Arrival,
    /// It reads a number, a timer or a counter.
    Memory,
    /// It reads the goals or the observers, which a callback can change.
    Plan,
    /// It sets a number or a timer, now or when a goal's turn comes.
    Write,
    /// It changes something else.
    Command,
}

/// Declares [`Op`] and `TABLE` from rows of `Op: receiver, gives, kind = names`.
macro_rules! methods {
    ($($op:ident: $receiver:ident, $gives:ident, $kind:ident = $name:literal $($alias:literal)*;)*) => {
        /// What a method does.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Op {
            $($op,)*
            /// It gives the value that is assumed for it.
            Assumed,
        }

        /// Each method that the host works out, with all its names.
        const TABLE: &[(Method, &[&str])] = &[$((
            Method {
                name: $name,
                op: Op::$op,
                receiver: Receiver::$receiver,
                gives: Gives::$gives,
                kind: Kind::$kind,
            },
            &[$name $(, $alias)*],
        ),)*];
    };
}

methods! {
    RollInt: Ai, Number, Roll = "GetRandam_Int";
    RollFloat: Ai, Number, Roll = "GetRandam_Float";
    Remainder: Ai, Number, Sense = "Mod";

    Distance: Ai, Number, Distance = "GetDist" "GetDistXZ" "GetDist_Point";
    OriginDistance: Ai, Number, Distance = "GetOriginDist";
    DistanceBetween: Ai, Number, Distance = "GetDistAtoB";
    NamedDistance: Ai, Number, Sense = "GetDistParam";
    HitRadius: Ai, Number, Sense = "GetMapHitRadius";
    AngleTo: Ai, Number, Sense = "GetToTargetAngle";
    AngleFrom: Ai, Number, Sense = "GetRelativeAngleFromTarget";
    InOwnSector: Ai, Flag, Sense = "IsInsideTarget";
    InSector: Ai, Flag, Sense = "IsInsideTargetEx";
    InSectorWithHeight: Ai, Flag, Sense = "IsInsideTargetCustom";
    IsLooking: Ai, Flag, Sense = "IsLookToTarget";

    Walkable: Ai, Number, Sense = "GetExistMeshOnLineDist" "GetExistMeshOnLineDistEx";
    WalkableAtAngle: Ai, Number, Sense =
        "GetExistMeshOnLineDistSpecifyAngle" "GetExistMeshOnLineDistSpecifyAngleEx";
    IsWalkable: Ai, Flag, Sense = "IsExistMeshOnLine" "IsExistMeshOnLineEx" "IsOnNearMeshByPos";

    HealthShare: Ai, Number, Health = "GetHpRate";
    HealthPoints: Ai, Number, Sense = "GetHp";
    HasEffect: Ai, Flag, Sense = "HasSpecialEffectId";
    IsGuarding: Ai, Flag, Sense = "IsTargetGuard";
    IsAttacking: Ai, Flag, Sense = "IsStartAttack";
    HasLanded: Ai, Flag, Sense = "IsHitAttack";
    BattleCount: Ai, Number, Sense = "GetChangeBattleStateCount";
    BattleGoalId: Either, Number, Sense = "GetBattleGoalId";

    Number: Either, Number, Memory = "GetNumber";
    SetNumber: Either, Nothing, Write = "SetNumber";
    Timer: Either, Number, Memory = "GetTimer";
    IsTimerOver: Either, Flag, Memory = "IsFinishTimer";
    SetTimer: Either, Nothing, Write = "SetTimer";
    NamedNumber: Ai, Number, Memory = "GetStringIndexedNumber";
    SetNamedNumber: Ai, Nothing, Write = "SetStringIndexedNumber";
    SetNumberLater: Goal, Goal, Write = "TimingSetNumber";
    SetTimerLater: Goal, Goal, Write = "TimingSetTimer";

    TimeSinceAttack: Ai, Number, Memory = "GetAttackPassedTime";
    CoolingLeft: Ai, Number, Memory = "GetRemainingAttackCoolTime";
    HasCooled: Ai, Flag, Memory = "IsFinishAttackCoolTime";
    RegisterInterval: Ai, Number, Command = "RegistAttackTimeInterval";

    AddTopGoal: Ai, Goal, Command = "AddTopGoal";
    ClearTopGoals: Ai, Nothing, Command = "ClearTopGoal";
    Replan: Ai, Nothing, Command = "Replaning" "Replanning";
    IsGoalRunning: Ai, Flag, Plan = "IsActiveGoal";
    AddSubGoal: Goal, Goal, Command = "AddSubGoal";
    AddSubGoalInFront: Goal, Goal, Command = "AddSubGoal_Front";
    ClearSubGoals: Goal, Nothing, Command = "ClearSubGoal";
    SubGoalCount: Goal, Number, Plan = "GetSubGoalNum";
    Param: Goal, Number, Plan = "GetParam";
    Life: Goal, Number, Plan = "GetLife";
    LastResult: Goal, Number, Plan = "GetLastSubGoalResult";
    SetFailedEnd: Goal, Goal, Command = "SetFailedEndOption";
    SetLifeEnd: Goal, Goal, Command = "SetLifeEndSuccess";
    SetRange: Goal, Goal, Command = "SetTargetRange";

    IsInterrupt: Ai, Flag, Sense = "IsInterupt";
    ObserveEffect: Ai, Nothing, Command = "AddObserveSpecialEffectAttribute";
    ForgetEffect: Ai, Nothing, Command = "DeleteObserveSpecialEffectAttribute";
    HasEffectBegun: Ai, Flag, Sense = "GetSpecialEffectActivateInterruptId";
    NthEffectBegun: Ai, Number, Arrival = "GetSpecialEffectActivateInterruptType";
    EffectsBegun: Ai, Number, Sense = "GetSpecialEffectActivateInterruptNum";
    HasEffectEnded: Ai, Flag, Sense =
        "GetSpecialEffectInactivateInterruptId" "GetSpecialEffectDeactivateInterruptId";
    NthEffectEnded: Ai, Number, Arrival = "GetSpecialEffectInactivateInterruptType";
    EffectsEnded: Ai, Number, Sense = "GetSpecialEffectInactivateInterruptNum";
    ObserveArea: Ai, Nothing, Command = "AddObserveArea";
    ObserveAreaWithHeight: Ai, Nothing, Command = "AddObserveAreaCustom";
    ForgetArea: Ai, Nothing, Command = "DeleteObserve" "DeleteObserveArea";
    InObservedArea: Ai, Flag, Plan = "IsInsideObserve" "IsInsideObserveArea";
    NthAreaCrossed: Ai, Number, Sense = "GetAreaObserveSlot";
    AreasCrossed: Ai, Number, Sense = "GetAreaObserveSlotNum";
    HasLeftRange: Ai, Flag, Sense = "IsTargetOutOfRangeInterruptSlot";

    ForcedAct: Ai, Number, Sense = "DbgGetForceActIdx";
    ReportAct: Ai, Nothing, Command = "DbgSetLastActIdx" "DbgSetLastKengekiActIdx";
}

/// The value and the meaning of each method in `data/defaults.txt`.
pub(crate) static DEFAULTS: LazyLock<BTreeMap<&str, (&str, &str)>> = LazyLock::new(|| {
    let rows = include_str!("../data/defaults.txt").lines().filter(|row| !row.starts_with('#'));
    let methods = rows.flat_map(|row: &'static str| {
        let mut cells = row.split('|').map(str::trim);
        let [names, value, about] = [(); 3].map(|()| cells.next().unwrap_or(""));
        names.split_whitespace().map(move |name| (name, (value, about)))
    });
    methods.collect()
});

static BY_NAME: LazyLock<HashMap<&str, Method>> = LazyLock::new(|| {
    let assumed = DEFAULTS.iter().map(|(&name, &(value, _))| (name, Method::assumed(name, value)));
    worked_out().chain(assumed).collect()
});

/// Each name of each method that the host works out.
pub(crate) fn worked_out() -> impl Iterator<Item = (&'static str, Method)> {
    TABLE.iter().flat_map(|&(method, names)| names.iter().map(move |&name| (name, method)))
}

/// Whether the host works this method out, and so needs no assumption for it.
pub(crate) fn is_built_in(name: &str) -> bool {
    Method::named(name).is_some_and(|method| method.op != Op::Assumed)
}

/// Every method that Duelist knows the games to have.
pub(crate) fn method_names() -> impl Iterator<Item = &'static str> {
    let real = DEFAULTS.iter().filter(|(_, (_, about))| !about.starts_with("probably a slip"));
    worked_out().map(|(name, _)| name).chain(real.map(|(&name, _)| name))
}

/// The value to assume for a method that Duelist has never heard of, by what its name suggests.
pub(crate) fn guessed_value(name: &str) -> &'static str {
    if ["Is", "Has", "Can", "Check"].iter().any(|word| name.starts_with(word)) {
        "false"
    } else if name.starts_with("Get") {
        "0"
    } else {
        "nil"
    }
}

/// Whether a method changes nothing, and gives the same when it is called again at once.
pub(crate) fn only_reads(name: &str) -> bool {
    match Method::named(name) {
        Some(method) => !matches!(method.kind, Kind::Roll | Kind::Write | Kind::Command),
        None => guessed_value(name) != "nil" && !name.contains("Rand"),
    }
}

impl Method {
    pub(crate) fn named(name: &str) -> Option<Method> {
        BY_NAME.get(name).copied()
    }

    /// The method that a call with a colon names.
    pub(crate) fn called_by(call: &Call) -> Option<Method> {
        Method::named(&call.method.as_ref()?.text)
    }

    fn assumed(name: &'static str, value: &str) -> Method {
        let (gives, kind) = match value {
            "nil" => (Gives::Nothing, Kind::Command),
            "true" | "false" => (Gives::Flag, Kind::Sense),
            _ => (Gives::Number, Kind::Sense),
        };
        Method { name, op: Op::Assumed, receiver: Receiver::Either, gives, kind }
    }
}

#[cfg(test)]
mod tests;
