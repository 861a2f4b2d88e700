//! A seaside hotel.

use super::super::props::{Cache, Lock, Tool};
use super::{Quest, Setting};

pub(super) const HOTEL: Setting = Setting {
    places: &["the Metropole", "the Bellevue", "the Grand Marine", "the Splendide", "the Esplanade", "the Miramar"],
    keepers: &["the hall porter", "the manageress", "the head waiter"],
    entrance: (
        "Revolving door",
        "[It goes on turning behind you.|It lets in a slice of sea wind with every turn.|It takes you round twice before it lets go.]",
    ),
    chambers: &[
        (
            "Ballroom",
            "where they dance",
            "The dance floor shines like a pond. [One balloon has been on the ceiling since New Year.|Gilt chairs sit out round the edge.]",
        ),
        (
            "Bridal suite",
            "where the honeymooners stay",
            "Everything that could be heart-shaped is. [Rice crunches in the carpet.|The two armchairs have been moved to opposite walls.]",
        ),
        (
            "Turkish bath",
            "in the steam",
            "Steam hides all but the nearest tiles. [A pair of slippers has been waiting by the plunge for a worrying time.|The weighing machine has been set to flatter.]",
        ),
        (
            "Linen room",
            "among the pillowcases",
            "Pillowcases rise in white cliffs. [There is a warm hollow where a chambermaid takes her ten minutes.|Every towel has the name of some other hotel.]",
        ),
        (
            "Breakfast room",
            "among the toast racks",
            "Toast racks are drawn up for the morning. [Each table has its own marmalade, with the level marked.|The window seats go by length of service.]",
        ),
        (
            "Writing room",
            "where postcards are written",
            "Postcards are written here, with pens on chains. [The blotter says “lovely time” backwards, over and over.|The picture on the notepaper has moved the sea a good deal closer.]",
        ),
        (
            "Boiler room",
            "where the hot water starts",
            "The hot water starts here, and some of it reaches the second floor. [The boiler is called Gladys, and has moods.|Bathing dresses steam along a pipe.]",
        ),
        (
            "Luggage room",
            "among the suitcases",
            "Suitcases are stacked to the ceiling, scaly with labels. [Some are being held against the bill, and are full of bricks.|A hatbox has been round the world by itself.]",
        ),
        (
            "Cocktail bar",
            "behind the shakers",
            "Bottles of every colour stand behind the shakers. [The green one has never been asked for.|A cherry lies on the counter, run through.]",
        ),
        (
            "Sun lounge",
            "among the wicker chairs",
            "Wicker chairs face the sea, creaking by themselves. [The jigsaw is all done but the sky.|Rugs are provided, and needed.]",
        ),
        (
            "Scullery",
            "where the washing-up is done",
            "The washing-up stands in towers. [At the bottom of one is a plate from the Jubilee.|A tap drips into a fish kettle, in waltz time.]",
        ),
        (
            "Room thirteen",
            "where nobody will sleep",
            "Nobody will sleep here, so it has the only good mattress. [The number on the door says 12A.|It is perfectly pleasant, and you keep looking behind you.]",
        ),
        (
            "Telephone room",
            "at the switchboard",
            "The switchboard is a bird's nest of cords. [The second floor has been connected to the fishmonger.|The operator's chair leans, from years of listening.]",
        ),
        (
            "Card room",
            "where they play bridge",
            "Four chairs have been pushed back from a game of bridge, one of them hard. [The score pad ends in a personal remark.|The curtains are never opened, as the sea is distracting.]",
        ),
    ],
    ways: &[
        (
            "Lobby",
            "by the reception desk",
            "The reception desk is as long as a tram. [The register is full of people called Smith.|The bell has a sock over it.]",
        ),
        (
            "Palm court",
            "under the palms",
            "Palms droop over a little bandstand. [They have been brought up on cold tea and waltzes.|The cello has been left in its chair, like an aunt.]",
        ),
        (
            "Second-floor corridor",
            "among the numbered doors",
            "Numbered doors go on and on. [The carpet has a pattern that it is best not to follow.|A tray has been put out, with one prune on it.]",
        ),
        (
            "Service stairs",
            "where the waiters run",
            "Waiters have worn a racing line into the lino. [There is gravy on the wall at the bend.|This side of the door has never been painted.]",
        ),
        (
            "Veranda",
            "where the sand blows in",
            "Sand blows in under the rail. [The tide is out, or possibly gone.|Shrimping nets lean in a row, with a smell.]",
        ),
        (
            "Mezzanine",
            "between two floors",
            "It is between two floors, and belongs to neither. [A showcase offers a cardigan and a model lighthouse.|People come here to see who is arriving, and with whom.]",
        ),
        (
            "Lift landing",
            "where one waits for the lift",
            "The needle over the lift points between three and four. [It has done so for years, and meals are sent up.|A bench is provided for those who still hope.]",
        ),
    ],
    details: &[
        "A gull is walking about on the skylight.",
        "There is sand in the corners, as there is in everything.",
        "A framed notice gives the times of meals, and the penalties.",
        "A gong sounds somewhere, and is hushed.",
        "The smell of last night's cabbage is meeting that of tonight's fish.",
        "A child's bucket has been left here, with a crab in it.",
        "The band on the pier comes and goes with the wind.",
        "A watercolour shows the bay on the day that it was fine.",
        "A page goes by in the distance, calling for a Mr Ampersand.",
        "The radiator is either cold or about to burst.",
    ],
    people: &[
        Cache {
            within: "with",
            lock: Lock {
                fixture: (
                    "the colonel",
                    "“Found it, and I'm holding on to it. Hostage. Some blighter has had my newspaper, and nobody gets anything until it's back.”",
                ),
                tools: &[&Tool::given("evening newspaper", "Someone has done the crossword, in ink, wrongly.")],
                works: "He surrenders the hostage, opens the paper, and is happily furious within seconds.",
                again: "The newspaper says “Pah”.",
            },
        },
        Cache {
            within: "with",
            lock: Lock {
                fixture: (
                    "the small girl",
                    "She has something behind her back. “You can have it for a stick of rock. Pink. Not sucked.”",
                ),
                tools: &[&Tool::given("stick of rock", "It has the name of a rival resort all the way through.")],
                works: "She inspects both ends, and pays up. She will go far.",
                again: "She is sharpening the rock to a point.",
            },
        },
        Cache {
            within: "with",
            lock: Lock {
                fixture: (
                    "pekinese",
                    "It is lying on something, and shows a tooth when you look. It is known to get up for a macaroon.",
                ),
                tools: &[&Tool::given("macaroon", "With rice paper underneath, and half an almond on top.")],
                works: "It rises like a small emperor, and walks the four inches.",
                again: "The audience is at an end.",
            },
        },
    ],
    quests: &[
        Quest {
            title: "[The Wedding at {place}|Trouble in Five Tiers|The Cake of {place}]",
            opening: "Two hundred wedding guests are on their way to {place}, led by the bride's mother. The pastry cook has [resigned, through a window|gone to sea], leaving the cake unfinished, and {keeper} has hidden the trimmings to keep them from the page boys.",
            task: "You are the best man, and have already lost the speech. Find {parts}, and finish the cake.",
            room: ("Banqueting room", "Two hundred glasses wait in rows. Carriage wheels can be heard on the front."),
            centrepiece: ("wedding cake", "Five tiers, with a staircase. Anyone can see that it lacks {parts}."),
            parts: [
                (
                    "sugar bride",
                    "She has a determined chin. It is a good likeness.",
                    "You stand the bride on the summit.",
                ),
                (
                    "marzipan groom",
                    "Somebody has had one of his feet.",
                    "The groom goes in up to the ankles, which hides the damage.",
                ),
                (
                    "bag of icing",
                    "It has a nozzle for roses, and a mind of its own.",
                    "You pipe a rose over each of your thumb marks.",
                ),
            ],
            ending: "The doors open. The bride's mother walks all round the cake, twice, and says that it will do. Strong men weep.",
        },
        Quest {
            title: "[Lights Out at {place}|The Illuminations|A Dark Night at {place}]",
            opening: "Tonight the whole town turns out to see {place} switch on its ten thousand coloured lamps, and [the hotel across the bay has hired a band to gloat|the bank manager has come to see what he paid for]. But {keeper} does not hold with electricity, and has been quietly removing bits of it.",
            task: "You sold them the system. Find {parts}, and fit them to the dynamo.",
            room: (
                "Dynamo room",
                "Cables as thick as your arm go up through the ceiling. Outside, a crowd has begun a slow handclap.",
            ),
            centrepiece: (
                "dynamo",
                "The latest model, in green and gold. Your own brochure says that it needs {parts}.",
            ),
            parts: [
                ("china fuse", "As big as a rolling pin, and guaranteed by you.", "You push home the fuse."),
                ("driving belt", "Best buffalo hide, rolled up like a pudding.", "The belt slaps on to its wheel."),
                (
                    "carbon brush",
                    "Not a brush at all, as you often have to explain.",
                    "The brush goes in with a fat blue spark.",
                ),
            ],
            ending: "There is a hum, and then from the whole sea front a long, soft “Oooh”. Ships alter course. You take eleven orders before bedtime.",
        },
    ],
};
