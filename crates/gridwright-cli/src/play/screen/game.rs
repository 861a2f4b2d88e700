//! The page on which a level is played: what its keys and commands do.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use gridwright::Hint;
use gridwright::game::{Controls, Scene};
use gridwright::grid::Direction;
use gridwright::{SolveReport, Status};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::board::Board;
use super::job::Job;
use super::keys::{Key, PAGE_DOWN, PAGE_UP, key_for};
use super::menu::Menu;
use super::panel::Log;
use super::watch::{next_due, pace};
use super::{Flow, Page, game_view, help, making};
use crate::play::command::{Command, Listener};
use crate::play::course::{Course, Stage};
use crate::play::saves::Saves;
use crate::play::session::{Effort, Note, Rest, Session, Tone};

const MAX_TYPED: usize = 200;
/// How far a page key scrolls the story.
const STORY_PAGE: usize = 10;

/// What lies over the game and takes its keys.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cover {
    Nothing,
    /// The question whether to go on with a saved game.
    Offer,
    /// With the lines scrolled past.
    Help(usize),
}

/// What the solver is doing for the player. Any move of the player's own ends it.
pub(super) enum Solver {
    Idle,
    Thinking { job: Job<Hint>, will_play: bool },
    Playing { moves: VecDeque<String>, pace: Duration, due: Instant },
}

pub(super) struct Game {
    pub(super) session: Session,
    course: Course,
    pub(super) scene: Scene,
    pub(super) board: Board,
    pub(super) log: Log,
    /// The answer to the last key.
    pub(super) message: Option<Note>,
    pub(super) cover: Cover,
    pub(super) solver: Solver,
    pub(super) search_for_best: Option<Job<SolveReport>>,
    /// The possible moves that have no key of their own, and which of them Enter makes.
    pub(super) actions: Vec<String>,
    pub(super) action: usize,
    pub(super) typed: String,
    listener: Listener,
    /// How many lines the story is scrolled back.
    pub(super) story_scroll: usize,
}

impl Game {
    pub(super) fn new(stage: Stage, course: Course, saves: &mut Saves) -> Self {
        let (start, mut session) = (stage.level.scene(), Session::new(stage));
        if let Some(saved) = saves.unfinished(session.level()) {
            session.history = saved;
        }
        let about = session.level().kind().about;
        let mut game = Self {
            cover: if session.history.moves().len() > 0 { Cover::Offer } else { Cover::Nothing },
            search_for_best: session.search_for_best(Effort::Glance).map(Job::start),
            board: Board::new(&start),
            scene: start,
            session,
            course,
            log: Log::default(),
            message: None,
            solver: Solver::Idle,
            actions: Vec::new(),
            action: 0,
            typed: String::new(),
            listener: Listener::default(),
            story_scroll: 0,
        };
        // A prompt gives no clue to what may be typed, so a story opens with the rules.
        game.answer(Tone::Aside.note(match about.controls {
            Controls::Typed => about.rules.join(" "),
            Controls::Steered { .. } => format!("{}.", about.summary),
        }));
        game.refresh(true, saves);
        game
    }

    /// Takes a saved game up with no question.
    pub(super) fn resumed(self) -> Self {
        Self { cover: Cover::Nothing, ..self }
    }

    pub(super) fn controls(&self) -> Controls {
        self.session.level().kind().about.controls
    }

    fn pass(&self) -> Option<&'static str> {
        if let Controls::Steered { pass, .. } = self.controls() { pass } else { None }
    }

    fn steer(&mut self, key: Key, saves: &mut Saves) -> Flow {
        let (has_won, count) = (self.session.history.status() == Status::Won, self.actions.len());
        let has_diagonals = matches!(self.controls(), Controls::Steered { diagonals: true, .. });
        let play = |word: &str| Command::Play(vec![word.to_owned()]);
        let command = match key.as_control() {
            Key::Arrow(way) if has_diagonals || !way.is_diagonal() => play(way.word()),
            Key::Char(' ' | '5' | '.') if let Some(pass) = self.pass() => play(pass),
            Key::Enter if has_won => Command::Next,
            Key::Enter if count > 0 => play(&self.actions[self.action]),
            Key::Char('n') if has_won => Command::Next,
            Key::Char('u' | 'z') | Key::Backspace => Command::Undo,
            Key::Char('y') => Command::Redo,
            Key::Char('r') => Command::Restart,
            Key::Char('h') => Command::Hint,
            Key::Char('p') => Command::Solve,
            Key::Char('?') => Command::Help,
            Key::Char('m') | Key::Escape => Command::Menu,
            Key::Char('q') => Command::Quit,
            key @ (Key::Tab | Key::BackTab) if count > 0 => {
                self.action = (self.action + if key == Key::Tab { 1 } else { count - 1 }) % count;
                return Flow::Stay;
            }
            key => {
                self.board.adjust(key);
                return Flow::Stay;
            }
        };
        self.obey(command, saves)
    }

    fn type_key(&mut self, key: Key, saves: &mut Saves) -> Flow {
        let line = match key {
            PAGE_UP | PAGE_DOWN => {
                let step = if key == PAGE_UP { usize::saturating_add } else { usize::saturating_sub };
                self.story_scroll = step(self.story_scroll, STORY_PAGE);
                return Flow::Stay;
            }
            Key::Char('?') if self.typed.is_empty() => return self.obey(Command::Help, saves),
            Key::Escape if self.typed.is_empty() => return self.obey(Command::Menu, saves),
            Key::Enter if self.typed.trim().is_empty() => match self.session.history.status() {
                Status::Won => return self.obey(Command::Next, saves),
                _ => return Flow::Stay,
            },
            Key::Enter => std::mem::take(&mut self.typed),
            Key::Arrow(way) if self.typed.is_empty() && !way.is_diagonal() => way.name().to_owned(),
            key => {
                let is_for_view = self.typed.is_empty() && matches!(key, Key::Char('+' | '-' | '='));
                let key = if key == Key::Escape { Key::ClearLine } else { key };
                if is_for_view || !key.edit(&mut self.typed, MAX_TYPED) {
                    self.board.adjust(key);
                }
                return Flow::Stay;
            }
        };
        self.echo(&line);
        let command = self.listener.hear(&line, &self.session.history);
        self.obey(command, saves)
    }

    fn obey(&mut self, command: Command, saves: &mut Saves) -> Flow {
        match command {
            Command::Play(words) => {
                self.solver = Solver::Idle;
                words.iter().all(|word| self.play(word, saves));
            }
            Command::Say(paragraphs) => paragraphs.into_iter().for_each(|text| self.answer(Tone::Plain.note(text))),
            Command::Undo => self.jump(Session::undo, saves),
            Command::Redo => self.jump(Session::redo, saves),
            Command::Restart => self.jump(Session::restart, saves),
            Command::Hint | Command::Solve => {
                let will_play = command == Command::Solve;
                match self.session.known_rest() {
                    Some(rest) => self.advise(Ok(rest), will_play),
                    None => {
                        self.solver = Solver::Thinking { job: Job::start(self.session.search_for_rest()), will_play }
                    }
                }
            }
            Command::Help => self.cover = Cover::Help(0),
            Command::Next => {
                self.leave(saves);
                return Flow::Open(making::next_level(self.course.clone(), saves));
            }
            Command::Menu => {
                self.leave(saves);
                return Flow::Open(Box::new(Menu::new(Some(self.session.level()), saves)));
            }
            Command::Quit => return Flow::Quit,
            Command::Look => self.answer(Tone::Aside.note("The map is on the right; + and - change its size.")),
            Command::Resume | Command::Unknown => {
                self.answer(Tone::Refusal.note("I do not understand that. Type help for the commands."));
            }
        }
        Flow::Stay
    }

    fn play(&mut self, word: &str, saves: &mut Saves) -> bool {
        let played = self.session.play(word).map_err(|refusal| self.answer(refusal));
        let Ok(notes) = played else { return false };
        self.log.add(self.session.history.moves().len(), notes);
        self.message = None;
        self.refresh(false, saves);
        true
    }

    fn jump(&mut self, jump: fn(&mut Session) -> Result<Note, Note>, saves: &mut Saves) {
        match jump(&mut self.session) {
            Ok(note) => {
                self.solver = Solver::Idle;
                if !self.session.is_typed() {
                    self.log.forget_after(self.session.history.moves().len());
                }
                self.answer(note);
                self.refresh(true, saves);
            }
            Err(refusal) => self.answer(refusal),
        }
    }

    /// Brings the page up to the history. The story is told again in a new place, and after any jump.
    fn refresh(&mut self, is_jump: bool, saves: &mut Saves) {
        let (history, pass) = (&self.session.history, self.pass());
        let before = std::mem::replace(&mut self.scene, history.scene()).focus;
        if is_jump || before != self.scene.focus {
            self.log.add(history.moves().len(), history.story().into_iter().map(|text| Tone::Plain.note(text)));
        }
        self.actions = history.possible_moves();
        self.actions.retain(|word| Direction::parse(word).is_none() && Some(word.as_str()) != pass);
        self.action = 0;
        self.board.look_back();
        if history.status() == Status::Won {
            saves.note_win(history);
            self.search_for_best = self.session.search_for_best(Effort::Search).map(Job::start);
        }
    }

    fn advise(&mut self, rest: Result<Rest, Note>, will_play: bool) {
        self.solver = Solver::Idle;
        match rest {
            Ok(rest) if will_play && !rest.moves.is_empty() => {
                let pace = pace(rest.moves.len(), self.session.is_typed());
                self.solver = Solver::Playing { moves: rest.moves.into(), pace, due: Instant::now() };
            }
            Ok(rest) => {
                let keys = rest.moves.first().and_then(|word| self.choose(word));
                self.answer(self.session.hint_note(&rest, keys.as_deref()));
            }
            Err(note) => self.answer(note),
        }
    }

    /// Makes a move the one that Enter makes, if it has no other key, and gives the key for it.
    fn choose(&mut self, word: &str) -> Option<String> {
        if self.session.is_typed() {
            return None;
        }
        if let Some(index) = self.actions.iter().position(|action| action == word) {
            self.action = index;
            return Some("Enter".to_owned());
        }
        Some(Direction::parse(word).map_or_else(|| "Space".to_owned(), key_for))
    }

    /// In a story an answer is part of the text; under a map it lasts until the next move.
    fn answer(&mut self, note: Note) {
        if self.session.is_typed() {
            self.log.add(self.session.history.moves().len(), [note]);
        } else {
            self.message = Some(note);
        }
    }

    fn echo(&mut self, line: &str) {
        if self.session.is_typed() {
            self.answer(Tone::Echo.note(line));
            self.story_scroll = 0;
        }
    }
}

impl Page for Game {
    fn draw(&mut self, screen: &mut Buffer) -> Option<Position> {
        if let Cover::Help(scroll) = &mut self.cover {
            help::draw(screen, &self.session, &self.scene, scroll);
            return None;
        }
        game_view::draw(self, screen)
    }

    fn press(&mut self, key: Key, saves: &mut Saves) -> Flow {
        match (self.cover, key.as_control()) {
            (Cover::Help(_) | Cover::Offer, Key::Char('q')) => return Flow::Quit,
            (Cover::Help(scroll), key) => self.cover = help::scrolled(scroll, key).map_or(Cover::Nothing, Cover::Help),
            (Cover::Offer, Key::Enter | Key::Char('y' | ' ')) => self.cover = Cover::Nothing,
            (Cover::Offer, Key::Char('n' | 'r')) => {
                self.cover = Cover::Nothing;
                self.jump(Session::restart, saves);
            }
            (Cover::Offer, Key::Char('m') | Key::Escape) => return self.obey(Command::Menu, saves),
            (Cover::Offer, _) => {}
            (Cover::Nothing, Key::Escape) if !matches!(self.solver, Solver::Idle) => self.solver = Solver::Idle,
            (Cover::Nothing, _) if self.session.is_typed() => return self.type_key(key, saves),
            (Cover::Nothing, _) => return self.steer(key, saves),
        }
        Flow::Stay
    }

    fn is_busy(&self) -> bool {
        self.search_for_best.is_some() || !matches!(self.solver, Solver::Idle)
    }

    fn tick(&mut self, saves: &mut Saves) -> Flow {
        if let Some(report) = self.search_for_best.as_mut().and_then(Job::take_result) {
            self.session.learn(report);
            self.search_for_best = None;
        }
        if let Solver::Thinking { job, will_play } = &mut self.solver
            && let Some(hint) = job.take_result()
        {
            let (will_play, rest) = (*will_play, self.session.weigh(hint));
            self.advise(rest, will_play);
        }
        let now = Instant::now();
        while let Solver::Playing { moves, pace, due } = &mut self.solver
            && *due <= now
        {
            *due = next_due(*due, *pace, now);
            let word = moves.pop_front().unwrap_or_default();
            if moves.is_empty() {
                self.solver = Solver::Idle;
            }
            self.echo(&self.session.level().move_label(&word));
            self.play(&word, saves);
        }
        for fault in saves.new_faults().to_vec() {
            self.answer(Tone::Refusal.note(fault));
        }
        Flow::Stay
    }

    fn leave(&mut self, saves: &mut Saves) -> bool {
        saves.put_away(&self.session.history)
    }
}
