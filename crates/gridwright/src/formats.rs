//! Files in and out. A file's extension picks the format that is written; its content, the format that is read.

mod folders;
mod paths;
mod read;
mod recipe_files;
mod replace;
mod write;
mod writer;

pub use gridwright_formats::editors::{ProjectUsage, Survey};
pub use gridwright_formats::saved_game::{parse_saved_game, saved_game_text};
pub use gridwright_formats::write::Encoded;
pub use gridwright_formats::{Content, Engine, Format, ReadOptions, Scale, WriteOptions};
pub use read::{LevelEntry, Source, read_file, read_level, read_levels, read_terrain};
#[doc(hidden)]
pub use recipe_files::RecipeFiles;
pub use write::{to_bytes, write_level, write_terrain, write_text};
pub use writer::Writer;
