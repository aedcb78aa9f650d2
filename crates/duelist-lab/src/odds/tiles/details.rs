//! Compares what two brains go on to do where their decisions have the same names.
//!
//! Each act is compared by itself, so that the tests of one do not multiply those of another. An
//! act that both reach with the same code and the same changes behind them needs no run at all.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use duelist_core::{Examine, Inspect};
use duelist_lang::{Diagnostic, symbolic::ValueSet};
use indexmap::{IndexMap, IndexSet};

use super::{
    frontier::Frontier,
    gaps::Gap,
    mix::{Mix, without_line},
    region::{Point, Region},
    rows::{self, Piece},
    search::Search,
    walk::{Contexts, Follow},
};
use crate::odds::{Cell, Detail, Difference, decision::BETWEEN_DETAILS, table::Table};

/// The most tiles in which one difference of formulas is looked for in the odds themselves.
const MAX_ATTEMPTS: usize = 4;

/// The most things that a difference is said to be about.
const MAX_SUBJECTS: usize = 4;

/// A tile in which the two brains' outcomes have the same names.
pub(super) struct Alike {
    pub region: Region,
    pub contexts: Vec<BTreeMap<Option<String>, Contexts>>,
}

#[derive(Default)]
pub(super) struct Found {
    /// One example for each thing that differs.
    pub differences: Vec<Difference>,
    pub gaps: Vec<Gap>,
    /// What seemed to differ but has not been seen to: where that was first, and how often.
    unseen: IndexMap<String, (String, usize)>,
}

pub(super) fn compare<W: Examine, B: Inspect>(
    search: &mut Search<'_, '_, W, B>,
    tiles: Vec<Alike>,
) -> Result<Found, Diagnostic> {
    search.study.tells_details = true;
    let mut found = Found::default();
    let mut frontier = Frontier::new(Region::default());
    frontier.close();
    let mut explained = HashSet::new();
    'tiles: for Alike { region, contexts } in tiles {
        let acts: BTreeSet<_> = contexts.iter().flat_map(BTreeMap::keys).collect();
        for act in acts {
            let [a, b] = [0, 1].map(|brain| contexts[brain].get(act).cloned().flatten());
            let is_known = a.is_some() && b.is_some();
            let is_shared = a == b && a.as_ref().is_some_and(|contexts| contexts.len() == 1);
            let case = (act.clone(), a, b);
            if is_shared || explained.contains(&case) {
                continue;
            }
            frontier.restart(region.clone());
            while let Some(tile) = search.next_tile(&mut frontier, &Follow::Act(act.clone()))? {
                if found.take_in(search, &tile.piece, act.as_deref()) && (is_known || act.is_some())
                {
                    explained.insert(case);
                    frontier.close();
                    break;
                }
            }
            if search.budget.is_spent() {
                // Whatever comes after this is left out too, so this counts as open in any case.
                frontier.restart(region);
                break 'tiles;
            }
        }
    }
    found.gaps = frontier.gaps(&search.keys);
    for (about, (when, _)) in std::mem::take(&mut found.unseen) {
        let reason =
            format!("the code for {about} differs, but no situation was found that shows it");
        found.gaps.push(Gap { when, reason });
    }
    Ok(found)
}

/// Puts the odds of two brains in a cell.
pub(super) fn show(cell: &mut Cell, mixes: &[Mix]) {
    cell.outcomes = mixes[0].outcomes(&|_| 0);
    cell.beside = Some(mixes[1].outcomes(&|_| 0));
}

impl Found {
    /// Says whether the two are known to differ in the piece.
    fn take_in<W: Examine, B: Inspect>(
        &mut self,
        search: &mut Search<'_, '_, W, B>,
        piece: &Piece,
        act: Option<&str>,
    ) -> bool {
        let parting = rows::parting(&search.keys, piece, search.budget);
        if parting.rows.is_empty() && !parting.is_undecided {
            return false;
        }
        let details = unshared_details(&piece.mixes);
        let about = about(&details, act);
        if self.differences.iter().any(|known| known.about == about) {
            return true;
        }
        let first_met = || (piece.region.in_words(&search.keys), 0);
        let (_, attempts) = self.unseen.entry(about.clone()).or_insert_with(first_met);
        *attempts += 1;
        if *attempts > MAX_ATTEMPTS {
            return false;
        }
        let points = points_to_try(search, piece, &details);
        let Some((point, detail, mixes)) =
            points.into_iter().find_map(|it| seen_at(search, it, act))
        else {
            return false;
        };
        let row =
            Piece { region: piece.region.clone(), point, mixes }.row(&search.keys, Vec::new());
        let cells = Table { keys: search.keys.table.clone(), rows: vec![row] }.into_map().cells;
        self.unseen.shift_remove(&about);
        let difference =
            |cell| Difference { on: None, detail, about: about.clone(), at_b: None, cell };
        self.differences.extend(cells.into_iter().map(difference));
        true
    }
}

/// The orders and the changes that only one of the two makes.
fn unshared_details(mixes: &[Mix]) -> Vec<String> {
    let [a, b] = [0, 1].map(|brain| {
        let details = mixes[brain].names().flat_map(|name| name.split(BETWEEN_DETAILS).skip(1));
        details.map(String::from).collect::<IndexSet<_>>()
    });
    a.symmetric_difference(&b).cloned().collect()
}

fn about(details: &[String], act: Option<&str>) -> String {
    let orders = act.map_or("the orders".into(), |act| format!("the orders of {act}"));
    let subjects =
        details.iter().map(|it| it.split_once(" = ").map_or(&*orders, |(subject, _)| subject));
    let subjects = Vec::from_iter(subjects.collect::<IndexSet<_>>());
    match subjects.len() {
        0 => orders.clone(),
        1..=MAX_SUBJECTS => subjects.join(", "),
        count => {
            format!("{} and {} more", subjects[..MAX_SUBJECTS].join(", "), count - MAX_SUBJECTS)
        }
    }
}

/// The piece's own situation, and then those in which a key that `details` name has another value.
fn points_to_try<W: Examine, B: Inspect>(
    search: &Search<'_, '_, W, B>,
    piece: &Piece,
    details: &[String],
) -> Vec<Point> {
    let keys = &search.keys;
    let mut points = vec![piece.point.clone()];
    for (key, own) in keys.table.iter().enumerate() {
        if details.iter().any(|detail| detail.contains(&own.name)) {
            let present = ValueSet::only(piece.point.value(keys, key));
            let others = piece.region.values(keys, key).without(&present);
            let Some((least, greatest)) = others.ends() else { continue };
            let values = [keys.example(key, &others), least, greatest];
            points.extend(values.map(|value| piece.point.with(key, value)));
        }
    }
    points
}

/// The least detail at which `odds` shows the act to differ in one situation, and what it shows.
fn seen_at<W: Examine, B: Inspect>(
    search: &mut Search<'_, '_, W, B>,
    point: Point,
    act: Option<&str>,
) -> Option<(Point, Detail, Vec<Mix>)> {
    let words = search.keys.words(&point);
    let of_act = |name: &str| {
        let own = name.strip_prefix("error in ").unwrap_or(name);
        act.is_none_or(|act| own.starts_with(act)).then(|| without_line(name))
    };
    for detail in [Detail::Deep, Detail::Full] {
        let mixes = search.odds_at(&words, detail == Detail::Full)?;
        if mixes[0].renamed(of_act) != mixes[1].renamed(of_act) {
            return Some((point, detail, mixes));
        }
    }
    None
}
