//! The ways in which one fight is steered.

use duelist_core::{Dice, Digest, SeededDice, Site, Value};

use super::roll_counts::{Answers, RollCounts};
use crate::input::{Override, Question, Roll};

/// The hunt's own stream of dice, which no seat has.
const STREAM: u64 = u64::MAX;

/// The weight of the rarest of some choices. The others weigh less in proportion.
const RAREST: u64 = 1 << 20;

/// How the answers to one question are biased.
#[derive(Clone, Copy)]
enum Bias {
    /// Every possible answer is as likely as any other.
    Flat,
    /// The less often the dice give an answer, the likelier it is. A range goes to an end.
    Rare,
    /// One answer, the same throughout the fight.
    Fixed,
}

/// What to do with a fight. Steering everything finds most, but can keep a fighter from ever
/// getting to a fault that needs ordinary play to come first.
#[derive(Clone, Copy)]
enum Tactic<'a> {
    /// Biases about one site in so many, chosen afresh for each fight.
    Spread { bias: Bias, one_in: u64 },
    /// Sends every range to one of its ends.
    Ends,
    /// Gives the answers that once led to a little-known site, and biases that site.
    Pursue { path: &'a Answers, site: Site, bias: Bias },
}

impl<'a> Tactic<'a> {
    fn of(fight: u64, known: &'a RollCounts, dice: &mut SeededDice) -> Tactic<'a> {
        let one_in = 1 << dice.range(Site(0), 1, 3);
        let mut pursue = |bias| {
            let target = draw_rare(known.sites().map(|(_, visits)| Some(visits.count)), dice);
            let (site, visits) = known.sites().nth(target?)?;
            Some(Tactic::Pursue { path: &visits.path, site, bias })
        };
        let chosen = match fight % 8 {
            0 => None,
            1 => Some(Tactic::Spread { bias: Bias::Rare, one_in: 1 }),
            2 => Some(Tactic::Spread { bias: Bias::Rare, one_in }),
            3 => Some(Tactic::Spread { bias: Bias::Fixed, one_in: one_in / 2 }),
            4 => Some(Tactic::Ends),
            5 => pursue(Bias::Rare),
            6 => pursue(Bias::Flat),
            _ => pursue(Bias::Fixed),
        };
        chosen.unwrap_or(Tactic::Spread { bias: Bias::Flat, one_in: 1 })
    }
}

/// Steers one fight by what is `known`, and counts its rolls into `seen`.
pub(super) struct Steering<'a> {
    fight: u64,
    seed: u64,
    tactic: Tactic<'a>,
    dice: SeededDice,
    known: &'a RollCounts,
    seen: &'a mut RollCounts,
    /// The answers so far on this frame.
    path: Answers,
}

impl<'a> Steering<'a> {
    pub(super) fn new(
        fight: u64,
        seed: u64,
        known: &'a RollCounts,
        seen: &'a mut RollCounts,
    ) -> Self {
        let mut dice = SeededDice::new(seed, STREAM);
        let tactic = Tactic::of(fight, known, &mut dice);
        Steering { fight, seed, tactic, dice, known, seen, path: Answers::new() }
    }

    fn wanted_answer(&mut self, site: Site, question: Question<'_>) -> Option<Value> {
        let is_among = |one_in| Digest::of([self.seed, site.0.into()]).is_multiple_of(one_in);
        match self.tactic {
            Tactic::Spread { bias, one_in } if is_among(one_in) => self.bias(bias, site, question),
            Tactic::Ends if matches!(question, Question::Range(..)) => {
                self.bias(Bias::Rare, site, question)
            }
            Tactic::Pursue { site: target, bias, .. } if site == target => {
                self.bias(bias, site, question)
            }
            Tactic::Pursue { path, .. } => Some(path.iter().rfind(|step| step.0 == site)?.1),
            _ => None,
        }
    }

    fn bias(&mut self, bias: Bias, site: Site, question: Question<'_>) -> Option<Value> {
        // Dice that start afresh at every question give the same answer every time.
        let mut fixed = SeededDice::new(!self.seed, site.0.into());
        let dice = if matches!(bias, Bias::Fixed) { &mut fixed } else { &mut self.dice };
        let choices = match (question, bias) {
            (Question::Range(low, high), Bias::Rare) => {
                return Some(if dice.range(site, 0, 1) == 0 { low } else { high });
            }
            (Question::Range(low, high), Bias::Fixed) => return Some(dice.range(site, low, high)),
            (Question::Range(..), Bias::Flat) => return None,
            (Question::Chance(_), _) => 2,
            (Question::Pick(weights), _) => weights.len(),
        };
        let given = if matches!(bias, Bias::Rare) { self.known.answers(site) } else { &[] };
        let times = |at| question.allows(at as Value).then(|| given.get(at).copied().unwrap_or(0));
        draw_rare((0..choices).map(times), dice).map(|at| at as Value)
    }
}

impl Override for Steering<'_> {
    fn choose(&mut self, rolled: Roll, question: Question<'_>) -> Option<Value> {
        if rolled.question == 0 {
            self.path.clear();
        }
        self.seen.count(self.fight, &self.path, rolled, question);
        let wanted =
            self.wanted_answer(rolled.site, question).filter(|&wanted| question.allows(wanted));
        self.path.push((rolled.site, wanted.unwrap_or(rolled.answer)));
        wanted.filter(|&wanted| wanted != rolled.answer)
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
