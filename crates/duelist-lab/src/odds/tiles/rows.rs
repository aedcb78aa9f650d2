//! Makes the rows of a tile, whose odds may still depend on cooldowns.

use std::collections::{BTreeMap, BTreeSet};

use duelist_core::{Cooldown, Value};
use duelist_lang::symbolic::ValueSet;

use super::{
    budget::Budget,
    keys::Keys,
    mix::Mix,
    region::{Point, Region},
};
use crate::odds::table::{Condition, Row};

/// With up to this many cooldowns, each way that they can stand has a row.
const FEW_COOLDOWNS: usize = 2;

/// The same for the cooldowns that only one of two brains has.
const FEW_UNSHARED: usize = 4;

/// The most ways for the cooldowns to stand that are tried, to tell whether two formulas agree.
const MAX_COMBINATIONS: usize = 2_048;

/// Some situations, one of them, and the odds of each brain there.
#[derive(Clone)]
pub(super) struct Piece {
    pub region: Region,
    pub point: Point,
    pub mixes: Vec<Mix>,
}

/// Where two brains' odds differ in a piece.
#[derive(Default)]
pub(super) struct Parting {
    pub rows: Vec<Row>,
    /// Somewhere their formulas could be shown neither to agree nor to differ.
    pub is_undecided: bool,
}

/// The rows that cover a piece.
pub(super) fn of(keys: &Keys, piece: Piece) -> Vec<Row> {
    let cooldowns = piece.cooldowns();
    match cooldowns.first() {
        None => vec![piece.row(keys, Vec::new())],
        Some(first) if are_few(&cooldowns) => {
            piece.halves(keys, first).into_iter().flat_map(|half| of(keys, half)).collect()
        }
        Some(_) => {
            let any_cooling = piece.any_cooling(keys);
            let (clock, values) = &any_cooling[0];
            let point = piece.point.with(*clock, keys.example(*clock, values));
            let ready = piece.with_nothing_cooling(keys, &any_cooling);
            let ready = ready.map(|ready| ready.row(keys, Vec::new()));
            ready.into_iter().chain([Piece { point, ..piece }.row(keys, any_cooling)]).collect()
        }
    }
}

/// The rows of a piece in which two brains differ. Each does so at its `at`.
pub(super) fn parting(keys: &Keys, piece: &Piece, budget: &Budget) -> Parting {
    let mut parting = Parting::default();
    add_parting(keys, piece, budget, &mut parting);
    parting
}

fn add_parting(keys: &Keys, piece: &Piece, budget: &Budget, parting: &mut Parting) {
    if piece.is_alike() {
        return;
    }
    let cooldowns = piece.cooldowns();
    if cooldowns.is_empty() {
        if piece.differs_at(keys, &piece.point) {
            parting.rows.push(piece.row(keys, Vec::new()));
        } else {
            parting.is_undecided = true;
        }
        return;
    }
    let any_cooling = piece.any_cooling(keys);
    let ready = piece.with_nothing_cooling(keys, &any_cooling);
    let unshared = &piece.mixes[0].cooldowns() ^ &piece.mixes[1].cooldowns();
    let is_about_cooldowns =
        unshared.len() <= FEW_UNSHARED && ready.as_ref().is_some_and(Piece::is_alike);
    let split = match are_few(&cooldowns) {
        true => cooldowns.first(),
        false => unshared.iter().find(|it| is_about_cooldowns && !is_rolled(it)),
    };
    if let Some(cooldown) = split {
        return piece
            .halves(keys, cooldown)
            .iter()
            .for_each(|half| add_parting(keys, half, budget, parting));
    }
    let known = parting.rows.len();
    if let Some(ready) = &ready {
        add_parting(keys, ready, budget, parting);
    }
    let differs_when_ready = parting.rows.len() > known;
    let (points, is_every_way) =
        piece.cooling_points(keys, &ready.as_ref().unwrap_or(piece).point, !differs_when_ready);
    let differs = |point: &Point| {
        budget.spend(0);
        piece.differs_at(keys, point)
    };
    match points.into_iter().find(differs) {
        Some(point) => parting.rows.push(Piece { point, ..piece.clone() }.row(keys, any_cooling)),
        None if differs_when_ready => {}
        None => parting.is_undecided |= !is_every_way || piece.mixes.iter().any(Mix::varies),
    }
}

fn is_rolled(cooldown: &Cooldown) -> bool {
    cooldown.shortest < cooldown.longest
}

/// Whether each way that they can stand gets a row.
fn are_few(cooldowns: &BTreeSet<Cooldown>) -> bool {
    cooldowns.len() <= FEW_COOLDOWNS && !cooldowns.iter().any(is_rolled)
}

fn clock_of(keys: &Keys, name: &str) -> usize {
    keys.find(name).expect("the clocks of a walk are given keys")
}

fn clocks_at<'a>(keys: &'a Keys, point: &'a Point) -> impl Fn(&str) -> Value + 'a {
    |clock| point.value(keys, clock_of(keys, clock))
}

impl Piece {
    /// The piece of a region, whose odds leave out the cooldowns that the region settles.
    pub(super) fn new(keys: &Keys, region: Region, point: Point, mixes: &[Mix]) -> Piece {
        let is_cooling = |cooldown: &Cooldown| {
            let (low, high) = region.values(keys, clock_of(keys, &cooldown.clock)).ends()?;
            let is_cooling = high <= cooldown.shortest;
            (is_cooling || low > cooldown.longest).then_some(is_cooling)
        };
        let mixes = mixes.iter().map(|mix| mix.settled(&is_cooling)).collect();
        Piece { region, point, mixes }
    }

    fn is_alike(&self) -> bool {
        self.mixes[0].is_like(&self.mixes[1])
    }

    fn cooldowns(&self) -> BTreeSet<Cooldown> {
        self.mixes.iter().flat_map(Mix::cooldowns).collect()
    }

    /// The part of it in which some clocks have these values.
    fn narrowed(&self, keys: &Keys, clocks: impl IntoIterator<Item = Condition>) -> Piece {
        let mut region = self.region.clone();
        let mut point = self.point.clone();
        for (clock, values) in clocks {
            if !values.contains(point.value(keys, clock)) {
                point = point.with(clock, keys.example(clock, &values));
            }
            region.set(clock, values);
        }
        Piece::new(keys, region, point, &self.mixes)
    }

    fn halves(&self, keys: &Keys, cooldown: &Cooldown) -> [Piece; 2] {
        let clock = clock_of(keys, &cooldown.clock);
        let values = self.region.values(keys, clock);
        let cooling = ValueSet::at_most(cooldown.longest);
        [values.without(&cooling), values.and(&cooling)]
            .map(|half| self.narrowed(keys, [(clock, half)]))
    }

    /// For each clock, the values at which any of its cooldowns is running.
    fn any_cooling(&self, keys: &Keys) -> Vec<Condition> {
        let longest: BTreeMap<_, _> =
            self.cooldowns().into_iter().map(|it| (it.clock, it.longest)).collect();
        let running = |(clock, up_to): (String, Value)| {
            let clock = clock_of(keys, &clock);
            (clock, self.region.values(keys, clock).and(&ValueSet::at_most(up_to)))
        };
        longest.into_iter().map(running).collect()
    }

    /// `None` if some cooldown may be running all over it.
    fn with_nothing_cooling(&self, keys: &Keys, any_cooling: &[Condition]) -> Option<Piece> {
        let ready = |(clock, running): &Condition| {
            (*clock, self.region.values(keys, *clock).without(running))
        };
        let ready: Vec<_> = any_cooling.iter().map(ready).collect();
        ready.iter().all(|(_, values)| !values.is_empty()).then(|| self.narrowed(keys, ready))
    }

    /// Situations in which one move is cooling. If `wants_all` and they are few enough, then those in
    /// which several are; the flag says whether they were.
    fn cooling_points(&self, keys: &Keys, ready: &Point, wants_all: bool) -> (Vec<Point>, bool) {
        let mut bands = BTreeMap::<usize, Vec<Value>>::new();
        let mut covered = BTreeMap::<usize, ValueSet>::new();
        let cooldowns = self.cooldowns();
        let ends =
            cooldowns.iter().flat_map(|it| [(&it.clock, it.shortest), (&it.clock, it.longest)]);
        for (clock, up_to) in ends.collect::<BTreeSet<_>>() {
            let clock = clock_of(keys, clock);
            let running = self.region.values(keys, clock).and(&ValueSet::at_most(up_to));
            let band = running.without(&covered.insert(clock, running.clone()).unwrap_or_default());
            if !band.is_empty() {
                bands.entry(clock).or_default().push(keys.example(clock, &band));
            }
        }
        let moved = |from: &Point, clock: usize| {
            bands[&clock].iter().map(|&value| from.with(clock, value)).collect::<Vec<_>>()
        };
        let mut points: Vec<_> = bands.keys().flat_map(|&clock| moved(ready, clock)).collect();
        let ways = bands.values().map(|values| values.len() + 1).fold(1, usize::saturating_mul);
        if !wants_all || ways > MAX_COMBINATIONS || cooldowns.iter().any(is_rolled) {
            return (points, false);
        }
        let mut all = vec![ready.clone()];
        for &clock in bands.keys() {
            let more: Vec<_> = all.iter().flat_map(|point| moved(point, clock)).collect();
            all.extend(more);
        }
        points.extend(all.into_iter().skip(1));
        (points, true)
    }

    fn differs_at(&self, keys: &Keys, point: &Point) -> bool {
        let clocks = clocks_at(keys, point);
        !self.mixes[0].at(&clocks).is_like(&self.mixes[1].at(&clocks))
    }

    pub(super) fn row(&self, keys: &Keys, any_cooling: Vec<Condition>) -> Row {
        let clocks = clocks_at(keys, &self.point);
        let mut outcomes = self.mixes.iter().map(|mix| mix.outcomes(&clocks));
        Row {
            when: self.region.when.clone(),
            any_cooling,
            outcomes: outcomes.next().unwrap_or_default(),
            beside: outcomes.next(),
            at: keys.words(&self.point),
            ..Row::default()
        }
    }
}
