//! `duelist combos`

use clap::Args;
use duelist::{
    combos::ComboOptions,
    question::{Answer, CombosRequest, Control, Question},
};

use crate::{
    args::{self, Fighters},
    output::{self, Outcome, Output},
    show,
};

#[derive(Args)]
pub(crate) struct Combos {
    #[command(flatten)]
    fighters: Fighters,

    /// Set senses and variables, as in distance=2.5 angle=-90 effect=5401 cooling=3010
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., value_parser = args::key_and_value)]
    at: Vec<(String, String)>,

    /// Begin with the handlers of an event in place of a decision, as in Damaged or 'effect(5027)'
    #[arg(long, value_name = "EVENT")]
    on: Option<String>,

    /// Let no blow land, and hold each move's reach against the distance [default: all land]
    #[arg(long)]
    miss: bool,

    /// Follow this many decisions in a row as one combo
    #[arg(long, value_name = "N", default_value_t = ComboOptions::default().decisions)]
    decisions: u32,

    /// Leave these moves out of the chains, such as steps and roars
    #[arg(long, value_name = "MOVE", num_args = 1.., value_delimiter = ',')]
    ignore: Vec<String>,

    /// List these other actions as if they were moves
    #[arg(long, value_name = "ACTION", num_args = 1.., value_delimiter = ',')]
    include: Vec<String>,

    /// List a chain that may have no end up to this many moves
    #[arg(long, value_name = "N", default_value_t = ComboOptions::default().length)]
    length: usize,

    /// Stop after this many steps of work, each about one frame
    #[arg(long, value_name = "N", value_parser = args::count)]
    #[arg(default_value_t = ComboOptions::default().budget)]
    budget: u64,

    /// Print every chain, and not only the 40 likeliest
    #[arg(long)]
    all: bool,
}

impl Combos {
    pub(super) fn run(self, output: Output) -> Outcome {
        let Fighters { fighter, rivals, changes } = &self.fighters;
        let duel = changes.load(fighter, rivals)?;
        output::warn_of(&duel);

        let mut request = CombosRequest::default();
        request.moment.at = self.at;
        request.moment.on = self.on;
        request.options.miss = self.miss;
        request.options.decisions = self.decisions;
        request.options.ignore = self.ignore;
        request.options.include = self.include;
        request.options.length = self.length;
        request.options.budget = self.budget;

        let answer = request.ask(&duel, &Control::default())?;
        let fighter = show::billed(&answer.fighter, duel.definitions().fighters.first());
        let subject = format!("{fighter}{}", show::odds::moment(&request.moment));
        output.print(&answer, || show::combos::page(&subject, &answer, self.all))?;
        Ok(answer.status())
    }
}
