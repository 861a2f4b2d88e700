//! A new kind of adventure item, and a proof that its level can be won.
//!
//! A turntable bridge joins the middle room to one of its four neighbours, and each use turns it a quarter.
//! Run it with `cargo run --example custom_item`.

use gridwright::games::adventure::{
    Adventure, Effect, Interactive, Item, Lookable, Map, Navigator, Room, RoomId, Turn,
};
use gridwright::{Budget, CheckVerdict, Control, Level, Rules};

struct Turntable {
    hub: RoomId,
    /// Clockwise. The bridge starts at the first.
    landings: [RoomId; 4],
}

impl Lookable for Turntable {
    fn name(&self) -> &str {
        "turntable crank"
    }

    fn look(&self, game: &Navigator) -> String {
        let way = game.exits(self.hub).next().map_or("nowhere", |(way, _)| way.name());
        format!("It swings the bridge round. The bridge points {way}.")
    }
}

impl Interactive for Turntable {
    // It takes `&self`: all that changes is in the game's state, which is why a solver can try it freely.
    fn interact(&self, turn: &mut Turn) -> bool {
        let now = turn.counter(turn.item()) as usize;
        let next = (now + 1) % self.landings.len();
        turn.set_counter(next as u32);
        turn.say("The bridge grinds round by a quarter.");
        turn.apply(Effect::Unlink(self.hub, self.landings[now]));
        turn.apply(Effect::Link(self.hub, self.landings[next]));
        true
    }
}

fn roundhouse() -> gridwright::Result<Adventure> {
    let mut map = Map::new();
    let hub = map.add_room(Room::new("hub", [0, 0]).named("Turntable"))?;
    let platform = map.add_room(Room::new("platform", [0, -1]).named("Platform"))?;
    let shed = map.add_room(Room::new("shed", [-1, 0]).named("Engine shed"))?;
    let pit = map.add_room(Room::new("pit", [0, 1]).named("Ash pit"))?;
    let bunker = map.add_room(Room::new("bunker", [1, 0]).named("Coal bunker"))?;
    map.link(hub, platform)?;

    let crank = map.add_item(Item::custom("crank", Turntable { hub, landings: [platform, shed, pit, bunker] }))?;
    let coal = map.add_item(Item::new("coal").named("sack of coal").portable())?;
    let engine = map.add_item(Item::new("engine").named("tank engine"))?;
    map.place(crank, hub)?;
    map.place(coal, bunker)?;
    map.place(engine, shed)?;
    map.set_needs(engine, [coal])?;
    map.set_effects(engine, [Effect::Say("She steams.".to_owned()), Effect::Win])?;
    Adventure::new(map, platform)
}

fn main() -> gridwright::Result<()> {
    let adventure = roundhouse()?;
    let report = Level::from(adventure.clone()).check(&Budget::default(), &Control::new());
    assert_eq!(report.verdict, CheckVerdict::Sound);
    println!("The level is {}. Its shortest solution has {} moves.\n", report.verdict.word(), report.best.moves.len());

    let mut player = Navigator::new(&adventure);
    for word in &report.best.moves {
        let events = player.play(adventure.parse_move(word).expect("a solution is made of moves"))?;
        let texts: Vec<_> = events.into_iter().map(|event| event.text).collect();
        println!("{word:<11} {}", texts.join(" "));
    }
    Ok(())
}
