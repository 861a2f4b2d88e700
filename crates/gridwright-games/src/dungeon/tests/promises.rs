//! What the maker promises, checked on the map's text with plain searches that know nothing of the rules or the solver.

use crate::dungeon::Dungeon;
use gridwright_core::grid::Flood;

const NEVER: u32 = u32::MAX;

/// Signs in reading order, inside a ring of wall.
#[derive(Clone)]
pub(super) struct Map {
    signs: Vec<u8>,
    width: usize,
}

/// What a level was asked to have: locks, small keys and ledges.
pub(super) type Counts = [usize; 3];

impl Map {
    pub(super) fn of(level: &Dungeon) -> Self {
        let width = level.size().width as usize + 2;
        let mut signs = vec![b'#'; width];
        for row in level.rows() {
            signs.extend([b'#'].into_iter().chain(row.iter().map(|tile| tile.sign() as u8)).chain([b'#']));
        }
        signs.extend(vec![b'#'; width]);
        Self { signs, width }
    }

    fn all(&self, signs: &[u8]) -> Vec<usize> {
        (0..self.signs.len()).filter(|&cell| signs.contains(&self.signs[cell])).collect()
    }

    fn walled(&self, cell: usize) -> Self {
        let mut map = self.clone();
        map.signs[cell] = b'#';
        map
    }

    fn ways(&self) -> [(u8, isize); 4] {
        [(b'^', -(self.width as isize)), (b'>', 1), (b'v', self.width as isize), (b'<', -1)]
    }

    fn open_sides(&self, cell: usize) -> Vec<usize> {
        let sides = self.ways().map(|(_, step)| cell.wrapping_add_signed(step));
        sides.into_iter().filter(|&side| self.signs[side] != b'#').collect()
    }

    /// Where one step can lead if doors are open. No step leaves the exit.
    fn onward(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.ways().into_iter().filter_map(move |(arrow, step)| {
            let next = cell.wrapping_add_signed(step);
            let allows = |sign: u8| sign == arrow || !matches!(sign, b'#' | b'^' | b'>' | b'v' | b'<');
            (self.signs[cell] != b'$' && allows(self.signs[cell]) && allows(self.signs[next])).then_some(next)
        })
    }

    /// The steps to each cell with every door open.
    fn steps_from(&self, start: usize) -> Vec<u32> {
        Flood::run(self.signs.len(), [start], |cell| self.onward(cell)).into_distances()
    }

    /// Whether the exit can be reached by a player who has small keys without end and can always get back to the start.
    fn has_way_out(&self) -> bool {
        let mut map = self.clone();
        self.all(b"ABCDEFGH").into_iter().for_each(|door| map.signs[door] = b'#');
        let (start, exit, keys) = (self.all(b"@")[0], self.all(b"$")[0], self.all(b"abcdefgh"));
        loop {
            let (steps, before) = (map.steps_from(start), map.signs.clone());
            for &key in keys.iter().filter(|&&key| steps[key] != NEVER) {
                self.all(&[self.signs[key].to_ascii_uppercase()]).into_iter().for_each(|door| map.signs[door] = b'.');
            }
            if map.signs == before {
                return steps[exit] != NEVER;
            }
        }
    }

    pub(super) fn check_promises(&self, [locks, small_keys, ledges]: Counts) -> Result<(), String> {
        let ensure = |holds: bool, fault: &str| if holds { Ok(()) } else { Err(fault.to_owned()) };
        for (colour, number) in (b'a'..=b'h').zip(0..) {
            let counts = [colour, colour.to_ascii_uppercase()].map(|sign| self.all(&[sign]).len());
            ensure(counts == [usize::from(number < locks); 2], "a wrong number of coloured keys or doors")?;
        }
        let counts = [&b"@"[..], b"$", b"k", b"K", b"^>v<"].map(|signs| self.all(signs).len());
        ensure(counts == [1, 1, small_keys, small_keys, ledges], "a wrong number of something")?;

        let (start, exit) = (self.all(b"@")[0], self.all(b"$")[0]);
        let from_start = self.steps_from(start);
        ensure(
            (0..self.signs.len()).all(|cell| self.signs[cell] == b'#' || from_start[cell] != NEVER),
            "floor out of reach",
        )?;
        for corner in 0..self.signs.len() - self.width - 1 {
            let [a, b, c, d] = [0, 1, self.width, self.width + 1].map(|offset| self.signs[corner + offset] == b'#');
            ensure(!(a == d && b == c && a != b), "floor that touches only at a corner")?;
        }
        ensure(self.has_way_out(), "no way out")?;
        for door in self.all(b"ABCDEFGHK") {
            let (sides, walled) = (self.open_sides(door), self.walled(door));
            ensure(sides.len() == 2 && sides[0] + sides[1] == 2 * door, "a door that is not in a doorway")?;
            ensure(!walled.has_way_out(), "a door that is not needed")?;
            let leads_round = |from: usize| walled.steps_from(sides[from])[sides[1 - from]] != NEVER;
            ensure(self.signs[door] != b'K' || !(leads_round(0) || leads_round(1)), "a way round a small door")?;
        }
        for (arrow, step) in self.ways() {
            for ledge in self.all(&[arrow]) {
                let (before, after) = (ledge.wrapping_add_signed(-step), ledge.wrapping_add_signed(step));
                let round = self.walled(ledge).steps_from(before)[after];
                ensure(self.steps_from(before)[after] == 2, "a ledge that cannot be crossed")?;
                ensure((2 + 6..NEVER).contains(&round), "a ledge that is no shortcut")?;
            }
        }
        for key in self.all(b"abcdefghk") {
            ensure(from_start[key] + self.steps_from(key)[exit] > from_start[exit], "a key on the direct route")?;
        }
        Ok(())
    }

    /// The longest stretch of the direct route that has no door, in hundredths of the whole.
    pub(super) fn longest_unlocked_stretch(&self) -> u32 {
        let (from_start, exit) = (self.steps_from(self.all(b"@")[0]), self.all(b"$")[0]);
        let on_route = |&door: &usize| from_start[door] + self.steps_from(door)[exit] == from_start[exit];
        let mut stops: Vec<u32> =
            self.all(b"ABCDEFGHK").into_iter().filter(on_route).map(|door| from_start[door]).collect();
        stops.extend([0, from_start[exit]]);
        stops.sort_unstable();
        stops.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap() * 100 / from_start[exit]
    }
}

#[test]
fn the_checks_find_each_broken_promise() {
    let fault = |rows, counts| Map::of(&super::dungeon(rows)).check_promises(counts).err().unwrap_or_default();
    assert_eq!(fault("a@A$", [1, 0, 0]), "");
    assert_eq!(fault("a@A$", [2, 0, 0]), "a wrong number of coloured keys or doors");
    assert_eq!(fault("@aA$", [1, 0, 0]), "a key on the direct route");
    assert_eq!(fault(".Aa@$", [1, 0, 0]), "a door that is not needed");
    assert_eq!(fault("@$.", [0, 0, 0]), "floor out of reach");
    assert_eq!(fault("@.. .#. ..# #.$", [0, 0, 0]), "floor that touches only at a corner");
    assert_eq!(fault("@>.$ .#.# ...#", [0, 0, 1]), "a ledge that is no shortcut");
    assert_eq!(fault("@>.$ .#.# .#.# ...#", [0, 0, 1]), "");
    assert_eq!(fault("k@K.$ #.#.# #.<.#", [0, 1, 1]), "a way round a small door");
}
