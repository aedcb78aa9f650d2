//! The results of a tournament: for people, for a spreadsheet and for a program.

mod data;
mod knockout;
mod league;
mod records;

use std::path::PathBuf;

use duelist::{
    FightHash, Provisos,
    tournament::{Bracket, Cup, Placing, Prospect, Roster, RoundRobin},
};
use serde::Serialize;

use super::{Document, Grid, counted};

/// More labels than this would crowd the figures out of a table.
const MAX_SHOWN_LABELS: usize = 3;

/// All that one `duelist tournament` came to. It has a league, a cup or both.
pub(crate) struct Contest<'a> {
    pub roster: Roster,
    /// What was set for every entrant.
    pub settings: &'a [(String, String)],
    pub seed: u64,
    pub league: Option<RoundRobin>,
    pub is_interrupted: bool,
    pub knockout: Option<Knockout>,
    pub provisos: Provisos,
}

pub(crate) struct Knockout {
    pub bracket: Bracket,
    pub rules: Rules,
    pub prospects: Option<Vec<Prospect>>,
    pub cup: Option<Cup>,
    /// The folder that the cup's fights were saved in.
    pub replays: Option<PathBuf>,
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Rules {
    pub best_of: u8,
    pub rematches: u8,
    pub shuffled: bool,
}

/// The file of the fight at a position that [`Cup::bouts`] gives.
pub(crate) fn replay_name([round, played, fight]: [usize; 3]) -> String {
    format!("round{}-match{}-fight{}.replay", round + 1, played + 1, fight + 1)
}

impl Contest<'_> {
    pub(crate) fn document(&self) -> Document {
        let (fights, hash) = self.totals();
        let entrants = counted(self.roster.contenders().len() as u64, "entrant");
        let why = if self.is_interrupted { ", interrupted" } else { "" };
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
        let labels = Some(self.roster.labels()).filter(|labels| !labels.is_empty());
        let labels = labels
            .map(|it| format!("These columns are labels, and change no fight: {}.", it.join(", ")));
        page.notes(labels.into_iter().chain(super::provisos::notes(&self.provisos)).collect());
        page
    }

    fn cup(&self) -> Option<&Cup> {
        self.knockout.as_ref()?.cup.as_ref()
    }

    fn name(&self, entrant: usize) -> &str {
        &self.roster.contenders()[entrant].name
    }

    /// How many fights the standings rest on, and their hash.
    fn totals(&self) -> (u64, FightHash) {
        let of_league = self.league.as_ref().map(|it| (it.total().fights(), it.total().hash));
        let of_cup = || self.cup().map(|cup| (cup.bouts().count() as u64, cup.hash));
        of_league.or_else(of_cup).unwrap_or_default()
    }

    /// Those of the league, or else of the cup.
    fn standings(&self) -> Vec<Placing> {
        let of_league = self.league.as_ref().map(RoundRobin::standings);
        of_league.or_else(|| self.cup().map(Cup::standings)).unwrap_or_default()
    }

    /// A table whose rows begin as [`Contest::billing`] does.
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
