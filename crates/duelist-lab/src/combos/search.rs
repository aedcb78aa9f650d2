//! Follows every way that a combo can go, the nearest first, and joins those that meet.

use std::{collections::VecDeque, hash::Hash, rc::Rc};

use duelist_core::ActionId;
use duelist_lang::Diagnostic;
use rustc_hash::FxHashMap;

use super::{
    budget::Budget,
    forks::{Answers, Forks},
    graph::{End, Graph, NodeId, Target},
};
use crate::probability::Fraction;

/// After this many frames with no move and no chance, the state is looked up all the same.
const QUIET_FRAMES: u64 = 600;

/// A way that had to be replayed is followed at least this far before the others have their turn.
const STINT: u64 = 2000;

/// What it costs to keep a state.
const NODE_STEPS: u64 = 100;

/// A brain and its body.
pub(super) trait Player {
    /// A combo in the playing.
    type Run;
    /// Runs with equal keys go on alike.
    type Key: Eq + Hash;

    /// A run that is about to take its first turn.
    fn start(&mut self, budget: &mut Budget) -> Self::Run;

    /// Takes a turn and plays the frame after it. Adds the moves that begin to `moves`.
    fn play_frame(
        &mut self,
        run: &mut Self::Run,
        forks: &mut Forks,
        moves: &mut Vec<ActionId>,
        budget: &mut Budget,
    ) -> Result<Option<End>, Diagnostic>;

    /// `None` if the run cannot be compared with others.
    fn key(&mut self, run: &Self::Run, budget: &mut Budget) -> Option<Self::Key>;

    /// `None` if the run cannot be copied, and must be played again from the start.
    fn copy(run: &Self::Run) -> Option<Self::Run>;
}

/// A way out of a node that is still to be followed.
struct Branch<R> {
    node: NodeId,
    /// The run at that node. With none, it is `frames` frames from the start.
    saved: Option<Rc<R>>,
    frames: u64,
    answers: Answers,
}

pub(super) struct Search<'a, P: Player> {
    player: &'a mut P,
    budget: Budget,
    nodes: FxHashMap<P::Key, NodeId>,
    waiting: VecDeque<Branch<P::Run>>,
    findings: Findings,
}

pub(super) struct Findings {
    pub graph: Graph,
    /// Two ways were taken to be the same from some point on.
    pub has_joined: bool,
    pub is_out_of_budget: bool,
    /// Some roll had too many values to try.
    pub has_wide_roll: bool,
}

impl<P: Player> Search<'_, P> {
    pub(super) fn run(player: &mut P, steps: u64) -> Result<Findings, Diagnostic> {
        let first =
            Branch { node: Graph::START, saved: None, frames: 0, answers: Answers::default() };
        let mut search = Search {
            player,
            budget: Budget::new(steps),
            nodes: FxHashMap::default(),
            waiting: VecDeque::from([first]),
            findings: Findings {
                graph: Graph::new(),
                has_joined: false,
                is_out_of_budget: false,
                has_wide_roll: false,
            },
        };
        while !search.budget.is_spent()
            && let Some(branch) = search.waiting.pop_front()
        {
            search.follow(branch)?;
        }
        search.findings.is_out_of_budget = search.budget.is_spent();
        search.findings.graph.close();
        Ok(search.findings)
    }

    /// Plays on until the combo ends, comes to a known state, or must let the others go first.
    fn follow(&mut self, branch: Branch<P::Run>) -> Result<(), Diagnostic> {
        let Branch { mut node, saved, frames: replayed, answers } = branch;
        let mut forks = Forks::new(answers);
        let mut run = match saved.as_deref().and_then(P::copy) {
            Some(run) => run,
            None => self.replay(replayed, &mut forks)?,
        };
        let mut moves = Vec::new();
        let mut frames_to_node = replayed;
        let mut frames = replayed;
        while !self.budget.is_spent() {
            moves.clear();
            self.budget.spend(1);
            let end = self.player.play_frame(&mut run, &mut forks, &mut moves, &mut self.budget)?;
            frames += 1;
            let fall = forks.take();
            let is_quiet = end.is_none() && moves.is_empty() && fall.odds.is_none();
            if is_quiet && frames - frames_to_node < QUIET_FRAMES {
                continue;
            }
            for answers in fall.others {
                let saved = saved.clone();
                self.waiting.push_back(Branch { node, saved, frames: frames_to_node, answers });
            }
            if fall.is_too_wide {
                self.findings.has_wide_roll = true;
                break;
            }
            let odds = fall.odds.unwrap_or(Fraction::ONE);
            let Some(next) = self.arrive(node, odds, &moves, end, &run) else { break };
            if let Some(copy) = P::copy(&run) {
                let saved = Some(Rc::new(copy));
                let answers = Answers::default();
                self.waiting.push_back(Branch { node: next, saved, frames: 0, answers });
                break;
            }
            if frames > 2 * replayed + STINT {
                let answers = forks.so_far();
                self.waiting.push_back(Branch { node: next, saved: None, frames, answers });
                break;
            }
            node = next;
            frames_to_node = frames;
        }
        Ok(())
    }

    fn replay(&mut self, frames: u64, forks: &mut Forks) -> Result<P::Run, Diagnostic> {
        let mut run = self.player.start(&mut self.budget);
        self.budget.spend(frames);
        for _ in 0..frames {
            self.player.play_frame(&mut run, forks, &mut Vec::new(), &mut self.budget)?;
            forks.take();
        }
        Ok(run)
    }

    /// Adds an edge from `from` to where the run has got. Gives that node if it is a new one.
    fn arrive(
        &mut self,
        from: NodeId,
        odds: Fraction,
        moves: &[ActionId],
        end: Option<End>,
        run: &P::Run,
    ) -> Option<NodeId> {
        let graph = &mut self.findings.graph;
        if let Some(end) = end {
            graph.connect(from, odds, moves, Target::End(end));
            return None;
        }
        let key = self.player.key(run, &mut self.budget);
        if let Some(&known) = key.as_ref().and_then(|key| self.nodes.get(key)) {
            graph.connect(from, odds, moves, Target::Node(known));
            self.findings.has_joined = true;
            return None;
        }
        self.budget.spend(NODE_STEPS);
        let node = graph.add_node();
        graph.connect(from, odds, moves, Target::Node(node));
        self.nodes.extend(key.map(|key| (key, node)));
        Some(node)
    }
}
