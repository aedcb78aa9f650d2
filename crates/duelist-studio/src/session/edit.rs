//! Saved files and moved sliders.

use std::{collections::BTreeSet, fs, ptr, sync::Arc};

use duelist::{
    Diagnostics, Duel, Frames,
    game::Forgotten,
    replay::{Input, Take},
};

use super::{Person, Session};
use crate::{
    knobs::{self, Overrides},
    protocol::{Problem, Problems, Reply, SourceFile},
};

const PLAYED_AGAIN: &str =
    "The fight could not go on as it was, so it was played again from the start.";

impl Session<'_> {
    /// Loads the files again. If they have errors, the last good version stays.
    pub(super) fn reload(&mut self) {
        let Some(lineup) = &self.lineup else { return };
        let original = match lineup.load() {
            Ok(duel) => Arc::new(duel),
            Err(errors) => {
                self.watcher.retry_soon();
                return self.report_problems(Some(errors));
            }
        };
        self.watcher.watch(&self.files_of(&original));
        self.report_problems(None);
        if original.definitions() == self.original.definitions() {
            return;
        }
        // A knob that the edit has removed or retyped must not keep the files from loading.
        self.overrides.retain(|key, value| {
            knobs::apply(&original, &Overrides::from([(key.clone(), value.clone())])).is_ok()
        });
        self.original = original.clone();
        let mut latest = original.clone();
        if !self.overrides.is_empty()
            && let Ok(duel) = knobs::apply(&original, &self.overrides)
        {
            latest = Arc::new(duel);
        }
        match self.go_on_with(latest) {
            Some(remark) => self.out.tell(format!("Reloaded. {remark}")),
            None => self.out.tell("Reloaded."),
        }
    }

    /// Sets a knob, or with no value puts it back.
    pub(super) fn set_knob(
        &mut self,
        key: String,
        value: Option<String>,
    ) -> Result<(), Diagnostics> {
        knobs::check(&self.latest, &key, value.as_deref())?;
        let mut overrides = self.overrides.clone();
        match value {
            Some(value) => overrides.insert(key, value),
            None => overrides.shift_remove(&key),
        };
        let duel = knobs::apply(&self.original, &overrides)?;
        self.overrides = overrides;
        if let Some(remark) = self.go_on_with(Arc::new(duel)) {
            self.out.tell(remark);
        }
        Ok(())
    }

    /// Has the fight go on from the playhead with other fighters. Returns a remark if something was
    /// lost on the way.
    pub(super) fn go_on_with(&mut self, duel: Arc<Duel>) -> Option<String> {
        let next = self.next_frame();
        let has_more = self.person.is_some() || next <= self.history.last_frame();
        let is_midway = self.playhead.0 > 0 && has_more;
        let edited = self.edited_take(next, duel.clone());
        let forgotten = if is_midway { forgotten_at(&edited, next) } else { None };
        self.take = if forgotten.is_some() { edited } else { self.restarted_take(duel.clone()) };
        self.update_controls(&duel);
        self.set_fighters(duel);
        self.refresh_fight();
        match forgotten {
            None if is_midway => Some(PLAYED_AGAIN.into()),
            Some(names) if !names.is_empty() => Some(format!("Forgotten: {}.", names.join(", "))),
            _ => None,
        }
    }

    /// This fight up to `frame`, and from there on with other fighters.
    fn edited_take(&self, frame: Frames, duel: Arc<Duel>) -> Take {
        let mut take = self.take.clone();
        take.edit(frame, duel);
        self.release_other_seats(&mut take, frame);
        // An edit drops the later inputs, and the order with which a person took over may be one.
        if let Some(Person { seat, .. }) = self.person {
            take.add(Input::Orders { frame, seat, cancel: false, commands: Vec::new() });
        }
        take
    }

    /// A fight of other fighters from the start, with the same seed and a person's orders so far.
    fn restarted_take(&self, duel: Arc<Duel>) -> Take {
        let mut take = Take::new(duel, self.take.seed());
        for input in self.take.inputs() {
            if matches!(input, Input::Orders { .. } | Input::Release { .. }) {
                take.add(input.clone());
            }
        }
        take
    }

    /// Tells the page why the files do not load, or that they do, unless it knows already.
    pub(super) fn report_problems(&mut self, problems: Option<Diagnostics>) {
        if problems == self.problems {
            return;
        }
        let errors = problems.as_deref().unwrap_or_default();
        // These files may be read, since each has just been loaded as one of the fighters' own.
        let files: BTreeSet<_> = errors.iter().filter_map(|it| Some(&it.place()?.file)).collect();
        self.out.send(Reply::Problems(Problems {
            problems: errors.iter().map(Problem::from).collect(),
            sources: files.into_iter().filter_map(|file| read_source(file)).collect(),
        }));
        self.problems = problems;
    }
}

fn read_source(file: &str) -> Option<SourceFile> {
    let bytes = fs::read(file).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    Some((file, text.trim_start_matches('\u{feff}')).into())
}

/// What the minds lose in the edit on `frame`. `None` if the fight cannot go on with that edit.
fn forgotten_at(take: &Take, frame: Frames) -> Option<Vec<String>> {
    let mut fight = take.start();
    while fight.frame() < frame {
        let is_over = fight.step(&mut ()).ok()?.is_some();
        if is_over {
            return None;
        }
    }
    fight.catch_up();
    let has_taken_edit = ptr::eq(&***take.latest(), fight.matchup());
    if !has_taken_edit {
        return None;
    }
    let names = fight.forgotten().iter().filter_map(|(_, lost)| match lost {
        Forgotten::State(name) => Some(format!("the state `{name}`")),
        Forgotten::Variable(name) => Some(format!("`{name}`")),
        _ => None,
    });
    Some(BTreeSet::from_iter(names).into_iter().collect())
}
