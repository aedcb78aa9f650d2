//! One fight with everything that has reached it from outside, loaded and ready to play.

use std::{path::Path, sync::Arc};

use duelist_core::Frames;
use duelist_lab::{FightError, Input, Replay, Steered};
use duelist_lang::Diagnostics;

use super::{AnyBrain, Arena, Duel};

/// A seed, inputs, and the fighters from the start and from each live edit. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Take {
    seed: u64,
    inputs: Vec<Input>,
    /// The first fighters, and then those of each [`Input::Edit`].
    duels: Vec<Arc<Duel>>,
}

impl Take {
    /// The fight with this seed, and no inputs.
    pub fn new(duel: impl Into<Arc<Duel>>, seed: u64) -> Take {
        Take { seed, inputs: Vec::new(), duels: vec![duel.into()] }
    }

    /// Loads a saved fight, as [`Duel::from_definitions_in`] loads its fighters.
    pub fn of(replay: &Replay, folders: &[&Path]) -> Result<Take, Diagnostics> {
        let mut inputs = replay.inputs.clone();
        inputs.sort_by_key(Input::frame);
        let edits = inputs.iter().filter_map(|input| match input {
            Input::Edit { definitions, .. } => Some(definitions),
            _ => None,
        });
        let all = [&replay.definitions].into_iter().chain(edits);
        let is_recording = inputs.iter().any(|input| matches!(input, Input::Senses { .. }));
        let duels = all.map(|definitions| {
            let duel = Duel::from_definitions_in(definitions, folders)?;
            let is_of_a_game = is_recording && duel.has_schema_file;
            Ok(Arc::new(if is_of_a_game { duel.without_rules() } else { duel }))
        });
        Ok(Take {
            seed: replay.story.seed,
            duels: duels.collect::<Result<_, Diagnostics>>()?,
            inputs,
        })
    }

    /// Its seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// In the order of their frames.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// The fighters at the start, and after each edit.
    pub fn duels(&self) -> &[Arc<Duel>] {
        &self.duels
    }

    /// The fighters after the last edit.
    pub fn latest(&self) -> &Arc<Duel> {
        self.duels.last().expect("a take has fighters")
    }

    /// Adds a person's [`Input::Orders`] or [`Input::Release`], after the others of its frame.
    ///
    /// # Panics
    /// If it is an edit, which only [`Take::edit`] adds.
    pub fn add(&mut self, input: Input) {
        assert!(!matches!(input, Input::Edit { .. }), "an edit needs its fighters");
        self.inputs.insert(self.inputs.partition_point(|it| it.frame() <= input.frame()), input);
    }

    /// Drops the inputs from `frame` on.
    pub fn cut(&mut self, frame: Frames) {
        self.inputs.retain(|input| input.frame() < frame);
        let edits = self.inputs.iter().filter(|input| matches!(input, Input::Edit { .. }));
        self.duels.truncate(1 + edits.count());
    }

    /// Drops the inputs from `frame` on, and has the fight go on from there with other fighters.
    pub fn edit(&mut self, frame: Frames, duel: Arc<Duel>) {
        self.cut(frame);
        self.inputs.push(Input::Edit { frame, definitions: duel.definitions().clone() });
        self.duels.push(duel);
    }

    /// The fight, before its first frame.
    pub fn start(&self) -> Steered<'_, Arena, AnyBrain> {
        self.duels[0].fight_steered(
            self.seed,
            &self.inputs,
            self.duels[1..].iter().map(|duel| &***duel),
        )
    }

    /// Plays the fight, and records it.
    pub fn replay(&self) -> Result<Replay, FightError> {
        self.duels[0].replay_of(self.start(), &self.inputs)
    }
}
