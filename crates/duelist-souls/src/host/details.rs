//! Puts all that a turn has done into words: each goal with its arguments, and each change to
//! memory. A change reads `subject = value`.

use duelist_core::Note;

use super::{
    Key, Turn,
    changes::{Change, Operand, Subject},
    tree::Goal,
};
use crate::{lazy::Formulas, vocabulary::Target};

impl Turn<'_> {
    pub(super) fn tell_details(&mut self) {
        if self.study().is_comparison {
            self.mention_what_was_written();
        }
        let mut formulas = self.own.terms.formulas();
        let mut details = Vec::new();
        let tree = &self.own.tree;
        let mut waiting: Vec<_> = tree[tree.root()].children.iter().rev().copied().collect();
        while let Some(id) = waiting.pop() {
            let is_battle = id.0 == tree.root().0 + 1;
            if !is_battle {
                details.push(self.goal_in_words(&tree[id], &mut formulas));
            }
            waiting.extend(tree[id].children.iter().rev());
        }
        for (subject, change) in &self.own.changes.last {
            if self.is_worth_telling(subject, change) {
                details.push(self.change_in_words(subject, &change.values, &mut formulas));
            }
        }
        for text in details {
            self.trace.note(Note::Detail { text: &text });
        }
    }

    /// A comparison may have to move an input to show that two formulas differ, or that a write is
    /// missing.
    fn mention_what_was_written(&mut self) {
        let changes = self.own.changes.last.iter();
        let written = changes.filter_map(|(subject, change)| match subject {
            Subject::Stored(key) if !key.is_of_helpers() => Some((key.clone(), change.before?)),
            _ => None,
        });
        for (key, before) in written.collect::<Vec<_>>() {
            self.stored_input(&key, before);
        }
        self.own.terms.mention_every_unknown();
    }

    /// One situation's odds leave out a write that changes nothing there. A table cannot.
    fn is_worth_telling(&self, subject: &Subject, change: &Change) -> bool {
        let is_idle = change.before.is_some_and(|before| change.values == [before.into()]);
        match subject {
            _ if self.study().is_comparison => true,
            Subject::Stored(key) if key.is_of_helpers() => change.is_repeated,
            _ => self.study().tells_inputs || !is_idle,
        }
    }

    fn goal_in_words(&self, goal: &Goal, formulas: &mut Formulas<'_>) -> String {
        let name = goal.native.map(|native| native.name);
        let name = name.or_else(|| self.setup.vocabulary.goal_name(goal.kind));
        let name = name.map_or_else(|| format!("goal {}", goal.kind), String::from);
        let given = goal.args.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let mut arguments = vec![formulas.of(goal.life)];
        for argument in &goal.args[..given] {
            arguments.push(argument.map_or_else(|| "nil".into(), |num| formulas.of(num)));
        }
        let depth = "> ".repeat((goal.depth as usize).saturating_sub(2));
        let place = if goal.depth == 1 { "top goal " } else { &depth };
        let mut text = format!("{place}{name}({})", arguments.join(", "));
        if goal.timeout_succeeds {
            text += " succeeding when its life ends";
        }
        if goal.failure_goes_on {
            text += " going on after a failure";
        }
        if let Some((slot, low, high)) = goal.range {
            text += &format!(" in range {slot} from {} to {}", formulas.of(low), formulas.of(high));
        }
        for write in &goal.deferred {
            let when = if write.on_success { "succeeds" } else { "begins" };
            text +=
                &format!(" setting {} to {} when it {when}", write.key, formulas.of(write.value));
        }
        text
    }

    fn change_in_words(
        &self,
        subject: &Subject,
        values: &[Operand],
        formulas: &mut Formulas<'_>,
    ) -> String {
        let values = values.iter().map(|value| match value {
            Operand::Num(num) => formulas.of(*num),
            Operand::Text(text) => text.clone(),
        });
        let values = values.collect::<Vec<_>>().join(", ");
        let subject = match subject {
            Subject::Initial(key) => format!("initial {key}"),
            Subject::Stored(key @ Key::OfGoal(goal, ..)) => format!("{key} of goal {goal}"),
            Subject::Stored(key) => key.to_string(),
            Subject::Variable(name) => name.clone(),
            Subject::Observers => "observers".into(),
            &Subject::Effect(target, id) => match self.setup.vocabulary.target(target.into()) {
                Target::Own => format!("observer of {id}"),
                Target::Enemy(0) => format!("observer of the rival's {id}"),
                _ => format!("observer of {id} on target {target}"),
            },
            Subject::Area(slot) => format!("observer of area {slot}"),
            Subject::Queue => "earlier goals".into(),
            Subject::Call(_, name) => return format!("{name}({values})"),
            Subject::Question(name) => format!("arguments of {name}"),
            Subject::Result => "handler's result".into(),
        };
        format!("{subject} = {values}")
    }
}
