//! The progress bar of a long job, and Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::output;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The flag that Ctrl-C sets from now on. A second Ctrl-C ends the program at once.
pub(crate) fn interrupt_flag() -> &'static AtomicBool {
    // Without a handler Ctrl-C still stops the program, only with no report.
    ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Relaxed) {
            std::process::exit(output::INTERRUPTED.into());
        }
    })
    .ok();
    &INTERRUPTED
}

/// Something to call with the `things` that are done and those expected. It draws on standard error
/// if that is a terminal, and clears its line when it is dropped.
pub(crate) fn bar_of(things: &str) -> impl Fn(u64, u64) + Sync + use<> {
    let template = format!("{{wide_bar}} {{human_pos}} / {{human_len}} {things}, {{eta}} left");
    let style = ProgressStyle::with_template(&template).unwrap_or(ProgressStyle::default_bar());
    let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
    move |played, expected| {
        if !bar.is_hidden() {
            if bar.length() != Some(expected) {
                bar.set_length(expected);
            }
            bar.set_position(played.max(bar.position()));
        }
    }
}
