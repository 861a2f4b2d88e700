//! The native half of the Python package. It converts values and holds no rule, search or format of its own.
//!
//! The classes that users see are in `python/gridwright`, and `_native.pyi` there lists what this module gives them.

mod arrays;
mod batch;
mod episode;
mod error;
mod level;
mod make;
mod read;
mod recycler;
mod render;
mod share;
mod stage;
mod terrain;
mod work;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::Batch,
        level::Level,
        make::Recipe,
        read::{may_hold_levels, read_level, read_levels, read_text, write_text},
        stage::{Stage, shuffled},
        terrain::generate,
        work::Budget,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
