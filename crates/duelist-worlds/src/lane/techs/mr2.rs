//! The layout of `Techniques.csv` in the public data on *Monster Rancher 2*, `mikebm94/mr2dx-data`.

use duelist_bench::{Node, Spot};
use duelist_lang::{Diagnostic, Row, Table};

use super::{Catalogue, Item, in_cell};
use crate::{
    TICK_RATE,
    lane::{Range, SLOTS},
};

const NAME: &str = "TechniqueName";
const RANGE: &str = "TechniqueRangeId";

/// The columns that are a tech's keys under other names.
const RENAMED: [(&str, &str); 6] = [
    ("id", "TechniqueId"),
    ("cost", "GutsCost"),
    ("force", "Damage"),
    ("accuracy", "HitPercent"),
    ("wither", "Withering"),
    ("sharpness", "Sharpness"),
];

/// The drain that is taken to mean all of the damage.
const WHOLE: u32 = 255;

pub(super) fn is_layout_of(table: &Table) -> bool {
    table.column("range").is_none() && [NAME, RANGE].iter().any(|it| position(table, it).is_some())
}

/// `GutsCost`, `Guts Cost` and `guts_cost` are one title.
fn position(table: &Table, title: &str) -> Option<usize> {
    let is_it = |own: &String| Table::key(own).replace('_', "").eq_ignore_ascii_case(title);
    table.header.cells.iter().position(is_it)
}

pub(super) fn read(table: &Table) -> Result<Catalogue, Diagnostic> {
    let items = table.rows.iter().map(|row| Line { table, row }.item());
    let items = items.collect::<Result<Vec<_>, _>>()?;
    let by_range = Range::ALL.map(|range| {
        let is_at =
            |item: &Item| item.entry.get("range").and_then(Node::text) == Some(range.name());
        (0..items.len()).filter(|&at| is_at(&items[at])).collect::<Vec<_>>()
    });
    let is_too_many = by_range.iter().any(|own| own.len() > SLOTS);
    let firsts = by_range.iter().filter_map(|own| own.first().copied());
    let remark = "The techs are Monster Rancher 2's. That its four ranges are the lane's, and that its numbers mean the same here, is assumed.";
    Ok(Catalogue {
        items,
        header: Spot::Cell(table.header.place.clone()),
        remark: Some(remark.into()),
        starters: is_too_many.then(|| firsts.collect()),
    })
}

struct Line<'a> {
    table: &'a Table,
    row: &'a Row,
}

impl Line<'_> {
    fn item(&self) -> Result<Item, Diagnostic> {
        self.cell(NAME)?;
        let mut fields = vec![
            ("range", self.choice(RANGE, &Range::ALL.map(Range::name))?),
            ("stat", self.choice("ForceTypeId", &["power", "intelligence"])?),
            ("hit_frames", self.frames("DurationHit")?),
            ("miss_frames", self.frames("DurationMiss")?),
        ];
        for (key, title) in RENAMED {
            fields.push((key, self.cell(title)?));
        }
        let (effect, shortfalls) = self.effects()?;
        fields.push(("effect", in_cell(self.row, self.column(NAME)?, effect)));
        let owner =
            position(self.table, "BreedId").map(|at| format!("breed {}", self.row.cell(at)));
        Ok(Item { owner, shortfalls, ..Item::new(self.row, self.column(NAME)?, fields)? })
    }

    /// The lane's nearest effect, and how it falls short of the tech's own.
    fn effects(&self) -> Result<(&'static str, Vec<String>), Diagnostic> {
        let drain = self.amount("HpDrain")?;
        let recovery = self.amount("HpRecovery")?;
        let mut shortfalls = Vec::new();
        let mut lacking = vec![
            ("GutsDrain", "drains no guts"),
            ("SelfDamageHit", "does not hurt its user on a hit"),
            ("SelfDamageMiss", "does not hurt its user on a miss"),
        ];
        let effect = match (drain, recovery) {
            (0, 0) => "none",
            (0, _) => {
                lacking.push(("HpRecovery", "always heals a fifth of its user's life"));
                "recover"
            }
            _ => {
                lacking.push(("HpRecovery", "recovers no life but what it steals"));
                lacking.extend((drain != WHOLE).then_some(("HpDrain", "steals all that it deals")));
                "steal"
            }
        };
        for (title, instead) in lacking {
            let amount = self.amount(title)?;
            shortfalls.extend((amount > 0).then(|| format!("{instead} ({title} is {amount})")));
        }
        let prose = position(self.table, "Effect").map_or("", |at| self.row.cell(at));
        if effect == "none" && shortfalls.is_empty() && !prose.is_empty() {
            shortfalls.push(format!("has no special effect (Effect is \"{prose}\")"));
        }
        Ok((effect, shortfalls))
    }

    fn column(&self, title: &str) -> Result<usize, Diagnostic> {
        position(self.table, title).ok_or_else(|| {
            Diagnostic::new(format!("the table has no column `{title}`"))
                .at(self.table.header.place.clone())
                .help("it is laid out as Monster Rancher 2's `Techniques.csv`, which has one")
        })
    }

    fn cell(&self, title: &str) -> Result<Node, Diagnostic> {
        let at = self.column(title)?;
        match self.row.cell(at) {
            "" => Err(Diagnostic::new(format!("this row has no `{title}`"))
                .at(self.row.place.clone())
                .help("fill it in, or remove the row")),
            text => Ok(in_cell(self.row, at, text)),
        }
    }

    fn amount(&self, title: &str) -> Result<u32, Diagnostic> {
        if self.row.cell(self.column(title)?).is_empty() { Ok(0) } else { self.cell(title)?.read() }
    }

    /// The cell counts through `choices` from 1.
    fn choice(&self, title: &str, choices: &[&str]) -> Result<Node, Diagnostic> {
        let cell = self.cell(title)?;
        let number = self.amount(title)? as usize;
        let choice = number.checked_sub(1).and_then(|at| choices.get(at)).ok_or_else(|| {
            let error = cell.spot.error(format!("`{title}` cannot be {number}"));
            error.help(format!("write 1 to {}, for {}", choices.len(), choices.join(", ")))
        })?;
        Ok(in_cell(self.row, self.column(title)?, choice))
    }

    fn frames(&self, title: &str) -> Result<Node, Diagnostic> {
        let at = self.column(title)?;
        let cell = self.cell(title)?;
        let text = self.row.cell(at);
        let seconds = text.parse::<f64>().ok().filter(|seconds| seconds.is_finite());
        let seconds = seconds.ok_or_else(|| {
            cell.spot.error(format!("expected seconds, such as 3.8, found `{text}`"))
        })?;
        Ok(in_cell(self.row, at, &(seconds * f64::from(TICK_RATE)).round().to_string()))
    }
}
