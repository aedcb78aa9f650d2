//! Plays a fight a step at a time, and adds each step to a film.

use std::{collections::HashMap, sync::Arc};

use duelist::{
    AnyBrain, Arena, Duel, Frames, Seat,
    brain::{AnyMind, Brain, Inspect, Note, Scope, ScopeKind},
    fight::{Observer, Summary},
    game::Order,
    picture::Scene,
    replay::{Input, Steered, Take},
    verify::{Referee, Rule},
    world::{Entry, Kind, Orders, Progress, Site, View, World},
};

use super::{
    Ending, Film, Head, Kept, Shot, Turn,
    lanes::{LaneKind, Mark, is_instant},
};

pub(crate) struct Crew<'a> {
    take: &'a Take,
    rules: Vec<String>,
    fight: Steered<'a, Arena, AnyBrain>,
    camera: Camera<'a>,
    has_been_edited: bool,
    /// By seat, the act that it began last.
    acts: Vec<Option<u32>>,
}

/// Watches one stretch between edits.
struct Camera<'a> {
    duel: &'a Arc<Duel>,
    referee: Referee<'a, Arena, AnyBrain>,
    /// Each site's line, and whether it heads a rule or a handler.
    lines: HashMap<(Seat, Site), (Option<u32>, bool)>,
    turns: Vec<Turn>,
    entries: Vec<Entry>,
}

/// The fighter's own rules, and those of `more` that still make sense for it.
pub(super) fn rules_of(duel: &Duel, more: &[String]) -> Vec<Rule<AnyMind>> {
    let mut rules = duel.own_rules().unwrap_or_default();
    for text in more {
        if rules.iter().all(|rule| rule.text() != text) {
            rules.extend(duel.rule(text));
        }
    }
    rules
}

impl<'a> Crew<'a> {
    pub(crate) fn new(take: &'a Take, rules: &[String]) -> Crew<'a> {
        let (duel, seats) = (&take.duels()[0], take.duels()[0].brains().len());
        Crew {
            take,
            rules: rules.into(),
            fight: take.start(),
            camera: Camera::new(duel, rules),
            has_been_edited: false,
            acts: vec![None; seats],
        }
    }

    /// The frame that is played next.
    pub(crate) fn frame(&self) -> Frames {
        self.fight.frame()
    }

    pub(crate) fn scene(&self) -> Option<Scene> {
        self.fight.matchup().world().scene(self.fight.state())
    }

    pub(crate) fn follow(&mut self, input: Input) {
        self.fight.follow(input);
    }

    pub(crate) fn shoot(&mut self, film: &mut Film) {
        let frame = self.frame();
        if self.fight.catch_up() {
            self.change_cameras(film);
            film.marks.push(Mark::edit(frame));
        }
        let played = self.fight.step(&mut self.camera);
        self.camera.referee.end_step(self.fight.mind(Seat(0)), self.fight.frame());
        let entries = std::mem::take(&mut self.camera.entries);
        for entry in &entries {
            match entry.kind {
                Kind::Act => self.acts[entry.seat.index()] = Some(entry.subject),
                Kind::Move if !is_instant(self.camera.duel, entry) => {
                    self.camera.turns[entry.seat.index()].began = Some(entry.subject);
                }
                _ => {}
            }
        }
        let shot = self.shot(frame);
        self.add_to_lanes(film, &shot, &entries);
        film.marks.extend(entries.iter().filter_map(|&entry| Mark::of(frame, entry, &shot.duel)));
        film.shots.push(shot);
        film.ending = played.transpose().map(|played| played.map(|summary| self.ending(summary)));
        if film.ending.is_some() {
            film.breaches.extend(self.camera.referee.breaches(!self.has_been_edited));
        }
    }

    fn change_cameras(&mut self, film: &mut Film) {
        let is_current = |duel: &&Arc<Duel>| std::ptr::eq(&****duel, self.fight.matchup());
        let duel = self.take.duels().iter().find(is_current).expect("an edit is one of the take's");
        film.breaches.extend(self.camera.referee.breaches(false));
        let turns = std::mem::take(&mut self.camera.turns);
        (self.camera, self.has_been_edited) =
            (Camera { turns, ..Camera::new(duel, &self.rules) }, true);
        self.acts.fill(None);
    }

    fn shot(&mut self, frame: Frames) -> Shot {
        let (duel, mut scene) = (self.camera.duel, self.scene());
        let heads = duel.brains().iter().zip(&mut self.camera.turns).zip(0..u8::MAX).map(
            |((brain, turn), at)| {
                let (mind, seat) = (self.fight.mind(Seat(at)), Seat(at));
                // A fighter that has no turn keeps its last senses and its goal.
                let Turn { goal, has_come, .. } = *turn;
                let next = Turn { senses: turn.senses.clone(), goal, has_come, ..Turn::default() };
                Head {
                    turn: std::mem::replace(turn, next),
                    state: brain.state(mind),
                    act: self.acts[seat.index()],
                    mind: mind
                        .plain()
                        .cloned()
                        .map_or_else(|| Kept::Glimpsed(brain.glimpse(mind)), Kept::Plain),
                }
            },
        );
        let heads = Vec::from_iter(heads);
        for (figure, head) in scene.iter_mut().flat_map(|scene| &mut scene.figures).zip(&heads) {
            figure.playing = figure.playing.or(head.turn.began.map(|began| (began, 0.0)));
        }
        Shot { frame, until: self.fight.frame(), duel: duel.clone(), scene, heads }
    }

    fn add_to_lanes(&self, film: &mut Film, shot: &Shot, entries: &[Entry]) {
        let cast = shot.duel.world().cast().iter().zip(shot.duel.brains());
        for ((role, brain), seat) in cast.zip((0..u8::MAX).map(Seat)) {
            let head = &shot.heads[seat.index()];
            let figure = shot.scene.as_ref().map(|scene| &scene.figures[seat.index()]);
            if figure.is_none() && !head.turn.has_come {
                continue;
            }
            let began = |kind| entries.iter().any(|it| it.seat == seat && it.kind == kind);
            let mut cover = |kind, name: &str, is_new| {
                film.lanes.cover(seat, kind, name, shot.frame..shot.until, is_new)
            };
            if self.fight.is_piloted(seat) {
                cover(LaneKind::Person, "a person", false);
            } else {
                head.state.inspect(|state| {
                    cover(LaneKind::States, &brain.states()[state.index()], false)
                });
                head.act.inspect(|&act| {
                    cover(LaneKind::Acts, &brain.acts()[act as usize], began(Kind::Act))
                });
                let cooling = brain.cooling(self.fight.mind(seat));
                cooling.iter().for_each(|name| cover(LaneKind::Cooldown, name, false));
            }
            // All that a recording knows of a body is what it has been ordered to do.
            let playing =
                figure.map_or(head.turn.goal.map(|it| it.0), |it| it.playing.map(|(it, _)| it));
            playing.inspect(|&it| {
                cover(LaneKind::Moves, &role.moves[it as usize].name, head.turn.began.is_some())
            });
            for &effect in figure.iter().flat_map(|figure| &figure.effects) {
                cover(LaneKind::Effect, &role.effects[effect as usize].name, false);
            }
        }
    }

    fn ending(&self, Summary { verdict, hash, .. }: Summary) -> Ending {
        let winner = verdict.winner.map(|side| self.fight.matchup().side_name(side));
        Ending { winner, finish: verdict.finish, hash }
    }
}

impl<'a> Camera<'a> {
    fn new(duel: &'a Arc<Duel>, rules: &[String]) -> Camera<'a> {
        Camera {
            duel,
            referee: Referee::new(duel, rules_of(duel, rules)),
            lines: HashMap::new(),
            turns: vec![Turn::default(); duel.brains().len()],
            entries: Vec::new(),
        }
    }
}

impl Observer for Camera<'_> {
    const DETAILED: bool = true;

    fn entry(&mut self, frame: Frames, entry: Entry) {
        self.referee.entry(frame, entry);
        self.entries.push(entry);
    }

    fn note(&mut self, _: Frames, seat: Seat, note: Note<'_>) {
        // A rule is asked on every free turn, so its line counts as run only when it applies.
        let (Note::Reached { site } | Note::Applied { site } | Note::Handled { site, .. }) = note
        else {
            return;
        };
        let brain = &self.duel.brains()[seat.index()];
        let (line, is_heading) = *self.lines.entry((seat, site)).or_insert_with(|| {
            let line_of = |site| brain.place(site).map(|place| place.line);
            let is_asked = |it: &Scope| matches!(it.kind, ScopeKind::Rule | ScopeKind::Handler);
            let heading = brain.scope(site).filter(is_asked).and_then(|scope| line_of(scope.site));
            (line_of(site), heading == line_of(site))
        });
        let line = line.filter(|_| !is_heading || !matches!(note, Note::Reached { .. }));
        let lines = &mut self.turns[seat.index()].lines;
        lines.extend(line.filter(|line| !lines.contains(line)));
    }

    fn turn(&mut self, frame: Frames, seat: Seat, view: &View<'_>, orders: &Orders) {
        self.referee.turn(frame, seat, view, orders);
        let turn = &mut self.turns[seat.index()];
        view.senses.clone_into(&mut turn.senses);
        (turn.progress, turn.has_come) = (view.progress, true);
        let running = turn.goal.filter(|_| view.progress == Progress::Running);
        turn.goal = orders.iter().fold(running, |goal, order| match order {
            Order::Start(next) => Some(next.action),
            Order::Cancel => None,
            Order::Do(_) => goal,
        });
    }
}
