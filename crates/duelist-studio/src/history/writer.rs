//! Plays a fight a step at a time, and adds each step to its history.

use std::{mem, ptr};

use duelist::{
    AnyBrain, Arena, Diagnostic, Frames, Seat,
    brain::{Brain, Inspect},
    fight::Summary,
    picture::Scene,
    replay::{Input, Steered, Take},
    world::{Entry, Kind, World},
};

use super::{
    FighterStep, History, KeptMind, Step,
    observer::StepObserver,
    seats,
    tracks::{edit_mark, mark_of},
};
use crate::protocol::{FightResult, TrackKind};

/// A history holds every step in memory, so a longer fight is cut short.
const MAX_STEPS: usize = 500_000;

pub(crate) struct HistoryWriter<'a> {
    take: &'a Take,
    rules: Vec<String>,
    fight: Steered<'a, Arena, AnyBrain>,
    observer: StepObserver<'a>,
    has_been_edited: bool,
    /// By seat, the act that the fighter began last.
    acts: Vec<Option<u32>>,
}

impl<'a> HistoryWriter<'a> {
    /// `rules` are checked beside the first fighter's own.
    pub(crate) fn new(take: &'a Take, rules: &[String]) -> HistoryWriter<'a> {
        let duel = &take.duels()[0];
        HistoryWriter {
            take,
            rules: rules.into(),
            fight: take.start(),
            observer: StepObserver::new(duel, rules),
            has_been_edited: false,
            acts: vec![None; duel.brains().len()],
        }
    }

    /// The frame that is played next.
    pub(crate) fn frame(&self) -> Frames {
        self.fight.frame()
    }

    /// What there is to see before that frame.
    pub(crate) fn scene(&self) -> Option<Scene> {
        self.fight.matchup().world().scene(self.fight.state())
    }

    /// Adds a person's orders, for a frame still to be played.
    pub(crate) fn follow(&mut self, input: Input) {
        self.fight.follow(input);
    }

    /// Plays one step, and adds it to `history`.
    pub(crate) fn step(&mut self, history: &mut History) {
        let frame = self.frame();
        if self.fight.catch_up() {
            self.take_in_edit(history);
            history.marks.push(edit_mark(frame));
        }
        let played = self.fight.step(&mut self.observer);
        self.observer.referee.end_step(self.fight.mind(Seat(0)), self.fight.frame());
        let entries = mem::take(&mut self.observer.entries);
        self.note_beginnings(&entries);

        let step = self.keep_step(frame);
        for seat in seats(&step.duel) {
            self.extend_tracks(history, &step, seat, &entries);
        }
        history.marks.extend(entries.iter().filter_map(|&entry| mark_of(entry, &step)));
        history.steps.push(step);

        let ending = match played {
            Ok(None) if history.steps.len() < MAX_STEPS => return,
            Ok(None) => Err(too_long(self.frame())),
            Ok(Some(summary)) => Ok(self.result(summary)),
            Err(error) => Err(error.into()),
        };
        self.add_findings(history, ending.is_ok() && !self.has_been_edited);
        history.ending = Some(ending);
    }

    /// Goes on with the fighters of the edit that the fight has just taken in.
    fn take_in_edit(&mut self, history: &mut History) {
        self.add_findings(history, false);
        let mut duels = self.take.duels().iter();
        let duel = duels.find(|duel| ptr::eq(&****duel, self.fight.matchup()));
        let turns = mem::take(&mut self.observer.turns);
        self.observer = StepObserver::new(duel.expect("an edit is one of the take's"), &self.rules);
        self.observer.turns = turns;
        self.has_been_edited = true;
        self.acts.fill(None);
    }

    /// Adds what the observer has gathered. Some rules can be judged only on a whole fight.
    fn add_findings(&mut self, history: &mut History, is_whole_fight: bool) {
        history.breaches.extend(self.observer.referee.breaches(is_whole_fight));
        let schema = self.observer.duel.brains()[0].schema();
        for (&offset, reads) in &self.observer.sense_reads {
            if let Some((name, _)) = schema.sense_at(offset as usize) {
                *history.sense_reads.entry(name).or_default() += reads;
            }
        }
    }

    fn note_beginnings(&mut self, entries: &[Entry]) {
        for &Entry { seat, kind, subject, .. } in entries {
            match kind {
                Kind::Act => self.acts[seat.index()] = Some(subject),
                Kind::Move => self.observer.turns[seat.index()].move_begun = Some(subject),
                _ => {}
            }
        }
    }

    /// The step that began on `frame`, and has just been played.
    fn keep_step(&mut self, frame: Frames) -> Step {
        let duel = self.observer.duel;
        let fighters: Vec<_> = seats(duel).map(|seat| self.keep_fighter(seat)).collect();
        let mut scene = self.scene();
        if let Some(scene) = &mut scene {
            // A move that is over within its step is shown for the length of that step.
            for (figure, fighter) in scene.figures.iter_mut().zip(&fighters) {
                let begun = fighter.turn.move_begun.map(|begun| (begun, 0.0));
                figure.playing = figure.playing.or(begun);
            }
        }
        Step { frame, until: self.fight.frame(), duel: duel.clone(), scene, fighters }
    }

    fn keep_fighter(&mut self, seat: Seat) -> FighterStep {
        let brain = &self.observer.duel.brains()[seat.index()];
        let mind = self.fight.mind(seat);
        let turn = &mut self.observer.turns[seat.index()];
        let next_turn = turn.carried_over();
        FighterStep {
            turn: mem::replace(turn, next_turn),
            state: brain.state(mind),
            act: self.acts[seat.index()],
            mind: match mind.plain() {
                Some(plain) => KeptMind::Copied(plain.clone()),
                None => KeptMind::InWords(brain.glimpse(mind)),
            },
        }
    }

    fn extend_tracks(&self, history: &mut History, step: &Step, seat: Seat, entries: &[Entry]) {
        let role = &step.duel.world().cast()[seat.index()];
        let brain = &step.duel.brains()[seat.index()];
        let FighterStep { turn, state, act, .. } = &step.fighters[seat.index()];
        let figure = step.scene.as_ref().and_then(|scene| scene.figures.get(seat.index()));
        if figure.is_none() && !turn.has_joined {
            return;
        }
        let mut extend = |kind, name: &str, is_new| {
            history.tracks.extend(seat, kind, name, step.frame..step.until, is_new);
        };
        if self.fight.is_piloted(seat) {
            extend(TrackKind::Person, "a person", false);
        } else {
            if let Some(state) = state {
                extend(TrackKind::States, &brain.states()[state.index()], false);
            }
            if let Some(act) = *act {
                let is_new = entries.iter().any(|it| it.seat == seat && it.kind == Kind::Act);
                extend(TrackKind::Acts, &brain.acts()[act as usize], is_new);
            }
            for name in brain.cooling(self.fight.mind(seat)) {
                extend(TrackKind::Cooldown, &name, false);
            }
        }
        let Some(figure) = figure else {
            // Without a picture, all that is known of a body is what it has been ordered to do.
            if let Some(goal) = turn.goal {
                let action = &role.schema.actions()[goal.index()];
                extend(TrackKind::Moves, &action.name, turn.is_goal_new);
            }
            return;
        };
        if let Some(playing) = figure.playing.and_then(|(id, _)| role.moves.get(id as usize)) {
            extend(TrackKind::Moves, &playing.name, turn.move_begun.is_some());
        }
        for effect in figure.effects.iter().filter_map(|&id| role.effects.get(id as usize)) {
            extend(TrackKind::Effect, &effect.name, false);
        }
    }

    fn result(&self, Summary { verdict, hash, .. }: Summary) -> FightResult {
        let winner = verdict.winner.map(|side| self.fight.matchup().side_name(side));
        FightResult { winner, finish: verdict.finish, hash: hash.to_string() }
    }
}

fn too_long(Frames(frames): Frames) -> Diagnostic {
    let message = format!("the studio shows only the first {frames} frames of this fight");
    Diagnostic::new(message).help("make the fight shorter, or play all of it with `duelist run`")
}
