//! `duelist tune`

use std::path::Path;

use clap::{ArgGroup, Args};
use duelist::{
    Diagnostic, Duel, Provisos,
    balance::{Aim, Attainment, Grain, Tuning},
};
use serde::Serialize;

use crate::{
    args::{self, Fighters, Playing},
    files::{Files, kind},
    output::{Outcome, Output, Status},
    progress,
    show::{self, Edit},
    varying::Varying,
};

#[derive(Args)]
#[command(group = ArgGroup::new("aim").required(true))]
pub(crate) struct Tune {
    #[command(flatten)]
    fighters: Fighters,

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

#[derive(Serialize)]
struct Tuned<'a> {
    #[serde(flatten)]
    tuning: &'a Tuning,
    edit: &'a Edit,
    #[serde(flatten)]
    provisos: &'a Provisos,
}

impl Tune {
    pub(super) fn run(self, output: Output) -> Outcome {
        let duel = self.fighters.load()?;
        let aim = self.aim(&duel)?;
        let knobs = self.varying.knobs(&duel, Grain::Fine)?;
        let reads = |path: &Path| duel.reads(path) || Varying::names(&knobs, path);
        let files = self.files.prepare(kind::TUNE_FIGURES, reads)?;
        let tuning = {
            let bar = progress::bar();
            let batch = self.playing.batch(0, progress::interrupt_flag()).progress(&bar);
            batch.tune(&knobs, &aim, |settings| duel.varied(settings))?
        };
        let changes = tuning.keys.iter().filter(|turn| turn.changed);
        let changes: Vec<_> = changes.map(|turn| (&*turn.key, &*turn.to)).collect();
        let tuned = duel.varied(&changes)?;
        let (edit, provisos) = (Edit::of(&tuned)?, tuned.provisos());
        let mut page = show::tuning::page(&tuning, &knobs, &duel, &edit);
        page.code(&show::provisos::errors(&tuning.errors));
        page.notes(show::provisos::notes(&provisos));
        let data = Tuned { tuning: &tuning, edit: &edit, provisos: &provisos };
        output.print(&data, || page.to_string())?;
        let was_interrupted = tuning.outcome == Attainment::Interrupted;
        files.save(&page, || show::tuning::records(&tuning), was_interrupted)?;
        Ok(match tuning.outcome {
            Attainment::Reached | Attainment::Best => Status::Fine,
            Attainment::Interrupted => Status::Interrupted,
            _ => Status::Found,
        })
    }

    fn aim(&self, duel: &Duel) -> Result<Aim, Diagnostic> {
        let mut aim = match (&self.target, &self.maximise, &self.minimise) {
            (Some((name, value)), ..) => {
                Aim::parse_target(duel.measure(name)?, value, duel.tick_rate())?
            }
            (_, Some(name), _) => Aim::maximise(duel.measure(name)?),
            (.., name) => Aim::minimise(duel.measure(name.as_deref().unwrap_or(""))?),
        };
        if let Some(within) = &self.within {
            aim = aim.parse_within(within, duel.tick_rate())?;
        }
        if let Some(total) = &self.budget {
            aim = aim.budget(total);
        }
        Ok(aim)
    }
}
