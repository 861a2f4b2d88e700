//! Reading the terrain and the rooms that a recipe names.

use std::path::{Path, PathBuf};

use gridwright_core::Recipe;
use gridwright_core::game::Draft;
use gridwright_formats::editors::{PROJECT_FILE, is_world};
use gridwright_formats::{Folders, ReadOptions, check_single, may_hold_levels};

use super::Source;
use super::folders::Disk;
use crate::{Error, Registry, Result};

const MAX_ROOMS: usize = 1000;

/// What has been read for a recipe, whether or not that failed.
#[doc(hidden)]
#[derive(Debug, Default)]
pub struct RecipeFiles {
    /// Each file, with the others that it names.
    pub files: Vec<(PathBuf, Vec<PathBuf>)>,
    pub warnings: Vec<String>,
}

type Open<'a> = &'a dyn Fn(&Path) -> Result<Source<'static>>;

impl RecipeFiles {
    /// The recipe with its files read.
    pub fn read(&mut self, mut recipe: Recipe, games: &Registry, open: Open) -> Result<Recipe> {
        let mut options = ReadOptions::default();
        (options.games, options.project) = (games.clone(), recipe.project_file().map(PathBuf::from));
        options.more_walls = recipe.wall_layers().to_vec();
        options.project.as_deref().map(open).transpose()?;
        let game = recipe.game_that_keeps_objects(games).map(str::to_owned);
        // A plain word that names no file is a slip for a generator, and the recipe's own check lists those.
        let is_file = |path: &str| !path.chars().all(char::is_alphabetic) || Path::new(path).exists();
        if let Some((name, level)) = recipe.terrain_file().filter(|(name, _)| is_file(name)) {
            let (name, mut options) = (name.to_owned(), options.clone());
            (options.level, options.game) = (level.map(str::to_owned), game.clone());
            let path = Path::new(&name);
            recipe = if game.is_some() {
                let mut maps = self.with(path, open, |source| source.drafts(&options))?;
                check_single(maps.iter().map(|(id, _)| id)).map_err(|error| error.in_file(&name))?;
                recipe.own_map(maps.remove(0).1, &name)
            } else {
                recipe.own_terrain(self.with(path, open, |source| source.terrain(&options))?, &name)
            };
        }
        options.game = game;
        match recipe.rooms_folder().filter(|_| options.game.is_some()).map(PathBuf::from) {
            Some(folder) => Ok(recipe.own_rooms(self.rooms(&folder, &options, open)?)),
            None => Ok(recipe),
        }
    }

    fn with<T>(&mut self, path: &Path, open: Open, read: impl FnOnce(&mut Source) -> Result<T>) -> Result<T> {
        let mut source = open(path)?;
        let content = read(&mut source);
        self.files.push((path.to_owned(), source.files().map(Path::to_owned).collect()));
        self.warnings.extend(source.warnings().iter().map(|text| format!("{}: {text}", path.display())));
        content
    }

    /// The maps in a folder, by the names of their files, or those of one file.
    fn rooms(&mut self, folder: &Path, options: &ReadOptions, open: Open) -> Result<Vec<(String, Draft)>> {
        let is_map = |path: &PathBuf| {
            let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            path.is_file() && may_hold_levels(path) && !(is_hidden || is_world(path) || path.ends_with(PROJECT_FILE))
        };
        let paths = match folder.is_file() {
            true => vec![folder.to_owned()],
            false => {
                let listed =
                    Disk.list(folder).map_err(|cause| Error::io("list it", &cause).in_file(folder.display()))?;
                listed.into_iter().filter(is_map).collect()
            }
        };
        let mut rooms = Vec::new();
        for path in paths {
            let name =
                |id: Option<String>| path.display().to_string() + &id.map(|id| format!(" ({id})")).unwrap_or_default();
            let maps = self.with(&path, open, |source| source.drafts(options))?;
            rooms.extend(maps.into_iter().map(|(id, draft)| (name(id), draft)));
            if rooms.len() > MAX_ROOMS {
                break;
            }
        }
        match rooms.len() {
            1..=MAX_ROOMS => Ok(rooms),
            _ => Err(Error::input(format!("option `rooms-from` needs from 1 to {MAX_ROOMS} Tiled, LDtk or text maps"))
                .in_file(folder.display())),
        }
    }
}
