//! Finds how much of a mind and a body can bear on a combo, once its first turn is over.
//!
//! Each later step is run once with all that can change left unknown. What no order depends on is
//! dropped, and what is only compared with constants is kept only as far as those tell it apart. So
//! a cooldown that only the plan reads never keeps two states from being the same.

use std::collections::BTreeSet;

use duelist_core::{ActionId, Event, Value};
use duelist_lang::{
    Program,
    symbolic::{
        Arith, Executor, NO_ACTION, NONE, Op, OpenMind, OpenOrder, OpenTurn, Term, Terms, Unknown,
        ValueSet, Word, WordKind,
    },
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::steps::Step;
use crate::combos::body::Model;

/// How much of a value is kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kept {
    Nothing,
    /// Which of these values it has reached.
    Edges(Vec<Value>),
    /// The value, or this if that is less.
    UpTo(Value),
}

impl Kept {
    const ALL: Kept = Kept::UpTo(Value::MAX);
}

pub(super) struct Slice {
    /// By word.
    pub words: Vec<Kept>,
    /// By effect: whether it can make a difference.
    pub effects: Vec<bool>,
    /// The effects whose arrival some handler can answer.
    pub handled: BTreeSet<usize>,
    pub last_clock: Value,
}

/// What the orders of some turns make of each unknown.
#[derive(Default)]
struct Uses {
    edges: FxHashMap<Term, BTreeSet<Value>>,
    /// Those whose value is used for more than a comparison with a constant.
    exact: FxHashSet<Term>,
    /// Those that are added to.
    growing: FxHashSet<Term>,
    seen: FxHashSet<Term>,
}

impl Slice {
    pub(super) fn of(
        program: &Program,
        words: &[Word],
        model: &Model<'_>,
        senses: &[Value],
        plans_again: bool,
    ) -> Slice {
        let terms = &mut Terms::default();
        let mut senses: Vec<_> = senses.iter().map(|&value| terms.constant(value)).collect();
        for sense in model.changing_senses() {
            let ty = program.schema().sense_at(sense).map(|(_, ty)| ty);
            senses[sense] = unknown(terms, ty.and_then(|ty| program.schema().bound(ty)));
        }
        let mind = open_mind(terms, program, words);
        let mut turns = Vec::new();
        let mut heard = Vec::new();
        for step in steps(model, plans_again) {
            let step_terms = step.carried(terms);
            let mut executor = Executor::new(program, terms, &senses, &mind);
            step.take(&mut executor, &step_terms);
            let turn = executor.finish();
            if !turn.is_complete {
                return Slice::everything(words, model);
            }
            let has_orders = turn.goals != Term::EMPTY || turn.instants != Term::EMPTY;
            if has_orders || turn.mind != mind || terms.value(turn.fault) != Some(NONE) {
                if let Step::Hear(events) = step {
                    heard.extend(events);
                }
                turns.push(turn);
            }
        }

        let uses = Uses::of(terms, &turns, &mind, model);
        let kept = words.iter().zip(&mind.words).map(|(word, &term)| uses.kept(term, &word.kind));
        let is_heard = |id, effect: usize| heard.contains(&Event { id, value: effect as Value });
        let effects = model.effects.iter().enumerate();
        let handled = effects.clone().filter(|(at, effect)| is_heard(effect.arrived, *at));
        let matter = effects.map(|(at, effect)| {
            uses.has(senses[effect.sense])
                || is_heard(effect.arrived, at)
                || is_heard(effect.ended, at)
        });
        let clock = model.clock.map(|clock| uses.kept(senses[clock], &WordKind::Stopwatch));
        Slice {
            words: kept.collect(),
            effects: with_causes(matter.collect(), model),
            handled: handled.map(|(at, _)| at).collect(),
            last_clock: if let Some(Kept::UpTo(last)) = clock { last } else { Value::MIN },
        }
    }

    fn everything(words: &[Word], model: &Model<'_>) -> Slice {
        Slice {
            words: vec![Kept::ALL; words.len()],
            effects: vec![true; model.effects.len()],
            handled: (0..model.effects.len()).collect(),
            last_clock: Value::MAX,
        }
    }
}

/// Any value, or with a `bound` any from 0 up to that.
fn unknown(terms: &mut Terms, bound: Option<u32>) -> Term {
    let domain = bound.map_or(ValueSet::all(), |bound| ValueSet::between(0, bound as Value - 1));
    unknown_among(terms, domain)
}

fn unknown_among(terms: &mut Terms, domain: ValueSet) -> Term {
    terms.unknown(Unknown { name: String::new(), ty: duelist_core::Type::Int, domain, usual: 0 })
}

fn open_mind(terms: &mut Terms, program: &Program, words: &[Word]) -> OpenMind {
    let schema = program.schema();
    let actions = ValueSet::between(NO_ACTION, schema.actions().len() as Value - 1);
    OpenMind {
        words: words.iter().map(|word| unknown(terms, schema.bound(word.ty))).collect(),
        head: unknown_among(terms, actions),
        queued: unknown(terms, Some(program.queue_capacity() + 1)),
    }
}

/// Every step that a later turn can be made of.
fn steps(model: &Model<'_>, plans_again: bool) -> Vec<Step> {
    let mut events = Vec::new();
    for (value, effect) in (0..).zip(model.effects) {
        events.extend([effect.arrived, effect.ended].map(|id| Event { id, value }));
    }
    let landings = model.moves().filter(|_| model.blows_land).map(|rules| rules.landed);
    events.extend(landings.map(|(id, value)| Event { id, value }));
    let mut steps: Vec<_> = events.into_iter().map(|event| Step::Hear(vec![event])).collect();
    steps.extend([Step::Rules, Step::Frames]);
    steps.extend(plans_again.then_some(Step::Plan));
    steps
}

/// Adds the effects that choose a move's variant, and those that bring or remove one that matters.
fn with_causes(mut matter: Vec<bool>, model: &Model<'_>) -> Vec<bool> {
    for (effect, _) in model.moves().flat_map(|rules| &rules.variants) {
        matter[*effect] = true;
    }
    loop {
        let is_new_cause = |&at: &usize| {
            let rules = &model.effects[at];
            !matter[at] && rules.then.iter().chain(&rules.replaces).any(|&other| matter[other])
        };
        match (0..matter.len()).find(is_new_cause) {
            Some(cause) => matter[cause] = true,
            None => return matter,
        }
    }
}

impl Uses {
    fn of(terms: &mut Terms, turns: &[OpenTurn], mind: &OpenMind, model: &Model<'_>) -> Uses {
        let mut uses = Uses::default();
        for turn in turns {
            for term in orders(terms, turn, model) {
                uses.add(terms, term);
            }
        }
        // What is written to a word that is used is used too.
        let mut unused: Vec<_> = (0..mind.words.len()).collect();
        while let Some(at) = unused.iter().position(|&word| uses.has(mind.words[word])) {
            let word = unused.swap_remove(at);
            for turn in turns {
                uses.add_written(terms, turn.mind.words[word], mind.words[word]);
            }
        }
        uses
    }

    fn has(&self, unknown: Term) -> bool {
        self.exact.contains(&unknown) || self.edges.contains_key(&unknown)
    }

    fn add(&mut self, terms: &Terms, term: Term) {
        let mut waiting = vec![term];
        while let Some(term) = waiting.pop() {
            if !self.seen.insert(term) {
                continue;
            }
            match (terms.op(term), terms.operands(term)) {
                (Op::Unknown(_), _) => _ = self.exact.insert(term),
                (Op::In(set), &[subject]) if terms.as_unknown(subject).is_some() => {
                    let edges = self.edges.entry(subject).or_default();
                    for &(low, high) in terms.set(set).runs() {
                        edges.extend((low > Value::MIN).then_some(low));
                        edges.extend(high.checked_add(1));
                    }
                }
                (_, operands) => waiting.extend(operands),
            }
        }
    }

    /// Adds what a turn leaves in a word. To keep the word's `old` value, or to add to it, is no use
    /// of that value.
    fn add_written(&mut self, terms: &mut Terms, written: Term, old: Term) {
        let mut seen = FxHashSet::default();
        let mut waiting = vec![written];
        while let Some(term) = waiting.pop() {
            if term == old || !seen.insert(term) {
                continue;
            }
            if let Some([condition, yes, no]) = terms.as_if(term) {
                self.add(terms, condition);
                waiting.extend([yes, no]);
            } else if let Some([base, added]) = as_growth(terms, term, old) {
                self.growing.insert(old);
                self.add(terms, added);
                waiting.push(base);
            } else {
                self.add(terms, term);
            }
        }
    }

    fn kept(&self, unknown: Term, kind: &WordKind) -> Kept {
        if self.exact.contains(&unknown) {
            return Kept::ALL;
        }
        let Some(edges) = self.edges.get(&unknown) else { return Kept::Nothing };
        let stands_still = matches!(kind, WordKind::Variable) && !self.growing.contains(&unknown);
        match kind {
            WordKind::State | WordKind::Watch(..) | WordKind::Countdown => Kept::ALL,
            _ if stands_still => Kept::Edges(edges.iter().copied().collect()),
            _ => edges.last().map_or(Kept::ALL, |&last| Kept::UpTo(last)),
        }
    }
}

/// The two sides of a sum, if one is made from `old` and the other is never negative.
fn as_growth(terms: &mut Terms, sum: Term, old: Term) -> Option<[Term; 2]> {
    let (Op::Arith(Arith::Add), &[left, right]) = (terms.op(sum), terms.operands(sum)) else {
        return None;
    };
    [[left, right], [right, left]].into_iter().find(|&[base, added]| {
        terms.values(added).is_within(&ValueSet::at_least(0))
            && terms.free_terms(base).contains(&old)
    })
}

/// All of a turn's orders that the body or the queue can tell apart.
fn orders(terms: &mut Terms, turn: &OpenTurn, model: &Model<'_>) -> Vec<Term> {
    let mut found = vec![turn.fault, turn.has_cleared];
    found.extend([turn.goals, turn.instants].map(|list| terms.actions_alone(list)));
    let parts = terms.parts([turn.goals]).into_iter();
    for item in parts.filter(|&part| terms.op(part) == Op::Record) {
        let order = OpenOrder::of(terms, item);
        found.extend(order.life);
        let actions = ValueSet::between(0, model.actions.len() as Value - 1);
        for action in terms.values(order.action).and(&actions).iter() {
            let read = model.args_read(ActionId(action as u32));
            found.extend(read.into_iter().filter_map(|at| order.args.get(at)));
        }
    }
    found
}
