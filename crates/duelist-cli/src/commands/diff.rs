//! `duelist diff`

use clap::{Args, ValueHint};
use duelist::{Duel, Provisos, fight::Mishap, odds::Cell, sim::Paired, world::World};
use serde::Serialize;

use crate::{
    args::{self, Changes, Moment, Playing},
    output::{Outcome, Output, Status},
    progress, show,
};

#[derive(Args)]
pub(crate) struct Diff {
    /// The fighter before the edit
    #[arg(value_hint = ValueHint::AnyPath)]
    a: String,

    /// The fighter after it [default: the same, changed by --set-b]
    #[arg(value_hint = ValueHint::AnyPath, required_unless_present = "set_b")]
    b: Option<String>,

    /// Up to three rivals for both [default: the one that A names]
    #[arg(value_name = "RIVAL", value_hint = ValueHint::AnyPath)]
    rivals: Vec<String>,

    /// Set a parameter or a stat of B alone; --set changes both
    #[arg(long, value_name = "KEY=VALUE", value_parser = args::key_and_value)]
    set_b: Vec<(String, String)>,

    #[command(flatten)]
    changes: Changes,

    #[command(flatten)]
    moment: Moment,

    /// How many seeds each of them plays
    #[arg(long, value_name = "N", default_value = "1000", value_parser = args::count)]
    fights: u64,

    #[command(flatten)]
    playing: Playing,
}

#[derive(Serialize)]
struct Compared {
    a: String,
    b: String,
    /// Those whose odds moved.
    cells: Vec<Cell>,
    /// Why there is no table, if there is none.
    no_table: Option<String>,
    /// A game's own world has no fights here.
    win_rate: Option<Paired>,
    errors: Vec<Mishap>,
    #[serde(flatten)]
    provisos: Provisos,
}

impl Diff {
    pub(super) fn run(self, output: Output) -> Outcome {
        let before = self.changes.open(&self.a, &self.rivals)?;
        let rivals: Vec<_> =
            before.definitions().fighters[1..].iter().map(|rival| rival.file.clone()).collect();
        let mut changes = self.changes.clone();
        changes.set.extend(self.set_b.iter().cloned());
        let after = changes.open(self.b.as_ref().unwrap_or(&self.a), &rivals)?;

        let (mut cells, no_table) =
            match self.moment.stage(&before)?.map_beside(&self.moment.stage(&after)?) {
                Ok(map) => (map.cells, None),
                Err(error) => (
                    Vec::new(),
                    Some(format!("{}; {}", error.message(), error.advice().unwrap_or(""))),
                ),
            };
        cells.retain(|cell| cell.beside.as_ref() != Some(&cell.outcomes));
        let has_fights = before.world().can_fight() && after.world().can_fight();
        let played = has_fights.then(|| {
            let bar = progress::bar();
            let batch = self.playing.batch(self.fights, progress::interrupt_flag()).progress(&bar);
            before.paired_with_errors(&after, &batch)
        });
        let (win_rate, errors) = played.transpose()?.unzip();
        let errors = errors.unwrap_or_default();
        let mut provisos = after.provisos();
        // A may borrow a body, or rest on placeholders, where B does not.
        let out_of_range = before.out_of_range(&self.moment.at);
        for caveat in before.provisos().caveats.into_iter().chain(out_of_range) {
            if !provisos.caveats.contains(&caveat) {
                provisos.caveats.push(caveat);
            }
        }
        let billed = |duel: &Duel| {
            show::billed(&duel.world().cast()[0].name, duel.definitions().fighters.first())
        };
        let (a, b) = match (billed(&before), billed(&after), &self.b) {
            // Two copies of a fighter have one name, and only their paths tell them apart.
            (a, b, Some(path)) if a == b => (self.a.clone(), path.clone()),
            (a, b, _) => (a, b),
        };
        let compared = Compared { a, b, cells, no_table, win_rate, errors, provisos };
        output.print(&compared, || {
            let rivals: Vec<_> =
                before.world().cast()[1..].iter().map(|rival| rival.name.as_str()).collect();
            let title = show::title(&format!("A is {}, and B is {}", compared.a, compared.b));
            let table = match &compared.no_table {
                Some(reason) => format!("There is no table to compare: {}.\n", show::plain(reason)),
                None => {
                    show::odds::changes(&compared.cells, &self.moment.describe(), self.moment.deep)
                }
            };
            let wins = String::from_iter(
                win_rate.iter().map(|it| show::report::paired(it, &rivals.join(", "))),
            );
            format!(
                "{title}\n\n{table}\n{wins}{}{}",
                show::provisos::errors(&compared.errors),
                show::notes(&show::provisos::notes(&compared.provisos))
            )
        })?;
        Ok(if win_rate.is_some_and(|it| it.fights < self.fights) {
            Status::Interrupted
        } else {
            Status::Fine
        })
    }
}
