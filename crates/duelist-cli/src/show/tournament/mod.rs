//! The results of a tournament: for people and for a spreadsheet.

mod knockout;
mod league;
mod records;

use std::ops::Deref;

use duelist::question::TournamentAnswer;

use super::{Document, Grid, counted};
pub(crate) use records::are_titles;

/// More labels than this would crowd the figures out of a table.
const MAX_SHOWN_LABELS: usize = 3;

pub(crate) struct Results<'a> {
    pub answer: &'a TournamentAnswer,
    /// What was set for every entrant.
    pub settings: &'a [(String, String)],
}

impl Deref for Results<'_> {
    type Target = TournamentAnswer;

    fn deref(&self) -> &TournamentAnswer {
        self.answer
    }
}

impl Results<'_> {
    pub(crate) fn document(&self) -> Document {
        let (fights, hash) = self.totals();
        let entrants = counted(self.roster.contenders().len() as u64, "entrant");
        let why = if self.interrupted { ", interrupted" } else { "" };
        let heading = format!("Tournament of {entrants}: {}{why}", counted(fights, "fight"));
        let set = self.settings.iter().map(|(key, value)| format!(", {key}={value}"));
        let subtitle = format!("Seed {}, hash {hash}{}", self.seed, String::from_iter(set));
        let mut page = Document::new(heading, subtitle);
        if let Some(league) = self.league.as_ref().filter(|_| fights > 0) {
            self.show_league(&mut page, league);
        }
        if let Some(knockout) = &self.knockout {
            self.show_knockout(&mut page, knockout);
        }
        page.code(&super::provisos::errors(&self.errors()));
        let labels = Some(self.roster.labels()).filter(|labels| !labels.is_empty());
        let labels = labels
            .map(|it| format!("These columns are labels, and change no fight: {}.", it.join(", ")));
        page.notes(
            labels.into_iter().chain(super::provisos::notes(&self.roster.provisos())).collect(),
        );
        page
    }

    /// A table whose rows begin as [`Results::billing`] does.
    fn entrants_grid(&self, [number, name]: [&str; 2], figures: &[impl AsRef<str>]) -> Grid {
        // A title's first `>` is taken for its alignment.
        let kept =
            |title: &String| format!("{}{title}", if title.starts_with('>') { ">" } else { "" });
        let labels = self.roster.labels().iter().take(MAX_SHOWN_LABELS).map(kept);
        let figures = figures.iter().map(|title| format!(">{}", title.as_ref()));
        Grid::new([format!(">{number}"), name.into()].into_iter().chain(labels).chain(figures))
    }

    /// A number, and an entrant's name and labels.
    fn billing(&self, number: usize, entrant: usize) -> impl Iterator<Item = String> {
        let own = &self.roster.contenders()[entrant];
        let labels = own.labels.iter().take(MAX_SHOWN_LABELS).cloned();
        [number.to_string(), own.name.clone()].into_iter().chain(labels)
    }
}
