//! Running `solve`, `check`, `replay` or `sim` on each level of the inputs, and printing the reports in order.

use std::collections::BTreeMap;

use anstyle::Style;
use gridwright::{Error, ErrorKind, Result};
use gridwright_core::Level;
use gridwright_core::error::{plural, printable};
use serde_json::{Value, json};

use crate::inputs::{Input, Inputs};
use crate::outcome::Outcome;
use crate::{batch, interrupt, output, progress};

/// The work on one level.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub(crate) input: &'a Input,
    pub(crate) level: &'a Level,
    /// Whether this is the command's only level, so that its report may be long.
    pub(crate) is_alone: bool,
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
    pub(crate) error: Option<Error>,
}

impl Job<'_> {
    /// "name: Verdict", with the name left out for a command's only level.
    pub(crate) fn heading(self, style: Style, verdict: &str) -> String {
        let name = if self.is_alone { String::new() } else { format!("{}: ", printable(&self.input.name)) };
        format!("{name}{style}{verdict}{style:#}")
    }

    /// The verdict `unsolvable` on a level that was never meant to be won.
    pub(crate) fn place_to_explore(self) -> String {
        let heading = self.heading(Style::new().bold(), "A place to explore.");
        format!("{heading} It has no goal, so it counts as unsolvable.")
    }

    /// The sentence of a verdict, and for a drawn map, what the verdict rests on.
    pub(crate) fn with_basis(self, sentence: String) -> String {
        match self.level.basis().map(ToString::to_string) {
            Some(basis) if !basis.is_empty() => format!("{sentence} {}", output::with_flags(&basis)),
            _ => sentence,
        }
    }

    /// A line of JSON: the level's name and game, `fields`, the `optional` ones that are there, and any basis.
    pub(crate) fn json(self, fields: Value, optional: &[(&str, Option<Value>)]) -> String {
        self.json_line(gridwright_formats::report::about(self.level, fields, optional))
    }

    /// A line of JSON: the level's name, and then the fields of `report`.
    pub(crate) fn json_line(self, report: Value) -> String {
        let mut line = json!({ "level": self.input.name });
        report.as_object().into_iter().flatten().for_each(|(key, value)| line[key] = value.clone());
        output::json_text(&line)
    }
}

/// Runs `work` on every level. `only_one` names a flag that needs a single level.
pub(crate) fn run(
    inputs: &Inputs,
    label: &str,
    json: bool,
    only_one: Option<&str>,
    work: impl Fn(Job) -> Result<Report> + Sync,
) -> Result<Outcome> {
    let control = interrupt::control();
    let mut summary = Summary { json, outcome: Outcome::Yes, verdicts: BTreeMap::new() };
    progress::shown(label, &control, || {
        inputs.read(|group, files_left| {
            let (group, done) = (Vec::from_iter(group.iter().map(|input| input.to_level())), summary.count());
            let total = done + group.len() + files_left;
            if let Some(flag) = only_one.filter(|_| total > 1) {
                // A project file that cannot be read leaves a world's maps apart, and is the thing to mend.
                if let [Err(error), Err(same), ..] = &Vec::from_iter(group.iter().map(|input| &input.level))[..]
                    && error == same
                {
                    return Err(error.clone());
                }
                let message = format!("{flag} takes one level; name one file, and pick from a set with --level ID");
                return Err(Error::input(message));
            } else if total > 1 {
                control.begin(total as u64);
                control.advance(done as u64);
            }
            let is_parallel = group.iter().any(|input| input.level.as_ref().is_ok_and(Level::solver_uses_all_cores));
            let workers = if is_parallel { 1 } else { rayon::current_num_threads().min(group.len()) };
            let job = |index: usize| {
                let input = &group[index];
                work(Job { input, level: input.level.as_ref().map_err(Error::clone)?, is_alone: total == 1, workers })
            };
            batch::in_order(group.len(), workers, &control, job, |index, report| {
                summary.add(&group[index], report);
                control.advance(1);
            });
            Ok(())
        })
    })?;
    if summary.count() > 1 && !json && !control.is_stopped() {
        let parts = Vec::from_iter(summary.verdicts.iter().map(|(verdict, count)| format!("{count} {verdict}")));
        output::line(format_args!("{}: {}.", plural(summary.count(), "level"), parts.join(", ")));
    }
    Ok(summary.outcome)
}

struct Summary {
    json: bool,
    outcome: Outcome,
    verdicts: BTreeMap<&'static str, usize>,
}

impl Summary {
    fn add(&mut self, input: &Input, report: Result<Report>) {
        let (outcome, verdict) = match report {
            _ if output::fault().is_some() => return,
            Ok(report) => {
                output::line(&report.text);
                report.warnings.iter().for_each(|text| output::warning(&format!("{}: {text}", input.name)));
                report.error.iter().for_each(output::error);
                (report.error.iter().map(Outcome::of).fold(report.outcome, Outcome::max), report.verdict)
            }
            Err(error) if error.kind() == ErrorKind::Stopped => return,
            Err(error) => (report_error(input, error, self.json), "with errors"),
        };
        self.outcome = self.outcome.max(outcome);
        *self.verdicts.entry(verdict).or_default() += 1;
    }

    fn count(&self) -> usize {
        self.verdicts.values().sum()
    }
}

/// Prints why a level could not be read or worked on.
pub(crate) fn report_error<T>(input: &Input<T>, error: Error, json: bool) -> Outcome {
    let error = error.in_file(input.path.display());
    let error = if input.place.is_some() { error.within(format_args!("level {}", input.name)) } else { error };
    if json && error.kind() != ErrorKind::Stopped {
        output::json(&json!({ "level": input.name, "error": output::with_flags(&error.to_string()) }));
    }
    output::error_once(&error);
    Outcome::of(&error)
}
