//! What a world offers a brain: senses to read, actions to order and events to handle.

mod text;

use std::{fmt, sync::Arc};

use crate::{
    ActionId, CERTAIN, EnumId, Event, EventId, Goal, MAX_ARGS, MILLI, Quantity, Type, Unit, Value,
    ValueError,
};

/// A closed set of names.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Enum {
    /// The type's name, such as `Effect`.
    pub name: String,
    /// A member's value is its position here.
    pub members: Vec<Member>,
}

impl Enum {
    /// The value of the member with this name or numeric id.
    pub fn find(&self, name_or_id: &str) -> Option<Value> {
        self.members.iter().position(|member| member.is(name_or_id)).map(|at| at as Value)
    }
}

/// A name with an optional numeric id. Either one refers to it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Member {
    /// The name that reports show.
    pub name: String,
    /// The game's own number for it, such as an animation id.
    pub id: Option<u32>,
}

impl Member {
    /// A member with this name, and perhaps an id.
    pub fn new(name: &str, id: Option<u32>) -> Member {
        Member { name: name.into(), id }
    }

    /// Whether `text` is this member's name or id.
    pub fn is(&self, text: &str) -> bool {
        self.name == text || self.id.is_some_and(|id| text.parse() == Ok(id))
    }

    /// Its id, unless its name says that already.
    pub fn distinct_id(&self) -> Option<u32> {
        self.id.filter(|&id| self.name.parse() != Ok(id))
    }
}

/// `roar (3006)`, or the name alone if it has no id or is named by it.
impl fmt::Display for Member {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        self.distinct_id().map_or(Ok(()), |id| write!(f, " ({id})"))
    }
}

impl From<&str> for Member {
    fn from(name: &str) -> Member {
        Member::new(name, None)
    }
}

/// What picks one element of an indexed sense or an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Index {
    /// A whole number from 0 up to, but not including, this count.
    Count(u32),
    /// A member of an enum.
    Enum(EnumId),
}

impl Index {
    /// The type of the value that does the picking.
    pub fn ty(self) -> Type {
        match self {
            Index::Count(_) => Type::Int,
            Index::Enum(id) => Type::Enum(id),
        }
    }
}

/// A fact that a brain can read.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sense {
    /// May contain dots, as in `rival.attacking`.
    pub name: String,
    /// The type of each element.
    pub ty: Type,
    /// Empty for a plain sense. Elements are laid out with the last index running fastest.
    pub indices: Vec<Index>,
    /// Where the first element is in [`View::senses`](crate::View::senses).
    pub offset: u32,
    /// What a question takes each element to be if it does not say, where no world is there to ask.
    pub default: Value,
    /// The least and the greatest value that a table of decisions ranges over there.
    pub range: Option<(Value, Value)>,
}

/// An argument of an action.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Param {
    /// Brains may pass the argument by this name.
    pub name: String,
    /// The argument's type.
    pub ty: Type,
    /// Used when a brain leaves the argument out.
    pub default: Option<Value>,
}

impl Param {
    /// An argument that may be left out if it has a default.
    pub fn new(name: &str, ty: Type, default: Option<Value>) -> Param {
        Param { name: name.into(), ty, default }
    }

    /// An argument that must be given.
    pub fn required(name: &str, ty: Type) -> Param {
        Param::new(name, ty, None)
    }

    /// An argument that may be left out.
    pub fn optional(name: &str, ty: Type, default: Value) -> Param {
        Param::new(name, ty, Some(default))
    }
}

/// Something that a brain can order.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Action {
    /// The name that brains use.
    pub name: String,
    /// At most [`MAX_ARGS`].
    pub params: Vec<Param>,
    /// An instant action is done on the spot. Any other is a goal: it is queued, takes time, and
    /// succeeds or fails.
    pub instant: bool,
}

/// Something that can happen to an agent.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EventKind {
    /// The name that handlers use.
    pub name: String,
    /// The type of the one value that comes with it, if any does.
    pub carries: Option<Type>,
    /// A watched event reaches a brain only while the brain watches the member that it carries.
    pub watched: bool,
}

/// The contract between one world and the brains that run in it.
///
/// Ids and sense offsets are handed out in the order of declaration, starting from 0. `to_string`
/// gives the text of its `.schema` file.
#[derive(Clone, Debug, PartialEq)]
pub struct Schema {
    world: String,
    tick_rate: u32,
    // These three can be large, so clones share each until one of them adds to it.
    enums: Arc<Vec<Enum>>,
    senses: Arc<Vec<Sense>>,
    actions: Arc<Vec<Action>>,
    sense_words: u32,
    events: Vec<EventKind>,
    moves: Option<(EnumId, ActionId)>,
}

/// Declaring a schema.
impl Schema {
    /// An empty schema for the world called `world`, which runs `tick_rate` frames a second.
    pub fn new(world: &str, tick_rate: u32) -> Schema {
        Schema {
            world: world.into(),
            tick_rate: tick_rate.max(1),
            enums: Arc::default(),
            senses: Arc::default(),
            sense_words: 0,
            actions: Arc::default(),
            events: Vec::new(),
            moves: None,
        }
    }

    /// Declares an enum.
    pub fn add_enum<M: Into<Member>>(
        &mut self,
        name: &str,
        members: impl IntoIterator<Item = M>,
    ) -> EnumId {
        let members = members.into_iter().map(Into::into).collect();
        Arc::make_mut(&mut self.enums).push(Enum { name: name.into(), members });
        EnumId(self.enums.len() as u32 - 1)
    }

    /// Declares a sense, and returns its offset in [`View::senses`](crate::View::senses).
    pub fn add_sense(&mut self, name: &str, ty: Type, indices: &[Index]) -> usize {
        let offset = self.sense_words;
        self.sense_words += indices.iter().map(|&index| self.extent(index)).product::<u32>();
        let name = name.into();
        let indices = indices.to_vec();
        Arc::make_mut(&mut self.senses).push(Sense {
            name,
            ty,
            indices,
            offset,
            default: 0,
            range: None,
        });
        offset as usize
    }

    /// Gives the sense that was declared last its [`Sense::default`] and its [`Sense::range`].
    pub fn describe_sense(&mut self, default: Value, range: Option<(Value, Value)>) {
        if let Some(sense) = Arc::make_mut(&mut self.senses).last_mut() {
            sense.default = default;
            sense.range = range;
        }
    }

    /// Declares an action that takes time.
    ///
    /// # Panics
    /// With more than [`MAX_ARGS`] parameters.
    pub fn add_goal(&mut self, name: &str, params: &[Param]) -> ActionId {
        self.add_action(name, params, false)
    }

    /// Declares an action that is done on the spot.
    ///
    /// # Panics
    /// With more than [`MAX_ARGS`] parameters.
    pub fn add_instant(&mut self, name: &str, params: &[Param]) -> ActionId {
        self.add_action(name, params, true)
    }

    fn add_action(&mut self, name: &str, params: &[Param], instant: bool) -> ActionId {
        assert!(params.len() <= MAX_ARGS, "`{name}` has more than {MAX_ARGS} parameters");
        Arc::make_mut(&mut self.actions).push(Action {
            name: name.into(),
            params: params.to_vec(),
            instant,
        });
        ActionId(self.actions.len() as u32 - 1)
    }

    /// Makes each member of an enum a goal with the same parameters, and returns the first one.
    ///
    /// Such goals are *moves*: a brain can keep one in a variable or pass it to a routine.
    pub fn add_moves(&mut self, moves: EnumId, params: &[Param]) -> ActionId {
        let first = ActionId(self.actions.len() as u32);
        for member in self.enums[moves.index()].members.clone() {
            self.add_goal(&member.name, params);
        }
        self.moves = Some((moves, first));
        first
    }

    /// Declares an event.
    pub fn add_event(&mut self, name: &str, carries: Option<Type>) -> EventId {
        self.events.push(EventKind { name: name.into(), carries, watched: false });
        EventId(self.events.len() as u32 - 1)
    }

    /// Declares an event that a brain hears only for the members of `of` that it watches.
    pub fn add_watched_event(&mut self, name: &str, of: EnumId) -> EventId {
        let id = self.add_event(name, Some(Type::Enum(of)));
        self.events[id.index()].watched = true;
        id
    }
}

/// Reading a schema.
impl Schema {
    /// The name that a brain's `world` line must give.
    pub fn world(&self) -> &str {
        &self.world
    }

    /// Frames a second.
    pub fn tick_rate(&self) -> u32 {
        self.tick_rate
    }

    /// The enums, by [`EnumId`].
    pub fn enums(&self) -> &[Enum] {
        &self.enums
    }

    /// The senses.
    pub fn senses(&self) -> &[Sense] {
        &self.senses
    }

    /// The length that [`View::senses`](crate::View::senses) must have.
    pub fn sense_words(&self) -> usize {
        self.sense_words as usize
    }

    /// The actions, by [`ActionId`].
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// The events, by [`EventId`].
    pub fn events(&self) -> &[EventKind] {
        &self.events
    }

    /// The enum of moves, and the action of its first member.
    pub fn moves(&self) -> Option<(EnumId, ActionId)> {
        self.moves
    }

    /// Whether an action is a member of the enum of moves.
    pub fn is_move(&self, action: ActionId) -> bool {
        self.moves.is_some_and(|(of, first)| {
            (first.0..first.0 + self.extent(Index::Enum(of))).contains(&action.0)
        })
    }

    /// How many elements an index picks among.
    pub fn extent(&self, index: Index) -> u32 {
        match index {
            Index::Count(count) => count,
            Index::Enum(id) => self.enums[id.index()].members.len() as u32,
        }
    }

    /// How many words of the senses a sense takes up.
    pub fn words(&self, sense: &Sense) -> usize {
        sense.indices.iter().map(|&index| self.extent(index) as usize).product()
    }

    /// The value of every sense at its default, laid out as [`View::senses`](crate::View::senses) is.
    pub fn default_senses(&self) -> Vec<Value> {
        let words = |sense: &Sense| std::iter::repeat_n(sense.default, self.words(sense));
        self.senses.iter().flat_map(words).collect()
    }

    /// The least and the greatest value to try for a type, where no range is declared.
    pub fn usual_range(&self, ty: Type) -> (Value, Value) {
        if let Some(count) = self.bound(ty) {
            return (0, count as Value - 1);
        }
        match ty {
            Type::Angle => (-180 * MILLI, 180 * MILLI),
            Type::Percent => (0, CERTAIN),
            Type::Time => (0, (self.tick_rate as Value).saturating_mul(60)),
            Type::Int => (0, 100),
            _ => (0, 100 * MILLI),
        }
    }

    /// How many values a condition or an enum has. A quantity can be anything.
    pub fn bound(&self, ty: Type) -> Option<u32> {
        match ty {
            Type::Bool => Some(2),
            Type::Enum(id) => Some(self.extent(Index::Enum(id))),
            _ => None,
        }
    }

    /// Whether an event is one of this world's, with a value that it can carry.
    pub fn allows(&self, Event { id, value }: Event) -> bool {
        self.events.get(id.index()).is_some_and(|kind| {
            kind.carries.and_then(|ty| self.bound(ty)).is_none_or(|bound| (value as u32) < bound)
        })
    }

    /// The event with this name.
    pub fn event(&self, name: &str) -> Option<EventId> {
        self.events.iter().position(|event| event.name == name).map(|at| EventId(at as u32))
    }

    /// The sense with this name.
    pub fn sense(&self, name: &str) -> Option<&Sense> {
        self.senses.iter().find(|sense| sense.name == name)
    }

    /// The action with this name, or the move with this numeric id.
    pub fn action(&self, name_or_id: &str) -> Option<ActionId> {
        let named = self.actions.iter().position(|action| action.name == name_or_id);
        named.map(|at| ActionId(at as u32)).or_else(|| {
            let (moves, first) = self.moves?;
            Some(ActionId(first.0 + self.enums[moves.index()].find(name_or_id)? as u32))
        })
    }

    /// The sense that the word at `offset` belongs to.
    pub fn sense_of_word(&self, offset: usize) -> Option<&Sense> {
        let after = self.senses.partition_point(|sense| sense.offset as usize <= offset);
        self.senses[..after].last().filter(|_| offset < self.sense_words())
    }

    /// The name of the word of the senses at `offset`, such as `has(enraged)`, with its type.
    pub fn sense_at(&self, offset: usize) -> Option<(String, Type)> {
        let sense = self.sense_of_word(offset)?;
        let mut rest = offset as u32 - sense.offset;
        let mut indices = Vec::new();
        for &index in sense.indices.iter().rev() {
            indices.insert(0, self.show(index.ty(), (rest % self.extent(index)) as Value));
            rest /= self.extent(index);
        }
        let indices =
            if indices.is_empty() { String::new() } else { format!("({})", indices.join(", ")) };
        Some((format!("{}{indices}", sense.name), sense.ty))
    }

    /// The names of an enum's members. Empty for any other type.
    pub fn choices(&self, ty: Type) -> Vec<String> {
        let Type::Enum(id) = ty else { return Vec::new() };
        self.enums[id.index()].members.iter().map(|member| member.name.clone()).collect()
    }

    /// A value as a brain would write it.
    pub fn show(&self, ty: Type, value: Value) -> String {
        match (ty, Quantity::of(ty, value)) {
            (_, Some(quantity)) => quantity.to_string(),
            (Type::Enum(id), _) => match self.enums[id.index()].members.get(value as usize) {
                Some(member) => member.name.clone(),
                None => format!("#{value}"),
            },
            _ => (value != 0).to_string(),
        }
    }

    /// A goal as a brain would write it, without the arguments that have their default.
    pub fn show_goal(&self, goal: &Goal) -> String {
        let action = &self.actions[goal.action.index()];
        let args = action.params.iter().zip(goal.args).filter_map(|(param, arg)| {
            let shown = self.show(param.ty, arg);
            match param.default {
                None => Some(shown),
                Some(default) if default == arg => None,
                Some(_) => Some(format!("{}: {shown}", param.name)),
            }
        });
        match args.collect::<Vec<_>>().join(", ").as_str() {
            "" => action.name.clone(),
            args => format!("{}({args})", action.name),
        }
    }

    /// An event as a handler would name it: `staggered`, `damaged(30)`.
    pub fn show_event(&self, Event { id, value }: Event) -> String {
        let EventKind { name, carries, .. } = &self.events[id.index()];
        carries.map_or(name.clone(), |ty| format!("{name}({})", self.show(ty, value)))
    }

    /// Reads a value that a person typed. A number without a unit is taken to be in `bare`, or
    /// else as [`Quantity::to_value`] says.
    pub fn read(&self, ty: Type, text: &str, bare: Option<Unit>) -> Result<Value, ValueError> {
        let text = text.trim();
        match ty {
            Type::Bool => match text.to_ascii_lowercase().as_str() {
                "true" | "yes" | "on" | "1" => Ok(1),
                "false" | "no" | "off" | "0" => Ok(0),
                _ => Err(ValueError::Mismatch {
                    expected: crate::unit::example(ty),
                    found: text.into(),
                }),
            },
            Type::Enum(id) => {
                let of = &self.enums[id.index()];
                let any_case = || of.members.iter().position(|m| m.name.eq_ignore_ascii_case(text));
                of.find(text).or_else(|| any_case().map(|at| at as Value)).ok_or_else(|| {
                    ValueError::NoSuchMember { of: of.name.to_lowercase(), found: text.into() }
                })
            }
            _ => text.parse::<Quantity>()?.or_unit(bare).to_value(ty, self.tick_rate),
        }
    }
}
