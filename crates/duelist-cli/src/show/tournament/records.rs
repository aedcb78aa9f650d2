//! The standings for a spreadsheet, with the odds and the matrix to their right.

use duelist::{Table, tournament::Placing};

use super::Results;
use crate::show::{Records, records::score_cells};

const FIGURES: [&str; 7] =
    ["fights", "wins", "draws", "losses", "win_rate", "ci95_low", "ci95_high"];
const ODDS: [&str; 3] = ["title", "title_ci95_low", "title_ci95_high"];

/// Whether these are the titles of [`Results::records`], for any roster. A roster that was made from
/// such a file has columns of its own after them.
pub(crate) fn are_titles(titles: &[String]) -> bool {
    let Some(at) = titles.windows(FIGURES.len()).rposition(|it| it == FIGURES) else {
        return false;
    };
    let is_own =
        |title: &str| title == "seed" || ODDS.contains(&title) || title.starts_with("against ");
    titles[..2] == ["place", "name"] && titles[at + FIGURES.len()..].iter().all(|it| is_own(it))
}

impl Results<'_> {
    pub(crate) fn records(&self) -> Records {
        let standings = self.standings();
        let mut records = Records::new(self.titles(&standings));
        standings.iter().for_each(|own| records.row(self.cells(own, &standings)));
        records
    }

    fn titles(&self, standings: &[Placing]) -> Vec<String> {
        let mut own =
            Vec::from_iter(["place", "name"].into_iter().chain(FIGURES).map(String::from));
        if let Some(knockout) = &self.knockout {
            own.push("seed".into());
            own.extend(knockout.prospects.iter().flat_map(|_| ODDS).map(String::from));
        }
        if self.league.is_some() {
            own.extend(standings.iter().map(|it| format!("against {}", self.name(it.entrant))));
        }
        let labels =
            self.roster.labels().iter().map(|title| match own.contains(&Table::key(title)) {
                true => format!("label {title}"),
                false => title.clone(),
            });
        [&own[..2], &Vec::from_iter(labels), &own[2..]].concat()
    }

    fn cells(
        &self,
        &Placing { entrant, place, score, .. }: &Placing,
        all: &[Placing],
    ) -> Vec<String> {
        let own = &self.roster.contenders()[entrant];
        let mut cells = [&[place.to_string(), own.name.clone()], &own.labels[..]].concat();
        cells.extend(score_cells(&score));
        if let Some(knockout) = &self.knockout {
            cells.push(knockout.bracket.seed_of(entrant).to_string());
            let odds = knockout.prospects.iter().map(|prospects| &prospects[entrant]);
            cells.extend(
                odds.flat_map(|it| [it.title, it.ci95[0], it.ci95[1]]).map(|it| it.to_string()),
            );
        }
        if let Some(league) = &self.league {
            cells.extend(all.iter().map(|rival| match league.between(entrant, rival.entrant) {
                score if score.fights() == 0 => String::new(),
                score => score.win_rate().to_string(),
            }));
        }
        cells
    }
}
