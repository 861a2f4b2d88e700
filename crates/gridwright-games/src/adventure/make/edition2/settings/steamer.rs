//! A passenger steamer.

use super::super::props::{Cache, Lock, Tool};
use super::{Quest, Setting};

pub(super) const STEAMER: Setting = Setting {
    places: &["the Halcyon", "the Marguerite", "the Northern Star", "the Patience", "the Corunna", "the Albatross"],
    keepers: &["the purser", "the bosun", "the second mate"],
    entrance: (
        "Cabin nine",
        "[Your trunk slides to the door and back.|Your berth is as wide as a bookshelf.|The porthole shows sea, then sky, then sea.]",
    ),
    chambers: &[
        (
            "Galley",
            "where the cooking is done",
            "Pots slide up and down the stove behind a little fence. [The soup is keeping level better than you are.|A sack of onions has got loose and is exploring.]",
        ),
        (
            "Chart room",
            "where the course is plotted",
            "Charts lie in wide, shallow drawers. [The pencilled course goes neatly round a ring left by a mug.|The nearest island is marked “doubtful”.]",
        ),
        (
            "Saloon",
            "where first class dines",
            "First class dines here, in chairs that are bolted down. [The menu is in French, but it is mutton.|There is a painted ceiling of a much calmer sea.]",
        ),
        (
            "Mail room",
            "among the letters",
            "Bags of letters are heaped to the beams. [One parcel has been ticking since Lisbon.|A postcard on the floor wishes that you were here.]",
        ),
        (
            "Sick bay",
            "where the doctor works",
            "The doctor's bottles chime in their racks. [All of them hold the same pink mixture.|A skeleton sways on its hook, the best sailor aboard.]",
        ),
        (
            "Stokehold",
            "where the coal is shovelled",
            "Coal goes up in a black slope, with shovels stuck in it. [The heat leans on you.|A kipper has been left to cook on a ledge.]",
        ),
        (
            "Chain locker",
            "where the anchor cable lies",
            "The anchor cable lies in a heap, each link as big as a loaf. [It smells of the bottom of every harbour in the world.|Small crabs have taken passage in it.]",
        ),
        (
            "Captain's cabin",
            "where the captain sleeps",
            "The captain's bunk is made as tight as a drum. [His only book is about keeping bees.|He has a picture of a farm, a long way inland.]",
        ),
        (
            "Smoking room",
            "where the card players sit",
            "Leather chairs are drawn up round a card table. [The pack has five aces, all well thumbed.|The sweepstake on the day's run has been won by the navigator again.]",
        ),
        (
            "Cargo hold",
            "among the freight",
            "The freight groans against its lashings. [Most of it is pianos and marmalade.|A motor car sits in a net, like something caught.]",
        ),
        (
            "Cold store",
            "where the meat hangs",
            "Sides of beef swing together like a chorus line. [Frost has furred the rivets.|An ice swan waits here for the last night's dinner.]",
        ),
        (
            "Barber's shop",
            "where one is shaved",
            "The barber's chair has straps, for rough weather. [He also sells postcards and sticking plaster.|Bay rum slops to and fro in a big green bottle.]",
        ),
        (
            "Sail locker",
            "among the canvas",
            "Bolts of canvas are kept here, in case steam proves a fad. [Somebody has hollowed out a bed in them.|It smells of tar and beeswax.]",
        ),
        (
            "Gymnasium",
            "by the electric camel",
            "An electric camel stands among the Indian clubs. [There is also a rowing machine, which seems tactless.|The punchball is boxing with nobody.]",
        ),
    ],
    ways: &[
        (
            "Promenade deck",
            "among the deckchairs",
            "Deckchairs are lined up, with rugs folded on them. [Eleven times round is a mile.|A quoit rolls by, on its second lap.]",
        ),
        (
            "Boat deck",
            "by the lifeboats",
            "The lifeboats hang under their covers. [They have been painted so often that they may not come off.|You count the seats, and then wish that you had not.]",
        ),
        (
            "Grand staircase",
            "by the bronze Neptune",
            "A bronze Neptune holds up a lamp at the turn of the banisters. [The steps come up to meet you, and then drop away.|Passengers have rubbed his knee bright, for luck.]",
        ),
        (
            "Shaft tunnel",
            "beside the propeller shaft",
            "The propeller shaft runs beside you, as thick as an oak. [You have to go bent double.|The sea is an inch away, and you can hear it thinking.]",
        ),
        (
            "Steerage",
            "among the cheap bunks",
            "The cheap bunks go up in threes, with washing strung between. [A concertina breathes in and out as the ship rolls.|Someone is taking an apple tree to a new country in a boot.]",
        ),
        (
            "Cabin alleyway",
            "where shoes are left out",
            "Shoes have been left outside the doors to be cleaned. [The last big wave has paired them differently.|You walk along the floor and a little of each wall.]",
        ),
        (
            "Well deck",
            "under the derricks",
            "Derricks are lashed down overhead. [A few inches of sea cross from side to side.|A coop of hens is bearing up well.]",
        ),
    ],
    details: &[
        "The whole room leans, considers, and leans back.",
        "A lifebelt hangs here, with the name of a different ship on it.",
        "Salt has dried white along every seam.",
        "A bell strikes some number that means a different one.",
        "The brass has been polished until the lettering is gone.",
        "A gull is travelling here without a ticket.",
        "An orange rolls out of one corner and into another.",
        "A voice pipe is breathing quietly to itself.",
        "The rivets tick as the plates work.",
        "Someone has been sick here, and someone else has been thorough.",
    ],
    people: &[
        Cache {
            within: "with",
            lock: Lock {
                fixture: (
                    "the stowaway",
                    "“You haven't seen me. I've seen something, though, and I've got it here. I've had nothing to eat since Tuesday.”",
                ),
                tools: &[&Tool::given("pork pie", "It has the weight and finish of a deck fitting.")],
                works: "The pie goes in three bites. He wipes his hand before he passes you what he found.",
                again: "“You still haven't seen me.”",
            },
        },
        Cache {
            within: "with",
            lock: Lock {
                fixture: (
                    "the bishop",
                    "He is pale green, and is clutching something that he took for a handrail. “Ginger,” he says. “They tell me that ginger helps.”",
                ),
                tools: &[&Tool::given("jar of ginger", "Sovereign against the motion of the sea.")],
                works: "He chews, turns slowly from green to white, and unclenches his hand to bless you.",
                again: "He is keeping his eyes on the horizon, or where he last saw it.",
            },
        },
        Cache {
            within: "with",
            lock: Lock {
                fixture: (
                    "parrot",
                    "It has one foot on something that is not its own. “Brazil nut,” it says, in the voice of a man who will not haggle.",
                ),
                tools: &[&Tool::given(
                    "brazil nut",
                    "The one that is left in the bowl when the nutcrackers have broken.",
                )],
                works: "It needs that foot to hold the nut. It sees the trick, and calls you something nautical.",
                again: "It repeats the word, in case you missed it.",
            },
        },
    ],
    quests: &[
        Quest {
            title: "[A Signal from {place}|{place} Is Overdue|Fog Round {place}]",
            opening: "The engines of {place} have stopped, and she is drifting through fog towards some rocks called the [Widows|Dentist's Teeth]. A tug would come if anyone called it. But the wireless kept {keeper} awake, and so pieces of it have been confiscated.",
            task: "You once read a book on Morse. Find {parts}, and bring them to the wireless set.",
            room: (
                "Wireless room",
                "It is a cupboard with a chair in it. You can hear surf from here, which you could not a while ago.",
            ),
            centrepiece: ("wireless set", "Mahogany, brass and silence. Loose wires show where {parts} should be."),
            parts: [
                (
                    "glass valve",
                    "A tiny ladder in a bottle. You carry it like an egg.",
                    "The valve warms to a dull orange.",
                ),
                ("tuning coil", "A mile of green wire, wound by someone patient.", "The coil drops into its clips."),
                (
                    "Morse tapper",
                    "The knob has been worn to fit another finger.",
                    "You screw down the tapper, and flex your wrist.",
                ),
            ],
            ending: "You send the only three letters that you are sure of. For a long minute there is nothing; then, out in the fog, a tug hoots like a fat and beautiful owl.",
        },
        Quest {
            title: "[The Leak in {place}|Keeping {place} Afloat|A Little Water Below]",
            opening: "The captain of {place} has announced that there is no cause for alarm, and the band has been told to play louder. She is leaking. The pump would cope, had {keeper} not [lent out parts of it as prizes for the deck games|stripped it for an inspection and lost track of the parts].",
            task: "You cannot swim. Find {parts}, and get them to the bilge pump.",
            room: ("Pump room", "The water is over your ankles, and has a small fish in it."),
            centrepiece: ("bilge pump", "It could empty a lake, if it had {parts}."),
            parts: [
                (
                    "leather washer",
                    "Fourpence, and all that stands between you and the sea bed.",
                    "You thumb the washer into its seat.",
                ),
                ("brass piston", "Somebody has been using it as a vase.", "The piston goes home with a gulp."),
                ("governor", "Two iron balls on a spindle, like a very small dancer.", "The governor begins to twirl."),
            ],
            ending: "The pump coughs, catches, and starts to put the sea back where it belongs. At dinner the captain remarks that there was never any cause for alarm.",
        },
    ],
};
