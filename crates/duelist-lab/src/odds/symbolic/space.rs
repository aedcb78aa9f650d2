//! The unknowns of one brain's situations, or those that two brains share.

use duelist_core::{Domain, Schema, Type, Value};
use duelist_lang::symbolic::{
    Example, Term, Terms, TooManyCases, Unknown, ValueSet, Word, WordKind,
};
use rustc_hash::FxHashMap;

use super::{
    Setup,
    pairing::{Members, are_alike, pair_by_name, pair_words},
    turn,
};
use crate::probability::Probabilities;

/// The work of one table: some seconds.
pub(super) const BUDGET: u64 = 60_000_000;

/// Everything that a question ranges over.
pub(super) struct Space<'a> {
    pub terms: Terms,
    pub probabilities: Probabilities,
    /// One for each brain.
    pub sides: Vec<Side<'a>>,
    /// What each unknown stands for.
    pub roles: FxHashMap<Term, Role>,
    /// The first brain's schema, with an enum for `doing`.
    pub schema: Schema,
    /// The goal that is under way, counted from 1, or 0 for none.
    pub doing: Term,
    /// For each word of the second brain, its partner in the first.
    pub partners: Vec<Option<usize>>,
    /// The work that may still be done. The units are those of [`Terms::work`].
    pub budget: u64,
    /// How much of the terms' own work has been taken from it.
    pub charged: u64,
}

/// One brain, with a term for each thing that it can read.
pub(super) struct Side<'a> {
    pub setup: &'a Setup<'a>,
    pub words: Vec<Word>,
    pub sense_terms: Vec<Term>,
    pub word_terms: Vec<Term>,
    /// The action at the head of its queue, when `doing` is left open.
    pub head: Term,
    pub inputs: Vec<Input>,
}

/// Something of one brain's that is left open, and that `--at` can set.
pub(super) struct Input {
    pub name: String,
    pub ty: Type,
    pub unknown: Term,
    /// Its value, as this brain counts it.
    pub term: Term,
    /// Its value if `--at` does not set it, unless that varies.
    pub default: Option<Value>,
    /// Its offset, if it is a sense.
    pub sense: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// With its offset in the first brain's senses, if it has one there.
    Sense(Option<usize>),
    State,
    /// The time since a move was used or an arm was drawn.
    Clock,
    Other,
}

/// What an unknown is to be made from.
#[derive(Clone)]
struct Open {
    unknown: Unknown,
    default: Option<Value>,
    role: Role,
    sense: Option<usize>,
}

impl<'a> Space<'a> {
    /// With `is_open` false nothing is unknown, and only the dice are left.
    pub(super) fn new(setups: &'a [Setup<'a>], is_open: bool) -> Space<'a> {
        let side = |setup: &'a Setup<'a>| Side {
            setup,
            words: setup.program.words(),
            sense_terms: Vec::new(),
            word_terms: Vec::new(),
            head: Term::FALSE,
            inputs: Vec::new(),
        };
        let mut space = Space {
            terms: Terms::default(),
            probabilities: Probabilities::default(),
            sides: setups.iter().map(side).collect(),
            roles: FxHashMap::default(),
            schema: setups[0].program.schema().clone(),
            doing: Term::FALSE,
            partners: Vec::new(),
            budget: BUDGET,
            charged: 0,
        };
        if let [first, second] = &space.sides[..] {
            space.partners = pair_words(&first.words, &second.words);
        }
        if is_open {
            space.open_senses();
            space.open_words();
            space.open_doing();
        } else {
            for side in &mut space.sides {
                side.sense_terms =
                    side.setup.senses.iter().map(|&it| space.terms.constant(it)).collect();
            }
        }
        space
    }

    /// Takes `work` from the budget, and that of the searches since the last time.
    pub(super) fn spend(&mut self, work: u64) -> Result<(), TooManyCases> {
        let searched = self.terms.work() - std::mem::replace(&mut self.charged, self.terms.work());
        let left = self.budget.checked_sub(work + searched);
        self.budget = left.unwrap_or(0);
        left.map(drop).ok_or(TooManyCases)
    }

    /// An unknown for the quantity that an event carries.
    pub(super) fn carried(&mut self, ty: Type) -> Term {
        let domain = values_of(&self.schema, ty);
        let unknown = self.terms.unknown(Unknown { name: "carried".into(), ty, domain, usual: 1 });
        self.roles.insert(unknown, Role::Other);
        unknown
    }

    fn open_senses(&mut self) {
        let is_read = |sense| self.sides.iter().any(|side| side.setup.program.reads_sense(sense));
        let open = self.sides.iter().map(|side| {
            let offsets = 0..side.setup.senses.len();
            offsets.map(|offset| open_sense(side.setup, offset, &is_read)).collect::<Vec<_>>()
        });
        let open: Vec<_> = open.collect();
        let names = |side: usize| {
            let name = |it: &Option<Open>| it.as_ref().map(|it| it.unknown.name.clone());
            open[side].iter().map(move |it| name(it).unwrap_or_default())
        };
        let fits = |a: usize, b: usize| match (&open[0][a], &open[1][b]) {
            (Some(a), Some(b)) => are_alike(a.unknown.ty, b.unknown.ty),
            _ => false,
        };
        let partners = if open.len() > 1 { pair_by_name(names(0), names(1), fits) } else { vec![] };
        for (side, own) in self.share(open, &partners).into_iter().enumerate() {
            let setup = self.sides[side].setup;
            let senses = own.iter().zip(&setup.domains).zip(&setup.senses);
            let senses = senses.map(|((term, domain), &value)| {
                let derived = || derived_sense(&mut self.terms, domain, &own);
                term.or_else(derived).unwrap_or_else(|| self.terms.constant(value))
            });
            self.sides[side].sense_terms = senses.collect();
        }
    }

    fn open_words(&mut self) {
        let mut open = Vec::new();
        for side in &self.sides {
            let defaults = turn::arrival(&mut self.terms, side, false).finish().mind.words;
            let staged = side.setup.program.staged_words(side.setup.staging);
            let words = side.words.iter().zip(defaults).zip(staged);
            let words = words.map(|((word, default), staged)| {
                let schema = side.setup.program.schema();
                staged.is_none().then(|| open_word(&self.terms, schema, word, default))
            });
            open.push(words.collect());
        }
        for (side, own) in self.share(open, &self.partners.clone()).into_iter().enumerate() {
            let setup = self.sides[side].setup;
            let words = own.into_iter().zip(setup.program.staged_words(setup.staging));
            let words = words.map(|(term, staged)| {
                term.unwrap_or_else(|| self.terms.constant(staged.unwrap_or_default()))
            });
            self.sides[side].word_terms = words.collect();
        }
    }

    /// Any goal that both brains have may be under way.
    fn open_doing(&mut self) {
        let schemas: Vec<_> = self.sides.iter().map(|side| side.setup.program.schema()).collect();
        let is_shared = |name: &&str| schemas.iter().all(|schema| schema.action(name).is_some());
        let goals = schemas[0].actions().iter().filter(|action| !action.instant);
        let goals: Vec<_> = goals.map(|action| action.name.as_str()).filter(is_shared).collect();
        let ty = Type::Enum(self.schema.add_enum("Doing", [&["nothing"], &goals[..]].concat()));
        let domain = ValueSet::between(0, goals.len() as Value);
        self.doing = self.terms.unknown(Unknown { name: "doing".into(), ty, domain, usual: 0 });
        self.roles.insert(self.doing, Role::Other);
        for (side, schema) in self.sides.iter_mut().zip(schemas) {
            let actions = goals.iter().filter_map(|name| Some(schema.action(name)?.0 as Value));
            let actions: Vec<_> =
                [duelist_lang::symbolic::NO_ACTION].into_iter().chain(actions).collect();
            side.head = self.terms.look_up(self.doing, &actions);
        }
    }

    /// Makes the unknowns, with one for each pair of partners, and gives each side its terms.
    fn share(
        &mut self,
        open: Vec<Vec<Option<Open>>>,
        partners: &[Option<usize>],
    ) -> Vec<Vec<Option<Term>>> {
        let mut shared: Vec<Vec<_>> = open.iter().map(|own| vec![None; own.len()]).collect();
        for (second, first) in partners.iter().enumerate() {
            let Some(first) = *first else { continue };
            let (Some(a), Some(b)) = (&open[0][first], &open[1][second]) else { continue };
            let [of_a, of_b] = [0, 1].map(|side| self.sides[side].setup.program.schema());
            let members = Members::of((of_a, a.unknown.ty), (of_b, b.unknown.ty));
            let domain = match &members {
                Some(members) if !members.common().is_empty() => members.common(),
                Some(_) => continue,
                None => a.unknown.domain.or(&b.unknown.domain),
            };
            let unknown = self.terms.unknown(Unknown { domain, ..a.unknown.clone() });
            let for_second = members.map_or(unknown, |it| it.for_second(&mut self.terms, unknown));
            shared[0][first] = Some(self.add_input(0, a, unknown, unknown));
            shared[1][second] = Some(self.add_input(1, b, unknown, for_second));
        }
        for (side, own) in open.iter().enumerate() {
            for (term, open) in shared[side].iter_mut().zip(own) {
                if let (None, Some(open)) = (&term, open) {
                    let ty = self.type_in_words(side, open.unknown.ty);
                    let unknown = self.terms.unknown(Unknown { ty, ..open.unknown.clone() });
                    *term = Some(self.add_input(side, open, unknown, unknown));
                }
            }
        }
        shared
    }

    /// A type of one side's, as a type of the schema that puts terms into words.
    fn type_in_words(&mut self, side: usize, ty: Type) -> Type {
        if side == 0 || !matches!(ty, Type::Enum(_)) {
            return ty;
        }
        let names = self.sides[side].setup.program.schema().choices(ty);
        Type::Enum(self.schema.add_enum("", names.iter().map(String::as_str)))
    }

    fn add_input(&mut self, side: usize, open: &Open, unknown: Term, term: Term) -> Term {
        let role = if side > 0 && open.sense.is_some() { Role::Sense(None) } else { open.role };
        self.roles.entry(unknown).or_insert(role);
        self.sides[side].inputs.push(Input {
            name: open.unknown.name.clone(),
            ty: open.unknown.ty,
            unknown,
            term,
            default: open.default,
            sense: open.sense,
        });
        term
    }
}

/// Every value of a type that a brain can write or calculate.
fn values_of(schema: &Schema, ty: Type) -> ValueSet {
    match schema.bound(ty) {
        Some(count) => ValueSet::between(0, count as Value - 1),
        None => ValueSet::at_least(-Value::MAX),
    }
}

/// `None` for a sense that is fixed, or that follows from another.
fn open_sense(setup: &Setup<'_>, offset: usize, is_read: &dyn Fn(usize) -> bool) -> Option<Open> {
    let schema = setup.program.schema();
    let (name, ty) = schema.sense_at(offset)?;
    let declared = schema.sense_of_word(offset)?.range.filter(|_| ty.is_numeric());
    let (low, high) = match setup.domains[offset] {
        Domain::Between(low, high) => (low, high),
        Domain::Any => declared.unwrap_or((Value::MIN, Value::MAX)),
        // A brain that reads only this one of the two has its rows in its own words.
        Domain::ShareOf { source, whole }
            if !is_read(source) && setup.domains[source] != Domain::Fixed =>
        {
            (0, whole)
        }
        _ => return None,
    };
    let usual = setup.senses[offset];
    let domain = values_of(schema, ty).and(&ValueSet::between(low.min(usual), high.max(usual)));
    Some(Open {
        unknown: Unknown { name, ty, domain, usual },
        default: Some(usual),
        role: Role::Sense(Some(offset)),
        sense: Some(offset),
    })
}

/// `None` unless it follows from a sense that is `open`.
fn derived_sense(terms: &mut Terms, domain: &Domain, open: &[Option<Term>]) -> Option<Term> {
    Some(terms.derive(domain, open[domain.source()?]?))
}

fn open_word(terms: &Terms, schema: &Schema, word: &Word, default: Term) -> Open {
    let (role, domain) = match word.kind {
        WordKind::State => (Role::State, values_of(schema, word.ty)),
        WordKind::Since(_) | WordKind::ArmClock(_) => (Role::Clock, ValueSet::at_least(0)),
        WordKind::Countdown => (Role::Other, ValueSet::at_least(0)),
        _ => (Role::Other, values_of(schema, word.ty)),
    };
    let usual = Example::default().value(terms, default);
    Open {
        unknown: Unknown { name: word.name.clone(), ty: word.ty, domain, usual },
        default: terms.value(default),
        role,
        sense: None,
    }
}
