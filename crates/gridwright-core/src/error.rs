//! The library's one error type: every problem found, each at its place in the text.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// A result whose error is this library's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Further problems are only counted, so that a wrong kind of file does not flood the screen.
const MAX_PROBLEMS: usize = 100;
/// How many bytes of a long line are kept on each side of a problem, of which the renderer shows what fits.
const EXCERPT_REACH: usize = 400;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file, an option or a move is wrong, out of range or impossible by counting.
    Input,
    /// A file could not be read or written.
    Io,
    /// A maker tried and found no level.
    NoLevel,
    /// The caller stopped the work through its [`Control`](crate::Control).
    Stopped,
    /// A fault in Gridwright or in a game's code, such as a solution that fails its replay.
    Internal,
}

/// One mistake, and where it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    message: String,
    origin: Option<usize>,
    place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    /// Its file, if that is not the error's.
    file: Option<String>,
    line: usize,
    column: usize,
    /// The line, with a mark under the column.
    excerpt: String,
}

impl Problem {
    /// The cause, as a phrase.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The line, from 1, if the problem is in a text.
    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.line)
    }

    /// The column in characters, from 1, if the problem is in a text.
    pub fn column(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.column)
    }
}

/// A failure with one or more [`Problem`]s. It displays as a message that is fit to show to a user.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    file: Option<String>,
    problems: Vec<Problem>,
}

impl Error {
    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Every problem found, in the order of the text. There is at least one.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    fn new(kind: ErrorKind, origin: Option<usize>, message: String) -> Self {
        let problems = vec![Problem { message, origin, place: None }];
        Self { kind, file: None, problems }
    }

    /// Bad input, with no place in a text.
    pub fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, None, message.into())
    }

    /// Bad input at a byte offset of a text, which [`Error::locate`] turns into a line and column.
    pub fn input_at(origin: impl Into<Option<usize>>, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, origin.into(), message.into())
    }

    /// `action` completes "cannot ...".
    pub fn io(action: impl fmt::Display, cause: &std::io::Error) -> Self {
        let cause = cause.to_string();
        let cause = cause.split(" (os error").next().unwrap_or_default();
        Self::new(ErrorKind::Io, None, format!("cannot {action}: {cause}"))
    }

    /// A maker tried and found no level.
    pub fn no_level(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::NoLevel, None, message.into())
    }

    pub(crate) fn internal(message: impl fmt::Display) -> Self {
        Self::game_fault(format!("internal error: {message}; please report this, with the level"))
    }

    pub(crate) fn game_fault(message: String) -> Self {
        Self::new(ErrorKind::Internal, None, message)
    }

    pub(crate) fn stopped() -> Self {
        Self::new(ErrorKind::Stopped, None, "stopped".into())
    }

    /// Names the file, unless an inner reader has already named another.
    pub fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.file.get_or_insert_with(|| file.to_string());
        self
    }

    /// Puts "context: " before each problem.
    pub fn within(mut self, context: impl fmt::Display) -> Self {
        for problem in &mut self.problems {
            problem.message = format!("{context}: {}", problem.message);
        }
        self
    }

    /// Turns byte offsets into lines and columns of `text`.
    pub fn locate(mut self, text: &str) -> Self {
        // Problems are sorted by origin, so one pass over the text counts all their lines.
        let (mut counted_to, mut line) = (0, 1);
        for problem in &mut self.problems {
            let Some(origin) = problem.origin.take() else { continue };
            let origin = text.floor_char_boundary(origin).max(counted_to);
            line += text[counted_to..origin].matches('\n').count();
            counted_to = origin;
            problem.place = Some(Place::new(text, origin, line));
        }
        self
    }
}

/// For a level in several files: places the problems that lie in this one, whose origins count from `base`.
pub fn locate_part(mut error: Error, file: &std::path::Path, text: &str, base: usize) -> Error {
    for problem in &mut error.problems {
        let Some(origin) = problem.origin.take_if(|origin| (base..=base + text.len()).contains(origin)) else {
            continue;
        };
        let origin = text.floor_char_boundary(origin - base);
        let place = Place::new(text, origin, 1 + text[..origin].matches('\n').count());
        problem.place = Some(Place { file: Some(file.display().to_string()), ..place });
    }
    error
}

impl Place {
    fn new(text: &str, origin: usize, line: usize) -> Self {
        let before = text[..origin].rsplit('\n').next().unwrap_or_default();
        let after = text[origin..].split('\n').next().unwrap_or_default();
        let column = before.chars().count() + 1;
        let before = printable(&before[before.ceil_char_boundary(before.len().saturating_sub(EXCERPT_REACH))..]);
        let shown = format!("{before}{}", printable(&after[..after.floor_char_boundary(EXCERPT_REACH)]));
        let mark = AnnotationKind::Primary.span(before.len()..before.len());
        let snippet = Snippet::source(&shown).line_start(line).fold(false).annotation(mark);
        let excerpt = Renderer::plain().term_width(100).render(&[Group::with_level(Level::ERROR).element(snippet)]);
        Self { file: None, line, column, excerpt }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, problem) in self.problems.iter().enumerate() {
            if index > 0 {
                writeln!(f)?;
            }
            let file = problem.place.as_ref().and_then(|place| place.file.as_deref()).or(self.file.as_deref());
            match (file.map(printable), &problem.place) {
                (Some(file), Some(at)) => write!(f, "{file}:{}:{}: ", at.line, at.column)?,
                (None, Some(at)) => write!(f, "line {}, column {}: ", at.line, at.column)?,
                (Some(file), None) => write!(f, "{file}: ")?,
                (None, None) => {}
            }
            f.write_str(&printable(&problem.message))?;
            if let Some(place) = &problem.place {
                write!(f, "\n{}", place.excerpt)?;
            }
        }
        Ok(())
    }
}

// `main` and `unwrap` show the debug form, and people read that too.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// Lets code that writes a stream fail with an [`Error`], which [`std::io::Error::downcast`] recovers.
impl From<Error> for std::io::Error {
    fn from(error: Error) -> Self {
        Self::other(error)
    }
}

/// Gathers problems, so that a reader reports all of them together.
#[derive(Default)]
pub struct Problems {
    kept: RefCell<Vec<Problem>>,
    passed_over: Cell<usize>,
    /// The unknown keys met, if a table may also hold another program's.
    foreign_keys: Option<RefCell<BTreeSet<String>>>,
}

impl Problems {
    /// For an editor's file, where the developer's own properties stand beside the game's.
    pub fn among_foreign_keys() -> Self {
        Self { foreign_keys: Some(RefCell::default()), ..Self::default() }
    }

    /// The unknown keys that were passed over as the developer's own.
    pub fn take_foreign_keys(&self) -> BTreeSet<String> {
        self.foreign_keys.as_ref().map(RefCell::take).unwrap_or_default()
    }

    pub(crate) fn add_unknown_key(&self, origin: Option<usize>, key: &str, known: &[&str]) {
        match &self.foreign_keys {
            Some(keys) if !known.iter().any(|known| is_slip(key, known)) => {
                keys.borrow_mut().insert(key.to_owned());
            }
            _ => self.add(origin, format!("unknown key `{key}`{}", suggestion(key, known.iter().copied()))),
        }
    }

    /// `origin` is a byte offset into the text being read.
    pub fn add(&self, origin: impl Into<Option<usize>>, message: impl Into<String>) {
        let mut kept = self.kept.borrow_mut();
        if kept.len() < MAX_PROBLEMS {
            kept.push(Problem { message: message.into(), origin: origin.into(), place: None });
        } else {
            self.passed_over.set(self.passed_over.get() + 1);
        }
    }

    /// Whether nothing has been found wrong so far.
    pub fn is_empty(&self) -> bool {
        self.kept.borrow().is_empty()
    }

    /// The value that was read, if nothing was wrong. A reader gives `None` only after adding a problem.
    pub fn finish<T>(self, value: Option<T>) -> Result<T> {
        let mut problems = self.kept.into_inner();
        if problems.is_empty() {
            return value.ok_or_else(|| Error::input("the level is incomplete"));
        }
        problems.sort_by_key(|problem| problem.origin.unwrap_or(usize::MAX));
        problems.dedup();
        if self.passed_over.get() > 0 {
            let message = format!("and {} more problems", self.passed_over.get());
            problems.push(Problem { message, origin: None, place: None });
        }
        Err(Error { kind: ErrorKind::Input, file: None, problems })
    }
}

/// The text with its control characters made harmless to a terminal.
pub fn printable(text: &str) -> String {
    let harmless = |c: char| match c {
        '\t' | '\n' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        _ if c.is_control() => '\u{fffd}',
        _ => c,
    };
    text.chars().map(harmless).collect()
}

/// Whether `word` is one keystroke from `known`.
pub fn is_slip(word: &str, known: &str) -> bool {
    word.len().abs_diff(known.len()) <= 1 && strsim::osa_distance(&word.to_lowercase(), known) <= 1
}

/// The candidate that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.chars().take(64).collect::<String>().to_lowercase();
    candidates
        .into_iter()
        .min_by_key(|known| strsim::osa_distance(&word, &known.chars().take(64).collect::<String>().to_lowercase()))
}

/// "; did you mean `x`?", to end a message with, or nothing if there are no candidates.
pub fn suggestion<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    nearest(word, candidates).map_or_else(String::new, |known| format!("; did you mean `{known}`?"))
}

/// "a, b or c".
pub fn either<T: fmt::Display>(choices: impl IntoIterator<Item = T>) -> String {
    let mut choices: Vec<String> = choices.into_iter().map(|choice| choice.to_string()).collect();
    let last = choices.pop().unwrap_or_default();
    if choices.is_empty() { last } else { format!("{} or {last}", choices.join(", ")) }
}

/// "1 move", "2 moves".
pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
