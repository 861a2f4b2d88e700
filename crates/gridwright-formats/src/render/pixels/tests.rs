use std::sync::Arc;

use gridwright_core::game::{Anchor, Look, MarkedLink, Piece, Rgb, Route, Scene, Sprite};
use gridwright_core::grid::{BitGrid, Pos, Random, Size};
use gridwright_core::terrain::Terrain;

use super::tiles::{SHAPES, WALL_TILE, row_neighbours, tile_art, wall_neighbours};
use super::*;

const LOOKS: [Look; 5] = [Look::Cave, Look::Field, Look::Board, Look::Nodes, Look::Rooms];
const RED: Rgb = Rgb(255, 0, 0);
const BLOCK: &str = "
    ................ .22222222222222. .22222222222222. .22222222222222. .22222222222222. .22222222222222.
    .22222222222222. .22222222222222. .22222222222222. .22222222222222. .22222222222222. .22222222222222.
    .22222222222222. .22222222222222. .22222222222222. .,,,,,,,,,,,,,,.";

fn block(colour: Rgb) -> Sprite {
    Sprite::new("block", "b", colour).art(BLOCK)
}

fn count(image: &Image, Rgb(red, green, blue): Rgb) -> usize {
    image.rgba.chunks(4).filter(|pixel| *pixel == [red, green, blue, 255]).count()
}

fn whole(scene: &Scene) -> Image {
    let drawing = Drawing::new(scene);
    drawing.image(drawing.rect())
}

fn bare_scene(look: Look) -> Scene {
    let ground = Terrain::Tiles(BitGrid::from_fn(Size::new(7, 5), |at| at.y > 2 && (at.x * at.y) % 4 != 1));
    let ground = if matches!(look, Look::Nodes | Look::Rooms) { Terrain::Links(ground.into_links()) } else { ground };
    Scene::new(look, Arc::new(ground))
}

fn busy_scene(look: Look) -> Scene {
    let mut scene = bare_scene(look);
    for index in 0..30 {
        let piece = Piece::new(Pos::new(index * index % 7, index % 3), block(Rgb(index as u8 * 8, 90, 200)));
        scene.pieces.push(if index % 2 == 0 { piece.labelled(format!("Thing number {index}")) } else { piece });
    }
    let cells = [(0, 0), (1, 0), (2, 1), (1, 0), (0, 0), (1, 0), (6, 2), (6, 1)].map(|(x, y)| Pos::new(x, y));
    scene.route = Some(Route::new(cells, true));
    scene.marked_links.push(MarkedLink::new([cells[1], cells[0]], false, Some("rusty lever".into())));
    scene
}

#[test]
fn a_window_is_a_part_of_the_whole_picture() {
    for look in LOOKS {
        let mut scene = busy_scene(look);
        *scene.add_floor("", scene.ground.clone()) = busy_scene(look);
        let drawing = Drawing::all_floors(&scene);
        let all = drawing.canvas(drawing.rect());
        for window in drawing.rect().squares(Size::new(37, 23)).map(|at| Rect::new(at.x * 37, at.y * 23, 37, 23)) {
            let window = window.overlap(drawing.rect()).unwrap();
            let mut expected = Canvas::new(window, CLEAR);
            expected.stamp(&all, Pos::new(0, 0));
            assert!(drawing.canvas(window) == expected, "{look:?} {window:?}");
        }
    }
}

#[test]
fn a_window_outside_the_map_is_background() {
    for look in LOOKS {
        let image = ground_image(look, &bare_scene(look).ground, Rect::new(-500, i32::MAX - 20, 9, 9));
        assert_eq!(count(&image, background(look)), 81);
    }
}

#[test]
fn there_are_47_different_walls() {
    let walls = tile_art(Look::Cave).walls;
    for (index, shape) in SHAPES.into_iter().enumerate() {
        assert_eq!(usize::from(WALL_TILE[usize::from(shape)]), index);
        assert_eq!(walls.iter().filter(|&&wall| wall == walls[index]).count(), 1, "{shape:08b}");
    }
    assert_eq!(WALL_TILE[0b1010_1010], WALL_TILE[0], "corners alone join nothing");
}

#[test]
fn art_is_mirrored_and_then_turned() {
    let sprite = Sprite::new("dot", "d", RED).turned_art("................ 2...............", 1, true);
    let image = sprite_image(&sprite);
    assert_eq!(image.rgba[(15 * 16 + 14) * 4..][..4], [255, 0, 0, 255]);
    assert_eq!(image.rgba.chunks(4).filter(|pixel| pixel[3] > 0).count(), 1);
}

#[test]
fn a_sprite_with_no_art_is_a_token_with_its_glyph_or_its_initial() {
    let image = |name, glyph, solid| sprite_image(&Sprite::new(name, glyph, RED).solid(solid));
    assert!((60..count(&image("ice", "I", true), RED)).contains(&count(&image("ice", "I", false), RED)));
    assert_eq!(image("ice", "≈", false), image("rock", "I", false));
    assert_ne!(image("ice", "i", false), image("ice", "I", false));
}

#[test]
fn a_long_word_takes_two_lines() {
    let ink = |word| count(&sprite_image(&Sprite::new("word", "w", RED).text(word, RED, Anchor::Centre)), RED);
    assert_eq!(ink("WATERS"), ink("WAT") + ink("ERS"));
    assert_eq!(ink("ABCDEFGHIJ"), ink("ABCD") + ink("EFGH"));
}

#[test]
fn every_piece_of_a_stack_shows() {
    let colours = [RED, Rgb(0, 255, 0), Rgb(0, 0, 255), Rgb(255, 255, 0)];
    for look in LOOKS {
        let mut scene = bare_scene(look);
        scene.pieces = colours.map(|colour| Piece::new(Pos::new(1, 1), block(colour))).to_vec();
        assert!(colours.iter().all(|&colour| count(&whole(&scene), colour) >= 20), "{look:?}");
    }
}

#[test]
fn fog_hides_what_has_not_been_visited() {
    for look in LOOKS {
        let mut scene = bare_scene(look);
        scene.pieces = vec![Piece::new(Pos::new(1, 1), block(RED))];
        (scene.visited, scene.fogged) = (vec![Pos::new(0, 1)], true);
        assert_eq!(count(&whole(&scene), RED), 0);
        scene.visited.push(Pos::new(1, 1));
        assert_eq!(count(&whole(&scene), RED), 14 * 14);
    }
}

#[test]
fn the_way_back_lies_beside_the_way_there() {
    let mut scene = bare_scene(Look::Board);
    scene.route = Some(Route::new([0, 1, 2, 3, 2, 1, 0].map(|x| Pos::new(x, 0)), false));
    let column = Drawing::new(&scene).image(Rect::new(41, 0, 1, 16));
    let mut bright: Vec<bool> = column.rgba.chunks(4).map(|pixel| pixel[1] > 150).collect();
    bright.dedup();
    assert_eq!(bright, [false, true, false, true, false]);
}

#[test]
fn a_full_palette_gives_the_nearest_colour() {
    let mut palette = palette::Palette::new(Look::Cave);
    let indices: Vec<u8> = (0..=255).map(|red| palette.index(Rgb(red, 0, 0))).collect();
    assert_eq!(palette.index(Rgb(7, 1, 0)), indices[7]);
    assert_eq!(palette.to_bytes().len(), 255 * 3);
}

#[test]
fn a_row_of_neighbours_agrees_with_each_cell() {
    let mut random = Random::new(1, "neighbours");
    for (width, enclosed) in [1, 2, 63, 64, 65, 130].into_iter().flat_map(|width| [(width, true), (width, false)]) {
        let walls = BitGrid::from_fn(Size::new(width, 3), |_| random.chance(1, 2));
        let fast: Vec<u8> = (0..3).flat_map(|y| row_neighbours(&walls, y, enclosed)).collect();
        assert_eq!(fast, Vec::from_iter(walls.size().cells().map(|at| wall_neighbours(&walls, at, enclosed))));
    }
}
