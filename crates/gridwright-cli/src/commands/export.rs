//! `export`: levels and terrain in other formats.
//!
//! The files are outlined first, to learn every source and target, and then read and written a group at a time.

mod page;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use clap::{ArgMatches, Args, Command};
use gridwright::formats::{Content, Format};
use gridwright::{Control, Error, Result};
use gridwright_core::error::plural;
use gridwright_formats::write::Subject;
use serde_json::json;

use super::flags_of;
use crate::destination::{self, Destination, WriteFlags};
use crate::flags::{ReadFlags, is_dash};
use crate::inputs::{Input, Inputs};
use crate::outcome::Outcome;
use crate::{batch, interrupt, jobs, output, progress};

const EXAMPLES: &str = "\
Examples:
  gridwright export level.toml -o level.png
  gridwright export level.toml -o level.tmx --tileset my-art.tsx
  gridwright export edited.tmx -o level.toml
  gridwright export levels/ -o world.ldtk
  gridwright export levels/ -o game.html --title Puzzles
  gridwright export levels/ --as tmj,png -o engine/
  gridwright make dungeon | gridwright export - --as json -o -";

#[derive(Args)]
struct Flags {
    /// Level files, folders of them, or terrain files; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print a line of JSON for each level
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    write: WriteFlags,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    page: page::PageFlags,
}

pub(super) fn command() -> Command {
    Flags::augment_args(Command::new("export"))
        .about("Convert levels to pictures, editor files, a web page and other formats")
        .after_help(EXAMPLES)
        .mut_arg("output", |output| output.required(true))
}

pub(super) fn run(matches: &ArgMatches) -> Result<Outcome> {
    let flags: Flags = flags_of(matches)?;
    let (control, mut inputs) = (interrupt::control(), Inputs::new(&flags.files, flags.read.options())?);
    if let Some(path) = flags.write.output.as_deref().filter(|path| page::is_page(path)) {
        return progress::shown("Writing", &control, || page::write(&flags, matches, inputs, path, &control));
    }
    flags.page.warn_of_unused();
    // Where only a level will do, the reader says what a map lacks to be one.
    inputs.takes_terrain = !flags.write.names(Format::Toml) && !flags.write.names(Format::Gif);
    progress::shown("Writing", &control, || {
        let entries = inputs.outline()?;
        if entries.is_empty() {
            // Reading says what was passed over, and that nothing is left.
            return inputs.read(|_, _| Ok(())).map(|()| Outcome::BadInput);
        }
        let to = flags.write.destination(Format::Toml, entries.len() > 1)?;
        let to = to.ok_or_else(|| Error::input("-o is needed"))?;
        let stems = stems(&entries);
        to.prepare(stems.iter().zip(&entries).filter(|(_, entry)| entry.level.is_ok()).map(|(stem, _)| stem))?;

        let mut summary = Summary { json: flags.json, outcome: Outcome::Yes, count: 0, last: None };
        if to.is_project {
            write_project(&inputs, &to, &mut summary, &control)?;
        } else {
            control.begin(if stems.len() > 1 { stems.len() as u64 } else { 0 });
            write_each(&inputs, entries.iter().zip(&stems), &to, &mut summary, &control)?;
        }
        match summary.last.filter(|_| !flags.json) {
            Some(only) if summary.count == 1 || to.is_project => {
                output::line(format_args!("Wrote {}.", destination::shown(&only)))
            }
            Some(_) => output::line(format_args!("Wrote {} in {}.", plural(summary.count, "file"), to.name())),
            None => {}
        }
        Ok(summary.outcome)
    })
}

/// `planned` has each map of the outline, and its stem.
fn write_each<'a>(
    inputs: &Inputs,
    mut planned: impl Iterator<Item = (&'a Input<()>, &'a String)>,
    to: &Destination,
    summary: &mut Summary,
    control: &Control,
) -> Result<()> {
    inputs.read(|group, _| {
        let planned = Vec::from_iter(planned.by_ref().take(group.len()));
        if !group.iter().map(|input| &input.path).eq(planned.iter().map(|(entry, _)| &entry.path)) {
            return Err(Error::input("the files changed while they were being read"));
        }
        let write = |index: usize| {
            let (entry, stem) = planned[index];
            let content = entry.level.as_ref().and(group[index].level.as_ref()).map_err(Error::clone)?;
            let subject = |_| match content {
                Content::Level(level) => Subject::Level(level),
                Content::Terrain(terrain) => Subject::Terrain(terrain),
                _ => unreachable!("a map is a level or terrain"),
            };
            to.write(stem, subject, &control.for_subtask())
        };
        batch::in_order(group.len(), rayon::current_num_threads(), control, write, |index, files| {
            print_warnings(group[index]);
            summary.add(group[index], files);
            control.advance(1);
        });
        Ok(())
    })
}

fn write_project(inputs: &Inputs, to: &Destination, summary: &mut Summary, control: &Control) -> Result<()> {
    let mut entries = Vec::new();
    inputs.read(|group, _| {
        group.iter().copied().for_each(print_warnings);
        entries.extend(group.iter().map(|input| input.to_level().with(|_| Ok(to.files("")))));
        Ok(())
    })?;
    if entries.iter().any(|entry| entry.level.is_ok()) {
        let levels = || -> Box<dyn Iterator<Item = _>> { Box::new(inputs.reread()) };
        to.write("", |_| Subject::Levels(&levels), &control.for_subtask())?;
    }
    entries.iter().for_each(|entry| summary.add(entry, entry.level.clone()));
    Ok(())
}

fn print_warnings(input: &Input<Content>) {
    if let Ok(Content::Level(level)) = &input.level {
        level.warnings().iter().for_each(|text| output::warning(&format!("{}: {text}", input.name)));
    }
}

/// A different name in a folder for each map. An id is the level's own text, so only a plain number goes in a path.
fn stems(entries: &[Input<()>]) -> Vec<String> {
    // Both are in lower case, since some file systems ignore case.
    let (mut taken, mut copies) = (HashSet::new(), HashMap::new());
    let stem = |entry: &Input<()>| {
        let file = if is_dash(&entry.path) {
            "level".into()
        } else {
            entry.path.file_stem().unwrap_or_default().to_string_lossy()
        };
        let wanted = match entry.place {
            Some(place) => format!("{file}-{}", entry.name.parse().unwrap_or(place)),
            None => file.into_owned(),
        };
        let (mut stem, copy) = (wanted.clone(), copies.entry(wanted.to_lowercase()).or_insert(1));
        while !taken.insert(stem.to_lowercase()) {
            *copy += 1;
            stem = format!("{wanted}-{copy}");
        }
        stem
    };
    entries.iter().map(stem).collect()
}

struct Summary {
    json: bool,
    outcome: Outcome,
    /// How many files were written, and the last of them.
    count: usize,
    last: Option<PathBuf>,
}

impl Summary {
    fn add<T>(&mut self, entry: &Input<T>, files: Result<Vec<PathBuf>>) {
        match files {
            Ok(mut files) => {
                if self.json {
                    let files = Vec::from_iter(files.iter().map(|path| path.to_string_lossy()));
                    output::json(&json!({ "level": entry.name, "files": files }));
                }
                self.count += files.len();
                self.last = files.pop();
            }
            Err(error) => self.outcome = self.outcome.max(jobs::report_error(entry, error, self.json)),
        }
    }
}
