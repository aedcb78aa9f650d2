//! The branches of a script that turn away from an action.

use std::collections::BTreeSet;

use duelist_core::{ActionId, Point, Routes, Site};
use duelist_worlds::ring::action;

use super::Setup;
use crate::{
    catalogue::Deed,
    inventory::{self, Slot, What},
    sites::Kind,
    syntax::{Arm, BinaryOp, Block, Expr, ExprKind, Node, Span, Stmt, StmtKind, UnaryOp},
};

impl Setup {
    /// What the ring is ordered for a goal.
    pub(crate) fn action(&self, deed: Deed, animation: Option<u32>) -> Option<ActionId> {
        match deed {
            Deed::Attack(_) | Deed::Step | Deed::SafeStep => self.moves.get(&animation?).copied(),
            Deed::Approach | Deed::Keep => Some(action::APPROACH),
            Deed::Retreat => Some(action::RETREAT),
            Deed::Strafe => Some(action::STRAFE),
            Deed::Turn => Some(action::TURN),
            Deed::Wait => Some(action::WAIT),
            Deed::Guard => Some(action::GUARD),
            Deed::Warp => self.warp,
            Deed::Home => Some(action::GO_HOME),
        }
    }
}

pub(super) fn to_action(setup: &Setup, action: ActionId) -> Routes {
    let inventory = setup.script.inventory();
    let sites = &setup.sites;
    let is_it =
        |what| matches!(what, What::Queues(deed, it) if setup.action(deed, it) == Some(action));
    let deeds = || inventory.deeds.iter().filter(|deed| is_it(deed.what));
    let slots: Vec<_> = deeds().filter_map(|deed| deed.slot).collect();
    let mut routes = to(setup, &slots, deeds().flat_map(|deed| &deed.calls).copied().collect());
    for deed in deeds() {
        let after_draw =
            deed.calls.iter().skip(usize::from(deed.slot.is_some() && deed.calls.len() > 1));
        routes.orders.extend(after_draw.map(|&call| sites.line(call)));
        routes.scopes.extend(sites.find(Kind::Entry, deed.root));
    }
    routes
}

pub(super) fn to_act(setup: &Setup, slot: Slot) -> Routes {
    let weights = of_slots(&setup.script.inventory().weights, &[slot]);
    let orders = weights.into_iter().map(|span| setup.sites.line(span)).collect();
    Routes { orders, ..to(setup, &[slot], Vec::new()) }
}

fn of_slots(spans: &[(Slot, Span)], slots: &[Slot]) -> Vec<Span> {
    spans.iter().filter(|(slot, _)| slots.contains(slot)).map(|&(_, span)| span).collect()
}

/// The branches that turn away from all of these acts and calls.
fn to(setup: &Setup, slots: &[Slot], mut leads: Vec<Span>) -> Routes {
    let inventory = setup.script.inventory();
    let sites = &setup.sites;
    leads.extend(of_slots(&inventory.weights, slots));
    leads.sort_unstable();
    let mut finder = Finder { setup, leads, routes: Routes::default() };
    sites.chunk().each(|node| {
        if let Node::Block(block) = node {
            finder.block(block);
        }
    });
    let mut routes = finder.routes;
    let point = |span| Point(sites.line(span).0);
    routes
        .dead_ends
        .extend(of_slots(&inventory.cooldowns, slots).into_iter().map(|span| (point(span), 1)));

    // One of the calls that lead into an act is its draw.
    let in_draw = |deed: &&inventory::Deed| {
        deed.slot.is_some_and(|own| slots.iter().any(|it| it.draw == own.draw))
    };
    let calls = inventory
        .deeds
        .iter()
        .filter(in_draw)
        .flat_map(|deed| deed.calls.split_last())
        .flat_map(|it| it.1);
    let draws: BTreeSet<_> = calls.map(|&call| point(call)).collect();
    let is_other = |&arm: &usize| setup.acts.get(arm).is_none_or(|it| !slots.contains(it));
    let other_arms = (0..=setup.acts.len()).filter(is_other);
    routes
        .dead_ends
        .extend(other_arms.flat_map(|arm| draws.iter().map(move |&draw| (draw, arm as u32))));
    routes
}

struct Finder<'a> {
    setup: &'a Setup,
    /// In order: the calls that lead to the action, and the weights of the acts that do.
    leads: Vec<Span>,
    routes: Routes,
}

/// Whether the action can still be reached if a test fails, and if it passes.
type Hopes = [bool; 2];

impl Finder<'_> {
    fn has_lead(&self, span: Span) -> bool {
        let first = self.leads.partition_point(|lead| lead.start < span.start);
        self.leads.get(first).is_some_and(|lead| lead.start < span.end)
    }

    fn block(&mut self, block: &Block) {
        for stmt in &block.stmts {
            let StmtKind::If { arms, .. } = &stmt.kind else { continue };
            let rest = Span { start: stmt.span.end, end: block.span.end };
            arms.iter().for_each(|arm| self.arm(arm, stmt, rest));
        }
    }

    /// What follows the statement counts only against an arm that returns before it.
    fn arm(&mut self, arm: &Arm, stmt: &Stmt, rest: Span) {
        let returns =
            arm.body.stmts.last().is_some_and(|it| matches!(it.kind, StmtKind::Return(_)));
        let later = self.has_lead(Span { start: arm.body.span.end, end: stmt.span.end });
        let hopes = [later || returns && self.has_lead(rest), self.has_lead(arm.body.span)];
        self.condition(&arm.condition, hopes);
    }

    fn condition(&mut self, condition: &Expr, [failed, passed]: Hopes) {
        match &condition.kind {
            ExprKind::Paren(inner) => self.condition(inner, [failed, passed]),
            ExprKind::Unary(UnaryOp::Not, inner) => self.condition(inner, [passed, failed]),
            ExprKind::Binary(it) if matches!(it.op, BinaryOp::And | BinaryOp::Or) => {
                let goes_on = failed || passed || self.has_lead(it.right.span);
                let hopes =
                    if it.op == BinaryOp::And { [failed, goes_on] } else { [goes_on, passed] };
                self.condition(&it.left, hopes);
                self.condition(&it.right, [failed, passed]);
            }
            _ if failed != passed => {
                let site = self.setup.sites.find(Kind::Test, condition.span);
                self.routes.dead_ends.extend(site.map(|Site(site)| (Point(site), failed.into())));
            }
            _ => {}
        }
    }
}
