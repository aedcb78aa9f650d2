//! What did an edit change?

use duelist_core::World;
use duelist_lab::{Batch, Cell, Detail, Difference, Mishap, Paired, Undecided};
use duelist_lang::Diagnostics;
use serde::{Deserialize, Serialize};

use super::{Answer, Control, Moment, Question, Status};
use crate::{Duel, Lineup, Provisos, provisos, wording::billed};

/// A fighter before an edit and after it, against the same rivals.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Versions {
    /// Before the edit.
    pub a: Duel,
    /// After it.
    pub b: Duel,
    /// What a result calls the two.
    names: [String; 2],
}

/// Compares the brains and the win rates of two [`Versions`], as `duelist diff` does.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DiffRequest {
    /// The comparison ranges over everything that this leaves open.
    pub moment: Moment,
    /// How many seeds each version plays.
    pub fights: u64,
    /// The seed of the batch.
    pub seed: u64,
}

/// What an edit changed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DiffAnswer {
    /// The fighter before the edit.
    pub a: String,
    /// The fighter after it.
    pub b: String,
    /// Whether the two brains do and remember the same in every situation. `None` if that could be
    /// neither shown nor refuted.
    pub same: Option<bool>,
    /// Where they part.
    pub differences: Vec<Difference>,
    /// Where they could not be compared.
    pub undecided: Vec<Undecided>,
    /// The differences that the decision table of the moment shows.
    pub cells: Vec<Cell>,
    /// Why the brains could not be compared at all, if they could not.
    pub no_table: Option<String>,
    /// How the win rate moved. There is none in a world whose fights have no winner.
    pub win_rate: Option<Paired>,
    /// What the brains raised and fought on after.
    pub errors: Vec<Mishap>,
    /// What its reader must be told.
    #[serde(flatten)]
    pub provisos: Provisos,
    #[serde(skip)]
    interrupted: bool,
}

impl Versions {
    /// Loads `lineup` as A. B is the same with the fighter `b`, if one is named, and with the
    /// further settings `set_b`.
    pub fn open(
        lineup: &Lineup,
        b: Option<&str>,
        set_b: &[(String, String)],
    ) -> Result<Versions, Diagnostics> {
        let before = lineup.load()?;
        let mut edited = lineup.clone();
        if let Some(fighter) = b {
            edited.fighter = fighter.into();
        }
        let rivals = &before.definitions().fighters[1..];
        edited.rivals = rivals.iter().map(|rival| rival.file.clone()).collect();
        for (key, value) in set_b {
            edited = edited.set(key, value);
        }
        let after = edited.load()?;

        let mut names = [&before, &after]
            .map(|duel| billed(&duel.world().cast()[0].name, duel.definitions().fighters.first()));
        if b.is_some() && names[0] == names[1] {
            // Two copies of a fighter have one name, and only their paths tell them apart.
            names = [lineup.fighter.clone(), edited.fighter];
        }
        Ok(Versions { a: before, b: after, names })
    }
}

impl Default for DiffRequest {
    fn default() -> DiffRequest {
        DiffRequest { moment: Moment::default(), fights: 1000, seed: Batch::DEFAULT_SEED }
    }
}

impl DiffRequest {
    /// Whether `odds --map` at the moment shows a difference.
    fn is_in_table(&self, difference: &Difference) -> bool {
        let Moment { on, deep, full, .. } = &self.moment;
        let is_seen = *full || difference.detail <= if *deep { Detail::Deep } else { Detail::Name };
        is_seen && difference.on.is_some() == on.is_some()
    }

    /// B's, and whatever holds for A alone, which may borrow a body or rest on placeholders.
    fn provisos(&self, Versions { a, b, .. }: &Versions) -> Provisos {
        let mut provisos = b.provisos();
        for caveat in
            a.provisos().caveats.into_iter().chain(provisos::out_of_range(a, &self.moment.at))
        {
            if !provisos.caveats.contains(&caveat) {
                provisos.caveats.push(caveat);
            }
        }
        // With no winner no fights are played, so what they would assume has no bearing.
        if !(a.world().has_winner() && b.world().has_winner()) {
            let of_fights = [a.world().assumptions(), b.world().assumptions()].concat();
            provisos.caveats.retain(|caveat| !of_fights.contains(caveat));
        }
        provisos
    }
}

impl Question for DiffRequest {
    type Subject = Versions;
    type Answer = DiffAnswer;

    fn ask(&self, versions: &Versions, control: &Control<'_>) -> Result<DiffAnswer, Diagnostics> {
        let Versions { a, b, names } = versions;
        let batch = control.batch(self.fights, self.seed)?;
        let mut answer = DiffAnswer {
            a: names[0].clone(),
            b: names[1].clone(),
            same: None,
            differences: Vec::new(),
            undecided: Vec::new(),
            cells: Vec::new(),
            no_table: None,
            win_rate: None,
            errors: Vec::new(),
            provisos: self.provisos(versions),
            interrupted: false,
        };
        match self.moment.stage(a)?.compare(&self.moment.stage(b)?) {
            Ok(comparison) => {
                answer.same = comparison.same();
                answer.differences = comparison.differences;
                answer.undecided = comparison.undecided;
            }
            Err(error) => {
                let advice = error.advice().unwrap_or("");
                answer.no_table = Some(format!("{}; {advice}", error.message()));
            }
        }
        let in_table = answer.differences.iter().filter(|difference| self.is_in_table(difference));
        answer.cells = in_table.map(|difference| difference.cell.clone()).collect();
        if a.world().has_winner() && b.world().has_winner() {
            let (paired, errors) = a.paired_with_errors(b, &batch)?;
            answer.interrupted = paired.fights < self.fights;
            answer.win_rate = Some(paired);
            answer.errors = errors;
        }
        Ok(answer)
    }
}

impl Answer for DiffAnswer {
    fn status(&self) -> Status {
        match self.same {
            _ if self.interrupted => Status::Interrupted,
            Some(_) => Status::Passed,
            None => Status::Found,
        }
    }
}
