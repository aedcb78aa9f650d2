//! Acts that can be drawn while their attack cools, where the engine then holds the attack.

use std::collections::BTreeMap;

use duelist_core::Severity::{Note, Warning};
use duelist_worlds::ring::Link;

use super::{
    Remark,
    cooldowns::TOKEN_SECONDS,
    study::{Study, by_count, listed},
    surroundings::is_branched_off,
};
use crate::{
    flow::{self, Entry, Menu, Premise, Registration, Share, Situation},
    inventory::{Slot, What},
    syntax::Span,
};

const CODE: &str = "cooling-hold";

/// The most warnings for one script.
const WARNED: usize = 3;

/// Lower odds than these get no warning.
const LIKELY: f64 = 0.05;

/// A shorter cooldown may well be over when its attack is.
const LONG_SECONDS: f64 = 8.0;

/// The worst case of one act.
#[derive(Clone, Copy)]
struct Hold {
    call: Span,
    slot: Slot,
    animation: u32,
    seconds: f64,
    /// The slot's weight while it cools, and the sum of all weights then.
    odds: (f64, f64),
    /// Where the slot is weighted in that case.
    branch: Span,
    /// The act can be drawn again straight after the attack, and queue it.
    can_recur: bool,
    /// The weight comes from the last argument of this attack's `SetCoolTime`.
    is_cooling_weight: bool,
}

impl Hold {
    fn chance(&self) -> f64 {
        self.odds.0 / self.odds.1
    }

    fn is_serious(&self) -> bool {
        self.can_recur && self.chance() >= LIKELY && self.seconds >= LONG_SECONDS
    }

    fn help(&self) -> String {
        let mend = match self.is_cooling_weight {
            true => "make the last argument 0".into(),
            false => format!(
                "let the act's last weight be the result of a `SetCoolTime` for {} that ends in 0",
                self.animation
            ),
        };
        format!("the game holds a cooling attack, and the fighter freezes; {mend}")
    }

    fn rank(&self) -> (bool, f64, f64) {
        (self.is_serious(), self.chance(), self.seconds)
    }
}

pub(super) fn remarks(study: Study) -> Vec<Remark> {
    if !study.setting.hold_cooling {
        return vec![];
    }
    let mut worst = BTreeMap::<Slot, Hold>::new();
    for hold in study.menus().flat_map(by_cooling_weight).chain(ungated(study)) {
        let known = worst.entry(hold.slot).or_insert(hold);
        if hold.rank() > known.rank() {
            *known = hold;
        }
    }
    let mut ranked = Vec::from_iter(worst.into_values());
    ranked.sort_by(|one, other| {
        other.rank().partial_cmp(&one.rank()).unwrap_or(std::cmp::Ordering::Equal)
    });
    let warned = ranked.iter().take(WARNED).take_while(|hold| hold.is_serious()).count();
    let (first, rest) = ranked.split_at_mut(warned);
    rest.sort_by(|one, other| other.chance().total_cmp(&one.chance()));
    first.iter().map(|hold| warning(study, hold)).chain(note(rest)).collect()
}

fn shares(menu: &Menu) -> impl Iterator<Item = (&Situation, &Share)> {
    menu.situations.iter().flat_map(|it| it.shares.iter().map(move |share| (it, share)))
}

fn openers(entry: &Entry) -> impl Iterator<Item = u32> {
    entry.attacks.iter().filter(|it| matches!(it.1, Link::Solo | Link::Opener)).map(|it| it.0)
}

fn is_gated(menu: &Menu, share: &Share, animation: u32) -> bool {
    share.cooldowns(menu).any(|it| it.animation == Some(animation))
}

fn by_cooling_weight(menu: &Menu) -> impl Iterator<Item = Hold> {
    shares(menu).flat_map(move |(situation, share)| {
        share.cooldowns(menu).filter_map(move |it| {
            let interval = Registration { call: it.call, seconds: it.seconds.unwrap_or(0.0) };
            hold(menu, situation, share, it.animation?, interval)
        })
    })
}

/// The holds of weights that do not come from their attack's `SetCoolTime`. Where the script may
/// have a gate of its own, it is followed again with that attack cooling.
fn ungated(study: Study) -> Vec<Hold> {
    let record = &study.analysis.record;
    let mut repeats = study.analysis.affordable_repeats();
    let intervals = record.registered.iter().filter(|(_, it)| it.seconds > TOKEN_SECONDS);
    let mut holds = vec![];
    for (&animation, &interval) in intervals.filter(|_| !record.watches_any) {
        let is_unclear = |(_, _, share): (_, _, &Share)| {
            share.weight.is_none() || record.watched.contains(&animation)
        };
        let mut add = |menus: &[Menu]| {
            let each = exposed(menus, animation);
            holds.extend(
                each.filter_map(|(menu, it, share)| hold(menu, it, share, animation, interval)),
            );
        };
        if !exposed(&record.menus, animation).any(is_unclear) {
            add(&record.menus);
        } else if repeats > 0 {
            repeats -= 1;
            let premise =
                Premise { cooling: Some((animation, interval.seconds)), ..Premise::default() };
            add(&flow::suppose(study.chunk, study.scope, &premise).record.menus);
        }
    }
    for hold in holds.iter_mut().filter(|it| it.is_serious()) {
        hold.can_recur = is_unconditional(study, hold);
    }
    holds
}

/// An interval that another branch registers may be that of a later phase, and an attack that the
/// act queues in a branch may be rare.
fn is_unconditional(study: Study, hold: &Hold) -> bool {
    let is_on_the_way = |&call: &Span| !is_branched_off(study.chunk, call, hold.branch);
    let mut plays = study.deeds().map(|(deed, _)| deed).filter(|deed| {
        let is_own = deed.slot == Some(hold.slot) && !deed.is_after_act;
        is_own && matches!(deed.what, What::Queues(_, Some(id)) if id == hold.animation)
    });
    is_on_the_way(&hold.call) && plays.any(|deed| deed.calls.iter().all(is_on_the_way))
}

/// The weights of the acts that open with an attack, where they have not passed its cooldown.
fn exposed(menus: &[Menu], animation: u32) -> impl Iterator<Item = (&Menu, &Situation, &Share)> {
    menus.iter().flat_map(move |menu| {
        let opens = |(_, entry): &(_, &Entry)| openers(entry).any(|id| id == animation);
        let slots = Vec::from_iter(menu.entries.iter().filter(opens).map(|(&slot, _)| slot));
        shares(menu)
            .filter(move |(_, it)| slots.contains(&it.slot) && !is_gated(menu, it, animation))
            .map(move |(situation, share)| (menu, situation, share))
    })
}

fn hold(
    menu: &Menu,
    situation: &Situation,
    share: &Share,
    animation: u32,
    Registration { call, seconds }: Registration,
) -> Option<Hold> {
    let entry = menu.entries.get(&share.slot).filter(|it| openers(it).any(|id| id == animation))?;
    let own = cooled(menu, share, animation).filter(|&it| it > 0.0)?;
    let sum = situation.shares.iter().map(|it| cooled(menu, it, animation)).sum::<Option<f64>>()?;
    let is_cooling_weight = is_gated(menu, share, animation);
    Some(Hold {
        call,
        slot: menu.slot(share.slot),
        animation,
        seconds,
        odds: (own, sum),
        branch: share.set_at,
        can_recur: match is_cooling_weight {
            true => !ends_its_state(situation, entry),
            false => is_ordinary(situation) && openers(entry).all(|id| id == animation),
        },
        is_cooling_weight,
    })
}

/// An act that is forced by a state, or that sets one, probably ends the state.
fn ends_its_state(situation: &Situation, entry: &Entry) -> bool {
    situation.rests_on_memory && (situation.shares.len() == 1 || entry.sets_memory)
}

/// A state may be all the gate that an act needs, as in a change of phase.
fn is_ordinary(situation: &Situation) -> bool {
    !situation.rests_on_memory && (situation.shares.len() > 1 || !situation.tests_memory)
}

/// A share's weight while only this animation is cooling.
fn cooled(menu: &Menu, share: &Share, animation: u32) -> Option<f64> {
    let cooling = share.cooldowns(menu).filter(|it| it.animation == Some(animation));
    cooling.fold(share.weight, |weight, it| if weight == Some(0.0) { weight } else { it.cooling })
}

fn warning(study: Study, hold: &Hold) -> Remark {
    let Hold { slot, animation, seconds, odds: (own, sum), .. } = *hold;
    let odds =
        if own == sum { "every time".into() } else { format!("with odds of {own} in {sum}") };
    let message = format!(
        "while {animation} cools for {seconds} s, {slot} is still drawn {odds} as weighted on line {}",
        study.chunk.line(hold.branch)
    );
    Remark::new(CODE, Warning, hold.call, message, hold.help())
}

fn note(holds: &[Hold]) -> Option<Remark> {
    let each = holds.iter().map(|it| format!("{} ({} in {})", it.slot, it.odds.0, it.odds.1));
    let subject = by_count(holds.len(), "its attack cools", "their attacks cool");
    let message =
        format!("{} can be drawn while {subject}, at worst with those odds", listed(each));
    holds.first().map(|first| Remark::new(CODE, Note, first.call, message, first.help()))
}
