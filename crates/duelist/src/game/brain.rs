//! A brain that is loaded for one game.

use std::{fmt, marker::PhantomData, sync::Arc};

use duelist_core::{Fault, Schema, Value, View};
use duelist_lang::{Diagnostics, Program, Script, Settings, check_schema};

use super::{Agent, Game, Untyped, schema};

/// A checked and compiled `.brain` file. It is cheap to clone, and any number of agents and threads
/// can share it.
pub struct Brain<G = Untyped> {
    pub(super) loaded: Arc<Loaded>,
    game: PhantomData<fn() -> G>,
}

pub(super) struct Loaded {
    pub program: Program,
    /// Without the brain's own enums.
    pub schema: Schema,
    #[cfg(feature = "lab")]
    pub settings: Settings,
    /// The offset of each word that is a condition or an enum, and how many values it has.
    bounds: Vec<(usize, u32)>,
}

impl<G: Game> Brain<G> {
    /// Loads the text of a brain, for a game that runs `tick_rate` frames a second. Errors call it
    /// `file`.
    pub fn load(file: &str, text: &str, tick_rate: u32) -> Result<Brain<G>, Diagnostics> {
        Brain::compile(&Script::parse(file, text)?, tick_rate, &Settings::new())
    }

    /// The same, with values for its parameters and the tables that it reads.
    pub fn compile(
        script: &Script,
        tick_rate: u32,
        settings: &Settings,
    ) -> Result<Brain<G>, Diagnostics> {
        Brain::new(script, &schema::<G>(tick_rate), settings)
    }

    fn new(script: &Script, schema: &Schema, settings: &Settings) -> Result<Brain<G>, Diagnostics> {
        Ok(Brain { loaded: Arc::new(Loaded::new(script, schema, settings)?), game: PhantomData })
    }

    /// An agent that has not had a turn. The same seed and the same turns give the same orders, on
    /// every platform.
    pub fn spawn(&self, seed: u64) -> Agent<G> {
        Agent::new(self.clone(), seed)
    }

    /// What it can read, order and hear.
    pub fn schema(&self) -> &Schema {
        &self.loaded.schema
    }

    /// What it is to the test bench.
    pub fn program(&self) -> &Program {
        &self.loaded.program
    }

    /// Whether the two came from one load.
    pub fn is(&self, other: &Brain<G>) -> bool {
        Arc::ptr_eq(&self.loaded, &other.loaded)
    }
}

impl Brain<Untyped> {
    /// Loads a brain for a schema that was built by hand, or read with
    /// [`parse_schema`](crate::schema::parse_schema).
    pub fn for_schema(
        script: &Script,
        schema: &Schema,
        settings: &Settings,
    ) -> Result<Brain, Diagnostics> {
        Brain::new(script, schema, settings)
    }
}

impl Loaded {
    fn new(script: &Script, schema: &Schema, settings: &Settings) -> Result<Loaded, Diagnostics> {
        check_schema(schema)?;
        let bounds = schema.senses().iter().flat_map(|sense| {
            let offsets = (sense.offset as usize..).take(schema.words(sense));
            offsets.zip(schema.bound(sense.ty).into_iter().cycle())
        });
        Ok(Loaded {
            program: script.compile(schema, settings)?,
            schema: schema.clone(),
            #[cfg(feature = "lab")]
            settings: settings.clone(),
            bounds: bounds.collect(),
        })
    }

    /// Refuses what no typed game could have said.
    #[inline]
    pub(super) fn check(&self, View { senses, events, .. }: &View<'_>) -> Result<(), Fault> {
        let is_sound = senses.len() == self.schema.sense_words()
            && self.stray_sense(senses).is_none()
            && events.iter().all(|&event| self.schema.allows(event));
        if is_sound { Ok(()) } else { Err(self.refusal(senses)) }
    }

    #[inline]
    fn stray_sense(&self, senses: &[Value]) -> Option<(usize, u32)> {
        self.bounds.iter().copied().find(|&(offset, bound)| senses[offset] as u32 >= bound)
    }

    #[cold]
    fn refusal(&self, senses: &[Value]) -> Fault {
        let given = senses.len();
        let wanted = self.schema.sense_words();
        let message = match (given == wanted).then(|| self.stray_sense(senses)) {
            None => format!("the senses are {wanted} values, and {given} were given"),
            Some(Some((offset, bound))) => {
                let name = self.schema.sense_at(offset).map(|(name, _)| name).unwrap_or_default();
                format!(
                    "the sense `{name}` is {}, and must be from 0 to {}",
                    senses[offset],
                    bound - 1
                )
            }
            Some(None) => "an event is none of this world's, or cannot carry its value".into(),
        };
        Fault::new(message, "the agent had no turn".into(), None)
    }
}

impl<G> Clone for Brain<G> {
    fn clone(&self) -> Brain<G> {
        Brain { loaded: self.loaded.clone(), game: PhantomData }
    }
}

impl<G> fmt::Debug for Brain<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Brain").field(&self.loaded.program.source().0).finish()
    }
}
