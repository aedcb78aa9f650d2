//! Gives each cooldown its clocks.
//!
//! With `of`, they are the stopwatches of the actions that it names. Without, an arm that one move
//! stands for follows that move. Any other arm has a clock of its own, which restarts when the arm
//! is chosen, and also follows the first step of each branch that no other arm has.

use std::collections::{BTreeSet, HashMap, HashSet};

use duelist_core::{ActionId, Digest, Type, Value};

use super::{
    Checker,
    orders::{Listener, Search, is_move},
};
use crate::{
    ir::{
        Arm, ArmClock, Behaviour, Block, CheckedBrain, Cooldown, CooldownId, Detail, Expr, Role,
        Stmt, StmtKind, VarId,
    },
    source::{Source, Span},
    syntax::ast,
};

/// A search follows this many statements, and four more for each byte of source. An arm that it
/// cannot finish gets a clock of its own, which is always safe.
const BUDGET: usize = 1_000_000;

/// A cooldown with no `of`, as it was written.
#[derive(Clone, Copy)]
pub(super) struct Untimed {
    first_move: Option<ActionId>,
    /// How many locals are in scope at its arm.
    locals: usize,
}

/// A hash of an arm's body. Arms with the same body are one arm to a cooldown.
type BodyHash = u64;

/// What cools an arm.
enum Timing {
    /// The start of this move, and nothing else.
    ByMove(ActionId),
    /// Being chosen, and the start of any of these steps.
    ByArm { steps: BTreeSet<ActionId>, body: BodyHash, callee: Option<Span> },
}

impl<'a> Checker<'a> {
    /// `weight` is the type of its arm's weight, and `barred` keeps an arm from being chosen.
    pub(super) fn cooldown(
        &mut self,
        written: &'a ast::Cooldown,
        weight: Type,
        barred: Value,
    ) -> Option<CooldownId> {
        let time = self.typed(&written.time, Type::Time);
        let weight =
            written.weight.as_ref().map_or(Some(Expr::Const(barred)), |w| self.typed(w, weight));
        let mut named = self.each(&written.of, Self::action)?;
        let id = self.brain.cooldowns.len() as u32;
        let site = self.site(written.span);
        let cooldown =
            Cooldown { site, time: time?, weight: weight?, clocks: vec![], own_clock: None };
        self.brain.cooldowns.push(cooldown);
        if named.is_empty() {
            let first_move = self.scope.first_move;
            self.untimed.insert(id, Untimed { first_move, locals: self.scope.locals.len() });
        }
        let mut seen = HashSet::new();
        named.retain(|&action| seen.insert(action));
        for action in named {
            let clock = self.since(action);
            self.add_clock(id, clock);
        }
        Some(CooldownId(id))
    }

    fn add_clock(&mut self, id: u32, clock: VarId) {
        let Cooldown { site, own_clock, .. } = self.brain.cooldowns[id as usize];
        let test = self.site(self.brain.sites[site.index()]);
        self.brain.details.insert(test, Detail::Cooldown(own_clock.map(|_| clock)));
        let clocks = &mut self.brain.cooldowns[id as usize].clocks;
        clocks.reserve_exact(usize::from(clocks.is_empty()));
        clocks.push((clock, test));
    }

    /// Finds the clocks of the cooldowns that have no `of`.
    pub(super) fn time_arms(&mut self) {
        if self.untimed.is_empty() || !self.errors.is_empty() {
            return;
        }
        let mut own_clocks = HashMap::new();
        let mut on_line = HashMap::new();
        for (id, timing) in self.timings() {
            let steps = match timing {
                Timing::ByMove(action) => BTreeSet::from([action]),
                Timing::ByArm { steps, body, callee } => {
                    let clock = *own_clocks
                        .entry(body)
                        .or_insert_with(|| self.arm_clock(id, body, callee, &mut on_line));
                    self.brain.cooldowns[id as usize].own_clock = Some(clock);
                    self.add_clock(id, clock);
                    steps
                }
            };
            for step in steps {
                let clock = self.since(step);
                self.add_clock(id, clock);
            }
        }
    }

    /// `on_line` counts the clocks that are named after each line.
    fn arm_clock(
        &mut self,
        id: u32,
        body: BodyHash,
        callee: Option<Span>,
        on_line: &mut HashMap<u32, u32>,
    ) -> VarId {
        let callee = callee.map(|span| self.source.slice(span));
        let key = callee.map_or(format!("arm #{body:016x}"), |name| format!("arm {name}"));
        let label = match callee.filter(|name| self.schema().action(name).is_none()) {
            Some(name) => name.into(),
            None => {
                let site = self.brain.cooldowns[id as usize].site;
                let line = self.lines.at(self.brain.sites[site.index()].start);
                match *on_line.entry(line).and_modify(|count| *count += 1).or_insert(1) {
                    1 => format!("arm_on_line_{line}"),
                    nth => format!("arm_{nth}_on_line_{line}"),
                }
            }
        };
        let role = Role::Arm(self.brain.arm_clocks.len() as u32);
        let variable = self.hidden(role, Type::Time, vec![Value::MAX]);
        let first_move = self.untimed[&id].first_move;
        self.brain.arm_clocks.push(ArmClock { variable, key, label, first_move });
        variable
    }

    /// What cools each arm whose cooldown has no `of`, in the order of the cooldowns.
    fn timings(&self) -> Vec<(u32, Timing)> {
        let brain = &self.brain;
        let bodies = Bodies { source: self.source, brain };
        let search = || Search {
            brain,
            move_params: &self.move_params,
            budget: BUDGET + 4 * self.source.len(),
        };
        let untimed = |arm: &Arm| Some((arm.cooldown?.0, *self.untimed.get(&arm.cooldown?.0)?));

        let mut choices = Vec::new();
        let behaviours = brain.states.iter().chain([&brain.always]);
        for block in behaviours.flat_map(Behaviour::bodies).chain(&brain.routines) {
            each_choice(block, &mut |arms| {
                choices.extend(arms.iter().any(|arm| untimed(arm).is_some()).then_some(arms));
            });
        }
        let cooled = choices.iter().copied().flatten().filter(|arm| untimed(arm).is_some());
        let cooled = cooled.map(|arm| bodies.hash(arm)).collect();
        let users = Users::of(bodies, cooled, search());

        let mut chooser = ClockChooser { bodies, users, search: search(), first_moves: None };
        let mut timings = Vec::new();
        for arms in choices {
            chooser.first_moves = None;
            for arm in arms {
                let Some((id, written)) = untimed(arm) else { continue };
                timings.push((id, chooser.timing(arm, written, arms)));
            }
        }
        timings.sort_by_key(|(id, _)| *id);
        timings
    }
}

/// Calls `visit` with the arms of each `pick` and `best` that is written in `block`.
fn each_choice<'b>(block: &'b Block, visit: &mut impl FnMut(&'b [Arm])) {
    for stmt in block {
        match &stmt.kind {
            StmtKind::If(branches, otherwise) => {
                let bodies = branches.iter().map(|(_, body)| body).chain([otherwise]);
                bodies.for_each(|body| each_choice(body, visit));
            }
            StmtKind::Pick(arms) | StmtKind::Best(arms) => {
                visit(arms);
                arms.iter().for_each(|arm| each_choice(&arm.body, visit));
            }
            _ => {}
        }
    }
}

/// Tells arms apart by their text.
#[derive(Clone, Copy)]
struct Bodies<'a> {
    source: &'a Source,
    brain: &'a CheckedBrain,
}

impl Bodies<'_> {
    /// The name of the act or routine, if the arm only calls one that has no arguments.
    fn callee(self, arm: &Arm) -> Option<Span> {
        match &arm.body[..] {
            [Stmt { kind: StmtKind::Call(routine, args), .. }] if args.is_empty() => {
                Some(self.brain.annotations.routines[routine.0 as usize].0)
            }
            _ => None,
        }
    }

    /// Comments, spaces and the breaks between statements make no difference to it.
    fn hash(self, arm: &Arm) -> BodyHash {
        let span_of = |stmt: &Stmt| self.brain.sites[stmt.site.index()];
        let ends = arm.body.first().zip(arm.body.last());
        let whole = ends.map(|(first, last)| span_of(first).to(span_of(last)));
        let text = self.source.slice(self.callee(arm).or(whole).unwrap_or_default());
        let code = text.lines().filter_map(|line| line.split('#').next());
        let bytes = code.flat_map(str::bytes).filter(|it| !it.is_ascii_whitespace() && *it != b';');
        Digest::of(bytes.map(u64::from))
    }
}

/// Which arms order each action, all over the brain.
struct Users<'a> {
    bodies: Bodies<'a>,
    /// The bodies that have a cooldown with no `of` somewhere.
    cooled: HashSet<BodyHash>,
    /// The hash of each arm that has been entered, by its site, if it is one of those.
    hashes: HashMap<u32, Option<BodyHash>>,
    /// For each action, the cooled arms that every order of it is inside.
    owners: HashMap<ActionId, Vec<BodyHash>>,
    /// The arms that the walk is inside.
    inside: Vec<Option<BodyHash>>,
    in_plan: bool,
}

impl<'a> Users<'a> {
    fn of(bodies: Bodies<'a>, cooled: HashSet<BodyHash>, mut search: Search<'_>) -> Users<'a> {
        let mut users = Users {
            bodies,
            cooled,
            hashes: HashMap::new(),
            owners: HashMap::new(),
            inside: Vec::new(),
            in_plan: false,
        };
        for behaviour in bodies.brain.states.iter().chain([&bodies.brain.always]) {
            users.in_plan = true;
            for block in behaviour.plan.iter().chain(&behaviour.frame) {
                search.walk(block, 0, &mut users);
            }
            users.in_plan = false;
            let rules = behaviour.rules.iter().map(|rule| &rule.body);
            for block in rules.chain(&behaviour.enter).chain(&behaviour.exit) {
                search.walk(block, 0, &mut users);
            }
            for handler in &behaviour.handlers {
                search.walk(&handler.body, handler.binds.into(), &mut users);
            }
        }
        users
    }

    fn is_shared(&self, action: ActionId, body: BodyHash) -> bool {
        self.owners.get(&action).is_some_and(|owners| !owners.contains(&body))
    }
}

impl Listener for Users<'_> {
    /// Outside any arm, a move or an interruption is a use that cools the arm. A plan's other
    /// actions, such as its walk up, are shared with it.
    fn order(&mut self, action: ActionId) -> bool {
        let inside = &self.inside;
        if !inside.is_empty() || self.in_plan && !is_move(&self.bodies.brain.schema, action) {
            self.owners
                .entry(action)
                .and_modify(|owners| owners.retain(|&owner| inside.contains(&Some(owner))))
                .or_insert_with(|| inside.iter().flatten().copied().collect());
        }
        false
    }

    /// An arm with no cooldown counts too, if it makes the same call as one that has.
    fn enter_arm(&mut self, arm: &Arm) {
        let hash = || Some(self.bodies.hash(arm)).filter(|hash| self.cooled.contains(hash));
        self.inside.push(match &arm.body[..] {
            [Stmt { kind: StmtKind::Call(_, args), .. }] if args.is_empty() => hash(),
            [Stmt { kind: StmtKind::Call(..), .. }] => {
                *self.hashes.entry(arm.site.0).or_insert_with(hash)
            }
            _ => arm.cooldown.and_then(|_| *self.hashes.entry(arm.site.0).or_insert_with(hash)),
        });
    }

    fn leave_arm(&mut self) {
        self.inside.pop();
    }
}

/// Decides what cools each arm.
struct ClockChooser<'a> {
    bodies: Bodies<'a>,
    users: Users<'a>,
    search: Search<'a>,
    /// For each move, up to two of the bodies in the choice at hand that can open with it. It is
    /// found when it is first needed.
    first_moves: Option<HashMap<ActionId, Vec<BodyHash>>>,
}

impl ClockChooser<'_> {
    /// `choice` is the arm and those beside it.
    fn timing(&mut self, arm: &Arm, written: Untimed, choice: &[Arm]) -> Timing {
        let schema = &self.bodies.brain.schema;
        let body = self.bodies.hash(arm);
        let users = &self.users;
        let mut find = |mut is_step: &dyn Fn(ActionId) -> bool| {
            self.search.walk(&arm.body, written.locals, &mut is_step)
        };

        // The steps of an arm are its moves, or if it has none, all of its actions.
        let moves = find(&|action| is_move(schema, action));
        let has_moves = !moves.steps.is_empty();
        let is_step = |action| !has_moves || is_move(schema, action);
        let all = if has_moves { moves } else { find(&is_step) };
        let is_own = |action| !users.is_shared(action, body);
        let own = find(&|action| is_step(action) && is_own(action));

        let by_move = written.first_move.filter(|&first| {
            let is_alone = |steps: &BTreeSet<ActionId>| steps.iter().eq([&first]);
            if is_alone(&all.steps) && !all.is_partial {
                return true;
            }
            // A shared opener is only a step on the way if it is no move, or if a move of the
            // arm's own always follows it.
            let is_lead_in = !is_own(first) && (!has_moves || !own.can_skip);
            is_alone(&all.openers) && !all.can_skip && !all.is_partial && !is_lead_in
        });
        let has_more_moves = all.steps.len() > 1;
        match by_move {
            Some(first) if !has_more_moves || !self.opens_another(first, body, written, choice) => {
                Timing::ByMove(first)
            }
            _ => Timing::ByArm { steps: own.openers, body, callee: self.bodies.callee(arm) },
        }
    }

    /// Whether an arm of `choice` with another body can open with this move.
    fn opens_another(
        &mut self,
        first: ActionId,
        body: BodyHash,
        written: Untimed,
        choice: &[Arm],
    ) -> bool {
        let schema = &self.bodies.brain.schema;
        let first_moves = self.first_moves.get_or_insert_with(|| {
            let mut first_moves = HashMap::<_, Vec<_>>::new();
            for arm in choice {
                let hash = self.bodies.hash(arm);
                let is_step = &mut |action| is_move(schema, action);
                for opener in self.search.walk(&arm.body, written.locals, is_step).openers {
                    let bodies = first_moves.entry(opener).or_default();
                    bodies.extend((bodies.len() < 2 && !bodies.contains(&hash)).then_some(hash));
                }
            }
            first_moves
        });
        first_moves.get(&first).is_some_and(|bodies| bodies.iter().any(|&other| other != body))
    }
}
