//! The check that runs after every edit, and the banner that gives its verdict.

use std::time::Duration;

use eframe::egui::{Color32, Context, Ui};
use gridwright::edit::Area;
use gridwright::game::Scene;
use gridwright::{Basis, Budget, CheckReport, CheckVerdict, Error, Level, Result, SolveReport, SolveVerdict};
use gridwright_core::error::plural;
use gridwright_core::level::Document;

use crate::ui::{self, theme};
use crate::worker::{FRAME_WAIT, Worker};

/// How many times longer each "Think longer" allows.
const THINK_LONGER_FACTOR: u32 = 6;
/// The warnings beyond these are only counted.
const MAX_WARNINGS: usize = 3;

struct Checked {
    report: CheckReport,
    /// The way into the trap and how far the player can get from there, or else the way to the win.
    findings: Option<Scene>,
}

/// How the level was read from another program's file. Its text no longer shows that.
#[derive(Clone, Default)]
pub(crate) struct Import {
    pub(crate) basis: Option<Basis>,
    pub(crate) warnings: Vec<String>,
    /// The maps of a world, by whose names and cells the developer knows places.
    pub(crate) areas: Vec<Area>,
}

/// Moves to watch in the Play tab.
pub(crate) struct Playback {
    pub(crate) title: &'static str,
    pub(crate) moves: Vec<String>,
}

/// What the buttons of the banner and of the questions ask for.
pub(super) enum Action {
    Watch(Playback),
    Store(Vec<String>),
    /// Make this the level's stated idea.
    State(String),
}

pub(super) struct LiveCheck {
    checker: Worker<Checked>,
    checked: Option<Result<Checked>>,
    budget: Budget,
    pub(super) import: Import,
}

impl LiveCheck {
    pub(super) fn new(ctx: &Context) -> Self {
        Self { checker: Worker::new(ctx), checked: None, budget: Budget::default(), import: Import::default() }
    }

    pub(super) fn forget(&mut self) {
        (self.checked, self.budget) = (None, Budget::default());
        self.checker.cancel();
    }

    pub(super) fn start(&mut self, level: &Level) {
        let (mut level, budget, areas) = (level.clone(), self.budget, self.import.areas.clone());
        self.checked = None;
        self.checker.submit(move |control| {
            if !areas.is_empty() {
                let mut document = Document::of(&level)?;
                document.draft.areas = areas;
                level = document.to_level()?.into();
            }
            let report = level.check(&budget, control);
            let moves =
                report.trap.as_ref().map(|trap| &trap.moves).or(way_round(&report)).unwrap_or(&report.best.moves);
            let findings = match &report.impasse {
                Some(impasse) => Some(level.impasse_scene(impasse, moves)),
                None => (!moves.is_empty()).then(|| level.route_scene(moves, report.trap.is_some())),
            };
            Ok(Checked { report, findings })
        });
    }

    pub(super) fn poll(&mut self) {
        if let Some(checked) = self.checker.wait(FRAME_WAIT) {
            self.checked = Some(checked);
        }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.checker.is_busy()
    }

    fn checked(&self) -> Option<&Checked> {
        self.checked.as_ref()?.as_ref().ok()
    }

    /// Adds what the check found on one floor to that floor's scene.
    pub(super) fn draw_findings(&self, scene: &mut Scene, floor: usize) {
        if let Some(found) = self.checked().and_then(|checked| checked.findings.as_ref()?.floors().nth(floor)) {
            (scene.route, scene.reached, scene.ringed) =
                (found.route.clone(), found.reached.clone(), found.ringed.clone());
        }
    }

    /// What is missing and what is never reached, as paragraphs. The banner has room for one line only.
    pub(super) fn explanations(&self) -> Vec<String> {
        let Some(Checked { report, .. }) = self.checked() else { return Vec::new() };
        report.impasse.iter().map(|impasse| impasse.cause.clone()).chain(report.unreached_sentence()).collect()
    }

    pub(super) fn solution(&self) -> Option<&SolveReport> {
        let best = &self.checked()?.report.best;
        (best.verdict == SolveVerdict::Solved).then_some(best)
    }

    /// `level` is `None` while the newest edit is being read.
    pub(super) fn show(&mut self, ui: &mut Ui, level: Option<&Result<Level>>) -> Option<Action> {
        let is_partial = self.import.basis.as_ref().is_some_and(|basis| !basis.left_out.is_empty());
        let (colour, headline, detail) = match (level, &self.checked) {
            (Some(Err(error)), _) => (theme::INFO, "Not a level yet".to_owned(), first_problem(error)),
            (_, Some(Err(error))) => (theme::BAD, "The check failed".to_owned(), first_problem(error)),
            (Some(Ok(level)), _) if !level.has_goal() => {
                (theme::INFO, "A place to explore".to_owned(), "It has no goal, so there is nothing to win.".to_owned())
            }
            (_, Some(Ok(checked))) => verdict(&checked.report, &self.budget, is_partial),
            (_, None) => {
                ui.ctx().request_repaint_after(Duration::from_millis(250));
                let detail = format!("Searching for {} s so far. You can keep editing.", self.checker.age().as_secs());
                (theme::FAINT, "Still thinking…".to_owned(), detail)
            }
        };
        let action = ui::banner(ui, colour, &headline, &detail, |ui| self.show_buttons(ui, level?.as_ref().ok()?));
        if let Some(basis) = &self.import.basis {
            let colour = if is_partial { theme::WARNING } else { theme::FAINT };
            ui::text(ui, format!("The verdict is on the map as it was read. {basis}"), 13.0, colour);
        }
        action
    }

    fn show_buttons(&mut self, ui: &mut Ui, level: &Level) -> Option<Action> {
        let (report, mut action) = (&self.checked()?.report, None);
        let is_solved = report.best.verdict == SolveVerdict::Solved;
        if let Some(trap) = &report.trap {
            if ui.button("Watch the trap").clicked() {
                action = Some(Action::Watch(Playback { title: "The way into the trap", moves: trap.moves.clone() }));
            }
        } else if let Some(moves) = way_round(report) {
            if ui.button("Watch the way round").clicked() {
                action = Some(Action::Watch(Playback { title: "The way round the idea", moves: moves.clone() }));
            }
        } else if is_solved && ui.button("Watch it").clicked() {
            action = Some(Action::Watch(Playback { title: "The solution", moves: report.best.moves.clone() }));
        }
        if is_solved
            && (level.solution().is_none() || report.stored_fault.is_some() || report.improvable)
            && ui.button("Store solution").on_hover_text("Write these moves into the level's text").clicked()
        {
            action = Some(Action::Store(report.best.moves.clone()));
        }
        let is_undecided = report.verdict == CheckVerdict::Unknown
            || (is_solved && !report.best.optimal)
            || report.trap.as_ref().is_some_and(|trap| !trap.optimal);
        if is_undecided && report.fault.is_none() && ui.button("Think longer").clicked() {
            self.budget.time = self.budget.time.map(|time| time.saturating_mul(THINK_LONGER_FACTOR));
            self.start(level);
        }
        action
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let found = self.checked().map_or(&[][..], |checked| &checked.report.warnings);
        let all = Vec::from_iter(self.import.warnings.iter().chain(found));
        let more = all.len().checked_sub(MAX_WARNINGS).filter(|&more| more > 0);
        all.into_iter().take(MAX_WARNINGS).cloned().chain(more.map(|more| format!("And {more} more."))).collect()
    }
}

fn way_round(report: &CheckReport) -> Option<&Vec<String>> {
    report.idea.as_ref()?.way_round.as_ref()
}

fn first_problem(error: &Error) -> String {
    ui::sentence(error.problems().first().map_or("", |problem| problem.message())) + "."
}

/// `is_partial` says that the level lacks things that its map has.
fn verdict(report: &CheckReport, budget: &Budget, is_partial: bool) -> (Color32, String, String) {
    if let Some(fault) = &report.fault {
        return (theme::BAD, "Internal error".into(), first_problem(fault));
    }
    let (best, moves) = (&report.best, plural(report.best.moves.len(), "move"));
    let won = best.score.map_or_else(|| format!("Won in {moves}"), |score| format!("Won in {moves}, scoring {score}"));
    let spent = format!("{} s", budget.time.unwrap_or_default().as_secs());
    if let Some(trap) = &report.trap {
        let headline = format!("Soft-locked after {}", plural(trap.moves.len(), "move"));
        return (theme::WARNING, headline, ui::sentence(&trap.cause) + ".");
    }
    if let Some((idea, moves)) = report.idea.as_ref().zip(way_round(report)) {
        let detail = format!("A win in {} does not {}.", plural(moves.len(), "move"), idea.skipped.join(", "));
        return (theme::WARNING, "There is a way round the idea".into(), detail);
    }
    match (report.verdict, best.verdict) {
        (CheckVerdict::Unsolvable, _) if is_partial => {
            (theme::BAD, "Unsolvable, with things left out".into(), "Nothing is proved of the whole map.".into())
        }
        (CheckVerdict::Unsolvable, _) => {
            let reason = report.impasse.as_ref().map_or("Proved: no moves can win this level.", |it| &it.cause);
            (theme::BAD, "Unsolvable".into(), reason.into())
        }
        (CheckVerdict::Sound | CheckVerdict::Stale, _) if is_partial => {
            (theme::WARNING, format!("{won}, with things left out"), "Nothing is proved of the whole map.".into())
        }
        (CheckVerdict::Sound | CheckVerdict::Stale, _) => {
            let proved =
                if best.optimal { "Sound, and proved best." } else { "Sound; there may be a better solution." };
            let stored = match (&report.stored_fault, report.improvable) {
                (Some(_), _) => " The stored solution no longer wins.",
                (None, true) => " This beats the stored solution.",
                (None, false) => "",
            };
            let idea = if report.idea.is_some() { " Every win needs the idea." } else { "" };
            (theme::GOOD, won, format!("{proved}{idea}{stored}"))
        }
        (_, SolveVerdict::Solved) if report.idea.is_some() => {
            (theme::INFO, won, format!("Whether every win needs the idea was not decided within {spent}."))
        }
        (_, SolveVerdict::Solved) => {
            (theme::INFO, won, format!("Whether the player can get stuck was not decided within {spent}."))
        }
        _ => (
            theme::INFO,
            "Undecided".into(),
            format!("No solution, and no proof of none, within {spent} and the memory."),
        ),
    }
}

#[test]
fn a_solvers_fault_is_shown_as_an_internal_error() {
    let budget = Budget::default();
    let mut report = Level::from_map("dungeon", "@$").unwrap().check(&budget, &gridwright::Control::new());
    report.fault = Some(Error::input("it fails its replay"));
    assert_eq!(verdict(&report, &budget, false), (theme::BAD, "Internal error".into(), "It fails its replay.".into()));
}
