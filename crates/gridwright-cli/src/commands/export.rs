//! `export`: levels and terrain in other formats.
//!
//! The files are read twice: once to learn every source and target, and again, a group at a time, to write.

use std::borrow::Cow;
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
}

pub(super) fn command() -> Command {
    Flags::augment_args(Command::new("export"))
        .about("Convert levels to pictures, editor files and other formats")
        .after_help(EXAMPLES)
        .mut_arg("output", |output| output.required(true))
}

pub(super) fn run(matches: &ArgMatches) -> Result<Outcome> {
    let flags: Flags = flags_of(matches)?;
    let (control, mut inputs) = (interrupt::control(), Inputs::new(&flags.files, flags.read.options())?);
    // Where only a level will do, the reader says what a map lacks to be one.
    inputs.takes_terrain = !flags.write.names(Format::Toml) && !flags.write.names(Format::Gif);
    progress::shown("Writing", &control, || {
        let survey = Survey::of(inputs)?;
        control.checkpoint()?;
        let to = flags.write.destination(Format::Toml, survey.entries.len() > 1)?;
        let to = to.ok_or_else(|| Error::input("-o is needed"))?;
        let stems = stems(&survey.entries);
        to.prepare(stems.iter().zip(&survey.entries).filter(|(_, entry)| entry.level.is_ok()).map(|(stem, _)| stem))?;

        let mut summary = Summary { json: flags.json, outcome: Outcome::Yes, count: 0, last: None };
        if to.is_project {
            write_project(&survey, &to, &mut summary, &control)?;
        } else {
            write_each(&survey, &stems, &to, &mut summary, &control)?;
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

/// What the first reading found.
struct Survey {
    inputs: Inputs,
    /// Each map without its content: only whether it is a level.
    entries: Vec<Input<bool>>,
    /// The maps, if they came in one group and so need no second reading.
    held: Option<Vec<Input<Content>>>,
}

impl Survey {
    fn of(inputs: Inputs) -> Result<Self> {
        let (mut entries, mut held) = (Vec::new(), None);
        inputs.read(|group, files_left| {
            for Input { path, name, place, level } in &group {
                if let Ok(Content::Level(level)) = level {
                    level.warnings().iter().for_each(|text| output::warning(&format!("{name}: {text}")));
                }
                let level = level.as_ref().map(|content| matches!(content, Content::Level(_))).map_err(Error::clone);
                entries.push(Input { path: path.clone(), name: name.clone(), place: *place, level });
            }
            held = (files_left == 0 && entries.len() == group.len()).then_some(group);
            Ok(())
        })?;
        Ok(Self { inputs, entries, held })
    }

    fn groups(&self) -> Box<dyn Iterator<Item = Cow<'_, [Input<Content>]>> + '_> {
        match &self.held {
            Some(held) => Box::new(std::iter::once(held.into())),
            None => Box::new(self.inputs.reread().map(Cow::Owned)),
        }
    }
}

fn write_each(
    survey: &Survey,
    stems: &[String],
    to: &Destination,
    summary: &mut Summary,
    control: &Control,
) -> Result<()> {
    let mut planned = survey.entries.iter().zip(stems);
    control.begin(if stems.len() > 1 { stems.len() as u64 } else { 0 });
    for group in survey.groups() {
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
            summary.add(planned[index].0, files);
            control.advance(1);
        });
    }
    Ok(())
}

fn write_project(survey: &Survey, to: &Destination, summary: &mut Summary, control: &Control) -> Result<()> {
    let levels = || -> Box<dyn Iterator<Item = _>> {
        Box::new(survey.groups().flat_map(Cow::into_owned).filter_map(|input| input.into_level().level.ok()))
    };
    if survey.entries.iter().any(|entry| entry.level == Ok(true)) {
        to.write("", |_| Subject::Levels(&levels), &control.for_subtask())?;
    }
    for entry in &survey.entries {
        let not_a_level = || Error::input("terrain alone cannot join a project; write it to a folder");
        summary.add(
            entry,
            entry.level.clone().and_then(|is_level| is_level.then(|| to.files("")).ok_or_else(not_a_level)),
        );
    }
    Ok(())
}

/// A different name in a folder for each map. An id is the level's own text, so only a plain number goes in a path.
fn stems(entries: &[Input<bool>]) -> Vec<String> {
    // Both are in lower case, since some file systems ignore case.
    let (mut taken, mut copies) = (HashSet::new(), HashMap::new());
    let stem = |entry: &Input<bool>| {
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
    fn add(&mut self, entry: &Input<bool>, files: Result<Vec<PathBuf>>) {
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
