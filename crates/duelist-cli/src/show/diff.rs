//! What an edit changed.

use duelist::{
    question::{DiffAnswer, Moment, Versions},
    world::World,
};

use super::{notes, odds, plain, provisos, report, title};

pub(crate) fn page(answer: &DiffAnswer, versions: &Versions, moment: &Moment) -> String {
    let mut page = title(&format!("A is {}, and B is {}", answer.a, answer.b)) + "\n\n";
    page += &match &answer.no_table {
        Some(reason) => format!("There is no table to compare: {}.\n", plain(reason)),
        None => odds::changes(&answer.cells, moment),
    };
    page += "\n";
    if let Some(win_rate) = &answer.win_rate {
        let rivals = versions.a.world().cast()[1..].iter().map(|rival| rival.name.as_str());
        page += &report::paired(win_rate, &Vec::from_iter(rivals).join(", "));
    }
    page + &provisos::errors(&answer.errors) + &notes(&provisos::notes(&answer.provisos))
}
