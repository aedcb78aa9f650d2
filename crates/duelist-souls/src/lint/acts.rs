//! Acts that are never drawn, and draws that cannot deliver an act.

use std::collections::{BTreeMap, BTreeSet};

use duelist_core::Severity::{Note, Warning};

use super::{
    Remark,
    study::{Study, by_count, listed},
};
use crate::{
    Game,
    flow::{Act, Blame, Entry, Situation},
    inventory::{Draw, Slot},
};

pub(super) fn remarks(study: Study) -> Vec<Remark> {
    let once = [
        unweighted(study),
        beyond_the_draw(study),
        unregistered(study),
        missing(study),
        boolean_results(study),
    ];
    once.into_iter().chain(weightless(study)).flatten().collect()
}

fn entries(study: Study<'_>) -> impl Iterator<Item = (Slot, &Entry)> {
    study
        .menus()
        .flat_map(|menu| menu.entries.iter().map(|(&slot, entry)| (menu.slot(slot), entry)))
}

fn unweighted(study: Study) -> Option<Remark> {
    let is_idle = |(slot, entry): &(Slot, &Entry)| {
        matches!(entry.act, Act::Function { is_called: false, .. })
            && !(entry.is_beyond_the_draw && entry.weighted_at.is_some())
            && !study.analysis.inventory.slots.contains_key(slot)
    };
    let idle =
        entries(study).filter(is_idle).filter_map(|(slot, it)| Some((slot, it.registered_at?)));
    let idle = BTreeMap::from_iter(idle);
    let message =
        format!("{} never {} a weight", listed(idle.keys()), by_count(idle.len(), "gets", "get"));
    let help = "an act is drawn only if some branch gives its slot a weight above 0";
    Some(Remark::new("unused-act", Note, *idle.values().next()?, message, help))
}

/// Slots that get a weight, but lie past the last that the game's draw looks at.
fn beyond_the_draw(study: Study) -> Option<Remark> {
    let beyond = entries(study).filter(|(_, entry)| entry.is_beyond_the_draw);
    let beyond = BTreeMap::from_iter(beyond.filter_map(|(slot, it)| Some((slot, it.weighted_at?))));
    let game = study.scope.game;
    let message = format!(
        "{} {} never drawn, since the draw of {game} ends at slot {}",
        listed(beyond.keys()),
        by_count(beyond.len(), "is", "are"),
        game.act_slots()
    );
    let help = "use a lower slot, or give the right game with `--game`";
    Some(Remark::new("unused-act", Warning, *beyond.values().next()?, message, help))
}

/// Functions that are named as acts, and that no draw has and nothing calls.
fn unregistered(study: Study) -> Option<Remark> {
    let functions = entries(study).filter_map(|(_, entry)| match entry.act {
        Act::Function { function, .. } => Some(function),
        _ => None,
    });
    let registered = BTreeSet::from_iter(functions);
    let is_stray =
        |id| !registered.contains(id) && study.analysis.record.entered.get(id) != Some(&true);
    let ids = Vec::from_iter(study.chunk.functions().map(|(id, _)| id));
    let strays = ids.iter().filter(|id| is_stray(id)).filter_map(|&id| {
        let function = study.chunk.function(id);
        Some((act_name(function.name.as_deref()?)?, function.header))
    });
    let strays = Vec::from_iter(strays);
    let names = strays.iter().map(|it| it.0);
    let verb = by_count(strays.len(), "is", "are");
    let message = format!("{} {verb} defined, but neither registered nor called", listed(names));
    let help = "give an act a slot with `REGIST_FUNC`, and a weight";
    Some(Remark::new("unused-act", Note, strays.first()?.1, message, help))
}

/// The `Act07` of `Knight_Act07` or `Goal.Act07`.
fn act_name(function: &str) -> Option<&str> {
    let name = function.rsplit(['_', '.']).next()?;
    let number = name.strip_prefix("Act").or_else(|| name.strip_prefix("Kengeki"))?;
    number.parse::<u16>().is_ok().then_some(name)
}

/// Dark Souls scripts leave slots empty on purpose, to get the stock acts.
fn missing(study: Study) -> Option<Remark> {
    let (severity, result) = match study.scope.game {
        Game::EldenRing | Game::Nightreign => (Warning, "the fighter stands idle for 5 s"),
        Game::Sekiro | Game::DarkSouls3 => (Note, "a stock act runs instead"),
        Game::DarkSouls => return None,
    };
    let empty = entries(study)
        .filter(|(_, it)| it.can_be_drawn && !it.is_weight_open && it.act == Act::Missing);
    let empty = BTreeMap::from_iter(empty.filter_map(|(slot, it)| Some((slot, it.weighted_at?))));
    let slots = listed(empty.keys());
    let verb = by_count(empty.len(), "has", "have");
    let message = format!("{slots} {verb} a weight but no function, so when drawn {result}");
    let help = "register an act in the slot with `REGIST_FUNC`, or remove the weight";
    Some(Remark::new("missing-act", severity, *empty.values().next()?, message, help))
}

fn boolean_results(study: Study) -> Option<Remark> {
    let compared = entries(study).filter(|(_, entry)| entry.result_is_compared);
    let returns = compared.filter_map(|(slot, entry)| Some((entry.boolean_result?, slot)));
    let mut returns = BTreeMap::from_iter(returns);
    let (span, slot) = returns.pop_first()?;
    let message = format!(
        "{slot} returns a boolean, which raises an error when the draw compares it with a roll{}",
        study.also(returns.into_keys())
    );
    let help = "return the chance in 100 of the after-act, such as 0";
    Some(Remark::new("act-result", Warning, span, message, help))
}

fn weightless(study: Study) -> [Option<Remark>; 2] {
    let is_bare = |it: &&Situation| it.shares.is_empty() && !it.has_queued;
    let mut sure = BTreeSet::new();
    let mut doubtful = BTreeSet::new();
    // A clash of swords often goes unanswered, and then the usual draw follows.
    let menus = study.menus().filter(|menu| menu.draw == Draw::Act);
    for situation in menus.flat_map(|menu| &menu.situations).filter(is_bare) {
        let blamed = if situation.is_doubtful { &mut doubtful } else { &mut sure };
        blamed.extend(situation.blame);
    }
    let doubtful = &doubtful - &sure;
    [(Warning, sure, "so no act is drawn"), (Note, doubtful, "unless the game rules that case out")]
        .map(|(severity, mut blamed, result)| {
            let first = blamed.pop_first()?;
            let cause = match first {
                Blame::Branch(_) => "this branch leaves every weight at 0",
                Blame::NoBranch(_) => "when this last test fails, every weight is 0",
                Blame::Write(_) => "this can take away the last weight",
            };
            let message =
                format!("{cause}, {result}{}", study.also(blamed.into_iter().map(Blame::span)));
            let help = "give some act a weight in every case, or the fighter stands still";
            Some(Remark::new("zero-weights", severity, first.span(), message, help))
        })
}
