//! A fighter file for a Lua script, which has a mind but no body.
//!
//! `export` reads what modding tools make of the game's data, `stand_in` makes up the rest, and
//! `page` marks each value as the one or the other. `docs/exports.md` is the manual.

mod effects;
mod export;
mod moves;
mod page;
mod stand_in;
#[cfg(test)]
mod tests;
mod timing;

use std::collections::BTreeMap;

use duelist_bench::quoted;
use duelist_worlds::TICK_RATE;

use crate::{Animation, EffectUse, Game, LuaScript};
use effects::Effects;
pub(crate) use export::{EffectParams, Timelines, read_effect_params, read_timelines};
use moves::Moves;
use page::Page;

// The ring's limits, which a draft keeps to whatever the exports hold.
const MAX_NAMES: usize = 1000;
const MAX_LIST: usize = 64;
const MAX_FRAMES: u32 = 24 * 60 * 60 * TICK_RATE;

const PREFACE: &str = "\
# A body for a battle script. Each value says where it came from: one marked `placeholder` is made
# up, and is not the game's. When you have filled in a move, delete its `placeholder = true`.
# There are 30 frames to a second. An effect without `lasts` is held for good.";

/// What a script asks of its body.
#[derive(Clone, Debug, Default)]
pub(crate) struct Needs {
    /// The animations that it can play, by id.
    pub animations: BTreeMap<u32, Animation>,
    /// The special effects that it asks about, by id.
    pub effects: BTreeMap<u32, EffectUse>,
    /// Whether it can order a warp.
    pub warps: bool,
}

impl Needs {
    pub(crate) fn of(script: &LuaScript) -> Needs {
        Needs { animations: script.animations(), effects: script.effects(), warps: script.warps() }
    }
}

/// A fighter file for the user to fill in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Draft {
    /// The file. A move with a made-up value has the key `placeholder`.
    pub text: String,
    /// Sentences on what was filled in, what the exports lack and what was passed over.
    pub notes: Vec<String>,
}

/// A made-up body for a bare script, as a fighter file with no brain. Every move has the key
/// `placeholder`, which the ring does not know.
pub(crate) fn placeholders(needs: &Needs) -> String {
    // The game decides only how exports are read.
    body(Page::default(), Game::EldenRing, needs, None, None).text
}

/// How a fighter file finds and reads its script. The paths are written as they are given.
#[derive(Clone, Copy)]
pub(crate) struct Head<'a> {
    pub script: &'a str,
    pub game: Game,
    pub is_game_guessed: bool,
    pub common: Option<&'a str>,
}

/// A fighter file for a script. It is sound whatever the exports hold.
pub(crate) fn draft(
    Head { script, game, is_game_guessed, common }: Head<'_>,
    needs: &Needs,
    timelines: Option<&Timelines>,
    params: Option<&EffectParams>,
) -> Draft {
    let mut page = Page::default();
    page.line(PREFACE);
    page.line(format_args!("brain = {}", quoted(script)));
    let key = quoted(game.key());
    if is_game_guessed {
        page.comment(&format!("{game} is a guess. Once you know the game, name it on this line:"));
        page.comment(&format!("game = {key}"));
    } else {
        page.line(format_args!("game = {key}"));
    }
    common.into_iter().for_each(|it| page.line(format_args!("common = {}", quoted(it))));
    body(page, game, needs, timelines, params)
}

fn body(
    mut page: Page,
    game: Game,
    needs: &Needs,
    timelines: Option<&Timelines>,
    params: Option<&EffectParams>,
) -> Draft {
    let moves = Moves::new(needs, timelines);
    let effects = Effects::new(game, needs, &moves, params);
    page.line(r#"rival = "hunter""#);
    page.table("arena");
    page.placeholders(stand_in::ARENA);
    page.table("body");
    page.placeholders(stand_in::BODY);
    effects.write(&mut page);
    moves.write(game, &effects.declared, &mut page);

    if let Some(timelines) = timelines {
        moves.report(timelines, &mut page);
        effects.report_applied(&mut page);
    }
    if let Some(params) = params {
        effects.report_params(params, &mut page);
    }
    page.notes.push(
        match timelines {
            Some(_) => "A TAE has no length, reach, travel or damage: fill those in, and the body.",
            None => "The body and every move are placeholders, and nothing applies any effect.",
        }
        .into(),
    );
    Draft { text: page.text, notes: page.notes }
}
