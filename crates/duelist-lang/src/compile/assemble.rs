//! From labelled code to code with positions.

use duelist_core::Site;

use crate::op::{Blocks, Code, Op, Pc};

/// Code whose targets are labels.
pub(super) struct Draft {
    pub ops: Vec<(Op, Site)>,
    /// The position in `ops` of each label.
    pub labels: Vec<usize>,
}

impl Draft {
    /// Lays out the operations that can be reached from `blocks`, with jumps to jumps cut short.
    /// The last of `blocks` is for the whole brain, and the others are for its states.
    pub(super) fn assemble(&self, blocks: &[Blocks]) -> Code {
        let mut assembler = Assembler {
            draft: self,
            leads_to: (0..self.ops.len()).collect(),
            placed: vec![None; self.ops.len()],
            unpatched: Vec::new(),
            ops: Vec::new(),
            sites: Vec::new(),
        };
        let mut states = blocks.to_vec();
        for entry in states.iter_mut().flat_map(Blocks::entries_mut) {
            *entry = assembler.reach(*entry);
        }
        while let Some(Pc(at)) = assembler.unpatched.pop() {
            let mut op = assembler.ops[at as usize].clone();
            op.targets_mut().into_iter().for_each(|target| *target = assembler.reach(*target));
            assembler.ops[at as usize] = op;
        }
        let always = states.pop().unwrap_or_default();
        Code { ops: assembler.ops, sites: assembler.sites, always, states }
    }
}

struct Assembler<'a> {
    draft: &'a Draft,
    /// Where [`Assembler::follow`] has got to from each operation, so that no run is walked twice.
    leads_to: Vec<usize>,
    /// Where each operation of the draft has gone.
    placed: Vec<Option<Pc>>,
    /// Placed operations whose targets are still labels.
    unpatched: Vec<Pc>,
    ops: Vec<Op>,
    sites: Vec<Site>,
}

impl Assembler<'_> {
    /// The first operation at or after `at` that does something.
    fn follow(&mut self, mut at: usize) -> usize {
        let mut passed = Vec::new();
        loop {
            let next = match self.draft.ops[at].0 {
                _ if self.leads_to[at] != at => self.leads_to[at],
                Op::Jump(label) => self.draft.labels[label.0 as usize],
                _ => break,
            };
            passed.push(std::mem::replace(&mut at, next));
        }
        passed.into_iter().for_each(|from| self.leads_to[from] = at);
        at
    }

    /// Where `label` is, placing the run of operations that starts there if that is still to do.
    fn reach(&mut self, label: Pc) -> Pc {
        let mut at = self.follow(self.draft.labels[label.0 as usize]);
        if let Some(start) = self.placed[at] {
            return start;
        }
        let start = Pc(self.ops.len() as u32);
        loop {
            let (here, (op, site)) = (Pc(self.ops.len() as u32), &self.draft.ops[at]);
            self.sites.push(*site);
            let mut op = match (op, self.placed[at]) {
                (Op::End(_), _) | (_, None) => op.clone(),
                (_, Some(elsewhere)) => {
                    self.ops.push(Op::Jump(elsewhere));
                    return start;
                }
            };
            let (ends, forks) = (matches!(op, Op::End(_)), !op.targets_mut().is_empty());
            self.placed[at] = Some(here);
            self.unpatched.extend(forks.then_some(here));
            self.ops.push(op);
            if ends || forks {
                return start;
            }
            at = self.follow(at + 1);
        }
    }
}
