//! `replay` of playtests: for each level, what everybody did in it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::PathBuf;

use gridwright::formats::Source;
use gridwright::game::Scene;
use gridwright::games::registry;
use gridwright::{Error, Result, Session};
use gridwright_core::error::{plural, printable};
use gridwright_core::{Aim, Budget, Control, Level};
use gridwright_formats::playtest::Playtest;
use serde_json::{Value, json};

use super::Flags;
use super::review::{Review, Spot};
use crate::commands::report;
use crate::destination::Destination;
use crate::inputs::{Inputs, protect, short_name};
use crate::outcome::Outcome;
use crate::output::{self, BAD, GOOD, QUIET};
use crate::play;

/// A playtest holds no results, so par is proved again, within this many states.
const MAX_PROOF_STATES: u64 = 200_000;
/// How many places a line names. `--json` has them all.
const MAX_PLACES: usize = 6;

/// A level as some people played it. One that the designer changed between playtests is two of these.
struct Played {
    number: usize,
    level: Level,
    /// Each with the index of its file, since players may give the same name.
    attempts: Vec<(usize, Review)>,
}

#[derive(Default)]
struct Study {
    /// By the page's title, the level's number and its text.
    levels: BTreeMap<(String, usize, String), Played>,
    /// A line about each file.
    players: Vec<String>,
}

/// `others` are the inputs that are no playtests.
pub(super) fn run(
    flags: &Flags,
    files: Vec<(PathBuf, Result<Vec<u8>>)>,
    others: Inputs,
    to: Option<&Destination>,
) -> Result<Outcome> {
    if flags.moves.is_some() {
        return Err(Error::input("--moves is for a level; a playtest has its own"));
    } else if let Some((path, _)) = others.paths().find(|(_, is_named)| *is_named) {
        Source::open(path)?;
        return Err(Error::input("this is no playtest, and cannot be replayed along with one").in_file(path.display()));
    } else if let count @ 1.. = others.paths().count() {
        output::note(format_args!("Passed over {}, since there are playtests.", plural(count, "other file")));
    }
    let reading = &flags.read;
    let given = [
        ("game", reading.game.is_some()),
        ("walls", !reading.walls.is_empty()),
        ("project", reading.project.is_some()),
    ];
    given
        .iter()
        .filter(|(_, is_given)| *is_given)
        .for_each(|(flag, _)| output::no_effect(flag, "is not for playtests"));
    let (mut study, mut outcome) = (Study::default(), Outcome::Yes);
    for (path, bytes) in files {
        protect(&path, std::iter::empty())?;
        let added = bytes.and_then(|bytes| study.add(Playtest::parse(&bytes, &registry())?, &short_name(&path)));
        if let Err(error) = added.map_err(|error| error.in_file(path.display())) {
            if flags.json {
                output::json(&json!({ "level": path.to_string_lossy(), "error": error.to_string() }));
            }
            output::error(&error);
            outcome = Outcome::BadInput;
        }
    }
    let mut levels = Vec::from_iter(study.levels.into_values());
    if let Some(wanted) = flags.read.level.as_deref().map(str::trim).filter(|_| !study.players.is_empty()) {
        levels.retain(|it| wanted.parse() == Ok(it.number) || it.name().eq_ignore_ascii_case(wanted));
        if levels.is_empty() {
            return Err(Error::input(format!("nobody tried a level whose number or name is `{wanted}`")));
        }
    }
    if let Some(flag) = to.map(|_| "-o").or(flags.watch.then_some("--watch")) {
        let [only] = &levels[..] else {
            return Err(Error::input(format!("{flag} takes one level of a playtest; pick it with --level N")));
        };
        let moves = only.best().moves();
        if flags.watch {
            play::watch(&only.level, &moves)?;
        }
        to.iter().try_for_each(|to| report::write(to, &only.level, &only.scene(), &moves))?;
    }
    for played in &levels {
        if flags.json {
            output::json(&played.json());
        } else if levels.len() == 1 && !flags.watch {
            output::line(report::map(&played.scene()) + &played.text());
        } else {
            output::line(played.text());
        }
    }
    study.players.iter().filter(|_| !flags.json).for_each(output::line);
    Ok(outcome)
}

impl Study {
    /// Adds all of a playtest, or nothing.
    fn add(&mut self, playtest: Playtest, file_name: &str) -> Result<()> {
        let player = Some(playtest.player.trim()).filter(|name| !name.is_empty()).unwrap_or(file_name);
        let mut levels = Vec::new();
        for tried in playtest.levels.into_iter().filter(|tried| !tried.attempts.is_empty()) {
            let reviews = (1..).zip(&tried.attempts).map(|(attempt, inputs)| {
                let place = format!("level {}, attempt {attempt}", tried.number);
                Review::new(player, &tried.level, inputs).map_err(|error| error.within(place))
            });
            levels.push((reviews.collect::<Result<Vec<_>>>()?, tried.level.to_toml()?, tried));
        }
        let count = |is: fn(&Review) -> bool| levels.iter().filter(|(reviews, ..)| reviews.iter().any(is)).count();
        let (won, beaten) = (count(|review| review.end.win().is_some()), count(Review::beats_par));
        self.players.push(format!(
            "{} tried {} of the {} of {}, won {won}, and beat par in {beaten}.",
            printable(player),
            levels.len(),
            plural(playtest.level_count, "level"),
            printable(&playtest.title),
        ));
        for (reviews, text, tried) in levels {
            let played = Played { number: tried.number, level: tried.level, attempts: Vec::new() };
            let played = self.levels.entry((playtest.title.clone(), tried.number, text)).or_insert(played);
            played.attempts.extend(reviews.into_iter().map(|review| (self.players.len(), review)));
        }
        Ok(())
    }
}

impl Played {
    fn name(&self) -> &str {
        self.level.name().unwrap_or("Untitled")
    }

    fn reviews(&self) -> impl Iterator<Item = &Review> {
        self.attempts.iter().map(|(_, review)| review)
    }

    /// The best win, or with none the attempt that ends after the most moves.
    fn best(&self) -> &Review {
        let rank =
            |review: &&Review| (review.end.win().map(|win| (win.score, Reverse(win.moves))), review.end.position());
        self.reviews().max_by_key(rank).expect("a level is here only if it was tried")
    }

    /// The route of the best attempt, with a ring wherever anybody undid, restarted or gave up.
    fn scene(&self) -> Scene {
        let mut scene = self.level.route_scene(&self.best().moves(), self.best().end.win().is_none());
        let ends = self.reviews().filter(|review| review.end.win().is_none()).map(|it| it.end.history().place());
        let cells = self.setbacks().map(|spot| spot.cell).chain(ends).flatten();
        let ringed: BTreeSet<_> = cells.filter(|(floor, _)| *floor == scene.floor()).map(|(_, at)| at).collect();
        scene.ringed = ringed.into_iter().collect();
        scene
    }

    fn setbacks(&self) -> impl Iterator<Item = &Spot> {
        self.reviews().flat_map(|review| review.undos.iter().map(|(spot, _)| spot).chain(&review.restarts))
    }

    fn is_par_proved(&self) -> bool {
        let Some(Ok(par)) = self.level.stored_report() else { return false };
        let best = self.level.solve(Aim::Best, &Budget::default().with_max_states(MAX_PROOF_STATES), &Control::new());
        best.optimal && !best.beats(&par)
    }

    fn json(&self) -> Value {
        let best = &self.best().end;
        json!({
            "level": self.number.to_string(), "name": self.level.name(), "game": self.level.game(),
            "status": best.history().status().word(), "played": best.position(), "score": best.history().score(),
            "par": best.par().map(|par| json!({ "moves": par.moves, "score": par.score, "optimal": self.is_par_proved() })),
            "attempts": Value::from_iter(self.reviews().map(Review::json)),
        })
    }

    fn text(&self) -> String {
        let players = |is: fn(&Session) -> bool| {
            self.attempts.iter().filter(|(_, it)| is(&it.end)).map(|(file, _)| file).collect::<HashSet<_>>().len()
        };
        let (won, all) = (players(|end| end.win().is_some()), players(|_| true));
        let caveat = if self.is_par_proved() { "" } else { ", unproved" };
        let par = self.best().end.par().map_or("no par".to_owned(), |par| format!("par is {par}{caveat}"));
        let mut text = format!("{}. {}: won by {won} of {all}; {par}.\n", self.number, printable(self.name()));
        self.reviews().for_each(|review| text += &describe(review));
        let mut counts = BTreeMap::<String, usize>::new();
        self.setbacks().for_each(|spot| *counts.entry(spot.place()).or_default() += 1);
        let mut often = Vec::from_iter(counts.into_iter().filter(|(_, count)| *count > 1));
        often.sort_by_key(|(_, count)| Reverse(*count));
        let often = often.iter().map(|(place, count)| format!("{count} times {place}"));
        text + &places("  Undos and restarts gather:", often)
    }
}

/// The lines about one attempt.
fn describe(review: &Review) -> String {
    let (end, player) = (&review.end, printable(&review.player));
    let verdict = match end.win() {
        Some(win) => {
            let verb = if review.beats_par() { "beat par" } else { "won" };
            format!("{GOOD}{verb}{GOOD:#} in {}", report::length(win.moves, win.score))
        }
        None => {
            let verb = if end.outcome().is_some() { "lost and gave up" } else { "gave up" };
            format!("{BAD}{verb}{BAD:#} {}", printable(&Spot::of(end).to_string()))
        }
    };
    let (minutes, seconds) = (review.seconds / 60, review.seconds % 60);
    let moves = printable(&review.moves().join(" "));
    let indented = textwrap::Options::new(100).initial_indent("    ").subsequent_indent("    ");
    let moves =
        if moves.is_empty() { moves } else { format!("{QUIET}{}{QUIET:#}\n", textwrap::fill(&moves, indented)) };
    let undos = review.undos.iter().map(|(spot, count)| format!("{} {spot}", plural(*count, "step")));
    format!("  {player} {verdict}, after {minutes}:{seconds:02} of play.\n{moves}")
        + &places("    undid", undos)
        + &places("    restarted", review.restarts.iter().map(Spot::to_string))
        + &places("    took a hint", review.hints.iter().map(Spot::to_string))
}

/// A line that lists some places, or nothing if there are none.
fn places(opening: &str, places: impl ExactSizeIterator<Item = String>) -> String {
    let more = places.len().saturating_sub(MAX_PLACES);
    let listed = places.take(MAX_PLACES).chain((more > 0).then(|| format!("and {more} more")));
    match Vec::from_iter(listed).join("; ") {
        list if list.is_empty() => list,
        list => format!("{opening} {}\n", printable(&list)),
    }
}
