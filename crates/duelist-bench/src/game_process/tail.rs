//! The end of what a game has printed, kept for an error to show.

use std::sync::{Arc, Mutex, PoisonError};

const KEPT_BYTES: usize = 16 << 10;

/// A longer line is cut to this many characters.
const LINE_WIDTH: usize = 240;

/// The last bytes of one stream. Clones share them.
#[derive(Clone, Default)]
pub(super) struct Tail(Arc<Mutex<Vec<u8>>>);

impl Tail {
    pub(super) fn add(&self, bytes: &[u8]) {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.extend_from_slice(bytes);
        if kept.len() > 2 * KEPT_BYTES {
            let surplus = kept.len() - KEPT_BYTES;
            kept.drain(..surplus);
        }
    }

    /// The last `count` lines that are not blank, indented under a heading. Empty if there are none.
    pub(super) fn quote(&self, heading: &str, count: usize) -> Vec<String> {
        let kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let text = String::from_utf8_lossy(&kept);
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        let mut quoted: Vec<_> = lines.rev().take(count).map(indented).collect();
        if !quoted.is_empty() {
            quoted.push(heading.into());
        }
        quoted.reverse();
        quoted
    }
}

fn indented(line: &str) -> String {
    format!("  {}", clipped(&line.replace('\t', "    ")))
}

/// `text`, cut to a length that an error can show.
pub(super) fn clipped(text: &str) -> String {
    match text.char_indices().nth(LINE_WIDTH) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}
