//! An observatory on a mountain.

use super::super::props::{Cache, Lock, Tool};
use super::{Quest, Setting};

pub(super) const OBSERVATORY: Setting = Setting {
    places: &["Black Fell", "Mount Verity", "Cold Law", "Scaur Top", "High Ansty", "Raven Pike", "Ben Orrery"],
    keepers: &["the Astronomer", "the night assistant", "the instrument maker"],
    entrance: (
        "Snow porch",
        "[You stamp the snow off your boots.|The mule that brought you has started down again.|The wind shuts the door for you.]",
    ),
    chambers: &[
        (
            "Computing room",
            "where the sums are done",
            "The sums are done here, at twelve desks, by hand. [One long division has been handed down from mother to daughter.|The waste basket is full of planets that turned out to be blots.]",
        ),
        (
            "Darkroom",
            "where the lamp is red",
            "A red lamp shines on dishes of chemicals. [Glass plates drip in a rack, each with a pinch of black stars.|The best nebula so far is a thumbprint.]",
        ),
        (
            "Clock vault",
            "where the time is kept",
            "The time is kept here, in six clocks that are not allowed to hear each other. [You feel that your pulse is being marked wrong.|The warmth of your body will be noted in the log.]",
        ),
        (
            "Orrery room",
            "among the brass planets",
            "Brass planets stand out on their arms, at about the height of your eyes. [Neptune has been added with a knitting needle.|You duck under Saturn.]",
        ),
        (
            "Grinding shop",
            "where mirrors are polished",
            "Everything is pink with polishing rouge. [A path is worn round the barrel on which the mirrors are ground.|Nine years' work leans against the wall, with a crack across it.]",
        ),
        (
            "Dormitory",
            "where they sleep by day",
            "The beds are slept in by day, behind thick black blinds. [The alarm clock is set for dusk.|Someone has pricked the constellations into the ceiling, and corrected them.]",
        ),
        (
            "Mess room",
            "where the cocoa is made",
            "A pan of cocoa has been on the hob since the autumn. [The tablecloth is covered in orbits.|Breakfast is at six in the evening, and is not discussed.]",
        ),
        (
            "Meteorite store",
            "among the fallen stars",
            "Fallen stars sit on the shelves, looking like coke. [One is shown with the piece of henhouse that it hit.|Your buttons lean towards the largest.]",
        ),
        (
            "Weather room",
            "among the barometers",
            "Barometers cover the wall, and have been tapped until they flinch. [The log says “Cloud” for ninety pages.|The most trusted instrument is a piece of seaweed.]",
        ),
        (
            "Battery room",
            "among the acid jars",
            "Jars of acid fizz quietly in rows. [Your hair begins to lift.|The apron on the hook is mostly holes.]",
        ),
        (
            "Atlas room",
            "among the star charts",
            "Star charts lie open, crowded with bears and heroes. [A small new constellation has been pencilled in, called Mildred.|The southern sky is still in its wrapping.]",
        ),
        (
            "Earthquake cellar",
            "where the needle trembles",
            "A needle trembles on a smoked drum, listening to the far side of the world. [It takes down your arrival as a disaster in Peru.|The floor is the mountain itself.]",
        ),
        (
            "Lecture room",
            "by the blackboard",
            "Benches rise in front of a blackboard. [The proof on it ends in a question mark and a dent.|An orange and a candle are set out for an eclipse.]",
        ),
        (
            "Larder",
            "among the tins",
            "There are tins enough to last until the thaw. [The labels have come off, and dinner is found by shaking.|The cheeses are arranged by magnitude.]",
        ),
    ],
    ways: &[
        (
            "Meridian passage",
            "on the brass line",
            "A brass line is let into the floor, exactly along the meridian. [The carpet has been cut to avoid it.|You step over it, and are a little earlier.]",
        ),
        (
            "Spiral stairs",
            "where one goes round and round",
            "The steps go round and round a pillar that touches nothing else in the building. [A notice asks you not to lean on it, or breathe.|Each has been numbered, with a probable error.]",
        ),
        (
            "Pendulum hall",
            "where the pendulum swings",
            "A pendulum swings from far overhead, proving that the earth turns. [It has also proved it to several visitors' shins.|You wait for it to pass, as for a tram.]",
        ),
        (
            "Covered way",
            "where the snow gets in",
            "Snow gets in between the planks, and lies in ruled lines. [A rope is provided for windy nights.|Icicles hang from the roof, all bent the same way.]",
        ),
        (
            "Boot lobby",
            "among the furs",
            "Fur coats hang along the wall like a queue of bears. [The mittens are joined by strings, even the Director's.|The skis have not been used since the accident.]",
        ),
        (
            "Moon gallery",
            "among the pictures of the moon",
            "Photographs of the moon go along the wall, from thin to fat and back. [It does not seem to have a good side.|One crater has been ringed, and marked “Mine”.]",
        ),
        (
            "Outer balcony",
            "above the clouds",
            "Clouds lie below the rail like a second snowfield. [One lamp shows in the valley, where people are warm.|The stars look close enough to be a nuisance.]",
        ),
    ],
    details: &[
        "The wind is trying the roof, one slate at a time.",
        "Frost has drawn ferns on the inside of the glass.",
        "A sum has been started on the wall, and continues round the corner.",
        "The lamp is wrapped in red flannel, to spare people's eyes.",
        "A wire runs through at head height, carrying the seconds somewhere.",
        "There is a ring of cocoa on every level surface.",
        "An owl has got in, and keeps the same hours as the staff.",
        "Snow slides off the roof with a long sigh.",
        "The air is so thin that you stop for a rest.",
        "A thermometer hangs here, with the mercury hiding in the bulb.",
    ],
    people: &[
        Cache {
            within: "with",
            lock: Lock {
                fixture: (
                    "the chief computer",
                    "“I have it in my desk, and I will get it out when I have finished this sum. Without my slide rule, that will be in March.”",
                ),
                tools: &[&Tool::given("slide rule", "Boxwood, and worn pale around the sevens.")],
                works: "She slides it twice, writes down “4”, and unlocks her desk.",
                again: "She is carrying a figure, and dare not speak.",
            },
        },
        Cache {
            within: "with",
            lock: Lock {
                fixture: (
                    "the frozen student",
                    "He has been holding something for hours, and can no longer open his hands. His teeth spell out “muffler”.",
                ),
                tools: &[&Tool::given("woollen muffler", "Nine feet long, and knitted by somebody who worries.")],
                works: "You wind it round him. After a time he drips a little, and his fingers come undone.",
                again: "Only his eyes show, and they are grateful.",
            },
        },
        Cache {
            within: "with",
            lock: Lock {
                fixture: (
                    "goat",
                    "She is kept for milk, and is about to eat something that you need. She would rather have a straw hat.",
                ),
                tools: &[&Tool::given("straw hat", "Brought up the mountain by an optimist.")],
                works: "She drops what she had, and starts on the brim.",
                again: "She looks at your cuffs, thoughtfully.",
            },
        },
    ],
    quests: &[
        Quest {
            title: "[The Comet over {place}|Once in Four Hundred Years|A Clear Night on {place}]",
            opening: "The comet comes once in four hundred years, and over {place} the sky is clear for the first time since [August|the old Queen died]. Nobody expected that. The telescope is in pieces, which {keeper} has put away in safe places before going down to the village dance.",
            task: "You only came to deliver the eggs. Find {parts}, and bring them to the telescope.",
            room: ("Great dome", "The shutter is open on a stripe of stars. Something with a tail is edging into it."),
            centrepiece: ("telescope", "As long as a railway carriage, and blind without {parts}."),
            parts: [
                (
                    "eyepiece",
                    "Through it, your own feet are tiny and upside down.",
                    "The eyepiece slides in with a sigh.",
                ),
                (
                    "prism",
                    "It throws a small rainbow on whatever you are worrying about.",
                    "You seat the prism, holding it by the edges.",
                ),
                (
                    "focusing screw",
                    "It has a hundred threads to the inch.",
                    "You turn the screw, and the blur draws together.",
                ),
            ],
            ending: "There it is, like a silver feather, and beside it a second one that nobody has ever seen. They name that one after you. The eggs are not mentioned.",
        },
        Quest {
            title: "[Noon on {place}|The Day That Noon Was Late|The Time from {place}]",
            opening: "Every clock and railway in the country takes its time from the signal sent from {place}. Yesterday none came, and it has been [ten to twelve|late morning] ever since. Nobody has had lunch. It seems that {keeper} has been borrowing from the apparatus for an invention.",
            task: "The Ministry has sent you. Find {parts}, and restore them to the master clock.",
            room: (
                "Signal room",
                "Wires leave through the wall for every town in the land. Telegrams of complaint have filled the basket and the chair.",
            ),
            centrepiece: ("master clock", "Both hands are just short of the top. It lacks {parts}."),
            parts: [
                (
                    "hairspring",
                    "It shivers in your palm like something newly hatched.",
                    "The hairspring takes its first breath.",
                ),
                (
                    "platinum contact",
                    "The whole country's noon goes through this, and it is the size of a lentil.",
                    "You set the contact with your fingernail.",
                ),
                (
                    "jar of mercury",
                    "Far heavier than it looks, and always on the move.",
                    "The mercury goes back into the pendulum.",
                ),
            ],
            ending: "The hands close. A spark leaps, guns go off in forty harbours, and from the whole dim country below comes the sound of knives and forks.",
        },
    ],
};
