//! The odds of the real machine, found by running it for every fall of every die.

use std::collections::BTreeMap;

use duelist_core::{
    ActId, Brain, CERTAIN, Dice, Event, Frames, Inspect, Note, Orders, Remember, Site, Trace,
    Value, View,
};
use duelist_lang::{Program, Staging};
use num_rational::BigRational;

pub(super) type Odds = BTreeMap<String, BigRational>;

/// A turn with more ways than this is passed over.
const MAX_WAYS: usize = 3000;

/// What a turn came to.
#[derive(Default)]
pub(super) struct Played {
    title: Option<String>,
    outcome: Option<String>,
    /// With `replan` for each emptying of the queue.
    instants: Vec<String>,
    goals: Vec<String>,
    is_handled: bool,
    fault: Option<String>,
    /// All that it ordered and remembers.
    pub(super) everything: String,
}

impl Played {
    /// The name that the manual gives it.
    pub(super) fn name(&self, is_deep: bool, is_event: bool) -> String {
        let instants = self.instants.iter().filter(|order| is_event || *order != "replan");
        let orders: Vec<_> = instants.chain(&self.goals).cloned().collect();
        let title = self.outcome.as_ref().or(self.title.as_ref());
        match (&self.fault, title) {
            (Some(fault), _) => format!("error: {fault}"),
            _ if is_event && !self.is_handled => "not handled".into(),
            (_, Some(title)) if (is_deep || is_event) && !orders.is_empty() => {
                format!("{title}: {}", orders.join(", "))
            }
            (_, Some(title)) => title.clone(),
            _ if (is_deep || is_event) && !orders.is_empty() => orders.join(", "),
            _ => self.goals.first().or(orders.first()).cloned().unwrap_or("nothing".into()),
        }
    }
}

struct Listener<'a> {
    program: &'a Program,
    played: Played,
}

impl Trace for Listener<'_> {
    const DETAILED: bool = true;

    fn act(&mut self, _: Site, act: ActId) {
        self.played.title.get_or_insert(self.program.acts()[act.index()].clone());
    }

    fn note(&mut self, note: Note<'_>) {
        let name = |goal: duelist_core::Goal| {
            self.program.schema().actions()[goal.action.index()].name.clone()
        };
        let played = &mut self.played;
        match note {
            Note::Outcome { outcome, .. } => {
                played.outcome = Some(self.program.outcomes()[outcome.index()].clone())
            }
            Note::Handled { .. } => played.is_handled = true,
            Note::Did { goal, .. } => played.instants.push(name(goal)),
            Note::Queued { goal, .. } => played.goals.push(name(goal.goal)),
            Note::Cleared { .. } => {
                played.goals.clear();
                played.instants.push("replan".into());
            }
            _ => {}
        }
    }
}

/// Gives the answers of `script`, and then the first that each question has.
#[derive(Default)]
struct ScriptedDice {
    script: Vec<usize>,
    /// The weights of the answers to each question so far.
    asked: Vec<Vec<i64>>,
}

impl ScriptedDice {
    fn answer(&mut self, weights: Vec<i64>) -> Option<usize> {
        let first = weights.iter().position(|&weight| weight > 0)?;
        if self.script.len() == self.asked.len() {
            self.script.push(first);
        }
        self.asked.push(weights);
        Some(self.script[self.asked.len() - 1])
    }

    fn probability(&self) -> BigRational {
        let share = |(weights, &answer): (&Vec<i64>, &usize)| {
            BigRational::new(weights[answer].into(), weights.iter().sum::<i64>().into())
        };
        self.asked.iter().zip(&self.script).map(share).product()
    }

    fn advance(&mut self) -> bool {
        while let Some((weights, answer)) = self.asked.pop().zip(self.script.pop()) {
            if let Some(next) = (answer + 1..weights.len()).find(|&next| weights[next] > 0) {
                self.script.push(next);
                self.asked.clear();
                return true;
            }
        }
        false
    }
}

impl Dice for ScriptedDice {
    fn chance(&mut self, _: Site, odds: Value) -> bool {
        let odds = i64::from(odds.clamp(0, CERTAIN));
        self.answer(vec![i64::from(CERTAIN) - odds, odds]) == Some(1)
    }

    fn pick(&mut self, _: Site, weights: &[Value]) -> Option<usize> {
        self.answer(weights.iter().map(|&weight| weight.max(0).into()).collect())
    }

    fn range(&mut self, _: Site, low: Value, high: Value) -> Value {
        low + self.answer(vec![1; (high.max(low) - low + 1) as usize]).unwrap() as Value
    }
}

/// Leaves out the `frame` blocks that follow the handlers.
struct UntilFrames<'a, 'b>(&'b mut Listener<'a>, bool);

impl Trace for UntilFrames<'_, '_> {
    const DETAILED: bool = true;

    fn act(&mut self, site: Site, act: ActId) {
        if !self.1 {
            self.0.act(site, act);
        }
    }

    fn note(&mut self, note: Note<'_>) {
        if let Note::Reached { site } = note {
            self.1 |= self
                .0
                .program
                .scope(site)
                .is_some_and(|it| it.kind == duelist_core::ScopeKind::Block);
        }
        if !self.1 {
            self.0.note(note);
        }
    }
}

/// The odds of what `describe` makes of a turn. `words` are as for `--at`, and must put the agent past
/// its first turn or set only senses. `None` if there are too many ways.
pub(super) fn odds(
    program: &Program,
    words: &[String],
    on: Option<&str>,
    describe: impl Fn(&Played) -> String,
) -> Option<Odds> {
    let schema = program.schema();
    let mut senses = schema.default_senses();
    let mut staging = Staging::default();
    let mut committed = on.is_some();
    let mut event = on.map(|text| {
        let (name, value) = text.trim_end_matches(')').split_once('(').unwrap_or((text, "1"));
        let id = schema.event(name).unwrap();
        let carries = schema.events()[id.index()].carries;
        Event { id, value: carries.map_or(0, |ty| schema.read(ty, value, None).unwrap()) }
    });
    for (key, value) in words.iter().map(|word| word.split_once('=').unwrap()) {
        match (0..senses.len()).find(|&offset| schema.sense_at(offset).unwrap().0 == key) {
            Some(offset) => {
                senses[offset] =
                    schema.read(schema.sense_at(offset).unwrap().1, value, None).unwrap()
            }
            None if key == "committed" => committed = true,
            None if key == "carried" => event.as_mut().unwrap().value = value.parse().unwrap(),
            None => program.stage(&mut staging, key, value).unwrap(),
        }
    }
    if let Some(event) = event {
        program.stage_watch(&mut staging, event);
    }
    let is_first = staging.first_turn() != Some(false)
        && words.iter().all(|it| schema.sense(it.split(['=', '(']).next().unwrap()).is_some())
        && on.is_none();
    let view = View::new(&senses)
        .hearing(event.as_slice())
        .committed(committed)
        .after(Frames(is_first.into()));

    let mut odds = Odds::new();
    let mut dice = ScriptedDice::default();
    for _ in 0..MAX_WAYS {
        let mut mind = match is_first {
            true => program.new_mind(),
            false => program.staged_mind(&staging, &view, &mut dice, &mut ()).unwrap(),
        };
        let mut listener = Listener { program, played: Played::default() };
        let mut orders = Orders::new();
        let mut is_past_handlers = false;
        let thought = if on.is_some() {
            let mut trace = UntilFrames(&mut listener, false);
            let thought = program.think(&mut mind, &view, &mut dice, &mut trace, &mut orders);
            is_past_handlers = trace.1;
            thought
        } else {
            program.think(&mut mind, &view, &mut dice, &mut listener, &mut orders)
        };
        let mut played = listener.played;
        played.fault =
            thought.as_ref().err().filter(|_| !is_past_handlers).map(ToString::to_string);
        played.everything = match thought {
            Ok(()) => everything(program, &mind, &orders),
            Err(fault) => fault.to_string(),
        };
        *odds.entry(describe(&played)).or_default() += dice.probability();
        if !dice.advance() {
            return Some(odds);
        }
    }
    None
}

/// Cooldowns are told by those of the arms that have just been drawn, since a move's follow from the
/// orders. The order to cancel has no place of its own among the instant actions.
fn everything(program: &Program, mind: &duelist_lang::Mind, orders: &Orders) -> String {
    let memory = program.save(mind);
    let mut orders = orders.to_vec();
    orders.sort_by_key(|order| order.action().is_some());
    let is_of_arm = |name: &String| program.schema().action(name).is_none();
    let drawn = memory.since.iter().filter(|(name, time)| is_of_arm(name) && time.0 == 0).count();
    format!(
        "{orders:?} {:?} {:?} {:?} {:?} {drawn}",
        memory.state, memory.variables, memory.watching, memory.goals
    )
}
