//! A line of the standings.

use std::cmp::Reverse;

use crate::Score;

/// Where one entrant finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placing {
    /// Who it is.
    pub entrant: usize,
    /// One more than the number who finished ahead of it, so equals share one: 1, 2, 3, 3, 5.
    pub place: usize,
    /// The wins, draws and losses of all of its fights.
    pub score: Score,
}

/// The standings of entrants with these scores, in which a lesser `key` finishes ahead. Those who
/// share a place are listed by their wins, and then in their own order.
pub(super) fn rank<K: Ord>(scores: Vec<Score>, key: impl Fn(&Placing) -> K) -> Vec<Placing> {
    let unplaced = |(entrant, score)| Placing { entrant, place: 1, score };
    let mut standings = Vec::from_iter(scores.into_iter().enumerate().map(unplaced));
    standings.sort_by_key(|it| (key(it), Reverse(it.score.wins)));
    for at in 1..standings.len() {
        let is_level = key(&standings[at]) == key(&standings[at - 1]);
        standings[at].place = if is_level { standings[at - 1].place } else { at + 1 };
    }
    standings
}
