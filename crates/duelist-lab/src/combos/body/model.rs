//! What stays the same about a body all through a search.

use duelist_core::{
    ActionId, ActionRules, BodyRules, Course, EffectRules, MoveRules, Schema, Stamina, Timeline,
    Value,
};
use duelist_lang::symbolic::ValueSet;

use super::{Countdown, Task};

#[derive(Clone)]
pub(in crate::combos) struct Model<'a> {
    /// One for each action of the schema.
    pub actions: Vec<ActionRules>,
    pub effects: &'a [EffectRules],
    pub stamina: Option<Stamina>,
    pub clock: Option<usize>,
    /// The clock stops here, since no later time makes a difference.
    pub last_clock: Value,
    /// By effect. One that is not followed makes no difference, and stays as it was at first.
    pub is_followed: Vec<bool>,
    /// By action: whether it is listed as a move.
    pub is_counted: Vec<bool>,
    pub blows_land: bool,
    second: Value,
}

impl<'a> Model<'a> {
    pub(in crate::combos) fn new(
        rules: &'a BodyRules,
        schema: &Schema,
        is_counted: Vec<bool>,
        blows_land: bool,
    ) -> Model<'a> {
        let mut actions = rules.actions.clone();
        actions.resize(schema.actions().len(), ActionRules::default());
        Model {
            actions,
            effects: &rules.effects,
            stamina: rules.stamina,
            clock: rules.clock,
            last_clock: Value::MIN,
            is_followed: vec![true; rules.effects.len()],
            is_counted,
            blows_land,
            second: schema.tick_rate() as Value,
        }
    }

    pub(in crate::combos) fn course(&self, action: ActionId) -> &Course {
        &self.actions[action.index()].course
    }

    pub(in crate::combos) fn moves(&self) -> impl Iterator<Item = &MoveRules> {
        self.actions.iter().filter_map(|action| match &action.course {
            Course::Move(rules) => Some(rules),
            _ => None,
        })
    }

    /// Whether some move, or the end of some effect, brings this effect.
    pub(in crate::combos) fn can_bring(&self, effect: usize) -> bool {
        let brings = |timeline: &Timeline| {
            timeline.carries.contains(&effect) || timeline.applies.iter().any(|it| it.1 == effect)
        };
        let by_move = |rules: &MoveRules| {
            brings(&rules.plain) || rules.variants.iter().any(|(_, variant)| brings(variant))
        };
        self.moves().any(by_move) || self.effects.iter().any(|other| other.then == Some(effect))
    }

    /// The senses that a combo can change.
    pub(in crate::combos) fn changing_senses(&self) -> Vec<usize> {
        let mut senses: Vec<_> = self.effects.iter().map(|effect| effect.sense).collect();
        senses.extend(self.stamina.map(|stamina| stamina.sense));
        senses.extend(self.clock);
        senses.extend(self.moves().filter_map(|rules| rules.charges));
        senses.extend(self.actions.iter().flat_map(|action| &action.sets).map(|set| set.0));
        senses
    }

    /// Whether the goal ends when the time that its brain gives it with `for` is up.
    pub(in crate::combos) fn takes_time_given(&self, action: ActionId) -> bool {
        matches!(self.course(action), Course::Unknown | Course::Timed { takes: None, .. })
    }

    /// The positions of the arguments that [`Model::task`] may ask about.
    pub(in crate::combos) fn args_read(&self, action: ActionId) -> Vec<usize> {
        match self.course(action) {
            Course::Unknown | Course::Timed { .. } => Vec::new(),
            Course::OnFoot { rests_unless, .. } if self.can_tire() => {
                rests_unless.clone().unwrap_or_default()
            }
            Course::OnFoot { .. } => Vec::new(),
            Course::Move(MoveRules { args, .. }) if self.blows_land => vec![args.link, args.target],
            Course::Move(MoveRules { args, .. }) => vec![args.link, args.target, args.reach],
        }
    }

    /// What a goal asks of the body. `is_in` says whether an argument has one of some values.
    pub(in crate::combos) fn task(
        &self,
        action: ActionId,
        senses: &[Value],
        mut is_in: impl FnMut(usize, ValueSet) -> bool,
    ) -> Task {
        let mut task = Task::new(action);
        match self.course(action) {
            Course::Timed { takes: Some(takes), .. } => {
                task.time = Some(Countdown::between(*takes.start(), *takes.end()));
            }
            Course::Unknown | Course::Timed { .. } => {
                task.time = Some(Countdown::between(self.second, self.second));
            }
            Course::OnFoot { rests_unless: Some(args), .. } => {
                task.rests =
                    !self.can_tire() || args.iter().all(|&at| is_in(at, ValueSet::only(0)));
            }
            Course::OnFoot { .. } => {}
            Course::Move(MoveRules { args, .. }) => {
                let leading = ValueSet::between(*args.leads.start(), *args.leads.end());
                let following = ValueSet::between(*args.follows.start(), *args.follows.end());
                let enemies = ValueSet::between(0, senses[args.enemies].max(1) - 1);
                task.leads = is_in(args.link, leading);
                task.follows = is_in(args.link, following);
                task.has_target = is_in(args.target, enemies);
                task.reaches =
                    self.blows_land || is_in(args.reach, ValueSet::at_least(senses[args.distance]));
            }
        }
        task
    }

    fn can_tire(&self) -> bool {
        self.stamina.is_some_and(|stamina| stamina.regained > 0)
    }
}
