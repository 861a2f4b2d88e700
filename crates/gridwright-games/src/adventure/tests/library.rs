use super::super::*;
use gridwright_core::grid::Direction;
use gridwright_core::{Aim, Budget, Control, Level, Status};

fn corridor() -> (Map, [RoomId; 3]) {
    let mut map = Map::new();
    let rooms = [Room::new("a", [0, 0]), Room::new("b", [1, 0]), Room::new("c", [2, 0]).goal()];
    let rooms = rooms.map(|room| map.add_room(room).unwrap());
    map.link(rooms[0], rooms[1]).unwrap();
    (map, rooms)
}

#[test]
fn the_map_refuses_an_edit_that_would_break_a_rule() {
    let (mut map, [a, b, c]) = corridor();
    let lever = map.add_item(Item::new("lever")).unwrap();
    map.set_effects(lever, [Effect::Link(b, c)]).unwrap();
    let refusals = [
        (map.add_room(Room::new("d", [1, 0])).err(), "two rooms are in one place"),
        (map.add_room(Room::new("a", [9, 9])).err(), "two rooms have the id"),
        (map.add_item(Item::new("lever")).err(), "two items have the id"),
        (map.link(a, c).err(), "not neighbours"),
        (map.link(a, a).err(), "linked to itself"),
        (map.set_effects(lever, [Effect::Unlink(a, c)]).err(), "not neighbours"),
        (map.move_room(a, [2, 0]).err(), "two rooms are in one place"),
        (map.move_room(c, [5, 5]).err(), "an effect of `lever` depends on the room `c`"),
        (map.remove_room(b).err(), "an effect of `lever` depends on the room `b`"),
    ];
    for (error, reason) in refusals {
        assert!(error.unwrap().to_string().contains(reason), "{reason}");
    }
    assert_eq!(
        (map.rooms().count(), Vec::from_iter(map.links()), map[lever].effects()),
        (3, vec![(a, b)], &[Effect::Link(b, c)][..])
    );
}

#[test]
fn moving_and_removing_leave_the_map_whole() {
    let (mut map, [a, b, c]) = corridor();
    let coin = map.add_item(Item::new("coin")).unwrap();
    [a, b].into_iter().for_each(|room| map.place(coin, room).unwrap());
    assert_eq!((map[a].items(), map[b].items()), (&[][..], &[coin][..]));
    map.move_room(a, [2, 1]).unwrap();
    assert_eq!(map.links().count(), 0);
    map.link(a, c).unwrap();
    map.remove_room(b).unwrap();
    assert!(map.link(b, c).is_err() && map.find_room("b").is_none() && Adventure::new(map.clone(), b).is_err());
    map.add_room(Room::new("b", [1, 0])).unwrap();

    let level = Adventure::new(map, a).unwrap();
    let mut player = Navigator::new(&level);
    assert_eq!(player.place(coin), Place::Nowhere);
    assert_eq!((player.go(Direction::South), player.status()), (Ok(c), Status::Won));
    assert_eq!(super::after(&Level::from(level).to_toml().unwrap(), "s").status(), Status::Won);
}

/// Opens a link on the third knock, and refuses a fourth.
struct Knocker(RoomId, RoomId);

impl Lookable for Knocker {
    fn name(&self) -> &str {
        "iron knocker"
    }

    fn look(&self, game: &Navigator) -> String {
        format!("Open: {}.", game.is_linked(self.0, self.1))
    }
}

impl Interactive for Knocker {
    fn interact(&self, turn: &mut Turn) -> bool {
        let knocks = turn.counter(turn.item()) + 1;
        turn.set_counter(knocks);
        match knocks {
            3 => turn.apply(Effect::Link(self.0, self.1)),
            4 => turn.say("Enough."),
            _ => {}
        }
        knocks <= 3
    }
}

fn with_knocker(ends: fn([RoomId; 3]) -> Knocker) -> (Adventure, ItemId) {
    let (mut map, rooms) = corridor();
    let knocker = map.add_item(Item::custom("knocker", ends(rooms))).unwrap();
    map.place(knocker, rooms[0]).unwrap();
    (Adventure::new(map, rooms[0]).unwrap(), knocker)
}

#[test]
fn a_custom_item_plays_and_solves_but_is_not_saved() {
    let (adventure, knocker) = with_knocker(|[_, b, c]| Knocker(b, c));
    let mut player = Navigator::new(&adventure);
    (0..3).for_each(|_| drop(player.play(Move::Use(knocker)).unwrap()));
    assert_eq!(player.play(Move::Use(knocker)).unwrap_err().to_string(), "Enough.");
    assert_eq!((player.counter(knocker), adventure.map()[knocker].look(&player).as_str()), (3, "Open: true."));

    let level = Level::from(adventure);
    let moves = level.solve(Aim::Best, &Budget::default(), &Control::new()).moves;
    assert_eq!(moves.join(" "), "use:knocker use:knocker use:knocker e e");
    super::assert_sound(&level);
    assert!(level.to_toml().unwrap_err().to_string().contains("`knocker` is defined in Rust"));
}

#[test]
fn a_custom_item_cannot_break_the_rules_of_the_map() {
    let (adventure, knocker) = with_knocker(|[a, _, c]| Knocker(a, c));
    let mut player = Navigator::new(&adventure);
    let third = (0..3).map(|_| player.play(Move::Use(knocker))).last().unwrap();
    assert!(third.unwrap_err().to_string().contains("not neighbours"));
    assert_eq!(player.counter(knocker), 2);
}
