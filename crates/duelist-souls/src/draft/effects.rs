//! The `[effects]` of a draft.

use std::collections::{BTreeMap, BTreeSet};

use crate::{EffectUse, Game};

use super::{
    MAX_FRAMES, MAX_NAMES, Needs,
    export::{EffectParams, EffectRow},
    moves::Moves,
    page::{Mark, Page, listed},
    timing::{Timing, frames},
};

/// The effects that bear on a script, with what the exports say of them.
pub(super) struct Effects<'a> {
    game: Game,
    needs: &'a Needs,
    params: Option<&'a EffectParams>,
    /// Those that the moves apply, each with the frames of its longest event.
    applied: BTreeMap<u32, u32>,
    pub declared: BTreeSet<u32>,
    /// Those that a fighter has no room for.
    left_out: Vec<u32>,
}

impl<'a> Effects<'a> {
    pub(super) fn new(
        game: Game,
        needs: &'a Needs,
        moves: &Moves<'_>,
        params: Option<&'a EffectParams>,
    ) -> Effects<'a> {
        let mut applied = BTreeMap::new();
        for (id, span) in moves.timings.values().flat_map(Timing::effects) {
            let longest = applied.entry(id).or_insert(0);
            *longest = (span.last + 1 - span.first).max(*longest);
        }
        let (declared, left_out) = Default::default();
        let mut effects = Effects { game, needs, params, applied, declared, left_out };
        for id in effects.wanted() {
            if effects.declared.len() < MAX_NAMES {
                effects.declared.insert(id);
            } else {
                effects.left_out.push(id);
            }
        }
        effects
    }

    /// Those that the script names, then those applied that lead to one, then their successors.
    fn wanted(&self) -> Vec<u32> {
        let touches = |id| self.named().any(|named| id == named || self.replaces(id, named));
        let leads = self.applied.keys().copied().filter(|&id| self.chain(id).any(touches));
        let heads: Vec<_> = self.named().chain(leads).collect();
        let successors = heads.iter().flat_map(|&id| self.chain(id));
        let mut seen = BTreeSet::new();
        heads.iter().copied().chain(successors).filter(|&id| seen.insert(id)).collect()
    }

    fn named(&self) -> impl Iterator<Item = u32> {
        self.needs.effects.iter().filter(|(_, used)| used.own).map(|(&id, _)| id)
    }

    fn row(&self, id: u32) -> Option<&'a EffectRow> {
        self.params?.rows.get(&id)
    }

    /// An effect and its successors, each once.
    fn chain(&self, id: u32) -> impl Iterator<Item = u32> {
        let mut seen = BTreeSet::new();
        std::iter::successors(Some(id), |&id| self.row(id)?.successor)
            .take_while(move |&id| seen.insert(id))
    }

    fn related(&self, a: u32, b: u32, test: impl Fn(&EffectRow, &EffectRow) -> bool) -> bool {
        a != b && self.row(a).zip(self.row(b)).is_some_and(|(a, b)| test(a, b))
    }

    fn replaces(&self, newer: u32, older: u32) -> bool {
        self.related(newer, older, |newer, older| newer.replaces(older, self.game))
    }

    pub(super) fn write(&self, page: &mut Page) {
        page.table("effects");
        for &id in &self.declared {
            let name = self.row(id).map(|row| &row.name).filter(|name| !name.is_empty());
            let name = name.map_or(String::new(), |name| format!(" Its row is called: {name}"));
            page.comment(&format!("{}{name}", purpose(self.needs.effects.get(&id))));
            let (fields, mark) = match (self.row(id), self.applied.get(&id)) {
                (Some(row), _) => (self.fields(id, row, page), Mark::From("SpEffectParam")),
                (None, Some(frames)) => {
                    (vec![format!(r#"lasts = "{frames}f""#)], Mark::Placeholder)
                }
                (None, None) => (Vec::new(), Mark::Placeholder),
            };
            match listed(fields).as_str() {
                "" => page.marked(&format!("{id} = {{}}"), mark),
                fields => page.marked(&format!("{id} = {{ {fields} }}"), mark),
            }
        }
        let on_rival = self.needs.effects.iter().filter(|(_, used)| used.rival);
        let on_rival = listed(on_rival.map(|(id, _)| id));
        if !on_rival.is_empty() {
            page.comment(&format!("The script looks for these on its rival: {on_rival}."));
        }
        page.note("Effects left out, since a fighter has no room", &self.left_out);
    }

    fn fields(&self, id: u32, row: &EffectRow, page: &mut Page) -> Vec<String> {
        // A pulse is still held on the turn when the script hears of it.
        let lasts = row.seconds.map(|seconds| frames(seconds).clamp(1, MAX_FRAMES));
        let then = row.successor.filter(|successor| self.declared.contains(successor));
        let mut older: Vec<_> = self.declared.iter().filter(|&&it| self.replaces(id, it)).collect();
        page.fit(&format!("`replaces` of {id}"), &mut older);
        let fields = [
            lasts.map(|frames| format!(r#"lasts = "{frames}f""#)),
            then.map(|successor| format!("then = {successor}")),
            (!older.is_empty()).then(|| format!("replaces = [{}]", listed(&older))),
        ];
        fields.into_iter().flatten().collect()
    }

    /// What the moves do and do not apply.
    pub(super) fn report_applied(&self, page: &mut Page) {
        let idle = self.applied.keys().filter(|id| !self.declared.contains(id));
        page.note("Passed over, as applied but not known to bear on the script", idle);
        let reached: BTreeSet<_> = self.applied.keys().flat_map(|&id| self.chain(id)).collect();
        page.note(
            "No move brings these effects; list any that are held from the start in `body.effects`",
            self.named().filter(|id| !reached.contains(id)),
        );
    }

    /// What SpEffectParam gave and did not give.
    pub(super) fn report_params(&self, params: &EffectParams, page: &mut Page) {
        let declared = || self.declared.iter().copied();
        page.note("Filled from SpEffectParam", declared().filter(|&id| self.row(id).is_some()));
        let unknown = declared().filter(|&id| self.row(id).is_none());
        page.note("Not found in SpEffectParam, so left as placeholders", unknown);
        page.note("The export of SpEffectParam lacks these fields", &params.absent);
        let contends = |&a: &u32| declared().any(|b| self.related(a, b, EffectRow::contends_with));
        page.note(
            "Passed over, the rule of the category that keeps these from being held together",
            declared().filter(contends),
        );
        let held: BTreeSet<_> = declared().chain(self.applied.keys().copied()).collect();
        let cycles = held.into_iter().filter_map(|id| {
            let repeated = self.row(id)?.repeats.filter(|it| self.declared.contains(it))?;
            Some(format!("{id} applies {repeated}"))
        });
        page.note("Passed over, effects that apply another at intervals", cycles);
    }
}

fn purpose(used: Option<&EffectUse>) -> &'static str {
    match used.filter(|used| used.own) {
        Some(used) if used.observed => "The script waits for this to arrive or end.",
        Some(_) => "The script tests for this.",
        None => "This leads to, follows or replaces one that the script uses.",
    }
}
