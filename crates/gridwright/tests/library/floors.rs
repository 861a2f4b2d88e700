//! Scenes and pictures of a level with several floors.

use gridwright::formats::{WriteOptions, write_level};
use gridwright::game::Scene;
use gridwright::grid::Pos;
use gridwright::{Control, Level, Session};

use crate::tour::{BARREL, Tour};

#[test]
fn the_scene_is_the_players_floor_and_each_floor_has_its_part_of_the_walk() {
    let mut session = Session::new(Tour);
    session.resume(&["e"; 2]).unwrap();
    let scene = session.history().scene();
    assert_eq!((scene.floor(), &*scene.floor_name, &*scene.status[0].value), (1, "cellar", "2"));
    let floors = scene.floors().map(|floor| (&*floor.floor_name, floor.pieces.len(), floor.visited.len(), floor.focus));
    assert_eq!(Vec::from_iter(floors), [("map", 0, 2, None), ("cellar", 1, 1, Some(Pos::new(0, 0)))]);
    let walked = session.level().route_scene(&vec!["e".to_owned(); 5], false);
    let columns = |floor: &Scene| {
        Vec::from_iter(floor.route.iter().flat_map(|route| &route.cells).map(|at| at.map_or(-1, |at| at.x)))
    };
    assert_eq!(Vec::from_iter(walked.floors().map(columns)), [[0, 1, -1, -1, 3, 4], [-1, -1, 0, 1, -1, -1]]);
}

#[test]
fn a_picture_has_every_floor_and_a_gif_has_the_players() {
    let (folder, level) = (tempfile::tempdir().unwrap(), Level::new(Tour).with_solution(vec!["e".to_owned(); 5]));
    let [png, gif] = ["tour.png", "tour.gif"].map(|name| {
        write_level(&level, folder.path().join(name), &WriteOptions::default(), &Control::new()).unwrap();
        std::io::Cursor::new(std::fs::read(folder.path().join(name)).unwrap())
    });
    let has_barrel =
        |pixels: &[u8], bytes| pixels.chunks(bytes).any(|pixel| pixel[..3] == [BARREL.0, BARREL.1, BARREL.2]);
    let mut decoder = png::Decoder::new(png);
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    assert!(has_barrel(&pixels, 3));
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames = options.read_info(gif).unwrap().into_iter().map(|frame| has_barrel(&frame.unwrap().buffer, 4));
    // A frame holds only what has changed.
    assert_eq!(Vec::from_iter(frames), [false, false, true, false, false, false]);
}
