//! The turns that an agent has had while it was recorded.
//!
//! They are a list that only grows, newest first, whose tail clones share. So a clone costs nothing
//! more for a long history, and an agent that is rolled back takes its history back with it.

use std::sync::Arc;

use duelist_core::{Frames, Memory, Remember, SeededDice, Value, View};
use duelist_lab::Tape;
use duelist_lang::Mind;

use super::{Agent, Game, brain::Loaded};

/// One word for an agent that is not recorded.
#[derive(Clone, Default)]
pub(super) struct History(Option<Arc<Recorded>>);

#[derive(Clone)]
struct Recorded {
    newest: Option<Arc<Turn>>,
    turns: usize,
    /// The frame of the newest turn, or before any, of the first.
    frame: Frames,
    /// Those of the newest turn. `None` if the next turn begins a stretch.
    senses: Option<Vec<Value>>,
    is_stopped: bool,
}

struct Turn {
    before: Option<Arc<Turn>>,
    tape: Tape,
    opens: Option<Box<Opening>>,
}

/// How an agent stood when recording began, or after it was reloaded or restored.
#[derive(Clone)]
pub(super) struct Opening {
    pub frame: Frames,
    pub brain: Arc<Loaded>,
    pub memory: Memory,
    pub dice: SeededDice,
}

impl<G: Game> Agent<G> {
    /// Begins to record what the agent is told, for [`replay`](super::replay), and drops any earlier
    /// recording. Its next turn has the number `frame` there.
    ///
    /// A recording follows reloads and restores, and is rolled back with the agent. It stops by itself
    /// after 1,000,000 turns.
    pub fn record(&mut self, frame: Frames) {
        let recorded = Recorded { newest: None, turns: 0, frame, senses: None, is_stopped: false };
        self.history = History(Some(Arc::new(recorded)));
    }

    /// Records no more turns, and keeps those so far.
    pub fn stop_recording(&mut self) {
        self.history.0.iter_mut().for_each(|recorded| Arc::make_mut(recorded).is_stopped = true);
    }
}

impl History {
    /// Takes down a turn that is about to be taken.
    #[inline]
    pub(super) fn note(
        &mut self,
        brain: &Arc<Loaded>,
        mind: &Mind,
        dice: &SeededDice,
        view: &View<'_>,
    ) {
        if let Some(recorded) = self.0.as_mut().filter(|recorded| !recorded.is_stopped) {
            Arc::make_mut(recorded).note(brain, mind, dice, view);
        }
    }

    /// The mind has been replaced, so the turns so far do not lead up to it.
    pub(super) fn cut(&mut self) {
        self.0.iter_mut().for_each(|recorded| Arc::make_mut(recorded).senses = None);
    }

    /// Each opening with the turns that followed it, oldest first.
    pub(super) fn stretches(&self) -> Vec<(Opening, Tape)> {
        let newest = self.0.as_ref().and_then(|recorded| recorded.newest.as_deref());
        let turns = Vec::from_iter(std::iter::successors(newest, |turn| turn.before.as_deref()));
        let mut stretches: Vec<(Opening, Tape)> = Vec::new();
        for turn in turns.into_iter().rev() {
            stretches
                .extend(turn.opens.as_deref().map(|opening| (opening.clone(), Tape::default())));
            stretches.last_mut().into_iter().for_each(|(_, tape)| tape.append(&turn.tape));
        }
        stretches
    }
}

impl Recorded {
    #[inline(never)]
    fn note(&mut self, brain: &Arc<Loaded>, mind: &Mind, dice: &SeededDice, view: &View<'_>) {
        if self.turns > 0 {
            self.frame = Frames(self.frame.0.saturating_add(view.elapsed.0));
        }
        let opens = self.senses.is_none().then(|| {
            let frame = self.frame;
            let memory = brain.program.save(mind);
            Box::new(Opening { frame, brain: brain.clone(), memory, dice: dice.clone() })
        });
        let senses = self.senses.get_or_insert_default();
        let turn = Turn { before: self.newest.take(), tape: Tape::of(view, senses), opens };
        view.senses.clone_into(senses);
        self.newest = Some(Arc::new(turn));
        self.turns += 1;
        self.is_stopped = self.turns == Tape::MAX_TURNS;
    }
}

/// Dropped in the usual way, a long list would overflow the stack.
impl Drop for Turn {
    fn drop(&mut self) {
        while let Some(mut before) = self.before.take().and_then(Arc::into_inner) {
            self.before = before.before.take();
        }
    }
}
