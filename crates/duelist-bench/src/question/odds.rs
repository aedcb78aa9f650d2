//! What will it do here?

use std::path::Path;

use duelist_core::World;
use duelist_lab::{Batch, Map, Odds};
use duelist_lang::{Diagnostic, Diagnostics};
use serde::{Deserialize, Serialize, Serializer};

use super::{Answer, Control, Moment, Question, Status, varying::is_among};
use crate::{Duel, Provisos, provisos};

/// Gives the odds of the first fighter's next decision, as `duelist odds` does.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct OddsRequest {
    /// When the decision is made.
    pub moment: Moment,
    /// Give the whole decision table, over everything that the moment leaves open.
    pub map: bool,
    /// Compare the values of a key: `reach=2m,3m`, or a key alone for all of its choices.
    pub across: Option<String>,
    /// Estimate the odds from this many decisions, in place of counting every way.
    pub sample: Option<u64>,
    /// The seed of the sample.
    pub seed: u64,
}

/// The odds of a decision.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OddsAnswer {
    /// Whose decision it is.
    pub fighter: String,
    /// The key whose values are compared.
    pub across: Option<String>,
    /// One for each of those values, or else only one.
    pub variants: Vec<Variant>,
    /// A sentence for each sense that the moment puts outside its range. The caveats have them too.
    pub out_of_range: Vec<String>,
    /// What its reader must be told.
    pub provisos: Provisos,
}

/// The odds with one value of the key that is compared. It has either `odds` or a `map`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Variant {
    /// The value, if a key is compared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    /// The fighters with that value set.
    #[serde(skip)]
    pub duel: Duel,
    /// The odds at the moment.
    #[serde(flatten)]
    pub odds: Option<Odds>,
    /// The whole decision table.
    #[serde(flatten)]
    pub map: Option<Map>,
}

impl Default for OddsRequest {
    fn default() -> OddsRequest {
        OddsRequest {
            moment: Moment::default(),
            map: false,
            across: None,
            sample: None,
            seed: Batch::DEFAULT_SEED,
        }
    }
}

impl OddsRequest {
    /// Whether the question reads the file at `path`: as one of the fighters' files, or as a value
    /// that it compares.
    pub fn reads(&self, duel: &Duel, path: &Path) -> bool {
        let compared = self.across.as_deref().and_then(|across| values_of(duel, across).ok());
        duel.reads(path) || compared.is_some_and(|(_, values)| is_among(path, &values))
    }

    fn check(&self) -> Result<(), Diagnostic> {
        match self.sample {
            Some(_) if self.map => {
                Err(Diagnostic::new("a `map` is made of exact odds, so it takes no `sample`"))
            }
            Some(_) if self.moment.full => {
                Err(Diagnostic::new("`full` odds are exact, so they take no `sample`"))
            }
            Some(0) => Err(Diagnostic::new("a `sample` needs 1 decision or more")),
            _ => Ok(()),
        }
    }

    fn variant(&self, duel: Duel, value: Option<String>) -> Result<Variant, Diagnostic> {
        let mut variant = Variant { value, duel, odds: None, map: None };
        let situation = self.moment.stage(&variant.duel)?;
        if self.map {
            variant.map = Some(situation.map()?);
        } else if let Some(decisions) = self.sample {
            variant.odds = Some(situation.sample(decisions, self.seed)?);
        } else {
            variant.odds = Some(situation.odds()?);
        }
        drop(situation);
        Ok(variant)
    }
}

impl Question for OddsRequest {
    type Subject = Duel;
    type Answer = OddsAnswer;

    fn ask(&self, duel: &Duel, _: &Control<'_>) -> Result<OddsAnswer, Diagnostics> {
        self.check()?;
        let compared = self.across.as_deref().map(|across| values_of(duel, across)).transpose()?;
        let mut variants = Vec::new();
        if let Some((key, values)) = &compared {
            for value in values {
                let varied = duel.with(&[(key, value)], &[])?;
                variants.push(self.variant(varied, Some(value.clone()))?);
            }
        } else {
            variants.push(self.variant(duel.clone(), None)?);
        }
        let first_map = variants.first().and_then(|variant| variant.map.as_ref());
        Ok(OddsAnswer {
            fighter: duel.world().cast()[0].name.clone(),
            across: compared.map(|(key, _)| key.into()),
            out_of_range: provisos::out_of_range(duel, &self.moment.at),
            provisos: provisos::of_odds(duel, &self.moment.at, first_map),
            variants,
        })
    }
}

impl OddsAnswer {
    /// Whether no map leaves out any situation.
    pub fn is_whole(&self) -> bool {
        self.variants.iter().flat_map(|variant| &variant.map).all(|map| map.whole)
    }
}

impl Answer for OddsAnswer {
    fn status(&self) -> Status {
        if self.is_whole() { Status::Passed } else { Status::Found }
    }
}

/// Odds that are compared are listed under `values`. Otherwise their fields are at the top.
impl Serialize for OddsAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Document<'a> {
            fighter: &'a str,
            #[serde(flatten)]
            only: Option<&'a Variant>,
            #[serde(skip_serializing_if = "Option::is_none")]
            across: Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            values: Option<&'a [Variant]>,
            #[serde(flatten)]
            provisos: &'a Provisos,
        }
        let document = Document {
            fighter: &self.fighter,
            only: self.variants.first().filter(|_| self.across.is_none()),
            across: self.across.as_deref(),
            values: self.across.is_some().then_some(&self.variants),
            provisos: &self.provisos,
        };
        document.serialize(serializer)
    }
}

/// The key of `across`, and the values to compare.
fn values_of<'a>(duel: &Duel, across: &'a str) -> Result<(&'a str, Vec<String>), Diagnostic> {
    if let Some((key, values)) = across.split_once('=') {
        return Ok((key.trim(), values.split(',').map(|value| value.trim().into()).collect()));
    }
    let brain = &duel.brains()[0];
    let assumption = brain.assumptions().iter().find(|assumption| assumption.key == across);
    if let Some(assumption) = assumption.filter(|assumption| !assumption.choices.is_empty()) {
        return Ok((across, assumption.choices.clone()));
    }
    let parameters = brain.parameters();
    let Some(parameter) = parameters.iter().find(|parameter| parameter.name == across) else {
        let error = Diagnostic::new(format!("no parameter is called `{across}`"));
        return Err(error.suggest(across, parameters.iter().map(|parameter| &parameter.name)));
    };
    let choices = parameter.alternatives();
    if choices.is_empty() {
        return Err(Diagnostic::new(format!("`{across}` has no list of choices"))
            .help(format!("name the values, as in `--across {across}={},...`", parameter.value)));
    }
    Ok((across, choices))
}
