//! Saved files and moved sliders.

use std::{collections::BTreeSet, fs, sync::Arc};

use duelist::{
    Diagnostic, Diagnostics, Duel, Frames, Seat,
    game::Forgotten,
    replay::{Input, Take},
};

use super::{Player, Session};
use crate::{
    origin::Changes,
    protocol::{Problem, Reply},
};

impl Session<'_> {
    pub(super) fn reload(&mut self) {
        let plain = match self.origin.load(&Changes::new()) {
            Ok(plain) => Arc::new(plain),
            Err(errors) => {
                self.lookout.try_again_soon();
                return self.report_problems(Some(errors));
            }
        };
        self.lookout.watch(&self.origin.files(&plain));
        self.report_problems(None);
        if plain.definitions() == self.plain.definitions() {
            return;
        }
        // A knob that the edit has removed or retyped must not keep the files from loading.
        let fits = |key: &String, value: &mut String| {
            self.origin.load(&Changes::from([(key.clone(), value.clone())])).is_ok()
        };
        self.changes.retain(fits);
        let changed = (!self.changes.is_empty()).then(|| self.origin.load(&self.changes).ok());
        self.plain = plain.clone();
        let remark = self.go_on_with(changed.flatten().map_or(plain, Arc::new));
        self.out.tell(format!("Reloaded. {}", remark.unwrap_or_default()).trim_end());
    }

    pub(super) fn set(&mut self, key: String, value: Option<String>) -> Result<(), Diagnostics> {
        let mut changes = self.changes.clone();
        let is_knob = self.latest.brains()[0].parameters().iter().any(|it| it.name == key)
            || self.latest.profile(Seat(0)).stats.iter().any(|(stat, _)| *stat == key);
        // Other keys can name files.
        if !is_knob {
            return Err(Diagnostic::new(format!("no knob is called `{key}`")).into());
        }
        match value {
            Some(value) => changes.insert(key, value),
            None => changes.shift_remove(&key),
        };
        // The last good texts are used, so that sliders work while a file is broken.
        let duel = self.origin.sealed(&self.plain).load(&changes)?;
        self.changes = changes;
        self.go_on_with(Arc::new(duel)).into_iter().for_each(|remark| self.out.tell(remark));
        Ok(())
    }

    /// Has the fight go on from the playhead with other fighters, and says what that cost.
    pub(super) fn go_on_with(&mut self, duel: Arc<Duel>) -> Option<String> {
        let next = self.next_frame();
        let is_midway =
            self.playhead.0 > 0 && (self.player.is_some() || next <= self.film.last_frame());
        let mut edited = self.take.clone();
        edited.edit(next, duel.clone());
        self.let_go_of_the_rest(&mut edited, next);
        // The cut may have taken the very order with which a person took over.
        if let Some(Player { seat, .. }) = self.player {
            edited.add(Input::Orders { frame: next, seat, cancel: false, commands: Vec::new() });
        }
        let forgotten = is_midway.then(|| forgotten_at(&edited, next)).flatten();
        self.take = if forgotten.is_some() { edited } else { self.again_with(&duel) };
        if self.player.as_ref().is_some_and(|it| it.seat.index() >= duel.brains().len()) {
            self.hand_back();
        }
        self.introduce(duel);
        self.reshoot();
        match forgotten {
            None if is_midway => Some(
                "The fight could not go on as it was, so it was played again from the start."
                    .into(),
            ),
            Some(lost) if !lost.is_empty() => Some(format!("Forgotten: {}.", lost.join(", "))),
            _ => None,
        }
    }

    /// The same seed, and a person's orders so far.
    fn again_with(&self, duel: &Arc<Duel>) -> Take {
        let mut take = Take::new(duel.clone(), self.take.seed());
        let orders = self
            .take
            .inputs()
            .iter()
            .filter(|it| matches!(it, Input::Orders { .. } | Input::Release { .. }));
        orders.for_each(|input| take.add(input.clone()));
        take
    }

    pub(super) fn report_problems(&mut self, problems: Option<Diagnostics>) {
        if problems == self.problems {
            return;
        }
        let errors = || problems.iter().flat_map(|all| all.iter());
        // Each of these has just been read as one of the fighters' own.
        let files = BTreeSet::from_iter(errors().filter_map(|it| Some(&it.place()?.file)));
        let texts = files.into_iter().filter_map(|file| Some((file, fs::read(file).ok()?)));
        let texts = Vec::from_iter(
            texts.map(|(file, bytes)| (file, String::from_utf8_lossy(&bytes).into_owned())),
        );
        let sources = texts
            .iter()
            .map(|(file, text)| (file.as_str(), text.trim_start_matches('\u{feff}')).into());
        self.out.send(&Reply::Problems {
            problems: errors().map(Problem::from).collect(),
            sources: sources.collect(),
        });
        self.problems = problems;
    }
}

/// What the minds lose in the edit on `frame`. `None` if the fight cannot go on with that edit.
fn forgotten_at(take: &Take, frame: Frames) -> Option<Vec<String>> {
    let mut fight = take.start();
    while fight.frame() < frame {
        fight.step(&mut ()).ok()?.is_none().then_some(())?;
    }
    fight.catch_up();
    let names = fight.forgotten().iter().filter_map(|(_, lost)| match lost {
        Forgotten::State(name) => Some(format!("the state `{name}`")),
        Forgotten::Variable(name) => Some(format!("`{name}`")),
        _ => None,
    });
    let is_taken_in = std::ptr::eq(&***take.latest(), fight.matchup());
    is_taken_in.then(|| BTreeSet::from_iter(names).into_iter().collect())
}
