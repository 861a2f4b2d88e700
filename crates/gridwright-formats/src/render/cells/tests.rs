use std::sync::Arc;

use gridwright_core::game::{Look, MarkedLink, Route, Sprite};
use gridwright_core::grid::{BitGrid, LinkMap, Size};
use unicode_width::UnicodeWidthChar;

use super::*;

fn piece(x: i32, y: i32, glyph: &str) -> Piece {
    Piece::new(Pos::new(x, y), Sprite::new(glyph, glyph, Rgb(200, 180, 90)))
}

fn word(x: i32, y: i32, caption: &str) -> Piece {
    let glyph: String = caption.chars().take(2).collect();
    let sprite = Sprite::new(caption, glyph, Rgb(200, 90, 180)).captioned(caption);
    Piece::new(Pos::new(x, y), sprite.abbreviated(String::from_iter(caption.chars().take(3))))
}

fn scene(look: Look, ground: Terrain, pieces: Vec<Piece>) -> Scene {
    let mut scene = Scene::new(look, Arc::new(ground));
    scene.pieces = pieces;
    scene
}

fn cave() -> Scene {
    let walls = BitGrid::from_fn(Size::new(5, 4), |at| at.x % 4 == 0 || at.y % 3 == 0);
    let pieces = vec![piece(1, 1, "v"), piece(1, 1, "@"), piece(3, 2, "$")];
    scene(Look::Cave, Terrain::Tiles(walls), pieces)
}

fn board() -> Scene {
    let pieces = vec![
        word(0, 0, "SKULL"),
        word(1, 0, "IS"),
        word(2, 0, "YOU"),
        word(0, 1, "key"),
        word(0, 1, "baba"),
        word(2, 1, "keke>"),
    ];
    scene(Look::Board, Terrain::Tiles(BitGrid::new(Size::new(3, 2))), pieces)
}

fn linked(look: Look, edges: &[(i32, i32, Direction)], pieces: Vec<Piece>) -> Scene {
    let mut map = LinkMap::new(Size::new(3, 2));
    map.size().cells().for_each(|at| map.add_node(at));
    for &(x, y, way) in edges {
        map.set_link(Pos::new(x, y), way, true);
    }
    let mut scene = scene(look, Terrain::Links(map), pieces);
    scene.focus = Some(Pos::new(0, 0));
    scene
}

fn graph() -> Scene {
    use Direction::{East, South, SouthEast, SouthWest};
    let edges = [(0, 0, East), (0, 0, South), (0, 0, SouthEast), (1, 0, SouthWest), (2, 0, SouthWest)];
    let pieces = vec![piece(0, 0, "@"), piece(1, 0, "*").labelled("w9 v7"), piece(1, 0, "*").labelled("w2 v10")];
    let mut scene = linked(Look::Nodes, &edges, pieces);
    scene.visited = vec![Pos::new(0, 0), Pos::new(0, 1)];
    scene
}

fn house() -> Scene {
    let pieces =
        vec![piece(0, 0, "").labelled("Yard"), piece(0, 0, "@"), piece(1, 0, "").labelled("Great hall of ice")];
    let shut = MarkedLink::new([Pos::new(2, 0), Pos::new(1, 0)], false, None);
    let edges = [(0, 0, Direction::East), (0, 0, Direction::South), (1, 1, Direction::East)];
    let mut scene = linked(Look::Rooms, &edges, pieces);
    scene.marked_links.push(shut);
    scene
}

fn trapped(mut scene: Scene, cells: &[(i32, i32)]) -> Scene {
    scene.route = Some(Route::new(cells.iter().map(|&(x, y)| Pos::new(x, y)), true));
    scene
}

fn scenes() -> Vec<Scene> {
    let mut foggy = house();
    (foggy.fogged, foggy.visited) = (true, vec![Pos::new(0, 0), Pos::new(1, 0)]);
    vec![
        cave(),
        trapped(cave(), &[(1, 1), (2, 1), (3, 1), (3, 1)]),
        board(),
        graph(),
        trapped(graph(), &[(0, 0), (1, 0), (0, 0), (1, 1)]),
        house(),
        foggy,
    ]
}

#[test]
fn every_look_reads_without_colour_at_every_zoom() {
    let mut text = String::new();
    for scene in scenes() {
        for zoom in Zoom::choices(&scene) {
            text += &format!("{:?}, {:?}\n{}\n", scene.look, zoom.fit, draw(&scene, zoom, zoom.extent(&scene)).text());
        }
    }
    insta::assert_snapshot!(text);
}

#[test]
fn a_window_shows_what_the_whole_shows_there() {
    for scene in scenes() {
        for zoom in Zoom::choices(&scene) {
            let all = zoom.extent(&scene);
            let whole = draw(&scene, zoom, all);
            for (y, row) in whole.rows().enumerate() {
                for (x, cell) in row.iter().enumerate() {
                    let window = Area { left: all.left + x as i32, top: all.top + y as i32, columns: 1, rows: 1 };
                    assert_eq!(draw(&scene, zoom, window).rows().next(), Some(&[*cell][..]), "{zoom:?} {window:?}");
                }
            }
        }
    }
}

#[test]
fn no_text_can_reach_the_terminal_or_bend_a_row() {
    let hostile = "\x1b[2J洞\u{301}窟\u{202e}\u{9b}\n";
    for mut scene in scenes() {
        let sprite = Sprite::new("x", "洞\x07", Rgb(0, 0, 0)).captioned(hostile);
        let odd = Piece::new(Pos::new(1, 1), sprite).labelled(hostile);
        scene.pieces.splice(0..0, vec![odd; 9]);
        for zoom in Zoom::choices(&scene) {
            for left in -2..20 {
                for row in draw(&scene, zoom, Area { left, top: -1, columns: 9, rows: 12 }).rows() {
                    let widths = row.iter().filter_map(|cell| cell.symbol).map(|symbol| symbol.width());
                    assert_eq!(widths.sum::<Option<usize>>(), Some(9), "{row:?}");
                }
            }
        }
    }
}
