//! The draw and the rules of a knock-out contest.

use duelist_core::Digest;

/// A knock-out contest, before it is played.
///
/// The best seed meets the worst, and the two best can meet only in the final. Where the entrants
/// do not fill the first round, the best seeds have byes.
///
/// A match is won by winning most of its games. A game is one fight, for which a coin gives the
/// seats. A drawn fight is fought again, and when the rematches run out the better seed has the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bracket {
    /// For each entrant, its place in the seeding, from 0.
    ranks: Vec<usize>,
    pub(super) games_to_win: u32,
    pub(super) rematches: u32,
}

impl Bracket {
    /// How often a drawn fight is fought again, unless [`Bracket::rematches`] says otherwise.
    pub const DEFAULT_REMATCHES: u8 = 3;

    /// Matches of one game, among `entrants` who are seeded in their order.
    ///
    /// # Panics
    /// If there are fewer than two.
    pub fn new(entrants: usize) -> Bracket {
        assert!(entrants >= 2, "a bracket needs two entrants");
        let rematches = Bracket::DEFAULT_REMATCHES.into();
        Bracket { ranks: (0..entrants).collect(), games_to_win: 1, rematches }
    }

    /// Gives a match to the first who wins more than half of this many games.
    pub fn best_of(self, games: u8) -> Bracket {
        Bracket { games_to_win: u32::from(games) / 2 + 1, ..self }
    }

    /// Fights a drawn fight again up to this many times.
    pub fn rematches(self, rematches: u8) -> Bracket {
        Bracket { rematches: rematches.into(), ..self }
    }

    /// Seeds the entrants by lot.
    pub fn shuffled(mut self, seed: u64) -> Bracket {
        self.ranks.sort_by_key(|&rank| Digest::of([seed, u64::MAX, rank as u64]));
        self
    }

    /// An entrant's place in the seeding. The best is 1.
    pub fn seed_of(&self, entrant: usize) -> usize {
        self.ranks[entrant] + 1
    }

    /// How many rounds there are, the final included.
    pub fn rounds(&self) -> usize {
        self.ranks.len().next_power_of_two().ilog2() as usize
    }

    /// The first round from top to bottom, in which each two neighbours meet. `None` is a bye.
    pub fn lines(&self) -> Vec<Option<usize>> {
        let mut by_rank = vec![None; 1 << self.rounds()];
        for (entrant, &rank) in self.ranks.iter().enumerate() {
            by_rank[rank] = Some(entrant);
        }
        let double = |ranks: Vec<usize>, _| {
            let last = 2 * ranks.len() - 1;
            ranks.into_iter().flat_map(|rank| [rank, last - rank]).collect()
        };
        (0..self.rounds()).fold(vec![0], double).into_iter().map(|rank| by_rank[rank]).collect()
    }

    pub(super) fn entrants(&self) -> usize {
        self.ranks.len()
    }

    /// Which of two is the better seed: 0 or 1.
    pub(super) fn favoured(&self, [one, other]: [usize; 2]) -> usize {
        (self.ranks[other] < self.ranks[one]).into()
    }
}
