//! What the rules and a scene give, with no further trait.

use gridwright::formats::{Format, WriteOptions, to_bytes};
use gridwright::{Budget, CheckVerdict, Control, Level, Result, conformance};
use ice::Ice;

#[test]
fn the_game_conforms() -> Result<()> {
    let level = Level::new(Ice::parse(include_str!("../pond.txt"))?);
    let unfinished = conformance::check(&level, &Budget::UNLIMITED, &Control::new())?;
    assert!(unfinished.is_empty());
    Ok(())
}

#[test]
fn soft_locks_are_found_with_no_solver_of_its_own() -> Result<()> {
    let check = |map| Ok(Level::new(Ice::parse(map)?).check(&Budget::UNLIMITED, &Control::new()));
    assert_eq!(check("@.$.")?.verdict, CheckVerdict::Sound);
    assert_eq!(check("@O$")?.verdict, CheckVerdict::Unsolvable);
    // Once off the start, the skater always slides past it.
    let checked = check(".@. #$#")?;
    assert_eq!((checked.verdict, checked.best.moves), (CheckVerdict::Softlock, vec!["s".to_owned()]));
    assert_eq!(checked.trap.unwrap().moves.len(), 1);
    Ok(())
}

#[test]
fn it_has_pictures_but_no_files() -> Result<()> {
    let level = Level::new(Ice::parse("@.$")?).with_solution(vec!["e".to_owned()]);
    let encode =
        |format| to_bytes(&level, format, &WriteOptions::default(), &|path| std::fs::read(path), &Control::new());
    assert!(encode(Format::Png)?.bytes.starts_with(b"\x89PNG"));
    assert!(encode(Format::Gif)?.bytes.starts_with(b"GIF"));
    assert!(encode(Format::Toml).unwrap_err().to_string().contains("does not implement `Edit`"));
    Ok(())
}

#[test]
fn the_manual_quotes_this_crate() {
    let squeeze = |text: &str| String::from_iter(text.split_whitespace());
    let sources = [
        include_str!("../src/lib.rs"),
        include_str!("../src/main.rs"),
        include_str!("rules_alone.rs"),
        include_str!("further_steps.rs"),
    ];
    let sources = squeeze(&sources.concat());
    let blocks = Vec::from_iter(include_str!("../../../docs/adding-a-game.md").split("```rust").skip(1));
    assert!(blocks.len() > 3);
    for part in blocks.iter().flat_map(|block| block.split("```").next().unwrap().split("// ...")) {
        assert!(sources.contains(&squeeze(part)), "{part}");
    }
}
