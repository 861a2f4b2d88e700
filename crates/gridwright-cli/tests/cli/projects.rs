//! A developer's own project: `gridwright.toml`, worlds and `init`.

mod meanings;
mod worlds;

use serde_json::{Value, json};

use crate::workshop::Workshop;

/// A shop with a copy of the example project.
pub(crate) fn with_example(shop: &Workshop) -> &Workshop {
    let example = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/keep");
    for map in example.join("maps").read_dir().unwrap().map(Result::unwrap) {
        shop.write(&format!("maps/{}", map.file_name().display()), std::fs::read(map.path()).unwrap());
    }
    shop.write("gridwright.toml", std::fs::read(example.join("gridwright.toml")).unwrap())
}

/// A Tiled map with 16-pixel cells. Each layer has rows between slashes, whose digits are tiles and `#` is 1.
/// Tile 2 has the class `ladder`, and tile 3 the `type` property `spikes`.
fn tmx(layers: &[(&str, &str)], objects: &[String]) -> String {
    let (width, height) = (layers[0].1.split('/').next().unwrap().len(), layers[0].1.split('/').count());
    let size = format!(r#"width="{width}" height="{height}""#);
    let layer = |(name, rows): &(&str, &str)| {
        let tiles = Vec::from_iter(rows.replace('/', "").replace('#', "1").replace('.', "0").chars().map(String::from));
        format!("<layer name=\"{name}\" {size}><data encoding=\"csv\">{}</data></layer>\n", tiles.join(","))
    };
    let objects = (1..).zip(objects).map(|(id, object)| format!("<object id=\"{id}\" {object}</object>\n"));
    format!(
        "<map orientation=\"orthogonal\" {size} tilewidth=\"16\" tileheight=\"16\">\n\
         <tileset firstgid=\"1\" name=\"art\" tilewidth=\"16\" tileheight=\"16\" tilecount=\"9\"><tile id=\"1\" class=\"ladder\"/>\
         <tile id=\"2\"><properties><property name=\"type\" value=\"spikes\"/></properties></tile></tileset>\n\
         {}<objectgroup name=\"Objects\">\n{}</objectgroup></map>",
        String::from_iter(layers.iter().map(layer)),
        String::from_iter(objects)
    )
}

/// `title` is `class` or `class:name`. A property is `name=value`, and its value is a reference if it starts with `#`.
fn object(title: &str, [x, y, width, height]: [i32; 4], properties: &[&str]) -> String {
    let (class, name) = title.split_once(':').unwrap_or((title, ""));
    let [x, y, width, height] = [x, y, width, height].map(|cells| cells * 16);
    let property = |text: &&str| match text.split_once('=').unwrap() {
        (name, ids) if ids.contains(" #") => {
            let items = ids.split(' ').map(|id| format!(r#"<item type="object" value="{}"/>"#, &id[1..]));
            format!(r#"<property name="{name}" type="list">{}</property>"#, String::from_iter(items))
        }
        (name, id) if id.starts_with('#') => format!(r#"<property name="{name}" type="object" value="{}"/>"#, &id[1..]),
        (name, value) => format!(r#"<property name="{name}" value="{value}"/>"#),
    };
    let properties = String::from_iter(properties.iter().map(property));
    format!(
        r#"type="{class}" name="{name}" x="{x}" y="{y}" width="{width}" height="{height}"><properties>{properties}</properties>"#
    )
}

/// An object on one cell of the top row.
fn at(title: &str, x: i32, properties: &[&str]) -> String {
    object(title, [x, 0, 1, 1], properties)
}

/// The one report of `check`, which must end with `status`.
#[track_caller]
fn check(shop: &Workshop, arguments: &str, status: i32) -> Value {
    let mut reports = shop.run(&format!("check {arguments} --json")).exits(status).json();
    assert_eq!(reports.len(), 1, "{reports:?}");
    reports.remove(0)
}

#[test]
fn the_example_goes_from_init_to_a_proof() {
    let shop = Workshop::new();
    let finished = with_example(&shop).read("gridwright.toml");
    shop.run("init maps").exits(2).complains("gridwright.toml: this file is there already");
    assert_eq!(shop.read("gridwright.toml"), finished);
    std::fs::remove_file(shop.path("gridwright.toml")).unwrap();

    shop.run("init maps/").exits(0).prints("from 3 maps").prints("gridwright check maps/\n");
    let first = shop.read("gridwright.toml");
    for line in [
        "\nworld = true",
        "\nPlayer = \"start\"",
        "\n# Crown = {}",
        "# 2 objects, with contents",
        "\nCollision = \"wall\"",
    ] {
        assert!(first.contains(line), "{line} is not in\n{first}");
    }
    shop.run("check maps").exits(2).complains("maps/hall.tmx:").complains("nothing says what `Crown` is");
    let filled = first.replace("# Crown = {}", "Crown = { exit = true }").replace("# Portcullis", "Portcullis");
    shop.write("gridwright.toml", filled.replace("# Water", "Water"));
    assert_eq!(check(&shop, "maps", 0)["shortest"], 57);
    // The project is found above the current folder too, and holds under every command.
    let below = shop.command("solve keep.world").current_dir(shop.path("maps")).output().unwrap();
    crate::workshop::Run::from(below)
        .exits(0)
        .prints("Read with ../gridwright.toml, which ignores `Torch`.")
        .prints("Lever opens Portcullis at hall [9, 4].");
    shop.run("export maps --as toml,tmx,ldtk,json -o out/").exits(0);
    let reports = shop.run("check out --json").exits(0).json();
    assert_eq!(Vec::from_iter(reports.iter().map(|report| &report["shortest"])), [57; 4]);
    shop.run_with_input("play maps/keep.world --plain", "e\nquit\n").exits(0);
}

#[test]
fn what_is_missing_is_told_in_the_developers_names() {
    let shop = Workshop::new();
    with_example(&shop).write(
        "maps/yard.tmx",
        shop.read("maps/yard.tmx").replace(r#""contents" value="BrassKey""#, r#""contents" value="Flippers""#),
    );
    shop.write("maps/cellar.tmx", shop.read("maps/cellar.tmx").replace("Flippers", "BrassKey"));
    let report = check(&shop, "maps -o stuck.png", 1);
    let cause = report["cause"].as_str().unwrap();
    assert!(cause.contains("Door at yard [13, 4] needs BrassKey, which is behind it, at cellar [7, 2]."), "{cause}");
    assert!(
        report["unreached"].as_array().unwrap().contains(&json!({ "name": "Chest", "floor": "cellar", "at": [7, 2] }))
    );
    assert!(shop.bytes("stuck.png").starts_with(b"\x89PNG"));
    shop.run("solve maps").exits(1).prints("needs BrassKey");
}

#[test]
fn a_trap_says_what_was_spent_and_complete_fails_on_what_is_out_of_reach() {
    let shop = Workshop::new();
    let legend = "[legend]\no = { gives = 'bomb' }\nX = { name = 'crack', takes = 'bomb' }\nm = { name = 'bat' }";
    shop.write("bombs.toml", format!("game = 'dungeon'\nmap = '.Xo@X$'\n{legend}"));
    let report = check(&shop, "bombs.toml", 1);
    assert_eq!((&report["trap"], &report["trap_optimal"]), (&json!(["w", "w"]), &json!(true)));
    assert_eq!(report["cause"], "the crack at [1, 0] uses up bomb");
    assert!(report["missing"].as_str().unwrap().contains("at [4, 0] takes bomb, and none is left"), "{report}");

    shop.write("bat.toml", format!("game = 'dungeon'\nmap = 'm#@$'\n{legend}"));
    shop.run("check bat.toml").exits(0).prints("Never reached: bat at [0, 0].");
    assert_eq!(check(&shop, "bat.toml --complete", 1)["verdict"], "sound");
    shop.write("all.toml", format!("game = 'dungeon'\nmap = 'm@$'\n{legend}"));
    assert_eq!(check(&shop, "all.toml --complete", 0)["unreached"], json!([]));
}

#[test]
fn each_mistake_in_a_project_has_its_file_and_line() {
    let shop = Workshop::new();
    let objects = [at("start", 0, &[]), at("Gate", 1, &["lock=two words"]), at("exit", 2, &[])];
    shop.write("map.tmx", tmx(&[("Walls", "...")], &objects));
    for (project, place, cause) in [
        ("wrold = true", "gridwright.toml:1:1", "did you mean `world`?"),
        ("world = 1", "gridwright.toml:1:9", "must be true or false"),
        ("[objects\n", "gridwright.toml:1:", "not valid TOML"),
        ("[objects]\nGate = 'wal'", "gridwright.toml:2:8", "did you mean `wall`?"),
        ("[objects]\nGate = 3", "gridwright.toml:2:8", "a table of a thing's keys"),
        ("[objects]\nGate = { neds = 'x' }", "gridwright.toml:2:10", "did you mean `needs`?"),
        ("[objects]\nGate = { needs = '{lock' }", "gridwright.toml:2:18", "stray brace"),
        ("[objects]\nGate = {}\ngate = {}", "gridwright.toml:3:8", "given twice"),
        ("[objects]\nGate = { needs = 'a and' }", "gridwright.toml:2:18", "`needs` cannot be read"),
        ("[objects]\nGate = { solid = 'yes' }", "gridwright.toml:2:18", "must be true or false"),
        ("[objects]\nGate = { to = 'nowhere' }", "gridwright.toml:2:15", "no thing has the id `nowhere`"),
        ("goal = 'a >'\n[objects]\nGate = {}", "gridwright.toml:1:8", "`goal` cannot be read"),
        ("[objects]\nGate = {}\n[counters]\nb = { start = 3, max = 2 }", "gridwright.toml:4:5", "above its `max`"),
        ("[objects]\nGate = { needs = '{lock}' }", "map.tmx:6:1", "`needs` cannot be read"),
        ("", "map.tmx:6:1", "nothing says what `Gate` is"),
    ] {
        shop.write("gridwright.toml", project).run("check map.tmx").exits(2).complains(place).complains(cause);
    }
    shop.run("check map.tmx --project gone.toml").exits(2).complains("gone.toml: cannot read it");
    shop.run("check gridwright.toml").exits(2).complains("this is a project file, not a level");
    shop.write("other.toml", "[objects]\nGate = 'wall'");
    assert_eq!(check(&shop, ". --project other.toml", 1)["verdict"], "unsolvable");
    shop.run("export map.tmx --project other.toml -o other.toml").exits(2);
    shop.write("level.toml", "game = 'dungeon'\nmap = '@$'");
    shop.run("check level.toml --project other.toml").exits(0).complains("--project has no effect");
}

#[test]
fn an_entry_is_unused_only_if_no_map_uses_it() {
    let shop = Workshop::new();
    for (name, class) in [("one", "Bat"), ("two", "Door")] {
        let objects = [at("start", 0, &[]), at(class, 1, &["lock=key"]), at("exit", 2, &[])];
        shop.write(&format!("maps/{name}.tmx"), tmx(&[("Walls", "...")], &objects));
    }
    shop.write("gridwright.toml", "[objects]\nBat = {}\nDoor = { needs = '{lokc}' }\nRat = { gives = '{x}' }");
    let warnings = shop.run("check .").exits(0).stderr;
    let expected = "warning: gridwright.toml: `Door` in [objects] asks for `lokc`, but nothing that it matches has a value of that name.\n\
                    warning: gridwright.toml: `Rat` in [objects] matches nothing in the maps that were read.\n";
    assert_eq!(warnings, expected);
}

#[test]
#[ignore = "needs LDtk's samples in GRIDWRIGHT_DATA"]
fn ldtks_top_down_sample_in_the_public_data_is_proved() {
    let data = std::path::PathBuf::from(std::env::var_os("GRIDWRIGHT_DATA").expect("GRIDWRIGHT_DATA names the data"));
    let (shop, sample) =
        (Workshop::new(), std::fs::read(data.join("ldtk/samples/Typical_TopDown_example.ldtk")).unwrap());
    shop.write("sample.ldtk", &sample).run("init sample.ldtk").exits(0);
    let project = shop.read("gridwright.toml").replace("# SecretWall", "SecretWall");
    for (goal, moves) in [("rifle and gold", 181), ("rifle", 152)] {
        shop.write("gridwright.toml", format!("goal = '{goal}'\n{project}"));
        assert_eq!(check(&shop, "sample.ldtk", 0)["shortest"], moves);
    }
    let mut sample: Value = serde_json::from_slice(&sample).unwrap();
    let entities = sample["levels"][0]["layerInstances"][0]["entityInstances"].as_array_mut().unwrap();
    entities.retain(|entity| entity["__identifier"] != "Item" || entity["fieldInstances"][0]["__value"] != "KeyA");
    shop.write("sample.ldtk", sample.to_string());
    shop.run("check sample.ldtk").exits(1).prints("Unsolvable").prints("Door at World_Level_0 [7, 9] needs KeyA");
}
