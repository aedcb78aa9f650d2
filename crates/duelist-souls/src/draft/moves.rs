//! The `[moves]` of a draft.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Animation, AnimationKind, Game};

use super::{
    MAX_NAMES, Needs,
    export::{Cue, Timelines},
    page::{Mark, Page, listed},
    stand_in,
    timing::Timing,
};

/// The moves that a script needs, with what the TAE says of them.
pub(super) struct Moves<'a> {
    needs: &'a Needs,
    pub timings: BTreeMap<u32, Timing>,
}

impl<'a> Moves<'a> {
    pub(super) fn new(needs: &'a Needs, timelines: Option<&Timelines>) -> Moves<'a> {
        let timing = |&id: &u32| {
            let (source, events) = timelines?.events(id)?;
            Some((id, Timing::new(source, events)?))
        };
        Moves { needs, timings: needs.animations.keys().filter_map(timing).collect() }
    }

    /// Only the `declared` effects are applied.
    pub(super) fn write(&self, game: Game, declared: &BTreeSet<u32>, page: &mut Page) {
        let room = MAX_NAMES - usize::from(self.needs.warps);
        for (&id, animation) in self.needs.animations.iter().take(room) {
            page.table(&format!("moves.{id}"));
            page.comment(&purpose(animation));
            match self.timings.get(&id) {
                Some(timing) => {
                    timed(id, animation.kind, timing, page);
                    super_armour(game, timing, page);
                    applies(timing, declared, page);
                }
                None => untimed(animation.kind, page),
            }
            page.flag_placeholders();
        }
        if self.needs.warps {
            page.table("moves.warp");
            page.comment("Played when the script orders a warp.");
            page.placeholders(stand_in::WARP);
            page.flag_placeholders();
        }
        page.note(
            "Moves left out, since a fighter has no room",
            self.needs.animations.keys().skip(room),
        );
    }

    pub(super) fn report(&self, timelines: &Timelines, page: &mut Page) {
        let ids = || self.needs.animations.keys().copied();
        page.note("Timed from the TAE, with estimated lengths", self.timings.keys());
        let untimed = ids().filter(|id| !self.timings.contains_key(id));
        page.note("No events found in the TAE, so left as placeholders", untimed);
        let offset = ids().filter_map(|id| timelines.versions(id).next().filter(|&it| it != id));
        page.note("Found only under an offset, of which the lowest is used", offset);
        let others = ids().flat_map(|id| timelines.versions(id).skip(1));
        page.note("Passed over, as the same actions under other offsets", others);
        let cues = self.timings.values().flat_map(|timing| &timing.spans).map(|span| span.cue);
        let kinds =
            cues.filter_map(|cue| if let Cue::Other(kind) = cue { Some(kind) } else { None });
        page.note("Passed over, other TAE events of these types", kinds.collect::<BTreeSet<_>>());
        page.note("Passed over, as not named like `anim-003000.xml`", &timelines.strays);
    }
}

fn purpose(animation: &Animation) -> String {
    let kind = match animation.kind {
        AnimationKind::Attack => "Played as an attack",
        AnimationKind::Step { .. } => "Played as a step",
    };
    match listed(&animation.users).as_str() {
        "" => format!("{kind}."),
        users => format!("{kind} by {users}."),
    }
}

fn untimed(kind: AnimationKind, page: &mut Page) {
    match kind {
        AnimationKind::Attack => {
            page.placeholders(stand_in::ATTACK);
            page.list("hits", vec![(part(stand_in::HIT_FRAME, stand_in::HIT), Mark::Placeholder)]);
        }
        AnimationKind::Step { bearing } => {
            let length = stand_in::STEP_FRAMES;
            page.placeholders(&[&frame("length", length), &stand_in::step(bearing, length)]);
        }
    }
}

fn timed(id: u32, kind: AnimationKind, timing: &Timing, page: &mut Page) {
    if timing.source != id {
        page.comment(&format!("The events are those of animation {}.", timing.source));
    }
    let estimate = Mark::From("estimate: the end of the last TAE event");
    page.marked(&frame("length", timing.length), estimate);
    if let Some(combo) = timing.combo() {
        page.marked(&frame("combo", combo), Mark::From("TAE: the combo window opens"));
    }
    if let Some(track) = timing.track() {
        page.marked(&frame("track", track), Mark::From("TAE: turning is disabled"));
    }
    let parts =
        |cue, rest| timing.starts(cue).into_iter().map(move |at| (part(at, rest), Mark::Timed));
    let hits = parts(Cue::Hit, stand_in::HIT).chain(parts(Cue::Grab, stand_in::GRAB));
    let hits: Vec<_> = hits.collect();
    match kind {
        AnimationKind::Attack if hits.is_empty() => {}
        AnimationKind::Attack => page.placeholders(&[stand_in::ADVANCE]),
        AnimationKind::Step { bearing } => {
            page.placeholders(&[&stand_in::step(bearing, timing.length)]);
        }
    }
    page.list("hits", hits);
    page.list("shots", parts(Cue::Shot, stand_in::SHOT).collect());
}

fn super_armour(game: Game, timing: &Timing, page: &mut Page) {
    let spans = timing.of(Cue::SuperArmour).map(|it| format!("{}f to {}f", it.first, it.last));
    let spans = listed(spans);
    // What this flag does in Sekiro is not known.
    if !spans.is_empty() && game != Game::Sekiro {
        page.marked("steady = true", Mark::From(&format!("TAE: super armour, but only {spans}")));
    }
}

fn applies(timing: &Timing, declared: &BTreeSet<u32>, page: &mut Page) {
    let effects = timing.effects().filter(|(effect, _)| declared.contains(effect));
    let mut items: Vec<_> = effects
        .map(|(effect, span)| (part(span.first, &format!("effect = {effect}")), Mark::From("TAE")))
        .collect();
    items.dedup();
    page.list("applies", items);
}

fn frame(key: &str, frame: u32) -> String {
    format!(r#"{key} = "{frame}f""#)
}

fn part(at: u32, rest: &str) -> String {
    format!("{{ {}, {rest} }}", frame("at", at))
}
