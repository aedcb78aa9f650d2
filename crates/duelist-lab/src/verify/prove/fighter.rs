//! All that a proof knows of the fighter and its world.

use std::collections::BTreeSet;

use duelist_core::{
    ActionId, ActionRules, BodyPromise, BodyRules, Course, Domain, Drift, Examine, Link, MoveRules,
    Promises, Role, Schema, Timeline, Type, Value,
};
use duelist_lang::{
    Program,
    symbolic::{ValueSet, Word, WordKind},
};

use crate::verify::FIGHTER;

/// A percentage tells the points of a larger whole apart too coarsely for them to follow from it.
const LARGEST_EXACT_WHOLE: Value = 400_000;

pub(super) struct Fighter<'a> {
    pub program: &'a Program,
    pub role: &'a Role,
    pub words: Vec<Word>,
    pub promises: Promises,
    /// Empty unless the world promises to keep to them. There is an entry for each action.
    pub rules: BodyRules,
    pub hazards: BodyPromise,
    pub senses: Vec<Sense>,
    pub first_effects: BTreeSet<usize>,
    /// By action: the moves that it can be logged as.
    pub logged_as: Vec<Vec<u32>>,
    /// All of those.
    accounted: BTreeSet<u32>,
}

/// One value of the senses.
pub(super) struct Sense {
    pub domain: Domain,
    pub first: Value,
    /// Every value of its type.
    pub possible: ValueSet,
    /// The values that the world promises, or that the schema declares.
    pub promised: ValueSet,
    pub drift: Drift,
    /// The effect that it tells of, if the world's rules say how that comes and goes.
    pub effect: Option<usize>,
}

impl<'a> Fighter<'a> {
    pub(super) fn new(world: &'a impl Examine, program: &'a Program) -> Fighter<'a> {
        let role = &world.cast()[FIGHTER.index()];
        let promises = world.promises(FIGHTER);
        let mut rules = BodyRules::default();
        if promises.body.is_some() {
            rules = world.body_rules(FIGHTER);
        }
        rules.actions.resize(role.schema.actions().len(), ActionRules::default());
        let first_effects = world.links(FIGHTER).into_iter().filter_map(|link| match link {
            Link::Starts { effect } => Some(effect as usize),
            _ => None,
        });
        let logged_as = logged_as(role, &promises);
        let mut fighter = Fighter {
            program,
            role,
            words: program.words(),
            hazards: promises.body.clone().unwrap_or_default(),
            senses: Vec::new(),
            first_effects: first_effects.collect(),
            accounted: logged_as.iter().flatten().copied().collect(),
            logged_as,
            promises,
            rules,
        };
        let start = world.start();
        for (offset, &first) in world.senses(&start, FIGHTER).iter().enumerate() {
            let sense = fighter.read_sense(offset, first, world.domain(FIGHTER, offset));
            fighter.senses.push(sense);
        }
        fighter
    }

    fn read_sense(&self, offset: usize, first: Value, domain: Domain) -> Sense {
        let declared = self.schema().sense_of_word(offset).expect("the world has this sense");
        let possible = self.values_of(declared.ty);
        let promise = self.promises.senses.get(offset).copied().unwrap_or_default();
        let domain = match domain {
            Domain::ShareOf { whole, .. } if whole > LARGEST_EXACT_WHOLE => {
                Domain::Between(0, whole)
            }
            domain => domain,
        };
        let range = promise.range.or(match domain {
            Domain::Between(low, high) => Some((low, high)),
            _ => declared.range.filter(|_| declared.ty.is_numeric()),
        });
        let set = self.rules.actions.iter().flat_map(|action| &action.sets);
        let set: ValueSet = set.filter(|set| set.0 == offset).map(|set| set.1).collect();
        let promised = range.map_or(possible.clone(), |(low, high)| {
            let mut values = ValueSet::between(low, high).or(&set);
            if promise.range.is_none() {
                values = values.or(&ValueSet::only(first));
            }
            let (low, high) = values.ends().unwrap_or((first, first));
            ValueSet::between(low, high).and(&possible)
        });
        let effect = self.rules.effects.iter().position(|effect| effect.sense == offset);
        Sense { domain, first, possible, promised, drift: promise.drift, effect }
    }

    /// The world's schema, with the brain's enums.
    pub(super) fn schema(&self) -> &'a Schema {
        self.program.schema()
    }

    pub(super) fn values_of(&self, ty: Type) -> ValueSet {
        let count = self.schema().bound(ty);
        count.map_or(ValueSet::all(), |count| ValueSet::between(0, count as Value - 1))
    }

    pub(super) fn actions(&self) -> impl Iterator<Item = ActionId> + use<> {
        (0..self.rules.actions.len() as u32).map(ActionId)
    }

    pub(super) fn is_instant(&self, action: ActionId) -> bool {
        self.schema().actions()[action.index()].instant
    }

    pub(super) fn course(&self, action: ActionId) -> &Course {
        &self.rules.actions[action.index()].course
    }

    pub(super) fn move_rules(&self, action: ActionId) -> Option<&MoveRules> {
        match self.course(action) {
            Course::Move(rules) => Some(rules),
            _ => None,
        }
    }

    /// The variants of a move, and then its plain timeline.
    pub(super) fn timelines(&self, action: ActionId) -> impl Iterator<Item = &Timeline> {
        self.move_rules(action).into_iter().flat_map(|rules| {
            rules.variants.iter().map(|(_, timeline)| timeline).chain([&rules.plain])
        })
    }

    /// Whether a move can apply or carry an effect.
    pub(super) fn brings(&self, action: ActionId, effect: usize) -> bool {
        self.timelines(action).any(|timeline| {
            timeline.carries.contains(&effect) || timeline.applies.iter().any(|it| it.1 == effect)
        })
    }

    pub(super) fn is_timer(&self, word: usize) -> bool {
        !matches!(self.words[word].kind, WordKind::State | WordKind::Variable | WordKind::Watch(..))
    }

    /// Whether no action accounts for a move, so that it may be logged at any time.
    pub(super) fn is_unaccounted(&self, subject: u32) -> bool {
        !self.accounted.contains(&subject)
    }
}

fn logged_as(role: &Role, promises: &Promises) -> Vec<Vec<u32>> {
    let mut logged_as = vec![Vec::new(); role.schema.actions().len()];
    for (moves, action) in logged_as.iter_mut().zip(role.schema.actions()) {
        let namesake = role.moves.iter().position(|member| member.name == action.name);
        moves.extend(namesake.map(|subject| subject as u32));
    }
    for &(action, subject) in &promises.logged_as {
        logged_as[action.index()].push(subject);
    }
    logged_as
}
