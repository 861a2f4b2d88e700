//! The commands in the manual work as they are written.
//!
//! Each page has a folder of its own. A `toml` or `text` block whose first line is `# NAME.EXT` is saved there, and each
//! line of an `sh` block that starts with `gridwright` is run, and must exit with 0 or with the `# status N` that ends it.
#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::projects::with_example;
use crate::workshop::{BINARY, Run, Workshop};

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([root.join("README.md")])
        .collect()
}

/// The language and the lines of each fenced block.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("\n```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap_or((block, "")))
}

#[test]
fn every_command_in_the_manual_runs() {
    let programs = Path::new(BINARY).parent().unwrap().display();
    let mut commands = 0;
    for page in pages() {
        let shop = Workshop::new();
        if page.ends_with("projects.md") {
            std::fs::remove_file(with_example(&shop).path("gridwright.toml")).unwrap();
        }
        for (language, body) in blocks(&std::fs::read_to_string(&page).unwrap()) {
            let (first, rest) = body.split_once('\n').unwrap_or_default();
            if let ("toml" | "text", Some(name)) =
                (language, first.strip_prefix("# ").filter(|name| !name.contains(' ')))
            {
                shop.write(name, format!("{rest}\n"));
            }
            let script = if language == "sh" { body.replace("\\\n", "") } else { String::new() };
            for line in script.lines().filter(|line| line.starts_with("gridwright ") || line.contains("| gridwright "))
            {
                let status = line.rsplit_once("# status ").map_or(0, |(_, status)| status[..1].parse().unwrap());
                let mut shell = Command::new("sh");
                shell
                    .args(["-c", line])
                    .current_dir(shop.path(""))
                    .env("HOME", shop.path(""))
                    .env_remove("XDG_DATA_HOME");
                let run = Run::from(
                    shell.env("PATH", format!("{programs}:{}", std::env::var("PATH").unwrap())).output().unwrap(),
                );
                assert_eq!(run.status, status, "{}: {line}\n{}", page.display(), run.stderr);
                commands += 1;
            }
        }
    }
    assert!(commands > 40, "only {commands} commands were found");
}

#[test]
fn every_link_in_the_manual_leads_to_a_file() {
    for page in pages() {
        for link in std::fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let target = link.split([')', '#']).next().unwrap();
            assert!(target.contains("://") || page.with_file_name(target).exists(), "{}: {target}", page.display());
        }
    }
}
