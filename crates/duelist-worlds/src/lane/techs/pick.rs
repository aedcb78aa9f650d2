//! Gives a fighter the rows of a catalogue that it asks for.

use duelist_bench::{MoveRows, Node, Value, all};
use duelist_lang::{Diagnostic, Diagnostics};
use indexmap::IndexMap;

use super::{Catalogue, Item};

/// What may stand between two picks, besides a comma.
const SEPARATORS: [char; 4] = [';', '|', '/', '+'];

impl MoveRows for Catalogue {
    /// It also spells each pick as its move is then called.
    fn add_to(
        &self,
        doc: &mut Node,
        list: &str,
        edited: &[&str],
    ) -> Result<Vec<String>, Diagnostics> {
        let own = doc.take("moves").unwrap_or_else(|| Node::empty(self.header.clone()));
        let is_own = |pick: &str| own.position(pick).is_some() || edited.contains(&pick);
        let changed = || own.entries().map(|(name, _)| name.as_str()).chain(edited.iter().copied());
        let mut told = Vec::from_iter(self.remark.clone());
        let listed = doc.get("body").and_then(|body| body.get(list)).cloned();
        let picks = listed.iter().map(|listed| self.picks(listed, is_own)).next().transpose()?;
        let known: Vec<usize> = match (&picks, &self.starters) {
            (Some(picks), _) => picks.iter().filter_map(|(_, item)| *item).collect(),
            (None, Some(starters)) => {
                let names = Vec::from_iter(starters.iter().map(|&at| self.items[at].to_string()));
                let names = names.join(", ");
                told.push(format!(
                    "Whoever sets no `{list}` has the first of each range: {names}."
                ));
                starters.clone()
            }
            (None, None) => {
                let is_known =
                    |item: &Item| !item.is_optional || changed().any(|name| item.is_called(name));
                (0..self.items.len()).filter(|&at| is_known(&self.items[at])).collect()
            }
        };
        told.extend(known.iter().filter_map(|&at| self.items[at].caveat()));

        // A row that the fighter only changes must be there to be changed.
        let changed = changed().filter(|name| known.iter().all(|&at| self.items[at].name != *name));
        let changed = changed.filter_map(|name| self.find(name).first().copied());
        let keys = self.keys(known.iter().copied().chain(changed.filter(|_| picks.is_some())));
        let rows = keys.iter().map(|(&at, key)| (key.clone(), self.items[at].entry.clone()));
        let mut moves = Node::new(Value::Table(rows.collect()), self.header.clone());
        moves.merge(own);
        doc.set(&["moves"], moves)?;
        if let Some((picks, listed)) = picks.zip(listed) {
            let spelt = picks.into_iter().map(|(pick, item)| match item {
                Some(at) => Node { value: Value::Text(keys[&at].clone()), ..pick },
                None => pick,
            });
            doc.set(&["body", list], Node { value: Value::List(spelt.collect()), ..listed })?;
        }
        Ok(told)
    }
}

impl Catalogue {
    /// Each pick of a list, with its row unless it is a move of the fighter's own.
    fn picks(
        &self,
        listed: &Node,
        is_own: impl Fn(&str) -> bool,
    ) -> Result<Vec<(Node, Option<usize>)>, Diagnostics> {
        let is_known = |text: &str| is_own(text) || !self.find(text).is_empty();
        let mut picks = Vec::new();
        for written in listed.items() {
            let text = written.read::<String>()?;
            let parts = split(&text, is_known).into_iter();
            picks.extend(parts.map(|it| Node { value: Value::Text(it.into()), ..written.clone() }));
        }
        all(picks.into_iter().map(|pick| {
            let text = pick.text().unwrap_or_default();
            // The fighter's own `Charge` is not the table's `charge`.
            let is_row = |at: usize| self.items[at].is_called(text) || !is_own(text);
            match self.find(text)[..] {
                [at] if is_row(at) => Ok((pick, Some(at))),
                _ if is_own(text) => Ok((pick, None)),
                [] => {
                    let error = pick.spot.error(format!("no tech is called `{text}`"));
                    Err(error.suggest(text, self.items.iter().map(|item| &item.name)).into())
                }
                ref several => Err(self.ambiguous(&pick, several).into()),
            }
        }))
    }

    /// The rows with this name, or else with this id, or else with this name in other letter case.
    fn find(&self, text: &str) -> Vec<usize> {
        let id = text.parse::<u32>().ok();
        let lower = text.to_lowercase();
        let tests: [&dyn Fn(&Item) -> bool; 3] =
            [&|item| item.name == text, &|item| id.is_some() && item.id == id, &|item| {
                id.is_none() && item.name.to_lowercase() == lower
            }];
        let rows = |test: &dyn Fn(&Item) -> bool| {
            Vec::from_iter((0..self.items.len()).filter(|&at| test(&self.items[at])))
        };
        tests.into_iter().map(rows).find(|rows| !rows.is_empty()).unwrap_or_default()
    }

    fn ambiguous(&self, pick: &Node, rows: &[usize]) -> Diagnostic {
        let name = pick.text().unwrap_or_default();
        let items = rows.iter().map(|&at| &self.items[at]);
        let error = pick.spot.error(format!("{} techs are called `{name}`", rows.len()));
        let handle = |item: &Item| item.id.map_or(item.name.clone(), |id| id.to_string());
        let handles = Vec::from_iter(items.clone().map(handle)).join(", ");
        let describe = |error: Diagnostic, item: &Item| {
            let field = |key| Some(format!("{key} {}", item.entry.get(key)?.text()?));
            let fields =
                ["range", "stat", "cost", "force", "accuracy"].into_iter().filter_map(field);
            let facts = Vec::from_iter(item.owner.clone().into_iter().chain(fields));
            error.note(format!("{}: {}", handle(item), facts.join(", ")))
        };
        items
            .take(Diagnostics::LIMIT)
            .fold(error, describe)
            .help(format!("write one of: {handles}"))
    }

    /// What each of these rows is called as a move. Namesakes have their ids added.
    fn keys(&self, rows: impl Iterator<Item = usize>) -> IndexMap<usize, String> {
        let rows: indexmap::IndexSet<_> = rows.collect();
        let mut bearers = IndexMap::<&str, usize>::new();
        rows.iter().for_each(|&at| *bearers.entry(&self.items[at].name).or_default() += 1);
        let key = |Item { name, id, .. }: &Item| match id {
            Some(id) if bearers[name.as_str()] > 1 => format!("{name} #{id}"),
            _ => name.clone(),
        };
        rows.iter().map(|&at| (at, key(&self.items[at]))).collect()
    }
}

/// The picks in some text. It is cut no further than it must be, as a name may hold a separator.
fn split(text: &str, is_known: impl Fn(&str) -> bool) -> Vec<&str> {
    let is_ids = |part: &str| part.chars().all(|c| c.is_ascii_digit() || c == ' ');
    let mut parts = vec![text.trim()];
    for separators in [&[','][..], &SEPARATORS, &[' ']] {
        let stays = |part: &str| is_known(part) || separators == [' '] && !is_ids(part);
        let cut = parts
            .iter()
            .flat_map(|it| it.splitn(if stays(it) { 1 } else { usize::MAX }, separators));
        parts = cut.map(str::trim).filter(|part| !part.is_empty()).collect();
    }
    parts
}

impl Item {
    fn caveat(&self) -> Option<String> {
        let shortfalls = self.shortfalls.join(", and ");
        (!shortfalls.is_empty())
            .then(|| format!("{self} is only approximated: here it {shortfalls}."))
    }
}

impl std::fmt::Display for Item {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        duelist_core::Member::new(&self.name, self.id).fmt(f)
    }
}
