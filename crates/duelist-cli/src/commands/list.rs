//! `duelist list`

use clap::{Args, ValueHint};
use duelist::{
    Diagnostics, bundled_names, bundled_path,
    question::{Card, Control, ListRequest, Question, Status},
};

use crate::{
    args::Reading,
    output::{self, Outcome, Output},
    show,
};

#[derive(Args)]
pub(crate) struct List {
    /// Show this fighter's parameters, stats, moves and states
    #[arg(value_hint = ValueHint::AnyPath)]
    fighter: Option<String>,

    #[command(flatten)]
    reading: Reading,
}

impl List {
    pub(super) fn run(self, output: Output) -> Outcome {
        if let Some(fighter) = &self.fighter {
            let card = self.card(fighter)?;
            output.print(&card, || show::card::page(&card))?;
        } else {
            let cards = bundled_names().map(|name| self.card(&bundled_path(name)));
            let cards = cards.collect::<Result<Vec<_>, _>>()?;
            let document = serde_json::json!({ "fighters": cards });
            output.print(&document, || show::card::overview(&cards))?;
        }
        Ok(Status::Passed)
    }

    fn card(&self, fighter: &str) -> Result<Card, Diagnostics> {
        let duel = self.reading.lineup(fighter).load().inspect(output::warn_of)?;
        ListRequest::default().ask(&duel, &Control::default())
    }
}
