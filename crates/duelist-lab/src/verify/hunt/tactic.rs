//! The ways in which one fight is steered.

use duelist_core::{Dice, Digest, SeededDice, Site, Value};

use super::census::{Census, Way};
use crate::input::{Hand, Question, Roll};

/// The hunt's own stream of dice, which no seat has.
const STREAM: u64 = u64::MAX;

/// The weight of the rarest of some choices. The others weigh less in proportion.
const RAREST: u64 = 1 << 20;

/// What to do with one question.
#[derive(Clone, Copy)]
enum Lean {
    /// Every possible answer is as likely as any other.
    Flat,
    /// The less often the dice give an answer, the likelier it is. A range goes to an end.
    Rare,
    /// One answer, the same throughout the fight.
    Stuck,
}

/// What to do with a fight. Steering everything finds most, but can keep a fighter from ever
/// getting to a fault that needs ordinary play to come first.
#[derive(Clone, Copy)]
enum Tactic<'a> {
    /// Leans on about one site in so many, chosen afresh for each fight.
    Spread { lean: Lean, one_in: u64 },
    /// Sends every range to one of its ends.
    Ends,
    /// Gives the answers that once led to a little-known site, and leans on that site.
    Pursue { way: &'a Way, site: Site, lean: Lean },
}

impl<'a> Tactic<'a> {
    fn of(fight: u64, known: &'a Census, dice: &mut SeededDice) -> Tactic<'a> {
        let one_in = 1 << dice.range(Site(0), 1, 3);
        let mut pursue = |lean| {
            let target = draw_rare(known.sites().map(|(_, visits)| Some(visits.count)), dice);
            let (site, visits) = known.sites().nth(target?)?;
            Some(Tactic::Pursue { way: &visits.way, site, lean })
        };
        let chosen = match fight % 8 {
            0 => None,
            1 => Some(Tactic::Spread { lean: Lean::Rare, one_in: 1 }),
            2 => Some(Tactic::Spread { lean: Lean::Rare, one_in }),
            3 => Some(Tactic::Spread { lean: Lean::Stuck, one_in: one_in / 2 }),
            4 => Some(Tactic::Ends),
            5 => pursue(Lean::Rare),
            6 => pursue(Lean::Flat),
            _ => pursue(Lean::Stuck),
        };
        chosen.unwrap_or(Tactic::Spread { lean: Lean::Flat, one_in: 1 })
    }
}

/// Steers one fight by what is `known`, and counts its rolls into `seen`.
pub(super) struct Steering<'a> {
    fight: u64,
    seed: u64,
    tactic: Tactic<'a>,
    dice: SeededDice,
    known: &'a Census,
    seen: &'a mut Census,
    /// The answers so far on this frame.
    way: Way,
}

impl<'a> Steering<'a> {
    pub(super) fn new(fight: u64, seed: u64, known: &'a Census, seen: &'a mut Census) -> Self {
        let mut dice = SeededDice::new(seed, STREAM);
        let tactic = Tactic::of(fight, known, &mut dice);
        Steering { fight, seed, tactic, dice, known, seen, way: Way::new() }
    }

    fn wish(&mut self, site: Site, question: Question<'_>) -> Option<Value> {
        let is_among = |one_in| Digest::of([self.seed, site.0.into()]).is_multiple_of(one_in);
        match self.tactic {
            Tactic::Spread { lean, one_in } if is_among(one_in) => self.lean(lean, site, question),
            Tactic::Ends if matches!(question, Question::Range(..)) => {
                self.lean(Lean::Rare, site, question)
            }
            Tactic::Pursue { site: target, lean, .. } if site == target => {
                self.lean(lean, site, question)
            }
            Tactic::Pursue { way, .. } => Some(way.iter().rfind(|step| step.0 == site)?.1),
            _ => None,
        }
    }

    fn lean(&mut self, lean: Lean, site: Site, question: Question<'_>) -> Option<Value> {
        // Dice that start afresh at every question give the same answer every time.
        let mut stuck = SeededDice::new(!self.seed, site.0.into());
        let dice = if matches!(lean, Lean::Stuck) { &mut stuck } else { &mut self.dice };
        let choices = match (question, lean) {
            (Question::Range(low, high), Lean::Rare) => {
                return Some(if dice.range(site, 0, 1) == 0 { low } else { high });
            }
            (Question::Range(low, high), Lean::Stuck) => return Some(dice.range(site, low, high)),
            (Question::Range(..), Lean::Flat) => return None,
            (Question::Chance(_), _) => 2,
            (Question::Pick(weights), _) => weights.len(),
        };
        let given = if matches!(lean, Lean::Rare) { self.known.answers(site) } else { &[] };
        let times = |at| question.allows(at as Value).then(|| given.get(at).copied().unwrap_or(0));
        draw_rare((0..choices).map(times), dice).map(|at| at as Value)
    }
}

impl Hand for Steering<'_> {
    fn tip(&mut self, rolled: Roll, question: Question<'_>) -> Option<Value> {
        if rolled.question == 0 {
            self.way.clear();
        }
        self.seen.count(self.fight, &self.way, rolled, question);
        let wish = self.wish(rolled.site, question).filter(|&wish| question.allows(wish));
        self.way.push((rolled.site, wish.unwrap_or(rolled.answer)));
        wish.filter(|&wish| wish != rolled.answer)
    }
}

/// Draws a position in inverse proportion to one more than its count, and never one that has none.
fn draw_rare(
    counts: impl Iterator<Item = Option<u64>> + Clone,
    dice: &mut SeededDice,
) -> Option<usize> {
    let least = counts.clone().flatten().min()?;
    let weight = |count: u64| ((least + 1).saturating_mul(RAREST) / (count + 1)).max(1) as Value;
    dice.pick(Site(0), &counts.map(|count| count.map_or(0, weight)).collect::<Vec<_>>())
}
