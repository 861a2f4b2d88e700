//! Templates into prose. `[this|that]` is a choice of words, and `{name}` is a blank.

use super::settings::Setting;
use gridwright_core::grid::Random;

/// Fills templates for one story, whose `{place}` and `{keeper}` stay the same throughout.
pub(super) struct Teller {
    pub(super) random: Random,
    place: &'static str,
    keeper: &'static str,
}

impl Teller {
    pub(super) fn new(setting: &Setting, mut random: Random) -> Self {
        let place = setting.places[random.below(setting.places.len())];
        let keeper = setting.keepers[random.below(setting.keepers.len())];
        Self { random, place, keeper }
    }

    /// The text, with a capital first.
    pub(super) fn tell(&mut self, template: &str, blanks: &[(&str, &str)]) -> String {
        let (mut text, mut rest) = (String::new(), template);
        while let Some((before, after)) = rest.split_once('[') {
            let (choices, after) = after.split_once(']').expect("a template closes its brackets");
            let choices = Vec::from_iter(choices.split('|'));
            text.extend([before, choices[self.random.below(choices.len())]]);
            rest = after;
        }
        text.push_str(rest);
        for (name, value) in blanks.iter().chain(&[("place", self.place), ("keeper", self.keeper)]) {
            if text.contains('{') {
                text = text.replace(&format!("{{{name}}}"), value);
            }
        }
        if let Some(first) = text.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        text
    }
}

/// "the crowbar", from a name with or without its article.
pub(super) fn the(name: &str) -> String {
    format!("the {}", bare(name))
}

pub(super) fn bare(name: &str) -> &str {
    name.strip_prefix("the ").unwrap_or(name)
}

/// "the comb, the locket and the letters".
pub(super) fn list(names: &[&str]) -> String {
    let mut names = Vec::from_iter(names.iter().map(|name| the(name)));
    let last = names.pop().unwrap_or_default();
    format!("{} and {last}", names.join(", "))
}
