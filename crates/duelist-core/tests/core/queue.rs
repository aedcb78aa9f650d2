//! The goal queue against a plain list.

use std::collections::VecDeque;

use duelist_core::{
    ActionId, Dice, Ending, Frames, Goal, GoalQueue, Lifetime, Order, Orders, Pending, Progress,
    QueueFull, SeededDice, Site,
};

fn goal(action: u32) -> Pending {
    Pending {
        goal: Goal::new(ActionId(action), &[7, -7]),
        life: Lifetime::Unlimited,
        optional: false,
    }
}

#[test]
fn zeros_are_an_empty_queue_with_room_for_at_least_one_goal() {
    let queue = GoalQueue::new(0, 2);
    let mut words = vec![0; queue.words()];
    assert!(queue.is_empty(&words) && queue.head(&words).is_none());
    assert_eq!(queue.push(&mut words, goal(0)), Ok(()));
    assert_eq!(queue.push(&mut words, goal(1)), Err(QueueFull));
    assert_eq!(queue.iter(&words).collect::<Vec<_>>(), [goal(0)]);
}

#[test]
fn the_head_is_ordered_once_and_cancelled_once() {
    let queue = GoalQueue::new(2, 2);
    let mut orders = Orders::new();
    let mut words = vec![0; queue.words()];
    queue.push(&mut words, goal(3)).unwrap();
    assert_eq!(queue.order_head(&mut words, &mut orders), Some(goal(3).goal));
    assert_eq!(queue.order_head(&mut words, &mut orders), None);
    queue.clear(&mut words, &mut orders);
    queue.clear(&mut words, &mut orders);
    assert_eq!(*orders, [Order::Start(goal(3).goal), Order::Cancel]);
}

#[derive(Default)]
struct List {
    goals: VecDeque<Pending>,
    running: bool,
    orders: Vec<Order>,
}

impl List {
    fn settle(&mut self, progress: Progress, elapsed: u32) -> Option<Ending> {
        let head = self.goals.front_mut().filter(|_| self.running)?;
        let succeeded = match (progress, &mut head.life) {
            (Progress::Running, Lifetime::Unlimited) => return None,
            (Progress::Running, Lifetime::For(left) | Lifetime::Within(left))
                if left.0 > elapsed =>
            {
                left.0 -= elapsed;
                return None;
            }
            (Progress::Running, life) => {
                self.orders.push(Order::Cancel);
                matches!(life, Lifetime::For(_))
            }
            _ => progress == Progress::Succeeded,
        };
        self.running = false;
        Some(match self.goals.pop_front()? {
            _ if succeeded => Ending::Succeeded,
            Pending { optional: true, .. } => Ending::Skipped,
            _ => {
                self.goals.clear();
                Ending::Failed
            }
        })
    }
}

#[test]
fn a_queue_behaves_as_a_list_and_equal_queues_have_equal_words() {
    let mut dice = SeededDice::new(1, 0);
    let mut below = |count: i32| dice.range(Site(0), 0, count - 1) as u32;
    let queue = GoalQueue::new(4, 2);
    let mut words = vec![0; queue.words()];
    let mut list = List::default();
    for _ in 0..20_000 {
        let mut orders = Orders::new();
        match below(12) {
            0..=2 => {
                let time = Frames(1 + below(5));
                let life = [Lifetime::Unlimited, Lifetime::For(time), Lifetime::Within(time)];
                let new = Pending {
                    life: life[below(3) as usize],
                    optional: below(2) == 0,
                    ..goal(below(99))
                };
                let fits = list.goals.len() < 4;
                assert_eq!(queue.push(&mut words, new).is_ok(), fits);
                list.goals.extend(fits.then_some(new));
            }
            3..=6 => {
                queue.order_head(&mut words, &mut orders);
                let head =
                    list.goals.front().filter(|_| !std::mem::replace(&mut list.running, true));
                list.orders.extend(head.map(|head| Order::Start(head.goal)));
            }
            7..=10 => {
                let ended = [Progress::Succeeded, Progress::Failed].get(below(5) as usize).copied();
                let progress = ended.unwrap_or_default();
                let elapsed = below(4);
                let ending = queue.settle(&mut words, progress, Frames(elapsed), &mut orders);
                assert_eq!(ending, list.settle(progress, elapsed));
            }
            _ => {
                queue.clear(&mut words, &mut orders);
                list.orders.extend(std::mem::take(&mut list.running).then_some(Order::Cancel));
                list.goals.clear();
            }
        }
        assert_eq!(*orders, std::mem::take(&mut list.orders));
        assert_eq!(queue.iter(&words).collect::<VecDeque<_>>(), list.goals);
        let mut fresh = vec![0; queue.words()];
        list.goals.iter().for_each(|&goal| queue.push(&mut fresh, goal).unwrap());
        if list.running {
            queue.order_head(&mut fresh, &mut Orders::new());
        }
        assert_eq!(words, fresh);
    }
}
