//! The words of a mind, as the symbolic executor counts them.

use duelist_core::{ActionId, EnumId, Index, Type, Value};

use crate::{
    Program, Staging,
    compile::Layout,
    ir::{Role, Variable},
    op::Slot,
};

/// One value that a mind keeps from turn to turn, apart from its goals.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    /// As `odds --at` takes it: `slashes`, `uses[2]`, `since(roar)`, `watching(roared)`.
    pub name: String,
    /// What it is for.
    pub kind: WordKind,
    /// The type of its value.
    pub ty: Type,
    /// Its value before the first turn.
    pub initial: Value,
}

/// What a [`Word`] is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WordKind {
    /// It holds the state.
    State,
    /// A `var`.
    Variable,
    /// It falls with time, to 0.
    Countdown,
    /// It rises with time.
    Stopwatch,
    /// A stopwatch that restarts when this action starts. The largest value means never.
    Since(ActionId),
    /// A stopwatch that restarts when an arm is drawn. The key stays the same when other parts of
    /// the brain are edited.
    ArmClock(String),
    /// Whether this member of an enum is being watched.
    Watch(EnumId, Value),
}

impl Program {
    /// The words of its mind, in the order of [`OpenMind::words`](super::OpenMind::words).
    pub fn words(&self) -> Vec<Word> {
        let words_of = |variable| (0..self.word_count(variable)).map(move |at| (variable, at));
        let places = self.variables.iter().flat_map(words_of);
        places.map(|(variable, at)| self.word(variable, at)).collect()
    }

    /// For each word, the value that a staging gives it, if it gives one.
    pub fn staged_words(&self, staging: &Staging) -> Vec<Option<Value>> {
        let variables = self.variables.iter().zip(&self.layout.variables);
        let values = variables.flat_map(|(variable, &first)| {
            (0..self.word_count(variable)).map(move |at| match variable.role {
                Role::Watch(_) => {
                    staging.is_watched(Layout::watch_bit(first, at as Value)).map(Value::from)
                }
                _ => staging.word(Slot(first.0 + at as u32)),
            })
        });
        values.collect()
    }

    /// The position of each variable's first word, and then the number of words.
    pub(crate) fn word_offsets(&self) -> Vec<usize> {
        let mut offsets = vec![0];
        for variable in &self.variables {
            offsets.push(offsets[offsets.len() - 1] + self.word_count(variable));
        }
        offsets
    }

    fn word_count(&self, variable: &Variable) -> usize {
        match variable.role {
            Role::Watch(of) => self.schema.extent(Index::Enum(of)) as usize,
            _ => variable.initial.len(),
        }
    }

    fn word(&self, variable: &Variable, at: usize) -> Word {
        let schema = &self.schema;
        let element = |ty| schema.show(ty, at as Value);
        let declared = match variable.index {
            Some(index) => format!("{}[{}]", variable.name, element(index.ty())),
            None => variable.name.clone(),
        };
        let (name, kind) = match variable.role {
            Role::State => (declared, WordKind::State),
            Role::Plain => (declared, WordKind::Variable),
            Role::Countdown => (declared, WordKind::Countdown),
            Role::Stopwatch => (declared, WordKind::Stopwatch),
            Role::Since(action) => {
                let name = &schema.actions()[action.index()].name;
                (format!("since({name})"), WordKind::Since(action))
            }
            Role::Arm(clock) => {
                let clock = &self.arm_clocks[clock as usize];
                (format!("since({})", clock.label), WordKind::ArmClock(clock.key.clone()))
            }
            Role::Watch(of) => {
                let name = format!("watching({})", element(Type::Enum(of)));
                let kind = WordKind::Watch(of, at as Value);
                return Word { name, kind, ty: Type::Bool, initial: 0 };
            }
        };
        Word { name, kind, ty: variable.ty, initial: variable.initial[at] }
    }
}
