//! Which pieces moved between two scenes. A scene gives its pieces no identity, so they are told by name and place.

use std::collections::{BTreeMap, HashMap};

use gridwright_core::game::Scene;
use gridwright_core::grid::{Direction, Pos};

/// The indices of a scene's pieces, by name and cell.
type Places<'a> = HashMap<(&'a str, Pos), Vec<usize>>;

fn places(scene: &Scene) -> Places<'_> {
    let mut places = Places::new();
    for (index, piece) in scene.pieces.iter().enumerate().filter(|(_, piece)| scene.shows(piece.at)) {
        places.entry((&piece.sprite.name, piece.at)).or_default().push(index);
    }
    places
}

/// The index before and after of each piece that has gone one step, in the order of the second.
pub fn moved_pieces(before: &Scene, after: &Scene) -> Vec<(usize, usize)> {
    if before.floor() != after.floor() {
        return Vec::new();
    }
    let (mut old, mut new, mut moved) = (places(before), places(after), BTreeMap::new());
    let count = |places: &Places, name, at| places.get(&(name, at)).map_or(0, Vec::len);
    // Most things go the way that the player went.
    let mut ways = Direction::ALL;
    ways.sort_by_key(|&way| (after.focus.map(|at| at.step(way)) != before.focus, way.is_diagonal()));
    for piece in &after.pieces {
        let (name, end) = (&*piece.sprite.name, piece.at);
        if count(&new, name, end) <= count(&old, name, end) {
            continue;
        }
        // A pushed row of like things looks unchanged but for its ends, so follow it back to the cell that was left.
        let row = |way| std::iter::successors(Some(end), move |at: &Pos| Some(at.step(way)));
        let start = ways.into_iter().find_map(|way| {
            let mut behind = row(way).skip(1).take_while(|&at| count(&old, name, at) > 0);
            Some((way, 1 + behind.position(|at| count(&old, name, at) > count(&new, name, at))?))
        });
        let Some((way, length)) = start else { continue };
        for to in row(way).take(length) {
            let arrived = new.get_mut(&(name, to)).and_then(Vec::pop);
            moved.extend(arrived.zip(old.get_mut(&(name, to.step(way))).and_then(Vec::pop)));
        }
    }
    moved.into_iter().map(|(to, from)| (from, to)).collect()
}

#[cfg(test)]
mod tests {
    use gridwright_core::History;
    use gridwright_core::level::read_toml;
    use gridwright_games::registry;

    use super::*;

    fn steps(game: &str, map: &str, word: &str) -> Vec<(String, i32, i32)> {
        let level = read_toml(&format!("game = '{game}'\nmap = '''\n{map}'''"), &registry()).unwrap();
        let mut history = History::new(level);
        let before = history.scene();
        history.play(word).unwrap();
        let after = history.scene();
        let step = |(from, to): (usize, usize)| {
            (after.pieces[to].sprite.name.clone(), before.pieces[from].at.x, after.pieces[to].at.x)
        };
        let mut steps = Vec::from_iter(moved_pieces(&before, &after).into_iter().map(step));
        steps.sort();
        steps
    }

    #[test]
    fn every_thing_of_a_pushed_row_moves() {
        let steps = steps("words", "BABA IS YOU . .\nROCK IS PUSH . .\nbaba rock rock . rock", "e");
        assert_eq!(steps, [("baba".to_owned(), 0, 1), ("rock".to_owned(), 1, 2), ("rock".to_owned(), 2, 3)]);
    }

    #[test]
    fn a_key_that_is_taken_does_not_move() {
        assert_eq!(steps("dungeon", "@kk$", "e"), [("player".to_owned(), 0, 1)]);
    }
}
