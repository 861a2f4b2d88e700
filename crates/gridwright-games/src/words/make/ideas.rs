//! What a puzzle is about, before it has a shape.
//!
//! A barrier divides the board into a near side, where the player starts, and a far side. A *gate* is a way past the
//! barrier, and a *goal* is a way to win. A puzzle's *concept* is one of each, with a noun chosen for each role.

use Part::{Door, Errand, Fixed, Gap, Loose, Object, Spare, Spell};
use Side::{Far, Near};
use gridwright_core::grid::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Near,
    Far,
}

/// Something on the board. Its text names nouns by their roles: HERO, TWIN, BAR, TOOL, ITEM and GOAL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    /// A rule wedged in a corner, where nothing can break it.
    Fixed(&'static str),
    /// A rule in the open on the near side, which has to be broken.
    Loose(&'static str),
    /// A rule that has to be made: most of it on the first side, and its other words on the second.
    Spell(Side, Side, &'static str),
    /// A rule that has to be made with the IS of another.
    Gap(Side, &'static str),
    /// A rule on the far side whose last word only a moving TWIN can push home.
    Errand(&'static str),
    Spare(Side, &'static str),
    Object(Side, &'static str),
    /// A TOOL in the barrier's place in one cell.
    Door,
}

#[derive(Clone, Copy)]
enum Goal {
    Reach,
    SpellNear,
    SpellFar,
    /// The word has to be brought back through the barrier.
    Fetch,
    BorrowNear,
    BorrowFar,
    TransformNear,
    TransformFar,
    /// What was in the way becomes the way to win.
    Turnabout,
    Delivered,
}

impl Goal {
    fn parts(self) -> &'static [Part] {
        const WINS: &str = "GOAL IS WIN";
        match self {
            Self::Reach => &[Fixed(WINS), Object(Far, "GOAL")],
            Self::SpellNear => &[Spell(Near, Near, WINS), Object(Far, "GOAL")],
            Self::SpellFar => &[Spell(Far, Far, WINS), Object(Near, "GOAL")],
            Self::Fetch => &[Spell(Near, Far, WINS), Object(Far, "GOAL")],
            Self::BorrowNear => &[Gap(Near, WINS), Object(Far, "GOAL")],
            Self::BorrowFar => &[Gap(Far, WINS), Object(Near, "GOAL")],
            Self::TransformNear => &[Spell(Near, Near, "ITEM IS GOAL"), Fixed(WINS), Object(Far, "ITEM")],
            Self::TransformFar => &[Spell(Far, Far, "ITEM IS GOAL"), Fixed(WINS), Object(Near, "ITEM")],
            Self::Turnabout => &[Spare(Far, "WIN")],
            Self::Delivered => &[Errand(WINS), Object(Near, "GOAL")],
        }
    }
}

struct Gate {
    /// The value of option `idea`.
    idea: &'static str,
    /// The nouns that suit the barrier; none if there is no barrier.
    barriers: &'static [&'static str],
    parts: &'static [Part],
    goals: &'static [Goal],
}

pub(super) const IDEAS: [&str; 8] = ["break", "spell", "become", "transform", "sink", "melt", "push", "mover"];

const SOLID: &[&str] = &["WALL", "WALL", "WALL", "MOUNT"];
const DEADLY: &[&str] = &["SKULL", "SKULL", "GOOP"];
const YOU: Part = Fixed("HERO IS YOU");
const STOPS: Part = Fixed("BAR IS STOP");

/// For a gate that only has to be broken: alone that is one push, so the goal must ask for more.
const AFTER_BREAKING: &[Goal] =
    &[Goal::SpellFar, Goal::Fetch, Goal::BorrowNear, Goal::BorrowFar, Goal::TransformFar, Goal::Turnabout];
/// For a gate that removes the barrier for good, and so can lend its IS afterwards.
const AFTER_CLEARING: &[Goal] = &[Goal::Reach, Goal::SpellFar, Goal::Fetch, Goal::BorrowNear, Goal::TransformFar];
const AFTER_OPENING: &[Goal] = &[Goal::Reach, Goal::SpellNear, Goal::SpellFar, Goal::TransformNear];
/// For a gate that leaves the barrier standing.
const ACROSS: &[Goal] = &[Goal::Reach, Goal::SpellNear, Goal::TransformNear];

const fn gate(
    idea: &'static str,
    barriers: &'static [&'static str],
    parts: &'static [Part],
    goals: &'static [Goal],
) -> Gate {
    Gate { idea, barriers, parts, goals }
}

const fn spell(rule: &'static str) -> Part {
    Spell(Near, Near, rule)
}

static GATES: [Gate; 16] = [
    gate("break", SOLID, &[YOU, Loose("BAR IS STOP")], AFTER_BREAKING),
    gate("break", DEADLY, &[YOU, Loose("BAR IS KILL")], AFTER_BREAKING),
    gate("melt", &["LAVA"], &[YOU, Fixed("HERO IS MELT"), Loose("BAR IS HOT")], AFTER_BREAKING),
    gate("sink", &["WATER"], &[YOU, Loose("BAR IS SINK")], AFTER_BREAKING),
    gate("become", SOLID, &[YOU, STOPS, spell("TWIN IS YOU"), Object(Far, "TWIN")], ACROSS),
    gate(
        "become",
        SOLID,
        &[Loose("HERO IS YOU"), STOPS, Spare(Near, "TWIN"), Object(Far, "TWIN")],
        &[Goal::Reach, Goal::TransformNear],
    ),
    gate("transform", SOLID, &[YOU, STOPS, spell("BAR IS GRASS")], AFTER_CLEARING),
    gate("transform", SOLID, &[YOU, STOPS, spell("TOOL IS HERO"), Object(Far, "TOOL")], ACROSS),
    gate(
        "sink",
        DEADLY,
        &[YOU, Fixed("BAR IS KILL"), Fixed("TOOL IS PUSH"), spell("TOOL IS SINK"), Object(Near, "TOOL")],
        &[Goal::Reach, Goal::SpellFar],
    ),
    gate("melt", SOLID, &[YOU, STOPS, Fixed("BAR IS HOT"), spell("BAR IS MELT")], AFTER_CLEARING),
    gate("push", SOLID, &[YOU, STOPS, Fixed("TOOL IS STOP"), spell("TOOL IS PUSH"), Door], AFTER_OPENING),
    gate("mover", DEADLY, &[YOU, Fixed("BAR IS KILL"), spell("GOAL IS MOVE")], &[Goal::Reach, Goal::SpellNear]),
    gate("mover", SOLID, &[YOU, STOPS, spell("TWIN IS MOVE")], &[Goal::Delivered]),
    gate(
        "spell",
        &["WATER"],
        &[YOU, Fixed("BAR IS SINK"), Fixed("TOOL IS PUSH"), Object(Near, "TOOL")],
        &[Goal::SpellFar, Goal::TransformFar],
    ),
    // The rest have no barrier, and so fit the smallest boards.
    gate("spell", &[], &[YOU, STOPS], &[Goal::SpellNear, Goal::TransformNear]),
    gate("spell", &[], &[YOU], &[Goal::SpellNear]),
];

/// How many of the gates, from the first, have a barrier.
const WITH_BARRIERS: usize = 14;

/// One gate and one goal, with the noun of each role.
pub(super) struct Concept {
    pub(super) parts: Vec<Part>,
    pub(super) has_barrier: bool,
    roles: [(&'static str, &'static str); 6],
}

/// The gates to try for a seed, in order.
///
/// Each run of [`WITH_BARRIERS`] seeds starts with that many different gates, so a batch varies by design and not by luck.
pub(super) fn gates_for(seed: i64, idea: Option<&str>) -> Vec<usize> {
    let mut gates: Vec<usize> =
        (0..GATES.len()).filter(|&gate| idea.is_none_or(|idea| GATES[gate].idea == idea)).collect();
    let dealt = gates.iter().filter(|&&gate| gate < WITH_BARRIERS).count();
    let (deal, place) = (seed.div_euclid(dealt as i64), seed.rem_euclid(dealt as i64));
    Random::new(deal, "gates").shuffle(&mut gates[..dealt]);
    gates[..dealt].rotate_left(place as usize);
    gates
}

impl Concept {
    pub(super) fn new(gate: usize, random: &mut Random) -> Self {
        let gate = &GATES[gate];
        let goal = gate.goals[random.below(gate.goals.len())];
        let mut pick = |nouns: &[&'static str]| nouns[random.below(nouns.len())];
        let hero = pick(&["BABA", "BABA", "BABA", "KEKE"]);
        let tool = if gate.parts.contains(&Door) { pick(&["DOOR", "ROCK"]) } else { pick(&["ROCK", "ROCK", "BALL"]) };
        let roles = [
            ("HERO", hero),
            ("TWIN", if hero == "BABA" { "KEKE" } else { "BABA" }),
            ("BAR", pick(if gate.barriers.is_empty() { SOLID } else { gate.barriers })),
            ("TOOL", tool),
            ("ITEM", if tool == "ROCK" { pick(&["KEY", "BALL"]) } else { pick(&["KEY", "ROCK"]) }),
            ("GOAL", pick(&["FLAG", "FLAG", "FLAG", "LOVE"])),
        ];
        let has_barrier = !gate.barriers.is_empty();
        let on_one_side = |&part: &Part| match part {
            Object(_, noun) if !has_barrier => Object(Near, noun),
            part => part,
        };
        let parts = gate.parts.iter().chain(goal.parts()).chain(&[Object(Near, "HERO")]).map(on_one_side).collect();
        Self { parts, has_barrier, roles }
    }

    /// The word for a role, or any other word as it is.
    pub(super) fn word(&self, role: &'static str) -> &'static str {
        self.roles.iter().find(|(known, _)| *known == role).map_or(role, |(_, noun)| noun)
    }

    pub(super) fn words(&self, rule: &'static str) -> [&'static str; 3] {
        let mut words = rule.split(' ').map(|role| self.word(role));
        [(); 3].map(|()| words.next().unwrap_or_default())
    }

    /// The rules of the parts that `rule_of` picks, spelt out and sorted.
    pub(super) fn rules(&self, rule_of: impl Fn(Part) -> Option<&'static str>) -> Vec<String> {
        let mut rules: Vec<_> =
            self.parts.iter().filter_map(|&part| Some(self.words(rule_of(part)?).join(" "))).collect();
        rules.sort();
        rules
    }

    /// Whether the solution sets things of this role moving.
    pub(super) fn moves(&self, role: &str) -> bool {
        self.parts.iter().any(|part| matches!(part, Spell(.., rule) if rule.strip_suffix(" IS MOVE") == Some(role)))
    }

    /// Whether a rule makes the BAR noun something to walk round.
    pub(super) fn has_obstacles(&self) -> bool {
        self.has_barrier || self.parts.contains(&STOPS)
    }

    /// Whether the player pushes words about on the far side, which then needs room.
    pub(super) fn needs_far_room(&self) -> bool {
        self.parts.iter().any(|part| matches!(part, Spell(_, Far, _) | Gap(Far, _) | Spare(Far, _) | Errand(_)))
    }
}
