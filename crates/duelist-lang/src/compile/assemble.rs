//! From labelled code to code with positions. It works in place, because the code can be large.

use duelist_core::Site;

use crate::op::{Blocks, Code, Op, Pc};

/// Code whose targets are labels.
#[derive(Default)]
pub(super) struct Draft {
    ops: Vec<Op>,
    sites: Vec<Site>,
    /// The position in `ops` of each label.
    labels: Vec<u32>,
    /// The position of the label that was placed last.
    last_placed: usize,
    /// The memory that the operations keep behind pointers.
    boxed_bytes: usize,
}

/// Adds an item. A long list grows by an eighth, where `Vec` would double it.
fn push<T>(list: &mut Vec<T>, item: T) {
    if list.len() == list.capacity() {
        list.reserve_exact((list.len() / 8).max(256));
    }
    list.push(item);
}

impl Draft {
    pub(super) fn label(&mut self) -> Pc {
        push(&mut self.labels, 0);
        Pc(self.labels.len() as u32 - 1)
    }

    /// Makes `label` stand for the next operation that is pushed.
    pub(super) fn place(&mut self, label: Pc) {
        // Most statements end with a jump to the next one, which need not be kept.
        if self.last_placed < self.ops.len()
            && matches!(self.ops.last(), Some(&Op::Jump(to)) if to == label)
        {
            self.ops.pop();
            self.sites.pop();
        }
        self.last_placed = self.ops.len();
        self.labels[label.index()] = self.ops.len() as u32;
    }

    pub(super) fn push(&mut self, op: Op, site: Site) {
        self.boxed_bytes += op.boxed_bytes();
        push(&mut self.ops, op);
        push(&mut self.sites, site);
    }

    /// The memory that the code takes so far.
    pub(super) fn bytes(&self) -> usize {
        let lists =
            size_of_val(&*self.ops) + size_of_val(&*self.sites) + size_of_val(&*self.labels);
        lists + self.boxed_bytes
    }

    /// Keeps the operations that can be reached from `blocks`, with jumps to jumps cut short.
    /// The last of `blocks` is for the whole brain, and the others are for its states.
    pub(super) fn assemble(self, mut blocks: Vec<Blocks>) -> Code {
        let Draft { ops, sites, labels, .. } = self;
        let always = blocks.pop().unwrap_or_default();
        let mut code = Code { ops, sites, always, states: blocks };
        code.retarget(|label| Pc(labels[label.index()]));
        drop(labels);
        code.shorten_jumps();
        code.keep_only(&code.needed());
        code
    }
}

impl Code {
    /// Changes every entry and every target.
    fn retarget(&mut self, change: impl Fn(Pc) -> Pc) {
        let blocks = self.states.iter_mut().chain([&mut self.always]);
        let entries = blocks.flat_map(Blocks::entries_mut);
        for target in entries.chain(self.ops.iter_mut().flat_map(Op::targets_mut)) {
            *target = change(*target);
        }
    }

    /// Sends whatever leads to a jump to where that jump ends up.
    fn shorten_jumps(&mut self) {
        let leads_to = |(at, op): (u32, &Op)| if let Op::Jump(to) = *op { to } else { Pc(at) };
        let mut ends: Vec<Pc> = (0..self.ops.len() as u32).zip(&self.ops).map(leads_to).collect();
        let mut passed = Vec::new();
        for start in 0..ends.len() {
            let mut at = Pc(start as u32);
            while ends[at.index()] != at {
                passed.push(at);
                at = ends[at.index()];
            }
            passed.drain(..).for_each(|from| ends[from.index()] = at);
        }
        self.retarget(|target| ends[target.index()]);
    }

    /// For each operation, whether it can run and does more than go on to the next that can.
    fn needed(&self) -> Vec<bool> {
        let mut needed = self.after(self.all_blocks().flat_map(Blocks::entries));
        let mut next_needed = None;
        for (at, op) in self.ops.iter().enumerate().rev() {
            if matches!(op, Op::Jump(to) if Some(to.index()) == next_needed) {
                needed[at] = false;
            } else if needed[at] {
                next_needed = Some(at);
            }
        }
        needed
    }

    fn keep_only(&mut self, needed: &[bool]) {
        let mut moved_to = Vec::with_capacity(needed.len());
        let mut kept = 0;
        for (at, &is_needed) in needed.iter().enumerate() {
            moved_to.push(Pc(kept as u32));
            if is_needed {
                self.ops.swap(kept, at);
                self.sites.swap(kept, at);
                kept += 1;
            }
        }
        self.ops.truncate(kept);
        self.ops.shrink_to_fit();
        self.sites.truncate(kept);
        self.sites.shrink_to_fit();
        self.retarget(|target| moved_to[target.index()]);
    }
}
