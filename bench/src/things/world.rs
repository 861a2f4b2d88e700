//! A large dungeon of the Zelda kind, which is sound by construction.
//!
//! The rooms of all floors form a tree. Locks on the main path, from the start to the exit, cut it into *stages*, and
//! further locks guard side rooms. What opens a lock lies in a room that is open by then. Small keys and levers are
//! never in a side room that is locked, so no order of doors strands the player.

use gridwright_core::grid::Random;

const FLOORS: usize = 8;
const SIDE: usize = 100;
/// A floor has this many plots each way, with a room in each.
const PLOTS: usize = 6;
const PLOT_SIDE: usize = 16;
const FLOOR_ROOMS: usize = PLOTS * PLOTS;
const ROOMS: usize = FLOORS * FLOOR_ROOMS;
const STAIRS: usize = 12;
const LEDGES: usize = 6;
const COINS: usize = 500;
/// The first 12 open the main path and the next 4 only side rooms. The exit needs the last 4.
const ITEMS: [&str; 20] = [
    "lamp", "bow", "flippers", "hammer", "hookshot", "boots", "gloves", "mirror", "flute", "cape", "fire-rod",
    "ice-rod", "shovel", "net", "magnet", "feather", "ruby", "pearl", "opal", "jade",
];

#[derive(Clone, Copy)]
enum Lock {
    Item(usize),
    SmallDoor,
    /// A toggle, and whether it must be on.
    Barrier(usize, bool),
}

#[derive(Clone, Default)]
struct Room {
    parent: Option<usize>,
    /// Half of the width and of the height.
    reach: (usize, usize),
    stage: usize,
    /// For a locked side room, the first stage in which it can be entered.
    unlocked_in: Option<usize>,
}

struct Builder {
    random: Random,
    rooms: Vec<Room>,
    /// The floors, one below another.
    rows: Vec<[u8; SIDE]>,
    things: Vec<String>,
    stairs: usize,
}

type Cell = (usize, usize);

fn centre(room: usize) -> Cell {
    let along = |plot: usize| 2 + plot % PLOTS * PLOT_SIDE + PLOT_SIDE / 2;
    (along(room), room / FLOOR_ROOMS * SIDE + along(room / PLOTS))
}

fn between(a: usize, b: usize) -> Cell {
    ((centre(a).0 + centre(b).0) / 2, (centre(a).1 + centre(b).1) / 2)
}

fn neighbours(room: usize) -> impl Iterator<Item = usize> {
    let distance = move |other| centre(room).0.abs_diff(centre(other).0) + centre(room).1.abs_diff(centre(other).1);
    (0..ROOMS).filter(move |&other| other / FLOOR_ROOMS == room / FLOOR_ROOMS && distance(other) == PLOT_SIDE)
}

fn floor_name(floor: usize) -> String {
    if floor == 0 { "map".to_owned() } else { format!("depth-{floor}") }
}

/// The level file.
pub(super) fn level(seed: i64) -> String {
    let (random, rooms) = (Random::new(seed, "world"), vec![Room::default(); ROOMS]);
    let mut world = Builder { random, rooms, rows: vec![[b'#'; SIDE]; FLOORS * SIDE], things: Vec::new(), stairs: 0 };
    let order = world.dig();
    world.lock(&order);
    world.add_loops();
    for (sign, count) in [(b'o', COINS), (b'#', 2 * ROOMS)] {
        for _ in 0..count {
            let room = world.random.below(ROOMS);
            let (x, y) = world.spot(room);
            world.rows[y][x] = sign;
        }
    }
    world.text()
}

impl Builder {
    fn pick(&mut self, wanted: impl Fn(usize, &Room) -> bool) -> Option<usize> {
        self.random.pick(&Vec::from_iter((0..ROOMS).filter(|&room| wanted(room, &self.rooms[room])))).copied()
    }

    fn carve(&mut self, (left, top): Cell, (right, bottom): Cell) {
        for row in &mut self.rows[top..=bottom] {
            row[left..=right].iter_mut().filter(|sign| **sign == b'#').for_each(|sign| *sign = b'.');
        }
    }

    /// A free cell of a room. Spots are two cells apart and off the corridors' lines, so none blocks a way.
    fn spot(&mut self, room: usize) -> Cell {
        let ((x, y), (wide, high)) = (centre(room), self.rooms[room].reach);
        let line = |at: usize, reach| (at - reach..=at + reach).filter(move |&it| it != at && it % 2 == at % 2);
        let cells = line(x, wide).flat_map(|x| line(y, high).map(move |y| (x, y)));
        let free = Vec::from_iter(cells.filter(|&(x, y)| self.rows[y][x] == b'.'));
        *self.random.pick(&free).expect("a room has at least 16 spots")
    }

    fn add_thing(&mut self, (x, y): Cell, keys: String) {
        self.rows[y][x] = b' ';
        self.things.push(format!("  {{ at = [{x}, {}], floor = '{}', {keys} }},\n", y % SIDE, floor_name(y / SIDE)));
    }

    fn put(&mut self, room: usize, keys: String) {
        let cell = self.spot(room);
        self.add_thing(cell, keys);
    }

    fn put_sign(&mut self, room: usize, sign: u8) {
        let (x, y) = self.spot(room);
        self.rows[y][x] = sign;
    }

    fn add_stairs(&mut self, upper: usize, lower: usize) {
        self.stairs += 1;
        self.put(upper, format!("name = 'stairs down', id = 'down-{0}', to = 'up-{0}'", self.stairs));
        self.put(lower, format!("name = 'stairs up', id = 'up-{0}', to = 'down-{0}'", self.stairs));
    }

    /// Digs a tree of rooms on each floor, from the foot of its stairs. Gives the rooms with each after its parent.
    fn dig(&mut self) -> Vec<usize> {
        for room in 0..ROOMS {
            let ((x, y), (wide, high)) = (centre(room), (4 + self.random.below(3), 4 + self.random.below(3)));
            self.rooms[room].reach = (wide, high);
            self.carve((x - wide, y - high), (x + wide, y + high));
        }
        let mut order = Vec::new();
        for floor in 0..FLOORS {
            let first = floor * FLOOR_ROOMS + self.random.below(FLOOR_ROOMS);
            self.rooms[first].parent = order.last().copied();
            match order.last() {
                Some(&upper) => self.add_stairs(upper, first),
                None => self.put_sign(first, b'@'),
            }
            order.push(first);
            while order.len() < (floor + 1) * FLOOR_ROOMS {
                let links = order[floor * FLOOR_ROOMS..].iter().flat_map(|&a| neighbours(a).map(move |b| (a, b)));
                let links = Vec::from_iter(links.filter(|(_, b)| !order.contains(b)));
                // The newest rooms are preferred, for long ways through a floor.
                let (a, b) = links[links.len() - 1 - self.random.below(links.len().min(6))];
                self.carve(centre(a.min(b)), centre(a.max(b)));
                self.rooms[b].parent = Some(a);
                order.push(b);
            }
        }
        order
    }

    /// Puts a lock on the way into a room, and for a small door, a key somewhere before it.
    fn add_lock(&mut self, room: usize, lock: Lock) {
        let parent = self.rooms[room].parent.expect("the first room has no lock");
        let ((x, y), stage) = (between(parent, room), self.rooms[parent].stage);
        match lock {
            Lock::Item(item) => self.add_thing((x, y), format!("name = '{0} gate', needs = '{0}'", ITEMS[item])),
            Lock::Barrier(toggle, is_on) => {
                let not = if is_on { "" } else { "not " };
                self.add_thing((x, y), format!("name = 'barrier', needs = '{not}switch-{toggle}'"));
            }
            Lock::SmallDoor => {
                self.rows[y][x] = b'K';
                let near = self.pick(|_, it| it.unlocked_in.is_none() && it.stage <= stage && it.stage + 2 >= stage);
                self.put_sign(near.unwrap_or(parent), b'k');
            }
        }
    }

    fn lock(&mut self, order: &[usize]) {
        let last = order[ROOMS - 1];
        let path = Vec::from_iter(std::iter::successors(Some(last), |&room| self.rooms[room].parent));
        let mut main_locks = Vec::from_iter((0..12).map(Lock::Item).chain([Lock::SmallDoor; 7]));
        main_locks.extend((0..3).map(|toggle| Lock::Barrier(toggle, true)));
        self.random.shuffle(&mut main_locks);
        let mut gated = Vec::from_iter(path.windows(2).filter(|it| neighbours(it[0]).any(|room| room == it[1])));
        self.random.shuffle(&mut gated);
        let gated = Vec::from_iter(gated.iter().take(main_locks.len()).map(|pair| pair[0]));
        for &room in &order[1..] {
            let before = self.rooms[room].parent.map_or(0, |parent| self.rooms[parent].stage);
            self.rooms[room].stage = before + usize::from(gated.contains(&room));
        }

        // The stage in which each item is found and each lever stands.
        let stages = main_locks.len();
        let mut item_stages = [(); ITEMS.len()].map(|()| self.random.below(stages));
        let mut lever_stages = [(); 6].map(|()| self.random.below(stages));
        for (stage, lock) in main_locks.iter().enumerate() {
            match *lock {
                Lock::Item(item) => item_stages[item] = stage,
                Lock::Barrier(toggle, _) => lever_stages[toggle] = stage,
                Lock::SmallDoor => {}
            }
        }
        let barriers = (0..6).map(|it| Lock::Barrier(it, false)).chain((3..6).map(|it| Lock::Barrier(it, true)));
        let mut locks = Vec::from_iter(gated.iter().map(|&room| (room, main_locks[self.rooms[room].stage - 1])));
        let parents = Vec::from_iter(self.rooms.iter().filter_map(|room| room.parent).chain([last]));
        for lock in barriers.chain([Lock::SmallDoor; 8]).chain((0..16).map(Lock::Item)) {
            // A side room for an item is often passed long before the item is found.
            let (latest, earliest_entry) = match lock {
                Lock::Item(item) => (stages, item_stages[item] + 1),
                Lock::Barrier(toggle, _) => (lever_stages[toggle], lever_stages[toggle]),
                Lock::SmallDoor => (stages, 0),
            };
            let is_free = |room, it: &Room| !parents.contains(&room) && it.unlocked_in.is_none() && it.stage <= latest;
            if let Some(room) = self.pick(is_free) {
                self.rooms[room].unlocked_in = Some(self.rooms[room].stage.max(earliest_entry));
                locks.push((room, lock));
            }
        }
        locks.into_iter().for_each(|(room, lock)| self.add_lock(room, lock));

        let free_room = |world: &mut Self, stage| {
            world.pick(|_, it| it.unlocked_in.is_none() && it.stage == stage).expect("a stage has a room of the path")
        };
        for (name, stage) in ITEMS.into_iter().zip(item_stages) {
            let locked = self.pick(|_, it| it.unlocked_in.is_some_and(|first| first <= stage && first + 1 >= stage));
            let room = locked.unwrap_or_else(|| free_room(self, stage));
            self.put(room, format!("name = 'chest', solid = true, gives = '{name}'"));
        }
        for (toggle, stage) in lever_stages.into_iter().enumerate() {
            let room = free_room(self, stage);
            self.put(room, format!("name = 'lever', solid = true, toggles = 'switch-{toggle}'"));
        }
        self.put(last, format!("name = 'altar', exit = true, needs = '{}'", ITEMS[16..].join(" and ")));
    }

    /// Corridors and stairs within a stage, and ledges back to earlier ones.
    fn add_loops(&mut self) {
        let free = Vec::from_iter((0..ROOMS).filter(|&room| self.rooms[room].unlocked_in.is_none()));
        let mut pairs = Vec::from_iter(free.iter().flat_map(|&a| free.iter().map(move |&b| (a, b))));
        self.random.shuffle(&mut pairs);
        let mut ledges = 0;
        for (a, b) in pairs {
            let ((x, y), from, to) = (between(a, b), self.rooms[a].stage, self.rooms[b].stage);
            let is_walled = self.rows[y][x] == b'#' && neighbours(a).any(|room| room == b);
            if from == to && a / FLOOR_ROOMS < b / FLOOR_ROOMS && self.stairs < STAIRS {
                self.add_stairs(a, b);
            } else if is_walled && from == to && self.random.chance(1, 5) {
                self.carve(centre(a.min(b)), centre(a.max(b)));
            } else if is_walled && from > to && ledges < LEDGES {
                ledges += 1;
                self.carve(centre(a.min(b)), centre(a.max(b)));
                self.rows[y][x] = if a.abs_diff(b) == 1 { b"<>" } else { b"^v" }[usize::from(a < b)];
            }
        }
    }

    fn text(&self) -> String {
        let mut text = format!("game = 'dungeon'\nthings = [\n{}]\n", self.things.concat());
        text += "legend = { o = { name = 'coin', gives = 'coin' } }\n";
        for (floor, rows) in self.rows.chunks(SIDE).enumerate() {
            let map = Vec::from_iter(rows.iter().map(|row| String::from_utf8_lossy(row).replace(' ', "."))).join("\n");
            text += &format!("{}{} = '''\n{map}\n'''\n", if floor == 1 { "[floors]\n" } else { "" }, floor_name(floor));
        }
        text
    }
}
