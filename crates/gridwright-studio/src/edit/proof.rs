//! The live proof: the check that runs after every edit, and the banner that gives its verdict.

use std::time::Duration;

use eframe::egui::{Color32, Context, Ui};
use gridwright::game::Route;
use gridwright::{Budget, CheckReport, CheckVerdict, Error, Result, SolveReport, SolveVerdict};
use gridwright_core::Level;
use gridwright_core::error::plural;

use crate::ui::{self, theme};
use crate::work::{GLANCE, Worker};

/// How many times longer each "Think longer" allows.
const PATIENCE_FACTOR: u32 = 6;
/// The warnings beyond these are only counted.
const MAX_WARNINGS: usize = 3;

struct Findings {
    report: CheckReport,
    /// The way into the trap if there is one, else the way to the win.
    route: Option<Route>,
}

/// What the banner's buttons ask for.
pub(super) enum Wish {
    Watch { moves: Vec<String>, is_trap: bool },
    Store(Vec<String>),
}

pub(super) struct Proof {
    checker: Worker<Findings>,
    findings: Option<Result<Findings>>,
    budget: Budget,
}

impl Proof {
    pub(super) fn new(window: &Context) -> Self {
        Self { checker: Worker::new(window), findings: None, budget: Budget::default() }
    }

    pub(super) fn forget(&mut self) {
        (self.findings, self.budget) = (None, Budget::default());
        self.checker.cancel();
    }

    pub(super) fn start(&mut self, level: &Level) {
        let (level, budget) = (level.clone(), self.budget);
        self.findings = None;
        self.checker.submit(move |control| {
            let report = level.check(&budget, control);
            let route = match &report.trap {
                Some(trap) => level.route_scene(&trap.moves, true).route,
                None if report.best.moves.is_empty() => None,
                None => level.route_scene(&report.best.moves, false).route,
            };
            Ok(Findings { report, route })
        });
    }

    pub(super) fn poll(&mut self) {
        if let Some(findings) = self.checker.wait(GLANCE) {
            self.findings = Some(findings);
        }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.checker.is_busy()
    }

    fn findings(&self) -> Option<&Findings> {
        self.findings.as_ref()?.as_ref().ok()
    }

    pub(super) fn route(&self) -> Option<&Route> {
        self.findings()?.route.as_ref()
    }

    pub(super) fn solution(&self) -> Option<&SolveReport> {
        let best = &self.findings()?.report.best;
        (best.verdict == SolveVerdict::Solved).then_some(best)
    }

    /// `level` is `None` while the newest edit is being read.
    pub(super) fn show(&mut self, ui: &mut Ui, level: Option<&Result<Level>>) -> Option<Wish> {
        let (colour, headline, detail) = match (level, &self.findings) {
            (Some(Err(error)), _) => (theme::CALM, "Not a level yet".to_owned(), first_problem(error)),
            (_, Some(Err(error))) => (theme::BAD, "The check failed".to_owned(), first_problem(error)),
            (_, Some(Ok(findings))) => verdict(&findings.report, &self.budget),
            (_, None) => {
                ui.ctx().request_repaint_after(Duration::from_millis(250));
                let detail = format!("Searching for {} s so far. You can keep editing.", self.checker.age().as_secs());
                (theme::FAINT, "Still thinking…".to_owned(), detail)
            }
        };
        ui::banner(ui, colour, &headline, &detail, |ui| self.show_buttons(ui, level?.as_ref().ok()?))
    }

    fn show_buttons(&mut self, ui: &mut Ui, level: &Level) -> Option<Wish> {
        let (report, mut wish) = (&self.findings()?.report, None);
        let is_solved = report.best.verdict == SolveVerdict::Solved;
        if let Some(trap) = &report.trap {
            if ui.button("Watch the trap").clicked() {
                wish = Some(Wish::Watch { moves: trap.moves.clone(), is_trap: true });
            }
        } else if is_solved && ui.button("Watch it").clicked() {
            wish = Some(Wish::Watch { moves: report.best.moves.clone(), is_trap: false });
        }
        if is_solved
            && (level.solution().is_none() || report.stored_fault.is_some() || report.improvable)
            && ui.button("Store solution").on_hover_text("Write these moves into the level's text").clicked()
        {
            wish = Some(Wish::Store(report.best.moves.clone()));
        }
        let is_undecided = report.verdict == CheckVerdict::Unknown || (is_solved && !report.best.optimal);
        if is_undecided && ui.button("Think longer").clicked() {
            self.budget.time = self.budget.time.map(|time| time.saturating_mul(PATIENCE_FACTOR));
            self.start(level);
        }
        wish
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let all = self.findings().map_or(&[][..], |findings| &findings.report.warnings);
        let more = all.len().checked_sub(MAX_WARNINGS).filter(|&more| more > 0);
        all.iter().take(MAX_WARNINGS).cloned().chain(more.map(|more| format!("And {more} more."))).collect()
    }
}

fn first_problem(error: &Error) -> String {
    ui::sentence(error.problems().first().map_or("", |problem| problem.message())) + "."
}

fn verdict(report: &CheckReport, budget: &Budget) -> (Color32, String, String) {
    let (best, moves) = (&report.best, plural(report.best.moves.len(), "move"));
    let won = best.score.map_or_else(|| format!("Won in {moves}"), |score| format!("Won in {moves}, scoring {score}"));
    let spent = format!("{} s", budget.time.unwrap_or_default().as_secs());
    if let Some(trap) = &report.trap {
        let headline = format!("Soft-locked after {}", plural(trap.moves.len(), "move"));
        return (theme::WARNING, headline, ui::sentence(&trap.cause) + ".");
    }
    match (report.verdict, best.verdict) {
        (CheckVerdict::Unsolvable, _) => {
            (theme::BAD, "Unsolvable".into(), "Proved: no moves can win this level.".into())
        }
        (CheckVerdict::Sound | CheckVerdict::Stale, _) => {
            let proved =
                if best.optimal { "Sound, and proved best." } else { "Sound; there may be a better solution." };
            let stored = match (&report.stored_fault, report.improvable) {
                (Some(_), _) => " The stored solution no longer wins.",
                (None, true) => " This beats the stored solution.",
                (None, false) => "",
            };
            (theme::GOOD, won, format!("{proved}{stored}"))
        }
        (_, SolveVerdict::Solved) => {
            (theme::CALM, won, format!("Whether the player can get stuck was not decided within {spent}."))
        }
        _ => (
            theme::CALM,
            "Undecided".into(),
            format!("No solution, and no proof of none, within {spent} and the memory."),
        ),
    }
}
