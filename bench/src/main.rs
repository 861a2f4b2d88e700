//! The benchmarks. Each area measures its figures, beside its peers where it has any, and prints a Markdown table.

mod adventure;
mod collect;
mod dial;
mod dungeon;
mod editors;
mod frame;
mod peers;
mod play;
mod python;
mod rating;
mod robots;
mod terrain;
mod things;
mod web;
mod words;
mod words_maker;

use frame::{Bench, Result};

type Area = (&'static str, fn(&Bench) -> Result<()>);

const AREAS: [Area; 14] = [
    ("dungeon", dungeon::run),
    ("things", things::run),
    ("terrain", terrain::run),
    ("words", words::run),
    ("words-maker", words_maker::run),
    ("robots", robots::run),
    ("collect", collect::run),
    ("adventure", adventure::run),
    ("dial", dial::run),
    ("rating", rating::run),
    ("play", play::run),
    ("editors", editors::run),
    ("web", web::run),
    ("python", python::run),
];

fn main() -> Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    if let Some(unknown) = wanted.iter().find(|name| AREAS.iter().all(|(area, _)| area != name)) {
        return Err(
            format!("unknown area `{unknown}`; the areas are {}", AREAS.map(|(area, _)| area).join(", ")).into()
        );
    }
    let bench = Bench::new()?;
    for (area, run) in AREAS.into_iter().filter(|(area, _)| wanted.is_empty() || wanted.iter().any(|name| name == area))
    {
        println!("\n## {area}\n\n| Work | Measured | Wanted |\n| --- | --- | --- |");
        run(&bench)?;
    }
    Ok(())
}
