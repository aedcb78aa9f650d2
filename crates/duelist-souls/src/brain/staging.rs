//! What `--at` and `--on` can set for a script.

use duelist_core::{Event, StageError, Type, Value, ValueError};
use duelist_worlds::ring::event;

use super::Setup;
use crate::{
    assume::{FORCE_ACT, Given, number},
    host::{Character, Combo, Interrupts, Key, QUARTERS, Rehearsal, Store},
};

/// What is to be different from a script's first decision.
#[derive(Clone, Debug, Default)]
pub struct LuaStaging {
    store: Store,
    interrupts: Interrupts,
    rehearsal: Rehearsal,
    pub(super) combo: Option<Combo>,
}

fn mismatch(expected: &'static str, found: &str) -> StageError {
    StageError::BadValue {
        error: ValueError::Mismatch { expected, found: found.into() },
        choices: vec![],
    }
}

/// A number, which may end in its unit.
fn amount(text: &str, unit: char, expected: &'static str) -> Result<f64, StageError> {
    number(text.trim().trim_end_matches(unit)).ok_or_else(|| mismatch(expected, text))
}

fn not_negative(amount: f64, text: &str) -> Result<f64, StageError> {
    if amount < 0.0 { Err(mismatch("a number that is not negative", text)) } else { Ok(amount) }
}

fn within(slot: i32, count: i32, expected: &'static str) -> Result<i32, StageError> {
    if (0..count).contains(&slot) { Ok(slot) } else { Err(mismatch(expected, &slot.to_string())) }
}

fn effect_id(text: &str) -> Result<u32, StageError> {
    text.trim().parse().map_err(|_| mismatch("an effect's id, such as 5401", text))
}

/// `timer.3`, `timer(3)`, `timer[3]`, `timer:3` and `timer3` are all `timer` and `3`.
fn split(key: &str) -> (&str, &str) {
    let key = key.trim_end_matches([')', ']']);
    let (head, rest) =
        key.split_at(key.find(|it: char| !it.is_ascii_alphabetic()).unwrap_or(key.len()));
    (head, rest.trim_start_matches(['.', '(', '[', ':', '_']))
}

impl LuaStaging {
    pub(super) fn keys(setup: &Setup) -> Vec<String> {
        let own = ["cooling", "since.ANIM", "timer.N", "number.N", "space", "rival.effect"];
        let quarters = QUARTERS.iter().map(|quarter| format!("space.{quarter}"));
        own.map(String::from)
            .into_iter()
            .chain(quarters)
            .chain(setup.assumed.values.keys().cloned())
            .collect()
    }

    pub(super) fn set(&mut self, setup: &Setup, key: &str, value: &str) -> Result<(), StageError> {
        let seconds = || amount(value, 's', "seconds, such as 4.5");
        let metres = || match value.trim() {
            "unlimited" => Ok(None),
            _ => not_negative(amount(value, 'm', "metres, such as 2.5")?, value).map(Some),
        };
        match split(key) {
            ("cooling", "") => self.store.stage(Key::Since(animation(setup, value)?), 0.0.into()),
            ("since", _) if value.trim() == "never" => {}
            ("since", of) => {
                let ago = not_negative(seconds()?, value)?;
                self.store.stage(Key::Since(animation(setup, of)?), ago.into());
            }
            ("timer", slot) => {
                let slot = slot.parse().map_err(|_| StageError::UnknownKey)?;
                let slot = within(slot, 16, "a timer from 0 to 15")?;
                self.store.stage(Key::Timer(slot), seconds()?.into());
            }
            ("number", slot) if !slot.is_empty() => {
                let key = match slot.parse() {
                    Ok(slot) => Key::Number(within(slot, 64, "a number from 0 to 63")?),
                    Err(_) => Key::Named(slot.into()),
                };
                self.store.stage(key, f64::from(amount(value, ' ', "a number")? as f32).into());
            }
            ("space", "") => self.rehearsal.space = [metres()?; 4],
            ("space", quarter) => {
                let at = QUARTERS.iter().position(|&own| own == quarter);
                self.rehearsal.space[at.ok_or(StageError::UnknownKey)?] = metres()?;
            }
            ("rival", "effect") => self.rehearsal.rival_effects.push(effect_id(value)?),
            ("rival", has) if has.starts_with("has(") => {
                let is_held = setup.schema.read(Type::Bool, value, None);
                let is_held = is_held.map_err(|_| mismatch("true or false", value))? != 0;
                self.rehearsal.rival_effects.extend(is_held.then_some(effect_id(&has[4..])?));
            }
            // One that the fighter declares is a sense.
            ("effect", "") => {
                let undeclared =
                    value.trim().parse().ok().filter(|id| !setup.effects.contains_key(id));
                self.rehearsal.own_effects.push(undeclared.ok_or(StageError::UnknownKey)?);
            }
            _ if key == FORCE_ACT || setup.assumed.values.contains_key(key) => {
                let given = Given::read(value, &|name| setup.vocabulary.number(name));
                let given = given.ok_or_else(|| mismatch(Given::EXPECTED, value))?;
                self.rehearsal.answers.push((key.into(), given));
            }
            _ => return Err(StageError::UnknownKey),
        }
        Ok(())
    }

    pub(super) fn watch(&mut self, setup: &Setup, heard: Event) {
        self.rehearsal.is_interrupt = true;
        let is_it = |(_, member): &(&u32, &Value)| **member == heard.value;
        let effect = setup.effects.iter().find(is_it).map(|(&id, _)| id);
        if let Some(effect) =
            effect.filter(|_| matches!(heard.id, event::EFFECT | event::EFFECT_ENDED))
        {
            self.interrupts.observe(effect);
            self.rehearsal.own_effects.extend((heard.id == event::EFFECT).then_some(effect));
        }
    }

    pub(super) fn raise(&mut self, kind: &str) {
        self.rehearsal.is_interrupt = true;
        self.interrupts.raise(kind, None);
    }

    pub(super) fn character(&self) -> Character {
        let LuaStaging { store, interrupts, rehearsal, combo } = self.clone();
        Character { store, interrupts, rehearsal: Some(rehearsal), combo, ..Character::default() }
    }
}

/// By its id, or by the name of its move.
fn animation(setup: &Setup, text: &str) -> Result<u32, StageError> {
    let action = setup.schema.action(text.trim());
    let named = setup.moves.iter().find(|&(_, own)| Some(*own) == action).map(|(&id, _)| id);
    named.or(text.trim().parse().ok()).ok_or_else(|| {
        let error = ValueError::NoSuchMember { of: "move".into(), found: text.into() };
        let names =
            setup.moves.values().map(|action| setup.schema.actions()[action.index()].name.clone());
        StageError::BadValue { error, choices: names.collect() }
    })
}
