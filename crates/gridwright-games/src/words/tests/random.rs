//! Random boards that are dense in rules, stacks and every word.

use crate::games::words::vocabulary::Property;
use crate::games::words::{Order, Token, Words};
use crate::grid::{Direction, Pos, Random, Size};

const NOUNS: [&str; 4] = ["baba", "rock", "keke", "wall"];

/// A board of this size, with its things in a patch of at most 7x7 so that they meet.
pub(in super::super) fn random_level(random: &mut Random, size: Size) -> Words {
    let patch = Size::new(size.width.min(7), size.height.min(7));
    let mut offset = |room: u32| [0, room as i32, random.between(0, room as i32)][random.below(3)];
    let corner = Pos::new(offset(size.width - patch.width), offset(size.height - patch.height));
    let nouns = &NOUNS[..2 + random.below(3)];
    let noun = |random: &mut Random| if random.chance(1, 25) { "blank" } else { nouns[random.below(nouns.len())] };
    let complement = |random: &mut Random| {
        if random.chance(1, 6) { noun(random) } else { Property::ALL[random.below(Property::ALL.len())].word() }
    };
    let mut things: Vec<(Pos, Token)> = Vec::new();
    let mut place = |random: &mut Random, tokens: &[Token], stacking: usize| {
        for _ in 0..20 {
            let way = [Direction::East, Direction::South][random.below(2)];
            let first = patch.pos(random.below(patch.area() as usize));
            let cells: Vec<Pos> =
                std::iter::successors(Some(first), |at| Some(at.step(way))).take(tokens.len()).collect();
            let is_free = cells.iter().all(|at| things.iter().all(|thing| thing.0 != *at));
            if cells.iter().all(|&at| patch.contains(at)) && (is_free || random.chance(1, stacking)) {
                return things.extend(cells.into_iter().zip(tokens.iter().cloned()));
            }
        }
    };
    place(random, &["baba", "is", "you"].map(Token::word), 30);
    let goal = [noun(random), "is", "win"].map(Token::word);
    let crowding = [3, 3, 8, 20][random.below(4)];
    goal.chunks(1 + random.below(3)).for_each(|words| place(random, words, 30));
    for _ in 0..random.below(2 + patch.area() as usize / (crowding + 5)) {
        let rule = [noun(random), "is", complement(random)].map(Token::word);
        place(random, &rule, 15);
    }
    for _ in 0..random.below(3) {
        let word = [noun(random), "is", complement(random)][random.below(3)];
        place(random, &[Token::word(word)], 15);
    }
    for index in 0..2 + random.below(2 + patch.area() as usize / crowding) {
        let noun = nouns[if index < nouns.len() { index } else { random.below(nouns.len()) }];
        let object = Token::Object(noun.to_owned(), Direction::CARDINAL[random.below(4)]);
        place(random, &[object], 4);
    }
    let order = [Order::WinFirst, Order::MoveFirst][random.below(2)];
    let placed = things.into_iter().map(|(at, token)| (Pos::new(corner.x + at.x, corner.y + at.y), token));
    Words::new(size, order, placed).unwrap()
}

pub(in super::super) fn small_level(random: &mut Random) -> Words {
    let size = Size::new(random.between(3, 7) as u32, random.between(3, 6) as u32);
    random_level(random, size)
}

/// The level file, for a failure's message.
pub(in super::super) fn shown(level: &Words) -> String {
    crate::Level::from(level.clone()).to_toml().unwrap()
}
