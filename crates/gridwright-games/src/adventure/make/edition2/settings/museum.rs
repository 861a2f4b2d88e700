//! A town museum, after hours.

use super::super::props::{Cache, Lock, Tool};
use super::{Quest, Setting};

pub(super) const MUSEUM: Setting = Setting {
    places: &[
        "the Pargeter Museum",
        "the Athenaeum",
        "the Ormerod Bequest",
        "the Borough Museum",
        "the Tull Collection",
    ],
    keepers: &["the curator", "the head attendant", "the cataloguer"],
    entrance: (
        "Turnstiles",
        "[The last visitor has been swept out.|The counter says that you are the ninth caller this month.|The street doors boom shut.]",
    ),
    chambers: &[
        (
            "Egyptian room",
            "among the mummies",
            "Mummies lie in rows, with their toes turned up. [The smallest is a cat, and looks it.|One has been unwrapped as far as an expression.]",
        ),
        (
            "Bird room",
            "where nothing sings",
            "Two thousand birds sit on two thousand identical twigs. [The dodo is mostly goose.|Every glass eye has a small gas lamp in it.]",
        ),
        (
            "Mineral room",
            "among the crystals",
            "Crystals glitter on steps of black velvet. [The big nugget is plaster, and has been stolen twice.|One grey lump is kept well away from the others.]",
        ),
        (
            "Coin cabinet",
            "among the emperors' heads",
            "Emperors lie in trays, each the size of a thumbnail. [Some did not last long enough to get a good likeness.|A trouser button has been here since 1880, as Phoenician.]",
        ),
        (
            "Insect room",
            "where everything is pinned",
            "Drawer after drawer of beetles is pinned in order of rank. [The labels are bigger than the exhibits.|One pin has nothing on it, and the glass is cracked from inside.]",
        ),
        (
            "Armoury",
            "among the swords",
            "Swords are arranged on the wall in the shape of a sunflower. [The cannonball is shown with the hat that it went through.|Small boys have breathed on every case.]",
        ),
        (
            "Reading room",
            "where scholars doze",
            "Green lamps shine on the desks where scholars doze. [One place has been kept with a bus ticket for eleven years.|The catalogue has got as far as G.]",
        ),
        (
            "Taxidermist's shop",
            "where the animals are stuffed",
            "A half-stuffed badger waits with its mouth open. [The eyes are kept in a chocolate box, by size.|Whoever did the walrus had never seen one, and kept going.]",
        ),
        (
            "Pottery room",
            "among the broken jugs",
            "Jugs have been pieced together here from very little. [You keep your elbows in.|What the figures on the big vase are doing has been turned to the wall.]",
        ),
        (
            "Model room",
            "among the little engines",
            "Little engines stand in cases, each with a button to press. [The coal mine has a tiny man eating a tiny lunch.|The town is here too, with a museum in it.]",
        ),
        (
            "Spirit store",
            "where things float in jars",
            "Pale things float in jars, with their backs to you. [The level in some has gone down faster than nature intended.|The squid takes up five.]",
        ),
        (
            "Board room",
            "where the trustees meet",
            "The trustees meet here, under portraits of themselves. [The minutes record a long debate about a doormat.|Each blotter has a drawing of the chairman.]",
        ),
        (
            "Packing room",
            "in all the straw",
            "Straw lies knee deep. [Some of the boxes came from the Amazon in 1860, and are next on the list.|Something long has been sent here by mistake, and is to be called for.]",
        ),
        (
            "Folk room",
            "by the wax peasants",
            "A family of wax peasants sits round a red paper fire. [The grandmother used to be Napoleon.|They own eleven butter churns and no bed.]",
        ),
    ],
    ways: &[
        (
            "Whale hall",
            "under the whale",
            "A whale hangs from the roof on chains. [It is dusted once a year, by a man in a sling.|People have thrown pennies on to its tail.]",
        ),
        (
            "Sculpture court",
            "among the statues",
            "Statues stand about, with some forty arms missing among them. [The fig leaves were added by subscription.|A discus thrower has been about to let go since you came in.]",
        ),
        (
            "Rotunda",
            "under the dome",
            "The dome picks up your footsteps and hands them round. [Science and Art are painted up there, not speaking.|The mosaic says Welcome in Latin, with one mistake.]",
        ),
        (
            "Marble stairs",
            "by the giraffe",
            "A giraffe stands in the stairwell, so that you meet it a part at a time. [Its neck has been darned.|Its label is on the floor below its face.]",
        ),
        (
            "Map corridor",
            "among the old maps",
            "Old maps line the walls, getting less accurate and more interesting. [California is an island for several yards.|The town has been worn off every one by fingers.]",
        ),
        (
            "Cloakroom",
            "among the numbered pegs",
            "Numbered pegs go round three walls. [Unclaimed umbrellas are moved upstairs after fifty years.|Ticket 114 has been left with no coat.]",
        ),
        (
            "Roman passage",
            "among the milestones",
            "Roman milestones stand along the wall, a yard apart. [All of them give the distance to somewhere better.|A piece of drain has a rope round it.]",
        ),
    ],
    details: &[
        "A card says that an object has been removed for study.",
        "An attendant's chair stands in the corner, with a dent in the cushion.",
        "It smells of camphor and school parties.",
        "A needle is drawing the dampness of the air on a paper drum.",
        "Even the fire bucket has a catalogue number.",
        "Moonlight comes through the skylight and lies on the floor, unlabelled.",
        "A child has left a cap here, and half a bun.",
        "A painted hand points the way to the Antiquities, straight at a wall.",
        "A brass plate thanks an alderman for the radiator.",
        "Something settles in its case with a small, dry click.",
    ],
    people: &[
        Cache {
            within: "with",
            lock: Lock {
                fixture: (
                    "the professor",
                    "“This? I am using it as a paperweight. You may have it when I can read my own notes, and for that I need my magnifying glass.”",
                ),
                tools: &[&Tool::given("magnifying glass", "It makes your thumb look like a ploughed field.")],
                works: "She bends over the page. “Ah. It says ‘buy eggs’.” She waves at you to take the thing away.",
                again: "She is a long way off, in the Bronze Age.",
            },
        },
        Cache {
            within: "with",
            lock: Lock {
                fixture: (
                    "the lost schoolboy",
                    "He was left behind by Form Three, and has been collecting. He would give up his best find for something to suck.",
                ),
                tools: &[&Tool::given("bag of humbugs", "They have become one humbug.")],
                works: "He puts the whole lump in his cheek, and hands over his find without another word.",
                again: "He says something, but it is all humbug.",
            },
        },
        Cache {
            within: "with",
            lock: Lock {
                fixture: (
                    "the charwoman",
                    "“It was on my floor, so it's in my apron. And there it stays till I get back the scrubbing brush that somebody's borrowed.”",
                ),
                tools: &[&Tool::given("scrubbing brush", "Someone has labelled it “Ritual object”.")],
                works: "She counts the bristles, sniffs, and digs in her apron.",
                again: "“Feet,” she says, and you lift them.",
            },
        },
    ],
    quests: &[
        Quest {
            title: "[The Bones of {place}|Some Assembly Required|The Monster of {place}]",
            opening: "At nine tomorrow [the Lord Mayor|a minor princess] will unveil the iguanodon that has cost {place} its roof fund. It is not all there. Over the years {keeper} has found its smaller bones useful about the building, and cannot now be woken.",
            task: "You have been here a week. Find {parts}, and wire them on to the skeleton.",
            room: ("Fossil hall", "Gilt chairs have been set out in rows, and a cord hangs ready to be pulled."),
            centrepiece: ("iguanodon skeleton", "It has the embarrassed look of an animal that is without {parts}."),
            parts: [
                (
                    "thumb spike",
                    "It has been used for opening letters.",
                    "You try the spike on its nose, and then, on a hunch, its thumb.",
                ),
                ("jawbone", "It has been used as a toast rack.", "The jaw clicks into a grin."),
                ("tip of the tail", "It has been used for stirring paste.", "The tail comes to a point at last."),
            ],
            ending: "You are asleep under its ribs when the sheet comes off. The applause is tremendous, and the guidebook lists you for years as “Early Man”.",
        },
        Quest {
            title: "[The Curse on {place}|The Pharaoh Wants It Back|Frogs at {place}]",
            opening: "Since {keeper} took a few things out of the pharaoh's coffin to show to a friend, {place} has had a plague of frogs, a plague of flies and a plague of [auditors|school inspectors]. The inscription promises seven more, and the next is due at dawn.",
            task: "Find {parts}, and return them to the sarcophagus.",
            room: (
                "Tomb",
                "It was brought here stone by stone, and has kept its own darkness. Frogs watch you from every ledge.",
            ),
            centrepiece: ("sarcophagus", "The lid is ajar. A bandaged hand sticks out, palm up, waiting for {parts}."),
            parts: [
                (
                    "lapis scarab",
                    "It is never quite where you put it in your pocket.",
                    "The fingers close on the scarab.",
                ),
                ("golden beard", "It hooks on behind the ears.", "You pass in the beard, and hear it being put on."),
                (
                    "wooden hippopotamus",
                    "A toy, with tooth marks. He was only nine.",
                    "The hippopotamus is snatched, and hugged.",
                ),
            ],
            ending: "The lid slides shut, with a sigh three thousand years long. The frogs form up in twos, and leave by the main entrance.",
        },
    ],
};
