//! The designer's questions, for a game whose rules the player rewrites: which ideas win, and what makes no difference.

use eframe::egui::{Context, Grid, ScrollArea, TextEdit, Ui};
use gridwright::game::Scene;
use gridwright::{Aim, Budget, Control, Ideas, IdleThings, Level, Result, SolveReport, SolveVerdict, base};
use gridwright_core::error::plural;

use super::check::{Action, Playback};
use crate::ui::{self, theme};
use crate::worker::{FRAME_WAIT, Worker};

const MAX_ANSWER_HEIGHT: f32 = 190.0;

enum Answer {
    Ideas(Ideas),
    Solution(SolveReport),
    Idle(IdleThings),
}

type Question = fn(&base::Level, &Control) -> Result<Answer>;

/// Each question's button, its tip, whether the limits apply to it, and how it is answered.
const QUESTIONS: [(&str, &str, bool, Question); 3] = [
    ("All ideas", "List each set of rules made and broken that wins", true, |level, control| {
        level.ideas(&Budget::default(), control).map(Answer::Ideas)
    }),
    ("Solve", "Find the shortest win within the limits", true, |level, control| {
        let found = level.solve(Aim::Best, &Budget::default(), control);
        found.fault.clone().map_or(Ok(Answer::Solution(found)), Err)
    }),
    ("Idle things", "Mark the tiles and objects that make no difference", false, |level, control| {
        level.idle_things(&Budget::default(), control).map(Answer::Idle)
    }),
];

pub(super) struct Questions {
    /// Whether the last level that could be read has ideas. The panel stays while a text is half typed.
    pub(super) are_offered: bool,
    /// The rules to forbid and to keep, with commas between.
    limits: [String; 2],
    worker: Worker<Answer>,
    answer: Option<Result<Answer>>,
}

impl Questions {
    pub(super) fn new(ctx: &Context) -> Self {
        Self { are_offered: false, limits: Default::default(), worker: Worker::new(ctx), answer: None }
    }

    pub(super) fn forget(&mut self) {
        self.answer = None;
        self.worker.cancel();
    }

    /// Returns whether an answer has come.
    pub(super) fn poll(&mut self) -> bool {
        self.worker.wait(FRAME_WAIT).map(|answer| self.answer = Some(answer)).is_some()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    /// Rings the idle things.
    pub(super) fn draw_findings(&self, scene: &mut Scene) {
        if let Some(Ok(Answer::Idle(things))) = &self.answer {
            scene.ringed = things.idle.iter().map(|&(_, at)| at).collect();
            scene.ringed.dedup();
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, level: Option<&Level>) -> Option<Action> {
        ui::section(ui, "Questions");
        let mut has_changed = false;
        Grid::new("limits").num_columns(2).show(ui, |ui| {
            for (text, (name, example)) in
                self.limits.iter_mut().zip([("Forbid", "WALL IS WIN"), ("Keep", "WALL IS STOP")])
            {
                let label = ui.label(name);
                let field =
                    TextEdit::singleline(text).hint_text(format!("such as {example}")).desired_width(f32::INFINITY);
                has_changed |= ui.add(field).labelled_by(label.id).changed();
                ui.end_row();
            }
        });
        if has_changed {
            self.forget();
        }
        ui.horizontal_wrapped(|ui| {
            for (name, tip, is_limited, question) in QUESTIONS {
                let button = ui.add_enabled_ui(level.is_some(), |ui| ui.button(name).on_hover_text(tip)).inner;
                if let Some(level) = level.filter(|_| button.clicked()).cloned() {
                    let rules =
                        |text: &String| Vec::from_iter((is_limited && !text.trim().is_empty()).then(|| text.clone()));
                    let [forbid, keep] = self.limits.each_ref().map(rules);
                    self.answer = None;
                    self.worker.submit(move |control| question(&level.limited(&forbid, &keep)?, control));
                }
            }
        });
        let area = ScrollArea::vertical().max_height(MAX_ANSWER_HEIGHT).min_scrolled_height(MAX_ANSWER_HEIGHT);
        area.auto_shrink([false, true]).show(ui, |ui| self.show_answer(ui)).inner
    }

    fn show_answer(&self, ui: &mut Ui) -> Option<Action> {
        let say = |ui: &mut Ui, text: &str, colour| ui::text(ui, text, 13.0, colour);
        match &self.answer {
            None if self.is_busy() => say(ui, "Searching…", theme::FAINT),
            None => {}
            Some(Err(error)) => say(ui, &ui::sentence(&error.to_string().replace("option ", "")), theme::BAD),
            Some(Ok(Answer::Ideas(ideas))) => return show_ideas(ui, ideas),
            Some(Ok(Answer::Solution(found))) => match found.verdict {
                SolveVerdict::Solved => return ui.horizontal(|ui| show_win(ui, &found.moves, found.optimal)).inner,
                SolveVerdict::Unsolvable => say(ui, "Proved: no moves win within these limits.", theme::GOOD),
                _ => say(ui, "No solution, and no proof of none, within the time.", theme::INFO),
            },
            Some(Ok(Answer::Idle(IdleThings { idle, undecided, .. }))) => {
                if !undecided.is_empty() {
                    say(ui, &format!("The time ran out for {}.", plural(undecided.len(), "thing")), theme::INFO);
                } else if idle.is_empty() {
                    say(ui, "Every tile and object makes a difference.", theme::GOOD);
                }
                if !idle.is_empty() {
                    let names = Vec::from_iter(idle.iter().map(|(name, at)| format!("{name} {at}"))).join(", ");
                    say(ui, &format!("Each of these makes no difference: {names}."), theme::WARNING);
                }
            }
        }
        None
    }
}

fn show_ideas(ui: &mut Ui, ideas: &Ideas) -> Option<Action> {
    let (proof, colour) = if ideas.complete { ("proved", theme::GOOD) } else { ("not proved", theme::INFO) };
    ui::text(ui, format!("{}; the list is {proof} complete.", plural(ideas.list.len(), "idea")), 13.0, colour);
    let mut action = None;
    for idea in &ideas.list {
        ui.separator();
        ui.label(ui::sentence(&idea.to_string()) + if idea.minimal { "" } else { ", or perhaps part of that" });
        ui.horizontal_wrapped(|ui| {
            action = show_win(ui, &idea.moves, idea.optimal).or(action.take());
            let can_be_stated = !(idea.made.is_empty() && idea.broken.is_empty());
            if can_be_stated && ui.small_button("Intend").on_hover_text("State this idea in the level's text").clicked()
            {
                action = Some(Action::State(idea.to_string()));
            }
        });
    }
    action
}

fn show_win(ui: &mut Ui, moves: &[String], is_shortest: bool) -> Option<Action> {
    ui.weak(plural(moves.len(), "move") + if is_shortest { "" } else { ", or perhaps fewer" });
    ui.small_button("Watch").clicked().then(|| Action::Watch(Playback { title: "A way to win", moves: moves.to_vec() }))
}
