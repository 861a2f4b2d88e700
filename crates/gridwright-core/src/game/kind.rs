//! A game's entry in a registry: all that can be done with the game before there is a level.

use std::sync::Arc;

use super::{
    About, Brush, Draft, Edit, Forms, Furnished, Game, Imported, Make, Piece, Scene, Site, Sprite, TerrainUse, Thing,
};
use crate::error::{Error, Problems, Result};
use crate::grid::Size;
use crate::level::Level;
use crate::options::OptionSpec;
use crate::text::{Fields, Table};

type Imports = Option<Result<Vec<Imported<Level>>>>;

pub(crate) const MIN_MOVES: OptionSpec =
    OptionSpec::integer("min-moves", 0, 1_000_000, "The fewest moves that the best solution may have")
        .usually_up_to(500);

/// One game, with its types hidden. Two are equal if they have the same name.
#[derive(Debug)]
pub struct GameKind {
    /// Its name, rules and pack.
    pub about: &'static About,
    editor: Option<Editor>,
    maker: Option<Maker>,
}

/// The functions of [`Edit`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Editor {
    pub(crate) read_draft: fn(&Fields) -> Option<Draft>,
    write_draft: fn(&Draft) -> Table,
    from_draft: fn(&Draft, &Problems) -> Option<Level>,
    palette: fn(&Draft) -> Vec<Brush>,
    sprite: fn(&Thing) -> Sprite,
    import: fn(&str) -> Imports,
    forms: Forms,
}

/// The items of [`Make`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Maker {
    pub(crate) newest_edition: u32,
    options: &'static [OptionSpec],
    terrains: &'static [TerrainUse],
    board_size: Size,
    pub(crate) dial_board_size: Size,
    max_size: Size,
    pub(crate) make: fn(&Site) -> Result<Furnished<Level, String>>,
}

impl Editor {
    pub(super) const fn of<G: Edit>() -> Self {
        Self {
            read_draft: G::read_draft,
            write_draft: G::write_draft,
            from_draft: |draft, problems| G::from_draft(draft, problems).map(Level::from),
            palette: G::palette,
            sprite: G::sprite,
            forms: G::FORMS,
            import: |text| {
                let erase = |Imported { id, name, author, solution, level }: Imported<G>| Imported {
                    id,
                    name,
                    author,
                    solution,
                    level: level.map(Level::from),
                };
                Some(G::import(text)?.map(|levels| levels.into_iter().map(erase).collect()))
            },
        }
    }
}

impl Maker {
    pub(super) const fn of<G: Make>() -> Self {
        Self {
            newest_edition: G::NEWEST_EDITION,
            options: G::OPTIONS,
            terrains: G::TERRAINS,
            board_size: G::BOARD_SIZE,
            dial_board_size: G::DIAL_BOARD_SIZE,
            max_size: G::MAX_SIZE,
            make: |site| {
                let Furnished { level, solution, optimal, changed_cells, name } = G::make(site)?;
                let solution = solution.into_iter().map(|mv| level.move_word(mv)).collect();
                Ok(Furnished { level: level.into(), solution, optimal, changed_cells, name })
            },
        }
    }
}

impl GameKind {
    pub(crate) fn of<G: Game>() -> &'static Self {
        &const { Self { about: &G::ABOUT, editor: G::EXTRAS.editor, maker: G::EXTRAS.maker } }
    }

    pub(crate) fn editor(&self) -> Result<&Editor> {
        let refusal =
            || Error::input(format!("{} has no level files, as it does not implement `Edit`", self.about.name));
        self.editor.as_ref().ok_or_else(refusal)
    }

    pub(crate) fn maker(&self) -> Result<&Maker> {
        self.maker.as_ref().ok_or_else(|| Error::input(format!("{} has no maker", self.about.name)))
    }

    /// Its maker's options, apart from the terrain's. It is empty only for a game with no maker.
    pub fn options(&self) -> Vec<OptionSpec> {
        self.maker.iter().flat_map(|maker| maker.options.iter().copied().chain([MIN_MOVES])).collect()
    }

    /// The terrains that it is made on, the default first. If there are any, it also takes a file.
    pub fn terrains(&self) -> &'static [TerrainUse] {
        self.maker.map_or(&[], |maker| maker.terrains)
    }

    /// The default size of a game that has no terrains.
    pub fn board_size(&self) -> Size {
        self.maker.map_or(super::maker::BOARD_SIZE, |maker| maker.board_size)
    }

    /// The size when none is given, on a terrain or else on the game's own board. Edition 1 has no difficulty.
    pub fn usual_size(&self, terrain: Option<&TerrainUse>, difficulty: Option<usize>) -> Size {
        match (terrain, difficulty, self.maker()) {
            (Some(used), Some(difficulty), _) => used.size_at(difficulty),
            (Some(used), None, _) => used.default_size,
            (None, Some(_), Ok(maker)) => maker.dial_board_size,
            (None, ..) => self.board_size(),
        }
    }

    /// The largest size that its maker takes.
    pub fn max_size(&self) -> Size {
        self.maker.map_or(Size::new(0, 0), |maker| maker.max_size)
    }

    /// What an editor can paint on a draft, besides its ground.
    pub fn palette(&self, draft: &Draft) -> Vec<Brush> {
        self.editor.map(|editor| (editor.palette)(draft)).unwrap_or_default()
    }

    /// The keys that an editor can offer in forms.
    pub fn forms(&self) -> Forms {
        self.editor.map_or(Forms::NONE, |editor| editor.forms)
    }

    /// How a thing of a draft looks.
    pub fn sprite(&self, thing: &Thing) -> Sprite {
        self.editor.map_or_else(|| Sprite::unknown(&thing.kind), |editor| (editor.sprite)(thing))
    }

    /// A draft as something to look at, however unfinished it is.
    pub fn draft_scene(&self, draft: &Draft) -> Scene {
        let mut scene = Scene::new(self.about.look, Arc::new(draft.ground.clone()));
        for floor in &draft.floors {
            scene.add_floor(&floor.name, Arc::new(floor.ground.clone()));
        }
        let mut pieces = vec![Vec::new(); 1 + draft.floors.len()];
        for alike in draft.things.chunk_by(|one, next| (&one.kind, &one.properties) == (&next.kind, &next.properties)) {
            let sprite = Arc::new(self.sprite(&alike[0]));
            for thing in alike {
                let Some(floor) = pieces.get_mut(thing.floor) else { continue };
                floor.extend(thing.cells().map(|at| Piece::new(at, Arc::clone(&sprite))));
            }
        }
        scene.for_each_floor(|index, floor| floor.pieces = std::mem::take(&mut pieces[index]));
        scene
    }

    /// The game's own keys of a level file that holds this draft.
    pub fn write_draft(&self, draft: &Draft) -> Table {
        self.editor.map(|editor| (editor.write_draft)(draft)).unwrap_or_default()
    }

    /// Checks a draft. It gives `None` only after adding a problem.
    pub fn check_draft(&self, draft: &Draft, problems: &Problems) -> Option<Level> {
        let editor = self.editor().inspect_err(|error| problems.add(draft.origin, error.to_string())).ok()?;
        (editor.from_draft)(draft, problems)
    }

    /// The levels in a file of another program, if `text` is one that this game reads.
    pub fn import(&self, text: &str) -> Option<Result<Vec<Imported<Level>>>> {
        (self.editor?.import)(text)
    }
}

impl PartialEq for GameKind {
    fn eq(&self, other: &Self) -> bool {
        self.about.name.eq_ignore_ascii_case(other.about.name)
    }
}
