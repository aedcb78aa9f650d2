//! Real fights, kept as what Artorias did and where his target stood.

use std::sync::LazyLock;

use duelist::{
    Duel, Frames, Lineup, Seat,
    brain::Brain,
    fight::Observer,
    schema::Value,
    world::{Entry, Kind, Orders, View, World},
};

/// Against the hunter, with nothing changed.
pub(crate) static PLAIN: LazyLock<Vec<Record>> =
    LazyLock::new(|| record(Lineup::new("artorias"), 600));

/// The same, with the leak closed.
pub(crate) static FIXED: LazyLock<Vec<Record>> =
    LazyLock::new(|| record(Lineup::new("artorias").set("fix_combo_leak", "true"), 300));

pub(crate) fn record(lineup: Lineup, fights: u64) -> Vec<Record> {
    let duel = lineup.load().unwrap();
    let offset = |name| duel.brains()[0].schema().sense(name).unwrap().offset as usize;
    let senses = [offset("distance"), offset("angle")];
    let play = |seed| {
        let mut scribe = Scribe { duel: &duel, senses, record: Record::default() };
        duel.fight(seed).finish(&mut scribe).unwrap();
        scribe.record
    };
    (0..fights).map(play).collect()
}

/// An act by its slot, or a move or an effect by its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Deed {
    Act(u32),
    Move(u32),
    Effect(u32),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Moment {
    pub frame: u32,
    pub deed: Deed,
    /// The slot of the latest act, and the frame on which it was chosen.
    pub act: (u32, u32),
    pub phase: u32,
}

#[derive(Default)]
pub(crate) struct Record {
    pub moments: Vec<Moment>,
    /// Who was hit by him, in order.
    pub victims: Vec<Seat>,
    /// The distance and the angle that he read on each frame.
    sights: Vec<[Value; 2]>,
}

impl Record {
    pub(crate) fn all(&self, deed: Deed) -> impl Iterator<Item = &Moment> {
        self.moments.iter().filter(move |moment| moment.deed == deed)
    }

    pub(crate) fn moves(&self) -> Vec<Moment> {
        self.moments.iter().filter(|it| matches!(it.deed, Deed::Move(_))).copied().collect()
    }

    /// The ids of the moves that began after this frame.
    pub(crate) fn moves_after(&self, frame: u32) -> impl Iterator<Item = u32> {
        self.moments.iter().filter_map(move |moment| match moment.deed {
            Deed::Move(id) if moment.frame > frame => Some(id),
            _ => None,
        })
    }

    /// The frames from each start of this move to the next.
    pub(crate) fn gaps(&self, id: u32) -> Vec<u32> {
        let starts: Vec<_> = self.all(Deed::Move(id)).map(|moment| moment.frame).collect();
        starts.windows(2).map(|pair| pair[1] - pair[0]).collect()
    }

    /// Metres and degrees to the target, unless the fight was over by then.
    pub(crate) fn sight(&self, frame: u32) -> Option<[f64; 2]> {
        self.sights.get(frame as usize).map(|sight| sight.map(|it| f64::from(it) / 1000.0))
    }
}

struct Scribe<'a> {
    duel: &'a Duel,
    senses: [usize; 2],
    record: Record,
}

impl Observer for Scribe<'_> {
    fn entry(&mut self, Frames(frame): Frames, entry: Entry) {
        let (role, subject) = (&self.duel.world().cast()[0], entry.subject as usize);
        let deed = match entry.kind {
            _ if entry.seat != Seat(0) => None,
            Kind::Hit => return self.record.victims.extend(entry.target),
            Kind::Act => self.duel.brains()[0].acts()[subject][3..5].parse().ok().map(Deed::Act),
            Kind::Move => role.moves[subject].id.map(Deed::Move),
            Kind::Effect => role.effects[subject].id.map(Deed::Effect),
            _ => None,
        };
        let Some(deed) = deed else { return };
        let (act, phase) = self.record.moments.last().map_or(((0, 0), 1), |it| (it.act, it.phase));
        let act = if let Deed::Act(slot) = deed { (slot, frame) } else { act };
        let phase = if deed == Deed::Effect(5401) { 2 } else { phase };
        self.record.moments.push(Moment { frame, deed, act, phase });
    }

    fn turn(&mut self, Frames(frame): Frames, seat: Seat, view: &View<'_>, _: &Orders) {
        if seat == Seat(0) {
            self.record.sights.resize(frame as usize + 1, self.senses.map(|at| view.senses[at]));
        }
    }
}
