//! `duelist odds`

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use duelist::{
    Batch, Diagnostic, Duel,
    question::{Answer, Control, OddsAnswer, OddsRequest, Question},
};

use crate::{
    args::{self, Fighters, Moment},
    files::{
        self, Overwrite,
        kind::{self, Kind},
    },
    output::{self, Outcome, Output},
    show::{self, odds::Page},
};

#[derive(Args)]
pub(crate) struct Odds {
    #[command(flatten)]
    fighters: Fighters,

    #[command(flatten)]
    moment: Moment,

    /// Give the whole decision table, over everything that --at leaves open
    #[arg(long)]
    map: bool,

    /// Compare the values of a parameter: all of its choices, or as in reach=2m,3m
    #[arg(long, value_name = "KEY[=VALUES]")]
    across: Option<String>,

    /// Estimate the odds from this many decisions, if there are too many ways to count
    #[arg(long, value_name = "N", value_parser = args::count, conflicts_with = "map")]
    sample: Option<u64>,

    /// The seed of --sample
    #[arg(long, value_name = "N", default_value_t = Batch::DEFAULT_SEED)]
    seed: u64,

    /// How to write the answer; svg without --across implies --map [default: by the extension of --output, or table]
    #[arg(long, value_enum)]
    format: Option<Format>,

    /// Write the answer to a file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    overwrite: Overwrite,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    #[value(alias = "txt")]
    Table,
    Json,
    Csv,
    #[value(alias = "md")]
    Markdown,
    Svg,
}

impl Format {
    fn kind(self) -> Kind {
        match self {
            Format::Table => kind::ODDS_TABLE,
            Format::Json => kind::ODDS_JSON,
            Format::Csv => kind::ODDS_CSV,
            Format::Markdown => kind::ODDS_MARKDOWN,
            Format::Svg => kind::ODDS_CHART,
        }
    }
}

impl Odds {
    pub(super) fn run(self, output: Output) -> Outcome {
        let Fighters { fighter, rivals, changes } = &self.fighters;
        let duel = changes.load(fighter, rivals)?;
        let format = self.format(output)?;

        let mut request = OddsRequest::default();
        request.moment = self.moment.into();
        request.map = self.map || format == Format::Svg && self.across.is_none();
        request.across = self.across;
        request.sample = self.sample;
        request.seed = self.seed;

        let reads = |path: &Path| request.reads(&duel, path);
        let target = self.output.map(|path| self.overwrite.target(&path, format.kind(), reads));
        let target = target.transpose()?;
        let answer = request.ask(&duel, &Control::default())?;
        answer.variants.iter().for_each(|variant| output::warn_of(&variant.duel));
        let page = page(&duel, &request, &answer);
        let text = match format {
            Format::Table => show::odds::text(&page),
            Format::Csv => {
                // A CSV file has no room for these.
                output::warn_of_guesses(&answer.provisos.assumptions);
                answer.out_of_range.iter().for_each(|sentence| output::warn(sentence));
                show::sheet::csv(&page)?
            }
            Format::Markdown => show::sheet::markdown(&page),
            Format::Svg => show::chart::svg(&page),
            Format::Json => output::json(&answer)?,
        };
        files::deliver(&text, target.as_ref(), output)?;
        Ok(answer.status())
    }

    fn format(&self, output: Output) -> Result<Format, Diagnostic> {
        let by_extension = self.output.as_deref().and_then(files::format_of);
        let usual = if output.json { Format::Json } else { Format::Table };
        match self.format.or(by_extension).unwrap_or(usual) {
            Format::Svg if self.sample.is_some() => {
                Err(Diagnostic::new("a chart is drawn from exact odds, not from `--sample`"))
            }
            format if output.json && format != Format::Json && self.output.is_none() => {
                Err(Diagnostic::new("`--json` and `--format` ask for different output")
                    .help("add `--output FILE`"))
            }
            format => Ok(format),
        }
    }
}

fn page<'a>(duel: &Duel, request: &OddsRequest, answer: &'a OddsAnswer) -> Page<'a> {
    let fighter = show::billed(&answer.fighter, duel.definitions().fighters.first());
    let how = match request.sample {
        Some(decisions) => format!("odds estimated from {}", show::counted(decisions, "decision")),
        None if answer.is_whole() => "exact odds".into(),
        None => "exact odds, of part of the table only".into(),
    };
    let title = format!("{fighter}{}: {how}", show::odds::moment(&request.moment));
    let mut page = Page::new(title, &show::provisos::notes(&answer.provisos));
    for variant in &answer.variants {
        let setting = answer.across.clone().zip(variant.value.clone());
        if let Some(odds) = &variant.odds {
            page.add_odds(setting, odds);
        } else if let Some(map) = &variant.map {
            page.add_map(setting, map);
        }
    }
    page
}
