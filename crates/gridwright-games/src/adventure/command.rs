//! The reader of typed commands.
//!
//! It looks only at what the player can see, so that no answer gives away an item that is elsewhere.

use super::prose::{inventory, paragraphs, surroundings, the};
use super::{Adventure, Item, ItemId, Lookable, Move, Navigator, Place};
use gridwright_core::error::either;
use gridwright_core::game::{Reply, Rules};
use gridwright_core::grid::Direction;

const FILLERS: [&str; 7] = ["the", "a", "an", "some", "my", "at", "to"];
const WAYS_TO_USE: [&str; 14] =
    ["use", "open", "pull", "push", "press", "turn", "search", "unlock", "light", "cut", "put", "give", "show", "feed"];
/// What may stand between a tool and its target.
const JOINTS: [&str; 6] = ["on", "with", "in", "into", "to", "at"];
const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Look,
    Take,
    Use,
}

impl Verb {
    fn word(self) -> &'static str {
        ["look at", "take", "use"][self as usize]
    }

    fn question(self) -> String {
        format!("What do you want to {}?", self.word())
    }
}

/// What a typed line means, or `None` if it is no command of this game.
pub(super) fn interpret(level: &Adventure, game: &Navigator, line: &str) -> Option<Reply> {
    if let Some(mv) = level.parse_move(line.trim()) {
        return Some(Reply::Move(level.move_word(mv)));
    }
    let typed = words(line);
    let typed: Vec<&str> = typed.iter().map(String::as_str).collect();
    let (verb, object) = match typed[..] {
        ["look" | "l"] | ["look", "around" | "round"] => return Some(Reply::Say(surroundings(game))),
        ["inventory" | "inv" | "i"] => return Some(say(inventory(game))),
        ["go" | "walk", ref way @ ..] => return Some(go(way)),
        [way] if Direction::parse(way).is_some() => return Some(go(&[way])),
        ["drop", ..] => return Some(say("You had better keep all that you have.")),
        ["look" | "l" | "examine" | "x" | "inspect" | "read", ref object @ ..] => (Verb::Look, object),
        ["talk" | "speak" | "ask", ref object @ ..] => (Verb::Look, object),
        ["pick", "up", ref object @ ..] | ["pick", ref object @ .., "up"] => (Verb::Take, object),
        ["take" | "get" | "grab", ref object @ ..] => (Verb::Take, object),
        [verb, ref object @ ..] if WAYS_TO_USE.contains(&verb) => (Verb::Use, object),
        _ => return None,
    };
    let found = match find(game, verb, object) {
        Ok(item) if verb == Verb::Use => target_of(game, item),
        found => found.or_else(|reply| tool_on_target(game, verb, object).unwrap_or(Err(reply))),
    };
    Some(match (verb, found) {
        (_, Err(reply)) => reply,
        (Verb::Look, Ok(item)) => Reply::Say(paragraphs(&game.map()[item].look(game))),
        (Verb::Take, Ok(item)) => Reply::Move(level.move_word(Move::Take(item))),
        (Verb::Use, Ok(item)) => Reply::Move(level.move_word(Move::Use(item))),
    })
}

fn say(text: impl Into<String>) -> Reply {
    Reply::Say(vec![text.into()])
}

fn go(words: &[&str]) -> Reply {
    match words.iter().find(|word| !FILLERS.contains(word)).map(|word| Direction::parse(word)) {
        None => Reply::Ask { question: "Which way?".to_owned(), prefix: "go".to_owned() },
        Some(Some(way)) if !way.is_diagonal() => Reply::Move(way.word().to_owned()),
        Some(_) => say("You can go north, east, south or west."),
    }
}

/// In small letters, without punctuation. A name made of nothing else is one word.
fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace(['\'', '’'], "");
    let split = |chunk: &str| {
        let parts: Vec<_> = chunk.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty()).collect();
        if parts.is_empty() { vec![chunk.to_owned()] } else { parts.into_iter().map(str::to_owned).collect() }
    };
    text.split_whitespace().flat_map(split).collect()
}

/// The one item that `object` names, or else the answer to give.
fn find(game: &Navigator, verb: Verb, object: &[&str]) -> Result<ItemId, Reply> {
    let telling: Vec<&str> = object.iter().copied().filter(|word| !FILLERS.contains(word)).collect();
    let mut fitting = best_fits(game, verb, object);
    if fitting.is_empty() {
        if telling.is_empty() {
            return Err(Reply::Ask { question: verb.question(), prefix: verb.word().to_owned() });
        }
        fitting = best_fits(game, verb, &telling);
    }
    match fitting[..] {
        [item] => Ok(item),
        [] => by_number(game, verb, &telling).ok_or_else(|| say(format!("You see no {} here.", telling.join(" ")))),
        _ => Err(Reply::Ask {
            question: which(game, &fitting),
            prefix: format!("{} {}", verb.word(), telling.join(" ")),
        }),
    }
}

/// The items in sight that fit the words best. To take, what is carried already is the last resort. Of those
/// that fit as well, one that cannot be taken or is spent gives way.
fn best_fits(game: &Navigator, verb: Verb, typed: &[&str]) -> Vec<ItemId> {
    let rank = |item: ItemId| {
        let needless = verb == Verb::Take && game.place(item) == Place::Carried;
        let futile = match verb {
            Verb::Look => false,
            Verb::Take => !game.map()[item].portable,
            Verb::Use => game.is_spent(item) && game.place(item) != Place::Carried,
        };
        Some((needless, looseness(&game.map()[item], typed)?, futile))
    };
    let in_sight = game.items_in(game.room()).chain(game.carried());
    let ranked: Vec<_> = in_sight.filter_map(|item| Some((rank(item)?, item))).collect();
    let best = ranked.iter().map(|&(rank, _)| rank).min();
    ranked.into_iter().filter(|&(rank, _)| Some(rank) == best).map(|(_, item)| item).collect()
}

/// 0 for the whole name, 1 for some words of it, 2 with words of the id, 3 for parts of words.
fn looseness(item: &Item, typed: &[&str]) -> Option<u8> {
    let (name, id) = (words(item.name()), words(&item.id));
    let among = |known: &[String], word: &str| known.iter().any(|known| known == word);
    let is_part = |word: &str| word.len() >= 3 && name.iter().any(|known| known.contains(word));
    if typed.is_empty() {
        None
    } else if typed.iter().all(|word| among(&name, word)) {
        Some(u8::from(!name.iter().all(|word| typed.contains(&word.as_str()))))
    } else if typed.iter().all(|word| among(&name, word) || among(&id, word)) {
        Some(2)
    } else {
        typed.iter().all(|word| among(&name, word) || is_part(word)).then_some(3)
    }
}

/// "key 2", "second key" and "key brass one": the answers to a question.
fn by_number(game: &Navigator, verb: Verb, typed: &[&str]) -> Option<ItemId> {
    let number = |word: &str| {
        ORDINALS.iter().position(|&ordinal| ordinal == word).or_else(|| word.parse::<usize>().ok()?.checked_sub(1))
    };
    let rest: Vec<&str> = typed.iter().copied().filter(|&word| word != "one" && number(word).is_none()).collect();
    let fitting = best_fits(game, verb, &rest);
    let index = typed.iter().find_map(|word| number(word)).or((fitting.len() == 1).then_some(0))?;
    fitting.get(index).copied()
}

fn which(game: &Navigator, items: &[ItemId]) -> String {
    let mut names: Vec<String> = items.iter().map(|&item| the(&game.map()[item])).collect();
    if names.iter().collect::<hashbrown::HashSet<_>>().len() < names.len() {
        names = (1..).zip(names).map(|(number, name)| format!("{name} ({number})")).collect();
    }
    format!("Which do you mean, {}?", either(names))
}

/// What "use ITEM" uses: the item itself, or if it has no use of its own left, the one in sight that needs it.
fn target_of(game: &Navigator, tool: ItemId) -> Result<ItemId, Reply> {
    let (map, in_sight) = (game.map(), game.items_in(game.room()).chain(game.carried()));
    let is_idle = !map[tool].has_use() || game.is_spent(tool);
    let needs_it = |&item: &ItemId| is_idle && map[item].needs.contains(&tool) && !game.is_spent(item);
    match Vec::from_iter(in_sight.filter(needs_it))[..] {
        [] => Ok(tool),
        [target] => Ok(target),
        ref targets => Err(Reply::Ask { question: which(game, targets), prefix: format!("use {} on", map[tool].id) }),
    }
}

/// "use oil on lever" and "open door with key" both use the one of the two that needs the other. If neither does, it is
/// the first, unless that would do something for which the player named the wrong tool.
fn tool_on_target(game: &Navigator, verb: Verb, object: &[&str]) -> Option<Result<ItemId, Reply>> {
    let is_joint = |&index: &usize| verb == Verb::Use && JOINTS.contains(&object[index]);
    let pair = |joint: usize| {
        let (first, second) = (find(game, verb, &object[..joint])?, find(game, verb, &object[joint + 1..])?);
        let (one, other) = (&game.map()[first], &game.map()[second]);
        match () {
            () if other.needs.contains(&first) => Ok(second),
            () if one.needs.contains(&second) || one.needs.is_empty() && one.has_use() => Ok(first),
            () => Err(say("Those two do not go together.")),
        }
    };
    // A name may have a joint in it, as a ship in a bottle has.
    let answer = (1..object.len().saturating_sub(1)).filter(is_joint).map(pair).reduce(Result::or)?;
    Some(answer.map_err(|reply| match reply {
        Reply::Ask { question, .. } => say(question + " Say it again with more of its name."),
        reply => reply,
    }))
}
