//! A fight that follows every kind of [`Input`]: forced rolls, a person's orders, live edits and a
//! game's recorded senses.

mod playback;
mod player;

use std::collections::VecDeque;

use duelist_core::{
    Entry, Examine, Forgotten, Frames, Inspect, Memory, Note, Orders, Remember, Role, Seat, View,
    World,
};

use crate::{
    FightError, Happening, Input, Matchup, Observer, Recording, Story, Summary,
    input::{self, ForcedFight},
    story,
    why::Recorder,
};
use playback::Playback;
use player::Player;

/// A fight in progress that follows its inputs. [`Matchup::fight_steered`] begins one.
pub struct Steered<'a, W: World, B: Remember> {
    fight: ForcedFight<'a, W, B>,
    inputs: Vec<Input>,
    players: Vec<Player>,
    playback: Option<Playback>,
    /// The edits still to come, each with its definitions loaded.
    edits: VecDeque<(Input, &'a Matchup<W, B>)>,
    refused_edits: Vec<Input>,
    /// What happened before the last edit, told in the names of its own time.
    told: Vec<Happening>,
    log: Vec<(Frames, Entry)>,
    forgotten: Vec<(Seat, Forgotten)>,
}

/// See [`Matchup::fight_steered`].
pub(crate) fn start<'a, W: World, B: Remember>(
    matchup: &'a Matchup<W, B>,
    seed: u64,
    inputs: &[Input],
    edited: impl IntoIterator<Item = &'a Matchup<W, B>>,
) -> Steered<'a, W, B> {
    let edits = inputs.iter().filter(|input| matches!(input, Input::Edit { .. }));
    let mut steered = Steered {
        fight: input::forced_fight(matchup, seed, inputs),
        inputs: Vec::new(),
        players: matchup.seats().map(|_| Player::default()).collect(),
        playback: Playback::load(inputs, matchup.brains().len()),
        edits: edits.cloned().zip(edited).collect(),
        refused_edits: Vec::new(),
        told: Vec::new(),
        log: Vec::new(),
        forgotten: Vec::new(),
    };
    inputs.iter().for_each(|input| steered.follow(input.clone()));
    steered
}

impl<'a, W: World, B: Remember> Steered<'a, W, B> {
    /// Adds a person's [`Input::Orders`] or [`Input::Release`], for a frame still to be played.
    pub fn follow(&mut self, input: Input) {
        if let Some(player) =
            Player::seat_of(&input).and_then(|it| self.players.get_mut(it.index()))
        {
            player.waiting.push_back(input.clone());
        }
        self.inputs.push(input);
    }

    /// The fighters, as the edits so far have left them.
    pub fn matchup(&self) -> &'a Matchup<W, B> {
        self.fight.matchup
    }

    /// The frame that is played next.
    pub fn frame(&self) -> Frames {
        self.playback.as_ref().map_or_else(|| self.fight.frame(), |playback| playback.clock)
    }

    /// Whether it follows a game's recording, and no world.
    pub fn is_recording(&self) -> bool {
        self.playback.is_some()
    }

    /// The world as it stands.
    pub fn state(&self) -> &W::State {
        self.fight.state()
    }

    /// What a fighter remembers.
    pub fn mind(&self, seat: Seat) -> &B::Mind {
        self.fight.mind(seat)
    }

    /// Whether a person had a fighter's last turn.
    pub fn is_piloted(&self, seat: Seat) -> bool {
        self.players[seat.index()].is_in_charge
    }

    /// What the brains of the last edit had no place for.
    pub fn forgotten(&self) -> &[(Seat, Forgotten)] {
        &self.forgotten
    }

    /// Takes in the edits that are due, and says whether there were any that the fight could go on
    /// with. [`Steered::step`] does this too.
    pub fn catch_up(&mut self) -> bool {
        let now = self.frame();
        let mut has_changed = false;
        while let Some((input, matchup)) = self.edits.pop_front_if(|(edit, _)| edit.frame() <= now)
        {
            match self.carry_over(matchup) {
                Some(()) => has_changed = true,
                None => self.refused_edits.push(input),
            }
        }
        has_changed
    }

    /// The state counts moves and effects by position, so those must stay as they are.
    fn carry_over(&mut self, to: &'a Matchup<W, B>) -> Option<()> {
        let from = self.matchup();
        let is_alike = |(a, b): (&Role, &Role)| (&a.moves, &a.effects) == (&b.moves, &b.effects);
        let fits = from.brains().len() == to.brains().len()
            && from.world().cast().iter().zip(to.world().cast()).all(is_alike)
            && from.brains().iter().chain(to.brains()).all(B::can_save)
            && to.world().accepts(self.state());
        let restore = |seat: Seat| {
            to.brains()[seat.index()]
                .restore(&from.brains()[seat.index()].save(self.mind(seat)))
                .ok()
        };
        let minds: Vec<_> = fits.then(|| from.seats().map(restore).collect::<Option<_>>())??;

        let raised_errors = &self.fight.runtime.raised_errors;
        self.told.extend(
            self.log
                .drain(..)
                .map(|(frame, entry)| story::happening(from, frame, entry, raised_errors)),
        );
        self.fight.runtime.mistakes.iter_mut().for_each(|(_, site)| *site = None);
        self.forgotten.clear();
        for ((seat, agent), (mind, lost)) in
            to.seats().zip(&mut self.fight.runtime.agents).zip(minds)
        {
            let is_known = agent.state.get().is_some()
                && !lost.iter().any(|it| matches!(it, Forgotten::State(_)));
            agent.state = to.brains()[seat.index()].state(&mind).filter(|_| is_known).into();
            agent.mind = mind;
            self.forgotten.extend(lost.into_iter().map(|lost| (seat, lost)));
        }
        self.fight.matchup = to;
        Some(())
    }

    /// As [`Fight::step`](crate::Fight::step).
    pub fn step(&mut self, observer: &mut impl Observer) -> Result<Option<Summary>, FightError> {
        self.catch_up();
        let cast = self.matchup().world().cast();
        let relay = &mut SteeringObserver {
            cast,
            players: &mut self.players,
            log: &mut self.log,
            observer,
        };
        match &mut self.playback {
            Some(playback) => Ok(playback.step(&self.inputs, &mut self.fight, relay)),
            None => self.fight.step(relay),
        }
    }

    /// Plays to the end, and tells the fight. With the story come the inputs that did not fit.
    pub fn finish(mut self) -> Result<(Story, Vec<Input>), FightError> {
        let summary = loop {
            if let Some(summary) = self.step(&mut ())? {
                break summary;
            }
        };
        Ok(self.tell(summary))
    }

    /// Tells a fight whose last step gave `summary`. With the story come the inputs that did not fit.
    pub fn tell(self, summary: Summary) -> (Story, Vec<Input>) {
        let runtime = &self.fight.runtime;
        let mut story =
            story::tell(self.matchup(), runtime.seed, summary, &self.log, &runtime.raised_errors);
        story.events.splice(..0, self.told);
        let is_misfit = |(at, input): &(usize, Input)| match (Player::seat_of(input), input) {
            (Some(seat), _) => {
                self.players.get(seat.index()).is_none_or(|it| it.misfits.contains(input))
            }
            (_, Input::Edit { .. }) => self.refused_edits.contains(input),
            (_, Input::Senses { .. }) => {
                self.playback.as_ref().is_none_or(|it| it.misfits.contains(at))
            }
            _ => !self.fight.has_followed(input),
        };
        let misfits = self.inputs.into_iter().enumerate().filter(is_misfit);
        (story, misfits.map(|(_, input)| input).collect())
    }
}

impl<'a, W: Examine, B: Inspect + Remember> Steered<'a, W, B> {
    /// Keeps the reasoning of the fighter in `seat`, from the last edit up to `frame` to the next.
    pub fn record(mut self, seat: Seat, frame: Frames) -> Result<Recording<'a, W, B>, FightError> {
        let mut recorder = Recorder::new(seat, 0);
        let mut matchup = self.matchup();
        loop {
            if self.catch_up() {
                if self.frame() > frame {
                    break;
                }
                matchup = self.matchup();
                let goals = matchup.brains()[seat.index()].save(self.mind(seat)).goals.len();
                recorder = Recorder::new(seat, goals);
            }
            if self.step(&mut recorder)?.is_some() {
                break;
            }
        }
        let own = self.inputs.iter().filter(|input| Player::seat_of(input) == Some(seat));
        let handovers = own.map(|input| (input.frame(), matches!(input, Input::Orders { .. })));
        Ok(recorder.close(matchup, self.frame(), handovers.collect()))
    }
}

/// Stands between a fight and its observer, to keep the log and to let people take turns.
struct SteeringObserver<'a, O> {
    cast: &'a [Role],
    players: &'a mut [Player],
    log: &'a mut Vec<(Frames, Entry)>,
    observer: &'a mut O,
}

impl<O: Observer> Observer for SteeringObserver<'_, O> {
    const DETAILED: bool = O::DETAILED;
    const STEPWISE: bool = O::STEPWISE;

    fn entry(&mut self, frame: Frames, entry: Entry) {
        self.log.push((frame, entry));
        self.observer.entry(frame, entry);
    }

    fn note(&mut self, frame: Frames, seat: Seat, note: Note<'_>) {
        self.observer.note(frame, seat, note);
    }

    fn stand_in(
        &mut self,
        frame: Frames,
        seat: Seat,
        view: &mut View<'_>,
        orders: &mut Orders,
    ) -> bool {
        self.players[seat.index()].take_turn(frame, &self.cast[seat.index()].schema, view, orders)
    }

    fn restored(&mut self, frame: Frames, seat: Seat, memory: &Memory) {
        self.observer.restored(frame, seat, memory);
    }

    fn turn(&mut self, frame: Frames, seat: Seat, view: &View<'_>, orders: &Orders) {
        self.observer.turn(frame, seat, view, orders);
    }
}
