//! The messages of the protocol.

use duelist_core::{Finish, Frames, Schema, Side};
use duelist_lang::Diagnostic;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value as Json};

use super::tail::clipped;

/// The version of the protocol that this release speaks.
const PROTOCOL: u32 = 1;

/// A game's first message. Unknown fields are passed over, so that a later version is refused by name.
#[derive(Clone, Debug, Deserialize)]
pub(super) struct Hello {
    protocol: Whole,
    world: Option<String>,
    tick_rate: Option<Whole>,
    /// The game's own numbers that can be set, each with its default.
    pub settings: Option<Map<String, Json>>,
}

/// What a game says in a fight. An optional field may be `null`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum FromGame {
    Turn(Turn),
    Hit(Hit),
    End(End),
}

/// Asks for one agent's orders.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Turn {
    pub frame: Whole,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<Whole>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub senses: Option<Map<String, Json>>,
    #[serde(skip_serializing_if = "is_empty")]
    pub events: Option<Vec<NamedEvent>>,
    #[serde(skip_serializing_if = "is_not_true")]
    pub started: Option<bool>,
    #[serde(skip_serializing_if = "is_not_true")]
    pub succeeded: Option<bool>,
    #[serde(skip_serializing_if = "is_not_true")]
    pub failed: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub committed: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub elapsed: Option<Whole>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an event such as {\"name\": \"hurt\", \"value\": 5}")]
pub(super) struct NamedEvent {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Json>,
}

/// Says that an agent's action has dealt damage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Hit {
    pub frame: Whole,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<Whole>,
    pub action: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Whole>,
    pub damage: Whole,
    pub health: Whole,
}

/// Ends the fight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct End {
    pub frame: Whole,
    pub winner: Option<Side>,
    #[serde(skip_serializing_if = "Option::is_none")]
    finish: Option<Ending>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Ending {
    Knockout,
    Time,
}

/// What the bench says.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum ToGame<'a> {
    Start { seed: i32, agents: Vec<NamedAgent<'a>>, settings: &'a Map<String, Json> },
    Orders { orders: Vec<NamedOrder<'a>> },
}

#[derive(Serialize)]
pub(super) struct NamedAgent<'a> {
    pub name: &'a str,
    pub side: Side,
}

#[derive(Serialize)]
#[serde(tag = "order", rename_all = "snake_case")]
pub(super) enum NamedOrder<'a> {
    Start { action: &'a str, args: Map<String, Json> },
    Cancel,
    Do { action: &'a str, args: Map<String, Json> },
}

/// A whole number from 0 up. `12.0` is one too, since some languages write no other kind.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Json")]
pub(super) struct Whole(pub u32);

impl TryFrom<Json> for Whole {
    type Error = String;

    fn try_from(json: Json) -> Result<Whole, String> {
        const MOST: f64 = 1e9;
        match json.as_f64() {
            Some(number) if number.fract() == 0.0 && (0.0..=MOST).contains(&number) => {
                Ok(Whole(number as u32))
            }
            _ => Err(format!("`{json}` is not a whole number from 0 to {MOST}")),
        }
    }
}

impl Hello {
    pub(super) fn read(line: &[u8]) -> Result<Hello, Diagnostic> {
        #[derive(Deserialize)]
        #[serde(tag = "type", rename_all = "snake_case")]
        enum First {
            Hello(Hello),
        }
        let First::Hello(hello) = read(line).map_err(|error| {
            error.help(r#"a game begins with {"type": "hello", "protocol": 1, "world": "NAME"}"#)
        })?;
        match hello.protocol {
            Whole(PROTOCOL) => Ok(hello),
            Whole(other) => Err(Diagnostic::new(format!(
                "the game speaks version {other} of the protocol, and this release speaks {PROTOCOL}"
            ))),
        }
    }

    /// Refuses a game of another world than that of `schema`.
    pub(super) fn check(&self, schema: &Schema) -> Result<(), Diagnostic> {
        let wanted = schema.world();
        let message = match (&self.world, self.tick_rate) {
            (None, _) => {
                format!("the game's `hello` names no `world`; the brain is for `{wanted}`")
            }
            (Some(world), _) if world != wanted => {
                format!("the game's world is `{}`, but the brain is for `{wanted}`", clipped(world))
            }
            (_, Some(Whole(rate))) if rate != schema.tick_rate() => format!(
                "the game runs {rate} frames a second, but the schema of `{wanted}` says {}",
                schema.tick_rate()
            ),
            _ => return Ok(()),
        };
        Err(Diagnostic::new(message))
    }
}

impl FromGame {
    pub(super) fn read(line: &[u8]) -> Result<FromGame, Diagnostic> {
        read(line)
    }

    pub(super) fn frame(&self) -> Frames {
        let (FromGame::Turn(Turn { frame, .. })
        | FromGame::Hit(Hit { frame, .. })
        | FromGame::End(End { frame, .. })) = self;
        Frames(frame.0)
    }
}

impl End {
    pub(super) fn finish(&self) -> Finish {
        match (self.finish, self.winner) {
            (Some(Ending::Knockout), _) | (None, Some(_)) => Finish::Knockout,
            (Some(Ending::Time), _) | (None, None) => Finish::Time,
        }
    }
}

/// A message as one line, without its end.
pub(super) fn write(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("a message is plain data with text keys")
}

fn read<T: DeserializeOwned>(line: &[u8]) -> Result<T, Diagnostic> {
    serde_json::from_slice(line).map_err(|error| {
        let what = if error.is_data() { "a wrong message" } else { "a line that is not JSON" };
        // The error counts lines from the start of this one.
        let cause = error.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(cause.as_str(), |(cause, _)| cause);
        Diagnostic::new(format!("the game sent {what}: {}", clipped(cause)))
    })
}

fn is_not_true(flag: &Option<bool>) -> bool {
    *flag != Some(true)
}

fn is_empty(events: &Option<Vec<NamedEvent>>) -> bool {
    events.as_ref().is_none_or(Vec::is_empty)
}
