//! What a puzzle is about: a chain of tricks, in which a word that has served one may be needed for another.

use super::tricks::{GATES, GOALS, Gate, Spot, Trick};
use gridwright_core::grid::Random;

/// A word, in capitals.
pub(super) type Text = &'static str;

/// A room, by its place in the chain.
pub(super) type Room = u8;

/// The words that the first edition lacks. A puzzle needs a rule with one of them.
const FURTHER_WORDS: [Text; 9] = ["AND", "NOT", "HAS", "TEXT", "OPEN", "FLOAT", "WEAK", "PULL", "TELE"];
const NOUNS: [Text; 14] =
    ["BABA", "KEKE", "FLAG", "LOVE", "ROCK", "BALL", "KEY", "DOOR", "TREE", "MOUNT", "SKULL", "WATER", "GOOP", "LAVA"];
/// How many chains are drawn in search of one that suits.
const MAX_DRAWS: usize = 2000;

/// A sentence that is set into the walls, but for one word, whose cell is floor.
pub(super) struct Socket {
    pub(super) words: Vec<Text>,
    pub(super) gap: usize,
    /// Whether the word is there at the start.
    pub(super) is_filled: bool,
    pub(super) room: Room,
    /// Where its word comes from, if not.
    pub(super) source: Option<Source>,
}

/// A piece or a socket, by its index.
#[derive(Clone, Copy)]
pub(super) enum Source {
    Piece(usize),
    Socket(usize),
}

/// A word tile or an object on the floor.
pub(super) struct Piece {
    pub(super) word: Text,
    pub(super) is_tile: bool,
    pub(super) is_pushed: bool,
    pub(super) room: Room,
}

/// What a plot must be like.
#[derive(Clone, Copy)]
pub(super) struct Brief {
    pub(super) tricks: usize,
    /// The most things to push. Each multiplies the states, and a low limit makes words serve twice.
    pub(super) max_pushed: usize,
    /// The most tiles in the rules that cannot be changed.
    pub(super) max_given: usize,
    /// Whether a word must serve twice.
    pub(super) reuses: bool,
    /// The value of the option `idea` that some trick must have.
    pub(super) idea: Option<&'static str>,
    /// The place in [`GATES`] of a trick that must be among them.
    pub(super) featured: Option<usize>,
}

#[derive(Default)]
pub(super) struct Plot {
    pub(super) given: Vec<Vec<Text>>,
    pub(super) sockets: Vec<Socket>,
    pub(super) pieces: Vec<Piece>,
    /// Between each room and the next: the kind of gate, and its noun.
    pub(super) gates: Vec<(Gate, Text)>,
    /// The changes to the rules, in order, as a level file states them.
    pub(super) idea: Vec<String>,
    /// The words that are free for another use, each with its socket.
    spare: Vec<(Text, usize)>,
    /// How many sockets spell a shorter rule while they are empty.
    remainders: usize,
    has_reuse: bool,
    /// The words that are taken to break a rule, and have no other use yet.
    owed: Vec<Text>,
}

impl Plot {
    pub(super) fn draw(brief: Brief, random: &mut Random) -> Option<Self> {
        (0..MAX_DRAWS).find_map(|_| {
            let mut chain = Vec::from_iter(0..GATES.len());
            random.shuffle(&mut chain);
            let has_goal_trick = random.chance(3, 4);
            chain.truncate(brief.tricks - usize::from(has_goal_trick));
            if let Some(featured) = brief.featured.filter(|featured| !chain.contains(featured)) {
                let place = random.below(chain.len());
                chain[place] = featured;
            }
            let mut tricks = Vec::from_iter(chain.into_iter().map(|index| &GATES[index]));
            tricks.extend(random.pick(GOALS).filter(|_| has_goal_trick));
            let has_idea = brief.idea.is_none_or(|idea| tricks.iter().any(|trick| trick.idea == idea));
            Self::of(&tricks, random).filter(|plot| has_idea && plot.suits(brief))
        })
    }

    fn of(tricks: &[&Trick], random: &mut Random) -> Option<Self> {
        let (player, other) = if random.chance(3, 4) { ("BABA", "KEKE") } else { ("KEKE", "BABA") };
        let goal = if random.chance(3, 4) { "FLAG" } else { "LOVE" };
        let mut plot = Self { given: vec![vec![player, "IS", "YOU"], vec!["WALL", "IS", "STOP"]], ..Self::default() };
        for (stage, trick) in (0..).zip(tricks) {
            let gate = match trick.gate {
                Gate::Door(nouns) | Gate::Moat(nouns) => plot.fresh(nouns, "", random)?,
                Gate::Sealed | Gate::Goal => "",
            };
            let is_bound = trick.given.iter().any(|rule| rule.starts_with("X "));
            let spare = plot.spare.iter().map(|&(word, _)| word);
            let spare = Vec::from_iter(spare.filter(|word| NOUNS.contains(word) && ![player, other].contains(word)));
            // A gate's noun keeps its given rules, which only a win can ignore.
            let is_inert = |noun| plot.was_broken(noun) || plot.gates.iter().all(|&(_, gate)| gate != noun);
            let thing = match random.pick(&spare) {
                Some(&noun) if !is_bound && (trick.gate == Gate::Goal || is_inert(noun)) => noun,
                _ => plot.fresh(&["ROCK", "BALL", "KEY"], gate, random)?,
            };
            plot.add(trick, stage, &[("G", gate), ("X", thing), ("P", player), ("O", other), ("F", goal)], random)?;
        }
        if plot.gates.len() == tricks.len() {
            plot.given.push(vec![goal, "IS", "WIN"]);
            plot.pieces.push(Piece { word: goal, is_tile: false, is_pushed: false, room: tricks.len() as Room });
        }
        plot.pieces.push(Piece { word: player, is_tile: false, is_pushed: false, room: 0 });
        Some(plot)
    }

    fn add(&mut self, trick: &Trick, stage: Room, cast: &[(Text, Text)], random: &mut Random) -> Option<()> {
        let word = |word: Text| {
            let word = word.trim_start_matches('?');
            cast.iter().find(|(letter, _)| *letter == word).map_or(word, |&(_, noun)| noun)
        };
        let words = |text: Text| Vec::from_iter(text.split(' ').map(word));
        // KEY is named outright, so it must not have been cast as something else.
        if trick.sentence.contains("KEY") && self.mentions("KEY") {
            return None;
        }
        let (sentence, rule) = (words(trick.sentence), words(trick.rule.unwrap_or(trick.sentence)));
        let gaps = trick.sentence.split(' ').enumerate().filter(|(_, word)| word.starts_with('?'));
        let gaps = Vec::from_iter(gaps.map(|(gap, _)| gap));
        let spare_for = |gap: usize| self.spare.iter().position(|&(word, _)| word == sentence[gap] && !trick.breaks);
        let gap = gaps.iter().copied().find(|&gap| spare_for(gap).is_some()).or(random.pick(&gaps).copied())?;
        // Any sentence could take an IS, so that it would be the answer far too often.
        if sentence[gap] == "IS" && spare_for(gap).is_none() && random.chance(3, 4) {
            return None;
        }
        let (mut room, mut source) = (stage, None);
        if let Some(index) = spare_for(gap) {
            let (word, socket) = self.spare.remove(index);
            let last_room = self.sockets[socket].room;
            (room, source) =
                (last_room + random.below(usize::from(stage - last_room) + 1) as Room, Some(Source::Socket(socket)));
            self.has_reuse = true;
            self.owed.retain(|&owed| owed != word);
        } else if trick.breaks {
            self.owed.push(sentence[gap]);
        } else {
            // The socket may be in sight before its word can be had.
            let is_joined = self.gates.last().is_some_and(|&(gate, _)| gate != Gate::Sealed);
            (room, source) =
                (stage - Room::from(is_joined && random.chance(1, 3)), Some(Source::Piece(self.pieces.len())));
            self.pieces.push(Piece { word: sentence[gap], is_tile: true, is_pushed: true, room: stage });
        }
        for &(noun, spot) in trick.objects {
            let (noun, room) = (word(noun), stage + Room::from(spot == Spot::Beyond));
            let is_there =
                trick.gate == Gate::Goal && self.gates.iter().any(|&(_, gate)| gate == noun) && self.was_broken(noun);
            if !is_there {
                self.pieces.push(Piece { word: noun, is_tile: false, is_pushed: spot == Spot::Loose, room });
            }
        }
        // The last room must be worth getting to.
        if trick.gate == Gate::Goal && self.pieces.iter().all(|piece| piece.room < stage) {
            room = stage;
        }
        if trick.gate == Gate::Sealed {
            self.spare.clear();
        } else if trick.frees_word && !(trick.wipes && sentence[gap] == word("G")) {
            self.spare.push((sentence[gap], self.sockets.len()));
        }
        for rule in trick.given.iter().map(|&rule| words(rule)) {
            self.given.extend((!self.given.contains(&rule)).then_some(rule));
        }
        self.gates.extend((trick.gate != Gate::Goal).then_some((trick.gate, word("G"))));
        self.idea.push(format!("{} {}", if trick.breaks { "break" } else { "make" }, rule.join(" ")));
        self.remainders += usize::from(trick.rule.is_some());
        self.sockets.push(Socket { words: sentence, gap, is_filled: trick.breaks, room, source });
        Some(())
    }

    /// Whether a rule about this noun is to be broken, which leaves its objects where they are.
    fn was_broken(&self, noun: Text) -> bool {
        self.sockets.iter().any(|socket| socket.is_filled && socket.words[0] == noun)
    }

    fn suits(&self, brief: Brief) -> bool {
        let taken = self.sockets.iter().filter(|socket| socket.is_filled).count();
        self.pieces.iter().filter(|piece| piece.is_pushed).count() + taken <= brief.max_pushed
            && self.given.iter().map(Vec::len).sum::<usize>() <= brief.max_given
            && (!brief.reuses || self.has_reuse && self.owed.is_empty())
            && self.idea.iter().flat_map(|part| part.split(' ')).any(|word| FURTHER_WORDS.contains(&word))
    }

    /// One of these nouns that has no part yet.
    fn fresh(&self, nouns: &[Text], taken: Text, random: &mut Random) -> Option<Text> {
        random.pick(&Vec::from_iter(nouns.iter().copied().filter(|&it| it != taken && !self.mentions(it)))).copied()
    }

    pub(super) fn mentions(&self, word: Text) -> bool {
        self.given.iter().chain(self.sockets.iter().map(|socket| &socket.words)).any(|words| words.contains(&word))
    }

    /// How many rules the board spells at the start. Each AND adds one.
    pub(super) fn rules_at_start(&self) -> usize {
        let whole = self.sockets.iter().filter(|socket| socket.is_filled).map(|socket| &socket.words);
        let count = |words: &Vec<Text>| 1 + words.iter().filter(|&&word| word == "AND").count();
        self.given.iter().chain(whole).map(count).sum::<usize>() + self.remainders
    }

    /// Whether anything is pushed in a room, so that it needs space.
    pub(super) fn is_busy(&self, room: Room) -> bool {
        self.sockets.iter().any(|it| it.room == room) || self.pieces.iter().any(|it| it.is_pushed && it.room == room)
    }
}
