//! Which entries of a project file were of no use.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use gridwright_core::error::printable;

use super::Rule;

/// The entries of a project file that matched nothing in the maps that were read with it.
#[derive(Clone, Debug)]
pub struct ProjectUsage {
    path: PathBuf,
    /// The section and name of an entry, with one of its placeholders or none for the whole entry.
    unused: BTreeSet<(&'static str, String, Option<String>)>,
}

impl ProjectUsage {
    pub(super) fn new<'a>(path: &Path, rules: impl Iterator<Item = &'a Rule>) -> Self {
        let mut unused = BTreeSet::new();
        for rule in rules {
            let parts = rule.unfilled.take().into_iter().map(Some).chain((!rule.is_used.get()).then_some(None));
            unused.extend(parts.map(|part| (rule.section, rule.name.clone(), part)));
        }
        Self { path: path.to_owned(), unused }
    }

    /// The project file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Also counts the maps of another read with the same project file.
    pub fn merge(&mut self, other: &Self) {
        self.unused.retain(|entry| other.unused.contains(entry));
    }

    /// A sentence for each entry that matched nothing, and for each property that nothing had.
    pub fn warnings(&self) -> Vec<String> {
        let sentence = |(section, name, placeholder): &(&'static str, String, Option<String>)| match placeholder {
            None => Some(format!("`{name}` in [{section}] matches nothing in the maps that were read.")),
            Some(_) if self.unused.contains(&(*section, name.clone(), None)) => None,
            Some(property) => Some(format!(
                "`{name}` in [{section}] asks for `{property}`, but nothing that it matches has a value of that name."
            )),
        };
        self.unused.iter().filter_map(sentence).map(|text| printable(&text)).collect()
    }
}
