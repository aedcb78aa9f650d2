//! Wide numbers in saved files.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// A number that is saved as hexadecimal text. JavaScript and Lua would round it as a number of JSON,
/// and TOML has no room for it.
pub(crate) struct Hex(pub u128);

impl Serialize for Hex {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{:x}", self.0))
    }
}

impl<'de> Deserialize<'de> for Hex {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Hex, D::Error> {
        let number = u128::from_str_radix(&String::deserialize(deserializer)?, 16);
        number.map(Hex).map_err(|_| D::Error::custom("expected up to 32 hexadecimal digits"))
    }
}
