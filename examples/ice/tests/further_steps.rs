//! The same puzzle with every optional step: files, a maker, observations and a solver.

use gridwright::agent::{Board, Features, Observe, Simulator, View};
use gridwright::edit::{Brush, Draft, Edit, Fields, Placement, Problems, Table, Thing};
use gridwright::formats::{ReadOptions, WriteOptions, read_level, write_level};
use gridwright::game::{About, Extras, Game, Rgb, Scene, Sprite};
use gridwright::grid::{BitGrid, Direction, Pos, Size};
use gridwright::make::{Furnished, Make, OptionSpec, Site, TerrainUse};
use gridwright::search::{Found, Meter, PlainSpace, Solve, Space, Successor, Trap, shortest_path};
use gridwright::terrain::Terrain;
use gridwright::{Aim, Budget, CheckVerdict, Control, Error, Events, Level, Recipe, Registry, Result, Rules, Status};
use ice::Ice;

/// A type of its own, so that [`Ice`] can go on showing the least that a game needs.
struct Rink(Ice);

impl Rules for Rink {
    type State = Pos;
    type Move = Direction;

    fn start(&self) -> Pos {
        self.0.start()
    }

    fn status(&self, at: &Pos) -> Status {
        self.0.status(at)
    }

    fn step(&self, at: &mut Pos, way: Direction, events: &mut impl Events) -> bool {
        self.0.step(at, way, events)
    }

    fn possible_moves(&self, at: &Pos, moves: &mut Vec<Direction>) {
        self.0.possible_moves(at, moves);
    }

    fn move_word(&self, way: Direction) -> String {
        self.0.move_word(way)
    }

    fn parse_move(&self, word: &str) -> Option<Direction> {
        self.0.parse_move(word)
    }
}

impl Game for Rink {
    const ABOUT: About = Ice::ABOUT;
    const EXTRAS: Extras<Self> = Extras::NONE.edit().make().observe().solve();

    fn all_moves(&self) -> Vec<Direction> {
        self.0.all_moves()
    }

    fn scene(&self, at: &Pos) -> Scene {
        self.0.scene(at)
    }
}

const KINDS: [(char, &str); 4] = [('@', "start"), ('$', "flag"), ('*', "snow"), ('O', "hole")];

/// Adds a sign of a map to a draft, and says whether the game has such a sign.
fn put(draft: &mut Draft, at: Pos, sign: char, origin: Option<usize>) -> bool {
    let kind = KINDS.iter().find(|(known, _)| *known == sign);
    draft.clear(at, sign != '#');
    draft.things.extend(kind.map(|(_, kind)| Thing::new(*kind, at).read_at(origin)));
    kind.is_some() || "#.".contains(sign)
}

fn sign_of(thing: &Thing) -> char {
    KINDS.iter().find(|(_, kind)| *kind == thing.kind).map_or('?', |(sign, _)| *sign)
}

fn map_of(draft: &Draft) -> String {
    let size = draft.ground.size();
    let sign = |at| match (draft.things.iter().find(|thing| thing.at == at), &draft.ground) {
        (Some(thing), _) => sign_of(thing),
        (None, Terrain::Tiles(rocks)) if rocks.get(at) == Some(false) => '.',
        (None, _) => '#',
    };
    let end_of_row = |at: Pos| (at.x + 1 == size.width as i32).then_some('\n');
    size.cells().flat_map(|at| [Some(sign(at)), end_of_row(at)]).flatten().collect()
}

impl Edit for Rink {
    fn read_draft(file: &Fields) -> Option<Draft> {
        let map = file.require("map")?.map()?;
        let size = map.rectangle(Self::MAX_SIZE, file.problems())?;
        let mut draft = Draft::new(Terrain::Tiles(BitGrid::new(size)));
        for (y, row) in (0..).zip(&map.rows) {
            for (x, (index, sign)) in (0..).zip(row.text.char_indices()) {
                if !put(&mut draft, Pos::new(x, y), sign, row.origin(index)) {
                    file.problems().add(row.origin(index), format!("`{sign}` is not one of # . * O $ @"));
                }
            }
        }
        Some(draft)
    }

    fn write_draft(draft: &Draft) -> Table {
        Table::new().with("map", map_of(draft))
    }

    fn from_draft(draft: &Draft, problems: &Problems) -> Option<Self> {
        Ice::parse(&map_of(draft)).map(Self).map_err(|error| problems.add(draft.origin, error.to_string())).ok()
    }

    fn draft(&self) -> Draft {
        let mut draft = Draft::new(Terrain::Tiles(BitGrid::new(self.0.size)));
        self.0.size.cells().for_each(|at| _ = put(&mut draft, at, self.0.sign(at), None));
        draft
    }

    fn palette(_draft: &Draft) -> Vec<Brush> {
        let placement = |sign| if sign == '@' { Placement::Unique } else { Placement::Alone };
        KINDS.map(|(sign, kind)| Brush::new(kind, Thing::new(kind, Pos::default()), placement(sign))).into()
    }

    fn sprite(thing: &Thing) -> Sprite {
        Sprite::new(&thing.kind, sign_of(thing), Rgb(235, 240, 255))
    }
}

const ROCKS: OptionSpec = OptionSpec::integer("rocks", 0, 500, "How many rocks to scatter").defaulting_to(12);
const HOLES: OptionSpec =
    OptionSpec::integer("holes", 0, 500, "How many holes to cut").defaulting_to(2).since_edition(2);

impl Make for Rink {
    const NEWEST_EDITION: u32 = 2;
    const OPTIONS: &[OptionSpec] = &[ROCKS, HOLES];
    const TERRAINS: &[TerrainUse] = &[];
    const MAX_SIZE: Size = Size::new(64, 64);

    fn make(site: &Site) -> Result<Furnished<Self, Direction>> {
        let holes = if site.edition >= 2 { site.settings.count(&HOLES) } else { 0 };
        let signs = format!("@${}{}", "#".repeat(site.settings.count(&ROCKS)), "O".repeat(holes));
        if signs.len() as u64 > site.size.area() {
            return Err(Error::input(format!("so many rocks and holes do not fit on {}", site.size)));
        }
        for attempt in 0..1000 {
            site.control.checkpoint()?;
            let mut cells = Vec::from_iter(site.size.cells());
            site.random("cells", attempt).shuffle(&mut cells);
            let mut draft = Draft::new(Terrain::Tiles(BitGrid::new(site.size)));
            cells.into_iter().zip(signs.chars()).for_each(|(at, sign)| _ = put(&mut draft, at, sign, None));

            let (level, meter) = (Self(Ice::parse(&map_of(&draft))?), Meter::counting(site.size.area(), site.control));
            if let Found::Solution { moves, optimal } = level.solve(&level.start(), Aim::Best, &meter)
                && moves.len() >= site.min_moves.unwrap_or(4)
                && level.find_trap(&meter) == Trap::Absent
            {
                return Ok(Furnished::new(level, moves, optimal));
            }
        }
        Err(Error::no_level("1000 tries gave no sound level; try other numbers of rocks and holes"))
    }
}

impl Observe for Rink {
    fn board_size(&self) -> Size {
        self.0.size
    }

    fn channels(&self) -> Vec<String> {
        vec!["sign".to_owned()]
    }

    fn observe_board(&self, _skater: &Pos, board: &mut Board) {
        board.fill(|at, channels| channels[0] = self.0.sign(at) as u8);
    }

    fn observe_features(&self, skater: &Pos, features: &mut Features) {
        features.add_cell("skater", Some(*skater));
    }

    fn facts(&self, skater: &Pos) -> Table {
        Table::new().with("skater", *skater)
    }
}

/// The game's own states and moves, with a heuristic for A*.
struct Guided<'a> {
    rink: &'a Rink,
    flags: Vec<Pos>,
}

impl Space for Guided<'_> {
    type Node = Pos;
    type Edge = Direction;

    fn expand(&self, at: &Pos, visit: &mut impl FnMut(Direction, u32, Successor<Pos>)) {
        PlainSpace(self.rink).expand(at, visit);
    }

    /// A slide changes one coordinate.
    fn heuristic(&self, at: &Pos) -> Option<u32> {
        self.flags.iter().map(|flag| u32::from(flag.x != at.x) + u32::from(flag.y != at.y)).min()
    }
}

impl Solve for Rink {
    fn solve(&self, from: &Pos, aim: Aim, meter: &Meter) -> Found<Direction> {
        let flags = self.0.size.cells().filter(|&at| self.0.sign(at) == '$').collect();
        shortest_path(&Guided { rink: self, flags }, *from, aim, meter)
    }
}

fn games() -> Registry {
    gridwright::games::registry().with::<Rink>()
}

fn make(recipe: &str) -> Result<Level> {
    Ok(recipe.parse::<Recipe>()?.games(games()).make(&Control::new())?.level)
}

#[test]
fn made_levels_are_sound_and_conform() -> Result<()> {
    for seed in 0..20 {
        let level = make(&format!("make ice --seed {seed} --holes 1"))?;
        assert_eq!(level.check(&Budget::UNLIMITED, &Control::new()).verdict, CheckVerdict::Sound);
        assert!(gridwright::conformance::check(&level, &Budget::UNLIMITED, &Control::new())?.is_empty());
        assert_eq!(Simulator::new(&level, View::Whole)?.layout().features, ["skater.x", "skater.y"]);
    }
    Ok(())
}

#[test]
fn the_edition_is_the_oldest_that_has_the_options() -> Result<()> {
    for (options, edition, holes) in [("", 1, 0), ("--holes 3", 2, 3), ("--edition 2", 2, 2)] {
        let level = make(&format!("make ice {options}"))?;
        assert!(level.recipe().unwrap().ends_with(&format!("--edition {edition}")));
        assert_eq!(map_of(&level.draft()).matches('O').count(), holes);
        assert_eq!(make(level.recipe().unwrap())?.to_toml()?, level.to_toml()?);
    }
    assert!(make("make ice --holes 3 --edition 1").unwrap_err().to_string().contains("option `holes`"));
    assert!(make("make ice --edition 3").unwrap_err().to_string().contains("option `edition`"));
    Ok(())
}

#[test]
fn it_goes_through_level_files_and_editors() -> Result<()> {
    let (level, mut options) = (make("make ice --holes 1")?, ReadOptions::default());
    options.games = games();
    for extension in ["toml", "json", "tmx", "tmj", "ldtk"] {
        let path = format!("{}/ice/rink.{extension}", env!("CARGO_TARGET_TMPDIR"));
        write_level(&level, &path, &WriteOptions::default(), &Control::new())?;
        assert_eq!(read_level(&path, &options)?.to_toml()?, level.to_toml()?, "{extension}");
    }
    let error = Level::from_toml_with("game = 'ice'\nmap = '@x$'", &games()).unwrap_err();
    assert_eq!((error.problems()[0].line(), error.problems()[0].column()), (Some(2), Some(9)));
    Ok(())
}
