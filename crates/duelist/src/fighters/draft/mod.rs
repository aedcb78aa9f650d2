//! A fighter file for a Lua script, which has a mind but no body.

mod page;
mod stand_in;

use std::collections::BTreeMap;

use duelist_souls::{Animation, AnimationKind, EffectUse};

use page::{Mark, Page};

/// What a script asks of its body.
#[derive(Clone, Debug, Default)]
pub struct Needs {
    /// The animations that it can play, by id.
    pub animations: BTreeMap<u32, Animation>,
    /// The special effects that it asks about, by id.
    pub effects: BTreeMap<u32, EffectUse>,
    /// Whether it can order a warp.
    pub warps: bool,
}

/// A made-up body for a bare script, as a fighter file with no brain. Every move has the key
/// `placeholder`, which the ring does not know.
pub(crate) fn placeholders(needs: &Needs) -> String {
    let mut page = Page::default();
    page.line(r#"rival = "hunter""#);
    page.table("arena");
    page.placeholders(stand_in::ARENA);
    page.table("body");
    page.placeholders(stand_in::BODY);
    page.table("effects");
    for (id, _) in needs.effects.iter().filter(|(_, used)| used.own) {
        page.marked(&format!("{id} = {{}}"), Mark::Placeholder);
    }
    for (id, animation) in &needs.animations {
        page.table(&format!("moves.{id}"));
        match animation.kind {
            AnimationKind::Attack => {
                let (at, hit) = (stand_in::HIT_FRAME, stand_in::HIT);
                page.placeholders(stand_in::ATTACK);
                page.placeholders(&[&format!(r#"hits = [{{ at = "{at}f", {hit} }}]"#)]);
            }
            AnimationKind::Step { bearing } => {
                let length = stand_in::STEP_FRAMES;
                let travel = stand_in::step(bearing, length);
                page.placeholders(&[&format!(r#"length = "{length}f""#), &travel]);
            }
        }
        page.line("placeholder = true");
    }
    if needs.warps {
        page.table("moves.warp");
        page.placeholders(stand_in::WARP);
        page.line("placeholder = true");
    }
    page.text
}
