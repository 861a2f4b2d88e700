//! Play line by line, for scripts and screen readers.
//!
//! A script must get the same game on every run and must not spoil a person's save. So a saved game is offered by a
//! line and never by a question, and a script's game is kept only when it says `quit`.

use std::io::{IsTerminal, Write, stdin};

use gridwright::games::registry;
use gridwright::grid::{Direction, Pos};
use gridwright::{Budget, Control, Hint, Query, Result, Session, Status};
use gridwright_core::error::{plural, printable};
use gridwright_core::session::{Command, is_typed};
use gridwright_core::{Level, Recipe};

use super::input::Input;
use super::pack::Pack;
use super::playlist::{Playlist, pack, title};
use super::saves::Saves;
use super::settings::{COMMANDS, quick_budget, solver_budget};
use super::visible::{nearest_pieces, status_lists};
use crate::{output, paint};

/// How many things `look` lists.
const MAX_LISTED: usize = 200;
/// A map of more cells is printed only when it is asked for.
const MAX_AUTOMATIC_CELLS: u64 = 120 * 80;

/// Why a level's game ended.
enum Exit {
    Next,
    Menu,
    Quit,
}

/// A line of the menu.
enum Choice<'a> {
    Level(Box<Level>),
    InPack(&'a Pack, usize),
}

/// Plays a playlist, or with none lets the player choose one.
pub(crate) fn play(mut playlist: Option<Playlist>, saves: &mut Saves) -> Result<()> {
    let input = &mut Input::new(stdin().lock());
    loop {
        let Some(mut levels) = playlist.take().map_or_else(|| choose(input, saves), |playlist| Ok(Some(playlist)))?
        else {
            return Ok(());
        };
        let session = levels.advance(&Control::new())?;
        let mut dialogue =
            Dialogue { session, saves, owns_save: false, is_interactive: stdin().is_terminal(), place: None };
        match dialogue.play(input)? {
            Exit::Next => playlist = Some(levels),
            Exit::Menu => {}
            Exit::Quit => return Ok(()),
        }
    }
}

/// Prints what each queued move causes.
pub(super) fn print_log(mut session: Session) {
    let mut log = String::new();
    while let Some((word, events)) = session.step() {
        let events = Vec::from_iter(events.into_iter().map(|event| event.text));
        log += printable(&format!("{:>4}. {word:<4} {}", session.position(), events.join(" "))).trim_end();
        log.push('\n');
    }
    // Not through `output::print`, which would wait for ever for the progress bar that the caller holds hidden.
    anstream::stdout().write_all(log.as_bytes()).unwrap_or_else(|cause| output::stdout_failed(&cause));
}

fn say(text: &str) {
    text.split('\n').for_each(|line| output::line(printable(line)));
}

fn prompt(input: &mut Input) -> Result<Option<String>> {
    output::print("> ");
    let line = input.next_line()?;
    // What a terminal would have echoed, so that a script's output reads as a dialogue.
    if line.is_none() || !stdin().is_terminal() {
        say(line.as_deref().unwrap_or_default());
    }
    Ok(line)
}

fn print_warnings(saves: &mut Saves) {
    saves.new_warnings().iter().for_each(|warning| output::warning(warning));
}

fn choose(input: &mut Input, saves: &mut Saves) -> Result<Option<Playlist>> {
    let (mut choices, packs) = (Vec::new(), saves.packs().to_vec());
    let mut list = |level: &Level, remark: &str, choice| {
        choices.push(choice);
        say(&format!("{:>4}. {}{remark}", choices.len(), title(level)));
    };
    let won =
        |saves: &mut Saves, level: &Level| saves.best_win(level).map(|win| format!(", won: {win}")).unwrap_or_default();
    for kind in registry().iter() {
        say(&format!("{}: {}.", kind.about.name, kind.about.summary));
        let saved = saves.latest(Some(kind.about.name), 1).into_iter().map(|game| (game.level().clone(), true));
        for (level, is_saved) in saved.chain(pack(kind).into_iter().map(|level| (level, false))) {
            let remark = if is_saved { ", saved".to_owned() } else { won(saves, &level) };
            list(&level, &remark, Choice::Level(level.clone().into()));
        }
    }
    for pack in &packs {
        say(&format!("{}: {}.", pack.name(), pack.summary()));
        for (place, level) in pack.levels.iter().enumerate() {
            list(level, &won(saves, level), Choice::InPack(pack, place));
        }
    }
    print_warnings(saves);
    loop {
        say("Type a level's number, a game's name for a fresh level, or quit.");
        let Some(line) = prompt(input)?.filter(|line| !["quit", "exit", "q"].contains(&&*line.to_lowercase())) else {
            return Ok(None);
        };
        match line.parse::<usize>().ok().and_then(|number| choices.get(number.checked_sub(1)?)) {
            Some(Choice::Level(level)) => return Ok(Some(Playlist::starting_at(level, &packs))),
            Some(&Choice::InPack(pack, place)) => return Ok(Some(Playlist::of_pack(pack, place))),
            None => {}
        }
        if let Ok(kind) = registry().get(&line) {
            return Ok(Some(Playlist::fresh(Recipe::new(kind.about.name), None)));
        }
    }
}

struct Dialogue<'a> {
    session: Session,
    saves: &'a mut Saves,
    /// Whether the level's save is of this game, and not one that the player has passed over.
    owns_save: bool,
    is_interactive: bool,
    /// The player's floor and cell when the story was last shown.
    place: Option<(usize, Pos)>,
}

impl Dialogue<'_> {
    fn play(&mut self, input: &mut Input) -> Result<Exit> {
        let level = self.session.level();
        say(&format!("{} ({}). {}.", title(level), level.game(), level.kind().about.summary));
        say("Type help for the rules and commands.");
        self.search(Session::par_query, quick_budget());
        let mut saved = self.session.clone();
        let mut saved = (self.saves.resume(&mut saved) && saved.position() > 0).then_some(saved);
        self.show(true);
        if let Some(saved) = &saved {
            say(&format!("There is a saved game of {}: type resume to go on.", plural(saved.position(), "move")));
        }
        loop {
            print_warnings(self.saves);
            let Some(line) = prompt(input)? else { return Ok(Exit::Quit) };
            let before = (self.session.position(), self.session.history().status(), saved.is_some());
            let command = Command::parse(&line, &mut self.session);
            let is_jump = !matches!(command, Command::Play(_));
            match command {
                _ if line.is_empty() => {}
                Command::Play(words) => self.play_all(&words),
                Command::Say(paragraphs) => paragraphs.iter().for_each(|paragraph| say(paragraph)),
                Command::Look => self.look(),
                Command::Jump(jump) => say(&jump.apply(&mut self.session).text),
                Command::Hint | Command::Solve => {
                    self.search(Session::hint_query, solver_budget());
                    match self.session.hint().unwrap_or(Hint::Unknown) {
                        Hint::Solution(solution) if command == Command::Solve && !solution.moves.is_empty() => {
                            say(&format!("The solver plays: {}", solution.moves.join(" ")));
                            self.play_all(&solution.moves);
                        }
                        hint => say(&self.session.describe(&hint).to_string()),
                    }
                }
                Command::Resume => match saved.take() {
                    Some(session) => (self.session, self.owns_save) = (session, true),
                    None => say("There is no saved game to go on with."),
                },
                Command::Help => self.help(),
                Command::Next => return Ok(self.leave(Exit::Next)),
                Command::Menu => return Ok(self.leave(Exit::Menu)),
                Command::Quit => return Ok(self.leave(Exit::Quit)),
                Command::Unknown => say(&format!("I do not understand `{line}`. Type help for the commands.")),
            }
            if (self.session.position(), self.session.history().status(), saved.is_some()) != before {
                self.show(is_jump);
                // Ctrl-C ends a person's game with no warning.
                if self.is_interactive {
                    self.save();
                }
            }
        }
    }

    fn play_all(&mut self, words: &[String]) {
        for word in words {
            let Ok(events) = self.session.play(word) else { return say(&self.session.explain_refusal(word)) };
            events.iter().for_each(|event| say(&event.text));
        }
    }

    fn search(&mut self, query: fn(&Session) -> Option<Query>, budget: Budget) {
        if let Some(query) = query(&self.session) {
            self.session.accept(query.run(&budget, &Control::new()));
        }
    }

    /// The position. A story is told again in a new place, and after any jump.
    fn show(&mut self, is_jump: bool) {
        if is_typed(&self.session) {
            if std::mem::replace(&mut self.place, self.session.history().place()) != self.place || is_jump {
                self.session.history().story().iter().for_each(|paragraph| say(paragraph));
            }
        } else {
            self.show_board(MAX_AUTOMATIC_CELLS);
        }
        if self.session.win().is_some() {
            self.search(Session::par_query, solver_budget());
        }
        match self.session.outcome() {
            Some(outcome) if self.session.win().is_none() => say(&format!("{outcome} Type undo or restart.")),
            Some(outcome) => output::line(format!("{outcome}\nType next for the next level, or quit.")),
            None => {}
        }
    }

    fn show_board(&self, max_cells: u64) {
        let (history, scene) = (self.session.history(), self.session.history().scene());
        if scene.ground.size().area() <= max_cells {
            output::print(paint::floor_text(&scene, scene.floors().count() > 1));
        } else if let Some(at) = scene.focus {
            say(&format!("You are at {at}. Type look for the map."));
        }
        for list in status_lists(&scene) {
            say(&format!("{}: {}.", list[0].label, Vec::from_iter(list.iter().map(|line| &*line.value)).join("; ")));
        }
        let par = self.session.par_text().map(|par| format!(" Par: {par}.")).unwrap_or_default();
        say(&format!("Moves: {}.{par}", history.moves().len()));
        let explained = |word: String| match history.level().move_label(&word) {
            label if label == word || Direction::parse(&word).is_some() => word,
            label => format!("{word} ({label})"),
        };
        if history.status() == Status::Playing {
            say(&format!(
                "You can play: {}.",
                Vec::from_iter(history.possible_moves().into_iter().map(explained)).join(", ")
            ));
        }
    }

    fn look(&self) {
        self.show_board(u64::MAX);
        let scene = self.session.history().scene();
        let (pieces, left_out) = nearest_pieces(&scene, MAX_LISTED);
        pieces.iter().for_each(|(_, sentence)| say(&format!("{sentence}.")));
        if left_out > 0 {
            say(&format!("And {left_out} more, further off."));
        }
    }

    fn help(&self) {
        let about = self.session.level().kind().about;
        about.rules.iter().for_each(|paragraph| say(paragraph));
        say(&format!("Moves: {}. A line may hold several.", about.moves));
        let look = (if is_typed(&self.session) { "map" } else { "look" }, "show the map, and say where each thing is");
        [look].iter().chain(&COMMANDS).for_each(|(words, meaning)| say(&format!("{words}: {meaning}.")));
    }

    fn save(&mut self) -> bool {
        if self.session.win().is_some() {
            self.saves.record_win(&self.session);
        } else if self.session.history().log().next().is_some() {
            self.owns_save = true;
        }
        self.owns_save && self.saves.store(&self.session)
    }

    fn leave(&mut self, exit: Exit) -> Exit {
        if self.save() {
            say("Your game is saved.");
        }
        print_warnings(self.saves);
        exit
    }
}
