//! What a batch never got to.

use duelist::sim::{Coverage, Gap, PassageKind};

use super::{Grid, grouped, plain, title, wrapped};

/// The most characters of a brain's text that a row quotes.
const QUOTED: usize = 70;

pub(crate) fn coverage(coverage: &Coverage, fighter: &str) -> String {
    let [reached, total] = [coverage.reached, coverage.total].map(|count| grouped(count as u64));
    let mut page = format!("\n{}\n", title(&format!("Coverage of {fighter}")));
    page +=
        &format!("The fights reached {reached} of {total} statements, arms, rules and handlers");
    page += &coverage
        .unreached
        .first()
        .map_or(".\n".into(), |gap| format!(" in {}.\n", plain(&gap.file)));
    let mut grid = Grid::new([">Lines", "Never", "Text"]);
    coverage.unreached.iter().for_each(|gap| grid.row(row(gap)));
    page += &grid.paragraph();
    let lists = [
        ("Moves never used", &coverage.moves_never),
        ("Moves never used twice in a fight", &coverage.moves_once),
    ];
    for (heading, moves) in lists.into_iter().filter(|(_, moves)| !moves.is_empty()) {
        page += &format!("\n{}\n{}", title(heading), wrapped(moves));
    }
    page
}

fn row(Gap { kind, line, last_line, text, .. }: &Gap) -> [String; 3] {
    let lines = if line == last_line { line.to_string() } else { format!("{line}-{last_line}") };
    let never = match kind {
        PassageKind::Arm => "chosen",
        PassageKind::Rule => "applied",
        PassageKind::Statement => "reached",
        _ => "run",
    };
    let cut = text.char_indices().nth(QUOTED).map(|(at, _)| format!("{}...", &text[..at]));
    [lines, never.into(), cut.unwrap_or_else(|| text.clone())]
}
