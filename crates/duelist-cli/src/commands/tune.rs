//! `duelist tune`

use clap::{ArgGroup, Args};
use duelist::question::{Answer, TuneRequest};

use crate::{
    args::{self, FightersAndWorld, Playing, Varying},
    files::{Files, kind},
    output::{Outcome, Output},
    show,
};

#[derive(Args)]
#[command(group = ArgGroup::new("aim").required(true))]
pub(crate) struct Tune {
    #[command(flatten)]
    fighters: FightersAndWorld,

    /// A measure and its value: win_rate=30%, length=90s, share.ACTION=30%, per_minute.ACTION=6 or
    /// time.STATE=40%
    #[arg(long, group = "aim", value_name = "MEASURE=VALUE", value_parser = args::key_and_value)]
    target: Option<(String, String)>,

    /// Make a measure as high as it can be
    #[arg(long, visible_alias = "maximize", group = "aim", value_name = "MEASURE")]
    maximise: Option<String>,

    /// Make a measure as low as it can be
    #[arg(long, visible_alias = "minimize", group = "aim", value_name = "MEASURE")]
    minimise: Option<String>,

    #[command(flatten)]
    varying: Varying,

    /// The most that the varied numbers may add up to
    #[arg(long, value_name = "TOTAL", conflicts_with = "target")]
    budget: Option<String>,

    /// How near is near enough: points of a win rate or a share, or a percentage of any other
    /// measure, or an amount of it [default: 2%, and less for a share near 0% or 100%]
    #[arg(long, value_name = "TOLERANCE")]
    within: Option<String>,

    #[command(flatten)]
    playing: Playing,

    #[command(flatten)]
    files: Files,
}

impl Tune {
    pub(super) fn run(self, output: Output) -> Outcome {
        let mut request = TuneRequest::default();
        request.target = self.target;
        request.maximise = self.maximise;
        request.minimise = self.minimise;
        request.vary = self.varying.into();
        request.budget = self.budget;
        request.within = self.within;
        request.seed = self.playing.seed;

        let duel = self.fighters.load()?;
        let files =
            self.files.prepare(kind::TUNE_FIGURES, |path| request.vary.reads(&duel, path))?;
        let answer = self.playing.ask(&request, &duel, "fights")?;
        let mut page = show::tuning::page(&answer.tuning, &answer.knobs, &duel, &answer.edit);
        page.code(&show::provisos::errors(&answer.tuning.errors));
        page.notes(show::provisos::notes(&answer.provisos));
        output.print(&answer, || page.to_string())?;
        files.save(&page, || show::tuning::records(&answer.tuning), answer.status())?;
        Ok(answer.status())
    }
}
