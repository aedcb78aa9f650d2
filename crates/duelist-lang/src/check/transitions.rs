//! Refuses states that are bound to pass the fighter round for ever. Games load brains, so this looks
//! only at rules whose conditions are constants.

use super::Checker;
use crate::ir::Rule;

impl Checker<'_> {
    /// Finds states that always pass straight on to one another. A chain that is endless only for
    /// some senses is caught when it runs.
    pub(super) fn refuse_endless_transitions(&mut self) {
        let Some(ways) = self.errors.is_empty().then(|| self.ways_out()) else { return };
        let mut leading_to = vec![Vec::new(); ways.len()];
        for (from, rules) in ways.iter().enumerate() {
            let targets = rules.iter().filter_map(|rule| rule.target);
            targets.for_each(|to| leading_to[to.index()].push(from));
        }
        let mut can_rest: Vec<_> = ways.iter().map(|rules| rules.is_empty()).collect();
        let mut found: Vec<_> = (0..ways.len()).filter(|&state| can_rest[state]).collect();
        while let Some(state) = found.pop() {
            let before = leading_to[state].iter().copied();
            found.extend(before.filter(|&from| !std::mem::replace(&mut can_rest[from], true)));
        }
        let Some(trapped) = can_rest.iter().position(|&rests| !rests) else { return };
        let last_rule = |state: usize| ways[state].last();
        let next = |&state: &usize| Some(last_rule(state)?.target?.index());
        let mut walk = std::iter::successors(Some(trapped), next).skip(ways.len());
        let start = walk.next().unwrap_or(trapped);
        let lap =
            [start].into_iter().chain(walk.take_while(|&state| state != start)).chain([start]);
        let lap: Vec<_> = lap.map(|state| self.brain.state_names[state].as_str()).collect();
        let place =
            last_rule(start).map(|rule| self.source.place(self.brain.sites[rule.site.index()]));
        let fault = crate::machine::fault::endless_transitions(&lap, place);
        self.errors.push(crate::Diagnostic::from(fault).coded("endless-transitions"));
    }

    /// For each state, the rules by which it is sure to leave; none if it may stay.
    fn ways_out(&self) -> Vec<&[Rule]> {
        let is_sure = |rule: &Rule| rule.condition.constant(&self.brain.constants) == Some(1);
        let ways = self.brain.states.iter().enumerate().map(|(state, behaviour)| {
            let rules = &behaviour.rules[..=behaviour.rules.iter().position(is_sure)?];
            let leaves = |rule: &Rule| {
                rule.target.is_some_and(|to| to.index() != state)
                    && !self.diverted.contains(&rule.site)
            };
            rules.iter().all(leaves).then_some(rules)
        });
        ways.map(Option::unwrap_or_default).collect()
    }
}
