//! The fingerprint of a fight or a batch.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Equal for equal fights, on every platform. It is written as 16 hexadecimal digits, because many
/// JSON readers cannot hold a 64-bit number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct FightHash(pub u64);

impl fmt::Display for FightHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<FightHash> for String {
    fn from(hash: FightHash) -> String {
        hash.to_string()
    }
}

impl TryFrom<String> for FightHash {
    type Error = String;

    fn try_from(text: String) -> Result<FightHash, String> {
        u64::from_str_radix(&text, 16).map(FightHash).map_err(|_| format!("`{text}` is not a hash"))
    }
}
