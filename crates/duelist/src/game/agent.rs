//! One character that a brain decides for.

use std::fmt;

use duelist_core::{Brain as _, Forgotten, Glimpse, Inspect, Remember, SeededDice, Value};
use duelist_lang::{Diagnostic, Mind};

#[cfg(feature = "lab")]
use super::history::History;
use super::{Brain, Decision, Game, News, Senses, Untyped};

/// The stream of the first fighter on the test bench, so that a seed rolls the same dice in both.
const STREAM: u64 = 1;

/// A brain's memory of one character, with its own dice. [`Brain::spawn`] makes one.
///
/// A clone is an exact copy, so rolling back is keeping clones. `clone_from` allocates nothing.
pub struct Agent<G = Untyped> {
    /// Where the game reports on the agent's goal, and tells it of events.
    pub news: News<G>,
    pub(super) brain: Brain<G>,
    pub(super) mind: Mind,
    pub(super) dice: SeededDice,
    #[cfg(feature = "lab")]
    pub(super) history: History,
}

impl<G: Game> Agent<G> {
    pub(super) fn new(brain: Brain<G>, seed: u64) -> Agent<G> {
        Agent {
            news: News::default(),
            mind: brain.program().new_mind(),
            dice: SeededDice::new(seed, STREAM),
            brain,
            #[cfg(feature = "lab")]
            history: History::default(),
        }
    }

    /// Takes one turn. It allocates nothing, unless the agent is being recorded.
    #[inline]
    pub fn think(&mut self, senses: &G::Senses) -> Decision<G> {
        let mut decision = Decision::new();
        senses.with_words(|senses| self.take_turn(senses, &mut decision));
        decision
    }

    fn take_turn(&mut self, senses: &[Value], decision: &mut Decision<G>) {
        let loaded = &self.brain.loaded;
        let view = self.news.view(senses);
        if G::Senses::IS_UNTYPED
            && let Err(fault) = loaded.check(&view)
        {
            decision.fault = Some(fault);
            return self.news.events.retain(|&event| loaded.schema.allows(event));
        }
        #[cfg(feature = "lab")]
        self.history.note(loaded, &self.mind, &self.dice, &view);
        let thought = loaded.program.think(
            &mut self.mind,
            &view,
            &mut self.dice,
            &mut (),
            &mut decision.orders,
        );
        decision.fault = thought.err();
        self.news.clear();
    }

    /// Goes on with an edited brain. Its state, variables, cooldowns and goals are carried over by
    /// name, and what the new brain has no place for is returned.
    ///
    /// # Errors
    /// If the brain was loaded for another schema or tick rate. The agent is then as it was.
    pub fn reload(&mut self, brain: &Brain<G>) -> Result<Vec<Forgotten>, Diagnostic> {
        if brain.schema() != self.brain.schema() {
            let error = Diagnostic::new("the new brain was loaded for another schema or tick rate");
            return Err(error.help("spawn an agent of it, and restore a snapshot of this one"));
        }
        let restored = brain.program().restore(&self.brain.program().save(&self.mind));
        let (mind, forgotten) = restored.map_err(|error| Diagnostic::new(error.to_string()))?;
        self.brain = brain.clone();
        self.replace_mind(mind);
        Ok(forgotten)
    }

    pub(super) fn replace_mind(&mut self, mind: Mind) {
        self.mind = mind;
        #[cfg(feature = "lab")]
        self.history.cut();
    }

    /// The brain that it has now.
    pub fn brain(&self) -> &Brain<G> {
        &self.brain
    }

    /// The name of its state, if its brain has states.
    pub fn state(&self) -> Option<&str> {
        let program = self.brain.program();
        program.state(&self.mind).map(|state| program.states()[state.index()].as_str())
    }

    /// Its goals, variables and observers in words, for a debug overlay.
    pub fn glimpse(&self) -> Glimpse {
        self.brain.program().glimpse(&self.mind)
    }
}

impl<G> Clone for Agent<G> {
    fn clone(&self) -> Agent<G> {
        Agent {
            news: self.news.clone(),
            brain: self.brain.clone(),
            mind: self.mind.clone(),
            dice: self.dice.clone(),
            #[cfg(feature = "lab")]
            history: self.history.clone(),
        }
    }

    fn clone_from(&mut self, source: &Agent<G>) {
        self.news.clone_from(&source.news);
        self.brain.clone_from(&source.brain);
        self.mind.clone_from(&source.mind);
        self.dice.clone_from(&source.dice);
        #[cfg(feature = "lab")]
        self.history.clone_from(&source.history);
    }
}

impl<G: Game> fmt::Debug for Agent<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Agent");
        fields.field("brain", &self.brain).field("state", &self.state());
        fields.field("mind", &self.glimpse()).field("news", &self.news).finish()
    }
}
