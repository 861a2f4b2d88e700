//! Rooms in the shapes that files give them.

use gridwright_core::rooms::{Doorway, Room};
use serde_json::{Value as Json, json};

use super::properties::Flat;

pub(super) const LAYER: &str = "Rooms";
pub(super) const CLASS: &str = "room";
/// It marks a layer that is worked out from the others, and so is not read back.
pub(super) const DERIVED: &str = "gridwright-derived";

/// What an editor's object says of a room. A value that is not known is left out.
pub(super) fn properties(room: &Room) -> Flat {
    let Room { id, role, zone, depth, on_route, cells, .. } = room;
    let values = [json!(id), json!(role), json!(zone), json!(depth), json!(on_route), json!(cells)];
    let all = ["id", "role", "zone", "depth", "on_route", "cells"].map(str::to_owned).into_iter().zip(values);
    all.filter(|(_, value)| !value.is_null()).collect()
}

/// A room as the `gridwright-level` JSON has it.
pub fn room_json(room: &Room) -> Json {
    let Room { id, role, zone, depth, on_route, floor, corner, size, cells, .. } = room;
    let bounds = json!({ "x": corner.x, "y": corner.y, "width": size.width, "height": size.height });
    json!({
        "id": id, "role": role, "zone": zone, "depth": depth, "on_route": on_route, "floor": floor, "bounds": bounds,
        "cells": cells,
    })
}

/// A doorway as the `gridwright-level` JSON has it.
pub fn doorway_json(Doorway { rooms, floor, cells, thing, .. }: &Doorway) -> Json {
    let (middle, cells) = (cells[cells.len() / 2], Vec::from_iter(cells.iter().map(|at| [at.x, at.y])));
    json!({ "rooms": rooms, "floor": floor, "x": middle.x, "y": middle.y, "cells": cells, "thing": thing })
}
