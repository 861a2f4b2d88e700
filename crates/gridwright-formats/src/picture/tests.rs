use std::io::{Cursor, sink};

use gridwright_core::{Control, Level};

use super::*;
use crate::render::pixels::{Drawing, Rect};
use gridwright_core::History;

fn corridor(length: usize, rows: usize) -> Level {
    let map = format!("@aA{}$\n{}", ".".repeat(length - 4), format!("{}\n", "#".repeat(length)).repeat(rows - 1));
    gridwright_core::level::read_map(gridwright_games::registry().get("dungeon").unwrap(), &map).unwrap()
}

#[test]
fn a_png_drawn_in_bands_is_the_scene_enlarged() {
    let (mut file, scene) = (Vec::new(), corridor(70, 40).scene());
    write_png(&scene, Some(Scale { x: 2, y: 3 }), &mut file, &Control::new()).unwrap();
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    let drawing = Drawing::new(&scene);
    assert_eq!(reader.info().size(), (70 * 32, 40 * 48));
    assert_eq!(reader.info().palette.as_deref().unwrap(), drawing.palette().to_bytes());
    let sampled: Vec<u8> = pixels.chunks(70 * 32).skip(2).step_by(3).flatten().skip(1).step_by(2).copied().collect();
    assert!(sampled == drawing.canvas(drawing.rect()).pixels);
}

#[test]
fn a_huge_scale_is_refused() {
    let (level, huge, control) = (corridor(5, 1), Some(Scale { x: u32::MAX, y: 9 }), Control::new());
    for result in
        [write_png(&level.scene(), huge, &mut sink(), &control), write_gif(&level, &[], huge, &mut sink(), &control)]
    {
        assert!(result.unwrap_err().to_string().ends_with("lower option `scale`"));
    }
}

#[test]
fn the_frames_of_a_gif_add_up_to_the_last_position_in_view() {
    let (mut file, level, moves) = (Vec::new(), corridor(120, 1), vec!["e".to_owned(); 119]);
    write_gif(&level, &moves, None, &mut file, &Control::new()).unwrap();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(&file[..]).unwrap();
    let (mut screen, mut frames) = (vec![[0; 4]; 1280 * usize::from(decoder.height())], 0);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (index, pixel) in frame.buffer.as_chunks::<4>().0.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            screen[(top + index / width) * 1280 + left + index % width] = *pixel;
        }
        frames += 1;
    }
    let last = Drawing::new(&History::from_log(level, &moves).unwrap().scene()).image(Rect::new(640, 0, 1280, 16));
    assert_eq!(frames, 120);
    assert!(screen[..1280 * 16].as_flattened() == last.rgba);
}
