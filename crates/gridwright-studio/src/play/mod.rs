//! The Play tab: the level of the Edit tab as a game, with a timeline of its moves.

mod board;
mod keys;
mod motion;
mod panels;
mod tape;

use board::{Board, SECONDS_A_SLIDE};
use eframe::egui::{CentralPanel, Context, Panel, Ui};
use gridwright::Hint;
use gridwright::game::{About, Controls, Reply};
use gridwright::grid::{Direction, Pos};
use gridwright::{Budget, SolveReport, Status};
use gridwright_core::{History, Level};
use keys::Press;
use tape::{Tape, Voice, simulate};

use crate::app::Shell;
use crate::ui::{self, Timeline, theme};
use crate::work::{GLANCE, Worker};

/// A long run is sped up so that it takes about this many seconds.
const LONGEST_RUN: f64 = 60.0;

pub(crate) struct Play {
    tape: Tape,
    board: Board,
    timeline: Timeline,
    /// What the tape holds, if not the player's own moves.
    watching: Option<&'static str>,
    /// The hint, and the cell that its first move leads to.
    hint: Option<(Hint, Option<Pos>)>,
    adviser: Worker<(Hint, Option<Pos>)>,
    simulator: Worker<Vec<String>>,
    /// The command being typed, and the start of one that the game has asked about.
    typed: String,
    asked: Option<String>,
    /// The time of this frame.
    now: f64,
}

impl Play {
    pub(crate) fn new(window: &Context, level: Level) -> Self {
        let tape = Tape::new(level, Vec::new());
        Self {
            board: Board::new(tape.history().scene()),
            tape,
            timeline: Timeline::default(),
            watching: None,
            hint: None,
            adviser: Worker::new(window),
            simulator: Worker::new(window),
            typed: String::new(),
            asked: None,
            now: window.input(|input| input.time),
        }
    }

    pub(crate) fn history(&self) -> &History {
        self.tape.history()
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.adviser.is_busy() || self.simulator.is_busy()
    }

    fn about(&self) -> &'static About {
        self.history().level().kind().about
    }

    /// Runs these moves from the start. `title` says what they are.
    pub(crate) fn watch(&mut self, title: &'static str, moves: Vec<String>) {
        self.tape = Tape::new(self.history().level().clone(), moves);
        self.moved(false);
        self.watching = Some(title);
        self.timeline.run(self.now + 0.3);
    }

    fn moved(&mut self, is_smooth: bool) {
        self.board.change(self.tape.history().scene(), is_smooth.then_some(self.now));
        self.adviser.cancel();
        (self.hint, self.asked) = (None, None);
    }

    fn play(&mut self, word: &str, typed: Option<&str>) {
        self.timeline.pause();
        self.simulator.cancel();
        if self.tape.play(word, typed) {
            self.watching = None;
            self.moved(true);
        }
    }

    fn go_to(&mut self, place: usize) {
        let is_step = place.abs_diff(self.tape.at()) == 1;
        self.tape.go_to(place);
        self.moved(is_step);
    }

    /// The possible moves that have no key of their own.
    fn listed_moves(&self) -> Vec<String> {
        let Controls::Steered { pass, .. } = self.about().controls else { return Vec::new() };
        let mut moves = self.history().possible_moves();
        moves.retain(|word| Direction::parse(word).is_none() && Some(word.as_str()) != pass);
        moves
    }

    fn press(&mut self, press: Press) {
        self.timeline.pause();
        match (press, self.about().controls) {
            (Press::Step(way), _) => self.play(way.word(), None),
            (Press::Pass, Controls::Steered { pass: Some(pass), .. }) => self.play(pass, None),
            (Press::Pass, _) => {}
            (Press::Listed(index), _) => {
                self.listed_moves().get(index).into_iter().for_each(|word| self.play(word, None))
            }
            (Press::Undo, _) => {
                self.tape.undo();
                self.moved(true);
            }
            (Press::Redo, _) => self.go_to(self.tape.at() + 1),
            (Press::Restart, _) => self.go_to(0),
            (Press::Hint, _) if self.history().status() == Status::Won => {}
            (Press::Hint, _) => {
                let history = self.history().clone();
                self.adviser.submit(move |control| {
                    let (hint, mut history) = (history.hint(&Budget::default(), control), history);
                    let first = if let Hint::Way(way) = &hint { way.moves.first() } else { None };
                    let target = first.and_then(|word| history.attempt(word).ok()).and_then(|_| history.scene().focus);
                    Ok((hint, target))
                });
            }
        }
    }

    fn start_simulation(&mut self, pass: &'static str) {
        let level = self.history().level().clone();
        self.simulator.submit(move |control| Ok(simulate(level, pass, control)));
    }

    /// Carries out a typed line.
    fn obey(&mut self, line: &str) {
        let asked = self.asked.take().map(|prefix| format!("{prefix} {line}"));
        let reply = match line.to_lowercase().as_str() {
            "" => return,
            "undo" => return self.press(Press::Undo),
            "redo" => return self.press(Press::Redo),
            "restart" => return self.press(Press::Restart),
            "hint" => return self.press(Press::Hint),
            "help" => Some(Reply::Say(self.about().rules.iter().map(|rule| rule.to_string()).collect())),
            "quit" => Some(Reply::Say(vec!["The game waits here. Pick another tab, or close the window.".to_owned()])),
            _ => self.history().interpret(line).or_else(|| self.history().interpret(&asked?)),
        };
        if let Some(Reply::Move(word)) = &reply {
            return self.play(word, Some(line));
        }
        self.tape.say(Voice::Command, line);
        match reply {
            Some(Reply::Say(paragraphs)) => paragraphs.into_iter().for_each(|text| self.tape.say(Voice::Story, text)),
            Some(Reply::Ask { question, prefix }) => {
                self.tape.say(Voice::Story, question);
                self.asked = Some(prefix);
            }
            _ => self.tape.say(Voice::Refusal, "That is no command here. Try help."),
        }
    }

    /// `best` is the live proof's solution, once it has one.
    pub(crate) fn show(&mut self, ui: &mut Ui, shell: &mut Shell, best: Option<&SolveReport>) {
        self.now = ui.input(|input| input.time);
        let is_typed = self.about().controls == Controls::Typed;
        let is_line_empty = is_typed && self.typed.is_empty() && !ui::is_dialog_open(ui.ctx());
        if is_line_empty || ui::keys_are_free(ui.ctx()) {
            keys::take_presses(ui, is_typed).into_iter().for_each(|press| self.press(press));
        }
        self.poll(shell);
        ui::side_panel(ui, self, |ui, play| play.show_standing(ui), |ui, play| play.show_buttons(ui, best));
        let log = Panel::right(if is_typed { "story" } else { "events" }).frame(theme::panel().fill(theme::BAR));
        log.default_size(if is_typed { 380.0 } else { 220.0 })
            .size_range(160.0..=700.0)
            .show(ui, |ui| self.show_log(ui));
        CentralPanel::no_frame().show(ui, |ui| {
            Panel::bottom("moves").frame(theme::bar()).show(ui, |ui| self.show_timeline(ui));
            Panel::top("outcome").frame(theme::bar().inner_margin(8)).show(ui, |ui| self.show_banner(ui, best));
            let clicked = self.board.show(ui, self.hint.as_ref().and_then(|(_, target)| *target));
            if let Some(way) = self.board.scene().focus.zip(clicked).and_then(|(from, to)| from.direction_to(to)) {
                self.press(Press::Step(way));
                ui.ctx().request_repaint();
            }
        });
        shell.advice = match is_typed {
            true => "Type a command, or walk with the arrows · undo, hint, help",
            false => "U undoes · Y redoes · R restarts · H hints · Wheel zooms · Drag pans",
        };
    }

    fn poll(&mut self, shell: &mut Shell) {
        match self.adviser.wait(GLANCE) {
            Some(Ok(hint)) => self.hint = Some(hint),
            Some(Err(error)) => shell.tell(error.to_string()),
            None => {}
        }
        match self.simulator.poll() {
            Some(Ok(moves)) => self.watch("The simulation", moves),
            Some(Err(error)) => shell.tell(error.to_string()),
            None => {}
        }
    }

    fn show_timeline(&mut self, ui: &mut Ui) {
        let usual = if self.about().controls == Controls::Typed { 0.7 } else { SECONDS_A_SLIDE };
        let pace =
            (LONGEST_RUN / self.tape.len() as f64).min(if self.tape.len() < 60 { usual.max(0.22) } else { usual });
        if let Some(place) = self.timeline.show(ui, "move", self.tape.at(), self.tape.len(), pace) {
            self.go_to(place);
            ui.ctx().request_repaint();
        }
    }
}
