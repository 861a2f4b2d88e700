//! Reading text as people save it, and the tree of values behind level files and drafts.
//!
//! An *origin* is a byte offset into the decoded text. Values carry theirs so that a later check can point at them.

mod decode;
mod fields;
pub mod json;
mod map_text;
mod toml_in;
mod toml_out;
mod toml_size;
mod value;

pub use decode::{decode, tidy};
pub use fields::{Field, Fields};
pub use map_text::{MapRow, MapText};
pub use toml_in::parse_toml;
pub use toml_out::{inline_toml, revise_toml, to_toml};
pub use toml_size::check_toml_size;
pub use value::{Node, Table, Value};
