//! Items, their effects, and the two traits through which a program adds its own.

use std::fmt;
use std::sync::Arc;

use super::{Navigator, RoomId, Turn};

/// An item of one [`Map`](super::Map). It means nothing to any other map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ItemId(pub(super) u32);

impl ItemId {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// Something that describes itself to the player.
pub trait Lookable {
    /// What the player calls it.
    fn name(&self) -> &str;

    /// What the player sees, as things stand in `game`.
    fn look(&self, game: &Navigator) -> String;
}

/// A kind of item that a program defines; see [`Item::custom`].
///
/// Solvers try a use many times and in any order, so it must depend on nothing but `self` and the [`Turn`].
/// What the item has to remember goes in its [counter](Turn::set_counter).
pub trait Interactive: Lookable + Send + Sync + 'static {
    /// Uses the item. `false` makes the move impossible: all that was done to `turn` is forgotten, and the first
    /// thing said is given as the reason.
    fn interact(&self, turn: &mut Turn) -> bool;
}

/// One thing that using an item does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// Opens the way between two neighbouring rooms.
    Link(RoomId, RoomId),
    /// Shuts the way between two neighbouring rooms.
    Unlink(RoomId, RoomId),
    /// Moves the player.
    Teleport(RoomId),
    /// Puts an item in the player's present room, from wherever it was.
    Add(ItemId),
    /// Puts an item in a room, from wherever it was.
    AddTo(ItemId, RoomId),
    /// Takes an item out of the game.
    Remove(ItemId),
    /// Tells the player something.
    Say(String),
    /// Wins the game. Later effects do not run.
    Win,
    /// Loses the game. Later effects do not run.
    Lose,
}

impl Effect {
    pub(super) fn rooms(&self) -> impl Iterator<Item = RoomId> + use<> {
        let rooms = match *self {
            Self::Link(a, b) | Self::Unlink(a, b) => [Some(a), Some(b)],
            Self::Teleport(room) | Self::AddTo(_, room) => [Some(room), None],
            _ => [None; 2],
        };
        rooms.into_iter().flatten()
    }

    /// The item that it moves.
    pub(super) fn item(&self) -> Option<ItemId> {
        match *self {
            Self::Add(item) | Self::AddTo(item, _) | Self::Remove(item) => Some(item),
            _ => None,
        }
    }

    /// The ends of the link that it opens or shuts.
    pub(super) fn link(&self) -> Option<(RoomId, RoomId)> {
        match *self {
            Self::Link(a, b) | Self::Unlink(a, b) => Some((a, b)),
            _ => None,
        }
    }
}

/// Something to look at, and perhaps to take or use. The [`Map`](super::Map) gives it its place, needs and effects.
#[derive(Clone)]
pub struct Item {
    pub(super) id: String,
    pub(super) name: Option<String>,
    pub(super) text: Option<String>,
    pub(super) portable: bool,
    pub(super) once: bool,
    pub(super) again: Option<String>,
    pub(super) needs: Vec<ItemId>,
    pub(super) effects: Vec<Effect>,
    pub(super) custom: Option<Arc<dyn Interactive>>,
    /// Where it lies at the start.
    pub(super) room: Option<RoomId>,
}

impl Item {
    /// An item that is fixed in place, and is spent by one use.
    pub fn new(id: impl Into<String>) -> Self {
        let (name, text, again, needs, effects, custom, room) = Default::default();
        Self { id: id.into(), name, text, portable: false, once: true, again, needs, effects, custom, room }
    }

    /// An item that `kind` names, describes and acts for. It is never spent, and its level cannot be saved.
    pub fn custom(id: impl Into<String>, kind: impl Interactive) -> Self {
        Self { custom: Some(Arc::new(kind)), once: false, ..Self::new(id) }
    }

    /// Gives it a name for players. Without one they see its id.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Gives it a description.
    #[must_use]
    pub fn described(self, text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..self }
    }

    /// Lets the player take it.
    #[must_use]
    pub fn portable(self) -> Self {
        Self { portable: true, ..self }
    }

    /// Lets it be used any number of times.
    #[must_use]
    pub fn reusable(self) -> Self {
        Self { once: false, ..self }
    }

    /// Sets what the player is told on trying to use it when it is spent.
    #[must_use]
    pub fn when_spent(self, text: impl Into<String>) -> Self {
        Self { again: Some(text.into()), ..self }
    }

    /// Its key in a level file, and its word in moves.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its description in the level.
    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    /// Whether the player can take it.
    pub fn is_portable(&self) -> bool {
        self.portable
    }

    /// Whether it can be used more than once.
    pub fn is_reusable(&self) -> bool {
        !self.once
    }

    /// What must be carried to use it.
    pub fn needs(&self) -> &[ItemId] {
        &self.needs
    }

    /// What using it does, in order.
    pub fn effects(&self) -> &[Effect] {
        &self.effects
    }

    pub(super) fn has_use(&self) -> bool {
        !self.effects.is_empty() || self.custom.is_some()
    }

    pub(super) fn loses(&self) -> bool {
        self.live_effects().last() == Some(&Effect::Lose)
    }

    /// The effects up to the first that ends the game.
    pub(super) fn live_effects(&self) -> &[Effect] {
        let end = self.effects.iter().position(|effect| matches!(effect, Effect::Win | Effect::Lose));
        &self.effects[..end.map_or(self.effects.len(), |index| index + 1)]
    }
}

impl fmt::Debug for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Item");
        fields.field("id", &self.id).field("needs", &self.needs).field("effects", &self.effects).finish_non_exhaustive()
    }
}
