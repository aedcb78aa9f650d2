//! What a batch of fights never got to.

use std::collections::HashSet;

use duelist_core::{Entry, Frames, Kind, Member, Note, Passage, PassageKind, Seat, Sign};
use serde::Serialize;

use crate::Observer;

/// What the first fighter left untried in a batch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Coverage {
    /// How many statements, arms, rules and handlers its brain has.
    pub total: usize,
    /// How many of them ran in some fight.
    pub reached: usize,
    /// The others, in the order of the text, without those that are inside one another.
    pub unreached: Vec<Gap>,
    /// The moves that began in no fight.
    pub moves_never: Vec<String>,
    /// The moves that began in some fight, but never twice in one.
    pub moves_once: Vec<String>,
}

/// Some lines that no fight reached.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Gap {
    /// What is there.
    pub kind: PassageKind,
    /// The brain's file.
    pub file: String,
    /// The first line, counted from 1.
    pub line: u32,
    /// The last.
    pub last_line: u32,
    /// How it begins; for a run of statements, how each does.
    pub text: String,
}

/// The statements and moves that the first fighter has used so far. The order of the fights and of
/// merges makes no difference to it.
pub(crate) struct Usage {
    signs: HashSet<Sign>,
    /// The last sign for each of a few buckets, which spares most notes a look in `signs`.
    recent: Vec<Option<Sign>>,
    /// By move: its uses in the fight being played, and the most in any fight.
    uses: Vec<u32>,
    most_uses: Vec<u32>,
}

const BUCKETS: usize = 1024;

impl Usage {
    pub(crate) fn new(moves: usize) -> Usage {
        let uses = vec![0; moves];
        let most_uses = vec![0; moves];
        Usage { signs: HashSet::new(), recent: vec![None; BUCKETS], uses, most_uses }
    }

    pub(crate) fn end_fight(&mut self) {
        for (most, uses) in self.most_uses.iter_mut().zip(&mut self.uses) {
            *most = std::mem::take(uses).max(*most);
        }
    }

    pub(crate) fn merge(&mut self, other: &Usage) {
        self.signs.extend(&other.signs);
        self.most_uses.iter_mut().zip(&other.most_uses).for_each(|(own, &it)| *own = it.max(*own));
    }

    pub(crate) fn coverage(&self, file: &str, passages: &[Passage], moves: &[Member]) -> Coverage {
        let counts =
            |passage: &&Passage| !matches!(passage.kind, PassageKind::Block | PassageKind::Routine);
        let counted = || passages.iter().filter(counts);
        let used = |times| {
            let moves = moves.iter().zip(&self.most_uses).filter(move |(_, most)| **most == times);
            moves.map(|(member, _)| member.name.clone()).collect()
        };
        Coverage {
            total: counted().count(),
            reached: counted().filter(|passage| self.signs.contains(&passage.sign)).count(),
            unreached: self.gaps(file, passages),
            moves_never: used(0),
            moves_once: used(1),
        }
    }

    fn gaps(&self, file: &str, passages: &[Passage]) -> Vec<Gap> {
        let mut gaps: Vec<Gap> = Vec::new();
        // The passage that the last gap ends with, if nothing has been reached since.
        let mut open: Option<&Passage> = None;
        for passage in passages {
            let &Passage { kind, depth, lines: [line, last_line], .. } = passage;
            let text = &passage.text;
            match (open, gaps.last_mut()) {
                _ if self.signs.contains(&passage.sign) => {
                    open = None;
                    continue;
                }
                (Some(outer), _) if outer.depth < depth => continue,
                (Some(before), Some(gap)) if runs_on(before, passage) => {
                    gap.last_line = last_line;
                    gap.text += &format!("; {text}");
                }
                _ => {
                    gaps.push(Gap { kind, file: file.into(), line, last_line, text: text.clone() })
                }
            }
            open = Some(passage);
        }
        gaps
    }
}

fn runs_on(before: &Passage, next: &Passage) -> bool {
    [before.kind, next.kind] == [PassageKind::Statement; 2]
        && before.depth == next.depth
        && next.lines[0] <= before.lines[1] + 1
}

/// Adds what it sees to a [`Usage`], and passes the log on to another observer.
pub(crate) struct CoverageObserver<'a, O>(pub &'a mut Usage, pub &'a mut O);

impl<O: Observer> Observer for CoverageObserver<'_, O> {
    const DETAILED: bool = true;

    #[inline]
    fn entry(&mut self, frame: Frames, entry: Entry) {
        if entry.seat == Seat(0) && entry.kind == Kind::Move {
            self.0.uses[entry.subject as usize] += 1;
        }
        self.1.entry(frame, entry);
    }

    #[inline]
    fn note(&mut self, _: Frames, seat: Seat, note: Note<'_>) {
        let Some(sign) = Sign::of(note).filter(|_| seat == Seat(0)) else { return };
        let bucket = match sign {
            Sign::Reached(site) => site.index(),
            Sign::Taken(site) | Sign::Chosen(site, _) => site.index() + BUCKETS / 2,
        };
        if self.0.recent[bucket % BUCKETS].replace(sign) != Some(sign) {
            self.0.signs.insert(sign);
        }
    }
}
