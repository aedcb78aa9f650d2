//! What the symbolic executor tells the odds of one situation.

use std::collections::HashSet;

use duelist_core::Site;
use duelist_lang::symbolic::{Example, Facts, NO_ACTION, NONE, Op, Term, TooManyCases};

use super::{
    Setup,
    distribution::Distribution,
    observe::{Aspect, Outcomes},
    space::Space,
    turn::{Occasion, Run, Start},
    ways::{Region, Ways},
};
use crate::odds::{Detail, Outcome, mistakes::Mistakes};

/// The most falls of its rolls for which the real machine is run.
const MAX_FALLS: u64 = 100_000;

/// The dice that can change the name of a decision. The real machine need not try the others.
pub(in crate::odds) struct Deciding {
    pub sites: HashSet<Site>,
    /// Some fall of the dice ends the turn with a fault.
    pub may_fail: bool,
    /// Its rolls have too many faces to try one by one.
    pub has_wide_rolls: bool,
}

impl Deciding {
    /// It also notes the mistakes that the turn can make. `None` if the brain is too large.
    pub(in crate::odds) fn of(setups: &[Setup<'_>; 1], mistakes: &Mistakes) -> Option<Deciding> {
        let space = &mut Space::new(setups, false);
        let run = space.run_as_set();
        if !run.turn.is_complete {
            return None;
        }
        space.note_mistakes(0, &run, &mut Facts::default(), mistakes);
        let turn = &run.turn;
        let is_titled =
            [turn.outcome, turn.first_act].map(|it| !space.terms.values(it).contains(NONE));
        let looked_at = match setups[0].detail {
            Detail::Name if !run.handlers_only && is_titled.contains(&true) => {
                vec![
                    turn.fault,
                    turn.outcome,
                    if is_titled[0] { Term::FALSE } else { turn.first_act },
                ]
            }
            Detail::Name
                if !run.handlers_only && space.terms.value(run.before.head) == Some(NO_ACTION) =>
            {
                let has_goal = !space.terms.values(turn.mind.head).contains(NO_ACTION);
                let instants =
                    if has_goal { Term::EMPTY } else { space.terms.actions_alone(turn.instants) };
                vec![turn.fault, turn.outcome, turn.first_act, turn.mind.head, instants]
            }
            _ => Aspect { decision: Some(Detail::Deep), memory: Vec::new() }.terms(
                &mut space.terms,
                0,
                &run,
            ),
        };
        let parts = space.terms.parts(looked_at);
        let dice: HashSet<_> =
            parts.iter().filter_map(|&part| space.terms.op(part).die()).collect();
        let rolls = parts.iter().filter(|&&part| matches!(space.terms.op(part), Op::Roll(_)));
        let falls =
            rolls.map(|&roll| space.terms.values(roll).count()).fold(1, u64::saturating_mul);
        let deciding = turn.dice.iter().filter(|(die, _)| dice.contains(die));
        Some(Deciding {
            sites: deciding.map(|(_, site)| *site).collect(),
            has_wide_rolls: falls > MAX_FALLS,
            may_fail: space.terms.value(turn.fault) != Some(NONE),
        })
    }
}

/// The odds of one situation, with each roll split only where it is compared. At [`Detail::Full`], a
/// value that is rolled stays a roll.
pub(in crate::odds) fn outcomes(
    setups: &[Setup<'_>; 1],
    mistakes: &Mistakes,
) -> Result<Vec<Outcome>, TooManyCases> {
    let space = &mut Space::new(setups, false);
    let runs = [space.run_as_set()];
    space.note_mistakes(0, &runs[0], &mut Facts::default(), mistakes);
    let aspect = space.aspect(&runs);
    let mut found = Vec::new();
    let mut find = || -> Result<(), TooManyCases> {
        let outcomes = &mut Outcomes::default();
        let ways = Ways::of(space, &runs, &aspect, &Region::default(), Term::TRUE, outcomes)?;
        ways.each_cell(space, &mut Region::default(), &mut |space, _, ways| {
            let distribution = &Distribution::of(ways, 1)[0];
            found = space.outcomes(outcomes, distribution, &|_, term| term, &Example::default())?;
            Ok(())
        })
    };
    find().map(|()| found)
}

impl Space<'_> {
    /// The turn of a space in which nothing is left open.
    fn run_as_set(&mut self) -> Run {
        let setup = self.sides[0].setup;
        let event = setup.event.map(|event| (event.id, self.terms.constant(event.value)));
        let start =
            if setup.staging.first_turn() == Some(false) { Start::Idle } else { Start::FirstTurn };
        let committed = setup.committed == Some(true);
        let is_named_only = setup.detail == Detail::Name;
        self.run(0, &Occasion { start, is_named_only, committed, events: Vec::from_iter(event) })
    }

    /// Notes each harmless mistake that a turn can make where `facts` hold.
    pub(super) fn note_mistakes(
        &mut self,
        side: usize,
        run: &Run,
        facts: &mut Facts,
        mistakes: &Mistakes,
    ) {
        let program = self.sides[side].setup.program;
        for &(site, condition) in &run.turn.mistakes {
            if mistakes.has_room_for(site)
                && facts.search_where(&mut self.terms, condition).found().is_some()
            {
                mistakes.add(site, || program.mistake(site));
            }
        }
    }

    /// Whether an `enter` block can give an order on an agent's first turn, or end it.
    pub(super) fn has_opening(&mut self) -> bool {
        (0..self.sides.len()).any(|side| {
            let is_named_only = self.sides[side].setup.detail == Detail::Name;
            let turn = self
                .run(
                    side,
                    &Occasion { start: Start::EnterOnly, is_named_only, ..Occasion::default() },
                )
                .turn;
            [turn.goals, turn.instants] != [Term::EMPTY; 2]
                || self.terms.value(turn.fault) != Some(NONE)
        })
    }

    /// The `--at` words that put the brains past their first turn, where that makes a difference.
    pub(super) fn past_first_turn(&self) -> Vec<String> {
        let needs_it = self.sides.iter().any(|side| {
            side.setup.program.enters_at_first() && side.setup.staging.first_turn().is_none()
        });
        Vec::from_iter(needs_it.then(|| "first_turn=false".into()))
    }
}
