//! The `gridwright-studio` program: its arguments, and the opening of its window.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use eframe::egui::ViewportBuilder;
use gridwright::formats::{ReadOptions, read_file};
use gridwright_formats::editors::Skin;
use gridwright_studio::Studio;

/// Tune, paint, prove and play grid levels in one window
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// A level or terrain to open
    file: Option<PathBuf>,
    /// The game of a bare text map
    #[arg(long, requires = "file")]
    game: Option<String>,
    /// The level to open from a file that holds several
    #[arg(long, value_name = "ID", requires = "file")]
    level: Option<String>,
    /// A layer of a Tiled map or an LDtk project that holds walls; may be repeated
    #[arg(long, value_name = "LAYER", requires = "file")]
    walls: Vec<String>,
    /// What the names in a Tiled or LDtk map mean [default: the nearest gridwright.toml]
    #[arg(long, value_name = "FILE", requires = "file")]
    project: Option<PathBuf>,
    /// Draw maps with your own Tiled tile set
    #[arg(long, value_name = "FILE")]
    tileset: Option<PathBuf>,
    /// Its Wang set for walls, if it has several; NAME:COLOUR also picks the walls' colour
    #[arg(long, value_name = "NAME", requires = "tileset")]
    wang_set: Option<String>,
}

fn main() -> ExitCode {
    let Arguments { file, game, level, walls, project, tileset, wang_set } = Arguments::parse();
    let skin = match tileset.map(|file| Skin::load(&file, wang_set, &read_file)).transpose() {
        Ok(skin) => skin,
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::from(2);
        }
    };
    let mut reading = ReadOptions::default();
    (reading.game, reading.level, reading.more_walls, reading.project) = (game, level, walls, project);
    let viewport = ViewportBuilder::default()
        .with_app_id("gridwright-studio")
        .with_icon(gridwright_studio::window_icon())
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([960.0, 560.0]);
    let result = eframe::run_native(
        "Gridwright Studio",
        eframe::NativeOptions { viewport, ..Default::default() },
        Box::new(|setup| {
            if let Some(skin) = skin {
                gridwright_studio::set_skin(&setup.egui_ctx, skin);
            }
            let mut studio = Studio::new(&setup.egui_ctx, gridwright_studio::desktop_file_dialog(setup));
            if let Some(file) = file {
                studio.open(file, reading);
            }
            Ok(Box::new(studio))
        }),
    );
    match result {
        Ok(()) => return ExitCode::SUCCESS,
        Err(eframe::Error::WinitEventLoop(_)) => eprintln!(
            "error: there is no display to open a window on; set DISPLAY or WAYLAND_DISPLAY, or use `gridwright` in the terminal"
        ),
        Err(error) => eprintln!("error: cannot open a window: {error}"),
    }
    ExitCode::from(2)
}
