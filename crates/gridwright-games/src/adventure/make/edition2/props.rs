//! The things that puzzles are made of, which suit every setting.
//!
//! A lock's text hints at its tools, and stays true once it is open. `{way}` is the direction of a gate.

/// A name and its text.
pub(super) type Passage = (&'static str, &'static str);

/// Something to carry to a lock. Its name tells it from all others.
pub(super) struct Tool {
    pub(super) name: &'static str,
    pub(super) text: &'static str,
    /// Whether its lock takes it. One that is kept may open several.
    pub(super) is_used_up: bool,
    /// Where it is made, if it is never found.
    pub(super) source: Option<&'static Lock>,
}

impl Tool {
    const fn kept(name: &'static str, text: &'static str) -> Self {
        Self { name, text, is_used_up: false, source: None }
    }

    pub(super) const fn given(name: &'static str, text: &'static str) -> Self {
        Self { name, text, is_used_up: true, source: None }
    }

    const fn made_at(self, source: &'static Lock) -> Self {
        Self { source: Some(source), ..self }
    }
}

/// A fixture that needs tools.
pub(super) struct Lock {
    pub(super) fixture: Passage,
    pub(super) tools: &'static [&'static Tool],
    pub(super) works: &'static str,
    pub(super) again: &'static str,
}

/// A lock that gives up a thing, which a clue says is `within` it: "in", "behind".
pub(super) struct Cache {
    pub(super) within: &'static str,
    pub(super) lock: Lock,
}

/// A barrier, and three controls in another room. One lifts it, and the others lose the game.
pub(super) struct Choice {
    /// `{where}` is the room of the controls.
    pub(super) barrier: Passage,
    pub(super) control: &'static str,
    pub(super) labels: [&'static str; 3],
    /// For the text of the controls' room.
    pub(super) warning: &'static str,
    pub(super) works: &'static str,
    pub(super) fails: &'static str,
}

/// Somewhere to search, which may have nothing in it.
pub(super) struct Nook {
    pub(super) within: &'static str,
    pub(super) fixture: Passage,
    pub(super) found: &'static str,
    pub(super) empty: &'static str,
}

const CROWBAR: Tool = Tool::kept("crowbar", "Two feet of iron, with an answer to most questions.");
const MATCHES: Tool = Tool::kept("box of matches", "It rattles in a well-stocked way.");
const SCREWDRIVER: Tool = Tool::kept("screwdriver", "It has opened more paint than it has turned screws.");
const OIL: Tool = Tool::kept("oil can", "It has a long nose, and says “tock” when pressed.");
const SHEARS: Tool = Tool::kept("pair of shears", "Marked “For cloth ONLY”, and badly nicked.");
const GAUNTLETS: Tool = Tool::kept("pair of gauntlets", "Leather to the elbow, and proof against heat and prickles.");
const MALLET: Tool = Tool::kept("mallet", "Holding it, you begin to see things that need hitting.");
const HACKSAW: Tool = Tool::kept("hacksaw", "It has most of its teeth.");
const TWINE: Tool = Tool::kept("ball of twine", "It is about as long as a piece of string.");

const HOT_WATER: Tool =
    Tool::given("boiling kettle", "It mutters and spits, and would thaw anything.").made_at(&Lock {
        fixture: ("spirit stove", "It would boil a kettle in no time, given a kettle and a light."),
        tools: &[&Tool::given("cold kettle", "Full, and stone cold. It needs a stove."), &MATCHES],
        works: "You take care not to watch, and it boils at once.",
        again: "It has used the last of its spirit.",
    });
const LANTERN: Tool = Tool::kept("lighted lantern", "It makes a small yellow room wherever you go.").made_at(&Lock {
    fixture: (
        "lamp cupboard",
        "Lanterns are kept in it, without candles, for economy. You would need a light as well.",
    ),
    tools: &[&Tool::given("candle", "It would blow out in a moment, unless it were in a lantern."), &MATCHES],
    works: "You find a lantern with all its glass, and the third match takes.",
    again: "One lantern is enough.",
});
const CUT_KEY: Tool = Tool::given("new-cut key", "Still warm, and a little hairy at the edges.").made_at(&Lock {
    fixture: (
        "locksmith's vice",
        "A pattern for a key is pinned over it. With a blank and a file, anyone could follow it.",
    ),
    tools: &[
        &Tool::given("key blank", "A key that has not yet made up its mind. It needs a vice and a file."),
        &Tool::kept("rat-tail file", "The sort that is baked into cakes."),
    ],
    works: "You file, and blow, and file again, until the key matches the pattern.",
    again: "There are no more blanks.",
});
const COMBINATION: Tool =
    Tool::given("safe combination", "Left 19, right 4, left 31, in your own writing.").made_at(&Lock {
        fixture: (
            "inky blotter",
            "Someone has blotted the combination of a safe on it. The figures are backwards, and need a looking glass.",
        ),
        tools: &[&Tool::kept("looking glass", "It shows everything backwards, you included.")],
        works: "In the glass the scrawl turns into three numbers. You copy them on to a scrap of paper.",
        again: "The rest is a laundry list.",
    });
const HATCHET: Tool = Tool::kept("sharp hatchet", "You could shave with it, once.").made_at(&Lock {
    fixture: ("grindstone", "It works by a treadle, and would put an edge on any hatchet."),
    tools: &[&Tool::given("blunt hatchet", "It would bruise butter. It needs a grindstone.")],
    works: "You pedal, and sparks pour over your boots.",
    again: "You have nothing else that would be better for being sharp.",
});
const TEA: Tool = Tool::given("mug of tea", "A spoon would stand up in it.").made_at(&Lock {
    fixture: ("tea urn", "It has been stewing since morning. People are expected to bring their own mug."),
    tools: &[&Tool::given("empty mug", "Enamel, and brown inside from years at the urn.")],
    works: "The tap gives a dark, slow rope of tea.",
    again: "Only leaves are left, and they foretell nothing good.",
});

/// What may stand in a doorway.
pub(super) const GATES: &[Lock] = &[
    Lock {
        fixture: (
            "plank door",
            "It leads {way}. Whoever nailed it up was paid by the nail, and never thought of a crowbar.",
        ),
        tools: &[&CROWBAR],
        works: "The nails come out one after another, each on a different note.",
        again: "It hangs open, bristling.",
    },
    Lock {
        fixture: ("folding gate", "It leads {way}, and has not had a drop of oil since it was made."),
        tools: &[&OIL],
        works: "You oil all sixty joints. It folds up with hardly a whimper.",
        again: "It is as folded as it can be.",
    },
    Lock {
        fixture: (
            "iron grille",
            "It leads {way}. The key of its padlock was lost long ago, but the hasp is thin enough to saw.",
        ),
        tools: &[&HACKSAW],
        works: "It takes two hundred strokes. The padlock lands on your foot.",
        again: "It stands open.",
    },
    Lock {
        fixture: ("baize door", "It leads {way}. Its keyhole is edged with green, and so, no doubt, is its key."),
        tools: &[&Tool::given("green key", "A scrap of baize is tied to it.")],
        works: "The key turns, and stays in the lock. The door opens with a discreet cough.",
        again: "It is unlocked.",
    },
    Lock {
        fixture: (
            "frosty hatch",
            "It leads {way}. A pipe has dripped on it all winter, and only boiling water would shift such ice.",
        ),
        tools: &[&HOT_WATER],
        works: "You pour. The ice groans, stars, and comes down all at once like a dropped tray.",
        again: "It is open, and dripping.",
    },
    Lock {
        fixture: (
            "dark archway",
            "It leads {way}, and a notice says “Mind the hole”. Nobody should try it without a lantern.",
        ),
        tools: &[&LANTERN],
        works: "The light shows you the hole, and a plank. You lay the one across the other.",
        again: "The plank is holding.",
    },
    Lock {
        fixture: ("steel door", "It leads {way}. Its label says “Key lost. Have another cut.”"),
        tools: &[&CUT_KEY],
        works: "The key sticks, grates, and goes round. It will never come out again, but it need not.",
        again: "It is unlocked.",
    },
    Lock {
        fixture: (
            "the night watchman",
            "His chair just fits the doorway to the {way}. “Nobody goes through till I've had my tea, and nobody's brought it.”",
        ),
        tools: &[&TEA],
        works: "He takes a long pull, says “Ah”, and moves his chair eleven inches.",
        again: "“I'm on my break.”",
    },
    Lock {
        fixture: (
            "fallen beam",
            "It came down across the doorway to the {way}. It is too heavy to lift, but a sharp hatchet would go through it.",
        ),
        tools: &[&HATCHET],
        works: "Chips fly. The beam parts in the middle, and nothing else comes down.",
        again: "It is firewood now.",
    },
    Lock {
        fixture: ("penny turnstile", "It leads {way}, and is too tall to climb. The slot is worn bright."),
        tools: &[&Tool::given(
            "bent penny",
            "It has been refused in every shop in town, but a slot is less particular.",
        )],
        works: "The penny jams the works, and the turnstile spins free for ever.",
        again: "It spins at a touch.",
    },
    Lock {
        fixture: (
            "monstrous cactus",
            "It was put by the doorway to the {way} when it was small. Moving it is a job for thick gloves.",
        ),
        tools: &[&GAUNTLETS],
        works: "You take it round the waist and waltz it into the corner.",
        again: "You have had your dance.",
    },
    Lock {
        fixture: (
            "sliding panel",
            "It leads {way}. It was screwed shut, and then the runners rusted: two jobs, for two tools.",
        ),
        tools: &[&SCREWDRIVER, &OIL],
        works: "Eight screws and a long squirt later, it glides aside like a butler.",
        again: "It is open.",
    },
    Lock {
        fixture: (
            "swollen door",
            "It leads {way}. It was never locked, only damp, and the dents show where to hit it.",
        ),
        tools: &[&MALLET],
        works: "You hit it where everyone else has. It flies open.",
        again: "It will never shut again.",
    },
    Lock {
        fixture: (
            "goose",
            "She has claimed the doorway to the {way}, and has broken a man's arm. Her one weakness is buns.",
        ),
        tools: &[&Tool::given("currant bun", "Yesterday's, but a bird would not mind.")],
        works: "You bowl the bun into a corner. She goes after it with her neck out.",
        again: "She hisses through a mouthful of currants.",
    },
];

pub(super) const CACHES: &[Cache] = &[
    Cache {
        within: "in",
        lock: Lock {
            fixture: ("packing case", "It is stencilled “This Way Up” on three sides. The lid was made to be levered."),
            tools: &[&CROWBAR],
            works: "The lid comes up with a shriek. You dig through a great deal of straw.",
            again: "Only straw is left.",
        },
    },
    Cache {
        within: "in",
        lock: Lock {
            fixture: ("safe", "Its makers offer a hundred pounds to anyone who can open it without the combination."),
            tools: &[&COMBINATION],
            works: "Left, right, left. The door swings out, as thick as a mattress.",
            again: "There is nothing else in it but a very old sandwich.",
        },
    },
    Cache {
        within: "down",
        lock: Lock {
            fixture: (
                "floor grating",
                "Things that fall through it land in a tin tray, a yard down. One could fish for that with a magnet and a line.",
            ),
            tools: &[&Tool::kept("horseshoe magnet", "Red, with a beard of pins."), &TWINE],
            works: "On the fourth cast there is a clink. You draw the tray up to the bars, and work your catch through.",
            again: "You catch a hairpin, and throw it back.",
        },
    },
    Cache {
        within: "in",
        lock: Lock {
            fixture: ("ventilator", "It is a good place to lose things. The cover was put on with four screws."),
            tools: &[&SCREWDRIVER],
            works: "You take out the screws, lose one, and reach into the draught.",
            again: "There is nothing else in it but weather.",
        },
    },
    Cache {
        within: "in",
        lock: Lock {
            fixture: (
                "block of ice",
                "It was delivered this morning, with a dark shape in the middle. Hot water would be quicker than waiting.",
            ),
            tools: &[&HOT_WATER],
            works: "You pour a hole straight down to the dark shape.",
            again: "It is mostly puddle.",
        },
    },
    Cache {
        within: "in",
        lock: Lock {
            fixture: ("corded parcel", "It was tied by someone who loved knots. Only shears would do any good."),
            tools: &[&SHEARS],
            works: "Snip. Inside the paper is more paper, and inside that is something else.",
            again: "You fold up the paper, as you were taught.",
        },
    },
    Cache {
        within: "in",
        lock: Lock {
            fixture: (
                "china pig",
                "A money box as big as a real pig. It was made with a way in, and for the way out you need a mallet.",
            ),
            tools: &[&MALLET],
            works: "It looks at you. You do it anyway.",
            again: "You have done enough.",
        },
    },
    Cache {
        within: "behind",
        lock: Lock {
            fixture: ("hot pipe", "Things get pushed down behind it. Nobody could reach there with bare hands."),
            tools: &[&GAUNTLETS],
            works: "There is a smell of toasted leather, and your fingers close on something.",
            again: "There is nothing else but fluff.",
        },
    },
    Cache {
        within: "in",
        lock: Lock {
            fixture: ("lucky-dip machine", "“A Prize Every Time.” It takes brass tokens."),
            tools: &[&Tool::given("brass token", "It says “Good for One Dip”.")],
            works: "A little crane wakes up, dithers, and for the first time in its life holds on.",
            again: "A flag has come up that says Empty.",
        },
    },
    Cache {
        within: "in",
        lock: Lock {
            fixture: ("bureau", "Walnut, with a silver keyhole no bigger than a pip."),
            tools: &[&Tool::given("silver key", "Very small, and smelling of walnut and old letters.")],
            works: "The flap comes down, and a secret drawer shoots out from sheer habit.",
            again: "The rest is string and sealing wax.",
        },
    },
    Cache {
        within: "in",
        lock: Lock {
            fixture: (
                "deep cubbyhole",
                "It goes back a long way, and is where the rat traps are kept. You would want a lantern before you put your arm in.",
            ),
            tools: &[&LANTERN],
            works: "The light shows five traps, and a safe way between them.",
            again: "You have been lucky once.",
        },
    },
    Cache {
        within: "in",
        lock: Lock {
            fixture: (
                "chained trunk",
                "It belonged to an escape artist, who took the keys with him. The chain could be sawn.",
            ),
            tools: &[&HACKSAW],
            works: "The chain runs out on to the floor. You are relieved to find that he is not inside.",
            again: "It has a false bottom, with nothing under it.",
        },
    },
    Cache {
        within: "under",
        lock: Lock {
            fixture: ("enormous cat", "He sleeps on whatever is most wanted. Nothing has ever moved him but fish."),
            tools: &[&Tool::given("kipper", "You will be remembered wherever you carry it.")],
            works: "One eye opens. He pours himself off his place and on to the kipper.",
            again: "He has no further use for you.",
        },
    },
    Cache {
        within: "in",
        lock: Lock {
            fixture: ("musical box", "Its lid lifts only at the end of the tune, and its winder is detachable."),
            tools: &[&Tool::given("butterfly winder", "It belongs to something clockwork and sentimental.")],
            works: "You stand through all five verses. The lid rises.",
            again: "You could not face it again.",
        },
    },
    Cache {
        within: "on",
        lock: Lock {
            fixture: ("high ledge", "It is far out of reach. A hook on a line might sweep it."),
            tools: &[&Tool::kept("meat hook", "Tied to a line, it would make a fair grapnel."), &TWINE],
            works: "The third throw brings down a lot of dust, and something that you catch just in time.",
            again: "Only dust comes down.",
        },
    },
    Cache {
        within: "in",
        lock: Lock {
            fixture: ("rusty locker", "It has no lock. The hinges have done the job for years, for want of oil."),
            tools: &[&OIL],
            works: "The oil creeps in, and the door gives up.",
            again: "There is a postcard of a lady in a large hat, and nothing more.",
        },
    },
    Cache {
        within: "in",
        lock: Lock {
            fixture: (
                "stout barrel",
                "It was coopered shut with something inside that is not beer. It is a job for a sharp hatchet.",
            ),
            tools: &[&HATCHET],
            works: "The staves fall open like a flower.",
            again: "It is past holding anything.",
        },
    },
];

pub(super) const CHOICES: &[Choice] = &[
    Choice {
        barrier: (
            "steam pipe",
            "It runs over the doorway to the {way}, and has a scalding leak. A tag says that its valve is {where}.",
        ),
        control: "valve",
        labels: ["red", "white", "black"],
        warning: "A plate over three valves says that one shuts off the steam, and begs you not to guess.",
        works: "The pipes shudder. Far off, a hiss that you had stopped noticing dies away.",
        fails: "Every pipe in the place bursts at once. You are found some hours later, very clean.",
    },
    Choice {
        barrier: (
            "fire shutter",
            "A ton of iron, made to close the doorway to the {way}. It is worked from a lever {where}.",
        ),
        control: "lever",
        labels: ["long", "short", "crooked"],
        warning: "Of the three levers here, one lifts the fire shutter. The others are best not found out by trying.",
        works: "Chains run in the walls, and something heavy goes up a long way off.",
        fails: "The floor opens. The chute is long and well polished, and it ends outside.",
    },
    Choice {
        barrier: ("electric lock", "It holds the door to the {way}. Its wire is labelled: the switch is {where}."),
        control: "switch",
        labels: ["copper", "ebony", "porcelain"],
        warning: "Three switches are mounted here, over a scorch mark in the shape of someone who guessed.",
        works: "There is a hum, and a distant clack.",
        fails: "You see your own skeleton, briefly. By the time that you can remember your name, it is all over.",
    },
    Choice {
        barrier: (
            "counterweighted door",
            "It leads {way}, and has no handle. Its cord goes off along the ceiling, to end {where}.",
        ),
        control: "cord",
        labels: ["plaited", "tarred", "tasselled"],
        warning: "Three cords hang here. One opens a door, and two hold up sandbags, directly overhead.",
        works: "You shut your eyes. Pulleys squeak away into the distance, and a door rumbles.",
        fails: "There is a short whistling noise. You wake up on Thursday.",
    },
];

pub(super) const NOOKS: &[Nook] = &[
    Nook {
        within: "in",
        fixture: ("old overcoat", "It has a great many pockets."),
        found: "You go through the pockets, and then the lining.",
        empty: "The pockets hold a tram ticket and a cough sweet.",
    },
    Nook {
        within: "in",
        fixture: ("umbrella stand", "It was once part of an elephant."),
        found: "You lift out the umbrellas, and feel about at the bottom.",
        empty: "There is an inch of rainwater in it.",
    },
    Nook {
        within: "under",
        fixture: ("heap of sacks", "Something could be under it, or someone."),
        found: "You turn them over, sneezing.",
        empty: "Under the sacks is a sack.",
    },
    Nook {
        within: "in",
        fixture: ("coal scuttle", "It is shaped like a helmet, and has been used as one."),
        found: "You go in up to the elbow.",
        empty: "You get nothing but a black hand.",
    },
    Nook {
        within: "behind",
        fixture: ("crooked picture", "A stag, or possibly a hat stand. It does not hang flat."),
        found: "You lift a corner, and something slides down the wall.",
        empty: "Behind it is a cleaner piece of wall.",
    },
    Nook {
        within: "in",
        fixture: ("wicker hamper", "Its straps are undone."),
        found: "The lid creaks. Under a tablecloth there is a lump.",
        empty: "It holds the crumbs of a good day out.",
    },
    Nook {
        within: "under",
        fixture: ("loose floorboard", "One end goes up when you stand on the other."),
        found: "You stand on the other end.",
        empty: "A mouse looks up at you, and you apologise.",
    },
    Nook {
        within: "behind",
        fixture: ("aspidistra", "It has outlived everyone who disliked it."),
        found: "You part the leaves like an explorer.",
        empty: "People have been pouring their sherry here.",
    },
    Nook {
        within: "in",
        fixture: ("lost-property box", "Its lid will not quite shut."),
        found: "You burrow down through the odd gloves.",
        empty: "There is nothing in it that anybody would come back for.",
    },
    Nook {
        within: "in",
        fixture: ("rolled carpet", "It bulges in the middle."),
        found: "You give it a kick, and it unrolls across the floor.",
        empty: "The bulge is more carpet.",
    },
    Nook {
        within: "in",
        fixture: ("wellington boot", "A left one, of enormous size."),
        found: "You turn it over, and shake it.",
        empty: "You shake out a little gravel.",
    },
    Nook {
        within: "under",
        fixture: ("bust of a statesman", "It is hollow, like the original."),
        found: "You tip him back by the nose.",
        empty: "He has nothing to disclose.",
    },
];

/// How a clue is come upon. `{note}` is what it says.
pub(super) const CARRIERS: &[&str] = &[
    "A note from {keeper} is pinned to the wall: “{note}”",
    "Chalked on the back of the door, in {keeper}'s capitals: “{note}”",
    "A page of {keeper}'s pocket book has been trodden into the floor: “{note}”",
    "A luggage label hangs from a nail, initialled by {keeper}: “{note}”",
    "Someone has written in the dust with a finger: “{note}”",
    "An old envelope is wedged in a crack. On the back is: “{note}”",
    "A slate hangs here for {keeper}'s reminders. The last is: “{note}”",
    "A paper cuff has been dropped here, with a pencilled note on it: “{note}”",
    "A postcard that {keeper} never sent is propped on a ledge: “{note}”",
    "A strip of sticking plaster on the wall has been written on: “{note}”",
    "Today's leaf of the calendar has a scribble on it: “{note}”",
    "A knotted handkerchief lies here, with a slip in the knot to say why: “{note}”",
];

/// What a clue says of where a `{thing}` is.
pub(super) const WHEREABOUTS: &[&str] = &[
    "Left {thing} {where}.",
    "If anyone wants {thing}, it is {where}.",
    "Must not forget: {thing}, {where}.",
    "Nobody will think of looking for {thing} {where}.",
    "Last saw {thing} {where}.",
    "Do NOT move {thing}. Quite safe {where}.",
];

/// What a clue says of the right `{control}`, and of a wrong one.
pub(super) const RIGHT_CONTROL: &str =
    "[It is the {control}. It is ALWAYS the {control}.|The {control}, and leave the other two alone.]";
pub(super) const WRONG_CONTROL: &str = "[Never the {control}. Not after last time.|Whatever you do, not the {control}.|Tried the {control}. Doctor says a week in bed.]";
