//! What a script asks for that the host must assume, approximate or do without.

use super::usage::Usage;
use crate::{
    Assumption, AssumptionKind,
    api::{DEFAULTS, is_built_in, method_names},
    assume::{self, NAMED_DISTANCES},
    catalogue::{COMMON_PREFIX, Native},
    host::RAISED,
    library::Scope,
    lint::spelling::meant,
    vocabulary::TARGETS,
};

/// The methods of a string.
const OF_STRINGS: &str = "byte find format gfind gmatch gsub len lower match rep reverse sub upper";

/// Everything that the script's results rest on, at its default.
pub(super) fn assumptions(usage: &Usage, scope: &Scope, asks_rival: bool) -> Vec<Assumption> {
    let answer = |key, value, about| Assumption::new(AssumptionKind::Answer, key, value, about);
    let mut all: Vec<_> = assume::open_points(scope.game).collect();
    all.extend(
        usage.methods.iter().filter(|name| is_neutral(name, usage)).map(|it| assume::of_method(it)),
    );

    let is_absent = |name: &str| {
        (name.starts_with("TARGET_") && !name.starts_with("TARGET_ANGLE")
            || name.starts_with("POINT_"))
            && !TARGETS[..4].iter().any(|(known, _)| *known == name)
            && name != "TARGET_NONE"
    };
    if usage.globals.iter().any(|name| is_absent(name)) {
        all.push(assume::absent_distance());
    }
    if asks_rival {
        all.push(assume::rival_effects());
    }
    for (name, metres) in NAMED_DISTANCES.into_iter().filter(|(name, _)| usage.has(name)) {
        all.push(answer(name, metres, "in metres; the game has it from NpcThinkParam"));
    }
    if scope.common.is_none() {
        let unassigned = usage.globals.iter().filter(|name| {
            name.starts_with("GOAL_")
                && !usage.assigned.contains(*name)
                && !scope.defines(name)
                && !is_misspelt_goal(name, scope)
        });
        let about = "the script does not assign this id, so aicommon must";
        all.extend(
            unassigned.map(|name| Assumption::new(AssumptionKind::GoalId, name, "true", about)),
        );
    }
    all
}

/// A near miss of a known method is left to raise its error.
fn is_neutral(name: &str, usage: &Usage) -> bool {
    let is_own = || usage.fields.contains(name) || OF_STRINGS.split(' ').any(|own| own == name);
    let is_slip = || meant(name, method_names()).is_some();
    DEFAULTS.contains_key(name) || !(is_built_in(name) || is_own() || is_slip())
}

fn is_unwritten(goal: &str, usage: &Usage, scope: &Scope) -> bool {
    goal.starts_with(COMMON_PREFIX)
        && !scope.library.has_goal(goal)
        && scope.file_registering(goal).is_none()
        && !usage.assigned.contains(goal)
        && !is_misspelt_goal(goal, scope)
}

/// It is left nil, as it is in the game.
fn is_misspelt_goal(name: &str, scope: &Scope) -> bool {
    name.starts_with(COMMON_PREFIX) && meant(name, scope.library.goals()).is_some()
}

pub(super) fn lacking(usage: &Usage, scope: &Scope) -> Vec<String> {
    let methods =
        usage.methods.iter().filter(|it| is_neutral(it, usage) && !DEFAULTS.contains_key(&***it));
    let goals = usage.globals.iter().filter(|name| is_unwritten(name, usage, scope));
    methods.chain(goals).map(|name| name.to_string()).collect()
}

/// Sentences about what nothing can be set for.
pub(super) fn shortfalls(usage: &Usage, scope: &Scope) -> Vec<String> {
    let named = |prefix| {
        usage.globals.iter().filter_map(move |name| Some((name, name.strip_prefix(prefix)?)))
    };
    let rough =
        named(COMMON_PREFIX).filter(|(name, _)| Native::named(name).is_some_and(|it| it.rough));
    let unwritten = named(COMMON_PREFIX).filter(|(name, _)| is_unwritten(name, usage, scope));
    let silent =
        named("INTERUPT_").filter(|(name, kind)| scope.defines(name) && !RAISED.contains(kind));
    let lists: [(&str, Vec<_>); 3] = [
        ("The ring only approximates these goals", rough.collect()),
        (
            "Duelist lacks these goals, so they raise an error; `--common` may have them",
            unwritten.collect(),
        ),
        (
            "These interrupts never come in the ring, though `odds --on` asks about them",
            silent.collect(),
        ),
    ];
    let sentence = |(words, names): (&str, Vec<(_, &str)>)| {
        let names: Vec<_> = names.into_iter().map(|(_, short)| short).collect();
        (!names.is_empty()).then(|| format!("{words}: {}.", names.join(", ")))
    };
    let weapon = usage.has("Common_NPC_AI_GetWeponParam").then(|| {
        "Every weapon has the reach and cost that the game gives to an unknown one.".into()
    });
    lists.into_iter().filter_map(sentence).chain(weapon).collect()
}
