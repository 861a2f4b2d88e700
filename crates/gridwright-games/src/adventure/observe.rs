//! An adventure as an agent sees it, with nothing hidden. The manual's page on agents lists the codes.

use super::{Adventure, Effect, ItemId, Place, RoomId, State};
use gridwright_core::game::{Board, Features, Observe};
use gridwright_core::grid::{Pos, Size};
use gridwright_core::text::{Table, Value};

impl Observe for Adventure {
    fn board_size(&self) -> Size {
        self.ground.size()
    }

    fn channels(&self) -> Vec<String> {
        ["room", "links", "items", "player"].map(str::to_owned).into()
    }

    fn observe_board(&self, state: &State, board: &mut Board) {
        let (map, world) = (&self.map, &state.world);
        for (id, room) in map.rooms() {
            if let Some(cell) = board.cell(self.cell(id)) {
                cell[0] = 1 + u8::from(room.is_goal());
                cell[1] = world.exits(map, id).map(|(way, _)| 1 << way as u8).sum();
                cell[2] = u8::try_from(world.items_in(map, id).count()).unwrap_or(u8::MAX);
                cell[3] = u8::from(id == state.room);
            }
        }
    }

    fn observe_features(&self, state: &State, features: &mut Features) {
        features.add_cell("player", Some(self.cell(state.room)));
        for (id, item) in self.map.items() {
            let (name, place) = (item.id(), state.world.place(&self.map, id));
            features.add_cell(format_args!("item.{name}"), self.cell_of(place));
            features.add(format_args!("item.{name}.carried"), place == Place::Carried);
            features.add(format_args!("item.{name}.spent"), state.world.is_spent(id));
            features.add(format_args!("item.{name}.counter"), state.world.counter(id));
            features.add(format_args!("item.{name}.portable"), item.is_portable());
            features.add(format_args!("item.{name}.reusable"), item.is_reusable());
            for (index, need) in item.needs().iter().enumerate() {
                features.add(format_args!("item.{name}.needs.{index}"), need.0);
            }
            for (index, effect) in item.effects().iter().enumerate() {
                let ((code, _), rooms, target) = parts(effect);
                let effect = format_args!("item.{name}.effect.{index}");
                features.add(effect, code);
                features.add(format_args!("{effect}.item"), target.map_or(-1, |item| i64::from(item.0)));
                features.add_cell(format_args!("{effect}.room"), rooms[0].map(|room| self.cell(room)));
                features.add_cell(format_args!("{effect}.other_room"), rooms[1].map(|room| self.cell(room)));
            }
        }
    }

    fn facts(&self, state: &State) -> Table {
        let (map, world) = (&self.map, &state.world);
        let (room_id, item_id) = (|room: RoomId| map[room].id(), |item: ItemId| map[item].id());
        let rooms = map.rooms().map(|(id, room)| {
            Table::new()
                .with("id", room.id())
                .with("at", self.cell(id))
                .with("goal", room.is_goal())
                .with("exits", Value::from_iter(world.exits(map, id).map(|(way, _)| way.word())))
                .with("items", Value::from_iter(world.items_in(map, id).map(item_id)))
        });
        let effect = |effect: &Effect| {
            let ((_, word), rooms, item) = parts(effect);
            let mut table = Table::new().with("effect", word);
            table.push("rooms", Value::from_iter(rooms.into_iter().flatten().map(room_id)));
            item.into_iter().for_each(|item| table.push("item", item_id(item)));
            table
        };
        let items = map.items().map(|(id, item)| {
            Table::new()
                .with("id", item.id())
                .with("portable", item.is_portable())
                .with("once", !item.is_reusable())
                .with("spent", world.is_spent(id))
                .with("needs", Value::from_iter(item.needs().iter().copied().map(item_id)))
                .with("use", Value::from_iter(item.effects().iter().map(effect)))
        });
        Table::new()
            .with("room", room_id(state.room))
            .with("carried", Value::from_iter(world.carried().map(item_id)))
            .with("rooms", Value::from_iter(rooms))
            .with("items", Value::from_iter(items))
    }
}

impl Adventure {
    fn cell_of(&self, place: Place) -> Option<Pos> {
        if let Place::Room(room) = place { Some(self.cell(room)) } else { None }
    }
}

/// An effect's code and word, and the rooms and the item that it names.
fn parts(effect: &Effect) -> ((u8, &'static str), [Option<RoomId>; 2], Option<ItemId>) {
    let kind = match effect {
        Effect::Link(..) => (1, "link"),
        Effect::Unlink(..) => (2, "unlink"),
        Effect::Teleport(_) => (3, "teleport"),
        Effect::Add(_) | Effect::AddTo(..) => (4, "add"),
        Effect::Remove(_) => (5, "remove"),
        Effect::Say(_) => (6, "say"),
        Effect::Win => (7, "win"),
        Effect::Lose => (8, "lose"),
    };
    let mut rooms = effect.rooms();
    (kind, [rooms.next(), rooms.next()], effect.item())
}
