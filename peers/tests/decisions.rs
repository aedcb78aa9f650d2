//! The comparison is fair only if every build does the same work, and the work is varied.

use duelist_peers::{BUILDS, NOTHING, Workload, state_shares};

const WORKLOAD: Workload = Workload { agents: 10, ticks: 2000 };

#[test]
fn every_build_makes_the_decisions_of_the_hand_written_one() {
    let expected = (BUILDS[0].play)(WORKLOAD).hash;
    for build in &BUILDS[1..] {
        assert_eq!((build.play)(WORKLOAD).hash, expected, "{}", build.name);
    }
    assert_ne!((NOTHING.play)(WORKLOAD).hash, expected, "the hash must follow the decisions");
}

#[test]
fn every_state_makes_a_fair_share_of_the_decisions() {
    for (state, share) in state_shares(WORKLOAD) {
        assert!((0.08..0.35).contains(&share), "{state} makes {share}");
    }
}
