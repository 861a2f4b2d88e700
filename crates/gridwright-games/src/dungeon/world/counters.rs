//! The named numbers of a level: keys, items, switches and plates alike.

use foldhash::HashMap;

const MAX_COUNTERS: usize = 1000;
const MAX_NAME_BYTES: usize = 100;
/// The largest number in a condition, an amount, a `start` or a `max`.
pub(crate) const MAX_AMOUNT: u32 = 1_000_000_000;

#[derive(Clone, Debug)]
pub(crate) struct Counter {
    /// As it was first spelled.
    pub(crate) name: String,
    pub(crate) start: u32,
    pub(crate) max: Option<u32>,
}

impl Counter {
    /// Its value after `amount` is given.
    #[inline]
    pub(crate) fn add(&self, value: u32, amount: u32) -> u32 {
        value.saturating_add(amount).min(self.max.unwrap_or(u32::MAX))
    }
}

/// Numbers the counters as their names are met, in any letter case.
#[derive(Debug, Default)]
pub(crate) struct Counters {
    pub(crate) list: Vec<Counter>,
    numbers: HashMap<String, usize>,
}

pub(super) fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '-' || letter == '_'
}

/// Each error is a clause that says what was expected.
impl Counters {
    pub(crate) fn is_name(word: &str) -> bool {
        word.starts_with(char::is_alphabetic)
            && word.chars().all(is_name_letter)
            && !["and", "or", "not"].iter().any(|keyword| word.eq_ignore_ascii_case(keyword))
    }

    pub(crate) fn number(&mut self, name: &str) -> Result<usize, String> {
        let key = name.to_lowercase();
        if let Some(&known) = self.numbers.get(&key) {
            return Ok(known);
        } else if name.len() > MAX_NAME_BYTES {
            return Err(format!("a counter's name has at most {MAX_NAME_BYTES} bytes"));
        } else if !Self::is_name(name) {
            return Err(format!(
                "`{name}` is not a counter's name, which is a letter and then letters, digits, `-` or `_`, \
                 and not `and`, `or` or `not`"
            ));
        } else if self.list.len() == MAX_COUNTERS {
            return Err(format!("a level has at most {MAX_COUNTERS} counters"));
        }
        self.numbers.insert(key, self.list.len());
        self.list.push(Counter { name: name.to_owned(), start: 0, max: None });
        Ok(self.list.len() - 1)
    }

    /// Reads `red, blue`.
    pub(crate) fn names(&mut self, text: &str) -> Result<Vec<usize>, String> {
        items(text)?.map(|name| self.number(name)).collect()
    }

    /// Reads `coin 5, gem`.
    pub(crate) fn amounts(&mut self, text: &str) -> Result<Vec<(usize, u32)>, String> {
        let amount = |item: &str| {
            let (name, number) = item.split_once(char::is_whitespace).unwrap_or((item, "1"));
            let amount = number.trim().parse().ok().filter(|amount| (1..=MAX_AMOUNT).contains(amount));
            let fault =
                || format!("`{item}` must be a name, or a name and a number from 1 to {MAX_AMOUNT}, as in `coin 5`");
            amount.ok_or_else(fault).and_then(|amount| Ok((self.number(name)?, amount)))
        };
        items(text)?.map(amount).collect()
    }
}

/// The items of a list with commas between.
pub(super) fn items(text: &str) -> Result<impl Iterator<Item = &str>, String> {
    let items = text.split(',').map(str::trim);
    if items.clone().any(str::is_empty) {
        return Err("a name is missing".to_owned());
    } else if items.clone().nth(MAX_COUNTERS).is_some() {
        return Err(format!("a list has at most {MAX_COUNTERS} names"));
    }
    Ok(items)
}
