//! Ids, as designers and players spell them.

use hashbrown::HashMap;

/// Finds an id by its exact spelling, or else in any letter case.
#[derive(Clone, Debug)]
pub(super) struct Names<T> {
    exact: HashMap<String, T>,
    /// Only the ids that have capitals, in small letters.
    folded: HashMap<String, T>,
}

impl<T> Default for Names<T> {
    fn default() -> Self {
        Self { exact: HashMap::new(), folded: HashMap::new() }
    }
}

impl<T: Copy + PartialEq> Names<T> {
    pub(super) fn is_taken(&self, id: &str) -> bool {
        self.exact.contains_key(id)
    }

    pub(super) fn insert(&mut self, id: &str, value: T) {
        self.exact.insert(id.to_owned(), value);
        if id.chars().any(char::is_uppercase) {
            self.folded.entry(id.to_lowercase()).or_insert(value);
        }
    }

    pub(super) fn remove(&mut self, id: &str) {
        let (value, folded) = (self.exact.remove(id), id.to_lowercase());
        if self.folded.get(&folded) == value.as_ref() {
            self.folded.remove(&folded);
        }
    }

    pub(super) fn find(&self, id: &str) -> Option<T> {
        self.exact.get(id).copied().or_else(|| {
            let folded = id.to_lowercase();
            self.exact.get(&folded).or_else(|| self.folded.get(&folded)).copied()
        })
    }
}
