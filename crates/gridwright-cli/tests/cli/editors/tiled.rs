//! Our maps in Tiled itself. Its tools exit with 0 even when a tile set is missing, so their output is what counts.

use std::io::Cursor;
use std::process::Command;

use gridwright::Level;
use gridwright_formats::render::pixels::{self, Image, Rect, TILE};

use super::samples;
use crate::workshop::{Run, Workshop};

fn tool(shop: &Workshop, line: &str) {
    let mut words = line.split(' ');
    let mut command = Command::new(words.next().unwrap());
    command.args(words).current_dir(shop.path("")).env("QT_QPA_PLATFORM", "offscreen");
    command.envs(["HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, shop.path(""))));
    Run::from(command.output().expect("run .ci/editors first")).exits(0);
}

fn rasterise(shop: &Workshop, arguments: &str) -> Image {
    tool(shop, &format!("tmxrasterizer --no-smoothing {arguments} drawn.png"));
    let mut reader = png::Decoder::new(Cursor::new(shop.bytes("drawn.png"))).read_info().unwrap();
    let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut rgba).unwrap();
    assert_eq!(frame.color_type, png::ColorType::Rgba);
    Image { width: frame.width, height: frame.height, rgba }
}

fn pixel(image: &Image, x: i32, y: i32) -> &[u8] {
    &image.rgba[(y as usize * image.width as usize + x as usize) * 4..][..4]
}

fn points(rect: Rect) -> impl Iterator<Item = (i32, i32)> {
    (rect.y..rect.bottom()).flat_map(move |y| (rect.x..rect.right()).map(move |x| (x, y)))
}

/// How many pixels differ from our own picture of the ground.
fn ground_differences(drawn: &Image, level: &Level) -> usize {
    let (look, ground) = (level.kind().about.look, level.draft().ground);
    let (whole, side) = (pixels::picture_rect(look, ground.size()), pixels::cell_size(look).width as i32);
    assert_eq!((drawn.width, drawn.height), (whole.width, whole.height));
    let own = pixels::ground_image(look, &ground, whole);
    // A diagonal link grazes the corners of two other cells, whose tiles cannot show it.
    let is_grazed = |x: i32, y: i32| side > TILE as i32 && (x + 2) % side < 4 && (y + 2) % side < 4;
    points(whole).filter(|&(x, y)| !is_grazed(x, y) && pixel(drawn, x, y) != pixel(&own, x, y)).count()
}

#[test]
#[ignore = "needs Tiled"]
fn tiled_draws_the_ground_as_we_do() {
    let shop = Workshop::new();
    shop.run("make dungeon --size 160x120 --seed 1 -o large.toml").exits(0);
    let large = Level::from_toml(&shop.read("large.toml")).unwrap();
    let levels = samples(&shop).into_iter().map(|level| (level.game(), level)).chain([("large", large)]);
    for (name, level) in levels {
        shop.run(&format!("export {name}.toml --as tmx,tmj -o out/")).exits(0);
        let differences =
            |format| ground_differences(&rasterise(&shop, &format!("--hide-layer Things out/{name}.{format}")), &level);
        assert_eq!(["tmx", "tmj"].map(differences), [0, 0], "{name}");
        std::fs::remove_file(shop.path(&format!("out/gridwright-{}.png", level.game()))).unwrap();
        assert!(differences("tmx") > 1000, "{name} is drawn the same with no tile set");
    }
}

#[test]
#[ignore = "needs Tiled"]
fn tiled_draws_each_thing_on_its_cell() {
    let shop = Workshop::new();
    for level in samples(&shop) {
        let (game, things) = (level.game(), level.draft().things);
        shop.run(&format!("export {game}.toml -o {game}.tmx")).exits(0);
        let (drawn, text) = (rasterise(&shop, &format!("{game}.tmx")), shop.read(&format!("{game}.tmx")));
        let map = roxmltree::Document::parse(&text).unwrap();
        let objects = map.descendants().filter(|node| node.has_tag_name("object"));
        let mut compared = 0;
        for (index, (thing, _)) in
            things.iter().zip(objects).enumerate().filter(|(_, (_, object))| object.has_attribute("gid"))
        {
            let sprite = pixels::sprite_image(&level.kind().sprite(thing));
            let centre = pixels::cell_rect(level.kind().about.look, thing.at).centre();
            let is_on_top = things[index + 1..].iter().all(|later| later.at != thing.at);
            let solid =
                points(Rect::new(0, 0, TILE, TILE)).filter(|&(x, y)| is_on_top && pixel(&sprite, x, y)[3] == 255);
            let same = solid.map(|(x, y)| pixel(&drawn, centre.x - 8 + x, centre.y - 8 + y) == pixel(&sprite, x, y));
            let same: Vec<bool> = same.collect();
            // A tile shows a thing as its brush puts it down, which may be facing another way.
            let is_as_brushed =
                level.kind().palette(&level.draft()).iter().any(|brush| brush.thing.properties == thing.properties);
            assert!(!is_as_brushed || !same.contains(&false), "{game}: {thing:?}");
            compared += same.len() * usize::from(is_as_brushed);
        }
        assert!(compared > 30, "{game}");
    }
}

#[test]
#[ignore = "needs Tiled"]
fn levels_come_back_the_same_after_tiled_has_saved_them() {
    let shop = Workshop::new();
    for level in samples(&shop) {
        let game = level.game();
        shop.run(&format!("export {game}.toml --as tmx,tmj -o out/")).exits(0);
        for (from, to, flags) in
            [("tmx", "tmx", ""), ("tmx", "tmj", ""), ("tmj", "tmx", ""), ("tmj", "tmj", " --embed-tilesets")]
        {
            tool(&shop, &format!("tiled{flags} --export-map out/{game}.{from} {game}-{from}.{to}"));
            assert!(shop.read(&format!("{game}-{from}.{to}")).contains("tiledversion"));
            shop.run(&format!("export {game}-{from}.{to} -o back.toml")).exits(0);
            assert_eq!(shop.read("back.toml"), level.to_toml().unwrap(), "{from} to {to}");
        }
    }
}

#[test]
#[ignore = "needs Tiled"]
fn a_world_and_its_export_with_floors_are_won_the_same_after_tiled_has_saved_them() {
    let shop = Workshop::new();
    crate::projects::with_example(&shop);
    for map in ["yard", "hall", "cellar"] {
        tool(&shop, &format!("tiled --export-map maps/{map}.tmx maps/{map}.tmj"));
    }
    shop.write("maps/keep.world", shop.read("maps/keep.world").replace(".tmx", ".tmj"));
    shop.run("export maps/keep.world --as tmx,tmj -o out/").exits(0);
    for (from, to) in [("tmx", "tmj"), ("tmj", "tmx")] {
        tool(&shop, &format!("tiled --export-map out/keep.{from} saved.{to}"));
        shop.run(&format!("check saved.{to}")).exits(0).prints("57 moves");
    }
}

#[test]
#[ignore = "needs Tiled"]
fn tiled_keeps_our_wang_set_and_it_gives_the_same_walls() {
    let shop = Workshop::new();
    shop.write("level.txt", "#######\n#@..###\n#.#...#\n#.##.$#\n#######\n");
    shop.run("export level.txt --game dungeon --as tmx,csv -o ours/").exits(0);
    tool(&shop, "tiled --export-tileset ours/gridwright-dungeon.tsx saved.tsj");
    shop.run("export level.txt --game dungeon --tileset saved.tsj -o theirs.csv").exits(0);
    assert_eq!(shop.read("theirs.csv"), shop.read("ours/level.csv"));
}
