//! Play line by line, for scripts and screen readers.
//!
//! A script must get the same game on every run and must not spoil a person's save. So a saved game is offered by a
//! line and never by a question, and a script's game is kept only when it says `quit`.

use std::io::{IsTerminal, Write, stdin};

use gridwright::games::registry;
use gridwright::grid::{Direction, Pos};
use gridwright::{Control, Result, Status};
use gridwright_core::error::{plural, printable};
use gridwright_core::{History, Level, Recipe};

use super::command::{COMMANDS, Command, Listener};
use super::course::{Course, pack, title};
use super::lines::next_line;
use super::saves::Saves;
use super::session::{Effort, Note, Rest, Session};
use super::sight::{nearest_pieces, status_lists};
use super::win::Win;
use crate::{output, paint};

/// How many things `look` lists.
const MAX_LISTED: usize = 200;
/// A map of more cells is printed only when it is asked for.
const MAX_CELLS_UNASKED: u64 = 120 * 80;

/// Why a level's game ended.
enum Exit {
    Next,
    Menu,
    Quit,
}

/// Plays a course, or with none lets the player choose one.
pub(crate) fn play(mut course: Option<Course>, saves: &mut Saves) -> Result<()> {
    loop {
        let Some(mut levels) = course.take().map_or_else(|| choose(saves), |course| Ok(Some(course)))? else {
            return Ok(());
        };
        let session = Session::new(levels.advance(&Control::new())?);
        let mut table = Table { session, saves, owns_save: false, is_typist: stdin().is_terminal(), focus: None };
        match table.play()? {
            Exit::Next => course = Some(levels),
            Exit::Menu => {}
            Exit::Quit => return Ok(()),
        }
    }
}

/// Prints what each move causes.
pub(super) fn print_log(level: &Level, moves: &[String]) -> Result<()> {
    let (mut history, mut log) = (History::new(level.clone()), String::new());
    for (word, number) in moves.iter().zip(1..) {
        let events = Vec::from_iter(history.play(word)?.into_iter().map(|event| event.text));
        log += printable(&format!("{number:>4}. {word:<4} {}", events.join(" "))).trim_end();
        log.push('\n');
    }
    // Not through `output::print`, which would wait for ever for the progress bar that the caller holds hidden.
    anstream::stdout().write_all(log.as_bytes()).unwrap_or_else(|cause| output::stdout_failed(&cause));
    Ok(())
}

fn say(text: &str) {
    output::line(printable(text));
}

fn prompt() -> Result<Option<String>> {
    output::print("> ");
    let line = next_line()?;
    // What a terminal would have echoed, so that a script's output reads as a dialogue.
    if line.is_none() || !stdin().is_terminal() {
        say(line.as_deref().unwrap_or_default());
    }
    Ok(line)
}

fn tell_faults(saves: &mut Saves) {
    saves.new_faults().iter().for_each(|fault| output::warning(fault));
}

fn choose(saves: &mut Saves) -> Result<Option<Course>> {
    let mut levels = Vec::new();
    for kind in registry().iter() {
        say(&format!("{}: {}.", kind.about.name, kind.about.summary));
        let saved = saves.latest(Some(kind.about.name), 1).into_iter().map(|game| (game.level().clone(), true));
        for (level, is_saved) in saved.chain(pack(kind).into_iter().map(|level| (level, false))) {
            let won = saves.best_win(&level).map(|win| format!(", won: {win}")).unwrap_or_default();
            say(&format!("{:>4}. {}{}", levels.len() + 1, title(&level), if is_saved { ", saved" } else { &won }));
            levels.push(level);
        }
    }
    tell_faults(saves);
    loop {
        say("Type a level's number, a game's name for a fresh level, or quit.");
        let Some(line) = prompt()?.filter(|line| !["quit", "exit", "q"].contains(&&*line.to_lowercase())) else {
            return Ok(None);
        };
        if let Some(level) = line.parse::<usize>().ok().and_then(|number| levels.get(number.checked_sub(1)?)) {
            return Ok(Some(Course::starting_at(level)));
        }
        if let Ok(kind) = registry().get(&line) {
            return Ok(Some(Course::fresh(Recipe::new(kind.about.name), None)));
        }
    }
}

struct Table<'a> {
    session: Session,
    saves: &'a mut Saves,
    /// Whether the level's save is of this game, and not one that the player has passed over.
    owns_save: bool,
    is_typist: bool,
    /// Where the player was when the story was last shown.
    focus: Option<Pos>,
}

impl Table<'_> {
    fn play(&mut self) -> Result<Exit> {
        let level = self.session.level();
        say(&format!("{} ({}). {}.", title(level), level.game(), level.kind().about.summary));
        say("Type help for the rules and commands.");
        let mut saved = self.saves.unfinished(level).filter(|saved| saved.moves().len() > 0);
        self.learn_best(Effort::Glance);
        self.show(true);
        if let Some(saved) = &saved {
            say(&format!("There is a saved game of {}: type resume to go on.", plural(saved.moves().len(), "move")));
        }
        let mut listener = Listener::default();
        loop {
            tell_faults(self.saves);
            let Some(line) = prompt()? else { return Ok(Exit::Quit) };
            let before = (self.session.history.moves().len(), self.session.history.status());
            let command = listener.hear(&line, &self.session.history);
            let (is_jump, had_save) = (!matches!(command, Command::Play(_)), saved.is_some());
            match command {
                _ if line.is_empty() => {}
                Command::Play(words) => self.play_all(&words),
                Command::Say(paragraphs) => paragraphs.iter().for_each(|paragraph| say(paragraph)),
                Command::Look => self.look(),
                Command::Undo => tell(self.session.undo()),
                Command::Redo => tell(self.session.redo()),
                Command::Restart => tell(self.session.restart()),
                Command::Hint => tell(self.rest().map(|rest| self.session.hint_note(&rest, None))),
                Command::Solve => match self.rest() {
                    Ok(rest) => {
                        say(&format!("The solver plays: {}", rest.moves.join(" ")));
                        self.play_all(&rest.moves);
                    }
                    Err(note) => say(&note.text),
                },
                Command::Resume => match saved.take() {
                    Some(history) => (self.session.history, self.owns_save) = (history, true),
                    None => say("There is no saved game to go on with."),
                },
                Command::Help => self.help(),
                Command::Next => return Ok(self.leave(Exit::Next)),
                Command::Menu => return Ok(self.leave(Exit::Menu)),
                Command::Quit => return Ok(self.leave(Exit::Quit)),
                Command::Unknown => say(&format!("I do not understand `{line}`. Type help for the commands.")),
            }
            if (self.session.history.moves().len(), self.session.history.status()) != before
                || had_save != saved.is_some()
            {
                self.show(is_jump);
                // Ctrl-C ends a typist's game with no warning.
                if self.is_typist {
                    self.keep();
                }
            }
        }
    }

    fn play_all(&mut self, words: &[String]) {
        for word in words {
            match self.session.play(word) {
                Ok(notes) => notes.iter().for_each(|note| say(&note.text)),
                Err(refusal) => return say(&refusal.text),
            }
        }
    }

    fn rest(&mut self) -> Result<Rest, Note> {
        self.session
            .known_rest()
            .map_or_else(|| self.session.weigh(self.session.search_for_rest()(&Control::new())), Ok)
    }

    fn learn_best(&mut self, effort: Effort) {
        if let Some(search) = self.session.search_for_best(effort) {
            self.session.learn(search(&Control::new()));
        }
    }

    /// The position. A story is told again in a new place, and after any jump.
    fn show(&mut self, is_jump: bool) {
        if self.session.is_typed() {
            let before = std::mem::replace(&mut self.focus, self.session.history.scene().focus);
            if is_jump || before != self.focus {
                self.session.history.story().iter().for_each(|paragraph| say(paragraph));
            }
        } else {
            self.show_board(MAX_CELLS_UNASKED);
        }
        match self.session.history.status() {
            Status::Playing => {}
            Status::Lost => say("You lost. Type undo or restart."),
            Status::Won => {
                self.learn_best(Effort::Search);
                let comparison = self.session.comparison().unwrap_or_default();
                say(format!("{} {comparison}", Win::of(&self.session.history).announcement()).trim_end());
                say("Type next for the next level, or quit.");
            }
        }
    }

    fn show_board(&self, most_cells: u64) {
        let (history, scene) = (&self.session.history, self.session.history.scene());
        if scene.ground.size().area() <= most_cells {
            output::print(paint::scene_text(&scene));
        } else if let Some(at) = scene.focus {
            say(&format!("You are at {at}. Type look for the map."));
        }
        for list in status_lists(&scene) {
            say(&format!("{}: {}.", list[0].label, Vec::from_iter(list.iter().map(|line| &*line.value)).join("; ")));
        }
        let par = self.session.par().map(|par| format!(" Par: {par}.")).unwrap_or_default();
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
        let scene = self.session.history.scene();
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
        let look = (if self.session.is_typed() { "map" } else { "look" }, "show the map, and say where each thing is");
        [look].iter().chain(&COMMANDS).for_each(|(words, meaning)| say(&format!("{words}: {meaning}.")));
    }

    fn keep(&mut self) -> bool {
        let history = &self.session.history;
        if history.status() == Status::Won {
            self.saves.note_win(history);
        } else if history.log().next().is_some() {
            self.owns_save = true;
        }
        self.owns_save && self.saves.put_away(history)
    }

    fn leave(&mut self, exit: Exit) -> Exit {
        if self.keep() {
            say("Your game is saved.");
        }
        tell_faults(self.saves);
        exit
    }
}

fn tell(result: Result<Note, Note>) {
    say(&result.unwrap_or_else(|refusal| refusal).text);
}
