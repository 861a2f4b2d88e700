//! A finished adventure.

use std::sync::Arc;

use super::layout::Layout;
use super::{Map, RoomId};
use gridwright_core::error::{Error, Result};
use gridwright_core::grid::{LinkMap, Pos};
use gridwright_core::terrain::Terrain;

/// A [`Map`] and the room where the player starts. Convert it into a [`Level`](gridwright_core::Level) to solve or save it.
#[derive(Clone, Debug)]
pub struct Adventure {
    pub(super) map: Map,
    pub(super) start: RoomId,
    pub(super) layout: Layout,
    /// The rooms and links at the start, as scenes show them.
    pub(super) ground: Arc<Terrain>,
}

impl Adventure {
    /// Fails if `start` is not in the map, or if the rooms are too spread out to draw.
    pub fn new(map: Map, start: RoomId) -> Result<Self> {
        map.checked_room(start)?;
        let positions: Vec<_> = map.rooms().map(|(_, room)| room.at).collect();
        let (layout, size) = Layout::fit(&positions).map_err(Error::input)?;
        let mut ground = LinkMap::new(size);
        for (_, room) in map.rooms() {
            let cell = layout.cell(room.at);
            ground.add_node(cell);
            // Whichever end comes second makes the link.
            for (way, _) in room.sides() {
                ground.set_link(cell, way, room.starts_linked(way));
            }
        }
        Ok(Self { map, start, layout, ground: Arc::new(Terrain::Links(ground)) })
    }

    /// The rooms, links and items as they are at the start.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The map, to edit further.
    pub fn into_map(self) -> Map {
        self.map
    }

    /// Where the player starts.
    pub fn start_room(&self) -> RoomId {
        self.start
    }

    pub(super) fn cell(&self, room: RoomId) -> Pos {
        self.layout.cell(self.map[room].at)
    }

    pub(super) fn has_custom_items(&self) -> bool {
        self.map.items.iter().any(|item| item.custom.is_some())
    }
}
