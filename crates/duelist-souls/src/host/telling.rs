//! What a traced script tells of its steps. The first argument of each call is a site.

use duelist_core::{Note, Point, Site};

use super::{Turn, numbers::plain};
use crate::{
    sites::{NO_VALUE, thousandths},
    vm::Call,
};

fn site_given(call: &Call<'_>) -> Site {
    Site(plain(call.arg(0)).unwrap_or(0.0) as u32)
}

impl Turn<'_> {
    pub(super) fn reached(&mut self, call: &Call<'_>) {
        self.reach(site_given(call));
    }

    fn reach(&mut self, site: Site) {
        self.own.reached = site;
        self.trace.note(Note::Reached { site });
    }

    /// A helper may call one function after another, with no statement of the script between them
    /// to show that the first has returned. So the line that they are called from is told again.
    pub(super) fn enter(&mut self, call: &Call<'_>) {
        let caller =
            call.lines().nth(1).filter(|&line| !self.setup.sites.is_on(self.own.reached, line));
        caller.into_iter().for_each(|line| self.reach(Site(line)));
        self.reach(site_given(call));
    }

    pub(super) fn tested(&mut self, call: &Call<'_>) {
        let site = site_given(call);
        let passed = call.arg(1).as_boolean() == Some(true);
        let [value, pivot] = [2, 3].map(|at| plain(call.arg(at)).map_or(NO_VALUE, thousandths));
        self.trace.note(Note::Test { site, point: Point(site.0), value, pivot, passed });
    }
}
