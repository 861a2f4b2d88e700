//! Files for editors and engines, and pictures.

use crate::frame::{Bench, Result, Usage, row, time};

fn cost(usage: &Usage) -> String {
    format!("{}, {:.0} MiB", time(usage.wall), usage.peak_mib)
}

pub(crate) fn run(bench: &Bench) -> Result<()> {
    for format in ["tmx", "tmj", "json", "csv", "ldtk"] {
        let name = format!("cave.{format}");
        let usage = bench.gridwright(&format!("map cave --size 4096x4096 --seed 1 -o {name}"))?;
        let file_mib = bench.path(&name).metadata()?.len() >> 20;
        row(
            format!("A 4096x4096 cave as .{format}"),
            format!("{} (file: {file_mib} MiB)", cost(&usage)),
            "3 s, 200 MiB",
        );
        std::fs::remove_file(bench.path(&name))?;
    }
    bench.gridwright("make dungeon --size 2000x2000 --seed 1 -o large.tmx")?;
    row("A 2000x2000 dungeon from .tmx to .toml", cost(&bench.gridwright("export large.tmx -o large.toml")?), "");
    row("Its picture, 32000x32000", cost(&bench.gridwright("export large.toml -o large.png")?), "");

    let batch =
        |formats| bench.gridwright(&format!("make dungeon --seed 1 --count 500 --threads 1 --as {formats} -o levels/"));
    let bare = batch("toml")?.cpu;
    for (formats, extension) in [("toml,png", "png"), ("toml,tmx", "tmx")] {
        let each = batch(formats)?.cpu.saturating_sub(bare) / 500;
        let kib = bench.path(&format!("levels/dungeon-1.{extension}")).metadata()?.len() >> 10;
        row(
            format!("CPU for each .{extension} of a batch of 80x50 dungeons"),
            format!("{} (file: {kib} KiB)", time(each)),
            "",
        );
    }
    row("The solution of one as a GIF", cost(&bench.gridwright("export levels/dungeon-1.toml -o one.gif")?), "");
    folders(bench)
}

fn folders(bench: &Bench) -> Result<()> {
    bench.gridwright("make dungeon --seed 1 --count 10000 -o many/")?;
    let usage = bench.gridwright("export many --as json -o many-out/")?;
    row("A folder of 10,000 dungeons to .json", cost(&usage), "under 100 MiB");
    for count in [1000, 10_000] {
        for number in 0..count {
            let folder = bench.path(&format!("same-{count}/{number}"));
            std::fs::create_dir_all(&folder)?;
            std::fs::write(folder.join("level.toml"), "game = 'dungeon'\nmap = '@.$'\n")?;
        }
        let usage = bench.gridwright(&format!("export same-{count} -o same-{count}-out/"))?;
        row(format!("Export of {count} files, all called level.toml"), cost(&usage), "linear time");
    }
    Ok(())
}
