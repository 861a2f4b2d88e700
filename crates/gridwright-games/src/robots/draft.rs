//! A level as ground, things and properties, and every check on the way back.

use super::board::{Board, Tile};
use super::level::{
    DEFAULT_LIVES, LETTERS, MAX_LIVES, MAX_PERIOD, MAX_ROBOTS, MAX_SIZE, Robots, Turns, Unit, degrees, heading,
    period_fault, stock_names,
};
use super::{file, view};
use gridwright_core::error::{Problems, suggestion};
use gridwright_core::game::{Brush, Draft, Edit, Placement, Sprite, Thing};
use gridwright_core::grid::{Direction, Pos, Size};
use gridwright_core::terrain::Terrain;
use gridwright_core::text::{Field, Fields, Table, Value};
use hashbrown::{HashMap, HashSet};

pub(super) const ROBOT: &str = "robot";
/// The things that never move.
const FIXTURES: [(&str, Tile); 3] =
    [("destination", Tile::Destination), ("hole", Tile::Hole), ("life-saver", Tile::LifeSaver)];
const TURNS: [(&str, Turns); 2] = [("clockwise", Turns::Clockwise), ("anticlockwise", Turns::Anticlockwise)];
const MAX_NAME_CHARACTERS: usize = 64;

pub(super) fn fixture_tile(kind: &str) -> Option<Tile> {
    FIXTURES.iter().find(|(name, _)| *name == kind).map(|&(_, tile)| tile)
}

pub(super) fn fixture(tile: Tile, at: Pos) -> Thing {
    Thing::new(FIXTURES.iter().find(|(_, other)| *other == tile).map_or("", |(kind, _)| kind), at)
}

/// A robot with the default heading and turns.
pub(super) fn robot(name: &str, at: Pos) -> Thing {
    Thing::new(ROBOT, at).with("name", name).with("heading", 0).with("turns", "clockwise")
}

pub(super) fn default_properties(size: Size) -> Table {
    Table::new().with("period", size.area() as i64).with("lives", DEFAULT_LIVES)
}

/// The robots in order of name. One that an editor left with no name gets the first that is free.
pub(super) fn named_robots(draft: &Draft) -> Vec<(String, &Thing)> {
    fn name(thing: &Thing) -> Option<&str> {
        let given = thing.properties.iter().find(|(key, _)| key.eq_ignore_ascii_case("name"));
        if let Some((_, Value::Text(name))) = given { Some(name) } else { None }
    }
    let robots = || draft.things.iter().filter(|thing| thing.kind == ROBOT);
    let taken: HashSet<String> = robots().filter_map(name).map(str::to_lowercase).collect();
    let mut free = stock_names(robots().count()).filter(|name| !taken.contains(name));
    let mut named: Vec<_> = robots()
        .map(|thing| (name(thing).map(str::to_owned).or_else(|| free.next()).unwrap_or_default(), thing))
        .collect();
    named.sort_by_cached_key(|(name, _)| name.to_lowercase());
    named
}

/// The period and the lives.
fn check_properties(draft: &Draft, robots: usize, problems: &Problems) -> (u32, u32) {
    let fields = Fields::new(&draft.properties, draft.origin, problems);
    let (period_field, lives_field) = (fields.get("period"), fields.get("lives"));
    fields.finish();
    let number = |field: Option<Field>, max: u32, default: u32| {
        field.map_or(default, |field| field.integer(1..=max.into()).unwrap_or(1) as u32)
    };
    let period = number(period_field, MAX_PERIOD, draft.ground.size().area() as u32);
    if let Some(fault) = period_fault(period, robots) {
        problems.add(period_field.and_then(Field::origin).or(draft.origin), fault);
    }
    (period, number(lives_field, MAX_LIVES, DEFAULT_LIVES))
}

fn place_fixtures(draft: &Draft, board: &mut Board, problems: &Problems) {
    for thing in draft.things.iter().filter(|thing| thing.kind != ROBOT) {
        let Some(tile) = fixture_tile(&thing.kind) else {
            let hint = suggestion(&thing.kind, FIXTURES.iter().map(|(kind, _)| *kind).chain([ROBOT]));
            problems.add(thing.origin, format!("unknown thing `{}` at {}{hint}", thing.kind, thing.at));
            continue;
        };
        Fields::new(&thing.properties, thing.origin, problems).finish();
        match misplacement(board, thing.at) {
            Some(place) => problems.add(thing.origin, format!("the {} at {} is {place}", thing.kind, thing.at)),
            None => board.set(board.cell(thing.at), tile),
        }
    }
}

fn check_team(robots: &[(String, &Thing)], lives: u32, board: &Board, problems: &Problems) -> Vec<Unit> {
    let (mut team, mut standing) = (Vec::new(), HashMap::new());
    for (index, (name, thing)) in robots.iter().enumerate() {
        let (heading, turns) = check_bearing(thing, problems);
        if name.trim().is_empty() || name.chars().count() > MAX_NAME_CHARACTERS || name.contains(char::is_control) {
            let message = format!("a robot's name must be 1 to {MAX_NAME_CHARACTERS} printable characters");
            problems.add(thing.origin, message);
        } else if index > 0 && robots[index - 1].0.to_lowercase() == name.to_lowercase() {
            problems.add(thing.origin, format!("two robots are named {name}"));
        }
        let shared = || standing.insert(thing.at, name).map(|other| format!("on robot {other}"));
        match misplacement(board, thing.at).or_else(shared) {
            Some(place) => {
                problems.add(thing.origin, format!("robot {name} at {} is {place}; it needs an empty cell", thing.at));
            }
            None => team.push(Unit { cell: board.cell(thing.at), lives, heading, turns }),
        }
    }
    team
}

fn check_bearing(robot: &Thing, problems: &Problems) -> (Direction, Turns) {
    let fields = Fields::new(&robot.properties, robot.origin, problems);
    fields.get("name").and_then(Field::text);
    let heading = fields.get("heading").and_then(|field| {
        let way = if let Value::Integer(degrees) = field.node.value { heading(degrees) } else { None };
        way.or_else(|| field.expected("a multiple of 45 degrees (0 is east, 90 is north)"))
    });
    let turns = fields.get("turns").and_then(|field| field.choice(&TURNS));
    fields.finish();
    (heading.unwrap_or(Direction::East), turns.unwrap_or(Turns::Clockwise))
}

/// Where a position is, if that is no empty cell.
fn misplacement(board: &Board, at: Pos) -> Option<String> {
    if !board.size().contains(at) {
        return Some(format!("outside the {} map", board.size()));
    }
    let what = match board.tile(board.cell(at)) {
        Tile::Empty => return None,
        Tile::Obstacle => "an obstacle",
        Tile::Hole => "a hole",
        Tile::LifeSaver => "a life saver",
        Tile::Destination => "a destination",
    };
    Some(format!("on {what}"))
}

impl Edit for Robots {
    fn read_draft(file: &Fields) -> Option<Draft> {
        file::read(file)
    }

    fn write_draft(draft: &Draft) -> Table {
        file::write(draft)
    }

    fn from_draft(draft: &Draft, problems: &Problems) -> Option<Self> {
        let (size, robots) = (draft.ground.size(), named_robots(draft));
        let fault = match &draft.ground {
            Terrain::Links(_) => Err("robots needs a map of tiles, not of nodes and edges".to_owned()),
            _ if !size.fits(MAX_SIZE) => Err(format!("the map is {size}; it must be from 1x1 to {MAX_SIZE}")),
            _ if robots.len() > MAX_ROBOTS => {
                Err(format!("there are {} robots; the most is {MAX_ROBOTS}", robots.len()))
            }
            Terrain::Tiles(walls) => Ok(Board::new(walls)),
        };
        let mut board = fault.map_err(|fault| problems.add(draft.origin, fault)).ok()?;
        let (period, lives) = check_properties(draft, robots.len(), problems);
        place_fixtures(draft, &mut board, problems);
        let team = check_team(&robots, lives, &board, problems);
        if robots.is_empty() {
            problems.add(draft.origin, "there is no robot: put one of `a` to `n` on the map");
        }
        if !draft.things.iter().any(|thing| fixture_tile(&thing.kind) == Some(Tile::Destination)) {
            problems.add(draft.origin, "there is no destination: put an `@` on the map");
        }
        let (savers, names) =
            (board.all(Tile::LifeSaver).collect(), robots.into_iter().map(|(name, _)| name).collect());
        problems.is_empty().then(|| Robots { board, savers, team, names, period, scenery: Default::default() })
    }

    fn draft(&self) -> Draft {
        let (board, mut draft) = (&self.board, Draft::new(Terrain::Tiles(self.board.walls())));
        let tiles = self.size().cells().map(|at| (board.tile(board.cell(at)), at));
        draft.things.extend(
            tiles.filter(|(tile, _)| !matches!(tile, Tile::Empty | Tile::Obstacle)).map(|(tile, at)| fixture(tile, at)),
        );
        draft.things.extend(self.team.iter().zip(self.names.iter()).map(|(unit, name)| {
            let turns = TURNS[usize::from(unit.turns == Turns::Anticlockwise)].0;
            robot(name, board.pos(unit.cell)).with("heading", degrees(unit.heading)).with("turns", turns)
        }));
        draft.properties = Table::new().with("period", self.period).with("lives", self.team[0].lives);
        draft
    }

    fn palette(draft: &Draft) -> Vec<Brush> {
        let fixtures = FIXTURES
            .iter()
            .map(|&(kind, tile)| Brush::new(kind.replace('-', " "), fixture(tile, Pos::default()), Placement::Alone));
        let robots = stock_names(LETTERS.len()).map(|name| {
            // A robot that is there already moves, whatever its heading has become.
            let model = Thing::new(ROBOT, Pos::default()).with("name", name.as_str());
            let is_there = draft.things.iter().any(|thing| thing.is_like(&model));
            let thing = if is_there { model } else { robot(&name, Pos::default()) };
            Brush::new(format!("robot {name}"), thing, Placement::Unique)
        });
        fixtures.chain(robots).collect()
    }

    fn sprite(thing: &Thing) -> Sprite {
        view::thing_sprite(thing)
    }
}
