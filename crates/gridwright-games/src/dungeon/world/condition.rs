//! Conditions on counters: `gem >= 2 and not (red or blue)`.

use std::iter::Peekable;

use super::counters::{Counters, MAX_AMOUNT, is_name_letter};

/// The longest condition, in bytes.
const MAX_LENGTH: usize = 4000;
/// The most brackets and `not`s inside one another.
const MAX_DEPTH: usize = 32;

/// Every comparison is kept as lower bounds, so a counter is plainly wanted high, wanted low, or both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    AtLeast(usize, u32),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

/// One comparison, as the whole condition wants it: the counter at `bound` or more, or else under it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Literal {
    pub(crate) counter: usize,
    pub(crate) bound: u32,
    pub(crate) wants_high: bool,
}

impl Literal {
    pub(crate) fn holds(self, value: u32) -> bool {
        (value >= self.bound) == self.wants_high
    }
}

impl Condition {
    /// The error is a clause that says what was expected.
    pub(crate) fn parse(text: &str, counters: &mut Counters) -> Result<Self, String> {
        if text.len() > MAX_LENGTH {
            return Err(format!("it is longer than the limit of {MAX_LENGTH} bytes"));
        }
        let mut parser = Parser { tokens: tokens(text).peekable(), counters };
        let condition = parser.any(0)?;
        parser.tokens.next().map_or(Ok(condition), |token| Err(unexpected("`and` or `or`", Some(token))))
    }

    #[inline]
    pub(crate) fn holds(&self, values: &[u32]) -> bool {
        self.holds_if(|literal| literal.holds(values[literal.counter]))
    }

    /// Whether it holds if exactly these literals do. It is monotone in them, so bounds on them give bounds on it.
    pub(crate) fn holds_if(&self, holds: impl Fn(Literal) -> bool) -> bool {
        self.lanes(true, &|literal| u64::from(holds(literal))) != 0
    }

    /// Evaluates 64 cases at once, a bit each. `wanted` is false under an odd number of `not`s.
    pub(crate) fn lanes(&self, wanted: bool, literal: &impl Fn(Literal) -> u64) -> u64 {
        match self {
            &Self::AtLeast(counter, bound) => literal(Literal { counter, bound, wants_high: wanted }),
            Self::Not(inner) => inner.lanes(!wanted, literal),
            Self::All(parts) | Self::Any(parts) => {
                let parts = parts.iter().map(|part| part.lanes(wanted, literal));
                match matches!(self, Self::All(_)) == wanted {
                    true => parts.fold(u64::MAX, |all, part| all & part),
                    false => parts.fold(0, |any, part| any | part),
                }
            }
        }
    }

    pub(crate) fn literals(&self) -> Vec<Literal> {
        let found = std::cell::RefCell::new(Vec::new());
        self.holds_if(|literal| {
            found.borrow_mut().push(literal);
            true
        });
        found.into_inner()
    }

    fn not(self) -> Self {
        Self::Not(Box::new(self))
    }
}

/// Words and numbers, runs of operator signs, and any other character alone.
fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    let is_operator = |letter| "<>=!&|".contains(letter);
    std::iter::from_fn(move || {
        text = text.trim_start();
        let first = text.chars().next()?;
        let continues =
            |next| (is_name_letter(first) && is_name_letter(next)) || (is_operator(first) && is_operator(next));
        let end = text.char_indices().skip(1).find(|&(_, next)| !continues(next)).map_or(text.len(), |(end, _)| end);
        let token;
        (token, text) = text.split_at(end);
        Some(token)
    })
}

fn unexpected(expected: &str, found: Option<&str>) -> String {
    let advice = match found {
        None => return format!("it ends where {expected} is expected"),
        Some("&" | "&&") => "; write `and`",
        Some("|" | "||") => "; write `or`",
        Some("!") => "; write `not`",
        Some("==") => "; write `=`",
        Some("!=") => "; write `not NAME = NUMBER`",
        Some(_) => "",
    };
    format!("expected {expected}, not `{}`{advice}", found.unwrap_or_default())
}

struct Parser<'a, T: Iterator> {
    tokens: Peekable<T>,
    counters: &'a mut Counters,
}

impl<'t, T: Iterator<Item = &'t str>> Parser<'_, T> {
    fn eat(&mut self, word: &str) -> bool {
        self.tokens.next_if(|token| token.eq_ignore_ascii_case(word)).is_some()
    }

    fn any(&mut self, depth: usize) -> Result<Condition, String> {
        self.joined("or", Condition::Any, |this| this.joined("and", Condition::All, |this| this.operand(depth)))
    }

    fn joined(
        &mut self,
        word: &str,
        join: fn(Vec<Condition>) -> Condition,
        part: impl Fn(&mut Self) -> Result<Condition, String>,
    ) -> Result<Condition, String> {
        let mut parts = vec![part(self)?];
        while self.eat(word) {
            parts.push(part(self)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { join(parts) })
    }

    fn operand(&mut self, depth: usize) -> Result<Condition, String> {
        if depth > MAX_DEPTH {
            Err(format!("it is nested deeper than the limit of {MAX_DEPTH}"))
        } else if self.eat("not") {
            Ok(self.operand(depth + 1)?.not())
        } else if self.eat("(") {
            let inner = self.any(depth + 1)?;
            if self.eat(")") { Ok(inner) } else { Err(unexpected("`)`", self.tokens.next())) }
        } else {
            self.comparison()
        }
    }

    fn comparison(&mut self) -> Result<Condition, String> {
        let token = self.tokens.next();
        let name =
            token.filter(|token| Counters::is_name(token)).ok_or_else(|| unexpected("a counter's name", token))?;
        let counter = self.counters.number(name)?;
        let at_least = |bound| Condition::AtLeast(counter, bound);
        let Some(operator) = self.tokens.next_if(|token| [">=", ">", "<=", "<", "="].contains(token)) else {
            return Ok(at_least(1));
        };
        let token = self.tokens.next();
        let number = token.and_then(|token| token.parse().ok()).filter(|&number| number <= MAX_AMOUNT);
        let number = number.ok_or_else(|| unexpected(&format!("a whole number from 0 to {MAX_AMOUNT}"), token))?;
        Ok(match operator {
            ">=" => at_least(number),
            ">" => at_least(number + 1),
            "<=" => at_least(number + 1).not(),
            "<" => at_least(number).not(),
            _ => Condition::All(vec![at_least(number), at_least(number + 1).not()]),
        })
    }
}
