//! Reads how each sense moves.

use duelist_core::{Frames, Index, MILLI, Schema, Sense, Type, Value};
use indexmap::IndexMap;

use super::{
    assumption::{Assumed, AssumedSense},
    motion::{FINE, Motion},
    names::{Setting, Target, element_help},
    values::{self, Interval},
};
use crate::Flaws;

const RAMP: &[&str] = &["from", "to"];
const WANDER: &[&str] = &["wanders", "speed"];
const CHANCE: &[&str] = &["chance", "every"];

/// The keys of each way in which a sense can move.
pub(super) const WAYS_TO_MOVE: [&[&str]; 3] = [RAMP, WANDER, CHANCE];

/// A sense with no `speed` takes this long to cross its range.
pub(super) const CROSSING_SECONDS: i64 = 4;

/// What a table says of one sense or one element, by key. A constant has the empty key.
type Entry<'a> = IndexMap<&'static str, Setting<'a>>;

/// Reads the motions of one fighter's senses.
pub(super) struct SenseReader<'a, 'f> {
    pub schema: &'a Schema,
    /// The fight's last frame.
    pub last: Frames,
    pub assumed: &'a mut Assumed,
    pub flaws: Flaws<'f>,
}

impl SenseReader<'_, '_> {
    /// A motion for each value of the senses.
    pub(super) fn motions(mut self, settings: Vec<Setting<'_>>) -> Vec<Motion> {
        let mut given = vec![None; self.schema.sense_words()];
        for entry in self.entries(settings) {
            let target = &entry[0].target;
            given[target.words.clone()].fill(self.motion(target, &entry));
        }
        let mut motions = Vec::with_capacity(given.len());
        for (position, sense) in self.schema.senses().iter().enumerate() {
            let own = &given[sense.offset as usize..][..self.schema.words(sense)];
            if own.contains(&None) {
                let is_partly_given = own.iter().any(Option::is_some);
                let default =
                    self.default_motion(sense, AssumedSense { position, is_partly_given });
                motions.extend(own.iter().map(|motion| motion.unwrap_or(default)));
            } else {
                motions.extend(own.iter().flatten());
            }
        }
        motions
    }

    /// Groups the settings by what they are for.
    fn entries<'s>(&mut self, settings: Vec<Setting<'s>>) -> Vec<Entry<'s>> {
        let mut entries: IndexMap<_, Entry<'s>> = IndexMap::new();
        for setting in settings {
            let Some(key) = self.key(&setting) else { continue };
            let entry = entries.entry(setting.target.words.clone()).or_default();
            // A name can be spelt in two ways, as `"rival.hp"` is. Then the later setting wins.
            entry.retain(|earlier, _| earlier.is_empty() == key.is_empty());
            entry.insert(key, setting);
        }
        entries.into_values().collect()
    }

    fn key(&mut self, setting: &Setting<'_>) -> Option<&'static str> {
        let Some(key) = setting.key else { return Some("") };
        let keys = WAYS_TO_MOVE.into_iter().flatten().copied();
        let known = keys.clone().find(|known| known.eq_ignore_ascii_case(key));
        if known.is_none() {
            let mut flaws = self.flaws.along(&setting.path);
            let sense = setting.target.sense;
            let is_index = |index: &Index| match *index {
                Index::Enum(id) => self.schema.enums()[id.index()].find(key).is_some(),
                _ => key.parse::<u32>().is_ok(),
            };
            if sense.indices.first().is_some_and(is_index) {
                flaws.add(format!("unknown key `{key}`"), element_help(&sense.name, key));
            } else {
                flaws.unknown("key of a sense", key, keys);
            }
        }
        known
    }

    fn motion(&mut self, target: &Target<'_>, entry: &Entry<'_>) -> Option<Motion> {
        let has_only = |keys: &[&str]| entry.keys().all(|key| keys.contains(key));
        if let Some(constant) = entry.get("") {
            self.constant(constant)
        } else if has_only(RAMP) {
            self.ramp(entry)
        } else if has_only(WANDER) {
            self.wander(target, entry)
        } else if has_only(CHANCE) {
            self.chance(target, entry)
        } else {
            let keys = Vec::from_iter(entry.keys().copied()).join("`, `");
            self.flaws.along(&entry[entry.len() - 1].path).add(
                format!("`{keys}` do not go together"),
                "a sense has `from` and `to`, or `wanders` and `speed`, or `chance` and `every`",
            );
            None
        }
    }

    fn constant(&mut self, setting: &Setting<'_>) -> Option<Motion> {
        let text = setting.text;
        if text.contains("..") {
            let (first, last) = text.split_once("..").unwrap_or_default();
            let help = format!(
                "write {{ from = \"{first}\", to = \"{last}\" }} to cross it once, or \
                 {{ wanders = \"LOW..HIGH\" }} to go up and down"
            );
            let message = format!("expected one value, found the range `{text}`");
            self.flaws.along(&setting.path).add(message, help);
            return None;
        }
        self.value(setting).map(Motion::Constant)
    }

    fn value(&mut self, setting: &Setting<'_>) -> Option<Value> {
        let flaws = &mut self.flaws.along(&setting.path);
        values::value(self.schema, setting.target.sense.ty, setting.text, flaws)
    }

    /// The setting with this key, which the others of the entry need.
    fn required<'e, 's>(&mut self, entry: &'e Entry<'s>, key: &str) -> Option<&'e Setting<'s>> {
        let found = entry.get(key);
        if let (None, Some((other, setting))) = (found, entry.first()) {
            self.flaws.along(&setting.path).plain(format!("`{other}` needs a `{key}` beside it"));
        }
        found
    }

    fn ramp(&mut self, entry: &Entry<'_>) -> Option<Motion> {
        let from = self.required(entry, "from")?;
        let to = self.required(entry, "to")?;
        Some(Motion::Ramp { from: self.value(from)?, to: self.value(to)?, last: self.last })
    }

    fn wander(&mut self, target: &Target<'_>, entry: &Entry<'_>) -> Option<Motion> {
        let sense = target.sense;
        let range = match sense.range {
            Some(declared) if !entry.contains_key("wanders") => Interval::new(declared),
            _ => {
                let wanders = self.required(entry, "wanders")?;
                let flaws = &mut self.flaws.along(&wanders.path);
                values::interval(self.schema, sense.ty, wanders.text, flaws)?
            }
        };
        let speed = match entry.get("speed") {
            Some(speed) => self.speed(speed)?,
            None => {
                self.assumed.speeds.push(name(entry));
                self.default_speed(sense.ty, range)
            }
        };
        Some(Motion::Wander { start: sense.default, range, speed })
    }

    /// Reads `8m/s` or `2%/f` into [`FINE`] parts a frame.
    fn speed(&mut self, setting: &Setting<'_>) -> Option<i64> {
        let flaws = &mut self.flaws.along(&setting.path);
        let text = setting.text;
        let (amount, per) = text.split_once('/').unwrap_or((text, ""));
        let frames = match per.trim() {
            "s" | "S" => i64::from(self.schema.tick_rate()),
            "f" | "F" => 1,
            _ => {
                flaws.plain(format!("expected a rate that ends in `/s` or `/f`, found `{text}`"));
                return None;
            }
        };
        let ty = setting.target.sense.ty;
        let (ty, scale) = if is_counted(ty) { (Type::Number, MILLI) } else { (ty, 1) };
        let amount = values::value(self.schema, ty, amount, flaws)?;
        if amount <= 0 {
            let help = "to hold a sense still, give it one value in place of the table";
            flaws.add(format!("a speed is above 0, not `{text}`"), help);
            return None;
        }
        Some((i64::from(amount) * FINE / (frames * i64::from(scale))).max(1))
    }

    fn default_speed(&self, ty: Type, range: Interval) -> i64 {
        let frames = CROSSING_SECONDS * i64::from(self.schema.tick_rate());
        // Whole things take up a step each.
        let width = i64::from(range.high) - i64::from(range.low) + i64::from(is_counted(ty));
        (width * FINE / frames).max(1)
    }

    fn chance(&mut self, target: &Target<'_>, entry: &Entry<'_>) -> Option<Motion> {
        let chance = self.required(entry, "chance")?;
        let flaws = &mut self.flaws.along(&chance.path);
        if target.sense.ty != Type::Bool {
            let message = format!("`{}` is not a bool, so it has no `chance`", target.sense.name);
            flaws.add(message, "give it a range with `wanders`");
            return None;
        }
        let odds = values::chance(self.schema, chance.text, flaws)?;
        let every = match entry.get("every") {
            Some(every) => {
                values::times(self.schema, every.text, &mut self.flaws.along(&every.path))?
            }
            None => {
                self.assumed.redrawn.push(name(entry));
                let second = self.schema.tick_rate() as Value;
                Interval::new((second, second))
            }
        };
        Some(Motion::Chance { odds, every })
    }

    /// How a sense moves if the table does not say.
    fn default_motion(&mut self, sense: &Sense, assumed: AssumedSense) -> Motion {
        let Some(range) = sense.range.map(Interval::new) else {
            self.assumed.still.push(assumed);
            return Motion::Constant(sense.default);
        };
        self.assumed.wandering.push(assumed);
        Motion::Wander { start: sense.default, range, speed: self.default_speed(sense.ty, range) }
    }
}

/// The name of the sense or element that an entry with keys is for, as it was written.
fn name(entry: &Entry<'_>) -> String {
    let path = &entry[0].path;
    path[..path.len() - 1].join(".")
}

/// Whether a type counts whole things, so that its speed may be a fraction of one.
fn is_counted(ty: Type) -> bool {
    ty == Type::Int || !ty.is_numeric()
}
