//! The people who give orders in place of brains.

use std::collections::VecDeque;

use duelist_core::{Frames, Goal, Order, Orders, Progress, Schema, Seat, View};

use crate::{Command, Input};

/// A person who may take over one seat, through [`Input::Orders`] and [`Input::Release`].
#[derive(Default)]
pub(super) struct Player {
    pub waiting: VecDeque<Input>,
    pub is_in_charge: bool,
    /// Orders that the fighter has no action for.
    pub misfits: Vec<Input>,
}

impl Player {
    pub(super) fn seat_of(input: &Input) -> Option<Seat> {
        let (Input::Orders { seat, .. } | Input::Release { seat, .. }) = *input else {
            return None;
        };
        Some(seat)
    }

    /// Whether the person has this turn. Orders for a frame with no turn in it are dropped.
    pub(super) fn take_turn(
        &mut self,
        now: Frames,
        schema: &Schema,
        view: &mut View<'_>,
        orders: &mut Orders,
    ) -> bool {
        orders.clear();
        while let Some(input) = self.waiting.pop_front_if(|input| input.frame() <= now) {
            let Input::Orders { frame, cancel, ref commands, .. } = input else {
                if std::mem::take(&mut self.is_in_charge) {
                    view.started = false;
                    view.progress = Progress::Failed;
                }
                continue;
            };
            self.is_in_charge = true;
            match read(cancel, commands, schema) {
                Some(given) if frame == now => *orders = given,
                Some(_) => {}
                None => self.misfits.push(input),
            }
        }
        self.is_in_charge
    }
}

fn read(cancel: bool, commands: &[Command], schema: &Schema) -> Option<Orders> {
    let mut orders = Orders::new();
    if cancel {
        orders.push(Order::Cancel);
    }
    for Command { action, args } in Some(commands).filter(|all| all.len() <= Orders::MAX_INSTANT)? {
        let id = schema.action(action)?;
        let action = &schema.actions()[id.index()];
        let defaults = action.params.get(args.len()..)?.iter().map(|param| param.default);
        let args: Option<Vec<_>> = args.iter().copied().map(Some).chain(defaults).collect();
        let goal = Goal::new(id, &args?);
        orders.push(if action.instant { Order::Do(goal) } else { Order::Start(goal) });
    }
    Some(orders)
}
