use std::io::{self, Write};

use gridwright_core::Control;
use gridwright_core::grid::{BitGrid, Pos, Random};
use gridwright_core::terrain::{Cave, Grow};
use png::{BitDepth, ColorType};

use super::*;
use crate::{Format, Scale};

fn tiles(text: &str) -> Terrain {
    read_text(text).unwrap()
}

fn written(ground: &Terrain, format: Format, scale: Option<Scale>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write(ground, format, scale, &mut bytes, &Control::new()).map(|()| bytes)
}

fn noise(width: u32, height: u32) -> BitGrid {
    Cave::new(width, height).steps(0).generate(&Control::new()).unwrap()
}

fn png_of(width: u32, colour: ColorType, depth: BitDepth, line: &[u8], palette: Option<(&[u8], &[u8])>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, 1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if let Some((colours, opacities)) = palette {
        encoder.set_palette(colours);
        encoder.set_trns(opacities);
    }
    encoder.write_header().unwrap().write_image_data(line).unwrap();
    bytes
}

/// A 1-bit PNG with any header and any lines, which the encoder would not allow.
fn raw_png(size: Size, interlaced: bool, lines: &[u8]) -> Vec<u8> {
    let (mut bytes, mut info) = (Vec::new(), png::Info::with_size(size.width, size.height));
    (info.bit_depth, info.interlaced) = (BitDepth::One, interlaced);
    let mut deflated = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    deflated.write_all(lines).unwrap();
    let mut writer = png::Encoder::with_info(&mut bytes, info).unwrap().write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &deflated.finish().unwrap()).unwrap();
    drop(writer);
    bytes
}

#[test]
fn what_is_written_reads_back() {
    for width in [1, 7, 8, 9, 63, 64, 65, 130] {
        let ground = Terrain::Tiles(noise(width, 11));
        assert_eq!(
            read_text(&String::from_utf8(written(&ground, Format::Text, None).unwrap()).unwrap()).unwrap(),
            ground
        );
        for format in [Format::Pbm, Format::Png] {
            assert_eq!(
                read_picture(&written(&ground, format, None).unwrap()).unwrap(),
                ground,
                "{format:?} at {width}"
            );
        }
    }
    let links = Terrain::Links(Grow::new(9, 7).diagonals(true).generate(&Control::new()).unwrap().cropped().0);
    assert_eq!(read_text(&String::from_utf8(written(&links, Format::Text, None).unwrap()).unwrap()).unwrap(), links);
    assert_eq!(written(&tiles("#..\n.##"), Format::Pbm, None).unwrap(), b"P4\n3 2\n\x80\x60");
}

#[test]
fn scale_repeats_pixels_on_each_axis() {
    let walls = noise(67, 3);
    for (x, y) in [(1, 3), (2, 1), (3, 5), (32, 2), (77, 1)] {
        let size = Size::new(67 * x, 3 * y);
        let expected = BitGrid::from_fn(size, |at| walls.is_wall(Pos::new(at.x / x as i32, at.y / y as i32)));
        for format in [Format::Pbm, Format::Png] {
            let bytes = written(&Terrain::Tiles(walls.clone()), format, Some(Scale { x, y })).unwrap();
            assert_eq!(read_picture(&bytes), Ok(Terrain::Tiles(expected.clone())));
        }
    }
    let error = written(&Terrain::Tiles(walls), Format::Png, Some(Scale { x: u32::MAX, y: u32::MAX })).unwrap_err();
    assert!(error.to_string().contains("option `scale`"));
}

#[test]
fn a_png_of_several_pieces_is_one_sound_stream() {
    let ground = Terrain::Tiles(noise(2500, 2500));
    let bytes = written(&ground, Format::Png, None).unwrap();
    let mut options = png::DecodeOptions::default();
    options.set_ignore_adler32(false);
    let mut reader = png::Decoder::new_with_options(std::io::Cursor::new(&bytes), options).read_info().unwrap();
    assert_eq!(reader.info().bit_depth, BitDepth::One);
    reader.next_frame(&mut vec![0; reader.output_buffer_size().unwrap()]).unwrap();
    assert!(read_picture(&bytes) == Ok(ground));
}

#[test]
fn dark_is_wall_in_every_colour_type() {
    use {BitDepth::*, ColorType::*};
    let palette: (&[u8], &[u8]) = (&[255, 255, 0, 0, 0, 200, 0, 0, 0], &[255, 255, 0]);
    for bytes in [
        png_of(3, Grayscale, One, &[0b0110_0000], None),
        png_of(3, Grayscale, Two, &[0b0110_1100], None),
        png_of(3, Grayscale, Eight, &[127, 128, 255], None),
        png_of(3, Grayscale, Sixteen, &[0x7f, 0xff, 0x80, 0, 0xff, 0xff], None),
        png_of(3, GrayscaleAlpha, Eight, &[0, 200, 0, 50, 255, 255], None),
        png_of(3, Rgb, Eight, &[90, 60, 30, 0, 255, 0, 240, 240, 240], None),
        png_of(3, Rgba, Eight, &[0, 0, 0, 255, 0, 0, 0, 0, 255, 255, 255, 255], None),
        png_of(3, Indexed, Four, &[0x10, 0x20], Some(palette)),
    ] {
        assert_eq!(read_picture(&bytes), Ok(tiles("#..")));
    }
}

#[test]
fn an_interlaced_png_reads_like_any_other() {
    const PASS_OF: [&[u8; 8]; 4] = [b"16462646", b"56565656", b"36463646", b"56565656"];
    for (width, height) in [(1, 1), (3, 2), (4, 9), (21, 13)] {
        let (walls, mut lines) = (noise(width as u32, height as u32), Vec::new());
        for (pass, y) in (b'1'..=b'7').flat_map(|pass| (0..height).map(move |y| (pass, y))) {
            let pass_of = |x: i32| if y % 2 == 1 { b'7' } else { PASS_OF[y as usize / 2 % 4][x as usize % 8] };
            let columns: Vec<i32> = (0..width).filter(|&x| pass_of(x) == pass).collect();
            lines.extend(columns.first().map(|_| 0));
            for eight in columns.chunks(8) {
                let bits = eight.iter().fold(0, |bits, &x| bits << 1 | u8::from(!walls.is_wall(Pos::new(x, y))));
                lines.push(bits << (8 - eight.len()));
            }
        }
        assert_eq!(read_picture(&raw_png(walls.size(), true, &lines)), Ok(Terrain::Tiles(walls)));
    }
}

#[test]
fn a_pbm_reads_as_programs_write_it() {
    for bytes in [
        &b"P4\n# Created by GIMP\n3 2\n\x9f\x7f"[..],
        b"P4 3 2\r\n\x80\x60",
        b"P4 3 2#note\n\x80\x60\n",
        b"P1\r\n3 2\r\n1 0 0\r\n0 1 1\r\n",
        b"P1 3 2 100 # the second row\n011",
    ] {
        assert_eq!(read_picture(bytes), Ok(tiles("#..\n.##")), "{}", bytes.escape_ascii());
    }
    assert_eq!(read_picture(b"P4 8 1\r\n"), Ok(tiles("....#.#.")));
    assert_eq!(read_text("\n P1 2 1 1 0"), Ok(tiles("#.")));
}

#[test]
fn a_bad_picture_is_refused_with_its_cause() {
    for (bytes, cause) in [
        (&b"P4 9 2\n\0\0\0"[..], "cut short"),
        (b"P4 1 1\n\0P4 1 1\n\0", "goes on after"),
        (b"P4 0 5\n", "from 1x1"),
        (b"P4 99999 99999\n", "at most 100000000 cells"),
        (b"P4 99999999999 1\n", "width"),
        (b"P1 2", "height"),
        (b"P1 2 1 0 2", "pixel [1, 0]"),
        (b"P6 1 1 255 abc", "PPM picture; save it as PNG"),
        (b"\xff\xd8\xff\xe0", "JPEG"),
        (&raw_png(Size::new(60_000, 60_000), false, &[0]), "at most 100000000 cells"),
        (&raw_png(Size::new(8, 8), false, &[0, 0]), "PNG is"),
    ] {
        let error = read_picture(bytes).unwrap_err().to_string();
        assert!(is_picture(bytes) && error.contains(cause), "{error}");
    }
}

#[test]
fn bad_text_is_faulted_at_its_place() {
    for (text, start) in [
        ("###\n#@#\n###", "line 2, column 2: expected `#` for wall or `.` for floor, not `@`"),
        ("###\n##\n###", "line 2, column 3: this row has 2 cells"),
        ("@-O", "line 1, column 1: terrain has no `@`"),
        ("game = 'dungeon'", "this is a level"),
        (" \n", "the file is empty"),
    ] {
        let error = read_text(text).unwrap_err().locate(text).to_string();
        assert!(error.starts_with(start), "{error}");
    }
}

#[test]
fn damaged_files_never_panic() {
    let (mut random, ground) = (Random::new(1, "test"), Terrain::Tiles(noise(13, 6)));
    let samples = [Format::Png, Format::Pbm, Format::Text].map(|format| written(&ground, format, None).unwrap());
    for sample in samples.iter().map(Vec::as_slice).chain([&b"P1 3 2 100 011"[..], b"O-O-O\n|X|/\nO-O"]) {
        let mut refused = 0;
        for _ in 0..500 {
            let (mut bytes, at) = (sample.to_vec(), random.below(sample.len()));
            match random.below(3) {
                0 => bytes.truncate(at),
                1 => bytes[at] = random.next_u64() as u8,
                _ => bytes.insert(at, sample[random.below(sample.len())]),
            }
            refused +=
                usize::from(read_picture(&bytes).or_else(|_| read_text(&String::from_utf8_lossy(&bytes))).is_err());
        }
        assert!(refused > 100);
    }
}
