//! What `--at` and `--on` can set for a script.

use duelist_core::{Event, StageError, Study, Type, Value, ValueError};
use duelist_worlds::ring::event;

use super::Setup;
use crate::{
    assume::{FORCE_ACT, Given, number},
    host::{Character, Combo, Interrupts, Key, NUMBERS, QUARTERS, Rehearsal, Store, TIMERS},
    lazy::Num,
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
        let truth = || match setup.schema.read(Type::Bool, value, None) {
            Ok(truth) => Ok(truth != 0),
            Err(_) => Err(mismatch("true or false", value)),
        };
        // An effect that the fighter declares is a sense.
        let undeclared = |effect: &str| {
            let id = effect.trim().parse().ok();
            id.filter(|id| !setup.effects.contains_key(id)).ok_or(StageError::UnknownKey)
        };
        match split(key) {
            ("cooling", "") => self.keep(Key::Since(animation(setup, value)?), 0.0.into()),
            ("since", of) if value.trim() == "never" => {
                if let Ok(animation) = animation(setup, of) {
                    self.fix(Key::Since(animation).to_string());
                }
            }
            ("since", of) => {
                let ago = not_negative(seconds()?, value)?;
                self.keep(Key::Since(animation(setup, of)?), ago.into());
            }
            ("timer", slot) => {
                let slot = slot.parse().map_err(|_| StageError::UnknownKey)?;
                let slot = within(slot, TIMERS, "a timer from 0 to 15")?;
                self.keep(Key::Timer(slot), seconds()?.into());
            }
            ("number", slot) if !slot.is_empty() => {
                let key = match slot.parse() {
                    Ok(slot) => Key::Number(within(slot, NUMBERS, "a number from 0 to 63")?),
                    Err(_) => Key::Named(slot.into()),
                };
                self.keep(key, f64::from(amount(value, ' ', "a number")? as f32).into());
            }
            ("space", "") => {
                let metres = metres()?;
                (0..QUARTERS.len()).for_each(|quarter| self.set_space(quarter, metres));
            }
            ("space", quarter) => {
                let at = QUARTERS.iter().position(|&own| own == quarter);
                self.set_space(at.ok_or(StageError::UnknownKey)?, metres()?);
            }
            ("rival", "effect") => self.set_rival_effect(effect_id(value)?, true),
            ("rival", has) if has.starts_with("has(") => {
                self.set_rival_effect(effect_id(&has[4..])?, truth()?);
            }
            ("effect", "") => self.set_effect(undeclared(value)?, true),
            ("has", effect) => self.set_effect(undeclared(effect)?, truth()?),
            _ if key == FORCE_ACT || setup.assumed.values.contains_key(key) => {
                let given = Given::read(value, &|name| setup.vocabulary.number(name));
                let given = given.ok_or_else(|| mismatch(Given::EXPECTED, value))?;
                self.fix(key.into());
                self.rehearsal.answers.push((key.into(), given));
            }
            _ => return Err(StageError::UnknownKey),
        }
        Ok(())
    }

    fn keep(&mut self, key: Key, value: Num) {
        self.fix(key.to_string());
        self.store.stage(key, value);
    }

    fn set_space(&mut self, quarter: usize, metres: Option<f64>) {
        self.fix(format!("space.{}", QUARTERS[quarter]));
        self.rehearsal.space[quarter] = metres;
    }

    fn set_effect(&mut self, effect: u32, is_held: bool) {
        self.fix(format!("has({effect})"));
        self.rehearsal.own_effects.insert(effect, is_held);
    }

    fn set_rival_effect(&mut self, effect: u32, is_held: bool) {
        self.fix(format!("rival.has({effect})"));
        self.rehearsal.rival_effects.insert(effect, is_held);
    }

    /// Keeps a table from ranging over a key, unless it is the table that sets it.
    fn fix(&mut self, key: String) {
        if !self.rehearsal.study.tells_inputs {
            self.rehearsal.fixed.insert(key);
        }
    }

    pub(super) fn study(&mut self, study: Study) {
        self.rehearsal.study = study;
    }

    /// Raises `5025` or `effect_ended(5025)` for an effect that the fighter does not declare.
    pub(super) fn raise_for_effect(&mut self, setup: &Setup, text: &str) -> bool {
        let ended = &setup.schema.events()[event::EFFECT_ENDED.index()].name;
        let ending = text.trim().strip_prefix(ended.as_str());
        let Ok(effect) = effect_id(ending.unwrap_or(text).trim_matches(['(', ')'])) else {
            return false;
        };
        self.rehearsal.is_interrupt = true;
        self.interrupts.raise_for_effect(effect, ending.is_none());
        if ending.is_none() {
            self.set_effect(effect, true);
        }
        true
    }

    pub(super) fn watch(&mut self, setup: &Setup, heard: Event) {
        self.rehearsal.is_interrupt = true;
        let is_it = |(_, member): &(&u32, &Value)| **member == heard.value;
        let effect = setup.effects.iter().find(is_it).map(|(&id, _)| id);
        if let Some(effect) =
            effect.filter(|_| matches!(heard.id, event::EFFECT | event::EFFECT_ENDED))
        {
            self.interrupts.observe(effect);
            if heard.id == event::EFFECT {
                self.set_effect(effect, true);
            }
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
