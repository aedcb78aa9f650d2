//! Counts what some measures need, one fight at a time.

use duelist_core::{Brain, World};

use super::{Measure, Ratio, SubjectKind};
use crate::{Fight, FightError, Matchup, Summary, sim::Tally};

/// Watches the fights of one matchup. It counts with a [`Tally`], so its figures are those of `sim`.
pub(crate) struct Counter {
    tally: Tally,
    /// For each measure, its subject's place among those of its kind. A setting may have removed it.
    places: Vec<Option<usize>>,
}

impl Counter {
    /// `None` if the measures need nothing but the outcome of each fight.
    pub(crate) fn new<W: World, B: Brain>(
        matchup: &Matchup<W, B>,
        measures: &[Measure],
    ) -> Option<Counter> {
        measures.iter().find_map(Measure::subject)?;
        let place = |measure: &Measure| {
            let subject = measure.subject()?;
            subject.kind.names(matchup).iter().position(|name| *name == subject.name())
        };
        Some(Counter { tally: Tally::new(matchup), places: measures.iter().map(place).collect() })
    }

    /// Plays `fight` to its end, and adds it to the ratio of each of `measures`.
    pub(crate) fn play<W: World, B: Brain>(
        &mut self,
        fight: &mut Fight<'_, W, B>,
        measures: &[Measure],
        ratios: &mut [Ratio],
    ) -> Result<Summary, FightError> {
        let summary = fight.finish(&mut self.tally)?;
        let fighter = self.tally.first_fighter();
        fighter.leave_state(summary.frames);
        for ((measure, place), ratio) in measures.iter().zip(&self.places).zip(ratios) {
            let Some(subject) = measure.subject() else { continue };
            let counts = match subject.kind {
                SubjectKind::Action => &fighter.uses,
                SubjectKind::Act => &fighter.acts,
                SubjectKind::State => &fighter.states,
            };
            let whole = match measure {
                Measure::Share(_) => counts.iter().sum(),
                _ => u64::from(summary.frames.0),
            };
            ratio.add_fight(place.map_or(0, |place| counts[place]), whole);
        }
        for counts in [&mut fighter.uses, &mut fighter.acts, &mut fighter.states] {
            counts.fill(0);
        }
        Ok(summary)
    }
}
