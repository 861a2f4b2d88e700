//! Level sets of the Keke AI Competition: JSON, with a character a cell inside a ring of `_`.

use serde_json::Value;

use crate::error::{Error, Problems, Result, plural};
use crate::game::{Imported, Rules, Silent};
use crate::games::words::file::{RowShape, offset, rectangle};
use crate::games::words::{Move, Order, Token, Words};
use crate::grid::Pos;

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
    let (origin, has_maps) = (text.find("\"levels\"")?, text.contains("\"ascii\""));
    if text.len() > MAX_BYTES || text.matches([',', '[', '{']).count() > MAX_VALUES {
        let limits = format!("a Keke set has at most {} MiB and {MAX_VALUES} values", MAX_BYTES >> 20);
        return has_maps.then(|| Err(Error::input(limits)));
    }
    let set = match serde_json::from_str::<Value>(text) {
        Ok(set) => set,
        Err(error) => return has_maps.then(|| Err(syntax_error(text, &error))),
    };
    let levels = match set.get("levels")?.as_array() {
        Some(levels) if !has_maps && !levels.is_empty() => return None,
        Some(levels) if levels.len() <= MAX_LEVELS => levels,
        _ => return Some(Err(Error::input_at(origin, format!("`levels` must be a list of at most {MAX_LEVELS}")))),
    };
    let mut faults = 0;
    let imports = levels.iter().enumerate().map(|(index, entry)| {
        let import = import(entry, index, (faults < MAX_LOCATED).then_some(text));
        faults += usize::from(import.level.is_err());
        import
    });
    Some(Ok(imports.collect()))
}

fn syntax_error(text: &str, error: &serde_json::Error) -> Error {
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let cause = error.to_string();
    let cause = cause.split(" at line ").next().unwrap_or_default();
    Error::input_at((line_start + error.column().saturating_sub(1)).min(text.len()), format!("not valid JSON: {cause}"))
}

/// A level with no id is known by its place in the set, from 1.
fn import(entry: &Value, index: usize, file: Option<&str>) -> Imported<Words> {
    let label = |key: &str| match entry.get(key)? {
        Value::String(text) => Some(text.trim().to_owned()).filter(|text| !text.is_empty()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    };
    let id = label("id").unwrap_or_else(|| (index + 1).to_string());
    let read = || {
        let ascii = entry.get("ascii").and_then(Value::as_str);
        let level =
            read_quoted(ascii.ok_or_else(|| Error::input("`ascii` must be there, as text"))?, file, read_board)?;
        let moves = match entry.get("solution") {
            None | Some(Value::Null) => Vec::new(),
            Some(Value::String(letters)) => read_quoted(letters, file, read_moves)?,
            Some(_) => return Err(Error::input("`solution` must be text")),
        };
        let mut state = level.start();
        let played = moves.into_iter().take_while(|&mv| level.step(&mut state, mv, &mut Silent));
        let solution: Vec<String> = played.map(|mv| mv.word().to_owned()).collect();
        Ok((level, solution))
    };
    let (level, solution) = match read() {
        Ok((level, solution)) => (Ok(level), Some(solution).filter(|moves| !moves.is_empty())),
        Err(error) => (Err(error), None),
    };
    Imported { id: Some(id), name: label("name"), author: label("author"), solution, level }
}

/// Gives the origin in the file of a byte of a JSON string's content.
type Origins<'a> = &'a dyn Fn(usize) -> Option<usize>;

/// Reads the content of a JSON string. The JSON reader keeps no places, so one that is wrong is looked for in `file`
/// and read again, to give its problems their origins.
fn read_quoted<T>(content: &str, file: Option<&str>, read: fn(&str, Origins, &Problems) -> Option<T>) -> Result<T> {
    let attempt = |origins: Origins| {
        let problems = Problems::default();
        let value = read(content, origins, &problems);
        problems.finish(value)
    };
    attempt(&|_| None).or_else(|error| {
        let quoted = Value::from(content).to_string();
        let Some(start) = file.and_then(|file| file.find(&quoted)) else { return Err(error) };
        let mut origins = vec![start + 1];
        for c in content.chars() {
            let (here, length) = (origins[origins.len() - 1], Value::from(c.to_string()).to_string().len() - 2);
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
