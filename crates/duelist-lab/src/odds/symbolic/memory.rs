//! What the brains remember after a turn, word by word.

use std::rc::Rc;

use duelist_core::Type;
use duelist_lang::symbolic::{Term, WordKind};

use super::{pairing::Members, space::Space, turn::Run};

/// One word of memory, as each brain leaves it.
#[derive(Clone)]
pub(super) struct Remembered {
    pub name: String,
    pub ty: Type,
    /// The names of its values, if it is a member of an enum.
    pub members: Rc<[String]>,
    pub before: Term,
    /// One for each brain.
    pub after: Vec<Term>,
}

impl Space<'_> {
    /// Each word that either brain keeps. The clocks of moves are left out, since they follow from
    /// the orders.
    pub(super) fn memory(&mut self, runs: &[Run]) -> Vec<Remembered> {
        let mut places: Vec<_> =
            (0..self.sides[0].words.len()).map(|at| [Some(at), None]).collect();
        for (second, first) in self.partners.iter().enumerate() {
            match first {
                Some(first) => places[*first][1] = Some(second),
                None => places.push([None, Some(second)]),
            }
        }
        places.into_iter().filter_map(|place| self.remembered(runs, place)).collect()
    }

    fn remembered(&mut self, runs: &[Run], place: [Option<usize>; 2]) -> Option<Remembered> {
        let side = usize::from(place[0].is_none());
        let at = place[side]?;
        let word = &self.sides[side].words[at];
        if matches!(word.kind, WordKind::Since(_)) {
            return None;
        }
        let schema = |side: usize| self.sides[side].setup.program.schema();
        let members = place[0].and(place[1]).and_then(|second| {
            Members::of((schema(0), word.ty), (schema(1), self.sides[1].words[second].ty))
        });
        let before = runs[side].before.words[at];
        let mut after = vec![before; runs.len()];
        for (side, run) in runs.iter().enumerate() {
            // A brain that has no such word leaves it as it was.
            let Some(own) = place[side].map(|at| run.turn.mind.words[at]) else { continue };
            after[side] = match &members {
                Some(members) if side > 0 => members.shared(&mut self.terms, own),
                _ => own,
            };
        }
        let members = members.map_or_else(|| schema(side).choices(word.ty), |it| it.names).into();
        Some(Remembered { name: word.name.clone(), ty: word.ty, members, before, after })
    }
}
