//! The state of the page on which a level is played, and what commands do to it.

use std::time::Instant;

use gridwright::game::{Controls, Scene};
use gridwright::grid::Direction;
use gridwright::{Answer, Budget, Event, Hint, Query, Session};
use gridwright_core::session::{Command, Jump, Log, Note, Tone, is_typed, listed_moves};

use super::autoplay::Autoplay;
use super::board::Board;
use super::job::Job;
use super::keys::key_for;
use super::page::Flow;
use crate::play::playlist::Playlist;
use crate::play::saves::Saves;
use crate::play::settings::{quick_budget, solver_budget};

/// What lies over the game and takes its keys.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Overlay {
    /// The question whether to go on with a saved game.
    Offer,
    /// With the lines scrolled past.
    Help(usize),
}

/// What the solver is doing for the player. Any move of the player's own ends it.
pub(super) enum Solver {
    Thinking { job: Job<Answer>, will_play: bool },
    Playing(Autoplay),
}

pub(super) struct Game {
    pub(super) session: Session,
    playlist: Playlist,
    pub(super) scene: Scene,
    pub(super) board: Board,
    pub(super) log: Log,
    /// The answer to the last key.
    pub(super) message: Option<Note>,
    pub(super) overlay: Option<Overlay>,
    pub(super) solver: Option<Solver>,
    pub(super) par_job: Option<Job<Answer>>,
    /// The possible moves that have no key of their own, and which of them Enter makes.
    pub(super) actions: Vec<String>,
    pub(super) action: Option<usize>,
    pub(super) typed: String,
    /// How many lines the story is scrolled back.
    pub(super) story_scroll: usize,
}

fn start(query: Query, budget: Budget) -> Job<Answer> {
    Job::start(move |control| query.run(&budget, control))
}

impl Game {
    pub(super) fn new(mut session: Session, playlist: Playlist, resume: bool, saves: &mut Saves) -> Self {
        saves.resume(&mut session);
        let (scene, about) = (session.level().scene(), session.level().kind().about);
        let mut game = Self {
            overlay: (session.position() > 0 && !resume).then_some(Overlay::Offer),
            par_job: session.par_query().map(|query| start(query, quick_budget())),
            board: Board::new(&scene),
            scene,
            session,
            playlist,
            log: Log::default(),
            message: None,
            solver: None,
            actions: Vec::new(),
            action: None,
            typed: String::new(),
            story_scroll: 0,
        };
        // A prompt gives no clue to what may be typed, so a story opens with the rules.
        let opening = if game.is_typed() { about.rules.join(" ") } else { format!("{}.", about.summary) };
        game.answer(Tone::Aside.note(opening));
        game.refresh(true, saves);
        game
    }

    pub(super) fn controls(&self) -> Controls {
        self.session.level().kind().about.controls
    }

    pub(super) fn is_typed(&self) -> bool {
        is_typed(&self.session)
    }

    pub(super) fn execute(&mut self, command: Command, saves: &mut Saves) -> Option<Flow> {
        match command {
            Command::Play(words) => {
                self.solver = None;
                for word in words {
                    let Ok(events) = self.session.play(&word) else {
                        self.answer(Tone::Refusal.note(self.session.explain_refusal(&word)));
                        break;
                    };
                    self.show_move(events, saves);
                }
            }
            Command::Say(paragraphs) => paragraphs.into_iter().for_each(|text| self.answer(Tone::Plain.note(text))),
            Command::Jump(jump) => self.jump(jump, saves),
            Command::Hint | Command::Solve => {
                let will_play = command == Command::Solve;
                match self.session.hint_query() {
                    Some(query) => {
                        self.solver = Some(Solver::Thinking { job: start(query, solver_budget()), will_play })
                    }
                    None => self.use_hint(will_play),
                }
            }
            Command::Help => self.overlay = Some(Overlay::Help(0)),
            Command::Next => return Some(Flow::Next(self.playlist.clone())),
            Command::Menu => {
                let game = Some(self.session.level().game());
                return Some(self.playlist.pack.clone().map_or(Flow::Menu(game), Flow::PackMenu));
            }
            Command::Quit => return Some(Flow::Quit),
            Command::Look => self.answer(Tone::Aside.note("The map is on the right; + and - change its size.")),
            Command::Resume | Command::Unknown => {
                self.answer(Tone::Refusal.note("I do not understand that. Type help for the commands."));
            }
        }
        None
    }

    /// Takes in finished searches, and makes the solver's moves that are due.
    pub(super) fn poll(&mut self, saves: &mut Saves) {
        if let Some(answer) = self.par_job.as_mut().and_then(Job::take_result) {
            self.session.accept(answer);
            self.par_job = None;
        }
        if let Some(Solver::Thinking { job, will_play }) = &mut self.solver
            && let (Some(answer), will_play) = (job.take_result(), *will_play)
        {
            self.session.accept(answer);
            self.use_hint(will_play);
        }
        let now = Instant::now();
        while let Some(Solver::Playing(autoplay)) = &mut self.solver
            && autoplay.take_turn(now)
            && let Some((word, events)) = self.session.step()
        {
            self.solver.take_if(|_| self.session.position() == self.session.timeline_len());
            self.echo(&self.session.level().move_label(&word));
            self.show_move(events, saves);
        }
        for warning in saves.new_warnings().to_vec() {
            self.answer(Tone::Refusal.note(warning));
        }
    }

    fn show_move(&mut self, events: Vec<Event>, saves: &mut Saves) {
        self.log.add(self.session.position(), events.into_iter().map(Note::from));
        self.message = None;
        self.refresh(false, saves);
    }

    fn jump(&mut self, jump: Jump, saves: &mut Saves) {
        let note = jump.apply(&mut self.session);
        let has_moved = note.tone != Tone::Refusal;
        self.answer(note);
        if has_moved {
            self.solver = None;
            if !self.is_typed() {
                self.log.forget_after(self.session.position());
            }
            self.refresh(true, saves);
        }
    }

    /// Brings the page up to the session. The story is told again in a new place, and after any jump.
    fn refresh(&mut self, is_jump: bool, saves: &mut Saves) {
        let before = std::mem::replace(&mut self.scene, self.session.history().scene());
        if is_jump || (before.floor(), before.focus) != (self.scene.floor(), self.scene.focus) {
            self.log.add_story(&self.session);
        }
        self.actions = listed_moves(&self.session);
        self.action = self.actions.iter().position(|word| self.session.early_finish(word).is_none());
        self.board.return_to_player();
        if self.session.win().is_some() {
            saves.record_win(&self.session);
            self.par_job = self.session.par_query().map(|query| start(query, solver_budget()));
        }
    }

    /// Shows the session's hint, or starts to play it.
    fn use_hint(&mut self, will_play: bool) {
        self.solver = None;
        let Some(hint) = self.session.hint() else { return };
        let mut notice = self.session.describe(&hint);
        if let Hint::Solution(solution) = hint
            && let Some(next) = solution.moves.first()
        {
            if will_play && self.session.queue(&solution.moves).is_ok() {
                return self.solver = Some(Solver::Playing(Autoplay::new(&self.session)));
            } else if !self.is_typed() {
                notice.headline += &format!(" Press {}.", self.select(next));
            }
        }
        self.answer(Tone::Advice.note(notice.to_string()));
    }

    /// Makes a move the one that Enter makes, if it has no other key, and gives the key for it.
    fn select(&mut self, word: &str) -> String {
        if let Some(index) = self.actions.iter().position(|action| action.eq_ignore_ascii_case(word)) {
            self.action = Some(index);
            return "Enter".to_owned();
        }
        Direction::parse(word).map_or_else(|| "Space".to_owned(), key_for)
    }

    /// In a story an answer is part of the text; under a map it lasts until the next move.
    fn answer(&mut self, note: Note) {
        if self.is_typed() {
            self.log.add(self.session.position(), [note]);
        } else {
            self.message = Some(note);
        }
    }

    pub(super) fn echo(&mut self, line: &str) {
        if self.is_typed() {
            self.answer(Tone::Echo.note(line));
            self.story_scroll = 0;
        }
    }
}
