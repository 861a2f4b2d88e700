//! A theatre, shortly before the curtain.

use super::super::props::{Cache, Lock, Tool};
use super::{Quest, Setting};

pub(super) const THEATRE: Setting = Setting {
    places: &[
        "the Alhambra",
        "the Gaiety",
        "the Hippodrome",
        "the Orpheum",
        "the Tivoli",
        "the Old Regent",
        "the Bijou",
    ],
    keepers: &["the stage manager", "the property master", "the prompter"],
    entrance: (
        "Stage door",
        "[The doorman's stool is empty.|The queue already goes round the corner.|Fog has followed you in from the alley.]",
    ),
    chambers: &[
        (
            "Wardrobe",
            "among the costumes",
            "Costumes hang in ranks, kings next to bears. [The same crimson cloak has died in forty tragedies.|A dummy stands in the middle, full of pins.]",
        ),
        (
            "Green room",
            "where the actors wait",
            "Actors wait here, on a sofa that was thrown out of a farce. [The reviews on the wall have been trimmed with care.|A hand of cards lies face down until the end of Act Two.]",
        ),
        (
            "Paint shop",
            "where the scenery is painted",
            "Half a forest is drying on the frame. [The floor has been every colour, and has settled on brown.|Venice shows through it in places.]",
        ),
        (
            "Orchestra pit",
            "where the band sits",
            "Music stands crowd together under the lip of the stage. [The second trombone's part has a racing paper inside it.|The big drum hums whenever you move.]",
        ),
        (
            "Royal box",
            "where a king might sit",
            "It is all gilt and red plush, fit for a king. [It has a perfect view of the audience, and none of the stage.|The plaster cherubs have been dusted as high as an arm can reach.]",
        ),
        (
            "Star's dressing room",
            "among the bouquets",
            "Bouquets cover everything but the mirror. [All the cards are in the same handwriting.|A good deal of china has been thrown at the door.]",
        ),
        (
            "Wig room",
            "among the wooden heads",
            "Rows of wooden heads wear other people's hair. [They seem to have just stopped talking.|A judge and a mermaid are sharing the curling tongs.]",
        ),
        (
            "Box office",
            "where the tickets are sold",
            "Tickets hang in coloured rolls behind a little brass arch. [The House Full board is as good as new.|The seating plan shows a Row M that nobody has ever found.]",
        ),
        (
            "Property room",
            "where the food is plaster",
            "Here are plaster hams, tin crowns and rubber daggers. [The skull is labelled “Return after use”.|A shelf of babies waits to be left on doorsteps.]",
        ),
        (
            "Crush bar",
            "where they drink in the interval",
            "Glasses stand ready in hundreds for the interval. [The sandwiches have had a longer run than the play.|The mirrors make it look as if six of you were thirsty.]",
        ),
        (
            "Trap room",
            "where the demon comes up",
            "This is where the demon king waits to be shot up through the stage. [A mattress lies ready for his return.|It smells of sulphur and peppermints.]",
        ),
        (
            "Manager's office",
            "where the contracts are signed",
            "Contracts are signed here, on a desk with a very low visitor's chair. [Unread plays hold up one end of it.|There is a second door, for when creditors use the first.]",
        ),
        (
            "Rehearsal room",
            "where the chorus practises",
            "The chorus has worn the boards white in one long line. [Chalk marks show where the lake will be.|The piano has a burn for every cigarette in the score.]",
        ),
        (
            "Thunder loft",
            "where the weather is made",
            "The weather is made here, with a sheet of iron and a drum of dried peas. [Sacks of snow are marked “Sweep up and use again”.|The wind has a handle, and needs greasing.]",
        ),
    ],
    ways: &[
        (
            "Foyer",
            "under the chandelier",
            "A chandelier hangs over half an acre of carpet. [The founder's bust has been given a lipstick kiss.|Only the side that faces the street is lit.]",
        ),
        (
            "Wings",
            "where one waits for a cue",
            "Tall flats lean together, castle on one side and canvas on the other. [A worn patch shows where people wait for their cues.|Someone has written the first line of a long speech on the woodwork.]",
        ),
        (
            "Fly gallery",
            "among the ropes",
            "Ropes go up into the dark like the rigging of a ship. [A sunset and a prison hang side by side.|Sandbags turn slowly at the level of your head.]",
        ),
        (
            "Dress circle",
            "in the dear seats",
            "The dear seats curve away under their dust sheets. [One has tipped itself down, as if for a regular.|Toffee papers lie in drifts along the rail.]",
        ),
        (
            "Scene dock",
            "where old scenery goes",
            "Old scenery is stacked to the roof. [You edge between a pyramid and a cottage.|A staircase on wheels leads up to nothing at all.]",
        ),
        (
            "Iron stairs",
            "where every step rings",
            "Every step rings like a gong, under a sign that says Silence. [Sequins have collected in the corners.|The higher the dressing room, the smaller the part.]",
        ),
        (
            "Playbill corridor",
            "among the old posters",
            "Old posters cover the walls, layer upon layer. [One name gets larger for twenty years, and then smaller.|Every one of them is positively the last appearance.]",
        ),
    ],
    details: &[
        "Through the wall, a soprano is going up a scale and not arriving.",
        "Everything you touch leaves a little greasepaint on you.",
        "A feather from somebody's boa drifts along the floor.",
        "The call boy runs past outside, shouting a number of minutes.",
        "The fire bucket is full of cigar ends.",
        "An oboe gives an A, and nobody takes it.",
        "The back half of a pantomime horse has been left over a chair.",
        "A page of script lies here, with all but one line crossed out.",
        "You can hear the audience, like the sea in a shell.",
        "A horseshoe is nailed up, with a second one in case.",
    ],
    people: &[
        Cache {
            within: "with",
            lock: Lock {
                fixture: (
                    "the tenor",
                    "He points to something in his pocket, then to his throat, and whispers: “Lozenges.”",
                ),
                tools: &[&Tool::given(
                    "tin of lozenges",
                    "Blackcurrant and creosote, as used by the crowned heads of Europe.",
                )],
                works: "He takes six, tries a top C, and presses his gift on you as the dust comes down.",
                again: "He is saving his voice.",
            },
        },
        Cache {
            within: "with",
            lock: Lock {
                fixture: (
                    "the conjuror",
                    "“I did make something vanish, yes. I could bring it back, but I am nothing without my wand.”",
                ),
                tools: &[&Tool::given("ebony wand", "Black with white tips. It goes limp if you hold the wrong end.")],
                works: "He taps your collar, and draws out a string of flags, an egg, and at last the right thing.",
                again: "“Never twice for the same audience.”",
            },
        },
        Cache {
            within: "with",
            lock: Lock {
                fixture: (
                    "the ballerina",
                    "She is standing on one leg, because she has only one slipper. She has picked up something of yours, and will trade.",
                ),
                tools: &[&Tool::given("satin slipper", "It looks like a sugared almond, and is as hard as a hoof.")],
                works: "She ties the ribbons, comes down on both feet with a sigh, and keeps her side of the bargain.",
                again: "She is counting, and you have made her start again.",
            },
        },
    ],
    quests: &[
        Quest {
            title: "[The Dragon of {place}|First Night at {place}|No Dragon, No Play]",
            opening: "Tonight {place} opens with Saint George, and every seat has been sold on the strength of a mechanical dragon. An hour ago {keeper} [was refused a rise|was called a mere technician], hid its vital parts all over the building, and went to the pub.",
            task: "You are the most junior person here, so it is your fault. Find {parts}, and fit them to the dragon.",
            room: (
                "Stage",
                "The curtain is down, and bulges a little with the noise behind it. Saint George is sitting on a rock, biting his nails.",
            ),
            centrepiece: (
                "mechanical dragon",
                "Thirty feet of wicker and green silk, lying with its chin on the boards. It wants {parts}.",
            ),
            parts: [
                ("ruby eye", "It is bottle glass, but it follows you about.", "You screw in the eye, and it winks."),
                (
                    "roaring reed",
                    "You blow it very gently, and a far-off dog begins to bark.",
                    "The reed goes down its throat.",
                ),
                (
                    "flask of stage fire",
                    "The label says “One pinch”, and is scorched.",
                    "You tip in the stage fire, all of it.",
                ),
            ],
            ending: "The curtain rises, and so does the dragon. Saint George runs for his life, the house stands on its seats, and the play runs for three years.",
        },
        Quest {
            title: "[The Understudy of {place}|Five Minutes, Please|Your Night at {place}]",
            opening: "For six years you have understudied the lead at {place}, who has never had so much as a cough. Tonight the lead [has eloped with a contortionist|is stuck in a train outside Crewe], and {keeper}, who thought that the show was off, has put everything away.",
            task: "This is your chance. Find {parts}, and take them to the long mirror to dress.",
            room: (
                "Prompt corner",
                "A slice of bright stage shows past the edge of the curtain. The overture is on its last page.",
            ),
            centrepiece: ("long mirror", "It shows an understudy. With {parts}, it might show a monarch."),
            parts: [
                ("paste crown", "Priceless from the third row back.", "You put on the crown, and it very nearly fits."),
                ("ermine cape", "Rabbit, with the spots inked in.", "The cape settles on your shoulders."),
                (
                    "last page of the script",
                    "You have never needed to know how it ends.",
                    "You read the last page. So that is who did it.",
                ),
            ],
            ending: "Somebody pushes you in the back, and the light hits you like warm water. Next morning the papers spell your name wrong, in very large type.",
        },
    ],
};
