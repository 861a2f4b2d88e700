//! A country house.

use super::super::props::{Cache, Lock, Tool};
use super::{Quest, Setting};

pub(super) const MANOR: Setting = Setting {
    places: &["Harrowby", "Crake Hall", "Nether Stoke", "Fallowfield", "Mardle Court", "Quince End", "Thorne Abbas"],
    keepers: &["the butler", "the housekeeper", "the old steward"],
    entrance: ("Porch", "[Rain drips from the ivy.|The bell pull comes away in your hand.|The cab has already gone.]"),
    chambers: &[
        (
            "Library",
            "where the books are",
            "The shelves go up into the dark. [The sermons have never been opened, and the novels are in rags.|A ladder on rails has come to rest at Natural History.]",
        ),
        (
            "Kitchen",
            "where the pans hang",
            "Copper pans hang in order of size. [The range is still warm, and ticks as it cools.|The table has been scrubbed until the knots stand up.]",
        ),
        (
            "Nursery",
            "where the rocking horse lives",
            "A rocking horse looks out between the window bars. [Lead soldiers hold the hearthrug against all comers.|Heights are pencilled on the door frame, and stop at five feet.]",
        ),
        (
            "Billiard room",
            "by the green baize",
            "The green baize stretches away like a lawn. [The score stands at ninety-nine all.|Cigar smoke has turned the ceiling the colour of toffee.]",
        ),
        (
            "Conservatory",
            "among the ferns",
            "Ferns press against the wet glass. [A vine has got in at one pane and out at another.|The only orange on the tree has been tied on.]",
        ),
        (
            "Wine cellar",
            "among the bottles",
            "Bottles lie in their bins under a fur of dust. [The best years are at the back, behind the vinegar.|The chalked tally and the shelves do not agree.]",
        ),
        (
            "Dining room",
            "where twenty sit down to eat",
            "The table is laid for twenty. [Each napkin has been folded into a slightly different bird.|From one end you could not tell who was at the other.]",
        ),
        (
            "Gun room",
            "under the antlers",
            "Antlers cover the walls like a winter hedge. [The game book records one pheasant and two beaters.|A stuffed pike has grown a little with every owner.]",
        ),
        (
            "Laundry",
            "where the sheets dry",
            "Sheets hang from the racks in cold, damp aisles. [The mangle has a sock in its teeth.|Nine flatirons stand on their heels along the stove.]",
        ),
        (
            "Music room",
            "by the harp",
            "A harp stands under a dust sheet, like a ghost with a stoop. [One string sounds by itself as you come in.|The music on the stand is worn through at the hard part.]",
        ),
        (
            "Chapel",
            "where the family prays",
            "A stone knight lies with his feet on a stone dog. [The family pew has cushions and a small stove.|The hymn board is still set for harvest.]",
        ),
        (
            "Study",
            "where the bills pile up",
            "Bills have drifted over the desk and down one side. [The armchair has taken the exact shape of its owner.|A letter begins “Sir, I am astonished”, and goes no further.]",
        ),
        (
            "Still room",
            "where the jam is kept",
            "Jars of jam glow along the shelves. [The labels go back to a famous summer for plums.|Something in a crock is working quietly under a cloth.]",
        ),
        (
            "Blue bedroom",
            "by the four-poster",
            "The four-poster is as big as a hay wagon. [A queen was once expected to sleep in it.|A hot-water bottle makes a small grave under the quilt.]",
        ),
    ],
    ways: &[
        (
            "Great hall",
            "under the banners",
            "Banners hang from the rafters, more hole than silk. [The fireplace would stable a pony.|Your cough comes back to you from several directions.]",
        ),
        (
            "Long gallery",
            "under the ancestors' noses",
            "Ancestors line the walls, all with the same nose. [One has been turned to face the panelling.|They get smaller and better painted as you go along.]",
        ),
        (
            "Back stairs",
            "where the maids go up and down",
            "The bare treads are hollowed by the feet of maids. [There is a shelf halfway, for resting a coal scuttle.|The handrail is a length of rope.]",
        ),
        (
            "Servants' passage",
            "under the row of bells",
            "Thirty bells hang in a row on curled springs. [The one marked Bishop's Room is trembling.|Somebody has stuffed the loudest with a duster.]",
        ),
        (
            "Upper landing",
            "by the suit of armour",
            "A suit of armour keeps watch over the carpet. [It is holding somebody's umbrella.|It was made for a short man who expected the worst.]",
        ),
        (
            "Cloister",
            "where the monks walked",
            "Monks walked here before the family had the place. [Now it is where the croquet things are kept.|Every arch has a small stone face, and none is pleased.]",
        ),
        (
            "Anteroom",
            "where callers are left to wait",
            "Callers are left here to wait, on chairs chosen to shorten the visit. [Their cards fill a china bowl.|The only thing to read is a seed catalogue.]",
        ),
    ],
    details: &[
        "Rooks are quarrelling in the chimney.",
        "A basin has been put down to catch the drips.",
        "The family crest, a heron looking surprised, is over the door.",
        "Everything below knee height is covered in spaniel hair.",
        "Ivy taps at the window.",
        "Out in the park, a peacock screams.",
        "The wallpaper has come away, and shows an older and worse one.",
        "There is a dent in the plaster the size of a cricket ball.",
        "The death-watch beetle is hard at work overhead.",
        "A sprig of last year's holly is still tucked behind a pipe.",
    ],
    people: &[
        Cache {
            within: "with",
            lock: Lock {
                fixture: (
                    "the dowager",
                    "“I have been sitting on something uncomfortable since luncheon, and I shall not stir until I can see what it is. Where are my spectacles?”",
                ),
                tools: &[&Tool::given("pair of spectacles", "Gold-rimmed, and strong enough to start a fire.")],
                works: "She puts them on, inspects you without pleasure, and feels under the cushion. “Yours, I suppose.”",
                again: "“You were better blurred.”",
            },
        },
        Cache {
            within: "with",
            lock: Lock {
                fixture: (
                    "the boot boy",
                    "“I found something, and finding's keeping. I might swap. They took my catapult off me.”",
                ),
                tools: &[&Tool::given("catapult", "Hazel and elastic, with eleven notches in the handle.")],
                works: "He tests the elastic, nods as one professional to another, and turns out his pocket.",
                again: "He is taking aim at something, and does not wish to be spoken to.",
            },
        },
        Cache {
            within: "with",
            lock: Lock {
                fixture: (
                    "spaniel",
                    "He has carried something off to his basket, and is very proud. He might trade it for a bone.",
                ),
                tools: &[&Tool::given("mutton bone", "There is a good deal left on it.")],
                works: "He tries for some time to hold both, and then chooses the bone.",
                again: "He thumps his tail, but his mouth is full.",
            },
        },
    ],
    quests: &[
        Quest {
            title: "[The Clock at {place}|Midnight at {place}|The Hour That {place} Lost]",
            opening: "The lease of {place} runs “so long as its clock shall strike midnight”, and [a cousin with plans for a glue works|the landlord's lawyer] is on the lawn with a watch in his hand. This morning {keeper} took the clock to pieces to clean it, put the pieces somewhere safe, and went to bed with a cold.",
            task: "You are the clockmaker's apprentice. Find {parts}, and get them to the great clock.",
            room: (
                "Clock loft",
                "The back of the dial fills one wall like a moon. It is very quiet, in the way of a room that is used to ticking.",
            ),
            centrepiece: ("great clock", "Three centuries of iron and pigeon feathers. It wants {parts}."),
            parts: [
                (
                    "escape wheel",
                    "Thirty brass teeth, each of them freshly cleaned.",
                    "The escape wheel slides on to its arbor.",
                ),
                (
                    "pendulum bob",
                    "A lens of lead, with a penny stuck on to correct it.",
                    "You hang the bob, and give it a push.",
                ),
                ("winding crank", "Its handle has been worn to a waist.", "You wind until your arms ache."),
            ],
            ending: "The clock clears its throat and strikes twelve. Down on the lawn a watch snaps shut, and {place} is safe for another day.",
        },
        Quest {
            title: "[The Grey Lady of {place}|A Quiet Night at {place}|What the Ghost Wanted]",
            opening: "Nobody at {place} has slept since [the spring cleaning|the valuers came], when {keeper} tidied away some old things from a dressing table. They belonged to the Grey Lady, who has been dead for two hundred years and has now taken up the [bagpipes|trombone].",
            task: "The family will pay anything. Find {parts}, and put them back on her dressing table.",
            room: ("Grey boudoir", "It is cold enough to see your breath, and somebody else's."),
            centrepiece: ("dressing table", "Clean shapes in the dust show where {parts} used to lie."),
            parts: [
                (
                    "ivory comb",
                    "A long grey hair is caught in it, and stirs when the air does not.",
                    "You lay down the comb, and something straightens it.",
                ),
                (
                    "jet locket",
                    "Inside is a young man with a hopeful moustache.",
                    "The locket opens and shuts by itself.",
                ),
                (
                    "bundle of love letters",
                    "The spelling is dreadful, and they have been read to pieces.",
                    "The letters rustle, as if they were being counted.",
                ),
            ],
            ending: "A face in the glass gives you a small, stiff nod, and fades. One by one, all over {place}, people begin to snore.",
        },
    ],
};
