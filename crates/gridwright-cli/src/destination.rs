//! Where `-o` and `--as` send levels: one file, or a folder with a file for each level and format.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf, is_separator};

use clap::Args;
use gridwright::formats::{Format, WriteOptions, write_level};
use gridwright::{Control, Error, Result};
use gridwright_core::Level;
use gridwright_formats::editors::write_levels;

use crate::flags::{WriteFlags, parsed};
use crate::output;

#[derive(Args)]
#[command(next_help_heading = "Writing")]
pub(crate) struct DestinationFlags {
    /// A file, whose extension picks the format, or a folder, as in levels/
    #[arg(short, long, value_name = "FILE|DIR/")]
    output: Option<PathBuf>,
    /// The formats for a folder: toml, txt, png, pbm, gif, tmx, tmj, ldtk, json, csv [default: toml]
    #[arg(long = "as", value_name = "FORMATS", value_delimiter = ',', value_parser = parsed::<Format>, requires = "output")]
    formats: Vec<Format>,
    #[command(flatten)]
    write: WriteFlags,
}

pub(crate) struct Destination {
    pub(crate) path: PathBuf,
    layout: Layout,
    pub(crate) options: WriteOptions,
}

enum Layout {
    File,
    /// One file that holds all the levels.
    Project,
    Folder(Vec<Format>),
}

/// What writing one level came to.
#[derive(Default)]
pub(crate) struct Written {
    pub(crate) files: Vec<PathBuf>,
    pub(crate) warnings: Vec<String>,
}

impl DestinationFlags {
    /// The destination of one level, or of `several`.
    pub(crate) fn destination(&self, several: bool) -> Result<Option<Destination>> {
        let Some(path) = self.output.clone() else { return Ok(None) };
        let is_folder = path.is_dir()
            || path.to_string_lossy().ends_with(is_separator)
            || (path.extension().is_none() && (several || !self.formats.is_empty()));
        let layout = if is_folder {
            std::fs::create_dir_all(&path)
                .map_err(|cause| Error::io("make this folder", &cause).in_file(path.display()))?;
            let mut formats = if self.formats.is_empty() { vec![Format::Toml] } else { self.formats.clone() };
            let mut seen = BTreeSet::new();
            formats.retain(|format| seen.insert(format.extension()));
            Layout::Folder(formats)
        } else {
            match Format::of_path(&path)? {
                format if self.formats.iter().any(|&other| other != format) => {
                    return Err(Error::input(
                        "--as needs -o to be a folder, as in levels/; a file's extension picks its format",
                    ));
                }
                Format::Ldtk if several => Layout::Project,
                _ if several => {
                    return Err(Error::input(
                        "several levels need -o to be a folder, as in levels/, or one .ldtk project",
                    ));
                }
                _ => Layout::File,
            }
        };
        Ok(Some(Destination { path, layout, options: self.write.options() }))
    }
}

impl Destination {
    /// Whether the levels must be gathered and given to `write_project`.
    pub(crate) fn is_project(&self) -> bool {
        matches!(self.layout, Layout::Project)
    }

    /// The files of a level whose name in a folder is `stem`.
    pub(crate) fn files(&self, stem: &str) -> Vec<PathBuf> {
        match &self.layout {
            Layout::File | Layout::Project => vec![self.path.clone()],
            Layout::Folder(formats) => {
                formats.iter().map(|format| self.path.join(format!("{stem}.{}", format.extension()))).collect()
            }
        }
    }

    pub(crate) fn write(&self, level: &Level, stem: &str, control: &Control) -> Result<Written> {
        let mut written = Written { files: self.files(stem), warnings: Vec::new() };
        if !self.is_project() {
            for path in &written.files {
                written.warnings.extend(write_level(level, path, &self.options, control)?);
            }
        }
        Ok(written)
    }

    pub(crate) fn write_project(&self, levels: &[Level], control: &Control) -> Result<()> {
        if self.is_project() && !levels.is_empty() && !control.is_stopped() {
            write_levels(levels, &self.path, Format::Ldtk, &self.options, control)?
                .iter()
                .for_each(|text| output::warning(text));
        }
        Ok(())
    }
}

/// Refuses to write over the file that is being read, which would lose its comments or its other levels.
pub(crate) fn keep_apart(source: &Path, target: &Path) -> Result<()> {
    match (source.canonicalize(), target.canonicalize()) {
        (Ok(a), Ok(b)) if a == b => {
            Err(Error::input("-o would write over the file that is being read").in_file(target.display()))
        }
        _ => Ok(()),
    }
}

/// Prints each warning of a batch once.
#[derive(Default)]
pub(crate) struct Warnings(BTreeSet<String>);

impl Warnings {
    pub(crate) fn show(&mut self, warnings: Vec<String>) {
        for text in warnings {
            if !self.0.contains(&text) {
                output::warning(&text);
                self.0.insert(text);
            }
        }
    }
}
