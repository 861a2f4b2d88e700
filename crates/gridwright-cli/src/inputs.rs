//! The levels that a command's files and folders hold, and the running of a job on each.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gridwright::formats::ReadOptions;
use gridwright::formats::{LevelEntry, read_levels};
use gridwright::{Error, ErrorKind, Result};
use gridwright_core::Level;
use gridwright_core::error::{plural, printable};
use gridwright_formats::may_hold_levels;
use rayon::prelude::*;
use serde_json::json;

use crate::outcome::Outcome;
use crate::{batch, interrupt, output, progress};

/// Files are loaded in groups of about this many bytes, so that a folder of any size fits in memory.
const GROUP_BYTES: u64 = 2 << 20;

/// One level to work on.
pub(crate) struct Input {
    pub(crate) path: PathBuf,
    /// Its id in a file of several, else the path.
    pub(crate) name: String,
    /// Its place in a file of several, from 1.
    pub(crate) place: Option<usize>,
    pub(crate) level: Result<Level>,
}

/// The circumstances of a job.
#[derive(Clone, Copy)]
pub(crate) struct Company {
    /// Whether this is the command's only level, so that its report may be long.
    pub(crate) alone: bool,
    /// How many jobs run at once.
    pub(crate) workers: usize,
}

/// What a job says of one level.
pub(crate) struct Report {
    pub(crate) outcome: Outcome,
    /// The word under which the closing summary counts it.
    pub(crate) verdict: &'static str,
    /// Lines for people, or one of JSON.
    pub(crate) text: String,
    pub(crate) warnings: Vec<String>,
    /// What went wrong after the verdict was reached.
    pub(crate) fault: Option<Error>,
}

struct Source {
    path: PathBuf,
    /// A file found in a folder is passed over if it is no level; a named one is an error.
    named: bool,
    bytes: u64,
}

/// The files of a command line, with its folders opened.
pub(crate) struct Inputs {
    sources: Vec<Source>,
    options: ReadOptions,
    passed_over: usize,
}

impl Inputs {
    pub(crate) fn new(paths: &[PathBuf], options: ReadOptions) -> Result<Self> {
        if let Some(game) = &options.game {
            gridwright::games::registry().get(game).map_err(|error| error.within("--game"))?;
        }
        let mut sources = Vec::new();
        for path in paths {
            gather(path, true, &mut sources);
        }
        Ok(Self { sources, options, passed_over: 0 })
    }

    /// Every level at once.
    pub(crate) fn load_all(mut self) -> Result<Vec<Input>> {
        let sources = std::mem::take(&mut self.sources);
        let inputs = self.load(&sources);
        self.finish(inputs.len())?;
        Ok(inputs)
    }

    /// Runs `job` on every level and prints the reports in order. `only_one` names a flag that needs a single level.
    pub(crate) fn run(
        mut self,
        label: &str,
        json: bool,
        only_one: Option<&str>,
        job: impl Fn(&Input, &Level, Company) -> Result<Report> + Sync,
    ) -> Result<Outcome> {
        let (control, sources) = (interrupt::control(), std::mem::take(&mut self.sources));
        let mut tally = Tally { json, outcome: Outcome::Yes, verdicts: BTreeMap::new() };
        progress::shown(label, &control, || {
            let mut rest = &sources[..];
            while !rest.is_empty() && !control.is_stopped() {
                let mut bytes = 0;
                let fitting = rest.iter().take_while(|source| (bytes < GROUP_BYTES, bytes += source.bytes).0).count();
                let (group, later) = rest.split_at(fitting);
                let inputs = self.load(group);
                let alone = group.len() == sources.len() && inputs.len() == 1;
                if let Some(flag) = only_one.filter(|_| !alone && !inputs.is_empty()) {
                    return Err(Error::input(format!(
                        "{flag} takes one level; name one file, and pick from a set with --level ID"
                    )));
                }
                let greedy = inputs.iter().any(|input| input.level.as_ref().is_ok_and(Level::solver_uses_all_cores));
                let company =
                    Company { alone, workers: if greedy { 1 } else { rayon::current_num_threads().min(inputs.len()) } };
                if !alone {
                    let done = tally.count();
                    control.begin((done + inputs.len() + later.len()) as u64);
                    control.advance(done as u64);
                }
                let work =
                    |index: usize| job(&inputs[index], inputs[index].level.as_ref().map_err(Error::clone)?, company);
                batch::in_order(inputs.len(), company.workers, &control, work, |index, report| {
                    tally.add(&inputs[index], report);
                    control.advance(1);
                });
                rest = later;
            }
            Ok(())
        })?;
        if !control.is_stopped() {
            tally.summarise();
            self.finish(tally.count())?;
        }
        Ok(tally.outcome)
    }

    fn load(&mut self, sources: &[Source]) -> Vec<Input> {
        let read = |source: &Source| match source.named {
            true => Some(read_levels(&source.path, &self.options)),
            false => read_levels_if_any(&source.path, &self.options),
        };
        let files: Vec<_> = sources.par_iter().map(read).collect();
        let mut inputs = Vec::new();
        for (Source { path, .. }, file) in sources.iter().zip(files) {
            let input = |id: Option<String>, place, level| Input {
                path: path.clone(),
                place: id.as_ref().map(|_| place),
                name: id.unwrap_or_else(|| path.display().to_string()),
                level,
            };
            match file {
                Some(Ok(entries)) => {
                    inputs.extend(
                        entries
                            .into_iter()
                            .zip(1..)
                            .map(|(LevelEntry { id, level, .. }, place)| input(id, place, level.map(Into::into))),
                    );
                }
                Some(Err(error)) => inputs.push(input(None, 0, Err(error))),
                None => self.passed_over += 1,
            }
        }
        inputs
    }

    fn finish(&self, levels: usize) -> Result<()> {
        if self.passed_over > 0 {
            output::note(format_args!("Passed over {}.", plural(self.passed_over, "other file")));
        }
        if levels == 0 { Err(Error::input("there are no level files in that folder")) } else { Ok(()) }
    }
}

/// `None` for a file that is something else.
pub(crate) fn read_levels_if_any(path: &Path, options: &ReadOptions) -> Option<Result<Vec<LevelEntry>>> {
    let read = || gridwright::formats::Source::open(path)?.levels_if_any(options);
    may_hold_levels(path).then(read).filter(|entries| !entries.as_ref().is_ok_and(Vec::is_empty))
}

/// Adds a file, or the files under a folder. Hidden ones are left out, and so are links to folders, which could loop.
fn gather(path: &Path, named: bool, sources: &mut Vec<Source>) {
    let is_folder = path.is_dir();
    match path.read_dir() {
        Ok(_) if !named && path.is_symlink() => {}
        Ok(entries) => {
            let visible = entries.flatten().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
            let mut paths: Vec<_> = visible.map(|entry| entry.path()).collect();
            paths.sort_by_cached_key(|path| natural_key(&path.to_string_lossy()));
            paths.iter().for_each(|path| gather(path, false, sources));
        }
        // A folder that cannot be listed is reported as a file that cannot be read.
        Err(_) => {
            let bytes = path.metadata().map_or(0, |metadata| metadata.len());
            sources.push(Source { path: path.to_owned(), named: named || is_folder, bytes });
        }
    }
}

/// Sorts `level-2` before `level-10`.
fn natural_key(name: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_vec())).collect()
}

struct Tally {
    json: bool,
    outcome: Outcome,
    verdicts: BTreeMap<&'static str, usize>,
}

impl Tally {
    fn add(&mut self, input: &Input, report: Result<Report>) {
        let (outcome, verdict) = match report {
            _ if output::fault().is_some() => return,
            Ok(report) => {
                output::line(&report.text);
                report.warnings.iter().for_each(|text| output::warning(&format!("{}: {text}", printable(&input.name))));
                report.fault.iter().for_each(output::error);
                (report.fault.iter().map(Outcome::of).fold(report.outcome, Outcome::max), report.verdict)
            }
            Err(error) if error.kind() == ErrorKind::Stopped => return,
            Err(error) => {
                let error = error.in_file(input.path.display());
                let error =
                    if input.place.is_some() { error.within(format_args!("level {}", input.name)) } else { error };
                if self.json {
                    output::json(&json!({ "level": input.name, "error": output::with_flags(&error.to_string()) }));
                }
                output::error(&error);
                (Outcome::of(&error), "with errors")
            }
        };
        self.outcome = self.outcome.max(outcome);
        *self.verdicts.entry(verdict).or_default() += 1;
    }

    fn count(&self) -> usize {
        self.verdicts.values().sum()
    }

    fn summarise(&self) {
        if self.count() > 1 && !self.json {
            let parts: Vec<_> = self.verdicts.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
            output::line(format_args!("{}: {}.", plural(self.count(), "level"), parts.join(", ")));
        }
    }
}
