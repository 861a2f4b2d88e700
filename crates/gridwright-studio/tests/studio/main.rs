//! Each workflow of the studio, driven through its accessibility tree with no display.

mod edit;
mod files;
mod make;
mod play;
mod terrain;
mod things;
#[path = "../../../gridwright/tests/library/tour.rs"]
mod tour;
mod window;

const DUNGEON: &str = "\
# A corridor.
game = \"dungeon\"  # the only kind with keys
map = '''
#######
#@...$#
#.....#
#######
'''
";

/// Won in 13 moves, and soft-locked by 3.
const LEDGE: &str = "\
game = \"dungeon\"
map = '''
#########
#@.a#.k.#
#...A...#
##v##K###
#...#..$#
#########
'''
";

const WORDS: &str = "\
game = \"words\"
map = '''
BABA IS   YOU  .    .
ROCK IS   PUSH .    .
baba rock .    .    flag
FLAG IS   WIN  .    .
'''
";

const ROBOTS: &str = "\
game = \"robots\"
map = '''
a...@
.....
'''
";

const COLLECT: &str = "\
game = \"collect\"
max_weight = 5
max_items = 2
items = [{ at = [1, 1], weight = 3, value = 7 }]
map = '''
@-O
  |
O-O
'''
";

const ADVENTURE: &str = "\
game = \"adventure\"
start = \"yard\"
links = [[\"yard\", \"hall\"]]

[rooms.yard]
at = [0, 0]
text = \"Weeds.\"

[rooms.hall]  # keep me
at = [0, 1]
text = \"Cold stone.\"
items = [\"lever\"]

[rooms.vault]
at = [1, 1]
goal = true

[items.lever]
name = \"rusty lever\"
use = [{ link = [\"hall\", \"vault\"] }]
";
