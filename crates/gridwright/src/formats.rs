//! Files in and out. A file's extension picks the format that is written; its content, the format that is read.

mod read;

pub use gridwright_formats::saved_game::{parse_saved_game, saved_game_text};
pub use gridwright_formats::{Content, Format, ReadOptions, Scale, WriteOptions, write_level, write_terrain};
pub use read::{LevelEntry, Source, read_file, read_level, read_levels, read_terrain};
