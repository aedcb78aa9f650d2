//! The standings and the matrix of everyone against everyone.

use duelist::tournament::{Placing, RoundRobin};

use super::Results;
use crate::show::{
    Document, Grid, counted,
    document::{HeatMap, Patch},
    grouped, interval, percent,
};

/// A matrix of more entrants than this cannot be read, so it shows the leaders.
const MAX_IN_MATRIX: usize = 64;

impl Results<'_> {
    pub(super) fn show_league(&self, page: &mut Document, league: &RoundRobin) {
        let standings = league.standings();
        let each = counted(league.fights_per_pairing(), "fight");
        let shown = &standings[..standings.len().min(MAX_IN_MATRIX)];
        page.grid(self.table(&standings))
            .caption(format!("Every two played {each}, taking the first seat by turns."))
            .heat_map(self.matrix(league, shown))
            .caption(format!(
                "A cell's 95% interval reaches up to {:.1} points either way.",
                100.0 * widest_margin(league, shown)
            ));
        if standings.len() > MAX_IN_MATRIX {
            page.caption(format!(
                "A page has the first {MAX_IN_MATRIX}. --csv and --json have all."
            ));
        }
    }

    fn table(&self, standings: &[Placing]) -> Grid {
        let figures = ["wins", "draws", "losses", "win rate", "95% interval"];
        let mut grid = self.entrants_grid(["", "Standings"], &figures);
        for &Placing { entrant, place, score, .. } in standings {
            let counts = [score.wins, score.draws, score.losses].map(grouped);
            let rates = [percent(score.win_rate()), interval(score.ci95())];
            grid.row(self.billing(place, entrant).chain(counts).chain(rates));
            grid.bar(score.win_rate(), Some(score.ci95()));
        }
        grid
    }

    fn matrix(&self, league: &RoundRobin, shown: &[Placing]) -> HeatMap {
        let entrants = || shown.iter().map(|it| it.entrant);
        let patch = |own: usize, rival: usize| {
            let score = league.between(own, rival);
            let detail = format!(
                "{} against {}: {} won, {} drawn, {} lost; 95% interval {}",
                self.name(own),
                self.name(rival),
                grouped(score.wins),
                grouped(score.draws),
                grouped(score.losses),
                interval(score.ci95())
            );
            (own != rival).then(|| Patch { rate: score.win_rate(), detail })
        };
        let row = |own| (self.name(own).into(), entrants().map(|it| patch(own, it)).collect());
        HeatMap {
            title: "How often the row beats the column".into(),
            corner: String::new(),
            columns: entrants().map(|it| self.name(it).into()).collect(),
            rows: entrants().map(row).collect(),
        }
    }
}

fn widest_margin(league: &RoundRobin, shown: &[Placing]) -> f64 {
    let cells =
        shown.iter().flat_map(|own| shown.iter().map(|it| league.between(own.entrant, it.entrant)));
    let played = cells.filter(|score| score.fights() > 0);
    played.flat_map(|it| it.ci95().map(|end| (end - it.win_rate()).abs())).fold(0.0, f64::max)
}
