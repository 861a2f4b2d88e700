//! How far a win looks at a glance: the difference between a position's picture and that of the won level.

use hashbrown::HashMap;

use crate::game::Scene;
use crate::grid::Pos;

/// How far away another floor looks, in cells.
const FLOOR_DISTANCE: u64 = 20;
/// The most pieces of one name that are considered for a place.
const MAX_ALIKE: usize = 64;

/// A floor and a cell.
type Place = (usize, Pos);

/// The pieces of the won level.
pub(super) struct Likeness {
    pieces: Vec<(Place, String)>,
    by_place: HashMap<Place, Vec<usize>>,
}

fn pieces(scene: &Scene) -> impl Iterator<Item = (Place, &str)> {
    let floors = scene.floors().enumerate();
    floors.flat_map(|(floor, scene)| scene.pieces.iter().map(move |piece| ((floor, piece.at), &*piece.sprite.name)))
}

impl Likeness {
    pub(super) fn new(won: &Scene) -> Self {
        let pieces = Vec::from_iter(pieces(won).map(|(place, name)| (place, name.to_owned())));
        let mut by_place = HashMap::<_, Vec<_>>::new();
        pieces.iter().enumerate().for_each(|(index, (place, _))| by_place.entry(*place).or_default().push(index));
        Self { pieces, by_place }
    }

    /// The steps that would bring the pieces to their places if nothing were in the way. A piece that is missing
    /// counts one, and one too many counts nothing.
    pub(super) fn distance(&self, scene: &Scene) -> u64 {
        let (mut is_in_place, mut strays) = (vec![false; self.pieces.len()], Vec::new());
        for (place, name) in pieces(scene) {
            let mut here = self.by_place.get(&place).into_iter().flatten();
            match here.find(|&&index| !is_in_place[index] && self.pieces[index].1 == name) {
                Some(&index) => is_in_place[index] = true,
                None => strays.push((name, Some(place))),
            }
        }
        strays.sort_unstable();
        let fetch = |(place, name): &(Place, String)| {
            let first = strays.partition_point(|(other, _)| *other < name.as_str());
            let alike = strays[first..].iter_mut().take(MAX_ALIKE).take_while(|(other, _)| other == name);
            let choices = alike.filter_map(|(_, stray)| Some((steps((*stray)?, *place), stray)));
            choices.min_by_key(|(steps, _)| *steps).map_or(1, |(steps, nearest)| {
                *nearest = None;
                steps
            })
        };
        let wanted = self.pieces.iter().zip(is_in_place).filter(|(_, is_in_place)| !is_in_place);
        wanted.map(|(piece, _)| piece).map(fetch).sum()
    }
}

fn steps((floor, at): Place, (other_floor, other): Place) -> u64 {
    u64::from(at.x.abs_diff(other.x) + at.y.abs_diff(other.y)) + FLOOR_DISTANCE * floor.abs_diff(other_floor) as u64
}
