//! A game's line in the registry: all that can be done with the game before there is a level.

use std::sync::Arc;

use super::erased::{AnyGame, words};
use crate::error::{Problems, Result};
use crate::game::{
    About, Brush, Draft, Furnished, Game, Imported, Make, Piece, Scene, Site, Sprite, TerrainUse, Thing,
};
use crate::grid::Size;
use crate::options::OptionSpec;
use crate::search::Solve;
use crate::text::{Fields, Table};

type Shared = Arc<dyn AnyGame>;
type Imports = Option<Result<Vec<Imported<Shared>>>>;

/// One game of the registry.
#[derive(Debug)]
pub struct GameKind {
    /// Its name, rules and pack.
    pub about: &'static About,
    /// Its maker's own options.
    pub options: &'static [OptionSpec],
    /// The terrains that it is made on, the default first. If there are any, it also takes a file.
    pub terrains: &'static [TerrainUse],
    /// The default size of a game that has no terrains.
    pub board_size: Size,
    /// The largest size that its maker takes.
    pub most: Size,
    /// What an editor can paint on a draft, besides its ground.
    pub palette: fn(&Draft) -> Vec<Brush>,
    /// How a thing of a draft looks.
    pub sprite: fn(&Thing) -> Sprite,
    pub(crate) read_draft: fn(&Fields) -> Option<Draft>,
    pub(crate) write_draft: fn(&Draft) -> Table,
    pub(crate) from_draft: fn(&Draft, &Problems) -> Option<Shared>,
    pub(crate) import: fn(&str) -> Imports,
    pub(crate) make: fn(&Site) -> Result<Furnished<Shared, String>>,
}

impl GameKind {
    pub(super) const fn of<G: Game + Solve + Make>() -> Self {
        Self {
            about: &G::ABOUT,
            options: G::OPTIONS,
            terrains: G::TERRAINS,
            board_size: G::BOARD_SIZE,
            most: G::MAX_SIZE,
            palette: G::palette,
            sprite: G::sprite,
            read_draft: G::read_draft,
            write_draft: G::write_draft,
            from_draft: |draft, problems| G::from_draft(draft, problems).map(shared),
            import: |text| Some(G::import(text)?.map(|levels| levels.into_iter().map(shared_import).collect())),
            make: |site| {
                let Furnished { level, solution, optimal, changed_cells } = G::make(site)?;
                Ok(Furnished { solution: words(&level, solution), level: shared(level), optimal, changed_cells })
            },
        }
    }

    /// A draft as something to look at, however unfinished it is.
    pub fn draft_scene(&self, draft: &Draft) -> Scene {
        let mut scene = Scene::new(self.about.look, Arc::new(draft.ground.clone()));
        scene.pieces = draft.things.iter().map(|thing| Piece::new(thing.at, (self.sprite)(thing))).collect();
        scene
    }
}

fn shared<G: Game + Solve>(level: G) -> Shared {
    Arc::new(level)
}

fn shared_import<G: Game + Solve>(Imported { id, name, author, solution, level }: Imported<G>) -> Imported<Shared> {
    Imported { id, name, author, solution, level: level.map(shared) }
}
