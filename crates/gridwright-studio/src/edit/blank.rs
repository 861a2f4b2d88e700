//! The level that "New" starts from.

use gridwright::GameKind;
use gridwright::edit::{Draft, Value};
use gridwright::game::Look;
use gridwright::games::registry;
use gridwright::grid::{BitGrid, Direction, LinkMap, Size};
use gridwright::terrain::Terrain;
use gridwright_core::level::{Document, Header};

/// The text of a level that has ground and nothing on it.
pub(crate) fn blank_level(kind: &'static GameKind) -> String {
    let draft = match kind.about.look {
        Look::Cave => {
            let is_rim = |x, y| x == 0 || y == 0 || x == 19 || y == 13;
            Draft::new(Terrain::Tiles(BitGrid::from_fn(Size::new(20, 14), |at| is_rim(at.x, at.y))))
        }
        Look::Field => Draft::new(Terrain::Tiles(BitGrid::new(Size::new(12, 12)))),
        Look::Nodes | Look::Rooms => linked_draft(kind),
        _ => Draft::new(Terrain::Tiles(BitGrid::new(kind.board_size()))),
    };
    Document { kind, header: Header::default(), draft }.to_toml()
}

/// A comb of nodes. Numbers that such a game cannot do without are taken from its first built-in level.
fn linked_draft(kind: &GameKind) -> Draft {
    let mut map = LinkMap::new(Size::new(4, 3));
    for at in map.size().cells() {
        map.add_node(at);
        map.set_link(at, if at.x == 0 { Direction::North } else { Direction::West }, true);
    }
    let mut draft = Draft::new(Terrain::Links(map));
    if let Some(model) = kind.about.pack.first().and_then(|text| Document::parse(text, &registry()).ok()) {
        let numbers = model.draft.properties.iter().filter(|(_, value)| matches!(value, Value::Integer(_)));
        numbers.for_each(|(key, value)| draft.properties.push(key, value.clone()));
    }
    draft
}
