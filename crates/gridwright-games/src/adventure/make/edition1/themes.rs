//! The places that made adventures are set in. No text names an exit, since the terrain decides those.
//!
//! Recipes depend on every word here, and on the order.

/// A name and its text.
pub(super) type Passage = (&'static str, &'static str);

pub(super) struct Theme {
    pub(super) start: Passage,
    pub(super) goal: Passage,
    /// Rooms with one exit, with two, and with more.
    pub(super) dead_ends: &'static [Passage],
    pub(super) passages: &'static [Passage],
    pub(super) crossings: &'static [Passage],
    pub(super) ornaments: &'static [Passage],
}

pub(super) const THEMES: [Theme; 3] = [MANOR, ABBEY, MINE];

/// An adjective for a room whose plain name is taken, and a sentence that bears it out.
pub(in super::super) const MOODS: &[Passage] = &[
    ("Damp", "Water beads on the walls."),
    ("Dusty", "Yours are the only footprints."),
    ("Draughty", "A cold wind finds the back of your neck."),
    ("Echoing", "Your steps come back to you a little late."),
    ("Mossy", "Everything low down has turned soft and green."),
    ("Scorched", "There has been a fire here, though not a big one."),
    ("Crooked", "No two corners agree."),
    ("Silent", "You can hear your own pulse."),
    ("Frosty", "Your breath hangs in front of you."),
    ("Cobwebbed", "The spiders have had it to themselves for years."),
    ("Sunken", "The floor has dropped a good foot in the middle."),
    ("Whitewashed", "Someone began to paint it, and stopped at shoulder height."),
    ("Gloomy", "The light gives up halfway across."),
    ("Warm", "Heat comes up through the floor."),
    ("Musty", "It smells of mushrooms and old rope."),
    ("Crumbling", "Grit patters down as you pass."),
    ("Cluttered", "Broken things have been left here, to be mended some day."),
    ("Swept", "The floor is clean, and that is worrying."),
    ("Dripping", "Somewhere a drop falls, just when you have stopped expecting it."),
    ("Forgotten", "A calendar on the wall is forty years out."),
];

/// For when every mood has been used as well.
pub(in super::super) const WINGS: &[&str] =
    &["upper ", "lower ", "inner ", "outer ", "little ", "far ", "middle ", "second "];

const MANOR: Theme = Theme {
    start: ("Porch", "You stepped in out of the rain, and the door locked itself. There must be another way out."),
    goal: ("Garden door", "It opens at a touch. The rain has stopped, and you walk out over the wet grass."),
    dead_ends: &[
        ("Pantry", "The jars are all labelled in the same neat hand, and all empty."),
        ("Study", "A letter on the desk breaks off in the middle of a word."),
        ("Nursery", "The rocking horse has been turned to face the wall."),
        ("Linen room", "Sheets rise to the ceiling, yellowed along the folds."),
        ("Wine cellar", "The racks hold nothing but the smell of corks."),
        ("Boot room", "The boots stand in order of size, and every one is a left."),
        ("Bedchamber", "The curtains of the bed are drawn. You leave them so."),
        ("Darkroom", "Prints hang from a string, each of a different empty chair."),
        ("Sewing room", "A dressmaker's dummy wears one sleeve."),
        ("Coal hole", "A thread of daylight comes down the chute."),
    ],
    passages: &[
        ("Portrait gallery", "Nine generations look down at you, all with the same nose."),
        ("Back stairs", "The treads are worn hollow by two centuries of hot water going up."),
        ("Scullery", "A stone sink runs the length of one wall."),
        ("Library", "The ladder has stopped at a gap in the shelves."),
        ("Music room", "One string of the piano answers your footsteps."),
        ("Conservatory", "A vine has lifted the roof by several inches."),
        ("Servants' passage", "A row of bells hangs here, and one is still trembling."),
        ("Billiard room", "The game was abandoned with an easy shot to play."),
        ("Laundry", "The mangle has half a tablecloth in its jaws."),
        ("Anteroom", "Hard chairs line the walls, for visitors who were meant to wait."),
        ("Map room", "The charts are stuck with pins, all of them at sea."),
        ("Trophy room", "Antlers reach out from both sides."),
    ],
    crossings: &[
        ("Banqueting hall", "The table is laid for thirty, under a grey fur of dust."),
        ("Landing", "A long clock stands here with its hands in its case."),
        ("Ballroom", "The chandelier has been lowered to the floor and tied in a bag."),
        ("Kitchen", "Copper pans hang over a range as big as a cart."),
        ("Courtyard", "Blank windows look down on a dry fountain."),
        ("Drawing room", "The furniture crouches under dust sheets."),
        ("Rotunda", "Painted clouds are peeling from the dome."),
        ("Stairwell", "The banister winds up out of sight, but the stairs do not."),
        ("Dining room", "One chair has been pushed back from the table."),
        ("Servants' hall", "The rules of the house are framed on the wall. There are sixty."),
    ],
    ornaments: &[
        ("stuffed owl", "One glass eye is brown, and the other blue."),
        ("barometer", "The needle points firmly to CHANGE."),
        ("marble bust", "Someone has pencilled in a moustache."),
        ("visitors' book", "There is a column for arrivals and one for departures. The second is shorter."),
        ("suit of armour", "A wren has nested in the visor."),
        ("sampler", "It says THERE IS NO PLACE LIKE, and then the thread ran out."),
    ],
};

const ABBEY: Theme = Theme {
    start: ("Gatehouse", "The tide has covered the causeway behind you. They say that the monks kept a boat."),
    goal: ("Water gate", "The boat is there, and sound. You push off, and the abbey sinks into the mist."),
    dead_ends: &[
        ("Cell", "A plank bed, a peg, and a window the size of a hand."),
        ("Sacristy", "The vestments have faded to a single colour."),
        ("Crypt", "The abbots lie in a row, with room left for one more."),
        ("Apple loft", "The slats are bare, but the smell has stayed."),
        ("Side chapel", "Wax has run down the step and set there."),
        ("Dovecote", "Five hundred niches, and one pigeon."),
        ("Treasury", "The shelves are lined with velvet, dented where things stood."),
        ("Hermitage", "Someone has counted days on the wall, and then lost interest."),
        ("Ossuary", "The bones have been sorted by kind, very tidily."),
        ("Buttery", "A ladle hangs by a barrel that has fallen into staves."),
    ],
    passages: &[
        ("Cloister", "The flags are worn into a shallow trough by slow walking."),
        ("Scriptorium", "A cat has left inky prints across the nearest desk."),
        ("Night stair", "It is shallow and broad, for people who were still asleep."),
        ("Infirmary", "Bunches of herbs hang over the beds, and fall to dust at a touch."),
        ("Brewhouse", "The vat is big enough to row in."),
        ("Dormitory", "Twenty blankets lie folded on twenty boards."),
        ("Bakehouse", "The mouth of the oven is black and cold."),
        ("Ambulatory", "The saints in the niches have been rubbed faceless by the salt."),
        ("Herb garden", "The mint has won."),
        ("Almonry", "A hatch in the wall is polished by elbows."),
        ("Parlour", "Talking was allowed here. It is no louder than anywhere else."),
        ("Wash house", "A long trough runs under a row of green taps."),
    ],
    crossings: &[
        ("Nave", "The pillars go up into open sky, where gulls are quarrelling."),
        ("Chapter house", "A stone bench runs all round, and a whisper runs along it."),
        ("Refectory", "The long tables face a pulpit, from which someone read aloud."),
        ("Transept", "Coloured light lies on the floor, with holes in it."),
        ("Undercroft", "Squat arches march off in every direction."),
        ("Choir", "Under each seat the carver has hidden a small rude animal."),
        ("Tithe barn", "Chaff drifts in the light between the beams."),
        ("Well court", "Ferns lean in round the lip of the well."),
        ("Guest hall", "The hearth could roast an ox, and shows no sign that it ever did."),
        ("Orchard", "The trees all lean away from the sea."),
    ],
    ornaments: &[
        ("gargoyle", "It fell from the roof long ago, and still looks surprised."),
        ("chained book", "The pages have swollen into one block."),
        ("tide table", "It is carved in stone, and so has been wrong for centuries."),
        ("stone angel", "She is pointing, but her arm has been put back on by guesswork."),
        ("faded mural", "A whale is swallowing someone, or possibly returning him."),
        ("lead font", "A small crab lives in it."),
    ],
};

const MINE: Theme = Theme {
    start: ("Shaft bottom", "The ladder lies round you in pieces. The old plans showed another way to the surface."),
    goal: ("Daylight adit", "A grey speck grows into a doorway. You climb out into bracken, and larks."),
    dead_ends: &[
        ("Powder store", "The kegs are empty. You tread softly all the same."),
        ("Lamp room", "Numbered hooks cover the wall, and one tally still hangs there."),
        ("Blind heading", "The drill holes in the face were never charged."),
        ("Pay office", "The window is barred, and so low that the men had to bow."),
        ("Pony stall", "A name is chalked over the manger: Duchess."),
        ("Crystal pocket", "The walls throw your light back in splinters."),
        ("Assay room", "Rows of little crucibles each hold a grey bead."),
        ("Sump", "The water is so clear that you nearly walk into it."),
        ("Refuge hole", "Initials cover every inch within reach of the bench."),
        ("Tool store", "Each tool has its outline painted on the wall, and only the outlines are here."),
    ],
    passages: &[
        ("Haulage road", "Narrow rails gleam underfoot."),
        ("Crosscut", "A green vein crosses the roof and dives into the wall."),
        ("Timbered drift", "The props have bowed, and they creak as you go by."),
        ("Incline", "Rollers for a rope are set between the sleepers."),
        ("Crawl", "You go through on your elbows, thinking about other things."),
        ("Airway", "A rag on a nail streams out steadily."),
        ("Ore chute", "The boards are polished like a dance floor."),
        ("Ladderway", "Every third rung is missing, which at least is regular."),
        ("Drainage level", "An orange stream runs along beside your boots."),
        ("Smithy", "Blunt drills lean in sheaves against the anvil."),
        ("Trestle", "You cross a deep place on sleepers, looking straight ahead."),
        ("Old working", "The pick marks here are small and close, and far older than the rest."),
    ],
    crossings: &[
        ("Junction", "The rails part here, at a set of points rusted halfway."),
        ("Stope", "The ore has been taken out, and has left a hole like a cathedral."),
        ("Pump chamber", "A beam as long as a street has stopped in mid-stroke."),
        ("Pillar hall", "Columns of rock were left to hold the roof, and then whittled."),
        ("Sorting floor", "Heaps of stone are graded by some rule that you cannot see."),
        ("Wheel pit", "A waterwheel stands in the dark with its buckets full."),
        ("Cavern", "The miners broke into this by accident, and tidied nothing."),
        ("Tub siding", "Empty tubs wait nose to tail."),
        ("Mess room", "Tin mugs hang from nails, out of reach of the rats."),
        ("Engine house", "Someone has chalked GOOD OLD GIRL on the boiler."),
    ],
    ornaments: &[
        ("birdcage", "The door is open, and you hope for the best."),
        ("notice", "It forbids whistling, and gives no reason."),
        ("fossil fern", "Every leaflet is perfect."),
        ("wrecked tub", "It came down the incline without its rope."),
        ("stub of candle", "It is stuck to the rock with a thumbprint of clay."),
        ("survey peg", "The number on it is the depth. You wish that you had not looked."),
    ],
};
