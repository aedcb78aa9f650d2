//! The odds of a bracket, and the matches of one that was played.

use duelist::{
    question::{BracketRules, Knockout},
    tournament::{Bout, Bracket, Cup, Match, Prospect},
};

use super::Results;
use crate::show::{Document, Grid, counted, interval, percent, shell_word};

/// The odds of reaching earlier rounds than these last few are left to the JSON.
const SHOWN_ROUNDS: usize = 3;

impl Results<'_> {
    pub(super) fn show_knockout(&self, page: &mut Document, knockout: &Knockout) {
        let Knockout { bracket, rules, prospects, cup, .. } = knockout;
        if let Some(prospects) = prospects {
            page.grid(self.odds(bracket, prospects)).caption(
                "Estimates from the rates above, summed over every way that the bracket can go.",
            );
        }
        if let Some(cup) = cup {
            page.paragraph(format!("{} is the champion.", self.name(cup.champion)))
                .grid(self.matches(bracket, cup))
                .caption(
                    "Seeds are in brackets. W, L and D are the winner's wins, losses and draws.",
                );
            let last = cup.bouts().last().and_then(|(at, _)| self.saved.get(&at));
            page.caption(last.map_or("`--replays DIR` saves every fight.".into(), |path| {
                format!(
                    "Every fight is saved. To see the last: duelist replay {}",
                    shell_word(path)
                )
            }));
        }
        page.paragraph(sentences(*rules));
    }

    fn odds(&self, bracket: &Bracket, prospects: &[Prospect]) -> Grid {
        let shown = bracket.rounds().saturating_sub(SHOWN_ROUNDS).max(1)..bracket.rounds();
        let rounds = shown.clone().map(|round| round_name(bracket, round));
        let figures = Vec::from_iter(rounds.chain(["title".into(), "95% interval".into()]));
        let mut grid = self.entrants_grid(["Seed", "Name"], &figures);
        let mut order = Vec::from_iter(prospects.iter().enumerate());
        order.sort_by(|(_, one), (_, other)| other.title.total_cmp(&one.title));
        for (entrant, Prospect { reach, title, ci95, .. }) in order {
            let odds = reach[shown.clone()].iter().chain([title]).copied().map(percent);
            let billing = self.billing(bracket.seed_of(entrant), entrant);
            grid.row(billing.chain(odds).chain([interval(*ci95)]));
            grid.bar(*title, Some(*ci95));
        }
        grid
    }

    fn matches(&self, bracket: &Bracket, cup: &Cup) -> Grid {
        let mut grid = Grid::new(["Round", ">match", "winner", "games", "loser", "fights"]);
        let seeded = |entrant| format!("{} ({})", self.name(entrant), bracket.seed_of(entrant));
        for (round, matches) in cup.rounds.iter().enumerate() {
            for (number, Match { sides, winner, bouts, .. }) in (1..).zip(matches) {
                let heading = if number == 1 { round_name(bracket, round) } else { String::new() };
                let (games, loser) = match sides[..] {
                    [(one, own), (other, theirs)] => (
                        format!("{}-{}", own.max(theirs), own.min(theirs)),
                        seeded(if one == *winner { other } else { one }),
                    ),
                    _ => ("bye".into(), String::new()),
                };
                let fights = Vec::from_iter(bouts.iter().map(|it| letter(it, *winner))).join(" ");
                grid.row([heading, format!("{number}"), seeded(*winner), games, loser, fights]);
            }
        }
        grid
    }
}

fn round_name(bracket: &Bracket, round: usize) -> String {
    match 1_usize << (bracket.rounds() - round) {
        2 => "final".into(),
        4 => "semi-final".into(),
        8 => "quarter-final".into(),
        lines => format!("round of {lines}"),
    }
}

/// How a fight went for `entrant`.
fn letter(bout: &Bout, entrant: usize) -> &'static str {
    match (bout.winner(), bout.game_to) {
        (Some(winner), _) if winner == entrant => "W",
        (Some(_), _) => "L",
        (None, None) => "D",
        (None, Some(_)) => "D (by seed)",
    }
}

fn sentences(rules: BracketRules) -> String {
    let seeding = if rules.shuffled { "by lot" } else { "in the roster's order" };
    let length = match rules.best_of {
        1 => "one game".into(),
        games => format!("the best of {games} games"),
    };
    let draws = match rules.rematches {
        0 => "A drawn game goes to the better seed.".into(),
        most => format!(
            "A drawn fight is fought again up to {}, and then the better seed has the game.",
            counted(most.into(), "time")
        ),
    };
    format!("The bracket is seeded {seeding}, and a match is {length}.\n{draws}")
}
