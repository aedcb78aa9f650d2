//! `duelist odds`

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use duelist::{Batch, Diagnostic, Diagnostics, Duel, Provisos, odds::Map, world::World};
use serde::Serialize;

use crate::{
    args::{self, Fighters, Moment},
    files::{
        self, Overwrite, is_same_file,
        kind::{self, Kind},
    },
    output::{self, Outcome, Output, Status},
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

/// The answer for one value of `--across`, or the only answer.
#[derive(Serialize)]
struct Answer {
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<String>,
    #[serde(flatten)]
    odds: Option<duelist::odds::Odds>,
    #[serde(flatten)]
    map: Option<Map>,
}

#[derive(Serialize)]
struct Document<'a> {
    fighter: &'a str,
    #[serde(flatten)]
    only: Option<&'a Answer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    across: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    values: &'a [Answer],
    #[serde(flatten)]
    provisos: &'a Provisos,
}

impl Odds {
    pub(super) fn run(self, output: Output) -> Outcome {
        let Fighters { fighter, rivals, changes } = &self.fighters;
        let (duel, format) = (changes.open(fighter, rivals)?, self.format(output)?);
        let map = self.map || format == Format::Svg && self.across.is_none();
        let across = self.across.as_deref().map(|across| values_of(&duel, across)).transpose()?;
        // A value may name a table's file.
        let reads = |path: &Path| {
            let mut values = across.iter().flat_map(|(_, values)| values);
            duel.reads(path) || values.any(|value| is_same_file(Path::new(value), path))
        };
        let target =
            self.output.as_deref().map(|it| self.overwrite.target(it, format.kind(), reads));
        let target = target.transpose()?;
        let answers = match &across {
            None => vec![self.answer(&duel, None, map)?],
            Some((key, values)) => {
                let answer = |value: &String| {
                    let mut changes = changes.clone();
                    changes.set.push((key.to_string(), value.clone()));
                    let duel = changes.open(fighter, rivals)?;
                    Ok(self.answer(&duel, Some(value.clone()), map)?)
                };
                values.iter().map(answer).collect::<Result<_, Diagnostics>>()?
            }
        };
        let (fighter, across) =
            (&duel.world().cast()[0].name, across.as_ref().map(|(key, _)| *key));
        let first_map = answers.first().and_then(|answer| answer.map.as_ref());
        let provisos = duel.provisos_of_odds(&self.moment.at, first_map);
        let page = self.page(&duel, across, &answers, &show::provisos::notes(&provisos));
        if matches!(format, Format::Csv) {
            // A CSV file has no room for these.
            output::warn_of_guesses(&provisos);
            duel.out_of_range(&self.moment.at).iter().for_each(|it| output::warn(it));
        }
        let text = match format {
            Format::Table => show::odds::text(&page),
            Format::Csv => show::sheet::csv(&page)?,
            Format::Markdown => show::sheet::markdown(&page),
            Format::Svg => show::chart::svg(&page),
            Format::Json => {
                let (only, values) = if across.is_some() {
                    (None, &answers[..])
                } else {
                    (answers.first(), &[][..])
                };
                output::json(&Document { fighter, only, across, values, provisos: &provisos })?
            }
        };
        files::deliver(&text, target.as_ref(), output)?;
        Ok(Status::Fine)
    }

    fn format(&self, output: Output) -> Result<Format, Diagnostic> {
        let by_extension = self.output.as_deref().and_then(files::format_of);
        match self.format.or(by_extension).unwrap_or(if output.json {
            Format::Json
        } else {
            Format::Table
        }) {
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

    fn answer(&self, duel: &Duel, value: Option<String>, map: bool) -> Result<Answer, Diagnostic> {
        let situation = self.moment.stage(duel)?;
        let (odds, map) = match (map, self.sample) {
            (true, _) => (None, Some(situation.map()?)),
            (false, Some(decisions)) => (Some(situation.sample(decisions, self.seed)?), None),
            (false, None) => (Some(situation.odds()?), None),
        };
        Ok(Answer { value, odds, map })
    }

    fn page<'a>(
        &self,
        duel: &Duel,
        across: Option<&str>,
        answers: &'a [Answer],
        caveats: &[String],
    ) -> Page<'a> {
        let fighter =
            show::billed(&duel.world().cast()[0].name, duel.definitions().fighters.first());
        let how = self.sample.map_or("exact odds".into(), |decisions| {
            format!("odds estimated from {}", show::counted(decisions, "decision"))
        });
        let mut page = Page::new(format!("{fighter}{}: {how}", self.moment.describe()), caveats);
        for Answer { value, odds, map } in answers {
            let variant =
                across.zip(value.as_deref()).map(|(key, value)| (key.into(), value.into()));
            odds.iter().for_each(|odds| page.add_odds(variant.clone(), odds));
            map.iter().for_each(|map| page.add_map(variant.clone(), map));
        }
        page
    }
}

/// The key of `--across`, and the values to compare.
fn values_of<'a>(duel: &Duel, across: &'a str) -> Result<(&'a str, Vec<String>), Diagnostic> {
    if let Some((key, values)) = across.split_once('=') {
        return Ok((key.trim(), values.split(',').map(|value| value.trim().into()).collect()));
    }
    let parameters = duel.brains()[0].parameters();
    let assumptions = duel.brains()[0].assumptions();
    if let Some(assumption) =
        assumptions.iter().find(|it| it.key == across && !it.choices.is_empty())
    {
        return Ok((across, assumption.choices.clone()));
    }
    let Some(parameter) = parameters.iter().find(|parameter| parameter.name == across) else {
        let error = Diagnostic::new(format!("no parameter is called `{across}`"));
        return Err(error.suggest(across, parameters.iter().map(|parameter| &parameter.name)));
    };
    match (parameter.choices.as_slice(), parameter.value.as_str()) {
        ([], "true" | "false") => Ok((across, vec!["false".into(), "true".into()])),
        ([], value) => Err(Diagnostic::new(format!("`{across}` has no list of choices"))
            .help(format!("name the values, as in `--across {across}={value},...`"))),
        (choices, _) => Ok((across, choices.to_vec())),
    }
}
