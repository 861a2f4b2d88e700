//! No command loses a file, and `-` is standard input or output.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::workshop::Workshop;

const LEVEL: &str = "game = 'dungeon'\nsolution = 'e e'\nmap = '@.$'\n";
const TILESET: &str = r#"<tileset tilewidth="8" tileheight="8" tilecount="1">
<image source="art.png" width="8" height="8"/><wangsets><wangset name="Rock"><wangcolor name="Wall"/>
<wangtile tileid="0" wangid="1,1,1,1,1,1,1,1"/></wangset></wangsets></tileset>"#;

/// Every file and folder under `folder`, with each file's content.
fn snapshot(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let below = |path: &Path| if path.is_dir() && !path.is_symlink() { snapshot(path) } else { BTreeMap::new() };
    paths.flat_map(|path| below(&path).into_iter().chain([(path.clone(), std::fs::read(path).ok())])).collect()
}

#[track_caller]
fn assert_refused(shop: &Workshop, arguments: &str, cause: &str) {
    let before = snapshot(&shop.path(""));
    shop.run(arguments).exits(2).complains(cause);
    assert!(snapshot(&shop.path("")) == before, "`{arguments}` changed something");
}

#[test]
fn no_command_writes_over_what_it_reads() {
    let shop = Workshop::new();
    shop.write("levels/a.toml", LEVEL).write("levels/z.toml", LEVEL).write("levels/old/z.toml", LEVEL);
    shop.write("level.png", LEVEL).write("art.tsx", TILESET).write("art.png", "art").write("tiles.json", TILESET);
    for arguments in [
        "export levels -o world.ldtk",
        "export levels/a.toml -o own.tmx --tileset art.tsx",
        "export levels/a.toml -o built-in.tmx",
        "map halls --seed 1 -o plan.png",
        "map halls --seed 1 -o plans/dungeon-3.txt",
        "make dungeon --seed 1 --terrain plan.png -o planned.toml",
        "sim --seed 1 --pilot plan -o robots.toml",
    ] {
        assert!(shop.run(arguments).status < 2, "{arguments}");
    }
    for arguments in [
        "export world.ldtk -o world.ldtk",
        "export world.ldtk --level Level_1 -o ./world.ldtk",
        "export levels -o levels/",
        "export levels --as png,toml -o levels/new/../",
        "export levels/a.toml -o new/../levels/a.toml",
        "export plan.png --scale 2 -o plan.png",
        "export own.tmx -o art.png",
        "check built-in.tmx -o gridwright-dungeon.png",
        "make dungeon --terrain plan.png -o plan.png",
        "make dungeon --terrain plans/dungeon-3.txt --seed 1 --count 5 --as toml,txt -o plans/",
        "make dungeon --terrain plans/dungeon-3.txt --seed 1 --count 5 --as txt -o plans/new/../",
        "make dungeon --tileset tiles.json -o tiles.json",
        "map cave --tileset art.tsx -o art.png",
        "solve levels/a.toml --write -o levels/a.toml",
        "solve planned.toml --write -o plan.png",
        "replay level.png -o level.png",
        "sim robots.toml -o robots.toml",
        "sim --terrain plan.png -o plan.png",
        "sim --terrain plan.png --trials 2 --csv plan.png",
    ] {
        assert_refused(&shop, arguments, "would write over the file that is being read");
    }
}

#[test]
#[cfg(unix)]
fn links_hide_no_clash() {
    let shop = Workshop::new();
    shop.write("levels/a.toml", LEVEL).write("out/keep", "");
    let link = |to: &str, name: &str| std::os::unix::fs::symlink(to, shop.path(name)).unwrap();
    link("levels/a.toml", "soft.toml");
    link("levels", "alias");
    std::fs::hard_link(shop.path("levels/a.toml"), shop.path("hard.toml")).unwrap();
    for arguments in ["levels -o soft.toml", "soft.toml -o hard.toml", "levels -o alias/", "alias -o levels/a.toml"] {
        assert_refused(&shop, &format!("export {arguments}"), "would write over the file that is being read");
    }
    // Neither link leads to a file yet.
    link("a.txt", "out/a.png");
    link("../out/cave-9.txt", "out/cave-2.txt");
    assert_refused(&shop, "export levels --as txt,png -o out/", "the same file");
    assert_refused(&shop, "map cave --seed 1 --count 9 -o out/", "the same file");

    let redirected = std::fs::File::open(shop.path("hard.toml")).unwrap();
    assert_eq!(shop.command("export - -o hard.toml").stdin(redirected).output().unwrap().status.code(), Some(2));
}

#[test]
fn the_built_in_tile_set_gives_way_to_a_planned_file() {
    let shop = Workshop::new();
    shop.write("gridwright-dungeon.toml", LEVEL).run("export gridwright-dungeon.toml -o alone.png").exits(0);
    shop.run("export gridwright-dungeon.toml --as tmx,png -o out/").exits(0).complains("gridwright-dungeon-2.tsx");
    assert!(shop.bytes("out/gridwright-dungeon.png") == shop.bytes("alone.png"));
    assert!(shop.read("out/gridwright-dungeon-2.tsx").contains("gridwright-dungeon-2.png"));
}

#[test]
fn a_folder_of_many_namesakes_is_exported_whole() {
    let shop = Workshop::new();
    // More files than are loaded at once.
    for number in 1..=1200 {
        shop.write(&format!("in/{number}/level.toml"), format!("name = '{number}'\n{LEVEL}"));
    }
    shop.write("in/level-2.toml", LEVEL).run("export in -o out/").exits(0).prints("Wrote 1201 files");
    assert_eq!(shop.list("out").len(), 1201);
    assert!(shop.read("out/level-1200.toml").contains("name = \"1200\""));
    // These are Gridwright's own files now, which are outlined without being parsed.
    assert_refused(&shop, "export out -o out/", "would write over the file that is being read");
    shop.write("out/level-7.toml", shop.read("out/level-7.toml").replace('$', "?"));
    shop.run("export out --as txt -o maps/").exits(2).prints("Wrote 1200 files").complains("level-7.toml:");
    shop.run("export in -o all.ldtk").exits(0);
    shop.run("check all.ldtk").exits(0).prints("1201 levels: 1201 sound.");
}

#[test]
fn files_that_are_passed_over_are_named() {
    let shop = Workshop::new();
    shop.write("pack/a.toml", LEVEL).write("pack/notes.txt", "hello").write("pack/.draft.toml", LEVEL);
    (1..=12).for_each(|number| _ = shop.write(&format!("pack/{number}.png"), ""));
    for command in ["check pack", "solve pack", "replay pack", "export pack -o out/"] {
        let run = shop.run(command).exits(0).complains("Passed over 14 other files.");
        run.complains("notes.txt").complains(".draft.toml").complains("10.png").complains("and 2 more pictures");
    }
}

#[test]
fn a_dash_is_standard_output_and_messages_make_way() {
    let shop = Workshop::new();
    shop.write("a.toml", LEVEL);
    for (command, format, message) in [
        ("map cave --seed 1", "pbm", "Wrote"),
        ("map grow --seed 1 --json", "txt", "\"nodes\""),
        ("make dungeon --seed 1", "toml", "Made 1"),
        ("make dungeon --seed 1 --count 2", "ldtk", "gridwright-dungeon.png is not written"),
        ("solve a.toml", "png", "Solved"),
        ("check a.toml", "gif", "Sound"),
        ("replay a.toml", "gif", "Won"),
        ("sim --seed 2 --pilot plan", "json", "iteration"),
        ("export a.toml", "tmx", "gridwright-dungeon.tsx is not written"),
    ] {
        let piped = shop.command(&format!("{command} -o - --as {format}")).output().unwrap();
        assert!(String::from_utf8_lossy(&piped.stderr).contains(message), "{command}: {piped:?}");
        assert_eq!(shop.list(""), ["a.toml"]);
        let status = shop.run(&format!("{command} -o out/file.{format}")).status;
        assert_eq!(piped.status.code(), Some(status));
        // An LDtk project's identifiers depend on its file's name.
        let file = shop.bytes(&format!("out/file.{format}"));
        assert!(piped.stdout == file || format == "ldtk" && piped.stdout.len() == file.len(), "{command}");
        std::fs::remove_dir_all(shop.path("out")).unwrap();
    }
    assert_refused(&shop, "solve a.toml -o -", "needs --as");
    assert_refused(&shop, "export a.toml -o - --as png,txt", "one format");
    assert_refused(&shop, "make dungeon --count 2 -o -", "need -o to be a folder");
    assert_refused(&shop, "replay a.toml --watch -o - --as gif", "--watch");
}

#[test]
fn a_dash_is_standard_input() {
    let shop = Workshop::new();
    for command in ["solve", "check", "replay"] {
        assert_eq!(shop.run_with_input(&format!("{command} - --json"), LEVEL).exits(0).json()[0]["level"], "-");
    }
    assert_eq!(shop.run_with_input("export - -o - --as txt", LEVEL).exits(0).stdout, "@.$\n");
    shop.run_with_input("sim - --json", &shop.run("make robots --seed 1").stdout).prints("\"iterations\"");
    shop.run_with_input("check -", "game = 'dungeon'\nmap = '@?'").exits(2).complains("-:2:9: ");

    let halls = shop.run("map halls --seed 1").stdout;
    assert_eq!(shop.run_with_input("export - -o - --as txt", &halls).exits(0).stdout, halls);
    shop.run_with_input("make dungeon --seed 1 --terrain - -o made.toml", &halls).exits(0);
    shop.run("solve made.toml --write").exits(0).complains("The recipe is kept");
    for (arguments, cause) in [
        ("check - -", "only once"),
        ("solve - --write", "--write needs a TOML level file"),
        ("play -", "reads its moves"),
        ("play dungeon --terrain -", "reads its moves"),
    ] {
        shop.run_with_input(arguments, LEVEL).exits(2).complains(cause);
    }
    assert_eq!(shop.list(""), ["made.toml"]);
}

#[test]
fn a_flag_with_no_effect_gets_a_warning() {
    let shop = Workshop::new();
    shop.write("a.toml", LEVEL).write("art.tsx", TILESET).write("art.png", "");
    shop.run("map halls --seed 1 -o plan.pbm").exits(0);
    shop.run("make robots --seed 1 -o robots.toml").exits(0);
    for (arguments, flags) in [
        ("export a.toml -o a.pbm --tileset art.tsx --wang-set Rock", "--tileset --wang-set"),
        ("export a.toml --as toml,tmx -o out/ --scale 2", "--scale"),
        ("export a.toml --as png,tmx -o out/ --scale 2 --tileset art.tsx", ""),
        ("export plan.pbm -o plan.png --game dungeon --walls Rock", "--game --walls"),
        ("map cave --seed 1 --seed=2 --scale 2 --tileset art.tsx", "--seed --scale --tileset"),
        ("make dungeon --seed 1 --scale 2 --json --json", "--json --scale"),
        ("make dungeon --seed 1 --terrain plan.pbm --walls Rock --level A", "--walls --level"),
        ("solve a.toml --scale 2 --walls Rock", "--scale --walls"),
        ("check a.toml -o one.gif -otwo.gif --tileset art.tsx", "--output --tileset"),
        ("--threads 1 replay a.toml --threads 2 --scale 2", "--threads --scale"),
        ("sim robots.toml --time 1 --memory 99 --max-states 5", "--time --memory --max-states"),
        ("sim robots.toml --time 5 --pilot plan", ""),
        ("sim --seed 1 --trials 2 --game robots --scale 2", "--game --scale"),
        ("sim --seed 1 --level A", "--level"),
        ("play --game words --walls Rock dungeon --json --no-save", "--game --walls --no-save"),
        ("play a.toml --walls Rock --no-save", "--walls"),
        ("man --threads 2", "--threads"),
    ] {
        let run = shop.run(arguments);
        let warnings = run.stderr.lines().filter(|line| line.starts_with("warning: ") && line.contains(" no effect"));
        let mut named: Vec<_> =
            warnings.filter_map(|line| line.split(' ').find(|word| word.starts_with("--"))).collect();
        let mut flags: Vec<_> = flags.split_whitespace().collect();
        named.sort();
        flags.sort();
        assert!(run.status < 2 && named == flags, "{arguments}\n{}", run.stderr);
    }
    for command in ["export a.toml -o b.png", "make dungeon", "map cave", "check a.toml", "sim --trials 1"] {
        assert_refused(&shop, &format!("{command} --tileset missing.tsx"), "there is no file missing.tsx");
    }
}

#[test]
fn a_recipe_records_every_wall_layer_and_every_verdict_names_them() {
    let shop = Workshop::new();
    let layer = |name: &str, wall: usize| {
        let cells = Vec::from_iter((0..144).map(|cell| if cell == wall { "1" } else { "0" })).join(",");
        format!(r#"<layer name="{name}" width="12" height="12"><data encoding="csv">{cells}</data></layer>"#)
    };
    let (layers, size) = (layer("Rock", 14) + &layer("Deep water", 15), r#"tilewidth="8" tileheight="8""#);
    let objects =
        r#"<object type="start" x="4" y="4"/><object type="exit" x="12" y="4"/><object type="gate" x="20" y="4"/>"#;
    let tiles = format!(r#"<tileset firstgid="1" {size} tilecount="1"/>"#);
    let map = format!(
        r#"<map orientation="orthogonal" width="12" height="12" {size}>{tiles}{layers}<objectgroup name="Things">{objects}</objectgroup></map>"#
    );
    let walls = "--walls Rock --walls 'Deep water'";
    shop.write("drawn/no-start.tmx", map.replace("start", "lamp")).write("map.tmx", map);
    shop.run(&format!("export drawn {walls} --as txt -o out/")).exits(0).complains("read as terrain");
    for command in ["solve", "replay --moves e"] {
        shop.run(&format!("{command} map.tmx {walls}"))
            .exits(0)
            .prints("Walls: `Rock`, `Deep water`.")
            .prints("Left out: `gate`.");
        let line = &shop.run(&format!("{command} map.tmx {walls} --json")).json()[0];
        assert_eq!((&line["left_out"], &line["wall_layers"]), (&json!(["gate"]), &json!(["Rock", "Deep water"])));
    }

    shop.write("a.toml", LEVEL).run(&format!("export map.tmx {walls} -o b.toml")).exits(0);
    shop.run("export a.toml b.toml -o world.ldtk").exits(0);
    for terrain in [format!("map.tmx {walls}"), "world.ldtk --level Level_1".to_owned()] {
        let made =
            shop.run(&format!("make dungeon --terrain {terrain} --locks 1 --seed 1 --json")).exits(0).json().remove(0);
        let (recipe, text) = (made["recipe"].as_str().unwrap(), made["toml"].as_str().unwrap());
        assert!(recipe.contains(&terrain) && text.lines().any(|row| row.get(2..4) == Some("##")), "{text}");
        assert_eq!(shop.run(&format!("{recipe} --json")).json()[0], made);
        assert_eq!(shop.write("made.toml", text).run("solve made.toml --write").exits(0).stderr, "");
    }
}
