//! `duelist tune`

use std::path::Path;

use clap::{ArgGroup, Args};
use duelist::{
    Diagnostic, Provisos,
    balance::{Aim, Attainment, Grain, Measure, Tuning},
};
use serde::Serialize;

use crate::{
    args::{self, Fighters, Playing, share},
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

    /// The first fighter's win rate or a fight's mean length, as in win_rate=30% or length=90s
    #[arg(long, group = "aim", value_name = "MEASURE=VALUE", value_parser = args::key_and_value)]
    target: Option<(String, String)>,

    /// Make win_rate or length as high as it can be
    #[arg(long, visible_alias = "maximize", group = "aim", value_name = "MEASURE")]
    maximise: Option<String>,

    /// Make win_rate or length as low as it can be
    #[arg(long, visible_alias = "minimize", group = "aim", value_name = "MEASURE")]
    minimise: Option<String>,

    #[command(flatten)]
    varying: Varying,

    /// The most that the varied numbers may add up to
    #[arg(long, value_name = "TOTAL", conflicts_with = "target")]
    budget: Option<String>,

    /// How near is near enough: points of a win rate, or a share of a length, or a time
    #[arg(long, value_name = "TOLERANCE", default_value = "2%")]
    within: String,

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
        let aim = self.aim(duel.tick_rate())?;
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

    fn aim(&self, tick_rate: u32) -> Result<Aim, Diagnostic> {
        let aim = match (&self.target, &self.maximise, &self.minimise) {
            (Some((name, value)), ..) => {
                let measure = measure(name)?;
                let (read, example) = match measure {
                    Measure::Length => (seconds(value, tick_rate), "90s, 1:30 or 2700f"),
                    _ => (share(value), "30%, with its sign"),
                };
                let error = || Diagnostic::new(format!("`{name}` cannot be `{value}`"));
                Aim::target(
                    measure,
                    read.ok_or_else(|| error().help(format!("write it as in {example}")))?,
                )
            }
            (_, Some(name), _) => Aim::maximise(measure(name)?),
            (.., name) => Aim::minimise(measure(name.as_deref().unwrap_or(""))?),
        };
        let length = aim.target.filter(|_| aim.measure == Measure::Length);
        let within =
            share(&self.within).or_else(|| Some(seconds(&self.within, tick_rate)? / length?));
        let within = within.ok_or_else(|| {
            Diagnostic::new(format!("--within cannot be `{}`", self.within))
                .help("write a percentage such as 1%, or for a target length a time such as 2s")
        })?;
        Ok(self.budget.iter().fold(aim.within(within), |aim, total| aim.budget(total)))
    }
}

fn measure(name: &str) -> Result<Measure, Diagnostic> {
    match name.to_lowercase().replace('-', "_").as_str() {
        "win_rate" => Ok(Measure::WinRate),
        "length" => Ok(Measure::Length),
        _ => Err(Diagnostic::new(format!("no measure is called `{name}`"))
            .help("the measures are `win_rate` and `length`")),
    }
}

fn number(text: &str, unit: &str) -> Option<f64> {
    text.trim().strip_suffix(unit)?.trim().replace(',', ".").parse().ok()
}

fn seconds(text: &str, tick_rate: u32) -> Option<f64> {
    match text.split_once(':') {
        Some((minutes, rest)) => Some(60.0 * number(minutes, "")? + number(rest, "")?),
        None => number(text, "s").or(number(text, "f").map(|it| it / f64::from(tick_rate))),
    }
}
