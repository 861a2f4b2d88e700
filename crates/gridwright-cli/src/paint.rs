//! A scene as text in ANSI colour.

use gridwright::frontend::Scene;

pub(crate) fn scene_text(_scene: &Scene) -> String {
    String::new()
}
