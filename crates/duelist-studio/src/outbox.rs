//! Sends replies to a tab.

use duelist::Diagnostics;
use tokio::sync::mpsc::Sender;

use crate::protocol::{Notice, NoticeLevel, Reply};

/// The way to one tab. What is sent after the tab has closed is dropped.
#[derive(Clone)]
pub(crate) struct Outbox(pub Sender<String>);

impl Outbox {
    pub(crate) fn send(&self, reply: Reply) {
        let text = serde_json::to_string(&reply).expect("a reply is plain data with text keys");
        self.0.blocking_send(text).ok();
    }

    /// Shows a remark.
    pub(crate) fn tell(&self, text: impl Into<String>) {
        let notice = Notice { level: NoticeLevel::Info, text: text.into(), about: None };
        self.send(Reply::Notice(notice));
    }

    /// Says why a request of the type `about` failed.
    pub(crate) fn refuse(&self, about: Option<&str>, errors: impl Into<Diagnostics>) {
        let errors = errors.into();
        let Some(error) = errors.first() else { return };
        let text = match error.advice() {
            Some(help) => format!("{}; {help}", error.message()),
            None => error.message().into(),
        };
        let about = about.map(String::from);
        self.send(Reply::Notice(Notice { level: NoticeLevel::Error, text, about }));
    }
}
