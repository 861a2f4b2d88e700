//! Recipes: the arguments that make a level, the same on every machine and in every release.

use std::fmt::Write;
use std::str::FromStr;
use std::sync::Arc;

use super::{Header, Level};
use crate::Control;
use crate::error::{Error, Result, either};
use crate::game::{Draft, Furnished, GameKind, MIN_MOVES, Maker, Registry, Site, SiteSource, Status, TerrainUse};
use crate::grid::{Pos, Size};
use crate::options::{OWN_ROOMS, OptionSpec, Options, Settings};
use crate::terrain::{Terrain, TerrainKind, terrain_kinds};

/// What to make. It mirrors `gridwright make`, and parses from the `recipe` of a level file.
///
/// The same recipe gives the same level on every machine, thread count and release.
#[derive(Clone, Debug)]
pub struct Recipe {
    game: String,
    terrain: Option<String>,
    own_terrain: Option<Arc<Draft>>,
    rooms: Arc<[(String, Draft)]>,
    wall_layers: Vec<String>,
    terrain_level: Option<String>,
    terrain_project: Option<String>,
    size: Option<Size>,
    seed: i64,
    edition: Option<u32>,
    options: Options,
}

/// A level fresh from its maker: proved sound, with its solution and recipe stored.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Made {
    /// The level.
    pub level: Level,
    /// Whether its stored solution is proved best.
    pub optimal: bool,
    /// The cells of the caller's own terrain that the maker changed, in reading order.
    pub changed_cells: Vec<Pos>,
}

/// A recipe that has been checked.
pub struct Plan<'a> {
    maker: &'static Maker,
    edition: u32,
    seed: i64,
    source: SiteSource<'a>,
    own_map: Option<&'a Draft>,
    rooms: &'a [(String, Draft)],
    size: Size,
    settings: Settings,
    /// The recipe's text up to the seed.
    head: String,
}

impl Recipe {
    /// The default level of a game, with seed 0. Names and values are checked by [`plan`](Recipe::plan).
    pub fn new(game: &str) -> Self {
        let game = game.to_owned();
        Self {
            game,
            terrain: None,
            own_terrain: None,
            rooms: Arc::default(),
            wall_layers: Vec::new(),
            terrain_level: None,
            terrain_project: None,
            size: None,
            seed: 0,
            edition: None,
            options: Options::new(),
        }
    }

    /// Sets the seed.
    #[must_use]
    pub fn seed(self, seed: i64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the size, in the terrain's own positions.
    #[must_use]
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: Some(Size::new(width, height)), ..self }
    }

    /// Picks a generator: `cave`, `halls`, `grow` or `field`, as the game allows.
    #[must_use]
    pub fn terrain(self, name: &str) -> Self {
        Self { terrain: Some(name.to_owned()), own_terrain: None, ..self }
    }

    /// Furnishes the caller's own terrain. `path` is only what the level's recipe calls it.
    #[must_use]
    pub fn own_terrain(self, terrain: Terrain, path: &str) -> Self {
        self.own_map(Draft::new(terrain), path)
    }

    /// The same, with objects for a maker that [keeps](Recipe::game_that_keeps_objects) them.
    #[must_use]
    pub fn own_map(self, map: Draft, path: &str) -> Self {
        Self { terrain: Some(path.to_owned()), own_terrain: Some(Arc::new(map)), ..self }
    }

    /// Gives the rooms of option `rooms-from`, each with a name for messages.
    #[must_use]
    pub fn own_rooms(self, rooms: Vec<(String, Draft)>) -> Self {
        Self { rooms: rooms.into(), ..self }
    }

    /// Sets an option of the game or the terrain by its flag's name, as in `option("small-keys", 1)`.
    #[must_use]
    pub fn option(mut self, name: &str, value: impl ToString) -> Self {
        self.options.insert(name.to_owned(), value.to_string());
        self
    }

    /// Picks the edition of the maker. The default is the oldest that has all the options given.
    #[must_use]
    pub fn edition(self, edition: u32) -> Self {
        Self { edition: Some(edition), ..self }
    }

    /// Checks the recipe against the game that it names.
    pub fn plan(&self, registry: &Registry) -> Result<Plan<'_>> {
        let kind = registry.get(&self.game)?;
        let maker = kind.maker()?;
        let (name, mut options) = (kind.about.name, self.options.clone());
        let (source, terrain, size) = match (&self.own_terrain, self.terrain.as_deref()) {
            (_, Some(_)) if kind.terrains().is_empty() => {
                return Err(Error::input(format!("option `terrain` does not apply: {name} lays out its own board")));
            }
            (_, None) if kind.terrains().is_empty() => {
                (SiteSource::Field, None, self.size.unwrap_or(kind.board_size()))
            }
            (Some(own), path) => {
                let own = &own.ground;
                if let Some(size) = self.size.filter(|&size| size != own.size()) {
                    return Err(Error::input(format!("option `size` is {size}, but the terrain is {}", own.size())));
                }
                (SiteSource::Own(own), path, own.size())
            }
            (None, wanted) => {
                let used = terrain_use(kind, wanted)?;
                options.extend(used.flags.iter().map(|flag| (flag.to_string(), "true".to_owned())));
                let source = generator(used.name).map_or(SiteSource::Field, SiteSource::Generated);
                (source, Some(used.name), self.size.unwrap_or(used.default_size))
            }
        };
        if !size.fits(kind.max_size()) {
            return Err(Error::input(format!(
                "option `size` must be from 1x1 to {} for {name}, not {size}",
                kind.max_size()
            )));
        }
        let mut specs = kind.options();
        if let SiteSource::Generated(generator) = source {
            specs.splice(0..0, generator.level_options.iter().copied());
        }
        let owner = terrain.map_or_else(|| name.to_owned(), |terrain| format!("{name} on {terrain}"));
        let settings = Settings::check(&options, &specs, &owner)?;
        let edition = self.edition_for(maker, &specs)?;
        let follows_dial = edition > 1 && self.size.is_none() && self.own_terrain.is_none();
        let size = if follows_dial {
            kind.usual_size(terrain_use(kind, terrain).ok(), Some(settings.difficulty()))
        } else {
            size
        };
        if let Some(folder) = self.rooms_folder() {
            return Err(Error::input(format!("option `rooms-from` names {folder}, whose files have not been read")));
        }
        let mut head = format!("make {name}");
        if let Some(terrain) = terrain {
            let _ = write!(head, " --terrain {}", shlex::try_quote(terrain).unwrap_or_default());
        }
        let layers = self.wall_layers.iter().map(|layer| ("walls", layer));
        let project = self.terrain_project.iter().map(|path| ("project", path));
        for (option, value) in layers.chain(self.terrain_level.iter().map(|id| ("level", id))).chain(project) {
            if self.own_terrain.is_none() && (self.rooms.is_empty() || option == "level") {
                let message =
                    format!("option `{option}` picks from a terrain file, and option `terrain` is not a file");
                return Err(Error::input(message));
            }
            let _ = write!(head, " --{option} {}", shlex::try_quote(value).unwrap_or_default());
        }
        let _ = write!(head, " --size {size}{settings}");
        let (own_map, rooms) = (self.own_terrain.as_deref(), &*self.rooms);
        Ok(Plan { maker, edition, seed: self.seed, source, own_map, rooms, size, settings, head })
    }

    /// The edition that was asked for, or else the oldest that has all the options given.
    fn edition_for(&self, maker: &Maker, specs: &[OptionSpec]) -> Result<u32> {
        let given = specs.iter().filter(|spec| self.options.contains_key(spec.name));
        let (needed, option) = given.map(|spec| (spec.edition, spec.name)).max().unwrap_or((1, ""));
        let (edition, newest) = (self.edition.unwrap_or(needed), maker.newest_edition);
        if !(1..=newest).contains(&edition) {
            return Err(Error::input(format!(
                "option `edition` must be from 1 to the newest, {newest}, not {edition}"
            )));
        } else if edition < needed {
            return Err(Error::input(format!("option `{option}` needs edition {needed} or later, not {edition}")));
        }
        Ok(edition)
    }

    /// Records one more layer of the terrain's file that was read as walls.
    #[must_use]
    pub fn walls_layer(mut self, layer: &str) -> Self {
        self.wall_layers.push(layer.to_owned());
        self
    }

    /// Records which level of the terrain's file was read.
    #[must_use]
    pub fn terrain_level(self, id: &str) -> Self {
        Self { terrain_level: Some(id.to_owned()), ..self }
    }

    /// Records the project file that was named for the terrain's file.
    #[must_use]
    pub fn terrain_project(self, path: &str) -> Self {
        Self { terrain_project: Some(path.to_owned()), ..self }
    }

    /// That project file.
    pub fn project_file(&self) -> Option<&str> {
        self.terrain_project.as_deref()
    }

    /// The layers of its files that are read as walls.
    pub fn wall_layers(&self) -> &[String] {
        &self.wall_layers
    }

    /// The game, if this edition of its maker takes the user's rooms and the objects on their terrain.
    pub fn game_that_keeps_objects(&self, registry: &Registry) -> Option<&'static str> {
        let kind = registry.get(&self.game).ok()?;
        let specs = kind.options();
        let edition = self.edition_for(kind.maker().ok()?, &specs).ok()?;
        (specs.contains(&OWN_ROOMS) && edition >= OWN_ROOMS.edition).then_some(kind.about.name)
    }

    /// A folder to load: that of option `rooms-from`, if no rooms have been given for it.
    pub fn rooms_folder(&self) -> Option<&str> {
        self.options.get(OWN_ROOMS.name).filter(|_| self.rooms.is_empty()).map(String::as_str)
    }

    /// A file to load, and its level: the terrain's name, if that is no generator's and no terrain has been given for it.
    pub fn terrain_file(&self) -> Option<(&str, Option<&str>)> {
        let is_generator = |name: &str| name.eq_ignore_ascii_case("field") || generator(name).is_some();
        let path = self.terrain.as_deref().filter(|name| self.own_terrain.is_none() && !is_generator(name))?;
        Some((path, self.terrain_level.as_deref()))
    }
}

impl Plan<'_> {
    /// Makes the level.
    pub fn make(&self, control: &Control) -> Result<Made> {
        let Furnished { level, solution, optimal, changed_cells, name } =
            (self.maker.make)(&self.site(self.seed, control))
                .map_err(|error| if control.is_stopped() { Error::stopped() } else { error })?;
        if level.replay(&solution).map_or(true, |end| end.status != Status::Won) {
            return Err(Error::internal("the maker's solution fails its replay"));
        }
        let header = Header { name, recipe: Some(self.arguments()), solution: Some(solution), ..Header::default() };
        Ok(Made { level: level.with_header(header), optimal, changed_cells })
    }

    /// The arguments that stand for the recipe.
    pub fn arguments(&self) -> String {
        format!("{} --seed {} --edition {}", self.head, self.seed, self.edition)
    }

    /// What the maker is given, for this seed or another.
    pub fn site<'a>(&'a self, seed: i64, control: &'a Control) -> Site<'a> {
        let min_moves = self.settings.integer(&MIN_MOVES).map(|moves| moves as usize);
        Site {
            edition: self.edition,
            source: self.source,
            own_map: self.own_map,
            rooms: self.rooms,
            size: self.size,
            seed,
            min_moves,
            settings: &self.settings,
            control,
        }
    }
}

fn generator(name: &str) -> Option<&'static TerrainKind> {
    terrain_kinds().iter().find(|kind| kind.name.eq_ignore_ascii_case(name))
}

fn terrain_use(kind: &GameKind, wanted: Option<&str>) -> Result<&'static TerrainUse> {
    kind.terrains().iter().find(|used| wanted.is_none_or(|name| used.name.eq_ignore_ascii_case(name))).ok_or_else(
        || {
            let choices = either(kind.terrains().iter().map(|used| used.name).chain(["a file"]));
            Error::input(format!(
                "option `terrain` must be {choices} for {}, not `{}`",
                kind.about.name,
                wanted.unwrap_or_default()
            ))
        },
    )
}

impl FromStr for Recipe {
    type Err = Error;

    /// Reads `make GAME --flag value ...`.
    fn from_str(text: &str) -> Result<Self> {
        let words = shlex::split(text).ok_or_else(|| Error::input("the recipe has an unclosed quote"))?;
        let [make, game, flags @ ..] = words.as_slice() else {
            return Err(Error::input("a recipe starts with `make GAME`"));
        };
        if make != "make" {
            return Err(Error::input("a recipe starts with `make GAME`"));
        }
        let (mut recipe, mut flags) = (Self::new(game), flags.iter().peekable());
        while let Some(word) = flags.next() {
            let flag = word
                .strip_prefix("--")
                .ok_or_else(|| Error::input(format!("expected a flag in the recipe, not `{word}`")))?;
            let (name, value) = flag.split_once('=').unwrap_or_else(|| {
                (flag, flags.next_if(|next| !next.starts_with("--")).map_or("true", String::as_str))
            });
            let not_whole = |_| Error::input(format!("option `{name}` must be a whole number, not `{value}`"));
            recipe = match name {
                "terrain" => recipe.terrain(value),
                "walls" => recipe.walls_layer(value),
                "level" => recipe.terrain_level(value),
                "project" => recipe.terrain_project(value),
                "size" => Self { size: Some(value.parse()?), ..recipe },
                "seed" => recipe.seed(value.parse().map_err(not_whole)?),
                "edition" => recipe.edition(value.parse().map_err(not_whole)?),
                _ => recipe.option(name, value),
            };
        }
        Ok(recipe)
    }
}
