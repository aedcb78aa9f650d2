//! A small world that does nothing by itself, and an agent for tests to drive.

use duelist_core::{
    ActId, Brain, Event, EventId, Fault, Frames, Index, Member, Note, Order, Orders, Param,
    Progress, Remember, Schema, SeededDice, Site, Trace, Type, Value, View,
};
use duelist_lang::{Diagnostics, Mind, Program, Script, Settings};

/// The yard at ten frames a second, so that `0.3s` is three turns.
pub(crate) fn schema() -> Schema {
    schema_at(10)
}

pub(crate) fn schema_at(tick_rate: u32) -> Schema {
    let mut yard = Schema::new("yard", tick_rate);
    let numbered = |name: &str, id| Member::new(name, Some(id));
    let moves = yard.add_enum("Move", [numbered("slash", 3000), "thrust".into(), "roar".into()]);
    let effects = yard.add_enum("Effect", [numbered("burning", 100), "stunned".into()]);
    let sides = yard.add_enum("Side", ["left", "right"]);
    yard.add_sense("distance", Type::Length, &[]);
    yard.add_sense("angle", Type::Angle, &[]);
    yard.add_sense("hp", Type::Percent, &[]);
    yard.add_sense("stamina", Type::Int, &[]);
    yard.add_sense("rival.attacking", Type::Bool, &[]);
    yard.add_sense("cost", Type::Int, &[Index::Enum(moves)]);
    yard.add_sense("grid", Type::Int, &[Index::Count(2), Index::Count(3)]);
    yard.add_goal("wait", &[]);
    let run = Param::optional("run", Type::Bool, 0);
    yard.add_goal("approach", &[Param::required("to", Type::Length), run]);
    yard.add_goal("strafe", &[Param::required("side", Type::Enum(sides))]);
    yard.add_moves(moves, &[Param::optional("aim", Type::Time, 0)]);
    yard.add_instant("say", &[Param::required("what", Type::Int)]);
    yard.add_instant("shout", &[]);
    yard.add_event("damaged", Some(Type::Int));
    yard.add_event("staggered", None);
    yard.add_event("landed", Some(Type::Enum(moves)));
    yard.add_watched_event("effect", effects);
    yard
}

/// Compiles `body` under a `world yard` line.
pub(crate) fn compile_with(body: &str, settings: &Settings) -> Result<Program, Diagnostics> {
    Script::parse("test.brain", &format!("world yard\n{body}"))?.compile(&schema(), settings)
}

pub(crate) fn compile(body: &str) -> Result<Program, Diagnostics> {
    compile_with(body, &Settings::new())
}

/// Keeps everything that a detailed trace is told.
#[derive(Default)]
pub(crate) struct Notes {
    pub acts: Vec<ActId>,
    /// The weights of each `pick`, and the arm that was drawn.
    pub picks: Vec<(Vec<Value>, Option<usize>)>,
    /// Every other note, as `Debug` writes it.
    pub others: Vec<String>,
    /// The site, left-hand side and result of each condition.
    pub tests: Vec<(Site, Value, bool)>,
    pub mistakes: Mistakes,
}

/// The line and message of each harmless mistake. As a trace it is not detailed, like a batch's.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Mistakes(pub Vec<(u32, String)>);

impl Trace for Mistakes {
    fn mistake(&mut self, _: Site, describe: impl FnOnce() -> Fault) {
        let fault = describe();
        self.0.push((fault.place().unwrap().line, fault.to_string()));
    }
}

impl Trace for Notes {
    const DETAILED: bool = true;

    fn act(&mut self, _: Site, act: ActId) {
        self.acts.push(act);
    }

    fn mistake(&mut self, site: Site, describe: impl FnOnce() -> Fault) {
        self.mistakes.mistake(site, describe);
    }

    fn note(&mut self, note: Note<'_>) {
        match note {
            Note::Pick { weights, chosen, .. } => self.picks.push((weights.to_vec(), chosen)),
            Note::Test { site, value, passed, .. } => self.tests.push((site, value, passed)),
            _ => self.others.push(format!("{note:?}")),
        }
    }
}

/// What the world will tell an agent on its next turn only.
#[derive(Default)]
struct News {
    events: Vec<Event>,
    elapsed: Option<Frames>,
    started: bool,
    progress: Progress,
    committed: bool,
}

pub(crate) struct Agent {
    pub program: Program,
    pub mind: Mind,
    pub senses: Vec<Value>,
    pub dice: SeededDice,
    /// The trace of the last turn.
    pub notes: Notes,
    news: News,
}

impl Agent {
    #[track_caller]
    pub(crate) fn new(body: &str) -> Agent {
        match compile(body) {
            Ok(program) => Agent::of(program),
            Err(errors) => panic!("{errors}"),
        }
    }

    pub(crate) fn of(program: Program) -> Agent {
        Agent {
            mind: program.new_mind(),
            senses: vec![0; program.schema().sense_words()],
            dice: SeededDice::new(1, 0),
            notes: Notes::default(),
            news: News::default(),
            program,
        }
    }

    /// Sets a sense until further notice. An indexed one takes all its elements, with commas.
    pub(crate) fn sense(&mut self, name: &str, values: &str) -> &mut Agent {
        let schema = self.program.schema();
        let sense = schema.sense(name).unwrap();
        for (word, text) in self.senses[sense.offset as usize..].iter_mut().zip(values.split(',')) {
            *word = schema.read(sense.ty, text, None).unwrap();
        }
        self
    }

    pub(crate) fn event(&mut self, name: &str, value: &str) -> &mut Agent {
        let schema = self.program.schema();
        let at = schema.events().iter().position(|event| event.name == name).unwrap();
        let value = schema.events()[at].carries.map(|ty| schema.read(ty, value, None).unwrap());
        self.news.events.push(Event { id: EventId(at as u32), value: value.unwrap_or(0) });
        self
    }

    pub(crate) fn after(&mut self, frames: u32) -> &mut Agent {
        self.news.elapsed = Some(Frames(frames));
        self
    }

    pub(crate) fn started(&mut self) -> &mut Agent {
        self.news.started = true;
        self
    }

    pub(crate) fn succeeded(&mut self) -> &mut Agent {
        self.news.progress = Progress::Succeeded;
        self
    }

    pub(crate) fn failed(&mut self) -> &mut Agent {
        self.news.progress = Progress::Failed;
        self
    }

    pub(crate) fn committed(&mut self) -> &mut Agent {
        self.news.committed = true;
        self
    }

    /// Takes a turn twice, with a detailed trace and without, and insists that the two agree.
    pub(crate) fn think(&mut self) -> (String, Result<(), Fault>) {
        let News { events, elapsed, started, progress, committed } = std::mem::take(&mut self.news);
        let elapsed = elapsed.unwrap_or(Frames(1));
        let view = View::new(&self.senses)
            .hearing(&events)
            .after(elapsed)
            .reporting(started, progress)
            .committed(committed);
        let mut mind = self.mind.clone();
        let mut dice = self.dice.clone();
        let mut lean = Orders::new();
        let mut mistakes = Mistakes::default();
        let untraced = self.program.think(&mut mind, &view, &mut dice, &mut mistakes, &mut lean);
        let mut orders = Orders::new();
        self.notes = Notes::default();
        let result =
            self.program.think(&mut self.mind, &view, &mut self.dice, &mut self.notes, &mut orders);
        assert_eq!((&mind, &dice, &lean, &untraced), (&self.mind, &self.dice, &orders, &result));
        assert_eq!(mistakes, self.notes.mistakes);
        let shown = orders.iter().map(|order| match order {
            Order::Start(goal) | Order::Do(goal) => self.program.schema().show_goal(goal),
            Order::Cancel => "cancel".into(),
        });
        (shown.collect::<Vec<_>>().join(" "), result)
    }

    /// The orders of a turn that has no fault, such as `cancel say(1) slash`.
    #[track_caller]
    pub(crate) fn turn(&mut self) -> String {
        let (orders, result) = self.think();
        result.unwrap();
        orders
    }

    pub(crate) fn state(&self) -> String {
        self.program.save(&self.mind).state.unwrap()
    }

    pub(crate) fn var(&self, name: &str) -> String {
        self.program.save(&self.mind).variables[name].clone()
    }

    /// The actions in the goal queue, head first.
    pub(crate) fn queue(&self) -> Vec<String> {
        self.program.save(&self.mind).goals.into_iter().map(|goal| goal.action).collect()
    }

    /// The weights of the first `pick` of the next turn.
    pub(crate) fn weights(&mut self) -> Vec<Value> {
        self.turn();
        self.notes.picks[0].0.clone()
    }
}

/// The orders of a brain's first turn.
#[track_caller]
pub(crate) fn first_turn(body: &str) -> String {
    Agent::new(body).turn()
}
