//! Rooms, exits and items in words.

use super::{Item, Lookable, Navigator, Room};
use gridwright_core::game::Status;

/// A line of so many characters may have been broken only because it was full.
const FULL_LINE: usize = 72;

impl Lookable for Room {
    fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.id)
    }

    /// Its text, then what lies in it, then its exits, with a line for each.
    fn look(&self, game: &Navigator) -> String {
        self.paragraphs(game).join("\n")
    }
}

impl Lookable for Item {
    fn name(&self) -> &str {
        self.name.as_deref().or_else(|| Some(self.custom.as_ref()?.name())).unwrap_or(&self.id)
    }

    fn look(&self, game: &Navigator) -> String {
        let text = self.text.as_deref().map(|text| text.trim().to_owned());
        text.or_else(|| Some(self.custom.as_ref()?.look(game)))
            .unwrap_or_else(|| format!("You see nothing special about {}.", the(self)))
    }
}

impl Room {
    fn paragraphs(&self, game: &Navigator) -> Vec<String> {
        let mut paragraphs = self.text.as_deref().map(paragraphs).unwrap_or_default();
        let Some(room) = game.map().room_at(self.at) else { return paragraphs };
        let items: Vec<_> = game.items_in(room).map(|item| a(&game.map()[item])).collect();
        if !items.is_empty() {
            paragraphs.push(format!("You see {}.", all_of(items)));
        }
        let ways: Vec<_> = game.exits(room).map(|(way, _)| way.name().to_owned()).collect();
        match ways.len() {
            _ if game.status() != Status::Playing => {}
            0 => paragraphs.push("There are no exits.".to_owned()),
            1 => paragraphs.push(format!("The only exit is {}.", ways[0])),
            _ => paragraphs.push(format!("Exits lead {}.", all_of(ways))),
        }
        paragraphs
    }
}

/// The name of the player's room, and then what there is to see.
pub(super) fn surroundings(game: &Navigator) -> Vec<String> {
    let room = &game.map()[game.room()];
    [vec![room.name().to_owned()], room.paragraphs(game)].concat()
}

pub(super) fn inventory(game: &Navigator) -> String {
    let items: Vec<_> = game.carried().map(|item| a(&game.map()[item])).collect();
    format!("You are carrying {}.", if items.is_empty() { "nothing".to_owned() } else { all_of(items) })
}

/// An author's text as paragraphs, which blank lines part.
pub(super) fn paragraphs(text: &str) -> Vec<String> {
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty()).map(unwrapped).collect()
}

/// Keeps every line break but those of the file's own wrapping: after a full line, in the middle of a sentence.
fn unwrapped(lines: &[&str]) -> String {
    let mut text = lines[0].to_owned();
    for (before, line) in lines.iter().zip(&lines[1..]) {
        let runs_on = before.chars().count() >= FULL_LINE && line.starts_with(char::is_lowercase);
        text.push(if runs_on { ' ' } else { '\n' });
        text.push_str(line);
    }
    text
}

/// Whether a name brings its own article, or is a proper name and takes none.
fn stands_alone(name: &str) -> bool {
    let first = name.split(' ').next().unwrap_or_default();
    name.starts_with(char::is_uppercase) || ["a", "an", "the", "some", "your"].contains(&first)
}

/// "the rusty lever".
pub(super) fn the(item: &Item) -> String {
    let name = item.name();
    match ["a ", "an ", "some "].iter().find_map(|article| name.strip_prefix(article)) {
        Some(bare) => format!("the {bare}"),
        None if stands_alone(name) => name.to_owned(),
        None => format!("the {name}"),
    }
}

/// "a rusty lever", "an oil can", "some matches".
pub(super) fn a(item: &Item) -> String {
    let name = item.name();
    let head = name.split(" of ").next().unwrap_or(name);
    let starts = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
    let article = match () {
        () if stands_alone(name) => return name.to_owned(),
        () if head.ends_with('s') && !["ss", "us", "is", "as", "lens"].iter().any(|end| head.ends_with(end)) => "some",
        () if starts(&["uni", "use", "eu", "one"]) => "a",
        () if starts(&["a", "e", "i", "o", "u", "hour", "honest", "heir"]) => "an",
        () => "a",
    };
    format!("{article} {name}")
}

/// "a, b and c".
pub(super) fn all_of(parts: impl IntoIterator<Item = String>) -> String {
    let mut parts = Vec::from_iter(parts);
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) }
}
