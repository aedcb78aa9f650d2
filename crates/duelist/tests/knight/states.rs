//! The knight is the designer's machine, and every state, move and exit of it happens in play.

use std::collections::BTreeSet;

use duelist::{
    Duel, Frames, Seat,
    brain::{Brain, Note, Remember},
    fight::Observer,
    graph::Layer,
    world::{Entry, Examine, Kind, Orders, View, World},
};

use crate::knight::{DUELS, FIXED, against};

const KNIGHT: Seat = Seat(0);

/// The designer's diagram. Idle leads to "a battle state", which here is Adjust.
const DESIGNERS_EXITS: [(&str, &[&str]); 6] = [
    ("Idle", &["Adjust"]),
    ("Adjust", &["Attack"]),
    ("Attack", &["Defend", "Break", "Attack", "Periodic"]),
    ("Defend", &["Defend", "Attack", "Periodic"]),
    ("Break", &["Attack", "Adjust"]),
    ("Periodic", &["Attack", "Adjust", "Periodic"]),
];

const OUR_EXITS: [(&str, &[&str]); 2] = [("any state", &["Idle"]), ("Attack", &["Adjust"])];

/// By the names of the states and moves.
#[derive(Default)]
struct Seen {
    transitions: BTreeSet<(String, String)>,
    moves: BTreeSet<(String, String)>,
    /// The moves that it began against a guard.
    answers_to_a_guard: BTreeSet<String>,
}

/// Watches the knight through one fight.
struct Watcher<'a> {
    duel: &'a Duel,
    seen: &'a mut Seen,
    state: &'a str,
    /// It has made a move or a block since it entered the state.
    acted: bool,
    guarding: usize,
    sees_guard: bool,
}

impl<'a> Watcher<'a> {
    fn new(duel: &'a Duel, seen: &'a mut Seen) -> Self {
        let guarding = duel.brains()[0].schema().sense("rival.guarding").unwrap().offset as usize;
        Watcher { duel, seen, state: "Idle", acted: false, guarding, sees_guard: false }
    }

    fn go(&mut self, to: &'a str) {
        let from = if to == "Idle" { "any state" } else { self.state };
        self.seen.transitions.insert((from.into(), to.into()));
        self.state = to;
    }

    /// To act twice in one stay is to take the state's transition to itself.
    fn act(&mut self) {
        if std::mem::replace(&mut self.acted, true) {
            self.go(self.state);
        }
    }
}

impl Observer for Watcher<'_> {
    const DETAILED: bool = true;

    fn entry(&mut self, _: Frames, entry: Entry) {
        if entry.seat == KNIGHT && entry.kind == Kind::Move {
            let name = &self.duel.world().cast()[0].moves[entry.subject as usize].name;
            self.seen.moves.insert((self.state.into(), name.clone()));
            self.seen.answers_to_a_guard.extend(self.sees_guard.then(|| name.clone()));
            self.act();
        }
    }

    /// The log has only the state that a turn ends in, and would miss those that it passes through.
    fn note(&mut self, _: Frames, seat: Seat, note: Note<'_>) {
        if let (KNIGHT, Note::Became { to, .. }) = (seat, note) {
            self.go(&self.duel.brains()[0].states()[to.index()]);
            self.acted = false;
        }
    }

    fn turn(&mut self, _: Frames, seat: Seat, view: &View<'_>, _: &Orders) {
        if seat == KNIGHT {
            self.sees_guard = view.senses[self.guarding] != 0;
            if self.state == "Defend" {
                self.act();
            }
        }
    }
}

fn pairs(table: &[(&str, &[&str])]) -> BTreeSet<(String, String)> {
    let rows = table.iter().flat_map(|&(from, all)| all.iter().map(move |&to| (from, to)));
    rows.map(|(from, to)| (from.into(), to.into())).collect()
}

#[test]
fn its_graph_is_the_designers_diagram_with_two_exits_marked_as_ours() {
    let graph = against("amateur").graph(KNIGHT).only(Layer::States);
    let name = |id| graph.nodes.iter().find(|node| node.id == id).unwrap().label.clone();
    let mut designers = BTreeSet::new();
    let mut ours = BTreeSet::new();
    for edge in &graph.edges {
        let exits = if edge.label.starts_with("ours_") { &mut ours } else { &mut designers };
        assert!(exits.insert((name(edge.from), name(edge.to))), "drawn twice: {edge:?}");
    }
    assert_eq!(designers, pairs(&DESIGNERS_EXITS));
    assert_eq!(ours, pairs(&OUR_EXITS));
}

#[test]
fn nothing_is_dead() {
    let mut seen = Seen::default();
    for player in FIXED.into_iter().chain(["reader", "runner"]) {
        let duel = against(player);
        for seed in 0..DUELS {
            duel.fight(seed).finish(&mut Watcher::new(&duel, &mut seen)).unwrap();
        }
    }
    // Break goes on until the guard drops, which the diagram does not draw as an exit.
    assert!(seen.transitions.remove(&("Break".into(), "Break".into())));
    assert_eq!(seen.transitions, &pairs(&DESIGNERS_EXITS) | &pairs(&OUR_EXITS));
    let moves = pairs(&[
        ("Attack", &["normal_slash"]),
        ("Break", &["heavy_slash", "combo_slash"]),
        ("Periodic", &["combo_slash", "charged_slash", "recover_stamina"]),
    ]);
    // A knight that is out of breath rests in any of the three.
    seen.moves.retain(|(state, name)| state == "Periodic" || name != "recover_stamina");
    assert_eq!(seen.moves, moves);
    assert!(seen.answers_to_a_guard.contains("normal_slash"), "it may slash on against a guard");
}

#[test]
fn a_knight_left_alone_heals_and_forgets_its_slashes() {
    let duel = against("runner");
    let knight = &duel.brains()[0];
    let offsets = ["health", "stamina"].map(|name| knight.schema().sense(name).unwrap().offset);
    let fresh = offsets.map(|at| duel.world().senses(&duel.world().start(), KNIGHT)[at as usize]);
    let mut escapes = 0;
    for seed in 0..20 {
        let (mut fight, mut worn) = (duel.fight(seed), false);
        while fight.step(&mut ()).unwrap().is_none() {
            let now = offsets.map(|at| duel.world().senses(fight.state(), KNIGHT)[at as usize]);
            let state = knight.state(fight.mind(KNIGHT)).unwrap();
            if knight.states()[state.index()] == "Idle" {
                assert_eq!(now, fresh);
                assert_eq!(knight.save(fight.mind(KNIGHT)).variables["slashes"], "0");
                escapes += u32::from(worn);
            }
            worn = now[0] < fresh[0] && now[1] < fresh[1];
        }
    }
    assert!(escapes > 0, "the runner never got away from a worn knight");
}
