//! `play` and `--watch`, through a pseudo-terminal and through pipes.

mod lines;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod screen;

use crate::workshop::Workshop;

const DUNGEON: &str = r#"
game = "dungeon"
name = "The ledge"
solution = "e e s e e n e s w s s e e"
map = '''
#########
#@.a#.k.#
#...A...#
##v##K###
#...#..$#
#########
'''
"#;

const DUNGEON_WAY: &str = "e e s e e n e s w s s e e";

const WORDS: &str = r#"
game = "words"
name = "The wall"
solution = "n e e e"
map = '''
BABA IS   YOU  .    .
.    .    .    .    wall
WALL IS   STOP wall flag
.    baba .    .    wall
FLAG IS   WIN  .    .
'''
"#;

const ROBOTS: &str = r#"
game = "robots"
name = "The field"
solution = "se e e se"
period = 6
map = '''
a..X.
.O..+
b.X.@
'''
[robots.b]
heading = 180
"#;

const COLLECT: &str = r#"
game = "collect"
name = "The haul"
solution = "s pick:3 n se e pick:2 w nw done"
max_weight = 15
max_items = 5
items = [
  { at = [1, 0], weight = 9, value = 7 },
  { at = [2, 1], weight = 7, value = 8 },
  { at = [0, 1], weight = 6, value = 2 },
]
map = '''
@-O-O
|\  |
O O-O
'''
"#;

const ADVENTURE: &str = r#"
game = "adventure"
name = "The vault"
solution = "use:barrel take:oil n use:lever e"
start = "yard"
links = [["yard", "hall"]]

[rooms]
yard = { at = [0, 0], name = "Yard", text = "Weeds, and a door to the north.", items = ["barrel", "bucket"] }
hall = { at = [0, 1], name = "Great hall", items = ["lever"] }
vault = { at = [1, 1], name = "Strongroom", goal = true }

[items]
barrel = { name = "old barrel", use = [{ add = "oil" }, { say = "A can of oil rolls out." }] }
bucket = { name = "old bucket" }
oil = { name = "can of oil", portable = true }
lever = { name = "rusty lever", needs = ["oil"], use = [{ link = ["hall", "vault"] }] }
"#;

/// Where the workshop's runs keep unfinished games.
const UNFINISHED: &str = if cfg!(target_os = "macos") {
    ".home/Library/Application Support/gridwright/unfinished"
} else {
    ".home/data/gridwright/unfinished"
};

/// A workshop with a level of each game, as GAME.toml.
fn with_levels() -> Workshop {
    let shop = Workshop::new();
    shop.write("dungeon.toml", DUNGEON).write("words.toml", WORDS).write("robots.toml", ROBOTS);
    shop.write("collect.toml", COLLECT).write("adventure.toml", ADVENTURE);
    shop
}
