//! Gives agents the turns that a game recorded, in place of a world.

use std::collections::VecDeque;

use duelist_core::{
    Entry, Finish, Frames, Kind, Order, Orders, Remember, Schema, Seat, Stage, Value, Verdict,
    View, World,
};

use crate::{
    FightHash, Input, Observer, Summary, input::ForcedFight, stage::FightStage, tape::RecordedTurn,
};

/// Plays every [`Input::Senses`] of a fight.
pub(super) struct Playback {
    /// By seat.
    tracks: Vec<Track>,
    pub clock: Frames,
    /// The positions of the inputs that their agent's schema has no place for.
    pub misfits: Vec<usize>,
}

/// The recording of one agent. An input is named by its position among all the fight's inputs.
#[derive(Default)]
struct Track {
    waiting: VecDeque<usize>,
    next: Option<PendingTurn>,
    senses: Vec<Value>,
}

/// A turn that is still to be taken.
struct PendingTurn {
    frame: Frames,
    turn: RecordedTurn,
    input: usize,
    is_first: bool,
    /// Where the turn after it starts on the tape.
    end: usize,
}

impl Playback {
    /// `None` if nothing among the inputs was recorded by a game.
    pub(super) fn load(inputs: &[Input], seats: usize) -> Option<Playback> {
        inputs.iter().any(|input| matches!(input, Input::Senses { .. })).then_some(())?;
        let tracks = (0..seats).map(|_| Track::default()).collect();
        let mut playback = Playback { tracks, clock: Frames(0), misfits: Vec::new() };
        for (at, input) in inputs.iter().enumerate() {
            let Input::Senses { seat, .. } = input else { continue };
            match playback.tracks.get_mut(seat.index()) {
                Some(track) => track.waiting.push_back(at),
                None => playback.misfits.push(at),
            }
        }
        playback.tracks.iter_mut().for_each(|track| track.next = track.first_turn(inputs));
        Some(playback)
    }

    /// Plays the turns of one frame, and skips to the next that has any.
    pub(super) fn step<W: World, B: Remember>(
        &mut self,
        inputs: &[Input],
        fight: &mut ForcedFight<'_, W, B>,
        observer: &mut impl Observer,
    ) -> Option<Summary> {
        for (seat, track) in fight.matchup.seats().zip(&mut self.tracks) {
            while let Some(pending) = track.next.take_if(|pending| pending.frame <= self.clock) {
                let is_ready =
                    !pending.is_first || track.begin(&inputs[pending.input], fight, observer);
                let fits =
                    is_ready && track.take_in(&pending.turn, &fight.matchup.role(seat).schema);
                if fits {
                    take_turn(self.clock, seat, &track.view(&pending.turn), fight, observer);
                } else {
                    self.misfits.push(pending.input);
                }
                track.next =
                    pending.following(inputs).filter(|_| fits).or_else(|| track.first_turn(inputs));
            }
        }
        let next = self.tracks.iter().filter_map(|track| Some(track.next.as_ref()?.frame)).min();
        self.clock = next.unwrap_or(Frames(self.clock.0.saturating_add(1)));
        let verdict = Verdict { winner: None, finish: Finish::Stopped };
        let hash = fight.runtime.digest.finish();
        next.is_none().then_some(Summary { verdict, frames: self.clock, hash: FightHash(hash) })
    }
}

impl PendingTurn {
    fn following(&self, inputs: &[Input]) -> Option<PendingTurn> {
        let Input::Senses { turns, .. } = &inputs[self.input] else { return None };
        let (turn, end) = turns.turn(self.end)?;
        let frame = Frames(self.frame.0.saturating_add(turn.elapsed.0));
        Some(PendingTurn { frame, turn, input: self.input, is_first: false, end })
    }
}

impl Track {
    fn first_turn(&mut self, inputs: &[Input]) -> Option<PendingTurn> {
        std::iter::from_fn(|| self.waiting.pop_front()).find_map(|input| {
            let Input::Senses { frame, turns, .. } = &inputs[input] else { return None };
            turns.turn(0).map(|(turn, end)| PendingTurn {
                frame: *frame,
                turn,
                input,
                is_first: true,
                end,
            })
        })
    }

    /// Gives the agent the mind and the dice that it had in the game. Says whether it could.
    fn begin<W: World, B: Remember>(
        &mut self,
        input: &Input,
        fight: &mut ForcedFight<'_, W, B>,
        observer: &mut impl Observer,
    ) -> bool {
        let Input::Senses { frame, seat, memory, dice, .. } = input else { return false };
        let Ok((mind, _)) = fight.matchup.brains()[seat.index()].restore(memory) else {
            return false;
        };
        let agent = &mut fight.runtime.agents[seat.index()];
        agent.mind = mind;
        agent.dice.dice = dice.clone();
        self.senses = vec![0; fight.matchup.role(*seat).schema.sense_words()];
        observer.restored(*frame, *seat, memory);
        true
    }

    /// Brings the senses up to a turn. Says whether the schema allows all that is in it.
    fn take_in(&mut self, turn: &RecordedTurn, schema: &Schema) -> bool {
        let allows = |&(offset, value): &(usize, Value)| {
            let after = schema.senses().partition_point(|sense| sense.offset as usize <= offset);
            let bound = schema.senses()[..after].last().and_then(|sense| schema.bound(sense.ty));
            offset < self.senses.len() && bound.is_none_or(|bound| (value as u32) < bound)
        };
        let fits =
            turn.changes.iter().all(allows) && turn.events.iter().all(|&it| schema.allows(it));
        turn.changes
            .iter()
            .filter(|_| fits)
            .for_each(|&(offset, value)| self.senses[offset] = value);
        fits
    }

    fn view<'a>(&'a self, turn: &'a RecordedTurn) -> View<'a> {
        let RecordedTurn { elapsed, started, progress, committed, .. } = *turn;
        View::new(&self.senses)
            .hearing(&turn.events)
            .after(elapsed)
            .reporting(started, progress)
            .committed(committed)
    }
}

/// Every order is logged as a move, and goes into the hash with its arguments.
fn take_turn<W: World, B: Remember>(
    frame: Frames,
    seat: Seat,
    view: &View<'_>,
    fight: &mut ForcedFight<'_, W, B>,
    observer: &mut impl Observer,
) {
    let mut stage = FightStage::new(fight.matchup.brains(), &mut fight.runtime, observer);
    let mut orders = Orders::new();
    stage.begin(frame);
    for event in view.events {
        stage.log(Entry::new(seat, Kind::Event, event.id.0).by(event.value, 0));
    }
    stage.think(seat, view, &mut orders);
    // The game went on after any fault, so the replay must.
    stage.continue_after_fault();
    let goals = || orders.iter().filter_map(Order::action);
    goals().for_each(|goal| stage.log(Entry::new(seat, Kind::Move, goal.action.0)));
    let args = goals().flat_map(|goal| goal.args).map(|arg| u64::from(arg as u32));
    args.chain([orders.len() as u64]).for_each(|word| fight.runtime.digest.add(word));
}
