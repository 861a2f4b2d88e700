//! The Play tab: the level of the Edit tab as a game, with a timeline of its moves.

mod board;
mod keys;
mod motion;
mod panels;

use board::{Board, SLIDE_SECONDS};
use eframe::egui::{CentralPanel, Context, Panel, Ui};
use gridwright::base::{History, Level};
use gridwright::game::About;
use gridwright::grid::Pos;
use gridwright::{Answer, Budget, Control, Hint, Session, SolveReport, Status};
use gridwright_core::session::{Command, Log, Note, Tone, is_typed, listed_moves, pass_move};
use keys::Press;

use crate::ui::{self, StatusBar, Timeline, theme};
use crate::worker::{FRAME_WAIT, Worker};

/// A long run is sped up so that it takes about this many seconds.
const MAX_RUN_SECONDS: f64 = 60.0;
/// A simulation that has not ended by itself is cut off here.
const MAX_SIMULATED_MOVES: usize = 100_000;
/// A jump forward logs only this many of the last moves that it passes.
const MAX_LOGGED_MOVES: usize = 200;

pub(crate) struct PlayTab {
    session: Session,
    log: Log,
    board: Board,
    timeline: Timeline,
    /// What the timeline holds, if not the player's own moves.
    watching: Option<&'static str>,
    /// The live check's solution.
    best: Option<SolveReport>,
    /// The hint on show, and the cell that its first move leads to.
    hint: Option<(Hint, Option<Pos>)>,
    hint_search: Worker<Answer>,
    /// Whether the hint that is being searched for is to be played to its end.
    plays_hint: bool,
    simulator: Worker<Vec<String>>,
    /// The command being typed.
    typed: String,
    /// The time of this frame.
    now: f64,
}

impl PlayTab {
    pub(crate) fn new(ctx: &Context, level: Level) -> Self {
        let (session, mut log) = (Session::new(level), Log::default());
        log.add_story(&session);
        Self {
            board: Board::new(session.history().scene()),
            session,
            log,
            timeline: Timeline::default(),
            watching: None,
            best: None,
            hint: None,
            hint_search: Worker::new(ctx),
            plays_hint: false,
            simulator: Worker::new(ctx),
            typed: String::new(),
            now: ctx.input(|input| input.time),
        }
    }

    pub(crate) fn history(&self) -> &History {
        self.session.history()
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.hint_search.is_busy() || self.simulator.is_busy()
    }

    fn about(&self) -> &'static About {
        self.session.level().kind().about
    }

    /// Runs these moves from the start. `title` says what they are.
    pub(crate) fn watch(&mut self, title: &'static str, moves: &[String]) {
        self.jump(Session::restart);
        self.run(title, moves);
    }

    fn run(&mut self, title: &'static str, moves: &[String]) {
        if let Err(error) = self.session.queue(moves) {
            return self.say(Tone::Refusal.note(error.to_string()));
        }
        self.watching = Some(title);
        self.timeline.run(self.now + 0.3);
    }

    fn say(&mut self, note: Note) {
        // A key held against a wall would otherwise fill the log.
        if note.tone != Tone::Refusal || self.log.iter().next_back().is_none_or(|(_, last)| last.text != note.text) {
            self.log.add(self.session.position(), [note]);
        }
    }

    fn show_position(&mut self, is_smooth: bool) {
        self.board.change(self.history().scene(), is_smooth.then_some(self.now));
        self.hint_search.cancel();
        self.hint = None;
    }

    /// Plays a move and logs it. A story shows the player's words first, and then any new place.
    fn log_move(&mut self, word: &str, typed: Option<&str>) -> bool {
        let (before, events) = (self.history().place(), self.session.play(word));
        if is_typed(&self.session) {
            self.say(Tone::Echo.note(typed.map_or_else(|| self.session.level().move_label(word), str::to_owned)));
        }
        let Ok(events) = events else {
            self.say(Tone::Refusal.note(self.session.explain_refusal(word)));
            return false;
        };
        self.log.add(self.session.position(), events.into_iter().map(Note::from));
        if self.history().place() != before {
            self.log.add_story(&self.session);
        }
        true
    }

    fn play(&mut self, word: &str, typed: Option<&str>) -> bool {
        self.timeline.pause();
        self.simulator.cancel();
        let is_made = self.log_move(word, typed);
        if is_made {
            self.watching = None;
            self.show_position(true);
        }
        is_made
    }

    /// Changes the position by anything but a new move, and brings the log to it.
    fn jump<T>(&mut self, change: impl FnOnce(&mut Session) -> T) {
        let from = self.session.position();
        change(&mut self.session);
        let to = self.session.position();
        self.log.forget_after(to);
        if to > from {
            let first = from.max(to.saturating_sub(MAX_LOGGED_MOVES));
            let passed = Vec::from_iter(self.history().moves().skip(first).map(str::to_owned));
            self.session.go_to(first);
            for word in passed {
                self.log_move(&word, None);
            }
        }
        self.show_position(from.abs_diff(to) == 1);
    }

    fn press(&mut self, press: Press) {
        self.timeline.pause();
        let word = match press {
            Press::Step(way) => Some(way.word().to_owned()),
            Press::Pass => pass_move(&self.session).map(str::to_owned),
            Press::Listed(index) => listed_moves(&self.session).into_iter().nth(index),
            Press::Jump(jump) => return self.jump(|session| jump.apply(session)),
            Press::Hint => return self.ask_for_hint(false),
        };
        let Some(word) = word else { return };
        match self.session.early_finish(&word).filter(|_| matches!(press, Press::Listed(_))) {
            Some(warning) => self.say(Tone::Refusal.note(format!("{warning} To stop here, click its button."))),
            None => _ = self.play(&word, None),
        }
    }

    fn ask_for_hint(&mut self, plays_hint: bool) {
        self.plays_hint = plays_hint;
        match self.session.hint_query() {
            _ if self.history().status() == Status::Won => {}
            Some(query) => self.hint_search.submit(move |control| Ok(query.run(&Budget::default(), control))),
            None => self.use_hint(),
        }
    }

    fn use_hint(&mut self) {
        match self.session.hint() {
            Some(Hint::Solution(solution)) if self.plays_hint => self.run("The solution", &solution.moves),
            Some(Hint::Solution(solution)) => {
                let mut next = self.history().clone();
                let place = solution.moves.first().and_then(|word| next.play(word).ok()).and_then(|_| next.place());
                let target = place.filter(|&(floor, _)| floor == self.board.scene().floor()).map(|(_, at)| at);
                self.hint = Some((Hint::Solution(solution), target));
            }
            hint => self.hint = hint.map(|hint| (hint, None)),
        }
    }

    fn start_simulation(&mut self, pass: &'static str) {
        let level = self.session.level().clone();
        self.simulator.submit(move |control| Ok(simulate(level, pass, control)));
    }

    /// Carries out a typed line.
    fn execute(&mut self, line: &str) {
        let paragraphs = match Command::parse(line, &mut self.session) {
            _ if line.is_empty() => return,
            Command::Play(words) => {
                let typed = (words.len() == 1).then_some(line);
                for word in &words {
                    if !self.play(word, typed) {
                        break;
                    }
                }
                return;
            }
            Command::Jump(jump) => return self.press(Press::Jump(jump)),
            Command::Hint => return self.ask_for_hint(false),
            Command::Solve => return self.ask_for_hint(true),
            Command::Say(paragraphs) => paragraphs,
            Command::Look => self.history().story(),
            Command::Help => self.about().rules.iter().map(|rule| rule.to_string()).collect(),
            Command::Unknown => vec!["That is no command here. Try help.".to_owned()],
            _ => vec!["The game waits here. Pick another tab, or close the window.".to_owned()],
        };
        self.say(Tone::Echo.note(line));
        paragraphs.into_iter().for_each(|text| self.say(Tone::Plain.note(text)));
    }

    /// `best` is the live check's solution, once it has one.
    pub(crate) fn show(&mut self, ui: &mut Ui, status: &mut StatusBar, best: Option<&SolveReport>) {
        self.now = ui.input(|input| input.time);
        let is_typed = is_typed(&self.session);
        let is_line_empty = is_typed && self.typed.is_empty() && !ui::is_dialog_open(ui.ctx());
        if is_line_empty || ui::keys_are_free(ui.ctx()) {
            keys::take_presses(ui, is_typed).into_iter().for_each(|press| self.press(press));
        }
        self.poll(status, best);
        ui::side_panel(ui, self, |ui, play| play.show_status(ui), |ui, play| play.show_buttons(ui));
        let log = Panel::right(if is_typed { "story" } else { "events" }).frame(theme::panel().fill(theme::BAR));
        log.default_size(if is_typed { 380.0 } else { 220.0 })
            .size_range(160.0..=700.0)
            .show(ui, |ui| self.show_log(ui));
        CentralPanel::no_frame().show(ui, |ui| {
            Panel::bottom("moves").frame(theme::bar()).show(ui, |ui| self.show_timeline(ui));
            Panel::top("outcome").frame(theme::bar().inner_margin(8)).show(ui, |ui| self.show_banner(ui));
            let clicked = self.board.show(ui, self.hint.as_ref().and_then(|(_, target)| *target));
            if let Some(way) = self.board.scene().focus.zip(clicked).and_then(|(from, to)| from.direction_to(to)) {
                self.press(Press::Step(way));
                ui.ctx().request_repaint();
            }
        });
        status.help = match is_typed {
            true => "Type a command, or walk with the arrows · undo, hint, help",
            false => "U undoes · Y redoes · R restarts · H hints · Wheel zooms · Drag pans",
        };
    }

    fn poll(&mut self, status: &mut StatusBar, best: Option<&SolveReport>) {
        if let Some(best) = best.filter(|&best| self.best.as_ref() != Some(best)) {
            self.session.offer_par(&best.moves, best.optimal);
            self.best = Some(best.clone());
        }
        match self.hint_search.wait(FRAME_WAIT) {
            Some(Ok(answer)) => {
                self.session.accept(answer);
                self.use_hint();
            }
            Some(Err(error)) => status.notify(error.to_string()),
            None => {}
        }
        match self.simulator.poll() {
            Some(Ok(moves)) => self.watch("The simulation", &moves),
            Some(Err(error)) => status.notify(error.to_string()),
            None => {}
        }
    }

    fn show_timeline(&mut self, ui: &mut Ui) {
        let (position, length) = (self.session.position(), self.session.timeline_len());
        let slowest = match length {
            _ if is_typed(&self.session) => 0.7,
            ..60 => 2.0 * SLIDE_SECONDS,
            _ => SLIDE_SECONDS,
        };
        let step_seconds = (MAX_RUN_SECONDS / length as f64).min(slowest);
        if let Some(position) = self.timeline.show(ui, "move", position, length, step_seconds) {
            self.jump(|session| session.go_to(position));
            ui.ctx().request_repaint();
        }
    }
}

/// The game's passing move, repeated until the game ends or nothing changes any more.
fn simulate(level: Level, pass: &str, control: &Control) -> Vec<String> {
    let mut history = History::new(level);
    let mut scene = history.scene();
    while history.moves().len() < MAX_SIMULATED_MOVES && !control.is_stopped() && history.play(pass).is_ok() {
        let before = std::mem::replace(&mut scene, history.scene());
        if before.pieces == scene.pieces && before.status == scene.status {
            break;
        }
    }
    history.moves().map(str::to_owned).collect()
}
