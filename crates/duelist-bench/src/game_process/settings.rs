//! A game's own numbers, which `--set world.KEY=VALUE` reaches.

use duelist_lang::Diagnostic;
use serde_json::{Map, Number, Value as Json};

/// What the key of a game's own setting starts with.
pub(crate) const SETTING_PREFIX: &str = "world.";

/// The settings that a game's `hello` declares, with their present values.
#[derive(Clone, Debug, Default)]
pub(super) struct GameSettings(pub Map<String, Json>);

impl GameSettings {
    /// Reads `text` as a value of the same kind as the game's default.
    pub(super) fn set(&mut self, key: &str, text: &str) -> Result<(), Diagnostic> {
        let text = text.trim();
        let (value, expected) = match self.get(key)? {
            Json::Number(_) => (text.parse::<Number>().ok().map(Json::from), "a plain number"),
            Json::Bool(_) => (text.parse::<bool>().ok().map(Json::from), "`true` or `false`"),
            Json::String(_) => (Some(text.into()), "text"),
            _ => (serde_json::from_str(text).ok(), "JSON"),
        };
        let value = value.ok_or_else(|| {
            Diagnostic::new(format!("`{SETTING_PREFIX}{key}` takes {expected}, not `{text}`"))
        })?;
        self.0.insert(key.into(), value);
        Ok(())
    }

    /// The present value, as it would be typed.
    pub(super) fn text(&self, key: &str) -> Result<String, Diagnostic> {
        Ok(match self.get(key)? {
            Json::String(text) => text.clone(),
            other => other.to_string(),
        })
    }

    fn get(&self, key: &str) -> Result<&Json, Diagnostic> {
        self.0.get(key).ok_or_else(|| {
            Diagnostic::new(format!("the game has no setting called `{key}`"))
                .help("a game lists its `settings` in its `hello`")
                .suggest(key, self.0.keys())
        })
    }
}
