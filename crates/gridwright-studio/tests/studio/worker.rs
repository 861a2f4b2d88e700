//! Long work is dropped for newer work. No level is slow on every machine, so the module is tested on its own.

#[allow(dead_code)]
#[path = "../../src/worker.rs"]
mod subject;

use std::time::Duration;

use eframe::egui::Context;
use gridwright::{Control, Result};
use subject::Worker;

fn endless(control: &Control) -> Result<&'static str> {
    while !control.is_stopped() {
        std::thread::sleep(Duration::from_millis(1));
    }
    Ok("endless")
}

fn first_result(worker: &mut Worker<&'static str>) -> Result<&'static str> {
    std::iter::repeat_with(|| worker.wait(Duration::from_secs(60))).take(3).flatten().next().unwrap()
}

#[test]
fn only_the_newest_task_gives_a_result() {
    let mut worker = Worker::new(&Context::default());
    worker.submit(endless);
    assert!(worker.poll().is_none() && worker.is_busy());
    worker.submit(|_| Ok("passed over"));
    worker.submit(|_| Ok("newest"));
    assert_eq!(first_result(&mut worker), Ok("newest"));
    assert!(!worker.is_busy());
}

#[test]
fn a_panic_becomes_an_error() {
    let mut worker = Worker::new(&Context::default());
    worker.submit(|_| panic!("on purpose"));
    assert!(first_result(&mut worker).unwrap_err().to_string().contains("internal error"));
}
