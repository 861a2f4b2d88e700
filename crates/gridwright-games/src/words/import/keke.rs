//! Level sets of the Keke AI Competition: JSON, with a character a cell inside a ring of `_`.

use gridwright_core::error::{Error, Problems, Result, plural};
use gridwright_core::game::{Imported, Rules, Silent};
use gridwright_core::grid::Pos;
use gridwright_core::text::json::{Json, Member, Usage};

use crate::words::file::{RowShape, offset, rectangle};
use crate::words::{Move, Order, Token, Words};

/// The most bytes in one set, and the most commas and opening brackets, each of which may stand for a value.
const MAX_BYTES: usize = 32 << 20;
const MAX_VALUES: usize = 2_000_000;
/// The most levels in one set.
const MAX_LEVELS: usize = 100_000;
/// The most moves in a recorded solution.
const MAX_MOVES: usize = 100_000;
/// Finding a line costs a pass over the file, so only this many bad levels get theirs. All name their row and column.
const MAX_LOCATED: usize = 100;

const OBJECTS: [(char, &str); 11] = [
    ('b', "baba"),
    ('s', "skull"),
    ('f', "flag"),
    ('o', "floor"),
    ('a', "grass"),
    ('l', "lava"),
    ('r', "rock"),
    ('w', "wall"),
    ('k', "keke"),
    ('g', "goop"),
    ('v', "love"),
];
/// The words of the digits from 0.
const DIGITS: [&str; 10] = ["SINK", "IS", "YOU", "WIN", "KILL", "PUSH", "STOP", "MOVE", "HOT", "MELT"];

pub(super) fn read(text: &str) -> Option<Result<Vec<Imported<Words>>>> {
    if !text.contains("\"levels\"") || !text.contains("\"ascii\"") {
        return None;
    }
    if text.len() > MAX_BYTES || text.matches([',', '[', '{']).count() > MAX_VALUES {
        return Some(Err(Error::input(format!(
            "a Keke set has at most {} MiB and {MAX_VALUES} values",
            MAX_BYTES >> 20
        ))));
    }
    let set = match Json::parse(text, |_| Usage::Packed) {
        Ok(set) => set,
        Err(error) => return Some(Err(error)),
    };
    let Member { origin, value, .. } = set.member("levels")?;
    if !(1..=MAX_LEVELS).contains(&value.items().len()) {
        return Some(Err(Error::input_at(*origin, format!("`levels` must be a list of 1 to {MAX_LEVELS} levels"))));
    }
    let mut faults = 0;
    let imports = value.items().iter().enumerate().map(|(index, entry)| {
        let import = import(entry, index, (faults < MAX_LOCATED).then_some(text));
        faults += usize::from(import.level.is_err());
        import
    });
    Some(Ok(imports.collect()))
}

/// A level with no id is known by its place in the set, from 1.
fn import(entry: &Json, index: usize, file: Option<&str>) -> Imported<Words> {
    let label = |key: &str| match &entry.member(key)?.value {
        Json::Text(text) => Some(text.trim().to_owned()).filter(|text| !text.is_empty()),
        Json::Integer(number) => Some(number.to_string()),
        Json::Fraction(number) => Some(number.to_string()),
        _ => None,
    };
    let id = label("id").unwrap_or_else(|| (index + 1).to_string());
    let read = || {
        let ascii = entry.member("ascii").ok_or_else(|| Error::input("`ascii` must be there, as text"))?;
        let level = read_quoted(ascii, file, read_board)?;
        let moves =
            entry.member("solution").map_or(Ok(Vec::new()), |letters| read_quoted(letters, file, read_moves))?;
        let mut state = level.start();
        let played = moves.into_iter().take_while(|&mv| level.step(&mut state, mv, &mut Silent));
        let solution: Vec<String> = played.map(|mv| mv.word().to_owned()).collect();
        Ok((level, solution))
    };
    let (level, solution) = match read() {
        Ok((level, solution)) => (Ok(level), Some(solution).filter(|moves| !moves.is_empty())),
        Err(error) => (Err(error), None),
    };
    let mut entry = Imported::new(level);
    (entry.id, entry.name, entry.author, entry.solution) = (Some(id), label("name"), label("author"), solution);
    entry
}

/// Gives the origin in the file of a byte of a JSON string's content.
type Origins<'a> = &'a dyn Fn(usize) -> Option<usize>;

/// Reads the text of a member. One that is wrong is read again, to give its problems their origins in `file`.
fn read_quoted<T>(member: &Member, file: Option<&str>, read: fn(&str, Origins, &Problems) -> Option<T>) -> Result<T> {
    let content = member.value.as_text().ok_or_else(|| Error::input(format!("`{}` must be text", member.key)))?;
    let attempt = |origins: Origins| {
        let problems = Problems::default();
        let value = read(content, origins, &problems);
        problems.finish(value)
    };
    attempt(&|_| None).or_else(|error| {
        // The value starts after the third quote.
        let start = |(file, key): (&str, usize)| Some(key + file[key..].match_indices('"').nth(2)?.0 + 1);
        let Some((file, start)) = file.zip(file.zip(member.origin).and_then(start)) else { return Err(error) };
        let mut origins = vec![start];
        for c in content.chars() {
            let here = origins[origins.len() - 1];
            let length = match file.as_bytes()[here..] {
                [b'\\', b'u', ..] => 6 * c.len_utf16(),
                [b'\\', ..] => 2,
                _ => c.len_utf8(),
            };
            origins.extend(std::iter::repeat_n(here + length, c.len_utf8()));
        }
        attempt(&|index| origins.get(index).copied())
    })
}

fn read_board(ascii: &str, origins: Origins, problems: &Problems) -> Option<Words> {
    let index_of = |part: &str| offset(part, ascii);
    let lines: Vec<&str> = ascii.trim().lines().map(str::trim).collect();
    let origin = origins(0);
    let is_edge = |line: &str| !line.is_empty() && line.bytes().all(|byte| byte == b'_');
    let rows = match &lines[..] {
        [top, rows @ .., bottom] if is_edge(top) && is_edge(bottom) => rows,
        _ => {
            problems.add(origin, "`ascii` must start and end with a line of `_`");
            return None;
        }
    };
    let mut insides = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        match row.strip_prefix('_').and_then(|rest| rest.strip_suffix('_')) {
            Some(inside) => insides.push(inside),
            None => problems.add(origins(index_of(row)), format!("row {} must start and end with `_`", y + 1)),
        }
    }
    if !problems.is_empty() {
        return None;
    }
    let shape = |row: &&str| {
        let cells = row.char_indices().map(|(index, _)| origins(index_of(row) + index));
        RowShape::new(cells, origins(index_of(row) + row.len()))
    };
    let size = rectangle(insides.iter().map(shape), origin, problems)?;
    for edge in [lines[0], lines[lines.len() - 1]].into_iter().filter(|edge| edge.len() != size.width as usize + 2) {
        let message =
            format!("this line of `_` has {}, but the rows have {}", plural(edge.len(), "character"), size.width + 2);
        problems.add(origins(index_of(edge)), message);
    }
    let mut things = Vec::new();
    for (y, row) in (0..).zip(&insides) {
        for (x, (index, c)) in (0..).zip(row.char_indices()).filter(|(_, (_, c))| !matches!(c, '.' | ' ')) {
            let (at, origin) = (Pos::new(x, y), origins(index_of(row) + index));
            match token(c) {
                Some(token) => things.push((at, token, origin)),
                None => problems.add(
                    origin,
                    format!(
                        "unknown character `{c}` at {at}; expected `.`, a digit, or one of `bsfoalrwkgv` in either case"
                    ),
                ),
            }
        }
    }
    Words::checked(size, Order::MoveFirst, things.into_iter(), origin, problems)
}

fn token(c: char) -> Option<Token> {
    if let Some(digit) = c.to_digit(10) {
        return Some(Token::word(DIGITS[digit as usize]));
    }
    let (_, noun) = OBJECTS.iter().find(|(letter, _)| letter.eq_ignore_ascii_case(&c))?;
    Some(if c.is_ascii_uppercase() { Token::word(noun) } else { Token::object(noun) })
}

fn read_moves(letters: &str, origins: Origins, problems: &Problems) -> Option<Vec<Move>> {
    let mut moves = Vec::new();
    for (index, c) in letters.char_indices().filter(|&(_, c)| !c.is_whitespace() && c != ',') {
        match "urdls".find(c.to_ascii_lowercase()) {
            Some(number) if moves.len() < MAX_MOVES => moves.push(Move::ALL[number]),
            found => {
                let too_long = format!("`solution` has over {MAX_MOVES} moves");
                let unknown = format!("unknown move `{c}` in `solution`; expected u, d, l, r or s");
                problems.add(origins(index), if found.is_some() { too_long } else { unknown });
                return None;
            }
        }
    }
    Some(moves)
}
