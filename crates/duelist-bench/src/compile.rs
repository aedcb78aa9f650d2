//! Compiles the brains of one fight.

use duelist_core::{Seat, World};
use duelist_lab::Entrant;
use duelist_lang::{Diagnostic, Diagnostics};

use crate::{AnyBrain, Arena, BrainSource, sheet::Sheet};

/// The most source that one fight's different programs may have. Two of the largest brains would not
/// fit in 1 GiB together.
const MAX_BYTES: usize = 10 << 20;

/// A brain for each seat. Fighters with the same file, parameters and schema share a program.
pub(crate) fn compile_brains(
    entrants: &[Entrant],
    sheets: &[Sheet],
    arena: &Arena,
) -> Result<Vec<AnyBrain>, Diagnostics> {
    let are_twins = |one: usize, other: usize| {
        !sheets[one].kinds.source.depends_on_arena()
            && entrants[one].file == entrants[other].file
            && sheets[one].tuning == sheets[other].tuning
            && arena.cast()[one].schema == arena.cast()[other].schema
    };
    let earlier_twin = |at: usize| (0..at).find(|&earlier| are_twins(earlier, at));
    let different = (0..sheets.len()).filter(|&at| earlier_twin(at).is_none());
    check_size(different.map(|at| &*sheets[at].kinds.source))?;

    let mut compiled: Vec<Result<AnyBrain, Diagnostics>> = Vec::new();
    for (at, sheet) in sheets.iter().enumerate() {
        compiled.push(match earlier_twin(at) {
            Some(twin) => compiled[twin].clone(),
            None => sheet.kinds.source.compile(arena, Seat(at as u8), &sheet.settings),
        });
    }
    super::all(compiled.into_iter())
}

fn check_size<'a>(sources: impl Iterator<Item = &'a dyn BrainSource>) -> Result<(), Diagnostic> {
    if sources.map(BrainSource::size).sum::<usize>() > MAX_BYTES {
        let limit = MAX_BYTES >> 20;
        let message =
            format!("the brains of this fight are together over the limit of {limit} MiB");
        return Err(Diagnostic::new(message)
            .help("a brain counts again for each setting of its parameters"));
    }
    Ok(())
}
