//! Finds states whose rules, for some senses, pass the fighter round for ever.

use std::collections::{BTreeMap, BTreeSet};

use duelist_core::{Site, StateId};

use super::{
    facts::Ways,
    walk::{Seen, Walker},
};

/// For each set of states that makes a lap, the rule that closes it and the states in their order.
pub(super) type Laps = BTreeMap<BTreeSet<StateId>, (Site, Vec<StateId>)>;

impl Walker<'_> {
    /// Only laps that are sure to go on are found: no roll decides them, and no variable that
    /// changes along the way.
    pub(super) fn endless_laps(mut self, seen: &Seen) -> Laps {
        let tree = &*self.program.tree;
        let mut laps = Laps::new();
        self.restless.clone_from(&seen.restless);
        for &state in seen.states.iter().filter(|state| state.index() < tree.states.len()) {
            if !self.may_expand() {
                break;
            }
            let mut ways = self.symbols.start();
            self.put_in(state, &mut ways);
            let rules = tree.always.rules.iter();
            let ways = rules.fold(ways, |ways, rule| self.branch(&rule.condition, ways).1);
            self.go_round(&mut vec![state], ways, seen, &mut laps);
        }
        laps
    }

    fn go_round(&mut self, lap: &mut Vec<StateId>, mut ways: Ways, seen: &Seen, laps: &mut Laps) {
        let here = lap[lap.len() - 1];
        self.put_in(here, &mut ways);
        for rule in &self.program.tree.states[here.index()].rules {
            if ways.is_empty() || !self.may_expand() {
                return;
            }
            let (mut taken, passed) = self.branch(&rule.condition, ways);
            taken.retain(|way| way.is_certain && !seen.diverted.contains(&rule.site));
            match rule.target.filter(|&to| to != here && !taken.is_empty()) {
                Some(to) if to == lap[0] => note(laps, rule.site, lap),
                Some(to) if !lap.contains(&to) => {
                    lap.push(to);
                    self.nested(|walker| walker.go_round(lap, taken, seen, laps));
                    lap.pop();
                }
                _ => {}
            }
            ways = passed;
        }
    }
}

/// A lap can be found from each of its states, and is kept once.
fn note(laps: &mut Laps, site: Site, lap: &[StateId]) {
    laps.entry(lap.iter().copied().collect()).or_insert_with(|| (site, lap.to_vec()));
}
