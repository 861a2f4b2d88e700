//! What holds for every game.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use gridwright_core::{Control, ErrorKind};

use crate::registry;
use crate::testing::recipe;

/// The clock counts its readings, so each run is stopped later than the last. Words is left out, as too slow.
#[test]
fn a_stop_at_any_moment_gives_an_error_and_never_another_level() {
    static READINGS: AtomicU64 = AtomicU64::new(0);
    let control = Control::new().with_clock(|| Duration::from_secs(READINGS.fetch_add(1, Relaxed)));
    for arguments in ["dungeon", "robots --min-moves 12", "collect", "adventure"] {
        let recipe = recipe(arguments).seed(1);
        let plan = recipe.plan(&registry()).unwrap();
        let make = |readings| plan.make(&control.limited_to(Some(Duration::from_secs(readings))));
        let mut runs = std::iter::successors(Some(1), |readings| Some(readings + 1 + readings / 2)).map(make);
        let finished = runs.find(|run| run.as_ref().err().is_none_or(|error| error.kind() != ErrorKind::Stopped));
        let expected = plan.make(&Control::new()).unwrap().level.to_toml();
        assert_eq!(finished.unwrap().unwrap().level.to_toml(), expected, "{arguments}");
    }
}
