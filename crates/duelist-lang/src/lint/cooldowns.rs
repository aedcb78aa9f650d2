//! Finds the moves that get round their cooldowns, and the cooldowns that do nothing.

use std::collections::{BTreeMap, HashMap};

use duelist_core::{ActionId, Site, Type, Value};

use super::{
    Code, Remark, action_name,
    minds::{Minds, Question},
    space::Space,
};
use crate::{
    Program,
    ir::{CooldownId, Role},
    symbolic::{OrderVisit, Term, ValueSet, Visit, VisitKind},
    tree::Lines,
};

/// What a scan has seen of cooldowns.
#[derive(Default)]
pub(super) struct Cooldowns {
    /// Each cooldown of a pick, and whether it can make a difference.
    matters: BTreeMap<Site, bool>,
    /// The actions that are ordered under a cooldown of their own, with the shortest such cooldown.
    cooled: HashMap<ActionId, Wait>,
    /// The other orders of actions that have a clock, by the statement that names the action.
    uncooled: BTreeMap<(Site, ActionId), Uncooled>,
    /// The orders of a move that their arm has ordered already, with the site of its cooldown.
    repeats: BTreeMap<(Site, ActionId), Site>,
}

#[derive(Clone, Copy)]
struct Wait {
    site: Site,
    /// The least that it can be.
    length: Value,
}

#[derive(Default)]
struct Uncooled {
    /// Each time that it is ordered: the condition for that, and `since` of the action.
    orders: Vec<(Term, Term)>,
    /// One of those names the action, where the others read a variable that might hold any move.
    is_named: bool,
}

/// An arm with a cooldown, whose body is being gone through.
struct OpenArm {
    wait: Wait,
    /// Each action that it follows, with the conditions that it has been queued, and that it has been
    /// done at once.
    ordered: BTreeMap<ActionId, [Term; 2]>,
}

/// An order that no cooldown holds back.
pub(super) struct Bypass {
    site: Site,
    action: ActionId,
    wait: Wait,
    /// Tests of `since` lie on every way to it.
    is_tested: bool,
    is_named: bool,
}

impl Cooldowns {
    /// Goes through one run. If it is not `in_context`, the arms round it are not known.
    pub(super) fn note_visits(
        &mut self,
        space: &mut Space<'_>,
        visits: &[Visit],
        in_context: bool,
    ) {
        let mut arms = Vec::new();
        for &Visit { guard, ref kind, is_in_change } in visits {
            match kind {
                _ if is_in_change && !matches!(kind, VisitKind::Cleared) => {}
                VisitKind::Pick(_, contenders) => self.note_pick(space, guard, contenders),
                &VisitKind::Cooling(site, weight)
                    if self.matters.get(&site) != Some(&true)
                        && space.may_be(guard, weight, &ValueSet::at_most(0)) =>
                {
                    self.matters.insert(site, true);
                }
                &VisitKind::ArmBegins(id, length) => arms.push(open_arm(space.program, id, length)),
                VisitKind::ArmEnds => drop(arms.pop()),
                VisitKind::Cleared => {
                    let is_kept = space.terms.not(guard);
                    for [queued, _] in arms.iter_mut().flat_map(|arm| arm.ordered.values_mut()) {
                        *queued = space.terms.and(*queued, is_kept);
                    }
                }
                VisitKind::Order(order) => {
                    self.note_order(space, guard, order, &mut arms, in_context);
                }
                _ => {}
            }
        }
    }

    /// A cooldown matters if another arm can have weight beside its own.
    fn note_pick(
        &mut self,
        space: &mut Space<'_>,
        guard: Term,
        arms: &[(Term, Option<CooldownId>)],
    ) {
        let contenders: Vec<_> = arms.iter().map(|&(contends, _)| contends).collect();
        for (at, &(contends, cooldown)) in arms.iter().enumerate() {
            let Some(id) = cooldown else { continue };
            let site = space.program.tree.cooldowns[id.0 as usize].site;
            let has_weight = space.terms.and(guard, contends);
            if self.matters.get(&site) == Some(&true) || !space.may_hold(has_weight) {
                continue;
            }
            let mut rivals = contenders[..at].iter().chain(&contenders[at + 1..]);
            let has_rival = rivals.any(|&rival| {
                space.has_stopped_searching() || space.may_both_hold(has_weight, rival)
            });
            self.matters.insert(site, has_rival);
        }
    }

    fn note_order(
        &mut self,
        space: &mut Space<'_>,
        guard: Term,
        order: &OrderVisit,
        arms: &mut [OpenArm],
        in_context: bool,
    ) {
        if order.since.is_empty() {
            return;
        }
        let actions = space.actions_where(guard, order);
        let site = order.origin.site;
        for &(action, since) in order.since.iter().filter(|it| actions.contains(it.0.0 as Value)) {
            let is_this = space.terms.is(order.action, action.0 as Value);
            let orders_it = space.terms.and(guard, is_this);
            let is_named = !space.is_any_move(&actions);
            let Some(arm) = arms.iter_mut().find(|arm| arm.ordered.contains_key(&action)) else {
                if in_context {
                    let uncooled = self.uncooled.entry((site, action)).or_default();
                    uncooled.orders.push((orders_it, since));
                    uncooled.is_named |= is_named;
                }
                continue;
            };
            let shortest = self.cooled.entry(action).or_insert(arm.wait);
            if arm.wait.length < shortest.length {
                *shortest = arm.wait;
            }
            let earlier = arm.ordered.entry(action).or_insert([Term::FALSE; 2]);
            let was_ordered = space.terms.or(earlier[0], earlier[1]);
            let repeats = space.terms.and(orders_it, was_ordered);
            let schema = &space.program.schema;
            let is_move = schema.moves().is_none() || schema.is_move(action);
            if is_move && is_named && in_context && space.does_hold(repeats) {
                self.repeats.insert((site, action), arm.wait.site);
            }
            let of_its_kind = &mut earlier[usize::from(order.is_instant)];
            *of_its_kind = space.terms.or(*of_its_kind, orders_it);
        }
    }

    /// The orders that can come while their action cools. `space` is that of the scan.
    pub(super) fn bypasses(&self, space: &mut Space<'_>) -> Vec<Bypass> {
        let mut found = Vec::new();
        for (&(site, action), uncooled) in &self.uncooled {
            let Some(&wait) = self.cooled.get(&action) else { continue };
            let mut may_come = |since: ValueSet| {
                uncooled.orders.iter().any(|&(guard, clock)| space.may_be(guard, clock, &since))
            };
            // In a scan a clock can show any value, so only a test on the way keeps it from the least.
            let is_tested = !may_come(ValueSet::only(Value::MIN));
            // A test that lets it be below 0 has a bound that is not known, and may be long enough.
            let waits_less = is_tested
                && !may_come(ValueSet::at_most(-1))
                && may_come(ValueSet::between(0, wait.length.saturating_sub(1)));
            if !is_tested || waits_less {
                found.push(Bypass { site, action, wait, is_tested, is_named: uncooled.is_named });
            }
        }
        found
    }

    pub(super) fn remarks(&self, program: &Program, lines: &Lines) -> Vec<Remark> {
        let idle = self.matters.iter().filter(|(_, matters)| !**matters).map(|(&site, _)| {
            let message =
                "this cooldown does nothing: its arm stands alone, and wins with any weight";
            let help = "give the pick another arm to draw while this one is cooling";
            Remark::new(Code::CooldownBypass, program.span(site), message, help)
        });
        let repeats = self.repeats.iter().map(|(&(site, action), &cooldown)| {
            let line = lines.at(program.span(cooldown).start);
            let name = action_name(program, action);
            let message = format!("this arm plays {name} a second time, while it is cooling");
            let help = format!(
                "the cooldown on line {line} is asked only when the arm is drawn; play another move \
                 here, or if the repeat is meant, add `# allow(cooldown-repeat)`"
            );
            Remark::new(Code::CooldownRepeat, program.span(site), message, help)
        });
        idle.chain(repeats).collect()
    }
}

fn open_arm(program: &Program, id: CooldownId, length: Value) -> OpenArm {
    let cooldown = &program.tree.cooldowns[id.0 as usize];
    let roles = cooldown.clocks.iter().map(|(id, _)| program.variables[id.0 as usize].role);
    let followed = roles.filter_map(|role| match role {
        Role::Since(action) => Some((action, [Term::FALSE; 2])),
        _ => None,
    });
    OpenArm { wait: Wait { site: cooldown.site, length }, ordered: followed.collect() }
}

/// The bypasses that are real. A variable that might hold any move must hold the one that is cooling
/// in some reachable mind.
pub(super) fn confirmed(bypasses: &[Bypass], minds: &mut Minds<'_>, lines: &Lines) -> Vec<Remark> {
    let mut orders = HashMap::<Site, Vec<_>>::new();
    for (step, visit) in minds.steps.visits() {
        if let VisitKind::Order(order) = &visit.kind {
            orders.entry(order.origin.site).or_default().push((step, visit.guard, order.action));
        }
    }
    let program = minds.space.program;
    let real = bypasses.iter().filter(|bypass| {
        if bypass.is_named {
            return true;
        }
        let mut question = Question::default();
        for &(step, guard, action) in orders.get(&bypass.site).into_iter().flatten() {
            let is_this = minds.space.terms.is(action, bypass.action.0 as Value);
            question.add(&mut minds.space, step, guard, is_this);
        }
        minds.finds(&question)
    });
    real.map(|bypass| bypass.remark(program, lines)).collect()
}

impl Bypass {
    fn remark(&self, program: &Program, lines: &Lines) -> Remark {
        let line = lines.at(program.span(self.wait.site).start);
        let shown = action_name(program, self.action);
        let message = format!("{shown} is queued here even while it is cooling");
        let name = &program.schema.actions()[self.action.index()].name;
        let help = if self.is_tested {
            format!(
                "the cooldown on line {line} lasts {}, but the tests of `since({name})` on the way \
                 here wait less",
                program.schema.show(Type::Time, self.wait.length)
            )
        } else {
            format!(
                "the cooldown on line {line} holds back only its own arm; test `since({name})` \
                 here, or give this arm a `cooldown ... of {name}` too"
            )
        };
        Remark::new(Code::CooldownBypass, program.span(self.site), message, help)
    }
}
