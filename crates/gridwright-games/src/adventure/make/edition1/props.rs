//! The things that puzzles are made of. In a text, `{way}` is the gate's direction and `{room}` the room before it.
//!
//! Recipes depend on every word here, and on the order.

use super::themes::Passage;

/// A control that moves a barrier in another room.
pub(super) struct Mechanism {
    pub(super) barrier: Passage,
    pub(super) control: Passage,
    pub(super) works: &'static str,
    pub(super) again: &'static str,
    /// Added to the control's text when it needs the tool.
    pub(super) fault: &'static str,
    pub(super) tool: Passage,
}

/// Something in the way, which one tool deals with.
pub(super) struct Obstacle {
    pub(super) obstacle: Passage,
    pub(super) tool: Passage,
    pub(super) works: &'static str,
    pub(super) again: &'static str,
}

/// Something with a tool inside.
pub(super) struct Container {
    pub(super) container: Passage,
    pub(super) opener: Option<Passage>,
    pub(super) works: &'static str,
    pub(super) again: &'static str,
}

/// A teleport that needs a token, and its twin that leads back.
pub(super) struct Portal {
    pub(super) portal: Passage,
    pub(super) token: Passage,
    pub(super) works: &'static str,
    pub(super) twin: Passage,
    pub(super) returns: &'static str,
}

pub(super) const MECHANISMS: &[Mechanism] = &[
    Mechanism {
        barrier: ("portcullis", "It bars the way {way}. Its chain runs up through the roof and off somewhere else."),
        control: ("winch", "A heavy chain comes down to it through a hole in the roof."),
        works: "The chain comes in, link by link. In the {room}, a portcullis rattles up out of sight.",
        again: "The chain is wound as far as it will go.",
        fault: "There is a square socket where its handle should be.",
        tool: ("crank handle", "Iron, with a square end and a grip worn smooth."),
    },
    Mechanism {
        barrier: (
            "iron shutter",
            "It closes the way {way}, and has no handle. A thin rod leads from it into the wall.",
        ),
        control: ("long lever", "A thin rod leads from its foot into the wall."),
        works: "The lever goes over with a shriek. A moment later, a shutter bangs open in the {room}.",
        again: "It will not move any further.",
        fault: "Its pivot is a lump of rust.",
        tool: ("can of oil", "It has a long spout, and sloshes a little."),
    },
    Mechanism {
        barrier: ("flooded stair", "Steps lead {way} into black water. There must be a way to drain it."),
        control: ("sluice wheel", "You can hear water pressing against the pipe behind it."),
        works: "The pipe shudders. With a long gulp, the water drains from the stair in the {room}.",
        again: "The sluice is wide open.",
        fault: "A great nut has been done up tight to stop it turning.",
        tool: ("spanner", "As long as your forearm, and made for one particular nut."),
    },
    Mechanism {
        barrier: ("stone slab", "It fills the doorway to the {way}, and hangs from two taut ropes."),
        control: ("counterweight", "A basket of stones hangs from two ropes, above a pit. It wants only a push."),
        works: "The basket drops into the dark. In the {room}, a slab grinds upward.",
        again: "It lies at the bottom of the pit.",
        fault: "Someone has lashed it to the wall with tarred cord.",
        tool: ("clasp knife", "The blade has been sharpened almost to nothing."),
    },
    Mechanism {
        barrier: ("raised footbridge", "It stands on end, beyond a gap to the {way}. A wire holds it up."),
        control: ("ratchet", "A wire is wound on its drum, so tight that it hums."),
        works: "You knock the pawl aside and the drum spins. A footbridge crashes down in the {room}.",
        again: "The wire hangs slack.",
        fault: "The pawl is jammed too hard to shift by hand.",
        tool: ("mallet", "Its head is boxwood, and much dented."),
    },
    Mechanism {
        barrier: ("jet of steam", "It roars across the way {way} from a split in a copper pipe."),
        control: ("stopcock", "It sits on a copper pipe that ticks with heat."),
        works: "You screw it shut. The roaring in the {room} sinks to a whistle, and stops.",
        again: "It is shut tight, and the pipe is cooling.",
        fault: "It is far too hot to touch.",
        tool: ("leather gauntlet", "Thick, stiff, and scorched across the palm."),
    },
];

pub(super) const OBSTACLES: &[Obstacle] = &[
    Obstacle {
        obstacle: ("oak door", "It leads {way}. The lock is brass, and has been polished by many thumbs."),
        tool: ("brass key", "A label hangs from it, but the ink has run."),
        works: "The key turns sweetly, and then refuses to come out. The door swings open.",
        again: "It is open already.",
    },
    Obstacle {
        obstacle: ("boarded doorway", "Planks have been nailed across the way {way}, by someone in a hurry."),
        tool: ("crowbar", "It has been bent and straightened more than once."),
        works: "The planks come away one by one. The last of them takes the crowbar with it.",
        again: "Only the nails are left.",
    },
    Obstacle {
        obstacle: ("heap of rubble", "It chokes the way {way}. A draught comes through near the top."),
        tool: ("shovel", "The shaft is cracked, but it has one job left in it."),
        works: "You dig until there is room to crawl through, and until the shovel snaps.",
        again: "You have dug quite enough.",
    },
    Obstacle {
        obstacle: ("tangle of roots", "They have come through the roof and knitted the way {way} shut."),
        tool: ("pair of shears", "Made for hedges, and not lately."),
        works: "You cut a hole just your own size. The shears come apart on the last root.",
        again: "They will take years to grow back.",
    },
    Obstacle {
        obstacle: ("hole in the floor", "It lies across the way {way}, a little wider than you would care to jump."),
        tool: ("stout plank", "Awkward to carry, and a good deal longer than you are."),
        works: "You lay the plank across, and try it with one foot. It holds.",
        again: "The plank is still there.",
    },
    Obstacle {
        obstacle: ("dark archway", "To the {way} the steps go down into utter darkness. There is a hook for a light."),
        tool: ("lantern", "It is burning steadily. You would like to know who lit it."),
        works: "You hang the lantern on the hook. There are only five steps after all.",
        again: "The lantern burns on.",
    },
    Obstacle {
        obstacle: ("chained gate", "You can see the way {way} through its bars. One link of the chain is thin."),
        tool: ("rasp", "Coarse on one side, and fine on the other."),
        works: "The link gives way at about the same time as the rasp. The chain slithers to the floor.",
        again: "The gate stands open.",
    },
    Obstacle {
        obstacle: ("old mastiff", "He lies across the way {way} and watches your hands. He looks hungry."),
        tool: ("marrow bone", "There is still a good deal on it."),
        works: "He takes the bone very gently, and carries it off to a corner.",
        again: "He is busy.",
    },
];

pub(super) const CONTAINERS: &[Container] = &[
    Container {
        container: ("long chest", "The lid does not quite shut on whatever is inside."),
        opener: None,
        works: "Under three blankets and a great many moths, you find something useful.",
        again: "Only the moths are left.",
    },
    Container {
        container: ("heap of sacks", "One corner of the heap has a shape that is not a sack's."),
        opener: None,
        works: "You throw the sacks aside, sneezing, until you come to what they were hiding.",
        again: "The rest are just sacks.",
    },
    Container {
        container: ("loose flagstone", "It rocks when you tread on it, and sounds hollow."),
        opener: None,
        works: "You work your fingers under the edge and heave. Someone has dug a hiding place here.",
        again: "The hollow is empty.",
    },
    Container {
        container: ("tall cupboard", "Its door is held shut with a twist of wire."),
        opener: None,
        works: "The door flies open, and the contents land on your foot.",
        again: "The shelves are bare.",
    },
    Container {
        container: ("tarpaulin", "It has been tucked in carefully round something."),
        opener: None,
        works: "You drag it off, and a pint of old water goes down your sleeve.",
        again: "There is nothing more under it.",
    },
    Container {
        container: ("nailed crate", "It is marked THIS WAY UP, upside down. Something slides about inside."),
        opener: Some(("claw hammer", "The head is loose.")),
        works: "The lid squeals off, and the head of the hammer sails into the shadows.",
        again: "There is only straw.",
    },
    Container {
        container: ("padlocked locker", "A narrow one, as tall as you are. The padlock is tiny."),
        opener: Some(("hairpin", "It has been bent into a useful shape.")),
        works: "You wiggle the hairpin until it breaks, and the padlock falls open anyway.",
        again: "It is empty now.",
    },
    Container {
        container: ("deep cistern", "It is dry. Something lies at the bottom, well out of reach."),
        opener: Some(("boathook", "It is a long way from any boat.")),
        works: "At the fourth try you fish it out, and drop the boathook in.",
        again: "There is a boathook at the bottom, well out of reach.",
    },
];

pub(super) const PORTALS: &[Portal] = &[
    Portal {
        portal: ("tall mirror", "It shows some other room. A sliver is missing from one corner."),
        token: ("sliver of glass", "It reflects a room that you are not in."),
        works: "You hold the sliver to the gap. The mirror ripples, and you step through.",
        twin: ("clouded mirror", "Dimly, it shows the room that you came from."),
        returns: "The glass is as cold as a pond, and about as solid.",
    },
    Portal {
        portal: ("ring of marks", "A circle is drawn on the floor. Part of it has been scuffed away."),
        token: ("stick of chalk", "It makes your fingers tingle."),
        works: "You close the circle round your feet. The floor is briefly not there.",
        twin: ("ring of soot", "It marks the place where you landed, and is still warm."),
        returns: "You stand in the ring and shut your eyes. Your ears pop.",
    },
    Portal {
        portal: ("painted door", "It is only paint, but very well done. The painter has left out the knob."),
        token: ("china doorknob", "It is attached to nothing, and turns with a click."),
        works: "You set the knob against the paint and turn it. The door opens.",
        twin: ("canvas flap", "It is the back of a painting, in the shape of a door, and stands ajar."),
        returns: "You push through, and come out smelling of linseed.",
    },
    Portal {
        portal: ("silent bell", "It has no clapper. Round the rim is written: WHO RINGS ME IS ELSEWHERE."),
        token: ("bronze clapper", "It quivers in your hand, as if it had just been rung."),
        works: "You strike the bell. By the time the note has died, the walls are different walls.",
        twin: ("handbell", "It is chained to the wall. Round the rim is written: AND BACK."),
        returns: "It gives one small, smug note.",
    },
];
