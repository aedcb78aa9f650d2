//! Acts that can be drawn while their attack cools, where the engine then holds the attack.

use std::collections::BTreeMap;

use duelist_core::Severity::{Note, Warning};
use duelist_worlds::ring::Link;

use super::{
    Remark,
    study::{Study, by_count, listed},
};
use crate::{
    flow::{Cooldown, Entry, Menu, Share, Situation},
    inventory::Slot,
    syntax::Span,
};

const CODE: &str = "cooling-hold";
const HELP: &str =
    "the game holds a cooling attack, and the fighter freezes; make the last argument 0";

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
    /// The case can come up again straight after the attack.
    can_recur: bool,
}

impl Hold {
    fn chance(&self) -> f64 {
        self.odds.0 / self.odds.1
    }

    fn is_serious(&self) -> bool {
        self.can_recur && self.chance() >= LIKELY && self.seconds >= LONG_SECONDS
    }

    fn rank(&self) -> (bool, f64, f64) {
        (self.is_serious(), self.chance(), self.seconds)
    }
}

pub(super) fn remarks(study: Study) -> Vec<Remark> {
    let mut worst = BTreeMap::<Slot, Hold>::new();
    for hold in study.menus().filter(|_| study.setting.hold_cooling).flat_map(holds) {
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

fn holds(menu: &Menu) -> impl Iterator<Item = Hold> {
    menu.situations.iter().flat_map(move |situation| {
        let of_share = move |share| hold_of(menu, situation, share);
        situation.shares.iter().flat_map(of_share)
    })
}

fn hold_of(menu: &Menu, situation: &Situation, share: &Share) -> Vec<Hold> {
    let Some(Entry { attacks, sets_memory, .. }) = menu.entries.get(&share.slot) else {
        return vec![];
    };
    // An act that is forced by a state, or that sets one, probably ends the state.
    let can_recur = !situation.rests_on_memory || situation.shares.len() > 1 && !sets_memory;
    let hold = |cooldown: &Cooldown| {
        let animation = cooldown.animation?;
        let opens = |&(id, link): &(u32, Link)| {
            id == animation && matches!(link, Link::Solo | Link::Opener)
        };
        let own =
            cooled(menu, share, animation).filter(|&it| it > 0.0 && attacks.iter().any(opens))?;
        let sum =
            situation.shares.iter().map(|it| cooled(menu, it, animation)).sum::<Option<f64>>()?;
        Some(Hold {
            call: cooldown.call,
            slot: menu.slot(share.slot),
            animation,
            seconds: cooldown.seconds.unwrap_or(0.0),
            odds: (own, sum),
            branch: share.set_at,
            can_recur,
        })
    };
    share.cooldowns(menu).filter_map(hold).collect()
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
    Remark::new(CODE, Warning, hold.call, message, HELP)
}

fn note(holds: &[Hold]) -> Option<Remark> {
    let each = holds.iter().map(|it| format!("{} ({} in {})", it.slot, it.odds.0, it.odds.1));
    let subject = by_count(holds.len(), "its attack cools", "their attacks cool");
    let message =
        format!("{} can be drawn while {subject}, at worst with those odds", listed(each));
    Some(Remark::new(CODE, Note, holds.first()?.call, message, HELP))
}
