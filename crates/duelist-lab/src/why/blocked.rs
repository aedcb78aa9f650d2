//! Finds what kept a fighter from a move.

use std::collections::BTreeSet;

use duelist_core::{ActId, ActionId, Examine, Frames, Inspect, Routes, ScopeKind, Site, StateId};
use duelist_lang::Diagnostic;
use indexmap::IndexMap;
use serde::Serialize;

use super::{
    Reason, ReasonKind, Recording, Source,
    chain::sentence,
    recording::{KeptNote, Location, TraceStep},
};

/// What stood between a fighter and one of its actions.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Blocked {
    /// Whose action it is.
    pub fighter: String,
    /// The action, with its id if it has one.
    pub action: String,
    /// The statements that can order it. If there are none, that is the answer.
    pub ordered_at: Vec<Source>,
    /// The frames on which it was ordered after all.
    pub ordered_on: Vec<Frames>,
    /// The commonest first.
    pub blockers: Vec<Blocker>,
    /// The handlers and blocks that lead to it but did not run.
    pub never_ran: Vec<Source>,
}

/// One place at which the brain turned away from an action.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Blocker {
    /// What happened there, as a sentence.
    pub summary: String,
    /// How often.
    pub times: u64,
    /// The last time.
    pub frame: Frames,
    /// How it went that time. Before a choice come the tests on the lines of the arms that were missed.
    pub steps: Vec<Reason>,
}

#[derive(Clone, Copy)]
enum Wanted {
    Action(ActionId),
    /// Of a brain whose every choice is a draw of acts, and has an arm for each.
    Act(usize),
}

impl<W: Examine, B: Inspect> Recording<'_, W, B> {
    /// Says what blocked the move, the action or a script's act with this name or id: over the whole fight, or in the
    /// last turn up to `frame` that could have led to it.
    pub fn why_not(&self, name_or_id: &str, frame: Option<Frames>) -> Result<Blocked, Diagnostic> {
        frame.map(|frame| self.check_frame(frame)).transpose()?;
        let (wanted, routes) = self.wanted(name_or_id)?;
        let end = frame.map_or(self.steps.len(), |frame| self.steps_through(frame));
        let (mut turnings, ran) = self.turnings(wanted, &routes, end);
        if let (Some(_), Some(&last)) = (frame, turnings.last()) {
            turnings.retain(|&at| self.steps[at].turn == self.steps[last].turn);
        }
        let mut by_site = IndexMap::<_, Vec<usize>>::new();
        turnings
            .into_iter()
            .for_each(|at| by_site.entry(self.steps[at].site).or_default().push(at));
        by_site.sort_by(|_, a, _, b| b.len().cmp(&a.len()));
        let is_order = |at: &usize| match self.steps[*at].did {
            KeptNote::Order { queued } => self.orders(queued, wanted),
            KeptNote::Do(_) | KeptNote::Choose { .. } => self.orders(*at, wanted),
            _ => false,
        };
        Ok(Blocked {
            fighter: self.role().name.clone(),
            action: match wanted {
                Wanted::Action(action) => self.action_name(action),
                Wanted::Act(_) => name_or_id.into(),
            },
            ordered_at: routes.orders.iter().filter_map(|&site| self.source(site)).collect(),
            ordered_on: (0..end).filter(is_order).map(|at| self.steps[at].frame).collect(),
            blockers: by_site.values().map(|turnings| self.blocker(turnings, &routes)).collect(),
            never_ran: routes
                .scopes
                .difference(&ran)
                .filter_map(|&site| self.source(site))
                .collect(),
        })
    }

    fn wanted(&self, name_or_id: &str) -> Result<(Wanted, Routes), Diagnostic> {
        let brain = self.brain();
        let schema = &self.role().schema;
        if let Some(action) = schema.action(name_or_id) {
            return Ok((Wanted::Action(action), brain.routes(action)));
        }
        let error = Diagnostic::new(format!("the brain can order nothing called `{name_or_id}`"));
        let Some(act) = brain.acts().iter().position(|act| act == name_or_id) else {
            return Err(
                error.suggest(name_or_id, schema.actions().iter().map(|action| &action.name))
            );
        };
        let routes = brain.routes_to_act(ActId(act as u32));
        Ok((
            Wanted::Act(act),
            routes.ok_or_else(|| error.help("that is an act; name a move that it queues"))?,
        ))
    }

    fn orders(&self, at: usize, wanted: Wanted) -> bool {
        match (&self.steps[at].did, wanted) {
            (KeptNote::Queue(goal) | KeptNote::Do(goal), Wanted::Action(action)) => {
                goal.action == action
            }
            (KeptNote::Choose { chosen, .. }, Wanted::Act(act)) => *chosen == Some(act),
            _ => false,
        }
    }

    /// The steps before `end` at which the action went out of reach, and the scopes that ran.
    fn turnings(
        &self,
        wanted: Wanted,
        routes: &Routes,
        end: usize,
    ) -> (Vec<usize>, BTreeSet<Site>) {
        let mut turnings = Vec::new();
        let mut ran = BTreeSet::new();
        let mut found = Location::default();
        let mut state = StateId(0);
        let mut ordered = false;
        for (at, step) in self.steps[..end].iter().enumerate() {
            if at == step.turn {
                found = Location::default();
                ordered = false;
            }
            found.advance(self.brain(), at, step);
            ran.extend(found.scopes.last().map(|scope| scope.site));
            let in_rule = found.scopes.first().is_some_and(|root| root.kind == ScopeKind::Rule);
            let turns_away = match &step.did {
                KeptNote::Become(to) => {
                    state = *to;
                    false
                }
                KeptNote::Drop { queued, .. } => {
                    queued.iter().any(|&goal| self.is_waiting(goal, at, wanted))
                }
                // Not changing state is no obstacle to an agent that can do it where it is.
                _ if ordered
                    || in_rule && routes.states.contains(&state) && !self.leaves(at, routes) =>
                {
                    false
                }
                // An arm that a condition has put out of the running did not lose the draw as well.
                KeptNote::Choose { weights, by_dice: true, .. }
                    if turnings.last().is_some_and(|&last| last >= step.turn)
                        && wanted_arms(step, weights.len(), routes)
                            .all(|arm| weights[arm] <= 0) =>
                {
                    false
                }
                _ => step.branch.is_some_and(|branch| routes.dead_ends.contains(&branch)),
            };
            turnings.extend(turns_away.then_some(at));
            ordered |= self.orders(at, wanted);
        }
        (turnings, ran)
    }

    /// Whether the turn goes on from `at` into a state that cannot order the action.
    fn leaves(&self, at: usize, routes: &Routes) -> bool {
        let mut rest = self.steps[at..].iter().take_while(|step| step.turn == self.steps[at].turn);
        rest.any(|step| matches!(step.did, KeptNote::Become(to) if !routes.states.contains(&to)))
    }

    /// Whether the goal queued at `queued` is the action, and had not been ordered by `now`.
    fn is_waiting(&self, queued: usize, now: usize, wanted: Wanted) -> bool {
        let is_its_order =
            |did: &KeptNote| matches!(*did, KeptNote::Order { queued: own } if own == queued);
        self.orders(queued, wanted)
            && !self.steps[queued..now].iter().any(|step| is_its_order(&step.did))
    }

    /// The statements that had written what these tests read, the commonest first.
    fn writers(&self, tests: &[usize]) -> Vec<Reason> {
        let mut writers = IndexMap::<_, u64>::new();
        for &test in tests {
            let before = self.steps[..test].iter().rev();
            let stores = before.map_while(|step| match step.did {
                KeptNote::Recall { stored } => Some(&self.steps[stored].did),
                _ => None,
            });
            for store in stores {
                if let KeptNote::Store { key, by } = store {
                    *writers.entry((key, by)).or_default() += 1;
                }
            }
        }
        writers.sort_by(|_, a, _, b| b.cmp(a));
        let told = writers.into_iter().flat_map(|((key, by), times)| {
            by.iter().enumerate().map(move |(depth, &site)| match depth + 1 == by.len() {
                true => self.deed_at(site, format!("had set {key}, {times} of these times")),
                false => self.deed_at(site, "led to".into()),
            })
        });
        told.collect()
    }

    /// `turnings` are at one site, and there is at least one.
    fn blocker(&self, turnings: &[usize], routes: &Routes) -> Blocker {
        let at = turnings[turnings.len() - 1];
        let times = turnings.len() as u64;
        let step = &self.steps[at];
        let mut steps = Vec::from_iter(self.reason(at, false));
        let summary = match step.did {
            KeptNote::Drop { by_failure: true, .. } => {
                steps.push(self.deed_at(step.site, "fails".into()));
                "It was queued, but a goal ahead of it failed.".into()
            }
            KeptNote::Drop { .. } => sentence(&self.who(at), "dropped it from the queue"),
            KeptNote::Choose { .. } => {
                let arms = self.brain().arms(step.site);
                let missed = wanted_arms(step, arms.len(), routes);
                let lines: Vec<_> =
                    missed.filter_map(|arm| Some(self.source(arms[arm])?.line)).collect();
                let on_a_missed_arm = |reason: &Reason| {
                    reason.kind == ReasonKind::Test
                        && reason.source.as_ref().is_some_and(|s| lines.contains(&s.line))
                };
                let before = (step.turn..at).filter_map(|at| self.reason(at, false));
                steps.splice(..0, before.filter(on_a_missed_arm));
                sentence(&self.who(at), "chose otherwise")
            }
            KeptNote::Chance { .. } => sentence(&self.who(at), "rolled the other way"),
            _ => {
                steps.extend(self.writers(turnings));
                sentence(&self.who(at), "turned away at a condition")
            }
        };
        Blocker { summary, times, frame: step.frame, steps }
    }
}

/// The arms of a choice that can lead to the action.
fn wanted_arms(choice: &TraceStep, arms: usize, routes: &Routes) -> impl Iterator<Item = usize> {
    let point = choice.branch.unwrap_or_default().0;
    (0..arms).filter(move |&arm| !routes.dead_ends.contains(&(point, arm as u32)))
}
