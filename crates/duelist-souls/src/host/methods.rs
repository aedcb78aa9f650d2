//! Answers a script's calls: the games' methods, which `api` lists, and the host's own hooks.

use duelist_worlds::ring::sense;

use super::{
    BATTLE_COUNT, Key, Turn,
    interrupts::Cause,
    numbers::{Reply, operand},
};
use crate::{
    api::{self, Op, Receiver},
    assume::{FORCE_ACT, Radii},
    lazy::{self, Num, Relation},
    vm::{Call, GoalId, Handle},
    vocabulary::Target,
};

type Answer = Result<Reply, String>;

/// A function that the host's own Lua calls, on no receiver.
type Hook = fn(&mut Turn<'_>, &Call<'_>) -> Answer;

/// Their names start with a dot, so that no script can call them.
const HOOKS: [(&str, Hook); 21] = [
    (".draw", |turn, call| turn.draw(call).map(Reply::from)),
    (".cooling", |turn, call| Ok(turn.is_cooling(call).into())),
    (".cooled", |turn, call| Ok(turn.cooled_weight(call).into())),
    (".read", |turn, call| tell(turn, call, Turn::read_variable)),
    (".wrote", |turn, call| tell(turn, call, Turn::wrote_variable)),
    (".wrote_table", |turn, call| tell(turn, call, Turn::wrote_table)),
    (".raise", |turn, call| tell(turn, call, Turn::raise)),
    (".is_lazy", |_, call| Ok(operand(call.arg(0)).is_some().into())),
    (".settle", settle),
    (".less", |turn, call| compare(turn, call, Relation::Less)),
    (".at_most", |turn, call| compare(turn, call, Relation::AtMost)),
    (".equal", |turn, call| compare(turn, call, Relation::Equal)),
    (".add", |turn, call| compute(turn, call, lazy::Op::Add)),
    (".sub", |turn, call| compute(turn, call, lazy::Op::Sub)),
    (".mul", |turn, call| compute(turn, call, lazy::Op::Mul)),
    (".div", |turn, call| compute(turn, call, lazy::Op::Div)),
    (".floor", |turn, call| compute(turn, call, lazy::Op::Floor)),
    (".ceil", |turn, call| compute(turn, call, lazy::Op::Ceil)),
    (".reached", |turn, call| tell(turn, call, Turn::reached)),
    (".entered", |turn, call| tell(turn, call, Turn::enter)),
    (".tested", |turn, call| tell(turn, call, Turn::tested)),
];

fn tell<'a>(turn: &mut Turn<'a>, call: &Call<'_>, hear: fn(&mut Turn<'a>, &Call<'_>)) -> Answer {
    hear(turn, call);
    Ok(Reply::Nil)
}

fn settle(turn: &mut Turn<'_>, call: &Call<'_>) -> Answer {
    Ok(match Handle::of(call.arg(0)) {
        Some(Handle::Lazy(term)) => turn.settle(Num::Lazy(term)).into(),
        other => other.map_or(Reply::Nil, Reply::Handle),
    })
}

fn operands(call: &Call<'_>) -> Option<(Num, Num)> {
    operand(call.arg(0)).zip(operand(call.arg(1)))
}

fn compare(turn: &mut Turn<'_>, call: &Call<'_>, relation: Relation) -> Answer {
    Ok(operands(call).map(|(a, b)| turn.holds(a, relation, b)).into())
}

fn compute(turn: &mut Turn<'_>, call: &Call<'_>, op: lazy::Op) -> Answer {
    Ok(operands(call).map(|(a, b)| turn.apply(a, op, b)).into())
}

/// Something that a script's Lua can call.
pub(crate) struct Callee {
    pub name: String,
    body: Body,
}

#[derive(Clone, Copy)]
enum Body {
    Method(Op, Receiver),
    Hook(Hook),
}

impl Callee {
    /// The hooks, the methods that are worked out, and these, which assumptions answer.
    pub(crate) fn all<'a>(assumed: impl Iterator<Item = &'a str>) -> Vec<Callee> {
        let hooks = HOOKS.into_iter().map(|(name, hook)| (name, Body::Hook(hook)));
        let methods = api::worked_out().map(|(name, it)| (name, Body::Method(it.op, it.receiver)));
        let assumed = assumed.map(|name| (name, Body::Method(Op::Assumed, Receiver::Either)));
        let callee = |(name, body): (&str, Body)| Callee { name: name.into(), body };
        hooks.chain(methods).map(callee).chain(assumed.map(callee)).collect()
    }

    pub(super) fn answer(&self, turn: &mut Turn<'_>, call: &Call<'_>) -> Answer {
        let name = &self.name;
        let (op, receiver) = match self.body {
            Body::Hook(hook) => return hook(turn, call),
            Body::Method(op, receiver) => (op, receiver),
        };
        let goal = match (Handle::of(call.arg(0)), receiver) {
            (Some(Handle::Ai), Receiver::Goal) => {
                return Err(format!("'{name}' is a method of a goal, not of the AI"));
            }
            (Some(Handle::Goal(_)), Receiver::Ai) => {
                return Err(format!("'{name}' is a method of the AI, not of a goal"));
            }
            (Some(Handle::Lazy(_)), _) => return Err("attempt to index a number value".into()),
            (None, _) => {
                return Err(format!("'{name}' is called with a dot, where it needs a colon"));
            }
            (Some(Handle::Ai), _) => None,
            (Some(Handle::Goal(goal)), _) => Some(goal),
        };
        turn.perform(op, name, goal, call)
    }
}

/// Converts the value of each arm into a [`Reply`].
macro_rules! reply_to {
    ($op:ident { $($pattern:pat => $value:expr,)* }) => {
        Ok(match $op { $($pattern => Reply::from($value),)* })
    };
}

/// Gives `then` what the argument at 1 stands for.
macro_rules! with {
    ($turn:ident.$read:ident($call:ident), |$it:ident| $then:expr) => {{
        let $it = $turn.$read($call, 1);
        $then
    }};
}

impl Turn<'_> {
    /// `receiver` is the goal that the method is called on, or `None` for the AI.
    fn perform(&mut self, op: Op, name: &str, receiver: Option<GoalId>, call: &Call<'_>) -> Answer {
        self.check_store()?;
        if self.own.rehearsal.is_some() {
            self.tell_if_unstaged(op, name, receiver);
        }
        // The AI's own goals are the children of the root.
        let goal = receiver.unwrap_or(self.own.tree.root());
        reply_to!(op {
            Op::RollInt => self.roll_int(call),
            Op::RollFloat => self.roll_float(call),
            Op::Remainder => self.settled(call, 1) % self.settled(call, 2),

            Op::Distance => with!(self.target(call), |to| self.gap(to)),
            Op::OriginDistance => with!(self.target(call), |to| self.distance(to, Radii::NONE)),
            Op::DistanceBetween => self.gap_between(call),
            Op::NamedDistance => with!(self.settled(call), |constant| self.length(constant)),
            Op::HitRadius => with!(self.target(call), |of| self.radius_of(of)),
            Op::AngleTo =>
                with!(self.target(call), |to| self.angle(Target::Own, to).unwrap_or_default()),
            Op::AngleFrom =>
                with!(self.target(call), |of| self.angle(of, Target::Own).unwrap_or_default()),
            Op::InOwnSector => with!(self.own_sector(call), |sector| self.is_inside(sector)),
            Op::InSector => self.is_in_sector(call, 5),
            Op::InSectorWithHeight => self.is_in_sector(call, 6),
            Op::IsLooking => self.is_looking(call),

            Op::Walkable => self.walkable(call),
            Op::WalkableAtAngle => self.walkable_at_angle(call),
            Op::IsWalkable => self.is_walkable(call),

            Op::HealthShare => with!(self.target(call), |of| self.hp_rate(of)),
            Op::HealthPoints => with!(self.target(call), |of| self.hp(of)),
            Op::HasEffect => self.has_effect(call),
            Op::IsGuarding => with!(self.target(call), |who| self.is_guarding(who)),
            Op::IsAttacking => self.own.tree.errand.is_attacking(),
            Op::HasLanded => self.own.tree.errand.has_landed(),
            Op::BattleCount => BATTLE_COUNT,
            Op::BattleGoalId => self.setup.file_number.or(self.own.tree.battle),

            Op::Number => with!(self.settled(call), |at| self.number(Key::number(receiver, at))),
            Op::SetNumber =>
                with!(self.settled(call), |at| self.write(Key::number(receiver, at), call)),
            Op::Timer => with!(self.settled(call), |at| self.timer(Key::timer(receiver, at))),
            Op::IsTimerOver => with!(self.settled(call), |at| {
                let left = self.timer(Key::timer(receiver, at));
                self.at_most(left, 0.0)
            }),
            Op::SetTimer =>
                with!(self.settled(call), |at| self.write(Key::timer(receiver, at), call)),
            Op::NamedNumber => self.number(Key::named(call)),
            Op::SetNamedNumber => self.write(Key::named(call), call),
            Op::SetNumberLater => self.defer(goal, call, Key::number),
            Op::SetTimerLater => self.defer(goal, call, Key::timer),

            Op::TimeSinceAttack => self.passed_time(call),
            Op::CoolingLeft => with!(self.settled(call), |id| self.cooling_left(id as u32)),
            Op::HasCooled => with!(self.settled(call), |id| self.has_cooled(id as u32)),
            Op::RegisterInterval => self.register_interval(call),

            Op::AddTopGoal | Op::AddSubGoal => self.add_goal(goal, call, false)?,
            Op::AddSubGoalInFront => self.add_goal(goal, call, true)?,
            Op::ClearTopGoals | Op::ClearSubGoals => self.clear_goals(goal, call),
            Op::Replan => self.replan(call),
            Op::IsGoalRunning => with!(self.settled(call), |kind| self.is_running(kind)),
            Op::SubGoalCount => self.read_goal(goal, |it| Some((it.children.len() as f64).into())),
            Op::Param => self.param(goal, call),
            Op::Life => self.life_left(goal),
            Op::LastResult => self.last_result(goal),
            Op::SetFailedEnd => self.set_failed_end(goal, call),
            Op::SetLifeEnd => self.set_life_end(goal, call),
            Op::SetRange => self.set_range(goal, call),

            Op::IsInterrupt => self.is_interrupt(call),
            Op::ObserveEffect => self.observe_effect(call, true)?,
            Op::ForgetEffect => self.observe_effect(call, false)?,
            Op::HasEffectBegun => self.is_raised_for(Cause::EffectBegins, call),
            Op::NthEffectBegun => self.nth_raised(Cause::EffectBegins, call, 1),
            Op::EffectsBegun => self.count_raised(Cause::EffectBegins),
            Op::HasEffectEnded => self.is_raised_for(Cause::EffectEnds, call),
            Op::NthEffectEnded => self.nth_raised(Cause::EffectEnds, call, 1),
            Op::EffectsEnded => self.count_raised(Cause::EffectEnds),
            Op::ObserveArea => self.observe_area(call, 6)?,
            Op::ObserveAreaWithHeight => self.observe_area(call, 7)?,
            Op::ForgetArea => with!(self.settled(call), |at| self.forget_area(at)),
            Op::InObservedArea => self.is_inside_observed(call),
            Op::NthAreaCrossed => self.nth_crossing(call),
            Op::AreasCrossed => self.count_crossings(call),
            Op::HasLeftRange => self.is_raised_for(Cause::OutOfRange, call),

            Op::ForcedAct => self.assumed_number(FORCE_ACT),
            Op::ReportAct => (),

            // A goal's setters give the goal back.
            Op::Assumed => match self.assumed_answer(name, call)? {
                Reply::Nil => receiver.into(),
                reply => reply,
            },
        })
    }

    /// For `(origin, target, dir, width, ...)`, with the radius at `radius_at`.
    fn is_in_sector(&mut self, call: &Call<'_>, radius_at: usize) -> bool {
        let sector = self.sector(call, 1, radius_at);
        self.is_inside(sector)
    }

    fn is_guarding(&mut self, who: Target) -> bool {
        match who {
            Target::Own => {
                self.tell_comparison(|| "asks whether it is guarding".into());
                self.own.tree.errand.is_guarding
            }
            Target::Enemy(0) => self.condition(sense::RIVAL_GUARDING),
            _ => false,
        }
    }
}
